//! Streams of bits, least significant first, and how plain values are laid in them.

/// The most bits that one store adds, whatever the place in a byte at which they start.
const STEP_BITS: usize = 56;

/// Collects bits. Each addition stores eight bytes and has no branch that depends on the data.
#[derive(Clone, Debug, Default)]
pub struct Writer {
    /// What lies past `bits` means nothing, but for the 0s that fill the last byte.
    bytes: Vec<u8>,
    bits: usize,
    /// That last byte.
    pending: u64,
}

impl Writer {
    /// Forgets what was written, and keeps the memory.
    #[inline]
    pub fn clear(&mut self) {
        (self.bits, self.pending) = (0, 0);
    }

    /// How many bits there are.
    #[inline]
    pub fn bits(&self) -> usize {
        self.bits
    }

    /// Adds `value`, which must fit in `bits`, of which there are 32 at most.
    #[inline]
    pub fn put(&mut self, value: u32, bits: u32) {
        self.store(value.into(), bits as usize);
    }

    #[inline(always)]
    fn store(&mut self, value: u64, bits: usize) {
        let (place, filled) = (self.bits / 8, self.bits % 8);
        let word = self.pending | value << filled;
        // With room for a read of eight bytes from anywhere in what is written.
        if self.bytes.len() < place + 16 {
            self.bytes = grown(std::mem::take(&mut self.bytes));
        }
        self.bytes[place..place + 8].copy_from_slice(&word.to_le_bytes());
        (self.bits, self.pending) = (self.bits + bits, word >> ((filled + bits) & STEP_BITS));
    }

    /// Adds the first `bits` of `bytes`, of which there must be eight more than those take.
    #[inline(always)]
    pub fn put_bytes(&mut self, mut bytes: &[u8], mut bits: usize) {
        let word = |bytes: &[u8], bits: usize| {
            bytes.first_chunk().map_or(0, |&word| u64::from_le_bytes(word)) & ((1_u64 << bits) - 1)
        };
        while bits > STEP_BITS {
            self.store(word(bytes, STEP_BITS), STEP_BITS);
            (bytes, bits) = (&bytes[STEP_BITS / 8..], bits - STEP_BITS);
        }
        self.store(word(bytes, bits), bits);
    }

    /// Adds all that `other` holds.
    #[inline]
    pub fn append(&mut self, other: &Self) {
        self.put_bytes(&other.bytes, other.bits);
    }

    /// Its bits, padded with 0 to a whole byte.
    #[inline]
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes[..self.bits.div_ceil(8)]
    }

    /// A copy of those.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.as_bytes().into()
    }
}

/// It takes no reference, so that a writer can stay in registers.
#[cold]
fn grown(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.resize(2 * bytes.len() + 32, 0);
    bytes
}

/// Hands bits out. Every read gives nothing past the end.
#[derive(Clone, Debug)]
pub struct Reader<'a> {
    bytes: &'a [u8],
    place: usize,
}

impl<'a> Reader<'a> {
    /// From the start of `bytes`.
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, place: 0 }
    }

    /// How many bytes it is through with.
    pub fn bytes_read(&self) -> usize {
        self.place / 8
    }

    /// The next `bits`, of which there are 32 at most.
    pub fn get(&mut self, bits: u32) -> Option<u32> {
        let bytes = self.bytes.get(self.place / 8..(self.place + bits as usize).div_ceil(8))?;
        let word = bytes.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte)) >> (self.place % 8);
        self.place += bits as usize;
        Some((word & ((1 << bits) - 1)) as u32)
    }
}

/// A value with a layout in bits. Whole numbers below 2^`order` are the cheapest.
pub trait Bits: Sized {
    /// Adds it to `out`.
    fn write(&self, out: &mut Writer, order: u32);
    /// Nothing if the bits run out, or hold no such value.
    fn read(from: &mut Reader, order: u32) -> Option<Self>;
}

impl Bits for bool {
    #[inline]
    fn write(&self, out: &mut Writer, _: u32) {
        out.put((*self).into(), 1);
    }

    fn read(from: &mut Reader, _: u32) -> Option<Self> {
        from.get(1).map(|bit| bit == 1)
    }
}

/// An exponential Golomb code.
impl Bits for u32 {
    #[inline(always)]
    fn write(&self, out: &mut Writer, order: u32) {
        let raised = u64::from(*self) + (1 << order);
        let (width, mut zeros) = (raised.ilog2() as usize, (raised.ilog2() - order) as usize);
        if zeros + width >= STEP_BITS {
            out.store(0, std::mem::take(&mut zeros));
        }
        out.store(((raised ^ 1 << width) << 1 | 1) << zeros, zeros + 1 + width);
    }

    fn read(from: &mut Reader, order: u32) -> Option<Self> {
        let mut width = order;
        while from.get(1)? == 0 {
            width = Some(width + 1).filter(|&width| width <= 32)?;
        }
        Self::try_from((1 << width | u64::from(from.get(width)?)) - (1 << order)).ok()
    }
}

/// As 0, -1, 1, -2, 2 and so on.
impl Bits for i32 {
    #[inline]
    fn write(&self, out: &mut Writer, order: u32) {
        (self << 1 ^ self >> 31).cast_unsigned().write(out, order);
    }

    fn read(from: &mut Reader, order: u32) -> Option<Self> {
        u32::read(from, order).map(|folded| (folded >> 1).cast_signed() ^ -(folded & 1).cast_signed())
    }
}

impl Bits for u8 {
    fn write(&self, out: &mut Writer, _: u32) {
        out.put((*self).into(), 8);
    }

    fn read(from: &mut Reader, _: u32) -> Option<Self> {
        from.get(8).map(|bits| bits as u8)
    }
}

impl Bits for u16 {
    fn write(&self, out: &mut Writer, _: u32) {
        out.put((*self).into(), 16);
    }

    fn read(from: &mut Reader, _: u32) -> Option<Self> {
        from.get(16).map(|bits| bits as u16)
    }
}

/// It must be finite.
impl Bits for f32 {
    fn write(&self, out: &mut Writer, _: u32) {
        out.put(self.to_bits(), 32);
    }

    fn read(from: &mut Reader, _: u32) -> Option<Self> {
        from.get(32).map(Self::from_bits).filter(|real| real.is_finite())
    }
}

impl<T: Bits> Bits for Option<T> {
    #[inline]
    fn write(&self, out: &mut Writer, order: u32) {
        self.is_some().write(out, 0);
        self.iter().for_each(|value| value.write(out, order));
    }

    fn read(from: &mut Reader, order: u32) -> Option<Self> {
        if bool::read(from, 0)? { T::read(from, order).map(Some) } else { Some(None) }
    }
}

impl<T: Bits + Copy + Default, const N: usize> Bits for [T; N] {
    fn write(&self, out: &mut Writer, order: u32) {
        self.iter().for_each(|value| value.write(out, order));
    }

    fn read(from: &mut Reader, order: u32) -> Option<Self> {
        let mut values = [T::default(); N];
        for value in &mut values {
            *value = T::read(from, order)?;
        }
        Some(values)
    }
}

impl<A: Bits, B: Bits> Bits for (A, B) {
    fn write(&self, out: &mut Writer, order: u32) {
        self.0.write(out, order);
        self.1.write(out, order);
    }

    fn read(from: &mut Reader, order: u32) -> Option<Self> {
        Some((A::read(from, order)?, B::read(from, order)?))
    }
}

/// The longest list that is read. A value takes far more memory than bits.
const MOST_VALUES: u32 = 1 << 20;

/// Its length, then each value. Memory is taken as they come, and not on the word of the length.
impl<T: Bits> Bits for Vec<T> {
    fn write(&self, out: &mut Writer, order: u32) {
        (self.len() as u32).write(out, order);
        self.iter().for_each(|value| value.write(out, order));
    }

    fn read(from: &mut Reader, order: u32) -> Option<Self> {
        (0..u32::read(from, order).filter(|&count| count <= MOST_VALUES)?).map(|_| T::read(from, order)).collect()
    }
}

/// Lays out a struct as its fields, or an enum as a number of order 0 and then that variant's fields. `@` gives an order.
macro_rules! layout {
    (struct $name:ident { $($field:ident $(@ $order:literal)?),* }) => {
        impl $crate::compact::Bits for $name {
            #[inline]
            fn write(&self, out: &mut $crate::compact::Writer, _: u32) {
                $($crate::compact::Bits::write(&self.$field, out, 0 $(+ $order)?);)*
            }

            fn read(from: &mut $crate::compact::Reader, _: u32) -> Option<Self> {
                Some(Self { $($field: $crate::compact::Bits::read(from, 0 $(+ $order)?)?),* })
            }
        }
    };
    (enum $name:ident { $($number:literal => $variant:ident { $($field:ident $(@ $order:literal)?),* }),* }) => {
        impl $crate::compact::Bits for $name {
            #[inline]
            fn write(&self, out: &mut $crate::compact::Writer, _: u32) {
                match self {
                    $(Self::$variant { $($field),* } => {
                        <u32 as $crate::compact::Bits>::write(&$number, out, 0);
                        $($crate::compact::Bits::write($field, out, 0 $(+ $order)?);)*
                    })*
                }
            }

            fn read(from: &mut $crate::compact::Reader, _: u32) -> Option<Self> {
                match <u32 as $crate::compact::Bits>::read(from, 0)? {
                    $($number => Some(Self::$variant { $($field: $crate::compact::Bits::read(from, 0 $(+ $order)?)?),* }),)*
                    _ => None,
                }
            }
        }
    };
}

pub(super) use layout;

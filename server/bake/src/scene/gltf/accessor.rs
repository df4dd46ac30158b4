//! Numbers out of a glTF's buffers. The `gltf` crate's readers trust a file's sizes and types, and these do not.

use gltf::json::accessor::ComponentType;
use gltf::json::validation::Checked::Valid;

use super::{Gltf, entry};
use crate::limits::MAX_UNSTORED_ELEMENTS;

/// Where the elements of an array are.
struct Array {
    view: usize,
    offset: u64,
    count: u64,
    component: ComponentType,
}

impl Gltf {
    /// An accessor of finite vectors with `N` components.
    pub fn vectors<const N: usize>(&self, accessor: usize) -> Result<Vec<[f32; N]>, String> {
        let normalised = entry(&self.json.accessors, accessor, "accessor")?.normalized;
        let vectors = self.elements(accessor, |component, bytes| real(component, bytes, normalised))?;
        match vectors.as_flattened().iter().all(|number| number.is_finite()) {
            true => Ok(vectors),
            false => Err(format!("accessor {accessor} holds a number that is not finite")),
        }
    }

    /// An accessor of indices.
    pub fn indices(&self, accessor: usize) -> Result<Vec<u32>, String> {
        Ok(self.elements::<_, 1>(accessor, |_, bytes| unsigned(bytes))?.into_flattened())
    }

    fn elements<T: Copy + Default, const N: usize>(
        &self,
        index: usize,
        decode: impl Fn(ComponentType, &[u8]) -> T,
    ) -> Result<Vec<[T; N]>, String> {
        let accessor = entry(&self.json.accessors, index, "accessor")?;
        let wrong = |what: &str| format!("accessor {index} {what}");
        let component = match (accessor.type_, accessor.component_type) {
            (Valid(kind), Valid(component)) if kind.multiplicity() == N => component.0,
            _ => return Err(wrong("is of the wrong type for its use")),
        };
        let (offset, count) = (accessor.byte_offset.unwrap_or_default().0, accessor.count.0);
        let mut elements = match accessor.buffer_view {
            Some(view) => self.array(Array { view: view.value(), offset, count, component }, &decode)?,
            None if count <= MAX_UNSTORED_ELEMENTS => vec![[T::default(); N]; count as usize],
            None => return Err(wrong("has no buffer view")),
        };
        if let Some(sparse) = &accessor.sparse {
            let (places, values, count) = (&sparse.indices, &sparse.values, sparse.count.0);
            let Valid(place_type) = places.component_type else { return Err(wrong("has indices of no known type")) };
            let places = Array {
                view: places.buffer_view.value(),
                offset: places.byte_offset.0,
                count,
                component: place_type.0,
            };
            let values = Array { view: values.buffer_view.value(), offset: values.byte_offset.0, count, component };
            let places = self.array(places, |_, bytes| unsigned(bytes))?;
            for ([place], value) in places.into_iter().zip(self.array(values, &decode)?) {
                *elements.get_mut(place as usize).ok_or_else(|| wrong("has a sparse index past its end"))? = value;
            }
        }
        Ok(elements)
    }

    fn array<T, const N: usize>(
        &self,
        array: Array,
        decode: impl Fn(ComponentType, &[u8]) -> T,
    ) -> Result<Vec<[T; N]>, String> {
        let view = entry(&self.json.buffer_views, array.view, "buffer view")?;
        let buffer = entry(&self.buffers, view.buffer.value(), "buffer")?.as_ref().map_err(String::clone)?;
        let size = array.component.size();
        let stride = view.byte_stride.map_or(0, |stride| stride.0).max(size * N);
        let stored = || {
            let bytes = buffer.get(view.byte_offset.unwrap_or_default().0 as usize..)?;
            let bytes = bytes.get(..view.byte_length.0 as usize)?.get(array.offset as usize..)?;
            let Some(last) = (array.count as usize).checked_sub(1) else { return Some(&bytes[..0]) };
            bytes.get(..last.checked_mul(stride)?.checked_add(size * N)?)
        };
        let bytes = stored().ok_or_else(|| {
            format!("buffer view {} is too short for its data; the file or its .bin is cut short or stale", array.view)
        })?;
        let element = |bytes: &[u8]| std::array::from_fn(|at| decode(array.component, &bytes[at * size..][..size]));
        Ok(bytes.chunks(stride).map(element).collect())
    }
}

fn unsigned(bytes: &[u8]) -> u32 {
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | u32::from(byte))
}

fn real(component: ComponentType, bytes: &[u8], normalised: bool) -> f32 {
    let bits = unsigned(bytes);
    let (value, most) = match component {
        ComponentType::F32 => return f32::from_bits(bits),
        ComponentType::I8 => (f32::from(bits as i8), f32::from(i8::MAX)),
        ComponentType::U8 => (bits as f32, f32::from(u8::MAX)),
        ComponentType::I16 => (f32::from(bits as i16), f32::from(i16::MAX)),
        ComponentType::U16 => (bits as f32, f32::from(u16::MAX)),
        ComponentType::U32 => (bits as f32, u32::MAX as f32),
    };
    if normalised { (value / most).max(-1.0) } else { value }
}

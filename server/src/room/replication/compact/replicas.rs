//! The replica of each actor that a client sees, and its entry in this update.

use hitframe_shared::ActorId;
use hitframe_shared::compact::{EntryWriter, REMEMBERED_UPDATES, Writer};
use hitframe_shared::geometry::Upright;
use hitframe_shared::motion::{Blocker, Replica};
use hitframe_shared::pack::Pack;
use hitframe_sim::{Actor, World};

/// Changes that take more than this are sent as a snapshot, which always fits a datagram.
const MOST_CHANGE_BITS: usize = 600;
/// An actor with no other news is sent whole this often, so that nothing that goes wrong on a client lasts.
const REFRESH_SECONDS: u64 = 20;

/// Where an entry is among the bytes. With no bits there is none.
#[derive(Clone, Copy, Debug, Default)]
pub struct Encoded {
    pub start: u32,
    pub bits: u32,
}

#[derive(Debug)]
struct Followed {
    id: ActorId,
    replica: Replica,
    entry: EntryWriter,
    /// Bit `n` is set if it had news `n` updates ago.
    changed: u64,
    snapshot: Encoded,
}

const _: () = assert!(REMEMBERED_UPDATES <= u64::BITS);

#[derive(Debug)]
pub struct Replicas {
    /// By role.
    bodies: Vec<Upright>,
    /// Both by slot.
    followed: Vec<Option<Followed>>,
    news: Vec<Encoded>,
    pub bytes: Vec<u8>,
    /// The ticks since the last update.
    pub span: u32,
    blocker: Blocker,
}

/// The bytes that a writer may read past an entry.
const PADDING: usize = 8;

#[inline]
fn store(bytes: &mut Vec<u8>, entry: &Writer) -> Encoded {
    bytes.truncate(bytes.len().saturating_sub(PADDING));
    let start = bytes.len() as u32;
    bytes.extend(entry.as_bytes());
    bytes.extend([0; PADDING]);
    Encoded { start, bits: entry.bits() as u32 }
}

impl Followed {
    fn snapshot(&mut self, bytes: &mut Vec<u8>) -> Encoded {
        if self.snapshot.bits == 0 {
            self.snapshot = store(bytes, self.entry.snapshot(&self.replica.snapshot(self.id)));
            self.entry.clear();
        }
        self.snapshot
    }
}

impl Replicas {
    pub fn new(pack: &Pack) -> Self {
        let (followed, news, bytes, span, blocker) = Default::default();
        Self { bodies: pack.bodies(), followed, news, bytes, span, blocker }
    }

    pub fn reload(&mut self, pack: &Pack) {
        *self = Self { span: self.span, ..Self::new(pack) };
    }

    /// Takes each replica through the tick that has just run.
    pub fn follow(&mut self, world: &World, mut died: impl FnMut(&Actor)) {
        for place in &mut self.followed {
            let Some(Followed { id, replica, entry, .. }) = place else { continue };
            let Some(actor) = world.actor(*id) else {
                *place = None;
                continue;
            };
            if actor.motor.is_dead() && !replica.motor().is_dead() {
                died(actor);
            }
            let body = &self.bodies[usize::from(actor.motor.role().0)];
            if let Some(change) = replica.follow(world.pack(), actor.original(), body, &mut self.blocker) {
                entry.add(self.span, &change);
            }
        }
        self.span += 1;
    }

    /// Encodes the news of those whom some client sees, and drops the others.
    pub fn seal(&mut self, world: &World, update: u64, is_seen: impl Fn(usize) -> bool) {
        let period = REFRESH_SECONDS * u64::from(world.pack().rules.updates_per_second());
        // The stride spreads the turns of neighbouring slots over the whole period.
        let (stride, mut turn) = (37 % period, update % period);
        self.bytes.clear();
        for (slot, (place, news)) in self.followed.iter_mut().zip(&mut self.news).enumerate() {
            turn = if turn + stride >= period { turn + stride - period } else { turn + stride };
            place.take_if(|_| !is_seen(slot));
            let Some(followed) = place else { continue };
            followed.snapshot = Encoded::default();
            *news = match followed.entry.changes(self.span) {
                Some(changes) if changes.bits() <= MOST_CHANGE_BITS => store(&mut self.bytes, changes),
                None if turn != 0 => Encoded::default(),
                _ => followed.snapshot(&mut self.bytes),
            };
            followed.entry.clear();
            followed.changed = followed.changed << 1 | u64::from(news.bits > 0);
        }
    }

    pub fn start_span(&mut self) {
        self.span = 0;
    }

    /// The entry for a client that has had all earlier ones.
    #[inline]
    pub fn news(&self, slot: usize) -> Encoded {
        self.news[slot]
    }

    /// The entry for any other client. The actor is followed from now on.
    #[cold]
    pub fn snapshot(&mut self, world: &World, id: ActorId) -> Encoded {
        let Some(actor) = world.actor(id) else { return Encoded::default() };
        if self.followed.len() <= id.slot() {
            self.followed.resize_with(id.slot() + 1, || None);
            self.news.resize(id.slot() + 1, Encoded::default());
        }
        let place = &mut self.followed[id.slot()];
        place.take_if(|followed| followed.id != id);
        let followed = place.get_or_insert_with(|| {
            let (replica, (entry, changed, snapshot)) =
                (Replica::of(world.pack(), actor.original(), world.tick()), Default::default());
            Followed { id, replica, entry, changed, snapshot }
        });
        followed.snapshot(&mut self.bytes)
    }

    /// Whether the actor in `slot` may have had news so many updates ago.
    pub fn changed(&self, slot: usize, ago: u64) -> bool {
        let followed = self.followed.get(slot).and_then(Option::as_ref);
        ago >= REMEMBERED_UPDATES.into() || followed.is_some_and(|followed| followed.changed >> ago & 1 == 1)
    }
}

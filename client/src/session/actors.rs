//! The actors in view: who they are from the stream, and what they do from the datagrams. Either can come first.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec3;
use hitframe_shared::compact::{Entry, Parcel};
use hitframe_shared::motion::{Blocker, Replica};
use hitframe_shared::wire::{ActorDetails, PlayerInfo};
use hitframe_shared::{ActorId, Custom, Pose, Tick};

use super::smoothing::{Chase, Smoothing};
use super::track::{Shown, Track, within};
use super::{ActorPicture, Catalogue};

#[derive(Clone, Debug, Default)]
pub struct Identity {
    name: Arc<str>,
    pub team: Option<u32>,
    effects: Arc<[String]>,
    custom: Custom,
}

#[derive(Clone, Debug)]
pub struct Remote {
    pub identity: Option<Identity>,
    pub track: Track,
    /// When it was last without an identity.
    unnamed_since: Tick,
    /// The last place that was drawn past the newest update, with its time.
    guessed: Option<(f64, Vec3)>,
    chase: Option<Chase>,
}

#[derive(Clone, Debug, Default)]
pub struct Actors {
    remotes: BTreeMap<ActorId, Remote>,
    /// Whose the last snapshot of each slot was, and whom the stream has last announced there.
    tracked: BTreeMap<usize, ActorId>,
    announced: BTreeMap<usize, ActorId>,
    /// No news can come any more for the ticks up to this one.
    pub complete: Tick,
}

impl Remote {
    fn new(track: Track, now: Tick) -> Self {
        Self { identity: None, track, unnamed_since: now, guessed: None, chase: None }
    }
}

impl Actors {
    /// Those that the stream has announced, in rising order of id.
    pub fn iter(&self) -> impl Iterator<Item = (ActorId, &Identity, &Track)> {
        self.remotes.iter().filter_map(|(&id, remote)| Some((id, remote.identity.as_ref()?, &remote.track)))
    }

    pub fn count(&self) -> usize {
        self.announced.len()
    }

    pub fn get(&self, id: ActorId) -> Option<(&Identity, &Track)> {
        self.remotes.get(&id).and_then(|remote| Some((remote.identity.as_ref()?, &remote.track)))
    }

    /// Whom the stream means by `slot`.
    pub fn in_slot(&self, slot: u32) -> Option<ActorId> {
        self.announced.get(&(slot as usize)).copied()
    }

    pub fn come(&mut self, player: PlayerInfo, catalogue: &Catalogue) {
        let PlayerInfo { actor_id, role, team, effects, custom, .. } = player;
        let (id, tick, pack) = (ActorId::from(actor_id), Tick(player.tick), &*catalogue.pack);
        if self.remotes.get(&id).is_none_or(|remote| remote.track.snapshot_tick < Some(tick)) {
            let pose = Pose { pos: player.transform.unwrap_or_default().into(), yaw: player.direction };
            let pose = if pose.is_in_the_world() { pose } else { Pose::default() };
            let replica = Replica::new(pack, pack.role_named(&role).unwrap_or_default(), pose, player.hp, tick);
            self.remotes.insert(id, Remote::new(Track::new(replica, catalogue), tick));
        }
        let identity = Identity { name: player.name.into(), ..Identity::default() };
        self.remotes.entry(id).and_modify(|remote| remote.identity = Some(identity));
        if let Some(ousted) = self.announced.insert(id.slot(), id).filter(|&old| old != id) {
            self.remotes.remove(&ousted);
        }
        self.hear_details(ActorDetails { actor_id, role, team, effects, custom });
    }

    /// Its track stays for now, since the datagrams may already tell of its next coming.
    pub fn go(&mut self, id: ActorId) -> bool {
        let Some(remote) = self.remotes.get_mut(&id).filter(|remote| remote.identity.is_some()) else { return false };
        (remote.identity, remote.unnamed_since, remote.guessed, remote.chase) = (None, self.complete, None, None);
        self.announced.remove(&id.slot());
        self.drop_if_forsaken(id);
        true
    }

    /// Drops its track if neither the stream nor the datagrams have it in its slot, so that a slot has two at most.
    fn drop_if_forsaken(&mut self, id: ActorId) {
        if [&self.announced, &self.tracked].iter().all(|slots| slots.get(&id.slot()) != Some(&id)) {
            self.remotes.remove(&id);
        }
    }

    pub fn hear_details(&mut self, details: ActorDetails) {
        if let Some(Remote { identity: Some(identity), .. }) = self.remotes.get_mut(&details.actor_id.into()) {
            (identity.team, identity.effects) = (details.team, details.effects.into());
            identity.custom = Custom::from_wire(details.custom);
        }
    }

    /// Takes a parcel of the update after tick `tick`.
    pub fn hear(&mut self, parcel: Parcel, tick: Tick, catalogue: &Catalogue) {
        let before = Tick(tick.0.saturating_sub(parcel.head.span.into()));
        for (slot, entry) in parcel.entries {
            match entry {
                Entry::Changes(changes) => {
                    let Some(remote) = self.tracked.get(&slot).and_then(|id| self.remotes.get_mut(id)) else {
                        continue;
                    };
                    changes.into_iter().for_each(|(place, it)| remote.track.hear_change(before.after(place + 1), it));
                }
                Entry::Snapshot(snapshot) => {
                    let Some(replica) = Replica::from_snapshot(&catalogue.pack, &snapshot, tick) else { continue };
                    let id = ActorId::of(slot, snapshot.generation);
                    if let Some(old) = self.tracked.insert(slot, id) {
                        self.drop_if_forsaken(old);
                    }
                    let anew = || Remote::new(Track::new(replica.clone(), catalogue), tick);
                    let remote = self.remotes.entry(id).or_insert_with(anew);
                    if remote.identity.is_none() {
                        *remote = anew();
                    }
                    remote.track.hear_snapshot(replica);
                }
            }
        }
        self.complete = self.complete.max(before);
    }

    /// Keeps what waits small for a game that does not draw, and drops the tracks of those who went.
    pub fn tidy(&mut self, drawn: f64, catalogue: &Catalogue, blocker: &mut Blocker) {
        let (passed, patience) = (Tick(drawn as u64).min(self.complete), catalogue.horizon());
        self.remotes.retain(|_, remote| {
            if remote.identity.is_some() {
                remote.track.settle(passed, catalogue, blocker);
            }
            remote.identity.is_some() || remote.unnamed_since.after(patience) > self.complete
        });
    }

    /// Has everyone stand where it is until its next snapshot, since what it was doing points into the `old` pack.
    pub fn reload(&mut self, old: &Catalogue, new: &Catalogue, now: Tick, blocker: &mut Blocker) {
        self.remotes.retain(|_, remote| remote.identity.is_some());
        for Remote { track, guessed, .. } in self.remotes.values_mut() {
            let (replica, _) = track.foresee(self.complete, old, blocker);
            let role = new.pack.role_named(old.role_name(track.role())).unwrap_or_default();
            let (drawn, pose) = (track.whereabouts().pos, replica.motor().pose());
            (*track, *guessed) = (Track::new(Replica::new(&new.pack, role, pose, replica.hp(), now), new), None);
            track.glide.add(drawn - pose.pos);
        }
    }

    /// Each actor at the fractional tick `time`, so many `seconds` after the last picture.
    pub fn draw(
        &mut self,
        time: f64,
        seconds: f32,
        smoothing: Smoothing,
        catalogue: &Catalogue,
        blocker: &mut Blocker,
    ) -> Vec<ActorPicture> {
        let ((tick, share), pack) = (within(time), &*catalogue.pack);
        let mut pictures = Vec::with_capacity(self.count());
        for (&id, Remote { identity, track, guessed, chase, .. }) in &mut self.remotes {
            let Some(identity) = identity else { continue };
            track.settle(tick.min(self.complete), catalogue, blocker);
            let shown = track.shown(tick, catalogue, blocker);
            let exact = shown.look.stride.at(pack, share);
            let pose = if smoothing == Smoothing::Interpolate {
                if let Some((then, drawn)) = *guessed {
                    let truth = track.pose(then, catalogue, blocker).pos;
                    track.glide.add(drawn - truth);
                }
                (*guessed, *chase) = ((tick > self.complete).then_some((time, exact.pos)), None);
                track.glide.apply(exact, seconds)
            } else {
                chase.take_if(|chase| tick.since(chase.tick) > catalogue.tick_rate.into());
                let chase = chase.get_or_insert(Chase::new(tick, exact));
                while chase.tick < tick {
                    let target = track.shown(chase.tick.after(1), catalogue, blocker).look.stride.to;
                    chase.step(smoothing, pack.rules.tick_seconds(), target);
                }
                (*guessed, track.glide) = Default::default();
                chase.at(share)
            };
            pictures.push(identity.picture(id, track, &shown, pose, share, catalogue));
        }
        pictures
    }
}

impl Identity {
    pub fn picture(
        &self,
        id: ActorId,
        track: &Track,
        &Shown { look, hp, resource, guard }: &Shown,
        pose: Pose,
        share: f32,
        catalogue: &Catalogue,
    ) -> ActorPicture {
        let played = f64::from(look.played) + if look.frozen { 0.0 } else { f64::from(share) };
        ActorPicture {
            id,
            name: self.name.clone(),
            role: catalogue.role_name(track.role()).clone(),
            team: self.team,
            pose,
            hp,
            state: look.state,
            skill: look.skill.map(|skill| catalogue.pack[skill].id),
            started_tick: look.started.0,
            animation: catalogue.animation(track.role(), look.state, look.skill).clone(),
            animation_seconds: (played / f64::from(catalogue.tick_rate)) as f32,
            airborne: look.airborne,
            resource: resource as u32,
            guard: guard as u32,
            effects: self.effects.clone(),
            custom: self.custom.clone(),
        }
    }
}

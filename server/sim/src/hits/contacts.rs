//! Sweeps one attack shape through the bodies around it.

use std::ops::Range;

use hitframe_shared::frame::{AttackView, Solid};
use hitframe_shared::geometry::{Circle, Figures, Sweep};
use hitframe_shared::pack::{Pack, Targets};
use hitframe_shared::{ActorId, Tick, are_hostile};

use super::meeting::{Attack, Meeting, Source, Swing};
use super::near_misses::NEAR;
use super::{Contact, Ledger, Watch};
use crate::actor::Actors;
use crate::bodies::Bodies;
use crate::history::{History, Rewind};

/// Keeps the broad phase from dropping a touch that the narrow phase would count.
const MARGIN: f32 = 0.005;
/// A swept volume is shown as the shape at every so many metres of its path, up to a limit for each straight piece.
const TRAIL_STEP: f32 = 0.12;
const MOST_TRAIL_STEPS: f32 = 32.0;

/// All that an attack can meet in this tick.
pub struct Scene<'a> {
    pub pack: &'a Pack,
    pub now: Tick,
    pub actors: &'a Actors,
    pub history: &'a History,
    pub bodies: &'a Bodies,
    pub slain: &'a [(ActorId, Circle)],
    pub figures: &'a Figures,
}

impl Scene<'_> {
    /// The living, and for a swing that is rewound, those who may have been alive then.
    #[inline]
    fn each_near(&self, around: Circle, swing: Swing, mut visit: impl FnMut(ActorId)) {
        self.bodies.near(around, Some(swing.attacker), |body| visit(body.id));
        for &(id, body) in if swing.rewind_ms > 0.0 { self.slain } else { &[] } {
            if id != swing.attacker && body.centre.distance(around.centre) <= body.radius + around.radius {
                visit(id);
            }
        }
    }

    /// Adds to `contacts` all that `attack` touches in `span` of the tick, and that its `ledger` leaves open.
    pub(super) fn sweep(
        &self,
        attack: &Attack,
        span: Range<f32>,
        ledger: &Ledger,
        contacts: &mut Vec<Contact>,
        mut watch: Option<&mut Watch>,
    ) {
        let (swing, rewind) = (attack.swing, Rewind::new(&self.pack.rules, attack.swing.rewind_ms));
        let notes_misses = watch.as_ref().is_some_and(|watch| watch.near_misses.saw_start_of(swing));
        let slack =
            self.history.reach(self.now, rewind) + self.figures.overhang() + if notes_misses { NEAR } else { MARGIN };
        if let Some(watch) = watch.as_mut().filter(|_| span.start < span.end) {
            let (projectile, swept, rewound) =
                (matches!(attack.source, Source::Projectile { .. }), Vec::new(), Vec::new());
            watch.tested.push(AttackView { attacker: swing.attacker, skill: swing.skill, projectile, swept, rewound });
        }
        let mut start = span.start;
        while start < span.end {
            let time = start..attack.carried.corner_after(self.pack, attack.stride, start).min(span.end);
            let sweep = attack.carried.sweep(self.pack, attack.stride, time.clone());
            let circle = sweep.circle();
            self.each_near(Circle { radius: circle.radius + slack, ..circle }, swing, |id| {
                let Some(target) = self.actors.get(id) else { return };
                let hostile = are_hostile(swing.team, target.team);
                if hostile && attack.blow.targets == Targets::Allies {
                    return;
                }
                let meeting = Meeting { scene: self, attack, target, hostile, rewind };
                let earlier = ledger.touches(swing.number, target.id);
                if !earlier.are_final() {
                    meeting.find_touches(time.clone(), contacts);
                }
                let Some(watch) = &mut watch else { return };
                if notes_misses && earlier.are_none() {
                    watch.near_misses.note(swing, target.id, |within| meeting.find_miss(time.clone(), within));
                }
                if let Some(tested) = watch.tested.last_mut().filter(|_| swing.rewind_ms > 0.0) {
                    tested.rewound.retain(|&(id, _)| id != target.id);
                    meeting.shapes_at_end(time.clone(), |solid| tested.rewound.push((target.id, solid)));
                }
            });
            if let Some(tested) = watch.as_mut().and_then(|watch| watch.tested.last_mut()) {
                show(&sweep, &mut tested.swept);
            }
            start = time.end;
        }
    }
}

fn show(sweep: &Sweep, swept: &mut Vec<Solid>) {
    let steps = (sweep.travel() / TRAIL_STEP).ceil().min(MOST_TRAIL_STEPS);
    let first = u32::from(!swept.is_empty());
    swept.extend((first..=steps as u32).map(|step| sweep.solid(step as f32 / steps.max(1.0))));
}

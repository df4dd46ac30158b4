//! What happens, handed to the game once, as its picture reaches it.

use std::collections::VecDeque;

use glam::Vec3;
use hitframe_shared::motion::Look;
use hitframe_shared::pack::Pack;
use hitframe_shared::wire::CustomMessage;
use hitframe_shared::{ActorId, SkillId, SkillIndex, Tick, VerdictKind};

/// Events that wait for a game that does not ask for them. Beyond this the oldest go, and are counted.
const MOST_EVENTS: usize = 16_384;
/// How far a correction can shift the start of a skill that is still the same one.
const SHIFT_MS: u32 = 250;
/// How long a predicted event waits for the server to confirm it.
const CONFIRM_MS: u32 = 15_000;

/// Something that happened. An actor that it names may have gone out of view since.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// An actor is in view from now on. Those in view at login each get one too.
    Came {
        /// Who.
        actor: ActorId,
        /// It has just joined the game, and did not merely walk into view.
        joined: bool,
    },
    /// An actor is no longer in view.
    Went {
        /// Who.
        actor: ActorId,
        /// It has quit the game, and did not merely walk out of view.
        quit: bool,
    },
    /// A swing or a projectile touched an actor in view.
    Verdict(Touch),
    /// An actor in view has died.
    Died {
        /// Who.
        actor: ActorId,
        /// Who has the credit, if anyone in view has.
        killer: Option<ActorId>,
    },
    /// A skill has reached an event of its timeline or its clip. The player's own come as they are predicted.
    Timeline {
        /// Whose.
        actor: ActorId,
        /// Which skill.
        skill: SkillId,
        /// What the event is called.
        name: String,
    },
    /// The player's actor was stunned, thrown, grabbed or killed, so what was predicted for it since then did not happen.
    Overruled {
        /// When.
        tick: u64,
    },
    /// The game's own rules have sent a message.
    Message(CustomMessage),
    /// The game has been reloaded, and the [`Catalogue`](super::Catalogue) is new.
    Reloaded,
    /// The connection was lost, and a new one has the same actor. Events and messages from the time between are not made up.
    Resumed,
}

/// What the server made of one touch.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Touch {
    /// The tick that gave the verdict.
    pub tick: u64,
    /// How many ticks before that it touched, while the server waited for a defence.
    pub held_ticks: u32,
    /// The verdict.
    pub kind: VerdictKind,
    /// Left out: someone out of view.
    pub attacker: Option<ActorId>,
    /// Whom it touched.
    pub target: ActorId,
    /// The attacker's skill.
    pub skill: SkillId,
    /// The tick in which that started.
    pub started_tick: u64,
    /// Which of its swings, counted from 0.
    pub swing: u32,
    /// The body part.
    pub part: String,
    /// It was a projectile.
    pub projectile: bool,
    /// The hit points that it took.
    pub damage: u32,
    /// Where it touched, from the target's feet.
    pub offset: Vec3,
}

/// An event of the own actor's timeline that the game has had from the prediction.
#[derive(Clone, Copy, Debug)]
struct Cue {
    event: (SkillIndex, usize),
    /// The ticks in which its skill began, and in which it came.
    started: Tick,
    tick: Tick,
    confirmed: bool,
    /// The player has ordered that skill since, so it can come again before it is confirmed.
    reordered: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Events {
    ready: VecDeque<Event>,
    /// Each with its tick, oldest first.
    waiting: VecDeque<(Tick, Event)>,
    cues: Vec<Cue>,
    pub dropped: u64,
}

impl Events {
    pub fn note(&mut self, event: Event) {
        if self.ready.len() == MOST_EVENTS {
            self.ready.pop_front();
            self.dropped += 1;
        }
        self.ready.push_back(event);
    }

    pub fn note_at(&mut self, tick: Tick, event: Event) {
        if self.waiting.len() == MOST_EVENTS {
            self.release(f64::INFINITY);
        }
        self.waiting.push_back((tick, event));
    }

    /// Lets go of those that a picture of that fractional tick has reached.
    pub fn release(&mut self, drawn: f64) {
        while let Some((_, event)) = self.waiting.pop_front_if(|(tick, _)| tick.0 as f64 <= drawn) {
            self.note(event);
        }
    }

    pub fn poll(&mut self) -> Option<Event> {
        self.ready.pop_front()
    }

    /// Notes the events of a tick that has been predicted, but for those that a correction only makes it reach again.
    pub fn predict(&mut self, pack: &Pack, me: ActorId, tick: Tick, look: &Look) {
        let Some(skill) = look.skill.filter(|_| !look.frozen) else { return };
        let shift = pack.rules.ticks_for_ms(SHIFT_MS).min(pack.rules.ticks_for(pack[skill].length) - 1);
        for (index, event) in pack[skill].events.iter().enumerate() {
            let is_same = |cue: &Cue| {
                let is_put_off = !cue.confirmed && !cue.reordered;
                cue.event == (skill, index) && (is_put_off || cue.started.0.abs_diff(look.started.0) <= shift.into())
            };
            if pack.rules.start_of(event.frame, look.played).is_some() && !self.cues.iter().any(is_same) {
                self.cues.retain(|cue| cue.started.after(pack.rules.ticks_for_ms(CONFIRM_MS)) > look.started);
                self.cues.push(Cue {
                    event: (skill, index),
                    started: look.started,
                    tick,
                    confirmed: false,
                    reordered: false,
                });
                self.note(timeline(pack, me, skill, index));
            }
        }
    }

    /// Whether the game has already had an event that the server says the own actor has reached.
    pub fn confirm(&mut self, skill: SkillIndex, index: usize) -> bool {
        let cue = self.cues.iter_mut().find(|cue| cue.event == (skill, index) && !cue.confirmed);
        cue.map(|cue| cue.confirmed = true).is_some()
    }

    pub fn note_order(&mut self, pack: &Pack, skill: SkillId) {
        self.cues.iter_mut().for_each(|cue| cue.reordered |= pack[cue.event.0].id == skill);
    }

    /// The own actor was thrown off in `tick`, so the server will confirm nothing that was predicted after that.
    pub fn overrule(&mut self, tick: Tick) {
        self.cues.retain(|cue| cue.confirmed || cue.tick <= tick);
        self.note(Event::Overruled { tick: tick.0 });
    }

    pub fn forget_cues(&mut self) {
        self.cues.clear();
    }
}

pub fn timeline(pack: &Pack, actor: ActorId, skill: SkillIndex, index: usize) -> Event {
    Event::Timeline { actor, skill: pack[skill].id, name: pack[skill].events[index].name.clone() }
}

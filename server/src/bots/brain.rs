//! How a bot picks its next order.

use std::f32::consts::{FRAC_PI_2, PI};
use std::ops::Range;

use glam::{Vec3, Vec3Swizzles};
use hitframe_shared::{ActorId, Order, Pose, RoleIndex, SkillId, SkillIndex, State, Turn, wrap_angle, yaw_of};
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::footing::{self, Footing};
use super::playbook::{Move, Playbook};

/// How far a bot looks for someone to fight, in metres.
pub const SIGHT: f32 = 7.0;
/// The seconds between two decisions.
const REACTION: Range<f64> = 0.12..0.25;
/// The seconds of its way that it checks: until the next decision, and as long again for a client's lag.
const FORESIGHT: f32 = 0.5;
/// How often a decision is to leave the fight. Without that, all fights merge into one huddle.
const RESTLESSNESS: f64 = 0.07;
/// How often it then goes for the monsters.
const BRAVERY: f64 = 0.15;
/// One who is off the ground for more seconds than this is running up a face that is too steep, and slides back if it stops.
const LONGEST_FLIGHT: f64 = 2.5;
/// It has reached a goal within this many metres.
const ARRIVED: f32 = 2.5;
/// The gaps at which it swings, as shares of the swing's reach. Now and then it swings from nearer.
const EDGE: Range<f32> = 0.85..1.1;
/// The share of its running speed at which it circles a foe.
const FOOTWORK: f32 = 0.85;
/// From this gap on, shooting and dashing are worth while.
const AT_RANGE: f32 = 2.0;

/// What a bot sees of an actor.
#[derive(Clone, Copy, Debug)]
pub struct Fighter {
    pub id: ActorId,
    pub role: RoleIndex,
    pub pose: Pose,
    pub state: State,
    /// Its skill, and the seconds for which that has played.
    pub skill: Option<(SkillIndex, f32)>,
    pub hp: i32,
    pub resource: f32,
    pub airborne: bool,
}

/// A place to run to, and when to give up.
#[derive(Clone, Copy, Debug)]
struct Trip {
    goal: Vec3,
    until: f64,
    /// It passes enemies by.
    is_urgent: bool,
}

#[derive(Clone, Debug)]
pub struct Brain {
    random: Pcg32,
    footing: Footing,
    next_thought: f64,
    /// When it last decided with its feet on the ground.
    stood: f64,
    /// The skills that it has used, with the time at which each is ready again.
    cooling: Vec<(SkillId, f64)>,
    /// Which way it circles: 1 or -1.
    side: f32,
    /// The share of a charge or a block after which it lets go.
    patience: f32,
    trip: Option<Trip>,
    /// Where it first stood.
    start: Option<Vec3>,
}

impl Brain {
    pub fn new(seed: u64) -> Self {
        let mut random = Pcg32::seed_from_u64(seed);
        let (next_thought, footing) = (random.random_range(0.0..REACTION.end), Footing::default());
        let (stood, cooling, patience, trip, start) = Default::default();
        Self { random, footing, next_thought, stood, cooling, side: 1.0, patience, trip, start }
    }

    /// Whether to [`think`](Self::think) at `now`, in seconds of game time.
    pub fn is_due(&self, now: f64) -> bool {
        now >= self.next_thought
    }

    /// `foe` is the nearest living enemy within [`SIGHT`].
    pub fn think(&mut self, playbook: &Playbook, now: f64, me: Fighter, foe: Option<Fighter>) -> Option<Order> {
        self.next_thought = now + self.random.random_range(REACTION);
        self.cooling.retain(|&(_, ready)| ready > now);
        self.start.get_or_insert(me.pose.pos);
        let is_over = |trip: &mut Trip| now > trip.until || (trip.goal - me.pose.pos).xz().length() < ARRIVED;
        self.trip.take_if(|trip| me.state == State::Dead || is_over(trip));
        if let Some((skill, played)) = me.skill {
            return self.follow_up(playbook.of_skill(skill), played, me, foe);
        } else if !matches!(me.state, State::Idle | State::Walk | State::Run) {
            return None;
        } else if me.airborne {
            return (now > self.stood + LONGEST_FLIGHT).then_some(Order::Stop);
        }
        self.stood = now;
        let is_hurt = me.hp < playbook.role(me.role).hp / 3 * 2;
        if is_hurt && let Some(order) = self.try_skill(playbook, now, me, me.pose.yaw, None, |skill| skill.heals) {
            return Some(order);
        }
        let is_away = self.trip.is_some_and(|trip| trip.is_urgent);
        match foe.filter(|&foe| !is_away && footing::sees(playbook, me, foe)) {
            Some(_) if self.random.random_bool(RESTLESSNESS) => self.break_away(playbook, now, me),
            Some(foe) => return Some(self.fight(playbook, now, me, foe)),
            None => {}
        }
        Some(self.roam(playbook, now, me))
    }

    /// Lets go of a charge or a block, or carries a combo on.
    fn follow_up(&mut self, skill: &Move, played: f32, me: Fighter, foe: Option<Fighter>) -> Option<Order> {
        let direction = foe.map(|foe| yaw_of((foe.pose.pos - me.pose.pos).xz()));
        let longest = if skill.defends { 1.0 } else { 2.0 };
        if skill.is_held && played >= self.patience * skill.ends.min(longest) {
            return Some(Order::Release { direction });
        }
        let open = skill.links.iter().filter(|(_, window)| window.contains(&played));
        let &(skill, _) = open.choose(&mut self.random)?;
        Some(Order::Skill { skill, direction, target: Some(foe?.id) })
    }

    fn fight(&mut self, playbook: &Playbook, now: f64, me: Fighter, foe: Fighter) -> Order {
        let between = foe.pose.pos - me.pose.pos;
        let (towards, distance) = (yaw_of(between.xz()), between.length());
        let aimed_at_me = wrap_angle(foe.pose.yaw - towards - PI).abs() < 1.0;
        let threatened = foe.skill.is_some_and(|(skill, played)| {
            let attack = playbook.of_skill(skill);
            attack.reach.is_some_and(|reach| distance < reach + 1.0) && (0.0..0.3).contains(&(attack.opens - played))
        });
        let gap = distance - playbook.body(foe.role).radius();
        let only_shoots = playbook.of_role(me.role).all(|skill| skill.shoots || skill.reach.is_none());
        let is_rash = self.random.random_bool(0.03);
        let attacks = |skill: &Move| match skill.reach {
            Some(reach) if skill.shoots => gap < reach && (only_shoots || gap > AT_RANGE),
            Some(reach) => gap < EDGE.end * reach && (is_rash || gap > EDGE.start * reach),
            None => false,
        };
        let dashes = |skill: &Move| skill.reach.is_none() && skill.travel.z > 1.0 && gap > AT_RANGE;

        let (whim, target) = (self.random.random::<f32>(), Some(foe.id));
        let skill = match whim {
            ..0.6 if threatened && aimed_at_me => self.try_skill(playbook, now, me, towards, target, |it| it.defends),
            ..0.12 => self.try_skill(playbook, now, me, towards, target, dashes),
            ..0.14 if playbook.role(me.role).jump_height > 0.0 => self.try_jump(playbook, me),
            0.4.. => self.try_skill(playbook, now, me, towards, target, attacks),
            _ => None,
        };
        skill.unwrap_or_else(|| self.close_in(playbook, me, towards, gap))
    }

    /// Starts a skill that suits, if one is ready, can be paid for and does not carry the bot over an edge.
    fn try_skill(
        &mut self,
        playbook: &Playbook,
        now: f64,
        me: Fighter,
        towards: f32,
        target: Option<ActorId>,
        suits: impl Fn(&Move) -> bool,
    ) -> Option<Order> {
        let is_free = playbook.role(me.role).resource.is_none();
        let ready = playbook.of_role(me.role).filter(|skill| self.cooling.iter().all(|&(id, _)| id != skill.id));
        let skill =
            ready.filter(|skill| suits(skill) && (is_free || skill.cost <= me.resource)).choose(&mut self.random)?;
        let direction = towards + if skill.defends && skill.evades { self.side * 0.6 } else { 0.0 };
        self.footing.landing(playbook, me, Turn::new(direction).apply(skill.travel).xz())?;

        self.cooling.push((skill.id, now + f64::from(skill.ready)));
        self.patience = self.random.random_range(0.2..0.9);
        // A client that does not predict does not see its own skill at once, and must not order another meanwhile.
        self.next_thought = now + f64::from(skill.ends.min(0.35));
        Some(Order::Skill { skill: skill.id, direction: Some(direction), target })
    }

    /// It keeps its move order in the air, so there must be a floor all round.
    fn try_jump(&mut self, playbook: &Playbook, me: Fighter) -> Option<Order> {
        let mut ways = (0..6u8).map(|way| Turn::new(f32::from(way) * PI / 3.0).forward());
        let metres = playbook.role(me.role).run_speed;
        ways.all(|way| self.footing.landing(playbook, me, way * metres).is_some()).then_some(Order::Jump)
    }

    /// Runs up to the foe, then circles it at the edge of its shortest reach, facing it.
    fn close_in(&mut self, playbook: &Playbook, me: Fighter, towards: f32, gap: f32) -> Order {
        if self.random.random_bool(0.12) {
            self.side = -self.side;
        }
        let reaches = playbook.of_role(me.role).filter_map(|skill| skill.reach);
        let beyond = gap - reaches.fold(AT_RANGE, f32::min);
        if beyond > 1.5 {
            return self.go(playbook, me, towards + 0.2 * self.side, None);
        }
        let aside = FRAC_PI_2 - (1.5 * beyond).clamp(-1.2, 1.2);
        self.go(playbook, me, towards + aside * self.side, Some(towards))
    }

    /// Runs off for a moment, or sets out for a monster.
    fn break_away(&mut self, playbook: &Playbook, now: f64, me: Fighter) {
        let lair = playbook.lairs.choose(&mut self.random).filter(|_| self.random.random_bool(BRAVERY));
        let (goal, seconds) = lair.map_or_else(|| (self.anywhere(me), 1.0), |&lair| (lair, 5.0));
        self.trip = Some(Trip { goal, until: now + seconds, is_urgent: true });
    }

    /// With nobody in sight it mostly makes for the spawn points, where the others turn up.
    fn roam(&mut self, playbook: &Playbook, now: f64, me: Fighter) -> Order {
        let trip = self.trip.unwrap_or_else(|| {
            let haunt = playbook
                .spawn_points
                .choose(&mut self.random)
                .copied()
                .or(self.start)
                .filter(|_| self.random.random_bool(0.7));
            self.side = if self.random.random() { 1.0 } else { -1.0 };
            let goal = haunt.unwrap_or_else(|| self.anywhere(me));
            Trip { goal, until: now + self.random.random_range(2.0..6.0), is_urgent: false }
        });
        self.trip = Some(trip);
        self.go(playbook, me, yaw_of((trip.goal - me.pose.pos).xz()), None)
    }

    fn anywhere(&mut self, me: Fighter) -> Vec3 {
        me.pose.pos + Turn::new(self.random.random_range(-PI..PI)).apply(Vec3::Z * 2.0 * SIGHT)
    }

    /// Runs, or with a `facing` strafes, as near to `wish` as the level lets it.
    fn go(&mut self, playbook: &Playbook, me: Fighter, wish: f32, facing: Option<f32>) -> Order {
        let (role, share) = (playbook.role(me.role), if facing.is_none() { 1.0 } else { FOOTWORK });
        let run = role.run_speed > 0.0;
        let speed = if run { role.run_speed } else { role.walk_speed };
        let braking = role.acceleration.map_or(0.0, |acceleration| speed * speed / (2.0 * acceleration));
        // In a tight spot only a short way is open, and it takes that slowly.
        let mut moves = [share, 0.25].into_iter().filter_map(|throttle| {
            let direction = self.footing.steer(playbook, me, wish, self.side, throttle * (speed * FORESIGHT + braking));
            direction.map(|direction| Order::Move { run, direction: Some(direction), facing, throttle })
        });
        moves.next().unwrap_or(if role.jump_height > 0.0 { Order::Jump } else { Order::Stop })
    }
}

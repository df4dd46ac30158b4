//! A game with every kind of row, and a stage for it.

use hitframe_shared::pack::Pack;
use hitframe_shared::{ActorId, Order, Pose, VerdictKind};
use hitframe_sim::Join;

use crate::stage::Stage;

const ROLES: &str = "
name=hero; hp=100; run_speed=5; body=capsule 0.3 1.8; jump_height=1; resource=50; resource_regen=10; guard=30; skills=one heavy seize guard dash crouch pierce toss sweep clang flurry bolt lance lob fan torch frost mend aid costly dodge parry
name=truck; hp=100; run_speed=6; body=box 1 1.5 2; turn_speed=90; acceleration=3; skills=one
name=golem; hp=500; run_speed=2; body=cylinder 0.8 2.5; immune=all; skills=one crouch
name=wolf; hp=40; run_speed=4; body=sphere 0.4; aggro=5; leash=10; skills=one heavy";

const SKILLS: &str = "one two three finisher heavy weak full seize throw guard dash crouch pierce toss sweep clang flurry \
    bolt lance lob fan torch frost mend aid costly dodge parry";

/// `@` is a box that reaches a target 1.5 m ahead in frames 10 to 12.
const TIMELINE: &str = "
skill=one; kind=hit; @; damage=1
skill=one; kind=cancel; from=20; to=30; into=two
skill=one; kind=cancel; from=15; to=30; into=finisher; on=confirm; button=heavy
skill=one; kind=event; from=5; name=whoosh
skill=two; kind=hit; @; damage=2
skill=two; kind=cancel; from=20; to=end; into=three
skill=three; kind=hit; @; damage=4
skill=heavy; kind=cancel; from=5; to=20; into=weak; on=release
skill=heavy; kind=cancel; from=21; to=30; into=full; on=release
skill=heavy; kind=cancel; from=1; to=end; into=full; on=end
skill=weak; kind=hit; @; damage=10
skill=full; kind=hit; @; damage=40
skill=seize; kind=grab; @; hold=0 0.5 1
skill=seize; kind=cancel; from=10; to=12; into=throw; on=hit
skill=throw; kind=hit; from=20; to=20; shape=sphere 0.8; offset=0 1 1; damage=30; knockdown=20
skill=guard; kind=block; from=1; to=end; stun=50
skill=guard; kind=cancel; from=1; to=end; into=guard; on=end
skill=guard; kind=cancel; from=1; to=end; on=release
skill=dash; kind=move; from=1; to=12; offset=0 0 3
skill=dash; kind=pass; from=1; to=12
skill=crouch; kind=hurt; from=1; to=15; shape=sphere 0.3; offset=0 0.3 0
skill=pierce; kind=hit; @; damage=9; beats=block parry
skill=toss; kind=hit; @; launch=1.22625; knockback=2; knockdown=30
skill=sweep; kind=hit; @; damage=3; knockdown=40; stun=5
skill=clang; kind=hit; @; damage=20; hitstop=6; stun=10; chip=2; block_stun=8
skill=flurry; kind=hit; from=1; to=20; shape=sphere 2; damage=1; every=5
skill=bolt; kind=projectile; from=10; shape=sphere 0.02; offset=0 1 0.5; speed=400; range=60; damage=5
skill=lance; kind=projectile; from=1; shape=box 0.1 0.1 1; offset=0 1 0.5; speed=10; pierce=1; damage=5
skill=lob; kind=projectile; from=1; shape=sphere 0.1; offset=0 1 0; speed=10; pitch=45; gravity=10; damage=5
skill=fan; kind=projectile; from=1; shape=sphere 0.1; offset=0 1 0; count=3; arc=-45 45; damage=5
skill=torch; kind=hit; @; effect=burn
skill=frost; kind=hit; @; effect=chill
skill=mend; kind=effect; from=3; effect=heal
skill=aid; kind=hit; from=1; to=1; shape=sphere 4; targets=allies; effect=heal
skill=dodge; kind=invulnerable; from=1; to=30
skill=parry; kind=parry; from=1; to=30; stun=20";

const EFFECTS: &str = "name,frames,every,damage,heal,speed\nburn,120,30,3,,\nchill,60,,,,0.5\nheal,,,,25,";
const PARTS: &str = "role,name,shape,offset,multiplier\ngolem,core,sphere 0.3,0 1.2 -0.9,2.5";
const SPAWNERS: &str = "role,at,count,respawn\nwolf,0 0 30,2,90";

/// A table from lines of `column=value; ...`.
fn table(rows: &str) -> String {
    let rows = rows.replace('@', "from=10; to=12; shape=box 0.4 0.4 1; offset=0 1.2 1");
    let cells = |row| str::split(row, "; ").map(|cell: &str| cell.split_once('=').unwrap());
    let columns = std::collections::BTreeSet::from_iter(rows.trim().lines().flat_map(cells).map(|cell| cell.0));
    let line = |row| {
        Vec::from_iter(columns.iter().map(|&name| cells(row).find(|cell| cell.0 == name).map_or("", |cell| cell.1)))
    };
    let lines = std::iter::once(Vec::from_iter(columns.clone())).chain(rows.trim().lines().map(line));
    lines.map(|cells| cells.join(",") + "\n").collect()
}

/// The game, with each `(old, new)` replaced in all of its tables. Every skill lasts 30 frames.
pub fn dojo_with(settings: &str, edits: &[(&str, &str)]) -> Pack {
    let cost = |name| if name == "costly" { 30 } else { 0 };
    let skills: String =
        (1..).zip(SKILLS.split_whitespace()).map(|(id, name)| format!("{id},{name},30,{}\n", cost(name))).collect();
    let edit = |text: &str| edits.iter().fold(text.to_owned(), |text, (old, new)| text.replace(old, new));
    hitframe_bake::bake_texts(&[
        ("game.toml", settings),
        ("roles.csv", &table(&edit(ROLES))),
        ("skills.csv", &edit(&format!("id,name,frames,cost\n{skills}"))),
        ("timeline.csv", &table(&edit(TIMELINE))),
        ("effects.csv", &edit(EFFECTS)),
        ("parts.csv", &edit(PARTS)),
        ("spawners.csv", &edit(SPAWNERS)),
        (
            "wall.obj",
            "v -99 0 -99\nv -99 0 99\nv 9 0 99\nv 9 0 -99\nf 1 2 3 4\nv -9 0 3\nv 9 0 3\nv 9 4 3\nv -9 4 3\nf 5 6 7 8",
        ),
    ])
    .unwrap()
}

/// A floor that ends at x = 9, with a wall across z = 3.
pub const WALLED: &str = "level = 'wall.obj'";

impl Stage {
    pub fn dojo(settings: &str) -> Self {
        Self::of(dojo_with(settings, &[]))
    }

    /// Two heroes, face to face and 1.5 m apart.
    pub fn spar(settings: &str) -> (Self, ActorId, ActorId) {
        let mut stage = Self::dojo(settings);
        let (a, b) = (stage.add("hero", [0.0; 3], 0.0), stage.add("hero", [0.0, 0.0, 1.5], 180.0));
        (stage, a, b)
    }

    pub fn add_monster(&mut self, pos: [f32; 3]) -> ActorId {
        let (role, at) = (self.world.pack().role_named("wolf").unwrap(), Some(Pose { pos: pos.into(), yaw: 0.0 }));
        self.world.join(Join { role, at, monster: true, ..Join::default() }).unwrap()
    }

    /// The name of the skill that it is playing, or nothing.
    pub fn playing(&self, actor: ActorId) -> &str {
        self.world.actor(actor).unwrap().motor.playing().map_or("", |playing| &self.world.pack()[playing.skill].name)
    }

    pub fn release(&mut self, actor: ActorId) {
        self.order(actor, Order::Release { direction: None }).unwrap();
    }

    pub fn touches_on(&self, target: ActorId) -> Vec<(u64, VerdictKind)> {
        self.verdicts_on(target).into_iter().filter(|&(_, kind)| kind != VerdictKind::Missed).collect()
    }
}

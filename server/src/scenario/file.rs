//! A scenario as people write it. Angles are degrees.

use hitframe_shared::{State, VerdictKind};
use serde::Deserialize;
use toml::Spanned;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ScenarioFile {
    pub game: Option<Spanned<String>>,
    pub ticks: Spanned<u64>,
    #[serde(default)]
    pub rules: toml::Table,
    #[serde(default)]
    pub spawners: bool,
    #[serde(default)]
    pub actor: Vec<Spanned<ActorEntry>>,
    #[serde(default)]
    pub order: Vec<Spanned<OrderEntry>>,
    #[serde(default)]
    pub expect: Vec<Spanned<ExpectEntry>>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ActorEntry {
    pub name: String,
    pub role: Option<Spanned<String>>,
    pub at: Option<Vec<f32>>,
    pub yaw: Option<f64>,
    pub team: Option<u32>,
    pub monster: Option<bool>,
    #[serde(default)]
    pub rewind_ms: f32,
    #[serde(default)]
    pub lag_ms: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    Walk,
    Run,
    Stop,
    Skill,
    Release,
    Jump,
    Message,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OrderEntry {
    pub tick: Spanned<u64>,
    pub actor: Spanned<String>,
    #[serde(rename = "do")]
    pub action: Action,
    pub skill: Option<Spanned<String>>,
    pub direction: Option<f64>,
    pub facing: Option<f64>,
    pub throttle: Option<f32>,
    pub target: Option<Spanned<String>>,
    pub name: Option<String>,
    pub data: Option<String>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ExpectEntry {
    pub tick: Option<Spanned<u64>>,
    pub within: Option<f32>,

    pub actor: Option<Spanned<String>>,
    pub hp: Option<i32>,
    pub state: Option<State>,
    pub pos: Option<Vec<f32>>,
    pub yaw: Option<f64>,
    pub resource: Option<f32>,
    pub guard: Option<f32>,
    pub effects: Option<Vec<Spanned<String>>>,
    pub event: Option<String>,
    pub custom: Option<toml::Table>,

    pub verdict: Option<VerdictKind>,
    pub attacker: Option<Spanned<String>>,
    pub target: Option<Spanned<String>>,
    pub skill: Option<Spanned<String>>,
    pub part: Option<Spanned<String>>,
    pub damage: Option<i32>,
    pub gap: Option<f32>,
    pub count: Option<usize>,
}

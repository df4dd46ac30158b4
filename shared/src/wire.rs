//! The messages of the plain protocol, and their links to the types that the rest of Hitframe uses.

use glam::Vec3;

use crate::{ActorId, Custom, Order, SkillId, Value};

pub use generated::*;

#[expect(missing_docs, reason = "the schema comments on what is not plain from its name")]
mod generated {
    include!(concat!(env!("OUT_DIR"), "/hitframe.v1.rs"));
}

/// The application protocol that players ask for in the handshake.
pub const ALPN: &[u8] = b"hitframe/1";

impl From<Vec3> for Pos {
    fn from(Vec3 { x, y, z }: Vec3) -> Self {
        Self { x, y, z }
    }
}

impl From<Pos> for Vec3 {
    fn from(Pos { x, y, z }: Pos) -> Self {
        Self { x, y, z }
    }
}

impl From<ActorId> for i32 {
    fn from(id: ActorId) -> Self {
        id.0.cast_signed()
    }
}

impl From<i32> for ActorId {
    fn from(id: i32) -> Self {
        Self(id.cast_unsigned())
    }
}

impl From<client_message::Body> for ClientMessage {
    fn from(body: client_message::Body) -> Self {
        Self { body: Some(body) }
    }
}

impl From<server_message::Body> for ServerMessage {
    fn from(body: server_message::Body) -> Self {
        Self { body: Some(body) }
    }
}

/// Whether `sequence` comes after `other`, counting through the wrap.
pub fn is_later(sequence: u32, other: u32) -> bool {
    sequence.wrapping_sub(other).cast_signed() > 0
}

impl From<Order> for PlayerOrder {
    fn from(order: Order) -> Self {
        match order {
            Order::Stop => Self { order: OrderType::Stop.into(), ..Self::default() },
            Order::Jump => Self { order: OrderType::Jump.into(), ..Self::default() },
            Order::Release { direction } => Self { order: OrderType::Release.into(), direction, ..Self::default() },
            Order::Move { run, direction, facing, throttle } => Self {
                order: if run { OrderType::Run } else { OrderType::Walk }.into(),
                direction,
                facing,
                throttle: Some(throttle).filter(|&throttle| throttle != 1.0),
                ..Self::default()
            },
            Order::Skill { skill, direction, target } => Self {
                order: OrderType::Skill.into(),
                direction,
                skill_id: skill.0,
                target: target.map(i32::from),
                ..Self::default()
            },
        }
    }
}

impl PlayerOrder {
    /// The order that this asks for, or why it asks for none.
    pub fn to_order(&self) -> Result<Order, &'static str> {
        let Self { direction, facing, throttle, .. } = *self;
        let movement = |run| Order::Move { run, direction, facing, throttle: throttle.unwrap_or(1.0) };
        // Fields that this type of order does not use count too: a sender that got one wrong is not to be believed.
        if !movement(false).is_sound() || !self.drawn_tick.is_none_or(f64::is_finite) {
            return Err("every number must be finite, and throttle from 0 to 1");
        }
        match self.order() {
            OrderType::Unspecified => Err("the order's type is missing or unknown"),
            OrderType::Stop => Ok(Order::Stop),
            OrderType::Jump => Ok(Order::Jump),
            OrderType::Release => Ok(Order::Release { direction }),
            OrderType::Walk => Ok(movement(false)),
            OrderType::Run => Ok(movement(true)),
            OrderType::Skill => {
                Ok(Order::Skill { skill: SkillId(self.skill_id), direction, target: self.target.map(ActorId::from) })
            }
        }
    }
}

impl Custom {
    /// As messages hold it.
    pub fn to_wire(&self) -> Vec<CustomValue> {
        let entry = |(key, value): (&str, &Value)| {
            let value = match value.clone() {
                Value::Bool(flag) => custom_value::Value::Flag(flag),
                Value::Int(whole) => custom_value::Value::Whole(whole),
                Value::Float(real) => custom_value::Value::Real(real),
                Value::Text(text) => custom_value::Value::Text(text),
            };
            CustomValue { key: key.into(), value: Some(value) }
        };
        self.iter().map(entry).collect()
    }

    /// From a message. Values of a kind that this release does not know are left out.
    pub fn from_wire(values: Vec<CustomValue>) -> Self {
        let entry = |entry: CustomValue| {
            let value = match entry.value? {
                custom_value::Value::Flag(flag) => Value::Bool(flag),
                custom_value::Value::Whole(whole) => Value::Int(whole),
                custom_value::Value::Real(real) => Value::Float(real),
                custom_value::Value::Text(text) => Value::Text(text),
            };
            Some((entry.key, value))
        };
        values.into_iter().filter_map(entry).collect()
    }
}

//! The state that a game's own rules keep on an actor.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// One piece of custom state.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "each is the type that it names")]
pub enum Value {
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(String),
}

macro_rules! value_from {
    ($($from:ty => $variant:ident),*) => {$(
        impl From<$from> for Value {
            fn from(value: $from) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}
value_from!(bool => Bool, i32 => Int, u32 => Int, i64 => Int, f32 => Float, f64 => Float, &str => Text, String => Text);

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(value) => value.fmt(f),
            Self::Int(value) => value.fmt(f),
            Self::Float(value) => value.fmt(f),
            Self::Text(value) => value.fmt(f),
        }
    }
}

/// Values by name. It is cheap to clone, and to compare with a clone that has not changed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Custom(Option<Arc<BTreeMap<String, Value>>>);

impl Custom {
    /// The value with that name.
    pub fn get(&self, key: &str) -> Option<&Value> {
        self.0.as_ref()?.get(key)
    }

    /// The whole number with that name, or 0 if there is none.
    pub fn int(&self, key: &str) -> i64 {
        if let Some(&Value::Int(value)) = self.get(key) { value } else { 0 }
    }

    /// Every name with its value, in order of name.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.0.iter().flat_map(|values| values.iter()).map(|(key, value)| (key.as_str(), value))
    }

    /// Sets a value, or with `None`, removes it.
    pub fn set(&mut self, key: &str, value: Option<Value>) {
        if self.get(key) != value.as_ref() {
            let values = Arc::make_mut(self.0.get_or_insert_default());
            match value {
                Some(value) => values.insert(key.into(), value),
                None => values.remove(key),
            };
        }
    }
}

impl PartialEq for Custom {
    fn eq(&self, other: &Self) -> bool {
        self.0.as_ref().map(Arc::as_ptr) == other.0.as_ref().map(Arc::as_ptr) || self.iter().eq(other.iter())
    }
}

impl FromIterator<(String, Value)> for Custom {
    fn from_iter<I: IntoIterator<Item = (String, Value)>>(values: I) -> Self {
        Self(Some(BTreeMap::from_iter(values)).filter(|values| !values.is_empty()).map(Arc::new))
    }
}

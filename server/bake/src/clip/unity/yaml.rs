//! Unity's YAML as a tree whose nodes know their lines.

use std::borrow::Cow;

use saphyr_parser::{Event, Parser, StrInput};

use crate::limits::MAX_CLIP_NESTING;
use crate::problem::quoted;

/// What is wrong at a line of the file.
pub(super) struct Fault {
    pub line: u32,
    pub cause: String,
}

pub(super) struct Node<'a> {
    line: u32,
    value: Value<'a>,
}

enum Value<'a> {
    Scalar(Cow<'a, str>),
    List(Box<[Node<'a>]>),
    Map(Box<[(Cow<'a, str>, Node<'a>)]>),
}

impl<'a> Node<'a> {
    pub fn get(&self, key: &str) -> Option<&Self> {
        let Value::Map(entries) = &self.value else { return None };
        entries.iter().find(|entry| entry.0 == key).map(|entry| &entry.1)
    }

    /// The list under `key`, or an empty one.
    pub fn items(&self, key: &str) -> &[Self] {
        match self.get(key).map(|node| &node.value) {
            Some(Value::List(items)) => items,
            _ => &[],
        }
    }

    /// The text under `key`, or an empty one.
    pub fn text(&self, key: &str) -> &str {
        self.get(key).map_or("", Self::scalar)
    }

    pub fn require(&self, key: &str) -> Result<&Self, Fault> {
        self.get(key).ok_or_else(|| self.fault(format!("`{key}` is missing")))
    }

    /// A number that may be infinite, as a stepped key's slope is.
    pub fn number(&self) -> Result<f32, Fault> {
        let number = match self.scalar() {
            // Old versions wrote it as their C library did.
            "1.#INF" | "-1.#INF" | ".inf" | "-.inf" | "∞" | "-∞" => Some(f32::INFINITY),
            text => text.parse().ok().filter(|number: &f32| !number.is_nan()),
        };
        number.ok_or_else(|| self.fault(format!("{} is not a number", quoted(self.scalar()))))
    }

    pub fn finite_number(&self) -> Result<f32, Fault> {
        let number = Some(self.number()?).filter(|number| number.is_finite());
        number.ok_or_else(|| self.fault(format!("{} is not a finite number", quoted(self.scalar()))))
    }

    pub fn finite(&self, key: &str) -> Result<f32, Fault> {
        self.require(key)?.finite_number()
    }

    pub fn finite_or(&self, key: &str, default: f32) -> Result<f32, Fault> {
        self.get(key).map_or(Ok(default), Self::finite_number)
    }

    pub fn fault(&self, cause: impl Into<String>) -> Fault {
        Fault { line: self.line, cause: cause.into() }
    }

    fn scalar(&self) -> &str {
        if let Value::Scalar(text) = &self.value { text } else { "" }
    }
}

/// The documents of a file, without what is under the `skipped` keys.
pub(super) fn parse<'a>(text: &'a str, skipped: &'a [&'a str]) -> Result<Vec<Node<'a>>, Fault> {
    // Unity declares its `!u!` tag once, for all the documents of a file.
    let mut builder = Builder { parser: Parser::new_from_str(text).keep_tags(true), skipped };
    let mut documents = Vec::new();
    while let Some(document) = builder.node(0, true)? {
        documents.push(document);
    }
    Ok(documents)
}

struct Builder<'a> {
    parser: Parser<'a, StrInput<'a>>,
    skipped: &'a [&'a str],
}

impl<'a> Builder<'a> {
    /// The next node, or nothing at the end of its parent. Unless `keep` is set, it comes back empty.
    fn node(&mut self, depth: usize, keep: bool) -> Result<Option<Node<'a>>, Fault> {
        loop {
            let Some(event) = self.parser.next_event() else { return Ok(None) };
            let (event, span) = event.map_err(|error| Fault {
                line: error.marker().line() as u32,
                cause: format!("this is not the YAML of a Unity clip: {}", error.info()),
            })?;
            let line = span.start.line() as u32;
            if depth > MAX_CLIP_NESTING {
                return Err(Fault { line, cause: format!("the file is nested more than {MAX_CLIP_NESTING} deep") });
            }
            let value = match event {
                Event::Scalar(text, ..) => Value::Scalar(text),
                Event::SequenceStart(..) => self.list(depth + 1, keep)?,
                Event::MappingStart(..) => self.map(depth + 1, keep)?,
                Event::SequenceEnd | Event::MappingEnd | Event::StreamEnd => return Ok(None),
                Event::Alias(_) => return Err(Fault { line, cause: "a Unity clip has no YAML aliases".into() }),
                Event::Nothing | Event::StreamStart | Event::DocumentStart(_) | Event::DocumentEnd => continue,
            };
            return Ok(Some(Node { line, value }));
        }
    }

    fn list(&mut self, depth: usize, keep: bool) -> Result<Value<'a>, Fault> {
        let mut items = Vec::new();
        while let Some(item) = self.node(depth, keep)? {
            items.extend(keep.then_some(item));
        }
        Ok(Value::List(items.into()))
    }

    fn map(&mut self, depth: usize, keep: bool) -> Result<Value<'a>, Fault> {
        let mut entries = Vec::new();
        while let Some(key) = self.node(depth, keep)? {
            let keep = keep && !self.skipped.contains(&key.scalar());
            if let (Some(value), Value::Scalar(key), true) = (self.node(depth, keep)?, key.value, keep) {
                entries.push((key, value));
            }
        }
        Ok(Value::Map(entries.into()))
    }
}

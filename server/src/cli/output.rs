//! Prints results and errors, as text or as JSON.

use std::fmt::Display;
use std::io::{self, Write};

use hitframe_bake::Problems;
use serde::Serialize;
use serde_json::json;

#[derive(Clone, Copy, Debug)]
pub struct Output {
    pub json: bool,
}

impl Output {
    pub fn report(self, data: &impl Serialize, text: impl Display) -> io::Result<()> {
        let mut out = io::BufWriter::new(io::stdout().lock());
        if self.json {
            serde_json::to_writer(&mut out, data)?;
            writeln!(out)?;
        } else {
            writeln!(out, "{text}")?;
        }
        out.flush()
    }

    /// The message always goes to stderr. With `--json`, stdout gets it too.
    pub fn error(self, error: &anyhow::Error) {
        let problems = error.downcast_ref::<Problems>().map_or(&[][..], |problems| &problems.0);
        let message = format!("{error:#}");
        for line in message.lines() {
            let _ = writeln!(io::stderr(), "error: {line}");
        }
        if self.json {
            let _ = self.report(&json!({ "ok": false, "error": message, "problems": problems }), "");
        }
    }
}

/// `1 role`, `2 roles`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

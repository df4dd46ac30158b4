//! Why the viewer could not run.

use std::fmt::Display;
use std::path::PathBuf;

/// Why the viewer could not run. Each message is one line.
#[derive(Debug, thiserror::Error)]
pub enum ViewerError {
    /// No window can be opened: there is no display, or a library that it needs is missing.
    #[error("no display: {0}")]
    NoDisplay(String),
    /// No graphics driver can draw, or none can draw to this window.
    #[error("no graphics adapter: {0}")]
    NoAdapter(String),
    /// Drawing began and then broke.
    #[error("drawing failed: {0}")]
    Drawing(String),
    /// The screenshot could not be saved.
    #[error("cannot write {path:?}: {reason}")]
    Write {
        /// Where it was to go.
        path: PathBuf,
        /// What went wrong.
        reason: String,
    },
}

impl ViewerError {
    /// Whether this machine cannot show a viewer at all, so that a server should go on headless.
    pub fn is_unavailable(&self) -> bool {
        matches!(self, Self::NoDisplay(_) | Self::NoAdapter(_))
    }
}

/// Drivers report over several lines.
pub(crate) fn one_line(reason: impl Display) -> String {
    reason.to_string().split_whitespace().collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reason_of_several_lines_is_told_in_one() {
        let error = ViewerError::NoAdapter(one_line("no driver\n\nCaused by:\n    none found"));
        assert_eq!(error.to_string(), "no graphics adapter: no driver Caused by: none found");
        assert!(error.is_unavailable());
    }
}

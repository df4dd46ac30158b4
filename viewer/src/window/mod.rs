//! The viewer in a window, and a game beside it.

mod app;
mod canvas;
mod intake;
mod layout;
mod pane;
mod screen;

use winit::event_loop::EventLoop;

use crate::error::one_line;
use crate::{Feed, ViewerError};
use app::{App, News};
use intake::Intake;
use layout::Seat;
use pane::Pane;
use screen::Debugger;
pub use screen::Screen;

/// Opens the window and returns when it closes. Call it on the main thread, and once in a process.
///
/// # Errors
///
/// If there is no display or no graphics adapter (see [`ViewerError::is_unavailable`]), or if drawing breaks.
pub fn run(feed: Feed) -> Result<(), ViewerError> {
    show(None, Some(&feed))
}

/// As [`run`], for a window that shows `game`. With a `feed`, the viewer opens beside it.
pub fn run_screen(game: &mut dyn Screen, feed: Option<Feed>) -> Result<(), ViewerError> {
    show(Some(game), feed.as_ref())
}

fn show(game: Option<&mut dyn Screen>, feed: Option<&Feed>) -> Result<(), ViewerError> {
    #[cfg(target_os = "linux")]
    check_environment()?;
    let event_loop = EventLoop::with_user_event().build().map_err(no_display)?;
    let proxy = event_loop.create_proxy();
    let intake = Intake::default();
    let mut debugger = feed.map(|feed| Debugger::new(feed, &intake));
    let mut app = App::new(match (&mut debugger, game) {
        (Some(debugger), Some(game)) => {
            vec![Pane::new(debugger, Seat::ViewerBeside), Pane::new(game, Seat::GameBeside)]
        }
        (Some(debugger), None) => vec![Pane::new(debugger, Seat::Viewer)],
        (None, game) => Vec::from_iter(game.map(|game| Pane::new(game, Seat::Game))),
    });
    std::thread::scope(|scope| {
        let (_running, stop) = crossbeam_channel::bounded(0);
        if let Some(Feed { frames, close_on_end, .. }) = feed {
            let intake = &intake;
            let news = move || if *close_on_end && intake.is_disconnected() { News::TimeToClose } else { News::Frame };
            scope.spawn(move || intake.drain(frames, &stop, || _ = proxy.send_event(news())));
        }
        event_loop.run_app(&mut app).map_err(|error| ViewerError::Drawing(one_line(error)))
    })?;
    app.into_outcome()
}

/// winit puts its own source file and line before the reason.
fn no_display(error: impl std::fmt::Display) -> ViewerError {
    let text = one_line(error);
    let reason = text.strip_prefix("os error at ").and_then(|rest| rest.split_once(": ")).map(|(_, reason)| reason);
    ViewerError::NoDisplay(reason.unwrap_or(&text).trim_end_matches('.').into())
}

/// Finds what would make winit panic as it starts, or libwayland print a complaint of its own.
#[cfg(target_os = "linux")]
fn check_environment() -> Result<(), ViewerError> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let wayland = is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET");
    let x11 = !wayland && is_set("DISPLAY");
    let relative_socket = std::env::var("WAYLAND_DISPLAY").is_ok_and(|name| !name.starts_with('/'));
    if wayland && relative_socket && !is_set("WAYLAND_SOCKET") && !is_set("XDG_RUNTIME_DIR") {
        Err(no_display("WAYLAND_DISPLAY is set but XDG_RUNTIME_DIR is not"))
    } else if (wayland || x11) && xkbcommon_dl::xkbcommon_option().is_none() {
        Err(no_display("libxkbcommon is not installed"))
    } else if x11 && xkbcommon_dl::x11::xkbcommon_x11_option().is_none() {
        Err(no_display("libxkbcommon-x11 is not installed"))
    } else {
        Ok(())
    }
}

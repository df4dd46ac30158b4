//! One window and when to redraw it: when a frame or input has come, or egui asks.

use std::time::{Duration, Instant};

use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;

use super::Screen;
use super::canvas::Canvas;
use super::layout::Seat;
use crate::ViewerError;

/// The least time from one redraw to the next, where the display's refresh does not set it.
const HARDWARE_INTERVAL: Duration = Duration::from_millis(4);
/// A software adapter shares the processor with the server, so it also rests for half as long as it drew.
const SOFTWARE_INTERVAL: Duration = Duration::from_millis(33);
/// Windows share a thread, so a viewer beside a game that has the keyboard rests this many times as long as it drew.
const YIELDING: u32 = 5;
const RETRY_INTERVAL: Duration = Duration::from_millis(100);

pub struct Pane<'a> {
    pub seat: Seat,
    pub canvas: Option<Canvas>,
    screen: &'a mut dyn Screen,
    occluded: bool,
    redraw_due: Option<Instant>,
    rests_until: Instant,
}

impl<'a> Pane<'a> {
    pub fn new(screen: &'a mut dyn Screen, seat: Seat) -> Self {
        let now = Instant::now();
        Self { seat, canvas: None, screen, occluded: false, redraw_due: Some(now), rests_until: now }
    }

    pub fn open(&mut self, event_loop: &ActiveEventLoop) -> Result<(), ViewerError> {
        self.canvas = Some(Canvas::open(event_loop, &self.screen.title(), self.seat)?);
        Ok(())
    }

    pub fn wake(&mut self) {
        self.redraw_due = Some(Instant::now());
    }

    pub fn take_event(&mut self, event: &WindowEvent) {
        if let WindowEvent::Occluded(occluded) = *event {
            self.occluded = occluded;
        }
        if self.canvas.as_mut().is_some_and(|canvas| canvas.take_event(event)) {
            self.wake();
        }
    }

    pub fn redraw(&mut self) -> Result<(), ViewerError> {
        let Some(canvas) = &mut self.canvas else { return Ok(()) };
        let (started, input) = (Instant::now(), canvas.take_input());
        let (output, scene) = self.screen.run(&canvas.context, input);
        canvas.hold_pointer(self.screen.holds_pointer());
        let wanted = output.viewport_output.get(&egui::ViewportId::ROOT).map(|root| root.repaint_delay);
        let delay = if canvas.present(output, &scene)? { wanted } else { Some(RETRY_INTERVAL) };
        self.redraw_due = delay.and_then(|delay| started.checked_add(delay));
        let interval = match self.seat {
            Seat::ViewerBeside if !canvas.window.has_focus() => {
                SOFTWARE_INTERVAL.max(started.elapsed() * (1 + YIELDING))
            }
            Seat::Viewer | Seat::ViewerBeside if canvas.gpu.is_software() => {
                SOFTWARE_INTERVAL.max(started.elapsed().mul_f32(1.5))
            }
            _ => HARDWARE_INTERVAL,
        };
        self.rests_until = started + interval;
        Ok(())
    }

    /// Asks for a redraw if one is due, or else says when one will be.
    pub fn schedule(&mut self) -> Option<Instant> {
        // A covered window that has the keyboard must still pass its keys on.
        let canvas = self.canvas.as_ref().filter(|canvas| !self.occluded || canvas.window.has_focus())?;
        let due = self.redraw_due?.max(self.rests_until);
        if due > Instant::now() {
            return Some(due);
        }
        canvas.window.request_redraw();
        self.redraw_due = None;
        None
    }
}

//! The event loop. It redraws when a frame or input has come, or egui asks, and otherwise sleeps.

use std::time::{Duration, Instant};

use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::WindowId;

use super::canvas::Canvas;
use super::intake::Intake;
use crate::ui::Workbench;
use crate::{Feed, ViewerError};

/// The least time from one redraw to the next, where the display's refresh does not set it.
const HARDWARE_INTERVAL: Duration = Duration::from_millis(4);
/// A software adapter shares the processor with the server, so it also rests for half as long as it drew.
const SOFTWARE_INTERVAL: Duration = Duration::from_millis(33);
const RETRY_INTERVAL: Duration = Duration::from_millis(100);

pub struct App<'a> {
    feed: &'a Feed,
    intake: &'a Intake,
    open: Option<(Canvas, Workbench)>,
    occluded: bool,
    redraw_due: Option<Instant>,
    rests_until: Instant,
    outcome: Result<(), ViewerError>,
}

impl<'a> App<'a> {
    pub fn new(feed: &'a Feed, intake: &'a Intake) -> Self {
        let now = Instant::now();
        Self { feed, intake, open: None, occluded: false, redraw_due: Some(now), rests_until: now, outcome: Ok(()) }
    }

    pub fn into_outcome(self) -> Result<(), ViewerError> {
        self.outcome
    }

    fn redraw(&mut self) -> Result<(), ViewerError> {
        let Some((canvas, workbench)) = &mut self.open else { return Ok(()) };
        let started = Instant::now();
        let input = canvas.take_input();
        let (output, scene) = {
            let mut history = self.intake.look();
            let drawn = workbench.run(&canvas.context, input, &history);
            history.mark_drawn();
            drawn
        };
        for control in workbench.take_controls() {
            // A command that finds the queue full is dropped, and the toolbar soon shows the server's state again.
            _ = self.feed.controls.try_send(control);
        }
        let wanted = output.viewport_output.get(&egui::ViewportId::ROOT).map(|root| root.repaint_delay);
        let delay = if canvas.present(output, &scene)? { wanted } else { Some(RETRY_INTERVAL) };
        self.redraw_due = delay.and_then(|delay| started.checked_add(delay));
        let software_interval = SOFTWARE_INTERVAL.max(started.elapsed().mul_f32(1.5));
        self.rests_until = started + if canvas.gpu.is_software() { software_interval } else { HARDWARE_INTERVAL };
        Ok(())
    }

    fn fail(&mut self, event_loop: &ActiveEventLoop, error: ViewerError) {
        self.outcome = Err(error);
        self.open = None;
        event_loop.exit();
    }
}

impl ApplicationHandler for App<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.open.is_some() {
            return;
        }
        let place = self.feed.address.split('#').next().unwrap_or_default().trim_start_matches("hitframe://");
        match Canvas::open(event_loop, &format!("Hitframe - {}", place.escape_debug())) {
            Ok(canvas) => {
                let mut workbench = Workbench::new(&canvas.context, self.feed.address.clone());
                workbench.offer_link(self.feed.link.clone());
                self.open = Some((canvas, workbench));
            }
            Err(error) => self.fail(event_loop, error),
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, (): ()) {
        self.redraw_due = Some(Instant::now());
        if self.feed.close_on_end && self.intake.is_disconnected() {
            event_loop.exit();
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => {
                self.open = None;
                event_loop.exit();
            }
            WindowEvent::RedrawRequested => {
                if let Err(error) = self.redraw() {
                    self.fail(event_loop, error);
                }
            }
            event => {
                if let WindowEvent::Occluded(occluded) = event {
                    self.occluded = occluded;
                }
                if self.open.as_mut().is_some_and(|(canvas, _)| canvas.take_event(&event)) {
                    self.redraw_due = Some(Instant::now());
                }
            }
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        event_loop.set_control_flow(ControlFlow::Wait);
        let (Some((canvas, _)), Some(due)) = (&self.open, self.redraw_due) else { return };
        // A covered window that has the keyboard must still pass its keys on.
        if self.occluded && !canvas.window.has_focus() {
            return;
        }
        let due = due.max(self.rests_until);
        if due <= Instant::now() {
            canvas.window.request_redraw();
            self.redraw_due = None;
        } else {
            event_loop.set_control_flow(ControlFlow::WaitUntil(due));
        }
    }

    /// The clipboard and the surface must go before the connection to the display does.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.open = None;
    }
}

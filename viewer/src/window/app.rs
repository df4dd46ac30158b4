//! The one event loop of all windows. It sleeps until one of them is due to be redrawn.

use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::WindowId;

use super::layout::Seat;
use super::pane::Pane;
use crate::ViewerError;

/// What the thread that takes frames in has to say.
#[derive(Clone, Copy, Debug)]
pub enum News {
    Frame,
    TimeToClose,
}

pub struct App<'a> {
    panes: Vec<Pane<'a>>,
    outcome: Result<(), ViewerError>,
}

impl<'a> App<'a> {
    /// The windows open in this order, so the last is in front.
    pub fn new(panes: Vec<Pane<'a>>) -> Self {
        Self { panes, outcome: Ok(()) }
    }

    pub fn into_outcome(self) -> Result<(), ViewerError> {
        self.outcome
    }

    fn end(&mut self, event_loop: &ActiveEventLoop, outcome: Result<(), ViewerError>) {
        self.outcome = outcome;
        self.panes.clear();
        event_loop.exit();
    }
}

impl ApplicationHandler<News> for App<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let mut closed = self.panes.iter_mut().filter(|pane| pane.canvas.is_none());
        if let Err(error) = closed.try_for_each(|pane| pane.open(event_loop)) {
            self.end(event_loop, Err(error));
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, news: News) {
        match news {
            News::Frame => self.panes.iter_mut().filter(|pane| pane.seat.is_viewer()).for_each(Pane::wake),
            News::TimeToClose => event_loop.exit(),
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        let is_meant = |pane: &Pane<'_>| pane.canvas.as_ref().is_some_and(|canvas| canvas.window.id() == id);
        let Some(index) = self.panes.iter().position(is_meant) else { return };
        let pane = &mut self.panes[index];
        match event {
            // The game goes on without the viewer beside it.
            WindowEvent::CloseRequested | WindowEvent::Destroyed if pane.seat == Seat::ViewerBeside => {
                self.panes.remove(index);
            }
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.end(event_loop, Ok(())),
            WindowEvent::RedrawRequested => {
                if let Err(error) = pane.redraw() {
                    self.end(event_loop, Err(error));
                }
            }
            event => pane.take_event(&event),
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let DeviceEvent::MouseMotion { delta } = event {
            self.panes.iter_mut().flat_map(|pane| &mut pane.canvas).for_each(|canvas| canvas.take_motion(delta));
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let soonest = self.panes.iter_mut().filter_map(Pane::schedule).min();
        event_loop.set_control_flow(soonest.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }

    /// The clipboard and the surface must go before the connection to the display does.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.panes.clear();
    }
}

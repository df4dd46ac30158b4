//! A window that takes egui's input and shows a scene under egui's output.

use std::sync::Arc;

use winit::dpi::{LogicalPosition, LogicalSize};
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::window::{CursorGrabMode, Window};

use super::layout::Seat;
use super::no_display;
use crate::ViewerError;
use crate::error::one_line;
use crate::render::{Gpu, Renderer};
use crate::scene::Scene;
use crate::ui::theme;

pub struct Canvas {
    pub window: Arc<Window>,
    pub gpu: Gpu,
    pub context: egui::Context,
    input: egui_winit::State,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    needs_configuring: bool,
    renderer: Renderer,
    holds_pointer: bool,
}

impl Canvas {
    pub fn open(event_loop: &ActiveEventLoop, title: &str, seat: Seat) -> Result<Self, ViewerError> {
        let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
        let scale = monitor.as_ref().map_or(1.0, |monitor| monitor.scale_factor());
        let (size, corner) = seat
            .place(monitor.as_ref().map(|monitor| <[f32; 2]>::from(monitor.size().to_logical::<f32>(scale)).into()));
        let mut attributes = Window::default_attributes()
            .with_title(title)
            .with_inner_size(LogicalSize::new(size.x, size.y))
            .with_min_inner_size(LogicalSize::new(seat.smallest().x, seat.smallest().y))
            .with_theme(Some(winit::window::Theme::Dark))
            .with_visible(false);
        if let Some((corner, monitor)) = corner.zip(monitor) {
            let origin = monitor.position().to_logical::<f32>(scale);
            attributes = attributes.with_position(LogicalPosition::new(origin.x + corner.x, origin.y + corner.y));
        }
        let window = Arc::new(event_loop.create_window(attributes).map_err(no_display)?);

        let (gpu, surface) = Gpu::with_any_backend(|descriptor| {
            let display = Box::new(event_loop.owned_display_handle());
            let instance = wgpu::Instance::new(descriptor.with_display_handle(display));
            let surface =
                instance.create_surface(window.clone()).map_err(|error| ViewerError::NoAdapter(one_line(error)))?;
            Ok((Gpu::open(instance, Some(&surface))?, surface))
        })?;
        let mut config = surface
            .get_default_config(&gpu.adapter, 1, 1)
            .ok_or_else(|| ViewerError::NoAdapter("the driver cannot draw to this window".into()))?;
        let formats = surface.get_capabilities(&gpu.adapter).formats;
        config.format = egui_wgpu::preferred_framebuffer_format(&formats).unwrap_or(config.format);
        // Two windows that each waited for the display would halve the game's frame rate.
        config.present_mode =
            if seat == Seat::ViewerBeside { wgpu::PresentMode::AutoNoVsync } else { wgpu::PresentMode::AutoVsync };
        // Outlines smooth most edges by themselves, and multisampling in software costs too much.
        let renderer = Renderer::new(&gpu, config.format, !gpu.is_software());
        gpu.check().map_err(|error| ViewerError::NoAdapter(one_line(error)))?;

        let context = egui::Context::default();
        theme::install_with_system_fonts(&context);
        let scale = Some(window.scale_factor() as f32);
        let texture_side = Some(gpu.device.limits().max_texture_dimension_2d as usize);
        let input = egui_winit::State::new(context.clone(), egui::ViewportId::ROOT, &window, scale, None, texture_side);
        window.set_visible(true);
        Ok(Self {
            window,
            gpu,
            context,
            input,
            surface,
            config,
            needs_configuring: true,
            renderer,
            holds_pointer: false,
        })
    }

    /// Whether the event calls for a redraw.
    pub fn take_event(&mut self, event: &WindowEvent) -> bool {
        self.input.on_window_event(&self.window, event).repaint
    }

    pub fn take_motion(&mut self, delta: (f64, f64)) {
        if self.holds_pointer {
            self.input.on_mouse_motion(delta);
        }
    }

    pub fn hold_pointer(&mut self, hold: bool) {
        if std::mem::replace(&mut self.holds_pointer, hold) != hold {
            // Each system has one of the two ways. With neither, the mouse steers while it is over the window.
            let modes =
                if hold { &[CursorGrabMode::Locked, CursorGrabMode::Confined][..] } else { &[CursorGrabMode::None] };
            _ = modes.iter().any(|&mode| self.window.set_cursor_grab(mode).is_ok());
        }
    }

    pub fn take_input(&mut self) -> egui::RawInput {
        self.input.take_egui_input(&self.window)
    }

    /// Returns false if the surface was not ready, so that it is worth trying again.
    pub fn present(&mut self, mut output: egui::FullOutput, scene: &Scene) -> Result<bool, ViewerError> {
        self.input.handle_platform_output(&self.window, output.platform_output);
        self.renderer.update_textures(&mut output.textures_delta);
        let texture = self.next_texture()?;
        let ready = texture.is_some();
        if let Some(texture) = texture {
            let panels = self.context.tessellate(output.shapes, output.pixels_per_point);
            self.renderer.draw(&texture.texture, scene, &panels, output.pixels_per_point);
            self.window.pre_present_notify();
            self.gpu.queue.present(texture);
        }
        self.gpu.check().map(|()| ready)
    }

    fn next_texture(&mut self) -> Result<Option<wgpu::SurfaceTexture>, ViewerError> {
        use wgpu::CurrentSurfaceTexture as Current;
        let largest = self.gpu.device.limits().max_texture_dimension_2d;
        let size = <[u32; 2]>::from(self.window.inner_size()).map(|side| side.clamp(1, largest));
        if std::mem::take(&mut self.needs_configuring) || size != [self.config.width, self.config.height] {
            [self.config.width, self.config.height] = size;
            self.surface.configure(&self.gpu.device, &self.config);
            self.gpu.check()?;
        }
        let current = self.surface.get_current_texture();
        self.needs_configuring = matches!(current, Current::Suboptimal(_) | Current::Outdated | Current::Lost);
        match current {
            Current::Success(texture) | Current::Suboptimal(texture) => return Ok(Some(texture)),
            Current::Lost => {
                let surface = self.gpu.instance.create_surface(self.window.clone());
                self.surface = surface.map_err(|error| ViewerError::Drawing(one_line(error)))?;
            }
            Current::Timeout | Current::Occluded | Current::Outdated | Current::Validation => {}
        }
        Ok(None)
    }
}

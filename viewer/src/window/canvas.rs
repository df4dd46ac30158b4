//! A window that takes egui's input and shows a scene under egui's output.

use std::sync::Arc;

use winit::dpi::LogicalSize;
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

use super::no_display;
use crate::ViewerError;
use crate::error::one_line;
use crate::render::{Gpu, Renderer};
use crate::scene::Scene;

const PREFERRED_SIZE: LogicalSize<f64> = LogicalSize::new(1_600.0, 900.0);
const SMALLEST_SIZE: LogicalSize<f64> = LogicalSize::new(1_120.0, 620.0);

pub struct Canvas {
    pub window: Arc<Window>,
    pub gpu: Gpu,
    pub context: egui::Context,
    input: egui_winit::State,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    needs_configuring: bool,
    renderer: Renderer,
}

impl Canvas {
    pub fn open(event_loop: &ActiveEventLoop, title: &str) -> Result<Self, ViewerError> {
        let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
        let screen = monitor.map(|monitor| monitor.size().to_logical::<f64>(monitor.scale_factor()));
        let size = screen.filter(|screen| screen.width > 1.0).map_or(PREFERRED_SIZE, |screen| {
            LogicalSize::new(PREFERRED_SIZE.width.min(screen.width), PREFERRED_SIZE.height.min(screen.height))
        });
        let attributes = Window::default_attributes()
            .with_title(title)
            .with_inner_size(size)
            .with_min_inner_size(SMALLEST_SIZE)
            .with_theme(Some(winit::window::Theme::Dark))
            .with_visible(false);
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
        config.present_mode = wgpu::PresentMode::AutoVsync;
        // Outlines smooth most edges by themselves, and multisampling in software costs too much.
        let renderer = Renderer::new(&gpu, config.format, !gpu.is_software());
        gpu.check().map_err(|error| ViewerError::NoAdapter(one_line(error)))?;

        let context = egui::Context::default();
        let scale = Some(window.scale_factor() as f32);
        let texture_side = Some(gpu.device.limits().max_texture_dimension_2d as usize);
        let input = egui_winit::State::new(context.clone(), egui::ViewportId::ROOT, &window, scale, None, texture_side);
        window.set_visible(true);
        Ok(Self { window, gpu, context, input, surface, config, needs_configuring: true, renderer })
    }

    /// Whether the event calls for a redraw.
    pub fn take_event(&mut self, event: &WindowEvent) -> bool {
        self.input.on_window_event(&self.window, event).repaint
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

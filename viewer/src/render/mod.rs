//! Draws a scene with egui's output over it, to a window's texture or any other.

mod gpu;
mod level_mesh;
mod meshes;
mod outline_mesh;
mod pipelines;
mod scene_pass;
mod surface_mesh;

pub use gpu::Gpu;
use scene_pass::ScenePass;

use crate::scene::Scene;

pub struct Renderer {
    gpu: Gpu,
    scene: ScenePass,
    panels: egui_wgpu::Renderer,
}

impl Renderer {
    /// `format` should not be an sRGB one: all colours are gamma-encoded already.
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat, multisampled: bool) -> Self {
        let options = egui_wgpu::RendererOptions { dithering: false, ..Default::default() };
        Self {
            gpu: gpu.clone(),
            scene: ScenePass::new(&gpu.device, format, if multisampled { 4 } else { 1 }),
            panels: egui_wgpu::Renderer::new(&gpu.device, format, options),
        }
    }

    /// Takes the texture changes of one egui pass. None may be skipped, even if that pass is never drawn.
    #[expect(clippy::iter_over_hash_type, reason = "textures do not depend on each other")]
    pub fn update_textures(&mut self, changes: &mut egui::TexturesDelta) {
        for (&id, deltas) in &changes.set {
            for delta in deltas {
                self.panels.update_texture(&self.gpu.device, &self.gpu.queue, id, delta);
            }
        }
        for id in &changes.free {
            self.panels.free_texture(id);
        }
        changes.clear();
    }

    pub fn draw(
        &mut self,
        target: &wgpu::Texture,
        scene: &Scene,
        panels: &[egui::ClippedPrimitive],
        pixels_per_point: f32,
    ) {
        let Gpu { device, queue, .. } = &self.gpu;
        let view = target.create_view(&Default::default());
        let screen =
            egui_wgpu::ScreenDescriptor { size_in_pixels: [target.width(), target.height()], pixels_per_point };
        let mut encoder = device.create_command_encoder(&Default::default());
        let uploads = self.panels.update_buffers(device, queue, &mut encoder, panels, &screen);
        self.scene.draw(&self.gpu, &mut encoder, &view, scene, pixels_per_point);
        let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("panels"),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &view,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store },
            })],
            ..Default::default()
        });
        self.panels.render(&mut pass.forget_lifetime(), panels, &screen);
        queue.submit(uploads.into_iter().chain([encoder.finish()]));
    }
}

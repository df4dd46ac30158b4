//! Draws a scene: one instanced draw for each kind of shape in each layer.

use super::Gpu;
use super::level_mesh::LevelMesh;
use super::meshes::Meshes;
use super::pipelines::{DEPTH_FORMAT, Pipelines};
use crate::model::Lens;
use crate::palette;
use crate::scene::{Instance, Scene, ShapeKind};

/// Laid out as `lens.wgsl` reads it.
type LensUniform = [[f32; 4]; 6];

/// How strongly a shape shows through the level.
const SEE_THROUGH: f64 = 0.38;

pub struct ScenePass {
    samples: u32,
    pipelines: Pipelines,
    meshes: Meshes,
    level: LevelMesh,
    lens: wgpu::Buffer,
    lens_group: wgpu::BindGroup,
    instances: wgpu::Buffer,
    attachments: Option<Attachments>,
}

struct Attachments {
    depth: wgpu::TextureView,
    multisampled: Option<wgpu::TextureView>,
}

impl ScenePass {
    pub fn new(device: &wgpu::Device, format: wgpu::TextureFormat, samples: u32) -> Self {
        let lens = buffer(device, size_of::<LensUniform>(), wgpu::BufferUsages::UNIFORM);
        let layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: None,
            entries: &[wgpu::BindGroupLayoutEntry {
                binding: 0,
                visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
                ty: wgpu::BindingType::Buffer {
                    ty: wgpu::BufferBindingType::Uniform,
                    has_dynamic_offset: false,
                    min_binding_size: None,
                },
                count: None,
            }],
        });
        let lens_group = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &layout,
            entries: &[wgpu::BindGroupEntry { binding: 0, resource: lens.as_entire_binding() }],
        });
        Self {
            samples,
            pipelines: Pipelines::new(device, &layout, format, samples),
            meshes: Meshes::new(device),
            level: LevelMesh::default(),
            lens,
            lens_group,
            instances: buffer(device, 1 << 16, wgpu::BufferUsages::VERTEX),
            attachments: None,
        }
    }

    /// Clears `target` and draws the scene in its viewport.
    pub fn draw(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        target: &wgpu::TextureView,
        scene: &Scene,
        pixels_per_point: f32,
    ) {
        let size = [target.texture().width(), target.texture().height()];
        self.reserve(gpu, scene);
        let mut pass = self.begin(gpu, encoder, target, size);
        let whole = egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(size[0] as f32, size[1] as f32));
        let viewport = (scene.lens.viewport * pixels_per_point).intersect(whole);
        if !viewport.is_positive() {
            return;
        }
        pass.set_viewport(viewport.left(), viewport.top(), viewport.width(), viewport.height(), 0.0, 1.0);
        gpu.queue.write_buffer(&self.lens, 0, bytemuck::bytes_of(&uniform(scene, pixels_per_point)));
        pass.set_bind_group(0, &self.lens_group, &[]);
        pass.set_pipeline(&self.pipelines.ground);
        pass.draw(0..3, 0..1);
        if let Some(level) = self.level.of(&gpu.device, scene.level.as_ref()) {
            pass.set_pipeline(&self.pipelines.level);
            level.draw(&mut pass, 0..1);
        }
        pass.set_blend_constant(wgpu::Color { r: SEE_THROUGH, g: SEE_THROUGH, b: SEE_THROUGH, a: 1.0 });

        let mut used = 0;
        let mut bind = |pass: &mut wgpu::RenderPass<'_>, slot, instances: &[Instance]| {
            gpu.queue.write_buffer(&self.instances, used, bytemuck::cast_slice(instances));
            pass.set_vertex_buffer(slot, self.instances.slice(used..));
            used += size_of_val(instances) as u64;
            0..instances.len() as u32
        };
        if !scene.footings.is_empty() {
            pass.set_pipeline(&self.pipelines.footings);
            let instances = bind(&mut pass, 0, &scene.footings);
            pass.draw(0..4, instances);
        }
        // These go first, while the level is all that can hide them.
        let hidden = scene.level.is_some().then_some((&self.pipelines.hidden, &scene.opaque, false));
        for (pipeline, layer, is_outline) in hidden.into_iter().chain([
            (&self.pipelines.trails, &scene.trails, false),
            (&self.pipelines.opaque, &scene.opaque, false),
            (&self.pipelines.translucent, &scene.translucent, false),
            (&self.pipelines.outlines, &scene.outlines, true),
        ]) {
            pass.set_pipeline(pipeline);
            for kind in ShapeKind::ALL.into_iter().filter(|&kind| !layer.of_kind(kind).is_empty()) {
                let instances = bind(&mut pass, 1, layer.of_kind(kind));
                let mesh =
                    if is_outline { self.meshes.outline(kind) } else { self.meshes.surface(kind, layer.count()) };
                mesh.draw(&mut pass, instances);
            }
        }
    }

    fn reserve(&mut self, gpu: &Gpu, scene: &Scene) {
        // The opaque layer is drawn again where the level hides it.
        let layers = [&scene.trails, &scene.opaque, &scene.opaque, &scene.translucent, &scene.outlines];
        let count = scene.footings.len() + layers.iter().map(|layer| layer.count()).sum::<usize>();
        let bytes = count * size_of::<Instance>();
        if bytes as u64 > self.instances.size() {
            self.instances = buffer(&gpu.device, bytes.next_power_of_two(), wgpu::BufferUsages::VERTEX);
        }
    }

    fn begin<'a>(
        &mut self,
        gpu: &Gpu,
        encoder: &'a mut wgpu::CommandEncoder,
        target: &wgpu::TextureView,
        size: [u32; 2],
    ) -> wgpu::RenderPass<'a> {
        self.attachments.take_if(|old| old.depth.texture().size() != target.texture().size());
        let samples = self.samples;
        let view = |format| gpu.target(size, format, samples).create_view(&Default::default());
        let Attachments { depth, multisampled } = self.attachments.get_or_insert_with(|| Attachments {
            depth: view(DEPTH_FORMAT),
            multisampled: (samples > 1).then(|| view(target.texture().format())),
        });
        let [r, g, b, a] = palette::BACKDROP.to_normalized_gamma_f32().map(f64::from);
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("scene"),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: multisampled.as_ref().unwrap_or(target),
                depth_slice: None,
                resolve_target: multisampled.is_some().then_some(target),
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a }),
                    store: wgpu::StoreOp::Store,
                },
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: depth,
                depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(0.0), store: wgpu::StoreOp::Store }),
                stencil_ops: None,
            }),
            ..Default::default()
        })
    }
}

fn buffer(device: &wgpu::Device, bytes: usize, usage: wgpu::BufferUsages) -> wgpu::Buffer {
    let usage = usage | wgpu::BufferUsages::COPY_DST;
    device.create_buffer(&wgpu::BufferDescriptor { label: None, size: bytes as u64, usage, mapped_at_creation: false })
}

fn uniform(scene: &Scene, pixels_per_point: f32) -> LensUniform {
    let lens = &scene.lens;
    let half_size = lens.viewport.size() * pixels_per_point / 2.0;
    [
        lens.eye.extend(if lens.orthographic { 0.0 } else { 1.0 }).into(),
        lens.right.extend(lens.distance).into(),
        lens.up.extend(lens.focal_length() * pixels_per_point).into(),
        lens.forward.extend(lens.grid_cell()).into(),
        [half_size.x, half_size.y, pixels_per_point, Lens::NEAR],
        [scene.level.is_some().into(), scene.cut.unwrap_or(1e9), scene.max_slope.cos(), 0.0],
    ]
}

//! One pipeline for each layer of a scene.

use wgpu::{BlendComponent, BlendFactor, BlendOperation, BlendState, CompareFunction, VertexBufferLayout};

use super::outline_mesh::OutlineVertex;
use super::surface_mesh::SurfaceVertex;
use crate::scene::Instance;

pub const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

const INSTANCES: Option<VertexBufferLayout<'_>> = Some(VertexBufferLayout {
    array_stride: size_of::<Instance>() as u64,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![
        0 => Float32x3, 1 => Float32, 2 => Float32x4, 3 => Float32x3, 4 => Unorm8x4, 5 => Uint8x4
    ],
});
const SURFACE_VERTICES: Option<VertexBufferLayout<'_>> = Some(VertexBufferLayout {
    array_stride: size_of::<SurfaceVertex>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![6 => Float32x4, 7 => Float32x3],
});
const OUTLINE_VERTICES: Option<VertexBufferLayout<'_>> = Some(VertexBufferLayout {
    array_stride: size_of::<OutlineVertex>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![6 => Float32x4, 7 => Float32x4, 8 => Float32x4],
});
const LEVEL_VERTICES: Option<VertexBufferLayout<'_>> = Some(VertexBufferLayout {
    array_stride: size_of::<[f32; 3]>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![0 => Float32x3],
});

const OVER: Option<BlendState> = Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING);
const MAX: BlendComponent =
    BlendComponent { src_factor: BlendFactor::One, dst_factor: BlendFactor::One, operation: BlendOperation::Max };
const BRIGHTEST: Option<BlendState> = Some(BlendState { color: MAX, alpha: MAX });
const MIX: BlendComponent = BlendComponent {
    src_factor: BlendFactor::Constant,
    dst_factor: BlendFactor::OneMinusConstant,
    operation: BlendOperation::Add,
};
const FAINT: Option<BlendState> = Some(BlendState { color: MIX, alpha: MAX });

pub struct Pipelines {
    pub ground: wgpu::RenderPipeline,
    pub level: wgpu::RenderPipeline,
    pub hidden: wgpu::RenderPipeline,
    pub footings: wgpu::RenderPipeline,
    pub trails: wgpu::RenderPipeline,
    pub opaque: wgpu::RenderPipeline,
    pub translucent: wgpu::RenderPipeline,
    pub outlines: wgpu::RenderPipeline,
}

#[derive(Clone, Copy, PartialEq)]
enum Depth {
    Ignored,
    Tested,
    Written,
    /// Only what fails the test is drawn.
    Behind,
}

impl Pipelines {
    pub fn new(device: &wgpu::Device, lens: &wgpu::BindGroupLayout, format: wgpu::TextureFormat, samples: u32) -> Self {
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(lens)],
            ..Default::default()
        });
        let build = |label, source: &str, buffers: &[_], primitive, blend, depth| {
            let source = wgpu::ShaderSource::Wgsl(source.into());
            let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(label), source });
            device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(label),
                layout: Some(&layout),
                vertex: wgpu::VertexState {
                    module,
                    entry_point: None,
                    compilation_options: Default::default(),
                    buffers,
                },
                primitive,
                depth_stencil: Some(wgpu::DepthStencilState {
                    format: DEPTH_FORMAT,
                    depth_write_enabled: Some(depth == Depth::Written),
                    depth_compare: Some(match depth {
                        Depth::Ignored => CompareFunction::Always,
                        Depth::Behind => CompareFunction::Less,
                        Depth::Tested | Depth::Written => CompareFunction::GreaterEqual,
                    }),
                    stencil: Default::default(),
                    bias: Default::default(),
                }),
                multisample: wgpu::MultisampleState { count: samples, ..Default::default() },
                fragment: Some(wgpu::FragmentState {
                    module,
                    entry_point: None,
                    compilation_options: Default::default(),
                    targets: &[Some(wgpu::ColorTargetState { format, blend, write_mask: wgpu::ColorWrites::ALL })],
                }),
                multiview_mask: None,
                cache: None,
            })
        };
        let two_sided = wgpu::PrimitiveState::default();
        let strip = wgpu::PrimitiveState { topology: wgpu::PrimitiveTopology::TriangleStrip, ..two_sided };
        let closed = wgpu::PrimitiveState { cull_mode: Some(wgpu::Face::Back), ..two_sided };
        let surface = |label, blend, depth| {
            build(label, hitframe_shaders::SURFACE, &[SURFACE_VERTICES, INSTANCES], closed, blend, depth)
        };
        let outline_buffers = [OUTLINE_VERTICES, INSTANCES];
        Self {
            ground: build("ground", hitframe_shaders::GROUND, &[], two_sided, None, Depth::Ignored),
            level: build("level", hitframe_shaders::LEVEL, &[LEVEL_VERTICES], two_sided, None, Depth::Written),
            hidden: surface("hidden", FAINT, Depth::Behind),
            footings: build("footings", hitframe_shaders::FOOTING, &[INSTANCES], strip, OVER, Depth::Ignored),
            trails: surface("trails", BRIGHTEST, Depth::Ignored),
            opaque: surface("opaque", None, Depth::Written),
            translucent: surface("translucent", OVER, Depth::Tested),
            outlines: build("outlines", hitframe_shaders::OUTLINE, &outline_buffers, two_sided, OVER, Depth::Tested),
        }
    }
}

#[cfg(test)]
mod tests {
    use hitframe_shaders::{FOOTING, GROUND, LEVEL, OUTLINE, SURFACE};
    use wgpu::naga::front::wgsl;
    use wgpu::naga::valid::{Capabilities, ValidationFlags, Validator};

    #[test]
    fn every_shader_is_valid_with_no_optional_capability() {
        for source in [GROUND, LEVEL, FOOTING, SURFACE, OUTLINE] {
            let module = wgsl::parse_str(source).unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)));
            Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module).unwrap();
            assert_eq!(module.entry_points.len(), 2);
        }
    }
}

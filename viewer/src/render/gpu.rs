//! Finding a graphics adapter, and hearing of its failures without a panic.

use std::sync::{Arc, OnceLock};

use crate::ViewerError;
use crate::error::one_line;

/// Tried in turn. OpenGL is loaded only as a last resort, since its drivers print warnings as they start.
const BACKENDS: [wgpu::Backends; 2] = [wgpu::Backends::PRIMARY, wgpu::Backends::GL];

#[derive(Clone)]
pub struct Gpu {
    pub instance: wgpu::Instance,
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    failure: Arc<OnceLock<String>>,
}

impl Gpu {
    /// Gives `attempt` each group of backends until it succeeds. `WGPU_BACKEND` narrows the choice.
    pub fn with_any_backend<T>(
        mut attempt: impl FnMut(wgpu::InstanceDescriptor) -> Result<T, ViewerError>,
    ) -> Result<T, ViewerError> {
        let allowed = wgpu::Backends::from_env().unwrap_or(wgpu::Backends::all());
        for backends in BACKENDS.map(|group| group & allowed).into_iter().filter(|group| !group.is_empty()) {
            let flags = wgpu::InstanceFlags::empty().with_env();
            let defaults = wgpu::InstanceDescriptor::new_without_display_handle();
            if let Ok(found) = attempt(wgpu::InstanceDescriptor { backends, flags, ..defaults }) {
                return Ok(found);
            }
        }
        Err(ViewerError::NoAdapter("no Vulkan, Metal, DirectX 12 or OpenGL driver can draw here".into()))
    }

    pub fn offscreen() -> Result<Self, ViewerError> {
        Self::with_any_backend(|descriptor| Self::open(wgpu::Instance::new(descriptor), None))
    }

    pub fn open(instance: wgpu::Instance, surface: Option<&wgpu::Surface<'_>>) -> Result<Self, ViewerError> {
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::from_env().unwrap_or_default(),
            compatible_surface: surface,
            ..Default::default()
        };
        let adapter = pollster::block_on(instance.request_adapter(&options))
            .map_err(|error| ViewerError::NoAdapter(one_line(error)))?;
        let descriptor = wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() };
        let (device, queue) = pollster::block_on(adapter.request_device(&descriptor))
            .map_err(|error| ViewerError::NoAdapter(one_line(error)))?;

        let failure = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (failure.clone(), failure.clone());
        device.on_uncaptured_error(Arc::new(move |error| _ = on_error.set(one_line(error))));
        device.set_device_lost_callback(move |_, reason| _ = on_loss.set(one_line(reason)));
        Ok(Self { instance, adapter, device, queue, failure })
    }

    /// Whether it draws on the processor, which the server needs too.
    pub fn is_software(&self) -> bool {
        self.adapter.get_info().device_type == wgpu::DeviceType::Cpu
    }

    /// The first error that the device reported, if any.
    pub fn check(&self) -> Result<(), ViewerError> {
        self.failure.get().map_or(Ok(()), |reason| Err(ViewerError::Drawing(reason.clone())))
    }

    /// A texture to draw on, which can be read back unless it is multisampled or holds depth.
    pub fn target(&self, size: [u32; 2], format: wgpu::TextureFormat, samples: u32) -> wgpu::Texture {
        let mut usage = wgpu::TextureUsages::RENDER_ATTACHMENT;
        usage.set(wgpu::TextureUsages::COPY_SRC, samples == 1 && !format.has_depth_aspect());
        self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: size[0], height: size[1], depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: samples,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
        })
    }
}

//! The whole viewer as a picture, with no display.

use std::path::Path;
use std::sync::Arc;

use hitframe_shared::frame::Frame;

use crate::ViewerError;
use crate::error::one_line;
use crate::model::History;
use crate::render::{Gpu, Renderer};
use crate::ui::{Workbench, theme};

/// A row of this width is a multiple of 256 bytes, as a copy from a texture must be.
const SIZE: [u32; 2] = [1_600, 900];
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// Writes a 1600 by 900 PNG of the panels and the scene as they are after `frames`.
///
/// # Errors
///
/// If there is no graphics adapter, or the file cannot be written.
pub fn screenshot(frames: &[Arc<Frame>], address: &str, png: &Path) -> Result<(), ViewerError> {
    let mut history = History::default();
    frames.iter().for_each(|frame| history.push(frame.clone()));
    let pixels = draw(&Gpu::offscreen()?, &history, address)?;
    save(&pixels, png).map_err(|error| ViewerError::Write { path: png.into(), reason: one_line(error) })
}

fn draw(gpu: &Gpu, history: &History, address: &str) -> Result<Vec<u8>, ViewerError> {
    let mut renderer = Renderer::new(gpu, FORMAT, true);
    let context = egui::Context::default();
    theme::install_with_system_fonts(&context);
    let mut workbench = Workbench::new(address.into());
    let screen = egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(SIZE[0] as f32, SIZE[1] as f32));
    let mut pass = |seconds| {
        let input = egui::RawInput { screen_rect: Some(screen), time: Some(seconds), ..Default::default() };
        let (mut output, scene) = workbench.run(&context, input, history);
        renderer.update_textures(&mut output.textures_delta);
        (output.shapes, scene)
    };
    // egui takes a pass to learn its sizes, and another to finish fading in.
    let [.., (shapes, scene)] = [0.0, 1.0, 2.0].map(&mut pass);
    let target = gpu.target(SIZE, FORMAT, 1);
    renderer.draw(&target, &scene, &context.tessellate(shapes, 1.0), 1.0);
    read_back(gpu, &target)
}

fn read_back(gpu: &Gpu, texture: &wgpu::Texture) -> Result<Vec<u8>, ViewerError> {
    let bytes_per_row = texture.width() * 4;
    let buffer = gpu.device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: u64::from(bytes_per_row * texture.height()),
        usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
        mapped_at_creation: false,
    });
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(bytes_per_row), ..Default::default() };
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
    encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
    gpu.queue.submit([encoder.finish()]);
    // A failure to map shows below, when the bytes are asked for.
    buffer.map_async(wgpu::MapMode::Read, .., |_| {});
    gpu.device.poll(wgpu::PollType::wait_indefinitely()).map_err(|error| ViewerError::Drawing(one_line(error)))?;
    gpu.check()?;
    Ok(buffer.get_mapped_range(..).map_err(|error| ViewerError::Drawing(one_line(error)))?.to_vec())
}

fn save(pixels: &[u8], path: &Path) -> std::io::Result<()> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, SIZE[0], SIZE[1]);
    encoder.set_color(png::ColorType::Rgb);
    let opaque: Vec<u8> = pixels.chunks(4).flat_map(|pixel| &pixel[..3]).copied().collect();
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&opaque)?;
    writer.finish()?;
    std::fs::write(path, file)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::{actor, at_height, crowd, duel, frame, history_of, house, looking};
    use crate::model::Look;

    fn red_pixels(pixels: &[u8]) -> usize {
        pixels.chunks(4).filter(|pixel| pixel[0] > 120 && pixel[1] < 70 && pixel[2] < 70).count()
    }

    #[test]
    #[ignore = "needs a graphics adapter"]
    fn a_live_attack_is_drawn_in_red_and_its_afterglow_is_not_as_bright() {
        let gpu = Gpu::offscreen().unwrap();
        // With no bodies, nothing hides the attack.
        let live = || Frame { attacks: duel(1).attacks, ..frame(1, vec![]) };
        let ended = frame(2, vec![]);
        let during = red_pixels(&draw(&gpu, &history_of([live()]), "").unwrap());
        let after = red_pixels(&draw(&gpu, &history_of([live(), ended]), "").unwrap());
        assert!(during > after + 500, "{during} red pixels during the attack and {after} after it");
    }

    #[test]
    #[ignore = "needs a graphics adapter"]
    fn a_level_is_drawn_the_same_with_either_winding() {
        let gpu = Gpu::offscreen().unwrap();
        let mut reversed = house(duel(1));
        let level = Arc::make_mut(Arc::make_mut(&mut reversed.pack).level.as_mut().unwrap());
        level.triangles.iter_mut().for_each(|triangle| triangle.reverse());
        let [one, other, none] =
            [house(duel(1)), reversed, duel(1)].map(|frame| draw(&gpu, &history_of([frame]), "").unwrap());
        let differing = |a: &[u8], b: &[u8]| a.iter().zip(b).filter(|(a, b)| a.abs_diff(**b) > 3).count();
        assert!(differing(&one, &other) < 1_000 && differing(&one, &none) > 500_000);
    }

    #[test]
    #[ignore = "needs a graphics adapter"]
    fn an_actor_under_a_roof_shows_through_it() {
        let gpu = Gpu::offscreen().unwrap();
        let orange_pixels = |look| {
            // Most are on the roof, so it stays on.
            let mut actors: Vec<_> = (0..6).map(|slot| at_height(actor(slot, slot as f32 * 2.0, 0.0), 6.0)).collect();
            actors[0] = looking(actor(0, 0.0, 0.0), look);
            let pixels = draw(&gpu, &history_of([house(frame(1, actors))]), "").unwrap();
            pixels.chunks(4).filter(|pixel| (70..150).contains(&pixel[0]) && pixel[2] < pixel[0] / 2).count()
        };
        assert!(orange_pixels(Look::Active) > orange_pixels(Look::Idle) + 500);
    }

    #[test]
    #[ignore = "needs a graphics adapter"]
    fn the_same_frames_give_the_same_png() {
        let folder = tempfile::tempdir().unwrap();
        let [first, second] = ["first.png", "second.png"].map(|name| {
            let path = folder.path().join(name);
            screenshot(&[crowd(1, 10_000).into()], "hitframe://127.0.0.1:1", &path).unwrap();
            std::fs::read(path).unwrap()
        });
        assert!(first == second);
        let decoder = png::Decoder::new(std::io::Cursor::new(first));
        assert_eq!(decoder.read_info().unwrap().info().size(), (1_600, 900));
    }

    #[test]
    #[ignore = "needs a graphics adapter"]
    fn a_path_that_cannot_be_written_is_named_and_is_not_a_missing_adapter() {
        let folder = tempfile::tempdir().unwrap();
        let error = screenshot(&[], "", &folder.path().join("absent/shot.png")).unwrap_err();
        assert!(error.to_string().contains("shot.png") && !error.is_unavailable(), "{error}");
    }
}

//! Shapes as tables write them.

use hitframe_shared::Shape;

use crate::problem::quoted;
use crate::suggest::suggestion_or_list;
use crate::table::Field;

const KINDS: &[&str] = &["box", "sphere", "cylinder", "capsule"];

pub(super) fn parse(field: Field<'_>) -> Result<Shape, String> {
    let word_end = field.text.find(|letter: char| !letter.is_alphabetic()).unwrap_or(field.text.len());
    let (kind, sizes) = field.text.split_at(word_end);
    let sizes = Field { text: sizes.trim_start_matches([',', ':']).trim(), ..field };
    // The shape itself says which sizes it allows.
    let any = f32::NEG_INFINITY..=f32::INFINITY;
    let shape = match (Field { text: kind, ..field }).keyword().as_str() {
        "box" => {
            sizes.reals("box WIDTH HEIGHT DEPTH", any).map(|[width, height, depth]| Shape::Box { width, height, depth })
        }
        "sphere" => sizes.reals("sphere RADIUS", any).map(|[radius]| Shape::Sphere { radius }),
        "cylinder" => {
            sizes.reals("cylinder RADIUS HEIGHT", any).map(|[radius, height]| Shape::Cylinder { radius, height })
        }
        "capsule" => {
            sizes.reals("capsule RADIUS HEIGHT", any).map(|[radius, height]| Shape::Capsule { radius, height })
        }
        _ => Err(format!("{} is not a shape{}", quoted(field.text), suggestion_or_list(kind, KINDS))),
    }?;
    match shape.fault() {
        Some(fault) => Err(format!("in {}, {fault}", quoted(field.text))),
        None => Ok(shape),
    }
}

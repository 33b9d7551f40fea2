//! Putting props side by side in one image, with a sheet that names them.

use gullin_golden::Image;

use crate::canvas::*;

/// A prop's colour this far to the right of its feet and this far above them.
pub(crate) type Shape = fn(i32, i32) -> Colour;

/// A prop's name, width, height and shape. It stands on the bottom of its rectangle, which is where
/// its sway and its shadows start.
pub(crate) type Prop = (&'static str, i32, i32, Shape);

const SIZE: [i32; 2] = [512, 64];

pub(crate) fn image(props: &[Prop]) -> Image {
    paint(SIZE[0] as u32, SIZE[1] as u32, |x, y| {
        let holds = |(left, (_, width, height, _)): &(i32, Prop)| {
            (*left..left + width).contains(&x) && y < *height
        };
        placed(props).find(holds).map_or(CLEAR, |(left, (_, width, height, shape))| {
            shape(x - left - width / 2, height - 1 - y)
        })
    })
}

pub(crate) fn sheet(props: &[Prop]) -> String {
    let [across, down] = SIZE.map(f64::from);
    let line = |(left, (name, width, height, _)): (i32, Prop)| {
        let [left, width, height] = [left, width, height].map(f64::from);
        format!("    \"{name}\": {:?}", [left / across, 0.0, width / across, height / down])
    };
    let sprites = placed(props).map(line).collect::<Vec<_>>().join(",\n");
    format!(
        "{{\n  \"format_version\": 1,\n  \"sprites\": {{\n{sprites}\n  }},\n  \"anchor\": \"bottom\"\n}}\n"
    )
}

/// The props, each with its left edge in the image.
fn placed(props: &[Prop]) -> impl Iterator<Item = (i32, Prop)> {
    props.iter().scan(0, |left, &prop| Some((std::mem::replace(left, *left + prop.1), prop)))
}

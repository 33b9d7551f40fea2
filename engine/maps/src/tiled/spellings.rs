//! The spellings that Tiled accepts and the `tiled` crate does not, each rewritten to one that both read alike.

use std::collections::BTreeMap;

use gullin_world::Problem;

use super::xml::unreadable;

pub(super) type Attributes = BTreeMap<String, String>;

/// The largest size of a number that places something.
pub(super) const LARGEST_NUMBER: f32 = 1e9;

/// Rewrites the attributes of one element.
pub(super) fn normalise(element: &str, attributes: &mut Attributes) -> Result<(), Problem> {
    match element {
        "object" => normalise_object(attributes),
        "imagelayer" => normalise_image_layer(attributes),
        "polygon" | "polyline" => normalise_points(attributes)?,
        _ => {}
    }
    Ok(())
}

fn normalise_object(attributes: &mut Attributes) {
    // Tiled 1.9 alone writes `class`. The crate would let a template's class win over that.
    if let Some(class) = attributes.remove("class")
        && !class.is_empty()
    {
        attributes.insert("type".to_owned(), class);
    }
    if !attributes.contains_key("template") {
        return;
    }
    // An empty name, class or size leaves the template's in place.
    attributes.retain(|key, value| !(matches!(key.as_str(), "name" | "type") && value.is_empty()));
    let is_positive = |key: &str| {
        attributes.get(key).is_some_and(|value| value.parse::<f32>().is_ok_and(|size| size > 0.0))
    };
    if !(is_positive("width") && is_positive("height")) {
        attributes.remove("width");
        attributes.remove("height");
    }
}

/// Before layers had offsets, an image layer was placed by `x` and `y`, in whole pixels.
fn normalise_image_layer(attributes: &mut Attributes) {
    if attributes.contains_key("offsetx") {
        return;
    }
    for (old_key, new_key) in [("x", "offsetx"), ("y", "offsety")] {
        let pixels = attributes.get(old_key).and_then(|value| value.trim().parse::<i32>().ok());
        attributes.insert(new_key.to_owned(), pixels.unwrap_or(0).to_string());
    }
}

/// Tiled takes any number of spaces between points, and a shape with no points.
fn normalise_points(attributes: &mut Attributes) -> Result<(), Problem> {
    let written = attributes.remove("points").unwrap_or_default();
    let mut points: Vec<&str> = written.split_whitespace().collect();
    for number in points.iter().flat_map(|point| point.split(',')) {
        if !number.parse::<f32>().is_ok_and(|value| value.abs() <= LARGEST_NUMBER) {
            return Err(unreadable(format_args!("a point has the coordinate `{number}`")));
        }
    }
    if points.is_empty() {
        points.push("0,0");
    }
    attributes.insert("points".to_owned(), points.join(" "));
    Ok(())
}

//! Classes and custom properties, as tags.

use tiled::{Properties, PropertyValue, Tileset};

/// The class, and then `name` for each property that is true and `name=value` for any other but a false one.
pub(super) fn of(class: &str, properties: &Properties) -> Vec<String> {
    let mut tags: Vec<_> =
        properties.iter().flat_map(|(name, value)| of_value(name, value)).collect();
    tags.sort();
    (!class.is_empty()).then(|| class.to_owned()).into_iter().chain(tags).collect()
}

/// Its own, and then its tile set's.
pub(super) fn of_tile(set: &Tileset, id: u32) -> Vec<String> {
    let own = set.get_tile(id).map(|it| of(&it.user_type, &it.properties));
    [own.unwrap_or_default(), of(&set.user_type, &set.properties)].concat()
}

fn of_value(name: &str, value: &PropertyValue) -> Vec<String> {
    let text = match value {
        PropertyValue::BoolValue(truth) => truth.to_string(),
        PropertyValue::FloatValue(number) => number.to_string(),
        PropertyValue::IntValue(number) => number.to_string(),
        PropertyValue::ColorValue(it) => {
            format!("#{:08x}", u32::from_be_bytes([it.alpha, it.red, it.green, it.blue]))
        }
        PropertyValue::StringValue(text) | PropertyValue::FileValue(text) => text.clone(),
        PropertyValue::ObjectValue(0) => return Vec::new(),
        PropertyValue::ObjectValue(id) => format!("object-{id}"),
        PropertyValue::ListValue(items) => {
            return items.iter().flat_map(|it| of_value(name, it)).collect();
        }
        PropertyValue::ClassValue { properties, .. } => {
            return of("", properties).iter().map(|it| format!("{name}.{it}")).collect();
        }
    };
    match text.as_str() {
        "true" => vec![name.to_owned()],
        "false" => Vec::new(),
        _ => vec![format!("{name}={text}")],
    }
}

//! Classes and custom properties, as tags.

use tiled::{Properties, PropertyValue, Tileset};

/// The classes and properties that the tags of one thing are made from.
#[derive(Clone, Default)]
pub(super) struct Source {
    classes: Vec<String>,
    properties: Properties,
}

impl Source {
    pub(super) fn new(class: &str, properties: &Properties) -> Self {
        let classes = if class.is_empty() { Vec::new() } else { vec![class.to_owned()] };
        Self { classes, properties: properties.clone() }
    }

    /// A tile's own class and properties. Those of its tile set describe the set, and not its tiles.
    pub(super) fn of_tile(set: &Tileset, id: u32) -> Self {
        match set.get_tile(id) {
            Some(tile) => Self::new(&tile.user_type, &tile.properties),
            None => Self::default(),
        }
    }

    /// For an object that shows a tile: the tile supplies the class and the properties that it lacks.
    pub(super) fn showing(self, mut tile: Self) -> Self {
        tile.properties.extend(self.properties);
        let classes = if self.classes.is_empty() { tile.classes } else { self.classes };
        Self { classes, properties: tile.properties }
    }

    /// For something in a layer or a group, which has no entity to carry its tags. The classes add
    /// up, and the inner value of a property wins.
    pub(super) fn within(self, outer: &Self) -> Self {
        let mut both = outer.clone();
        both.classes.extend(self.classes);
        both.properties.extend(self.properties);
        both
    }

    /// The classes, and then `name` for each property that is true and `name=value` for any other but a false one.
    pub(super) fn tags(&self) -> Vec<String> {
        [self.classes.clone(), of_properties(&self.properties)].concat()
    }
}

fn of_properties(properties: &Properties) -> Vec<String> {
    let mut tags: Vec<_> =
        properties.iter().flat_map(|(name, value)| of_value(name, value)).collect();
    tags.sort();
    tags
}

fn of_value(name: &str, value: &PropertyValue) -> Vec<String> {
    let text = match value {
        PropertyValue::BoolValue(truth) => truth.to_string(),
        PropertyValue::FloatValue(number) => number.to_string(),
        PropertyValue::IntValue(number) => number.to_string(),
        PropertyValue::ColorValue(colour) => {
            format!(
                "#{:08x}",
                u32::from_be_bytes([colour.alpha, colour.red, colour.green, colour.blue])
            )
        }
        PropertyValue::StringValue(text) | PropertyValue::FileValue(text) => text.clone(),
        PropertyValue::ObjectValue(0) => return Vec::new(),
        PropertyValue::ObjectValue(id) => format!("object-{id}"),
        PropertyValue::ListValue(items) => {
            return items.iter().flat_map(|item| of_value(name, item)).collect();
        }
        PropertyValue::ClassValue { properties, .. } => {
            return of_properties(properties).iter().map(|tag| format!("{name}.{tag}")).collect();
        }
    };
    match text.as_str() {
        "true" => vec![name.to_owned()],
        "false" => Vec::new(),
        _ => vec![format!("{name}={text}")],
    }
}

//! Telling, from the field table, which observed fields decide how something looks.

use gullin_world::components::{Appearance, ComponentType};

/// The path of a field that decides how something looks, such as `light2d#glow.radius`.
pub(super) struct ShownField<'a> {
    /// Its component's key, without `sindri.`.
    pub(super) component: &'static str,
    /// Empty, or `#` and a name.
    pub(super) part: &'a str,
    pub(super) name: &'a str,
    pub(super) appearances: &'static [Appearance],
}

/// How far an animation has got is observed beside its component, under this name.
const ANIMATION_STATE: (&str, &str) = ("animation", "sindri.animation.sprite");

impl<'a> ShownField<'a> {
    /// What an explanation calls it.
    pub(super) fn label(&self) -> String {
        match (self.component, self.part) {
            ("animation", _) => format!("animation {}", self.name),
            (_, "") => self.name.to_owned(),
            (_, part) => format!("{part} {}", self.name),
        }
    }

    /// The field at a path of an observation, unless it decides nothing that is drawn.
    pub(super) fn at(path: &'a str) -> Option<Self> {
        let names =
            ComponentType::all().iter().map(|ty| (ty.key.trim_start_matches("sindri."), ty.key));
        let starts_path = |(name, _): &(&str, &str)| {
            path.strip_prefix(name)
                .is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '#']))
        };
        // The longest matching name wins, since `light2d.occluder` is not a field of `light2d`.
        let (component, key) = names
            .chain([ANIMATION_STATE])
            .filter(starts_path)
            .max_by_key(|(name, _)| name.len())?;
        let (ty, _) = ComponentType::of(key).filter(|(ty, _)| !ty.shows.is_empty())?;
        let (part, name) = path[component.len()..].split_once('.')?;
        let outermost = name.split('.').next();
        let is_bulk =
            ty.fields().iter().any(|field| field.is_bulk && Some(field.name) == outermost);
        (!is_bulk).then_some(Self { component, part, name, appearances: ty.shows })
    }
}

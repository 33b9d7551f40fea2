//! The widgets that are showing, and which of them is on top.

use std::cell::OnceCell;

use glam::DVec2;
use gullin_world::components::{
    UiButton, UiDropdown, UiImage, UiOption, UiScroll, UiShape, UiSlider, UiText, UiTextInput,
    UiToggle,
};
use gullin_world::{EntityId, World};

use super::covers::Covers;
use super::{Layout, Placed};

macro_rules! kinds {
    ($($kind:ident: $type:ty, $autofocus:expr;)*) => {
        /// The kind of a widget. An entity that has several widget components counts as the first
        /// of these kinds.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum WidgetKind {
            $($kind,)*
        }

        impl WidgetKind {
            pub(super) fn of(world: &World, entity: EntityId) -> Option<Self> {
                None$(.or_else(|| world.get::<$type>(entity).map(|_| Self::$kind)))*
            }
        }

        /// Whether an entity is a widget that is not disabled.
        pub fn is_enabled_widget(world: &World, entity: EntityId) -> bool {
            None$(.or_else(|| world.get::<$type>(entity).map(|widget| !widget.disabled)))* == Some(true)
        }

        impl Widgets {
            pub(super) fn find(layout: &mut Layout<'_>) -> Self {
                let (world, mut all) = (layout.world, std::mem::take(&mut layout.cache.widgets));
                all.clear();
                all.reserve(0 $(+ world.active::<$type>().count())*);
                $(for (entity, component) in world.active::<$type>() {
                    let autofocus: fn(&$type) -> bool = $autofocus;
                    if WidgetKind::of(world, entity) == Some(WidgetKind::$kind) { all.push(Widget {
                        entity,
                        kind: WidgetKind::$kind,
                        is_disabled: component.disabled,
                        autofocus: autofocus(component),
                        placed: layout.place(entity),
                        height: layout.height(entity),
                        travel: if WidgetKind::$kind == WidgetKind::Scroll { layout.travel(entity) } else { 0.0 },
                    }); }
                })*
                all.sort_unstable_by_key(|widget| world.arrival(widget.entity));
                Self { list: all, covers: OnceCell::new() }
            }
        }
    };
}

kinds! {
    Field: UiTextInput, |field| field.autofocus;
    Slider: UiSlider, |slider| slider.autofocus;
    Dropdown: UiDropdown, |dropdown| dropdown.autofocus;
    Option: UiOption, |_| false;
    Toggle: UiToggle, |toggle| toggle.autofocus;
    Button: UiButton, |button| button.autofocus;
    Scroll: UiScroll, |_| false;
}

/// The widgets that are active.
pub(super) struct Widgets {
    /// The widgets, in the order of the entity list.
    pub(super) list: Vec<Widget>,
    /// Built the first time that a step asks whether a widget is covered.
    covers: OnceCell<Covers>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Widget {
    pub(super) entity: EntityId,
    pub(super) kind: WidgetKind,
    pub(super) is_disabled: bool,
    pub(super) autofocus: bool,
    pub(super) placed: Placed,
    pub(super) height: Height,
    /// How far the widget can scroll, if it is a scroll region.
    pub(super) travel: f32,
}

/// An element's place in the overlay's draw order, where a greater height is in front. An element
/// that draws nothing uses the layer, group and Z of its nearest ancestor that does.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) struct Height {
    pub(super) layer: i32,
    /// Infinite for text, which is in front of everything else in its layer.
    z: f32,
    /// The order at one Z: images, then shapes, then text.
    group: u8,
    arrival: u32,
}

impl Height {
    /// Makes a height. `art` is the result of [`of_art`](Self::of_art) for the entity, or for its
    /// nearest ancestor that draws.
    pub(super) fn new(art: Option<(i32, u8, f32)>, arrival: u32) -> Self {
        let (layer, group, z) = art.unwrap_or_default();
        Self { layer, z, group, arrival }
    }

    /// The layer, the group and the Z of what an entity itself draws.
    pub(super) fn of_art(world: &World, entity: EntityId) -> Option<(i32, u8, f32)> {
        let z = world.transform(entity).map_or(0.0, |transform| transform.position.z);
        (world.get::<UiImage>(entity).map(|image| (image.layer, 0, z)))
            .or_else(|| world.get::<UiShape>(entity).map(|shape| (shape.layer, 1, z)))
            .or_else(|| world.get::<UiText>(entity).map(|text| (text.layer, 2, f32::INFINITY)))
    }
}

impl Widgets {
    pub(super) fn get(&self, world: &World, entity: EntityId) -> Option<&Widget> {
        let arrival = world.arrival(entity);
        let position =
            self.list.binary_search_by_key(&arrival, |widget| widget.height.arrival).ok()?;
        Some(&self.list[position]).filter(|widget| widget.entity == entity)
    }

    /// Returns the widget that takes a press at a point. A widget never takes a press from one of
    /// its own descendants.
    pub(super) fn at(&self, world: &World, point: DVec2) -> Option<&Widget> {
        let hit = || self.list.iter().filter(|widget| widget.placed.contains(point));
        let top =
            hit().reduce(|top, widget| if widget.height > top.height { widget } else { top })?;
        Some(hit().fold(top, |outer, widget| {
            let is_higher = widget.height > outer.height
                && is_within(world, widget.entity, top.entity)
                && !is_within(world, outer.entity, widget.entity);
            if is_within(world, widget.entity, outer.entity) || is_higher { widget } else { outer }
        }))
    }

    /// Whether another widget, such as a dialog's backdrop, covers this widget's centre.
    pub(super) fn is_covered(&self, world: &World, widget: &Widget) -> bool {
        let point = widget.placed.shown_centre();
        let own_scroll = self
            .above(world, widget.entity, WidgetKind::Scroll)
            .filter(|_| point != widget.placed.centre);
        let subject = own_scroll.unwrap_or(widget);
        let covers = self.covers.get_or_init(|| Covers::new(&self.list));
        covers.any(point, subject.height, |position| {
            let other = &self.list[position];
            other.height > subject.height
                && other.placed.contains(point)
                && !are_related(world, other.entity, subject.entity)
        })
    }

    /// Returns the nearest widget of a kind, among an entity and its ancestors.
    pub(super) fn above(
        &self,
        world: &World,
        entity: EntityId,
        kind: WidgetKind,
    ) -> Option<&Widget> {
        self.get(
            world,
            world
                .with_ancestors(entity)
                .find(|&above| WidgetKind::of(world, above) == Some(kind))?,
        )
    }
}

impl Widget {
    pub(super) fn takes_focus(&self) -> bool {
        !self.is_disabled && self.kind != WidgetKind::Scroll
    }
}

/// Whether an entity is `outer`, or is a descendant of `outer`.
pub(super) fn is_within(world: &World, entity: EntityId, outer: EntityId) -> bool {
    world.with_ancestors(entity).any(|above| above == outer)
}

pub(super) fn are_related(world: &World, a: EntityId, b: EntityId) -> bool {
    is_within(world, a, b) || is_within(world, b, a)
}

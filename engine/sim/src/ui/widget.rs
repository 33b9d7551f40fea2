//! The widgets that are showing, and which of them is on top.

use glam::DVec2;
use gullin_world::components::{
    UiButton, UiDropdown, UiImage, UiOption, UiScroll, UiShape, UiSlider, UiText, UiTextInput,
    UiToggle,
};
use gullin_world::{EntityId, World};

use super::{Layout, Placed};

macro_rules! kinds {
    ($($kind:ident: $type:ty, $autofocus:expr;)*) => {
        /// What a widget is. An entity with several of their components is the first of these.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum Kind {
            $($kind,)*
        }

        impl Kind {
            pub(super) fn of(world: &World, entity: EntityId) -> Option<Self> {
                None$(.or_else(|| world.get::<$type>(entity).map(|_| Self::$kind)))*
            }
        }

        impl Widgets {
            pub(super) fn find(layout: &mut Layout<'_>) -> Self {
                let (world, mut all) = (layout.world, std::mem::take(&mut layout.cache.widgets));
                all.clear();
                $(for (entity, it) in world.active::<$type>() {
                    let autofocus: fn(&$type) -> bool = $autofocus;
                    all.extend((Kind::of(world, entity) == Some(Kind::$kind)).then(|| Widget {
                        entity,
                        kind: Kind::$kind,
                        is_disabled: it.disabled,
                        autofocus: autofocus(it),
                        placed: layout.place(entity),
                        height: Height::of(world, entity),
                        travel: if Kind::$kind == Kind::Scroll { layout.travel(entity) } else { 0.0 },
                    }));
                })*
                all.sort_unstable_by_key(|it| world.rank(it.entity));
                Self(all)
            }
        }
    };
}

kinds! {
    Field: UiTextInput, |it| it.autofocus;
    Slider: UiSlider, |it| it.autofocus;
    Dropdown: UiDropdown, |it| it.autofocus;
    Option: UiOption, |_| false;
    Toggle: UiToggle, |it| it.autofocus;
    Button: UiButton, |it| it.autofocus;
    Scroll: UiScroll, |_| false;
}

/// Those that are active, in list order.
pub(super) struct Widgets(pub(super) Vec<Widget>);

#[derive(Clone, Copy, Debug)]
pub(super) struct Widget {
    pub(super) entity: EntityId,
    pub(super) kind: Kind,
    pub(super) is_disabled: bool,
    pub(super) autofocus: bool,
    pub(super) placed: Placed,
    pub(super) height: Height,
    /// How far it can scroll.
    pub(super) travel: f32,
}

/// How late an element is drawn. One that draws nothing is as late as the nearest ancestor that does.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) struct Height {
    pub(super) layer: i32,
    /// Images, then shapes, then text.
    group: u8,
    z: f32,
    rank: u32,
}

impl Height {
    pub(super) fn of(world: &World, entity: EntityId) -> Self {
        let (layer, group, z) =
            world.line(entity).find_map(|it| Self::of_art(world, it)).unwrap_or_default();
        Self { layer, group, z, rank: world.rank(entity) }
    }

    pub(super) fn of_art(world: &World, entity: EntityId) -> Option<(i32, u8, f32)> {
        let z = world.transform(entity).map_or(0.0, |it| it.position.z);
        (world.get::<UiImage>(entity).map(|it| (it.layer, 0, z)))
            .or_else(|| world.get::<UiShape>(entity).map(|it| (it.layer, 1, 0.0)))
            .or_else(|| world.get::<UiText>(entity).map(|it| (it.layer, 2, 0.0)))
    }
}

impl Widgets {
    pub(super) fn get(&self, entity: EntityId) -> Option<&Widget> {
        self.0.iter().find(|it| it.entity == entity)
    }

    /// The one that takes a press at a point. A widget never takes it from one that is inside it.
    pub(super) fn at(&self, world: &World, point: DVec2) -> Option<&Widget> {
        let hit = || self.0.iter().filter(|it| it.placed.contains(point));
        let top = hit().reduce(|top, it| if it.height > top.height { it } else { top })?;
        Some(hit().fold(top, |outer, it| {
            let is_higher = it.height > outer.height
                && is_within(world, it.entity, top.entity)
                && !is_within(world, outer.entity, it.entity);
            if is_within(world, it.entity, outer.entity) || is_higher { it } else { outer }
        }))
    }

    /// Whether another, such as a modal's backdrop, is over its middle.
    pub(super) fn is_covered(&self, world: &World, widget: &Widget) -> bool {
        let point = widget.placed.shown_centre();
        let own_scroll = self
            .above(world, widget.entity, Kind::Scroll)
            .filter(|_| point != widget.placed.centre);
        let subject = own_scroll.unwrap_or(widget);
        self.0.iter().any(|it| {
            it.height > subject.height
                && it.placed.contains(point)
                && !are_related(world, it.entity, subject.entity)
        })
    }

    /// The nearest of a kind among an entity and its ancestors.
    pub(super) fn above(&self, world: &World, entity: EntityId, kind: Kind) -> Option<&Widget> {
        self.get(world.line(entity).find(|&it| Kind::of(world, it) == Some(kind))?)
    }
}

impl Widget {
    pub(super) fn takes_focus(&self) -> bool {
        !self.is_disabled && self.kind != Kind::Scroll
    }
}

/// Whether an entity is another, or is under it.
pub(super) fn is_within(world: &World, entity: EntityId, outer: EntityId) -> bool {
    world.line(entity).any(|it| it == outer)
}

pub(super) fn are_related(world: &World, a: EntityId, b: EntityId) -> bool {
    is_within(world, a, b) || is_within(world, b, a)
}

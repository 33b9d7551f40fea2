//! One field that a stylesheet can write, with a value.

use std::fmt;
use std::sync::Arc;

use crate::components::{
    Component, ComponentType, Declared, FieldWrite, TrackSize, UiBox, UiGrid, UiLayout,
};
use crate::fields::{FieldPath, Plain, Root, Step};
use crate::{EntityId, Transform, World};

/// One field of an entity, with a value. An axis is 0 for X and 1 for Y.
#[derive(Clone, Debug)]
pub enum Setting {
    /// One axis of its position.
    Position(usize, f32),
    /// One axis of its scale.
    Scale(usize, f32),
    /// A number, a flag, a choice or a colour in a component.
    Field(&'static StyledField, Plain),
    /// Its grid's columns, or its rows.
    Tracks(usize, Arc<[TrackSize]>),
    /// Its whole transform, or none.
    Transform(Option<Transform>),
    /// Its whole `sindri.ui.box`, or none.
    Box(Option<UiBox>),
    /// Its whole `sindri.ui.layout`, or none.
    Layout(Option<UiLayout>),
    /// Its whole `sindri.ui.grid`, or none.
    Grid(Option<UiGrid>),
}

/// A field of a component, looked up in the field table.
pub struct StyledField {
    component: &'static ComponentType,
    path: FieldPath,
    steps: Vec<Step>,
}

impl StyledField {
    /// Looks up a path such as `sindri.ui.box/padding.0`, if it leads into a typed component.
    pub fn new(path: &str) -> Option<Self> {
        let path = FieldPath::new(path);
        let Root::Component(key) = &path.root else { return None };
        Some(Self { component: ComponentType::of(key)?.0, steps: path.resolve().ok()?.steps, path })
    }

    /// Whether it is a field of this component.
    pub fn is_in<T: Component>(&self) -> bool {
        self.component.key == T::KEY
    }

    fn read(&self, world: &World, entity: EntityId) -> Option<Plain> {
        Plain::read_from((self.component.get)(&world.components, entity, "")?.at(&self.steps)?)
    }
}

impl fmt::Debug for StyledField {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.path)
    }
}

impl Setting {
    /// The key of the component that it is in, or `transform`.
    pub fn component(&self) -> &'static str {
        match self {
            Self::Position(..) | Self::Scale(..) | Self::Transform(_) => "transform",
            Self::Field(field, _) => field.component.key,
            Self::Box(_) => UiBox::KEY,
            Self::Layout(_) => UiLayout::KEY,
            Self::Grid(_) | Self::Tracks(..) => UiGrid::KEY,
        }
    }

    /// The name of the component's own field that it is, or is in. It is empty for a whole component.
    pub fn field(&self) -> &'static str {
        match self {
            Self::Position(..) => "position",
            Self::Scale(..) => "scale",
            Self::Field(field, _) => &field.path.keys[0],
            Self::Tracks(axis, _) => ["columns", "rows"][*axis],
            Self::Transform(_) | Self::Box(_) | Self::Layout(_) | Self::Grid(_) => "",
        }
    }

    /// Whether it is for the same field as another, and has the same value. Two whole components
    /// need only both be there, or both be absent.
    pub fn is_like(&self, other: &Self) -> bool {
        self.is_same_field(other)
            && match (self, other) {
                (Self::Position(_, one), Self::Position(_, other))
                | (Self::Scale(_, one), Self::Scale(_, other)) => one == other,
                (Self::Field(_, one), Self::Field(_, other)) => one == other,
                (Self::Tracks(_, one), Self::Tracks(_, other)) => one == other,
                // A transform that a script has moved is no longer the stylesheet's.
                (Self::Transform(one), Self::Transform(other)) => one == other,
                _ => self.is_removal() == other.is_removal(),
            }
    }

    pub(super) fn is_same_field(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Position(one, _), Self::Position(other, _))
            | (Self::Scale(one, _), Self::Scale(other, _))
            | (Self::Tracks(one, _), Self::Tracks(other, _)) => one == other,
            (Self::Field(one, _), Self::Field(other, _)) => std::ptr::eq(*one, *other),
            _ => std::mem::discriminant(self) == std::mem::discriminant(other),
        }
    }

    pub(super) fn is_removal(&self) -> bool {
        matches!(
            self,
            Self::Transform(None) | Self::Box(None) | Self::Layout(None) | Self::Grid(None)
        )
    }

    /// The same field with the value that an entity has there, if it has the field.
    pub fn read(&self, world: &World, entity: EntityId) -> Option<Self> {
        world.slot(entity)?;
        Some(match *self {
            Self::Position(axis, _) => {
                Self::Position(axis, world.transform(entity)?.position[axis])
            }
            Self::Scale(axis, _) => Self::Scale(axis, world.transform(entity)?.scale[axis]),
            Self::Field(field, _) => Self::Field(field, field.read(world, entity)?),
            Self::Tracks(axis, _) => {
                let grid = world.get::<UiGrid>(entity)?;
                Self::Tracks(axis, [&grid.columns, &grid.rows][axis].clone())
            }
            Self::Transform(_) => Self::Transform(world.transform(entity).copied()),
            Self::Box(_) => Self::Box(world.get(entity).copied()),
            Self::Layout(_) => Self::Layout(world.get(entity).cloned()),
            Self::Grid(_) => Self::Grid(world.get(entity).cloned()),
        })
    }

    /// Gives an entity this value, with no record of what it had. It returns whether that worked.
    pub fn write(&self, world: &mut World, entity: EntityId) -> bool {
        let mut transform = world.transform(entity).copied().unwrap_or_default();
        match self {
            Self::Position(axis, value) => transform.position[*axis] = *value,
            Self::Scale(axis, value) => transform.scale[*axis] = *value,
            Self::Field(field, value) => {
                let write = FieldWrite { steps: &field.steps, value };
                return (field.component.write)(&mut world.components, entity, "", write).is_ok();
            }
            Self::Tracks(axis, tracks) => {
                let Some(grid) = world.get_mut::<UiGrid>(entity) else { return false };
                *(if *axis == 0 { &mut grid.columns } else { &mut grid.rows }) = tracks.clone();
                return true;
            }
            Self::Transform(whole) => return world.set_transform(entity, *whole).is_ok(),
            Self::Box(whole) => return world.replace_component(entity, *whole),
            Self::Layout(whole) => return world.replace_component(entity, whole.clone()),
            Self::Grid(whole) => return world.replace_component(entity, whole.clone()),
        }
        world.set_transform(entity, Some(transform)).is_ok()
    }
}

impl World {
    /// Adds, replaces or removes a component, and notes whether that departs from the entity's
    /// document. It returns whether the entity exists.
    pub(super) fn replace_component<T: Component>(
        &mut self,
        entity: EntityId,
        new: Option<T>,
    ) -> bool {
        if !self.exists(entity) {
            return false;
        }
        let is_written =
            self.document(entity).is_some_and(|own| own.components.contains_key(T::KEY));
        let altered = self.altered.get_or_default(entity);
        if is_written == new.is_some() {
            altered.remove(T::KEY);
        } else {
            altered.insert(T::KEY, new.is_some());
        }
        match new {
            Some(component) => T::store_mut(&mut self.components).insert(entity, component),
            None => _ = T::store_mut(&mut self.components).remove(entity),
        }
        true
    }
}

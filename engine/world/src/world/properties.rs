//! Reading and writing the plain fields of an entity's components, as a script does.

use std::sync::Arc;

use super::World;
use crate::components::{ComponentType, FieldWrite, WriteRefusal};
use crate::fields::{Effect, Meaning, Plain, PlainField, Shape};
use crate::{EntityId, Problem, one_of};

impl World {
    /// The value of a plain field, if the entity has it. `part` is empty for the unnamed component.
    #[inline]
    pub fn plain(&self, entity: EntityId, part: &str, field: &PlainField) -> Option<Plain> {
        field.read((field.component.get)(&self.components, entity, part)?)
    }

    /// Whether an id that is written on `owner` is a mistake, because its scene never had such an
    /// entity. A prefab may name things that only a scene has.
    pub fn lacks_id(&self, owner: EntityId, id: &str) -> bool {
        let was_here = |gone: &str| {
            gone.strip_suffix(id).is_some_and(|scope| scope.is_empty() || scope.ends_with('/'))
        };
        self.is_in_scene(owner)
            && !self.scene().header.is_prefab
            && self.resolve(owner, id).is_none()
            && !self.despawned_ids().any(was_here)
    }

    /// Says why an entity does not have a plain field.
    #[cold]
    pub fn lack_of(&self, entity: EntityId, part: &str, field: &PlainField) -> Problem {
        let (label, mark) = (self.label(entity), if part.is_empty() { "" } else { "#" });
        let key = format!("{}{mark}{part}", field.component.key);
        match (field.component.get)(&self.components, entity, part) {
            None => Problem::invalid(format!("entity `{label}` has no `{key}`")),
            Some(component) => {
                let depth = (1..=field.steps.len())
                    .find(|&depth| component.at(&field.steps[..depth]).is_none());
                let (name, _) = field.path[depth.unwrap_or(0).saturating_sub(2)];
                Problem::invalid(format!("the `{key}` of `{label}` has no `{name}`"))
                    .help("give it one in the scene")
            }
        }
    }

    /// Gives a plain field a value, and loads any asset that the value names. A whole number is
    /// rounded. A value that a scene could not have is refused, and changes nothing.
    pub fn set_plain(
        &mut self,
        entity: EntityId,
        part: &str,
        field: &PlainField,
        value: Plain,
    ) -> Result<(), Problem> {
        let before =
            self.plain(entity, part, field).ok_or_else(|| self.lack_of(entity, part, field))?;
        let is_whole = match field.shape.when_present() {
            Shape::Array(item, _) => matches!(**item, Shape::Whole),
            shape => matches!(shape, Shape::Whole),
        };
        let value = match value {
            Plain::Number(number) if is_whole => Plain::Number(number.round()),
            Plain::Numbers(all, length) if is_whole => Plain::Numbers(all.map(f64::round), length),
            other => other,
        };
        // Binding can take as long as loading did, so it is not done for a value that has not changed.
        if value == before || self.is_pinned(field.component.key, field.path[0].0) {
            return Ok(());
        }
        let mut written = self.write_plain(entity, part, field, &value);
        if written.is_ok() && is_whole && self.plain(entity, part, field).as_ref() != Some(&value) {
            written = Err(WriteRefusal::DoesNotFit);
        }
        written.map_err(|refusal| {
            // Some of the entity's components may have taken the value before another refused it.
            _ = self.write_plain(entity, part, field, &before);
            self.refusal_of(entity, field, &value, refusal)
        })
    }

    fn write_plain(
        &mut self,
        entity: EntityId,
        part: &str,
        field: &PlainField,
        value: &Plain,
    ) -> Result<(), WriteRefusal> {
        let (ty, write) = (field.component, FieldWrite { steps: &field.steps, value });
        // Other components may be bound to an asset or a choice, as an animation is to a texture.
        let may_affect_others = matches!(field.field.meaning, Meaning::Asset(_))
            || matches!(field.shape.when_present(), Shape::Choice(_));
        // Text may name something, such as a sequence, and only binding checks that.
        if field.effect == Effect::Live && !matches!(value, Plain::Text(_)) {
            return (ty.write)(&mut self.components, entity, part, write);
        }
        self.write_and_rebind(entity, ty, part, write)?;
        if may_affect_others {
            let (all, assets) = (&mut self.components, Arc::make_mut(&mut self.assets));
            for later in &ComponentType::all()[ty.position + 1..] {
                if (later.get)(all, entity, "").is_some() {
                    (later.write_and_rebind)(all, entity, "", None, assets)?;
                }
            }
        }
        Ok(())
    }

    #[cold]
    fn refusal_of(
        &self,
        entity: EntityId,
        field: &PlainField,
        value: &Plain,
        refusal: WriteRefusal,
    ) -> Problem {
        let cannot = format!("`{field}` of `{}` cannot be {value}", self.label(entity));
        match (refusal, field.shape.when_present(), value) {
            (WriteRefusal::Breaks(rule), ..) => Problem::invalid(rule.to_string()),
            (WriteRefusal::Unusable(problem), ..) => problem.unplaced().about(cannot),
            (_, Shape::Choice(words), Plain::Text(word)) => {
                Problem::invalid(cannot).maybe_help(one_of(word, words().iter()))
            }
            _ => Problem::invalid(format!("{cannot}: the field has no room for that value")),
        }
    }
}

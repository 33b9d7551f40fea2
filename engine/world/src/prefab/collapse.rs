use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::{Value, json};

use super::{Flat, Instance, patch};
use crate::EntityDocument;
use crate::json::{Object, to_json};

/// Folds each instance's entities back into it, as their difference from its prefab.
///
/// An override cannot give an entity another parent, so one that has moved is saved as removed
/// from its instance, and as a plain entity.
pub(crate) fn collapse(entities: &[Flat]) -> Vec<Arc<EntityDocument>> {
    let by_id: BTreeMap<_, _> =
        entities.iter().map(|flat| (flat.document.id.as_str(), flat)).collect();
    let in_place = |instance: &Arc<Instance>, position: usize| {
        let flat = *by_id.get(instance.id_of(position).as_str())?;
        let parent = instance.prefab.parent_of(position).map(|parent| instance.id_of(parent));
        // Undoing a removal can bring back a part from before the prefab was last read.
        let is_ours = flat.member.as_ref().is_some_and(|(own, _)| {
            own.written.id == instance.written.id && own.link.source == instance.link.source
        });
        (is_ours && (parent.is_none() || parent == flat.document.parent)).then_some(&*flat.document)
    };
    let attached = |instance: &Arc<Instance>, position: usize| {
        let is_whole = instance
            .prefab
            .with_ancestors(position)
            .all(|above| in_place(instance, above).is_some());
        in_place(instance, position).filter(|_| is_whole)
    };
    let saved = |flat: &Flat| {
        let mut document = match (flat.instance(), &flat.member) {
            (Some(instance), _) => instance.save(|position| attached(instance, position)),
            (_, Some((instance, position))) if attached(instance, *position).is_some() => {
                return None;
            }
            _ => (*flat.document).clone(),
        };
        document.parent = flat.parent_alias.clone().or(flat.document.parent.clone());
        Some(Arc::new(document))
    };
    entities.iter().filter_map(saved).collect()
}

impl Instance {
    fn save<'a>(&self, now: impl Fn(usize) -> Option<&'a EntityDocument>) -> EntityDocument {
        let (prefab, mut saved) = (&self.prefab, (*self.written).clone());
        let mut overrides = self.link.overrides.clone();
        let mut removed = self.link.removed.clone();
        removed.retain(|id| prefab.position_of(id).is_none_or(|position| now(position).is_none()));
        for (position, Flat { document: base, .. }) in prefab.entities.iter().enumerate() {
            let Some(current) = now(position) else {
                let is_topmost =
                    prefab.parent_of(position).is_some_and(|parent| now(parent).is_some());
                if is_topmost && !removed.contains(&base.id) {
                    removed.push(base.id.clone());
                }
                continue;
            };
            let change = overrides.entry(base.id.clone()).or_default();
            let mut rest = current.clone();
            if position == prefab.root {
                claim_for_instance(&mut saved, &mut rest, base, change);
            }
            record(change, base, &rest);
        }
        overrides.retain(|_, change| !change.is_empty());
        if let Some(Value::Object(link)) = &mut saved.prefab {
            set(link, "overrides", (!overrides.is_empty()).then(|| json!(overrides)));
            set(link, "removed", (!removed.is_empty()).then(|| json!(removed)));
        }
        saved
    }
}

/// A root's name, transform and state go on the instance itself, unless an override already has
/// them or only an override can say them. Whatever is claimed is put back to the prefab's in `rest`.
fn claim_for_instance(
    instance: &mut EntityDocument,
    rest: &mut EntityDocument,
    base: &EntityDocument,
    change: &Object,
) {
    fn claim<T: Clone + PartialEq>(
        own: &mut Option<T>,
        now: &mut Option<T>,
        base: &Option<T>,
        is_overridden: bool,
    ) {
        let is_own = now.is_some() && (own.is_some() || (now != base && !is_overridden));
        *own = if is_own { std::mem::replace(now, base.clone()) } else { None };
    }
    claim(&mut instance.name, &mut rest.name, &base.name, change.contains_key("name"));
    let is_overridden = change.contains_key("transform_3d");
    claim(&mut instance.transform, &mut rest.transform, &base.transform, is_overridden);
    let [mut own, mut now, off] = [instance.disabled, rest.disabled, base.disabled]
        .map(|is_disabled| is_disabled.then_some(()));
    claim(&mut own, &mut now, &off, change.contains_key("disabled"));
    (instance.disabled, rest.disabled) = (own.is_some(), now.is_some());
}

/// Rewrites an override to be the difference between `base` and `now`. Any part that is still right
/// is left as it was written.
fn record(change: &mut Object, base: &EntityDocument, now: &EntityDocument) {
    set(change, "name", (now.name != base.name).then(|| json!(now.name)));
    set(change, "disabled", (now.disabled != base.disabled).then(|| json!(now.disabled)));
    let written = EntityDocument::take_transform(&mut change.clone()).ok().flatten();
    let transform = match change.get("transform_3d") {
        Some(as_written) if written == now.transform => as_written.clone(),
        _ => {
            let mut fresh = to_json(&now.transform);
            if let Some(fields) = fresh.as_object_mut() {
                fields.retain(|_, value| *value != false);
            }
            fresh
        }
    };
    set(change, "transform_3d", (now.transform != base.transform).then_some(transform));

    let mut components = patch::difference(&base.components, &now.components);
    for (key, fresh) in &mut components {
        let Some(written) = change.get("components").and_then(|components| components.get(key))
        else {
            continue;
        };
        let only = |payload: Option<&Value>| {
            Object::from_iter(payload.map(|payload| (key.clone(), payload.clone())))
        };
        let mut patched = only(base.components.get(key));
        if patch::merge(&mut patched, &only(Some(written))).is_ok()
            && patched == only(now.components.get(key))
        {
            *fresh = written.clone();
        }
    }
    set(change, "components", (!components.is_empty()).then(|| components.into()));
}

fn set(fields: &mut Object, key: &str, value: Option<Value>) {
    match value {
        Some(value) => fields.insert(key.to_owned(), value),
        None => fields.remove(key),
    };
}

//! The running scripts of a world. Their fields live here, beside it, and are never saved.

mod holdings;
pub(crate) mod properties;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use gullin_decay::{EventId, FunctionId, Message, ScriptId, Value};
use gullin_world::components::Script;
use gullin_world::{EntityId, Store};
use serde::Serialize;
use smallvec::SmallVec;

pub(crate) use holdings::entry_bytes;
use properties::Authored;
pub(crate) use properties::simple as simple_value;

/// The running scripts. Serializing leaves their values out, and [`hash_values`](Self::hash_values)
/// covers those.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Scripts {
    /// Each entity's scripts: its unnamed one, and then its named parts in order of name.
    pub(crate) running: Store<EntityScripts>,
    /// What has been spawned since scripts were last started.
    pub(crate) fresh: Vec<EntityId>,
    /// The messages that wait for delivery.
    #[serde(skip)]
    pub(crate) mail: Mail,
    /// The messages of the round that is being delivered. They are kept here so that their memory
    /// is counted.
    #[serde(skip)]
    pub(crate) being_delivered: Option<Arc<Mail>>,
    /// Whether the scripts have passed a limit on memory or time. No script runs after that.
    pub(crate) are_halted: bool,
    /// How often each event has been emitted.
    pub(crate) fired: BTreeMap<EventId, u64>,
    pub(crate) signals: Store<BTreeMap<Arc<str>, f64>>,
    /// The files whose diagnostics have been reported.
    pub(crate) reported_files: BTreeSet<usize>,
}

/// Messages, each with the entity that sent it.
pub(crate) type Mail = Vec<(Option<EntityId>, Message)>;

/// The scripts of one entity. Nearly always there is one, and then it is not behind a pointer.
pub(crate) type EntityScripts = SmallVec<[Running; 1]>;

/// Identifies one running script, by its entity and its position among that entity's scripts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ScriptSlot {
    pub(crate) entity: EntityId,
    pub(crate) position: usize,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Running {
    pub(crate) script: ScriptId,
    #[serde(skip)]
    pub(crate) update: Option<FunctionId>,
    #[serde(skip)]
    pub(crate) link: Arc<Link>,
    /// Whether it has been given its properties, and so has begun to run.
    pub(crate) has_started: bool,
    /// The values of its fields. This is empty until its initializers have run, and while it is being
    /// called.
    #[serde(skip)]
    pub(crate) fields: Vec<Value>,
    /// What other scripts gave its fields before it started, by position.
    #[serde(skip)]
    pub(crate) presets: BTreeMap<usize, Value>,
    pub(crate) elapsed: f64,
    pub(crate) tweens: Vec<u64>,
}

/// A `sindri.script` component with its names resolved.
#[derive(Debug)]
pub(crate) struct Link {
    /// The name of the part. It is empty for the entity's unnamed script.
    pub(crate) part: Arc<str>,
    pub(crate) component: Script,
    /// The authored properties, each with the position of its field.
    pub(crate) properties: Vec<(usize, Authored)>,
}

impl Scripts {
    #[inline]
    pub(crate) fn at(&mut self, slot: ScriptSlot) -> Option<&mut Running> {
        self.running.get_mut(slot.entity)?.get_mut(slot.position)
    }

    pub(crate) fn script_at(&self, slot: ScriptSlot) -> Option<ScriptId> {
        Some(self.running.get(slot.entity)?.get(slot.position)?.script)
    }

    pub(crate) fn on(&self, entity: EntityId) -> impl Iterator<Item = (ScriptSlot, &Running)> {
        self.running
            .get(entity)
            .into_iter()
            .flatten()
            .enumerate()
            .map(move |(position, running)| (ScriptSlot { entity, position }, running))
    }

    pub(crate) fn find(
        &self,
        entity: EntityId,
        script: ScriptId,
    ) -> Option<(ScriptSlot, &Running)> {
        self.on(entity).find(|(_, running)| running.script == script)
    }

    /// The key of the component that a script runs for.
    pub(crate) fn key_at(&self, slot: ScriptSlot) -> String {
        Link::key(
            self.on(slot.entity).nth(slot.position).map_or("", |(_, running)| &*running.link.part),
        )
    }

    /// The part, the script and the fields of each script that has started on an entity.
    pub(crate) fn fields(
        &self,
        entity: EntityId,
    ) -> impl Iterator<Item = (&str, ScriptId, &[Value])> {
        self.on(entity).map(|(_, running)| (&*running.link.part, running.script, &*running.fields))
    }
}

impl Link {
    /// The key of the `sindri.script` component with this part name.
    pub(crate) fn key(part: &str) -> String {
        if part.is_empty() { "sindri.script".to_owned() } else { format!("sindri.script#{part}") }
    }
}

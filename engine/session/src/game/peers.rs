//! What one script can do to another.

use gullin_decay::{
    Call, Census, Fault, FaultKind, Handle, Host, Message, Overrun, Recipient, ScriptId, Type,
    Value,
};
use gullin_world::EntityId;
use gullin_world::components::Script;

use super::Game;
use crate::state::ThingKind;
use crate::state::scripts::properties::Authored;
use crate::state::scripts::{Running, ScriptSlot, properties};

/// The most messages and events that can wait at once.
const MOST_MAIL: usize = 100_000;

impl Host for Game {
    #[inline]
    fn runs(&self, entity: Handle, script: ScriptId) -> bool {
        EntityId::from_bits(entity.0)
            .is_some_and(|entity| self.scripts.find(entity, script).is_some())
    }

    fn field(
        &mut self,
        entity: Handle,
        script: ScriptId,
        field: usize,
        own: &mut [Value],
    ) -> Result<Value, Fault> {
        let (slot, running) = self.peer(entity, script)?;
        let is_caller = self.caller.slot == Some(slot);
        let held = if is_caller { own.get(field) } else { running.fields.get(field) };
        if let Some(value) = held.filter(|_| running.has_started).or(running.presets.get(&field)) {
            return Ok(value.clone());
        }
        // It has not started, so the value is the one that it will start with.
        let link = running.link.clone();
        let authored = link.properties.iter().find(|(at, _)| *at == field);
        let initial = match (held, authored) {
            (Some(value), _) => value.clone(),
            (None, None | Some((_, Authored::Fields(..)))) => {
                self.initial_value(slot, script, field, own)?
            }
            (None, Some(_)) => Value::Null,
        };
        Ok(match authored {
            Some((_, authored)) => authored.over(&initial, &self.world, slot.entity),
            None => initial,
        })
    }

    fn set_field(
        &mut self,
        entity: Handle,
        script: ScriptId,
        field: usize,
        value: Value,
        own: &mut [Value],
    ) -> Result<(), Fault> {
        let (slot, running) = self.peer(entity, script)?;
        let script = self.code.program.script(script);
        let declared = &script.fields()[field];
        if running.has_started && !declared.mutable {
            return Err(Fault::new(
                FaultKind::Immutable,
                format!(
                    "`{}` is a `let`, and `{}` has already started",
                    declared.name,
                    script.name()
                ),
            ));
        }
        match self.scripts.at(slot) {
            Some(running) if running.has_started && self.caller.slot == Some(slot) => {
                own[field] = value
            }
            Some(running) if running.has_started => running.fields[field] = value,
            Some(running) => _ = running.presets.insert(field, value),
            None => {}
        }
        Ok(())
    }

    fn post(&mut self, message: Message) -> Result<(), Fault> {
        if self.scripts.mail.len() >= MOST_MAIL {
            return Err(Fault::host(format!(
                "{MOST_MAIL} messages and events are already waiting"
            )));
        }
        if let Recipient::Handlers(event) = message.to {
            *self.scripts.fired.entry(event).or_default() += 1;
            if let Some(reached) = &mut self.reached {
                reached.note(ThingKind::Event, "", &[self.code.program.event_name(event)]);
            }
        }
        self.note_sending();
        self.scripts.mail.push((self.caller.slot.map(|slot| slot.entity), message));
        Ok(())
    }

    #[inline]
    fn state(&self, key: usize) -> Option<f64> {
        self.board.numbers.get(key).copied()
    }

    #[inline]
    fn set_state(&mut self, key: usize, value: f64) -> Result<(), Fault> {
        self.board
            .numbers
            .get_mut(key)
            .map(|number| *number = value)
            .ok_or_else(|| Fault::host("this game has no such state"))
    }

    fn count_held(&self, census: &mut Census) {
        self.count_script_memory(census);
    }

    #[inline]
    fn take_growth(&mut self) -> u64 {
        std::mem::take(&mut self.linked_bytes)
    }

    #[inline]
    fn count(&mut self, probe: usize) {
        if let Some(count) = self.reached.as_mut().and_then(|reached| reached.counts.get_mut(probe))
        {
            *count += 1;
        }
    }

    #[inline]
    fn wants_pauses(&self) -> bool {
        self.watch.is_some()
    }

    fn pause(&mut self, stack: Vec<Call>, fields: &[Value]) {
        self.look(Some(fields), super::watching::Activity::Script(stack));
    }

    fn overrun(&mut self, overrun: Overrun) -> Fault {
        self.fault_for(overrun)
    }
}

impl Game {
    /// Gives an `@export` field of a script that has not started the value to start with.
    pub(crate) fn set_property(
        &mut self,
        entity: EntityId,
        name: &str,
        value: Value,
    ) -> Result<(), Fault> {
        let program = self.code.program.clone();
        let has_it = |(_, running): &(ScriptSlot, &Running)| {
            program.script(running.script).fields().iter().any(|field| *field.name == *name)
        };
        let found = self.scripts.on(entity).find(has_it).or(self.scripts.on(entity).next());
        let (slot, running) = found.ok_or_else(|| {
            Fault::host(format!("entity `{}` runs no script", self.world.label(entity)))
        })?;
        let script = program.script(running.script);
        let position =
            properties::exported(script, name).map_err(|problem| Fault::host(problem.summary()))?;
        if running.has_started {
            return Err(Fault::host(format!(
                "`{}` has already started; reach its fields with `{0}.on(..)`",
                script.name()
            )));
        }
        let ty = &script.fields()[position].ty;
        let value = match (ty, &value) {
            (Type::Enum(of), Value::Text(name)) => of.variant(name).unwrap_or(value),
            _ => value,
        };
        if !ty.admits(&value) {
            return Err(value.is_not(FaultKind::Host, &format!("a `{ty}` for `{name}`")));
        }
        if let Some(running) = self.scripts.at(slot) {
            _ = running.presets.insert(position, value.clone());
        }
        Ok(())
    }

    /// The number that a property was authored as, or was given before its script started.
    pub(crate) fn property_number(&self, entity: EntityId, name: &str) -> Option<f64> {
        let own = self.scripts.on(entity).find(|(slot, running)| {
            self.caller.slot == Some(*slot)
                && running.link.component.properties().contains_key(name)
        });
        let preset = self
            .scripts
            .on(entity)
            .filter(|(slot, _)| own.is_none_or(|(own, _)| own == *slot))
            .find_map(|(_, running)| {
                let fields = self.code.program.script(running.script).fields();
                running
                    .presets
                    .iter()
                    .find(|(at, _)| fields[**at].exported && *fields[**at].name == *name)
            });
        let components = self
            .world
            .get::<Script>(entity)
            .into_iter()
            .chain(self.world.parts(entity).map(|(_, script)| script));
        match preset {
            Some((_, Value::Number(number))) => Some(*number),
            Some(_) => None,
            None => own
                .map(|(_, running)| &running.link.component)
                .into_iter()
                .chain(components)
                .find_map(|script| script.properties().get(name))?
                .as_f64(),
        }
    }

    fn peer(&self, entity: Handle, script: ScriptId) -> Result<(ScriptSlot, &Running), Fault> {
        let (entity, name) = (self.entity(entity)?, self.code.program.script(script).name());
        // One entity may run a script twice, and then each of the two reaches the first.
        match self.scripts.find(entity, script) {
            Some(found) => Ok(found),
            None => Err(Fault::new(
                FaultKind::UnknownPath,
                format!("entity `{}` does not run `{name}`", self.world.label(entity)),
            )),
        }
    }
}

//! Carrying running scripts over to code that has been compiled again.

use std::collections::BTreeSet;
use std::sync::Arc;

use gullin_decay::{Program, Type, Value};

use super::Pass;
use crate::game::Game;
use crate::state::scripts::Scripts;

impl Scripts {
    /// A copy of the scripts' state, without anything that refers to positions in the old program.
    pub(crate) fn without_code(&self, before: &Program, now: &Program) -> Self {
        let fired = before
            .event_names()
            .filter_map(|name| Some((now.event(name)?, *self.fired.get(&before.event(name)?)?)));
        Self { signals: self.signals.clone(), fired: fired.collect(), ..Self::default() }
    }
}

impl Pass<'_> {
    /// Each script that had started in the old game runs its initializers, and then takes its variables back.
    pub(crate) fn resume(mut self, old: &Game) {
        for slot in self.game.slots().collect::<Vec<_>>() {
            let is_in_scene = self.game.world.is_in_scene(slot.entity);
            let Some(running) = self.game.scripts.at(slot) else { continue };
            let (id, script) = (running.script, self.program.script(running.script));
            let mut earlier = old
                .scripts
                .on(slot.entity)
                .map(|(_, running)| (running, old.code.program.script(running.script)));
            let Some((earlier, declared)) = earlier.find(|(before, declared)| {
                before.has_started
                    && before.link.part == running.link.part
                    && declared.name() == script.name()
            }) else {
                continue;
            };
            for (at, field) in script.fields().iter().enumerate() {
                let Some(position) =
                    declared.fields().iter().position(|old| old.name == field.name)
                else {
                    continue;
                };
                let [before, now] = [&earlier.link, &running.link]
                    .map(|link| link.component.properties().get(&*field.name));
                // An id is looked up in the scene being played, which may not be this script's.
                let names_entities = running
                    .link
                    .properties
                    .iter()
                    .any(|(own, authored)| *own == at && authored.names_entities());
                let is_left_as_it_is = names_entities && !is_in_scene;
                let kept = if (field.mutable || is_left_as_it_is) && before == now {
                    earlier.fields.get(position)
                } else {
                    earlier.presets.get(&position)
                };
                running.presets.extend(
                    kept.filter(|value| {
                        still_fits(self.program, &field.ty, value, &mut BTreeSet::new())
                    })
                    .map(|value| (at, value.clone())),
                );
            }
            (running.elapsed, running.tweens) = (earlier.elapsed, earlier.tweens.clone());
            self.game.caller.become_script(slot, id, 0.0, earlier.elapsed);
            let mut fields = Vec::new();
            let result = self.initialize(slot, &mut fields);
            // A variable that was carried over is held as a preset only until its script starts.
            // Otherwise it would survive the next reload too.
            let presets = self.game.scripts.at(slot).map(|running| &mut running.presets);
            if let Some(all) = presets {
                all.retain(|at, _| !script.fields()[*at].mutable);
            }
            self.finish(slot, fields, result);
        }
        // A tween goes with its script, which may have been removed, renamed or switched off.
        let kept: BTreeSet<_> = self.game.scripts.tweens().collect();
        for tween in old.scripts.tweens().filter(|tween| !kept.contains(tween)) {
            self.game.sim.tweens.remove(tween);
        }
    }
}

/// Whether a value from before a reload is still of its field's type. A struct may have kept the
/// names of its fields and changed their types.
///
/// `seen` holds the address of each shared part that has been checked, so that none is checked
/// twice.
fn still_fits(program: &Program, ty: &Type, value: &Value, seen: &mut BTreeSet<usize>) -> bool {
    let address = match value {
        Value::List(list) => Arc::as_ptr(list).addr(),
        Value::Map(map) => Arc::as_ptr(map).addr(),
        Value::Struct(record) => Arc::as_ptr(record).addr(),
        _ => return ty.admits(value),
    };
    let is_new = seen.insert(address);
    let mut fits = |ty: &Type, part: &Value| still_fits(program, ty, part, seen);
    ty.admits(value)
        && match value {
            _ if !is_new => true,
            Value::List(list) => list.items().iter().all(|item| fits(&Type::Unknown, item)),
            Value::Map(map) => map
                .entries()
                .all(|(key, item)| fits(&Type::Unknown, key) && fits(&Type::Unknown, item)),
            Value::Struct(record) => {
                let declared = program.fields_of(record.shape());
                declared.iter().zip(record.fields()).all(|(field, value)| fits(&field.ty, value))
            }
            _ => true,
        }
}

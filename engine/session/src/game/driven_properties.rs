//! Giving a running script the properties that a sequence track has written.

use std::sync::Arc;

use gullin_world::components::Script;
use gullin_world::{EntityId, NumberPath};

use super::Game;
use crate::state::scripts::{Link, properties};

impl Game {
    /// Gives a script's field the value that its property has now. The script does not start again.
    pub(crate) fn follow_property(&mut self, entity: EntityId, path: &NumberPath) {
        let Some((part, name)) = path.script_property() else { return };
        let component =
            self.world.part::<Script>(entity, Some(part).filter(|part| !part.is_empty()));
        let mut scripts = self.scripts.running.get_mut(entity).into_iter().flatten();
        let (Some(component), Some(running)) =
            (component, scripts.find(|running| *running.link.part == *part))
        else {
            return;
        };
        let (program, mut all) = (&self.code.program, Vec::new());
        for (own_name, json) in component.properties() {
            let script = program.script(running.script);
            // Only a number has changed since these were resolved, so each still resolves.
            let Ok((position, value)) = properties::resolve(
                program,
                script,
                own_name,
                json,
                &mut properties::Named::default(),
            ) else {
                return;
            };
            if own_name == name
                && let Some(field) = running.fields.get_mut(position)
            {
                *field = value.over(field, &self.world, entity);
            }
            all.push((position, value));
        }
        // The running script keeps a copy of its component. If that were out of date, the next edit
        // would restart the script.
        let part = running.link.part.clone();
        running.link = Arc::new(Link { part, component: component.clone(), properties: all });
    }
}

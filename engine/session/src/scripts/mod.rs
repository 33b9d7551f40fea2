//! The running scripts of a world. Their fields live here, beside it, and are never saved.

mod link;
mod messages;
mod properties;

use std::collections::BTreeSet;
use std::sync::Arc;

use gullin_decay::{FunctionId, Handle, Instance, Machine, Program, RuntimeError, Value};
use gullin_world::components::Script;
use gullin_world::{EntityId, Problem, SourceFile};
use serde::Serialize;

pub use messages::{check_script, compile_problem, runtime_problem};

use crate::game::{Caller, Game};
use crate::host::API;

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Scripts {
    #[serde(skip)]
    code: Arc<Code>,
    /// In list order, which is the order they run in.
    running: Vec<Running>,
    /// The file and offset of each failure already reported. One is enough, not sixty a second.
    reported: BTreeSet<(String, usize)>,
    warned_of_ui_image: bool,
}

#[derive(Debug)]
struct Code {
    program: Program,
    files: Vec<SourceFile>,
    /// The components that it was compiled and linked for, in list order.
    components: Vec<(EntityId, Script)>,
    /// What was wrong with them.
    complaints: BTreeSet<String>,
}

/// One entity's script.
#[derive(Clone, Debug, Serialize)]
struct Running {
    entity: EntityId,
    #[serde(skip)]
    link: Arc<Link>,
    /// None until its initializers have run.
    fields: Option<Vec<Value>>,
    elapsed: f64,
}

/// What a `sindri.script` component comes to once its names are resolved.
#[derive(Debug)]
struct Link {
    /// A position among the program's scripts.
    script: usize,
    start: Option<FunctionId>,
    update: Option<FunctionId>,
    /// Authored values, each with its field's position.
    properties: Vec<(usize, Value)>,
}

impl Scripts {
    /// Runs every enabled script on an active entity. One that fails stops only itself.
    pub(crate) fn tick(&mut self, game: &mut Game, machine: &mut Machine, delta: f64) {
        for running in &mut self.running {
            let (entity, world) = (running.entity, &game.world);
            if !world.is_active(entity)
                || !world.get::<Script>(entity).is_some_and(|script| script.enabled)
            {
                continue;
            }
            let result = running.tick(&self.code.program, game, machine, delta);
            let name = self.code.program.scripts()[running.link.script].name();
            if game.caller.reached_ui_image.get()
                && !std::mem::replace(&mut self.warned_of_ui_image, true)
            {
                let warning = Problem::warning(format!(
                    "script `{name}` reaches a UI image through `sprite`"
                ))
                .note("since scene format 8, a sprite on the screen is a `sindri.ui.image`")
                .help("write `ui_image.tint` and `ui_image.layer` instead");
                game.report(game.world.blame(
                    entity,
                    &["components", "sindri.script", "script"],
                    warning,
                ));
            }
            if let Err(error) = result
                && self.reported.insert((
                    self.code.files[error.file].name().to_owned(),
                    error.span.range().start,
                ))
            {
                let place = self.code.files[error.file].place(error.span.range());
                let (label, frame) = (game.world.label(entity), game.frame + 1);
                let context = format!("in script `{name}`, on entity `{label}`, in frame {frame}");
                game.report(runtime_problem(&error, place).note(context));
            }
        }
        self.running.retain(|running| game.world.exists(running.entity));
    }

    /// The name and value of each field of each script that has started.
    pub(crate) fn fields(&self) -> impl Iterator<Item = (EntityId, &str, &Value)> {
        self.running.iter().flat_map(|running| {
            let declared = self.code.program.scripts()[running.link.script].fields();
            let values = declared.iter().zip(running.fields.iter().flatten());
            values.map(|(field, value)| (running.entity, field.name.as_str(), value))
        })
    }
}

impl Running {
    fn tick(
        &mut self,
        program: &Program,
        game: &mut Game,
        machine: &mut Machine,
        delta: f64,
    ) -> Result<(), RuntimeError> {
        let (this, link, elapsed) =
            (Handle(self.entity.to_bits()), &self.link, self.elapsed + delta);
        game.caller = Caller { entity: Some(self.entity), delta, elapsed, ..Caller::default() };
        let mut call = |function: Option<FunctionId>, fields: &mut [Value], arguments: &[Value]| {
            let Some(function) = function else { return Ok(()) };
            machine
                .call(program, &API, game, Instance { this, fields }, function, arguments)
                .map(drop)
        };
        let is_first = self.fields.is_none();
        let fields = match &mut self.fields {
            Some(fields) => fields,
            // If an initializer fails there is no instance yet, and the next tick tries again.
            empty => {
                let script = &program.scripts()[link.script];
                let mut fields = script.blank_fields();
                call(Some(script.initializer()), &mut fields, &[])?;
                link.properties.iter().for_each(|(field, value)| fields[*field] = value.clone());
                empty.insert(fields)
            }
        };
        self.elapsed = elapsed;
        call(link.start.filter(|_| is_first), fields, &[])?;
        call(link.update, fields, &[Value::Number(delta)])
    }
}

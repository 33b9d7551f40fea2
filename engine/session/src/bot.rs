//! Scripts that play a game: they read it, and can only give it input.

use std::collections::BTreeSet;

use gullin_decay::{Access, FunctionId, Handle, Instance, ScriptId, Value};
use gullin_sim::{Control, STEP_SECONDS};
use gullin_world::{Problem, Problems, SourceFile};

use crate::host::API;
use crate::{Codebase, Session};

/// A compiled file with one script in it. Its `update` runs before each frame.
#[derive(Clone, Debug)]
pub struct Bot {
    code: Codebase,
    script: ScriptId,
}

/// One run of a bot, with the values of its script's fields.
#[derive(Debug)]
pub struct Driver<'a> {
    bot: &'a Bot,
    fields: Vec<Value>,
    has_started: bool,
}

impl Bot {
    /// Compiles a bot against a game's scripts. It fails if the bot has any error.
    pub fn compile(game: &Codebase, file: SourceFile) -> Result<Self, Problems> {
        let (position, code) = (game.program.files(), game.with(Access::Bot, vec![file.clone()]));
        code.require_sound([position])?;
        match code
            .program
            .scripts()
            .filter(|(_, script)| script.file() == position)
            .collect::<Vec<_>>()[..]
        {
            [(id, script)] if script.function("update").is_some() => {
                code.require_sound(script.blocked_by().iter().copied())?;
                Ok(Self { script: id, code: code.clone() })
            }
            _ => {
                Err(Problem::invalid("a bot's file must have exactly one script, with an `update`")
                    .at(file.whole())
                    .help(
                        "write `script Player { fn update(dt: number) { Bot.hold(\"Space\"); } }`",
                    )
                    .into())
            }
        }
    }

    /// Starts a new run of the bot.
    pub fn driver(&self) -> Driver<'_> {
        Driver {
            bot: self,
            fields: self.code.program.script(self.script).blank_fields(),
            has_started: false,
        }
    }
}

impl Driver<'_> {
    /// Calls the bot, and returns the keys and actions that it wants held during the next frame.
    pub fn decide(&mut self, session: &mut Session) -> Result<BTreeSet<Control>, Problem> {
        let Bot { code, script } = self.bot;
        let script = code.program.script(*script);
        session.call_from_outside();
        session.machine.note_growth(script.run_down_timers(&mut self.fields, STEP_SECONDS.into()));
        let mut call = |function: FunctionId, arguments: &[Value]| {
            let instance = Instance { this: Handle::NULL, fields: &mut self.fields };
            let result = session.machine.call(
                &code.program,
                &API,
                &mut session.game,
                instance,
                function,
                arguments,
            );
            result.map(drop).map_err(|error| code.runtime_problem(&error))
        };
        if !std::mem::replace(&mut self.has_started, true) {
            [Some(script.initializer()), script.function("start")]
                .into_iter()
                .flatten()
                .try_for_each(|function| call(function, &[]))?;
        }
        script
            .function("update")
            .map_or(Ok(()), |update| call(update, &[Value::Number(STEP_SECONDS.into())]))?;
        Ok(std::mem::take(&mut session.game.caller.held))
    }
}

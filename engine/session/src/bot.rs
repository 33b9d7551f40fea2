//! Scripts that play a game: they read it, and can only give it input.

use std::collections::BTreeSet;

use gullin_decay::{FunctionId, Handle, Instance, Program, Value};
use gullin_sim::{Key, STEP_SECONDS};
use gullin_world::{Problem, Problems, SourceFile};

use crate::host::BOT_API;
use crate::{Session, compile_problem, runtime_problem};

/// A compiled file with one script in it. Its `update` runs before each frame.
#[derive(Debug)]
pub struct Bot {
    program: Program,
    file: SourceFile,
}

/// One bot's fields as it plays.
#[derive(Debug)]
pub struct Driver<'a> {
    bot: &'a Bot,
    fields: Vec<Value>,
    has_started: bool,
}

impl Bot {
    /// Compiles a bot. Any diagnostic, even a warning, refuses it.
    pub fn compile(file: SourceFile) -> Result<Self, Problems> {
        let (program, diagnostics) = Program::compile(&BOT_API, &[file.text()]);
        if !diagnostics.is_empty() {
            let problems =
                diagnostics.iter().map(|it| compile_problem(it, file.place(it.span.range())));
            return Err(Problems(problems.collect()));
        }
        match program.scripts() {
            [script] if script.function("update").is_some() => Ok(Self { program, file }),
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

    /// A fresh run of it.
    pub fn driver(&self) -> Driver<'_> {
        Driver { bot: self, fields: self.program.scripts()[0].blank_fields(), has_started: false }
    }
}

impl Driver<'_> {
    /// The keys that it wants down during the next frame.
    pub fn decide(&mut self, session: &mut Session) -> Result<BTreeSet<Key>, Problem> {
        let Bot { program, file } = self.bot;
        let script = &program.scripts()[0];
        session.call_from_outside();
        let mut call = |function: FunctionId, arguments: &[Value]| {
            let instance = Instance { this: Handle::NULL, fields: &mut self.fields };
            let result = session.machine.call(
                program,
                &BOT_API,
                &mut session.game,
                instance,
                function,
                arguments,
            );
            result
                .map(drop)
                .map_err(|error| runtime_problem(&error, file.place(error.span.range())))
        };
        if !std::mem::replace(&mut self.has_started, true) {
            [Some(script.initializer()), script.function("start")]
                .into_iter()
                .flatten()
                .try_for_each(|it| call(it, &[]))?;
        }
        script
            .function("update")
            .map_or(Ok(()), |it| call(it, &[Value::Number(STEP_SECONDS.into())]))?;
        Ok(std::mem::take(&mut session.game.caller.held))
    }
}

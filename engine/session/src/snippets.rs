//! A test's own Decay, run against what the game's scripts can reach, and `Test`.

use gullin_decay::{Comparison, RuntimeError, Snippet, Value};
use gullin_sim::STEP_SECONDS;

use crate::Session;
use crate::game::{Caller, Watch, Watched, Write};
use crate::host::API;

impl Session {
    /// Runs a snippet that its [`code`](Self::code) compiled. Only statements can change the session.
    pub fn run(
        &mut self,
        snippet: &Snippet,
        variables: &mut [Value],
    ) -> Result<Value, RuntimeError> {
        self.call_from_outside();
        let result = snippet.run(&mut self.machine, &API, &mut self.game, variables);
        self.game.refresh_styles();
        result
    }

    /// The comparisons that help to make a condition false, each with the values of its two sides.
    pub fn explain(&mut self, condition: &Snippet, variables: &mut [Value]) -> Vec<Comparison> {
        self.call_from_outside();
        condition.explain(&mut self.machine, &API, &mut self.game, variables)
    }

    /// The value of a watched expression, unless it cannot be worked out now.
    pub fn value_of(&mut self, watched: &Watched) -> Option<Value> {
        self.run(&watched.snippet, &mut watched.variables.clone()).ok()
    }

    /// Steps, and lists each change to some expressions on the way. A script's statements are told
    /// apart only if the code is [counting](crate::Codebase::compile_counting).
    pub fn step_finding_writers(&mut self, expressions: &[Watched]) -> Vec<Write> {
        let values =
            expressions.iter().map(|watched| (watched.clone(), self.value_of(watched))).collect();
        self.game.watch = Some(Box::new(Watch::new(&API, self.machine.clone(), values)));
        self.step();
        self.game.turn_to("");
        self.game.watch.take().map_or_else(Vec::new, |watch| watch.writes)
    }

    /// Prepares for a call that no script makes. Its `Time.elapsed` is that of the whole run.
    pub(crate) fn call_from_outside(&mut self) {
        self.game.spawned = 0;
        let delta = f64::from(STEP_SECONDS);
        self.game.caller =
            Caller { delta, elapsed: delta * self.game.sim.steps as f64, ..Caller::default() };
    }

    /// What the last expression, statements or bot to run asked for by name.
    pub fn take_lookups(&mut self) -> impl Iterator<Item = crate::Lookup> + use<> {
        self.game.caller.lookups.take().into_iter()
    }
}

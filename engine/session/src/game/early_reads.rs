//! Reading a field of a script that has not started, which takes running its initializers.
//!
//! Initializers that only read are run just for the answer, so asking changes nothing. Those that
//! change the game, as drawing a random number does, must run only once. For a script that asks they
//! run early and their results are kept, and for a test they run on a copy of the game.

use gullin_decay::{
    Api, Census, Fault, FaultKind, Handle, Instance, Limits, Machine, ScriptId, Value,
};

use super::{Caller, Game};
use crate::state::scripts::ScriptSlot;

/// The most scripts whose initializers can be waiting on one another.
const DEEPEST: u32 = 16;

/// What a game needs to run initializers in the middle of another call.
#[derive(Clone)]
pub(crate) struct EarlyReads {
    api: &'static Api<Game>,
    /// A machine to use again, since a new one allocates all of its registers.
    spare: Option<Box<Machine>>,

    depth: u32,
    /// Whether the outermost read is a test's, and so must not change the game.
    is_for_test: bool,
    /// The operations that the outermost read has left, for all the initializers that it leads to.
    operations_left: u64,
}

impl EarlyReads {
    pub(crate) fn new(api: &'static Api<Game>) -> Self {
        Self { api, spare: None, depth: 0, is_for_test: false, operations_left: 0 }
    }
}

impl std::fmt::Debug for EarlyReads {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("EarlyReads").finish_non_exhaustive()
    }
}

impl Game {
    /// The value that its initializer gives a field. `own` is the fields of the calling script.
    #[cold]
    pub(super) fn initial_value(
        &mut self,
        slot: ScriptSlot,
        script: ScriptId,
        field: usize,
        own: &mut [Value],
    ) -> Result<Value, Fault> {
        let program = self.code.program.clone();
        let only_reads = program.only_reads(program.script(script).initializer());
        if self.early_reads.depth == 0 {
            self.early_reads.is_for_test = self.caller.slot.is_none();
        }
        if !only_reads && self.early_reads.is_for_test {
            return Ok(self.clone().run_initializers(slot, script)?.swap_remove(field));
        }
        // The caller's fields go back to their usual place meanwhile, for the initializers to reach.
        let caller = self.caller.slot;
        if let Some(running) = caller.and_then(|caller| self.scripts.at(caller)) {
            running.fields = own.to_vec();
        }
        // A run that is only for the answer does not count as reaching that code.
        let reached = self.reached.take_if(|_| only_reads);
        let result = self.run_initializers(slot, script);
        self.reached = reached.or(self.reached.take());
        if let Some(running) = caller.and_then(|caller| self.scripts.at(caller)) {
            own.swap_with_slice(&mut std::mem::take(&mut running.fields));
        }
        let fields = result?;
        let value = fields[field].clone();
        if let Some(running) = self.scripts.at(slot).filter(|_| !only_reads) {
            running.fields = fields;
        }
        Ok(value)
    }

    fn run_initializers(&mut self, slot: ScriptSlot, id: ScriptId) -> Result<Vec<Value>, Fault> {
        let (program, early) = (self.code.program.clone(), &mut self.early_reads);
        let (script, api) = (program.script(id), early.api);
        if early.depth == DEEPEST {
            let message =
                format!("the initializers of more than {DEEPEST} scripts wait on one another");
            return Err(Fault::new(FaultKind::CallDepthExceeded, message));
        }
        if early.depth == 0 {
            early.operations_left = Limits::default().operations;
        }
        let mut machine = early.spare.take().unwrap_or_default();
        machine.limits = super::script_memory::limits_of(self.limits);
        (machine.limits.operations, machine.spent) = (early.operations_left, 0);
        early.depth += 1;

        // The script sees the time that it would see as it starts.
        let (mut fields, mut caller) = (script.blank_fields(), Caller::default());
        let delta = f64::from(self.sim.clock.seconds_for(&self.world, slot.entity));
        caller.become_script(slot, id, delta, delta);
        let (caller, watch) = (std::mem::replace(&mut self.caller, caller), self.watch.take());
        let instance = Instance { this: Handle(slot.entity.to_bits()), fields: &mut fields };
        let result = machine.perform(&program, api, self, instance, script.initializer(), &[]);
        (self.caller, self.watch) = (caller, watch);

        let early = &mut self.early_reads;
        early.depth -= 1;
        early.operations_left = early.operations_left.saturating_sub(machine.spent);
        early.spare = Some(machine);
        let mut census = Census::default();
        census.add_all(&fields);
        self.linked_bytes += census.bytes();
        result.map(|()| fields).map_err(|error| {
            let message =
                format!("`{}` has not started, and its initializers fail: {error}", script.name());
            Fault::new(error.fault.kind(), message)
        })
    }
}

//! One step's worth of scripts: each in list order, then what they spawned, then their messages.

use std::collections::BTreeMap;
use std::sync::Arc;

use gullin_decay::{
    FaultKind, FunctionId, Handle, Host, Instance, Machine, Message, Program, Recipient,
    RuntimeError, Value,
};
use gullin_world::{EntityId, Problem};

use crate::game::Game;
use crate::host::API;
use crate::state::Output;
use crate::state::scripts::ScriptSlot;

/// The most rounds of spawning that leads to more spawning, or of messages that lead to more
/// messages, within one step.
const MOST_ROUNDS: usize = 8;

/// The most messages that are delivered in one step. One event can reach every script, and each of
/// those can emit another.
const MOST_DELIVERIES: usize = 1_000_000;

/// All that changes between one script's turn and the next one's first statement.
const TIMERS: &str = "a timer running down";

pub(crate) struct Pass<'a> {
    pub(crate) game: &'a mut Game,
    pub(crate) machine: &'a mut Machine,
    pub(crate) program: &'a Program,

    pub(crate) profiler: Option<Profiler<'a>>,
}

/// A profiler's callback. It is given a script's name when a call begins, and `None` when the call
/// ends.
pub(crate) type Profiler<'a> = &'a mut dyn FnMut(Option<&str>);

impl Pass<'_> {
    /// Runs every script for one step. `slots` is working memory. A script that fails stops only
    /// itself, unless it passes a limit.
    pub(crate) fn run(mut self, slots: &mut Vec<ScriptSlot>) {
        self.game.turn_to(TIMERS);
        self.game.spawned = 0;
        self.game.scripts.fresh.clear();
        self.machine.note_growth(self.game.take_growth());
        slots.clear();
        for slot in self.game.slots() {
            slots.push(slot);
        }
        for &slot in slots.iter() {
            self.tick(slot);
        }
        self.start_spawned();
        self.deliver_mail();
        self.game.scripts.being_delivered = None;
    }

    /// Starts the scripts of what the engine has spawned since [`run`](Self::run), and delivers
    /// their messages.
    pub(crate) fn start_late_spawns(mut self) {
        self.machine.note_growth(self.game.take_growth());
        self.start_spawned();
        self.deliver_mail();
        self.game.scripts.being_delivered = None;
    }

    fn start_spawned(&mut self) {
        for round in 0..=MOST_ROUNDS {
            let fresh = std::mem::take(&mut self.game.scripts.fresh);
            let game = &*self.game;
            let mut slots: Vec<_> = fresh
                .iter()
                .filter(|&&entity| game.world.is_active(entity))
                .flat_map(|&entity| game.scripts.on(entity))
                .map(|(slot, _)| slot)
                .collect();
            slots.sort_by_key(|slot| game.world.rank(slot.entity));
            let Some(first) = slots.first() else { return };
            if round == MOST_ROUNDS {
                let message =
                    format!("spawned scripts were still spawning after {MOST_ROUNDS} rounds");
                let problem = Problem::invalid(message)
                    .with_code("SpawnCascade")
                    .help("a prefab's script may be spawning that prefab as soon as it starts");
                return self.report_runaway(Some(first.entity), problem);
            }
            for slot in slots {
                self.tick(slot);
            }
        }
    }

    fn deliver_mail(&mut self) {
        let mut deliveries = 0;
        for round in 0..=MOST_ROUNDS {
            let (mail, mut listeners) =
                (std::mem::take(&mut self.game.scripts.mail), BTreeMap::new());
            if mail.is_empty() {
                return;
            }
            let mail = Arc::new(mail);
            self.game.scripts.being_delivered = Some(mail.clone());
            for &(sender, Message { to, ref arguments }) in mail.iter() {
                if self.game.scripts.are_halted {
                    self.game.scripts.mail.clear();
                    return;
                }
                if round == MOST_ROUNDS || deliveries > MOST_DELIVERIES {
                    self.game.scripts.mail.clear();
                    let message = format!(
                        "messages and events had not settled after {round} rounds and {deliveries} deliveries, so the rest were dropped"
                    );
                    let problem = Problem::invalid(message)
                        .with_code("MessageCascade")
                        .help("two scripts may be answering each other for ever");
                    return self.report_runaway(sender, problem);
                }
                let game = &*self.game;
                let calls = match to {
                    Recipient::Script(entity, script, function) => {
                        let slot = EntityId::from_bits(entity.0)
                            .and_then(|entity| game.scripts.find(entity, script));
                        &Vec::from_iter(slot.map(|(slot, _)| (slot, function)))
                    }
                    Recipient::Handlers(event) => listeners.entry(event).or_insert_with(|| {
                        let handler = |slot: ScriptSlot| {
                            Some((
                                slot,
                                self.program
                                    .script(game.scripts.script_at(slot)?)
                                    .handler(event)?,
                            ))
                        };
                        game.slots().filter_map(handler).collect::<Vec<_>>()
                    }),
                };
                deliveries += calls.len();
                self.game.note_delivery(sender);
                for &(slot, function) in calls {
                    self.deliver(slot, function, arguments);
                }
                self.game.note_delivery(None);
            }
            self.start_spawned();
        }
    }

    fn deliver(&mut self, slot: ScriptSlot, function: FunctionId, arguments: &[Value]) {
        let game = &mut *self.game;
        if game.scripts.are_halted {
            return;
        }
        let Some(running) = game
            .scripts
            .at(slot)
            .filter(|running| running.has_started && game.world.is_active(slot.entity))
        else {
            return;
        };
        game.caller.become_script(slot, running.script, 0.0, running.elapsed);
        let mut fields = std::mem::take(&mut running.fields);
        let result = self.call(slot, &mut fields, Some(function), arguments);
        self.finish(slot, fields, result);
    }

    #[inline(always)]
    fn tick(&mut self, slot: ScriptSlot) {
        let game = &mut *self.game;
        let delta = f64::from(game.sim.clock.seconds_for(&game.world, slot.entity));
        if game.scripts.are_halted {
            return;
        }
        let Some(running) = game.scripts.at(slot).filter(|_| game.world.is_active(slot.entity))
        else {
            return;
        };
        running.elapsed += delta;
        game.caller.become_script(slot, running.script, delta, running.elapsed);
        let (script, update) = (running.script, running.update);
        let mut fields = std::mem::take(&mut running.fields);
        let result = if running.has_started {
            if !running.tweens.is_empty() {
                self.advance_tweens(slot, &fields, delta);
            }
            let bytes = self.program.script(script).run_down_timers(&mut fields, delta);
            self.machine.note_growth(bytes);
            Ok(())
        } else {
            self.start(slot, &mut fields)
        };
        let result =
            result.and_then(|()| self.call(slot, &mut fields, update, &[Value::Number(delta)]));
        self.finish(slot, fields, result);
    }

    fn advance_tweens(&mut self, slot: ScriptSlot, fields: &[Value], delta: f64) {
        let game = &mut *self.game;
        game.turn_with_fields("a tween", fields);
        if let Some(running) = game.scripts.at(slot) {
            running.tweens.retain(|&tween| game.sim.tweens.advance(tween, delta, game.sim.steps));
        }
        game.turn_with_fields(TIMERS, fields);
    }

    #[cold]
    fn start(&mut self, slot: ScriptSlot, fields: &mut Vec<Value>) -> Result<(), RuntimeError> {
        self.initialize(slot, fields)?;
        let start = self
            .game
            .scripts
            .script_at(slot)
            .and_then(|id| self.program.script(id).function("start"));
        self.call(slot, fields, start, &[])
    }

    pub(super) fn initialize(
        &mut self,
        slot: ScriptSlot,
        fields: &mut Vec<Value>,
    ) -> Result<(), RuntimeError> {
        let Some(script) = self.game.scripts.script_at(slot).map(|id| self.program.script(id))
        else {
            return Ok(());
        };
        // Its initializers have run already if another script needed their results.
        let initializer = fields.is_empty().then(|| script.initializer());
        fields.resize(script.fields().len(), Value::Null);
        let result = self.call(slot, fields, initializer, &[]);
        let game = &mut *self.game;
        game.turn_to("the start of its script");
        let Some(running) = game.scripts.at(slot) else { return result };
        if result.is_err() {
            // The script has not started, so its tweens are dropped and the next step tries again.
            for tween in running.tweens.drain(..) {
                game.sim.tweens.remove(tween);
            }
            running.elapsed = 0.0;
            fields.clear();
            return result;
        }
        for (at, authored) in &running.link.properties {
            fields[*at] = authored.over(&fields[*at], &game.world, slot.entity);
        }
        for (at, value) in &running.presets {
            fields[*at] = value.clone();
        }
        running.has_started = true;
        Ok(())
    }

    #[inline(always)]
    fn call(
        &mut self,
        slot: ScriptSlot,
        fields: &mut [Value],
        function: Option<FunctionId>,
        arguments: &[Value],
    ) -> Result<(), RuntimeError> {
        let Some(function) = function else { return Ok(()) };
        let instance = Instance { this: Handle(slot.entity.to_bits()), fields };
        if let Some(profiler) = &mut self.profiler {
            profiler(self.game.caller.script.map(|id| self.program.script(id).name()));
        }
        let result =
            self.machine.perform(self.program, &API, self.game, instance, function, arguments);
        if let Some(profiler) = &mut self.profiler {
            profiler(None);
        }
        result
    }

    #[inline(always)]
    pub(super) fn finish(
        &mut self,
        slot: ScriptSlot,
        fields: Vec<Value>,
        result: Result<(), RuntimeError>,
    ) {
        if let Some(running) = self.game.scripts.at(slot) {
            running.fields = fields;
        }
        self.game.turn_to(TIMERS);
        match (result, self.game.caller.wants_lock.take()) {
            (Err(error), _) => self.report(&error),
            (Ok(()), None) => {}
            (Ok(()), wanted) => self.game.wants_lock = wanted,
        }
    }

    /// Reports a runtime error once for each place in the code, however often it happens.
    #[cold]
    fn report(&mut self, error: &RuntimeError) {
        let game = &mut *self.game;
        let (label, frame) = (game.caller_label().unwrap_or_default(), game.current_frame());
        let name = game.caller.script.map_or("", |id| self.program.script(id).name());
        let culprit = format!("in script `{name}`, on entity `{label}`, in frame {frame}");
        let mut problem = game.code.runtime_problem(error);
        if let Some(callers) = game.code.describe_callers(&self.machine.callers(self.program)) {
            problem = problem.note(callers);
        }
        if error.fault.kind() != FaultKind::LimitExceeded {
            let key = format!("{}:{}", error.file, error.span.range().start);
            return game.report_once(key, problem.note(culprit));
        }
        // Each further call would take more memory or more time, only to fail in the same way.
        game.scripts.are_halted = true;
        if let Some(mut lateness) = game.lateness.take() {
            if let Some(place) = problem.place() {
                lateness = lateness.at(place.clone());
            }
            game.lateness = Some(lateness.note(culprit));
        } else {
            // No script runs after this, so the problem is kept even if the output is full.
            game.output
                .push(Output::Problem(problem.note(culprit).note("no script runs after this")));
        }
    }

    fn report_runaway(&mut self, culprit: Option<EntityId>, problem: Problem) {
        let game = &mut *self.game;
        let (code, problem) = (
            problem.code().unwrap_or_default().to_owned(),
            problem.note(format!("in frame {}", game.current_frame())),
        );
        let problem = culprit.into_iter().fold(problem, |problem, entity| {
            game.world.blame(entity, &["components", "sindri.script", "script"], problem)
        });
        game.report_once(code, problem);
    }
}

impl Game {
    /// Every script, in the order they run.
    pub(super) fn slots(&self) -> impl Iterator<Item = ScriptSlot> {
        let all = self.world.in_order(&self.scripts.running);
        all.flat_map(|(entity, running)| {
            (0..running.len()).map(move |position| ScriptSlot { entity, position })
        })
    }
}

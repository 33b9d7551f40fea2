use std::cell::{Cell, RefCell};
use std::sync::Arc;

use gullin_decay::Machine;
use gullin_frame::Viewport;
use gullin_sim::{
    Control, Effects, InputEvent, Key, KeySet, SaveStore, Sim, move_cameras, move_orbiting_cameras,
    occupancy_problems, physics3d, ui,
};
use gullin_world::{AssetSource, Limits, Problem, Problems, SceneDocument, World};

use crate::calling::{Pass, Profiler};
use crate::game::{Caller, EarlyReads, Game, SceneChange, SpareDrawer, machine_for};
use crate::host::API;
use crate::state::Board;
use crate::state::scripts::{ScriptSlot, Scripts};
use crate::{Codebase, Influence, Output, Reached};

/// One run of a game. The same scene, options and input always give the same run.
#[derive(Clone, Debug)]
pub struct Session {
    pub(crate) game: Game,
    pub(crate) machine: Machine,
    /// Working memory.
    slots: Vec<ScriptSlot>,
    operations: u64,
}

/// How a run starts.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SessionOptions {
    /// The seed of its random streams.
    pub seed: u64,
    /// A separate seed for flecks. A test varies it to check that flecks change nothing else.
    pub effects_seed: Option<u64>,
    /// The size of its frame.
    pub viewport: Viewport,
    /// The save that the game starts with.
    pub save: SaveStore,
    /// Its project's scripts, if they have been compiled already.
    pub code: Option<Codebase>,
    /// The memory and the time that the run may take.
    pub limits: Limits,
}

impl SessionOptions {
    /// An ordinary run from this seed.
    pub fn seeded(seed: u64) -> Self {
        Self { seed, ..Self::default() }
    }
}

impl Session {
    /// Loads a scene, places what stands on its grids, and compiles its scripts. None runs until the first step.
    ///
    /// It fails only if the scene cannot be opened. Other problems wait in the [output](Self::take_output).
    pub fn load(
        scene: &SceneDocument,
        assets: Arc<dyn AssetSource>,
        options: SessionOptions,
    ) -> Result<Self, Problems> {
        let code = options.code.unwrap_or_else(|| Codebase::compile(&assets));
        let (world, problems) = World::load_within(scene, assets, options.limits)?;
        let mut sim = Sim::new(options.seed);
        sim.effects = Effects::new(options.effects_seed.unwrap_or(options.seed));
        (sim.viewport, sim.saves) = (options.viewport, options.save);
        let game = Game {
            world,
            sim,
            scripts: Scripts::default(),
            board: Board::new(code.program.state_keys()),

            reseeded: false,
            influence: Influence::default(),
            next_scene: None,
            scene_changes: 0,
            reported_keys: Arc::default(),
            spawned: 0,
            keys_read: Cell::default(),
            drawer: SpareDrawer::default(),
            layout: RefCell::default(),
            wants_lock: None,
            reached: code.program.probes().map(|probes| Reached::new(probes.len()).into()),
            watch: None,
            earlier_frames: 0,
            code,
            caller: Caller::default(),
            early_reads: EarlyReads::new(&API),
            output: Vec::new(),
            output_bytes: 0,
            limits: options.limits,
            clip_name_bytes: 0,
            linked_bytes: 0,
            lateness: None,
        };
        let machine = machine_for(&game);
        let mut session = Self { game, machine, slots: Vec::new(), operations: 0 };
        session.open_scene(problems);
        session.game.load_styles();
        session.game.apply_styles();
        Ok(session)
    }

    /// Starts the scripts and the derived state of a scene that has just been loaded, and reports
    /// its problems.
    pub(crate) fn open_scene(&mut self, problems: Vec<Problem>) {
        let game = &mut self.game;
        game.report_new(problems);
        game.link_scripts();
        game.report_new(game.world.likely_mistakes());
        game.report_new(physics3d::mistakes(&game.world));
        game.note_scene();
        self.settle();
        for problem in occupancy_problems(self.world()) {
            self.game.report(
                problem.into_warning().note("no path can be found on its grid while this is so"),
            );
        }
    }

    /// Records a key going down or up, for the next step to see.
    pub fn set_key(&mut self, key: Key, down: bool) {
        self.game.sim.feed(&InputEvent::Control(Control::Key(key), down));
    }

    /// Records a key, a button or an action going down or up, for the next step to see.
    pub fn set_control(&mut self, control: &Control, down: bool) -> Result<(), Problem> {
        self.feed(&InputEvent::Control(control.clone(), down))
    }

    /// Records an input event, for the next step to see. It fails only on pressing an action that
    /// the scene does not declare.
    pub fn feed(&mut self, event: &InputEvent) -> Result<(), Problem> {
        if let InputEvent::Control(control @ Control::Action(name, _), true) = event {
            self.game.refresh_actions();
            let actions = &self.game.sim.actions;
            actions.get(name)?;
            Control::from_name(&control.to_string(), || actions.controls())?;
        }
        self.game.feed(event);
        Ok(())
    }

    /// Advances by one sixtieth of a second. Once the game [has quit](Self::has_quit), this only
    /// counts the frame.
    pub fn step(&mut self) {
        self.advance(None);
    }

    /// Steps as [`step`](Self::step) does. `profiler` is given a script's name when a call to it
    /// begins, and `None` when that call ends.
    pub fn step_watched(&mut self, mut profiler: impl FnMut(Option<&str>)) {
        self.advance(Some(&mut profiler));
    }

    /// The operations that scripts ran in the last step.
    pub fn script_operations(&self) -> u64 {
        self.operations
    }

    fn advance(&mut self, mut profiler: Option<Profiler<'_>>) {
        let game = &mut self.game;
        if game.sim.has_quit {
            game.sim.input.end_step();
            game.sim.clock.skip_step();
            (game.sim.steps, self.operations) = (game.sim.steps + 1, 0);
            return;
        }
        let (program, seconds) = (game.code.program.clone(), game.sim.clock.begin_step());
        game.hide_passing_styles();
        game.turn_to("physics");
        let problems = game.sim.physics.step(&mut game.world, seconds);
        game.report_new(problems);
        let stepped = game.physics3d().map(|(simulation, world)| simulation.step(world, seconds));
        game.report_new(stepped.into_iter().flatten());
        // A person presses what they see, passing styles included.
        game.show_passing_styles();
        game.turn_to("a widget");
        if let Some(text) = game.sim.work_widgets(&mut game.world, game.layout.get_mut()) {
            game.say(Output::Copied(text));
        }
        game.hide_passing_styles();
        game.turn_to("flecks");
        game.sim.effects.advance(&game.world, seconds);
        game.turn_to("input");
        game.refresh_actions();
        game.sim.read_input(&game.world);
        game.take_aim();
        game.note_input();
        game.caller.wants_lock = None;
        let (machine, program) = (&mut self.machine, &*program);
        machine.spent = 0;
        let lent_profiler = profiler.as_deref_mut().map(|profiler| profiler as Profiler<'_>);
        Pass { game, machine, program, profiler: lent_profiler }.run(&mut self.slots);
        game.note_clips();
        game.turn_to("an animation");
        game.sim.animations.advance(&game.world, &game.sim.clock);
        game.turn_to("a sequence's track");
        let events = game.sim.playheads.advance(&mut game.world, &game.sim.clock);
        for problem in events.problems {
            game.report(problem);
        }
        for (entity, path) in &events.script_properties {
            game.follow_property(*entity, path);
        }
        game.turn_to("a sound");
        let of_sources = game.sim.audio.follow_sources(&game.world);
        for intent in events.sounds.into_iter().chain(of_sources) {
            game.intend(intent);
        }
        game.turn_to("a camera's behaviour");
        if seconds > 0.0 {
            move_cameras(&mut game.world, game.sim.viewport, seconds);
            game.turn_to("a camera's orbit");
            let problems = move_orbiting_cameras(&mut game.world, &game.sim.physics3d, seconds);
            game.report_new(problems);
        }
        game.turn_to("the floating origin");
        game.sim.follow_floating_origin(&mut game.world);
        game.follow_land();
        if !game.scripts.fresh.is_empty() {
            let profiler = profiler.map(|profiler| profiler as Profiler<'_>);
            Pass { game, machine, program, profiler }.start_late_spawns();
        }
        self.operations = machine.spent;
        if let Some(is_locked) = game.wants_lock.take() {
            game.say(Output::PointerLock(is_locked));
        }
        game.turn_to("the end of the frame");
        game.sim.input.end_step();
        game.sim.steps += 1;
        game.turn_to("its placement on a grid or a map");
        self.settle();
        if let Some(change) = self.game.next_scene.take() {
            self.game.turn_to("a change of scene");
            self.change_scene(change);
        }
        self.game.end_step_with_styles();
    }

    fn change_scene(&mut self, SceneChange { scene, restarts, .. }: SceneChange) {
        let game = &mut self.game;
        if !restarts && scene.name() == game.world.scene_name() {
            return;
        }
        let left = game.world.scene_name().to_owned();
        match game.world.enter(&scene, restarts) {
            Ok(problems) => {
                game.sim.clock.change_scene(&left, scene.name(), restarts);
                game.scene_changes += 1;
                game.sim.effects.clear();
                game.sim.pan = glam::Vec3::ZERO;
                self.open_scene(problems);
            }
            Err(Problems(problems)) => game.report_new(problems),
        }
    }

    /// Whether a script has called `Game.quit`.
    pub fn has_quit(&self) -> bool {
        self.game.sim.has_quit
    }

    /// How many times it has gone to another scene, or restarted one.
    pub fn scene_changes(&self) -> u64 {
        self.game.scene_changes
    }

    /// The project's compiled scripts.
    pub fn code(&self) -> &Codebase {
        &self.game.code
    }

    /// Brings whatever is placed on a grid, dropdowns and the actions up to date with the scene.
    pub(crate) fn settle(&mut self) {
        let game = &mut self.game;
        for problem in game.sim.placements.settle(&mut game.world) {
            game.report(problem);
        }
        self.settle_off_grids();
    }

    /// Does what [`settle`](Self::settle) does, except for grid placements, which an edit brings up
    /// to date itself.
    pub(crate) fn settle_off_grids(&mut self) {
        let game = &mut self.game;
        game.sim.settle_on_maps(&mut game.world);
        ui::settle_dropdowns(&mut game.world);
        // Starting it now lets a drawing show colliders that no step has met yet.
        game.physics3d();
        game.refresh_actions();
    }

    /// Steps taken so far.
    pub fn frame(&self) -> u64 {
        self.game.sim.steps
    }

    /// The number that messages give to the last frame. Unlike [`frame`](Self::frame), it counts on through a restart.
    pub fn frame_of_run(&self) -> u64 {
        self.game.current_frame() - 1
    }

    /// The world as it is now.
    pub fn world(&self) -> &World {
        &self.game.world
    }

    /// The game's state outside the world, such as input, physics and random streams.
    pub fn sim(&self) -> &Sim {
        &self.game.sim
    }

    /// Which of the run's options have affected it so far.
    pub fn influence(&self) -> Influence {
        Influence { fleck_thrown: self.sim().effects.thrown() > 0, ..self.game.influence }
    }

    /// The keys that scripts have asked about so far.
    pub fn keys_read(&self) -> KeySet {
        self.game.keys_read.get()
    }

    /// What has been printed or has gone wrong since this was last called.
    pub fn take_output(&mut self) -> Vec<Output> {
        std::mem::take(&mut self.game.output)
    }

    /// Like [`take_output`](Self::take_output), but keeps only the problems.
    pub fn take_problems(&mut self) -> Vec<Problem> {
        let problems = self.take_output().into_iter().filter_map(|output| match output {
            Output::Problem(problem) => Some(problem),
            _ => None,
        });
        problems.collect()
    }
}

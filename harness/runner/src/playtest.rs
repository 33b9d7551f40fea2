use std::path::Path;

use gullin_decay::{SnippetKind, Value};
use gullin_disk as disk;
use gullin_draw::Drawer;
use gullin_frame::Viewport;
use gullin_golden::Image;
use gullin_scenario::{draw, in_time};
use gullin_session::{Observed, Session, SessionOptions};
use gullin_sim::{Control, InputEvent, Key};
use gullin_world::{Problem, Problems, SourceFile};

use crate::Gpu;

/// A game, driven from Rust. As in a scenario, a script error, a missing asset or an unsupported
/// feature is a failure. A clone is a checkpoint.
///
/// ```no_run
/// use gullin_runner::{Key, Observed, Playtest};
///
/// let mut game = Playtest::open("assets/level.scene", 7)?;
/// game.hold(&[Key::ArrowRight], 60)?;
/// assert_eq!(game.evaluate(r#"Game.get("coins", 0)"#)?, Observed::Number(1.0));
/// # Ok::<(), gullin_runner::Problems>(())
/// ```
#[derive(Clone, Debug)]
pub struct Playtest {
    session: Session,
}

impl Playtest {
    /// Opens a scene, or a project's folder for its main scene, at 640 by 360.
    pub fn open(scene: impl AsRef<Path>, seed: u64) -> Result<Self, Problems> {
        let size = Viewport::default();
        Self::open_sized(scene, seed, [size.width(), size.height()])
    }

    /// Opens it at another size.
    pub fn open_sized(
        scene: impl AsRef<Path>,
        seed: u64,
        [width, height]: [u32; 2],
    ) -> Result<Self, Problems> {
        let (scene, mut options) =
            (disk::open_scene(scene.as_ref())?, SessionOptions::seeded(seed));
        options.viewport =
            Viewport::new(width, height).map_err(|error| Problem::invalid(error.to_string()))?;
        let mut game = Self { session: Session::load(&scene.document, scene.assets, options)? };
        game.check_problems().map(|()| game)
    }

    /// Advances by this many steps of 1/60 s.
    pub fn frames(&mut self, count: u32) -> Result<(), Problems> {
        (0..count).try_for_each(|_| {
            in_time(&mut self.session, Session::step)?;
            self.check_problems()
        })
    }

    /// Advances with these keys down, and then releases them.
    pub fn hold(&mut self, keys: &[Key], frames: u32) -> Result<(), Problems> {
        for &key in keys {
            self.session.set_key(key, true);
        }
        let result = self.frames(frames);
        for &key in keys {
            self.session.set_key(key, false);
        }
        result
    }

    /// Like [`hold`](Self::hold), for keys and actions by name, as a scenario's `hold` names them.
    pub fn hold_named(&mut self, names: &[&str], frames: u32) -> Result<(), Problems> {
        let read = |name: &&str| Control::from_name(name, || self.session.sim().actions.controls());
        let controls = names.iter().map(read).collect::<Result<Vec<_>, _>>()?;
        controls.iter().try_for_each(|control| self.session.set_control(control, true))?;
        let result = self.frames(frames);
        controls.iter().try_for_each(|control| self.session.set_control(control, false))?;
        result
    }

    /// Clicks the entity with this id or name, as a scenario's `click` does.
    pub fn click(&mut self, target: &str) -> Result<(), Problems> {
        self.session.feed(&InputEvent::Pointer(Some(self.session.aim(target, [0.5; 2])?)))?;
        self.hold_named(&["mouse.Left"], 1)?;
        self.frames(1)
    }

    /// The value of a Decay expression, which sees what a scenario's does.
    pub fn evaluate(&mut self, expression: &str) -> Result<Observed, Problems> {
        Ok(Observed::of(&self.run(SnippetKind::Value, expression)?, self.session.world()))
    }

    /// Runs Decay statements, as a scenario's `do` does.
    pub fn arrange(&mut self, statements: &str) -> Result<(), Problems> {
        self.run(SnippetKind::Statements, statements)?;
        self.check_problems()
    }

    /// Renders the frame.
    pub fn picture(&self, gpu: &Gpu) -> Result<Image, Problems> {
        Ok(gpu.capture(draw(&mut Drawer::default(), &self.session)?)?)
    }

    /// The session itself, for whatever else a test needs.
    pub fn session(&mut self) -> &mut Session {
        &mut self.session
    }

    fn run(&mut self, kind: SnippetKind, text: &str) -> Result<Value, Problems> {
        let (code, file) = (self.session.code().clone(), SourceFile::new("Decay", text));
        let snippet = code.snippet(kind, text, &[], |range| file.place(range))?;
        let result = self.session.run(&snippet, &mut []);
        Ok(result.map_err(|error| {
            code.runtime_problem(&error).or_at(|| file.place(error.span.range()))
        })?)
    }

    fn check_problems(&mut self) -> Result<(), Problems> {
        let errors: Vec<_> = self
            .session
            .take_problems()
            .into_iter()
            .filter(|problem| !problem.is_warning())
            .collect();
        if errors.is_empty() { Ok(()) } else { Err(Problems(errors)) }
    }
}

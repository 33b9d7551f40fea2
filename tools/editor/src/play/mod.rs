//! The game while it is played in the editor.

pub(crate) mod input;
mod mixer;
mod profiler;
mod start;

use std::cell::RefCell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use gullin_host::{Host, Keeping, Notice};
use gullin_player::Gamepads;
use gullin_session::{RecordedPlay, Session};
use gullin_sim::MemorySaves;
use gullin_world::edit::Edit;
use gullin_world::{OpenScene, Problem};

pub(crate) use mixer::Mixer;
pub(crate) use profiler::Profiler;
use start::{EditorLauncher, Shared};
pub(crate) use start::{Start, scene_of};

use crate::documents::Gesture;

pub(crate) struct Play {
    pub(crate) host: Host<'static, MemorySaves>,
    pub(crate) mixer: Rc<RefCell<Mixer>>,
    pub(crate) profiler: Rc<RefCell<Profiler>>,
    /// Conditions for the recording to expect, each with its frame.
    pub(crate) conditions: Vec<(u64, String)>,
    /// Whether the Game view has yet to take the keyboard.
    pub(crate) wants_keyboard: bool,
    /// The frame of the editor in which it was last given time.
    pub(crate) advanced_in: u64,
    shared: Rc<RefCell<Shared>>,
    gamepads: Option<Gamepads>,
    /// Whether it began from the scene in the editor, and not from a scenario.
    is_of_scene: bool,
    /// An earlier frame that is shown in place of the latest, and how many steps ago it was.
    scrubbed: Option<(u64, Box<Session>)>,
    edits: Vec<(String, Vec<Edit>)>,
    last_gesture: Gesture,
}

impl Play {
    pub(crate) fn new(start: Start) -> Self {
        let Start { session, scene, lead } = start;
        let shared = Rc::new(RefCell::new(Shared { scene, notices: Vec::new() }));
        let (mixer, profiler) =
            (Rc::<RefCell<Mixer>>::default(), Rc::<RefCell<Profiler>>::default());
        let is_of_scene = lead.is_none();
        let launcher = EditorLauncher { shared: shared.clone(), lead };
        let speaker = mixer::MixedSpeaker::new(&mixer);
        let mut host = Host::new(session, launcher, speaker, None, Keeping::Editing);
        let watcher = profiler.clone();
        host.watch_scripts(Box::new(move |script| watcher.borrow_mut().note_call(script)));
        // The launcher hands over on its first step, unless it has a scenario to show.
        host.step();
        Self {
            gamepads: Gamepads::open().map_err(|problem| host.report(problem)).ok(),
            host,
            mixer,
            profiler,
            conditions: Vec::new(),
            wants_keyboard: true,
            advanced_in: 0,
            shared,
            is_of_scene,
            scrubbed: None,
            edits: Vec::new(),
            last_gesture: None,
        }
    }

    pub(crate) fn shown(&self) -> &Session {
        self.scrubbed.as_ref().map_or(self.host.session(), |(_, session)| session)
    }

    pub(crate) fn is_of_scene(&self) -> bool {
        self.is_of_scene
    }

    pub(crate) fn is_running(&self) -> bool {
        !self.host.is_paused() && !self.host.is_closed()
    }

    /// Takes the steps that are due, and says whether there were any.
    pub(crate) fn advance(&mut self, seconds: f32) -> bool {
        if let Some(gamepads) = &mut self.gamepads {
            gamepads.poll(self.host.input_mut());
        }
        let started = Instant::now();
        let steps = self.host.advance(Duration::try_from_secs_f32(seconds).unwrap_or_default());
        self.profiler.borrow_mut().note_steps(steps, started.elapsed());
        steps > 0
    }

    /// Pauses, or goes on from the frame that is shown.
    pub(crate) fn set_paused(&mut self, is_paused: bool) {
        if !is_paused {
            self.forget_future();
            self.wants_keyboard = true;
        }
        self.host.set_paused(is_paused);
    }

    /// Goes on by one frame, and pauses.
    pub(crate) fn step(&mut self) {
        match self.steps_ago() {
            0 => self.host.step(),
            ago => self.scrub(ago - 1),
        }
        self.host.set_paused(true);
    }

    pub(crate) fn steps_ago(&self) -> u64 {
        self.scrubbed.as_ref().map_or(0, |(ago, _)| *ago)
    }

    /// Pauses, and shows the game as it was so many steps ago. Later frames are kept until play goes on.
    pub(crate) fn scrub(&mut self, steps_ago: u64) {
        self.host.set_paused(true);
        let ago = steps_ago.min(self.host.steps_kept());
        self.scrubbed =
            (ago > 0 && !self.host.is_autoplaying()).then(|| (ago, Box::new(self.host.past(ago))));
    }

    fn forget_future(&mut self) {
        if let Some((ago, session)) = self.scrubbed.take() {
            self.host.rewind(ago);
            self.conditions.retain(|(frame, _)| *frame <= session.frame());
        }
    }

    pub(crate) fn edit(
        &mut self,
        label: &str,
        edits: &[Edit],
        gesture: Gesture,
    ) -> Result<(), Problem> {
        if self.host.is_autoplaying() {
            return Err(Problem::invalid("the game cannot be edited while a scenario plays it"));
        }
        self.forget_future();
        self.host.edit(edits)?;
        let is_same_drag = gesture.is_some() && gesture == self.last_gesture;
        match self.edits.last_mut().filter(|(last, _)| is_same_drag && last == label) {
            Some((_, earlier)) => earlier.extend_from_slice(edits),
            None => self.edits.push((label.to_owned(), edits.to_vec())),
        }
        self.last_gesture = gesture;
        Ok(())
    }

    /// The edits that were made to the running game, each with its label.
    pub(crate) fn into_edits(self) -> Vec<(String, Vec<Edit>)> {
        self.edits
    }

    /// Goes on with new files. Scripts keep their fields.
    pub(crate) fn reload(&mut self, scene: OpenScene) {
        self.forget_future();
        self.shared.borrow_mut().scene = scene;
        self.host.reload();
    }

    pub(crate) fn take_notices(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.shared.borrow_mut().notices)
    }

    /// Fails unless a scenario could replay what has been played.
    pub(crate) fn require_recording(&self) -> Result<(), Problem> {
        let cause = match (self.is_of_scene, self.host.is_recording()) {
            (true, true) => return Ok(()),
            (true, false) => {
                "the game was edited or reloaded as it ran, so its input alone would not replay it"
            }
            (false, _) => "this game began from a scenario, and is not being recorded",
        };
        Err(Problem::invalid(cause).help("stop, and play again"))
    }

    /// Has the recording expect a condition at the frame that is shown, and returns that frame.
    pub(crate) fn expect(&mut self, condition: &str) -> Result<u64, Problem> {
        self.require_recording()?;
        let entry = (self.shown().frame(), condition.to_owned());
        if !self.conditions.contains(&entry) {
            self.conditions.push(entry);
        }
        Ok(self.shown().frame())
    }

    /// What has been played up to the frame that is shown, and the conditions to expect.
    pub(crate) fn recording(&mut self) -> Result<(RecordedPlay, Vec<(u64, String)>), Problem> {
        self.require_recording()?;
        self.forget_future();
        let played = self.host.recorded().ok_or(Problem::invalid("nothing has been recorded"))?;
        Ok((played, self.conditions.clone()))
    }
}

//! What a game in the editor begins from: a scene, a scenario that plays it, or a failure's frame.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::mpsc::{Receiver, sync_channel};

use gullin_host::{Autoplay, Launcher, Notice};
use gullin_project::Unsaved;
use gullin_runner::{Projects, ScenarioFile};
use gullin_session::{Session, SessionOptions};
use gullin_world::{OpenScene, Problem, Problems};

pub(crate) struct Start {
    pub(super) session: Session,
    pub(super) scene: OpenScene,
    pub(super) lead: Option<Lead>,
}

/// The frames of a scenario, which are shown before the game is handed over. They end with a problem
/// if the scenario does.
pub(super) type Lead = Receiver<Result<Session, Problems>>;

/// What the editor and the host's launcher both reach.
pub(super) struct Shared {
    pub(super) scene: OpenScene,
    pub(super) notices: Vec<Notice>,
}

pub(super) struct EditorLauncher {
    pub(super) shared: Rc<RefCell<Shared>>,
    pub(super) lead: Option<Lead>,
}

impl Start {
    pub(crate) fn of(scene: OpenScene, options: SessionOptions) -> Result<Self, Problems> {
        let session = Session::load(&scene.document, scene.assets.clone(), options)?;
        Ok(Self { session, scene, lead: None })
    }

    pub(crate) fn paused_at(session: Session, scene: OpenScene) -> Self {
        Self { session, scene, lead: Some(sync_channel(0).1) }
    }

    /// Plays a scenario on another thread, which keeps a few frames ahead of what is shown.
    pub(crate) fn watching(file: &ScenarioFile, unsaved: Unsaved) -> Result<Self, Problems> {
        let scenario = Projects::default()
            .with_unsaved(unsaved)
            .scenario(file.path(), file.name())?
            .swap_remove(0);
        let session = gullin_scenario::Play::new(&scenario)?.session().clone();
        let (scene, (frames, lead)) = (scene_of(&scenario), sync_channel(4));
        std::thread::spawn(move || {
            let mut latest: Option<Session> = None;
            // The observer sees each frame several times, and only its last state is shown.
            let mut show = |session: &Session| {
                let earlier = latest
                    .replace(session.clone())
                    .filter(|earlier| earlier.frame() != session.frame());
                if earlier.is_some_and(|earlier| frames.send(Ok(earlier)).is_err()) {
                    return Err(Problem::invalid("nobody is watching"));
                }
                Ok(())
            };
            let result = gullin_scenario::Play::new(&scenario)
                .and_then(|mut play| play.play_to_end(&mut show));
            for last in latest.map(Ok).into_iter().chain(result.err().map(Err)) {
                _ = frames.send(last);
            }
        });
        Ok(Self { session, scene, lead: Some(lead) })
    }

    pub(crate) fn scene_path(&self) -> PathBuf {
        gullin_disk::absolute(Path::new(self.scene.document.file().name()))
    }
}

impl Launcher for EditorLauncher {
    fn autoplay(&mut self, session: &mut Session) -> Autoplay {
        match self.lead.as_ref().map(Receiver::recv) {
            None => Autoplay::HandOver,
            Some(Ok(Ok(next))) => {
                *session = next;
                Autoplay::Stepped
            }
            Some(Ok(Err(Problems(problems)))) => {
                self.shared.borrow_mut().notices.extend(problems.into_iter().map(Notice::Problem));
                Autoplay::HandOverPaused
            }
            Some(Err(_)) => Autoplay::HandOverPaused,
        }
    }

    fn reopen_scene(&mut self) -> Result<OpenScene, Problem> {
        Ok(self.shared.borrow().scene.clone())
    }

    fn restart(&mut self) -> Result<Session, Problems> {
        let OpenScene { document, assets } = self.reopen_scene()?;
        Session::load(&document, assets, SessionOptions::default())
    }

    fn notify(&mut self, notice: Notice) {
        self.shared.borrow_mut().notices.push(notice);
    }
}

pub(crate) fn scene_of(scenario: &gullin_scenario::Scenario) -> OpenScene {
    OpenScene {
        document: scenario.scene().document.clone(),
        assets: scenario.scene().assets.clone(),
    }
}

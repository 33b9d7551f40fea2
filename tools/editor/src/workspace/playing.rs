//! Starting and stopping play, and what passes between play and the tests.

use std::path::Path;

use gullin_host::Notice;
use gullin_runner::{Beginning, Recording, ScenarioFile};
use gullin_session::SessionOptions;
use gullin_world::{OpenScene, Problem, Problems, SourceFile};

use super::{Entry, Question, Workspace};
use crate::documents::Document;
use crate::panels::Panel;
use crate::play::{Play, Start};
use crate::project::write_new;
use crate::testing::News;

impl Workspace {
    /// The current scene with every unsaved edit, as a game would load it.
    fn scene_to_play(&self) -> Result<OpenScene, Problem> {
        let none = || {
            Problem::invalid("there is no scene to play").help("open one from the Project panel")
        };
        let scene = self.scene().ok_or_else(none)?;
        if scene.is_prefab() {
            return Err(
                Problem::invalid("a prefab cannot be played").help("open a scene that uses it")
            );
        }
        let document =
            scene.parse(SourceFile::new(scene.file().name(), scene.text().ok_or_else(none)?))?;
        Ok(OpenScene { document, assets: self.unsaved().over(self.project.assets.clone()) })
    }

    pub(crate) fn start_play(&mut self) {
        let mut options = SessionOptions::default();
        (options.viewport, options.save) = (self.game_viewport, self.saves.clone());
        options.code = Some(self.project.code.clone());
        match self
            .scene_to_play()
            .map_err(Problems::from)
            .and_then(|scene| Start::of(scene, options))
        {
            Ok(start) => self.begin(start),
            Err(problems) => self.console.report_all(problems),
        }
    }

    fn begin(&mut self, start: Start) {
        self.play = Some(Box::new(Play::new(start)));
        (self.sequence_preview, self.console.status) = (None, None);
        self.show_panel(Panel::Game);
        self.touch();
    }

    /// Ends play. The scene is as it was, because play never touches it.
    pub(crate) fn stop(&mut self) {
        let Some(play) = self.play.take() else { return };
        if play.is_of_scene() {
            self.saves = play.shown().sim().saves.clone();
            let edits = play.into_edits();
            if !edits.is_empty() {
                self.question = Some(Question::KeepEdits(edits));
            }
        }
        self.show_panel(Panel::Scene);
        self.touch();
    }

    /// Takes the game's steps for this frame of the editor, unless it has taken them.
    pub(crate) fn advance_play(&mut self) {
        let Some(play) = &mut self.play else { return };
        let pass = self.context.cumulative_frame_nr();
        if std::mem::replace(&mut play.advanced_in, pass) == pass {
            return;
        }
        let seconds = self.context.input(|input| input.stable_dt);
        // A question holds the game, so that a recording ends where it was asked for.
        let has_moved = self.question.is_none() && play.advance(seconds);
        if play.is_running() {
            self.context.request_repaint();
        }
        if let Some(text) = play.host.take_copied_text() {
            self.context.copy_text(text.to_string());
        }
        for notice in play.take_notices() {
            self.context.request_repaint();
            match notice {
                Notice::Printed(line) => self.console.add(Entry::message(line)),
                Notice::Problem(problem) => self.console.report(problem),
                Notice::Status(_) | Notice::Report(_) => {}
            }
        }
        if has_moved {
            self.revision += 1;
        }
    }

    pub(super) fn reload_play(&mut self) {
        if self.play.as_deref().is_some_and(Play::is_of_scene)
            && let Ok(scene) = self.scene_to_play()
            && let Some(play) = &mut self.play
        {
            play.reload(scene);
        }
    }

    /// Adds a check of the frame that is shown to what is being recorded.
    pub(crate) fn expect(&mut self, condition: String) {
        let Some(play) = &mut self.play else { return };
        match play.expect(&condition) {
            Ok(frame) => {
                self.console.say(format!("The recording expects {condition} at frame {frame}."))
            }
            Err(problem) => self.console.report(problem),
        }
    }

    /// Saves what has been played as a scenario, with its goldens. The scene is saved first, because
    /// the scenario plays it from its file.
    pub(super) fn save_recording(&mut self, path: &Path) -> Result<(), Problem> {
        let play = self.play.as_mut().ok_or(Problem::invalid("nothing is being played"))?;
        let (played, conditions) = play.recording()?;
        let outside = || Problem::invalid("a scenario must be under a `scenarios` folder");
        let (suite, file) = ScenarioFile::locate(path).ok_or_else(outside)?;
        if suite
            .root()
            .join("goldens")
            .join(file.name())
            .read_dir()
            .is_ok_and(|mut all| all.any(|entry| entry.is_ok_and(|entry| entry.path().is_file())))
        {
            return Err(Problem::invalid(format!(
                "there are goldens for a scenario `{}` already",
                file.name()
            ))
            .help("choose another name"));
        }
        let scene = self.scene().map(|scene| scene.file().path.clone()).unwrap_or_default();
        let recording = Recording::of(&played).expecting(&conditions);
        write_new(
            path,
            recording.write(Beginning::Scene { path: &scene, seed: 0 }, path)?.as_bytes(),
        )?;
        self.stop();
        self.save_all();
        self.console.say(format!("Wrote the scenario {}.", file.name()));
        self.tests.finish_recording(played, file, self.unsaved());
        self.show_panel(Panel::Tests);
        Ok(())
    }

    /// Plays a scenario in the Game view, and then leaves the game paused at its end.
    pub(crate) fn watch(&mut self, file: &ScenarioFile) {
        self.stop();
        match Start::watching(file, self.unsaved()) {
            Ok(start) if self.question.is_none() => self.begin_in_own_scene(start),
            Ok(_) => {}
            Err(problems) => self.console.report_all(problems),
        }
    }

    fn begin_in_own_scene(&mut self, start: Start) {
        self.open_document(&start.scene_path());
        self.begin(start);
    }

    pub(super) fn receive_from_tests(&mut self) {
        for news in self.tests.receive() {
            match news {
                News::Problems(problems) => self.console.report_all(problems),
                News::Found(file) => self.watch(&file),
                News::Failure { session, scene, words } => {
                    self.stop();
                    if self.question.is_some() {
                        continue;
                    }
                    self.begin_in_own_scene(Start::paused_at(*session, scene));
                    let named = |word: &String| {
                        let entity = self.find(word).or_else(|| self.world()?.find(word))?;
                        Some(self.world()?.label(entity))
                    };
                    self.select(words.iter().find_map(named));
                    self.show_panel(Panel::Inspector);
                }
            }
        }
    }
}

//! Going on with a game's files after they have changed.

use std::collections::BTreeSet;

use gullin_sim::SaveBackend;
use gullin_world::{Problem, Problems};

use super::{Host, SECONDS_KEPT};
use crate::Notice;
use crate::timeline::Timeline;

impl<B: SaveBackend> Host<'_, B> {
    /// Goes on with the game's files as they are now, unless they have an error that is new.
    pub fn reload(&mut self) {
        let result = self.try_reload();
        self.is_reload_refused = result.is_err();
        match result {
            Ok(warnings) => {
                for warning in warnings {
                    self.report(warning);
                }
                self.show_status(format!("reloaded at frame {}", self.session().frame()));
            }
            Err(Problems(problems)) => {
                for problem in problems {
                    self.launcher.notify(Notice::Problem(problem));
                }
                self.show_status("not reloaded: the game goes on as it was");
            }
        }
    }

    /// Returns the warnings that are new.
    fn try_reload(&mut self) -> Result<Vec<Problem>, Problems> {
        let scene = self.launcher.reopen_scene()?;
        let mut reloaded = self.session().reloaded(&scene.document, scene.assets)?;
        let (mut still_there, mut new) = (BTreeSet::new(), Vec::new());
        let mut new_messages = BTreeSet::new();
        for problem in reloaded.take_problems().into_iter().map(Problem::tolerating_unsupported) {
            let message = problem.message().to_owned();
            if self.reported.contains(&message) {
                still_there.insert(message);
            } else if new_messages.insert(message) {
                new.push(problem);
            }
        }
        if !new.iter().all(Problem::is_warning) {
            return Err(Problems(new));
        }
        self.speaker.forget_clips();
        // A recording must replay from the files, so it is played again with them.
        if self.records {
            self.timeline.replay_from(self.launcher.restart()?, SECONDS_KEPT);
            self.restart_sound();
        } else {
            self.timeline = Timeline::new(reloaded, false);
        }
        self.reported = still_there;
        Ok(new)
    }
}

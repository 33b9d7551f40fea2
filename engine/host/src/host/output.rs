//! Passing on what a game prints, reports, plays and asks for.

use gullin_session::Output;
use gullin_sim::SaveBackend;

use super::Host;
use crate::Notice;
use crate::reports::Reports;

impl<B: SaveBackend> Host<'_, B> {
    /// After a jump in time, plays only what the game has playing at its new frame.
    pub(super) fn restart_sound(&mut self) {
        let playing = self.session().sim().audio.standing().map(Output::Audio).collect();
        self.speaker.reset();
        self.deliver(playing);
    }

    pub(super) fn deliver_output(&mut self) {
        let output = self.timeline.session.take_output();
        self.deliver(output);
    }

    /// Passes what the game has put out to the launcher, the speaker or the front end.
    pub(super) fn deliver(&mut self, outputs: Vec<Output>) {
        let (mut intents, mut wants_report) = (Vec::new(), false);
        for output in outputs {
            match output {
                Output::Printed { text, .. } => self.launcher.notify(Notice::Printed(text)),
                Output::Problem(problem) => {
                    if let Some(Reports { journal, .. }) = &mut self.reports {
                        journal.note_problem(&problem, self.timeline.session.frame());
                    }
                    self.report(problem.tolerating_unsupported());
                }
                Output::ReportWanted => wants_report = true,
                Output::Audio(intent) => intents.push(intent),
                Output::PointerLock(wanted) if !self.is_autoplaying => {
                    self.pointer_lock_request = Some(wanted);
                }
                Output::Copied(text) if !self.is_autoplaying => self.copied_text = Some(text),
                _ => {}
            }
        }
        let frame = self.session().frame();
        if wants_report && self.reports.as_mut().is_some_and(|own| own.grant_to_script(frame)) {
            self.save_report();
        }
        let assets = self.timeline.session.world().assets().source();
        for problem in self.speaker.carry_out(&intents, assets) {
            self.report(problem);
        }
    }
}

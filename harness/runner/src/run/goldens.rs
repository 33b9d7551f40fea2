//! Explaining the goldens that do not match, and preparing what would replace them.
//!
//! The verdict has been reached by now. A failed golden is checked against the store once more,
//! because that leaves the captures from which it can be accepted.

use std::path::PathBuf;

use gullin_disk as disk;
use gullin_golden::{Cause, Mismatch, Options, Standing};
use gullin_scenario::{Golden, Picture, Play};
use gullin_world::Problem;

use super::failed::FailedGolden;
use super::{Failed, SuiteHost};
use crate::explain::causes::Suspects;
use crate::explain::facts::explain_snapshot;
use crate::explain::{self, Sketch};
use crate::golden_record::{Record, Trail, is_script};
use crate::suite::golden_path;

const MOST_DIFF_LINES: usize = 40;

/// What a check saw, where its golden has something else.
#[derive(Clone, Copy)]
pub(super) enum Seen<'s> {
    Image(&'s Picture, &'s Options),
    Snapshot(&'s str),
    /// A list of costs, with the problem that says what has risen.
    Costs(&'s str, &'s Problem),
}

/// A golden that matched, and the record that it should have.
pub(super) struct MatchedGolden {
    pub(super) path: PathBuf,
    pub(super) record: Record,
}

impl SuiteHost<'_> {
    /// Prepares a new record for a golden that matched, if its old one is to be replaced. Accepting
    /// replaces those that are of other files, so that a later failure is not blamed on an earlier edit.
    pub(super) fn note_match(
        &mut self,
        play: &Play<'_>,
        golden: &Golden,
        picture: Option<&Picture>,
    ) {
        let path = golden_path(self.store(), golden);
        let is_outdated = || {
            !Record::beside(self.store(), &path).is_ok_and(|old| old.files == self.inputs.by_id())
        };
        if self.runner.refreshes_records || self.runner.renews_outdated_records() && is_outdated() {
            let record = self.new_record(play, picture).into_stored();
            self.matched.push(MatchedGolden { path, record });
        }
    }

    pub(super) fn explain_image(
        &self,
        play: &Play<'_>,
        golden: &Golden,
        picture: &Picture,
        options: &Options,
        failed: &mut Failed,
    ) {
        if let Err(mismatch) = self.store().check_image(&golden.name, &picture.image, options) {
            self.explain_mismatch(play, golden, *mismatch, Seen::Image(picture, options), failed);
        }
    }

    pub(super) fn explain_text(
        &self,
        play: &Play<'_>,
        golden: &Golden,
        seen: Seen<'_>,
        failed: &mut Failed,
    ) {
        let (Seen::Snapshot(text) | Seen::Costs(text, _)) = seen else { return };
        if let Err(mismatch) = self.store().check_text(&golden.name, text) {
            self.explain_mismatch(play, golden, *mismatch, seen, failed);
        }
    }

    /// A blank frame can never be accepted. It fails as any other check does, and so also keeps the
    /// scenario's other goldens from being accepted.
    pub(super) fn explain_blank(
        &self,
        play: &Play<'_>,
        golden: &Golden,
        picture: &Picture,
        options: &Options,
        background: Option<[u8; 4]>,
        failed: &mut Failed,
    ) {
        let (store, name, image) = (self.store(), &golden.name, &picture.image);
        let Err(refusal) = store.refuse_blank(name, image, options, background) else { return };
        failed.shown = refusal.failure();
        if let Some(proposal) = &mut failed.shown.proposal {
            proposal.standing = Standing::Blocked;
        }
        // If the golden has something in it, what became of that is the most useful thing to say.
        if let Cause::Blank(blank) = refusal.cause()
            && let Err(mismatch) = store.check_image(name, image, options)
            && matches!(mismatch.cause(), Cause::Pixels(_))
        {
            let mut explained = Failed::from(failed.problem.clone());
            self.explain_mismatch(
                play,
                golden,
                *mismatch,
                Seen::Image(picture, options),
                &mut explained,
            );
            failed.problem =
                explained.problem.note(format!("this capture cannot be accepted, because {blank}"));
            failed.shown.explanation = explained.shown.explanation;
            failed.shown.pictures = explained.shown.pictures;
        }
    }

    fn explain_mismatch(
        &self,
        play: &Play<'_>,
        checked: &Golden,
        mut mismatch: Mismatch,
        seen: Seen<'_>,
        failed: &mut Failed,
    ) {
        let record = self.new_record(
            play,
            if let Seen::Image(picture, _) = seen { Some(picture) } else { None },
        );
        let cause = mismatch.cause().to_string();
        let mut lines = cause.lines();
        let golden = disk::display(mismatch.golden());
        failed.reword(Problem::invalid(format!(
            "golden {golden} {}",
            lines.next().unwrap_or_default()
        )));
        failed.shown = mismatch.failure();

        let is_comparable = matches!(mismatch.cause(), Cause::Pixels(_) | Cause::Text(_));
        let accepted = is_comparable.then(|| Record::beside(self.store(), mismatch.golden()));
        let old_record = accepted.as_ref().and_then(|accepted| accepted.as_ref().ok());
        let suspects = Suspects::new(old_record, &record, play.session(), self.inputs);
        let explained = match seen {
            _ if !is_comparable => None,
            Seen::Image(_, options) => {
                old_record.zip(mismatch.take_images()).map(|(accepted, images)| {
                    explain::golden([accepted, &record], images.each_ref(), options)
                })
            }
            Seen::Snapshot(now) => {
                self.store().text(&checked.name).ok().map(|then| explain_snapshot([&then, now]))
            }
            Seen::Costs(_, problem) => {
                failed.shown.changes = vec![suspects.costs(&problem.summary())];
                None
            }
        };
        if let Some(explained) = explained {
            failed.shown.changes = suspects.changes(&explained);
            failed.shown.explanation = explained.explanation;
            if !explained.text.is_empty() {
                failed.note(explained.text);
            }
        }
        let mut details: Vec<_> = lines.by_ref().take(MOST_DIFF_LINES).collect();
        if lines.next().is_some() {
            details.push("...");
        }
        if !details.is_empty() {
            failed.note(details.join("\n"));
        }
        if matches!(mismatch.cause(), Cause::Pixels(_)) {
            self.note_adapter(play, failed);
        }
        match &accepted {
            Some(Ok(accepted)) => {
                if let Some(note) = accepted.files_changed_in(&record) {
                    failed.note(note);
                }
            }
            Some(Err(why)) => failed.note(format!(
                "there is no explanation, because the golden's record {why}; `gullin accept --records` renews it while the golden matches"
            )),
            None => {}
        }
        failed.has_edited_script =
            old_record.is_some_and(|old| old.edited_files(&record).into_iter().any(is_script));
        let accepted_trail = accepted.and_then(Result::ok).map(|accepted| accepted.trail);
        failed.golden =
            Some(Box::new(FailedGolden { mismatch, record: record.into_stored(), accepted_trail }));
    }

    /// The record of the run as it is now. The marks of its trail are filled in once the run is over.
    pub(super) fn new_record(&self, play: &Play<'_>, picture: Option<&Picture>) -> Record {
        let sketch = picture.map(|picture| Sketch::of(play.session(), &picture.list));
        let adapter = self.runner.gpu().adapter().filter(|_| sketch.is_some());
        let trail = Trail::planned(play.frames(), play.session());
        let scripts = play
            .session()
            .code()
            .game_files()
            .map(|file| (self.inputs.id_of(file.name()), file.text()));
        Record::new(adapter, self.inputs.by_id(), scripts, trail, sketch)
    }
}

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
use crate::explain::{self, Sketch};
use crate::golden_record::{Record, Trail};
use crate::suite::golden_path;

const MOST_DIFF_LINES: usize = 40;

/// A golden that matched, and the record that it should have.
pub(super) struct MatchedGolden {
    pub(super) path: PathBuf,
    pub(super) record: Record,
}

impl SuiteHost<'_> {
    /// Prepares a new record for a golden that matched, if records are being refreshed.
    pub(super) fn note_match(
        &mut self,
        play: &Play<'_>,
        golden: &Golden,
        picture: Option<&Picture>,
    ) {
        if self.runner.refreshes_records {
            let record = self.new_record(play, picture).into_stored();
            self.matched.push(MatchedGolden { path: golden_path(self.store(), golden), record });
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
            self.explain_mismatch(play, *mismatch, Some((picture, options)), failed);
        }
    }

    pub(super) fn explain_text(
        &self,
        play: &Play<'_>,
        golden: &Golden,
        text: &str,
        failed: &mut Failed,
    ) {
        if let Err(mismatch) = self.store().check_text(&golden.name, text) {
            self.explain_mismatch(play, *mismatch, None, failed);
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
            self.explain_mismatch(play, *mismatch, Some((picture, options)), &mut explained);
            failed.problem =
                explained.problem.note(format!("this capture cannot be accepted, because {blank}"));
            failed.shown.explanation = explained.shown.explanation;
            failed.shown.pictures = explained.shown.pictures;
        }
    }

    fn explain_mismatch(
        &self,
        play: &Play<'_>,
        mut mismatch: Mismatch,
        picture: Option<(&Picture, &Options)>,
        failed: &mut Failed,
    ) {
        let (picture, options) = picture.unzip();
        let record = self.new_record(play, picture);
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
        if let (Some(Ok(accepted)), Some(images), Some(options)) =
            (&accepted, mismatch.take_images(), options)
        {
            let (explanation, text) =
                explain::golden([accepted, &record], images.each_ref(), options);
            failed.shown.explanation = explanation;
            failed.note(text);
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
        let accepted_trail = accepted.and_then(Result::ok).map(|accepted| accepted.trail);
        failed.golden =
            Some(Box::new(FailedGolden { mismatch, record: record.into_stored(), accepted_trail }));
    }

    /// The record of the run as it is now. The marks of its trail are filled in once the run is over.
    fn new_record(&self, play: &Play<'_>, picture: Option<&Picture>) -> Record {
        let sketch = picture.map(|picture| Sketch::of(play.session(), &picture.list));
        let adapter = self.runner.gpu().adapter().filter(|_| sketch.is_some());
        let trail = Trail::planned(play.frames(), play.session());
        Record::new(adapter, self.inputs.by_id(), trail, sketch)
    }
}

//! Checking goldens and snapshots, and explaining those that do not match.

use std::path::{Path, PathBuf};

use gullin_disk as disk;
use gullin_draw::{DrawOptions, Drawer, Finding};
use gullin_frame::DrawList;
use gullin_golden::{Cause, Image, Mismatch, Name, Options, Standing};
use gullin_session::Session;
use gullin_world::Problem;

use super::failed::Unmatched;
use super::{Failed, Run};
use crate::explain::{self, Sketch};
use crate::play::draw;
use crate::record::{Record, Trail};
use crate::snapshot;

const MOST_DIFF_LINES: usize = 40;

pub(super) const NOTHING_DRAWN: &str = "nothing is drawn in this frame";
pub(super) const CHECK_THE_CAMERA: &str =
    "a camera sees only what lies between `near` and `far` in front of it, along its -Z";

/// A golden that matched, and the record that it should have.
pub(super) struct Passed {
    pub(super) golden: PathBuf,
    pub(super) record: Record,
}

/// What is drawn over a frame.
#[derive(Clone, Copy)]
pub(super) struct Extras<'a> {
    pub(super) physics: bool,
    /// A sweep's findings.
    pub(super) marks: &'a [Finding],
}

impl Extras<'_> {
    pub(super) fn draw<'d>(
        self,
        drawer: &'d mut Drawer,
        session: &Session,
    ) -> Result<&'d DrawList, Problem> {
        let (world, options) =
            (session.world(), DrawOptions::new(session.sim().viewport).with_physics(self.physics));
        drawer
            .draw_marked(world, session.sim(), options, self.marks)
            .map_err(|error| error.explain(world))
    }
}

impl Run<'_, '_> {
    pub(super) fn check_image(
        &mut self,
        name: &Name,
        image: &Image,
        options: &Options,
        extras: Extras<'_>,
    ) -> Result<Option<Failed>, Problem> {
        let (store, session) = (self.runner.suite().store(), self.play.session());
        // Only a part of a frame, or a wide tolerance, can hide that the rest of it is not blank.
        let is_plain = *options == Options::default();
        let background =
            if is_plain { None } else { Some(background_of(draw(&mut self.drawer, session)?)) };
        if let Err(blank) = store.refuse_blank(name, image, options, background) {
            let list = extras.draw(&mut self.drawer, session)?;
            let (is_empty, sketch) = (list.batches.is_empty(), Sketch::of(session, list));
            let mut failed = blank_failure(&blank, is_empty);
            let blank_cause = blank.cause().to_string().replace("proves nothing, because ", "");
            // If the golden has something in it, what became of that is the most useful thing to say.
            let mismatch = store.check_image(name, image, options).err();
            if let Some(mismatch) = mismatch.filter(|it| matches!(it.cause(), Cause::Pixels(_)))
                && let Some(explained) =
                    self.conclude(&store.image_path(name), Some(mismatch), Some((sketch, options)))
            {
                let why_not = format!("this capture cannot be accepted, because {blank_cause}");
                failed.problem = explained.problem.note(why_not);
                failed.shown.explanation = explained.shown.explanation;
                failed.shown.pictures = explained.shown.pictures;
            }
            return Ok(Some(failed));
        }
        let result = store.check_image(name, image, options);
        self.largest_difference = self.largest_difference.max(result.as_ref().ok().copied());
        if result.is_ok() && !self.runner.refreshes_records {
            return Ok(None);
        }
        let sketch = Sketch::of(session, extras.draw(&mut self.drawer, session)?);
        Ok(self.conclude(&store.image_path(name), result.err(), Some((sketch, options))))
    }

    pub(super) fn check_snapshot(&mut self, name: &Name) -> Result<Option<Failed>, Problem> {
        let (store, session) = (self.runner.suite().store(), self.play.session());
        let result =
            store.check_text(name, &snapshot::write(session, draw(&mut self.drawer, session)?));
        if result.is_ok() && !self.runner.refreshes_records {
            return Ok(None);
        }
        Ok(self.conclude(&store.text_path(name), result.err(), None))
    }

    pub(super) fn conclude(
        &mut self,
        golden: &Path,
        mismatch: Option<Box<Mismatch>>,
        picture: Option<(Sketch, &Options)>,
    ) -> Option<Failed> {
        let (sketch, options) = picture.unzip();
        let adapter = self.runner.gpu().adapter().filter(|_| sketch.is_some());
        let trail = Trail::planned(self.play.frames, self.play.session());
        let record = Record::new(adapter, self.inputs.by_id(), trail, sketch);
        match mismatch {
            Some(mismatch) => Some(self.explain(*mismatch, record, options)),
            None => {
                self.passed
                    .push(Passed { golden: golden.to_owned(), record: record.into_stored() });
                None
            }
        }
    }

    fn explain(&self, mut mismatch: Mismatch, record: Record, options: Option<&Options>) -> Failed {
        let cause = mismatch.cause().to_string();
        let mut lines = cause.lines();
        let headline = format!(
            "golden {} {}",
            disk::display(mismatch.golden()),
            lines.next().unwrap_or_default()
        );
        let mut failed = Failed { shown: mismatch.failure(), ..Problem::invalid(headline).into() };
        let is_comparable = matches!(mismatch.cause(), Cause::Pixels(_) | Cause::Text(_));
        let accepted =
            is_comparable.then(|| Record::beside(self.runner.suite().store(), mismatch.golden()));

        if let (Some(Ok(accepted)), Some(images), Some(options)) =
            (&accepted, mismatch.take_images(), options)
        {
            let (explanation, text) =
                explain::golden([accepted, &record], images.each_ref(), options);
            failed.shown.explanation = explanation;
            failed.note(text);
        }
        let mut details: Vec<_> = lines.by_ref().take(MOST_DIFF_LINES).collect();
        details.extend(lines.next().map(|_| "..."));
        if !details.is_empty() {
            failed.note(details.join("\n"));
        }
        if matches!(mismatch.cause(), Cause::Pixels(_)) {
            failed.problem = self.with_adapter(failed.problem);
        }
        match &accepted {
            Some(Ok(accepted)) => accepted.files_changed_in(&record).into_iter().for_each(|it| failed.note(it)),
            Some(Err(why)) => failed.note(format!(
                "there is no explanation, because the golden's record {why}; `gullin accept --records` renews it while the golden matches"
            )),
            None => {}
        }
        let accepted_trail = accepted.and_then(Result::ok).map(|it| it.trail);
        failed.golden =
            Some(Box::new(Unmatched { mismatch, record: record.into_stored(), accepted_trail }));
        failed
    }
}

/// A blank frame is a failure like any other check's, and so keeps the scenario's other goldens from being accepted.
fn blank_failure(mismatch: &Mismatch, is_empty: bool) -> Failed {
    let mut problem = Problem::invalid(format!(
        "golden {} {}",
        disk::display(mismatch.golden()),
        mismatch.cause()
    ));
    if is_empty {
        problem = problem.note(NOTHING_DRAWN);
    }
    let advice = if is_empty { CHECK_THE_CAMERA.to_owned() } else { mismatch.advice("") };
    let mut shown = mismatch.failure();
    if let Some(proposal) = &mut shown.proposal {
        proposal.standing = Standing::Blocked;
    }
    let help = Some(format!("{advice}; if it is meant, add `allow_blank = true` to the step"));
    Failed { shown, help, ..problem.into() }
}

/// The colour of a frame in which nothing is drawn, before any grading.
fn background_of(list: &DrawList) -> [u8; 4] {
    let [red, green, blue, alpha] = list.clear.map(|channel| f64::from(channel).clamp(0.0, 1.0));
    let encoded = |linear: f64| {
        if linear <= 0.003_130_8 {
            12.92 * linear
        } else {
            1.055 * libm::pow(linear, 1.0 / 2.4) - 0.055
        }
    };
    [encoded(red), encoded(green), encoded(blue), alpha].map(|level| (level * 255.0).round() as u8)
}

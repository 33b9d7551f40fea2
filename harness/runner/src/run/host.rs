//! Answering what a scenario asks for while it is judged, and keeping the evidence that it shows.

use std::collections::{BTreeMap, BTreeSet};
use std::future::ready;

use gullin_disk as disk;
use gullin_frame::DrawList;
use gullin_golden::{Captures, Difference, Image, Options, Rect, Store, Tolerance};
use gullin_render::Precision;
use gullin_scenario::{Answer, Evidence, Failure, Golden, Host, Picture, Play, WorkloadMeter};
use gullin_session::{Session, Thing};
use gullin_world::{Limits, Problem};

use super::goldens::Seen;
use super::shown::add_shown;
use super::{Failed, MatchedGolden, Runner};
use crate::browser::BrowserRun;
use crate::explain::{self, Explained, Sketch, State};
use crate::gpu::{Gpu, workload_meter};
use crate::inputs::Inputs;
use crate::second_process::SecondProcess;
use crate::suite::golden_path;

/// The host of one run of a scenario in a suite.
pub(super) struct SuiteHost<'r> {
    pub(super) runner: &'r Runner,
    pub(super) inputs: &'r Inputs,
    pub(super) second_process: Option<SecondProcess>,
    /// The same run in a browser, whose pictures are judged in place of this process's own.
    pub(super) in_browser: Option<BrowserRun<'r>>,
    pub(super) failed: Vec<Failed>,
    /// The goldens that matched, if their records are being refreshed.
    pub(super) matched: Vec<MatchedGolden>,
    pub(super) warnings: Vec<Problem>,
    /// The entities and the textures that have shown in a check that passed, if coverage is measured.
    pub(super) shown: BTreeSet<Thing>,
}

impl Host<'_> for SuiteHost<'_> {
    fn render<'f>(
        &'f mut self,
        list: &'f DrawList,
        limits: &'f Limits,
    ) -> Answer<'f, Result<Image, Problem>> {
        Box::pin(ready(match &mut self.in_browser {
            Some(run) => Gpu::check_viewport(list.viewport, limits).and_then(|()| run.picture()),
            None => self.runner.gpu().capture_within(list, limits),
        }))
    }

    fn image_golden<'f>(&'f mut self, golden: &'f Golden) -> Answer<'f, Result<Image, String>> {
        Box::pin(ready(self.runner.suite().image_golden(golden)))
    }

    fn text_golden<'f>(&'f mut self, golden: &'f Golden) -> Answer<'f, Result<String, String>> {
        Box::pin(ready(self.runner.suite().text_golden(golden)))
    }

    fn workload_meter(&self) -> fn() -> WorkloadMeter {
        workload_meter
    }

    fn describe_golden(&self, golden: &Golden) -> String {
        disk::display(&golden_path(self.store(), golden))
    }

    fn observe(&mut self, session: &Session) -> Result<(), Problem> {
        self.in_browser.as_mut().map_or(Ok(()), |run| run.compare(session))?;
        self.second_process.as_mut().map_or(Ok(()), |process| process.compare(session))
    }

    fn failed(&mut self, play: &Play<'_>, failure: &Failure, evidence: Option<Evidence<'_>>) {
        let Failure { problem, frame, actions_begun, reads, help } = failure.clone();
        let mut failed = Failed { frame, actions_begun, reads, help, ..problem.into() };
        // Only the first failure's lines are shown, and a golden's failure goes after any other.
        if self.failed.iter().all(|earlier| earlier.golden.is_some()) {
            failed.printed = play.last_lines().clone();
        }
        match evidence {
            None => {}
            Some(Evidence::Pixel { at, picture }) => {
                self.note_adapter(play, &mut failed);
                let label = format!("frame-{frame}");
                failed.shown.pictures.files = self.capture(play, &label, "actual", &picture.image);
                failed.shown.pictures.focus = Some(at);
            }
            Some(Evidence::Image { golden, picture, options }) => {
                self.explain_image(play, golden, picture, options, &mut failed);
            }
            Some(Evidence::BlankImage { golden, picture, options, background }) => {
                self.explain_blank(play, golden, picture, options, background, &mut failed);
            }
            Some(Evidence::Text { golden, text }) => {
                self.explain_text(play, golden, Seen::Snapshot(text), &mut failed)
            }
            Some(Evidence::Costs { golden, text }) => {
                self.explain_text(play, golden, Seen::Costs(text, &failure.problem), &mut failed);
                // The list of what has risen says more than a diff of the two texts.
                failed.problem = failure.problem.clone();
            }
            Some(Evidence::Sweep { number, marked }) => {
                failed.shown.pictures.files = self.capture_sweep(play, number, marked);
            }
            Some(Evidence::RuleFrame { number, rule, pictures, under_rule, difference }) => {
                let label = format!("rule-{number}-{rule}");
                self.explain_rule(play, &label, pictures, under_rule, difference, &mut failed);
            }
            Some(Evidence::RuleState { under_rule }) => {
                let sides = ["without the rule", "under it"];
                failed.note(State::of(play.session()).differences(&State::of(under_rule), sides));
            }
        }
        self.failed.push(failed);
    }

    fn passed(&mut self, play: &Play<'_>, evidence: Evidence<'_>) {
        match evidence {
            Evidence::Image { golden, picture, options } => {
                self.note_match(play, golden, Some(picture));
                self.note_shown(play, picture, options);
            }
            Evidence::Pixel { at: [x, y], picture } => {
                let mut options = Options::default();
                options.region = Some(Rect { x, y, width: 1, height: 1 });
                self.note_shown(play, picture, &options);
            }
            Evidence::Text { golden, .. } => self.note_match(play, golden, None),
            Evidence::Sweep { number, marked } => _ = self.capture_sweep(play, number, marked),
            _ => {}
        }
    }
}

impl<'r> SuiteHost<'r> {
    pub(super) fn new(runner: &'r Runner, inputs: &'r Inputs) -> Self {
        Self {
            runner,
            inputs,
            second_process: None,
            in_browser: None,
            failed: Vec::new(),
            matched: Vec::new(),
            warnings: Vec::new(),
            shown: BTreeSet::new(),
        }
    }

    fn note_shown(&mut self, play: &Play<'_>, picture: &Picture, options: &Options) {
        let (gpu, session) = (self.runner.gpu(), play.session());
        if session.reached().is_some()
            && let Err(problem) = add_shown(&mut self.shown, gpu, session, picture, options)
        {
            self.warnings.push(problem.about("cannot tell what shows here").into_warning());
        }
    }

    pub(super) fn store(&self) -> &'r Store {
        self.runner.suite().store()
    }

    pub(super) fn captures(&self) -> &'r Captures {
        self.store().captures()
    }

    pub(super) fn warn(&mut self, error: impl ToString) {
        self.warnings.push(Problem::warning(error.to_string()));
    }

    /// Says what rendered the frame, and whether that could explain a small difference.
    pub(super) fn note_adapter(&self, play: &Play<'_>, failed: &mut Failed) {
        let Some((adapter, precision)) = self.runner.adapter_in_use() else { return };
        failed.note(format!("frame {}, rendered by {adapter}", play.frames()));
        if precision == Precision::Half {
            failed.note(
                "this adapter blends at 16 bits, so very deep translucent stacks can drift; `precision = \"full\"` skips a scenario's pixels on it",
            );
        }
    }

    /// Says why a frame changed under a rule, and leaves both frames among the captures.
    fn explain_rule(
        &mut self,
        play: &Play<'_>,
        label: &str,
        [before, after]: [&Picture; 2],
        under_rule: &Session,
        difference: &Difference,
        failed: &mut Failed,
    ) {
        let sketches =
            [Sketch::of(play.session(), &before.list), Sketch::of(under_rule, &after.list)];
        let (images, exact) = ([&before.image, &after.image], Options::within(Tolerance::EXACT));
        let Explained { explanation, text, .. } =
            explain::rule(sketches.each_ref(), images, &exact);
        // The explanation comes before the count of pixels.
        failed.reword(
            Problem::invalid(failed.problem.message()).note(text).note(difference.to_string()),
        );
        failed.shown.explanation = explanation;
        self.note_adapter(play, failed);
        if let Ok(name) = play.scenario().variant().name(label) {
            match self.captures().put_comparison(&name, images, &exact, difference) {
                Ok(pictures) => failed.shown.pictures = pictures,
                Err(error) => self.warn(error),
            }
        }
    }

    fn capture_sweep(
        &mut self,
        play: &Play<'_>,
        number: usize,
        marked: &Image,
    ) -> BTreeMap<String, String> {
        self.capture(play, &format!("sweep-{number}"), "marks", marked)
    }

    /// Leaves an image among the captures, and gives its file by its role, for a failure to show.
    fn capture(
        &mut self,
        play: &Play<'_>,
        label: &str,
        role: &str,
        image: &Image,
    ) -> BTreeMap<String, String> {
        let Ok(mut name) = play.scenario().variant().name(label) else { return BTreeMap::new() };
        // A golden with the same label leaves its own capture under that role, and is accepted from it.
        if role == "actual" {
            name = name.variant("pixel");
        }
        match self.captures().put(&name, role, image) {
            Ok(file) => BTreeMap::from([(role.to_owned(), file)]),
            Err(error) => {
                self.warn(error);
                BTreeMap::new()
            }
        }
    }
}

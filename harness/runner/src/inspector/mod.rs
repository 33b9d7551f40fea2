//! Answering a trace viewer's questions about one run of a scenario.

mod fields;

use std::future::ready;

use gullin_decay::Value;
use gullin_draw::{DrawOptions, Drawer};
use gullin_frame::DrawList;
use gullin_golden::Image;
use gullin_scenario::trace::{Mark, Moment, Trace};
use gullin_scenario::{Answer, Golden, Host, JudgeOptions, Play, Scenario, WorkloadMeter, judge};
use gullin_session::Session;
use gullin_world::{Limits, Problem, Problems};
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use serde::Serialize;

use crate::{Runner, workload_meter};
use fields::{Field, Owner};

/// A plot has at most this many points. A longer run gives the least and the most of each stretch.
const MOST_POINTS: usize = 2000;
const MOST_CHANGES_LISTED: usize = 20;
const MOST_FRAMES_TAKEN_APART: usize = 2000;

/// A run that has been judged, and can be looked into. It writes no file.
pub struct Inspector<'a> {
    runner: &'a Runner,
    trace: Trace<'a>,
    failures: Vec<FailureMark>,
    drawer: Drawer,
}

/// A run as a whole.
#[derive(Serialize)]
pub struct Overview<'o> {
    frames: u64,
    marks: &'o [Mark],
    failures: &'o [FailureMark],
}

#[derive(Serialize)]
struct FailureMark {
    frame: u64,
    actions_begun: usize,
    message: String,
    details: String,
    /// What its condition read of the game.
    reads: Vec<String>,
}

/// A run at one moment.
#[derive(Serialize)]
pub struct View {
    /// The frame as a PNG, or why it cannot be drawn.
    #[serde(skip)]
    pub png: Result<Vec<u8>, Problem>,
    /// The keys and the buttons that are down.
    held: Vec<String>,
    owners: Vec<Owner>,
    /// The fields of the owner that was asked for.
    fields: Vec<Field>,
    /// Each element of the UI, with the pixels of its corners.
    boxes: Vec<(String, [[f32; 2]; 4])>,
}

/// An expression over the whole run.
#[derive(Serialize)]
pub struct Plot {
    /// A line for a number, or for each part of a vector or a colour. Each point is a frame and a value.
    lines: Vec<Vec<(u64, Option<f64>)>>,
}

/// Renders and reads goldens, and keeps no evidence.
struct QuietHost<'r>(&'r Runner);

impl<'a> Inspector<'a> {
    /// Judges a run. Only one of a [counting](crate::Projects::counting) project can name a script's lines.
    pub fn new(runner: &'a Runner, scenario: &'a Scenario) -> Result<Self, Problems> {
        let options = JudgeOptions {
            skips_pixels: runner.reason_to_skip(scenario)?.is_some(),
            ..JudgeOptions::default()
        };
        let judgement =
            pollster::block_on(judge(Play::new(scenario)?, &mut QuietHost(runner), options));
        let mark = |failure: gullin_scenario::Failure| FailureMark {
            frame: failure.frame,
            actions_begun: failure.actions_begun,
            message: failure.problem.message().to_owned(),
            details: failure.problem.to_string(),
            reads: failure
                .reads
                .iter()
                .filter_map(|read| Some(scenario.compile_read(read)?.text().to_owned()))
                .collect(),
        };
        let (trace, failures) =
            (Trace::of(&judgement.play)?, judgement.failures.into_iter().map(mark).collect());
        Ok(Self { runner, trace, failures, drawer: Drawer::default() })
    }

    /// How long the run is, and what happened in it.
    pub fn overview(&self) -> Overview<'_> {
        Overview {
            frames: self.trace.end().frame,
            marks: self.trace.marks(),
            failures: &self.failures,
        }
    }

    /// The game at a moment, with the fields of an entity, of `Game` or of `Save`.
    pub fn view(&mut self, moment: Moment, owner: Option<&str>, draws_colliders: bool) -> View {
        let (session, before) =
            (self.trace.at(moment), self.trace.at(Moment::after(moment.frame.saturating_sub(1))));
        let (owners, fields) = fields::compare([&before, &session], owner, self.trace.scenario());
        let image = self
            .draw(&session, draws_colliders)
            .and_then(|list| self.runner.gpu().capture_within(&list, &session.limits()));
        let boxes = session
            .layout_boxes()
            .into_iter()
            .map(|(entity, corners)| (session.world().label(entity), corners.map(Into::into)));
        let held = session.sim().controls_down().map(|control| control.to_string()).collect();
        View {
            png: image.and_then(|image| quick_png(&image)),
            held,
            owners,
            fields,
            boxes: boxes.collect(),
        }
    }

    /// The entity that a pixel shows.
    pub fn pick(&mut self, moment: Moment, pixel: [u32; 2]) -> Result<Option<String>, Problem> {
        let session = self.trace.at(moment);
        let list = self.draw(&session, false)?;
        let render =
            async |list: &DrawList| self.runner.gpu().capture_within(list, &session.limits());
        Ok(pollster::block_on(gullin_scenario::entity_at(&list, pixel, render))?
            .map(|entity| session.world().label(entity)))
    }

    /// The changes to an expression up to a moment, and who made them, as lines of text.
    pub fn why(&self, expression: &str, moment: Moment) -> Result<Vec<String>, Problems> {
        let scenario = self.trace.scenario();
        let history = self.trace.history(
            &scenario.value("the expression", expression)?,
            moment,
            MOST_FRAMES_TAKEN_APART,
        )?;
        Ok(history.in_full(scenario.code(), MOST_CHANGES_LISTED))
    }

    /// An expression's values over the whole run.
    pub fn plot(&self, expression: &str) -> Result<Plot, Problems> {
        let values =
            self.trace.values(&self.trace.scenario().value("the expression", expression)?)?;
        let numbers: Vec<_> =
            values.iter().map(|value| value.as_ref().map_or_else(Vec::new, numbers_in)).collect();
        let parts = numbers.iter().map(Vec::len).max().unwrap_or(0);
        if parts == 0 {
            return Err(Problem::invalid(
                "this is never a number, a switch, a vector or a colour, so it cannot be plotted",
            )
            .into());
        }
        let line = |part: usize| {
            let points: Vec<_> = (0..)
                .zip(&numbers)
                .map(|(frame, all)| {
                    (frame, all.get(part).copied().filter(|number| number.is_finite()))
                })
                .collect();
            points.chunks(points.len().div_ceil(MOST_POINTS / 2)).flat_map(extremes).collect()
        };
        Ok(Plot { lines: (0..parts).map(line).collect() })
    }

    fn draw(&mut self, session: &Session, draws_colliders: bool) -> Result<DrawList, Problem> {
        let options = DrawOptions::new(session.sim().viewport).with_physics(draws_colliders);
        self.drawer
            .draw(session.world(), session.sim(), options)
            .cloned()
            .map_err(|error| error.explain(session.world()))
    }
}

/// It is only sent to this machine, so speed matters more than size.
fn quick_png(image: &Image) -> Result<Vec<u8>, Problem> {
    let mut png = Vec::new();
    let encoder = PngEncoder::new_with_quality(&mut png, CompressionType::Fast, FilterType::Sub);
    image.write_with_encoder(encoder).map_err(|error| Problem::invalid(error.to_string()))?;
    Ok(png)
}

fn numbers_in(value: &Value) -> Vec<f64> {
    match value {
        Value::Number(number) => vec![*number],
        Value::Bool(truth) => vec![f64::from(u8::from(*truth))],
        Value::Timer(timer) => vec![timer.left],
        Value::Vec2(parts) => parts.to_vec(),
        Value::Vec3(parts) => parts.to_vec(),
        Value::Color(parts) => parts.to_vec(),
        _ => Vec::new(),
    }
}

/// The lowest and the highest of some points, in order of frame, so that no spike is lost.
fn extremes(points: &[(u64, Option<f64>)]) -> Vec<(u64, Option<f64>)> {
    let by_value = |a: &&(u64, Option<f64>), b: &&(u64, Option<f64>)| {
        a.1.partial_cmp(&b.1).unwrap_or(std::cmp::Ordering::Equal)
    };
    let mut both: Vec<_> = [points.iter().min_by(by_value), points.iter().max_by(by_value)]
        .into_iter()
        .flatten()
        .copied()
        .collect();
    both.sort_by_key(|(frame, _)| *frame);
    both.dedup();
    both
}

impl Host<'_> for QuietHost<'_> {
    fn render<'f>(
        &'f mut self,
        list: &'f DrawList,
        limits: &'f Limits,
    ) -> Answer<'f, Result<Image, Problem>> {
        Box::pin(ready(self.0.gpu().capture_within(list, limits)))
    }

    fn image_golden<'f>(&'f mut self, golden: &'f Golden) -> Answer<'f, Result<Image, String>> {
        Box::pin(ready(self.0.suite().image_golden(golden)))
    }

    fn text_golden<'f>(&'f mut self, golden: &'f Golden) -> Answer<'f, Result<String, String>> {
        Box::pin(ready(self.0.suite().text_golden(golden)))
    }

    fn workload_meter(&self) -> fn() -> WorkloadMeter {
        workload_meter
    }
}

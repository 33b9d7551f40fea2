//! Answering what a scenario asks for while it judges mutants. Nothing is written, and nothing is explained.

use std::future::ready;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;

use gullin_frame::{DrawList, Quad};
use gullin_golden::Image;
use gullin_runner::{Runner, workload_meter};
use gullin_scenario::{Answer, Evidence, Failure, Golden, Host, Picture, Play, WorkloadMeter};
use gullin_session::Session;
use gullin_world::{Limits, Problem};

use super::baseline::Notes;

pub(super) struct MutantHost<'h, 'a> {
    runner: &'h Runner,
    purpose: Purpose<'h, 'a>,
    /// The last frame of a mutant to be rendered. A rule that holds often draws the very same next.
    last: Option<Picture>,
    /// Whether the last failure was one that accepting a golden would end.
    pub(super) golden_failed: bool,
}

pub(super) enum Purpose<'h, 'a> {
    /// Judging the unchanged game. `room` is how many more bytes of frames may be kept.
    Baseline { notes: &'h mut Notes<'a>, room: &'h AtomicUsize },
    /// Judging a mutant, given the frames of the unchanged game.
    Mutant { pictures: &'h [Picture], deadline: Instant },
}

impl<'h, 'a> MutantHost<'h, 'a> {
    pub(super) fn new(runner: &'h Runner, purpose: Purpose<'h, 'a>) -> Self {
        Self { runner, purpose, last: None, golden_failed: false }
    }

    /// Renders a frame, unless the unchanged game drew the very same.
    fn image_of(&mut self, list: &DrawList, limits: &Limits) -> Result<Image, Problem> {
        let known = match &self.purpose {
            Purpose::Baseline { notes, .. } => &notes.pictures[..],
            Purpose::Mutant { pictures, .. } => pictures,
        };
        if let Some(picture) = known.iter().chain(&self.last).find(|picture| picture.list == *list)
        {
            return Ok(picture.image.clone());
        }
        let image = self.runner.gpu().capture_within(list, limits)?;
        let bytes = image.len() + (list.quads.len() + list.kept.all().len()) * size_of::<Quad>();
        if let Purpose::Baseline { notes, room } = &mut self.purpose
            && room
                .fetch_update(Ordering::Relaxed, Ordering::Relaxed, |left| left.checked_sub(bytes))
                .is_ok()
        {
            notes.pictures.push(Picture { image: image.clone(), list: list.clone() });
        } else {
            self.last = Some(Picture { image: image.clone(), list: list.clone() });
        }
        Ok(image)
    }
}

impl<'a> Host<'a> for MutantHost<'_, 'a> {
    fn render<'f>(
        &'f mut self,
        list: &'f DrawList,
        limits: &'f Limits,
    ) -> Answer<'f, Result<Image, Problem>> {
        Box::pin(ready(self.image_of(list, limits)))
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

    fn observe(&mut self, _: &Session) -> Result<(), Problem> {
        match self.purpose {
            Purpose::Mutant { deadline, .. } if Instant::now() > deadline => {
                Err(Problem::invalid("it takes far longer than the unchanged game")
                    .with_code(Limits::EXCEEDED))
            }
            _ => Ok(()),
        }
    }

    fn before_step(&mut self, play: &Play<'a>) {
        if let Purpose::Baseline { notes, .. } = &mut self.purpose {
            notes.offer_checkpoint(play);
        }
    }

    fn replayed(&mut self, session: &Session) {
        if let Purpose::Baseline { notes, .. } = &mut self.purpose {
            notes.note_reached(session);
        }
    }

    fn failed(&mut self, _: &Play<'_>, _: &Failure, evidence: Option<Evidence<'_>>) {
        self.golden_failed = matches!(
            evidence,
            Some(Evidence::Image { .. } | Evidence::Text { .. } | Evidence::Costs { .. })
        );
    }
}

//! What judging asks of its caller, and what it tells it.

use std::pin::Pin;

use gullin_frame::DrawList;
use gullin_golden::{Difference, Image, Options};
use gullin_session::Session;
use gullin_world::{Limits, Problem};

use crate::{Golden, Play, Read, WorkloadMeter};

/// An answer that may take time to come. It need not be `Send`, so it can wait on a browser's promise.
pub type Answer<'f, T> = Pin<Box<dyn Future<Output = T> + 'f>>;

/// The caller of [`judge`](crate::judge()). It renders frames and fetches goldens.
///
/// The host never decides a verdict. It is shown the evidence for each, so that it can keep pictures
/// and explain failures.
pub trait Host<'a> {
    /// Renders a frame at the size of its viewport, and reads it back.
    fn render<'f>(
        &'f mut self,
        list: &'f DrawList,
        limits: &'f Limits,
    ) -> Answer<'f, Result<Image, Problem>>;

    /// Fetches a stored image. An error completes a sentence about the golden: "does not exist".
    fn image_golden<'f>(&'f mut self, golden: &'f Golden) -> Answer<'f, Result<Image, String>>;

    /// Fetches a stored snapshot or list of costs, with errors in the same form.
    fn text_golden<'f>(&'f mut self, golden: &'f Golden) -> Answer<'f, Result<String, String>>;

    /// The way to make a meter of what each frame would ask of the renderer, for `budget` and `costs`.
    fn workload_meter(&self) -> fn() -> WorkloadMeter;

    /// What messages call a golden.
    fn describe_golden(&self, golden: &Golden) -> String {
        golden.name.to_string()
    }

    /// Is shown the game after everything that is done to it. An error ends the run.
    fn observe(&mut self, _session: &Session) -> Result<(), Problem> {
        Ok(())
    }

    /// Is shown the run before each step. A clone of it can be [judged](crate::judge()) on from there.
    fn before_step(&mut self, _play: &Play<'a>) {}

    /// Is shown the game that a rule has replayed.
    fn replayed(&mut self, _session: &Session) {}

    /// Is told of every failure, while the game is still as it was when it failed.
    fn failed(&mut self, _play: &Play<'_>, _failure: &Failure, _evidence: Option<Evidence<'_>>) {}

    /// Is told of each golden and each pixel that matched, and of each sweep that passed and has a picture.
    fn passed(&mut self, _play: &Play<'_>, _evidence: Evidence<'_>) {}
}

/// A check that did not hold, or an error that ended the run.
#[derive(Clone, Debug)]
pub struct Failure {
    /// What went wrong, and at which step.
    pub problem: Problem,
    /// How many frames had run, counting through restarts.
    pub frame: u64,
    /// How many of the scenario's actions had begun.
    pub actions_begun: usize,
    /// If a condition was false, what it read of the game.
    pub reads: Vec<Read>,
    /// Advice that is kept apart from the problem, so that it can follow any notes that a host adds.
    pub help: Option<String>,
}

/// A rendered frame.
pub struct Picture {
    /// Its pixels.
    pub image: Image,
    /// What they were rendered from.
    pub list: DrawList,
}

/// What a check looked at.
#[derive(Clone, Copy)]
pub enum Evidence<'e> {
    /// One pixel of a frame.
    Pixel {
        /// Which pixel.
        at: [u32; 2],
        /// The whole frame.
        picture: &'e Picture,
    },
    /// A frame that was compared with a golden.
    Image {
        /// The golden.
        golden: &'e Golden,
        /// The frame.
        picture: &'e Picture,
        /// How they were compared.
        options: &'e Options,
    },
    /// A frame that was not compared with its golden, because a blank frame would pass for it.
    BlankImage {
        /// The golden.
        golden: &'e Golden,
        /// The frame.
        picture: &'e Picture,
        /// How they would have been compared.
        options: &'e Options,
        /// The colour of an empty frame, if the options made that matter.
        background: Option<[u8; 4]>,
    },
    /// A text that was compared with a golden.
    Text {
        /// The golden.
        golden: &'e Golden,
        /// What this run would store in its place.
        text: &'e str,
    },
    /// Costs that are worse than the accepted ones. The failure already says how.
    Costs {
        /// The accepted costs.
        golden: &'e Golden,
        /// What this run would store in their place.
        text: &'e str,
    },
    /// A frame with a sweep's findings marked on it.
    Sweep {
        /// Which of the run's sweeps it is, from 1.
        number: usize,
        /// The frame.
        marked: &'e Image,
    },
    /// A frame that changed under a rule.
    RuleFrame {
        /// Which of the run's rule checks it is, from 1.
        number: usize,
        /// The rule's name.
        rule: &'e str,
        /// The frame without the rule, and under it.
        pictures: [&'e Picture; 2],
        /// The game under the rule.
        under_rule: &'e Session,
        /// How the two frames differ.
        difference: &'e Difference,
    },
    /// A game whose state changed under a rule.
    RuleState {
        /// The game under the rule.
        under_rule: &'e Session,
    },
}

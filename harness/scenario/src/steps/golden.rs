//! `golden`: comparing the frame with a stored image.

use gullin_draw::DrawOptions;
use gullin_frame::{DrawList, Viewport, srgb_from_linear};
use gullin_golden::{Blank, Options, Rect, Tolerance, compare};
use gullin_world::Problem;
use schemars::JsonSchema;
use serde::Deserialize;

use super::StepTable;
use crate::action::{Check, Judging};
use crate::backdrop::backdrop_of;
use crate::descriptor::{Descriptor, Role, keys};
use crate::judge::Judge;
use crate::read::{Reader, Spanned, is_set};
use crate::{Evidence, Golden, GoldenKind, Picture};

pub(super) const NOTHING_DRAWN: &str = "nothing is drawn in this frame";
pub(super) const CHECK_THE_CAMERA: &str =
    "a camera sees only what lies between `near` and `far` in front of it, along its -Z";

const IF_IT_IS_MEANT: &str = "if it is meant, add `allow_blank = true` to the step";

keys! {
    /// The label of the image that the frame matches.
    golden: String,
    /// How far the frame may be from its golden.
    tolerance: ToleranceTable,
    /// The only part of the frame to compare, as [x, y, width, height].
    region: [u32; 4],
    /// Parts of the frame to ignore, each as [x, y, width, height].
    mask: Vec<Spanned<[u32; 4]>>,
    /// Draws colliders, contacts and joints over the frame of a golden.
    physics: bool,
    /// Says that the frame of a golden or a rule is meant to be of one colour, or that a tolerance is meant to be very wide.
    allow_blank: bool,
}

pub(super) const STEPS: &[Descriptor] = &[Descriptor::new("golden", Role::Check, read)
    .with_companions(&["tolerance", "region", "mask", "physics", "allow_blank"])
    .with_goldens(goldens)];

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct ToleranceTable {
    channel: Option<u8>,
    pixels: Option<u64>,
}

#[derive(Debug)]
struct MatchesImage {
    golden: Golden,
    options: Options,
    draws_physics: bool,
}

fn goldens(table: &StepTable) -> Vec<(GoldenKind, &str)> {
    table.golden.golden.iter().map(|label| (GoldenKind::Image, label.get_ref().as_str())).collect()
}

fn read(reader: &mut Reader<'_>, table: &mut StepTable) {
    let keys = &mut table.golden;
    reader.one(keys.golden.take(), |reader, label| {
        let golden = reader.golden(GoldenKind::Image, &label)?;
        let options = read_options(reader, keys)?;
        reader.add_check(MatchesImage { golden, options, draws_physics: is_set(&keys.physics) });
        Ok(())
    });
}

fn read_options(reader: &Reader<'_>, keys: &Keys) -> Result<Options, Problem> {
    let viewport = reader.input.viewport;
    let read_rect = |written: &Spanned<[u32; 4]>| {
        rect_in_frame(*written.get_ref(), viewport)
            .map_err(|problem| problem.at(reader.place_of(written)))
    };
    let mut tolerance = Tolerance::default();
    if let Some(written) = keys.tolerance.as_ref().map(Spanned::get_ref) {
        tolerance.channel = written.channel.unwrap_or(tolerance.channel);
        tolerance.pixels = written.pixels.unwrap_or(tolerance.pixels);
    }
    let mut options = Options::within(tolerance);
    options.region = keys.region.as_ref().map(read_rect).transpose()?;
    for rect in keys.mask.iter().flat_map(Spanned::get_ref) {
        options.mask.push(read_rect(rect)?);
    }
    options.allow_blank = is_set(&keys.allow_blank);
    if !options.can_fail(viewport.width(), viewport.height()) {
        return Err(Problem::invalid("no frame could fail against this golden")
            .help("tighten its `tolerance` or `mask`"));
    }
    Ok(options)
}

fn rect_in_frame([x, y, width, height]: [u32; 4], viewport: Viewport) -> Result<Rect, Problem> {
    let (frame_width, frame_height) = (viewport.width(), viewport.height());
    if width.min(height) == 0
        || x.saturating_add(width) > frame_width
        || y.saturating_add(height) > frame_height
    {
        return Err(Problem::invalid(format!(
            "this rectangle is empty, or leaves the {frame_width}x{frame_height} frame"
        ))
        .help("write it as [x, y, width, height]"));
    }
    Ok(Rect { x, y, width, height })
}

impl Check for MatchesImage {
    fn judge<'f>(&'f self, judge: &'f mut Judge<'_, '_>) -> Judging<'f> {
        Box::pin(async move {
            if judge.options.skips_pixels {
                return Ok(());
            }
            let picture = if self.draws_physics {
                let options = DrawOptions::new(judge.session().sim().viewport).with_physics(true);
                judge.render(None, options, &[]).await?
            } else {
                judge.picture().await?
            };
            if !is_refused_as_blank(judge, &self.golden, &picture, &self.options)
                && !is_refused_as_backdrop(judge, &self.golden, &picture, &self.options).await?
            {
                compare_with_golden(judge, &self.golden, &picture, &self.options).await;
            }
            Ok(())
        })
    }

    fn golden(&self) -> Option<&Golden> {
        Some(&self.golden)
    }
}

/// Fails the check if a frame of one colour would pass for the picture, and says whether it did.
pub(super) fn is_refused_as_blank(
    judge: &mut Judge<'_, '_>,
    golden: &Golden,
    picture: &Picture,
    options: &Options,
) -> bool {
    if options.allow_blank {
        return false;
    }
    // Only a region, a mask or a wide tolerance can make the comparison see nothing but background.
    let background = (*options != Options::default()).then(|| background_of(&picture.list));
    let Some(blank) = Blank::of(&picture.image, options, background) else { return false };
    let mut problem = judge.golden_problem(golden, &blank.verdict());
    let mut advice = blank.advice();
    if picture.list.batches.is_empty() {
        problem = problem.note(NOTHING_DRAWN);
        advice = CHECK_THE_CAMERA;
    }
    let evidence = Evidence::BlankImage { golden, picture, options, background };
    judge.fail_with(problem, Some(format!("{advice}; {IF_IT_IS_MEANT}")), evidence);
    true
}

/// Fails the check if its tolerance would let the picture's backdrop pass without what is in front of
/// it, and says whether it did.
async fn is_refused_as_backdrop(
    judge: &mut Judge<'_, '_>,
    golden: &Golden,
    picture: &Picture,
    options: &Options,
) -> Result<bool, Problem> {
    let mut strict = options.clone();
    strict.tolerance = Tolerance::default();
    if options.allow_blank || *options == strict {
        return Ok(false);
    }
    let Some(list) = backdrop_of(&picture.list) else { return Ok(false) };
    let backdrop = judge.host.render(&list, &judge.play.session().limits()).await?;
    let passes = |options| {
        compare(&picture.image, &backdrop, options).is_ok_and(|found| found.is_tolerated())
    };
    let is_refused = passes(options) && !passes(&strict);
    if is_refused {
        let verdict = "would still pass if everything in front of its backdrop were gone";
        let help = format!("tighten the `tolerance`, or `mask` what varies; {IF_IT_IS_MEANT}");
        judge.fail(judge.golden_problem(golden, verdict).help(help));
    }
    Ok(is_refused)
}

pub(super) async fn compare_with_golden(
    judge: &mut Judge<'_, '_>,
    golden: &Golden,
    picture: &Picture,
    options: &Options,
) {
    let evidence = Evidence::Image { golden, picture, options };
    let expected = judge.host.image_golden(golden).await;
    let problem = match expected.map(|expected| compare(&expected, &picture.image, options)) {
        Ok(Ok(difference)) if difference.is_tolerated() => {
            judge.largest_difference = judge.largest_difference.max(Some(difference.largest));
            judge.pass_with(evidence);
            return;
        }
        Ok(Ok(difference)) => {
            judge.golden_problem(golden, "does not match").note(difference.to_string())
        }
        Ok(Err(sizes)) => judge.golden_problem(golden, "is the wrong size").note(sizes.to_string()),
        Err(reason) => judge.golden_problem(golden, &reason),
    };
    judge.fail_with(problem, None, evidence);
}

/// The sRGB colour of a frame in which nothing is drawn, before any grading.
fn background_of(list: &DrawList) -> [u8; 4] {
    let [red, green, blue, alpha] = list.clear.map(|channel| f64::from(channel).clamp(0.0, 1.0));
    let [red, green, blue] = [red, green, blue].map(srgb_from_linear);
    [red, green, blue, alpha].map(|level| (level * 255.0).round() as u8)
}

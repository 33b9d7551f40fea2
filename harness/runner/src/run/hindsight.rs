//! What is worked out only after a failure, by playing the run again, so that passing costs nothing:
//! trails for new records, where the run left the accepted one, and filmstrips.

use std::collections::{BTreeMap, BTreeSet};

use gullin_golden::{Cause, Still};

use super::{Failed, Run};
use crate::play::{draw, retrace};
use crate::record::{Divergence, Hashes, Record, Trail};

/// How many frames before a failure each still of its filmstrip is.
const STILLS: [u64; 7] = [60, 30, 15, 8, 4, 1, 0];
const MOST_FILMSTRIPS: usize = 3;

impl Run<'_, '_> {
    /// `earlier` is how many failures the scenario's other variants have had.
    pub(super) fn look_back(&mut self, earlier: usize) {
        if self.failed.is_empty() && self.passed.is_empty() {
            return;
        }
        let longest = self
            .failed
            .iter()
            .any(|it| it.golden.is_none())
            .then(|| self.longest_trail())
            .flatten();
        let filmed: Vec<_> = (0..self.failed.len())
            .filter(|&at| self.is_worth_filming(&self.failed[at]))
            .take(MOST_FILMSTRIPS.saturating_sub(earlier))
            .collect();
        let goldens = self.failed.iter().filter_map(|it| it.golden.as_ref());
        let trails = goldens
            .flat_map(|it| [Some(&it.record.trail), it.accepted_trail.as_ref()])
            .chain(self.passed.iter().map(|it| Some(&it.record.trail)))
            .chain([longest.as_ref()]);
        let to_hash = trails.flatten().flat_map(Trail::marked_frames).collect();
        let to_film = filmed.iter().flat_map(|&at| frames_before(self.failed[at].frame)).collect();
        let (hashes, stills) = self.retrace(&to_hash, &to_film);

        self.passed.iter_mut().for_each(|it| it.record.trail.fill(&hashes));
        for (at, mut failed) in std::mem::take(&mut self.failed).into_iter().enumerate() {
            if filmed.contains(&at) {
                failed.shown.pictures.filmstrip =
                    frames_before(failed.frame).filter_map(|it| stills.get(&it).cloned()).collect();
            }
            let divergence = match &mut failed.golden {
                None => longest.as_ref().and_then(|it| it.left_by(&hashes, failed.frame)),
                Some(golden) => {
                    golden.record.trail.fill(&hashes);
                    golden
                        .mismatch
                        .set_record(&golden.record.to_text())
                        .unwrap_or_else(|it| self.warn(it));
                    golden
                        .accepted_trail
                        .as_ref()
                        .and_then(|it| it.compare(&golden.record.trail, &hashes))
                }
            };
            divergence.into_iter().for_each(|it| failed.note(self.describe(it)));
            self.failed.push(failed);
        }
    }

    fn is_worth_filming(&self, failed: &Failed) -> bool {
        let is_change = |cause: &Cause| matches!(cause, Cause::Pixels(_) | Cause::Text(_));
        failed.frame > 0
            && failed
                .golden
                .as_ref()
                .is_none_or(|it| is_change(it.mismatch.cause()) && !self.runner.accepts_all())
            && self.runner.gpu().is_available()
    }

    /// That of the scenario's last golden to have one.
    fn longest_trail(&self) -> Option<Trail> {
        let store = self.runner.suite().store();
        self.play
            .scenario
            .goldens(store)
            .rev()
            .find_map(|it| Record::beside(store, &it).ok())
            .map(|it| it.trail)
    }

    fn retrace(
        &mut self,
        to_hash: &BTreeSet<u64>,
        to_film: &BTreeSet<u64>,
    ) -> (Hashes, BTreeMap<u64, Still>) {
        let (mut hashes, mut stills) = (Hashes::new(), BTreeMap::new());
        let Some(&last) = to_hash.last().max(to_film.last()) else { return (hashes, stills) };
        let (scenario, captures) = (self.play.scenario, self.captures());
        retrace(scenario, &self.play.tape, |frame, session| {
            if to_hash.contains(&frame) {
                hashes.insert(frame, session.trail_hash());
            }
            // A frame that cannot be drawn is only left out: it may be the very failure.
            if to_film.contains(&frame)
                && let Ok(image) = draw(&mut self.drawer, session)
                    .and_then(|it| self.runner.gpu().capture_within(it, &session.limits()))
                && let Ok(name) = scenario.variant.name(&format!("frame-{frame}"))
            {
                stills.extend(captures.put_still(&name, frame, &image).map(|it| (frame, it)));
            }
            frame < last
        });
        (hashes, stills)
    }

    fn describe(&self, divergence: Divergence) -> String {
        let during = |frame| {
            self.play
                .step_of(frame)
                .map(|it| format!(", during the step at {it}"))
                .unwrap_or_default()
        };
        match divergence {
            Divergence::Within(_, 0) => {
                "the run differs from the accepted one from frame 0, as it loads".to_owned()
            }
            Divergence::Within(first, last) if first == last => {
                format!("the run left the accepted one on frame {last}{}", during(last))
            }
            Divergence::Within(first, last) => {
                format!(
                    "the run left the accepted one between frames {first} and {last}{}",
                    during(last)
                )
            }
            Divergence::AfterTheLastFrame => {
                "the run left the accepted one in a step after its last frame".to_owned()
            }
            Divergence::Length { accepted, now } => {
                format!(
                    "the run follows the accepted one, but is at frame {now} where that was at {accepted}"
                )
            }
            Divergence::Never => "the game's state follows the accepted run throughout".to_owned(),
        }
    }
}

fn frames_before(frame: u64) -> impl Iterator<Item = u64> {
    STILLS.into_iter().filter_map(move |back| frame.checked_sub(back))
}

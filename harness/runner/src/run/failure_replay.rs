//! What is worked out only after a failure, by playing the run again, so that passing costs nothing:
//! trails for new records, where the run left the accepted one, and filmstrips.

use std::collections::{BTreeMap, BTreeSet};

use gullin_draw::Drawer;
use gullin_golden::{Cause, Still};
use gullin_scenario::{Play, draw};

use super::{Failed, SuiteHost};
use crate::golden_record::{Divergence, Hashes, Record, Trail, is_script};
use crate::suite::golden_path;

/// How many frames before a failure each still of its filmstrip is.
const STILLS: [u64; 7] = [60, 30, 15, 8, 4, 1, 0];
const MOST_FILMSTRIPS: usize = 3;

impl SuiteHost<'_> {
    /// Replays a run that has been judged, to complete its failures and its records.
    /// `earlier_failures` is how many the scenario's other variants have had.
    pub(super) fn replay_for_failures(&mut self, play: &Play<'_>, earlier_failures: usize) {
        if self.failed.is_empty() && self.matched.is_empty() {
            return;
        }
        // A check with no golden has no trail of its own, so it borrows the longest that there is.
        let needs_a_trail = self.failed.iter().any(|failed| failed.golden.is_none());
        let borrowed = if needs_a_trail { self.last_record(play) } else { None };
        if let Some(accepted) = &borrowed {
            let now = self.new_record(play, None);
            let (note, has_edited_script) = (
                accepted.files_changed_in(&now),
                accepted.edited_files(&now).into_iter().any(is_script),
            );
            for failed in self.failed.iter_mut().filter(|failed| failed.golden.is_none()) {
                failed.has_edited_script = has_edited_script;
                if let Some(note) = &note {
                    failed.note(note);
                }
            }
        }
        let longest = borrowed.map(|record| record.trail);
        let filmed: Vec<_> = (0..self.failed.len())
            .filter(|&index| self.is_worth_filming(&self.failed[index]))
            .take(MOST_FILMSTRIPS.saturating_sub(earlier_failures))
            .collect();

        let mut trails = Vec::from_iter(&longest);
        trails.extend(self.matched.iter().map(|matched| &matched.record.trail));
        for golden in self.failed.iter().filter_map(|failed| failed.golden.as_ref()) {
            trails.push(&golden.record.trail);
            trails.extend(&golden.accepted_trail);
        }
        let to_hash = trails.into_iter().flat_map(Trail::marked_frames).collect();
        let to_film =
            filmed.iter().flat_map(|&index| frames_before(self.failed[index].frame)).collect();
        let (hashes, stills) = self.hash_and_film(play, &to_hash, &to_film);

        for matched in &mut self.matched {
            matched.record.trail.fill(&hashes);
        }
        for (index, mut failed) in std::mem::take(&mut self.failed).into_iter().enumerate() {
            if filmed.contains(&index) {
                failed.shown.pictures.filmstrip = frames_before(failed.frame)
                    .filter_map(|frame| stills.get(&frame).cloned())
                    .collect();
            }
            let divergence = match &mut failed.golden {
                None => longest.as_ref().and_then(|trail| trail.left_by(&hashes, failed.frame)),
                Some(golden) => {
                    golden.record.trail.fill(&hashes);
                    if let Err(error) = golden.mismatch.set_record(&golden.record.to_text()) {
                        self.warn(error);
                    }
                    let accepted = golden.accepted_trail.as_ref();
                    accepted.and_then(|accepted| accepted.compare(&golden.record.trail, &hashes))
                }
            };
            if let Some(divergence) = divergence {
                failed.note(describe(play, divergence));
                if failed.has_edited_script && matches!(divergence, Divergence::Within(_, 1)) {
                    failed.note("if a script has gained or lost a field, that alone differs on frame 1, and the fault itself may come later");
                }
            }
            self.failed.push(failed);
        }
    }

    fn is_worth_filming(&self, failed: &Failed) -> bool {
        failed.frame > 0 && self.will_be_looked_at(failed) && self.runner.gpu().is_available()
    }

    /// Whether a failure will remain one, with something to compare.
    pub(super) fn will_be_looked_at(&self, failed: &Failed) -> bool {
        failed.golden.as_ref().is_none_or(|golden| {
            matches!(golden.mismatch.cause(), Cause::Pixels(_) | Cause::Text(_))
                && !self.runner.accepts_all()
        })
    }

    /// The record of the last of the scenario's goldens to have one.
    fn last_record(&self, play: &Play<'_>) -> Option<Record> {
        let (store, mut latest_first) = (self.store(), play.scenario().goldens().rev());
        latest_first.find_map(|golden| Record::beside(store, &golden_path(store, golden)).ok())
    }

    fn hash_and_film(
        &self,
        play: &Play<'_>,
        to_hash: &BTreeSet<u64>,
        to_film: &BTreeSet<u64>,
    ) -> (Hashes, BTreeMap<u64, Still>) {
        let (mut hashes, mut stills) = (Hashes::new(), BTreeMap::new());
        let Some(&last) = to_hash.last().max(to_film.last()) else { return (hashes, stills) };
        let mut drawer = Drawer::default();
        play.tape().replay(|frame, session| {
            if to_hash.contains(&frame) {
                hashes.insert(frame, session.trail_hash());
            }
            // A frame that cannot be drawn is only left out: it may be the very failure.
            if to_film.contains(&frame)
                && let Ok(list) = draw(&mut drawer, session)
                && let Ok(image) = self.runner.gpu().capture_within(list, &session.limits())
                && let Ok(name) = play.scenario().variant().name(&format!("frame-{frame}"))
                && let Ok(still) = self.captures().put_still(&name, frame, &image)
            {
                stills.insert(frame, still);
            }
            frame < last
        });
        (hashes, stills)
    }
}

fn describe(play: &Play<'_>, divergence: Divergence) -> String {
    let during = |frame| {
        play.step_of(frame).map(|place| format!(", during the step at {place}")).unwrap_or_default()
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

pub(super) fn frames_before(frame: u64) -> impl Iterator<Item = u64> {
    STILLS.into_iter().filter_map(move |back| frame.checked_sub(back))
}

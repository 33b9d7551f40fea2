//! `unchanged` and `changed`: this frame against the same frame under a rule, exactly.

use gullin_draw::DrawOptions;
use gullin_frame::Part;
use gullin_golden::{Blank, Options, Tolerance, compare};
use gullin_session::Session;
use gullin_world::components::ProjectedMap;
use gullin_world::{EntityId, Problem, Problems};

use super::goldens::{CHECK_THE_CAMERA, NOTHING_DRAWN};
use super::replay::Replay;
use super::{Failed, Run};
use crate::explain::{self, Sketch, State};
use crate::play::draw;
use crate::rule::Rule;

/// Each replay is a whole game, so only those of the rules that were checked most recently are kept.
const MOST_REPLAYS_KEPT: usize = 32;

/// What a step asks of a rule.
#[derive(Clone, Copy)]
pub(super) struct RuleCheck<'a> {
    pub(super) rule: &'a Rule,
    pub(super) should_change: bool,
    pub(super) allow_noop: bool,
    pub(super) allow_blank: bool,
}

impl<'a> Run<'_, 'a> {
    pub(super) fn check_rule(&mut self, check: RuleCheck<'a>) -> Result<Option<Failed>, Problems> {
        self.rules_checked += 1;
        if check.rule.is_only_drawing() {
            let session = self.play.session().clone();
            return self.judge_rule(check, &session, false);
        }
        let mut replay = match self.replays.iter().position(|replay| replay.rule() == check.rule) {
            Some(position) => self.replays.remove(position),
            None => Replay::start(check.rule, self.play.scenario)?,
        };
        replay.catch_up(&self.play.tape)?;
        let verdict = self.judge_rule(check, replay.session(), replay.has_acted());
        if self.replays.len() == MOST_REPLAYS_KEPT {
            self.replays.remove(0);
        }
        self.replays.push(replay);
        verdict
    }

    /// Why a rule's check could not fail here, unless its step says that this is meant.
    fn why_futile(
        &mut self,
        check: RuleCheck<'_>,
        has_acted: bool,
    ) -> Result<Option<Problem>, Problem> {
        let RuleCheck { rule, allow_noop, allow_blank, .. } = check;
        if allow_noop {
            return Ok(None);
        }
        let (world, list) =
            (self.play.session().world(), draw(&mut self.drawer, self.play.session())?);
        let has_acted = match rule {
            Rule::NoBatching => list.batches.iter().any(|batch| batch.items.len() > 1),
            Rule::SpritePerCell => list.sources().any(|source| {
                let map = EntityId::from_bits(source.entity)
                    .and_then(|entity| world.get::<ProjectedMap>(entity));
                map.is_some() && matches!(source.part, Part::Tile { .. })
            }),
            Rule::NoCulling => list.culled > 0,
            Rule::DeleteLayers => has_acted || world.has_layers(),
            _ => has_acted,
        };
        let futile = |reason: &dyn std::fmt::Display| {
            Problem::invalid(format!("`{rule}` proves nothing here: {reason}"))
        };
        if !has_acted {
            return Ok(Some(
                futile(&rule.why_idle()).help("if that is expected, add `allow_noop = true`"),
            ));
        }
        if allow_blank {
            return Ok(None);
        }
        let problem = if list.batches.is_empty() {
            Some(futile(&NOTHING_DRAWN).help(CHECK_THE_CAMERA))
        } else if self.skips_pixels {
            None
        } else {
            let blank = Blank::of(self.picture()?, &Options::default(), None);
            blank.map(|blank| futile(&blank).help(blank.advice()))
        };
        Ok(problem.map(|problem| problem.help("if that is expected, add `allow_blank = true`")))
    }

    /// `session` is the game under the rule.
    fn judge_rule(
        &mut self,
        check: RuleCheck<'_>,
        session: &Session,
        has_acted: bool,
    ) -> Result<Option<Failed>, Problems> {
        if let Some(problem) = self.why_futile(check, has_acted)? {
            return Ok(Some(problem.into()));
        }
        let RuleCheck { rule, should_change, .. } = check;
        let with_help =
            |failed| Failed { help: Some(rule.what_a_change_means().to_owned()), ..failed };
        let state_change =
            state_change(rule, self.play.session(), session).filter(|_| !should_change);
        if self.skips_pixels {
            return Ok(state_change.map(Failed::from).map(with_help));
        }

        let mut options = DrawOptions::new(session.sim().viewport);
        (options.batching, options.culling) = (*rule != Rule::NoBatching, *rule != Rule::NoCulling);
        options.sprite_per_cell = *rule == Rule::SpritePerCell;
        let (original, exact) = (self.picture()?.clone(), Options::within(Tolerance::EXACT));
        let list = self.drawer.draw(session.world(), session.sim(), options);
        let list = list.map_err(|error| error.explain(session.world()))?;
        let (under_rule, own) =
            (self.runner.gpu().capture_within(list, &session.limits())?, self.play.session());
        let difference = compare(&original, &under_rule, &exact)
            .map_err(|error| Problem::invalid(error.to_string()))?;

        let failed: Failed = match (should_change, difference.is_tolerated()) {
            (true, false) => return Ok(None),
            (true, true) => {
                let problem = Problem::invalid(format!(
                    "the frame should change under `{rule}`, and no pixel does"
                ));
                return Ok(Some(problem.into()));
            }
            (false, true) => return Ok(state_change.map(Failed::from).map(with_help)),
            (false, false) => {
                let after = Sketch::of(session, list);
                let before = Sketch::of(own, draw(&mut self.drawer, own)?);
                let images = [&original, &under_rule];
                let (explanation, text) = explain::rule([&before, &after], images, &exact);
                let problem = Problem::invalid(format!("the frame changes under `{rule}`"));
                let mut failed = Failed::from(
                    self.with_adapter(problem.note(text).note(difference.to_string())),
                );
                failed.shown.explanation = explanation;
                if let Ok(name) =
                    self.play.scenario.variant.name(&format!("rule-{}-{rule}", self.rules_checked))
                {
                    match self.captures().put_comparison(&name, images, &exact, &difference) {
                        Ok(pictures) => failed.shown.pictures = pictures,
                        Err(error) => self.warn(error),
                    }
                }
                failed
            }
        };
        Ok(Some(with_help(failed)))
    }
}

/// A failure if the rule is one that must leave the game's state as it is, and has not.
fn state_change(rule: &Rule, original: &Session, under_rule: &Session) -> Option<Problem> {
    let is_same = match rule {
        Rule::RestoreCheckpoint => under_rule.exact_hash() == original.exact_hash(),
        Rule::ReseedEffects => under_rule.trail_hash() == original.trail_hash(),
        _ => true,
    };
    (!is_same).then(|| {
        let differences = State::of(original)
            .differences(&State::of(under_rule), ["without the rule", "under it"]);
        Problem::invalid(format!("the game's state changes under `{rule}`")).note(differences)
    })
}

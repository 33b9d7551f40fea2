//! `unchanged` and `changed`: this frame against the same frame under a rule, exactly.

use gullin_draw::DrawOptions;
use gullin_frame::Part;
use gullin_golden::{Options, Tolerance, compare};
use gullin_world::components::ProjectedMap;
use gullin_world::{EntityId, Problem, Problems};

use super::goldens::{CHECK_THE_CAMERA, NOTHING_DRAWN};
use super::replay::replay;
use super::{Failed, Run};
use crate::explain::{self, Sketch, State};
use crate::play::draw;
use crate::rule::Rule;

impl Run<'_, '_> {
    pub(super) fn check_rule(
        &mut self,
        rule: &Rule,
        should_change: bool,
        allow_noop: bool,
    ) -> Result<Option<Failed>, Problems> {
        self.rules_checked += 1;
        let (session, acted) = replay(rule, self.play.scenario, &self.play.tape)?;
        let list = self.draw_list()?;
        let is_blank = list.batches.is_empty();
        let acted = match rule {
            Rule::NoBatching => list.batches.iter().any(|batch| batch.items.len() > 1),
            Rule::SpritePerCell => list.sources().any(|it| {
                let map = EntityId::from_bits(it.entity)
                    .and_then(|entity| session.world().get::<ProjectedMap>(entity));
                map.is_some() && matches!(it.part, Part::Tile { .. })
            }),
            Rule::NoCulling => list.culled > 0,
            Rule::DeleteLayers => acted || self.play.session().world().has_layers(),
            _ => acted,
        };
        if !allow_noop && (!acted || is_blank && !should_change) {
            let reason = if acted { NOTHING_DRAWN } else { rule.why_idle() };
            let problem = Problem::invalid(format!("`{rule}` proves nothing here: {reason}"));
            return Ok(Some(
                problem
                    .maybe_help(acted.then_some(CHECK_THE_CAMERA))
                    .help("if that is expected, add `allow_noop = true`")
                    .into(),
            ));
        }

        let mut options = DrawOptions::new(session.sim().viewport);
        (options.batching, options.culling) = (*rule != Rule::NoBatching, *rule != Rule::NoCulling);
        options.sprite_per_cell = *rule == Rule::SpritePerCell;
        let (original, exact) = (self.picture()?.clone(), Options::within(Tolerance::EXACT));
        let list = self.drawer.draw(session.world(), session.sim(), options);
        let list = list.map_err(|error| error.explain(session.world()))?;
        let (under_rule, own) = (self.runner.gpu().capture(list)?, self.play.session());
        let same_state = match rule {
            Rule::RestoreCheckpoint => session.exact_hash() == own.exact_hash(),
            Rule::ReseedEffects => session.trail_hash() == own.trail_hash(),
            _ => true,
        };
        let difference = compare(&original, &under_rule, &exact)
            .map_err(|error| Problem::invalid(error.to_string()))?;

        let failed: Failed = match (should_change, difference.is_tolerated()) {
            (true, false) => return Ok(None),
            (false, true) if same_state => return Ok(None),
            (true, true) => {
                let problem = Problem::invalid(format!(
                    "the frame should change under `{rule}`, and no pixel does"
                ));
                return Ok(Some(problem.into()));
            }
            (false, true) => Problem::invalid(format!(
                "the game's state changes under `{rule}`, although the frame does not"
            ))
            .note(
                State::of(own).differences(&State::of(&session), ["without the rule", "under it"]),
            )
            .into(),
            (false, false) => {
                let after = Sketch::of(&session, list);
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
        Ok(Some(Failed { help: Some(rule.what_a_change_means().to_owned()), ..failed }))
    }
}

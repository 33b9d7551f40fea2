//! `unchanged` and `changed`: this frame against the same frame under a rule, exactly.

use gullin_draw::DrawOptions;
use gullin_golden::{Name, Options, Tolerance, compare, diff_image};
use gullin_world::{Problem, Problems};

use super::goldens::{CHECK_THE_CAMERA, NOTHING_DRAWN, note_capture};
use super::replay::replay;
use super::{Run, draw};
use crate::rule::Rule;

impl Run<'_> {
    pub(super) fn check_rule(
        &mut self,
        rule: &Rule,
        should_change: bool,
        allow_noop: bool,
    ) -> Result<Option<Problem>, Problems> {
        self.rules_checked += 1;
        let (session, acted) = replay(rule, self.scenario, &self.tape)?;
        let list = self.draw_list()?;
        let is_blank = list.batches.is_empty();
        let acted = match rule {
            Rule::NoBatching => list.batches.iter().any(|batch| batch.items.len() > 1),
            Rule::NoCulling => list.culled > 0,
            Rule::DeleteLayers => acted || self.playback.session.world().has_layers(),
            _ => acted,
        };
        if !allow_noop && (!acted || is_blank && !should_change) {
            let reason = if acted { NOTHING_DRAWN } else { rule.why_idle() };
            let problem = Problem::invalid(format!("`{rule}` proves nothing here: {reason}"));
            return Ok(Some(
                problem
                    .maybe_help(acted.then_some(CHECK_THE_CAMERA))
                    .help("if that is expected, add `allow_noop = true`"),
            ));
        }

        let mut options = DrawOptions::new(self.scenario.viewport);
        (options.batching, options.culling) = (*rule != Rule::NoBatching, *rule != Rule::NoCulling);
        let under_rule = self.runner.gpu.capture(draw(&mut self.drawer, &session, options)?)?;
        let (store, group, label) = (
            self.runner.suite.store(),
            self.file.name(),
            format!("rule-{}-{rule}", self.rules_checked),
        );
        let same_state = match rule {
            Rule::RestoreCheckpoint => session.exact_hash() == self.playback.session.exact_hash(),
            Rule::ReseedEffects => session.trail_hash() == self.playback.session.trail_hash(),
            _ => true,
        };
        let (original, exact) = (self.picture()?, Options::within(Tolerance::EXACT));
        let difference = compare(original, &under_rule, &exact)
            .map_err(|error| Problem::invalid(error.to_string()))?;

        let problem = match (should_change, difference.is_tolerated()) {
            (true, false) => return Ok(None),
            (false, true) if same_state => return Ok(None),
            (true, true) => {
                return Ok(Some(Problem::invalid(format!(
                    "the frame should change under `{rule}`, and no pixel does"
                ))));
            }
            (false, true) => Problem::invalid(format!(
                "the game's state changes under `{rule}`, although the frame does not"
            )),
            (false, false) => {
                let problem = Problem::invalid(format!("the frame changes under `{rule}`"))
                    .note(difference.to_string());
                let diff = diff_image(original, &under_rule, &exact);
                let images = [("expected", original), ("actual", &under_rule), ("diff", &diff)];
                let captures = Name::new(group, &label)
                    .map(|name| images.map(|(role, image)| store.capture(&name, role, image)));
                self.with_adapter(captures.iter().flatten().fold(problem, note_capture))
            }
        };
        Ok(Some(problem.help(rule.what_a_change_means())))
    }
}

//! Finding the rule of a stylesheet that changed a watched value.
//!
//! Passing values are hidden while scripts run and are put back afterwards. That is no change, so a
//! value is compared with what showed before the step, or with what was last written in it.

use gullin_decay::Value;
use gullin_world::{EntityId, Setting, StyleWrite};

use super::watching::{Activity, Watch};
use super::{Game, Write, Writer, is_same};

impl Game {
    /// Hides the passing values, without counting that as a write.
    pub(crate) fn hide_passing_styles(&mut self) {
        self.without_watching(|game| _ = game.world.hide_passing_styles());
    }

    /// Shows the passing values again, without counting that as a write.
    pub(crate) fn show_passing_styles(&mut self) {
        self.without_watching(|game| _ = game.world.show_passing_styles());
    }

    /// Applies the styles at the end of a step, and blames a rule for each watched value that this changes.
    pub(crate) fn end_step_with_styles(&mut self) {
        if self.watch.is_none() || self.sim.styles.is_empty() {
            return self.apply_styles();
        }
        self.show_passing_styles();
        let before = self.style_writes();
        self.without_watching(Self::apply_styles);
        let Some(mut watch) = self.watch.take() else { return };
        for expression in 0..watch.expressions.len() {
            let written = watch.writes.iter().rfind(|write| write.expression == expression);
            let last = written.map_or(&watch.at_start[expression], |write| &write.value);
            let value = watch.expressions[expression].1.clone();
            if !is_same(last, &value) {
                let writer = self.rule_behind(&mut watch, expression, &before);
                watch.writes.push(Write { expression, value, writer });
            }
        }
        self.watch = Some(watch);
    }

    /// Tries each write that is new, and each that has gone, for one that the expression depends on.
    fn rule_behind(
        &mut self,
        watch: &mut Watch,
        expression: usize,
        before: &[(EntityId, StyleWrite)],
    ) -> Writer {
        let (after, value) = (self.style_writes(), watch.expressions[expression].1.clone());
        for (writes, others, has_ended) in [(&after[..], before, false), (before, &after[..], true)]
        {
            for (entity, write) in writes.iter().rev() {
                let is_kept = others
                    .iter()
                    .any(|(own, other)| own == entity && other.value.is_like(&write.value));
                // A settled value shows again when a passing one ends, but it is not new.
                let is_uncovered = !has_ended
                    && before
                        .iter()
                        .any(|(own, other)| own == entity && other.covered.is_like(&write.value));
                let other = if has_ended { &write.value } else { &write.covered };
                if !is_kept
                    && !is_uncovered
                    && !is_same(&value, &self.value_with(watch, expression, *entity, other))
                {
                    let opening = if has_ended { "the end of " } else { "" };
                    return Writer::Style(format!("{opening}{}", write.declaration));
                }
            }
        }
        Writer::Engine("a stylesheet")
    }

    /// What an expression would be if one field had another value.
    fn value_with(
        &mut self,
        watch: &mut Watch,
        expression: usize,
        entity: EntityId,
        other: &Setting,
    ) -> Option<Value> {
        let own = other.read(&self.world, entity);
        other.write(&mut self.world, entity);
        let value = watch.evaluate(expression, self);
        if let Some(own) = own {
            own.write(&mut self.world, entity);
        }
        value
    }

    fn style_writes(&self) -> Vec<(EntityId, StyleWrite)> {
        self.world.style_writes().map(|(entity, write)| (entity, write.clone())).collect()
    }

    /// Does something whose effect on the watched values is noted, but is blamed on nobody.
    fn without_watching(&mut self, action: impl FnOnce(&mut Self)) {
        if self.watch.is_none() || self.sim.styles.is_empty() {
            return action(self);
        }
        self.turn_to("a stylesheet");
        let recorded = self.watch.as_ref().map_or(0, |watch| watch.writes.len());
        action(self);
        self.look(None, Activity::Engine("a stylesheet"));
        if let Some(watch) = &mut self.watch {
            watch.writes.truncate(recorded);
        }
    }
}

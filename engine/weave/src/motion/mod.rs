//! Transitions and keyframe animations.

mod easing;
mod mix;
mod timing;

use std::sync::Arc;

pub use easing::Easing;
pub(crate) use mix::Mixable;
use mix::mix;
use serde::Serialize;
use timing::Timing;
pub(crate) use timing::{Animation, Transition, mistake_in_animation, mistake_in_transition};

use crate::{Declaration, Property, Style, Stylesheet, Value};

/// The clock counts the engine's fixed steps, so that no rounding builds up in it.
const STEPS_PER_SECOND: f64 = 60.0;

/// What is moving on one element. Each `now` is a count of steps, which must never go down.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Motion {
    transitions: Vec<Run>,
    /// The step at which its `animation` began, until that has finished.
    animation_start: Option<u64>,
}

/// A transition that is under way.
#[derive(Clone, Debug, Serialize)]
struct Run {
    property: Property,
    from: Arc<str>,
    start: u64,
    timing: Timing,
}

impl Motion {
    /// Starts and stops whatever it should as an element goes from one style to another.
    pub fn change(&mut self, old: &Style, new: &Style, now: u64) {
        let text = |style: &'_ Style, property| style.get(property).map(|one| one.text.clone());
        if text(old, Property::Animation) != text(new, Property::Animation) {
            self.animation_start = animation_of(new).map(|_| now);
        }
        let is_unchanged = |run: &Run| text(old, run.property) == text(new, run.property);
        let (kept, interrupted): (Vec<_>, Vec<_>) =
            self.transitions.drain(..).partition(is_unchanged);
        self.transitions = kept;
        for target in new.declarations() {
            let property = target.property;
            if let Some(before) = old.get(property).filter(|before| before.text != target.text)
                && let Some(timing) = timing_of(new, property)
            {
                let run = interrupted.iter().find(|run| run.property == property);
                let showing = run.and_then(|run| run.value(before, now));
                let from = showing.as_ref().unwrap_or(before).text.clone();
                self.transitions.push(Run { property, from, start: now, timing });
            }
        }
    }

    /// Forgets whatever has finished.
    pub fn advance(&mut self, style: &Style, now: u64) {
        self.transitions.retain(|run| run.elapsed(now) < run.timing.duration);
        self.animation_start.take_if(|start| {
            let seconds = seconds_between(*start, now);
            animation_of(style)
                .is_none_or(|animation| animation.runs_after(seconds) >= animation.runs)
        });
    }

    /// Whether there is no transition and no animation, not even one that is waiting to start.
    pub fn is_still(&self) -> bool {
        self.transitions.is_empty() && self.animation_start.is_none()
    }

    /// Whether anything is moving that will come to an end.
    pub fn is_settling(&self, style: &Style) -> bool {
        let ends = animation_of(style).is_some_and(|animation| animation.runs.is_finite());
        !self.transitions.is_empty() || ends && self.animation_start.is_some()
    }

    /// The declarations of a style as they show now, in order of property. `screen` is its size in
    /// logical pixels.
    pub fn showing(
        &self,
        style: &Style,
        sheet: &Stylesheet,
        screen: [f32; 2],
        now: u64,
    ) -> Vec<Arc<Declaration>> {
        let eased =
            self.transitions.iter().filter_map(|run| run.value(style.get(run.property)?, now));
        let animated = self.animated(style, sheet, screen, now).unwrap_or_default();
        let mut all = style.declarations().to_vec();
        for moving in eased.chain(animated) {
            match all.binary_search_by_key(&moving.property, |declaration| declaration.property) {
                Ok(position) => all[position] = moving,
                Err(position) => all.insert(position, moving),
            }
        }
        all
    }

    fn animated(
        &self,
        style: &Style,
        sheet: &Stylesheet,
        screen: [f32; 2],
        now: u64,
    ) -> Option<Vec<Arc<Declaration>>> {
        let animation = animation_of(style)?;
        let time = animation.time_after(seconds_between(self.animation_start?, now))?;
        let keyframes = sheet.keyframes.iter().rfind(|keyframes| {
            keyframes.name == animation.name
                && keyframes.media.iter().all(|query| query.holds(screen))
        })?;
        let values = keyframes.stops.iter().filter_map(|(&property, stops)| {
            let own = style.get(property).filter(|own| own.can_mix());
            between_stops(stops, own, time, animation.timing.easing)
        });
        Some(values.collect())
    }
}

impl Run {
    fn elapsed(&self, now: u64) -> f64 {
        seconds_between(self.start, now) - self.timing.delay
    }

    /// What shows now on the way to a target, unless that is the target itself.
    fn value(&self, target: &Declaration, now: u64) -> Option<Arc<Declaration>> {
        match self.elapsed(now) {
            elapsed if elapsed >= self.timing.duration => None,
            elapsed if elapsed <= 0.0 => Some(target.with_text(&self.from)),
            elapsed => {
                mix(&self.from, target, self.timing.easing.apply(elapsed / self.timing.duration))
            }
        }
    }
}

/// One property's value at a time from 0 to 1. `own` stands in at either end where there is no stop.
fn between_stops(
    stops: &[(f64, Arc<Declaration>)],
    own: Option<&Arc<Declaration>>,
    time: f64,
    easing: Easing,
) -> Option<Arc<Declaration>> {
    let next = stops.partition_point(|(at, _)| *at <= time);
    let stop = |position: usize| stops.get(position).map(|(at, value)| (*at, value));
    let before = next.checked_sub(1).and_then(stop).or(own.map(|own| (0.0, own)));
    match (before, stop(next).or(own.map(|own| (1.0, own)))) {
        (Some((at, value)), _) if at == time => Some(value.clone()),
        (Some((start, from)), Some((end, to))) => {
            let share = easing.apply((time - start) / (end - start));
            // The result is named after a keyframe, and not after the element's own rule.
            let keyframe = &stops[next.min(stops.len() - 1)].1;
            mix(&from.text, &keyframe.with_text(&to.text), share)
        }
        (None, first) => first.map(|(_, value)| value.clone()),
        (Some(_), None) => None,
    }
}

fn seconds_between(start: u64, now: u64) -> f64 {
    now.saturating_sub(start) as f64 / STEPS_PER_SECOND
}

fn animation_of(style: &Style) -> Option<&Animation> {
    match style.get(Property::Animation)?.value() {
        Ok(Value::Animation(animation)) => animation.as_ref(),
        _ => None,
    }
}

/// How a style's `transition` paces a change to one property, if it covers that property.
fn timing_of(style: &Style, property: Property) -> Option<Timing> {
    let Ok(Value::Transitions(items)) = style.get(Property::Transition)?.value() else {
        return None;
    };
    let last_for = |name: &str| items.iter().rfind(|item| item.property == name);
    let moves = !matches!(property, Property::Transition | Property::Animation);
    Some(last_for(property.name()).or(last_for("all")).filter(|_| moves)?.timing)
}

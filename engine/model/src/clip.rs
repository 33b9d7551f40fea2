//! A model's animations, and their values at a moment.

use std::sync::Arc;

use glam::{Affine3A, Quat, Vec4};

use crate::hierarchy::Hierarchy;

/// A moment of one of a model's clips.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Playhead {
    /// The clip's position in [`Model::clips`](crate::Model::clips).
    pub clip: usize,
    /// The time since the clip's start. Before its first key or after its last, that key holds.
    pub seconds: f32,
}

/// One of a model's animations.
pub struct Clip {
    name: String,
    seconds: f32,
    /// Sorted by node.
    channels: Vec<Channel>,
}

/// The keys of one property of one node.
pub(crate) struct Channel {
    pub(crate) node: usize,
    pub(crate) property: Property,
    pub(crate) interpolation: Interpolation,
    /// At least one time, and none is before the one that precedes it.
    pub(crate) times: Arc<[f32]>,
    /// One value for each time. A cubic spline has three: the slope before, the value, and the
    /// slope after. Translations and scales leave W at zero.
    pub(crate) values: Vec<Vec4>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Property {
    Translation,
    Rotation,
    Scale,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Interpolation {
    Step,
    Linear,
    CubicSpline,
}

impl Clip {
    pub(crate) fn new(name: String, mut channels: Vec<Channel>) -> Self {
        channels.sort_by_key(|channel| channel.node);
        let ends = channels.iter().filter_map(|channel| channel.times.last().copied());
        let seconds = ends.fold(0.0, |latest, end| if end > latest { end } else { latest });
        Self { name, seconds, channels }
    }

    /// Its name, which no other clip of the model has.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its length, which is the time of its last key. A clip that is one pose has zero.
    pub fn seconds(&self) -> f32 {
        self.seconds
    }

    /// Each node's transform to its parent's space, at a time.
    pub(crate) fn transforms(&self, hierarchy: &Hierarchy, seconds: f32) -> Vec<Affine3A> {
        let mut transforms = hierarchy.rest_transforms();
        for channels in self.channels.chunk_by(|one, next| one.node == next.node) {
            let node = channels[0].node;
            let mut parts = hierarchy.nodes[node].parts;
            for channel in channels {
                let value = channel.sample(seconds);
                match channel.property {
                    Property::Translation => parts.translation = value.truncate(),
                    Property::Scale => parts.scale = value.truncate(),
                    Property::Rotation => {
                        parts.rotation = Quat::from_vec4(value.normalize_or(Vec4::W));
                    }
                }
            }
            transforms[node] = parts.matrix();
        }
        transforms
    }
}

impl Channel {
    fn sample(&self, seconds: f32) -> Vec4 {
        let next = self.times.partition_point(|&time| time <= seconds);
        let previous = next.saturating_sub(1);
        let (from, to) = (self.value(previous), self.value(next.min(self.times.len() - 1)));
        if next == 0 || next == self.times.len() {
            return from;
        }
        let span = self.times[next] - self.times[previous];
        let t = (seconds - self.times[previous]) / span;
        match self.interpolation {
            Interpolation::Step => from,
            Interpolation::Linear if self.property == Property::Rotation => {
                Quat::from_vec4(from).slerp(Quat::from_vec4(to), t).into()
            }
            Interpolation::Linear => from.lerp(to, t),
            Interpolation::CubicSpline => {
                // A Hermite curve. The slopes are per second, so they are scaled to the span.
                let (leaving, arriving) = (self.values[3 * previous + 2], self.values[3 * next]);
                let (squared, cubed) = (t * t, t * t * t);
                from * (2.0 * cubed - 3.0 * squared + 1.0)
                    + leaving * (span * (cubed - 2.0 * squared + t))
                    + to * (3.0 * squared - 2.0 * cubed)
                    + arriving * (span * (cubed - squared))
            }
        }
    }

    fn value(&self, key: usize) -> Vec4 {
        match self.interpolation {
            Interpolation::CubicSpline => self.values[3 * key + 1],
            Interpolation::Step | Interpolation::Linear => self.values[key],
        }
    }
}

impl std::fmt::Debug for Clip {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} ({} s)", self.name, self.seconds)
    }
}

//! Reading animations.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::{Vec3, Vec4};
use gltf::json::validation::Checked;
use gltf::json::{self, Index, animation};

use super::checks::{item, known, require, within};
use super::document::NO_NODE;
use super::nodes::unit_rotation;
use super::{Reader, Result};
use crate::clip::{Channel, Interpolation, Property};
use crate::{Clip, Damage, Limit, Warning};

impl Reader<'_> {
    pub(super) fn clips(&mut self) -> Result<Vec<Clip>> {
        let animations = &self.root.animations;
        let mut clips = Vec::new();
        for (index, (animation, name)) in animations.iter().zip(names(animations)?).enumerate() {
            let mut channels = Vec::new();
            for (number, channel) in animation.channels.iter().enumerate() {
                let Some(property) = property(&channel.target) else {
                    self.warnings.insert(Warning::Channels(name.clone()));
                    continue;
                };
                let place = &format!("animations[{index}].channels[{number}]");
                let node = within(channel.target.node.value(), self.root.nodes.len(), place)?;
                let sampler = item(&animation.samplers, channel.sampler, place)?;
                let place = &format!("animations[{index}].samplers[{}]", channel.sampler);
                channels.push(self.channel(node, property, sampler, place)?);
            }
            clips.push(Clip::new(name, channels));
        }
        Ok(clips)
    }

    fn channel(
        &mut self,
        node: usize,
        property: Property,
        sampler: &animation::Sampler,
        place: &str,
    ) -> Result<Channel> {
        let (interpolation, values_per_key) =
            match known(sampler.interpolation, &format!("{place}.interpolation"))? {
                animation::Interpolation::Step => (Interpolation::Step, 1),
                animation::Interpolation::Linear => (Interpolation::Linear, 1),
                animation::Interpolation::CubicSpline => (Interpolation::CubicSpline, 3),
            };
        let times = self.times(sampler.input, &format!("{place}.input"))?;
        let place = &format!("{place}.output");
        let count = times.len() as u64 * values_per_key;
        let output = self.accessor(sampler.output, place)?.with_count(count)?;
        self.totals.add(Limit::Keys, count, place)?;
        let values: Vec<_> = match (property, interpolation) {
            // A spline's slopes are not rotations, so they keep their lengths.
            (Property::Rotation, Interpolation::CubicSpline) => {
                output.floats()?.into_iter().map(Vec4::from_array).collect()
            }
            (Property::Rotation, _) => {
                let rotations = output.floats()?.into_iter();
                rotations.map(|rotation| unit_rotation(rotation, place)).collect::<Result<_>>()?
            }
            _ => {
                output.floats()?.into_iter().map(|xyz| Vec3::from_array(xyz).extend(0.0)).collect()
            }
        };
        self.memory += size_of_val(&values[..]);
        Ok(Channel { node, property, interpolation, times, values })
    }

    fn times(&mut self, index: Index<json::Accessor>, place: &str) -> Result<Arc<[f32]>> {
        if let Some(times) = self.times.get(&index.value()) {
            return Ok(times.clone());
        }
        let accessor = self.accessor(index, place)?;
        Limit::Keys.check(accessor.count(), place)?;
        let times: Arc<[f32]> = accessor.floats::<1>()?.into_flattened().into();
        require(!times.is_empty(), place, Damage::NoData)?;
        require(times.is_sorted(), place, Damage::TimesOutOfOrder)?;
        self.memory += size_of_val(&times[..]);
        self.times.insert(index.value(), times.clone());
        Ok(times)
    }
}

/// What a channel moves, if that is a part of a node's transform.
fn property(target: &animation::Target) -> Option<Property> {
    match target.path {
        _ if target.node == Index::new(NO_NODE) => None,
        Checked::Valid(animation::Property::Translation) => Some(Property::Translation),
        Checked::Valid(animation::Property::Rotation) => Some(Property::Rotation),
        Checked::Valid(animation::Property::Scale) => Some(Property::Scale),
        Checked::Valid(animation::Property::MorphTargetWeights) | Checked::Invalid => None,
    }
}

/// A different name for each animation. One with no name is `animation_` and its index, and one
/// whose name an earlier one has gets `_` and its index added.
pub(super) fn names(animations: &[json::Animation]) -> Result<Vec<String>> {
    Limit::Clips.check(animations.len() as u64, "animations")?;
    let mut taken = BTreeSet::new();
    let mut names = Vec::new();
    for (index, animation) in animations.iter().enumerate() {
        let written = animation.name.clone().filter(|name| !name.is_empty());
        let mut name = written.unwrap_or_else(|| format!("animation_{index}"));
        while !taken.insert(name.clone()) {
            name = format!("{name}_{index}");
        }
        names.push(name);
    }
    Ok(names)
}

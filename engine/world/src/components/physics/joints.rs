use std::f32::consts::PI;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::unit;
use crate::components::binder::Binder;
use crate::components::registry::Declared;
use crate::components::rules::{Rule, Ruled, first, not_negative, positive, rule};
use crate::components::{Component, Reference};
use crate::{EntityId, Problem};

/// A constraint between two bodies. It sits on an entity of its own, which has only one.
pub trait Joint: Component + Ruled {
    /// The two entities, where they have been found.
    fn ends(&self) -> [Option<EntityId>; 2];
    /// Whether it is switched on.
    fn is_enabled(&self) -> bool;
    /// Switches it on or off.
    fn set_enabled(&mut self, enabled: bool);
    #[doc(hidden)]
    fn references(&mut self) -> [&mut Reference; 2];
}

/// What a motor aims for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum MotorMode {
    /// A speed.
    Velocity,
    /// A place.
    Position,
}

macro_rules! joints {
    ($($(#[$doc:meta])* $name:ident as $key:literal { $($(#[$about:meta])* $field:ident: $type:ty = $default:expr,)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
        #[serde(default)]
        pub struct $name {
            first: Reference,
            second: Reference,
            enabled: bool,
            $($(#[$about])* pub $field: $type,)*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { first: Reference::default(), second: Reference::default(), enabled: true, $($field: $default,)* }
            }
        }

        impl Joint for $name {
            fn ends(&self) -> [Option<EntityId>; 2] {
                [self.first.entity, self.second.entity]
            }

            fn is_enabled(&self) -> bool {
                self.enabled
            }

            fn set_enabled(&mut self, enabled: bool) {
                self.enabled = enabled;
            }

            fn references(&mut self) -> [&mut Reference; 2] {
                [&mut self.first, &mut self.second]
            }
        }

        impl Declared for $name {
            const KEY: &str = $key;
            const REQUIRED: &[&str] = &[];

            fn bind(&mut self, binder: &mut Binder<'_>) {
                bind(self, binder);
            }
        }
    )*};
}

joints! {
    /// `sindri.physics2d.distance_joint`: a rope between two centres.
    DistanceJoint as "sindri.physics2d.distance_joint" {
        /// Its length.
        max_distance: f32 = 1.0,
    }

    /// `sindri.physics2d.spring_joint`.
    SpringJoint as "sindri.physics2d.spring_joint" {
        /// On the first body.
        first_anchor: [f32; 2] = [0.0; 2],
        /// On the second.
        second_anchor: [f32; 2] = [0.0; 2],
        /// The length at which it neither pushes nor pulls.
        rest_length: f32 = 1.0,
        /// Its force for each unit that it is stretched.
        stiffness: f32 = 10.0,
        /// And for each unit a second.
        damping: f32 = 1.0,
    }

    /// `sindri.physics2d.hinge_joint`. Angles are of the second body from the first, in radians.
    HingeJoint as "sindri.physics2d.hinge_joint" {
        /// On the first body.
        first_anchor: [f32; 2] = [0.0; 2],
        /// On the second.
        second_anchor: [f32; 2] = [0.0; 2],
        /// Whether it stays between two angles.
        limits_enabled: bool = false,
        /// The lesser.
        lower_angle: f32 = 0.0,
        /// The greater.
        upper_angle: f32 = 0.0,
        /// Whether it is driven.
        motor_enabled: bool = false,
        /// Toward what.
        motor_mode: MotorMode = MotorMode::Velocity,
        /// The speed to aim for.
        motor_velocity: f32 = 0.0,
        /// With none, it coasts.
        motor_max_torque: f32 = 0.0,
        /// The angle to aim for.
        motor_target_angle: f32 = 0.0,
        /// The torque for each radian from that.
        motor_stiffness: f32 = 0.0,
        /// And for each radian a second.
        motor_damping: f32 = 0.0,
    }

    /// `sindri.physics2d.slider_joint`. Distances are between the anchors, along the first axis.
    SliderJoint as "sindri.physics2d.slider_joint" {
        /// On the first body.
        first_anchor: [f32; 2] = [0.0; 2],
        /// On the second.
        second_anchor: [f32; 2] = [0.0; 2],
        /// The way that it slides, on the first body.
        first_axis: [f32; 2] = [1.0, 0.0],
        /// The way on the second that is kept in line with that.
        second_axis: [f32; 2] = [1.0, 0.0],
        /// Whether it stays between two distances.
        limits_enabled: bool = false,
        /// The lesser.
        lower_distance: f32 = 0.0,
        /// The greater.
        upper_distance: f32 = 0.0,
        /// Whether it is driven.
        motor_enabled: bool = false,
        /// Toward what.
        motor_mode: MotorMode = MotorMode::Velocity,
        /// The speed to aim for.
        motor_velocity: f32 = 0.0,
        /// With none, it coasts.
        motor_max_force: f32 = 0.0,
        /// The distance to aim for.
        motor_target_distance: f32 = 0.0,
        /// The force for each unit from that.
        motor_stiffness: f32 = 0.0,
        /// And for each unit a second.
        motor_damping: f32 = 0.0,
    }
}

fn bind(joint: &mut impl Joint, binder: &mut Binder<'_>) {
    binder.keep_rules(joint);
    let [first, second] = joint.references();
    binder.require(
        first.id.is_empty() || first.id != second.id,
        &["second"],
        "not be the same entity as `first`",
    );
    let (all, entity) = (binder.siblings, binder.entity);
    if all.distance_joints.get(entity).is_some()
        || all.spring_joints.get(entity).is_some()
        || all.hinge_joints.get(entity).is_some()
    {
        binder.refuse(
            &[],
            Problem::invalid("an entity can have only one joint")
                .help("give each an entity of its own"),
        );
    }
}

impl Ruled for DistanceJoint {
    fn broken_rule(&self) -> Option<Rule> {
        positive("max_distance", self.max_distance)
    }
}

impl Ruled for SpringJoint {
    fn broken_rule(&self) -> Option<Rule> {
        first([
            positive("rest_length", self.rest_length),
            not_negative("stiffness", self.stiffness),
            not_negative("damping", self.damping),
        ])
    }
}

impl Ruled for HingeJoint {
    fn broken_rule(&self) -> Option<Rule> {
        let angle =
            |field, radians: f32| rule(radians.abs() <= PI, field, "be from -π to π radians");
        first([
            angle("lower_angle", self.lower_angle),
            angle("upper_angle", self.upper_angle),
            rule(
                !self.limits_enabled || self.lower_angle <= self.upper_angle,
                "lower_angle",
                "not be above `upper_angle`",
            ),
            angle("motor_target_angle", self.motor_target_angle),
            not_negative("motor_max_torque", self.motor_max_torque),
            not_negative("motor_stiffness", self.motor_stiffness),
            not_negative("motor_damping", self.motor_damping),
        ])
    }
}

impl Ruled for SliderJoint {
    fn broken_rule(&self) -> Option<Rule> {
        first([
            unit("first_axis", self.first_axis),
            unit("second_axis", self.second_axis),
            rule(
                !self.limits_enabled || self.lower_distance <= self.upper_distance,
                "lower_distance",
                "not be above `upper_distance`",
            ),
            not_negative("motor_max_force", self.motor_max_force),
            not_negative("motor_stiffness", self.motor_stiffness),
            not_negative("motor_damping", self.motor_damping),
        ])
    }
}

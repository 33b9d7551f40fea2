use std::f32::consts::PI;

use super::unit;
use crate::components::prelude::*;
use crate::components::{Component, Reference};
use crate::{EntityId, Problem};

/// A constraint between two bodies. It sits on an entity of its own, which has only one.
pub trait Joint: Component {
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
#[choices]
pub enum MotorMode {
    /// A speed.
    Velocity,
    /// A place.
    Position,
}

/// Declares joints, each with the two ends and the switch that all have.
macro_rules! joints {
    ($($(#[$doc:meta])* $name:ident as $key:literal { $($fields:tt)* })*) => {$(
        $(#[$doc])*
        #[component(key = $key)]
        pub struct $name {
            /// The id of the entity whose body is at one end.
            first: Reference,
            /// The id of the entity whose body is at the other end.
            second: Reference,
            /// Whether the joint holds.
            #[field(default = true)]
            enabled: bool,
            $($fields)*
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
    )*};
}

joints! {
    /// A rope between the centres of two bodies.
    DistanceJoint as "sindri.physics2d.distance_joint" {
        /// The rope's length.
        #[field(default = 1.0, above = 0)]
        pub max_distance: f32,
    }

    /// A rope between two 3D bodies.
    DistanceJoint3d as "sindri.physics3d.distance_joint" {
        /// The rope's length.
        #[field(default = 1.0, above = 0)]
        pub max_distance: f32,
        /// Where it is fixed on the first body. That body's scale does not move this point.
        #[field(min = -1e6, max = 1e6, must = "be within a million")]
        pub first_anchor: [f32; 3],
        /// Where it is fixed on the second body. That body's scale does not move this point.
        #[field(min = -1e6, max = 1e6, must = "be within a million")]
        pub second_anchor: [f32; 3],
    }

    /// A spring between two bodies.
    SpringJoint as "sindri.physics2d.spring_joint" {
        /// Where it is fixed on the first body.
        pub first_anchor: [f32; 2],
        /// Where it is fixed on the second body.
        pub second_anchor: [f32; 2],
        /// The length at which it neither pushes nor pulls.
        #[field(default = 1.0, above = 0)]
        pub rest_length: f32,
        /// Its force for each unit that it is stretched.
        #[field(default = 10.0, min = 0)]
        pub stiffness: f32,
        /// Its force against each unit a second of stretching.
        #[field(default = 1.0, min = 0)]
        pub damping: f32,
    }

    /// A pin that two bodies turn about. Its angles are those of the second body from the first.
    HingeJoint as "sindri.physics2d.hinge_joint" {
        /// Where the pin is on the first body.
        pub first_anchor: [f32; 2],
        /// Where the pin is on the second body.
        pub second_anchor: [f32; 2],
        /// Whether it stays between `lower_angle` and `upper_angle`.
        pub limits_enabled: bool,
        /// The least angle, in radians.
        #[field(radians, min = -PI, max = PI, must = "be from -π to π radians")]
        pub lower_angle: f32,
        /// The greatest angle, in radians.
        #[field(radians, min = -PI, max = PI, must = "be from -π to π radians")]
        pub upper_angle: f32,
        /// Whether a motor drives it.
        pub motor_enabled: bool,
        /// Whether the motor aims for a speed or for an angle.
        #[field(default = MotorMode::Velocity)]
        pub motor_mode: MotorMode,
        /// The speed that the motor aims for, in radians a second.
        pub motor_velocity: f32,
        /// The motor's greatest torque. With 0, the hinge coasts.
        #[field(min = 0)]
        pub motor_max_torque: f32,
        /// The angle that the motor aims for, in radians.
        #[field(radians, min = -PI, max = PI, must = "be from -π to π radians")]
        pub motor_target_angle: f32,
        /// The motor's torque for each radian from that angle.
        #[field(min = 0)]
        pub motor_stiffness: f32,
        /// The motor's torque against each radian a second of turning.
        #[field(min = 0)]
        pub motor_damping: f32,
    }

    /// A rail that one body slides along on another. Its distances are between the anchors, along the first axis.
    SliderJoint as "sindri.physics2d.slider_joint" {
        /// Where the rail is on the first body.
        pub first_anchor: [f32; 2],
        /// Where the rail is on the second body.
        pub second_anchor: [f32; 2],
        /// The direction of the rail on the first body. Its length must be 1.
        #[field(default = [1.0, 0.0])]
        pub first_axis: [f32; 2],
        /// The direction on the second body that is kept in line with the rail. Its length must be 1.
        #[field(default = [1.0, 0.0])]
        pub second_axis: [f32; 2],
        /// Whether it stays between `lower_distance` and `upper_distance`.
        pub limits_enabled: bool,
        /// The least distance.
        pub lower_distance: f32,
        /// The greatest distance.
        pub upper_distance: f32,
        /// Whether a motor drives it.
        pub motor_enabled: bool,
        /// Whether the motor aims for a speed or for a distance.
        #[field(default = MotorMode::Velocity)]
        pub motor_mode: MotorMode,
        /// The speed that the motor aims for, in units a second.
        pub motor_velocity: f32,
        /// The motor's greatest force. With 0, the slider coasts.
        #[field(min = 0)]
        pub motor_max_force: f32,
        /// The distance that the motor aims for.
        pub motor_target_distance: f32,
        /// The motor's force for each unit from that distance.
        #[field(min = 0)]
        pub motor_stiffness: f32,
        /// The motor's force against each unit a second of sliding.
        #[field(min = 0)]
        pub motor_damping: f32,
    }
}

impl Checked for DistanceJoint {
    fn bind(&mut self, binder: &mut Binder<'_>) {
        bind(self, binder);
    }
}

impl Checked for DistanceJoint3d {
    fn bind(&mut self, binder: &mut Binder<'_>) {
        bind(self, binder);
    }

    fn scene_opens_despite_wrong_shape(_: &[String]) -> bool {
        true
    }
}

impl Checked for SpringJoint {
    fn bind(&mut self, binder: &mut Binder<'_>) {
        bind(self, binder);
    }
}

impl Checked for HingeJoint {
    fn broken_rule(&self) -> Option<BrokenRule> {
        let is_ordered = !self.limits_enabled || self.lower_angle <= self.upper_angle;
        rule(is_ordered, "lower_angle", "not be above `upper_angle`")
    }

    fn bind(&mut self, binder: &mut Binder<'_>) {
        bind(self, binder);
    }
}

impl Checked for SliderJoint {
    fn broken_rule(&self) -> Option<BrokenRule> {
        let is_ordered = !self.limits_enabled || self.lower_distance <= self.upper_distance;
        unit("first_axis", self.first_axis).or(unit("second_axis", self.second_axis)).or(rule(
            is_ordered,
            "lower_distance",
            "not be above `upper_distance`",
        ))
    }

    fn bind(&mut self, binder: &mut Binder<'_>) {
        bind(self, binder);
    }
}

fn bind(joint: &mut impl Joint, binder: &mut Binder<'_>) {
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
        || all.slider_joints.get(entity).is_some()
    {
        binder.refuse(
            &[],
            Problem::invalid("an entity can have only one joint")
                .help("give each an entity of its own"),
        );
    }
}

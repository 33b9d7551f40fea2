//! Keeping the solver's joints the same as the scene's.

use std::collections::BTreeMap;

use glam::Vec2;
use gullin_world::components::{
    DistanceJoint, HingeJoint, Joint, MotorMode, SliderJoint, SpringJoint,
};
use gullin_world::{EntityId, Problem, World};
use rapier2d::prelude::{
    GenericJoint, GenericJointBuilder, ImpulseJointHandle, JointAxesMask, JointAxis, MotorModel,
    RigidBodyHandle, RopeJoint,
};
use serde::Serialize;

use super::Physics;
use super::forms::mirror_of;

/// The gain of a velocity motor. It is so high that only the motor's maximum force limits it.
const FIRMNESS: f32 = 1e6;

#[derive(Clone, Default, Serialize)]
pub(super) struct Joints {
    /// The length of each rope that a script made with no joint entity, by the rope's two ends.
    ropes: BTreeMap<[EntityId; 2], f32>,
    pub(super) made: BTreeMap<Origin, Made>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(super) enum Origin {
    Owner(EntityId),
    Rope([EntityId; 2]),
}

#[derive(Clone, Serialize)]
pub(super) struct Made {
    handle: ImpulseJointHandle,
    pub(super) ends: [RigidBodyHandle; 2],
    /// The joint as it was given to the solver. This copy is kept because the solver changes its
    /// own.
    pub(super) data: GenericJoint,
}

/// How each of a joint's two bodies is mirrored: −1 on an axis where it is, and otherwise 1.
#[derive(Clone, Copy)]
struct Mirrors([Vec2; 2]);

impl Mirrors {
    fn anchor(self, end: usize, written: [f32; 2]) -> Vec2 {
        Vec2::from(written) * self.0[end]
    }

    /// The mirror of the joint's own axes and angles. They relate the two bodies, so they are
    /// mirrored only if both bodies are mirrored alike.
    fn shared(self) -> Vec2 {
        if self.0[0] == self.0[1] { self.0[0] } else { Vec2::ONE }
    }
}

type Wanted = (Origin, ([RigidBodyHandle; 2], GenericJoint));

impl Physics {
    /// Ties two bodies' centres together with a rope, replacing any such rope between them.
    pub fn connect(
        &mut self,
        world: &World,
        [first, second]: [EntityId; 2],
        length: f32,
    ) -> Result<(), Problem> {
        [first, second].iter().try_for_each(|&entity| Self::require_collider(world, entity))?;
        if first == second || length <= 0.0 {
            return Err(Problem::invalid(
                "a rope needs two different bodies, and a length above 0",
            ));
        }
        self.joints.ropes.insert([first.min(second), first.max(second)], length);
        Ok(())
    }

    pub(super) fn follow_joints(&mut self, world: &World) {
        self.joints.ropes.retain(|ends, _| ends.iter().all(|&end| world.exists(end)));
        let ropes = self.joints.ropes.iter().filter_map(|(&ends, &length)| {
            self.between(Origin::Rope(ends), ends.map(Some), rope(length))
        });
        let wanted: BTreeMap<_, _> = ropes
            .chain(self.wanted(world, |joint: &DistanceJoint, _| rope(joint.max_distance)))
            .chain(self.wanted(world, spring))
            .chain(self.wanted(world, hinge))
            .chain(self.wanted(world, slider))
            .collect();
        let solved = &mut self.solver.joints;
        self.joints.made.retain(|origin, made| {
            let stays = wanted.get(origin).is_some_and(|(ends, data)| {
                *ends == made.ends && data.locked_axes == made.data.locked_axes
            });
            if !stays {
                solved.remove(made.handle, true);
            }
            stays
        });
        for (origin, (ends, data)) in wanted {
            let made = self.joints.made.entry(origin).or_insert_with(|| Made {
                handle: solved.insert(ends[0], ends[1], data, true),
                ends,
                data,
            });
            if std::mem::replace(&mut made.data, data) != data
                && let Some(joint) = solved.get_mut(made.handle, true)
            {
                joint.data = data;
            }
        }
    }

    fn wanted<T: Joint>(
        &self,
        world: &World,
        build: fn(&T, Mirrors) -> GenericJoint,
    ) -> impl Iterator<Item = Wanted> {
        let enabled = world.active::<T>().filter(|(_, joint)| joint.is_enabled());
        enabled.filter_map(move |(owner, joint)| {
            let mirrors =
                joint.ends().map(|end| end.map_or(Vec2::ONE, |end| mirror_of(world, end)));
            self.between(Origin::Owner(owner), joint.ends(), build(joint, Mirrors(mirrors)))
        })
    }

    /// Returns the solver's joint between two entities, or `None` while either has no body.
    fn between(
        &self,
        origin: Origin,
        ends: [Option<EntityId>; 2],
        mut data: GenericJoint,
    ) -> Option<Wanted> {
        let [first, second] = ends.map(|end| self.bodies.get(end?).map(|body| body.handle));
        data.contacts_enabled = false;
        (first != second).then_some((origin, ([first?, second?], data)))
    }
}

fn rope(length: f32) -> GenericJoint {
    RopeJoint::new(length).into()
}

fn spring(joint: &SpringJoint, mirrors: Mirrors) -> GenericJoint {
    let mut spring =
        rapier2d::prelude::SpringJoint::new(joint.rest_length, joint.stiffness, joint.damping);
    spring
        .set_local_anchor1(mirrors.anchor(0, joint.first_anchor))
        .set_local_anchor2(mirrors.anchor(1, joint.second_anchor));
    spring.into()
}

fn hinge(settings: &HingeJoint, mirrors: Mirrors) -> GenericJoint {
    let joint = GenericJointBuilder::new(JointAxesMask::LOCKED_REVOLUTE_AXES)
        .local_anchor1(mirrors.anchor(0, settings.first_anchor))
        .local_anchor2(mirrors.anchor(1, settings.second_anchor));
    let way = mirrors.shared().element_product();
    let [a, b] = [settings.lower_angle * way, settings.upper_angle * way];
    let freedom = Freedom {
        limits: settings.limits_enabled.then_some([a.min(b), a.max(b)]),
        mode: settings.motor_enabled.then_some(settings.motor_mode),
        velocity: settings.motor_velocity * way,
        position: [
            settings.motor_target_angle * way,
            settings.motor_stiffness,
            settings.motor_damping,
        ],
        most_force: settings.motor_max_torque,
    };
    freedom.given_to(joint, JointAxis::AngX)
}

fn slider(settings: &SliderJoint, mirrors: Mirrors) -> GenericJoint {
    let joint = GenericJointBuilder::new(JointAxesMask::LOCKED_PRISMATIC_AXES)
        .local_axis1(Vec2::from(settings.first_axis) * mirrors.shared())
        .local_axis2(Vec2::from(settings.second_axis) * mirrors.shared())
        .local_anchor1(mirrors.anchor(0, settings.first_anchor))
        .local_anchor2(mirrors.anchor(1, settings.second_anchor));
    let freedom = Freedom {
        limits: settings
            .limits_enabled
            .then_some([settings.lower_distance, settings.upper_distance]),
        mode: settings.motor_enabled.then_some(settings.motor_mode),
        velocity: settings.motor_velocity,
        position: [
            settings.motor_target_distance,
            settings.motor_stiffness,
            settings.motor_damping,
        ],
        most_force: settings.motor_max_force,
    };
    freedom.given_to(joint, JointAxis::LinX)
}

/// The limits and the motor of the one axis along which a hinge or a slider can move.
struct Freedom {
    limits: Option<[f32; 2]>,
    mode: Option<MotorMode>,
    velocity: f32,
    /// The target, the stiffness and the damping.
    position: [f32; 3],
    most_force: f32,
}

impl Freedom {
    fn given_to(self, joint: GenericJointBuilder, axis: JointAxis) -> GenericJoint {
        let joint = self.limits.into_iter().fold(joint, |joint, limits| joint.limits(axis, limits));
        let [target, stiffness, damping] = self.position;
        let driven = match self.mode.filter(|_| self.most_force > 0.0) {
            None => return joint.build(),
            Some(MotorMode::Velocity) => joint.motor_velocity(axis, self.velocity, FIRMNESS),
            // With no stiffness and no damping, the solver would treat the motor as perfectly
            // stiff.
            Some(MotorMode::Position) if stiffness == 0.0 && damping == 0.0 => {
                return joint.build();
            }
            Some(MotorMode::Position) => joint
                .motor_model(axis, MotorModel::ForceBased)
                .motor_position(axis, target, stiffness, damping),
        };
        driven.motor_max_force(axis, self.most_force).build()
    }
}

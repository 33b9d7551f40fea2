use gullin_decay::{Api, Fault, Handle, Scope};
use gullin_world::components::{
    DistanceJoint, HingeJoint, Joint, MotorMode, SliderJoint, SpringJoint,
};

use super::{number, optional};
use crate::game::Game;
use crate::host::fields::change;
use crate::host::support::{narrow, refusal};

/// Calls a generic function with the kind of joint that an entity has.
macro_rules! with_joint {
    ($function:ident($game:ident, $owner:ident $(, $argument:expr)*)) => {
        match () {
            () if $game.component::<DistanceJoint>($owner).is_ok() => $function::<DistanceJoint>($game, $owner $(, $argument)*),
            () if $game.component::<SpringJoint>($owner).is_ok() => $function::<SpringJoint>($game, $owner $(, $argument)*),
            () if $game.component::<HingeJoint>($owner).is_ok() => $function::<HingeJoint>($game, $owner $(, $argument)*),
            () if $game.component::<SliderJoint>($owner).is_ok() => $function::<SliderJoint>($game, $owner $(, $argument)*),
            () => Err(Fault::host(format!("entity `{}` has no working joint", $game.world.label($game.entity($owner)?)))),
        }
    };
}

pub(super) fn declare(api: &mut Api<Game>, scope: Scope) {
    let doc = "Ties any two bodies' centres with a rope that has no entity. It lasts until either is gone.";
    api.command(
        scope,
        "connect_distance(first, second, max_distance)",
        doc,
        |game, (first, second, length)| {
            let ends = [game.entity(first)?, game.entity(second)?];
            game.sim.physics.connect(&game.world, ends, number(length)?).map_err(refusal)
        },
    );
    declare_creation(api, scope);
    api.command(scope, "remove_joint(joint)", "Its entity stays.", |game, (owner,)| {
        with_joint!(remove(game, owner))
    });
    api.query(
        scope,
        "joint_enabled(joint)",
        "Whether it is switched on, whatever has become of its ends.",
        |game, (owner,)| with_joint!(is_enabled(game, owner)),
    );
    api.command(
        scope,
        "set_joint_enabled(joint, enabled)",
        "Lets go, or takes hold again.",
        |game, (owner, enabled)| with_joint!(set_enabled(game, owner, enabled)),
    );
    api.command(
        scope,
        "set_joint_endpoints(joint, first, second)",
        "Null leaves an end loose.",
        |game, (owner, first, second)| with_joint!(retarget(game, owner, [first, second])),
    );
    declare_tuning(api, scope);
}

fn declare_creation(api: &mut Api<Game>, scope: Scope) {
    let doc = "Gives `joint`, an entity with no joint, a new one. An end may be null.";
    api.command(
        scope,
        "create_distance_joint(joint, first, second, max_distance)",
        doc,
        |game, (owner, first, second, length)| {
            let length = number(length)?;
            create(game, owner, [first, second], |joint: &mut DistanceJoint| {
                joint.max_distance = length
            })
        },
    );
    api.command(
        scope,
        "create_hinge_joint(joint, first, second, first_anchor, second_anchor)",
        doc,
        |game, (owner, first, second, first_anchor, second_anchor)| {
            let anchors = (narrow(first_anchor)?, narrow(second_anchor)?);
            create(game, owner, [first, second], |joint: &mut HingeJoint| {
                (joint.first_anchor, joint.second_anchor) = anchors
            })
        },
    );
    api.command(
        scope,
        "create_spring_joint(joint, first, second, first_anchor, second_anchor, rest_length, stiffness, damping)",
        doc,
        |game, (owner, first, second, first_anchor, second_anchor, length, stiffness, damping)| {
            let (anchors, tuning) = ((narrow(first_anchor)?, narrow(second_anchor)?), narrow([length, stiffness, damping])?);
            create(game, owner, [first, second], |joint: &mut SpringJoint| {
                (joint.first_anchor, joint.second_anchor) = anchors;
                [joint.rest_length, joint.stiffness, joint.damping] = tuning;
            })
        },
    );
    api.command(
        scope,
        "create_slider_joint(joint, first, second, first_anchor, second_anchor, first_axis, second_axis, limits_enabled, lower_distance, upper_distance)",
        doc,
        |game, (owner, first, second, first_anchor, second_anchor, first_axis, second_axis, is_limited, lower, upper)| {
            let vectors = [narrow(first_anchor)?, narrow(second_anchor)?, narrow(first_axis)?, narrow(second_axis)?];
            let limits = (is_limited, narrow([lower, upper])?);
            create(game, owner, [first, second], |joint: &mut SliderJoint| {
                [joint.first_anchor, joint.second_anchor, joint.first_axis, joint.second_axis] = vectors;
                (joint.limits_enabled, [joint.lower_distance, joint.upper_distance]) = limits;
            })
        },
    );
}

fn declare_tuning(api: &mut Api<Game>, scope: Scope) {
    api.command(
        scope,
        "set_distance(joint, max_distance)",
        "For a distance joint.",
        |game, (owner, length)| {
            tune(game, owner, [length], |joint: &mut DistanceJoint, numbers| {
                [joint.max_distance] = numbers
            })
        },
    );
    api.command(
        scope,
        "set_spring(joint, rest_length, stiffness, damping)",
        "For a spring.",
        |game, (owner, length, stiffness, damping)| {
            tune(game, owner, [length, stiffness, damping], |joint: &mut SpringJoint, numbers| {
                [joint.rest_length, joint.stiffness, joint.damping] = numbers
            })
        },
    );
    let doc = "Drives it at a speed. With a limit of 0 it coasts, and at a speed of 0 it brakes.";
    api.command(
        scope,
        "set_hinge_motor(joint, velocity, max_torque)",
        doc,
        |game, (owner, velocity, most)| {
            tune(game, owner, [velocity, most], |joint: &mut HingeJoint, numbers| {
                (joint.motor_enabled, joint.motor_mode) = (most > 0.0, MotorMode::Velocity);
                [joint.motor_velocity, joint.motor_max_torque] = numbers;
            })
        },
    );
    api.command(
        scope,
        "set_slider_motor(joint, velocity, max_force)",
        doc,
        |game, (owner, velocity, most)| {
            tune(game, owner, [velocity, most], |joint: &mut SliderJoint, numbers| {
                (joint.motor_enabled, joint.motor_mode) = (most > 0.0, MotorMode::Velocity);
                [joint.motor_velocity, joint.motor_max_force] = numbers;
            })
        },
    );
    let doc = "Drives it toward a place, as a damped spring would, within its limits.";
    api.command(
        scope,
        "set_hinge_position_motor(joint, target_angle, stiffness, damping, max_torque)",
        doc,
        |game, (owner, target, stiffness, damping, most)| {
            tune(
                game,
                owner,
                [target, stiffness, damping, most],
                |joint: &mut HingeJoint, numbers| {
                    (joint.motor_enabled, joint.motor_mode) = (most > 0.0, MotorMode::Position);
                    [
                        joint.motor_target_angle,
                        joint.motor_stiffness,
                        joint.motor_damping,
                        joint.motor_max_torque,
                    ] = numbers;
                },
            )
        },
    );
    api.command(
        scope,
        "set_slider_position_motor(joint, target_distance, stiffness, damping, max_force)",
        doc,
        |game, (owner, target, stiffness, damping, most)| {
            tune(
                game,
                owner,
                [target, stiffness, damping, most],
                |joint: &mut SliderJoint, numbers| {
                    (joint.motor_enabled, joint.motor_mode) = (most > 0.0, MotorMode::Position);
                    [
                        joint.motor_target_distance,
                        joint.motor_stiffness,
                        joint.motor_damping,
                        joint.motor_max_force,
                    ] = numbers;
                },
            )
        },
    );
}

fn create<T: Joint>(
    game: &mut Game,
    owner: Handle,
    ends: [Handle; 2],
    set_up: impl FnOnce(&mut T),
) -> Result<(), Fault> {
    let (entity, mut joint) = (game.entity(owner)?, T::default());
    if game.world.has_joint(entity) {
        return Err(Fault::host(format!(
            "entity `{}` has a joint already; `Physics.remove_joint` removes it",
            game.world.label(entity)
        )));
    }
    change(&mut joint, set_up)?;
    aim(game, owner, &mut joint, ends)?;
    game.world.add_joint(entity, joint);
    Ok(())
}

fn tune<T: Joint, const N: usize>(
    game: &mut Game,
    owner: Handle,
    numbers: [f64; N],
    set: impl FnOnce(&mut T, [f32; N]),
) -> Result<(), Fault> {
    let numbers = narrow(numbers)?;
    change(game.component_mut(owner)?, |joint| set(joint, numbers))
}

fn aim(
    game: &Game,
    owner: Handle,
    joint: &mut impl Joint,
    [first, second]: [Handle; 2],
) -> Result<(), Fault> {
    game.world
        .aim_joint(game.entity(owner)?, joint, [optional(game, first)?, optional(game, second)?])
        .map_err(refusal)
}

fn retarget<T: Joint>(game: &mut Game, owner: Handle, ends: [Handle; 2]) -> Result<(), Fault> {
    let mut joint = game.component::<T>(owner)?.clone();
    aim(game, owner, &mut joint, ends)?;
    game.component_mut(owner).map(|place| *place = joint)
}

fn remove<T: Joint>(game: &mut Game, owner: Handle) -> Result<(), Fault> {
    game.entity(owner).map(|entity| game.world.remove_joint::<T>(entity))
}

fn is_enabled<T: Joint>(game: &Game, owner: Handle) -> Result<bool, Fault> {
    game.component(owner).map(T::is_enabled)
}

fn set_enabled<T: Joint>(game: &mut Game, owner: Handle, enabled: bool) -> Result<(), Fault> {
    game.component_mut(owner).map(|joint: &mut T| joint.set_enabled(enabled))
}

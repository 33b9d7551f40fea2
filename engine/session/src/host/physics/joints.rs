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
    api.command(scope, "remove_joint(joint)", "Its entity stays.", |game, (it,)| {
        with_joint!(remove(game, it))
    });
    api.query(
        scope,
        "joint_enabled(joint)",
        "Whether it is switched on, whatever has become of its ends.",
        |game, (it,)| with_joint!(is_enabled(game, it)),
    );
    api.command(
        scope,
        "set_joint_enabled(joint, enabled)",
        "Lets go, or takes hold again.",
        |game, (it, enabled)| with_joint!(set_enabled(game, it, enabled)),
    );
    api.command(
        scope,
        "set_joint_endpoints(joint, first, second)",
        "Null leaves an end loose.",
        |game, (it, first, second)| with_joint!(retarget(game, it, [first, second])),
    );
    declare_tuning(api, scope);
}

fn declare_creation(api: &mut Api<Game>, scope: Scope) {
    let doc = "Gives `joint`, an entity with no joint, a new one. An end may be null.";
    api.command(
        scope,
        "create_distance_joint(joint, first, second, max_distance)",
        doc,
        |game, (it, first, second, length)| {
            let length = number(length)?;
            create(game, it, [first, second], |it: &mut DistanceJoint| it.max_distance = length)
        },
    );
    api.command(
        scope,
        "create_hinge_joint(joint, first, second, first_anchor, second_anchor)",
        doc,
        |game, (it, first, second, first_anchor, second_anchor)| {
            let anchors = (narrow(first_anchor)?, narrow(second_anchor)?);
            create(game, it, [first, second], |it: &mut HingeJoint| {
                (it.first_anchor, it.second_anchor) = anchors
            })
        },
    );
    api.command(
        scope,
        "create_spring_joint(joint, first, second, first_anchor, second_anchor, rest_length, stiffness, damping)",
        doc,
        |game, (it, first, second, first_anchor, second_anchor, length, stiffness, damping)| {
            let (anchors, tuning) = ((narrow(first_anchor)?, narrow(second_anchor)?), narrow([length, stiffness, damping])?);
            create(game, it, [first, second], |it: &mut SpringJoint| {
                (it.first_anchor, it.second_anchor) = anchors;
                [it.rest_length, it.stiffness, it.damping] = tuning;
            })
        },
    );
    api.command(
        scope,
        "create_slider_joint(joint, first, second, first_anchor, second_anchor, first_axis, second_axis, limits_enabled, lower_distance, upper_distance)",
        doc,
        |game, (it, first, second, first_anchor, second_anchor, first_axis, second_axis, is_limited, lower, upper)| {
            let vectors = [narrow(first_anchor)?, narrow(second_anchor)?, narrow(first_axis)?, narrow(second_axis)?];
            let limits = (is_limited, narrow([lower, upper])?);
            create(game, it, [first, second], |it: &mut SliderJoint| {
                [it.first_anchor, it.second_anchor, it.first_axis, it.second_axis] = vectors;
                (it.limits_enabled, [it.lower_distance, it.upper_distance]) = limits;
            })
        },
    );
}

fn declare_tuning(api: &mut Api<Game>, scope: Scope) {
    api.command(
        scope,
        "set_distance(joint, max_distance)",
        "For a distance joint.",
        |game, (it, length)| {
            tune(game, it, [length], |it: &mut DistanceJoint, numbers| [it.max_distance] = numbers)
        },
    );
    api.command(
        scope,
        "set_spring(joint, rest_length, stiffness, damping)",
        "For a spring.",
        |game, (it, length, stiffness, damping)| {
            tune(game, it, [length, stiffness, damping], |it: &mut SpringJoint, numbers| {
                [it.rest_length, it.stiffness, it.damping] = numbers
            })
        },
    );
    let doc = "Drives it at a speed. With a limit of 0 it coasts, and at a speed of 0 it brakes.";
    api.command(
        scope,
        "set_hinge_motor(joint, velocity, max_torque)",
        doc,
        |game, (it, velocity, most)| {
            tune(game, it, [velocity, most], |it: &mut HingeJoint, numbers| {
                (it.motor_enabled, it.motor_mode) = (most > 0.0, MotorMode::Velocity);
                [it.motor_velocity, it.motor_max_torque] = numbers;
            })
        },
    );
    api.command(
        scope,
        "set_slider_motor(joint, velocity, max_force)",
        doc,
        |game, (it, velocity, most)| {
            tune(game, it, [velocity, most], |it: &mut SliderJoint, numbers| {
                (it.motor_enabled, it.motor_mode) = (most > 0.0, MotorMode::Velocity);
                [it.motor_velocity, it.motor_max_force] = numbers;
            })
        },
    );
    let doc = "Drives it toward a place, as a damped spring would, within its limits.";
    api.command(
        scope,
        "set_hinge_position_motor(joint, target_angle, stiffness, damping, max_torque)",
        doc,
        |game, (it, target, stiffness, damping, most)| {
            tune(game, it, [target, stiffness, damping, most], |it: &mut HingeJoint, numbers| {
                (it.motor_enabled, it.motor_mode) = (most > 0.0, MotorMode::Position);
                [
                    it.motor_target_angle,
                    it.motor_stiffness,
                    it.motor_damping,
                    it.motor_max_torque,
                ] = numbers;
            })
        },
    );
    api.command(
        scope,
        "set_slider_position_motor(joint, target_distance, stiffness, damping, max_force)",
        doc,
        |game, (it, target, stiffness, damping, most)| {
            tune(game, it, [target, stiffness, damping, most], |it: &mut SliderJoint, numbers| {
                (it.motor_enabled, it.motor_mode) = (most > 0.0, MotorMode::Position);
                [
                    it.motor_target_distance,
                    it.motor_stiffness,
                    it.motor_damping,
                    it.motor_max_force,
                ] = numbers;
            })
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
    change(game.component_mut(owner)?, |it| set(it, numbers))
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
    game.component_mut(owner).map(|it| *it = joint)
}

fn remove<T: Joint>(game: &mut Game, owner: Handle) -> Result<(), Fault> {
    game.entity(owner).map(|it| game.world.remove_joint::<T>(it))
}

fn is_enabled<T: Joint>(game: &Game, owner: Handle) -> Result<bool, Fault> {
    game.component(owner).map(T::is_enabled)
}

fn set_enabled<T: Joint>(game: &mut Game, owner: Handle, enabled: bool) -> Result<(), Fault> {
    game.component_mut(owner).map(|it: &mut T| it.set_enabled(enabled))
}

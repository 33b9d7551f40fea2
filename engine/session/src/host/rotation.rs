//! The parts of `transform` that turn and aim in three dimensions.

use std::sync::{Arc, LazyLock};

use glam::{DQuat, DVec3, EulerRot, Quat};
use gullin_decay::{Api, Fault, FaultKind, Handle, Scope, Shape, Tagged, Type, Value};
use gullin_world::Transform;

use super::support::narrow;
use super::transform::{moved_to, read, store};
use crate::game::Game;

static QUAT: LazyLock<Arc<Shape>> = LazyLock::new(|| {
    Arc::new(Shape { name: "Quat".into(), fields: ["x", "y", "z", "w"].map(Arc::from).into() })
});

/// Within this angle of straight up or down, 32-bit floats cannot tell yaw from roll.
const VERTICAL: f64 = 1e-6;

struct Rotation([f64; 4]);

impl Tagged for Rotation {
    fn ty() -> Type {
        Type::Struct(QUAT.clone())
    }

    fn from_value(value: Value) -> Result<Self, Fault> {
        match &value {
            Value::Struct(record)
                if let [Value::Number(x), Value::Number(y), Value::Number(z), Value::Number(w)] =
                    record.fields()
                    && *record.shape() == *QUAT =>
            {
                Ok(Self([*x, *y, *z, *w]))
            }
            other => Err(other.is_not(FaultKind::Host, "a `Quat` of four numbers")),
        }
    }

    fn into_value(self) -> Result<Value, Fault> {
        QUAT.record(self.0.map(Value::Number).into())
    }
}

pub(super) fn declare(api: &mut Api<Game>, scope: Scope) {
    api.name_type(<Rotation as Tagged>::ty(), &[const { Type::Number }; 4]);
    api.property(
        scope,
        "rotation",
        "As it is stored. A write is whole, as in `Quat(x: 0, y: 0, z: 0, w: 1)`, and is normalised.",
        |game, entity| Ok(Rotation(read(game, entity)?.rotation.to_array().map(f64::from))),
        |game, entity, Rotation(numbers)| turn_to(game, entity, DQuat::from_array(unit(numbers, "a rotation")?)),
    );
    for (at, (name, doc)) in [
        ("yaw", "About Y. At 0 it faces -Z, and more turns it left. Writing one of these three keeps the others."),
        ("pitch", "Then upward."),
        ("roll", "Then about the way it faces."),
    ].into_iter().enumerate() {
        let set = move |game: &mut Game, entity, radians| {
            let mut angles = angles(&read(game, entity)?);
            angles[at] = radians;
            narrow(angles)?;
            turn_to(game, entity, DQuat::from_euler(EulerRot::YXZ, angles[0], angles[1], angles[2]))
        };
        api.property(scope, name, doc, move |game, entity| Ok(angles(&read(game, entity)?)[at]), set);
    }
    for (name, doc, axis) in [
        ("forward", "Its -Z in the world, whatever its scale.", DVec3::NEG_Z),
        ("right", "Its +X.", DVec3::X),
        ("up", "Its +Y.", DVec3::Y),
    ] {
        api.reading(scope, name, doc, move |game, (entity,): (Handle,)| {
            Ok((rotation_of(&in_world(game, entity)?) * axis).to_array())
        });
    }
    api.command(scope, "look_at(target)", "Faces a point in the world, with no roll.", look_at);
    api.command(
        scope,
        "rotate_around(pivot, axis, radians)",
        "Carries it round a line in the world, turning as it goes.",
        rotate_around,
    );
}

fn look_at(game: &mut Game, (entity, target): (Handle, [f64; 3])) -> Result<(), Fault> {
    narrow(target)?;
    let direction = unit(
        (DVec3::from(target) - in_world(game, entity)?.position.as_dvec3()).into(),
        "the way to the target",
    )?;
    let facing = Transform::rotation_facing(direction.into());
    turn_to(game, entity, rotation_of(&above(game, entity)?).conjugate() * facing)
}

fn rotate_around(
    game: &mut Game,
    (entity, pivot, axis, radians): (Handle, [f64; 3], [f64; 3], f64),
) -> Result<(), Fault> {
    narrow(pivot).and(narrow(axis)).and(narrow([radians]))?;
    let (pivot, turn) =
        (DVec3::from(pivot), DQuat::from_axis_angle(unit(axis, "an axis")?.into(), radians));
    let (now, above) = (in_world(game, entity)?, above(game, entity)?);
    if above.scale.cmpeq(glam::Vec3::ZERO).any() {
        return Err(Fault::host("its parent is scaled to nothing on one axis"));
    }
    let mut transform =
        moved_to(game, entity, (pivot + turn * (now.position.as_dvec3() - pivot)).into())?;
    transform.rotation = narrowed(rotation_of(&above).conjugate() * turn * rotation_of(&now));
    store(game, entity, transform)
}

fn turn_to(game: &mut Game, entity: Handle, rotation: DQuat) -> Result<(), Fault> {
    store(game, entity, Transform { rotation: narrowed(rotation), ..read(game, entity)? })
}

/// Yaw, pitch and roll. Looking straight up or down, the whole of the turn is yaw.
fn angles(transform: &Transform) -> [f64; 3] {
    let rotation = rotation_of(transform);
    let (right, up, back) = (rotation * DVec3::X, rotation * DVec3::Y, rotation * DVec3::Z);
    let level = libm::hypot(back.x, back.z);
    let pitch = libm::atan2(-back.y, level);
    if level < VERTICAL {
        [libm::atan2(-right.z, right.x), pitch, 0.0]
    } else {
        [libm::atan2(back.x, back.z), pitch, libm::atan2(right.y, up.y)]
    }
}

fn above(game: &Game, entity: Handle) -> Result<Transform, Fault> {
    Ok(game.world.parent_space(game.entity(entity)?).unwrap_or_default())
}

fn in_world(game: &Game, entity: Handle) -> Result<Transform, Fault> {
    Ok(above(game, entity)?.apply_to(&read(game, entity)?))
}

fn rotation_of(transform: &Transform) -> DQuat {
    transform.unit_rotation().as_dquat().normalize()
}

fn narrowed(rotation: DQuat) -> Quat {
    rotation.normalize().as_quat()
}

/// Normalises a vector. It is scaled before it is measured, so that neither huge numbers nor tiny
/// ones lose their direction.
fn unit<const N: usize>(numbers: [f64; N], what: &str) -> Result<[f64; N], Fault> {
    let largest = numbers.iter().fold(0.0, |largest: f64, number| largest.max(number.abs()));
    if largest == 0.0 || !numbers.iter().all(|number| number.is_finite()) {
        return Err(Fault::host(format!("{what} must be finite, and not zero")));
    }
    let scaled = numbers.map(|number| number / largest);
    let length = scaled.iter().map(|number| number * number).sum::<f64>().sqrt();
    Ok(scaled.map(|number| number / length))
}

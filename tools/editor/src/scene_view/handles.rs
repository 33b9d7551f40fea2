//! The small handles that set one field of the selected entity, such as a light's radius.

use glam::{DAffine3, DVec3};
use gullin_world::components::{Collider, Light2d, Occluder, OccluderShape, PieceShape};
use gullin_world::{EntityId, Transform, World};
use serde_json::{Value, json};

use super::markers::{light_centre, occluder_corners};

pub(super) struct FieldHandle {
    /// The field, as an edit names it.
    pub(super) field: String,
    /// Where the handle is in the world.
    pub(super) at: DVec3,
    /// Transforms the world to the space that the field is measured in.
    from_world: DAffine3,
    measure: Measure,
}

/// How a field follows from where its handle is.
#[derive(Clone, Copy)]
enum Measure {
    Radius,
    /// The width and height of a box around the origin, times this.
    Size(f64),
    Point,
}

impl FieldHandle {
    pub(super) fn all_of(world: &World, entity: EntityId) -> Vec<Self> {
        let pose = world.world_transform(entity).unwrap_or_default();
        let (space, mut all) = (pose.as_daffine3(), Vec::new());
        let mut add = |field: String, at, space: DAffine3, measure| {
            all.push(Self { field, at, from_world: space.inverse(), measure })
        };
        let lights = world.get::<Light2d>(entity).map(|light| (String::new(), light)).into_iter();
        for (part, light) in lights
            .chain(world.parts::<Light2d>(entity).map(|(part, light)| (format!("#{part}"), light)))
        {
            let centre = light_centre(world, entity, light);
            add(
                format!("sindri.light2d{part}/radius"),
                centre + DVec3::X * f64::from(light.radius),
                DAffine3::from_translation(centre),
                Measure::Radius,
            );
        }
        if let Some(occluder) = world.get::<Occluder>(entity) {
            for (position, corner) in
                occluder_corners(world, entity, occluder).into_iter().enumerate()
            {
                match occluder.shape {
                    OccluderShape::Box => add(
                        "sindri.light2d.occluder/size".to_owned(),
                        corner,
                        space,
                        Measure::Size(1.0),
                    ),
                    _ => add(
                        format!("sindri.light2d.occluder/points.{position}"),
                        corner,
                        space,
                        Measure::Point,
                    ),
                }
            }
        }
        let pieces = world.get::<Collider>(entity).map_or(&[][..], |collider| collider.pieces());
        let is_listed = !pieces.is_empty()
            && world
                .field(entity, "sindri.physics2d.collider/pieces")
                .is_ok_and(|pieces| pieces.is_array());
        // Scale mirrors a 2D collider, and does not resize it.
        let space = Transform { scale: pose.scale.signum(), ..pose }.as_daffine3();
        for (position, piece) in pieces.iter().enumerate() {
            let prefix = if is_listed { format!("pieces.{position}.") } else { String::new() };
            let field = |name| format!("sindri.physics2d.collider/{prefix}shape.{name}");
            let offset = DVec3::new(piece.offset[0].into(), piece.offset[1].into(), 0.0);
            let own = space
                * DAffine3::from_rotation_translation(
                    glam::DQuat::from_rotation_z(piece.rotation.into()),
                    offset,
                );
            match piece.shape() {
                PieceShape::Box([x, y]) => add(
                    field("half_extents"),
                    own.transform_point3(DVec3::new(x.into(), y.into(), 0.0)),
                    own,
                    Measure::Size(0.5),
                ),
                PieceShape::Circle(radius) | PieceShape::Capsule { radius, .. } => {
                    add(
                        field("radius"),
                        own.transform_point3(DVec3::X * f64::from(radius)),
                        own,
                        Measure::Radius,
                    );
                }
            }
        }
        all.retain(|handle| handle.from_world.is_finite());
        all
    }

    /// The field's value with the handle at a point of the world, in whole steps.
    pub(super) fn value_at(&self, point: DVec3, step: f64) -> Value {
        let local = self.from_world.transform_point3(point).truncate();
        let round = |number: f64| super::gizmo::without_noise((number / step).round() * step);
        match self.measure {
            Measure::Radius => json!(round(local.length()).max(step)),
            Measure::Size(share) => {
                json!((local.abs() * 2.0 * share).to_array().map(|side| round(side).max(step)))
            }
            Measure::Point => json!(local.to_array().map(round)),
        }
    }
}

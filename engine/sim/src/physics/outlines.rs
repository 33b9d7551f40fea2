//! Colliders, contacts and joints as lines, for a person to look at.

use std::f64::consts::FRAC_PI_2;

use glam::DVec2;
use gullin_world::{EntityId, World};

use super::joints::Origin;
use super::one_way::Face;
use super::solver::owner;
use super::{Physics, Solid};

const SEGMENTS_IN_A_CORNER: u32 = 8;

/// The length of the line that shows a normal.
const WHISKER: f64 = 0.3;

/// A line to draw through some points, in world coordinates.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outline {
    /// The entity that the outline belongs to.
    pub entity: EntityId,
    /// What it shows.
    pub role: Role,
    /// The points to join. A closed outline ends with its first point.
    pub points: Vec<DVec2>,
}

/// What an outline shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// A piece that nothing moves.
    Static,
    /// A piece that a script moves.
    Kinematic,
    /// A piece that is at rest, and so is not being solved.
    Asleep,
    /// A piece that forces move.
    Dynamic,
    /// A sensor.
    Sensor,
    /// A joint, drawn from one body's centre, through both anchors, to the other body's centre.
    Joint,
    /// A contact, drawn along its normal.
    Contact,
}

impl Physics {
    /// Returns the outlines in the order to draw them. Bodies and joints are shown as the next step
    /// will find them, and contacts are those of the last step.
    pub fn outlines(&self, world: &World) -> Vec<Outline> {
        let mut next = self.clone();
        next.synchronize(world);
        let (solver, mut all) = (&next.solver, Vec::new());
        for (_, piece) in solver.colliders.iter() {
            let Some((body, own)) = piece
                .parent()
                .map(|handle| &solver.bodies[handle])
                .zip(piece.position_wrt_parent())
            else {
                continue;
            };
            let mut placed = piece.clone();
            placed.set_position(
                if body.is_kinematic() { body.next_position() } else { body.position() } * *own,
            );
            let role = match () {
                () if piece.is_sensor() => Role::Sensor,
                () if body.is_fixed() => Role::Static,
                () if body.is_kinematic() => Role::Kinematic,
                () if body.is_sleeping() => Role::Asleep,
                () => Role::Dynamic,
            };
            let (entity, solid) = (owner(piece), Solid::of(&placed));
            all.push(Outline { entity, role, points: around(&solid) });
            all.extend(Face::of(&placed, &next.bodies).filter(|_| !piece.is_sensor()).map(
                |Face { normal, .. }| {
                    let start = solid.centre + normal * solid.extent(normal);
                    Outline { entity, role, points: vec![start, start + normal * WHISKER] }
                },
            ));
        }
        for (origin, made) in &next.joints.made {
            let (Origin::Owner(entity) | Origin::Rope([entity, _])) = *origin;
            let [first, second] = made.ends.map(|end| *solver.bodies[end].position());
            let points = [
                first.translation,
                first * made.data.local_anchor1(),
                second * made.data.local_anchor2(),
                second.translation,
            ];
            all.push(Outline {
                entity,
                role: Role::Joint,
                points: points.map(|point| point.as_dvec2()).into(),
            });
        }
        for entity in self.bodies.owners() {
            let once = self
                .contacts(world, entity)
                .unwrap_or_default()
                .into_iter()
                .filter(|contact| contact.entity < entity);
            let lines = once.map(|contact| {
                [-0.5, 0.5].map(|side| {
                    contact.point.as_dvec2() + contact.normal.as_dvec2() * WHISKER * side
                })
            });
            all.extend(lines.map(|line| Outline {
                entity,
                role: Role::Contact,
                points: line.into(),
            }));
        }
        all.sort_by_key(|outline| (outline.role, outline.entity));
        all
    }
}

fn around(&Solid { centre, axes: [across, up], radius }: &Solid) -> Vec<DVec2> {
    let (right, segments) =
        ((-up.perp()).normalize_or(DVec2::X), if radius > 0.0 { SEGMENTS_IN_A_CORNER } else { 0 });
    let corners = (0..).zip([across + up, up - across, -across - up, across - up]).flat_map(
        |(quarter, corner)| {
            (0..=segments).map(move |at| {
                let turn = (f64::from(quarter) + f64::from(at) / f64::from(SEGMENTS_IN_A_CORNER))
                    * FRAC_PI_2;
                centre + corner + right.rotate(DVec2::from_angle(turn)) * radius
            })
        },
    );
    let mut points: Vec<_> = corners.collect();
    points.push(points[0]);
    points
}

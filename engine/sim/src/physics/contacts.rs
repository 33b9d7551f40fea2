//! The points at which solids pressed on each other in the last step.

use std::sync::Arc;

use glam::Vec2;
use gullin_world::{EntityId, Problem, World};

use super::Physics;
use super::events::name_of;
use super::solver::owner;

/// One point of contact, as one of the two bodies feels it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// The other body.
    pub entity: EntityId,
    /// The point midway between the two surfaces.
    pub point: Vec2,
    /// The contact's normal, pointing toward this body.
    pub normal: Vec2,
    /// The impulse along the normal. It is zero between bodies that are asleep.
    pub normal_impulse: f32,
    /// The impulse along the tangent, which is the normal turned a quarter turn counter-clockwise.
    pub tangent_impulse: f32,
    /// The length of the step in which those impulses acted.
    pub seconds: f32,
    /// The name of this body's piece, if it has one.
    pub piece: Option<Arc<str>>,
    /// The name of the other body's piece, if it has one.
    pub other_piece: Option<Arc<str>>,
}

impl Physics {
    /// Returns an entity's contacts, sorted by the other entity, and then by point, normal and
    /// impulse.
    pub fn contacts(&self, world: &World, entity: EntityId) -> Result<Vec<Contact>, Problem> {
        if !world.is_active(entity) {
            return Ok(Vec::new());
        }
        Self::require_collider(world, entity)?;
        let (solver, mut contacts) = (&self.solver, Vec::new());
        for &piece in self
            .bodies
            .get(entity)
            .into_iter()
            .flat_map(|body| solver.bodies[body.handle].colliders())
        {
            for pair in solver.narrow_phase.contact_pairs_with(piece) {
                let (other, side) = if pair.collider1 == piece {
                    (pair.collider2, -1.0)
                } else {
                    (pair.collider1, 1.0)
                };
                let Some(other) =
                    solver.colliders.get(other).filter(|other| world.is_active(owner(other)))
                else {
                    continue;
                };
                for manifold in pair.solver_manifolds() {
                    let both = [manifold.data.rigid_body1, manifold.data.rigid_body2]
                        .into_iter()
                        .flatten();
                    let is_solved = both
                        .filter_map(|handle| solver.bodies.get(handle))
                        .any(|body| body.is_dynamic() && !body.is_sleeping());
                    contacts.extend(manifold.data.solver_contacts.iter().map(|contact| {
                        let (first, second) =
                            manifold.data.solver_contact_world_points(contact, &solver.bodies);
                        let solved = manifold
                            .points
                            .get(contact.contact_indices()[0] as usize)
                            .filter(|_| is_solved);
                        Contact {
                            entity: owner(other),
                            piece: name_of(&solver.colliders[piece], &self.bodies),
                            other_piece: name_of(other, &self.bodies),
                            seconds: self.step_seconds(),
                            point: first.midpoint(second),
                            normal: manifold.data.normal * side + 0.0,
                            normal_impulse: solved.map_or(0.0, |point| point.data.impulse.max(0.0)),
                            tangent_impulse: solved
                                .map_or(0.0, |point| point.data.tangent_impulse.x),
                        }
                    }));
                }
            }
        }
        let numbers = |contact: &Contact| {
            [
                contact.point.x,
                contact.point.y,
                contact.normal.x,
                contact.normal.y,
                contact.normal_impulse,
                contact.tangent_impulse,
            ]
        };
        contacts.sort_by(|a, b| {
            let by_number = numbers(a).into_iter().zip(numbers(b)).map(|(a, b)| a.total_cmp(&b));
            by_number.fold(a.entity.cmp(&b.entity), std::cmp::Ordering::then)
        });
        Ok(contacts)
    }
}

//! Colliders, ropes and contacts as lines, for a person to look at.

use std::collections::BTreeSet;

use glam::Vec3;
use gullin_world::World;
use rapier3d::prelude::{Collider, RigidBody, Shape};

use super::Wireframe;
use super::dynamics::Dynamics;
use super::solver::owner;
use crate::physics::Role;

const SEGMENTS_IN_A_CIRCLE: u32 = 24;

/// The length of the line that shows a contact's normal.
const WHISKER: f32 = 0.3;

/// The widest gap at which the solver counts two pieces as being in contact.
const TOUCHING: f32 = 0.02;

impl Dynamics {
    pub(super) fn all_wireframes(&self, world: &World) -> Vec<Wireframe> {
        let mut next = self.clone();
        next.synchronize(world);
        next.follow_voxels(world, crate::STEP_SECONDS);
        let (bodies, mut all) = (&next.solver.bodies, self.contact_lines(world));
        for (_, piece) in next.solver.colliders.iter() {
            let body = piece.parent().map(|handle| &bodies[handle]);
            let pose = body
                .zip(piece.position_wrt_parent())
                .map_or(*piece.position(), |(body, own)| body.next_position() * *own);
            let lines = edges_of(piece.shape()).into_iter().map(|line| line.map(|end| pose * end));
            all.push(Wireframe {
                entity: owner(piece),
                role: role_of(piece, body),
                lines: lines.collect(),
            });
        }
        for (&entity, (_, rope)) in &next.ropes {
            let [first, second] = rope.ends.map(|end| *bodies[end].next_position());
            let (from, to) =
                (first * Vec3::from(rope.anchors[0]), second * Vec3::from(rope.anchors[1]));
            let lines = vec![[first.translation, from], [from, to], [to, second.translation]];
            all.push(Wireframe { entity, role: Role::Joint, lines });
        }
        all.sort_by_key(|wireframe| (wireframe.role, wireframe.entity));
        all
    }

    /// A line along the normal at each point where two solids pressed on each other in the last step.
    fn contact_lines(&self, world: &World) -> Vec<Wireframe> {
        let mut all = Vec::new();
        for pair in self.solver.narrow_phase.contact_pairs() {
            let pieces =
                [pair.collider1, pair.collider2].map(|piece| self.solver.colliders.get(piece));
            let [Some(first), Some(second)] = pieces else { continue };
            if !pair.has_any_active_contact()
                || !world.is_active(owner(first))
                || !world.is_active(owner(second))
            {
                continue;
            }
            let mut lines = Vec::new();
            for manifold in pair.manifolds() {
                let pose = manifold
                    .subshape_pos1()
                    .map_or(*first.position(), |part| first.position() * *part);
                let half = pose.rotation * manifold.local_n1 * (WHISKER / 2.0);
                for point in manifold.points.iter().filter(|point| point.dist < TOUCHING) {
                    lines.push([pose * point.local_p1 - half, pose * point.local_p1 + half]);
                }
            }
            all.push(Wireframe {
                entity: owner(first).max(owner(second)),
                role: Role::Contact,
                lines,
            });
        }
        all
    }
}

fn role_of(piece: &Collider, body: Option<&RigidBody>) -> Role {
    match body {
        _ if piece.is_sensor() => Role::Sensor,
        Some(body) if body.is_kinematic() => Role::Kinematic,
        Some(body) if body.is_dynamic() && body.is_sleeping() => Role::Asleep,
        Some(body) if body.is_dynamic() => Role::Dynamic,
        _ => Role::Static,
    }
}

/// The lines that show a shape, in its own space.
fn edges_of(shape: &dyn Shape) -> Vec<[Vec3; 2]> {
    let (points, edges) = if let Some(cuboid) = shape.as_cuboid() {
        cuboid.to_outline()
    } else if let Some(ball) = shape.as_ball() {
        ball.to_outline(SEGMENTS_IN_A_CIRCLE)
    } else if let Some(capsule) = shape.as_capsule() {
        capsule.to_outline(SEGMENTS_IN_A_CIRCLE)
    } else if let Some(hull) = shape.as_convex_polyhedron() {
        let edges =
            hull.edges_adj_to_face().iter().map(|&edge| hull.edges()[edge as usize].vertices);
        (hull.points().to_vec(), edges.collect())
    } else if let Some(mesh) = shape.as_trimesh() {
        let edges = mesh.indices().iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
        (mesh.vertices().to_vec(), edges.collect())
    } else {
        return Vec::new();
    };
    let once: BTreeSet<_> = edges.into_iter().map(|[a, b]| [a.min(b), a.max(b)]).collect();
    once.into_iter().map(|edge| edge.map(|end| points[end as usize])).collect()
}

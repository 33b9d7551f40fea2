//! Clearing out the pairs that rapier's broad phase keeps for colliders which are gone.
//!
//! When a new collider takes the slot of one that was removed in the same step, rapier 0.36 loses
//! track of the old one's pairs, and never drops them. A game that spawns and despawns bodies would
//! grow without end. Putting off the reuse of slots, or building a new broad phase, would reorder
//! contacts and so change how every such game plays. The pairs are private, so they are reached
//! through the broad phase's serialised form, and everything else in that is left exactly as it is.
//!
//! The 2D and the 3D solver have the same fault and the same layout, so both use this.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::touches::PieceId;

/// Stale pairs are cleared once this many colliders have been removed. A larger world waits for as
/// many as it has, so that the cost for each removal stays the same.
pub(crate) const REMOVALS_BETWEEN_CLEARINGS: usize = 1024;

/// The fields that a serialised broad phase starts with.
#[derive(Serialize, Deserialize)]
struct LeadingFields<Tree> {
    tree: Tree,
    pairs: Vec<((PieceId, PieceId), u32)>,
    /// For each collider slot, the collider's generation and the colliders that it is paired with.
    partners: Vec<(u32, Vec<PieceId>)>,
}

/// The broad phase without the pairs of colliders that are gone. Call it just after a step. `Tree` is
/// the type of the broad phase's tree of bounding boxes.
///
/// It fails only if rapier has changed its layout, which the tests here would show.
pub(crate) fn without_stale_pairs<Tree, BroadPhase>(
    broad_phase: &BroadPhase,
    exists: impl Fn(PieceId) -> bool,
) -> postcard::Result<BroadPhase>
where
    Tree: Serialize + DeserializeOwned,
    BroadPhase: Serialize + DeserializeOwned,
{
    let bytes = postcard::to_stdvec(broad_phase)?;
    let (mut fields, rest) = postcard::take_from_bytes::<LeadingFields<Tree>>(&bytes)?;
    fields.pairs.retain(|&((a, b), _)| exists(a) && exists(b));
    for (_, partners) in &mut fields.partners {
        partners.retain(|&partner| exists(partner));
    }
    let mut cleared = postcard::to_stdvec(&fields)?;
    cleared.extend_from_slice(rest);
    postcard::from_bytes(&cleared)
}

#[cfg(test)]
mod tests {
    use std::collections::VecDeque;

    use glam::Vec2;
    use rapier2d::prelude::{ColliderBuilder, RigidBodyBuilder};

    use crate::physics::solver::Solver;

    /// A floor, onto which five balls fall in each step while the five oldest are removed.
    fn churned(steps: u32, before_each_step: impl Fn(&mut Solver)) -> Solver {
        let (mut solver, mut balls) = (Solver::default(), VecDeque::new());
        solver.set_gravity(Vec2::new(0.0, -10.0));
        solver.colliders.insert(ColliderBuilder::cuboid(50.0, 0.5));
        for number in 0..steps * 5 {
            if balls.len() == 60 {
                solver.remove(balls.pop_front().unwrap());
            }
            let place = Vec2::new((number % 37) as f32 * 0.35, 0.69 + (number % 3) as f32 * 0.3);
            let ball = solver.bodies.insert(RigidBodyBuilder::dynamic().translation(place));
            solver.colliders.insert_with_parent(
                ColliderBuilder::ball(0.2),
                ball,
                &mut solver.bodies,
            );
            balls.push_back(ball);
            if number % 5 == 4 {
                before_each_step(&mut solver);
                solver.step(&());
            }
        }
        solver
    }

    #[test]
    fn clearing_stale_pairs_shrinks_the_broad_phase_and_changes_no_body() {
        let never = churned(400, |solver| solver.removed_pieces = 0);
        let always = churned(400, |solver| solver.removed_pieces = usize::MAX);
        let bodies = |solver: &Solver| postcard::to_stdvec(&solver.bodies).unwrap();
        assert!(bodies(&never) == bodies(&always));
        let size = |solver: &Solver| postcard::to_stdvec(&solver.broad_phase).unwrap().len();
        assert!(size(&always) * 3 < size(&never), "{} and {}", size(&always), size(&never));
    }

    #[test]
    fn the_solver_does_not_grow_while_bodies_come_and_go() {
        let size = |steps| postcard::to_stdvec(&churned(steps, |_| ())).unwrap().len();
        let (short, long) = (size(400), size(4000));
        assert!(long < short * 3 / 2, "{short} bytes grew to {long}");
    }
}

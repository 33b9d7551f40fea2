//! Keeping the solver's ropes the same as the scene's distance joints.

use std::collections::BTreeMap;

use gullin_world::components::{DistanceJoint3d, Joint};
use gullin_world::{EntityId, World};
use rapier3d::prelude::{GenericJoint, ImpulseJointHandle, RigidBodyHandle, RopeJointBuilder};
use serde::Serialize;

use super::dynamics::Dynamics;

/// The ropes that are in the solver, by the entity that has the joint.
pub(super) type Ropes = BTreeMap<EntityId, (ImpulseJointHandle, Rope)>;

#[derive(Clone, Copy, PartialEq, Serialize)]
pub(super) struct Rope {
    pub(super) ends: [RigidBodyHandle; 2],
    /// Where it is fixed on each body.
    pub(super) anchors: [[f32; 3]; 2],
    length: f32,
}

impl Dynamics {
    pub(super) fn follow_ropes(&mut self, world: &World) {
        let wanted: BTreeMap<_, _> = world
            .active::<DistanceJoint3d>()
            .filter_map(|(owner, joint)| Some((owner, self.rope_for(joint)?)))
            .collect();
        let joints = &mut self.solver.joints;
        self.ropes.retain(|owner, (handle, made)| {
            let stays = wanted.get(owner).is_some_and(|rope| rope.ends == made.ends);
            if !stays {
                joints.remove(*handle, true);
            }
            stays
        });
        for (owner, rope) in wanted {
            let insert = || (joints.insert(rope.ends[0], rope.ends[1], rope.joint(), true), rope);
            let (handle, made) = self.ropes.entry(owner).or_insert_with(insert);
            if std::mem::replace(made, rope) != rope
                && let Some(joint) = joints.get_mut(*handle, true)
            {
                joint.data = rope.joint();
            }
        }
    }

    /// It is `None` while the joint is switched off, or either of its ends has no body.
    fn rope_for(&self, joint: &DistanceJoint3d) -> Option<Rope> {
        let [first, second] = joint.ends().map(|end| Some(self.bodies.get(end?)?.handle));
        (joint.is_enabled() && first != second).then_some(Rope {
            ends: [first?, second?],
            anchors: [joint.first_anchor, joint.second_anchor],
            length: joint.max_distance,
        })
    }
}

impl Rope {
    fn joint(&self) -> GenericJoint {
        RopeJointBuilder::new(self.length)
            .local_anchor1(self.anchors[0].into())
            .local_anchor2(self.anchors[1].into())
            .contacts_enabled(false)
            .into()
    }
}

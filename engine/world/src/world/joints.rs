//! Adding, removing and aiming joints, as a script does.

use super::World;
use crate::components::{
    DistanceJoint, DistanceJoint3d, HingeJoint, Joint, Reference, SliderJoint, SpringJoint,
};
use crate::{EntityId, Problem};

impl World {
    /// Whether an entity has a joint, even one that does not work.
    pub fn has_joint(&self, entity: EntityId) -> bool {
        self.component_keys(entity)
            .any(|key| key.starts_with("sindri.physics") && key.ends_with("_joint"))
    }

    /// Gives an entity a joint, in place of any of the same kind.
    pub fn add_joint<T: Joint>(&mut self, entity: EntityId, joint: T) {
        self.add_component(entity, joint);
    }

    /// Takes an entity's joint of this kind away.
    pub fn remove_joint<T: Joint>(&mut self, entity: EntityId) {
        self.remove_component::<T>(entity);
    }

    /// Points a joint that is, or will be, on `owner` at two entities. A joint holds ids, so each must
    /// be one that `owner` can name. If either is not, the joint is left as it was.
    pub fn aim_joint(
        &self,
        owner: EntityId,
        joint: &mut impl Joint,
        ends: [Option<EntityId>; 2],
    ) -> Result<(), Problem> {
        if ends[0].is_some() && ends[0] == ends[1] {
            return Err(Problem::invalid("a joint's two ends must be different entities"));
        }
        let reference = |end: Option<EntityId>| {
            let Some(entity) = end else { return Ok(Reference::default()) };
            let id = self.id_from(owner, entity).ok_or_else(|| {
                Problem::invalid(format!("`{}` has no id that `{}` can name it by", self.label(entity), self.label(owner)))
                    .help("a joint joins entities of its own scene, or of its own spawn; `Physics.connect_distance` joins any")
            })?;
            Ok(Reference { id: id.into(), entity: Some(entity) })
        };
        let (aimed, [first, second]) =
            ((reference(ends[0])?, reference(ends[1])?), joint.references());
        (*first, *second) = aimed;
        Ok(())
    }

    fn id_from(&self, owner: EntityId, target: EntityId) -> Option<&str> {
        let id = match (self.spawned.get(owner), self.spawned.get(target)) {
            (Some(_), Some(other)) => other.family.prefab.scene_id(other.original),
            (None, None) => self.scene_id(target),
            _ => None,
        };
        id.filter(|id| self.resolve(owner, id) == Some(target))
    }

    pub(super) fn link_joints(&mut self, entity: EntityId, problems: &mut Vec<Problem>) {
        self.link_joint::<DistanceJoint>(entity, problems);
        self.link_joint::<SpringJoint>(entity, problems);
        self.link_joint::<HingeJoint>(entity, problems);
        self.link_joint::<SliderJoint>(entity, problems);
        self.link_joint::<DistanceJoint3d>(entity, problems);
    }

    fn link_joint<T: Joint>(&mut self, entity: EntityId, problems: &mut Vec<Problem>) {
        let Some(mut joint) = self.get::<T>(entity).cloned() else { return };
        for (field, end) in ["first", "second"].into_iter().zip(joint.references()) {
            end.entity = self.resolve(entity, &end.id);
            if end.entity.is_none() && !end.id.is_empty() && !self.scene().header.is_prefab {
                let problem = Problem::warning(format!(
                    "its joint is suspended, because `{}` is not in the scene",
                    end.id
                ));
                let hint = self.hint(&end.id, problems.len());
                problems.push(self.blame(
                    entity,
                    &["components", T::KEY, field],
                    problem.maybe_help(hint),
                ));
            }
        }
        T::store_mut(&mut self.components).insert(entity, joint);
    }
}

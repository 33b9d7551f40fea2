//! Long chains of parents, whose places in the world are remembered until something changes.

use glam::Vec3;
use gullin_world::{EntityId, Transform, World};
use proptest::prelude::*;
use serde_json::json;

use crate::{scene, world};

/// An entity's place in the world, worked out afresh from its root.
fn from_the_root(world: &World, entity: EntityId) -> Option<Transform> {
    world.transform(entity)?;
    let line: Vec<_> =
        world.with_ancestors(entity).filter_map(|link| world.transform(link)).collect();
    line.into_iter().rev().copied().reduce(|above, own| above.apply_to(&own))
}

proptest! {
    #[test]
    fn a_place_in_the_world_follows_every_change_above_it(
        changes in prop::collection::vec((0..6, 0..40_usize, 0..40_usize, -2.0..2.0_f32), 1..60),
    ) {
        let (mut world, mut links) = (world(json!([])), Vec::new());
        for _ in 0..40 {
            let link = world.spawn();
            world.set_parent(link, links.last().copied()).unwrap();
            world.set_position(link, Vec3::X).unwrap();
            links.push(link);
        }
        for (kind, changed, other, number) in changes {
            let entity = links[changed];
            // Some are refused, as cycles or for entities that are gone, which must change nothing.
            _ = match kind {
                0 | 1 => world.set_position(entity, Vec3::splat(number)),
                2 => {
                    let mut turned = Transform::IDENTITY;
                    turned.set_rotation_z(number);
                    world.set_transform(entity, (number > -1.0).then_some(turned))
                }
                3 => world.set_parent(entity, Some(links[other])),
                4 if changed > 30 => world.despawn(entity),
                _ => {
                    links[changed] = world.spawn();
                    world.set_position(links[changed], Vec3::Y).unwrap();
                    world.set_parent(links[changed], Some(links[other]))
                }
            };
            for &link in &links[other..] {
                prop_assert_eq!(world.world_transform(link), from_the_root(&world, link));
            }
        }
    }
}

#[test]
fn an_entity_may_have_a_thousand_ancestors_and_no_more_whichever_comes_first_in_the_file() {
    for (ancestors, is_allowed) in [(1000, true), (1001, false)] {
        let mut entities = vec![json!({ "id": "0" })];
        for link in 1..=ancestors {
            entities.push(json!({ "id": link.to_string(), "parent": (link - 1).to_string() }));
        }
        assert_eq!(scene(10, entities.clone().into()).is_ok(), is_allowed);
        entities.reverse();
        assert_eq!(scene(10, entities.into()).is_ok(), is_allowed);
    }
}

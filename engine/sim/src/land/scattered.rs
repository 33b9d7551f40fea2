//! Keeping the entities of each scatter the same as the things that belong near play.

use std::collections::BTreeMap;

use glam::{DVec3, IVec2, Vec3};
use gullin_world::components::{Scatter, VoxelWorld};
use gullin_world::{EntityId, World};
use serde::Serialize;

use super::TerrainVersion;
use super::placing::{Key, Thing, things_in};
use super::squares::{Area, middle};

/// How many squares beyond its reach a scatter keeps a thing, so that walking to and fro at the edge
/// does not make it again and again.
const SLACK: i32 = 4;

/// What a scatter needs of the running game. Only that can start and stop a prefab's scripts.
pub trait Spawner {
    /// The game's world.
    fn world(&mut self) -> &mut World;
    /// Spawns a prefab with no parent, for the scatter on `land`.
    fn spawn(&mut self, land: EntityId, prefab: &str) -> Spawning;
    /// Removes an entity and everything under it.
    fn despawn(&mut self, root: EntityId);
}

/// What came of asking for a prefab.
#[derive(Clone, Copy, Debug)]
pub enum Spawning {
    /// It was made, with this root.
    Made(EntityId),
    /// It cannot be made, and that has been reported.
    Failed,
    /// This step has spawned enough, so a later one must ask again.
    Postponed,
}

/// The things that each land's scatter has spawned.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Scattered {
    lands: BTreeMap<EntityId, LandThings>,
}

#[derive(Clone, Debug, Default, Serialize)]
struct LandThings {
    /// Each thing, with its root entity.
    things: BTreeMap<Key, (Thing, EntityId)>,
    /// The middle, the fields and the terrain that the things were last complete for. It only saves
    /// work, so it is not hashed.
    #[serde(skip)]
    made_for: Option<(IVec2, Scatter, TerrainVersion)>,
}

impl Scattered {
    /// Whether a step has nothing to do: no scatter is on, and none has been.
    pub fn is_idle(&self, world: &World) -> bool {
        self.lands.is_empty() && world.active::<Scatter>().next().is_none()
    }

    /// Records what has been taken, and spawns and despawns things as play has moved. `pan` is how
    /// far scripts have moved the view.
    pub fn update(&mut self, game: &mut dyn Spawner, pan: Vec3) {
        for (&land, own) in &self.lands {
            if !game.world().exists(land) {
                for &(_, root) in own.things.values() {
                    game.despawn(root);
                }
            }
        }
        let world = &*game.world();
        // A scene that has been left is found again as it was, so its lands remember their things.
        let is_left = |land| world.exists(land) && !world.is_in_scene(land);
        self.lands.retain(|&land, _| world.is_active(land) || is_left(land));
        let middles: Vec<_> = world
            .active::<Scatter>()
            .filter_map(|(land, own)| Some((land, middle(world, land, &own.around, pan)?)))
            .collect();
        for (land, middle) in middles {
            let things = self.lands.entry(land).or_default();
            things.record_taken(game.world(), land);
            things.update(game, land, middle);
        }
    }
}

impl LandThings {
    fn record_taken(&mut self, world: &mut World, land: EntityId) {
        self.things.retain(|&key, &mut (_, root)| {
            let exists = world.exists(root);
            if !exists && let Some(scatter) = world.get_mut::<Scatter>(land) {
                scatter.taken.push(key);
            }
            exists
        });
    }

    fn update(&mut self, game: &mut dyn Spawner, land: EntityId, middle: IVec2) {
        let world = &*game.world();
        let (Some(scatter), Some(voxels)) =
            (world.get::<Scatter>(land), world.get::<VoxelWorld>(land))
        else {
            return;
        };
        let terrain = voxels.terrain();
        if self.made_for.as_ref().is_some_and(|(old_middle, old_scatter, old_terrain)| {
            *old_middle == middle && old_scatter == scatter && old_terrain.matches(terrain)
        }) {
            return;
        }
        self.made_for = Some((middle, scatter.clone(), TerrainVersion::of(terrain)));
        let area = Area::around(middle, scatter.reach);
        let wanted = things_in(area, scatter, terrain);
        self.despawn_unwanted(game, area, &wanted);
        for (key, thing) in wanted {
            if self.things.contains_key(&key) {
                continue;
            }
            match game.spawn(land, &thing.prefab) {
                Spawning::Made(root) => {
                    put_in_place(game.world(), land, root, &thing);
                    self.things.insert(key, (thing, root));
                }
                Spawning::Failed => {}
                Spawning::Postponed => {
                    self.made_for = None;
                    return;
                }
            }
        }
    }

    fn despawn_unwanted(&mut self, game: &mut dyn Spawner, area: Area, wanted: &[(Key, Thing)]) {
        let wanted: BTreeMap<_, _> = wanted.iter().map(|(key, thing)| (key, thing)).collect();
        self.things.retain(|key, (thing, root)| {
            let square = IVec2::new(key[0], key[1]);
            let stays = if area.contains(square) {
                wanted.get(key) == Some(&&*thing)
            } else {
                area.grown(SLACK).contains(square)
            };
            if !stays {
                game.despawn(*root);
            }
            stays
        });
    }
}

/// Moves a prefab's root from where it was authored by the world position of its thing.
fn put_in_place(world: &mut World, land: EntityId, root: EntityId, thing: &Thing) {
    let [column, row] = thing.point;
    let mut offset = world.map_space(land).transform_point3(DVec3::new(column, -row, 0.0));
    let mut transform = world.transform(root).copied().unwrap_or_default();
    if transform.z_locked {
        offset.z = 0.0;
    }
    transform.position = (transform.position.as_dvec3() + offset).as_vec3();
    if thing.is_mirrored {
        transform.scale.x = -transform.scale.x;
    }
    // Only a place too far away for 32 bits is refused.
    _ = world.set_transform(root, Some(transform));
}

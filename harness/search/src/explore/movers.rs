//! Finding the entities that input moves, such as the player and what it pushes.
//!
//! Some input is played beside no input, from one checkpoint. What ends up in another place was moved.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use glam::{I64Vec3, Vec3};
use gullin_world::components::{Camera, Walker};
use gullin_world::{EntityId, World};

use super::devices::Devices;
use super::features::hash_of;
use super::moves::{Move, cut};
use super::run::{Run, stop_if};

/// How long the two plays that are compared last, at most.
pub(super) const FRAMES_COMPARED: u32 = 120;
/// A mover's places are told apart by the distance that it goes in this many frames.
const FRAMES_TO_A_STRIDE: usize = 12;
const MOST_IN_A_SCENE: usize = 12;
/// A fine place is this many times smaller than a stride.
const FINE: f32 = 4.0;

/// The movers that have been found. In each scene, the one that most often answers input first is
/// taken to be the player, and comes first.
#[derive(Clone, Default)]
pub(super) struct Movers(Vec<Mover>);

#[derive(Clone, Copy)]
pub(super) struct Mover {
    scene: u64,
    /// A hash of its scene, its file and its id, which is the same in every run.
    pub(super) name: u64,
    stride: f32,
    /// How many times it has been the first to move.
    leads: u32,
}

/// Where a mover is, to the nearest stride or finer, and the level that it walks on.
#[derive(Clone, Copy, Hash)]
pub(super) struct Spot(I64Vec3, Option<i32>);

impl Movers {
    /// Adds some that were [found](moved_by).
    pub(super) fn add(&mut self, found: Vec<Mover>) {
        for mut mover in found {
            let mut of_scene = self.0.iter().filter(|known| known.scene == mover.scene);
            let (count, player) = (of_scene.clone().count(), of_scene.next().copied());
            if let Some(known) = self.0.iter_mut().find(|known| known.name == mover.name) {
                known.leads += mover.leads;
                // The first measure may have been of a nudge, and would cut the world into specks.
                if mover.stride > FINE * known.stride {
                    known.stride = mover.stride;
                }
            } else if count < MOST_IN_A_SCENE {
                mover.stride = mover.stride.max(player.map_or(0.0, |player| player.stride / 2.0));
                self.0.push(mover);
            }
        }
        self.0.sort_by_key(|mover| Reverse(mover.leads));
    }

    /// The movers of the scene being played, each with its entity if that exists.
    pub(super) fn locate(&self, world: &World) -> Vec<(Mover, Option<EntityId>)> {
        let scene = scene_of(world);
        let of_scene: Vec<_> = self.0.iter().filter(|mover| mover.scene == scene).collect();
        let entities = if of_scene.is_empty() { BTreeMap::new() } else { one_of_a_kind(world) };
        of_scene.into_iter().map(|mover| (*mover, entities.get(&mover.name).copied())).collect()
    }
}

impl Mover {
    /// Where its entity is: to the nearest stride, and then finer.
    pub(super) fn spots(&self, world: &World, entity: EntityId) -> Option<[Spot; 2]> {
        let position = world.transform(entity)?.position;
        let level = world.get::<Walker>(entity).and_then(|walker| walker.level);
        Some(
            [1.0, FINE]
                .map(|parts| Spot((position * parts / self.stride).round().as_i64vec3(), level)),
        )
    }
}

/// The entities that some moves put in other places than waiting would, in the order that they first differ.
pub(super) fn moved_by(from: &Run<'_>, devices: &Devices, moves: &[Move]) -> Vec<Mover> {
    let world = from.session().world();
    let entities: Vec<_> = one_of_a_kind(world).into_iter().collect();
    let track = |moves: Vec<Move>| {
        let mut tracks = vec![Vec::new(); entities.len()];
        from.clone().replay(devices, moves, |run, _| {
            let has_left = run.session().scene_changes() != from.session().scene_changes();
            for (track, (_, entity)) in tracks.iter_mut().zip(&entities).filter(|_| !has_left) {
                track.extend(run.session().world().transform(*entity).map(|pose| pose.position));
            }
            stop_if(has_left)
        });
        tracks
    };
    let moves: Vec<_> = cut(moves, FRAMES_COMPARED).collect();
    let idle = track(vec![Move::idle(moves.iter().map(|step| step.frames).sum())]);
    let mut found = Vec::new();
    for (((name, _), moved), idle) in entities.iter().zip(track(moves)).zip(idle) {
        let first_difference = moved.iter().zip(idle).position(|(moved, idle)| *moved != idle);
        if let (Some(frame), Some(stride)) = (first_difference, stride_of(&moved)) {
            found.push((frame, Mover { scene: scene_of(world), name: *name, stride, leads: 0 }));
        }
    }
    found.sort_by_key(|(frame, _)| *frame);
    let first = found.first().map(|(frame, _)| *frame);
    found
        .into_iter()
        .map(|(frame, mover)| Mover { leads: (Some(frame) == first).into(), ..mover })
        .collect()
}

/// The usual distance between places on a track that are some frames apart, when it moves at all.
fn stride_of(track: &[Vec3]) -> Option<f32> {
    let distances = track
        .windows(FRAMES_TO_A_STRIDE + 1)
        .map(|part| part[0].distance(part[FRAMES_TO_A_STRIDE]));
    let mut distances: Vec<_> = distances.filter(|distance| *distance > 1e-4).collect();
    distances.sort_by(f32::total_cmp);
    distances.get(distances.len() / 2).copied()
}

pub(super) fn scene_of(world: &World) -> u64 {
    hash_of(world.scene_name())
}

/// The entities of the scene, by name. Cameras only follow, and copies of one prefab cannot be told
/// apart from run to run, so those are left out.
fn one_of_a_kind(world: &World) -> BTreeMap<u64, EntityId> {
    let (scene, mut all) = (scene_of(world), BTreeMap::new());
    for entity in world.in_scene().filter(|&entity| world.get::<Camera>(entity).is_none()) {
        let name = match world.scene_id(entity) {
            Some(id) => Some(hash_of((scene, id))),
            None => world
                .origins(entity)
                .first()
                .map(|(file, id)| hash_of((scene, file_name(file.name()), id))),
        };
        if let Some(name) = name {
            all.entry(name).and_modify(|known| *known = None).or_insert(Some(entity));
        }
    }
    all.into_iter().filter_map(|(name, entity)| Some((name, entity?))).collect()
}

/// The last part of a path. The rest depends on where the command was run, and must not steer a search.
fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

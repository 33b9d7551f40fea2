//! Resolving the fields that name other entities.

use std::collections::BTreeSet;

use super::{Spawned, World};
use crate::components::{
    CameraBehavior, CameraOrbit, Component, MapConfine, MapPlacement, Occupant, Placement,
    ProjectedMap, Reference, TileGrid, Tilemap, Walker,
};
use crate::{EntityId, Problem, did_you_mean};

/// The most problems that get a "did you mean" hint. A hint searches every id, and prefabs can copy
/// one mistake to every entity.
const MOST_HINTS: usize = 32;

/// How a component names its grid.
#[derive(Clone, Copy)]
struct Rules {
    field: &'static str,
    /// Whether only a whole id will do.
    exact: bool,
    /// The key of the component that the named entity needs, and a test of whether it has that or
    /// an equivalent.
    wanted: (&'static str, fn(&World, EntityId) -> bool),
}

const GRID: Rules = Rules {
    field: "grid",
    exact: false,
    wanted: ("sindri.tile_grid", |world, entity| world.get::<TileGrid>(entity).is_some()),
};
const ANY_GRID: Rules = Rules {
    wanted: (GRID.wanted.0, |world, entity| {
        GRID.wanted.1(world, entity) || world.get::<Tilemap>(entity).is_some()
    }),
    ..GRID
};
const MAP: Rules = Rules {
    field: "map",
    exact: false,
    wanted: ("gullin.projected_map", |world, entity| world.get::<ProjectedMap>(entity).is_some()),
};

impl World {
    /// The entity that an id names when written on `owner`. Inside a prefab instance, that
    /// instance's own entities are tried first, and then those of each instance around it.
    /// For one that was spawned, those spawned with it are tried first.
    pub fn resolve(&self, owner: EntityId, id: &str) -> Option<EntityId> {
        if let Some(Spawned { family, original }) = self.spawned.get(owner) {
            let kin = family.prefab.resolve(*original, id).map(|original| family.copy_of(original));
            return kin.or_else(|| self.by_id_or_alias(id));
        }
        let own = self.scene_id(owner).unwrap_or_default();
        // An instance's root has the instance's id, but was written inside the prefab.
        let inside = self.flat(owner).and_then(|flat| flat.root_scope());
        let outward = own.rmatch_indices('/').map(|(at, _)| &own[..at]);
        let scoped = inside.into_iter().chain(outward).map(|scope| format!("{scope}/{id}"));
        let whole = id.contains('/').then(|| id.to_owned());
        let mut candidates = whole.into_iter().chain(scoped).chain([id.to_owned()]);
        candidates.find_map(|candidate| self.by_id_or_alias(&candidate)).filter(|_| !id.is_empty())
    }

    pub(crate) fn by_id_or_alias(&self, id: &str) -> Option<EntityId> {
        let through = |at: usize| {
            let instance = self.flat(self.by_scene_id(&id[..at])?)?.instance()?;
            self.by_scene_id(&instance.resolve(&id[at + 1..])?)
        };
        self.by_scene_id(id).or_else(|| id.match_indices('/').find_map(|(at, _)| through(at)))
    }

    /// "did you mean" for an id that no entity has.
    pub fn similar_id(&self, id: &str) -> Option<String> {
        let named = self
            .find(id)
            .filter(|&entity| self.is_in_scene(entity))
            .and_then(|entity| self.scene_id(entity));
        let named =
            named.map(|scene_id| format!("that is a name; did you mean the id `{scene_id}`?"));
        named.or_else(|| did_you_mean(id, self.scene().by_id.keys()))
    }

    /// Like [`similar_id`](Self::similar_id), but gives nothing once there have been very many
    /// `earlier` problems.
    pub(super) fn hint(&self, id: &str, earlier: usize) -> Option<String> {
        (earlier < MOST_HINTS).then(|| self.similar_id(id))?
    }

    /// Resolves every reference in the scene being played, and returns what is wrong with them.
    pub(crate) fn link(&mut self) -> Vec<Problem> {
        self.link_these(&self.in_scene().collect::<Vec<_>>())
    }

    pub(super) fn link_these(&mut self, entities: &[EntityId]) -> Vec<Problem> {
        let mut problems = self.link_grids(
            entities,
            Rules { exact: true, ..GRID },
            |placement: &mut Placement| &mut placement.grid,
        );
        problems.extend(
            self.link_grids(entities, ANY_GRID, |occupant: &mut Occupant| &mut occupant.grid),
        );
        problems.extend(self.link_grids(entities, GRID, |walker: &mut Walker| &mut walker.grid));
        problems.extend(
            self.link_grids(entities, MAP, |placement: &mut MapPlacement| &mut placement.map),
        );
        problems
            .extend(self.link_grids(entities, MAP, |confine: &mut MapConfine| &mut confine.map));
        for &entity in entities {
            let problem = self.link_camera(entity, problems.len());
            problems.extend(problem);
            let problem = self.link_orbit(entity, problems.len());
            problems.extend(problem);
        }
        for &entity in entities {
            self.link_joints(entity, &mut problems);
        }
        problems
    }

    /// Resolves a camera's target. A script can set a target that has no id, and that is left as it
    /// is.
    fn link_camera(&mut self, camera: EntityId, earlier: usize) -> Option<Problem> {
        let id = Some(self.get::<CameraBehavior>(camera)?.follow.as_ref()?.target.id.clone())
            .filter(|id| !id.is_empty())?;
        let found = self.resolve(camera, &id);
        self.get_mut::<CameraBehavior>(camera)?.follow.as_mut()?.target.entity = found;
        (found.is_none() && !self.scene().header.is_prefab).then(|| {
            let problem = Problem::invalid(format!("it follows `{id}`, which is not in the scene"))
                .maybe_help(self.hint(&id, earlier));
            self.blame(
                camera,
                &["components", "sindri.camera.behavior", "follow", "target"],
                problem,
            )
        })
    }

    /// Resolves an orbit's target, which must be a whole id. One that a script has set, and that has no
    /// id, is left as it is.
    fn link_orbit(&mut self, camera: EntityId, earlier: usize) -> Option<Problem> {
        let id =
            Some(self.get::<CameraOrbit>(camera)?.target.id.clone()).filter(|id| !id.is_empty())?;
        let found = self.by_scene_id(&id);
        self.get_mut::<CameraOrbit>(camera)?.target.entity = found;
        (found.is_none() && !self.scene().header.is_prefab).then(|| {
            let help = self.hint(&id, earlier);
            let problem = Problem::invalid(format!("it orbits `{id}`, which is not in the scene"))
                .help(help.unwrap_or_else(|| "give `target` an entity's complete id".to_owned()));
            self.blame(camera, &["components", "sindri.camera.orbit", "target"], problem)
        })
    }

    fn link_grids<T: Component>(
        &mut self,
        entities: &[EntityId],
        rules: Rules,
        field: fn(&mut T) -> &mut Reference,
    ) -> Vec<Problem> {
        let (mut problems, mut said) = (Vec::new(), BTreeSet::new());
        for &entity in entities {
            let Some(id) = self.get_mut(entity).map(|component| field(component).id.clone()) else {
                continue;
            };
            let found = if rules.exact { self.by_scene_id(&id) } else { self.resolve(entity, &id) };
            let (name, (key, suits)) = (rules.field, rules.wanted);
            let grid = found.filter(|&grid| suits(self, grid));
            if let Some(component) = self.get_mut(entity) {
                field(component).entity = grid;
            }
            // A prefab is meant to name things that only a scene has.
            let is_excused = found.is_none() && self.scene().header.is_prefab;
            if grid.is_none() && !is_excused && said.insert(id.clone()) {
                let problem = match found {
                    Some(_) => {
                        Problem::invalid(format!("its {name} `{id}` has no working `{key}`"))
                    }
                    None => Problem::invalid(format!("its {name} `{id}` is not in the scene"))
                        .maybe_help(self.hint(&id, problems.len())),
                };
                problems.push(self.blame(entity, &["components", T::KEY, name], problem));
            }
        }
        problems
    }
}

//! Keeping the chunks that are near bodies in the solver.
//!
//! The solver is changed only by which chunks are wanted and by what boxes they hold. Stamps and
//! copies of cells only save work, so nothing depends on what the terrain has cached.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use glam::DVec3;
use gullin_voxel::{Section, SectionAt, Terrain, Voxel};
use gullin_world::components::{BodyKind, VoxelCollider};
use gullin_world::{EntityId, Problem, World};
use rapier3d::prelude::{ActiveHooks, ColliderHandle, RigidBodyHandle};
use serde::Serialize;

use super::BLOCK_PIECE;
use super::blocks::{Blocks, Frame, chunks_near};
use super::chunks::{CellBox, ChunkAt, ChunkRange, SIDE};
use crate::physics3d::dynamics::Dynamics;
use crate::physics3d::forms::{FormError, Surface, Traits};
use crate::physics3d::shapes::collider;
use crate::physics3d::solver::{Solver, mark};

/// How many cells beyond a body's reach a chunk is kept, so that one on the edge does not come and go.
const KEPT_BEYOND: f64 = 4.0;

/// Rapier's limit on speed, in units a second.
const FASTEST: f32 = 400.0;

/// The solid part of each voxel world, by its entity.
pub(in crate::physics3d) type ResidentVoxels = BTreeMap<EntityId, ResidentChunks>;

/// The part of one voxel world that is in the solver.
#[derive(Clone, Serialize)]
pub(in crate::physics3d) struct ResidentChunks {
    chunks: BTreeMap<ChunkAt, Chunk>,
    /// For each body, the chunks that it needed in the last step and those that it kept.
    ranges: BTreeSet<[ChunkRange; 2]>,
    #[serde(skip)]
    recipe: Recipe,
    /// The terrain that the chunks were made from, without its edits. Holding those would make the
    /// next change of a block copy them.
    #[serde(skip)]
    land: Terrain,
    #[serde(skip)]
    stamp: u64,
}

/// All that a box's collider depends on, apart from the box.
#[derive(Clone, Copy, PartialEq)]
struct Recipe {
    entity: EntityId,
    frame: Frame,
    surface: Surface,
    traits: Traits,
}

#[derive(Clone, Default, Serialize)]
struct Chunk {
    boxes: Vec<(CellBox, ColliderHandle)>,
    /// The blocks that the boxes were made from.
    #[serde(skip)]
    cells: Arc<[Voxel]>,
    /// The terrain's stamp around the chunk's section, when the cells were read.
    #[serde(skip)]
    stamp: u64,
}

/// A dynamic body or a character.
pub(super) struct Mover {
    pub(super) body: RigidBodyHandle,
    /// The bounds of all its pieces, in cells.
    pub(super) bounds: CellBox,
    /// How far it may go in this step, in world units.
    travel: f64,
}

/// The sections that have been read in one step.
type Sections = BTreeMap<SectionAt, Arc<Section>>;

impl Dynamics {
    /// Brings the solver's boxes into line with the blocks that are near bodies.
    pub(in crate::physics3d) fn follow_voxels(
        &mut self,
        world: &World,
        seconds: f32,
    ) -> Vec<Problem> {
        let (mut wanted, mut problems) = (BTreeMap::new(), Vec::new());
        for (entity, _) in world.active::<VoxelCollider>() {
            let Some(body) = self.bodies.get(entity) else { continue };
            match Blocks::of(world, entity) {
                Some(blocks) => {
                    _ = wanted.insert(entity, (blocks, Recipe::of(&blocks, body.form.traits)))
                }
                None => problems.push(FormError::Cells.explain(world, entity)),
            }
        }
        self.voxels.retain(|entity, resident| {
            let stays = wanted.get(entity).is_some_and(|(_, recipe)| *recipe == resident.recipe);
            if !stays {
                resident.keep_only(&BTreeSet::new(), &mut self.solver);
            }
            stays
        });
        for (entity, (blocks, recipe)) in wanted {
            let movers = self.movers(&blocks.frame, seconds);
            let resident = self.voxels.entry(entity).or_insert_with(|| ResidentChunks::new(recipe));
            let mut changed = resident.follow_blocks(blocks.terrain, &mut self.solver);
            let added = resident.follow_movers(&blocks, &movers, &mut self.solver);
            let blocks = Blocks { resident: Some(resident), ..blocks };
            changed.extend(added);
            blocks.disturb(&movers, &changed, &mut self.solver);
        }
        problems
    }

    /// The voxel worlds that were solid in the last step and still are, in order of handle.
    pub(in crate::physics3d) fn solid_blocks<'a>(
        &'a self,
        world: &'a World,
    ) -> impl Iterator<Item = Blocks<'a>> {
        let all = self.voxels.iter();
        all.filter_map(|(&entity, resident)| {
            Some(Blocks { resident: Some(resident), ..Blocks::of(world, entity)? })
        })
    }

    fn movers(&self, frame: &Frame, seconds: f32) -> Vec<Mover> {
        let mut movers = Vec::new();
        for body in self.bodies.iter() {
            let solved = &self.solver.bodies[body.handle];
            let travel = if body.settings.kind == BodyKind::Dynamic && solved.is_enabled() {
                let fall =
                    self.solver.gravity.length() * body.settings.gravity_scale.abs() * seconds;
                f64::from((solved.linvel().length() + fall).min(FASTEST) * seconds)
            } else if let Some(character) = self.characters.get(body.entity) {
                // A character reads the blocks itself, so a longer move needs no more of them.
                let asked = character.request.map_or(0.0, |(by, _)| by.length());
                f64::from(asked).min(f64::from(SIDE) * frame.cell.min_element())
            } else {
                continue;
            };
            let pieces = solved.colliders().iter().map(|&piece| {
                let piece = &self.solver.colliders[piece];
                let pose =
                    solved.position() * piece.position_wrt_parent().copied().unwrap_or_default();
                frame.bounds_of(piece.shape(), &pose)
            });
            let bounds = pieces.reduce(CellBox::with);
            movers.extend(bounds.map(|bounds| Mover { body: body.handle, bounds, travel }));
        }
        movers
    }
}

impl Recipe {
    fn of(blocks: &Blocks<'_>, traits: Traits) -> Self {
        let VoxelCollider { layers, friction, restitution, .. } = *blocks.collider;
        let surface = Surface { sensor: false, layers, friction, restitution };
        Self { entity: blocks.entity, frame: blocks.frame, surface, traits }
    }

    fn insert(&self, cells: CellBox, solver: &mut Solver) -> ColliderHandle {
        let (shape, pose) = self.frame.place(cells);
        let piece = collider(shape, self.surface, &self.traits)
            .position(pose)
            .user_data(mark(self.entity, BLOCK_PIECE))
            .active_hooks(ActiveHooks::FILTER_CONTACT_PAIRS | ActiveHooks::MODIFY_SOLVER_CONTACTS);
        solver.colliders.insert(piece)
    }
}

impl ResidentChunks {
    fn new(recipe: Recipe) -> Self {
        Self {
            chunks: BTreeMap::new(),
            ranges: BTreeSet::new(),
            recipe,
            land: Terrain::default(),
            stamp: 0,
        }
    }

    /// A chunk's boxes, if it is held and none of its blocks has changed since.
    pub(super) fn current_boxes(&self, terrain: &Terrain, at: ChunkAt) -> Option<Vec<CellBox>> {
        let chunk = self.chunks.get(&at).filter(|_| self.land.shares_land_with(terrain))?;
        let is_current = self.stamp == terrain.stamp()
            || chunk.stamp == terrain.stamp_around(SectionAt::holding(at.corner()));
        is_current.then(|| chunk.boxes.iter().map(|(cells, _)| *cells).collect())
    }

    /// Makes again each chunk whose blocks have changed. Returns the bounds of those whose boxes did.
    fn follow_blocks(&mut self, terrain: &Terrain, solver: &mut Solver) -> Vec<CellBox> {
        let is_new_land = !self.land.shares_land_with(terrain);
        if is_new_land {
            self.land =
                Terrain::new(terrain.generator().clone(), Arc::new(terrain.blocks().clone()));
            self.land.share_land_if_equal(terrain);
        }
        if std::mem::replace(&mut self.stamp, terrain.stamp()) == terrain.stamp() && !is_new_land {
            return Vec::new();
        }
        let (mut changed, mut sections, mut stamps) =
            (Vec::new(), Sections::new(), BTreeMap::new());
        for (&at, chunk) in &mut self.chunks {
            let section = SectionAt::holding(at.corner());
            let stamp = *stamps.entry(section).or_insert_with(|| terrain.stamp_around(section));
            if is_new_land {
                // The same numbers may now stand for other blocks.
                chunk.cells = Arc::default();
            }
            if (is_new_land || chunk.stamp != stamp)
                && chunk.update(at, terrain, &mut sections, &self.recipe, solver)
            {
                changed.push(at.bounds());
            }
        }
        changed
    }

    /// Adds the chunks that bodies may reach, and drops those that are far from them all. Returns the
    /// bounds of the new chunks that have any box.
    fn follow_movers(
        &mut self,
        blocks: &Blocks<'_>,
        movers: &[Mover],
        solver: &mut Solver,
    ) -> Vec<CellBox> {
        let ranges_of = |mover: &Mover| {
            // A bounce can send a body any way, so its reach is the same in every direction.
            let reach = mover.travel + f64::from(blocks.collider.margin) + 0.1;
            let needed = mover.bounds.grown(reach / blocks.frame.cell);
            [needed, needed.grown(DVec3::splat(KEPT_BEYOND))].map(chunks_near)
        };
        let ranges: BTreeSet<_> = movers.iter().map(ranges_of).collect();
        if ranges == self.ranges {
            return Vec::new();
        }
        self.keep_only(&ranges.iter().flat_map(|[_, kept]| kept.chunks()).collect(), solver);
        let (mut added, mut sections) = (Vec::new(), Sections::new());
        for at in ranges.iter().flat_map(|[needed, _]| needed.chunks()) {
            self.chunks.entry(at).or_insert_with(|| {
                let mut chunk = Chunk::default();
                if chunk.update(at, blocks.terrain, &mut sections, &self.recipe, solver) {
                    added.push(at.bounds());
                }
                chunk
            });
        }
        self.ranges = ranges;
        added
    }

    fn keep_only(&mut self, kept: &BTreeSet<ChunkAt>, solver: &mut Solver) {
        for (_, chunk) in self.chunks.extract_if(.., |at, _| !kept.contains(at)) {
            for (_, handle) in chunk.boxes {
                solver.remove_piece(handle);
            }
        }
    }
}

impl Chunk {
    /// Reads its blocks again, and returns whether that changed its boxes. A box that is the same as
    /// before keeps its collider, and with that its contacts.
    fn update(
        &mut self,
        at: ChunkAt,
        terrain: &Terrain,
        sections: &mut Sections,
        recipe: &Recipe,
        solver: &mut Solver,
    ) -> bool {
        let section = SectionAt::holding(at.corner());
        self.stamp = terrain.stamp_around(section);
        let cells = at.cells(sections.entry(section).or_insert_with(|| terrain.section(section)));
        if *cells == *self.cells {
            return false;
        }
        let (mut before, mut has_new) = (std::mem::take(&mut self.boxes), false);
        for merged in at.merge(&cells, terrain.blocks()) {
            let kept = before
                .iter()
                .position(|(old, _)| *old == merged)
                .map(|position| before.remove(position));
            has_new |= kept.is_none();
            self.boxes.push(kept.unwrap_or_else(|| (merged, recipe.insert(merged, solver))));
        }
        for (_, handle) in &before {
            solver.remove_piece(*handle);
        }
        self.cells = cells.into();
        has_new || !before.is_empty()
    }
}

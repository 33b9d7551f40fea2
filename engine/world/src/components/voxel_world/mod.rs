//! An endless world of blocks.

mod block_name;
mod edits;
mod generator;
mod map;
mod materials;

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::IVec3;
use gullin_frame::TextureId;
use gullin_voxel::{BlockSet, Terrain, Voxel, builtin};
use serde_json::Value;

pub use block_name::BlockName;
pub use map::{MapFlood, MapWater};

use super::prelude::*;
use super::traits::saved_over;
use crate::suggestion::one_of;
use crate::{BlockArt, Problem};
use edits::{Edits, WrittenEdit};
use generator::GeneratorSettings;
use materials::VoxelMaterial;

/// An endless, generated world of blocks, which is drawn as cubes or as a map.
#[component(key = "sindri.voxel_world", shows = [Appearance::Volume])]
pub struct VoxelWorld {
    /// The `.tileset` file that says what each block can be, or `builtin:blocks`. With null, the blocks
    /// are the `materials`.
    #[field(asset = TileSet)]
    blocks: Option<Arc<str>>,
    /// The numbered blocks of a world whose `blocks` is null.
    #[field(default = materials::three_checkerboards())]
    materials: Vec<VoxelMaterial>,
    /// What fills the world before any edit.
    generator: GeneratorSettings,
    /// The cells that do not hold what was generated. Each has an `at` of X, Y and Z, and a `block`.
    #[field(bulk)]
    #[schemars(with = "Vec<WrittenEdit>")]
    edits: Edits,
    /// Whether it is drawn as `blocks` in 3D, or as a `map` of each column's top.
    #[field(default = VoxelView::Blocks)]
    view: VoxelView,
    /// The middle of what the blocks view draws, in sections of 16 blocks.
    #[field(min = -16_000_000, max = 16_000_000, must = "be within 16 million of 0", live)]
    pub focus: [i32; 3],
    /// How many sections are drawn on each side of the focus.
    #[field(default = 2, max = 8, live)]
    pub render_radius: u32,
    /// How many sections are drawn above the focus, and below it.
    #[field(default = 1, max = 8, live)]
    pub vertical_radius: u32,
    /// Whether the focus's X and Z are those of the ground that the camera looks at.
    #[field(live)]
    pub follow_camera: bool,
    /// Its layer. For a map, a higher layer draws in front.
    #[field(layer, live)]
    pub layer: i32,
    /// Seeds the choice among each block's looks.
    #[field(live)]
    pub variant_seed: u64,
    /// For a map, the normal map of each texture that has one, by the texture's id.
    #[field(asset = Texture)]
    normal_maps: BTreeMap<String, Arc<str>>,
    /// For a map, water that is drawn over low ground, or null for none.
    map_flood: Option<MapFlood>,
    /// For a map, whether the seams between different blocks wander.
    #[field(live)]
    pub soft_edges: bool,
    /// For a map, whether a steep drop to the south shows its side.
    #[field(live)]
    pub map_cliffs: bool,
    /// For a map, how its water moves, or null to draw water as any other block.
    map_water: Option<MapWater>,
    #[field(derived)]
    bound: Bound,
}

/// How a voxel world is drawn.
#[choices]
pub enum VoxelView {
    /// As cubes, in 3D.
    Blocks,
    /// As a flat picture of each column's top.
    Map,
}

#[derive(Clone, Debug, Default)]
struct Bound {
    art: Arc<BlockArt>,
    normal_maps: BTreeMap<TextureId, TextureId>,
    flood: Voxel,
    water: Vec<Voxel>,
}

impl VoxelWorld {
    /// Its blocks.
    #[inline]
    pub fn terrain(&self) -> &Terrain {
        &self.edits.terrain
    }

    /// The pictures and the models of its blocks.
    pub fn art(&self) -> &Arc<BlockArt> {
        &self.bound.art
    }

    /// How it is drawn.
    pub fn view(&self) -> VoxelView {
        self.view
    }

    /// The normal map that a map is drawn with where it shows this texture.
    pub fn normal_map(&self, texture: TextureId) -> Option<TextureId> {
        self.bound.normal_maps.get(&texture).copied()
    }

    /// The level of its flood and the block that shows it, if it has one.
    pub fn flood(&self) -> Option<(f32, Voxel)> {
        let level = self.map_flood.as_ref()?.level;
        (!self.bound.flood.is_air()).then_some((level, self.bound.flood))
    }

    /// Its `map_water`, with the blocks that this names.
    pub fn water(&self) -> Option<(&MapWater, &[Voxel])> {
        Some((self.map_water.as_ref()?, &self.bound.water))
    }

    /// The block with this name, provided that it can be drawn. An empty name is air.
    pub fn voxel(&self, name: &str) -> Result<Voxel, Problem> {
        self.find(self.terrain().blocks(), name)
    }

    /// Fills a cell.
    pub fn set(&mut self, cell: IVec3, voxel: Voxel) -> Result<(), Problem> {
        require_within_reach(cell).map(|()| self.edits.terrain.set(cell, voxel))
    }

    /// Floods a map up to a level with a block. An empty name takes the flood away.
    pub fn set_flood(&mut self, level: f32, block: &str) -> Result<(), Problem> {
        self.bound.flood = self.voxel(block)?;
        self.map_flood = (!block.is_empty()).then(|| MapFlood { level, block: block.into() });
        Ok(())
    }

    pub(crate) fn idle_generator_field(&self) -> Option<(&'static str, Problem)> {
        self.generator.idle_field()
    }

    fn tile_set(&self) -> Option<&str> {
        self.blocks.as_deref().filter(|id| !id.is_empty())
    }

    fn find(&self, blocks: &BlockSet, name: &str) -> Result<Voxel, Problem> {
        let Some(voxel) = blocks.voxel(name) else {
            let is_number = name.bytes().all(|letter| letter.is_ascii_digit());
            return Err(match self.tile_set() {
                Some(set) if is_number => Problem::invalid(format!(
                    "`{set}` has no block `{name}`: its blocks have names"
                ))
                .maybe_help(one_of("", blocks.names())),
                Some(set) => Problem::invalid(format!("`{set}` has no block `{name}`"))
                    .maybe_help(one_of(name, blocks.names())),
                None if is_number => Problem::invalid(format!("no material has the number {name}"))
                    .help("add one to `materials`"),
                None => {
                    Problem::invalid(format!("there is no block `{name}`, as `blocks` is null"))
                        .help(format!("set `blocks` to a tile set, such as `{}`", builtin::ID))
                }
            });
        };
        match blocks.missing_face(voxel).filter(|_| self.view == VoxelView::Blocks) {
            None => Ok(voxel),
            Some(face) => Err(Problem::invalid(format!(
                "block `{name}` has no `{}` face, and no `{}` face to borrow",
                face.name(),
                face.opposite().name()
            ))
            .help("give it one in its tile set")),
        }
    }

    fn bind_blocks(&mut self, binder: &mut Binder<'_>) -> Option<BlockSet> {
        let (blocks, art) = match self.tile_set() {
            None => materials::bind(&self.materials, binder),
            Some(id) => binder.asset(&["blocks"], |assets, problems| {
                let set = assets.tile_set(id, problems)?;
                Some(BlockArt::of(&set, assets, problems))
            })?,
        };
        self.bound.art = Arc::new(art);
        Some(blocks)
    }

    fn bind_normal_maps(&mut self, binder: &mut Binder<'_>) {
        let pairs = self.normal_maps.iter().filter_map(|(id, normals)| {
            binder.asset(&["normal_maps", id], |assets, problems| {
                let texture = assets.region(id, problems).texture;
                Some((texture, assets.normal_map(normals, texture, problems)?))
            })
        });
        self.bound.normal_maps = pairs.collect();
    }

    /// Puts the file's edits into the terrain. One bad edit is enough to report, because finding each
    /// in a large file takes time.
    fn bind_edits(&mut self, written: Vec<WrittenEdit>, binder: &mut Binder<'_>) {
        for (position, WrittenEdit { at, block }) in written.into_iter().enumerate() {
            let cell = IVec3::from(at);
            let voxel = self.voxel(block.as_str()).map_err(|problem| ("block", problem));
            match require_within_reach(cell).map_err(|problem| ("at", problem)).and(voxel) {
                Ok(voxel) => self.edits.terrain.set_edit(cell, Some(voxel)),
                Err((field, problem)) => {
                    return binder.refuse(&["edits", &position.to_string(), field], problem);
                }
            }
        }
    }
}

impl Checked for VoxelWorld {
    fn broken_rule(&self) -> Option<BrokenRule> {
        self.generator.broken_rule()
    }

    fn bind(&mut self, binder: &mut Binder<'_>) {
        let written = std::mem::take(&mut self.edits.written);
        let Some(blocks) = self.bind_blocks(binder) else {
            binder.usable = false;
            return;
        };
        self.bind_normal_maps(binder);
        let mut find = |path: &[&str], name: &BlockName| {
            let found = self.find(&blocks, name.as_str());
            let named = |problem: Problem| problem.about(format!("`{}`", path.join(".")));
            found.map_err(|problem| binder.refuse(path, named(problem))).unwrap_or_default()
        };
        let generator =
            self.generator.resolve(&mut |path, name| find(&[&["generator"], path].concat(), name));
        let flood =
            self.map_flood.as_ref().map(|flood| find(&["map_flood", "block"], &flood.block));
        let water = self.map_water.iter().flat_map(|water| &water.blocks);
        let water = water.map(|name| find(&["map_water", "blocks"], name)).collect();
        (self.bound.flood, self.bound.water) = (flood.unwrap_or_default(), water);
        self.edits.terrain = Terrain::new(generator, Arc::new(blocks));
        self.bind_edits(written, binder);
    }

    fn rebind(&mut self, binder: &mut Binder<'_>) {
        let before = self.terrain().clone();
        self.edits.written = self.edits.named().collect();
        self.bind(binder);
        // A track on the flood's level binds it again at every step.
        self.edits.terrain.share_land_if_equal(&before);
    }

    fn scene_opens_despite_wrong_shape(_: &[String]) -> bool {
        true
    }

    fn save(&self, original: &Value) -> Option<Value> {
        let mut payload = saved_over(&Self { edits: Edits::default(), ..self.clone() }, original)?;
        let as_json = |name: &str| match self.tile_set() {
            Some(_) => name.into(),
            None => name.parse::<u32>().unwrap_or(0).into(),
        };
        let edits = self.edits.saved(&original["edits"], as_json);
        if !edits.is_empty() || original.get("edits").is_some() {
            payload["edits"] = edits.into();
        }
        Some(payload)
    }
}

fn require_within_reach(cell: IVec3) -> Result<(), Problem> {
    if Terrain::contains(cell) {
        return Ok(());
    }
    let reach = Terrain::REACH;
    Err(Problem::invalid(format!(
        "a voxel world reaches {reach} blocks from its origin on each axis"
    ))
    .help("move the block nearer"))
}

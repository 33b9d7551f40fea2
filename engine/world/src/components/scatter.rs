use std::sync::Arc;

use super::prelude::*;
use super::{BlockName, VoxelWorld};
use crate::Problem;
use crate::suggestion::one_of;

/// The most rules, the most sites, and the most pieces in one site.
const LONGEST_LIST: usize = 256;
/// Each clearing may cover all of the land that is in reach.
const MOST_CLEARINGS: usize = 4096;

/// Spawns prefabs over the part of the entity's voxel map that is near play.
#[component(key = "sindri.scatter")]
#[derive(PartialEq)]
pub struct Scatter {
    /// The complete id of the entity to scatter around. If it is empty, the camera decides.
    pub around: Arc<str>,
    /// How many squares from there things are made, on each axis.
    #[field(default = 24, min = 1, max = 128)]
    pub reach: u32,
    /// Chooses what goes where.
    pub seed: u64,
    /// The kinds of single thing. An earlier rule takes its squares first.
    #[field(default = [ScatterRule::default()].into())]
    pub rules: Arc<[ScatterRule]>,
    /// The kinds of whole layout, such as a camp or a ruin.
    pub sites: Arc<[ScatterSite]>,
    /// Circles that are left bare, each as a column, a row and a radius.
    pub clearings: Arc<[[f64; 3]]>,
    /// Running state: the column, the row and the rule of each thing that has gone for good.
    pub taken: Vec<[i32; 3]>,
}

/// A kind of thing, of which each square patch of the map has at most one.
#[fields]
#[derive(PartialEq)]
pub struct ScatterRule {
    /// The blocks that it may stand on.
    pub on: Vec<BlockName>,
    /// The prefabs to choose among.
    #[field(asset = Prefab)]
    pub prefabs: Vec<Arc<str>>,
    /// The side of a patch, in squares.
    #[field(default = 3, min = 1, max = 64)]
    pub spacing: u32,
    /// The chance that a patch tries to have one.
    #[field(default = 0.5, min = 0, max = 1)]
    pub chance: f32,
    /// Whether half of them are mirrored.
    pub flip: bool,
}

/// A layout of several things, of which each square patch of the map has at most one.
#[fields]
#[derive(PartialEq)]
pub struct ScatterSite {
    /// A label, which changes nothing.
    pub name: Arc<str>,
    /// The blocks that its middle may be on.
    pub on: Vec<BlockName>,
    /// How many squares around its middle must be walkable, and are kept clear of the rules' things.
    #[field(default = 8.0, above = 0, max = 32)]
    pub radius: f32,
    /// The side of a patch, in squares.
    #[field(default = 96, max = 1024)]
    pub spacing: u32,
    /// The chance that a patch tries to have one.
    #[field(default = 0.5, min = 0, max = 1)]
    pub chance: f32,
    /// The things that it is made of.
    pub pieces: Vec<SitePiece>,
}

/// One thing in a site.
#[fields]
#[derive(PartialEq)]
pub struct SitePiece {
    /// The prefabs to choose among.
    #[field(asset = Prefab)]
    pub prefabs: Vec<Arc<str>>,
    /// How many squares east and north of the site's middle it is.
    pub at: [f32; 2],
    /// The chance that it is there.
    #[field(default = 1.0, min = 0, max = 1)]
    pub chance: f32,
}

impl Scatter {
    /// Each entry of its lists of prefabs that is not blank, with the dotted path of that entry.
    pub fn prefabs(&self) -> Vec<(String, &Arc<str>)> {
        let mut lists = Vec::new();
        for (number, rule) in self.rules.iter().enumerate() {
            lists.push((format!("rules.{number}"), &rule.prefabs));
        }
        for (number, site) in self.sites.iter().enumerate() {
            for (position, piece) in site.pieces.iter().enumerate() {
                lists.push((format!("sites.{number}.pieces.{position}"), &piece.prefabs));
            }
        }
        let mut all = Vec::new();
        for (path, prefabs) in lists {
            for (position, id) in prefabs.iter().enumerate() {
                if !id.trim().is_empty() {
                    all.push((format!("{path}.prefabs.{position}"), id));
                }
            }
        }
        all
    }

    /// A warning for each rule or site that no ground can suit, with the dotted path of its `on`.
    pub(crate) fn idle_rules(&self, land: &VoxelWorld) -> Vec<(String, Problem)> {
        let blocks = land.terrain().blocks();
        // An unknown block has been reported already.
        let can_suit = |name: &BlockName| {
            blocks.voxel(name.as_str()).is_none_or(|voxel| blocks.kind(voxel).walkable)
        };
        let rules = self.rules.iter().map(|rule| ("rules", &rule.on, rule.prefabs.is_empty()));
        let sites = self.sites.iter().map(|site| ("sites", &site.on, site.pieces.is_empty()));
        let all = rules.enumerate().chain(sites.enumerate());
        all.filter(|(_, (_, on, is_blank))| !is_blank && !on.iter().any(can_suit))
            .map(|(number, (list, ..))| {
                let problem = Problem::warning(format!("`{list}.{number}` can place nothing"));
                (format!("{list}.{number}.on"), problem.help("list a walkable block in its `on`"))
            })
            .collect()
    }
}

impl ScatterSite {
    /// `number` is its position in `sites`.
    fn broken_rule(&self, number: usize) -> Option<BrokenRule> {
        let broken =
            |field: &str, must| Some(BrokenRule::new(&format!("sites.{number}.{field}"), must));
        if self.spacing as f32 <= 2.0 * self.radius.ceil() + 1.0 {
            return broken("spacing", "be at least 2 × `radius` + 2, with `radius` rounded up");
        }
        if self.pieces.len() > LONGEST_LIST {
            return broken("pieces", "have at most 256 entries");
        }
        let is_outside = |piece: &SitePiece| glam::Vec2::from(piece.at).length() > self.radius;
        let position = self.pieces.iter().position(is_outside)?;
        broken(&format!("pieces.{position}.at"), "be within the site's `radius`")
    }
}

impl Checked for Scatter {
    fn broken_rule(&self) -> Option<BrokenRule> {
        rule(self.rules.len() <= LONGEST_LIST, "rules", "have at most 256 entries")
            .or(rule(self.sites.len() <= LONGEST_LIST, "sites", "have at most 256 entries"))
            .or(rule(
                self.clearings.len() <= MOST_CLEARINGS,
                "clearings",
                "have at most 4096 entries",
            ))
            .or_else(|| self.sites.iter().enumerate().find_map(|(at, site)| site.broken_rule(at)))
    }

    fn bind(&mut self, binder: &mut Binder<'_>) {
        let Some(land) = binder.siblings.voxel_worlds.get(binder.entity) else {
            return warn_of_no_land(binder);
        };
        // The names of blocks come from a tile set, which can change while the game runs.
        binder.names_assets = true;
        let blocks = land.terrain().blocks();
        let rules = self.rules.iter().map(|rule| ("rules", &rule.on)).enumerate();
        let sites = self.sites.iter().map(|site| ("sites", &site.on)).enumerate();
        for (number, (list, names)) in rules.chain(sites) {
            for (position, name) in names.iter().map(BlockName::as_str).enumerate() {
                if blocks.voxel(name).is_none() {
                    let problem =
                        Problem::invalid(format!("the voxel world has no block `{name}`"));
                    binder.report(
                        &[list, &number.to_string(), "on", &position.to_string()],
                        problem.maybe_help(one_of(name, blocks.names())),
                    );
                }
            }
        }
    }

    fn scene_opens_despite_wrong_shape(_: &[String]) -> bool {
        true
    }
}

pub(super) fn warn_of_no_land(binder: &mut Binder<'_>) {
    let message = format!("`{}` does nothing without a working `sindri.voxel_world`", binder.key);
    binder.report(
        &[],
        Problem::warning(message).help("give its entity one, or correct the one that it has"),
    );
}

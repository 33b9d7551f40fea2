//! The edits that add entities.

use std::sync::Arc;

use gullin_grid::Projection;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::Target;
use super::change::{Change, Transaction};
use crate::components::{TileGrid, Tilemap, VoxelWorld};
use crate::json::to_json;
use crate::prefab::{Expander, Flat};
use crate::suggestion::one_of;
use crate::{EntityDocument, EntityId, Problem, ProblemKind};

/// Adds an entity with a `sindri.tile_grid` and an empty `sindri.tile_volume`.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is the component's field of the same name")]
pub struct CreateGrid {
    pub id: String,
    pub name: Option<String>,
    pub tileset: String,
    pub columns: u32,
    pub rows: u32,
    pub projection: Option<Projection>,
    pub cell_size: Option<[f32; 2]>,
    pub level_step: Option<[f32; 2]>,
    /// Unlike the component's, it is 0.01 unless given, so that things sort by their cells.
    pub depth_step: Option<f32>,
    pub variant_seed: Option<u64>,
}

/// Adds an instance of a prefab, and gives its root a cell and no transform.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct PlacePrefab {
    /// The prefab's asset id.
    pub prefab: String,
    /// The instance's id.
    pub id: String,
    /// The instance's name, in place of its root's.
    pub name: Option<String>,
    /// The grid's id. It may be left out if the scene has only one.
    pub grid: Option<String>,
    /// One column. Given a block, a walker stands on that, even under a deck.
    pub at: Target,
    /// How far from the cell's centre, in cells.
    pub offset: Option<[f32; 2]>,
}

impl CreateGrid {
    /// The edit that adds a grid of this many columns and rows, with the usual projection and sizes.
    pub fn new(id: &str, tileset: &str, [columns, rows]: [u32; 2]) -> Self {
        Self {
            id: id.to_owned(),
            name: None,
            tileset: tileset.to_owned(),
            columns,
            rows,
            projection: None,
            cell_size: None,
            level_step: None,
            depth_step: None,
            variant_seed: None,
        }
    }
}

impl PlacePrefab {
    /// The edit that puts an instance with this id in the middle of a cell of a grid.
    pub fn new(prefab: &str, id: &str, grid: &str, at: Target) -> Self {
        let (prefab, id, grid) = (prefab.to_owned(), id.to_owned(), Some(grid.to_owned()));
        Self { prefab, id, name: None, grid, at, offset: None }
    }
}

impl Transaction {
    pub(super) fn create(&mut self, fields: Value) -> Result<(), Problem> {
        let flats = self.expand(fields)?;
        self.insert_by_id(flats)
    }

    pub(super) fn create_grid(&mut self, grid: &CreateGrid) -> Result<(), Problem> {
        let given = |mut payload: Value| {
            if let Some(fields) = payload.as_object_mut() {
                fields.retain(|_, value| !value.is_null());
            }
            payload
        };
        let geometry = given(json!({
            "columns": grid.columns,
            "rows": grid.rows,
            "projection": grid.projection,
            "cell_size": to_json(&grid.cell_size),
            "level_step": to_json(&grid.level_step),
            "depth_step": to_json(&grid.depth_step.unwrap_or(0.01)),
        }));
        let volume = given(json!({ "tileset": grid.tileset, "variant_seed": grid.variant_seed }));
        let components = json!({ "sindri.tile_grid": geometry, "sindri.tile_volume": volume });
        self.create(json!({ "id": grid.id, "name": grid.name, "components": components }))
    }

    pub(super) fn place(&mut self, place: &PlacePrefab) -> Result<(), Problem> {
        let grid = self.grid(place.grid.as_deref())?;
        let no_grid = || {
            self.about(
                grid,
                Problem::invalid("things are placed on a `sindri.tile_grid`")
                    .help("`convert` the flat map"),
            )
        };
        let bounds = self.world.get::<TileGrid>(grid).ok_or_else(no_grid)?.bounds();
        let [cell] = place.at.cells(bounds, 0.0, 0)?[..] else {
            return Err(Problem::invalid("a prefab is placed on one cell"));
        };
        let under_deck =
            self.volume(grid).map_or(Ok(()), |volume| place.at.require_open_sky(volume.volume()));
        let (grid, offset) = (self.world.saved_id(grid), place.offset.unwrap_or_default());
        let mut flats = self.expand(
            json!({ "id": place.id, "name": place.name, "prefab": { "source": place.prefab } }),
        )?;
        for root in flats.iter_mut().filter(|flat| flat.document.id == place.id) {
            let components = Arc::make_mut(&mut Arc::make_mut(&mut root.document).components);
            if let Some(Value::Object(occupant)) = components.get_mut("sindri.grid.occupant") {
                occupant.insert("grid".to_owned(), json!(grid));
            }
            let is_walker = components.contains_key("gullin.walker");
            let key = if is_walker { "gullin.walker" } else { "sindri.grid.placement" };
            let Value::Object(fields) = components.entry(key).or_insert(json!({})) else {
                continue;
            };
            let mut set = |key: &str, value| fields.insert(key.to_owned(), value);
            set("grid", json!(grid));
            if is_walker {
                set("position", to_json(&(cell.position().as_vec2() + glam::Vec2::from(offset))));
                if let Target::Block(block) = place.at {
                    set("level", block.level.into());
                }
            } else {
                under_deck.clone()?;
                set("cell", json!(cell));
                if let Some(offset) = place.offset {
                    drop(set("offset", to_json(&offset)));
                }
            }
        }
        self.insert_by_id(flats)
    }

    /// The grid that an edit names, or else the scene's only one.
    pub(super) fn grid(&self, id: Option<&str>) -> Result<EntityId, Problem> {
        let world = &self.world;
        let is_grid = |&entity: &EntityId| {
            world.get::<TileGrid>(entity).is_some()
                || world.get::<Tilemap>(entity).is_some()
                || world.get::<VoxelWorld>(entity).is_some()
        };
        match (id, &world.entities().filter(is_grid).collect::<Vec<_>>()[..]) {
            (Some(id), _) => self.entity(id),
            (None, [only]) => Ok(*only),
            (None, []) => {
                Err(Problem::invalid("the scene has no grid").help("add one with `create_grid`"))
            }
            (None, all) => {
                let ids: Vec<_> = all.iter().map(|&grid| world.label(grid)).collect();
                Err(Problem::invalid("the scene has more than one grid")
                    .help(format!("give `grid` one of {}", ids.join(", "))))
            }
        }
    }

    pub(super) fn expand(&mut self, fields: Value) -> Result<Vec<Flat>, Problem> {
        let document =
            EntityDocument::from_json(fields).map_err(|fault| Problem::invalid(fault.message()))?;
        let unknown = document.unknown.keys().map(|key| (key, &EntityDocument::KEYS[..]));
        let in_transform = document
            .unknown_in_transform
            .keys()
            .map(|key| (key, &EntityDocument::TRANSFORM_KEYS[..]));
        if let Some((key, known)) = unknown.chain(in_transform).next() {
            return Err(Problem::invalid(format!("unknown key `{key}`"))
                .maybe_help(one_of(key, known.iter())));
        }
        let mut expander = Expander::new(&**self.world.assets().source());
        let flats = expander.entity(&Arc::new(document), None)?;
        for problem in expander.problems {
            if *problem.kind() != ProblemKind::Warning || problem.place().is_none() {
                return Err(problem.into_error());
            }
            self.notes.push(problem);
        }
        Ok(flats)
    }

    /// Puts entities where saving and reopening would: before the first that has a later id.
    fn insert_by_id(&mut self, flats: Vec<Flat>) -> Result<(), Problem> {
        let own = flats.first().map(Flat::listed_id).unwrap_or_default();
        let later = |entity| {
            self.world.flat(entity).filter(|flat| {
                flat.listed_id() > own && self.world.by_scene_id(&flat.document.id) == Some(entity)
            })
        };
        let next = self.world.entities().find_map(later).map(|flat| flat.document.id.clone());
        self.change(&Change::Insert(flats.into_iter().map(|flat| (flat, next.clone())).collect()))
    }
}

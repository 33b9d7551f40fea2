//! Reading the steps that question a grid.

use glam::DVec2;
use gullin_draw::Probe;
use gullin_golden::Name;
use gullin_grid::{Block, Face};
use gullin_world::Problem;
use schemars::JsonSchema;
use serde::Deserialize;

use super::file::Text;

/// `pick`: the face under a pixel.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Pick {
    pub(crate) at: [u32; 2],
    /// Without one, there must be no face there.
    pub(crate) block: Option<Block>,
    pub(crate) face: Option<Face>,
    pub(crate) grid: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct SweepTable {
    grid: Option<String>,
    like: Option<String>,
    #[schemars(with = "Option<[f64; 2]>")]
    size: Option<DVec2>,
    #[schemars(with = "Option<[f64; 2]>")]
    anchor: Option<DVec2>,
    floors: Option<usize>,
    corners: Option<usize>,
    pub(super) golden: Option<Text>,
}

/// `sweep`: an actor stood everywhere.
#[derive(Debug)]
pub(crate) struct Sweep {
    pub(crate) grid: Option<String>,
    pub(crate) actor: Actor,
    pub(crate) floors: Option<usize>,
    pub(crate) corners: Option<usize>,
    pub(crate) golden: Option<Name>,
}

#[derive(Debug)]
pub(crate) enum Actor {
    Like(String),
    Sized(Probe),
}

impl Pick {
    pub(super) fn checked(self) -> Result<Self, Problem> {
        if self.block.is_none() && (self.face.is_some() || self.grid.is_some()) {
            return Err(Problem::invalid("this names no `block`, so it expects nothing there")
                .help("add `block = [column, row, level]`"));
        }
        Ok(self)
    }
}

impl SweepTable {
    pub(super) fn checked(self, golden: Option<Name>) -> Result<Sweep, Problem> {
        let Self { grid, like, size, anchor, floors, corners, .. } = self;
        let actor = match (like, size, anchor) {
            (Some(id), None, None) => Actor::Like(id),
            (None, Some(size), anchor) => {
                let anchor = anchor.unwrap_or(DVec2::new(0.5, 1.0));
                if !size.is_finite()
                    || size.min_element() <= 0.0
                    || anchor.clamp(DVec2::ZERO, DVec2::ONE) != anchor
                {
                    return Err(Problem::invalid(
                        "a `size` must be above 0, and an `anchor` from 0 to 1",
                    ));
                }
                Actor::Sized(Probe::new(size, anchor))
            }
            _ => {
                return Err(Problem::invalid(
                    "a sweep needs one actor, because its reach decides what can cover it",
                )
                .help(
                    "give `like = \"id\"`, or else `size = [width, height]` and perhaps `anchor`",
                ));
            }
        };
        Ok(Sweep { grid, actor, floors, corners, golden })
    }
}

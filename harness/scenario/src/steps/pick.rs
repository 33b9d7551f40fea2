//! `pick`: the block under a pixel.

use gullin_grid::{Block, Face};
use gullin_world::Problem;
use gullin_world::components::TileVolume;
use gullin_world::edit::Hit;
use schemars::JsonSchema;
use serde::Deserialize;

use super::StepTable;
use crate::action::{Check, Judging};
use crate::descriptor::{Descriptor, Role, keys};
use crate::judge::Judge;
use crate::read::{OneOrMany, Reader, check_in_frame};

keys! {
    /// The block, and perhaps the face and the grid, under a pixel.
    pick: OneOrMany<Pick> where !is_empty(),
}

pub(super) const STEPS: &[Descriptor] = &[Descriptor::new("pick", Role::Check, read)];

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Pick {
    at: [u32; 2],
    /// If this is left out, there must be no block under the pixel.
    block: Option<Block>,
    face: Option<Face>,
    grid: Option<String>,
}

fn read(reader: &mut Reader<'_>, table: &mut StepTable) {
    reader.each(table.pick.pick.take(), |reader, pick| {
        check_in_frame(pick.at, reader.input.viewport)?;
        if pick.block.is_none() && (pick.face.is_some() || pick.grid.is_some()) {
            return Err(Problem::invalid("this names no `block`, so it expects nothing there")
                .help("add `block = [column, row, level]`"));
        }
        reader.add_check(pick);
        Ok(())
    });
}

impl Pick {
    fn matches(&self, hit: Option<&Hit>) -> bool {
        let Some(hit) = hit else { return self.block.is_none() };
        self.block == Some(hit.block)
            && self.face.is_none_or(|face| face == hit.face)
            && self.grid.as_ref().is_none_or(|grid| *grid == hit.grid)
    }
}

impl Check for Pick {
    fn judge<'f>(&'f self, judge: &'f mut Judge<'_, '_>) -> Judging<'f> {
        Box::pin(async move {
            let hit = judge.play.pick(self.at)?;
            let world = judge.session().world();
            let has_blocks =
                world.active::<TileVolume>().any(|(_, tiles)| tiles.volume().count() > 0);
            if !has_blocks {
                judge.fail(Problem::invalid("this pick proves nothing: the scene has no blocks"));
            } else if !self.matches(hit.as_ref()) {
                let found = match hit {
                    Some(Hit { grid, block, face }) => {
                        format!("the {} face of block {block} of `{grid}`", face.name())
                    }
                    None => "no block".to_owned(),
                };
                let [x, y] = self.at;
                judge.fail(Problem::invalid(format!("pixel ({x}, {y}) picks {found}")));
            }
            Ok(())
        })
    }
}

//! `pick`: the entity or the block under a pixel.

use gullin_frame::DrawList;
use gullin_grid::{Block, Face};
use gullin_world::Problem;
use gullin_world::components::{TileVolume, VoxelWorld};
use gullin_world::edit::Hit;
use schemars::JsonSchema;
use serde::Deserialize;

use super::StepTable;
use crate::action::{Check, Judging};
use crate::descriptor::{Descriptor, Role, keys};
use crate::entity_at;
use crate::judge::Judge;
use crate::read::{OneOrMany, Reader, check_in_frame};

keys! {
    /// The entity that a pixel shows. Or the block, and perhaps the face and the grid, under it.
    pick: OneOrMany<Pick> where !is_empty(),
}

pub(super) const STEPS: &[Descriptor] = &[Descriptor::new("pick", Role::Check, read)];

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Pick {
    at: [u32; 2],
    /// The id of the entity that the pixel shows, or `""` for none.
    entity: Option<String>,
    /// If this and `entity` are left out, there must be no block under the pixel.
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
        if pick.entity.is_some() && pick.block.is_some() {
            return Err(Problem::invalid("this names both an `entity` and a `block`")
                .help("make it two picks"));
        }
        reader.add_check(pick);
        Ok(())
    });
}

impl Pick {
    async fn judge_entity(&self, wanted: &str, judge: &mut Judge<'_, '_>) -> Result<(), Problem> {
        if judge.options.skips_pixels {
            return Ok(());
        }
        let (picture, limits) = (judge.picture().await?, judge.session().limits());
        let render = async |list: &DrawList| judge.host.render(list, &limits).await;
        let found = entity_at(&picture.list, self.at, render).await?;
        let found = found.map(|entity| judge.session().world().label(entity)).unwrap_or_default();
        if found != wanted {
            let name = |id: &str| {
                if id.is_empty() {
                    "nothing".to_owned()
                } else {
                    format!("`{}`", id.escape_debug())
                }
            };
            let ([x, y], found, wanted) = (self.at, name(&found), name(wanted));
            judge.fail(Problem::invalid(format!(
                "pixel ({x}, {y}) shows {found}, and not {wanted}"
            )));
        }
        Ok(())
    }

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
            if let Some(entity) = &self.entity {
                return Ok(self.judge_entity(entity, judge).await?);
            }
            let hit = judge.play.pick(self.at)?;
            let world = judge.session().world();
            let has_blocks =
                world.active::<TileVolume>().any(|(_, tiles)| tiles.volume().count() > 0)
                    || world.active::<VoxelWorld>().next().is_some();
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

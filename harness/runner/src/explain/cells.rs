//! What a tilemap or a volume holds, and how that has changed.

use std::collections::{BTreeMap, BTreeSet};
use std::iter::repeat_n;

use gullin_grid::{Bounds, Cell};
use gullin_world::components::{Appearance, ProjectedMap, TileVolume, Tilemap};
use gullin_world::{EntityId, World};
use serde::{Deserialize, Serialize};

use super::Change;
use super::area::Area;
use super::sketch::{Draw, Item};

/// A map with more cells than this is recorded only around the part that is drawn.
const MOST_CELLS_UNSEEN: u64 = 4096;
const MOST_COLUMNS: usize = 1 << 20;

const EMPTY: &str = "empty";

#[derive(Serialize, Deserialize)]
pub(super) struct Cells {
    pub(super) kind: Appearance,
    first: [i32; 2],
    /// Each distinct content of a cell: a tile's name, or a column's blocks as `level:tile`.
    names: Vec<String>,
    /// Each row as positions in `names`, with runs shortened, such as `0*5 2 1*3`.
    rows: Vec<String>,
}

impl Cells {
    pub(super) fn of(
        world: &World,
        entity: EntityId,
        kind: Appearance,
        items: &[Item],
    ) -> Option<Self> {
        match kind {
            Appearance::Tilemap if let Some(map) = world.get::<ProjectedMap>(entity) => {
                Some(Self::new(kind, map.bounds(), items, |cell| {
                    let ids = map
                        .layers()
                        .filter(|(layer, _)| layer.visible)
                        .map(|(layer, _)| usize::from(map.id(layer, cell)));
                    let names = ids
                        .filter(|&id| id != 0)
                        .filter_map(|id| map.tiles()[id].texture.rsplit('#').next());
                    names.collect::<Vec<_>>().join(" + ")
                }))
            }
            Appearance::Tilemap => world.get::<Tilemap>(entity).map(|map| {
                Self::new(kind, map.bounds(), items, |cell| {
                    map.name(cell).unwrap_or_default().to_owned()
                })
            }),
            Appearance::Volume => {
                world.get::<TileVolume>(entity).map(TileVolume::volume).map(|volume| {
                    Self::new(kind, volume.bounds(), items, |cell| {
                        let blocks = volume.column(cell).iter().map(|(level, content)| {
                            let look = content
                                .look
                                .as_ref()
                                .map(|look| format!("#{look}"))
                                .unwrap_or_default();
                            format!("{level}:{}{look}", volume.palette().name(content.tile))
                        });
                        blocks.collect::<Vec<_>>().join(",")
                    })
                })
            }
            _ => None,
        }
    }

    fn new(
        kind: Appearance,
        bounds: Bounds,
        items: &[Item],
        content: impl Fn(Cell) -> String,
    ) -> Self {
        let span =
            |axis: fn(Cell) -> i32| match u64::from(bounds.columns()) * u64::from(bounds.rows()) {
                ..=MOST_CELLS_UNSEEN => 0..=axis(bounds.last()),
                _ => {
                    let drawn = || items.iter().filter_map(|item| item.cell).map(axis);
                    (drawn().min().unwrap_or(0) - 1).max(0)
                        ..=(drawn().max().unwrap_or(0) + 1).min(axis(bounds.last()))
                }
            };
        let (columns, rows) = (span(|cell| cell.column), span(|cell| cell.row));
        let (first, mut names, mut positions) =
            ([*columns.start(), *rows.start()], Vec::new(), BTreeMap::new());
        let row = |row| {
            let cells = columns.clone().map(|column| {
                *positions.entry(content(Cell::new(column, row))).or_insert_with_key(|name| {
                    names.push(name.clone());
                    names.len() - 1
                })
            });
            let run = |run: &[usize]| {
                if run.len() == 1 {
                    run[0].to_string()
                } else {
                    format!("{}*{}", run[0], run.len())
                }
            };
            cells.collect::<Vec<_>>().chunk_by(usize::eq).map(run).collect::<Vec<_>>().join(" ")
        };
        let rows = rows.map(row).collect();
        Self { kind, first, names, rows }
    }

    /// One change for all the cells that differ. `draw` is the map as it is drawn now.
    pub(super) fn change(
        &self,
        now: &Self,
        id: &str,
        draw: Option<&Draw>,
        whole: &[Area],
    ) -> Option<Change> {
        let mut changed = Vec::new();
        for row in (self.first[1]..=i32::MAX).take(self.rows.len()) {
            let first = self.first[0].max(now.first[0]);
            let pairs = (first..=i32::MAX).zip(self.row(row, first).zip(now.row(row, first)));
            changed.extend(
                pairs
                    .filter(|(_, (a, b))| a != b)
                    .map(|(column, names)| (Cell::new(column, row), names)),
            );
        }
        let mut drawn = BTreeMap::<Cell, Area>::new();
        for (cell, area) in draw
            .iter()
            .flat_map(|draw| &draw.items)
            .filter_map(|item| Some((item.cell?, item.area)))
        {
            drawn.entry(cell).and_modify(|whole| *whole = whole.union(area)).or_insert(area);
        }
        let areas = changed.iter().flat_map(|&(cell, _)| match self.area_of(cell, &drawn) {
            Some(area) => vec![area],
            None => whole.to_vec(),
        });

        let each: Vec<_> = changed
            .iter()
            .flat_map(|&(cell, (then, now))| self.differences(cell, then, now))
            .collect();
        let noun = if self.kind == Appearance::Volume { "block" } else { "tile" };
        Some(Change { areas: areas.collect(), ..summary(id, noun, &each)? })
    }

    /// The area of the frame that a cell affects. A cell that draws nothing now, such as a hole,
    /// gets the area of those around it.
    fn area_of(&self, cell: Cell, drawn: &BTreeMap<Cell, Area>) -> Option<Area> {
        let around = (-1..=1)
            .flat_map(|column| (-1..=1).map(move |row| cell.offset(Cell::new(column, row))));
        let near = around.filter_map(|neighbour| drawn.get(&neighbour).copied());
        let margin = near
            .clone()
            .map(|area| area.rect().width.max(area.rect().height) as u16)
            .min()
            .unwrap_or(0);
        let own = drawn.get(&cell).copied().filter(|_| self.kind == Appearance::Tilemap);
        own.or(near
            .reduce(Area::union)
            .map(|area| area.grown(if drawn.contains_key(&cell) { margin / 2 } else { margin })))
    }

    /// Each place in a cell that differs, and `old -> new`.
    fn differences(
        &self,
        Cell { column, row }: Cell,
        then: &str,
        now: &str,
    ) -> Vec<(String, String)> {
        let swap = |names: [Option<&str>; 2]| {
            names
                .map(|name| {
                    name.filter(|name| !name.is_empty()).unwrap_or(EMPTY).escape_debug().to_string()
                })
                .join(" -> ")
        };
        if self.kind == Appearance::Tilemap {
            return vec![(format!("({column}, {row})"), swap([Some(then), Some(now)]))];
        }
        let blocks = [then, now].map(|column| {
            column.split(',').filter_map(|block| block.split_once(':')).collect::<BTreeMap<_, _>>()
        });
        let levels: BTreeSet<_> = blocks.iter().flat_map(|blocks| blocks.keys()).collect();
        let pairs = levels
            .into_iter()
            .map(|level| (level, blocks.each_ref().map(|blocks| blocks.get(level).copied())));
        pairs
            .filter(|(_, [a, b])| a != b)
            .map(|(level, names)| (format!("({column}, {row}, {level})"), swap(names)))
            .collect()
    }

    /// The contents of a row's cells, starting at column `from`.
    fn row(&self, row: i32, from: i32) -> impl Iterator<Item = &str> {
        let text = usize::try_from(i64::from(row) - i64::from(self.first[1]))
            .ok()
            .and_then(|at| self.rows.get(at));
        let runs = text.into_iter().flat_map(|row| row.split(' ')).map_while(|run| {
            let (name, count) = run.split_once('*').unwrap_or((run, "1"));
            Some(repeat_n(
                self.names.get(name.parse::<usize>().ok()?)?.as_str(),
                count.parse().ok()?,
            ))
        });
        runs.flatten().take(MOST_COLUMNS).skip(from.abs_diff(self.first[0]) as usize)
    }
}

/// One change that stands for some cells of a grid, each given as its place and `old -> new`.
pub(super) fn summary(id: &str, noun: &str, each: &[(String, String)]) -> Option<Change> {
    let (place, swap) = each.first()?;
    let subject = match each.len() {
        1 => format!("{noun} {place} of {}:", id.escape_debug()),
        count if each.iter().all(|(_, own)| own == swap) => {
            format!("{count} {noun}s of {}, from {place}:", id.escape_debug())
        }
        count => format!("{count} {noun}s of {}, such as {place}:", id.escape_debug()),
    };
    Some(Change { subject, ..Change::new(id, format!("cells of {id}"), swap) })
}

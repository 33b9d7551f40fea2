//! The `grid` of a sheet's file, which cuts an image into equal cells.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::json::Fault;

const MOST_CELLS: u64 = 1 << 20;

#[derive(Deserialize, JsonSchema)]
pub(super) struct Grid {
    columns: u32,
    rows: u32,
    #[serde(default)]
    names: Vec<String>,
    pub(super) size: Option<[f64; 2]>,
    #[serde(default)]
    margin: [f64; 2],
    #[serde(default)]
    spacing: [f64; 2],
}

impl Grid {
    /// Each cell's left, top, width and height as fractions of the image, by name.
    pub(super) fn cells(&self) -> Result<BTreeMap<String, [f64; 4]>, Fault> {
        let count = u64::from(self.columns) * u64::from(self.rows);
        if !(1..=MOST_CELLS).contains(&count) {
            return Err(Fault::new(
                &["grid"],
                format!("a grid has 1 to {MOST_CELLS} cells, not {count}"),
            ));
        }
        if self.names.len() as u64 > count {
            let cause = format!("there are {} names for {count} cells", self.names.len());
            return Err(Fault::new(&["grid", "names"], cause));
        }
        let (across, down) = (self.axis(0, self.columns)?, self.axis(1, self.rows)?);
        let mut cells = BTreeMap::new();
        for index in 0..count as u32 {
            let name = self.names.get(index as usize).filter(|name| !name.is_empty());
            let name = name.cloned().unwrap_or_else(|| index.to_string());
            let ([x, width], [y, height]) =
                (across(index % self.columns), down(index / self.columns));
            if cells.insert(name.clone(), [x, y, width, height]).is_some() {
                return Err(Fault::new(
                    &["grid", "names"],
                    format!("two cells are called `{name}`"),
                ));
            }
        }
        Ok(cells)
    }

    /// The width and height of a cell, as fractions of the image.
    pub(super) fn cell_size(&self) -> Option<[f64; 2]> {
        let (across, down) = (self.axis(0, self.columns).ok()?, self.axis(1, self.rows).ok()?);
        Some([across(0)[1], down(0)[1]])
    }

    /// The start and length of each cell along one axis, as fractions.
    fn axis(&self, axis: usize, cells: u32) -> Result<impl Fn(u32) -> [f64; 2], Fault> {
        let fail = |cause| Err(Fault::new(&["grid"], cause));
        let (margin, spacing, cells) = (self.margin[axis], self.spacing[axis], f64::from(cells));
        let image = match self.size {
            _ if margin < 0.0 || spacing < 0.0 => {
                return fail("`margin` and `spacing` cannot be negative");
            }
            _ if margin == 0.0 && spacing == 0.0 => cells,
            Some(size) => size[axis],
            None => {
                return fail(
                    "`margin` and `spacing` are in pixels, so the grid needs the image's `size`",
                );
            }
        };
        let cell = (image - 2.0 * margin - (cells - 1.0) * spacing) / cells;
        if cell <= 0.0 {
            return fail("`margin` and `spacing` leave no room for the cells");
        }
        Ok(move |index| [(margin + f64::from(index) * (cell + spacing)) / image, cell / image])
    }
}

//! The components that arrange elements on the overlay.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::prelude::*;
use crate::fields::{Described, Shape};

/// The most lines that a grid has in either direction.
const MOST_LINES: u16 = 1000;

/// Puts the entity's children in a row or a column.
#[component(key = "sindri.ui.layout")]
#[non_exhaustive]
pub struct UiLayout {
    /// Whether the children run down or to the right.
    #[field(default = Direction::Column)]
    pub direction: Direction,
    /// The gap between the children's edges, and between lines, in overlay units.
    #[field(default = 0.25)]
    pub spacing: f32,
    /// Where spare room goes along a line.
    #[field(default = Justify::Center)]
    pub justify: Justify,
    /// Where each child sits across its line.
    #[field(default = Align::Center)]
    pub align: Align,
    /// Whether a line that is too long breaks.
    pub wrap: bool,
    /// Whether its width, and its height, are those of its children.
    pub fit_content: [bool; 2],
}

/// Puts the entity's children in the cells of a grid.
#[component(key = "sindri.ui.grid")]
#[non_exhaustive]
pub struct UiGrid {
    /// The size of each column, from the left: `"1fr"`, `"25%"`, `"0.3"` or `"auto"`.
    #[field(default = [TrackSize::Share(1.0)].into())]
    pub columns: Arc<[TrackSize]>,
    /// The size of each row, from the top. Any more rows that are needed are `auto`.
    pub rows: Arc<[TrackSize]>,
    /// The gap between columns, and the gap between rows, in overlay units.
    pub gap: [f32; 2],
    /// Where each child sits across its cell.
    #[field(default = Align::Stretch)]
    pub justify_items: Align,
    /// Where each child sits down its cell.
    #[field(default = Align::Stretch)]
    pub align_items: Align,
    /// Whether its width, and its height, are those of its columns and rows.
    pub fit_content: [bool; 2],
}

/// How an element takes part in its parent's layout. Lengths are in overlay units.
#[component(key = "sindri.ui.box")]
#[derive(Copy)]
#[non_exhaustive]
pub struct UiBox {
    /// The room outside it: top, right, bottom and left.
    pub margin: [f32; 4],
    /// The room inside it: top, right, bottom and left.
    pub padding: [f32; 4],
    /// Its share of the spare room in its line.
    pub grow: f32,
    /// Its share of a shortfall of room, in proportion to its size.
    #[field(default = 1.0)]
    pub shrink: f32,
    /// Its size along a line before it grows or shrinks. A negative one means its own size.
    #[field(default = -1.0)]
    pub basis: f32,
    /// Its place among its siblings. A lower one comes first.
    pub order: i32,
    /// Where it sits across its line, in place of its parent's alignment.
    #[field(default = AlignSelf::Auto)]
    pub align_self: AlignSelf,
    /// Its least width and height.
    pub min_size: [f32; 2],
    /// Its greatest width and height, or 0 for no limit.
    pub max_size: [f32; 2],
    /// Whether its width, and its height, are those of its words or its children.
    pub fit_content: [bool; 2],
    /// The column that it starts at, from 1 or 0 for the next, and how many columns it spans.
    #[field(max = 1000)]
    pub grid_column: [u16; 2],
    /// The row that it starts at, from 1 or 0 for the next, and how many rows it spans.
    #[field(max = 1000)]
    pub grid_row: [u16; 2],
    /// Whether it is left out of its parent's layout.
    pub absolute: bool,
}

/// The way that a layout's lines run.
#[choices]
pub enum Direction {
    /// Down.
    Column,
    /// To the right.
    Row,
}

/// Where spare room goes along a line.
#[choices]
#[expect(missing_docs, reason = "each is as in CSS")]
pub enum Justify {
    Start,
    Center,
    End,
    SpaceBetween,
    SpaceAround,
    SpaceEvenly,
}

/// Where an element sits in the room that it is given.
#[choices]
#[expect(missing_docs, reason = "each is as in CSS")]
pub enum Align {
    Start,
    Center,
    End,
    Stretch,
}

/// An element's own alignment.
#[choices]
#[expect(missing_docs, reason = "each is as in CSS")]
pub enum AlignSelf {
    Auto,
    Start,
    Center,
    End,
    Stretch,
}

/// The size of a grid's column or row.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
pub enum TrackSize {
    /// `auto`: that of what is in it.
    Auto,
    /// `2fr`: a share of what the others leave.
    Share(f32),
    /// `25%`: of the grid.
    Percent(f32),
    /// `0.3`: in overlay units.
    Length(f32),
}

impl AlignSelf {
    /// The element's alignment, given that of its parent.
    pub fn or(self, parent: Align) -> Align {
        match self {
            Self::Auto => parent,
            Self::Start => Align::Start,
            Self::Center => Align::Center,
            Self::End => Align::End,
            Self::Stretch => Align::Stretch,
        }
    }
}

impl TryFrom<String> for TrackSize {
    type Error = String;

    fn try_from(written: String) -> Result<Self, String> {
        let text = written.trim().to_ascii_lowercase();
        let number = |ending: &str| {
            text.strip_suffix(ending)?
                .trim()
                .parse()
                .ok()
                .filter(|number| (0.0..=1e6_f32).contains(number))
        };
        let size = (text == "auto").then_some(Self::Auto).or(number("fr").map(Self::Share));
        size.or(number("%").map(Self::Percent)).or(number("").map(Self::Length)).ok_or_else(|| {
            format!("`{written}` is not a track's size; write one such as \"1fr\", \"25%\", \"0.3\" or \"auto\"")
        })
    }
}

impl From<TrackSize> for String {
    fn from(size: TrackSize) -> Self {
        match size {
            TrackSize::Auto => "auto".to_owned(),
            TrackSize::Share(share) => format!("{share}fr"),
            TrackSize::Percent(percent) => format!("{percent}%"),
            TrackSize::Length(length) => length.to_string(),
        }
    }
}

impl Checked for UiLayout {}

impl Checked for UiGrid {
    fn bind(&mut self, binder: &mut Binder<'_>) {
        for (field, tracks) in [("columns", &self.columns), ("rows", &self.rows)] {
            binder.require(
                tracks.len() <= MOST_LINES.into(),
                &[field],
                format_args!("have at most {MOST_LINES} tracks"),
            );
        }
        if binder.siblings.ui_layouts.get(binder.entity).is_some() {
            binder.report(
                &[],
                crate::Problem::warning(
                    "its grid does nothing, because it has a `sindri.ui.layout` too",
                ),
            );
        }
    }
}

impl Checked for UiBox {}

impl Described for TrackSize {
    fn shape() -> Shape {
        Shape::Text
    }
}

//! The components that arrange elements on the overlay.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::binder::Binder;
use super::registry::Declared;

/// The most lines that a grid has in either direction.
const MOST_LINES: u16 = 1000;

/// `sindri.ui.layout`: puts its entity's children in a row or a column.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct UiLayout {
    /// Which way they run.
    pub direction: Direction,
    /// The gap between their edges, and between lines.
    pub spacing: f32,
    /// Where spare room goes along a line.
    pub justify: Justify,
    /// Where each sits across its line.
    pub align: Align,
    /// Whether a line that is too long breaks.
    pub wrap: bool,
    /// Whether its width, and its height, are those of its children.
    pub fit_content: [bool; 2],
}

/// `sindri.ui.grid`: puts its entity's children in cells.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct UiGrid {
    /// From the left.
    pub columns: Arc<[TrackSize]>,
    /// From the top. Any more that are needed are `auto`.
    pub rows: Arc<[TrackSize]>,
    /// Between columns, and between rows.
    pub gap: [f32; 2],
    /// Where each child sits across its cell.
    pub justify_items: Align,
    /// Where each sits down it.
    pub align_items: Align,
    /// Whether its width, and its height, are those of its tracks.
    pub fit_content: [bool; 2],
}

/// `sindri.ui.box`: how an element takes part in a layout.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct UiBox {
    /// Outside it: top, right, bottom and left.
    pub margin: [f32; 4],
    /// Inside it, in the same order.
    pub padding: [f32; 4],
    /// Its share of spare room.
    pub grow: f32,
    /// Its share of a shortfall, for its size.
    pub shrink: f32,
    /// Its size along a line before either. Negative is its own size.
    pub basis: f32,
    /// Lower comes first.
    pub order: i32,
    /// In place of its parent's alignment.
    pub align_self: AlignSelf,
    /// The least width and height.
    pub min_size: [f32; 2],
    /// The greatest, or zero for no limit.
    pub max_size: [f32; 2],
    /// Whether its width, and its height, are those of its words or its children.
    pub fit_content: [bool; 2],
    /// The line that it starts at, from 1 or 0 for the next, and how many columns it spans.
    pub grid_column: [u16; 2],
    /// The same for rows.
    pub grid_row: [u16; 2],
    /// Whether it is left out of its parent's layout.
    pub absolute: bool,
}

/// The way that a layout's lines run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    /// Down.
    Column,
    /// To the right.
    Row,
}

/// Where spare room goes along a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "each is as in CSS")]
pub enum Align {
    Start,
    Center,
    End,
    Stretch,
}

/// An element's own alignment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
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
    /// What it comes to in a parent with this alignment.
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
            text.strip_suffix(ending)?.trim().parse().ok().filter(|it| (0.0..=1e6_f32).contains(it))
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

impl Default for UiLayout {
    fn default() -> Self {
        Self {
            direction: Direction::Column,
            spacing: 0.25,
            justify: Justify::Center,
            align: Align::Center,
            wrap: false,
            fit_content: [false; 2],
        }
    }
}

impl Default for UiGrid {
    fn default() -> Self {
        Self {
            columns: [TrackSize::Share(1.0); 2].into(),
            rows: Arc::default(),
            gap: [0.05; 2],
            justify_items: Align::Stretch,
            align_items: Align::Stretch,
            fit_content: [false; 2],
        }
    }
}

impl Default for UiBox {
    fn default() -> Self {
        Self {
            margin: [0.0; 4],
            padding: [0.0; 4],
            grow: 0.0,
            shrink: 1.0,
            basis: -1.0,
            order: 0,
            align_self: AlignSelf::Auto,
            min_size: [0.0; 2],
            max_size: [0.0; 2],
            fit_content: [false; 2],
            grid_column: [0; 2],
            grid_row: [0; 2],
            absolute: false,
        }
    }
}

impl Declared for UiLayout {
    const KEY: &str = "sindri.ui.layout";
    const REQUIRED: &[&str] = &[];

    fn bind(&mut self, _: &mut Binder<'_>) {}
}

impl Declared for UiGrid {
    const KEY: &str = "sindri.ui.grid";
    const REQUIRED: &[&str] = &[];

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

impl Declared for UiBox {
    const KEY: &str = "sindri.ui.box";
    const REQUIRED: &[&str] = &[];

    fn bind(&mut self, binder: &mut Binder<'_>) {
        for (field, place) in [("grid_column", self.grid_column), ("grid_row", self.grid_row)] {
            binder.require(
                place.iter().all(|it| *it <= MOST_LINES),
                &[field],
                format_args!("be at most {MOST_LINES}"),
            );
        }
    }
}

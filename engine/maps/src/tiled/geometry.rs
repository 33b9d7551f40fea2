//! Where Tiled puts a map's cells and objects, in pixels.

use glam::{DVec2, IVec2};
use gullin_grid::{Bounds, Cell, DrawOrder, ProjectionSpec, ScreenBounds};
use gullin_world::Problem;
use tiled::{ChunkData, Layer, LayerType, Map, Orientation, RenderOrder, TileLayer};

use super::unsupported;

const CHUNK: i32 = ChunkData::WIDTH as i32;

pub(super) struct Geometry {
    /// A cell's anchor is its top left or, if it is a diamond, its top.
    pub(super) projection: ProjectionSpec,
    pub(super) cells: Bounds,
    /// The coordinates that Tiled gives to our cell (0, 0). They are other than zero only in an
    /// infinite map.
    pub(super) first: Cell,
    pub(super) order: DrawOrder,
    pub(super) is_isometric: bool,
}

impl Geometry {
    pub(super) fn of(map: &Map, is_infinite: bool) -> Result<Self, Problem> {
        let too_large = |cause: &dyn std::fmt::Display| {
            Problem::invalid(format!("this map is empty or too large: {cause}"))
                .help("resize it, or split it")
        };
        let [width, height] = [map.tile_width, map.tile_height]
            .map(|side| i32::from(i16::try_from(side).unwrap_or(0)));
        let (origin, axes, order) = match map.orientation {
            Orientation::Orthogonal => (0, [width, 0, 0, height], order_of(map.render_order)),
            Orientation::Isometric if width % 2 != 0 || height % 2 != 0 => {
                return Err(unsupported(
                    format_args!("an isometric map of {width}x{height} tiles"),
                    "its cells must be on whole pixels, so make both sides even",
                ));
            }
            Orientation::Isometric => (
                (map.height as i32).saturating_mul(width / 2),
                [width / 2, height / 2, -width / 2, height / 2],
                DrawOrder::Diagonal,
            ),
            other => {
                return Err(unsupported(
                    format_args!("{other} maps"),
                    "it takes orthogonal and isometric ones",
                ));
            }
        };
        let mut used = ScreenBounds::default();
        for layer in map.layers() {
            add_chunks(layer, &mut used);
        }
        let (first, size) = if is_infinite {
            (Cell::from(used.start.to_array()), used.size().max(IVec2::ONE).as_uvec2().into())
        } else {
            (Cell::default(), [map.width, map.height])
        };
        let cells = Bounds::new(size[0], size[1]).map_err(|error| too_large(&error))?;
        let mut projection = ProjectionSpec::from([origin, 0, axes[0], axes[1], axes[2], axes[3]]);
        projection.origin = projection.anchor(first);
        projection.check(cells).map_err(|error| too_large(&error))?;
        Ok(Self { projection, cells, first, order, is_isometric: order == DrawOrder::Diagonal })
    }

    /// The box around its cells.
    pub(super) fn frame(&self) -> ScreenBounds {
        let [columns, rows] = [self.cells.columns(), self.cells.rows()].map(|count| count as i32);
        let anchor = |column, row| self.projection.anchor(Cell::new(column, row));
        ScreenBounds {
            start: IVec2::new(anchor(0, rows).x, anchor(0, 0).y),
            end: IVec2::new(anchor(columns, 0).x, anchor(columns, rows).y),
        }
    }

    /// From a cell's anchor to the bottom left of its box, which is where Tiled stands art.
    pub(super) fn stand(&self) -> IVec2 {
        IVec2::new(self.projection.y_axis.x, self.projection.stride().y)
    }

    /// The pixel of an object's position. An isometric map measures both of its axes in tile heights.
    pub(super) fn object(&self, position: DVec2) -> DVec2 {
        if self.is_isometric {
            self.projection
                .point(position / f64::from(self.projection.stride().y) - self.first.position())
        } else {
            position
        }
    }
}

fn order_of(order: RenderOrder) -> DrawOrder {
    match order {
        RenderOrder::RightDown => DrawOrder::RightDown,
        RenderOrder::RightUp => DrawOrder::RightUp,
        RenderOrder::LeftDown => DrawOrder::LeftDown,
        RenderOrder::LeftUp => DrawOrder::LeftUp,
    }
}

/// Grows a box of cells over each chunk that has a tile.
fn add_chunks(layer: Layer<'_>, used: &mut ScreenBounds) {
    match layer.layer_type() {
        LayerType::Group(group) => group.layers().for_each(|inner| add_chunks(inner, used)),
        LayerType::Tiles(TileLayer::Infinite(tiles)) => {
            let filled = tiles.chunks().filter(|(_, chunk)| {
                (0..CHUNK * CHUNK).any(|at| chunk.get_tile(at % CHUNK, at / CHUNK).is_some())
            });
            let starts = filled.map(|(at, _)| IVec2::from(at) * CHUNK);
            *used = starts
                .map(|start| ScreenBounds { start, end: start + CHUNK })
                .fold(*used, ScreenBounds::union);
        }
        _ => {}
    }
}

/// Where Tiled draws art that is between pixels.
pub(super) fn whole_pixel(point: DVec2) -> DVec2 {
    (point + 0.5).floor()
}

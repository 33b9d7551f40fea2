//! The reflections of billboard sprites in a map's water.

use glam::{DVec2, DVec3, IVec2, Vec3, Vec4};
use gullin_frame::{FinishId, Part, Quad, Source};
use gullin_sim::Sim;
use gullin_world::World;
use gullin_world::components::Sprite;

use super::painter::{Paint, Painter, Piece};
use super::squares::{Square, Squares};
use super::water::{Water, wave};
use crate::DrawError;
use crate::sprites::{self, Layout};

/// A reflection is cut into this many slices for each row of squares, which sway apart.
const SLICES: f64 = 8.0;

/// Mirrors each billboard sprite southward from its bottom edge, wherever that falls on water.
pub(super) fn draw(
    (world, sim): (&World, &Sim),
    water: &Water<'_>,
    squares: &Squares,
    painter: &mut Painter<'_>,
) -> Result<(), DrawError> {
    if water.settings.reflections == 0.0 {
        return Ok(());
    }
    for (entity, sprite) in world.active_by_arrival::<Sprite>().filter(|(_, own)| own.billboard) {
        let pose = world.world_transform(entity).unwrap_or_default();
        let mut sides = Layout::of(sprite).sides(painter.view, &pose);
        sides[0] += painter.view.steadying(world, entity);
        let quad = Quad {
            source: Source { entity: entity.to_bits(), part: Part::Shadow },
            rect: sim.animations.rect(world, entity, sprite.region()),
            ..sprites::quad(entity, sprite, sides, FinishId::default())
        };
        reflect(&quad, water, squares, painter)?;
    }
    Ok(())
}

fn reflect(
    sprite: &Quad,
    water: &Water<'_>,
    squares: &Squares,
    painter: &mut Painter<'_>,
) -> Result<(), DrawError> {
    let (placement, drawn) = (&painter.placement, squares.drawn);
    let bottom = sprite.centre() - DVec3::Y * sprite.down.y.abs() / 2.0;
    let Some(feet) = placement.square_facing(bottom) else { return Ok(()) };
    let width = sprite.across.x.abs() / placement.axes.x_axis.length();
    let height = sprite.down.y.abs() / placement.axes.y_axis.length();
    // Whether the image is turned over along each axis, once it has been reflected.
    let flips = glam::BVec2::new(sprite.across.x < 0.0, sprite.down.y < 0.0);
    let hue = Vec3::from(water.settings.shallow).lerp(Vec3::ONE, 0.5);

    let north = feet.y.max(drawn.first.y.into());
    let south = (feet.y + height).min(f64::from(drawn.last.y) + 1.0);
    for slice in (north * SLICES).floor() as i64..(south * SLICES).ceil() as i64 {
        let edge = slice as f64 / SLICES;
        let (top, bottom) = (edge.max(north), (edge + 1.0 / SLICES).min(south));
        let sway = water.settings.waves.min(2.0) * wave(0.5 * water.time + 1.5 * edge) / 16.0;
        let corner = DVec2::new(feet.x - width / 2.0 + f64::from(sway), feet.y);
        let fade = 1.0 - 0.6 * ((top - feet.y) / height) as f32;
        let strength = hue.extend(0.7 * water.settings.reflections * fade);
        let first = (corner.x.floor() as i32).max(drawn.first.x);
        let last = ((corner.x + width).floor() as i32).min(drawn.last.x);
        for column in first..=last {
            let low = DVec2::new(corner.x.max(column.into()), top);
            let size = DVec2::new((corner.x + width).min(f64::from(column) + 1.0), bottom) - low;
            let square = IVec2::new(column, edge.floor() as i32);
            if size.min_element() <= 0.0 || !squares.get(square).is_some_and(Square::is_water) {
                continue;
            }
            let [from, share] = [low - corner, size].map(|part| part / DVec2::new(width, height));
            let from = DVec2::select(flips, 1.0 - from - share, from).max(DVec2::ZERO);
            let paint = Paint {
                texture: sprite.texture,
                rect: Piece { corner: from, size: share }.of(sprite.rect),
                multiply: (Vec4::from(sprite.multiply) * strength).into(),
                offset: (Vec4::from(sprite.offset) * strength).into(),
            };
            let rectangle =
                [DVec2::select(flips, low + size, low), DVec2::select(flips, -size, size)];
            painter.paint_for(sprite.source, rectangle, paint)?;
        }
    }
    Ok(())
}

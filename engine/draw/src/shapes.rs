use glam::{DVec2, DVec3, Vec2};
use gullin_frame::{
    Blend, Figure, Finish, Part, Quad, Shape as Detail, Source, Surface, TexelRect, TextureId,
};
use gullin_sim::ui::Layout;
use gullin_world::components::{Shape, ShapeBlend, ShapeKind, ShapeOn, ShapeShadow, UiShape};
use gullin_world::{EntityId, World};

use crate::DrawError;
use crate::order::{Group, Order};
use crate::overlay;
use crate::queue::Queue;
use crate::view::{Placement, View};

/// Room around a shape, beyond its stroke, for its edge to fade in.
const MARGIN: f32 = 0.02;

/// A shape has no texture, but its quad still needs a texel rectangle to measure positions in.
pub(crate) const UNIT: TexelRect = TexelRect { x: 0.0, y: 0.0, width: 1.0, height: 1.0 };

pub(crate) fn draw_in_world(
    world: &World,
    view: &View,
    queue: &mut Queue,
) -> Result<(), DrawError> {
    world.active::<Shape>().try_for_each(|(entity, shape)| {
        Drawing {
            world,
            entity,
            view,
            shape,
            place: view.place(world, entity, false),
            feather: 0.0,
        }
        .queue(queue)
    })
}

pub(crate) fn draw_on_overlay(
    world: &World,
    layout: &mut Layout<'_>,
    view: &View,
    queue: &mut Queue,
) -> Result<(), DrawError> {
    for (entity, shape) in world.active::<UiShape>() {
        let (frame, size) = overlay::place(layout, entity, queue);
        let ShapeShadow { color, offset, blur, spread } = shape.shadow;
        let grown = size.abs() + 2.0 * f64::from(spread);
        if color[3] > 0.0 && shape.kind != ShapeKind::Grid && grown.min_element() > 0.0 {
            let (own, shorter) = (size.abs().min_element() as f32, grown.min_element() as f32);
            let mut shadow = shape.clone();
            (shadow.fill, shadow.stroke_width) = (color, 0.0);
            shadow.corner_radius = (shape.corner_radius.clamp(0.0, 0.5) * own + spread) / shorter;
            let place = Placement {
                origin: frame.origin + Vec2::from(offset).as_dvec2().extend(0.0),
                ..frame.scaled(grown * size.signum())
            };
            Drawing { world, entity, view, shape: &shadow, place, feather: blur / shorter }
                .queue_as(ShapeBlend::Over, queue)?;
        }
        Drawing { world, entity, view, shape, place: frame.scaled(size), feather: 0.0 }
            .queue(queue)?;
    }
    Ok(())
}

struct Drawing<'a, const SCREEN: bool> {
    world: &'a World,
    entity: EntityId,
    view: &'a View,
    shape: &'a ShapeOn<SCREEN>,
    /// Where the shape's unit square is, in view space.
    place: Placement,
    feather: f32,
}

impl<const SCREEN: bool> Drawing<'_, SCREEN> {
    fn queue(&self, queue: &mut Queue) -> Result<(), DrawError> {
        self.queue_as(self.shape.blend, queue)
    }

    fn queue_as(&self, blend: ShapeBlend, queue: &mut Queue) -> Result<(), DrawError> {
        let Self { entity, shape, place, .. } = self;
        let Some(figure) = self.figure() else { return Ok(()) };
        let feather = if shape.kind == ShapeKind::Polygon { 0.0 } else { self.feather };
        let (units, own) = match figure {
            Figure::Rect { size, .. } => (Vec2::from(size), Vec2::splat(0.5)),
            Figure::Outline(points, count) => (
                Vec2::ONE,
                points[..count.into()]
                    .iter()
                    .fold(Vec2::splat(0.5), |most, &point| most.max(Vec2::from(point).abs())),
            ),
            _ => (Vec2::ONE, Vec2::splat(0.5)),
        };
        let reach = own + (shape.stroke_width / 2.0 + feather + MARGIN) / units;
        let (is_light, half) = (blend == ShapeBlend::Add, reach.as_dvec2());
        let sides = [
            place.point(half * DVec2::new(-1.0, 1.0)),
            place.axes.x_axis * (2.0 * half.x),
            place.axes.y_axis * (-2.0 * half.y),
        ];
        let source = Source {
            entity: entity.to_bits(),
            part: if SCREEN { Part::UiShape } else { Part::Shape },
        };
        let finish = Finish {
            surface: Surface::Shape,
            blend: if is_light { Blend::Additive } else { Blend::Alpha },
            lit: !SCREEN && !is_light,
            ..Finish::default()
        };
        let quad = Quad {
            multiply: shape.fill,
            offset: shape.stroke,
            finish: queue.finish(finish),
            detail: queue.list.shapes.len() as u32,
            ..Quad::new(source, sides, TextureId(0), UNIT)
        };
        queue.list.shapes.push(Detail {
            figure,
            reach: reach.into(),
            stroke_width: shape.stroke_width,
            feather,
            dashes: [shape.dashes, shape.dash_duty],
            sweep: [shape.sweep_start.rem_euclid(1.0), shape.sweep_turns],
        });
        let group = if shape.blend == ShapeBlend::Add { Group::AddedShapes } else { Group::Shapes };
        let distance =
            if SCREEN { overlay::distance(self.world, *entity) } else { -place.origin.z };
        let order =
            Order { layer: shape.layer, group, distance, index: self.world.arrival(*entity) };
        queue.quad(*entity, self.view, order, quad)
    }

    /// Returns the outline to draw, or `None` for a rectangle with no area.
    fn figure(&self) -> Option<Figure> {
        let shape = self.shape;
        Some(match shape.kind {
            ShapeKind::Rect => {
                let seen = |axis: DVec3| axis.truncate().length();
                let sides = DVec2::new(seen(self.place.axes.x_axis), seen(self.place.axes.y_axis));
                let size = Some((sides / sides.min_element()).as_vec2())
                    .filter(|stretch| stretch.is_finite())?;
                Figure::Rect { size: size.into(), corner: shape.corner_radius.clamp(0.0, 0.5) }
            }
            ShapeKind::Ellipse => Figure::Ellipse,
            ShapeKind::Polygon if shape.points.len() >= 3 => Figure::Outline(
                std::array::from_fn(|at| shape.points.get(at).copied().unwrap_or_default()),
                shape.points.len().min(8) as u8,
            ),
            ShapeKind::Polygon => Figure::Polygon(shape.count.round().max(3.0)),
            ShapeKind::Grid => Figure::Grid(shape.count.round().max(1.0)),
        })
    }
}

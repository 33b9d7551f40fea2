//! Finds the pixel that a person would press in order to reach an entity, or the reason why they
//! could not reach it.

use glam::{DVec2, Vec2};
use gullin_world::components::{ShapeBlend, ShapeKind, UiImage, UiShape};
use gullin_world::{EntityId, Problem};

use super::widget::{Height, WidgetKind, Widgets, are_related, is_within};
use super::{Layout, Placed, is_widget};

/// An element with at least this alpha counts as hiding what is behind it.
const OPAQUE: f32 = 0.95;

impl Layout<'_> {
    /// Returns the pixel at a fraction `share` of the way right and down an element. It fails if a
    /// press there would not reach the element.
    pub fn reach(&mut self, entity: EntityId, share: DVec2) -> Result<Vec2, Problem> {
        let (world, placed) = (self.world, self.place(entity));
        // A press lands on the top left of its pixel, so a point on the element's edge is moved one
        // pixel inside.
        let room = (placed.size.abs() / 2.0 - 1.0 / self.screen.unit()).max(DVec2::ZERO);
        let ([x, y], own) = (placed.axes(), ((share - 0.5) * placed.size).min(room).max(-room));
        let point = placed.centre + x * own.x - y * own.y;
        if !placed.lets_through(point) {
            return Err(Problem::invalid(format!(
                "`{}` is scrolled out of view",
                world.label(entity)
            ))
            .help("bring it into view first, with `wheel` or `drag`"));
        }
        let pixel = self.reach_at(entity, self.screen.to_pixels(point))?;
        match self.hidden_by(entity, &placed) {
            Some(cover) => Err(self.covered(entity, cover, pixel).help("that is opaque, but is no widget, so a press would go through it; to block presses, give it a disabled `sindri.ui.button`")),
            None => Ok(pixel),
        }
    }

    /// Like [`reach`](Self::reach), for any entity that is seen at a given position in the frame.
    pub fn reach_at(&mut self, entity: EntityId, place: DVec2) -> Result<Vec2, Problem> {
        let (world, size, pixel) =
            (self.world, self.screen.viewport.size(), (place + 1e-3).floor());
        let fail = |cause: &str| Problem::invalid(format!("`{}` {cause}", world.label(entity)));
        if !(pixel.cmpge(DVec2::ZERO).all() && pixel.cmplt(size).all()) {
            return Err(fail("is off screen").note(format!(
                "it is at pixel ({}, {}), and the frame is {}x{}",
                pixel.x, pixel.y, size.x, size.y
            )));
        }
        let (pixel, widgets) = (pixel.as_vec2(), Widgets::find(self));
        // A scroll region can be dragged by its rows, but any other widget must take the press
        // itself.
        let is_pressed_itself =
            WidgetKind::of(world, entity).is_some_and(|kind| kind != WidgetKind::Scroll);
        match widgets.at(world, self.screen.to_overlay(pixel)) {
            Some(top)
                if is_widget(world, entity)
                    && top.entity != entity
                    && is_within(world, entity, top.entity) =>
            {
                Err(fail("has no area to press"))
            }
            None if is_widget(world, entity) => {
                Err(fail("has no area to press").help("a widget's size is its transform's scale"))
            }
            None if world.with_ancestors(entity).any(|above| is_widget(world, above)) => {
                Err(fail("is outside the widget that it belongs to"))
            }
            Some(top)
                if !are_related(world, entity, top.entity)
                    || is_pressed_itself && top.entity != entity =>
            {
                Err(self.covered(entity, top.entity, pixel))
            }
            Some(top) if top.is_disabled && is_within(world, entity, top.entity) => {
                Err(fail("is disabled").help(format!(
                    "to see that nothing happens, name its pixel: [{}, {}]",
                    pixel.x, pixel.y
                )))
            }
            _ => Ok(pixel),
        }
    }

    /// The widget that would take a press at a pixel.
    pub fn widget_at(&mut self, pixel: Vec2) -> Option<EntityId> {
        Widgets::find(self)
            .at(self.world, self.screen.to_overlay(pixel))
            .map(|widget| widget.entity)
    }

    /// The middle of each widget that is showing and is not disabled, in pixels.
    pub fn widget_pixels(&mut self) -> Vec<Vec2> {
        let live = Widgets::find(self).list.into_iter().filter(|widget| !widget.is_disabled);
        live.map(|widget| self.screen.to_pixels(widget.placed.shown_centre()).floor().as_vec2())
            .collect()
    }

    fn covered(&self, entity: EntityId, cover: EntityId, pixel: Vec2) -> Problem {
        let named = |entity| match (self.world.label(entity), self.world.name(entity)) {
            (label, Some(name)) if name != label => format!("`{label}` ({name})"),
            (label, _) => format!("`{label}`"),
        };
        Problem::invalid(format!("{} is covered by {}", named(entity), named(cover)))
            .note(format!("at pixel ({}, {})", pixel.x, pixel.y))
    }

    /// Finds an opaque image or rectangle, on a higher layer, that covers the whole of an element.
    fn hidden_by(&mut self, entity: EntityId, placed: &Placed) -> Option<EntityId> {
        let (world, [x, y]) = (self.world, placed.axes());
        let layer = self.height(entity).layer;
        let is_above = |other| {
            Height::of_art(world, other).is_some_and(|(own_layer, ..)| own_layer > layer)
                && !are_related(world, entity, other)
        };
        let has_art = Height::of_art(world, entity).is_some();
        let corners =
            [[-0.49, -0.49], [0.49, -0.49], [-0.49, 0.49], [0.49, 0.49]].map(|[across, up]| {
                placed.centre + x * placed.size.x * across + y * placed.size.y * up
            });
        let shapes = world.active::<UiShape>().map(|(other, _)| other);
        world
            .active::<UiImage>()
            .map(|(other, _)| other)
            .chain(shapes)
            .filter(|&other| has_art && is_above(other))
            .find(|&other| {
                let cover = self.place(other);
                corners.iter().all(|corner| cover.contains(*corner))
                    && self.alpha(other, cover.within(placed.centre)) >= OPAQUE
            })
    }

    fn alpha(&self, entity: EntityId, within: DVec2) -> f32 {
        let shape = self
            .world
            .get::<UiShape>(entity)
            .filter(|shape| shape.kind == ShapeKind::Rect && shape.blend == ShapeBlend::Over);
        let of_image =
            self.world.get::<UiImage>(entity).filter(|image| image.fill.amount >= 1.0).and_then(
                |image| {
                    let (rect, texture) = (
                        image.region().rect,
                        &self.world.assets().textures()[image.region().texture.0 as usize],
                    );
                    let [x, y] = [
                        rect.x + rect.width * (0.5 + within.x as f32),
                        rect.y + rect.height * (0.5 - within.y as f32),
                    ];
                    let [.., alpha] =
                        texture.texels().get(y as usize * texture.width() as usize + x as usize)?;
                    Some(image.tint[3] * f32::from(*alpha) / 255.0)
                },
            );
        of_image.unwrap_or(0.0).max(shape.map_or(0.0, |shape| shape.fill[3]))
    }
}

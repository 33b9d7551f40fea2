//! Objects and image layers, as entities.

use std::collections::BTreeMap;

use glam::{DVec2, IVec2, Vec2};
use gullin_world::Problem;
use tiled::{
    DrawOrder, FillMode, ImageLayer, Object, ObjectAlignment, ObjectLayer, ObjectShape, ObjectTile,
    Tileset,
};

use super::atlas::Look;
use super::layers::Inherited;
use super::scene::{Animation, Clip, Components, Entity, Placement, Sprite};
use super::{Importer, MAP_ID, MOST_TAG_BYTES, tags, unsupported};

const CLIP: &str = "tiled";
const MOST_FRAMES: u64 = 4096;

impl Importer {
    pub(super) fn object_layer(
        &mut self,
        layer: &ObjectLayer<'_>,
        own: &Inherited,
    ) -> Result<(), Problem> {
        let (count, mut rows) = (layer.objects().len() as f32, BTreeMap::<u32, f32>::new());
        // Tiled settles a tie by the order in its file, which a saved scene does not keep. So each
        // tied object gets a slightly higher Z.
        let nudge = (self.z + 1.0) * 4.0 * f32::EPSILON;
        for (position, object) in layer.objects().enumerate() {
            let mut entity = self
                .object(&object, own)
                .map_err(|problem| problem.about(format_args!("object {}", object.id())))?;
            match layer.draw_order {
                _ if entity.components.sprite.is_none() => {}
                DrawOrder::TopDown => {
                    let ties = rows
                        .entry(entity.transform_3d.position.y.to_bits())
                        .and_modify(|count| *count += 1.0)
                        .or_default();
                    entity.components.placement =
                        Some(Placement { map: MAP_ID, z: self.z + *ties * nudge });
                }
                DrawOrder::Index => {
                    entity.transform_3d.position.z += (position + 1) as f32 / (count + 1.0)
                }
            }
            self.entities.push(entity);
        }
        self.z += 1.0;
        Ok(())
    }

    pub(super) fn image_layer(
        &mut self,
        name: &str,
        layer: &ImageLayer<'_>,
        own: &Inherited,
    ) -> Result<(), Problem> {
        let Some(image) = &layer.image else { return Ok(()) };
        if layer.repeat_x || layer.repeat_y {
            return Err(unsupported(
                "an image layer that repeats",
                "turn Repeat X and Repeat Y off",
            ));
        }
        let piece = self.atlas.image(image, Look { flips: [false; 3], tint: own.tint })?;
        let size = piece.size.as_dvec2();
        let mut sprite = Sprite::new(piece.texture, size, size / 2.0, own.opacity);
        sprite.snap(own.offset);
        let components = Components {
            sprite: Some(sprite),
            tags: self.counted_tags(&own.tag_source)?.into(),
            ..Components::default()
        };
        let entity = Entity::new(
            &self.free_id(&format!("image-{}", self.z)),
            own.offset,
            self.z + 0.5,
            components,
        );
        self.entities.push(Entity { name: name.to_owned(), disabled: !own.is_visible, ..entity });
        self.z += 1.0;
        Ok(())
    }

    /// One entity's tags. It fails once those of all entities pass their limit.
    fn counted_tags(&mut self, source: &tags::Source) -> Result<Vec<String>, Problem> {
        let tags = source.tags();
        self.tag_bytes += tags.iter().map(String::len).sum::<usize>();
        if self.tag_bytes > MOST_TAG_BYTES {
            return Err(unsupported(
                format_args!("objects with over {} MiB of tags in all", MOST_TAG_BYTES >> 20),
                "give their layers and tiles fewer properties, since each object copies those",
            ));
        }
        Ok(tags)
    }

    /// An entity id that is not yet taken. Old files give every object the id 0.
    fn free_id(&mut self, wanted: &str) -> String {
        if wanted.ends_with("-0") { self.entity_ids.take(wanted) } else { wanted.to_owned() }
    }

    fn object(&mut self, object: &Object<'_>, own: &Inherited) -> Result<Entity, Problem> {
        let (corner, size) = box_of(&object.shape);
        if matches!(object.shape, ObjectShape::Text { .. }) {
            let problem =
                Problem::warning(format!("the text of object {} is left out", object.id()));
            self.warnings.push(problem.help("give its entity a `sindri.text`, with a font"));
        }
        let (position, turn) =
            (Vec2::new(object.x, object.y).as_dvec2(), f64::from(object.rotation).to_radians());
        let pivot = self.geometry.object(position);
        let mut tag_source = tags::Source::new(&object.user_type, &object.properties);
        let id = self.free_id(&format!("object-{}", object.id()));
        let mut entity = match object.get_tile() {
            Some(tile) => {
                tag_source =
                    tag_source.showing(tags::Source::of_tile(tile.get_tileset(), tile.id()));
                Entity::new(
                    &id,
                    pivot + own.offset,
                    self.z,
                    self.tile_object(&tile, size, own, object.opacity)?,
                )
            }
            None => {
                let to_middle = DVec2::new(libm::cos(turn), libm::sin(turn))
                    .rotate(self.geometry.object(position + corner + size / 2.0) - pivot);
                let mut entity =
                    Entity::new(&id, pivot + own.offset + to_middle, self.z, Components::default());
                // A point or a level line has no size along some axis, and a scale cannot be 0.
                let scale = DVec2::select(size.cmpgt(DVec2::ZERO), size, DVec2::ONE);
                entity.transform_3d.set_scale_2d(scale.as_vec2());
                entity
            }
        };
        if let Some(sprite) = entity.components.sprite.as_mut().filter(|_| turn == 0.0) {
            sprite.snap(pivot + own.offset);
        }
        entity.transform_3d.set_rotation_z(-turn as f32 + 0.0);
        let tags = self.counted_tags(&tag_source.within(&own.tag_source))?;
        (entity.name, entity.disabled, entity.components.tags) =
            (object.name.clone(), !own.is_visible || !object.visible, tags.into());
        Ok(entity)
    }

    fn tile_object(
        &mut self,
        tile: &ObjectTile<'_>,
        size: DVec2,
        own: &Inherited,
        opacity: f32,
    ) -> Result<Components, Problem> {
        if size.min_element() < 0.0 {
            return Err(unsupported("a tile object of negative size", "flip it instead"));
        }
        let (set, look) = (
            tile.get_tileset(),
            Look { flips: [tile.flip_d, tile.flip_h, tile.flip_v], tint: own.tint },
        );
        let first =
            tile.get_tile().and_then(|data| Some(data.animation.as_ref()?.first()?.tile_id));
        let piece = self.atlas.tile(set, first.unwrap_or(tile.id()), look)?;
        let size = DVec2::select(size.cmpgt(DVec2::ZERO), size, piece.size.as_dvec2());
        let texels = piece.size.as_dvec2();
        // Art that keeps its shape is centred in the object's box.
        let drawn_size = match set.fill_mode {
            FillMode::Stretch => size,
            FillMode::PreserveAspectFit => texels * (size / texels).min_element(),
        };
        let shift = IVec2::new(set.offset_x, set.offset_y).as_dvec2() * drawn_size / texels;
        let middle = (0.5 - alignment(set, self.geometry.is_isometric)) * size + shift;
        let sprite =
            Sprite::new(piece.texture, drawn_size, middle, own.opacity * opacity.clamp(0.0, 1.0));
        Ok(Components {
            sprite: Some(sprite),
            animation: self.animation(tile, look)?,
            ..Components::default()
        })
    }

    /// Converts a tile's animation to a clip. A clip's frames are all of one length, so a longer
    /// frame is repeated.
    fn animation(
        &mut self,
        tile: &ObjectTile<'_>,
        look: Look,
    ) -> Result<Option<Animation>, Problem> {
        let all = tile.get_tile().and_then(|data| data.animation.clone()).unwrap_or_default();
        let stop = all.iter().position(|frame| frame.duration == 0);
        let shown = &all[..stop.map_or(all.len(), |at| at + 1)];
        let tick = shown.iter().map(|frame| frame.duration).fold(0, greatest_common_divisor).max(1);
        if shown.iter().map(|frame| u64::from(frame.duration / tick)).sum::<u64>() > MOST_FRAMES {
            return Err(unsupported(
                format_args!("an object's animation of over {MOST_FRAMES} ticks of {tick} ms"),
                "round its frames' durations",
            ));
        }
        let mut frames = Vec::new();
        for frame in shown {
            let name = self.atlas.tile(tile.get_tileset(), frame.tile_id, look)?.name;
            frames.extend(std::iter::repeat_n(name, (frame.duration / tick).max(1) as usize));
        }
        let clip =
            Clip { frames, seconds_per_frame: f64::from(tick) / 1000.0, looping: stop.is_none() };
        Ok((!shown.is_empty())
            .then(|| Animation { clips: BTreeMap::from([(CLIP, clip)]), playing: CLIP }))
    }
}

/// The box around a shape: its top left corner, measured from the object's position, and its size.
fn box_of(shape: &ObjectShape) -> (DVec2, DVec2) {
    match shape {
        ObjectShape::Rect { width, height }
        | ObjectShape::Ellipse { width, height }
        | ObjectShape::Capsule { width, height }
        | ObjectShape::Text { width, height, .. } => {
            (DVec2::ZERO, Vec2::new(*width, *height).as_dvec2())
        }
        ObjectShape::Polygon { points } | ObjectShape::Polyline { points } => {
            let corners = points.iter().map(|&point| Vec2::from(point).as_dvec2());
            let start = corners.clone().reduce(DVec2::min).unwrap_or_default();
            let end = corners.reduce(DVec2::max).unwrap_or_default();
            (start, end - start)
        }
        _ => (DVec2::ZERO, DVec2::ZERO),
    }
}

/// The point of a tile object that is at its position, as shares from its top left.
fn alignment(set: &Tileset, is_isometric: bool) -> DVec2 {
    DVec2::from(match set.object_alignment {
        ObjectAlignment::Unspecified if is_isometric => [0.5, 1.0],
        ObjectAlignment::TopLeft => [0.0, 0.0],
        ObjectAlignment::Top => [0.5, 0.0],
        ObjectAlignment::TopRight => [1.0, 0.0],
        ObjectAlignment::Left => [0.0, 0.5],
        ObjectAlignment::Center => [0.5, 0.5],
        ObjectAlignment::Right => [1.0, 0.5],
        ObjectAlignment::Unspecified | ObjectAlignment::BottomLeft => [0.0, 1.0],
        ObjectAlignment::Bottom => [0.5, 1.0],
        ObjectAlignment::BottomRight => [1.0, 1.0],
    })
}

fn greatest_common_divisor(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}

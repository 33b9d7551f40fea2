//! Making a sketch from a game and its draw list.

use std::collections::BTreeMap;
use std::rc::Rc;

use glam::DVec3;
use gullin_frame::{DrawList, Lens, Part, Quad, Source, Surface, TexelRect, Texture, TextureId};
use gullin_grid::Cell;
use gullin_scenario::snapshot::spell;
use gullin_session::{Observed, Session};
use gullin_world::components::{Appearance, Camera, Material, SpriteMask, Text, UiText};
use gullin_world::{EntityId, Transform, World};
use serde::Serialize;
use xxhash_rust::xxh3::{Xxh3Default, xxh3_64, xxh3_64_with_seed};

use super::area::Area;
use super::cells::Cells;
use super::order;
use super::shown_field::ShownField;
use super::sketch::{Art, Draw, Entity, Item, Mark, Sketch, View};

const LONGEST_VALUE: usize = 80;

pub(super) struct Sketcher<'a> {
    pub(super) world: &'a World,
    pub(super) list: &'a DrawList,
    pub(super) sketch: Sketch,
    /// The draws so far, keyed by the handle of their entity and their appearance.
    pub(super) draws: BTreeMap<(u64, Appearance), Draw>,
    /// The marks of the rectangles that have been read, by the address of their texture.
    rects: BTreeMap<(usize, [u32; 4]), (Rc<str>, Mark)>,
    /// The items that each mask cuts.
    masked: BTreeMap<u32, Vec<Item>>,
    items: u32,
    /// Whether anything writes depth.
    has_depth: bool,
}

impl Sketch {
    pub(crate) fn of(session: &Session, list: &DrawList) -> Self {
        let world = session.world();
        let view = world.active::<Camera>().next().map(|(camera, _)| View {
            camera: world.label(camera),
            to_world: list.to_world,
            scale: list.lens.scale,
            perspective: list.lens.perspective,
        });
        let mut observed = session.observe().entities;
        let entity = |entity| {
            let id = world.label(entity);
            let fields = observed.remove(&id).unwrap_or_default();
            (id, describe(world, entity, fields))
        };
        let mut sketch = Self {
            size: [list.viewport.width(), list.viewport.height()],
            glow: list.effects_reach() as u16,
            lit: gullin_sim::Lights::of(world).is_some(),
            view,
            art: BTreeMap::new(),
            files_of_models: super::sketching_meshes::files_of_models(world),
            entities: world.entities().map(entity).collect(),
        };
        super::styles::add_to(&mut sketch, world);
        let (draws, rects, masked) = Default::default();
        let has_depth = list.has_depth();
        let mut sketcher =
            Sketcher { world, list, sketch, draws, rects, masked, items: 0, has_depth };
        sketcher.meshes();
        for quad in list.drawn_quads() {
            sketcher.quad(&quad);
        }
        sketcher.masks();
        sketcher.lights();
        sketcher.wakes();
        sketcher.surroundings();
        sketcher.finish()
    }
}

fn describe(world: &World, entity: EntityId, mut observed: BTreeMap<String, Observed>) -> Entity {
    let labels = [
        ("text.text", world.get::<Text>(entity).map(Text::words)),
        ("ui.text.text", world.get::<UiText>(entity).map(UiText::words)),
    ];
    let templates = labels.into_iter().filter_map(|(path, words)| Some((path, words?.to_string())));
    observed.extend(templates.map(|(path, words)| (path.to_owned(), Observed::Text(words))));
    let short = |(path, value): (String, Observed)| match spell(&value) {
        long if long.len() > LONGEST_VALUE && !matches!(value, Observed::Text(_)) => {
            (path, format!("#{:08x}", xxh3_64(long.as_bytes()) as Mark))
        }
        short => (path, short),
    };
    let (own, rest) = (world.transform(entity).copied().unwrap_or_default(), Transform::IDENTITY);
    Entity {
        parent: world.parent(entity).map(|parent| world.label(parent)),
        at: own.position.into(),
        rotation: (own.rotation != rest.rotation).then(|| own.rotation.into()),
        scale: (own.scale != rest.scale).then(|| own.scale.into()),
        fields: observed
            .into_iter()
            .filter(|(path, _)| ShownField::at(path).is_some())
            .map(short)
            .collect(),
        has_material: world.get::<Material>(entity).is_some(),
        space: world.parent_space(entity).unwrap_or_default(),
        is_off: !world.is_active(entity),
        ..Entity::default()
    }
}

impl Sketcher<'_> {
    fn quad(&mut self, quad: &Quad) {
        let (list, kind) = (self.list, Appearance::of(quad.source.part));
        let lens = if kind.is_on_overlay() { Lens::overlay(list.viewport) } else { list.lens };
        let corners = quad.corners();
        let Some(area) = self.area(&lens, &corners) else { return };
        let (finish, detail) = (list.finishes[quad.finish.0 as usize], quad.detail as usize);
        // A shader may read any part of its texture. A glyph's place in its atlas is arbitrary, so
        // that is not recorded.
        let textures = [Some(quad.texture), finish.normal_map].into_iter().flatten();
        let art: Vec<_> = textures
            .filter(|_| finish.surface == Surface::Image)
            .map(|texture| self.read(texture, finish.shader.is_none().then_some(quad.rect)))
            .collect();
        let look = (
            (quad.multiply, quad.offset, finish.blend, finish.lit),
            art.iter().map(|(name, _)| (&**name, quad.rect)).collect::<Vec<_>>(),
            (finish.surface == Surface::Shape).then(|| list.shapes[detail]),
            finish.shader.map(|shader| {
                let source = list.shaders[shader as usize].source.replace('\r', "");
                (
                    list.sprites[detail],
                    source.contains("time").then_some(list.seconds),
                    xxh3_64(source.as_bytes()),
                )
            }),
            finish.mask.map(|mask| list.masks[mask as usize].inverted),
        );
        let mark = match finish.clip {
            Some(clip) => self.mark(&lens, &corners, &(look, clip)),
            None => self.mark(&lens, &corners, &look),
        };
        let mark = mark_with(mark, finish.lit_from_base.then_some(true));
        self.add(quad.source.entity, kind, area, mark);
        let item = self.item_without_mark(quad.source, area, art);
        if let Some(mask) = finish.mask {
            self.masked.entry(mask / 2).or_default().push(item.clone());
        }
    }

    fn masks(&mut self) {
        for (position, (entity, _)) in (0..).zip(self.world.active::<SpriteMask>()) {
            let Some(mask) = self.list.masks.get(2 * position as usize) else { continue };
            let art = vec![self.read(mask.texture, Some(mask.rect))];
            let corners = [DVec3::ZERO, mask.across, mask.down].map(|offset| mask.corner + offset);
            let mark = self.mark(&self.list.lens, &corners, &(mask.rect, &*art[0].0));
            for item in self.masked.remove(&position).unwrap_or_default() {
                self.add(entity.to_bits(), Appearance::Mask, item.area, mark)
                    .items
                    .push(Item { art: art.clone(), ..item });
            }
        }
    }

    fn finish(mut self) -> Sketch {
        for ((handle, kind), draw) in std::mem::take(&mut self.draws) {
            let entity = EntityId::from_bits(handle).filter(|&entity| self.world.exists(entity));
            // Flecks outlive what threw them.
            let id =
                entity.map_or("a despawned entity".to_owned(), |entity| self.world.label(entity));
            let edits =
                entity.filter(|_| kind == Appearance::Volume).and_then(|own| self.voxel_edits(own));
            let described = self.sketch.entities.entry(id).or_default();
            described.voxel_edits = edits.or(described.voxel_edits.take());
            if let Some(entity) = entity.filter(|_| described.cells.is_none()) {
                described.cells = Cells::of(self.world, entity, kind, &draw.items);
            }
            match described.draws.get_mut(&kind) {
                Some(other) => {
                    (other.area, other.mark) =
                        (other.area.union(draw.area), other.mark.wrapping_add(draw.mark));
                    other.items.extend(draw.items);
                    other.items.sort_by_key(|item| item.position);
                }
                None => _ = described.draws.insert(kind, draw),
            }
            let ancestors =
                std::iter::successors(entity, |&below| self.world.parent(below)).skip(1);
            for ancestor in ancestors {
                let ancestor = self.sketch.entities.entry(self.world.label(ancestor)).or_default();
                // If this ancestor is already marked, so are all those above it.
                if std::mem::replace(&mut ancestor.is_ancestor, true) {
                    break;
                }
            }
        }
        for art in self.sketch.art.values_mut() {
            art.parts.sort_unstable();
        }
        order::rank(&mut self.sketch);
        self.sketch
    }

    /// Adds an item to its entity's draw, and leaves the mark of that draw as it is.
    pub(super) fn item_without_mark(
        &mut self,
        Source { entity, part }: Source,
        area: Area,
        art: Vec<(Rc<str>, Mark)>,
    ) -> Item {
        let cell = match part {
            Part::Tile { column, row } | Part::Block { column, row, .. } => {
                Some(Cell::new(column, row))
            }
            _ => None,
        };
        self.items += 1;
        let item = Item { area, position: self.items, cell, art };
        let draw = self.draws.entry((entity, Appearance::of(part))).or_default();
        draw.area = draw.area.union(area);
        draw.items.push_mut(item).clone()
    }

    pub(super) fn add(
        &mut self,
        entity: u64,
        kind: Appearance,
        area: Area,
        mark: Mark,
    ) -> &mut Draw {
        let draw = self.draws.entry((entity, kind)).or_default();
        draw.area = draw.area.union(area);
        draw.mark = xxh3_64_with_seed(&mark.to_le_bytes(), draw.mark.into()) as Mark;
        draw
    }

    pub(super) fn area(&self, lens: &Lens, corners: &[DVec3]) -> Option<Area> {
        if corners.iter().all(|&corner| lens.divisor(corner) > 0.0) {
            Area::around(
                corners.iter().map(|&corner| lens.to_screen(corner, self.list.viewport)),
                self.sketch.size,
            )
        } else {
            Some(Area::whole(self.sketch.size))
        }
    }

    /// Hashes where and how something is drawn. Its depth is left out, unless something writes
    /// depth for it to be tested against, which nothing does on the overlay.
    fn mark(&self, lens: &Lens, corners: &[DVec3], look: &impl Serialize) -> Mark {
        let place = |&corner: &DVec3| {
            let depth = if self.has_depth && *lens == self.list.lens {
                self.list.to_world.transform_point3(corner).z
            } else {
                0.0
            };
            (lens.to_screen(corner, self.list.viewport).extend(depth) * 4096.0)
                .round()
                .as_i64vec3()
                .to_array()
        };
        mark_of(&(corners.iter().map(place).collect::<Vec<_>>(), look))
    }

    fn read(&mut self, id: TextureId, rect: Option<TexelRect>) -> (Rc<str>, Mark) {
        self.read_texture(&self.list.textures[id.0 as usize], rect)
    }

    /// Notes that part of a texture, or all of it, is shown.
    pub(super) fn read_texture(
        &mut self,
        texture: &Texture,
        rect: Option<TexelRect>,
    ) -> (Rc<str>, Mark) {
        let TexelRect { x, y, width, height } = rect.unwrap_or(texture.whole());
        let span = |start: f32, length: f32, limit: u32| {
            [start.min(start + length).floor(), start.max(start + length).ceil()]
                .map(|edge| (edge as u32).min(limit))
        };
        let ([left, right], [top, bottom]) =
            (span(x, width, texture.width()), span(y, height, texture.height()));
        let first_read = || {
            let mut hasher = Xxh3Default::new();
            let rows = texture
                .texels()
                .chunks(texture.width() as usize)
                .take(bottom as usize)
                .skip(top as usize);
            hasher.update([left, top, right].map(u32::to_le_bytes).as_flattened());
            for row in rows {
                hasher.update(row[left as usize..right as usize].as_flattened());
            }
            let whole = || {
                xxh3_64_with_seed(texture.texels().as_flattened(), texture.width().into()) as Mark
            };
            let art = self.sketch.art.entry(texture.name().to_owned());
            let mark = *art
                .or_insert_with(|| Art {
                    size: [texture.width(), texture.height()],
                    whole: whole(),
                    parts: Vec::new(),
                })
                .parts
                .push_mut(hasher.digest() as Mark);
            (texture.name().into(), mark)
        };
        self.rects
            .entry((std::ptr::from_ref(texture).addr(), [left, top, right, bottom]))
            .or_insert_with(first_read)
            .clone()
    }
}

/// Adds to a mark something that few draws have. Without it the mark stays as stored records have it.
pub(super) fn mark_with(mark: Mark, extra: Option<impl Serialize>) -> Mark {
    extra.map_or(mark, |extra| mark_of(&(mark, extra)))
}

pub(super) fn mark_of(value: &impl Serialize) -> Mark {
    xxh3_64(&postcard::to_stdvec(value).expect("every part of a draw has a known length")) as Mark
}

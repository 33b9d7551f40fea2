//! Finding the entities and the textures that show in the pixels which a check compared.
//!
//! The frame is first rendered with a flat colour for each drawing, and any drawing whose colour is
//! found has shown. That settles nearly all of them. The rest are translucent, shaded or hidden, and
//! for those the frame is rendered without them, to see whether it changes.

use std::collections::{BTreeMap, BTreeSet};

use gullin_frame::{
    AlphaMode, Batch, Blend, DrawList, FinishId, KeptQuads, Shading, Source, Surface, TextureId,
    linear_from_srgb,
};
use gullin_golden::{Image, Options, compare};
use gullin_scenario::Picture;
use gullin_session::{Session, Thing, ThingKind};
use gullin_world::{EntityId, Problem, World};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::Gpu;

/// A quad with no more alpha than this hides nothing that is behind it.
const MOST_ALPHA_SEEN_THROUGH: f32 = 0.9;

/// A pixel that is no brighter than this may be of something that no light reaches.
const DARKEST_SEEN: u8 = 2;

/// All that one entity draws with one texture and one finish, or in one batch of meshes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Drawing {
    entity: u64,
    texture: TextureId,
    finish: FinishId,
    /// For meshes, where their batch starts in the order of meshes.
    meshes: Option<usize>,
}

/// Adds to `shown` whatever shows in the part of a picture that `options` compare.
pub(super) fn add_shown(
    shown: &mut BTreeSet<Thing>,
    gpu: &Gpu,
    session: &Session,
    picture: &Picture,
    options: &Options,
) -> Result<(), Problem> {
    let render = |list: &DrawList| gpu.capture_within(list, &session.limits());
    let mut open: Vec<_> = drawings_in(&picture.list)
        .into_iter()
        .map(|drawing| (drawing, things_in(drawing, &picture.list, session.world())))
        .filter(|(_, things)| !things.is_subset(shown))
        .collect();
    if open.is_empty() {
        return Ok(());
    }
    // Two colours can blend into a third drawing's. They do not do so in both of two colourings.
    let [first, second] =
        [0, 1].map(|colouring| render(&in_flat_colours(&picture.list, colouring)));
    let found = colours_in([&first?, &second?], &picture.image, options);
    for (drawing, things) in &open {
        if found.contains(&[0, 1].map(|colouring| drawing.colour(colouring))) {
            shown.extend(things.iter().cloned());
        }
    }
    let mut strict = options.clone();
    strict.tolerance.pixels = 0;
    let mut groups = vec![std::mem::take(&mut open)];
    while let Some(mut group) = groups.pop() {
        group.retain(|(_, things)| !things.is_subset(shown));
        if group.is_empty() {
            continue;
        }
        let is_kept = |source: Source, batch: &Batch| {
            !batch.is_seen()
                || group
                    .binary_search_by_key(&Drawing::of(source, batch), |(drawing, _)| *drawing)
                    .is_err()
        };
        let without = render(&picture.list.keeping(is_kept))?;
        if compare(&picture.image, &without, &strict).is_ok_and(|found| found.is_tolerated()) {
            continue;
        }
        if let [(_, things)] = &group[..] {
            shown.extend(things.iter().cloned());
        } else {
            let half = group.split_off(group.len() / 2);
            groups.extend([group, half]);
        }
    }
    Ok(())
}

impl Drawing {
    fn of(source: Source, batch: &Batch) -> Self {
        let meshes = batch.geometry.is_of_meshes().then_some(batch.items.start);
        Self { entity: source.entity, texture: batch.texture, finish: batch.finish, meshes }
    }

    /// Its sRGB colour in one of the colourings.
    fn colour(self, colouring: u64) -> [u8; 3] {
        let meshes = self.meshes.map_or(u64::MAX, |start| start as u64);
        let numbers = [self.entity, self.texture.0.into(), self.finish.0.into(), meshes];
        let hash = xxh3_64_with_seed(numbers.map(u64::to_le_bytes).as_flattened(), colouring);
        let [red, green, blue, ..] = hash.to_le_bytes();
        [red, green, blue].map(middle_of_step)
    }
}

/// Flat colours use every fourth level, so that an adapter's rounding cannot turn one into another.
fn middle_of_step(level: u8) -> u8 {
    level / 4 * 4 + 2
}

fn drawings_in(list: &DrawList) -> BTreeSet<Drawing> {
    let mut drawings = BTreeSet::new();
    for batch in list.batches.iter().filter(|batch| batch.is_seen()) {
        drawings.extend(list.meshes_of(batch).map(|mesh| Drawing::of(mesh.source, batch)));
        drawings.extend(list.quads_of(batch).map(|quad| Drawing::of(quad.source, batch)));
    }
    drawings
}

/// What counts as shown if a drawing shows. A normal map and a mask count with their image.
fn things_in(drawing: Drawing, list: &DrawList, world: &World) -> BTreeSet<Thing> {
    let (mut things, finish) = (BTreeSet::new(), list.finishes[drawing.finish.0 as usize]);
    if let Some(entity) = EntityId::from_bits(drawing.entity).filter(|&entity| world.exists(entity))
    {
        let origins = world.origins(entity).into_iter();
        things.extend(origins.map(|(file, id)| Thing::new(ThingKind::Entity, file.name(), id)));
    }
    if let Some(start) = drawing.meshes {
        let maps = &list.meshes.instances[list.meshes.order[start] as usize].material.maps;
        let names = maps.all().into_iter().flatten().map(|map| map.texture.name());
        things.extend(names.map(|name| Thing::new(ThingKind::Texture, "", name)));
        return things;
    }
    let image = (finish.surface == Surface::Image).then_some(drawing.texture);
    let mask = finish.mask.map(|mask| list.masks[mask as usize].texture);
    for texture in [image, finish.normal_map, mask].into_iter().flatten() {
        things.insert(Thing::new(ThingKind::Texture, "", list.textures[texture.0 as usize].name()));
    }
    things
}

/// The same frame with each drawing in its own colour, unlit, and without what can be seen through.
fn in_flat_colours(list: &DrawList, colouring: u64) -> DrawList {
    let mut flat = list.clone();
    (flat.grade, flat.bloom, flat.blur) = Default::default();
    let mut colours = BTreeMap::new();
    flat.meshes.lighting.fog = None;
    for batch in list.batches.iter().filter(|batch| batch.is_seen()) {
        if batch.geometry.is_of_meshes() {
            colour_meshes(&mut flat, batch, colouring);
            continue;
        }
        let finish = list.finishes[batch.finish.0 as usize];
        for &index in &list.order[batch.items.clone()] {
            let quad = if index & KeptQuads::FLAG == 0 {
                &mut flat.quads[index as usize]
            } else {
                flat.kept.get_mut(index ^ KeptQuads::FLAG)
            };
            let drawing = Drawing::of(quad.source, batch);
            let [red, green, blue] =
                *colours.entry(drawing).or_insert_with(|| drawing.colour(colouring).map(linear));
            let solid = |alpha: f32| {
                let hides = alpha > MOST_ALPHA_SEEN_THROUGH && finish.blend != Blend::Additive;
                if hides { alpha } else { 0.0 }
            };
            let (fill, other) = (solid(quad.multiply[3]), quad.offset[3]);
            (quad.multiply, quad.offset) = match finish.surface {
                Surface::Image => ([0.0, 0.0, 0.0, fill], [red, green, blue, other.min(0.0)]),
                Surface::Shape => ([red, green, blue, fill], [red, green, blue, solid(other)]),
                Surface::Glyph => ([red, green, blue, fill], quad.offset),
            };
        }
    }
    for finish in &mut flat.finishes {
        (finish.lit, finish.normal_map) = (false, None);
        if !matches!(finish.blend, Blend::Opaque | Blend::Solid) {
            finish.blend = Blend::Alpha;
        }
    }
    flat
}

/// A mesh that is cut by its texture keeps that, so it still hides only what it did.
fn colour_meshes(flat: &mut DrawList, batch: &Batch, colouring: u64) {
    let no_maps = std::sync::Arc::default();
    for &index in &flat.meshes.order[batch.items.clone()] {
        let instance = &mut flat.meshes.instances[index as usize];
        let [red, green, blue] = Drawing::of(instance.source, batch).colour(colouring).map(linear);
        let material = &mut instance.material;
        let alpha = if material.alpha == AlphaMode::Blend { 0.0 } else { material.base_colour[3] };
        (material.shading, material.base_colour) = (Shading::Unlit, [red, green, blue, alpha]);
        if material.alpha == AlphaMode::Opaque {
            material.maps.clone_from(&no_maps);
        }
    }
}

/// The pair of flat colours at each compared pixel that is not dark in the real frame.
fn colours_in(flat: [&Image; 2], real: &Image, options: &Options) -> BTreeSet<[[u8; 3]; 2]> {
    let (mut found, mut last) = (BTreeSet::new(), None);
    for (x, y, pixel) in real.enumerate_pixels() {
        let pair =
            flat.map(|image| [0, 1, 2].map(|channel| middle_of_step(image[(x, y)][channel])));
        let is_lit = pixel.0[..3].iter().any(|&level| level > DARKEST_SEEN);
        if last != Some(pair) && is_lit && options.covers(x, y) {
            found.insert(*last.insert(pair));
        }
    }
    found
}

fn linear(level: u8) -> f32 {
    linear_from_srgb(f64::from(level) / 255.0) as f32
}

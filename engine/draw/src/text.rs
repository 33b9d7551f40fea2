use std::collections::BTreeMap;

use glam::{DVec2, Vec2, Vec4};
use gullin_frame::{Finish, Part, Quad, Source, Surface, TexelRect, TextureId};
use gullin_sim::ui;
use gullin_text::{Atlas, Layout, SPREAD, TEXELS_PER_EM};
use gullin_world::components::{Text, TextOn, UiText};
use gullin_world::{EntityId, World};

use crate::DrawError;
use crate::order::Order;
use crate::overlay;
use crate::queue::Queue;
use crate::view::{Placement, View};

/// Lays text out and queues its glyphs. Layouts are cached between frames, which never changes a
/// pixel.
#[derive(Debug, Default)]
pub(crate) struct Typesetter {
    atlas: Atlas,
    in_world: Layouts<false>,
    on_overlay: Layouts<true>,
}

/// For each entity, its text component when it was last laid out, and the resulting layout.
type Layouts<const SCREEN: bool> = BTreeMap<EntityId, (TextOn<SCREEN>, Layout)>;

/// One of the passes that text is drawn in: its shadow, its outline or its fill.
struct Coat {
    /// The colour of the pass. With `None`, each glyph keeps its own colour.
    colour: Option<[f32; 4]>,
    shift: DVec2,
    grown: f32,
    softness: f32,
    is_outline: bool,
}

impl Typesetter {
    pub(crate) fn draw_in_world(
        &mut self,
        world: &World,
        view: &View,
        queue: &mut Queue,
    ) -> Result<(), DrawError> {
        world.active::<Text>().try_for_each(|(entity, text)| {
            let pose = world.pose(entity);
            let mut place = view.plane_at(pose.position.as_dvec3());
            place.origin += view.steadying(world, entity);
            if text.follow_rotation {
                place.axes *= glam::DMat3::from_quat(pose.unit_rotation().as_dquat());
            }
            draw((&mut self.atlas, &mut self.in_world), (world, entity), text, view, &place, queue)
        })
    }

    pub(crate) fn draw_on_overlay(
        &mut self,
        world: &World,
        layout: &mut ui::Layout<'_>,
        view: &View,
        queue: &mut Queue,
    ) -> Result<(), DrawError> {
        world.active::<UiText>().try_for_each(|(entity, text)| {
            draw(
                (&mut self.atlas, &mut self.on_overlay),
                (world, entity),
                text,
                view,
                &overlay::place(layout, entity, queue).0,
                queue,
            )
        })
    }

    /// Ends a frame: drops the layouts of despawned entities, and adds the glyph atlas to the
    /// frame's textures, after the world's own.
    pub(crate) fn finish(&mut self, world: &World, queue: &mut Queue) {
        self.in_world.retain(|entity, _| world.exists(*entity));
        self.on_overlay.retain(|entity, _| world.exists(*entity));
        queue.list.textures.extend(self.atlas.pages());
    }
}

fn draw<const SCREEN: bool>(
    (atlas, layouts): (&mut Atlas, &mut Layouts<SCREEN>),
    (world, entity): (&World, EntityId),
    text: &TextOn<SCREEN>,
    view: &View,
    place: &Placement,
    queue: &mut Queue,
) -> Result<(), DrawError> {
    let Some(font) = text.font() else { return Ok(()) };
    if !layouts.get(&entity).is_some_and(|(known, _)| known.is_set_as(text)) {
        layouts.insert(entity, (text.clone(), Layout::new(font, &text.words(), &text.style())));
    }
    let (_, layout) = &layouts[&entity];
    // The same anchor places the text in its bounds and the bounds on the entity, so the size of
    // the bounds cancels out.
    let top_left = Vec2::from(layout.block).as_dvec2()
        * (DVec2::new(-1.0, 1.0) - text.anchor.direction())
        / 2.0;
    let texel = layout.size / TEXELS_PER_EM;
    let pixel = (view.lens.divisor(place.origin).abs() / view.lens.scale) as f32 / texel;
    let shown = if text.visible < 0.0 { usize::MAX } else { text.visible as usize };
    let source =
        Source { entity: entity.to_bits(), part: if SCREEN { Part::UiText } else { Part::Text } };
    let finish = queue.finish(Finish { surface: Surface::Glyph, ..Finish::default() });
    let order = Order::of_text(text.layer, world.arrival(entity));

    for coat in coats(text) {
        let grown = (coat.grown / texel).min((SPREAD - pixel).max(0.0));
        let softness = (coat.softness / texel).min((SPREAD - pixel - grown).max(0.0));
        let margin = (grown + softness + pixel).ceil().min(SPREAD);
        for glyph in layout.glyphs.iter().take(shown) {
            let Some(picture) = atlas.picture(font, glyph) else { continue };
            // An emoji is filled with its own colours. Its shadow and its outline are like any glyph's.
            let image =
                coat.colour.is_none().then(|| atlas.image(font, glyph, TEXELS_PER_EM / pixel));
            let image = image.flatten();
            let (picture, margin) = image.map_or((picture, margin), |image| (image, 0.0));
            let texel = layout.size / picture.texels_per_em;
            let ink = picture.rect;
            let rect = TexelRect {
                x: ink.x - margin,
                y: ink.y - margin,
                width: ink.width + 2.0 * margin,
                height: ink.height + 2.0 * margin,
            };
            let corner = (Vec2::from(glyph.position)
                + (Vec2::from(picture.corner) - margin) * texel)
                .as_dvec2()
                * DVec2::new(1.0, -1.0);
            let sides = [
                place.point(top_left + corner + coat.shift),
                place.axes.x_axis * f64::from(rect.width * texel),
                place.axes.y_axis * f64::from(-rect.height * texel),
            ];
            let own = glyph.colour.map_or(Vec4::from(text.color), |colour| {
                linear(colour) * Vec4::ONE.with_w(text.color[3])
            });
            let mut quad = Quad {
                multiply: coat
                    .colour
                    .map_or(own, |colour| Vec4::from(colour) * Vec4::ONE.with_w(own.w.min(1.0)))
                    .into(),
                offset: [
                    grown,
                    softness,
                    if coat.is_outline { own.w.clamp(0.0, 1.0) } else { 0.0 },
                    0.0,
                ],
                finish,
                ..Quad::new(
                    source,
                    sides,
                    TextureId((queue.list.textures.len() + picture.page) as u32),
                    rect,
                )
            };
            if image.is_some() {
                (quad.multiply, quad.offset) = ([1.0, 1.0, 1.0, own.w], [0.0; 4]);
                quad.finish = queue.finish(Finish::default());
            }
            queue.quad(entity, view, order, quad)?;
        }
    }
    Ok(())
}

/// Returns the passes that a text needs, from back to front.
fn coats<const SCREEN: bool>(text: &TextOn<SCREEN>) -> impl Iterator<Item = Coat> {
    let (outline, shadow) = (text.outline, text.shadow);
    let fill =
        Coat { colour: None, shift: DVec2::ZERO, grown: 0.0, softness: 0.0, is_outline: false };
    let has_shadow = shadow.color[3] > 0.0 && (shadow.offset != [0.0; 2] || shadow.softness > 0.0);
    let coats = [
        has_shadow.then(|| Coat {
            colour: Some(shadow.color),
            shift: Vec2::from(shadow.offset).as_dvec2(),
            grown: outline.width,
            softness: shadow.softness,
            ..fill
        }),
        (outline.width > 0.0).then_some(Coat {
            colour: Some(outline.color),
            grown: outline.width,
            is_outline: true,
            ..fill
        }),
        Some(fill),
    ];
    coats.into_iter().flatten()
}

/// Converts a tag's colour. As with `Color("#rrggbb")`, each byte is divided by 255, with no sRGB
/// decoding.
fn linear(bytes: [u8; 4]) -> Vec4 {
    Vec4::from(bytes.map(f32::from)) / 255.0
}

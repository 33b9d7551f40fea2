use glam::{DVec2, Vec2, Vec4};
use gullin_frame::{Part, Quad, Source};
use gullin_sim::Sim;
use gullin_world::World;
use gullin_world::components::Sprite;

use crate::DrawError;
use crate::order::Order;
use crate::queue::Queue;
use crate::view::View;
use crate::volumes::Walkers;

pub(crate) fn draw(
    world: &World,
    sim: &Sim,
    view: &View,
    walkers: &mut Walkers,
    queue: &mut Queue,
) -> Result<(), DrawError> {
    for (entity, sprite) in world.active::<Sprite>() {
        let placement = view.place(world, entity, sprite.billboard);
        let region = sprite.region();
        let [size, offset, anchor] =
            [sprite.size, sprite.offset, region.anchor].map(|it| Vec2::from(it).as_dvec2());
        let quad = Quad {
            source: Source { entity: entity.to_bits(), part: Part::Sprite },
            corner: placement.point(offset + size * DVec2::new(-anchor.x, anchor.y)),
            across: placement.axes.x_axis * size.x,
            down: placement.axes.y_axis * -size.y,
            texture: region.texture,
            rect: sim.animations.rect(world, entity, region),
            multiply: (Vec4::from(sprite.tint) * Vec4::from(sprite.color_transform.multiply))
                .into(),
            offset: sprite.color_transform.offset,
        };
        let order =
            Order { layer: sprite.layer, distance: -quad.centre().z, index: world.rank(entity) };
        walkers.sprite((world, entity), view, order, quad, queue)?;
    }
    walkers.end_sprites(world, view, queue)
}

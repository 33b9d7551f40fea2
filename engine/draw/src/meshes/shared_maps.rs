//! The maps that meshes with one picture share, so that a renderer binds them once.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Affine2, Vec2};
use gullin_frame::{Map, Maps, Sampler, TexelRect, Texture};

/// They are kept by the address of their texture, and the part of it that they show.
#[derive(Debug, Default)]
pub(crate) struct SharedMaps(BTreeMap<(usize, [u32; 4]), Arc<Maps>>);

impl SharedMaps {
    /// The maps that stretch a part of a texture over the UVs from 0 to 1.
    pub(crate) fn of(&mut self, texture: &Arc<Texture>, rect: TexelRect) -> Arc<Maps> {
        let edges = [rect.x, rect.y, rect.width, rect.height];
        let maps = self.0.entry((Arc::as_ptr(texture).addr(), edges.map(f32::to_bits)));
        let make = || {
            let size = Vec2::new(texture.width() as f32, texture.height() as f32);
            let transform = Affine2::from_translation(Vec2::new(rect.x, rect.y) / size)
                * Affine2::from_scale(Vec2::new(rect.width, rect.height) / size);
            let map = Map { texture: texture.clone(), transform, sampler: Sampler::default() };
            Arc::new(Maps { base_colour: Some(map), ..Maps::default() })
        };
        maps.or_insert_with(make).clone()
    }

    pub(super) fn forget_unused(&mut self) {
        self.0.retain(|_, maps| Arc::strong_count(maps) > 1);
    }
}

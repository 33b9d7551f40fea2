//! How a material's textures are read, as `mesh/maps.wgsl` takes it.

use gullin_frame::{Filter, Map, Maps, Wrap};

use crate::mipmaps;
use crate::setup::Entry;

/// The shader's `Maps`.
pub(crate) type MapEntries = [[Entry; 4]; 5];

pub(super) fn entries(maps: &Maps) -> MapEntries {
    maps.all().map(|map| map.map(entries_of_one).unwrap_or_default())
}

fn entries_of_one(Map { texture, transform, sampler }: &Map) -> [Entry; 4] {
    let [u, v] = [0, 1].map(|axis| {
        let row = transform.matrix2.row(axis);
        [row.x, row.y, transform.translation[axis], 0.0].map(f32::to_bits)
    });
    let [across, down] = sampler.wrap.map(|wrap| match wrap {
        Wrap::Repeat => 0,
        Wrap::Mirror => 1,
        Wrap::Clamp => 2,
    });
    let [magnify, minify, between_levels] =
        [sampler.magnify, sampler.minify, sampler.mipmaps.unwrap_or_default()]
            .map(|filter| u32::from(filter == Filter::Linear));
    let last_level = sampler.mipmaps.map_or(0, |_| mipmaps::last_level(texture));
    let size_and_wrap = [texture.width(), texture.height(), across, down];
    [u, v, size_and_wrap, [magnify, minify, between_levels, last_level]]
}

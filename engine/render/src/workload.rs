//! What a frame asks of a GPU, counted without one, and so the same on every machine.

use std::sync::{Arc, Weak};

use gullin_frame::{DrawList, Texture};

use crate::setup::Instances;

/// The work of one frame. The passes that cover the whole frame, to grade and encode it, are left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Workload {
    /// Draw calls.
    pub draw_calls: u64,
    /// Quads and triangles.
    pub instances: u64,
    /// The bytes of instances, of lights, and of each texture that is drawn for the first time.
    pub bytes_uploaded: u64,
}

/// Counts the work of one frame after another, remembering which textures a GPU would have.
#[derive(Clone, Default)]
pub struct WorkloadMeter {
    uploaded: Vec<Weak<Texture>>,
    instances: Instances,
}

impl WorkloadMeter {
    /// Counts the next frame.
    pub fn count(&mut self, list: &DrawList) -> Workload {
        self.instances.set_up(list);
        let Instances { flats, facets, ranges, scene, records } = &self.instances;
        let mut bytes = size_of_val(&flats[..])
            + size_of_val(&facets[..])
            + size_of_val(&scene[..])
            + size_of_val(&records[..]);
        let drawn = || list.batches.iter().zip(ranges).filter(|(_, range)| !range.is_empty());
        self.uploaded.retain(|texture| texture.strong_count() > 0);
        for (batch, _) in drawn() {
            let finish = list.finishes[batch.finish.0 as usize];
            let ids = [
                Some(batch.texture),
                finish.normal_map,
                finish.mask.map(|at| list.masks[at as usize].texture),
            ];
            for texture in ids.into_iter().flatten().map(|id| &list.textures[id.0 as usize]) {
                if self.uploaded.iter().all(|uploaded| uploaded.as_ptr() != Arc::as_ptr(texture)) {
                    self.uploaded.push(Arc::downgrade(texture));
                    bytes += texture.texels().len() * size_of::<[u16; 4]>();
                }
            }
        }
        Workload {
            draw_calls: drawn().count() as u64,
            instances: (flats.len() + facets.len()) as u64,
            bytes_uploaded: bytes as u64,
        }
    }
}

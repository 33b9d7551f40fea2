//! Turning each batch of a frame into a draw: a pipeline, and what is bound for it.

use std::ops::Range;

use gullin_frame::{Batch, Blend, DrawList, Finish, Geometry, Lighting, Stage, Surface, TextureId};

use crate::RenderError;
use crate::meshes::{MeshFrame, MeshStore};
use crate::passes::{Draw, Items};
use crate::pipelines::{Mode, Pipelines};
use crate::program::Program;
use crate::setup::{Instances, program_of};
use crate::textures::Textures;
use crate::uploads::Uploader;

/// About as many of a shader's operations as drawing a pixel of a plain sprite takes.
const OPERATIONS_A_PLAIN_PIXEL: f64 = 64.0;

/// Makes the draws of one frame, and uploads what they need.
pub(crate) struct DrawMaker<'a> {
    pub(crate) list: &'a DrawList,
    pub(crate) device: &'a wgpu::Device,
    pub(crate) queue: &'a wgpu::Queue,
    pub(crate) pipelines: &'a mut Pipelines,
    pub(crate) textures: &'a mut Textures,
    pub(crate) meshes: &'a mut MeshStore,
}

impl DrawMaker<'_> {
    pub(crate) async fn all(
        mut self,
        instances: &Instances,
        mesh_frame: Option<&MeshFrame>,
    ) -> Result<Vec<Draw>, RenderError> {
        let (mut draws, has_depth) = (Vec::new(), self.list.has_depth());
        for (batch, range) in instances.drawn(self.list) {
            match mesh_frame.filter(|_| batch.geometry.is_of_meshes()) {
                Some(frame) => draws.extend(self.of_meshes(batch, range, frame).await?),
                None => self.add_quads(batch, range, has_depth, &mut draws).await?,
            }
        }
        Ok(draws)
    }

    async fn of_meshes(
        &mut self,
        batch: &Batch,
        runs: Range<u32>,
        frame: &MeshFrame,
    ) -> Result<Option<Draw>, RenderError> {
        let Some((instance, program)) = program_of(self.list, batch) else { return Ok(None) };
        let uploader =
            Uploader { device: self.device, queue: self.queue, pipelines: self.pipelines };
        let groups = [
            frame.view_of(batch.stage),
            self.meshes.bind_mesh(&instance.mesh, uploader)?,
            self.meshes.bind_maps(&instance.material.maps, self.textures, uploader).await?,
        ];
        let lamps = if batch.is_seen() { self.list.meshes.lighting.lamps.len() } else { 0 };
        Ok(Some(Draw {
            stage: batch.stage,
            pipeline: self.pipelines.mesh(program),
            groups,
            items: Items::MeshRuns,
            instances: runs,
            clip: None,
            weight: program.weight() + lamps as f64,
        }))
    }

    async fn add_quads(
        &mut self,
        batch: &Batch,
        instances: Range<u32>,
        world_has_depth: bool,
        draws: &mut Vec<Draw>,
    ) -> Result<(), RenderError> {
        let Self { list, device, queue, pipelines, textures, .. } = self;
        let finish = list.finishes[batch.finish.0 as usize];
        let mask = finish.mask.map(|at| &list.masks[at as usize]);
        let uploader = Uploader { device, queue, pipelines };
        let mut bind = async |id: Option<TextureId>| {
            let texture = &list.textures[id.unwrap_or(batch.texture).0 as usize];
            textures.get(texture, false, uploader).await.map(|uploaded| uploaded.group)
        };
        let groups = [
            bind(None).await?,
            bind(finish.normal_map).await?,
            bind(mask.map(|mask| mask.texture)).await?,
        ];
        let is_facet = batch.geometry == Geometry::TiltedQuads;
        let has_depth = world_has_depth && batch.stage < Stage::Overlay;
        let plain = Program {
            is_facet,
            surface: Surface::Image,
            blend: Blend::Alpha,
            lit: false,
            lit_from_base: false,
            normal_mapped: false,
            clouded: false,
            sighted: false,
            mask: None,
        };
        let program = Program {
            surface: finish.surface,
            blend: finish.blend,
            lit: finish.lit,
            lit_from_base: finish.lit_from_base,
            clouded: finish.lit && list.lighting.clouds.is_some(),
            sighted: finish.lit && list.lighting.sight.is_some(),
            normal_mapped: finish.normal_map.is_some(),
            mask: mask.map(|mask| mask.inverted),
            ..plain
        };
        let mode = if has_depth && finish.blend == Blend::Solid {
            Mode::DepthWritten
        } else if has_depth && finish.surface != Surface::Glyph {
            Mode::DepthTested
        } else {
            Mode::Blended
        };
        let shader = finish.shader.map(|at| &list.shaders[at as usize]);
        let draw = draws.push_mut(Draw {
            stage: batch.stage,
            pipeline: pipelines.draw(program, shader, mode, has_depth),
            groups,
            items: if is_facet { Items::Facets } else { Items::Flats },
            instances,
            clip: finish.clip,
            weight: weight(list, &finish),
        });
        // A fixed-point target clamps every blend. A float one must be made to, or what is drawn
        // over a bright sum would differ between the two.
        if matches!(finish.blend, Blend::Additive | Blend::Premultiplied)
            && pipelines.blend_format != wgpu::TextureFormat::Rgba16Unorm
        {
            let ceiling = Draw {
                pipeline: pipelines.draw(plain, None, Mode::Ceiling, has_depth),
                weight: 1.0,
                ..draw.clone()
            };
            draws.push(ceiling);
        }
        Ok(())
    }
}

/// Roughly how many pixels of a plain sprite take as long as one with this finish.
fn weight(list: &DrawList, finish: &Finish) -> f64 {
    let mut weight = 1.0;
    if finish.surface == Surface::Shape {
        weight += 1.0;
    }
    if finish.lit {
        for (_, shadow_maps) in list.lighting.lights.iter().take(Lighting::MOST_LIGHTS) {
            weight += 1.0 + shadow_maps.len() as f64;
        }
        weight +=
            f64::from(list.lighting.clouds.is_some()) + f64::from(list.lighting.sight.is_some());
    }
    if let Some(shader) = finish.shader {
        let operations = list.shaders[shader as usize].operations;
        weight += f64::from(operations) / OPERATIONS_A_PLAIN_PIXEL;
    }
    weight
}

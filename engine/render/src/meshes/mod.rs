//! What a device keeps for drawing meshes, so that a frame uploads only what has changed.

mod geometry;
mod maps;
mod program;

use std::sync::Arc;

use gullin_frame::{DrawList, Maps, Mesh, Stage};
use wgpu::BindingResource::TextureView;
use wgpu::util::DeviceExt;

pub(crate) use geometry::VertexTable;
pub(crate) use maps::MapEntries;
pub(crate) use program::{MeshProgram, Purpose};

use crate::RenderError;
use crate::by_address::ByAddress;
use crate::pipelines::{DEPTH_FORMAT, SHADOW_FORMAT};
use crate::setup::{MeshRecord, MeshSetUp, changed_records};
use crate::target::attachment;
use crate::textures::{Textures, table};
use crate::uploads::Uploader;

#[derive(Default)]
pub(crate) struct MeshStore {
    meshes: ByAddress<Mesh, wgpu::BindGroup>,
    /// The poses of a skinned mesh share these.
    triangles: ByAddress<[[u32; 3]], wgpu::TextureView>,
    maps: ByAddress<Maps, wgpu::BindGroup>,
    /// The buffer of instances, and a copy of what it holds.
    records: Option<(wgpu::Buffer, Vec<MeshRecord>)>,
    shadow_map: Option<ShadowTarget>,
    /// It is bound in place of a texture that a shader does not read.
    blank: Option<wgpu::TextureView>,
}

/// What the sun's shadows are drawn into.
#[derive(Clone)]
pub(crate) struct ShadowTarget {
    pub(crate) casters: wgpu::TextureView,
    pub(crate) depth: wgpu::TextureView,
}

/// What all the meshes of one frame share on the device.
pub(crate) struct MeshFrame {
    pub(crate) records: wgpu::Buffer,
    pub(crate) shadow_map: Option<ShadowTarget>,
    camera: wgpu::BindGroup,
    sun: wgpu::BindGroup,
}

impl MeshFrame {
    /// The view that a stage is drawn from, with the lights.
    pub(crate) fn view_of(&self, stage: Stage) -> wgpu::BindGroup {
        if stage == Stage::Shadows { self.sun.clone() } else { self.camera.clone() }
    }
}

impl MeshStore {
    /// Uploads a frame's instances, views and lights. It returns `None` if the frame draws no mesh.
    pub(crate) fn begin(
        &mut self,
        list: &DrawList,
        set_up: &MeshSetUp,
        section: &wgpu::Buffer,
        uploader: Uploader<'_>,
    ) -> Result<Option<MeshFrame>, RenderError> {
        self.meshes.forget_dropped();
        self.triangles.forget_dropped();
        self.maps.forget_dropped();
        let Some(uniforms) = &set_up.uniforms else { return Ok(None) };
        let blank = self.blank(uploader)?;
        let shadow_map =
            list.meshes.lighting.shadows().map(|map| self.shadow_map(map.size.width(), uploader));
        let bind = |view: &[_], shadows| {
            let (scene, pipelines) =
                (uniform(&[view, &uniforms.lighting].concat(), uploader), uploader.pipelines);
            let resources =
                [section.as_entire_binding(), scene.as_entire_binding(), TextureView(shadows)];
            pipelines.bind(&pipelines.frame_layout, resources)
        };
        Ok(Some(MeshFrame {
            records: self.send_records(&set_up.records, uploader)?,
            camera: bind(&uniforms.camera, shadow_map.as_ref().map_or(&blank, |map| &map.casters)),
            sun: bind(&uniforms.sun, &blank),
            shadow_map: shadow_map.clone(),
        }))
    }

    pub(crate) fn bind_mesh(
        &mut self,
        mesh: &Arc<Mesh>,
        Uploader { device, queue, pipelines }: Uploader<'_>,
    ) -> Result<wgpu::BindGroup, RenderError> {
        if let Some(group) = self.meshes.get(mesh) {
            return Ok(group.clone());
        }
        let triangles = match self.triangles.get(mesh.triangles()) {
            Some(view) => view.clone(),
            None => table(geometry::triangle_entries(mesh.triangles()), device, queue)?,
        };
        let vertices = table(geometry::vertex_entries(mesh), device, queue)?;
        let group = pipelines
            .bind(&pipelines.mesh_layout, [TextureView(&vertices), TextureView(&triangles)]);
        self.triangles.insert(mesh.triangles(), triangles);
        self.meshes.insert(mesh, group.clone());
        Ok(group)
    }

    pub(crate) async fn bind_maps(
        &mut self,
        maps: &Arc<Maps>,
        textures: &mut Textures,
        uploader: Uploader<'_>,
    ) -> Result<wgpu::BindGroup, RenderError> {
        if let Some(group) = self.maps.get(maps) {
            return Ok(group.clone());
        }
        let blank = self.blank(uploader)?;
        let mut views = [(); 5].map(|()| blank.clone());
        for (view, map) in views.iter_mut().zip(maps.all()) {
            if let Some(map) = map {
                *view =
                    textures.get(&map.texture, map.sampler.mipmaps.is_some(), uploader).await?.view;
            }
        }
        let settings = uniform(maps::entries(maps).as_flattened(), uploader);
        let [a, b, c, d, e] = views.each_ref().map(TextureView);
        let resources = [settings.as_entire_binding(), a, b, c, d, e];
        let group = uploader.pipelines.bind(&uploader.pipelines.maps_layout, resources);
        self.maps.insert(maps, group.clone());
        Ok(group)
    }

    fn send_records(
        &mut self,
        records: &[MeshRecord],
        Uploader { device, queue, .. }: Uploader<'_>,
    ) -> Result<wgpu::Buffer, RenderError> {
        let (needed, limit) = (size_of_val(records) as u64, device.limits().max_buffer_size);
        if needed > limit {
            return Err(RenderError::TooMuchGeometry { needed, limit });
        }
        self.records.take_if(|(buffer, _)| buffer.size() < needed);
        let (buffer, held) = self.records.get_or_insert_with(|| {
            let size = needed.next_power_of_two().min(limit);
            let usage = wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_DST;
            let descriptor =
                wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false };
            (device.create_buffer(&descriptor), Vec::new())
        });
        for range in changed_records(held, records) {
            let offset = (range.start * size_of::<MeshRecord>()) as u64;
            queue.write_buffer(buffer, offset, bytemuck::cast_slice(&records[range]));
        }
        records.clone_into(held);
        Ok(buffer.clone())
    }

    fn shadow_map(&mut self, side: u32, Uploader { device, .. }: Uploader<'_>) -> ShadowTarget {
        self.shadow_map.take_if(|map| map.casters.texture().width() != side);
        let make = || ShadowTarget {
            casters: attachment(
                device,
                [side; 2],
                SHADOW_FORMAT,
                wgpu::TextureUsages::TEXTURE_BINDING,
            ),
            depth: attachment(device, [side; 2], DEPTH_FORMAT, wgpu::TextureUsages::empty()),
        };
        self.shadow_map.get_or_insert_with(make).clone()
    }

    fn blank(&mut self, uploader: Uploader<'_>) -> Result<wgpu::TextureView, RenderError> {
        let blank = match self.blank.take() {
            Some(blank) => blank,
            None => table(Vec::new(), uploader.device, uploader.queue)?,
        };
        Ok(self.blank.insert(blank).clone())
    }
}

fn uniform(entries: &[[u32; 4]], uploader: Uploader<'_>) -> wgpu::Buffer {
    uploader.device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
        label: None,
        contents: bytemuck::cast_slice(entries),
        usage: wgpu::BufferUsages::UNIFORM,
    })
}

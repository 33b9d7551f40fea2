//! Adding meshes, their shadows and their lights to a sketch.

use std::collections::{BTreeMap, BTreeSet};

use glam::{DAffine3, DVec3};
use gullin_frame::{Lamp, MeshInstance, Stage, Sun};
use gullin_world::components::{Appearance, Model};
use gullin_world::{AssetId, World, files_of_model};

use super::area::Area;
use super::sketching::{Sketcher, mark_of};

impl Sketcher<'_> {
    /// Adds every mesh in the world. One that is out of sight has no area, but may have a shadow.
    pub(super) fn meshes(&mut self) {
        let list = self.list;
        let entries = |is_wanted: fn(&&gullin_frame::Batch) -> bool| {
            let of_meshes = list.batches.iter().filter(|batch| batch.geometry.is_of_meshes());
            of_meshes.filter(is_wanted).flat_map(|batch| &list.meshes.order[batch.items.clone()])
        };
        let mut lit_area = None;
        for &index in entries(|batch| batch.is_seen()) {
            let mesh = &list.meshes.instances[index as usize];
            let bounds = list.screen_bounds_of(mesh).filter(|[low, high]| low.cmple(*high).all());
            if let Some(area) = bounds.and_then(|bounds| Area::around(bounds, self.sketch.size)) {
                let maps = mesh.material.maps.all().into_iter().flatten();
                let art = maps.map(|map| self.read_texture(&map.texture, None)).collect();
                self.item_without_mark(mesh.source, area, art);
                lit_area = Some(lit_area.map_or(area, |all: Area| all.union(area)));
            }
        }
        let casters: BTreeSet<_> = entries(|batch| batch.stage == Stage::Shadows).collect();
        let world_bounds = self.bounds_of_meshes();
        for (index, mesh) in (0..).zip(&list.meshes.instances) {
            let sun = list.meshes.lighting.sun.as_ref().filter(|_| casters.contains(&index));
            let shadow = sun.and_then(|sun| {
                self.shadow_of(mesh.bounds_in(&DAffine3::IDENTITY), sun, world_bounds)
            });
            let shadow = shadow.zip(lit_area).and_then(|(shadow, lit)| shadow.intersection(lit));
            let draw = self.add(
                mesh.source.entity,
                Appearance::of(mesh.source.part),
                Area::default(),
                mark(mesh),
            );
            draw.shadow = draw.shadow.union(shadow.unwrap_or_default());
        }
        if let Some(area) = lit_area {
            self.mesh_lights(area);
        }
    }

    /// The least and the greatest corner of the box around every mesh.
    pub(super) fn bounds_of_meshes(&self) -> [DVec3; 2] {
        let each =
            self.list.meshes.instances.iter().map(|mesh| mesh.bounds_in(&DAffine3::IDENTITY));
        each.fold([DVec3::INFINITY, DVec3::NEG_INFINITY], |[low, high], [centre, half]| {
            [low.min(centre - half), high.max(centre + half)]
        })
    }

    /// The part of the frame that a box sweeps through, on its way along the sun's rays and out of
    /// the box around every mesh.
    pub(super) fn shadow_of(
        &self,
        [centre, half]: [DVec3; 2],
        sun: &Sun,
        [low, high]: [DVec3; 2],
    ) -> Option<Area> {
        let lens = sun.shadows?.lens;
        // A shadow's edge is blended over a texel or two.
        let half = half + 2.0 / lens.scale;
        let room = DVec3::select(sun.direction.cmpgt(DVec3::ZERO), high - centre, centre - low);
        let length = ((room + half) / sun.direction.abs()).min_element().min(lens.far);
        self.area_of_boxes(&[centre, centre + sun.direction * length], half)
    }

    /// The part of the frame that some boxes of the world cover, with all that lies between them.
    pub(super) fn area_of_boxes(&self, centres: &[DVec3], half_size: DVec3) -> Option<Area> {
        let from_world = self.list.to_world.inverse();
        let corners = centres.iter().flat_map(|&centre| {
            (0..8).map(move |corner| {
                let signs = [0, 1, 2].map(|axis| if corner >> axis & 1 == 0 { -1.0 } else { 1.0 });
                from_world.transform_point3(centre + half_size * DVec3::from(signs))
            })
        });
        let [low, high] =
            self.list.lens.screen_bounds(&corners.collect::<Vec<_>>(), self.list.viewport);
        Area::around([low, high], self.sketch.size).filter(|_| low.cmple(high).all())
    }

    /// `lit_area` is the part of the frame that meshes cover.
    fn mesh_lights(&mut self, lit_area: Area) {
        let lighting = &self.list.meshes.lighting;
        if let Some(sun) = &lighting.sun {
            let mark = mark_of(&(sun.direction, sun.radiance));
            self.add(sun.entity, Appearance::Light3d, lit_area, mark);
        }
        for lamp in &lighting.lamps {
            let reach = self.area_of_boxes(&[lamp.position], DVec3::splat(lamp.range.into()));
            let area = reach.and_then(|reach| reach.intersection(lit_area)).unwrap_or_default();
            self.add(lamp.entity, Appearance::Light3d, area, mark_of(&Lamp { entity: 0, ..*lamp }));
        }
    }
}

/// The files that each model of a world names.
pub(super) fn files_of_models(world: &World) -> BTreeMap<String, Vec<String>> {
    let models: BTreeSet<_> = world.active::<Model>().map(|(_, model)| model.asset()).collect();
    let files = |model: &str| {
        let id = AssetId::new(model).ok()?;
        let files = files_of_model(&id, &world.assets().source().bytes(&id).ok()?);
        Some((format!("{model:?}"), files.iter().map(|file| file.as_str().to_owned()).collect()))
    };
    models.into_iter().filter_map(files).collect()
}

/// A hash of all that the renderer is told of a mesh, apart from its texels. The camera is not in it.
fn mark(instance: &MeshInstance) -> super::sketch::Mark {
    let maps = instance.material.maps.all();
    let maps = maps.map(|map| map.map(|map| (map.texture.name(), map.transform, map.sampler)));
    let MeshInstance { mesh, material, to_world, silhouette, .. } = instance;
    mark_of(&(mesh.fingerprint(), material, maps, to_world, silhouette))
}

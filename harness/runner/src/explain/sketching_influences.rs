//! Adding to a sketch what changes the look of other things: 2D lights, occluders, wakes, the
//! environment and the camera.

use glam::{DVec2, DVec3};
use gullin_frame::{Part, Quad};
use gullin_world::EntityId;
use gullin_world::components::{
    Appearance, Camera, Environment, Occluder, Sprite, VoxelWorld, Wake,
};

use super::area::Area;
use super::sketching::{Sketcher, mark_of, mark_with};

impl Sketcher<'_> {
    pub(super) fn lights(&mut self) {
        let (from_world, mut shadowed) = (self.list.to_world.inverse(), None);
        let shadows = self.draws.iter().filter(|((_, kind), _)| *kind == Appearance::Shadow);
        let shadows: Vec<_> = shadows.map(|(_, draw)| draw.area).collect();
        if let Some((sight, _)) = self.list.lighting.sight {
            let mark = mark_of(&gullin_frame::Sight { entity: 0, ..sight });
            let whole = *shadowed.insert(Area::whole(self.sketch.size));
            self.add(sight.entity, Appearance::Sight, whole, mark);
        }
        for (light, _) in &self.list.lighting.lights {
            let corners = [[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]].map(|corner| {
                from_world.transform_point3(
                    (light.position + DVec2::from(corner) * light.radius).extend(0.0),
                )
            });
            // With perspective, what is off the plane is lit further out.
            let area = if self.list.lens.perspective {
                Some(Area::whole(self.sketch.size))
            } else {
                self.area(&self.list.lens, &corners)
            };
            let Some(area) = area else { continue };
            // A shadow that the light casts can reach out of the lit area.
            let reached = shadows.iter().filter(|shadow| shadow.intersection(area).is_some());
            self.add(
                light.entity,
                Appearance::Light,
                reached.fold(area, |all, shadow| all.union(*shadow)),
                mark_of(&gullin_frame::Light { entity: 0, ..*light }),
            );
            shadowed =
                shadowed.into_iter().chain(light.shadows.then_some(area)).reduce(Area::union);
        }
        for ((entity, occluder), area) in
            self.world.active::<Occluder>().zip(shadowed.into_iter().cycle())
        {
            let pose = self.world.pose(entity);
            let mark = mark_of(&(occluder, pose.position_2d(), pose.rotation, pose.scale_2d()));
            self.add(entity.to_bits(), Appearance::Occluder, area, mark);
        }
    }

    /// A wake's area is its own place, and the swaying sprites that it is near enough to push.
    pub(super) fn wakes(&mut self) {
        let (world, list) = (self.world, self.list);
        if world.active::<Wake>().next().is_none() {
            return;
        }
        let plant = |quad: Quad| {
            let sprite = world.get::<Sprite>(EntityId::from_bits(quad.source.entity)?)?;
            let area = self.draws.get(&(quad.source.entity, Appearance::Sprite))?.area;
            let foot = list.to_world.transform_point3(quad.bottom_middle()).truncate();
            (quad.source.part == Part::Sprite && sprite.sway != 0.0).then_some((foot, area))
        };
        let plants: Vec<_> = list.drawn_quads().filter_map(plant).collect();
        for (entity, wake) in world.active::<Wake>() {
            let position = world.pose(entity).position.as_dvec3();
            let seen = list.to_world.inverse().transform_point3(position);
            let own = self.area(&list.lens, &[seen, seen + DVec3::new(1e-3, 1e-3, 0.0)]);
            let is_near = |foot: &DVec2| foot.distance(position.truncate()) < wake.radius.into();
            let pushed = plants.iter().filter(|(foot, _)| is_near(foot)).map(|(_, area)| *area);
            if let Some(area) = pushed.chain(own).reduce(Area::union) {
                let mark = mark_of(&(position.truncate(), wake));
                self.add(entity.to_bits(), Appearance::Wake, area, mark);
            }
        }
    }

    pub(super) fn surroundings(&mut self) {
        let (list, whole) = (self.list, Area::whole(self.sketch.size));
        let has_voxels = self.world.active::<VoxelWorld>().next().is_some();
        for (entity, environment) in self.world.active::<Environment>() {
            let lighting = (environment.lighting_2d.enabled, environment.lighting_2d.ambient);
            let mark = mark_of(&(list.clear, list.grade, list.bloom, lighting));
            let mark = mark_with(mark, list.lighting.clouds);
            let mark = mark_with(mark, Some(list.blur).filter(|blur| *blur != Default::default()));
            let [for_meshes, default] = [environment, &Environment::default()].map(|own| {
                mark_of(&(own.ambient_color, own.ambient_intensity, &own.fog, &own.shadows))
            });
            let mark = mark_with(mark, (for_meshes != default).then_some(for_meshes));
            let corners =
                Some(environment.ambient_occlusion).filter(|own| *own != Default::default());
            let mark = mark_with(mark, corners.filter(|_| has_voxels));
            self.add(entity.to_bits(), Appearance::Environment, whole, mark);
        }
        for (entity, _) in self.world.active::<Camera>() {
            self.add(entity.to_bits(), Appearance::Camera, whole, mark_of(&list.lens));
        }
    }
}

//! Finding the sun, the lamps and the fog of a frame.

use glam::DVec3;
use gullin_frame::{Beam, Fog, Lamp, MeshLighting, Sun, SunShadows, Viewport};
use gullin_world::components::{Environment, Light, LightKind};
use gullin_world::{EntityId, World};

use crate::DrawError;
use crate::view::View;

/// Writes a frame's lighting, reusing the memory of the last frame's.
pub(super) fn fill(
    world: &World,
    environment: Option<&Environment>,
    view: &View,
    lighting: &mut MeshLighting,
) -> Result<(), DrawError> {
    lighting.ambient = environment
        .map_or([1.0; 3], |scene| radiance(scene.ambient_color, scene.ambient_intensity));
    lighting.fog = environment.map(|scene| &scene.fog).filter(|fog| fog.enabled).map(|fog| Fog {
        colour: fog.color,
        start: fog.start,
        distance: fog.distance,
        density: fog.density,
        height: fog.height,
        height_falloff: fog.height_falloff,
    });
    let corners = environment.map(|scene| scene.ambient_occlusion).unwrap_or_default();
    lighting.corner_darkening = if corners.enabled { corners.strength } else { 0.0 };
    lighting.sun = None;
    lighting.lamps.clear();
    // The intensity of each lamp so far. They are kept in order, from the brightest.
    let mut intensities = [f32::NEG_INFINITY; MeshLighting::MOST_LAMPS];
    for (entity, light) in world.active::<Light>().filter(|(_, light)| light.enabled) {
        if light.kind == LightKind::Directional {
            if lighting.sun.is_none() {
                lighting.sun = Some(sun(world, entity, light, environment, view)?);
            }
        } else if let Some(place) = intensities.iter().position(|&other| other < light.intensity) {
            intensities[place..].rotate_right(1);
            intensities[place] = light.intensity;
            lighting.lamps.truncate(MeshLighting::MOST_LAMPS - 1);
            lighting.lamps.insert(place, lamp(world, entity, light)?);
        }
    }
    Ok(())
}

fn sun(
    world: &World,
    entity: EntityId,
    light: &Light,
    environment: Option<&Environment>,
    view: &View,
) -> Result<Sun, DrawError> {
    let [_, direction] = position_and_direction(world, entity)?;
    let settings = environment.map(|scene| &scene.shadows).filter(|shadows| shadows.enabled);
    let shadows = settings.and_then(|settings| {
        let size = Viewport::new(settings.map_size, settings.map_size).ok()?;
        let camera = (&view.lens, &view.to_world());
        Some(SunShadows::around(camera, direction, settings.distance.into(), size, settings.bias))
    });
    let radiance = radiance(light.color, light.intensity);
    Ok(Sun { entity: entity.to_bits(), direction, radiance, shadows })
}

fn lamp(world: &World, entity: EntityId, light: &Light) -> Result<Lamp, DrawError> {
    let [position, direction] = position_and_direction(world, entity)?;
    let beam = (light.kind == LightKind::Spot).then(|| Beam {
        direction,
        inner_cosine: libm::cos(light.inner_angle.into()),
        outer_cosine: libm::cos(light.outer_angle.into()),
    });
    let radiance = radiance(light.color, light.intensity);
    Ok(Lamp { entity: entity.to_bits(), position, radiance, range: light.range, beam })
}

/// Where a light is, and the way that it points. With no transform of its own, it has its parent's.
fn position_and_direction(world: &World, entity: EntityId) -> Result<[DVec3; 2], DrawError> {
    let pose = world.pose(entity);
    if !pose.is_finite() {
        return Err(DrawError::NotFinite(entity));
    }
    let direction = pose.unit_rotation().as_dquat() * DVec3::NEG_Z;
    Ok([pose.position.as_dvec3(), direction.normalize()])
}

fn radiance(colour: [f32; 3], intensity: f32) -> [f32; 3] {
    colour.map(|channel| channel * intensity)
}

//! A world's lights and the edges that block them.

use glam::{DVec2, DVec3, Vec2, Vec3, Vec4};
use gullin_frame::{Cone, Light, Lighting, ShadowMap};
use gullin_world::components::{
    Environment, Light2d, Occluder, OccluderShape, Tilemap, TilemapCollider,
};
use gullin_world::{EntityId, Transform, World};

type Edge = [DVec2; 2];

/// The light in a world that has its lighting on.
#[derive(Clone, Copy, Debug)]
pub struct Lights<'w> {
    world: &'w World,
    ambient: DVec3,
}

impl<'w> Lights<'w> {
    /// There are none unless an active environment switches them on.
    pub fn of(world: &'w World) -> Option<Self> {
        let lighting = world.active::<Environment>().next()?.1.lighting_2d;
        lighting.enabled.then(|| Self { world, ambient: Vec3::from(lighting.ambient).as_dvec3() })
    }

    /// What a frame carries: the lights whose reach comes nearest a point, with their shadows.
    pub fn around(&self, centre: DVec2) -> Lighting {
        let gap = |light: &Light| light.position.distance(centre) - light.radius;
        let mut lights: Vec<_> = self.lights().collect();
        lights.sort_by(|a, b| gap(a).total_cmp(&gap(b)));
        lights.truncate(Lighting::MOST_LIGHTS);
        let edges = if lights.iter().any(|it| it.shadows) { self.edges() } else { Vec::new() };
        let with_maps = |light: Light| {
            let limit = light.radius + light.spread();
            let is_near = |[a, b]: &Edge| {
                light.position.clamp(a.min(*b), a.max(*b)).distance(light.position)
                    <= limit + light.spread()
            };
            // Past the limit, so that open ground is never taken for an edge.
            let maps = light
                .origins()
                .map(|origin| {
                    ShadowMap::new(origin, 2.0 * limit, edges.iter().copied().filter(is_near))
                })
                .collect();
            (light, maps)
        };
        Lighting { ambient: self.ambient, lights: lights.into_iter().map(with_maps).collect() }
    }

    /// Whether no edge crosses the way between two points. One that only touches it does not.
    pub fn is_clear(&self, from: DVec2, to: DVec2) -> bool {
        first_crossing(&self.edges(), from, to).is_none()
    }

    /// The luminance at a point from every light, however far the camera is, with hard shadows.
    pub fn level(&self, point: DVec2) -> f64 {
        let edges = self.edges();
        let reaches = |light: &Light| {
            let distance = light.position.distance(point);
            let is_blocked = || {
                first_crossing(&edges, light.position, point)
                    .is_some_and(|share| distance * (1.0 - share) > light.reach)
            };
            distance < light.radius && !(light.shadows && is_blocked())
        };
        let light = self.ambient
            + self
                .lights()
                .filter(reaches)
                .map(|it| it.unshadowed(point, f64::MIN_POSITIVE))
                .sum::<DVec3>();
        light.dot(DVec3::new(0.2126, 0.7152, 0.0722))
    }

    fn lights(&self) -> impl Iterator<Item = Light> {
        let enabled = self.world.active_with_parts::<Light2d>().filter(|(_, it)| it.enabled);
        enabled.map(|(entity, it)| {
            let pose = self.pose(entity);
            let half_angle = f64::from(it.cone_angle).to_radians() / 2.0;
            let cone = (it.cone_angle < 360.0).then(|| Cone {
                direction: DVec2::from_angle(pose.rotation_z().into()).rotate(
                    DVec2::from_angle(f64::from(it.cone_direction).to_radians())
                        * pose.scale_2d().as_dvec2().signum(),
                ),
                outer: libm::cos(half_angle),
                inner: libm::cos(half_angle * f64::from(1.0 - it.cone_softness)),
            });
            Light {
                entity: entity.to_bits(),
                position: placed(&pose, Vec2::from(it.offset).as_dvec2()),
                height: it.height.into(),
                radiance: Vec4::from(it.color).truncate().as_dvec3()
                    * f64::from(it.color[3])
                    * f64::from(it.intensity),
                radius: it.radius.into(),
                falloff: it.falloff.into(),
                cone,
                shadows: it.shadows,
                reach: it.shadow_reach.into(),
                source_radius: it.shadow_source_radius.into(),
            }
        })
    }

    fn edges(&self) -> Vec<Edge> {
        let mut edges = Vec::new();
        for (entity, occluder) in self.world.active::<Occluder>().filter(|(_, it)| it.enabled) {
            let pose = self.pose(entity);
            let mut outline = |points: &[DVec2]| {
                let points = points.iter().map(|&point| placed(&pose, point));
                edges.extend(points.clone().zip(points.cycle().skip(1)).map(Edge::from));
            };
            let corners = |[low, high]: [DVec2; 2]| {
                [low, DVec2::new(high.x, low.y), high, DVec2::new(low.x, high.y)]
            };
            match occluder.shape {
                OccluderShape::Box => outline(&corners(
                    [-0.5, 0.5].map(|side| Vec2::from(occluder.size).as_dvec2() * side),
                )),
                OccluderShape::Polygon => outline(
                    &occluder
                        .points
                        .iter()
                        .map(|&it| Vec2::from(it).as_dvec2())
                        .collect::<Vec<_>>(),
                ),
                OccluderShape::Tilemap => {
                    let passable = self
                        .world
                        .get::<TilemapCollider>(entity)
                        .map_or(&[][..], |it| &it.passable);
                    let boxes = self
                        .world
                        .get::<Tilemap>(entity)
                        .into_iter()
                        .flat_map(|map| map.solid_boxes(passable));
                    boxes.for_each(|it| outline(&corners(it)));
                }
            }
        }
        edges
    }

    /// An entity with no transform of its own is where its parent is.
    fn pose(&self, entity: EntityId) -> Transform {
        self.world.world_transform(entity).or(self.world.parent_space(entity)).unwrap_or_default()
    }
}

fn placed(pose: &Transform, local: DVec2) -> DVec2 {
    (pose.position.as_dvec3()
        + pose.unit_rotation().as_dquat() * (local.extend(0.0) * pose.scale.as_dvec3()))
    .truncate()
}

/// How far along the way between two points it is first blocked. A way through a corner is blocked
/// only if it would be when moved a hair to the left, and also when moved to the right.
fn first_crossing(edges: &[Edge], from: DVec2, to: DVec2) -> Option<f64> {
    let side = |start: DVec2, end: DVec2, point: DVec2| (end - start).perp_dot(point - start);
    let [left, right] = [1.0, -1.0].map(|hand: f64| {
        let crossing = |&[a, b]: &Edge| {
            let (before, after) = (side(a, b, from), side(a, b, to));
            let is_spanned = (hand * side(from, to, a) > 0.0) != (hand * side(from, to, b) > 0.0);
            (before * after < 0.0 && is_spanned).then(|| before / (before - after))
        };
        edges.iter().filter_map(crossing).reduce(f64::min)
    });
    Some(left?.max(right?))
}

//! A world's lights and the edges that block them.

use std::sync::Arc;

use glam::{DVec2, DVec3, Vec2, Vec3, Vec4};
use gullin_frame::{Cone, Light, Lighting, ShadowMap, Sight};
use gullin_world::components::{
    Environment, Light2d, Lighting2d, Occluder, OccluderShape, Sight2d, Tilemap, TilemapCollider,
};
use gullin_world::{EntityId, Store, Transform, World};

type Edge = [DVec2; 2];

/// How far away an edge can be and still block a viewer that has no radius.
const FARTHEST_SIGHT: f64 = 10_000.0;

/// The lights of a world that has lighting turned on.
#[derive(Clone, Copy, Debug)]
pub struct Lights<'w> {
    world: &'w World,
    settings: Lighting2d,
}

/// Reusable memory for working out a frame's lighting. No result depends on what it holds.
#[derive(Debug, Default)]
pub struct LightCache {
    /// The lights, each with its index in the entity list, which breaks ties.
    nearest: Vec<(usize, Light)>,
    edges: Vec<Edge>,
    walls: Store<Walls>,
}

/// The boxes of a tilemap's solid cells, with the inputs that they were computed from.
#[derive(Debug)]
struct Walls {
    map: Tilemap,
    passable: Option<Arc<[String]>>,
    boxes: Vec<[DVec2; 2]>,
}

impl<'w> Lights<'w> {
    /// Returns a world's lights, or `None` unless an active environment turns lighting on.
    pub fn of(world: &'w World) -> Option<Self> {
        let settings = world.active::<Environment>().next()?.1.lighting_2d;
        settings.enabled.then_some(Self { world, settings })
    }

    /// Returns the lighting for a frame, after the game has played for `seconds`. It has the lights
    /// whose lit areas come nearest to a point, with their shadows.
    pub fn around(&self, centre: DVec2, seconds: f64) -> Lighting {
        let mut lighting = Lighting::default();
        self.fill(centre, seconds, &mut lighting, &mut LightCache::default());
        lighting
    }

    /// Like [`around`](Self::around), but overwrites an earlier frame's lighting to reuse its
    /// memory.
    pub fn fill(
        &self,
        centre: DVec2,
        seconds: f64,
        lighting: &mut Lighting,
        cache: &mut LightCache,
    ) {
        let LightCache { nearest, edges, walls } = cache;
        let gap = |light: &Light| light.position.distance(centre) - light.radius;
        nearest.clear();
        nearest.extend(self.shown_at(seconds).enumerate());
        nearest.sort_unstable_by(|a, b| gap(&a.1).total_cmp(&gap(&b.1)).then(a.0.cmp(&b.0)));
        nearest.truncate(Lighting::MOST_LIGHTS);
        let sight = self.sight();
        edges.clear();
        if sight.is_some() || nearest.iter().any(|near| near.1.shadows) {
            self.add_edges(edges, walls);
        }
        lighting.ambient = self.ambient();
        lighting.clouds = self.settings.clouds.and_then(|clouds| clouds.at(seconds));
        lighting.sight = sight.map(|sight| {
            let limit = if sight.radius > 0.0 { sight.radius } else { FARTHEST_SIGHT };
            (sight, shadow_map(sight.eye, limit, edges))
        });
        lighting.lights.truncate(nearest.len());
        let kept = lighting.lights.len();
        lighting.lights.extend(nearest[kept..].iter().map(|near| (near.1, Vec::new())));
        for ((shown, maps), &(_, light)) in lighting.lights.iter_mut().zip(nearest.iter()) {
            let limit = light.radius + light.spread();
            *shown = light;
            maps.clear();
            maps.extend(light.origins().map(|origin| shadow_map(origin, limit, edges)));
        }
    }

    /// Every enabled light, as bright as its flicker leaves it after the game has played for
    /// `seconds`.
    pub fn shown_at(&self, seconds: f64) -> impl Iterator<Item = Light> {
        self.enabled().map(move |(entity, authored)| {
            let mut light = self.place(entity, authored);
            if authored.flicker > 0.0 {
                let dip = flicker_dip(&self.world.label(entity), seconds);
                light.radiance *= 1.0 - f64::from(authored.flicker) * dip;
            }
            light
        })
    }

    /// Whether no occluder's edge crosses the line between two points. An edge that only touches
    /// the line does not count.
    pub fn is_clear(&self, from: DVec2, to: DVec2) -> bool {
        first_crossing(&self.edges(), from, to).is_none()
    }

    /// The luminance at a point from every light, however far the camera is, with hard shadows.
    /// Flicker, clouds and sight only change the picture, so they are left out.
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
        let light = self.ambient()
            + self
                .enabled()
                .map(|(entity, light)| self.place(entity, light))
                .filter(reaches)
                .map(|light| light.unshadowed(point, f64::MIN_POSITIVE))
                .sum::<DVec3>();
        light.dot(DVec3::new(0.2126, 0.7152, 0.0722))
    }

    fn ambient(&self) -> DVec3 {
        Vec3::from(self.settings.ambient).as_dvec3()
    }

    fn sight(&self) -> Option<Sight> {
        let (entity, sight) = self.world.active::<Sight2d>().find(|(_, sight)| sight.enabled)?;
        Some(Sight {
            entity: entity.to_bits(),
            eye: self.world.pose(entity).position_2d().as_dvec2(),
            radius: sight.radius.into(),
            reach: sight.reach.into(),
            unseen: sight.unseen.into(),
        })
    }

    fn enabled(&self) -> impl Iterator<Item = (EntityId, &Light2d)> {
        self.world.active_with_parts::<Light2d>().filter(|(_, light)| light.enabled)
    }

    /// Returns an entity's light in world coordinates, at its full brightness.
    fn place(&self, entity: EntityId, light: &Light2d) -> Light {
        let pose = self.world.pose(entity);
        let half_angle = f64::from(light.cone_angle).to_radians() / 2.0;
        let cone = (light.cone_angle < 360.0).then(|| Cone {
            direction: DVec2::from_angle(pose.rotation_z().into()).rotate(
                DVec2::from_angle(f64::from(light.cone_direction).to_radians())
                    * pose.scale_2d().as_dvec2().signum(),
            ),
            outer: libm::cos(half_angle),
            inner: libm::cos(half_angle * f64::from(1.0 - light.cone_softness)),
        });
        Light {
            entity: entity.to_bits(),
            position: placed(&pose, Vec2::from(light.offset).as_dvec2()),
            height: light.height.into(),
            radiance: Vec4::from(light.color).truncate().as_dvec3()
                * f64::from(light.color[3])
                * f64::from(light.intensity),
            radius: light.radius.into(),
            falloff: light.falloff.into(),
            cone,
            shadows: light.shadows,
            reach: light.shadow_reach.into(),
            source_radius: light.shadow_source_radius.into(),
        }
    }

    fn edges(&self) -> Vec<Edge> {
        let mut edges = Vec::new();
        self.add_edges(&mut edges, &mut Store::default());
        edges
    }

    fn add_edges(&self, edges: &mut Vec<Edge>, walls: &mut Store<Walls>) {
        for (entity, occluder) in
            self.world.active::<Occluder>().filter(|(_, occluder)| occluder.enabled)
        {
            let pose = self.world.pose(entity);
            let corners = |[low, high]: [DVec2; 2]| {
                [low, DVec2::new(high.x, low.y), high, DVec2::new(low.x, high.y)].into_iter()
            };
            match occluder.shape {
                OccluderShape::Box => {
                    let size = Vec2::from(occluder.size).as_dvec2();
                    edges.extend(outline(pose, corners([size * -0.5, size * 0.5])));
                }
                OccluderShape::Polygon => {
                    let points = occluder.points.iter().map(|&point| Vec2::from(point).as_dvec2());
                    edges.extend(outline(pose, points));
                }
                OccluderShape::Tilemap => {
                    for &each in self.boxes(entity, walls).unwrap_or_default() {
                        edges.extend(outline(pose, corners(each)));
                    }
                }
            }
        }
    }

    /// Returns the solid boxes of an entity's tilemap. They are recomputed only when its cells have
    /// changed.
    fn boxes<'a>(&self, entity: EntityId, walls: &'a mut Store<Walls>) -> Option<&'a [[DVec2; 2]]> {
        let map = self.world.get::<Tilemap>(entity)?;
        let passable =
            self.world.get::<TilemapCollider>(entity).map(|collider| collider.passable.clone());
        let is_current = |walls: &Walls| {
            walls.map.has_cells_of(map)
                && walls.map.space().cell_size() == map.space().cell_size()
                && walls.passable == passable
        };
        if !walls.get(entity).is_some_and(is_current) {
            let boxes = map.solid_boxes(passable.as_deref().unwrap_or_default());
            walls.insert(entity, Walls { map: map.clone(), passable, boxes });
        }
        Some(walls.get(entity)?.boxes.as_slice())
    }
}

/// Maps what an origin sees of those edges that may come within `limit` of it.
fn shadow_map(origin: DVec2, limit: f64, edges: &[Edge]) -> ShadowMap {
    let is_near = |[a, b]: &Edge| origin.max(a.min(*b)).min(a.max(*b)).distance(origin) <= limit;
    ShadowMap::new(origin, edges.iter().copied().filter(is_near))
}

/// How far a flickering light has dipped at a moment, from 0 to 1. Its phase comes from its entity's
/// id, so that two torches differ, and neither changes when it moves or when the scene is reordered.
fn flicker_dip(id: &str, seconds: f64) -> f64 {
    let phase = f64::from(id.bytes().fold(0, |sum, byte| (sum * 31 + u32::from(byte)) % 1009));
    0.5 + 0.25 * libm::sin(7.3 * seconds + phase)
        + 0.15 * libm::sin(13.1 * seconds + 2.0 * phase)
        + 0.1 * libm::sin(23.7 * seconds + 3.0 * phase)
}

/// Returns the edges of a closed outline through some points in an entity's space.
fn outline(
    pose: Transform,
    points: impl Iterator<Item = DVec2> + Clone,
) -> impl Iterator<Item = Edge> {
    let points = points.map(move |point| placed(&pose, point));
    points.clone().zip(points.cycle().skip(1)).map(Edge::from)
}

fn placed(pose: &Transform, local: DVec2) -> DVec2 {
    (pose.position.as_dvec3()
        + pose.unit_rotation().as_dquat() * (local.extend(0.0) * pose.scale.as_dvec3()))
    .truncate()
}

/// Returns how far along the line between two points it is first blocked. A line through a corner
/// counts as blocked only if it would be blocked both when moved slightly left and when moved
/// slightly right.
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

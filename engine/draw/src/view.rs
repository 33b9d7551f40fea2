use glam::{DAffine3, DMat2, DMat3, DVec2, DVec3, Vec3};
use gullin_frame::Lens;
use gullin_world::components::{
    Camera, CameraProjection, Mesh, Model, PixelSnap, ProjectedMap, Shadow2d, Shape, Sprite, Text,
    TileVolume, Tilemap, VoxelWorld,
};
use gullin_world::{EntityId, Transform, World};

use crate::snapping::{PixelGrid, Snapping};
use crate::{DrawError, DrawOptions};

/// A camera, prepared for transforming things into view space and for testing whether they are
/// visible.
#[derive(Clone)]
pub(crate) struct View {
    pub(crate) lens: Lens,
    eye: DVec3,
    from_world: DMat3,
    is_upright: bool,
    /// Half the frame's size plus one spare pixel, in world units. With perspective, that is at a
    /// distance of one unit.
    half_frame: DVec2,
    culling: bool,
    snapping: Option<Snapping>,
}

/// A camera that is not in the world, such as an editor's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Eye {
    /// Where it is. It looks along its own −Z.
    pub pose: Transform,
    /// Its projection.
    pub lens: Lens,
}

/// An entity's origin and axes, in view space.
pub(crate) struct Placement {
    pub(crate) origin: DVec3,
    /// The entity's axes, including its scale.
    pub(crate) axes: DMat3,
}

impl View {
    /// Returns the view of the one active camera. It is `None` if there is no camera and nothing in
    /// the world needs one.
    pub(crate) fn of_camera(
        world: &World,
        pan: Vec3,
        options: DrawOptions,
    ) -> Result<Option<Self>, DrawError> {
        let mut cameras = world.active::<Camera>();
        let Some((entity, camera)) = cameras.next() else {
            return first_world_content(world)
                .map_or(Ok(None), |entity| Err(DrawError::MissingWorldCamera(entity)));
        };
        if let Some((second, _)) = cameras.next() {
            return Err(DrawError::MultipleWorldCameras(entity, second));
        }
        let (snap, perspective) =
            (world.get::<PixelSnap>(entity), camera.projection == CameraProjection::Perspective);
        let lens = Lens {
            scale: camera.scale(options.viewport, snap),
            perspective,
            near: camera.near.into(),
            far: camera.far.into(),
        };
        let pose = world.world_transform(entity).unwrap_or_default();
        if !pose.is_finite() {
            return Err(DrawError::NotFinite(entity));
        }
        let mut view = Self::new(lens, &pose, options);
        view.eye += pan.as_dvec3();
        if snap.is_some() {
            let half_frame = options.viewport.size() / 2.0;
            let grid = PixelGrid { from_world: view.from_world, scale: lens.scale, half_frame };
            let (eye, snapping) = grid.snap(world, entity, view.eye);
            (view.eye, view.snapping) = (eye, Some(snapping));
        }
        Ok(Some(view))
    }

    pub(crate) fn to_world(&self) -> DAffine3 {
        DAffine3::from_mat3_translation(self.from_world.transpose(), self.eye)
    }

    /// The same camera, moved to the world's origin.
    pub(crate) fn at_origin(&self) -> Self {
        Self { eye: DVec3::ZERO, ..self.clone() }
    }

    /// Turns a direction of the world into view space.
    pub(crate) fn rotation(&self) -> DMat3 {
        self.from_world
    }

    pub(crate) fn snapping(&self) -> Option<&Snapping> {
        self.snapping.as_ref()
    }

    #[inline]
    pub(crate) fn snaps(&self) -> bool {
        self.snapping.is_some()
    }

    /// All that [`culls`](Self::culls) depends on: the lens, half of the frame, and whether it is on.
    pub(crate) fn culling(&self) -> (Lens, DVec2, bool) {
        (self.lens, self.half_frame, self.culling)
    }

    /// Returns a placement at a point of the world, with the world's own axes.
    pub(crate) fn plane_at(&self, point: DVec3) -> Placement {
        Placement { origin: self.from_world * (point - self.eye), axes: self.from_world }
    }

    pub(crate) fn of_eye(eye: &Eye, options: DrawOptions) -> Self {
        Self::new(eye.lens, &eye.pose, options)
    }

    pub(crate) fn of_overlay(options: DrawOptions) -> Self {
        Self::new(Lens::overlay(options.viewport), &Transform::IDENTITY, options)
    }

    fn new(lens: Lens, pose: &Transform, options: DrawOptions) -> Self {
        Self {
            lens,
            eye: pose.position.as_dvec3(),
            from_world: rotation(pose).transpose(),
            is_upright: rotation(pose) == DMat3::IDENTITY,
            half_frame: lens.half_frame(options.viewport),
            culling: options.culling,
            snapping: None,
        }
    }

    /// Returns an entity's placement. An entity with no transform is at the world's origin,
    /// whatever its parent.
    #[inline]
    pub(crate) fn place(&self, world: &World, entity: EntityId, billboard: bool) -> Placement {
        let mut place =
            self.place_at(&world.world_transform(entity).unwrap_or_default(), billboard);
        place.origin += self.steadying(world, entity);
        place
    }

    /// How far a snapping camera shifts an entity that moves with it, so that it does not shake.
    #[inline(always)]
    pub(crate) fn steadying(&self, world: &World, entity: EntityId) -> DVec3 {
        let snapping = self.snapping.as_ref();
        snapping.map_or(DVec3::ZERO, |snapping| snapping.shift_of(world, entity).extend(0.0))
    }

    #[inline(always)]
    pub(crate) fn place_at(&self, transform: &Transform, billboard: bool) -> Placement {
        let turned = if billboard {
            DMat3::IDENTITY
        } else if transform.rotation == glam::Quat::IDENTITY {
            self.from_world
        } else {
            self.from_world * rotation(transform)
        };
        let scale = transform.scale.as_dvec3();
        Placement {
            origin: self.from_world * (transform.position.as_dvec3() - self.eye),
            axes: DMat3::from_cols(
                turned.x_axis * scale.x,
                turned.y_axis * scale.y,
                turned.z_axis * scale.z,
            ),
        }
    }

    /// Returns a transform's origin in view space, provided that neither the transform nor the
    /// camera is rotated.
    #[inline(always)]
    pub(crate) fn upright_origin(&self, transform: &Transform) -> Option<DVec3> {
        (self.is_upright && transform.rotation == glam::Quat::IDENTITY)
            .then(|| transform.position.as_dvec3() - self.eye)
    }

    /// Whether a box in view space is certainly out of sight, and may be left out.
    #[inline]
    pub(crate) fn culls(&self, centre: DVec3, half_size: DVec3) -> bool {
        self.culling && self.lens.misses(self.half_frame, centre, half_size)
    }

    /// Returns the bounds of the visible part of an entity's plane, in the entity's own X and Y. It
    /// is `None` if culling is off, or if the plane is tilted.
    pub(crate) fn visible_part(&self, placement: &Placement) -> Option<[DVec2; 2]> {
        let (x, y) = (placement.axes.x_axis, placement.axes.y_axis);
        let axes = DMat2::from_cols(x.truncate(), y.truncate());
        let is_flat = x.z == 0.0 && y.z == 0.0 && axes.determinant().is_normal();
        (self.culling && is_flat && placement.origin.is_finite()).then(|| {
            let centre = axes.inverse() * -placement.origin.truncate();
            let half =
                axes.inverse().abs() * self.half_frame * self.lens.divisor(placement.origin).abs();
            [centre - half, centre + half]
        })
    }

    /// Returns the point of an entity's plane that shows at a pixel. `pixels` is measured right and
    /// up from the frame's centre.
    pub(crate) fn point_under(&self, pixels: DVec2, placement: &Placement) -> Option<DVec2> {
        let (from, along) = self.lens.sight_line(pixels);
        let system = DMat3::from_cols(placement.axes.x_axis, placement.axes.y_axis, -along);
        let solution = system.try_inverse()? * (from - placement.origin);
        (self.lens.near..=self.lens.far).contains(&solution.z).then(|| solution.truncate())
    }

    /// How much nearer to the camera a point gets when its world Z rises by one unit.
    pub(crate) fn nearness_of_z(&self) -> f64 {
        self.from_world.z_axis.z
    }
}

impl Placement {
    #[inline]
    pub(crate) fn point(&self, local: DVec2) -> DVec3 {
        self.origin + self.axes.x_axis * local.x + self.axes.y_axis * local.y
    }

    #[inline]
    pub(crate) fn vector(&self, local: DVec2) -> DVec3 {
        self.axes.x_axis * local.x + self.axes.y_axis * local.y
    }

    pub(crate) fn scaled(&self, by: DVec2) -> Self {
        Self { origin: self.origin, axes: self.axes * DMat3::from_diagonal(by.extend(1.0)) }
    }
}

#[inline]
fn rotation(transform: &Transform) -> DMat3 {
    DMat3::from_quat(transform.unit_rotation().as_dquat())
}

fn first_world_content(world: &World) -> Option<EntityId> {
    let sprites = world.active::<Sprite>().map(|(entity, _)| entity);
    let tilemaps = world.active::<Tilemap>().map(|(entity, _)| entity);
    let volumes = world.active::<TileVolume>().filter(|(_, volume)| volume.volume().count() > 0);
    let volumes = volumes.map(|(entity, _)| entity);
    sprites
        .chain(tilemaps)
        .chain(volumes)
        .chain(world.active::<VoxelWorld>().map(|(entity, _)| entity))
        .chain(world.active::<ProjectedMap>().map(|(entity, _)| entity))
        .chain(world.active::<Mesh>().map(|(entity, _)| entity))
        .chain(world.active::<Model>().map(|(entity, _)| entity))
        .chain(world.active::<Shape>().map(|(entity, _)| entity))
        .chain(world.active::<Shadow2d>().map(|(entity, _)| entity))
        .chain(world.active::<Text>().map(|(entity, _)| entity))
        .next()
}

//! Lit, textured hills that fill most of a frame of 1280×720, and cast shadows on each other.

use std::sync::Arc;

use glam::{Affine2, DAffine3, DMat3, DVec3, Vec2, Vec3};
use gullin_frame::{
    Batch, DrawList, Geometry, Lens, Map, Maps, Material, Mesh, MeshInstance, Part, Source, Stage,
    Sun, SunShadows, Texture, Vertex, Viewport,
};

/// One mesh of at least this many triangles. Nearly all are in view, and all are in the shadow map.
pub(crate) fn frame(triangles: u32) -> DrawList {
    let checks = |x: u32, y: u32| {
        if (x / 8 + y / 8).is_multiple_of(2) { [90, 160, 70, 255] } else { [200, 190, 120, 255] }
    };
    let texture = Arc::new(Texture::from_fn("checks", 64, 64, checks));
    let map = Map { texture, transform: Affine2::IDENTITY, sampler: Default::default() };
    let maps = Arc::new(Maps { base_colour: Some(map), ..Maps::default() });
    let hills = MeshInstance {
        source: Source { entity: 1, part: Part::Mesh },
        mesh: Arc::new(mesh((triangles / 2).isqrt() + 1)),
        material: Material { roughness: 0.5, ..Material::with_maps(maps) },
        to_world: DAffine3::IDENTITY,
        silhouette: None,
    };
    let batch = |stage, item| {
        let (texture, finish) = Default::default();
        Batch { stage, geometry: Geometry::Meshes, texture, finish, items: item..item + 1 }
    };
    let mut list = DrawList {
        viewport: Viewport::new(1280, 720).expect("that is a size"),
        lens: Lens { scale: 700.0, perspective: true, near: 0.1, far: 200.0 },
        batches: vec![batch(Stage::Shadows, 0), batch(Stage::Opaque, 1)],
        ..DrawList::default()
    };
    (list.meshes.instances, list.meshes.order) = (vec![hills], vec![0, 0]);
    list.meshes.lighting.ambient = [0.2; 3];
    move_camera(&mut list, 0.0);
    list
}

/// Puts the camera this far to one side. The shadow map follows it.
pub(crate) fn move_camera(list: &mut DrawList, aside: f64) {
    let eye = DVec3::new(aside, 26.0, 14.0);
    list.to_world = DAffine3::from_mat3_translation(DMat3::from_rotation_x(-1.15), eye);
    let (direction, size) = (DVec3::new(1.0, -0.6, 0.3).normalize(), Viewport::new(1024, 1024));
    let camera = (&list.lens, &list.to_world);
    let shadows = size.ok().map(|size| SunShadows::around(camera, direction, 48.0, size, 0.002));
    list.meshes.lighting.sun = Some(Sun { entity: 2, direction, radiance: [3.0; 3], shadows });
}

/// A grid with this many cells on a side.
fn mesh(cells: u32) -> Mesh {
    let vertex = |index: u32| {
        let share =
            Vec2::new((index % (cells + 1)) as f32, (index / (cells + 1)) as f32) / cells as f32;
        let [x, z] = ((share - 0.5) * Vec2::new(52.0, 32.0)).to_array();
        let ((sin_x, cos_x), (sin_z, cos_z)) = (x.sin_cos(), z.sin_cos());
        let normal = Vec3::new(-1.2 * cos_x * sin_z, 1.0, -1.2 * sin_x * cos_z).normalize();
        Vertex { position: Vec3::new(x, 1.2 * sin_x * sin_z, z), normal, uv: share * 4.0 }
    };
    let triangles = (0..cells * cells).flat_map(|cell| {
        let corner = cell + cell / cells;
        let below = corner + cells + 1;
        [[corner, below, below + 1], [corner, below + 1, corner + 1]]
    });
    Mesh::new((0..(cells + 1) * (cells + 1)).map(vertex).collect(), triangles.collect())
}

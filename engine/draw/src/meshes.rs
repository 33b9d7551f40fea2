use glam::{DVec2, DVec3};
use gullin_frame::{Part, Source, Triangle};
use gullin_world::World;
use gullin_world::components::Mesh;

use crate::DrawError;
use crate::queue::Queue;
use crate::view::View;

/// The outward direction of each face of a cube, and the direction of the top of that face's image.
const CUBE_FACES: [(DVec3, DVec3); 6] = [
    (DVec3::Z, DVec3::Y),
    (DVec3::NEG_Z, DVec3::Y),
    (DVec3::X, DVec3::Y),
    (DVec3::NEG_X, DVec3::Y),
    (DVec3::Y, DVec3::NEG_Z),
    (DVec3::NEG_Y, DVec3::Z),
];

/// A position in the mesh's own space, and its texture coordinates from 0 to 1.
type Vertex = (DVec3, DVec2);

pub(crate) fn draw(world: &World, view: &View, queue: &mut Queue) -> Result<(), DrawError> {
    let mut meshes: Vec<_> = world.active::<Mesh>().collect();
    meshes.sort_by_key(|(_, mesh)| mesh.layer);
    for (entity, mesh) in meshes {
        let placement = view.place(world, entity, false);
        if !placement.origin.is_finite() || !placement.axes.is_finite() {
            return Err(DrawError::NotFinite(entity));
        }
        let (texture, rect) = (mesh.region().texture, mesh.region().rect);
        let (from, size) = (
            DVec2::new(rect.x.into(), rect.y.into()),
            DVec2::new(rect.width.into(), rect.height.into()),
        );
        let draw_triangle = |vertices: [Vertex; 3]| {
            let corners @ [a, b, c] =
                vertices.map(|(position, _)| placement.origin + placement.axes * position);
            let to_eye = if view.lens.perspective { -a } else { DVec3::Z };
            // Skipping back faces changes the picture, so it happens even with culling off.
            if (b - a).cross(c - a).dot(to_eye) > 0.0 {
                let source = Source { entity: entity.to_bits(), part: Part::Mesh };
                let texels = vertices.map(|(_, uv)| from + uv * size);
                queue.triangle(view, Triangle { source, corners, texels, texture });
            }
        };
        match mesh.surface() {
            None => cube().for_each(draw_triangle),
            Some(surface) => {
                let vertex = |at: u32| {
                    (surface.vertices[at as usize].as_dvec3(), surface.uvs[at as usize].as_dvec2())
                };
                surface
                    .indices
                    .as_chunks()
                    .0
                    .iter()
                    .map(|indices| indices.map(vertex))
                    .for_each(draw_triangle);
            }
        }
    }
    Ok(())
}

fn cube() -> impl Iterator<Item = [Vertex; 3]> {
    CUBE_FACES.into_iter().flat_map(|(outward, up)| {
        let right = up.cross(outward);
        let [a, b, c, d] = [(0.0, 1.0), (1.0, 1.0), (1.0, 0.0), (0.0, 0.0)]
            .map(|(u, v)| (outward * 0.5 + right * (u - 0.5) + up * (0.5 - v), DVec2::new(u, v)));
        [[a, b, c], [a, c, d]]
    })
}

//! Bending a mesh with a skeleton.

use glam::{Affine3A, Mat3A, Vec3A};
use gullin_frame::{Mesh, Vertex};

/// The joints of a skeleton.
pub(crate) struct Skin {
    pub(crate) joints: Vec<Joint>,
    /// Stands between the bent mesh and the model's space. It is a mirror if the mesh's node is
    /// mirrored, so that whoever draws the mesh reverses its winding. Otherwise it does nothing.
    pub(crate) handedness: Affine3A,
}

pub(crate) struct Joint {
    pub(crate) node: usize,
    /// From the mesh's space to the joint's, in the pose that the mesh was made in.
    pub(crate) inverse_bind: Affine3A,
}

impl Skin {
    /// How each joint moves a vertex, given every node's transform to the model's space.
    pub(crate) fn movements(&self, nodes: &[Affine3A]) -> Vec<Affine3A> {
        // A mirror is its own inverse, so applying it here cancels the piece's transform.
        let movement = |joint: &Joint| self.handedness * nodes[joint.node] * joint.inverse_bind;
        self.joints.iter().map(movement).collect()
    }
}

/// Which joints move each vertex of a mesh. Joints with no weight are left out.
#[derive(Default)]
pub(crate) struct Weights {
    /// How many of the influences belong to each vertex in turn.
    counts: Vec<u8>,
    influences: Vec<Influence>,
    joints_needed: usize,
}

#[derive(Clone, Copy)]
pub(crate) struct Influence {
    /// A position in the skin's joints.
    pub(crate) joint: u32,
    pub(crate) weight: f32,
}

impl Weights {
    /// Adds the next vertex, and scales its weights to add up to one. A vertex with no weight
    /// follows the first joint.
    pub(crate) fn push(&mut self, influences: impl Iterator<Item = Influence>) {
        let start = self.influences.len();
        self.influences.extend(influences.filter(|influence| influence.weight > 0.0));
        if self.influences.len() == start {
            self.influences.push(Influence { joint: 0, weight: 1.0 });
        }
        let added = &mut self.influences[start..];
        let total: f32 = added.iter().map(|influence| influence.weight).sum();
        self.counts.push(added.len() as u8);
        for influence in added {
            influence.weight /= total;
            self.joints_needed =
                self.joints_needed.max((influence.joint as usize).saturating_add(1));
        }
    }

    /// The fewest joints that a skin for this mesh can have.
    pub(crate) fn joints_needed(&self) -> usize {
        self.joints_needed
    }

    /// The bytes that it takes.
    pub(crate) fn memory(&self) -> usize {
        self.counts.len() + size_of_val(&self.influences[..])
    }

    /// The mesh, with each vertex moved by its joints. It is `None` if a position overflows.
    pub(crate) fn bend(&self, mesh: &Mesh, movements: &[Affine3A]) -> Option<Mesh> {
        let mut vertices = Vec::with_capacity(mesh.vertices().len());
        let mut tangents = Vec::with_capacity(mesh.tangents().len());
        let mut remaining = &self.influences[..];
        for (index, (vertex, &count)) in mesh.vertices().iter().zip(&self.counts).enumerate() {
            let influences;
            (influences, remaining) = remaining.split_at(count.into());
            let movement = blend(influences, movements);
            let position = movement.transform_point3(vertex.position);
            if !position.is_finite() {
                return None;
            }
            let (normal, side) = move_normal(&movement.matrix3, vertex.normal.into());
            vertices.push(Vertex { position, normal: normal.into(), uv: vertex.uv });
            if let Some(tangent) = mesh.tangents().get(index) {
                let along = movement.transform_vector3(tangent.truncate()).normalize_or_zero();
                tangents.push(along.extend(tangent.w * side));
            }
        }
        Some(mesh.deformed(vertices, tangents))
    }
}

/// The weighted sum of some joints' movements.
#[inline]
fn blend(influences: &[Influence], movements: &[Affine3A]) -> Affine3A {
    if let [only] = influences {
        return movements[only.joint as usize];
    }
    let mut sum = Affine3A::ZERO;
    for &Influence { joint, weight } in influences {
        let movement = &movements[joint as usize];
        sum.matrix3 += movement.matrix3 * weight;
        sum.translation += movement.translation * weight;
    }
    sum
}

/// A normal after a movement, and -1 if the movement mirrors or else 1.
#[inline]
fn move_normal(movement: &Mat3A, normal: Vec3A) -> (Vec3A, f32) {
    // These are the columns of the inverse transpose, times the determinant. So the normal stays
    // square to a surface that is stretched, and nothing is divided.
    let Mat3A { x_axis, y_axis, z_axis } = *movement;
    let columns =
        Mat3A::from_cols(y_axis.cross(z_axis), z_axis.cross(x_axis), x_axis.cross(y_axis));
    let side = if x_axis.dot(columns.x_axis) < 0.0 { -1.0 } else { 1.0 };
    ((columns * normal * side).normalize_or_zero(), side)
}

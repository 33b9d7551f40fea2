//! Triangles that a renderer uploads once and draws many times.

use std::sync::{Arc, OnceLock};

use glam::{Vec2, Vec3, Vec4};
use xxhash_rust::xxh3::Xxh3Default;

/// One corner of a [`Mesh`]'s triangles.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vertex {
    /// Where it is, in the mesh's own space.
    pub position: Vec3,
    /// The way that the surface faces there. With zero, the triangle is shaded flat.
    pub normal: Vec3,
    /// The point of the textures that it shows, with (0, 0) at their top-left corner.
    pub uv: Vec2,
}

/// How much light reaches a vertex, and how much it gives off.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BakedLight {
    /// From 0 in a corner that is shut in, to 1 in the open. It darkens the vertex as far as
    /// [`MeshLighting::corner_darkening`](crate::MeshLighting::corner_darkening) says.
    pub openness: f32,
    /// The share of its base colour that it gives off, up to [`MOST_GLOW`](Self::MOST_GLOW).
    pub glow: f32,
}

impl BakedLight {
    /// The largest `glow`. `mesh/fragment.wgsl` has it too.
    pub const MOST_GLOW: f32 = 64.0;
}

/// Triangles whose fronts are counter-clockwise. It never changes, so share it with an `Arc`: a
/// renderer keeps its copy for as long as the original lives.
#[derive(Clone, Default)]
pub struct Mesh {
    vertices: Vec<Vertex>,
    tangents: Vec<Vec4>,
    colours: Arc<[Vec4]>,
    has_baked_light: bool,
    triangles: Arc<[[u32; 3]]>,
    bounds: [Vec3; 2],
    fingerprint: OnceLock<u64>,
}

impl Mesh {
    /// The most vertices in one mesh, and the most triangles. Either then fits in one texture.
    pub const MOST_ITEMS: usize = 2_000_000;

    /// Makes a mesh from its vertices, and three positions in that list for each triangle.
    ///
    /// # Panics
    /// If a triangle names a vertex that is not there.
    pub fn new(vertices: Vec<Vertex>, triangles: Arc<[[u32; 3]]>) -> Self {
        assert!(triangles.as_flattened().iter().all(|&index| (index as usize) < vertices.len()));
        Self { bounds: bounds_of(&vertices), vertices, triangles, ..Self::default() }
    }

    /// Gives each vertex a tangent: the way that U grows, and in W the sign of the bitangent.
    ///
    /// # Panics
    /// If there is not one for each vertex.
    #[must_use]
    pub fn with_tangents(self, tangents: Vec<Vec4>) -> Self {
        assert_eq!(tangents.len(), self.vertices.len());
        Self { tangents, fingerprint: OnceLock::new(), ..self }
    }

    /// Gives each vertex a colour in linear RGBA, which multiplies the base colour.
    ///
    /// # Panics
    /// If there is not one for each vertex.
    #[must_use]
    pub fn with_colours(self, colours: Arc<[Vec4]>) -> Self {
        assert_eq!(colours.len(), self.vertices.len());
        Self { colours, has_baked_light: false, fingerprint: OnceLock::new(), ..self }
    }

    /// Gives each vertex a light of its own, in place of a colour.
    ///
    /// # Panics
    /// If there is not one for each vertex.
    #[must_use]
    pub fn with_baked_light(self, light: &[BakedLight]) -> Self {
        let pack =
            |own: &BakedLight| Vec4::new(own.openness, own.glow / BakedLight::MOST_GLOW, 0.0, 1.0);
        Self { has_baked_light: true, ..self.with_colours(light.iter().map(pack).collect()) }
    }

    /// Whether its [colours](Self::colours) hold [`BakedLight`]: the openness in red, and the glow's
    /// share of the largest in green.
    pub fn has_baked_light(&self) -> bool {
        self.has_baked_light
    }

    /// A copy with other vertices and tangents, as a skeleton's pose gives. It shares this one's
    /// triangles and colours.
    ///
    /// # Panics
    /// If either list differs in length from this mesh's own.
    #[must_use]
    pub fn deformed(&self, vertices: Vec<Vertex>, tangents: Vec<Vec4>) -> Self {
        assert_eq!((vertices.len(), tangents.len()), (self.vertices.len(), self.tangents.len()));
        Self {
            bounds: bounds_of(&vertices),
            vertices,
            tangents,
            colours: self.colours.clone(),
            has_baked_light: self.has_baked_light,
            triangles: self.triangles.clone(),
            fingerprint: OnceLock::new(),
        }
    }

    /// Its vertices.
    pub fn vertices(&self) -> &[Vertex] {
        &self.vertices
    }

    /// The tangent of each vertex. With none, they are worked out from each triangle's UVs.
    pub fn tangents(&self) -> &[Vec4] {
        &self.tangents
    }

    /// The colour of each vertex, or none.
    pub fn colours(&self) -> &[Vec4] {
        &self.colours
    }

    /// Three positions in its vertices for each triangle.
    pub fn triangles(&self) -> &Arc<[[u32; 3]]> {
        &self.triangles
    }

    /// The least and the greatest corner of the box around its vertices.
    pub fn bounds(&self) -> [Vec3; 2] {
        self.bounds
    }

    /// A hash of everything in it, which is the same on every machine.
    pub fn fingerprint(&self) -> u64 {
        *self.fingerprint.get_or_init(|| {
            let mut hasher = Xxh3Default::new();
            let mut add = |numbers: &[f32]| {
                for number in numbers {
                    hasher.update(&number.to_le_bytes());
                }
            };
            for Vertex { position, normal, uv } in &self.vertices {
                add(&position.to_array());
                add(&normal.to_array());
                add(&uv.to_array());
            }
            for extra in self.tangents.iter().chain(self.colours.iter()) {
                add(&extra.to_array());
            }
            for index in self.triangles.as_flattened() {
                hasher.update(&index.to_le_bytes());
            }
            hasher.digest()
        })
    }
}

impl PartialEq for Mesh {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || self.fingerprint() == other.fingerprint()
    }
}

impl std::fmt::Debug for Mesh {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "a mesh of {} triangles", self.triangles.len())
    }
}

fn bounds_of(vertices: &[Vertex]) -> [Vec3; 2] {
    let first = vertices.first().map_or(Vec3::ZERO, |vertex| vertex.position);
    vertices.iter().fold([first; 2], |[low, high], vertex| {
        [low.min(vertex.position), high.max(vertex.position)]
    })
}

//! Putting together the shader that one kind of mesh draw needs.

use gullin_frame::{AlphaMode, Batch, DrawList, Geometry, MeshInstance, Sampler, Shading, Stage};

/// All that decides the text of a mesh's shader, and its pipeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct MeshProgram {
    pub(crate) purpose: Purpose,
    is_perspective: bool,
    shading: Shading,
    is_shadowed: bool,
    has_lamps: bool,
    is_fogged: bool,
    is_masked: bool,
    /// Whether its mesh has vertex colours.
    is_coloured: bool,
    /// Whether it reads those as baked light.
    has_baked_light: bool,
    /// Which of its material's maps it reads, in the order of [`Maps::all`](gullin_frame::Maps::all).
    pub(crate) maps: [bool; 5],
    /// Whether any of those is read in another way than by its nearest texel.
    is_filtered: bool,
}

/// What a draw of meshes is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Purpose {
    Shadow,
    Silhouette,
    Opaque,
    Blended,
}

impl MeshProgram {
    pub(crate) fn of(list: &DrawList, batch: &Batch, instance: &MeshInstance) -> Self {
        let material = &instance.material;
        let purpose = match (batch.stage, batch.geometry, material.alpha) {
            (Stage::Shadows, ..) => Purpose::Shadow,
            (_, Geometry::Silhouettes, _) => Purpose::Silhouette,
            (.., AlphaMode::Blend) => Purpose::Blended,
            _ => Purpose::Opaque,
        };
        let shading = if batch.is_seen() { material.shading } else { Shading::Unlit };
        let is_masked = matches!(material.alpha, AlphaMode::Mask(_));
        let has_surface = batch.is_seen() || is_masked;
        let mut maps = material.maps.all();
        maps[0] = maps[0].filter(|_| has_surface);
        if !shading.is_lit() {
            maps[1..].fill(None);
        }
        let is_plain =
            |sampler: Sampler| sampler == Sampler { wrap: sampler.wrap, ..Sampler::default() };
        let (is_coloured, is_baked) =
            (!instance.mesh.colours().is_empty(), instance.mesh.has_baked_light());
        Self {
            purpose,
            is_perspective: list.lens_of(batch.stage).perspective,
            shading,
            is_shadowed: shading.is_lit()
                && list.batches.first().is_some_and(|first| first.stage == Stage::Shadows),
            has_lamps: shading.is_lit() && !list.meshes.lighting.lamps.is_empty(),
            is_fogged: batch.is_seen()
                && shading != Shading::Bare
                && list.meshes.lighting.fog.is_some(),
            is_masked,
            is_coloured: if is_baked { shading.is_lit() } else { has_surface && is_coloured },
            has_baked_light: is_baked && shading.is_lit(),
            maps: maps.map(|map| map.is_some()),
            is_filtered: maps.into_iter().flatten().any(|map| !is_plain(map.sampler)),
        }
    }

    /// Roughly how many pixels of a plain sprite take as long as one of its own, with no lamps.
    pub(crate) fn weight(&self) -> f64 {
        let maps = self.maps.iter().filter(|&&is_read| is_read).count() as f64;
        let light = if self.shading.is_lit() { 2.0 } else { 0.0 };
        1.0 + light + maps * if self.is_filtered { 3.0 } else { 0.5 }
    }

    /// The text. Each switch is a constant, so a mesh pays for nothing that it does not use.
    pub(crate) fn source(&self) -> String {
        let is_seen = matches!(self.purpose, Purpose::Opaque | Purpose::Blended);
        let switches = [
            ("IS_SHADOW", self.purpose == Purpose::Shadow),
            ("IS_SILHOUETTE", self.purpose == Purpose::Silhouette),
            ("BLENDED", self.purpose == Purpose::Blended),
            ("HAS_SURFACE", is_seen || self.is_masked),
            ("PERSPECTIVE", self.is_perspective),
            ("LIT", self.shading.is_lit()),
            ("STANDARD", self.shading == Shading::Standard),
            ("SHADOWED", self.is_shadowed),
            ("HAS_LAMPS", self.has_lamps),
            ("FOGGED", self.is_fogged),
            ("MASKED", self.is_masked),
            ("COLOURED", self.is_coloured),
            ("BAKED_LIGHT", self.has_baked_light),
            ("BASE_COLOUR_MAP", self.maps[0]),
            ("METALLIC_ROUGHNESS_MAP", self.maps[1]),
            ("NORMAL_MAP", self.maps[2]),
            ("OCCLUSION_MAP", self.maps[3]),
            ("EMISSIVE_MAP", self.maps[4]),
            ("FILTERED", self.is_filtered),
        ];
        let mut source =
            switches.map(|(name, is_on)| format!("const {name}: bool = {is_on};\n")).concat();
        let files = [
            include_str!("../shaders/mesh/exact.wgsl"),
            include_str!("../shaders/mesh/view.wgsl"),
            include_str!("../shaders/mesh/cover.wgsl"),
            include_str!("../shaders/mesh/vertex.wgsl"),
            include_str!("../shaders/mesh/maps.wgsl"),
            include_str!("../shaders/mesh/light.wgsl"),
            include_str!("../shaders/mesh/fragment.wgsl"),
        ];
        // A constant cannot remove a value that is passed between stages, and each of those is slow
        // on a software adapter. So the lines that use them are dropped instead.
        let mut conditions = Vec::new();
        for line in files.into_iter().flat_map(str::lines) {
            if let Some(name) = line.trim().strip_prefix("// if ") {
                conditions.push(switches.contains(&(name, true)));
            } else if line.trim() == "// end" {
                conditions.pop();
            } else if conditions.iter().all(|&holds| holds) {
                source.extend([line, "\n"]);
            }
        }
        source
    }
}

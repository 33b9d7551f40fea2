//! Putting together the shader that one kind of draw call needs.

use std::collections::BTreeSet;

use gullin_frame::{Blend, Shader, Surface};

/// The names of ours that a project's shader is meant to use.
const OFFERED: [&str; 2] = ["sample_sprite", "sprite_texel_size"];

/// All that decides a drawing shader's text, but for a project's own part of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Program {
    /// Whether it draws facets, and not flat quads.
    pub(crate) is_facet: bool,
    pub(crate) surface: Surface,
    pub(crate) blend: Blend,
    pub(crate) lit: bool,
    pub(crate) normal_mapped: bool,
    /// Whether its mask is inverted, if it has one.
    pub(crate) mask: Option<bool>,
}

impl Program {
    /// The text, and what the names of its entry points start with. Each switch is a constant, so
    /// a plain sprite pays for nothing that it does not use.
    pub(crate) fn source(&self, custom: Option<&Shader>) -> (String, &'static str) {
        let switches = [
            ("LIT", self.lit),
            ("NORMAL_MAPPED", self.normal_mapped),
            ("MASKED", self.mask.is_some()),
            ("INVERTED", self.mask == Some(true)),
            ("ADDITIVE", self.blend == Blend::Additive),
            ("PREMULTIPLIED", self.blend == Blend::Premultiplied),
            ("REPLACING", self.blend == Blend::Opaque),
        ];
        let ours: [&str; 5] = [
            &switches.map(|(name, is_on)| format!("const {name}: bool = {is_on};\n")).concat(),
            include_str!("shaders/common.wgsl"),
            include_str!("shaders/light.wgsl"),
            if self.is_facet {
                include_str!("shaders/facet.wgsl")
            } else {
                include_str!("shaders/flat.wgsl")
            },
            match self.surface {
                Surface::Image if custom.is_some() => include_str!("shaders/custom.wgsl"),
                Surface::Image => include_str!("shaders/image.wgsl"),
                Surface::Shape => include_str!("shaders/shape.wgsl"),
                Surface::Glyph => include_str!("shaders/glyph.wgsl"),
            },
        ];
        match custom {
            Some(shader) => (
                [&shader.source, "\n", Shader::CONTRACT, &reserved(&ours.concat())].concat(),
                Shader::RESERVED,
            ),
            None => (ours.concat(), ""),
        }
    }
}

/// Moves everything that we declare out of the way of a project's own names.
fn reserved(source: &str) -> String {
    let is_separator = |c: char| !c.is_ascii_alphanumeric() && c != '_';
    let declared = source.lines().filter(|line| !line.starts_with([' ', '/'])).filter_map(|line| {
        let mut words = line
            .split(is_separator)
            .skip_while(|word| !matches!(*word, "fn" | "struct" | "const" | "var"));
        words.find(|word| !matches!(*word, "" | "fn" | "struct" | "const" | "var" | "uniform"))
    });
    let declared: BTreeSet<_> = declared.filter(|name| !OFFERED.contains(name)).collect();
    let pieces = source.split_inclusive(is_separator);
    pieces
        .flat_map(|piece| {
            [
                if declared.contains(piece.trim_end_matches(is_separator)) {
                    Shader::RESERVED
                } else {
                    ""
                },
                piece,
            ]
        })
        .collect()
}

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
    pub(crate) lit_from_base: bool,
    pub(crate) normal_mapped: bool,
    /// Whether the shadows of clouds fall on it.
    pub(crate) clouded: bool,
    /// Whether it is dimmed where a viewer cannot see it.
    pub(crate) sighted: bool,
    /// Whether its mask is inverted, if it has one.
    pub(crate) mask: Option<bool>,
}

impl Program {
    /// The text, and what the names of its entry points start with. Each switch is a constant, so
    /// a plain sprite pays for nothing that it does not use.
    pub(crate) fn source(&self, custom: Option<&Shader>) -> (String, &'static str) {
        let switches = [
            ("LIT", self.lit),
            ("LIT_FROM_BASE", self.lit_from_base),
            ("CLOUDED", self.clouded),
            ("SIGHTED", self.sighted),
            ("NORMAL_MAPPED", self.normal_mapped),
            ("MASKED", self.mask.is_some()),
            ("INVERTED", self.mask == Some(true)),
            ("ADDITIVE", self.blend == Blend::Additive),
            ("PREMULTIPLIED", self.blend == Blend::Premultiplied),
            ("REPLACING", self.blend == Blend::Opaque),
            ("SOLID", self.blend == Blend::Solid),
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
            Some(shader) => {
                let ours = reserved(&ours.concat());
                (
                    [&unshadowing(&shader.source, &ours), "\n", Shader::CONTRACT, &ours].concat(),
                    Shader::RESERVED,
                )
            }
            None => (ours.concat(), ""),
        }
    }
}

/// Moves everything that we declare out of the way of a project's own names.
fn reserved(source: &str) -> String {
    let declared = source.lines().filter(|line| !line.starts_with([' ', '/'])).filter_map(|line| {
        let mut words = line
            .split(is_separator)
            .skip_while(|word| !matches!(*word, "fn" | "struct" | "const" | "var"));
        words.find(|word| !matches!(*word, "" | "fn" | "struct" | "const" | "var" | "uniform"))
    });
    prefixed(source, Shader::RESERVED, &declared.filter(|name| !OFFERED.contains(name)).collect())
}

/// A project may declare its own `step` or `saturate`, which would replace the built-in one for our
/// code too. So it is renamed.
fn unshadowing(theirs: &str, ours: &str) -> String {
    let mut in_comment = 0_usize;
    let code = theirs.lines().map(|line| line.split("//").next().unwrap_or_default());
    let (mut depth, mut last, mut declared) = (0, "", BTreeSet::new());
    for line in code {
        let mut before = ' ';
        for piece in line.split_inclusive(is_separator) {
            let (word, end) =
                (piece.trim_end_matches(is_separator), piece.chars().last().unwrap_or(' '));
            if in_comment == 0 && !word.is_empty() {
                let is_name =
                    depth == 0 && matches!(last, "fn" | "struct" | "const" | "alias" | "private");
                if is_name && word != "sprite_shader" {
                    declared.insert(word);
                }
                last = word;
            }
            match (if word.is_empty() { before } else { ' ' }, end) {
                ('/', '*') => in_comment += 1,
                ('*', '/') => in_comment = in_comment.saturating_sub(1),
                (_, '{') if in_comment == 0 => depth += 1,
                (_, '}') if in_comment == 0 => depth -= 1,
                _ => {}
            }
            before = end;
        }
    }
    let called = ours.split_inclusive(is_separator).filter_map(|piece| piece.strip_suffix('('));
    prefixed(
        theirs,
        &format!("{}own_", Shader::RESERVED),
        &called.filter(|name| declared.contains(name)).collect(),
    )
}

fn prefixed(source: &str, prefix: &str, names: &BTreeSet<&str>) -> String {
    let before = |piece: &str| {
        if names.contains(piece.trim_end_matches(is_separator)) { prefix } else { "" }
    };
    source.split_inclusive(is_separator).flat_map(|piece| [before(piece), piece]).collect()
}

fn is_separator(c: char) -> bool {
    !c.is_ascii_alphanumeric() && c != '_'
}

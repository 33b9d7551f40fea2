//! Indexed art: painted in the sprite bank's colours, and shown on a layer in the background bank's.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use glam::IVec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{MapArt, ProjectedMap};
use crate::components::prelude::*;
use crate::fields::{Described, Shape};
use crate::{Problem, Region};

/// The colours of indexed art. Each list starts from index 1, since index 0 is transparent.
#[fields]
pub(super) struct Banks {
    /// The colours that the art is painted in, as `#rrggbb`.
    #[field(required)]
    sprite: Vec<Rgb>,
    /// The colours that a layer shows in their place.
    #[field(required)]
    pub(super) background: Vec<Rgb>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
pub(super) struct Rgb(pub(super) [u8; 3]);

impl ProjectedMap {
    pub(super) fn apply_banks(&mut self, binder: &mut Binder<'_>) {
        let Some(Banks { sprite, background }) = self.palettes.as_deref() else { return };
        let rule = format_args!("have as many colours as `sprite`, which has {}", sprite.len());
        binder.require(sprite.len() == background.len(), &["palettes", "background"], rule);
        let pairs = || sprite.iter().zip(background);
        let swaps: BTreeMap<_, _> = pairs().map(|(from, to)| (from.0, to.0)).collect();
        let is_plain = pairs().all(|(from, to)| swaps[&from.0] == to.0);
        binder.require(
            is_plain,
            &["palettes", "sprite"],
            "not repeat a colour where `background` differs",
        );
        // A missing image has been reported, and its stand-in is in no bank.
        for (id, art) in
            self.art.iter().enumerate().filter(|(_, art)| art.texture != Region::default().texture)
        {
            let (start, size) = (art.extent.start, art.extent.size());
            let stray =
                (0..size.x * size.y).map(|at| IVec2::new(at % size.x, at / size.x)).find_map(
                    |at| {
                        let [colour @ .., alpha] = art.texel(binder.assets, start + at);
                        (alpha != 0 && (alpha != u8::MAX || !swaps.contains_key(&colour)))
                            .then_some((at, Rgb(colour), alpha))
                    },
                );
            if let Some((at, colour, alpha)) = stray {
                let problem = Problem::invalid(format!(
                    "pixel {at} of tile {id} is {colour} with alpha {alpha}, which is not in the sprite bank"
                ));
                binder.refuse(
                    &["tiles", &id.to_string(), "texture"],
                    problem.help(
                        "indexed art is either clear, or opaque in a colour of `palettes.sprite`",
                    ),
                );
            }
        }
        let Some((at, (from, to))) =
            pairs().enumerate().find(|(_, (from, to))| from != to).filter(|_| binder.usable)
        else {
            return;
        };
        let problem = Problem::warning(format!(
            "its palette banks disagree: colour {} is {from} on a sprite and {to} on a layer",
            at + 1
        ));
        binder.report(
            &["palettes", "background", &at.to_string()],
            problem
                .note("so the same art changes colour when it moves between a sprite and a layer"),
        );
        let mut made = BTreeMap::new();
        let recolour = |art: &MapArt| {
            if art.as_sprite == Region::default().texture {
                return *art;
            }
            let texture = *made.entry(art.as_sprite).or_insert_with(|| {
                binder.assets.recoloured(art.as_sprite, &swaps).unwrap_or_else(|problem| {
                    binder.report(&["palettes"], problem);
                    art.as_sprite
                })
            });
            MapArt { texture, ..*art }
        };
        self.art = self.art.iter().map(recolour).collect::<Arc<_>>();
    }
}

impl Described for Rgb {
    fn shape() -> Shape {
        Shape::Text
    }
}

impl TryFrom<String> for Rgb {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let digits = text.strip_prefix('#').filter(|digits| {
            digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit())
        });
        let [_, colour @ ..] = digits
            .and_then(|digits| u32::from_str_radix(digits, 16).ok())
            .ok_or_else(|| format!("expected a colour such as \"#1a2b3c\", found {text:?}"))?
            .to_be_bytes();
        Ok(Self(colour))
    }
}

impl From<Rgb> for String {
    fn from(colour: Rgb) -> Self {
        colour.to_string()
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

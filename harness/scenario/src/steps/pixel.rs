//! `pixel`: the colour of one pixel.

use gullin_decay::Value;
use gullin_world::Problem;
use schemars::JsonSchema;
use serde::Deserialize;

use super::StepTable;
use crate::Evidence;
use crate::action::{Check, Judging};
use crate::descriptor::{Descriptor, Role, keys};
use crate::judge::Judge;
use crate::read::{OneOrMany, Reader, check_in_frame};

keys! {
    /// One pixel's colour, within one level.
    pixel: OneOrMany<PixelTable> where !is_empty(),
}

pub(super) const STEPS: &[Descriptor] = &[Descriptor::new("pixel", Role::Check, read)];

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct PixelTable {
    at: [u32; 2],
    is: String,
}

#[derive(Debug)]
struct Pixel {
    at: [u32; 2],
    colour: [u8; 4],
}

fn read(reader: &mut Reader<'_>, table: &mut StepTable) {
    reader.each(table.pixel.pixel.take(), |reader, PixelTable { at, is }| {
        check_in_frame(at, reader.input.viewport)?;
        let colour = Value::color_from_hex(&is).ok_or_else(|| {
            Problem::invalid(format!("`{is}` is not a colour"))
                .help("write it as \"#rrggbb\" or \"#rrggbbaa\"")
        })?;
        reader
            .add_check(Pixel { at, colour: colour.map(|channel| (channel * 255.0).round() as u8) });
        Ok(())
    });
}

impl Check for Pixel {
    fn judge<'f>(&'f self, judge: &'f mut Judge<'_, '_>) -> Judging<'f> {
        Box::pin(async move {
            if judge.options.skips_pixels {
                return Ok(());
            }
            let Self { at: at @ [x, y], colour } = *self;
            let picture = judge.picture().await?;
            let actual = picture.image[(x, y)].0;
            let evidence = Evidence::Pixel { at, picture: &picture };
            if (0..4).any(|channel| actual[channel].abs_diff(colour[channel]) > 1) {
                let message = format!("pixel ({x}, {y}) is {}, not {}", hex(actual), hex(colour));
                judge.fail_with(Problem::invalid(message), None, evidence);
            } else {
                judge.pass_with(evidence);
            }
            Ok(())
        })
    }
}

fn hex(colour: [u8; 4]) -> String {
    let rgba = u32::from_be_bytes(colour);
    if colour[3] == u8::MAX { format!("#{:06x}", rgba >> 8) } else { format!("#{rgba:08x}") }
}

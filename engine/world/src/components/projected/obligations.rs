//! The six things that a producer of projected maps must get right.

use glam::IVec2;
use gullin_grid::DrawOrder;

use super::{Binder, ProjectedMap};
use crate::Problem;

#[derive(Clone, Copy)]
enum Obligation {
    OneBasedIds = 1,
    EmptySlot,
    ParallelFeet,
    OneProjection,
    CellStride,
    PainterOrder,
}

impl Obligation {
    fn broken(self, binder: &mut Binder<'_>, field: &[&str], cause: &str, help: &str) {
        let name = match self {
            Self::OneBasedIds => "tile ids start at 1",
            Self::EmptySlot => "slot 0 exists, and has no extent",
            Self::ParallelFeet => "`foot_y` has one entry for each slot",
            Self::OneProjection => "all layers share one projection",
            Self::CellStride => "`tile_size` is the stride of a cell",
            Self::PainterOrder => "row by row is painter's order",
        };
        let problem =
            Problem::invalid(format!("it breaks obligation {} ({name}): {cause}", self as u8));
        binder.refuse(field, problem.help(help));
    }
}

impl ProjectedMap {
    pub(super) fn check_obligations(&self, binder: &mut Binder<'_>) {
        let has_geometry = binder.usable;
        let (slots, has_slot_zero) = (self.tiles.len(), self.check_slot_zero(binder));
        for (at, layer) in self.layers.iter().enumerate() {
            let at = &at.to_string();
            if let Some(stray) =
                layer.indices.iter().position(|&id| has_slot_zero && usize::from(id) >= slots)
            {
                let cause = format!("there is no tile {}", layer.indices[stray]);
                let help = format!("an id is from 1 to {}, or 0 for no tile", slots - 1);
                Obligation::OneBasedIds.broken(
                    binder,
                    &["layers", at, "indices", &stray.to_string()],
                    &cause,
                    &help,
                );
            }
            if layer.projection.is_some() {
                let cause = format!("layer `{}` has its own", layer.name);
                Obligation::OneProjection.broken(
                    binder,
                    &["layers", at, "projection"],
                    &cause,
                    "remove it; to shift a layer, give it an `offset`",
                );
            }
        }
        if let Some(feet) = self.foot_y.as_ref().filter(|feet| feet.len() != slots) {
            let cause = format!("it has {} for {slots} slots", feet.len());
            Obligation::ParallelFeet.broken(
                binder,
                &["foot_y"],
                &cause,
                "count slot 0 too, or leave it out for feet of 0",
            );
        }
        let stride = self.projection.stride();
        if has_geometry && self.tile_size != stride {
            let cause = format!("it is {}, and this projection's is {stride}", self.tile_size);
            Obligation::CellStride.broken(
                binder,
                &["tile_size"],
                &cause,
                &format!("write {stride}; the size of the art comes from each tile"),
            );
        }
        let is_proven = self.projection.row_major_is_painter_order() || self.art_fits_cells();
        if binder.usable && self.order == DrawOrder::RowMajor && !is_proven {
            let cause = format!(
                "art of {} overlaps cells of {stride}, and the axes do not both go down the screen",
                self.extent.size()
            );
            let help = "keep the art inside its cell, or say which `order` you mean, such as \"right_down\"";
            Obligation::PainterOrder.broken(binder, &["projection"], &cause, help);
        }
    }

    /// Checks slot 0, which stands for an empty cell. Art that is only in slot 0 means that the
    /// author counted tiles from 0. Art that another slot has too is only a filler.
    fn check_slot_zero(&self, binder: &mut Binder<'_>) -> bool {
        let Some((first, others)) = self.tiles.split_first() else {
            Obligation::EmptySlot.broken(
                binder,
                &["tiles"],
                "there are no slots",
                "begin `tiles` with {}",
            );
            return false;
        };
        let art = self.art[0];
        let size = art.extent.size();
        let is_blank = (0..size.x * size.y).all(|at| {
            art.texel(binder.assets, art.extent.start + IVec2::new(at % size.x, at / size.x))[3]
                == 0
        });
        let is_empty = first.texture.is_empty()
            && first.frames.is_empty()
            && first.flags.is_empty()
            && first.tags.is_empty();
        if is_empty {
            return true;
        }
        if is_blank || others.iter().any(|other| other.texture == first.texture) {
            Obligation::EmptySlot.broken(
                binder,
                &["tiles", "0"],
                "it holds a blank tile, or a copy of another",
                "make it {}",
            );
        } else {
            let cause = format!("`{}` is in slot 0, which is never drawn", first.texture);
            Obligation::OneBasedIds.broken(
                binder,
                &["tiles", "0"],
                &cause,
                "put {} before it, and add 1 to each id",
            );
        }
        false
    }
}

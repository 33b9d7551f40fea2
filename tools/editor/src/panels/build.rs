//! The tools for grids, and what they paint with.

use std::collections::BTreeMap;
use std::sync::Arc;

use egui::{Align2, Color32, DragValue, FontId, ScrollArea, Sense, TextureHandle, Ui, vec2};
use gullin_frame::{TexelRect, Texture, TextureId};
use gullin_grid::{Face, Look};
use gullin_world::components::{TileVolume, Tilemap, VoxelWorld};
use gullin_world::{EntityId, FileKind, World};

use crate::graphics::{fitted, share_of, upload_texture};
use crate::theme;
use crate::workspace::{Brush, Tool, Workspace};

const SWATCH: f32 = 58.0;

#[derive(Default)]
pub(super) struct Build {
    /// The textures that have been given to egui. Each is kept with its original, whose address is its key.
    uploaded: BTreeMap<usize, (Arc<Texture>, TextureHandle)>,
}

/// One thing to paint with.
struct Swatch {
    name: String,
    is_terrain: bool,
    art: Option<(TextureId, TexelRect)>,
}

impl Build {
    pub(super) fn ui(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let Some((world, grid)) = workspace.world().zip(workspace.grid()) else {
            return theme::hint(
                ui,
                "These tools work on a grid, a tilemap or a voxel world. Add one from the Create menu.",
            );
        };
        self.uploaded.retain(|_, (texture, _)| Arc::strong_count(texture) > 1);
        let (mut tool, mut brush) =
            (workspace.tool, Brush { grid: world.label(grid), ..workspace.brush.clone() });
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.strong(format!("Building on {}", brush.grid));
            ui.horizontal_wrapped(|ui| {
                for offered in Tool::OF_GRIDS.into_iter().filter(|tool| tool.suits(world, grid)) {
                    let button =
                        ui.add(egui::Button::new(offered.name()).selected(tool == offered));
                    if button.on_hover_text(offered.hint()).clicked() {
                        tool = offered;
                    }
                }
            });
            theme::hint(
                ui,
                if tool.is_for_grids() {
                    tool.hint()
                } else {
                    "Choose a tool, and use it in the Scene view."
                },
            );
            options(ui, tool, &mut brush, world.get::<TileVolume>(grid).is_some());
            ui.separator();
            match tool {
                Tool::Place => {
                    for prefab in workspace.project.files_of(FileKind::Prefab) {
                        ui.selectable_value(
                            &mut brush.prefab,
                            prefab.to_string(),
                            prefab.file_name(),
                        );
                    }
                }
                Tool::Wall => {}
                Tool::Pin => looks(ui, world, grid, &mut brush),
                _ => self.palette(ui, world, swatches(world, grid), &mut tool, &mut brush),
            }
        });
        if (tool, &brush) != (workspace.tool, &workspace.brush) {
            (workspace.tool, workspace.brush) = (tool, brush);
            ui.ctx().request_repaint();
        }
    }

    fn palette(
        &mut self,
        ui: &mut Ui,
        world: &World,
        mut swatches: Vec<Swatch>,
        tool: &mut Tool,
        brush: &mut Brush,
    ) {
        let takes_terrains = !matches!(tool, Tool::AddBlock | Tool::Level);
        swatches.retain(|swatch| takes_terrains || !swatch.is_terrain);
        // A sheet's sprites are often numbered, and 10 belongs after 9.
        swatches.sort_by_key(|swatch| (!swatch.is_terrain, swatch.name.parse::<u32>().ok()));
        if !swatches.iter().any(|swatch| swatch.name == brush.name) {
            brush.name = swatches.first().map(|swatch| swatch.name.clone()).unwrap_or_default();
        }
        if swatches.is_empty() {
            return theme::hint(
                ui,
                "There is nothing to paint with. A tilemap needs a texture with a sheet: double-click an image to give it one.",
            );
        }
        let chosen = swatches.iter().position(|swatch| swatch.name == brush.name);
        for (title, is_terrain) in [("Terrains", true), ("Tiles", false)] {
            let of_kind: Vec<_> = swatches
                .iter()
                .enumerate()
                .filter(|(_, swatch)| swatch.is_terrain == is_terrain)
                .collect();
            if !of_kind.is_empty() {
                ui.label(title);
            }
            ui.horizontal_wrapped(|ui| {
                for (position, swatch) in of_kind {
                    if self.swatch(ui, world, swatch, chosen == Some(position)).clicked() {
                        brush.name.clone_from(&swatch.name);
                        *tool = if takes_terrains { Tool::Paint } else { *tool };
                    }
                }
            });
        }
    }

    fn swatch(
        &mut self,
        ui: &mut Ui,
        world: &World,
        swatch: &Swatch,
        is_chosen: bool,
    ) -> egui::Response {
        let (rect, response) = ui.allocate_exact_size(vec2(SWATCH, SWATCH), Sense::click());
        let name =
            format!("{} {}", if swatch.is_terrain { "Terrain" } else { "Tile" }, swatch.name);
        response
            .widget_info(|| egui::WidgetInfo::selected(egui::Role::Button, true, is_chosen, &name));
        let painter = ui.painter_at(rect);
        painter.rect_filled(
            rect,
            4.0,
            if is_chosen { ui.visuals().selection.bg_fill } else { theme::RAISED },
        );
        if let Some((texture, part)) = swatch.art.and_then(|(texture, part)| {
            Some((world.assets().textures().get(texture.0 as usize)?, part))
        }) {
            let upload = || (texture.clone(), upload_texture(ui.ctx(), texture));
            let (_, handle) =
                self.uploaded.entry(Arc::as_ptr(texture).addr()).or_insert_with(upload);
            let place = fitted(
                vec2(part.width, part.height).abs(),
                rect.with_max_y(rect.bottom() - 13.0).shrink(4.0),
            );
            painter.image(handle.id(), place, share_of(texture, part), Color32::WHITE);
        }
        painter.text(
            rect.center_bottom() - vec2(0.0, 2.0),
            Align2::CENTER_BOTTOM,
            &swatch.name,
            FontId::proportional(11.0),
            Color32::WHITE,
        );
        response.on_hover_text(name)
    }
}

fn options(ui: &mut Ui, tool: Tool, brush: &mut Brush, is_volume: bool) {
    ui.horizontal_wrapped(|ui| {
        if matches!(tool, Tool::Paint | Tool::Erase | Tool::Raise | Tool::Lower | Tool::Level) {
            ui.checkbox(&mut brush.is_rectangle, "Rectangle");
        }
        if tool == Tool::Level {
            ui.checkbox(&mut brush.empties, "Empty the blocks");
        }
    });
    ui.horizontal_wrapped(|ui| {
        if is_volume || tool == Tool::Level {
            ui.add(
                DragValue::new(&mut brush.level)
                    .prefix("level ")
                    .speed(0.05)
                    .range(-1_000_000..=1_000_000),
            )
            .accessible_name("Working level");
        }
        if is_volume {
            ui.checkbox(&mut brush.hides_above, "Hide above");
            ui.checkbox(&mut brush.hides_below, "Hide below");
        }
    });
    if is_volume {
        let doc = "Stands an actor on every floor, and marks where ground is drawn over it: amber in a wall's corner, and otherwise red. The actor is like the selected sprite.";
        ui.checkbox(&mut brush.shows_ordering, "Show ordering").on_hover_text(doc);
    }
    let doc = "Marks each side that a path cannot leave a cell by: red for a wall, and otherwise amber. It goes by the selected entity's gait and footprint.";
    ui.checkbox(&mut brush.shows_navigation, "Show navigation").on_hover_text(doc);
}

/// The looks that a block can be pinned to: any tile's variants by name, and the tiles themselves.
fn looks(ui: &mut Ui, world: &World, grid: EntityId, brush: &mut Brush) {
    let Some(palette) = world.get::<TileVolume>(grid).map(|volume| volume.volume().palette())
    else {
        return;
    };
    let all_looks = palette
        .names()
        .filter_map(|name| palette.id(name))
        .flat_map(|tile| palette.tile(tile).looks.iter().enumerate());
    let variants: std::collections::BTreeSet<_> =
        all_looks.map(|(number, look)| look.name.clone().unwrap_or(number.to_string())).collect();
    ui.selectable_value(&mut brush.look, String::new(), "Let the hash choose");
    for (title, names) in [
        ("Variants", variants.into_iter().collect()),
        ("As another tile", palette.names().map(str::to_owned).collect::<Vec<_>>()),
    ] {
        ui.label(title);
        ui.horizontal_wrapped(|ui| {
            for name in names {
                ui.selectable_value(&mut brush.look, name.clone(), name);
            }
        });
    }
}

fn swatches(world: &World, grid: EntityId) -> Vec<Swatch> {
    let swatch = |name: &str, is_terrain, art| Swatch { name: name.to_owned(), is_terrain, art };
    if let Some(map) = world.get::<Tilemap>(grid) {
        return map
            .brushes()
            .iter()
            .map(|brush| swatch(&brush.name, brush.is_terrain, Some((map.texture(), brush.art))))
            .collect();
    }
    let top = |looks: &[Look]| {
        [Face::Top, Face::South].into_iter().find_map(|face| looks.first()?.picture(face))
    };
    if let Some(voxels) = world.get::<VoxelWorld>(grid) {
        let blocks = voxels.terrain().blocks();
        let art = |name| {
            let picture = top(&blocks.tile(blocks.voxel(name)?)?.looks)?;
            let region = voxels.art().pictures.get(picture as usize)?.at(0.0);
            Some((region.texture, region.rect))
        };
        return blocks
            .names()
            .filter(|name| !name.is_empty())
            .map(|name| swatch(name, false, art(name)))
            .collect();
    }
    let Some(volume) = world.get::<TileVolume>(grid) else { return Vec::new() };
    let palette = volume.volume().palette();
    let art = |tile| {
        top(&palette.tile(tile).looks)
            .map(|picture| volume.picture(picture))
            .map(|region| (region.texture, region.rect))
    };
    let terrains = palette.terrain_names().map(|name| {
        swatch(name, true, palette.terrain(name).and_then(|terrain| art(terrain.surface)))
    });
    terrains
        .chain(palette.names().map(|name| swatch(name, false, palette.id(name).and_then(art))))
        .collect()
}

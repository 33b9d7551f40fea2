//! Deriving a normal map from a sprite, under a light that follows the pointer.

use egui::{Color32, Sense, Slider, TextureHandle, Ui};
use glam::Vec3;
use gullin_world::{AssetId, Problem, Relief};
use image::RgbaImage;

use super::{checkerboard, chosen_image};
use crate::graphics::{WHOLE, fitted, upload};
use crate::panels::Cached;
use crate::project::write_new;
use crate::theme;
use crate::workspace::Workspace;

/// The lit picture is at most this many pixels on a side, so that it keeps up with the pointer.
const PREVIEW_SIDE: u32 = 384;

pub(crate) struct NormalMapper {
    relief: Relief,
    /// Where the light is, as shares of the image from its top left.
    light: egui::Vec2,
    derived: Cached<(u64, AssetId, Relief), Result<Derived, Problem>>,
}

struct Derived {
    image: RgbaImage,
    map: RgbaImage,
    shown_map: TextureHandle,
    lit: Cached<egui::Vec2, TextureHandle>,
}

impl Default for NormalMapper {
    fn default() -> Self {
        Self {
            relief: Relief { bevel: 4, detail: 2.0, strength: 1.0, is_tile: false },
            light: egui::vec2(0.2, 0.1),
            derived: Cached::default(),
        }
    }
}

impl NormalMapper {
    pub(crate) fn ui(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let Some(id) = chosen_image(workspace) else {
            return theme::hint(ui, "Choose an image in the Project panel.");
        };
        let Relief { bevel, detail, strength, is_tile } = &mut self.relief;
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().slider_width = 70.0;
            ui.label("Bevel");
            ui.name_inputs("Bevel", |ui| ui.add(Slider::new(bevel, 0..=32)))
                .on_hover_text("Over how many pixels a sprite rounds off towards its outline.");
            ui.label("Detail");
            ui.name_inputs("Detail", |ui| ui.add(Slider::new(detail, -8.0..=8.0)))
                .on_hover_text("How many pixels higher white stands than black.");
            ui.label("Strength");
            ui.name_inputs("Strength", |ui| ui.add(Slider::new(strength, 0.0..=4.0)))
                .on_hover_text("What every slope is multiplied by.");
            ui.checkbox(is_tile, "Tiles")
                .on_hover_text("Do not round sprites off at the edges of their rectangles.");
        });
        let (project, relief) = (&workspace.project, self.relief);
        let derive = || {
            let image = project.image(&id)?;
            let map = relief.normal_map(&image, project.sheet_of(&id).as_ref());
            Ok(Derived { shown_map: upload(ui.ctx(), &map), image, map, lit: Cached::default() })
        };
        let derived = match self.derived.get((project.revision, id.clone(), relief), derive) {
            Ok(derived) => derived,
            Err(problem) => return theme::error(ui, problem),
        };
        let source = project.path_of(&id);
        let name = format!("{}_n.png", source.file_stem().unwrap_or_default().to_string_lossy());
        if ui.button(format!("Write {name}")).clicked() {
            let mut png = std::io::Cursor::new(Vec::new());
            let encoded = derived
                .map
                .write_to(&mut png, image::ImageFormat::Png)
                .map_err(|error| Problem::invalid(error.to_string()));
            if workspace.report(
                encoded.and_then(|()| write_new(&source.with_file_name(&name), png.get_ref())),
            ) {
                workspace
                    .console
                    .say(format!("Wrote {name}. Give it to a sprite as its normal map."));
                workspace.reread_files();
            }
        }
        let (left, right) = ui.available_rect_before_wrap().split_left_right_at_fraction(0.5);
        let [left, right] =
            [left, right].map(|half| fitted(derived.shown_map.size_vec2(), half.shrink(4.0)));
        if let Some(pointer) =
            ui.interact(left, ui.scope_id().with("lit"), Sense::hover()).hover_pos()
        {
            self.light = (pointer - left.min) / left.size();
        }
        let lit = derived
            .lit
            .get(self.light, || upload(ui.ctx(), &lit(&derived.image, &derived.map, self.light)));
        checkerboard(ui.painter(), left);
        ui.painter().image(lit.id(), left, WHOLE, Color32::WHITE);
        ui.painter().image(derived.shown_map.id(), right, WHOLE, Color32::WHITE);
    }
}

/// An image as it looks under one white light, which is a third of its size above it.
fn lit(image: &RgbaImage, map: &RgbaImage, light: egui::Vec2) -> RgbaImage {
    let (width, height) = image.dimensions();
    let (every, longest) = (width.max(height).div_ceil(PREVIEW_SIDE), width.max(height) as f32);
    RgbaImage::from_fn(width.div_ceil(every), height.div_ceil(every), |x, y| {
        let (x, y) = (x * every, y * every);
        let ([red, green, blue, _], [r, g, b, alpha]) =
            (map.get_pixel(x, y).0, image.get_pixel(x, y).0);
        let normal = Vec3::from([red, green, blue].map(f32::from)) / 127.5 - 1.0;
        let to_light = Vec3::new(
            light.x * width as f32 - x as f32,
            y as f32 - light.y * height as f32,
            longest / 3.0,
        )
        .normalize();
        let colour = egui::Rgba::from(Color32::from_rgb(r, g, b))
            * (0.08 + 1.4 * normal.dot(to_light).max(0.0));
        let [r, g, b, _] =
            Color32::from(egui::Rgba::from_rgb(colour.r(), colour.g(), colour.b())).to_array();
        image::Rgba([r, g, b, alpha])
    })
}

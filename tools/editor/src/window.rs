//! The window around the editor.

use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

use crate::Editor;

/// Why the editor could not start.
#[derive(Debug, thiserror::Error)]
pub enum WindowError {
    /// There is no folder for the layout and for unsaved work.
    #[error("cannot find your home folder, where the editor keeps its layout and unsaved work")]
    NoHome,
    /// There is no display, or no graphics adapter for it.
    #[error("cannot open the editor's window: {0}")]
    NoWindow(String),
}

/// Shows the editor until its window is closed. It opens `path` if that is given, and otherwise
/// offers the recent projects.
pub fn run(path: Option<&Path>) -> Result<(), WindowError> {
    let folder = state_folder().ok_or(WindowError::NoHome)?;
    let viewport = egui::ViewportBuilder::default()
        .with_inner_size([1280.0, 800.0])
        .with_min_inner_size([800.0, 500.0]);
    let options = eframe::NativeOptions { viewport, dithering: false, ..Default::default() };
    let start: eframe::AppCreator<'_> = Box::new(|creation| {
        let graphics = creation.wgpu_render_state.clone().ok_or("there is no graphics device")?;
        let mut editor = Editor::new(&creation.egui_ctx, graphics, &folder)?;
        if let Some(path) = path {
            editor.open(path);
        }
        Ok(Box::new(Window(editor)))
    });
    eframe::run_native("Gullin", options, start)
        .map_err(|error| WindowError::NoWindow(error.to_string()))
}

fn state_folder() -> Option<PathBuf> {
    Some(etcetera::choose_base_strategy().ok()?.data_dir().join("gullin-editor"))
}

struct Window(Editor);

impl eframe::App for Window {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.0.ui(ui);
    }
}

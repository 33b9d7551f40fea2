//! A look at the chosen file: an image, a text, a sound or a font.

use egui::{Color32, RichText, ScrollArea, TextureHandle, Ui};
use gullin_host::Speaker;
use gullin_player::Sound;
use gullin_sim::AudioIntent;
use gullin_world::{AssetId, FileKind, Problem};

use super::checkerboard;
use crate::graphics::{Graphics, WHOLE, fitted, upload};
use crate::panels::Cached;
use crate::project::Project;
use crate::scene_view::Viewer;
use crate::theme;
use crate::workspace::Workspace;

pub(crate) struct Preview {
    viewer: Viewer,
    content: Cached<(u64, AssetId), Result<Content, Problem>>,
    /// The line that the text was last scrolled to.
    shown_line: Option<(AssetId, Option<usize>)>,
    sound: Option<Sound>,
}

enum Content {
    Image(TextureHandle, [u32; 2]),
    Lines(Vec<String>),
    Sound,
    /// A font or a model, which is shown by drawing a small scene with it.
    Drawn(Box<gullin_session::Session>),
}

impl Content {
    fn read(project: &Project, id: &AssetId, context: &egui::Context) -> Result<Self, Problem> {
        let components = match id.kind() {
            Some(FileKind::Image | FileKind::Aseprite) => {
                return project
                    .image(id)
                    .map(|image| Self::Image(upload(context, &image), image.dimensions().into()));
            }
            Some(FileKind::Sound) => return Ok(Self::Sound),
            Some(FileKind::Font) => {
                serde_json::json!({ "sindri.ui.text": { "font": id.as_str(), "font_size": 0.16, "line_height": 0.22, "text": "Sphinx of black quartz,\njudge my vow.\n0123456789" } })
            }
            Some(FileKind::Model) => {
                serde_json::json!({ "sindri.model": { "asset": id.as_str() } })
            }
            _ => {
                return Ok(Self::Lines(
                    project
                        .assets
                        .text(id)?
                        .text()
                        .lines()
                        .map(|line| line.chars().take(400).collect())
                        .collect(),
                ));
            }
        };
        let sun = serde_json::json!({ "id": "sun", "transform_3d": { "rotation": [-0.4, 0.1, 0.05, 0.91] },
            "components": { "sindri.light": {}, "sindri.environment": { "ambient_intensity": 0.35 } } });
        let scene = serde_json::json!({ "format_version": 10, "entities": [{ "id": "shown", "components": components }, sun] });
        let scene = gullin_world::SceneDocument::parse(gullin_world::SourceFile::new(
            id.as_str(),
            scene.to_string(),
        ))?;
        let mut options = gullin_session::SessionOptions::default();
        options.code = Some(project.code.clone());
        let mut session = gullin_session::Session::load(&scene, project.assets.clone(), options)
            .map_err(|mut problems| problems.0.swap_remove(0))?;
        session
            .take_problems()
            .into_iter()
            .find(|problem| !problem.is_warning())
            .map_or(Ok(Self::Drawn(Box::new(session))), Err)
    }
}

impl Preview {
    pub(crate) fn new(graphics: &std::rc::Rc<Graphics>) -> Self {
        Self {
            viewer: Viewer::new(graphics),
            content: Cached::default(),
            shown_line: None,
            sound: None,
        }
    }

    pub(crate) fn ui(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let Some((id, line)) = workspace.chosen.clone() else {
            return theme::hint(ui, "Choose a file in the Project panel.");
        };
        let is_new = self.shown_line.replace((id.clone(), line)) != Some((id.clone(), line));
        ui.horizontal(|ui| {
            ui.strong(id.as_str());
            if ui
                .button("Open in another program")
                .on_hover_text("The editor takes up each change that is saved there.")
                .clicked()
            {
                workspace.open_elsewhere(&workspace.project.path_of(&id));
            }
        });
        match self.content.get((workspace.project.revision, id.clone()), || {
            Content::read(&workspace.project, &id, ui.ctx())
        }) {
            Err(problem) => theme::error(ui, problem),
            Ok(Content::Image(texture, [width, height])) => {
                ui.weak(format!("{width} × {height} pixels"));
                let rect = fitted(texture.size_vec2(), ui.available_rect_before_wrap());
                checkerboard(ui.painter(), rect);
                ui.painter().image(texture.id(), rect, WHOLE, Color32::WHITE);
            }
            Ok(Content::Lines(lines)) => text(ui, lines, line, is_new),
            Ok(Content::Drawn(session)) => self.viewer.ui(ui, session, is_new),
            Ok(Content::Sound) => {
                let play = AudioIntent::Play {
                    clip: id.as_str().into(),
                    bus: "effects".into(),
                    volume: 1.0,
                    looped: false,
                    source: None,
                };
                let (listens, stops) = ui
                    .horizontal(|ui| {
                        (ui.button("Listen").clicked(), ui.button("Silence").clicked())
                    })
                    .inner;
                if listens || stops {
                    let (sound, intents) =
                        (self.sound.get_or_insert_with(Sound::open), [AudioIntent::StopAll, play]);
                    sound.forget_clips();
                    for problem in sound
                        .carry_out(&intents[..1 + usize::from(listens)], &workspace.project.assets)
                    {
                        workspace.console.report(problem);
                    }
                }
            }
        }
    }
}

/// Numbered lines, with one of them marked.
fn text(ui: &mut Ui, lines: &[String], marked: Option<usize>, scrolls: bool) {
    ui.spacing_mut().item_spacing.y = 0.0;
    let (height, mut area) =
        (ui.text_style_height(&egui::TextStyle::Monospace), ScrollArea::both().auto_shrink(false));
    if scrolls {
        area = area.vertical_scroll_offset(marked.unwrap_or(0).saturating_sub(5) as f32 * height);
    }
    area.show_rows(ui, height, lines.len(), |ui, visible| {
        for position in visible {
            let text =
                RichText::new(format!("{:>4}  {}", position + 1, lines[position])).monospace();
            let text = if marked == Some(position + 1) {
                text.background_color(theme::RED.gamma_multiply(0.35)).strong()
            } else {
                text
            };
            ui.add(egui::Label::new(text).extend());
        }
    });
}

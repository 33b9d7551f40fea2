//! The Particle Lab: one emitter, run and drawn by the engine while its form is changed.

use std::rc::Rc;

use egui::{Color32, ScrollArea, Sense, TextEdit, Ui, vec2};
use gullin_draw::{DrawOptions, Drawer};
use gullin_host::{LabPicture, LabSetup, ParticleLab};
use gullin_world::Problem;
use gullin_world::components::ComponentType;
use gullin_world::edit::{Edit, Set};
use serde_json::{Value, json};

use crate::form::{Form, Row};
use crate::graphics::{Canvas, Graphics, WHOLE, viewport_of};
use crate::theme;
use crate::workspace::Workspace;

const KEY: &str = ParticleLab::KEY;

pub(super) struct Lab {
    setup: LabSetup,
    /// The id of the entity that the emitter was taken from, which Apply writes to.
    source: Option<String>,
    running: Option<Box<ParticleLab>>,
    /// The project's revision and the setup that were last tried.
    tried: Option<(u64, LabSetup)>,
    refusal: Option<Problem>,
    /// An image that was dropped on the window. It is shown until the emitter's texture changes.
    dropped: Option<(LabPicture, Value)>,
    is_paused: bool,
    canvas: Canvas,
    drawer: Drawer,
}

impl Lab {
    pub(super) fn new(graphics: &Rc<Graphics>) -> Self {
        Self {
            setup: LabSetup::default(),
            source: None,
            running: None,
            tried: None,
            refusal: None,
            dropped: None,
            is_paused: false,
            canvas: Canvas::new(graphics),
            drawer: Drawer::default(),
        }
    }

    pub(super) fn ui(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let selected = workspace.world().zip(workspace.primary()).map(|(world, entity)| {
            (world.label(entity), world.written(entity)["components"][KEY].take())
        });
        if let Some((id, emitter)) =
            selected.clone().filter(|(_, emitter)| self.source.is_none() && emitter.is_object())
        {
            (self.source, self.setup.emitter) = (Some(id), emitter);
        }
        ui.horizontal_wrapped(|ui| {
            self.preview_controls(ui);
            ui.separator();
            self.scene_controls(ui, workspace, selected);
        });
        let side = theme::form_panel("emitter", 280.0, 200.0..=450.0);
        side.show(ui, |ui| {
            self.json_controls(ui, workspace);
            let rows = ComponentType::of(KEY).map(|(kind, _)| Row::all_of(kind.fields()));
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                ui.set_max_width(ui.available_width() - 8.0);
                let mut form = Form::new("Lab", &workspace.project, None);
                form.rows(ui, &rows.unwrap_or_default(), &mut self.setup.emitter);
            });
        });
        self.take_drop(ui, workspace);
        self.follow_setup(workspace);
        self.preview(ui);
    }

    fn preview_controls(&mut self, ui: &mut Ui) {
        ui.menu_button("Presets", |ui| {
            for (name, mut preset) in ParticleLab::presets() {
                if ui.button(name).clicked() {
                    if let Some(texture) = self.setup.emitter.get("texture") {
                        preset["texture"] = texture.clone();
                    }
                    (self.setup.emitter, self.running, self.tried) = (preset, None, None);
                }
            }
        });
        ui.toggle_value(&mut self.is_paused, "Hold");
        ui.color_edit_button_rgb(&mut self.setup.background).accessible_name("Background");
        if let (true, Some(running)) = (ui.button("Burst").clicked(), &mut self.running) {
            running.burst();
        }
    }

    fn scene_controls(
        &mut self,
        ui: &mut Ui,
        workspace: &mut Workspace,
        selected: Option<(String, Value)>,
    ) {
        let has_emitter = selected.as_ref().is_some_and(|(_, emitter)| emitter.is_object());
        let is_taken =
            ui.add_enabled(has_emitter, egui::Button::new("Take the selected")).clicked();
        if let Some((id, emitter)) = selected.clone().filter(|_| is_taken) {
            (self.source, self.setup.emitter) = (Some(id), emitter);
        }
        // An emitter that was not taken from the selection must not replace the one that the selection has.
        let target = selected
            .map(|(id, _)| id)
            .filter(|id| !has_emitter || self.source.as_ref() == Some(id));
        let apply = ui.add_enabled(
            target.is_some(),
            egui::Button::new(format!("Apply to {}", target.as_deref().unwrap_or("…"))),
        );
        let why = "Select the entity that this emitter was taken from, or one that has none.";
        if let Some(id) = target.filter(|_| apply.on_disabled_hover_text(why).clicked()) {
            let edit = Edit::Set(Set::new(&id, KEY, self.setup.emitter.clone()));
            if workspace.edit("Apply the Particle Lab", &[edit]) {
                self.source = Some(id);
            }
        }
    }

    fn json_controls(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        ui.horizontal(|ui| {
            if ui.button("Copy JSON").clicked() {
                let component = json!({ KEY: self.setup.emitter });
                ui.ctx().copy_text(gullin_world::canonical_json(&component));
            }
            let mut pasted = String::new();
            let field = TextEdit::singleline(&mut pasted).hint_text("Paste JSON here");
            if ui.add(field.desired_width(f32::INFINITY)).accessible_name("Paste JSON").changed() {
                let emitter = ParticleLab::parse(&pasted);
                workspace.report(emitter.map(|emitter| self.setup.emitter = emitter));
            }
        });
    }

    fn take_drop(&mut self, ui: &Ui, workspace: &mut Workspace) {
        let dropped = ui.input(|input| Some(input.raw.dropped_files.first()?.path().to_owned()));
        let Some(path) = dropped else { return };
        let picture = gullin_disk::read_bytes(&path)
            .map(|bytes| LabPicture::of_file(&path.to_string_lossy(), bytes))
            .and_then(|picture| ParticleLab::new(&LabSetup::default(), &picture).map(|_| picture));
        workspace.report(picture.map(|picture| {
            self.dropped = Some((picture, self.setup.emitter["texture"].clone()));
            (self.running, self.tried) = (None, None);
        }));
    }

    fn follow_setup(&mut self, workspace: &Workspace) {
        let wanted = Some((workspace.project.revision, self.setup.clone()));
        if self.tried == wanted {
            return;
        }
        let texture = &self.setup.emitter["texture"];
        self.dropped.take_if(|(_, replaced)| replaced != texture);
        let picture = match (&self.dropped, texture.as_str()) {
            (Some((picture, _)), _) => picture.clone(),
            (None, None | Some("")) => LabPicture::circle(),
            (None, Some(own)) => LabPicture::of_project(workspace.project.assets.clone(), own),
        };
        let result = match &mut self.running {
            Some(running) => running.change(&self.setup, &picture),
            None => ParticleLab::new(&self.setup, &picture)
                .map(|running| self.running = Some(Box::new(running))),
        };
        (self.tried, self.refusal) = (wanted, result.err());
    }

    fn preview(&mut self, ui: &mut Ui) {
        if let Some(refusal) = &self.refusal {
            theme::error(ui, refusal.summary());
        }
        let Some(lab) = &mut self.running else { return };
        if !self.is_paused {
            lab.advance(ui.input(|input| input.stable_dt));
            ui.ctx().request_repaint();
        }
        let (response, painter) = ui.allocate_painter(ui.available_size().floor(), Sense::hover());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Flecks"));
        if response.hovered() {
            let zoom = (ui.input(|input| input.smooth_scroll_delta().y) / 250.0).exp();
            self.setup.height = (self.setup.height / zoom).clamp(0.1, 1000.0);
        }
        let Some(viewport) = viewport_of(response.rect, ui.ctx()) else { return };
        let list = self.drawer.draw(lab.world(), lab.sim(), DrawOptions::new(viewport));
        let drawn = self.canvas.draw(list, lab.world());
        if let Some(texture) = self.canvas.texture() {
            painter.image(texture, response.rect, WHOLE, Color32::WHITE);
        }
        let words = drawn.err().unwrap_or(format!("{} flecks", lab.live()));
        let corner = egui::Rect::from_min_size(response.rect.min, vec2(90.0, 22.0));
        ui.place(corner, egui::Label::new(words));
    }
}

//! The ruler, and the lanes under it that keys and cues are dragged along.

use egui::{Align2, Color32, FontId, Rect, Response, Sense, Shape, Stroke, Ui, pos2, vec2};
use gullin_world::NumberPath;
use serde_json::{Value, json};

use super::{LABEL_WIDTH, Lane, Timeline, items, settle, time_of};
use crate::theme;
use crate::workspace::Workspace;

const LANE_HEIGHT: f32 = 22.0;
/// Keys and cues are put at whole hundredths of a second.
const STEPS_A_SECOND: f64 = 100.0;

impl Timeline {
    pub(super) fn lanes(&mut self, ui: &mut Ui, workspace: &mut Workspace, sequence: &mut Value) {
        let duration = sequence["duration"].as_f64().unwrap_or(1.0);
        ui.spacing_mut().item_spacing.y = 2.0;
        let (label, ruler) = lane_row(ui, "Seconds", "Ruler", self.chosen.is_none());
        if label.clicked() {
            self.chosen = None;
        }
        let scale = Scale { rect: ruler.rect.shrink2(vec2(10.0, 0.0)), duration };
        scale.paint_ticks(ui);
        if let Some(pointer) = ruler.interact_pointer_pos() {
            (workspace.sequence_preview, self.is_playing) =
                (Some((self.name.clone(), scale.time_at(pointer.x) as f32)), false);
            ui.ctx().request_repaint();
        }
        for lane in (0..items(sequence, "/tracks").len()).map(Lane::Track).chain([Lane::Cues]) {
            self.lane(ui, workspace, sequence, lane, &scale);
        }
        if let Some((_, time)) = &workspace.sequence_preview {
            ui.painter().vline(
                scale.x_of(f64::from(*time)),
                ruler.rect.top()..=ui.cursor().top(),
                (1.5, theme::RED),
            );
        }
        ui.weak("Double-click a lane to add a key or a cue. Drag on the ruler to preview.");
    }

    fn lane(
        &mut self,
        ui: &mut Ui,
        workspace: &Workspace,
        sequence: &mut Value,
        lane: Lane,
        scale: &Scale,
    ) {
        let track = if let Lane::Track(track) = lane {
            sequence["tracks"][track].clone()
        } else {
            Value::Null
        };
        let name = [&track["target"], &track["property"]]
            .into_iter()
            .filter_map(Value::as_str)
            .filter(|text| !text.is_empty())
            .collect::<Vec<_>>()
            .join(" ");
        let name = if lane == Lane::Cues { "Cues" } else { &name };
        let (label, strip) =
            lane_row(ui, name, &format!("Lane {name}"), self.chosen == Some((lane, None)));
        if label.clicked() || strip.clicked() {
            self.chosen = Some((lane, None));
        }
        let mut marks = items(sequence, &lane.pointer()).to_vec();
        let mut moved = None;
        for (position, mark) in marks.iter().enumerate() {
            let (centre, is_chosen) = (
                pos2(scale.x_of(time_of(mark)), strip.rect.center().y),
                self.chosen == Some((lane, Some(position))),
            );
            let response = ui.interact(
                Rect::from_center_size(centre, vec2(12.0, LANE_HEIGHT)),
                ui.scope_id().with((lane, position)),
                Sense::click_and_drag(),
            );
            response.widget_info(|| {
                egui::WidgetInfo::selected(
                    egui::Role::Button,
                    true,
                    is_chosen,
                    format!("{name} at {}", time_of(mark)),
                )
            });
            let corners = [vec2(0.0, -6.0), vec2(6.0, 0.0), vec2(0.0, 6.0), vec2(-6.0, 0.0)]
                .map(|corner| centre + corner);
            let colour = if is_chosen {
                Color32::WHITE
            } else if lane == Lane::Cues {
                theme::BLUE
            } else {
                theme::ACCENT
            };
            ui.painter().add(Shape::convex_polygon(corners.into(), colour, Stroke::NONE));
            if response.clicked() || response.drag_started() {
                self.chosen = Some((lane, Some(position)));
            }
            // A key that passes another changes its place in the list, so the drag goes by what is chosen.
            if let Some((pointer, (_, Some(chosen)))) =
                response.interact_pointer_pos().filter(|_| response.dragged()).zip(self.chosen)
            {
                moved = Some((chosen, scale.time_at(pointer.x)));
            }
        }
        if let Some(pointer) = strip.interact_pointer_pos().filter(|_| strip.double_clicked()) {
            moved = Some((marks.len(), scale.time_at(pointer.x)));
            marks.push(if lane == Lane::Cues {
                json!({ "name": "cue" })
            } else {
                json!({ "value": present_value(workspace, &track) })
            });
        }
        if let Some((position, time)) = moved.filter(|(position, _)| *position < marks.len()) {
            marks[position]["time"] = time.into();
            self.chosen = Some((lane, Some(settle(&mut marks, position))));
            match lane {
                Lane::Cues => sequence["cues"] = marks.into(),
                Lane::Track(track) => sequence["tracks"][track]["keys"] = marks.into(),
            }
        }
    }
}

/// What a new key starts at: the number as the entity has it, for a track on the entity itself.
fn present_value(workspace: &Workspace, track: &Value) -> Value {
    let path = NumberPath::new(track["property"].as_str().unwrap_or_default())
        .ok()
        .filter(|_| track["target"].as_str().is_none_or(str::is_empty));
    let number = || workspace.world()?.number(workspace.primary()?, path.as_ref()?);
    crate::form::float(number().unwrap_or_default() as f32)
}

/// A label, and the strip beside it.
fn lane_row(ui: &mut Ui, label: &str, name: &str, is_chosen: bool) -> (Response, Response) {
    let row = ui.horizontal(|ui| {
        let label = ui.add_sized(
            [LABEL_WIDTH, LANE_HEIGHT],
            egui::Button::selectable(is_chosen, label).right_text("").truncate(),
        );
        let strip = ui.allocate_response(
            vec2((ui.available_width() - 8.0).max(40.0), LANE_HEIGHT),
            Sense::click_and_drag(),
        );
        strip.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, name));
        ui.painter().rect_filled(strip.rect, 2.0, theme::BACKDROP);
        (label, strip)
    });
    row.inner
}

/// Where each time is along the lanes.
struct Scale {
    rect: Rect,
    duration: f64,
}

impl Scale {
    fn x_of(&self, time: f64) -> f32 {
        self.rect.left() + (time / self.duration).min(1.0) as f32 * self.rect.width()
    }

    fn time_at(&self, x: f32) -> f64 {
        let time = f64::from((x - self.rect.left()) / self.rect.width()) * self.duration;
        ((time * STEPS_A_SECOND).round() / STEPS_A_SECOND).clamp(0.0, self.duration)
    }

    fn paint_ticks(&self, ui: &Ui) {
        let least = self.duration * 45.0 / f64::from(self.rect.width().max(45.0));
        let power = 10.0_f64.powf(least.log10().floor());
        let step = [1.0, 2.0, 5.0]
            .map(|times| times * power)
            .into_iter()
            .find(|step| *step >= least)
            .unwrap_or(10.0 * power);
        for time in (0..=(self.duration / step + 1e-6) as u32).map(|tick| f64::from(tick) * step) {
            let (x, colour) = (self.x_of(time), ui.visuals().weak_text_color());
            ui.painter().vline(x, self.rect.bottom() - 5.0..=self.rect.bottom(), (1.0, colour));
            ui.painter().text(
                pos2(x, self.rect.top() + 2.0),
                Align2::CENTER_TOP,
                (time as f32).to_string(),
                FontId::proportional(10.0),
                colour,
            );
        }
    }
}

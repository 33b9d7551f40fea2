//! What the latest frames of play have cost, in all and by script.

use std::collections::BTreeMap;

use egui::{Align2, FontId, Grid, Rect, ScrollArea, Sense, Ui, pos2};

use crate::play::Profiler;
use crate::theme;
use crate::workspace::Workspace;

pub(super) fn ui(ui: &mut Ui, workspace: &mut Workspace) {
    ui.horizontal_wrapped(|ui| benchmark(ui, workspace));
    let Some(profiler) = workspace
        .play
        .as_ref()
        .map(|play| play.profiler.borrow())
        .filter(|profiler| !profiler.frames.is_empty())
    else {
        return theme::hint(ui, "Play the game to see what its last 300 frames cost.");
    };
    let frames = &profiler.frames;
    let mut scripts = BTreeMap::<&str, Vec<f64>>::new();
    for (name, time) in frames.iter().flat_map(|frame| &frame.scripts) {
        scripts.entry(name).or_default().push(*time);
    }
    let mut rows: Vec<_> = scripts
        .into_iter()
        .map(|(name, times)| (format!("Script {name}"), theme::ACCENT, times))
        .collect();
    rows.sort_by(|a, b| b.2.iter().sum::<f64>().total_cmp(&a.2.iter().sum()));
    rows.insert(
        0,
        ("Step".to_owned(), theme::BLUE, frames.iter().map(|frame| frame.step).collect()),
    );
    rows.insert(
        1,
        ("Draw".to_owned(), theme::GREEN, frames.iter().map(|frame| frame.draw).collect()),
    );
    ui.columns_const(|[left, right]| {
        graph(left, &profiler);
        ScrollArea::vertical().auto_shrink(false).show(right, |ui| {
            Grid::new("costs").striped(true).min_col_width(64.0).show(ui, |ui| {
                for heading in [&format!("{} frames", frames.len()), "Mean, ms", "Worst, ms"] {
                    ui.strong(heading);
                }
                ui.end_row();
                for (name, colour, times) in rows {
                    ui.colored_label(colour, name);
                    ui.monospace(format!("{:.3}", times.iter().sum::<f64>() / frames.len() as f64));
                    ui.monospace(format!("{:.3}", times.into_iter().fold(0.0, f64::max)));
                    ui.end_row();
                }
            });
        });
    });
}

fn benchmark(ui: &mut Ui, workspace: &mut Workspace) {
    let can_run = workspace.session().is_some() && !workspace.tests.is_busy();
    let doc = "Times the next ten seconds of a copy of the game, as fast as it will go and with no input.";
    if ui.add_enabled(can_run, egui::Button::new("Benchmark")).on_hover_text(doc).clicked()
        && let Some(session) = workspace.session().cloned()
    {
        workspace.tests.benchmark(session);
    }
    let Some(measurement) = &workspace.tests.measurement else { return };
    let phases = measurement.median.each().zip(measurement.p99.each());
    let phases = phases
        .map(|((name, median), (_, p99))| format!("{name} {median:.3} ms, 99% within {p99:.3}"));
    ui.label(format!(
        "Over {} frames: {}.",
        measurement.frames,
        phases.collect::<Vec<_>>().join("; ")
    ));
}

/// A bar for each frame: its scripts, the rest of its step, and its drawing.
fn graph(ui: &mut Ui, profiler: &Profiler) {
    let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::hover());
    let (area, most) = (
        response.rect,
        profiler.frames.iter().map(|frame| frame.step + frame.draw).fold(0.1, f64::max),
    );
    painter.rect_filled(area, 3.0, theme::BACKDROP);
    let width = area.width() / Profiler::FRAMES_KEPT as f32;
    for (position, frame) in profiler.frames.iter().enumerate() {
        let left = area.left() + position as f32 * width;
        for (time, colour) in [
            (frame.step + frame.draw, theme::GREEN),
            (frame.step, theme::BLUE),
            (frame.scripts.values().sum(), theme::ACCENT),
        ] {
            let top = area.bottom() - (time / most) as f32 * area.height();
            painter.rect_filled(
                Rect::from_min_max(pos2(left, top), pos2(left + width, area.bottom())),
                0.0,
                colour,
            );
        }
    }
    painter.text(
        area.right_top() + egui::vec2(-4.0, 2.0),
        Align2::RIGHT_TOP,
        format!("{most:.1} ms"),
        FontId::proportional(11.0),
        egui::Color32::WHITE,
    );
}

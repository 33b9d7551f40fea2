//! A fader, a mute and a solo for each bus of the game that is being played.

use egui::{Grid, ScrollArea, Slider, Ui};

use crate::theme;
use crate::workspace::Workspace;

pub(super) fn ui(ui: &mut Ui, workspace: &Workspace) {
    let Some(play) = workspace.play.as_ref().filter(|play| !play.mixer.borrow().buses.is_empty())
    else {
        return theme::hint(
            ui,
            "Each bus shows here once the game has played a sound on it. The game does not see these controls.",
        );
    };
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        Grid::new("buses").show(ui, |ui| {
            for (name, bus) in &mut play.mixer.borrow_mut().buses {
                ui.label(&**name);
                ui.toggle_value(&mut bus.is_muted, "Mute").accessible_name(format!("Mute {name}"));
                ui.toggle_value(&mut bus.is_solo, "Solo").accessible_name(format!("Solo {name}"));
                ui.name_inputs(format!("Fader of {name}"), |ui| {
                    ui.add(Slider::new(&mut bus.fader, 0.0..=1.0))
                });
                ui.weak(format!("The game has it at {:.2}.", bus.volume));
                ui.end_row();
            }
        });
    });
}

//! Makes a field give up what was typed in it before a click elsewhere can take the field away.

use egui::{Context, Event, Plugin, RawInput, SurrenderFocusOn};

/// A field applies its text when a button goes down elsewhere, and a click acts when that comes up.
/// A tap can do both within one frame, so this keeps the second half for the next frame.
#[derive(Default)]
struct SplitClicks {
    held_back: Vec<Event>,
}

pub(super) fn install(context: &Context) {
    context.options_mut(|options| {
        options.input_options.surrender_focus_on = SurrenderFocusOn::Presses;
    });
    context.add_plugin(SplitClicks::default());
}

impl Plugin for SplitClicks {
    fn debug_name(&self) -> &'static str {
        "SplitClicks"
    }

    fn input_hook(&mut self, context: &Context, input: &mut RawInput) {
        input.events.splice(..0, self.held_back.drain(..));
        let is_press = |event: &Event| matches!(event, Event::PointerButton { pressed: true, .. });
        if let Some(press) = input.events.iter().position(is_press)
            && context.text_edit_focused()
        {
            self.held_back = input.events.split_off(press + 1);
        }
    }

    fn on_end_pass(&mut self, ui: &mut egui::Ui) {
        if !self.held_back.is_empty() {
            ui.ctx().request_repaint();
        }
    }
}

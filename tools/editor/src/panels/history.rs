//! What has been done to the document that Undo acts on. A click goes to just after that step.

use egui::{RichText, ScrollArea, Ui};

use crate::theme;
use crate::workspace::Workspace;

pub(super) fn ui(ui: &mut Ui, workspace: &mut Workspace) {
    let Some(document) = workspace.focused().filter(|_| workspace.play.is_none()) else {
        return theme::hint(ui, "The edits of an open file are listed here, except during play.");
    };
    let (opened, done) =
        (format!("Open {}", document.file().short_name()), document.steps().done());
    let labels: Vec<_> =
        std::iter::once(opened.as_str()).chain(document.steps().labels()).collect();
    let mut wanted = None;
    let area = ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true);
    area.show_rows(ui, ui.spacing().interact_size.y, labels.len(), |ui, visible| {
        for step in visible {
            let text = RichText::new(format!("{step}. {}", labels[step]));
            if ui
                .selectable_label(step == done, if step > done { text.weak() } else { text })
                .clicked()
            {
                wanted = Some(step);
            }
        }
    });
    if let Some(step) = wanted {
        workspace.go_to_step(step);
    }
}

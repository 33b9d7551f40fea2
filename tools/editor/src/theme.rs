//! The editor's colours and spacing, and the few widgets that every panel uses.

use std::ops::RangeInclusive;

use egui::{Color32, Context, CornerRadius, Response, RichText, Stroke, TextEdit, Theme, Ui, vec2};

pub(crate) const ACCENT: Color32 = Color32::from_rgb(0xf0, 0xb4, 0x3c);
pub(crate) const BLUE: Color32 = Color32::from_rgb(0x6c, 0xb0, 0xff);
pub(crate) const GREEN: Color32 = Color32::from_rgb(0x74, 0xcf, 0x7a);
pub(crate) const RED: Color32 = Color32::from_rgb(0xff, 0x70, 0x68);
pub(crate) const BACKDROP: Color32 = Color32::from_rgb(0x14, 0x16, 0x1b);
pub(crate) const PANEL: Color32 = Color32::from_rgb(0x22, 0x25, 0x2d);
pub(crate) const RAISED: Color32 = Color32::from_rgb(0x2e, 0x32, 0x3d);

/// The width of an [`icon_button`], with the gap before it.
pub(crate) const ICON_ROOM: f32 = 26.0;

pub(crate) fn install(context: &Context) {
    context.set_theme(Theme::Dark);
    context.style_mut_of(Theme::Dark, |style| {
        style.spacing.item_spacing = vec2(5.0, 4.0);
        style.spacing.button_padding = vec2(6.0, 2.0);
        style.spacing.interact_size.y = 20.0;
        style.spacing.indent = 14.0;
        style.interaction.selectable_labels = false;
        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill) = (PANEL, PANEL);
        (visuals.extreme_bg_color, visuals.faint_bg_color) = (BACKDROP, RAISED);
        (visuals.error_fg_color, visuals.warn_fg_color) = (RED, ACCENT);
        visuals.selection.bg_fill = Color32::from_rgb(0x35, 0x56, 0x85);
        visuals.selection.stroke = Stroke::new(1.0, Color32::WHITE);
        // A cursor that blinks would keep an idle editor drawing.
        visuals.text_cursor.blink = false;
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.fg_stroke.color = Color32::from_gray(0xcc);
        widgets.noninteractive.bg_stroke.color = Color32::from_rgb(0x3a, 0x3f, 0x4c);
        widgets.inactive.fg_stroke.color = Color32::from_gray(0xe0);
        widgets.inactive.bg_fill = Color32::from_rgb(0x3a, 0x3f, 0x4c);
        widgets.inactive.weak_bg_fill = widgets.inactive.bg_fill;
        widgets.inactive.corner_radius = CornerRadius::same(3);
    });
}

/// Says why a panel is empty, and what would fill it.
pub(crate) fn hint(ui: &mut Ui, text: &str) {
    ui.add_space(6.0);
    ui.add(egui::Label::new(RichText::new(text).weak()).wrap());
}

pub(crate) fn error(ui: &mut Ui, text: impl ToString) {
    ui.add(egui::Label::new(RichText::new(text.to_string()).color(RED)).wrap());
}

/// A field for narrowing a list, which fills the rest of its row.
pub(crate) fn search_field(ui: &mut Ui, text: &mut String, name: &'static str) -> Response {
    let field = TextEdit::singleline(text).hint_text(name).desired_width(f32::INFINITY);
    ui.add(field).accessible_name(name)
}

/// Whether Enter has just ended the typing in a field.
pub(crate) fn was_entered(ui: &Ui, field: &Response) -> bool {
    field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter))
}

/// A column for a form, on the right of a tab. It starts `width` wide, and can be dragged to any of `widths`.
pub(crate) fn form_panel(id: &'static str, width: f32, widths: RangeInclusive<f32>) -> egui::Panel {
    egui::Panel::right(id)
        .default_size(width)
        .size_range(widths)
        .frame(egui::Frame::NONE.inner_margin(4))
}

/// Whether a text has every word of a search in it, in any letter case.
pub(crate) fn matches(text: &str, search: &str) -> bool {
    let text = text.to_lowercase();
    search.to_lowercase().split_whitespace().all(|word| text.contains(word))
}

/// A button that shows only a symbol. `name` is its tooltip, and what a screen reader says.
pub(crate) fn icon_button(ui: &mut Ui, symbol: &str, name: &str) -> Response {
    let button = ui.scope(|ui| {
        ui.spacing_mut().button_padding.x = 0.0;
        ui.add_sized(
            [ICON_ROOM - ui.spacing().item_spacing.x, 18.0],
            egui::Button::new(symbol).small(),
        )
    });
    button.inner.accessible_name(name).on_hover_text(name)
}

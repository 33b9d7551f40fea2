//! The widgets for single values. Each takes the name that a screen reader gives it.

use egui::{
    Button, Direction, DragValue, Key, Layout, Popup, PopupCloseBehavior, ScrollArea, TextEdit, Ui,
    UiBuilder, vec2,
};
use serde_json::Value;

use super::floats;
use super::kind::Number;
use crate::theme;

/// The width of a digit, in points.
const DIGIT_WIDTH: f32 = 7.2;
const AXES: [&str; 4] = ["x", "y", "z", "w"];
/// A picker lists no more than this, and its search finds the rest.
const MOST_OPTIONS: usize = 300;

/// A dragged number applies at once, and a typed one when the typing ends.
pub(super) fn number(
    ui: &mut Ui,
    name: &str,
    number: &Number,
    value: &mut Value,
    width: f32,
) -> bool {
    let before = value.as_f64().unwrap_or_default();
    let mut after = before;
    let span = number.range.end() - number.range.start();
    let speed = if number.is_whole {
        0.1
    } else if number.unit == "°" {
        0.5
    } else {
        (span / 200.0).min(0.02)
    };
    let field = DragValue::new(&mut after)
        .speed(speed)
        .range(number.range.clone())
        .clamp_existing_to_range(false);
    let field = field.update_while_editing(false).suffix(number.unit).clip_text(true);
    let field = if number.is_whole { field.fixed_decimals(0) } else { field };
    let size = vec2(width.max(24.0), ui.spacing().interact_size.y);
    // A cell of its own keeps a long number from widening the form.
    let (_, rect) = ui.allocate_space(size);
    let layout = Layout::centered_and_justified(Direction::LeftToRight);
    let mut cell = ui.new_child(UiBuilder::new().max_rect(rect).layout(layout));
    cell.shrink_clip_rect(rect.expand(1.0));
    cell.spacing_mut().interact_size = size;
    cell.spacing_mut().button_padding.x = 1.0;
    let id = cell.next_auto_id();
    let is_typed = cell.memory(|memory| memory.has_focus(id))
        || cell.ctx().read_response(id).is_some_and(|response| response.clicked());
    let room = ((size.x / DIGIT_WIDTH) as usize).saturating_sub(number.unit.chars().count());
    let text =
        move |number: f64, _| if is_typed { number.to_string() } else { shortened(number, room) };
    cell.add(field.custom_formatter(text)).accessible_name(name);
    let has_changed = after != before && after.is_finite();
    if has_changed {
        let is_whole = number.is_whole || after.fract() == 0.0 && after.abs() < 1e15;
        *value = if is_whole { Value::from(after.round() as i64) } else { Value::from(after) };
    }
    has_changed
}

/// A number with as many of its digits as fit in so many characters.
fn shortened(number: f64, room: usize) -> String {
    let in_full = number.to_string();
    if in_full.len() <= room {
        return in_full;
    }
    let rounded =
        (0..room).rev().filter_map(|decimals| format!("{number:.decimals$}").parse::<f64>().ok());
    let mut texts = rounded.filter(|rounded| *rounded != 0.0).map(|rounded| rounded.to_string());
    texts.find(|text| text.len() <= room).unwrap_or_else(|| format!("{number:.0e}"))
}

pub(super) fn vector(ui: &mut Ui, name: &str, kind: &Number, value: &mut Value) -> bool {
    let Value::Array(items) = value else { return false };
    let (count, gap) = (items.len() as f32, 3.0);
    ui.spacing_mut().item_spacing.x = gap;
    let width = ((ui.available_width() - gap * (count - 1.0)) / count).floor();
    let mut has_changed = false;
    for (item, axis) in items.iter_mut().zip(AXES) {
        has_changed |= number(ui, &format!("{name} {axis}"), kind, item, width);
    }
    has_changed
}

pub(super) fn flag(ui: &mut Ui, name: &str, value: &mut Value) -> bool {
    let mut is_set = value.as_bool().unwrap_or_default();
    let has_changed = ui.checkbox(&mut is_set, "").accessible_name(name).changed();
    *value = is_set.into();
    has_changed
}

/// A text field. It returns its text once the typing has ended, if that has changed. Escape drops it.
pub(crate) fn text(ui: &mut Ui, name: &str, current: &str) -> Option<String> {
    let id = ui.scope_id().with(name);
    let mut typed =
        ui.data(|data| data.get_temp::<String>(id)).unwrap_or_else(|| current.to_owned());
    let field = if current.contains('\n') {
        TextEdit::multiline(&mut typed).desired_rows(2)
    } else {
        TextEdit::singleline(&mut typed)
    };
    let response = ui.add(field.id(id).desired_width(f32::INFINITY)).accessible_name(name);
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, typed));
        return None;
    }
    ui.data_mut(|data| data.remove::<String>(id));
    let is_dropped = ui.input(|input| input.key_pressed(Key::Escape));
    (response.lost_focus() && !is_dropped && typed != current).then_some(typed)
}

/// A field in which Enter adds something of the name that was typed.
pub(crate) fn new_name(ui: &mut Ui, name: &str, noun: &str) -> Option<String> {
    let id = ui.scope_id().with(name);
    let mut typed = ui.data(|data| data.get_temp::<String>(id)).unwrap_or_default();
    let field = TextEdit::singleline(&mut typed)
        .id(id)
        .hint_text(format!("Name a new {noun}, and press Enter"));
    let response = ui.add(field.desired_width(f32::INFINITY)).accessible_name(name);
    let is_entered = theme::was_entered(ui, &response) && !typed.trim().is_empty();
    let entered = is_entered.then(|| std::mem::take(&mut typed).trim().to_owned());
    ui.data_mut(|data| data.insert_temp(id, typed));
    entered
}

/// Any value, as the text of its JSON. What is typed and is not JSON is taken as a string.
pub(super) fn json(ui: &mut Ui, name: &str, value: &mut Value) -> bool {
    let Some(typed) = text(ui, name, &value.to_string()) else { return false };
    *value = serde_json::from_str(&typed).unwrap_or(Value::String(typed));
    true
}

/// A linear colour, as a swatch that opens a picker and as its numbers.
pub(super) fn color(ui: &mut Ui, name: &str, value: &mut Value) -> bool {
    let channel = |position: usize| value[position].as_f64().unwrap_or(1.0) as f32;
    let (mut rgb, alpha) = ([0, 1, 2].map(channel), value.get(3).cloned());
    ui.spacing_mut().interact_size.x = 22.0;
    if ui.color_edit_button_rgb(&mut rgb).accessible_name(name).changed() {
        *value = floats(&rgb.map(|channel| (channel * 10_000.0).round() / 10_000.0));
        if let Value::Array(channels) = value {
            channels.extend(alpha);
        }
        return true;
    }
    // Numbers reach the colours above 1, which glow, and the picker does not.
    vector(ui, name, &Number { range: 0.0..=f64::INFINITY, ..Number::ANY }, value)
}

/// The physics layers of a mask, by name.
pub(super) fn mask(ui: &mut Ui, name: &str, value: &mut Value, names: &[String]) -> bool {
    let before = value.as_u64().unwrap_or_default() as u32;
    let mut bits = before;
    let layer = |bit: usize| {
        names.get(bit).filter(|name| !name.is_empty()).cloned().unwrap_or(format!("layer {bit}"))
    };
    let summary = match bits {
        0 => "None".to_owned(),
        u32::MAX => "All".to_owned(),
        _ => (0..32).filter(|bit| bits >> bit & 1 == 1).map(layer).collect::<Vec<_>>().join(", "),
    };
    let button = menu_button(ui, name, &summary);
    Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        ui.horizontal(|ui| {
            for (label, all) in [("All", u32::MAX), ("None", 0)] {
                if ui.button(label).clicked() {
                    bits = all;
                }
            }
        });
        ScrollArea::vertical().max_height(260.0).show(ui, |ui| {
            for bit in 0..32 {
                if ui.checkbox(&mut (bits >> bit & 1 == 1), layer(bit)).changed() {
                    bits ^= 1 << bit;
                }
            }
        });
    });
    *value = bits.into();
    bits != before
}

fn menu_button(ui: &mut Ui, name: &str, text: &str) -> egui::Response {
    let size = vec2(ui.available_width(), ui.spacing().interact_size.y);
    ui.add(Button::new(text).right_text("⏷").truncate().min_size(size)).accessible_name(name)
}

/// A menu of texts, which returns the one that is chosen. With `takes_any`, it can be searched, and
/// Enter takes the first match or, with none, whatever was typed.
pub(crate) fn picker(
    ui: &mut Ui,
    name: &str,
    current: &str,
    takes_any: bool,
    options: &dyn Fn() -> Vec<String>,
) -> Option<String> {
    // A path is cut off at its end, which is the part that tells it from the others.
    let is_long = takes_any && current.len() as f32 * 6.5 > ui.available_width() - 30.0;
    let shown = current.rsplit('/').next().filter(|_| is_long).unwrap_or(current);
    let mut button = menu_button(ui, name, if current.is_empty() { "(none)" } else { shown });
    if is_long {
        button = button.on_hover_text(current);
    }
    let (id, mut picked) = (button.id.with("search"), None);
    Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        ui.set_min_width(button.rect.width().max(if takes_any { 240.0 } else { 0.0 }));
        let mut search = ui
            .data(|data| data.get_temp::<String>(id))
            .filter(|_| !button.clicked())
            .unwrap_or_default();
        let mut options = options();
        if takes_any {
            let field = ui
                .add(TextEdit::singleline(&mut search).hint_text("Search, or type any"))
                .accessible_name("Search");
            options.retain(|option| theme::matches(option, &search));
            if theme::was_entered(ui, &field) && !search.is_empty() {
                let first = options.first().filter(|_| !options.contains(&search));
                picked = Some(first.unwrap_or(&search).clone());
            }
            field.request_focus();
            if search.is_empty() && ui.selectable_label(current.is_empty(), "(none)").clicked() {
                picked = Some(String::new());
            }
        }
        ScrollArea::vertical().max_height(300.0).show(ui, |ui| {
            for option in options.into_iter().take(MOST_OPTIONS) {
                if ui.selectable_label(option == current, &option).clicked() {
                    picked = Some(option);
                }
            }
        });
        ui.data_mut(|data| data.insert_temp(id, search));
        if picked.is_some() {
            ui.close();
        }
    });
    picked.filter(|picked| picked != current)
}

#[cfg(test)]
mod tests {
    use super::shortened;

    #[test]
    fn a_long_number_is_rounded_to_fit_and_never_to_nothing() {
        let numbers = [-3.5, 1.0666667, -0.999999, 12345.678, 1e30, 0.0000002];
        assert_eq!(
            numbers.map(|number| shortened(number, 5)),
            ["-3.5", "1.067", "-1", "12346", "1e30", "2e-7"]
        );
    }
}

//! Turning what a field holds during play into a condition for the recording to expect.

use egui::Ui;
use gullin_decay::Value as ScriptValue;
use gullin_world::Problem;
use serde_json::Value;

use super::{Subject, section};
use crate::form::label_cell;
use crate::workspace::Workspace;

/// How far a number that is not whole may be from what was seen.
const TOLERANCE: f64 = 0.001;

/// Text as a literal of Decay.
fn quoted(text: &str) -> String {
    format!(
        "\"{}\"",
        text.replace('\\', "\\\\")
            .replace('"', "\\\"")
            .replace('\n', "\\n")
            .replace('\t', "\\t")
            .replace('\r', "\\r")
    )
}

fn near(expression: &str, number: f64) -> String {
    let rounded = (number * 10_000.0).round() / 10_000.0;
    match rounded {
        _ if number.fract() == 0.0 => format!("{expression} == {}", number + 0.0),
        ..0.0 => format!("abs({expression} + {}) < {TOLERANCE}", -rounded),
        _ => format!("abs({expression} - {}) < {TOLERANCE}", rounded + 0.0),
    }
}

/// A condition for each plain value inside a field.
fn conditions(entity: &str, field: &str, value: &Value) -> Vec<String> {
    let expression = format!("Test.field({entity}, {})", quoted(field));
    match value {
        Value::Number(number) => vec![near(&expression, number.as_f64().unwrap_or_default())],
        Value::String(text) => vec![format!("{expression} == {}", quoted(text))],
        Value::Bool(_) | Value::Null => vec![format!("{expression} == {value}")],
        Value::Array(items) => items
            .iter()
            .zip(0..)
            .flat_map(|(item, position): (_, usize)| {
                conditions(entity, &format!("{field}.{position}"), item)
            })
            .collect(),
        Value::Object(fields) => fields
            .iter()
            .flat_map(|(key, item)| conditions(entity, &format!("{field}.{key}"), item))
            .collect(),
    }
}

/// The condition that a script's field holds this value, if one can be written for its type.
fn script_condition(expression: &str, value: &ScriptValue) -> Option<String> {
    let numbers = |parts: &[f64], names: &str| {
        Some(
            parts
                .iter()
                .zip(names.chars())
                .map(|(part, name)| near(&format!("{expression}.{name}"), *part))
                .collect::<Vec<_>>()
                .join(" && "),
        )
    };
    match value {
        ScriptValue::Number(number) if number.is_finite() => Some(near(expression, *number)),
        ScriptValue::Bool(truth) => Some(format!("{expression} == {truth}")),
        ScriptValue::Text(text) => Some(format!("{expression} == {}", quoted(text))),
        ScriptValue::Variant(variant) => {
            Some(format!("{expression} == {}.{}", variant.of().name, variant.name()))
        }
        ScriptValue::Vec2(parts) => numbers(parts, "xy"),
        ScriptValue::Vec3(parts) => numbers(parts, "xyz"),
        ScriptValue::Color(parts) => numbers(parts, "rgba"),
        _ => None,
    }
}

fn entity_expression(subject: &Subject) -> String {
    format!("Test.entity({})", quoted(&subject.id))
}

/// Expects a field of a component, or of the transform, to be as it is now.
pub(super) fn field(workspace: &mut Workspace, subject: &Subject, field: &str) {
    let Some(world) = workspace.world() else { return };
    let found = world
        .field(subject.entity, field)
        .map(|value| conditions(&entity_expression(subject), field, &value));
    match found {
        Ok(all) if all.is_empty() => workspace
            .console
            .report(Problem::invalid(format!("`{field}` holds nothing to compare"))),
        Ok(all) => workspace.expect(all.join(" && ")),
        Err(problem) => workspace.console.report(problem),
    }
}

/// During play, shows what each of the entity's scripts holds now.
pub(super) fn script_fields(ui: &mut Ui, workspace: &mut Workspace, subject: &Subject) {
    let Some(session) = workspace.play.as_ref().map(|play| play.shown()) else { return };
    let mut expected = None;
    for (script, values) in
        session.script_fields(subject.entity).filter(|(_, values)| !values.is_empty())
    {
        let script = session.code().program().script(script);
        section(
            ui,
            &format!("{} now", script.name()),
            "What the running script's fields hold.",
            None,
            |ui| {
                for (field, value) in script.fields().iter().zip(values) {
                    let expression = format!(
                        "{}.on({}).{}",
                        script.name(),
                        entity_expression(subject),
                        field.name
                    );
                    let condition = script_condition(&expression, value);
                    ui.horizontal(|ui| {
                        label_cell(ui, &*field.name)
                            .accessible_name(format!("{} {} field", script.name(), field.name))
                            .context_menu(|ui| {
                                if ui
                                    .add_enabled(
                                        condition.is_some(),
                                        egui::Button::new("Expect this value"),
                                    )
                                    .clicked()
                                {
                                    expected = condition;
                                }
                            });
                        ui.add(egui::Label::new(value.to_string()).truncate());
                    });
                }
            },
        );
    }
    if let Some(condition) = expected {
        workspace.expect(condition);
    }
}

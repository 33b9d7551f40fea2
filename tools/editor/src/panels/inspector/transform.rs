//! The transform's section, which shows a rotation as three angles.

use egui::Ui;
use glam::{DQuat, DVec3, EulerRot, Vec3};
use gullin_world::Transform;
use gullin_world::edit::{Edit, Set};
use serde_json::{Value, json};

use super::{Subject, expecting, section};
use crate::form::{Form, Row, ValueKind, floats, repeat_change};
use crate::workspace::Workspace;

/// A transform as the form shows it, with its rotation in degrees about X, Y and Z.
fn shown(transform: &Transform) -> Value {
    let (y, x, z) = transform.unit_rotation().as_dquat().to_euler(EulerRot::YXZ);
    let degrees = [x, y, z].map(|angle| (angle.to_degrees() * 100.0).round() / 100.0 + 0.0);
    json!({
        "position": floats(&transform.position.to_array()),
        "rotation": degrees,
        "scale": floats(&transform.scale.to_array()),
        "z_locked": transform.z_locked,
    })
}

/// A field of the form as a scene holds it.
fn written(field: &str, value: &Value) -> Value {
    match serde_json::from_value::<[f64; 3]>(value.clone()) {
        Ok(degrees) if field == "rotation" => {
            let [x, y, z] = DVec3::from(degrees).map(f64::to_radians).to_array();
            floats(&DQuat::from_euler(EulerRot::YXZ, y, x, z).as_quat().to_array())
        }
        _ => value.clone(),
    }
}

pub(super) fn ui(ui: &mut Ui, workspace: &mut Workspace, subject: &Subject) {
    let Some(world) = workspace.world() else { return };
    let of_json = |entity: &Value| {
        serde_json::from_value::<Transform>(entity["transform_3d"].clone())
            .unwrap_or(Transform::IDENTITY)
    };
    let is_placed = world.is_placed_by_cell(subject.entity);
    let mut own = of_json(&subject.written);
    own.position = if is_placed {
        world.transform(subject.entity).map_or(Vec3::ZERO, |now| now.position)
    } else {
        own.position
    };
    let (before, defaults, original) = (
        shown(&own),
        shown(&Transform::IDENTITY),
        subject.original.as_ref().map(|entity| shown(&of_json(entity))),
    );
    let row = |name: &str, doc, kind| Row {
        doc,
        ..Row::new(name, kind).with_default(defaults[name].clone())
    };
    let rows = [
        row(
            "position",
            "Its X, Y and Z, from its parent.",
            if is_placed { ValueKind::Hidden } else { ValueKind::vector(3) },
        ),
        row(
            "rotation",
            "Its turn about X, Y and Z, in degrees.",
            ValueKind::Vector(crate::form::Number { unit: "°", ..crate::form::Number::ANY }, 3),
        ),
        row("scale", "Its size on each axis. A negative one mirrors it.", ValueKind::vector(3)),
        row("z_locked", "Whether anything that would change its Z is refused.", ValueKind::Flag),
    ];
    let (mut after, mut form) =
        (before.clone(), Form::new("Transform", &workspace.project, Some(world)));
    (form.original, form.offers_expect) = (original.as_ref(), workspace.play.is_some());
    section(ui, "Transform", "Where it is, relative to its parent.", None, |ui| {
        if is_placed {
            ui.weak(format!(
                "Its grid puts it at {:.2}, {:.2}, {:.2}.",
                own.position.x, own.position.y, own.position.z
            ));
        }
        subject.show_styles(ui, "transform");
        form.rows(ui, &rows, &mut after);
    });
    let (expected, mut edits, mut label) = (form.expected, Vec::new(), String::new());
    for Row { name, default, .. } in &rows {
        let value = after.get(name).unwrap_or(default);
        if *value == before[name] {
            continue;
        }
        label = format!("Set {name}");
        let field = format!("transform_3d/{name}");
        // One number is set alone, so that an edit which is kept from play brings no other with it.
        let axes: Vec<_> = (0..3).filter(|&axis| value[axis] != before[name][axis]).collect();
        edits.push(Edit::Set(match axes[..] {
            [axis] if name != "rotation" => {
                Set::new(&subject.id, &format!("{field}.{axis}"), value[axis].clone())
            }
            _ => Set::new(&subject.id, &field, written(name, value)),
        }));
        for (id, other) in &subject.others {
            let mut theirs = shown(&of_json(other))[name].take();
            repeat_change(&before[name], value, &mut theirs);
            edits.push(Edit::Set(Set::new(id, &field, written(name, &theirs))));
        }
    }
    if !edits.is_empty() {
        workspace.edit(&label, &edits);
    }
    if let Some(path) = expected {
        expecting::field(workspace, subject, &format!("transform_3d/{}", path.join(".")));
    }
}

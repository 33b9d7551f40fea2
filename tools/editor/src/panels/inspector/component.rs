//! One component's section, and the edits that its form leads to.

use std::collections::BTreeMap;

use egui::Ui;
use gullin_world::components::{ComponentType, Model, SpriteAnimation};
use gullin_world::edit::{Edit, Set, Unset};
use serde_json::Value;

use super::{Draft, Subject, expecting, section};
use crate::form::{Form, Row, ValueKind, repeat_change, scripts};
use crate::panels::Panel;
use crate::theme;
use crate::workspace::Workspace;

const SCRIPT: &str = "sindri.script";

/// What a component is called: `sindri.physics2d.rigid_body` is "Physics 2D rigid body".
pub(super) fn title(key: &str) -> String {
    let (kind, part) = key.split_once('#').unwrap_or((key, ""));
    let Some((_, name)) = kind.split_once('.').filter(|_| ComponentType::of(key).is_some()) else {
        return key.to_owned();
    };
    let words = name.replace(['.', '_'], " ").replace("2d", " 2D").replace("3d", " 3D");
    let words = words
        .strip_prefix("ui ")
        .map_or(words[..1].to_uppercase() + &words[1..], |rest| format!("UI {rest}"));
    if part.is_empty() { words } else { format!("{words} #{part}") }
}

pub(super) fn ui(
    ui: &mut Ui,
    workspace: &mut Workspace,
    subject: &Subject,
    key: &str,
    drafts: &mut BTreeMap<String, Draft>,
) {
    let (title, kind, saved) = (
        title(key),
        ComponentType::of(key).map(|(kind, _)| kind),
        &subject.written["components"][key],
    );
    let before = drafts.get(key).map_or(saved, |draft| &draft.payload);
    let mut rows = kind.map(|kind| Row::all_of(kind.fields())).unwrap_or_default();
    refine(&mut rows, workspace, subject, key, before);
    // A bulk field is left out of what is copied for every frame.
    let is_bulk = |name: &String| {
        rows.iter().any(|row| row.name == *name && matches!(row.kind, ValueKind::Bulk))
    };
    let without_bulk: Value = before
        .as_object()
        .into_iter()
        .flatten()
        .filter(|(name, _)| !is_bulk(name))
        .map(|(name, value)| (name.clone(), value.clone()))
        .collect();
    rows.retain(|row| !matches!(row.kind, ValueKind::Bulk));
    let (mut after, mut form) =
        (without_bulk.clone(), Form::new(&title, &workspace.project, workspace.world()));
    form.original = subject.original.as_ref().map(|entity| &entity["components"][key]);
    form.offers_expect = workspace.play.is_some();
    let (mut is_removed, mut is_discarded, mut is_retried, mut tool) = (false, false, false, None);
    let doc = kind.map_or(
        "Gullin does not know this component. It is kept as it is, and can be edited here.",
        |kind| kind.doc,
    );
    section(
        ui,
        &title,
        &format!("{key}\n{doc}"),
        Some(&mut |ui| is_removed = ui.button("Remove component").clicked()),
        |ui| {
            if let Some(draft) = drafts.get(key) {
                theme::error(ui, format!("Not applied: {}", draft.refusal.summary()));
                ui.horizontal(|ui| {
                    is_retried = ui.button("Try again").clicked();
                    is_discarded = ui.button("Discard this change").clicked();
                });
            }
            subject.show_styles(ui, key);
            if before.is_object() {
                form.rows(ui, &rows, &mut after);
            } else {
                ui.monospace(before.to_string());
            }
            tool = tool_for(key)
                .filter(|panel| ui.button(format!("Open in {}", panel.title())).clicked());
        },
    );
    if let Some(path) = form.expected {
        expecting::field(workspace, subject, &format!("{key}/{}", path.join(".")));
    }
    workspace.wanted_panels.extend(tool);
    if is_removed || is_discarded {
        drafts.remove(key);
    } else if after != without_bulk || is_retried {
        follow_script(workspace, key, &without_bulk, &mut after);
        let mut payload = before.clone();
        repeat_change(&without_bulk, &after, &mut payload);
        apply(workspace, subject, key, payload, drafts);
    }
    if is_removed {
        let all = subject
            .others
            .iter()
            .map(|(id, other)| (id, other))
            .chain([(&subject.id, &subject.written)]);
        let edits: Vec<_> = all
            .filter(|(_, entity)| entity["components"].get(key).is_some())
            .map(|(id, _)| Edit::Unset(Unset::new(id, key)))
            .collect();
        workspace.edit(&format!("Remove {title}"), &edits);
    }
}

/// Gives the selection a component's new payload. If that is refused, it is kept as a draft.
pub(super) fn apply(
    workspace: &mut Workspace,
    subject: &Subject,
    key: &str,
    payload: Value,
    drafts: &mut BTreeMap<String, Draft>,
) {
    let saved = subject.written["components"].get(key);
    let changed = saved.map(|saved| changed_fields(saved, &payload));
    let label = match changed.as_deref() {
        None => format!("Add {}", title(key)),
        Some([field]) => format!("Set {} {field}", title(key)),
        Some(_) => format!("Set {}", title(key)),
    };
    let mut edits = vec![edit_of(&subject.id, key, saved, payload.clone())];
    for (id, other) in &subject.others {
        match (saved, other["components"].get(key)) {
            (None, None) => edits.push(edit_of(id, key, None, payload.clone())),
            (Some(saved), Some(theirs)) => {
                let mut changed = theirs.clone();
                repeat_change(saved, &payload, &mut changed);
                edits.push(edit_of(id, key, Some(theirs), changed));
            }
            _ => {}
        }
    }
    match workspace.try_edit(&label, &edits) {
        Ok(()) => drop(drafts.remove(key)),
        Err(refusal) => drop(drafts.insert(key.to_owned(), Draft { payload, refusal })),
    }
    workspace.context.request_repaint();
}

fn changed_fields<'a>(before: &'a Value, after: &'a Value) -> Vec<&'a str> {
    let keys =
        [before, after].into_iter().filter_map(Value::as_object).flat_map(|fields| fields.keys());
    let changed: std::collections::BTreeSet<_> =
        keys.filter(|key| before.get(key) != after.get(key)).map(String::as_str).collect();
    changed.into_iter().collect()
}

/// Sets just the field that changed if there is only one, so that the engine can bring others into line.
fn edit_of(id: &str, key: &str, before: Option<&Value>, mut after: Value) -> Edit {
    let only = before.and_then(|before| match changed_fields(before, &after)[..] {
        [field] if !field.contains(['.', '/']) && after.get(field).is_some() => {
            Some(field.to_owned())
        }
        _ => None,
    });
    match only {
        Some(field) => Edit::Set(Set::new(id, &format!("{key}/{field}"), after[&field].take())),
        None => Edit::Set(Set::new(id, key, after)),
    }
}

/// Fills in what the field table cannot know: a script's own fields, and the names of clips.
fn refine(rows: &mut [Row], workspace: &Workspace, subject: &Subject, key: &str, payload: &Value) {
    let (Some(session), text) =
        (workspace.session(), |field: &str| payload[field].as_str().unwrap_or_default())
    else {
        return;
    };
    let (world, is_script) = (session.world(), key.split('#').next() == Some(SCRIPT));
    for row in rows {
        match row.name.as_str() {
            "script" if is_script => {
                row.kind = ValueKind::Choice(
                    session
                        .code()
                        .scripts_in(text("source"))
                        .map(|script| script.name().to_owned())
                        .collect(),
                )
            }
            "properties" if is_script => {
                row.starts_unfolded = true;
                row.kind = ValueKind::Struct(scripts::exported_rows(
                    session.code(),
                    text("source"),
                    text("script"),
                ))
            }
            "playing" if matches!(row.kind, ValueKind::Optional(_)) => {
                let names: Vec<String> = match key {
                    "sindri.animation.sprite" => world
                        .get::<SpriteAnimation>(subject.entity)
                        .iter()
                        .flat_map(|animation| animation.clips())
                        .map(|clip| clip.name.to_string())
                        .collect(),
                    "gullin.animation.model" => world
                        .get::<Model>(subject.entity)
                        .and_then(Model::model)
                        .iter()
                        .flat_map(|model| model.clips())
                        .map(|clip| clip.name().to_owned())
                        .collect(),
                    _ => payload["sequences"]
                        .as_object()
                        .into_iter()
                        .flat_map(|all| all.keys())
                        .cloned()
                        .collect(),
                };
                row.kind = ValueKind::Choice(names).optional();
            }
            _ => {}
        }
    }
}

/// Another file means another script, and another script has other fields.
fn follow_script(workspace: &Workspace, key: &str, before: &Value, after: &mut Value) {
    if key.split('#').next() != Some(SCRIPT)
        || before["source"] == after["source"] && before["script"] == after["script"]
    {
        return;
    }
    let (code, source) =
        (&workspace.project.code, after["source"].as_str().unwrap_or_default().to_owned());
    let names: Vec<_> = code.scripts_in(&source).map(|script| script.name()).collect();
    let name = names
        .iter()
        .find(|name| after["script"] == **name)
        .or(names.first())
        .copied()
        .unwrap_or_default();
    let rows = scripts::exported_rows(code, &source, name);
    after["script"] = name.into();
    if let Some(Value::Object(properties)) = after.get_mut("properties") {
        properties.retain(|key, _| rows.iter().any(|row| row.name == *key));
    }
}

/// The panel that is made for a component.
fn tool_for(key: &str) -> Option<Panel> {
    match key.split('#').next()? {
        "sindri.particles" => Some(Panel::Lab),
        "sindri.sequence" => Some(Panel::Timeline),
        "sindri.tilemap" | "sindri.tile_volume" | "sindri.voxel_world" => Some(Panel::Build),
        _ => None,
    }
}

//! The Particle Lab as a static web site.

use std::collections::BTreeMap;

use gullin_host::ParticleLab;
use gullin_web::{LAB_FILES, LAB_PAGE};
use gullin_world::Problem;
use gullin_world::components::ComponentType;
use gullin_world::fields::{Field, Meaning, Shape};
use serde::Serialize;
use serde_json::Value;

use crate::web::{add_player, filled};
use crate::{BrowserBuild, Export};

/// What the page makes its form from.
#[derive(Serialize)]
struct Description {
    key: &'static str,
    fields: Vec<FormField>,
    presets: BTreeMap<String, Value>,
}

#[derive(Serialize)]
struct FormField {
    name: &'static str,
    doc: &'static str,
    kind: Control,
    choices: Vec<String>,
    default: Value,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Control {
    Number,
    Whole,
    Pair,
    Flag,
    Text,
    Choice,
    Colors,
}

/// The site. It runs on the same player as a game's.
pub fn particle_lab() -> Result<Export, Problem> {
    let mut export = Export::with_licences();
    let (player, _) = add_player(&mut export, BrowserBuild::Player, &LAB_FILES)?;
    let fields = ComponentType::of(ParticleLab::KEY).map(|(kind, _)| kind.fields());
    let description = Description {
        key: ParticleLab::KEY,
        fields: fields.into_iter().flatten().filter_map(form_field).collect(),
        presets: ParticleLab::presets(),
    };
    let description = serde_json::to_vec(&description).expect("its keys are all text");
    export.add(format!("{player}/lab.json"), description);
    export.add("index.html", filled(LAB_PAGE, &[("player", player)]));
    Ok(export)
}

/// A field of any other shape can be changed only in the page's JSON.
fn form_field(field: &Field) -> Option<FormField> {
    let kind = match (&field.shape, field.meaning) {
        (Shape::Number, _) => Control::Number,
        (Shape::Whole, _) => Control::Whole,
        (Shape::Array(_, 2), _) => Control::Pair,
        (Shape::Flag, _) => Control::Flag,
        (Shape::Text, _) => Control::Text,
        (Shape::Choice(_), _) => Control::Choice,
        (Shape::List(_), Meaning::Color) => Control::Colors,
        _ => return None,
    };
    let choices = if let Shape::Choice(words) = field.shape { words() } else { Vec::new() };
    Some(FormField { name: field.name, doc: field.doc, kind, choices, default: (field.default)() })
}

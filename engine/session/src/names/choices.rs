//! The names that could be written between a pair of quotes in a script, for an editor to offer.

use std::collections::BTreeSet;
use std::sync::Arc;

use gullin_decay::{Literal, Program};
use gullin_sim::{Key, MouseButton, PadAxis, PadButton};
use gullin_world::fields::{self, Shape};
use gullin_world::{AssetSource, Easing, FileKind};

use super::Vocabulary;
use super::literals::{Meaning, meaning_of};
use crate::analysing::argument_of;
use crate::state::NameKind;

/// Every name that fits where a text is used. There are none if it may be any text.
pub fn choices_for(
    literal: &Literal,
    program: &Program,
    assets: &Arc<dyn AssetSource>,
    vocabulary: &Vocabulary,
) -> Vec<String> {
    fn owned<'a>(names: impl IntoIterator<Item = &'a str>) -> Vec<String> {
        names.into_iter().map(str::to_owned).collect()
    }
    let files = |is_wanted: &dyn Fn(FileKind) -> bool| {
        let mut ids = assets.all();
        ids.retain(|id| id.kind().is_some_and(is_wanted));
        ids
    };
    match argument_of(literal) {
        Some(("Test.fired", 0)) => return owned(program.event_names()),
        Some(("World.set_property" | "World.property_number", 1)) => {
            let fields = program.scripts().flat_map(|(_, script)| script.fields());
            return owned(BTreeSet::from_iter(
                fields.filter(|field| field.exported).map(|field| &*field.name),
            ));
        }
        _ => {}
    }
    match meaning_of(literal).or_else(|| looked_up_by(literal).map(Meaning::Declared)) {
        None => Vec::new(),
        Some(Meaning::Key) => owned(Key::names()),
        Some(Meaning::MouseButton) => owned(MouseButton::ALL.map(MouseButton::name)),
        Some(Meaning::PadButton) => owned(PadButton::ALL.map(PadButton::name)),
        Some(Meaning::PadAxis) => owned(PadAxis::ALL.map(PadAxis::name)),
        Some(Meaning::Easing) => owned(Easing::NAMES.map(|(name, _)| name)),
        Some(Meaning::Declared(kind)) => owned(vocabulary.names(kind)),
        Some(Meaning::Sound) => {
            owned(files(&|kind| kind == FileKind::Sound).iter().map(|id| id.as_str()))
        }
        Some(Meaning::SceneFile) => {
            let mut names = assets.listed_scene_names();
            names.extend(owned(
                files(&|kind| kind == FileKind::Scene).iter().map(|id| id.file_name()),
            ));
            names.sort();
            names.dedup();
            names
        }
        Some(Meaning::Field(field)) => match (field.shape.when_present(), field.field.meaning) {
            (Shape::Choice(words), _) => words(),
            (_, fields::Meaning::Asset(wanted)) => {
                owned(files(&|kind| wanted.admits(kind)).iter().map(|id| id.as_str()))
            }
            _ => Vec::new(),
        },
    }
}

/// What a text is looked for among, where finding nothing is no error.
fn looked_up_by(literal: &Literal) -> Option<NameKind> {
    Some(match argument_of(literal)? {
        ("World.find", 0) | ("child", 1) => NameKind::EntityName,
        ("Test.entity" | "Test.exists", 0) => NameKind::EntityId,
        ("World.with_tag" | "World.nearest" | "World.within_radius", 0) | ("World.has_tag", 1) => {
            NameKind::Tag
        }
        ("Game.get" | "Game.set", 0) => NameKind::GameKey,
        _ => return None,
    })
}

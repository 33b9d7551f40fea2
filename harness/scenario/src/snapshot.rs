//! The text of a `snapshot` step. Users store it, so its layout is a format.

use std::collections::BTreeMap;

use gullin_frame::{DrawList, Part, Source};
use gullin_session::{Observed, Session};
use gullin_world::EntityId;
use gullin_world::components::{VoxelView, VoxelWorld};

/// The title of the section that has the shared fields which still have the values they were declared with.
pub const AS_DECLARED: &str = "game, as declared";

/// A new snapshot, as it is compared with a stored one. Version 0.1 wrote no section of the fields
/// that are as declared, so that is left out if the stored one lacks it.
pub fn comparable_with(stored: &str, new: &str) -> String {
    let title = format!("[{AS_DECLARED}]");
    if stored.lines().any(|line| line == title) {
        return new.to_owned();
    }
    new.split_inclusive("\n\n").filter(|section| !section.starts_with(&title)).collect()
}

/// The snapshot of a game that draws this list.
pub fn write(session: &Session, list: &DrawList) -> String {
    let observation = session.observe();
    let mut sections = Vec::new();
    if !observation.board.is_empty() {
        sections.push(section("game", &observation.board));
    }
    let unchanged =
        session.shared_numbers().filter(|(name, _)| !observation.board.contains_key(*name));
    let unchanged: BTreeMap<_, _> =
        unchanged.map(|(name, number)| (name.to_owned(), Observed::Number(number))).collect();
    if !unchanged.is_empty() {
        sections.push(section(AS_DECLARED, &unchanged));
    }
    if !observation.save.is_empty() {
        sections.push(section("save", &observation.save));
    }
    sections.extend(
        observation
            .entities
            .iter()
            .map(|(id, fields)| section(&format!("entity {}", id.escape_debug()), fields)),
    );
    sections.push(format!("[draw order]\n{}", draw_order(session, list)));
    sections.join("\n")
}

fn section(title: &str, fields: &BTreeMap<String, Observed>) -> String {
    let lines =
        fields.iter().map(|(path, value)| format!("{} = {}\n", path.escape_debug(), spell(value)));
    format!("[{title}]\n{}", lines.collect::<String>())
}

/// A value as a snapshot writes it, with numbers rounded to four places.
pub fn spell(value: &Observed) -> String {
    spell_with(value, |number| {
        match format!("{number:.4}").trim_end_matches('0').trim_end_matches('.') {
            "-0" => "0".to_owned(),
            digits => digits.to_owned(),
        }
    })
}

/// A value as a snapshot writes it, but with each number written by `digits`.
pub fn spell_with(value: &Observed, digits: fn(f64) -> String) -> String {
    match value {
        Observed::Null => "null".to_owned(),
        Observed::Bool(truth) => truth.to_string(),
        Observed::Number(number) => digits(*number),
        Observed::Text(text) => format!("{text:?}"),
        Observed::Entity(id) => format!("entity {}", id.escape_debug()),
        Observed::Name(name) => name.escape_debug().to_string(),
        Observed::List(items) => {
            format!(
                "[{}]",
                items.iter().map(|item| spell_with(item, digits)).collect::<Vec<_>>().join(", ")
            )
        }
    }
}

/// Back to front, with a line for each run of draws from one component. Runs are not counted,
/// because how many tiles lie just outside the frame is the engine's business.
fn draw_order(session: &Session, list: &DrawList) -> String {
    let is_voxel_map = |entity| {
        let voxels = EntityId::from_bits(entity).and_then(|own| session.world().get(own));
        voxels.is_some_and(|voxels: &VoxelWorld| voxels.view() == VoxelView::Map)
    };
    let run = |source: Source| match source.part {
        Part::Block { .. } if is_voxel_map(source.entity) => (source.entity, "voxel_world"),
        part => (source.entity, component(part)),
    };
    let mut runs: Vec<_> = list.sources().map(run).collect();
    runs.dedup();
    let line = |(entity, component)| {
        let label = EntityId::from_bits(entity)
            .map(|entity| session.world().label(entity))
            .unwrap_or_default();
        format!("{} {component}\n", label.escape_debug())
    };
    runs.into_iter().map(line).collect()
}

fn component(part: Part) -> &'static str {
    match part {
        Part::Sprite => "sprite",
        Part::Shadow => "shadow2d",
        Part::Tile { .. } => "tilemap",
        Part::Block { .. } => "tile_volume",
        Part::Blocks => "blocks",
        Part::Mark => "mark",
        Part::Mesh => "mesh",
        Part::Model => "model",
        Part::UiImage => "ui.image",
        Part::Shape => "shape",
        Part::UiShape => "ui.shape",
        Part::Text => "text",
        Part::UiText => "ui.text",
        Part::Fleck => "flecks",
    }
}

/// Every value that can be observed of a game, unrounded, by its owner and then its field.
pub fn exact_values(session: &Session) -> BTreeMap<String, BTreeMap<String, String>> {
    let observed = session.observe();
    let spelt = |fields: BTreeMap<String, Observed>| {
        let spell = |value: &Observed| spell_with(value, |number| number.to_string());
        fields.into_iter().map(|(path, value)| (path, spell(&value))).collect()
    };
    let entities =
        observed.entities.into_iter().map(|(id, fields)| (format!("entity `{id}`"), fields));
    let shared = [("`Game`".to_owned(), observed.board), ("the save".to_owned(), observed.save)];
    entities.chain(shared).map(|(owner, fields)| (owner, spelt(fields))).collect()
}

//! Finding what a project uses that Gullin has and Sindri lacks.

use gullin_session::{Session, SessionOptions};
use gullin_world::{EntityId, FileKind, Place, Problem, SceneDocument, SourceFile, World};
use serde_json::Value;

use crate::ProjectParts;

/// The fields that Gullin adds to Sindri's components, each after its component's key.
const OWN_FIELDS: [(&str, &str); 2] =
    [("sindri.tile_volume", "visible"), ("sindri.tile_volume", "corner_darkening")];

/// The endings of the textures that Sindri cannot read, each with the name of its format.
const OWN_TEXTURES: [(&str, &str); 5] = [
    ("jpg", "a JPEG"),
    ("jpeg", "a JPEG"),
    ("webp", "a WebP"),
    ("ase", "an Aseprite"),
    ("aseprite", "an Aseprite"),
];

/// An error for each thing in a file that Sindri lacks. A file that does not load has none, since
/// checking it reports that.
pub fn additions_in(kind: FileKind, file: &SourceFile, project: &ProjectParts<'_>) -> Vec<Problem> {
    let found = match kind {
        FileKind::Scene => in_scene(SceneDocument::parse(file.clone()), project),
        FileKind::Prefab => in_scene(SceneDocument::parse_prefab(file.clone()), project),
        FileKind::TileSet => in_tile_set(file),
        FileKind::Script => {
            let members = project.code.additions_in(file).into_iter();
            members.map(|(member, place)| (format!("`{member}`"), place)).collect()
        }
        _ => Vec::new(),
    };
    let problem = |(what, place)| {
        Problem::invalid(format!("Sindri lacks {what}")).with_code("not-in-sindri").at(place)
    };
    found.into_iter().map(problem).collect()
}

/// Something that Sindri lacks, in words, and where it is used.
type Finding = (String, Place);

fn in_scene(scene: Result<SceneDocument, Problem>, project: &ProjectParts<'_>) -> Vec<Finding> {
    let mut options = SessionOptions::default();
    options.code = Some(project.code.clone());
    let load = |scene| Session::load(&scene, project.assets.clone(), options).ok();
    let Some(session) = scene.ok().and_then(load) else { return Vec::new() };
    let world = session.world();
    let mut found: Vec<_> = world.entities().flat_map(|entity| in_entity(world, entity)).collect();
    for place in session.entity_properties() {
        found.push(("properties that name entities".to_owned(), place));
    }
    found
}

fn in_entity(world: &World, entity: EntityId) -> Vec<Finding> {
    let mut found = Vec::new();
    for (key, fields) in world.non_default_fields(entity) {
        let mut add = |what: String, field: &str| {
            let path: Vec<_> =
                ["components", key].into_iter().chain(field.split_terminator('.')).collect();
            found.push((what, world.place(entity, &path)));
        };
        let kind = key.split_once('#').map_or(key, |(kind, _)| kind);
        if kind.starts_with("gullin.") {
            add(format!("the component `{kind}`"), "");
        }
        if matches!(kind, "sindri.text" | "sindri.ui.text") && !fields.contains_key("font") {
            add("a built-in font, so its text needs a `font`".to_owned(), "");
        }
        for field in ["texture", "normal_map"] {
            if let Some(what) = fields.get(field).and_then(own_texture) {
                add(what, field);
            }
        }
        let asset = fields.get("asset").and_then(Value::as_str).unwrap_or_default();
        if kind == "sindri.model" && asset.to_ascii_lowercase().ends_with(".gltf") {
            add("models in `.gltf` files".to_owned(), "asset");
        }
        let fields = Value::Object(fields);
        for (_, field) in OWN_FIELDS.iter().filter(|(owner, _)| *owner == kind) {
            if field.split('.').try_fold(&fields, |value, key| value.get(key)).is_some() {
                add(format!("the field `{field}` of `{kind}`"), field);
            }
        }
    }
    found
}

fn in_tile_set(file: &SourceFile) -> Vec<Finding> {
    let Ok(set) = serde_json::from_str::<Value>(file.text()) else { return Vec::new() };
    let tiles = || set["tiles"].as_object().into_iter().flat_map(|tiles| tiles.values());
    let variants = || tiles().flat_map(|tile| tile["variants"].as_array().into_iter().flatten());
    let place_of = |text: &str| match file.text().find(&format!("\"{text}\"")) {
        Some(start) => file.place(start..start + text.len() + 2),
        None => file.whole(),
    };
    let looks = || tiles().chain(variants()).filter_map(|look| look["faces"].as_object());
    let faces = || looks().flat_map(|faces| faces.values());
    let own_keys = [
        (
            "a tile's",
            "decoration",
            tiles().chain(variants()).any(|look| !look["decoration"].is_null()),
        ),
        ("a face's", "span", faces().any(|face| !face["span"].is_null())),
        ("a tile set's", "terrains", !set["terrains"].is_null()),
        ("a tile's", "group", tiles().any(|tile| !tile["group"].is_null())),
        ("a tile's", "transitions", tiles().any(|tile| !tile["transitions"].is_null())),
        ("a variant's", "name", variants().any(|variant| !variant["name"].is_null())),
    ];
    let mut found = Vec::new();
    for (owner, key, _) in own_keys.into_iter().filter(|(.., is_used)| *is_used) {
        found.push((format!("{owner} `{key}`"), place_of(key)));
    }
    for sprite in faces().map(|face| &face["sprite"]) {
        found.extend(
            own_texture(sprite).map(|what| (what, place_of(sprite.as_str().unwrap_or_default()))),
        );
    }
    found
}

/// Describes a texture reference, if it is to a format that Sindri cannot read.
fn own_texture(reference: &Value) -> Option<String> {
    let file = reference.as_str()?.split('#').next()?;
    let (_, ending) = file.rsplit_once('.')?;
    let (_, format) = OWN_TEXTURES.iter().find(|(own, _)| own.eq_ignore_ascii_case(ending))?;
    Some(format!("a reader for `{file}`, which is {format} file"))
}

//! Naming the files that may be taken for a Tiled map.

use std::path::Path;

use gullin_world::{Problem, SourceFile};
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::{json, unsupported};

const SAVE_FROM_TILED: &str = "import a map that Tiled has saved as .tmx or .tmj";

/// Which of Tiled's documents some JSON is.
#[derive(Clone, Copy)]
pub(super) enum JsonKind {
    Map,
    TileSet,
    Template,
}

/// The keys that tell one editor's JSON from another's.
#[derive(Deserialize)]
struct JsonKeys {
    #[serde(rename = "type")]
    kind: Option<serde_json::Value>,
    tilesets: Option<IgnoredAny>,
    tilewidth: Option<IgnoredAny>,
    #[serde(rename = "__header__")]
    ldtk_header: Option<IgnoredAny>,
    #[serde(rename = "ogmoVersion")]
    ogmo_version: Option<IgnoredAny>,
}

/// What a file that holds JSON is, or why it cannot be imported.
pub(super) fn json_kind(path: &Path, file: &SourceFile) -> Result<JsonKind, Problem> {
    let keys: JsonKeys = json::parse(file)?;
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    let kind = keys.kind.as_ref().and_then(serde_json::Value::as_str).unwrap_or_default();
    let (feature, help) = match (extension.as_str(), kind) {
        ("world", _) | (_, "world") => {
            ("a Tiled world, which only lists maps", "import each of its maps")
        }
        (extension, _) if matches!(extension, "ldtk" | "ldtkl") || keys.ldtk_header.is_some() => (
            "an LDtk project or level",
            "turn on the export to Tiled in LDtk's project settings, and import the .tmx files",
        ),
        ("tiled-project", _) => {
            ("a Tiled project, which only holds settings", "import each of its maps")
        }
        _ if keys.ogmo_version.is_some() => ("an Ogmo project or level", SAVE_FROM_TILED),
        (_, "map") | ("tmj", "") => return Ok(JsonKind::Map),
        (_, "tileset") | ("tsj", "") => return Ok(JsonKind::TileSet),
        (_, "template") | ("tj", "") => return Ok(JsonKind::Template),
        // Old versions of Tiled write no `type`.
        _ if keys.tilewidth.is_some() && keys.tilesets.is_some() => return Ok(JsonKind::Map),
        _ if keys.tilewidth.is_some() => return Ok(JsonKind::TileSet),
        _ => ("a JSON file that is not Tiled's", SAVE_FROM_TILED),
    };
    Err(unsupported(feature, help).at(file.whole()))
}

/// Why an XML file cannot be imported, given an outermost element that is not `map`.
pub(super) fn refuse_xml(root: &str) -> Problem {
    match root {
        "tileset" => unsupported("a Tiled tile set alone", "import a map that uses it"),
        "template" => unsupported("a Tiled template alone", "import a map that uses it"),
        _ => unsupported(format_args!("an XML file of `<{root}>`"), SAVE_FROM_TILED),
    }
}

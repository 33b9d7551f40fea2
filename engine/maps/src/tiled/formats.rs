//! Naming the files that may be taken for a Tiled map.

use std::path::Path;

use gullin_world::Problem;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::unsupported;

/// The keys that tell one editor's JSON from another's.
#[derive(Default, Deserialize)]
struct JsonKeys {
    #[serde(rename = "type")]
    kind: Option<String>,
    tiledversion: Option<IgnoredAny>,
    #[serde(rename = "__header__")]
    ldtk_header: Option<IgnoredAny>,
    #[serde(rename = "ogmoVersion")]
    ogmo_version: Option<IgnoredAny>,
}

/// Why a file that holds JSON cannot be imported.
pub(super) fn refuse_json(path: &Path, text: &str) -> Problem {
    let keys: JsonKeys = serde_json::from_str(text).unwrap_or_default();
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    let (extension, kind) = (extension.as_str(), keys.kind.as_deref().unwrap_or_default());
    if extension == "world" || kind == "world" {
        unsupported("a Tiled world, which only lists maps", "import each of its .tmx files")
    } else if matches!(extension, "ldtk" | "ldtkl") || keys.ldtk_header.is_some() {
        unsupported(
            "an LDtk project or level",
            "turn on the export to Tiled in LDtk's project settings, and import the .tmx files",
        )
    } else if extension == "tiled-project" {
        unsupported("a Tiled project, which only holds settings", "import each of its .tmx files")
    } else if keys.ogmo_version.is_some() {
        unsupported("an Ogmo project or level", "import a map that Tiled has saved as .tmx")
    } else if matches!(extension, "tmj" | "tsj" | "tj")
        || matches!(kind, "map" | "tileset" | "template")
        || keys.tiledversion.is_some()
    {
        unsupported(
            "Tiled's JSON formats",
            "in Tiled, save the map as .tmx, its tile sets as .tsx and its templates as .tx",
        )
    } else {
        unsupported("a JSON file", "import a map that Tiled has saved as .tmx")
    }
}

/// Why an XML file cannot be imported, given an outermost element that is not `map`.
pub(super) fn refuse_xml(root: &str) -> Problem {
    match root {
        "tileset" => unsupported("a Tiled tile set alone", "import a .tmx map that uses it"),
        "template" => unsupported("a Tiled template alone", "import a .tmx map that uses it"),
        _ => unsupported(
            format_args!("an XML file of `<{root}>`"),
            "import a map that Tiled has saved as .tmx",
        ),
    }
}

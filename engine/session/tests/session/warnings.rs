//! Values that work, but probably not as their author meant.

use std::sync::Arc;

use gullin_session::{Session, SessionOptions};
use gullin_world::{MemorySource, SceneDocument, SourceFile};
use serde_json::{Value, json};

use crate::{element, given, prefab, project, scene, session};

/// What loading reports, all of which must be warnings.
fn warnings(mut game: Session) -> Vec<String> {
    let problems = game.take_problems();
    assert!(
        problems.iter().all(|problem| problem.is_warning() && problem.place().is_some()),
        "{problems:?}"
    );
    problems.iter().map(|problem| problem.message().to_owned()).collect()
}

fn warnings_of(components: Value) -> Vec<String> {
    warnings(session(json!([{ "id": "a", "components": components }]), ""))
}

const TEXTURE: &str = "procedural:checkerboard";

#[test]
fn a_colour_from_0_to_255_is_a_warning_wherever_it_is_written() {
    let warning = |field| {
        [format!(
            "entity `a`: `{field}`: this colour has a channel of 255, and channels go from 0 to 1"
        )]
    };
    assert_eq!(
        warnings_of(json!({ "sindri.sprite": { "texture": TEXTURE, "tint": [255, 128, 0, 1] } })),
        warning("tint")
    );
    assert_eq!(
        warnings_of(json!({ "sindri.ui.shape": { "shadow": { "color": [0, 0, 0, 255] } } })),
        warning("shadow.color")
    );
    assert_eq!(
        warnings_of(
            json!({ "sindri.particles": { "texture": TEXTURE, "colors": [[1, 1, 1, 1], [9, 255, 9, 1]] } })
        ),
        warning("colors")
    );
    assert_eq!(
        warnings_of(json!({ "sindri.sprite": { "texture": TEXTURE, "tint": [8, 4, 1, 1] } })),
        [""; 0]
    );

    let script = "script A { @export let glow = Color(200, 0, 0); }";
    let found = warnings(session(json!([given("A", json!({ "glow": [0, 90, 0] }))]), script));
    assert!(
        found[0].contains("and not to 255") && found[1].contains("a channel of 90"),
        "{found:?}"
    );
}

#[test]
fn a_mask_name_that_no_mask_of_the_scene_or_its_prefabs_has_is_a_warning() {
    let sprite = json!({ "id": "a", "components": { "sindri.sprite": { "texture": TEXTURE, "mask": "inside", "mask_name": "hole" } } });
    let mask = |name| json!({ "id": "mask", "components": { "sindri.sprite_mask": { "texture": TEXTURE, "name": name } } });
    assert_eq!(warnings(session(json!([sprite, mask("hole")]), "")), [""; 0]);
    assert_eq!(
        warnings(session(json!([sprite, mask("hoel")]), "")),
        ["entity `a`: no `sindri.sprite_mask` has the name `hole`, so the sprite is not drawn"]
    );
    let files = [
        ("test.decay", "script A { @export let p: Prefab; }"),
        ("a.prefab", &prefab(json!([mask("hole")]))),
    ];
    assert_eq!(
        warnings(project(json!([sprite, given("A", json!({ "p": "a.prefab" }))]), &files)),
        [""; 0]
    );
}

#[test]
fn a_choice_that_is_out_of_range_or_is_made_twice_is_a_warning() {
    let widget = |id, parent, components| element(id, parent, [0.0, 0.0, 1.0, 1.0], components);
    let radio =
        |id, group| widget(id, "", json!({ "toggle": { "group": group, "checked": true } }));
    let entities = json!([
        radio("a", "g"),
        radio("b", "other"),
        radio("c", "g"),
        radio("d", ""),
        radio("e", ""),
        widget("list", "", json!({ "dropdown": { "selected": 1 } })),
        widget("only", "list", json!({ "option": {} })),
    ]);
    assert_eq!(
        warnings(session(entities, "")),
        [
            "entity `list`: `selected` is 1, but its last option is 0, so none is chosen",
            "entity `c`: it is checked, and so is `a` in the same group, `g`",
        ]
    );
}

#[test]
fn a_named_part_that_has_no_effect_is_only_a_warning_and_is_saved() {
    let tracks = json!([{ "property": "sindri.shape#rim/count" }]);
    let components = json!({ "sindri.shape#rim": { "count": 5 }, "sindri.sequence": { "sequences": { "a": { "duration": 1, "tracks": tracks } } } });
    let game = session(json!([{ "id": "a", "components": components }]), "");
    assert!(game.world().to_document().to_canonical().contains("\"count\": 5"));
    assert_eq!(
        warnings(game),
        [
            "entity `a`: this track does nothing, because only the unnamed `sindri.shape` takes effect",
            "entity `a`: `sindri.shape#rim` is kept, but only the unnamed `sindri.shape` takes effect",
        ]
    );
}

#[test]
fn a_sheets_grid_that_does_not_divide_its_image_is_a_warning() {
    let with_grid = |grid: Value| {
        let sheet = json!({ "format_version": 1, "grid": grid }).to_string();
        let assets =
            MemorySource::default().with("a.png", crate::members::PNG).with("a.sheet", sheet);
        let text = scene(
            json!([{ "id": "a", "components": { "sindri.sprite": { "texture": "a.png#0" } } }]),
        );
        let document = SceneDocument::parse(SourceFile::new("test.scene", text)).unwrap();
        warnings(Session::load(&document, Arc::new(assets), SessionOptions::default()).unwrap())
    };
    assert_eq!(with_grid(json!({ "columns": 1, "rows": 1 })), [""; 0]);
    assert_eq!(
        with_grid(json!({ "columns": 1, "rows": 3 })),
        ["this grid does not divide `a.png`, which is 1x1: each cell is 1 by 0.33 pixels"]
    );
    assert!(
        with_grid(json!({ "columns": 1, "rows": 1, "size": [4, 4], "margin": [1, 0] }))[0]
            .ends_with("0.5 by 1 pixels")
    );
}

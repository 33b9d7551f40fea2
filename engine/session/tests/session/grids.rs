use std::sync::Arc;

use gullin_session::{Bot, Session, SessionOptions};
use gullin_sim::{Control, Key};
use gullin_world::edit::{Edit, History};
use gullin_world::{MemorySource, SceneDocument, SourceFile};
use serde_json::{Value, json};

use crate::{play, run};

const SCRIPT: &str =
    "script Count { var steps = 0; fn update(dt: number) { steps += 1; print(steps); } }";

/// A volume from rows of letters: a digit is a stack that high, `~` water, `h` half a level, `=` a
/// bridge at level 3 over a floor, and anything else a hole.
fn terrain(rows: &[&str], more: Value) -> Value {
    let mut cells = Vec::new();
    for (row, (column, letter)) in rows
        .iter()
        .enumerate()
        .flat_map(|(row, text)| text.chars().enumerate().map(move |letter| (row, letter)))
    {
        let blocks = match (letter, letter.to_digit(10)) {
            (_, Some(height)) => (0..height).map(|level| (level, "rock")).collect(),
            ('~', _) => vec![(0, "water")],
            ('h', _) => vec![(0, "rock"), (1, "slab")],
            ('=', _) => vec![(0, "rock"), (3, "rock")],
            _ => Vec::new(),
        };
        cells.extend(
            blocks
                .into_iter()
                .map(|(level, tile)| json!({ "position": [column, row, level], "tile": tile })),
        );
    }
    let mut components = json!({
        "sindri.tile_grid": { "columns": rows[0].len(), "rows": rows.len(), "projection": "isometric", "cell_size": [2, 1], "depth_step": 1 },
        "sindri.tile_volume": { "tileset": "a.tileset", "cells": cells },
    });
    components.as_object_mut().unwrap().extend(more.as_object().cloned().unwrap_or_default());
    json!({ "id": "g", "components": components })
}

fn on(id: &str, key: &str, mut payload: Value) -> Value {
    payload["grid"] = json!("g");
    json!({ "id": id, "components": { key: payload } })
}

fn placed(id: &str, cell: [i32; 2]) -> Value {
    on(id, "sindri.grid.placement", json!({ "cell": cell }))
}

fn occupying(mut entity: Value, footprint: Value) -> Value {
    entity["components"]["sindri.grid.occupant"] = json!({ "grid": "g", "footprint": footprint });
    entity
}

fn open(entities: Value) -> Session {
    let faces = json!({ "top": { "sprite": "procedural:checkerboard", "size": [1, 1] } });
    let tiles = json!({
        "rock": { "faces": faces },
        "slab": { "faces": faces, "height": 0.5 },
        "water": { "faces": faces, "walkable": false, "tags": ["wet"] },
    });
    let assets = MemorySource::default()
        .with("a.tileset", json!({ "format_version": 1, "tiles": tiles }).to_string());
    let text = json!({ "format_version": 10, "entities": entities }).to_string();
    let scene = SceneDocument::parse(SourceFile::new("test.scene", text)).unwrap();
    Session::load(&scene, Arc::new(assets.with("test.decay", SCRIPT)), SessionOptions::default())
        .unwrap()
}

/// Runs statements in which `$a` is the entity `a`.
fn ask(session: &mut Session, statements: &str) -> String {
    let named =
        |text: String, id| text.replace(&format!("${id}"), &format!("Test.entity(\"{id}\")"));
    run(session, &['g', 'a', 'b', 'c'].into_iter().fold(statements.to_owned(), named))
}

fn edit(session: &mut Session, history: &mut History, edit: Value) -> Result<bool, String> {
    session
        .edit(history, &[serde_json::from_value::<Edit>(edit).unwrap()])
        .map(|changed| !changed.is_empty())
        .map_err(|problem| problem.message().to_owned())
}

#[test]
fn a_placement_follows_the_formats_formula() {
    let mut grid = terrain(&["h11", "121"], json!({}));
    grid["transform_3d"] = json!({ "position": [10, 20, 30] });
    let nudged = on("a", "sindri.grid.placement", json!({ "cell": [0, 0], "offset": [0.25, 0] }));
    let mut locked = placed("c", [2, 1]);
    locked["transform_3d"] = json!({ "position": [0, 0, -7], "z_locked": true });
    let mut free = on("b", "sindri.grid.placement", json!({}));
    free["transform_3d"] = json!({ "position": [11, 19.5, 0] });
    let mut session = open(json!([grid, nudged, free, locked]));
    // The second is over (1, 0), which has a higher column a step ahead.
    assert_eq!(
        ask(
            &mut session,
            "print($a.transform.position); print($b.transform.position); print($c.transform.position);"
        ),
        "(10.25, 20.625, 31); (11, 19.5, 31); (11, 19, -7)"
    );
    let saved = session.world().to_document().entities;
    assert_eq!((saved[1].transform, saved[2].transform.unwrap().position.z), (None, 0.0));
}

#[test]
fn a_hole_under_any_cell_of_a_footprint_is_named_once_and_water_is_no_hole() {
    let house = on(
        "a",
        "sindri.grid.placement",
        json!({ "cell": [0, 0], "footprint": [[0, 0], [1, 0], [1, 1]] }),
    );
    let mut session = open(json!([terrain(&["1~", "11"], json!({})), house]));
    assert_eq!(play(&mut session, 1), [""; 0]);
    ask(&mut session, "Grid.set_block($g, 1, 1, 0, \"\");");
    assert_eq!(play(&mut session, 3), ["! entity `a`: cell (1, 1) has nothing to hold it up"]);
    ask(
        &mut session,
        "Grid.set_block($g, 1, 1, 0, \"rock\"); Grid.set_block($g, 0, 0, 1, \"slab\");",
    );
    assert_eq!(play(&mut session, 1), [""; 0]);
    assert_eq!(ask(&mut session, "print($a.transform.position.y);"), "0.75");
}

#[test]
fn positions_go_through_a_flat_maps_whole_transform_and_back() {
    let map = json!({ "texture": "procedural:checkerboard", "palette": [], "columns": 2, "rows": 1, "tiles": [null, null] });
    let grid = |rotation: [f32; 4]| {
        let components =
            json!({ "sindri.tilemap": map, "sindri.tile_grid": { "columns": 9, "rows": 9 } });
        let pose = json!({ "position": [5, 0, 0], "rotation": rotation, "scale": [2, 2, 1] });
        open(
            json!([{ "id": "g", "transform_3d": pose, "components": components }, { "id": "a", "transform_3d": { "position": [0, 0, 4] } }]),
        )
    };
    let there_and_back = "Grid.place($a, $g, 1, 0.25); print($a.transform.position); print(Grid.position_y($a, $g)); print(Grid.columns($g));";
    assert_eq!(ask(&mut grid([0.0, 0.0, 1.0, 0.0]), there_and_back), "(2, 1.5, 4); 0.25; 2");
    assert!(ask(&mut grid([0.3, 0.0, 0.0, 1.0]), there_and_back).contains("is tilted"));
}

#[test]
fn cell_calls_answer_for_their_own_kind_of_grid_and_refuse_what_is_not_there() {
    let mut session = open(json!([terrain(&["1~ "], json!({})), placed("a", [0, 0])]));
    for (statements, expected) in [
        (
            r#"print(Grid.block($g, 1, 0, 0) + Grid.block($g, 9, 0, 0) + Grid.tagged($g, 1, 0, 0, "wet") + Grid.tagged($g, 2, 0, 0, "wet"));"#,
            "watertruefalse",
        ),
        (
            "print(Grid.walkable($g, 0.49, -0.5)); print(Grid.walkable($g, 0.5, 0) || Grid.walkable($g, 2, 0) || Grid.walkable($g, -0.6, 0));",
            "true; false",
        ),
        (
            "Grid.block($g, 0, 0, 0.5);",
            "the level must be a whole number that fits in 32 bits, not 0.5",
        ),
        (r#"Grid.set_block($g, 0, 0, 1, "rok");"#, "has no tile `rok`; did you mean `rock`?"),
        (r#"Grid.set_block($g, 3, 0, 0, "rock");"#, "cell (3, 0) is outside the 3x1 grid"),
        ("Grid.tile($g, 0, 0);", "entity `g` has no `sindri.tilemap`"),
        ("Grid.rows($a);", "has no `sindri.tilemap` or `sindri.tile_grid`"),
        ("Grid.walk($a, 1, 0);", "has no `gullin.walker`"),
        ("Grid.place($a, $g, 2, 0);", "cell (2, 0) has no floor"),
        ("print(Grid.cell($a, $g));", "(0, 0)"),
    ] {
        let said = ask(&mut session, statements);
        assert!(said.contains(expected), "{statements}: {said}");
    }
    let map = json!({ "texture": "procedural:checkerboard", "palette": ["x"], "columns": 2, "rows": 1, "tiles": [0, null] });
    let mut session = open(json!([{ "id": "g", "components": { "sindri.tilemap": map } }]));
    session.take_output();
    let swap = "Grid.set_tile($g, 0, 0, -3); Grid.set_tile($g, 1, 0, 0); print(Vec3(Grid.tile($g, 0, 0), Grid.tile($g, 1, 0), Grid.tile($g, 2, 0)));";
    assert_eq!(ask(&mut session, swap), "(-1, 0, -1)");
    assert!(ask(&mut session, "Grid.set_tile($g, 0, 0, 1);").contains("no index 1"));
    assert!(ask(&mut session, "Grid.set_tile($g, 2, 0, 0);").contains("outside"));
    assert!(
        ask(&mut session, "Grid.set_terrain($g, 0, 0, \"lava\");").contains("no terrain `lava`")
    );
}

#[test]
fn a_path_keeps_to_max_step_walls_one_way_edges_and_occupants() {
    let reach = |rows: &[&str], more: Value, others: &[Value]| {
        let ends = [terrain(rows, more), placed("a", [0, 0]), placed("b", [2, 0])];
        ask(
            &mut open([&ends, others].concat().into()),
            "print(Grid.can_reach($a, $g, $b)); print(Grid.can_reach($b, $g, $a));",
        )
    };
    let (both, neither, none) = ("true; true", "false; false", json!({}));
    let navigation = |payload: Value| json!({ "sindri.grid.navigation": payload });
    assert_eq!(
        [&["121"], &["131"], &["1~1"], &["1 1"]].map(|rows| reach(rows, none.clone(), &[])),
        [both, neither, neither, neither]
    );
    assert_eq!(
        [&["1h2"], &["122"]].map(|rows| reach(rows, navigation(json!({ "max_step": 0.5 })), &[])),
        [both, neither]
    );
    let wall = navigation(json!({ "walls": [{ "first": [1, 0], "second": [0, 0] }] }));
    assert_eq!(
        [&["111"][..], &["111", "11 "]].map(|rows| reach(rows, wall.clone(), &[])),
        [neither, both]
    );
    assert_eq!(
        reach(
            &["111"],
            json!({ "gullin.one_way": { "edges": [{ "from": [0, 0], "to": [1, 0] }] } }),
            &[]
        ),
        "true; false"
    );
    let fence = |footprint| [occupying(placed("c", [1, 0]), footprint)];
    assert_eq!(reach(&["111", "111"], none.clone(), &fence(json!([[0, 0]]))), both);
    assert_eq!(reach(&["111", "111"], none.clone(), &fence(json!([[0, 0], [0, 1]]))), neither);
    assert!(
        reach(&["111"], none, &fence(json!([[0, 1]])))
            .contains("entity `c`: cell (1, 1) is outside")
    );
}

#[test]
fn a_mover_steps_a_cell_at_a_time_and_stops_beside_an_occupant() {
    let own = || json!([[0, 0]]);
    let mut session = open(json!([
        terrain(&["1~1", "111"], json!({})),
        occupying(placed("a", [0, 0]), own()),
        occupying(placed("b", [2, 0]), own())
    ]));
    assert_eq!(
        ask(&mut session, "while Grid.step_toward($a, $g, $b) { print(Grid.cell($a, $g)); }"),
        "(0, 1); (1, 1); (2, 1)"
    );
}

#[test]
fn a_walker_slides_along_what_stops_it_and_cannot_be_pushed_through() {
    let mut session = open(json!([
        terrain(&["1121", "1131", "1111"], json!({})),
        on("a", "gullin.walker", json!({ "position": [0, 1] }))
    ]));
    let report =
        "print(Vec3(Grid.position_x($a, $g), Grid.position_y($a, $g), Grid.level($a, $g)));";
    assert_eq!(
        ask(&mut session, &format!("print(Grid.walk($a, 1000, 0)); {report}")),
        "false; (1.25, 1, 0)"
    );
    // Only for the last quarter of this is it past the wall.
    assert_eq!(ask(&mut session, &format!("Grid.walk($a, 1, -1); {report}")), "(1.5, 0, 1)");
    // A write to its transform is a move too: this one is five columns, and the grid ends first.
    ask(&mut session, "$a.transform.position += Vec3(5, -2.5, 0);");
    play(&mut session, 1);
    assert_eq!(
        ask(&mut session, &format!("{report} print($a.transform.position.y);")),
        "(3.25, 0, 0); -1.125"
    );
}

#[test]
fn a_walker_passes_under_whatever_occupies_the_bridge() {
    let walker = on("a", "gullin.walker", json!({ "clearance": 2 }));
    let troll = occupying(placed("c", [1, 0]), json!([[0, 0]]));
    let mut session =
        open(json!([terrain(&["1=1"], json!({})), walker, placed("b", [2, 0]), troll]));
    assert_eq!(
        ask(
            &mut session,
            "print(Grid.can_reach($a, $g, $c)); print(Grid.can_reach($a, $g, $b)); print(Grid.walk($a, 2, 0));"
        ),
        "false; true; true"
    );
}

#[test]
fn an_occupant_blocks_its_own_floor_in_a_cell_that_has_a_deck_overhead() {
    let hut = occupying(placed("c", [2, 0]), json!([[-1, 0], [0, 0]]));
    let mut session =
        open(json!([terrain(&["1=1"], json!({})), on("a", "gullin.walker", json!({})), hut]));
    assert_eq!(ask(&mut session, "Grid.walk($a, 2, 0); print(Grid.position_x($a, $g));"), "0.25");
}

#[test]
fn an_edit_moves_what_stands_on_it_and_is_refused_if_that_would_fall() {
    let mut counter = on("a", "gullin.walker", json!({}));
    counter["components"]["sindri.script"] = json!({ "source": "test.decay", "script": "Count" });
    let (mut session, history) =
        (open(json!([terrain(&["11"], json!({})), counter])), &mut History::default());
    play(&mut session, 2);
    assert_eq!(
        edit(&mut session, history, json!({ "raise": { "at": [0, 0], "by": 2 } })),
        Ok(true)
    );
    assert_eq!(ask(&mut session, "print($a.transform.position.y);"), "1.5");

    let before = session.exact_hash();
    let scripted = |script: &str| json!({ "create": { "id": "0", "components": { "sindri.script": { "source": "test.decay", "script": script } } } });
    let refusal =
        edit(&mut session, history, json!({ "paint": { "at": [0, 0], "terrain": "water" } }));
    assert_eq!(
        refusal,
        Err("entity `a`: cell (0, 0) has no floor that it can stand on".to_owned())
    );
    assert!(
        edit(&mut session, history, scripted("Cont")).unwrap_err().contains("has no script `Cont`")
    );
    assert_eq!(session.exact_hash(), before);

    // The new script sorts first, and the old one keeps its count.
    edit(&mut session, history, scripted("Count")).unwrap();
    assert_eq!(play(&mut session, 1), ["1", "3"]);
    session.add_hook(std::sync::Arc::new(crate::hooks::Reversed)).unwrap();
    assert_eq!(play(&mut session, 1), ["4", "2"]);
    let observed = session.observe();
    session.add_hook(std::sync::Arc::new(crate::hooks::SavedAgain)).unwrap();
    assert_eq!(
        (session.observe(), play(&mut session, 1)),
        (observed, vec!["3".to_owned(), "5".to_owned()])
    );
}

#[test]
fn a_bot_can_read_and_hold_keys_and_a_game_has_neither_bots_nor_tests() {
    let compile = |body: &str| {
        Bot::compile(
            open(json!([])).code(),
            SourceFile::new(
                "bot.decay",
                format!("script B {{ var turn = 0; fn update(dt: number) {{ {body} }} }}"),
            ),
        )
    };
    for cheat in
        ["Game.set(\"won\", 1);", "World.find(\"a\").transform.position.x = 1;", "Random.value();"]
    {
        assert!(
            compile(cheat).unwrap_err().to_string().contains("a bot plays by `Bot.hold` alone"),
            "{cheat}"
        );
    }
    let bot =
        compile("turn += 1; if turn == 2 && Test.exists(\"a\") { Bot.hold(\"Space\"); }").unwrap();
    let (mut session, mut driver) = (open(json!([{ "id": "a" }])), bot.driver());
    let before = session.exact_hash();
    assert_eq!(
        [(); 3].map(|()| driver.decide(&mut session).unwrap().contains(&Control::Key(Key::Space))),
        [false, true, false]
    );
    assert_eq!(session.exact_hash(), before);

    let mut game = crate::session(
        json!([crate::running("G")]),
        "script G { fn start() { Test.exists(\"a\"); } }",
    );
    assert!(
        game.take_problems()[0]
            .message()
            .contains("uses `Test` or `Bot`, which a game does not have")
    );
}

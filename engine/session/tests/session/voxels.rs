//! What scripts can ask of voxel worlds and solid grids, and do to them.

use gullin_session::Session;
use serde_json::{Value, json};

use crate::{fed, mouse, play, run, session};

/// Grass at level 3, on a solid grid whose cells are 2 wide, 0.5 tall and 1 deep.
fn land(view: &str) -> Value {
    let generator = json!({ "height_variation": 0, "surface_voxel": "grass", "subsurface_voxel": "dirt", "deep_voxel": "stone" });
    json!({ "id": "land", "name": "land", "transform_3d": {}, "components": {
        "sindri.voxel_world": { "blocks": "builtin:blocks", "generator": generator, "view": view },
        "sindri.tile_grid": { "columns": 5, "rows": 2, "space": "solid", "cell_size": [2, 1], "cell_height": 0.5 },
    } })
}

/// It looks along -Z from a point.
fn camera(position: [f64; 3]) -> Value {
    json!({ "id": "camera", "name": "camera", "transform_3d": { "position": position }, "components": {
        "sindri.camera": { "projection": "perspective", "vertical_fov_degrees": 50, "near": 0.1, "far": 9 },
    } })
}

fn on_land(session: &mut Session, statements: &str) -> String {
    run(session, &format!("let land = World.find(\"land\"); {statements}"))
}

#[test]
fn a_columns_surface_follows_its_edits() {
    let mut session = session(json!([land("blocks")]), "");
    let top = "print(Grid.surface(land, -7, 900)); print(Grid.height(land, -7, 900));";
    assert_eq!(on_land(&mut session, top), "grass; 4");
    on_land(&mut session, "Grid.set_block(land, -7, 900, 8, \"lava\");");
    assert_eq!(on_land(&mut session, top), "lava; 9");
    let cell =
        "print(Grid.block(land, -7, 900, 2)); print(Grid.tagged(land, -7, 900, 8, \"hot\"));";
    assert_eq!(on_land(&mut session, cell), "dirt; true");
    on_land(&mut session, "for level in 0..9 { Grid.set_block(land, -7, 900, level, \"\"); }");
    assert_eq!(on_land(&mut session, top), "; null");
}

#[test]
fn a_refused_call_says_why_and_changes_nothing() {
    let mut session = session(json!([land("blocks"), camera([0.0; 3])]), "");
    let before = session.trail_hash();
    for (statement, cause) in [
        ("Grid.set_block(land, 0, 0, 0.5, \"ice\");", "the level must be a whole number"),
        ("Grid.set_block(land, 0, 0, 0, \"glass\");", "did you mean `grass`?"),
        ("Grid.set_block(land, 0, 300000000, 0, \"ice\");", "reaches 268435456 blocks"),
        ("Grid.set_flood(land, 5, \"water\");", "whose `view` is `map`"),
        ("Grid.flooded(land, 0, 0);", "whose `view` is `map`"),
        ("Grid.height(World.find(\"camera\"), 0, 0);", "sindri.voxel_world"),
    ] {
        let error = on_land(&mut session, statement);
        assert!(error.contains(cause), "{error}");
    }
    assert_eq!(session.trail_hash(), before);
}

#[test]
fn a_flood_covers_what_is_strictly_below_it_and_changes_no_block() {
    let mut session = session(json!([land("map")]), "");
    for (flood, expected) in
        [("4, \"water\"", "false"), ("4.25, \"water\"", "true"), ("9, \"\"", "false")]
    {
        let asked = "print(Grid.flooded(land, 1, 1)); print(Grid.surface(land, 1, 1));";
        let answer = on_land(&mut session, &format!("Grid.set_flood(land, {flood}); {asked}"));
        assert_eq!(answer, format!("{expected}; grass"));
    }
}

#[test]
fn both_hashes_see_an_edit_and_neither_sees_what_has_been_generated() {
    let mut session = session(json!([land("blocks")]), "");
    let hashes = |session: &Session| (session.exact_hash(), session.trail_hash());
    let mut explored = session.clone();
    on_land(&mut explored, "for column in 0..500 { Grid.height(land, column * 16, 0); }");
    assert_eq!(hashes(&explored), hashes(&session));
    on_land(&mut session, "Grid.set_block(land, 1, 2, 3, \"\");");
    assert!(hashes(&explored).0 != hashes(&session).0 && hashes(&explored).1 != hashes(&session).1);
    assert_eq!(on_land(&mut explored, "print(Grid.block(land, 1, 2, 3));"), "grass");
    on_land(&mut session, "Grid.set_block(land, 1, 2, 3, \"grass\");");
    assert_eq!(hashes(&explored), hashes(&session));
}

#[test]
fn things_stand_on_voxel_surfaces_and_find_paths_over_them() {
    let placed = json!({ "id": "flag", "name": "flag", "components": { "sindri.grid.placement": { "grid": "land", "cell": [2, 0] } } });
    let loose = json!({ "id": "dog", "name": "dog", "transform_3d": { "position": [0.2, 9, 0.1] },
        "components": { "sindri.grid.placement": { "grid": "land" } } });
    let mut session = session(json!([land("blocks"), placed, loose]), "");
    let mut ask = |statements: &str| {
        let names = "let flag = World.find(\"flag\"); let dog = World.find(\"dog\");";
        let answer = on_land(&mut session, &format!("{names} {statements}"));
        assert_eq!(play(&mut session, 1), [""; 0]);
        answer
    };
    let is_at = |name: &str, place: &str| {
        format!("print(({name}.transform.position - Vec3({place})).length < 0.0001);")
    };
    assert_eq!(ask(&(is_at("flag", "4, 2, 0") + &is_at("dog", "0.2, 2, 0.1"))), "true; true");
    // Water is in the way, and the way round has a step of one level.
    ask("Grid.set_block(land, 1, 0, 3, \"water\"); Grid.set_block(land, 0, 1, 4, \"rock\");");
    assert_eq!(
        ask("print(Grid.walkable(land, 1, 0)); print(Grid.step_toward(dog, land, flag));"),
        "false; true"
    );
    assert_eq!(ask(&is_at("dog", "0, 2.5, 1")), "true");
    ask("Grid.set_block(land, 1, 1, 6, \"rock\"); Grid.set_block(land, 2, 0, 3, \"\");");
    assert_eq!(
        ask(&(is_at("flag", "4, 1.5, 0") + "print(Grid.can_reach(dog, land, flag));")),
        "true; false"
    );
}

#[test]
fn aim_is_fixed_before_scripts_and_names_the_cell_in_front_of_the_block() {
    let mut session = session(json!([land("blocks"), camera([6.5, 2.75, 8.0])]), "");
    let middle = session.sim().viewport.size().as_ivec2() / 2;
    let aim = "for it in [Aim.x, Aim.y, Aim.z, Aim.place_x, Aim.place_y, Aim.place_z] { print(it); } print(Aim.hit);";
    let mut after = |statements: &str| {
        on_land(&mut session, statements);
        let at_once = run(&mut session, aim);
        fed(&mut session, [mouse(middle.x, middle.y)]);
        [at_once, run(&mut session, aim)]
    };
    let nothing = "0; 0; 0; 0; 0; 0; false";
    // The ray starts in row 8, and looks through 512 cells.
    assert_eq!(after("Grid.set_block(land, 3, -504, 5, \"ice\");"), [nothing, nothing]);
    let far = "3; -503; 5; 3; -502; 5; true";
    assert_eq!(after("Grid.set_block(land, 3, -503, 5, \"water\");"), [nothing, far]);
    assert_eq!(after("Grid.set_block(land, 3, 8, 5, \"ice\");"), [far, "3; 8; 5; 3; 8; 5; true"]);
}

#[test]
fn a_voxel_world_with_no_solid_grid_cannot_be_aimed_at() {
    let mut land = land("blocks");
    land["components"].as_object_mut().unwrap().remove("sindri.tile_grid");
    let mut session = session(json!([land, camera([0.0; 3])]), "");
    fed(&mut session, [mouse(5, 5)]);
    assert_eq!(run(&mut session, "print(Aim.hit);"), "false");
}

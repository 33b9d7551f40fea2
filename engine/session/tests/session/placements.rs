//! Placements on grids that are moved, scaled, turned, or their parents.

use glam::Vec3;
use gullin_session::Session;
use serde_json::{Value, json};

use crate::{play, session};

fn grid(transform: Value) -> Value {
    let grid = json!({ "columns": 4, "rows": 4, "depth_step": 1 });
    json!({ "id": "grid", "transform_3d": transform, "components": { "sindri.tile_grid": grid } })
}

fn placed(id: &str, parent: Option<&str>, cell: [i32; 2]) -> Value {
    let placement = json!({ "grid": "grid", "cell": cell });
    json!({ "id": id, "parent": parent, "components": { "sindri.grid.placement": placement } })
}

fn position(game: &Session, id: &str) -> Vec3 {
    game.world().world_transform(game.world().by_scene_id(id).unwrap()).unwrap().position
}

#[test]
fn a_placement_stands_on_its_cell_however_the_grid_lies_and_whoever_its_parent_is() {
    let quarter = std::f64::consts::FRAC_1_SQRT_2;
    // In the grid's own space, the centre of cell (2, 0) is (2.5, -0.5).
    for (transform, expected) in [
        (json!({ "scale": [2, 2, 1] }), [5.0, -1.0]),
        (json!({ "position": [3, 0, 0] }), [5.5, -0.5]),
        (json!({ "scale": [-1, 1, 1] }), [-2.5, -0.5]),
        (json!({ "position": [3, 0, 0], "rotation": [0, 0, quarter, quarter] }), [3.5, 2.5]),
    ] {
        for parent in [None, Some("grid")] {
            let game =
                session(json!([grid(transform.clone()), placed("prop", parent, [2, 0])]), "");
            let found = position(&game, "prop").truncate();
            assert!(
                found.distance(expected.into()) < 1e-5,
                "{transform} under {parent:?}: {found}"
            );
        }
    }
}

#[test]
fn a_placement_under_a_later_one_is_in_place_from_the_start() {
    let entities =
        json!([grid(json!({})), placed("hat", Some("prop"), [1, 0]), placed("prop", None, [2, 0])]);
    assert_eq!(position(&session(entities, ""), "hat").x, 1.5);
}

#[test]
fn a_placement_with_no_cell_takes_the_depth_of_the_cell_that_it_is_over() {
    let free = json!({
        "id": "free", "parent": "grid", "transform_3d": { "position": [0.5, -2.5, 0] },
        "components": { "sindri.grid.placement": { "grid": "grid" } },
    });
    let grid = grid(json!({ "position": [0, 7, 3], "scale": [2, 2, 1] }));
    let game = &mut session(json!([grid, free, placed("prop", None, [0, 2])]), "");
    play(game, 2);
    assert_eq!(position(game, "free"), Vec3::new(1.0, 2.0, 5.0));
    assert_eq!(position(game, "prop"), position(game, "free"));
}

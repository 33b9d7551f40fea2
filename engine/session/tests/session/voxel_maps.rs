//! Which squares of a voxel map are drawn. The lab's scenarios check how they look.

use std::collections::BTreeSet;

use glam::DVec2;
use gullin_draw::{DrawOptions, Drawer, pick};
use gullin_frame::{DrawList, Part};
use gullin_session::Session;
use serde_json::{Value, json};

use crate::scatter::{land, set_field};
use crate::{play, run, session};

/// The hero is the camera. `pose` is its transform.
fn seen_from(pose: Value, mut camera: Value) -> Session {
    let mut entities = land(json!({}), json!([]));
    (camera["near"], camera["far"]) = (0.1.into(), 5000.into());
    entities[1]["transform_3d"] = pose;
    entities[1]["components"] = json!({ "sindri.camera": camera });
    let mut session = session(entities, "");
    assert_eq!(play(&mut session, 1), [""; 0]);
    session
}

fn from_above(vertical_size: f64) -> Session {
    let camera = json!({ "projection": "orthographic", "vertical_size": vertical_size });
    seen_from(json!({ "position": [0, 0, 10] }), camera)
}

fn draw(drawer: &mut Drawer, session: &Session) -> DrawList {
    let options = DrawOptions::new(session.sim().viewport);
    drawer.draw(session.world(), session.sim(), options).unwrap().clone()
}

/// The columns and the rows that are drawn.
fn squares(session: &Session) -> Vec<[i32; 2]> {
    let list = draw(&mut Drawer::default(), session);
    let square = |part| match part {
        Part::Block { column, row, .. } => [column, row],
        other => panic!("a map drew {other:?}"),
    };
    list.quads.iter().map(|quad| square(quad.source.part)).collect()
}

#[test]
fn no_more_than_768_squares_a_side_are_drawn_or_picked() {
    let session = from_above(2000.0);
    let drawn = squares(&session);
    assert_eq!((drawn.len(), drawn[0], drawn[drawn.len() - 1]), (768 * 768, [-384; 2], [383; 2]));
    let size = session.sim().viewport.size();
    let picks =
        |pixel: DVec2| pick(session.world(), session.sim(), pixel.as_uvec2().into()).unwrap();
    assert!(picks(size / 2.0).is_some() && picks(DVec2::ZERO).is_none());
}

#[test]
fn a_tilted_and_rolled_camera_gets_the_square_under_every_pixel() {
    for camera in [
        json!({ "projection": "perspective", "vertical_fov_degrees": 50 }),
        json!({ "projection": "orthographic", "vertical_size": 20 }),
    ] {
        let pose = json!({ "position": [3, -7, 20], "rotation": [0.3, 0.1, 0.4, 0.860233] });
        let session = seen_from(pose, camera);
        let (drawn, last) =
            (BTreeSet::from_iter(squares(&session)), session.sim().viewport.size() - 1.0);
        for step in 0..25 {
            let pixel = (last * DVec2::new((step % 5).into(), (step / 5).into()) / 4.0).as_uvec2();
            let hit = pick(session.world(), session.sim(), pixel.into()).unwrap().unwrap();
            assert!(drawn.contains(&[hit.block.cell.column, hit.block.cell.row]), "{pixel}");
        }
    }
}

#[test]
fn a_camera_that_sees_the_horizon_gets_the_nearest_squares() {
    // It is 3 above the map, and looks north along it.
    let pose = json!({ "position": [0.5, 0, 3], "rotation": [1, 0, 0, 1] });
    let session =
        seen_from(pose, json!({ "projection": "perspective", "vertical_fov_degrees": 10 }));
    let rows = BTreeSet::from_iter(squares(&session).into_iter().map(|[_, row]| row));
    // The bottom of the frame meets the map 3 / tan(5 degrees) = 34.3 away.
    assert_eq!((rows.last(), rows.len()), (Some(&-35), 768));
}

#[test]
fn a_map_that_is_behind_the_camera_or_has_no_size_draws_nothing() {
    for change in ["position.z = 20", "scale.x = 0"] {
        let mut session = from_above(9.0);
        assert_eq!(run(&mut session, &format!("World.find(\"land\").transform.{change};")), "");
        assert_eq!(squares(&session).len(), 0, "{change}");
    }
}

#[test]
fn what_is_kept_follows_every_change() {
    let (mut session, mut drawer) = (from_above(9.0), Drawer::default());
    let mut last = draw(&mut drawer, &session).quads;
    let mut check = |session: &Session, change: &str| {
        let kept = draw(&mut drawer, session).quads;
        assert!(kept == draw(&mut Drawer::default(), session).quads, "{change}");
        assert!(std::mem::replace(&mut last, kept) != last, "{change} changed nothing");
    };
    for call in [
        "set_block(land, -1, -1, 3, \"rock\")",
        "set_block(land, 2, 2, 0, \"water\")",
        "set_block(land, 2, 2, -1, \"water\")",
        "set_flood(land, 2, \"lava\")",
        "set_flood(land, 2, \"\")",
        "set_block(land, -1, -1, 3, \"\")",
    ] {
        assert_eq!(
            run(&mut session, &format!("let land = World.find(\"land\"); Grid.{call};")),
            ""
        );
        check(&session, call);
    }
    for (field, to) in [("variant_seed", json!(5)), ("generator.height_variation", json!(9))] {
        set_field(&mut session, &format!("sindri.voxel_world/{field}"), to).unwrap();
        check(&session, field);
    }
}

#[test]
fn an_endless_walk_keeps_only_what_is_near() {
    let (mut session, mut drawer) = (from_above(9.0), Drawer::default());
    // The length of its description is the only measure of a drawer's memory from outside.
    let mut sizes = Vec::new();
    for _ in 0..40 {
        run(&mut session, "World.find(\"hero\").transform.position.x += 16;");
        draw(&mut drawer, &session);
        sizes.push(format!("{drawer:?}").len());
    }
    assert!(sizes[39] < sizes[3] * 11 / 10, "{sizes:?}");
}

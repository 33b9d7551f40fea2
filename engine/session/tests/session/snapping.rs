//! A camera that snaps to pixels, and what moves with it.

use std::collections::BTreeSet;

use gullin_draw::{DrawOptions, Drawer};
use gullin_frame::Viewport;
use serde_json::{Value, json};

use crate::{play, running, session};

const SCRIPT: &str = r#"
script Hero { fn update(dt: number) { this.transform.position.x += 1.3 * dt; this.transform.position.y -= 0.7 * dt; } }
script Copier { fn update(dt: number) {
    let hero = World.find("Hero").transform.position;
    this.transform.position = Vec3(hero.x, hero.y, 10);
} }"#;

/// Walks a hero with a hat past a tree. Returns how many places on the screen the hero and the hat
/// were each seen in once the camera had settled, and checks that the tree stayed on whole pixels.
fn places_seen(change_camera: impl Fn(&mut Value), [width, height]: [u32; 2]) -> [usize; 2] {
    let sprite =
        json!({ "texture": "procedural:checkerboard", "size": [15.0 / 16.0, 15.0 / 16.0] });
    let mut hero = running("Hero");
    hero["components"]["sindri.sprite"] = sprite.clone();
    let mut camera = json!({ "id": "camera", "transform_3d": { "position": [0, 0, 10] }, "components": {
        "sindri.camera": { "projection": "orthographic", "vertical_size": 11, "near": 0, "far": 99 },
        "gullin.pixel_snap": { "texels_per_unit": 16 },
    } });
    change_camera(&mut camera);
    let entities = json!([
        hero,
        { "id": "hat", "parent": "Hero", "transform_3d": { "position": [0, 0.5, 0] }, "components": { "sindri.sprite": sprite } },
        { "id": "tree", "transform_3d": { "position": [1, -1, 0] }, "components": { "sindri.sprite": sprite } },
        camera,
    ]);
    let (game, mut drawer) = (&mut session(entities, SCRIPT), Drawer::default());
    let viewport = Viewport::new(width, height).unwrap();
    let mut seen = [BTreeSet::new(), BTreeSet::new()];
    play(game, 100);
    for _ in 0..136 {
        assert_eq!(play(game, 1), [""; 0]);
        let list = drawer.draw(game.world(), game.sim(), DrawOptions::new(viewport)).unwrap();
        let [hero, hat, tree] =
            [0, 1, 2].map(|at| list.lens.to_screen(list.quad(list.order[at]).centre(), viewport));
        assert!(tree.abs_diff_eq(tree.round(), 1e-6), "{tree}");
        for (seen, place) in seen.iter_mut().zip([hero, hat]) {
            seen.insert((place * 256.0).round().as_ivec2().to_array());
        }
    }
    seen.map(|places| places.len())
}

fn following(follow: Value) -> impl Fn(&mut Value) {
    move |camera| camera["components"]["sindri.camera.behavior"] = json!({ "follow": follow })
}

#[test]
fn what_a_snapping_camera_follows_stays_on_the_same_pixels() {
    for size in [[320, 180], [321, 181]] {
        for follow in [
            json!({ "target": "Hero", "smoothing": 1000 }),
            json!({ "target": "Hero" }),
            json!({ "target": "Hero", "smoothing": 1000, "offset": [0.03125, 0.3, 0] }),
            json!({ "target": "Hero", "smoothing": 1000, "dead_zone": [0.7, 0.7] }),
        ] {
            assert_eq!(
                places_seen(following(follow.clone()), size),
                [1, 1],
                "{follow} at {size:?}"
            );
        }
    }
}

#[test]
fn so_does_what_carries_the_camera_or_what_a_script_makes_it_follow() {
    let carried = |camera: &mut Value| {
        camera["parent"] = "Hero".into();
        camera["transform_3d"]["position"][0] = 0.3.into();
    };
    let scripted = |camera: &mut Value| {
        camera["components"]["sindri.script"] =
            json!({ "source": "test.decay", "script": "Copier" });
    };
    for size in [[320, 180], [321, 181]] {
        assert_eq!(places_seen(carried, size), [1, 1]);
        assert_eq!(places_seen(scripted, size), [1, 1]);
    }
}

//! Whole frames, against what the CPU says they should be.

use std::sync::Arc;

use glam::DVec2;
use gullin_draw::{DrawOptions, Drawer};
use gullin_frame::Viewport;
use gullin_golden::Image;
use gullin_runner::{Gpu, Inspector, Mode, Projects};
use gullin_scenario::trace::Moment;
use gullin_sim::{Lights, Sim};
use gullin_world::{MemorySource, SceneDocument, SourceFile, World};
use proptest::prelude::*;
use proptest::test_runner::{Config, TestRunner};
use serde_json::{Value, json};

crate::tests![
    physics_is_drawn_where_it_is_in_the_colour_of_its_kind,
    the_light_query_and_the_gpu_agree_on_every_pixel,
    still_sprites_keep_their_gap_under_a_snapping_camera,
    a_glow_crosses_from_one_section_of_a_large_frame_into_the_next,
    a_blur_crosses_from_one_section_of_a_large_frame_into_the_next,
    picking_follows_shadows_sway_and_depth_and_sees_through_a_blur,
    a_projects_shader_may_use_any_name_that_is_not_reserved,
];

fn entity(id: &str, [x, y]: [f64; 2], components: Value) -> Value {
    json!({ "id": id, "transform_3d": { "position": [x, y, 0] }, "components": components })
}

fn camera(at: [f64; 2], height: f64) -> Value {
    let lens =
        json!({ "projection": "orthographic", "vertical_size": height, "near": -1, "far": 1 });
    entity("camera", at, json!({ "sindri.camera": lens }))
}

fn white(id: &str, at: [f64; 2], size: [f64; 2]) -> Value {
    let white = json!({ "multiply": [0, 0, 0, 0], "offset": [1, 1, 1, 1] });
    let sprite =
        json!({ "texture": "procedural:checkerboard", "size": size, "color_transform": white });
    entity(id, at, json!({ "sindri.sprite": sprite }))
}

fn world(entities: Vec<Value>, assets: MemorySource) -> World {
    let text = json!({ "format_version": 10, "entities": entities }).to_string();
    let scene = SceneDocument::parse(SourceFile::new("test.scene", text)).unwrap();
    let (world, problems) = World::load(&scene, Arc::new(assets)).unwrap();
    assert_eq!(problems, []);
    world
}

fn picture(gpu: &Gpu, world: &World, [width, height]: [u32; 2]) -> Image {
    let options = DrawOptions::new(Viewport::new(width, height).unwrap());
    gpu.capture(Drawer::default().draw(world, &Sim::new(0), options).unwrap()).unwrap()
}

fn stored(linear: f64) -> u8 {
    let curve = 1.055 * libm::pow(linear, 1.0 / 2.4) - 0.055;
    (if linear <= 0.003_130_8 { linear * 12.92 } else { curve } * 255.0).round() as u8
}

fn the_light_query_and_the_gpu_agree_on_every_pixel() {
    let point = || prop::array::uniform2(-4.0..4.0);
    let beam = (prop_oneof![Just(360.0), 1.0..360.0], 0.0..360.0, prop_oneof![Just(0.0), 0.0..1.0]);
    let shadow = (any::<bool>(), 0.0..0.5, prop_oneof![Just(0.0), 0.0..1.0]);
    let light = (point(), prop::array::uniform4(0.0..1.0), 0.2..9.0, 0.05..4.0, beam, shadow);
    let lights = prop::collection::vec(light, 1..20);
    let walls = prop::collection::vec(prop::collection::vec(point(), 2..5), 0..4);
    let clouds = prop::option::of((0.0..1.0, 1.0..20.0, 0.0..0.9));
    let sight = prop::option::of((point(), prop_oneof![Just(0.0), 0.0..6.0], 0.0..0.5, 0.0..1.0));
    let gpu = Gpu::default();
    let mut runner =
        TestRunner::new(Config { cases: 60, failure_persistence: None, ..Config::default() });
    let agree = runner.run(
        &(lights, walls, prop::array::uniform2(-500.0..500.0), clouds, sight),
        |(lights, walls, eye, clouds, sight)| {
            let eye = eye.map(|coordinate: f64| f64::from(coordinate as f32));
            let mut lit = json!({ "lighting_2d": { "enabled": true, "ambient": [0.01, 0.02, 0.0] } });
            if let Some((cover, size, darkness)) = clouds {
                lit["lighting_2d"]["ambient"][1] = json!(0.6);
                lit["lighting_2d"]["clouds"] = json!({ "cover": cover, "size": size, "darkness": darkness });
            }
            let mut entities = vec![
                camera(eye, 6.0),
                white("floor", eye, [9.0; 2]),
                entity("sky", eye, json!({ "sindri.environment": lit })),
            ];
            for (
                offset,
                color,
                radius,
                falloff,
                (angle, direction, softness),
                (shadows, reach, source),
            ) in lights
            {
                let light = json!({
                    "offset": offset, "color": color, "radius": radius, "falloff": falloff,
                    "cone_angle": angle, "cone_direction": direction, "cone_softness": softness,
                    "shadows": shadows, "shadow_reach": reach, "shadow_source_radius": source,
                });
                entities.push(entity(
                    &entities.len().to_string(),
                    eye,
                    json!({ "sindri.light2d": light }),
                ));
            }
            if let Some(([x, y], radius, reach, unseen)) = sight {
                let sight = json!({ "sindri.sight2d": { "radius": radius, "reach": reach, "unseen": unseen } });
                entities.push(entity("viewer", [eye[0] + x, eye[1] + y], sight));
            }
            for points in walls {
                let wall =
                    json!({ "sindri.light2d.occluder": { "shape": "polygon", "points": points } });
                entities.push(entity(&entities.len().to_string(), eye, wall));
            }
            let world = world(entities, MemorySource::default());
            let lighting = Lights::of(&world).unwrap().around(eye.into(), 0.0);
            for (x, y, pixel) in picture(&gpu, &world, [80, 60]).enumerate_pixels() {
                let sample = DVec2::new(x.into(), y.into()) + 0.5 + DVec2::new(1.0, 0.618) / 1024.0;
                let point =
                    DVec2::from(eye) + (sample - DVec2::new(40.0, 30.0)) * DVec2::new(0.1, -0.1);
                let expected = lighting.at(point, 0.1).to_array().map(stored);
                prop_assert!(
                    expected.iter().zip(pixel.0).all(|(a, b)| a.abs_diff(b) <= 1),
                    "({x}, {y}): {pixel:?}, not {expected:?}"
                );
            }
            Ok(())
        },
    );
    agree.unwrap();
}

fn still_sprites_keep_their_gap_under_a_snapping_camera() {
    let gpu = Gpu::default();
    let gaps = |snaps: bool| {
        let gap = |step: u8| {
            let mut camera = camera([f64::from(step) * 0.1, 0.0], 3.0);
            if snaps {
                camera["components"]["gullin.pixel_snap"] = json!({ "texels_per_unit": 1 });
            }
            let sprites = vec![
                camera,
                white("a", [10.2, 0.0], [1.0, 3.0]),
                white("b", [20.7, 0.0], [1.0, 3.0]),
            ];
            let frame = picture(&gpu, &world(sprites, MemorySource::default()), [63, 3]);
            let white: Vec<_> = (0..63).filter(|&x| frame[(x, 1)].0 == [255; 4]).collect();
            white[1] - white[0]
        };
        (0..30).map(gap).collect::<std::collections::BTreeSet<_>>()
    };
    assert_eq!((gaps(true).len(), gaps(false)), (1, [10, 11].into()));
}

fn a_glow_crosses_from_one_section_of_a_large_frame_into_the_next() {
    let bloom = |passes| json!({ "bloom": { "enabled": true, "threshold": 0.1, "intensity": 4, "passes": passes } });
    let [small, large] = [400, 6000].map(|width| row_past_a_lamp(bloom(3), [width, 8]));
    assert!(small[170][0] > small[299][0] + 50, "it should glow past the middle");
    assert_eq!(small, large);
    // The widest glow reaches farther than half of an ordinary section.
    let [small, large] = [4000, 9000].map(|width| row_past_a_lamp(bloom(8), [width, 8]));
    assert_eq!(small, large);
}

fn a_blur_crosses_from_one_section_of_a_large_frame_into_the_next() {
    let blur = json!({ "depth_of_field": { "enabled": true, "focus": 0, "blur": 0.02 } });
    let [small, large] = [400, 4200].map(|width| row_past_a_lamp(blur.clone(), [width, 100]));
    assert!(small[150][0] > small[299][0] + 50, "it should blur past the middle");
    assert_eq!(small, large);
}

/// The middle 300 pixels of the middle row, when a white square ends at the middle of the frame.
fn row_past_a_lamp(environment: Value, [width, height]: [u32; 2]) -> Vec<[u8; 4]> {
    let entities = vec![
        camera([0.0; 2], 8.0),
        white("lamp", [-4.0, 0.0], [8.0; 2]),
        entity("sky", [0.0; 2], json!({ "sindri.environment": environment })),
    ];
    let world = world(entities, MemorySource::default());
    let frame = picture(&Gpu::default(), &world, [width, height]);
    (width / 2 - 150..width / 2 + 150).map(|x| frame[(x, height / 2)].0).collect()
}

fn picking_follows_shadows_sway_and_depth_and_sees_through_a_blur() {
    let fixture = crate::fixture::Fixture::new();
    let runner = fixture.runner(Gpu::default(), Mode::Test);
    let picked = |path: &std::path::Path, pixel| {
        let runs = Projects::counting().scenario(path, "case").unwrap();
        Inspector::new(&runner, &runs[0]).unwrap().pick(Moment::after(0), pixel).unwrap()
    };
    for (name, pixel, entity) in [
        ("cast-shadows", [120, 50], "post"),
        ("cast-shadows", [128, 50], "floor"),
        // Beyond where the sprite would end if it stood straight.
        ("sway", [74, 22], "plain"),
        ("solid-sprites", [40, 42], "near"),
    ] {
        let path = crate::fixture::samples().join(format!("lab/{name}.scenario.toml"));
        assert_eq!(picked(&path, pixel).as_deref(), Some(entity), "{name}");
    }

    // The pixel is just outside a diamond, though inside its bounds and within reach of its blur.
    let blur = json!({ "depth_of_field": { "enabled": true, "focus": 1, "blur": 0.02 } });
    let mut diamond = white("diamond", [0.0; 2], [4.0; 2]);
    diamond["transform_3d"]["rotation"] = json!([0, 0, 0.382_683_4, 0.923_879_5]);
    let mut floor = white("floor", [0.0; 2], [9.0; 2]);
    floor["components"]["sindri.sprite"]["color_transform"]["offset"] = json!([0, 0, 0, 1]);
    let sky = entity("sky", [0.0; 2], json!({ "sindri.environment": blur }));
    let entities = [camera([0.0; 2], 8.0), floor, diamond, sky];
    fixture.write("game.scene", &json!({ "format_version": 10, "entities": entities }).to_string());
    let steps = "[[step]]\npixel = { at = [100, 100], is = '#ffffff' }";
    let scenario = format!("scene = 'game.scene'\nviewport = [200, 200]\n{steps}");
    let path = fixture.write("blurred.scenario.toml", &scenario);
    assert_eq!(picked(&path, [63, 63]).as_deref(), Some("floor"));
}

fn a_projects_shader_may_use_any_name_that_is_not_reserved() {
    let shader = "struct Spot { scene: f32 }
        const TURN: f32 = 1.0;
        fn select(only: f32) -> f32 { return only; } // fn min
        /* fn min { */ const clamp = 1.0;
        fn fetch(image: Spot) -> f32 { return min(select(image.scene), clamp) * TURN; }
        fn sprite_shader(input: SpriteShaderInput) -> vec4<f32> { return vec4<f32>(0.0, fetch(Spot(1.0)), 0.0, 1.0); }";
    let mut sprite = white("a", [0.0; 2], [1.0; 2]);
    sprite["components"]["sindri.sprite"]["shader"] = json!("a.wgsl");
    let world =
        world(vec![camera([0.0; 2], 1.0), sprite], MemorySource::default().with("a.wgsl", shader));
    assert_eq!(picture(&Gpu::default(), &world, [1, 1])[(0, 0)].0, [0, 255, 0, 255]);
}

fn physics_is_drawn_where_it_is_in_the_colour_of_its_kind() {
    let mut game = gullin_runner::Playtest::open(
        crate::fixture::samples().join("lab/assets/colliders.scene"),
        0,
    )
    .unwrap();
    game.frames(10).unwrap();
    let (mut drawer, session) = (Drawer::default(), game.session());
    let list =
        drawer.draw(session.world(), session.sim(), DrawOptions::default().with_physics(true));
    let image = Gpu::default().capture(list.unwrap()).unwrap();
    for (what, [x, y], colour) in [
        ("the floor", [3.0, 0.0], 0x00ff00),
        ("the plank's solid side", [2.5, 2.45], 0x00ff00),
        ("the table", [-5.0, 1.5], 0xffffff),
        ("the sensor", [-3.0, 1.5], 0xffff00),
        ("the character", [0.5, 1.0], 0x00ffff),
        ("the rope", [5.0, 4.5], 0xff00ff),
        ("a contact", [-4.5, -0.1], 0xff0000),
    ] {
        let found = image[((320.0 + 40.0 * x) as u32, (260.0 - 40.0 * y) as u32)].0;
        assert_eq!(u32::from_be_bytes(found) >> 8, colour, "{what}");
    }
}

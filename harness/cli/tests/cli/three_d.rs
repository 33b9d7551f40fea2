//! The harness on a scene of lit meshes.

use crate::Project;

/// The sun is 45 degrees to the left of a wall. `high` is out of sight, and only its shadow shows.
/// `buried` is behind the wall.
const SCENE: &str = r#"{ "format_version": 10, "entities": [
  { "id": "camera", "transform_3d": { "position": [0, 0, 10] },
    "components": { "sindri.camera": { "projection": "orthographic", "vertical_size": 8, "near": 0.1, "far": 20 } } },
  { "id": "sky", "components": { "sindri.environment": { "ambient_intensity": 0.1, "shadows": { "distance": 12, "map_size": 256 } } } },
  { "id": "sun", "transform_3d": { "rotation": [0, -0.3826834, 0, 0.9238795] }, "components": { "sindri.light": { "intensity": 1 } } },
  { "id": "wall", "transform_3d": { "position": [0, -1, -0.5], "scale": [8, 6, 1] }, "components": { CUBE } },
  { "id": "crate", "transform_3d": { "position": [-2, -2, 1], "scale": [2, 2, 2] }, "components": { CUBE } },
  { "id": "high", "transform_3d": { "position": [-6, 1, 6] }, "components": { CUBE } },
  { "id": "buried", "transform_3d": { "position": [2, 0, -3] }, "components": { CUBE } } ] }"#;

/// In its frame of 16 pixels a side, the point (x, y) is at pixel (8 + 2x, 8 − 2y).
fn project(steps: &str) -> Project {
    let project = Project::with_hero("script Hero {}", "");
    let cube = r#""sindri.mesh": { "primitive": "cube", "texture": "procedural:checkerboard" }"#;
    project.write("assets/a.scene", SCENE.replace("CUBE", cube));
    project.steps("a", steps);
    project
}

#[test]
fn a_failed_golden_names_the_one_thing_that_changed() {
    let project = project("| golden = 'frame'");
    project.gullin("accept").expect(0, &[]);
    let turned = "[-2, -2, 1], \"rotation\": [0, 0.258819, 0, 0.9659258]";
    for (old, new, line) in [
        ("[-2, -2, 1]", turned, "crate turned 30° about (0, 1, 0)"),
        ("\"intensity\": 1", "\"intensity\": 2", "sun intensity 1 -> 2"),
        ("\"intensity\": 1", "\"enabled\": false", "sun enabled true -> false"),
        (
            "[2, 2, 2] }, \"components\": {",
            "[2, 2, 2] }, \"components\": { \"sindri.material\": {},",
            "crate gained a material",
        ),
        (
            "[0, 0, 10]",
            "[1, 0, 10], \"rotation\": [0, 0.0436194, 0, 0.9990482]",
            "the camera moved by (1, 0, 0), turned 5° about (0, 1, 0)",
        ),
        ("[-6, 1, 6]", "[-6, 0, 6]", "high moved by (0, -1, 0)"),
        (
            "\"ambient_intensity\": 0.1",
            "\"ambient_intensity\": 0.3",
            "sky ambient_intensity 0.1 -> 0.3",
        ),
    ] {
        project.replace("assets/a.scene", old, new);
        let ran = project.gullin("test");
        let lines = ran.out.lines().chain(ran.err.lines()).map(str::trim);
        let reasons: Vec<_> = lines.skip_while(|own| !own.starts_with("= ")).take(2).collect();
        assert!(reasons[0] == format!("= {line}") && reasons[1].contains("differ by"), "{ran:?}");
        project.replace("assets/a.scene", new, old);
    }
}

#[test]
fn a_failed_golden_names_the_buffer_of_a_model_or_the_field_of_an_orbit() {
    let project = Project::copy_of("scenarios/lab");
    let scenario = "scene = 'assets/models.scene'\nviewport = [96, 54]\n[[step]]\nframes = 1\n[[step]]\ngolden = 'frame'";
    project.write("scenarios/a.scenario.toml", scenario.replace("assets", "../assets"));
    project.replace("assets/models.scene", "2048", "256");
    project.gullin("accept").expect(0, &[]);
    project.replace("assets/models.scene", "\"distance\": 6", "\"distance\": 7");
    project.gullin("test").expect(1, &["= camera distance 6 -> 7"]);
    project.replace("assets/models.scene", "\"distance\": 7", "\"distance\": 6");

    // Every coordinate of the model's first accessor, which holds positions, is halved.
    let model: serde_json::Value =
        serde_json::from_str(&project.read("assets/models/lantern.gltf")).unwrap();
    let length = model["accessors"][0]["count"].as_u64().unwrap() as usize * 12;
    let mut buffer = std::fs::read(project.path("assets/models/lantern.bin")).unwrap();
    for number in buffer[..length].as_chunks_mut().0 {
        *number = (f32::from_le_bytes(*number) / 2.0).to_le_bytes();
    }
    project.write("assets/models/lantern.bin", buffer);
    project.gullin("test").expect(1, &["= models/lantern.bin changed"]);
}

#[test]
fn a_pick_finds_the_nearest_mesh_and_looks_past_a_shadow() {
    let picks = "{ at = [4, 12], entity = 'crate' }, { at = [8, 6], entity = 'wall' }, { at = [8, 1], entity = '' }";
    let project = project(&format!("| pick = [{picks}]"));
    project.gullin("test").expect(0, &[]);
    project.steps(
        "a",
        "| pick = [{ at = [12, 8], entity = 'buried' }, { at = [8, 1], entity = 'high' }]",
    );
    let failures =
        ["pixel (12, 8) shows `wall`, and not `buried`", "shows nothing, and not `high`"];
    project.gullin("test").expect(1, &failures);
}

#[test]
fn coverage_lists_a_mesh_that_no_compared_pixel_shows() {
    let project = project("| golden = 'frame'");
    project.gullin("accept").expect(0, &[]);
    let ran = project.gullin("test --coverage");
    let unseen = |id: &str| ran.out.contains(&format!("never in a compared pixel: {id} in"));
    assert_eq!(["buried", "crate", "wall"].map(unseen), [true, false, false], "{ran:?}");
}

#[test]
fn costs_count_each_triangle_for_the_sun_too_and_upload_only_what_moved() {
    // Three cubes are in sight, and four are in the sun's map. Each has twelve triangles.
    let move_of =
        |id: &str| format!("do = 'Test.entity(\"{id}\").transform.position.x += 0.1' | frames = 1");
    let budget = |bytes: u32| format!("budget = {{ instances = 84, bytes_uploaded = {bytes} }}");
    let steps = |mover: &str, bytes: u32| format!("| {} | {}", move_of(mover), budget(bytes));
    let project = project(&steps("camera", 2432));
    project.gullin("test").expect(0, &[]);
    project.steps("a", &steps("crate", 2432));
    project.gullin("test").expect(1, &["2560"]);
    project.steps("a", "| frames = 1 | budget = { instances = 83 }");
    project.gullin("test").expect(1, &["wall (24)", "high (12)"]);
}

#[test]
fn a_failed_golden_names_the_block_or_the_field_of_a_voxel_world() {
    let project = project("| golden = 'frame'");
    let land = r#"{ "id": "land", "transform_3d": { "position": [0, -2, 0], "rotation": [0.2, 0, 0, 1] }, "components": {
      "sindri.voxel_world": { "blocks": "builtin:blocks", "render_radius": 0, "vertical_radius": 0,
        "generator": { "base_height": 0, "height_variation": 0, "surface_voxel": "sand", "subsurface_voxel": "dirt", "deep_voxel": "dirt" },
        "edits": [{ "at": [1, 1, 0], "block": "ice" }, { "at": [900, 1, 0], "block": "mud" }] } } },"#;
    project.replace("assets/a.scene", r#"{ "id": "wall""#, &format!(r#"{land} {{ "id": "wall""#));
    project.replace("assets/a.scene", "\"far\": 20", "\"far\": 40");
    project.replace("assets/a.scene", "[0, 0, 10]", "[0, 0, 20]");
    project.gullin("accept").expect(0, &[]);
    for (old, new, line) in [
        ("\"ice\"", "\"lava\"", "block (1, 0, 1) of land: ice -> lava"),
        (
            "\"edits\": [",
            "\"edits\": [{ \"at\": [2, 0, 3], \"block\": \"clay\" },",
            "block (2, 3, 0) of land: sand -> clay",
        ),
        (
            "\"ice\" }, { \"at\": [900, 1, 0], \"block\": \"mud\"",
            "\"\" }, { \"at\": [900, 1, 0], \"block\": \"log\"",
            "block (1, 0, 1) of land: ice -> air",
        ),
        ("\"sand\"", "\"moss\"", "land generator.surface_voxel \"sand\" -> \"moss\""),
    ] {
        project.replace("assets/a.scene", old, new);
        project.gullin("test").expect(1, &[&format!("= {line}")]);
        project.replace("assets/a.scene", new, old);
    }
}

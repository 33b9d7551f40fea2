use gullin_runner::{Gpu, Mode};

use crate::fixture::Fixture;
use crate::verdicts::assert_passes;

crate::tests![a_change_to_a_map_is_explained, an_edit_by_pixel_reaches_a_square];

/// Hills with 4 pixels to a square. Pixel (8, 8) is in column 0 and row 0.
const SCENE: &str = r#"{ "format_version": 10, "entities": [
  { "id": "camera", "transform_3d": { "position": [0, 0, 5] }, "components": {
      "sindri.camera": { "projection": "orthographic", "vertical_size": 4, "near": 0.1, "far": 10 } } },
  { "id": "land", "name": "Land", "components": { "sindri.voxel_world": {
      "blocks": "builtin:blocks", "view": "map",
      "generator": { "surface_voxel": "grass", "subsurface_voxel": "dirt", "deep_voxel": "rock" } } } } ] }"#;

fn fixture() -> Fixture {
    let fixture = Fixture::new();
    fixture.write("game.scene", SCENE);
    fixture
}

fn a_change_to_a_map_is_explained() {
    let fixture = fixture();
    fixture.run(&fixture.runner(Gpu::default(), Mode::Accept), " | golden = 'frame'");
    let explained = |change: &str| {
        let body = format!(" | {change} | golden = 'frame'");
        let outcome = fixture.run(&fixture.runner(Gpu::default(), Mode::Test), &body);
        let reasons = &outcome.trial.failures[0].explanation.reasons;
        reasons.iter().map(|reason| reason.line.clone()).collect::<Vec<_>>()
    };
    assert_eq!(
        explained("do = 'Grid.set_block(World.find(\"Land\"), 0, 0, 3, \"snow\");'"),
        ["block (0, 0, 3) of land: grass -> snow"]
    );
    assert_eq!(
        explained(
            "edit.set = { entity = 'land', field = 'sindri.voxel_world/generator.seed', to = 5 }"
        ),
        ["land generator.seed 0 -> 5"]
    );
    assert_eq!(
        explained("do = 'Grid.set_flood(World.find(\"Land\"), 9, \"water\");'"),
        ["land map_flood.block none -> \"water\", map_flood.level none -> 9"]
    );
}

fn an_edit_by_pixel_reaches_a_square() {
    assert_passes(
        &fixture(),
        " | pick = { at = [8, 8], block = [0, 0, 3], face = 'top', grid = 'land' } \
         | edit.raise = { at = { pixel = [8, 8] }, by = 2 } \
         | pick = { at = [11, 11], block = [0, 0, 5] } \
         | pick = { at = [11, 11], entity = 'land' } \
         | expect = 'Grid.height(World.find(\"Land\"), 0, 0) == 6'",
    );
}

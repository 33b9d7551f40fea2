//! The tabs for sheets, normal maps, tile sets, profiles, sequences and emitters.

use egui::{Key, vec2};
use serde_json::json;

use crate::driver::{Game, SCENE, sample, sprite};

#[test]
fn an_image_is_cut_into_sprites_and_given_borders_that_cannot_cross() {
    let game = Game::with([]);
    image::RgbaImage::from_pixel(32, 16, image::Rgba([200, 90, 40, 255]))
        .save(game.path("assets/panel.png"))
        .unwrap();
    let mut driver = game.edit();
    driver.double_click("panel.png");
    driver.click("Give it a sheet");
    driver.set("Sheet grid columns", "2");
    driver.click("Sprite 1");
    let pixel =
        (driver.rect("Right border").center().x - driver.rect("Left border").center().x) / 16.0;
    driver.drag_by("Left border", [5.2 * pixel, 0.0]);
    driver.drag_by("Right border", [-14.0 * pixel, 0.0]);
    driver.drag_by("Top border", [0.0, 3.0 * pixel]);
    driver.undo();
    driver.save();
    assert_eq!(
        game.json("assets/panel.sheet"),
        json!({ "format_version": 1, "grid": { "columns": 2, "rows": 1 }, "size": [32, 16], "borders": { "1": [5, 0, 11, 0] } })
    );

    driver.set("Sheet grid columns", "1");
    driver.click("Save");
    assert!(
        game.json("assets/panel.sheet").get("borders").is_none(),
        "the borders of a sprite that has gone go with it"
    );
}

#[test]
fn a_normal_map_is_tuned_and_written_but_never_over_a_file() {
    let game = Game::with([]);
    let disc = image::RgbaImage::from_fn(32, 32, |x, y| {
        image::Rgba([
            200,
            200,
            200,
            if (x as f32 - 15.5).hypot(y as f32 - 15.5) < 14.0 { 255 } else { 0 },
        ])
    });
    disc.save(game.path("assets/ball.png")).unwrap();
    let mut driver = game.edit();
    driver.menu_of("ball.png", "Make a normal map");
    driver.screen("normal-map");
    driver.click("Write ball_n.png");
    let map = image::open(game.path("assets/ball_n.png")).unwrap().into_rgba8();
    assert!(
        map[(3, 16)][0] < 100 && map[(28, 16)][0] > 155 && map[(16, 3)][1] > 155,
        "its rim faces outward"
    );
    driver.click("Write ball_n.png");
    driver.assert_shows("exists already");
}

#[test]
fn a_tile_set_is_edited_by_block_and_refuses_a_mistake() {
    let game = Game::copy_of("island");
    let (before, mut driver) = (game.json("assets/tiles/isometric.tileset"), game.edit());
    driver.command("Open tiles/isometric.tileset");
    driver.click("Block sand");
    driver.click("Remove this tile");
    driver.assert_shows("sand");
    driver.set("New tile", "dune");
    driver.click("Tile walkable");
    driver.save();
    let mut wanted = before.clone();
    wanted["tiles"]["dune"] = before["tiles"]["sand"].clone();
    wanted["tiles"]["dune"]["walkable"] = false.into();
    assert_eq!(game.json("assets/tiles/isometric.tileset"), wanted);
}

#[test]
fn a_profile_is_made_and_given_values() {
    let game = Game::with([]);
    let mut driver = game.edit();
    driver.command("New profile");
    driver.enter("easy");
    for (name, value) in [("lives", "5"), ("gravity", "-9.5")] {
        driver.set("Add to Profile values", name);
        driver.set(&format!("Profile values {name}"), value);
    }
    driver.screen("profile");
    driver.save();
    assert_eq!(
        game.json("assets/easy.profile"),
        json!({ "format_version": 1, "name": "easy", "values": { "lives": 5, "gravity": -9.5 } })
    );
}

#[test]
fn keys_and_cues_are_added_dragged_and_previewed_without_changing_the_scene() {
    let game = Game::with([sprite("door", [-3.0, 2.0])]);
    let mut driver = game.edit();
    driver.click("door");
    driver.click("Timeline");
    driver.click("Give it a sequence");
    driver.click("Add track");
    let lane = driver.rect("Lane position.x").shrink2(vec2(10.0, 0.0));
    let at = |seconds: f32| lane.lerp_inside(vec2(seconds / 2.0, 0.5));
    driver.double_click_at(at(1.0));
    driver.set("Key value", "3");
    driver.double_click_at(at(1.5));
    driver.drag(at(1.5), at(0.0));
    let cues = driver.rect("Lane Cues").center();
    driver.double_click_at(cues);
    driver.set("Cue name", "open");
    driver.save();
    let saved = game.read(SCENE);
    let keys = json!([{ "time": 0.0, "value": -3.0 }, { "time": 1.0, "value": 3 }]);
    assert_eq!(
        game.saved("door")["components"]["sindri.sequence"]["sequences"]["main"],
        json!({ "duration": 2, "tracks": [{ "property": "position.x", "keys": keys }], "cues": [{ "time": 1.0, "name": "open" }] })
    );

    // Three quarters of the way from −3 to 3.
    let spot = driver.at([1.2, 1.7]);
    let (empty, ruler) = (driver.colour_at(spot), driver.rect("Ruler").center().y);
    driver.click_at(egui::pos2(at(0.75).x, ruler));
    assert_ne!(driver.colour_at(spot), empty);
    driver.screen("timeline");
    driver.save();
    assert_eq!((driver.position("door").x, game.read(SCENE)), (-3.0, saved));

    driver.click("position.x at 1");
    driver.key(egui::Key::Delete);
    driver.key(egui::Key::Delete);
    driver.save();
    let sequence = &game.saved("door")["components"]["sindri.sequence"]["sequences"]["main"];
    assert_eq!(sequence["tracks"][0]["keys"], json!([keys[0]]));
}

#[test]
fn the_lab_applies_a_preset_as_one_step_and_only_to_the_emitter_that_it_took() {
    let emitter = |id| json!({ "id": id, "components": { "sindri.particles": { "texture": "ember.png", "rate": 1 } } });
    let game = Game::with([emitter("chimney"), emitter("torch")]);
    game.copy(&sample("island/assets/textures/ember.png"), "assets/ember.png");
    let mut driver = game.edit();
    driver.click("torch");
    driver.command("Show Particle Lab");
    driver.choose("Presets", "Sparks");
    driver.frames(30);
    driver.screen("lab");
    driver.click("Hold");
    let count = |driver: &crate::driver::Driver| {
        driver
            .labels()
            .iter()
            .find_map(|label| label.strip_suffix(" flecks")?.parse::<u32>().ok())
            .unwrap()
    };
    let before = count(&driver);
    driver.click("Burst");
    assert_eq!(count(&driver), before + 40);

    driver.click("chimney");
    driver.click("Apply to …");
    assert_eq!(driver.field("chimney", "sindri.particles/rate"), 1.0);
    driver.click("torch");
    driver.click("Apply to torch");
    assert_eq!(
        ["rate", "texture"]
            .map(|field| driver.field("torch", &format!("sindri.particles/{field}"))),
        [json!(60.0), json!("ember.png")]
    );
    driver.press(crate::driver::CONTROL, Key::Z);
    assert_eq!(driver.field("torch", "sindri.particles/rate"), 1.0);

    // A disc that is 3.5 units across, in a view that is 7 high.
    driver.choose("Presets", "Snow");
    driver.click("Paste JSON");
    let disc = json!({ "speed": 0, "size": 3.5, "colors": [[0, 1, 0, 1]] });
    driver.harness.event(egui::Event::Paste(json!({ "sindri.particles": disc }).to_string()));
    driver.frames(3);
    driver.click("Burst");
    let view = driver.rect("Flecks");
    let colours = [0.27, 0.23].map(|down| driver.colour_at(view.lerp_inside(vec2(0.5, down))));
    assert_eq!(colours, [[0, 255, 0], [18, 22, 31]]);
}

#[test]
fn a_model_and_a_script_are_previewed() {
    let game = Game::copy_of("quarry");
    let mut driver = game.edit();
    driver.command("Open .glb");
    let middle = driver.rect("Open in another program").center() + vec2(200.0, 220.0);
    assert_ne!(driver.colour_at(middle), driver.colour_at(middle + vec2(-250.0, 0.0)));
    driver.screen("preview-model");
    driver.command("Open .decay");
    driver.assert_shows("   1  ");
}

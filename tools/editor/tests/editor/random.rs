//! Whatever is done in the interface, undoing all of it gives back the first file.

use egui::{Key, PointerButton, Pos2, Rect, Role, vec2};
use egui_kittest::kittest::NodeT;
use gullin_sim::Rng;
use serde_json::json;

use crate::driver::{CONTROL, Driver, Game, SCENE, sample, sprite};

const ACTIONS: usize = 70;
const COMMANDS: [&str; 14] = [
    "Create Sprite",
    "Create Light 2D",
    "Create UI button",
    "Create Tilemap",
    "Duplicate",
    "Delete",
    "Undo",
    "Tool: Paint",
    "Tool: Raise",
    "Tool: Lower",
    "Tool: Add block",
    "Tool: Remove block",
    "Tool: Rotate",
    "Tool: Scale",
];

/// A scene that was written by hand, with a grid, nested entities, a prefab and a component that is unknown.
fn project() -> Game {
    let cells: Vec<_> = (0..25)
        .rev()
        .map(|cell| json!({ "position": [cell % 5, cell / 5, 0], "tile": "grass", "note": cell }))
        .collect();
    let grid = json!({ "sindri.tile_grid": { "columns": 6, "rows": 6, "projection": "isometric", "cell_size": [2, 1], "depth_step": 0.01 },
        "sindri.tile_volume": { "tileset": "tiles/isometric.tileset", "cells": cells } });
    let mut child = sprite("a-child", [1.5, 0.0]);
    child["parent"] = "crate".into();
    child["components"]["studio.loot"] = json!({ "coins": 3 });
    let game = Game::with([
        json!({ "id": "island", "transform_3d": { "position": [0, 2, 0] }, "components": grid }),
        child,
        sprite("crate", [-5.0, 3.0]),
        json!({ "id": "pair", "prefab": { "source": "pair.prefab", "overrides": { "half": { "name": "Other half" } } } }),
        json!({ "id": "oak", "prefab": { "source": "prefabs/oak.prefab", "overrides": { "oak": { "components": { "sindri.grid.placement": { "grid": "island", "cell": [1, 1] } } } } } }),
        json!({ "id": "bare" }),
    ]);
    for folder in ["prefabs", "scripts", "textures", "tiles"] {
        game.copy(&sample("island/assets").join(folder), &format!("assets/{folder}"));
    }
    let mut half = sprite("half", [1.0, 0.0]);
    half["parent"] = "whole".into();
    game.write(
        "assets/pair.prefab",
        &json!({ "format_version": 1, "entities": [sprite("whole", [4.0, 3.0]), half] })
            .to_string(),
    );
    game
}

struct Chooser(Rng);

impl Chooser {
    fn below(&mut self, count: usize) -> usize {
        self.0.next_u32() as usize % count
    }

    fn point_in(&mut self, rect: Rect) -> Pos2 {
        rect.lerp_inside(vec2(self.below(100) as f32, self.below(100) as f32) / 100.0)
    }

    /// The place of some widget that is in a part of the window and has one of some roles.
    fn widget(&mut self, driver: &Driver, within: Rect, roles: &[Role]) -> Option<Rect> {
        let nodes = driver
            .harness
            .root()
            .children_recursive()
            .filter(|node| roles.contains(&node.accesskit_node().role()));
        // These lead to another file or another panel.
        let stays = nodes.filter(|node| {
            !node.accesskit_node().label().is_some_and(|label| label.starts_with("Open "))
        });
        let rects: Vec<_> =
            stays.map(|node| node.rect()).filter(|rect| within.contains_rect(*rect)).collect();
        (!rects.is_empty()).then(|| rects[self.below(rects.len())])
    }

    fn act(&mut self, driver: &mut Driver) {
        let (view, window) = (driver.rect("Scene view"), driver.harness.ctx.content_rect());
        let side = Rect::from_x_y_ranges(
            view.right()..=window.right(),
            view.top() - 28.0..=window.bottom() - 40.0,
        );
        let middle = view.scale_from_center(0.7);
        let [row, other_row] =
            [(); 2].map(|()| self.widget(driver, window, &[Role::TreeItem]).unwrap_or(middle));
        match self.below(10) {
            0 | 1 => {
                driver.press(CONTROL, Key::P);
                driver.enter(COMMANDS[self.below(COMMANDS.len())]);
            }
            2 => driver.click_at(self.point_in(middle)),
            3 | 4 => driver.drag(self.point_in(middle), self.point_in(middle)),
            5 => driver.drag(row.center(), self.point_in(other_row)),
            6 => {
                driver.click_at(row.center());
                driver.key(Key::W);
                driver.click("Inspector");
            }
            7 => {
                if let Some(number) = self.widget(driver, side, &[Role::SpinButton]) {
                    driver.drag(
                        number.center(),
                        number.center() + vec2(self.below(200) as f32 - 100.0, 0.0),
                    );
                }
            }
            8 => {
                if let Some(text) = self.widget(driver, side, &[Role::TextInput]) {
                    driver.click_at(text.center());
                    driver.enter(["x", "-2", "/"][self.below(3)]);
                }
            }
            _ => {
                if let Some(button) = self.widget(driver, side, &[Role::Button, Role::CheckBox]) {
                    driver.click_with(button.center(), PointerButton::Primary);
                    // If that opened a menu, this chooses from it.
                    driver.click_at(button.center() + vec2(-10.0, 25.0 + self.below(60) as f32));
                }
            }
        }
        driver.key(Key::Escape);
    }
}

fn steps(driver: &Driver) -> Vec<String> {
    let is_step = |label: &String| {
        label.split_once(". ").is_some_and(|(number, _)| number.parse::<u32>().is_ok())
    };
    driver.labels().into_iter().filter(is_step).collect()
}

/// `GULLIN_TEST_SEEDS=200` tries more.
#[test]
fn undoing_random_actions_gives_back_the_first_file_and_redoing_them_the_last() {
    for seed in 0..std::env::var("GULLIN_TEST_SEEDS").map_or(3, |count| count.parse().unwrap()) {
        let game = project();
        let (first, mut driver, mut chooser) =
            (game.read(SCENE), game.edit(), Chooser(Rng::gameplay(seed)));
        let loaded = driver.world().to_document();

        for _ in 0..ACTIONS {
            chooser.act(&mut driver);
        }
        driver.click("History");
        // The actions may have ended by undoing some steps.
        let listed = steps(&driver);
        driver.click(listed.last().unwrap());
        driver.save();
        let last = game.read(SCENE);
        let count: usize = listed.last().unwrap().split('.').next().unwrap().parse().unwrap();
        assert!(count >= 8 && last != first, "seed {seed} did too little: {listed:?}");
        let reopened = gullin_disk::open_scene(&game.folder()).unwrap();
        let (reopened, _) = gullin_world::World::load(&reopened.document, reopened.assets).unwrap();
        assert_eq!(reopened.in_scene().count(), driver.ids().len(), "seed {seed}");

        for _ in 0..count {
            driver.undo();
        }
        driver.save();
        assert_eq!(
            driver.world().to_document().to_text_in_list_order(),
            loaded.to_text_in_list_order(),
            "seed {seed}"
        );
        assert_eq!(game.read(SCENE), first, "seed {seed}");

        for _ in 0..count {
            driver.press(CONTROL, Key::Y);
        }
        driver.save();
        assert_eq!(game.read(SCENE), last, "seed {seed}");
    }
}

//! Two whole jobs, done in the interface from an empty scene. What they save then passes as a scenario.

use egui::{Key, Pos2};
use glam::{DVec2, Vec3};
use gullin_grid::{Block, Cell};
use gullin_world::components::{TileGrid, TileVolume, Walker};

use crate::driver::{Driver, Game, SCENE, sample};

/// A project with art, prefabs and a script, and a scene with nothing in it.
fn empty_project() -> Game {
    let game = Game::with([]);
    for folder in ["prefabs", "scripts", "textures", "tiles"] {
        game.copy(&sample("island/assets").join(folder), &format!("assets/{folder}"));
    }
    game.copy(&sample("island/assets/empty.scene"), SCENE);
    game
}

/// Creates a camera and an isometric grid. Cell (0, 0) is at (0, 4), and a cell is two units wide.
fn begin(game: &Game) -> Driver {
    let mut driver = game.edit();
    driver.choose("Create", "Create Camera");
    driver.set("Camera vertical_size", "11.25");
    driver.choose("Create", "Create Isometric grid");
    driver.key(Key::F);
    driver
}

impl Driver {
    /// Where the Scene view shows a position of the grid, at a height in levels.
    fn on_grid(&self, [column, row]: [f64; 2], height: f64) -> Pos2 {
        let lattice = self
            .world()
            .get::<TileGrid>(self.world().by_scene_id("ground").unwrap())
            .unwrap()
            .lattice();
        self.at((lattice.point(DVec2::new(column, row), height)
            + self.position("ground").truncate().as_dvec2())
        .to_array())
    }

    fn click_top(&mut self, cell: [f64; 2], height: f64) {
        self.click_at(self.on_grid(cell, height));
    }

    fn drag_over(&mut self, from: [f64; 2], to: [f64; 2], height: f64) {
        self.drag(self.on_grid(from, height), self.on_grid(to, height));
    }

    fn block(&self, [column, row, level]: [i32; 3]) -> &str {
        let volume = self
            .world()
            .get::<TileVolume>(self.world().by_scene_id("ground").unwrap())
            .unwrap()
            .volume();
        volume
            .get(Block::new(Cell::new(column, row), level))
            .map_or("", |content| volume.palette().name(content.tile))
    }

    fn place(&mut self, prefab: &str, cell: [f64; 2], height: f64) {
        self.click("Place");
        self.click(prefab);
        self.click_top(cell, height);
    }

    fn hero_cell(&self) -> [f64; 2] {
        self.world()
            .get::<Walker>(self.world().by_scene_id("hero").unwrap())
            .unwrap()
            .position
            .round()
            .to_array()
    }

    /// Walks one cell at a time. Two arrow keys go along a row or a column.
    fn walk(&mut self, ways: &str) {
        for way in ways.chars() {
            let keys = match way {
                'N' => [Key::ArrowUp, Key::ArrowRight],
                'W' => [Key::ArrowUp, Key::ArrowLeft],
                'S' => [Key::ArrowDown, Key::ArrowLeft],
                _ => [Key::ArrowDown, Key::ArrowRight],
            };
            self.hold(&keys, 20);
        }
    }

    fn game_frame(&mut self) -> image::RgbaImage {
        self.command("Show Game");
        let rect = self.rect("Game view");
        let screen = self.harness.render().unwrap();
        image::imageops::crop_imm(
            &screen,
            rect.left() as u32,
            rect.top() as u32,
            rect.width() as u32,
            rect.height() as u32,
        )
        .to_image()
    }
}

/// Saves, opens the project in another editor, and checks that it has the same scene and shows the same frame.
fn save_and_reopen(game: &Game, mut driver: Driver) {
    driver.save();
    let (scene, frame) = (driver.world().to_document().to_canonical(), driver.game_frame());
    drop(driver);
    let mut driver = game.edit();
    assert_eq!(driver.world().to_document().to_canonical(), scene);
    assert!(driver.game_frame() == frame, "the reopened scene shows another frame");
    assert_eq!(game.read(SCENE), scene, "a scene that the editor has made is in canonical form");
    assert!(!scene.contains("layer"));
}

#[test]
fn props_sort_on_a_grid_with_no_layer_and_no_typed_transform() {
    let game = empty_project();
    let mut driver = begin(&game);
    driver.click("Terrain grass");
    driver.click("Rectangle");
    driver.drag_over([0.0, 0.0], [9.0, 9.0], 0.0);
    assert_eq!([driver.block([0, 0, 0]), driver.block([9, 9, 0])], ["grass"; 2]);

    // Cell (3, 3) is three units below cell (0, 0), and a level is half a unit.
    driver.place("menhir.prefab", [3.0, 3.0], 1.0);
    assert_eq!(driver.position("menhir").truncate().to_array(), [0.0, 1.5]);
    driver.click("Raise");
    driver.click_top([3.0, 3.0], 1.0);
    assert_eq!(driver.position("menhir").truncate().to_array(), [0.0, 2.0]);

    driver.place("hero.prefab", [4.0, 4.0], 1.0);
    driver.key(Key::F5);
    for (ways, cell, is_in_front) in [
        ("N", [4.0, 3.0], true),
        ("NW", [3.0, 2.0], false),
        ("WS", [2.0, 3.0], false),
        ("SE", [3.0, 4.0], true),
    ] {
        driver.walk(ways);
        assert_eq!(
            (driver.hero_cell(), driver.position("hero").z > driver.position("menhir").z),
            (cell, is_in_front)
        );
    }
    driver.key(Key::F5);
    assert_eq!(driver.hero_cell(), [4.0, 4.0]);

    driver.click("ground");
    driver.click("Inspector");
    driver.choose("Tile grid projection", "orthogonal");
    driver.choose("Tile volume tileset", "tiles/orthogonal.tileset");
    assert_eq!(driver.position("menhir").truncate().to_array(), [7.0, 1.5]);
    assert!(driver.position("hero").z > driver.position("menhir").z);
    driver.undo();
    driver.undo();
    driver.set("Tile grid depth_step", "0.25");

    // A column in front of the menhir on its right, and one behind it on its left.
    driver.command("Tool: Add block");
    driver.click("Tile sand");
    for (cell, height) in
        [([1.8, 3.0], 1.0), ([2.0, 3.0], 2.0), ([4.0, 3.0], 1.0), ([4.0, 3.0], 2.0)]
    {
        driver.click_top(cell, height);
    }
    assert_eq!(
        [[4, 3, 2], [2, 3, 2], [4, 3, 3]].map(|block| driver.block(block)),
        ["sand", "sand", ""]
    );
    driver.save();
    // A unit is 32 pixels, so the menhir's feet are at pixel (320, 116). Its sides are #c2c0c8 and
    // #9694a8, and sand's are #c9a86a and #c98f52.
    game.write(
        "scenarios/sorted.scenario.toml",
        r##"scene = ".."
[[step]]
pixel = [{ at = [314, 90], is = "#c2c0c8" }, { at = [328, 125], is = "#c9a86a" }, { at = [292, 113], is = "#c98f52" }]
[[step]]
sweep = { like = "hero", floors = 100 }
[[step]]
unchanged = "delete-layers"
allow_noop = true
[[step]]
unchanged = ["save-reload", "reverse-entities"]
[[step]]
changed = "perspective-camera"
"##,
    );
    game.assert_passes("sorted");

    // Under a perspective camera, what is nearer is farther from the middle than it was.
    driver.place("menhir.prefab", [7.0, 3.0], 1.0);
    let stone = driver.position("menhir-2");
    let from_middle = |driver: &Driver| {
        gullin_draw::project(driver.world(), driver.session().sim(), stone.as_dvec3())
            .unwrap()
            .unwrap()
            .x
            - 320.0
    };
    assert_eq!(from_middle(&driver), 4.0 * 32.0);
    driver.click("camera");
    driver.click("Inspector");
    driver.set("Camera vertical_fov_degrees", "58.7155");
    driver.choose("Camera projection", "perspective");
    assert!(
        (from_middle(&driver) - 128.0 * 10.0 / f64::from(10.0 - stone.z)).abs() < 0.01
            && stone.z > 2.0
    );
    assert_eq!(driver.position("camera"), Vec3::new(0.0, 0.0, 10.0));

    save_and_reopen(&game, driver);
    assert!(game.saved("menhir").get("transform_3d").is_none());
}

#[test]
fn a_block_world_is_painted_stacked_cut_and_walked() {
    let game = empty_project();
    let mut driver = begin(&game);
    driver.click("Rectangle");
    for (terrain, from, to, height) in [
        ("grass", [0.0, 0.0], [9.0, 9.0], 0.0),
        ("water", [7.0, 6.0], [8.0, 7.0], 1.0),
        ("soil", [0.0, 8.0], [1.0, 9.0], 1.0),
    ] {
        driver.click(&format!("Terrain {terrain}"));
        driver.drag_over(from, to, height);
    }
    driver.click("Rectangle");
    driver.click("Terrain path");
    driver.drag_over([4.0, 0.0], [4.0, 9.0], 1.0);
    assert!((0..10).all(|row| driver.block([4, row, 0]) == "path"), "a quick stroke skips no cell");
    driver.undo();
    assert!((0..10).all(|row| driver.block([4, row, 0]) == "grass"), "a stroke is one step");
    driver.command("Redo");

    // Two steps lead up to where the wall will be.
    driver.click("Raise");
    driver.drag_over([2.0, 5.0], [2.0, 4.0], 1.0);
    driver.click_top([2.0, 4.0], 2.0);
    driver.click("Lower");
    driver.click_top([9.0, 0.0], 1.0);
    assert_eq!(
        [[2, 5, 1], [2, 4, 2], [2, 4, 1], [9, 0, -1], [9, 0, 0]].map(|block| driver.block(block)),
        ["grass", "grass", "earth", "grass", ""]
    );

    driver.click("Level");
    driver.click("Tile sand");
    for level in [1, 2, 3] {
        driver.set("Working level", &level.to_string());
        driver.drag_over([2.0, 3.0], [7.0, 3.0], f64::from(level + 1));
    }
    driver.click("Tile plank");
    driver.drag_over([3.0, 3.0], [5.0, 3.0], 4.0);

    // The opening is cut by picking south faces, each of which belongs to one exact block.
    driver.click("Remove block");
    for (column, level) in [(5, 2), (5, 1), (4, 2), (4, 1)] {
        assert_eq!(driver.block([column, 3, level]), "sand");
        driver.click_top([f64::from(column), 3.5], f64::from(level) + 0.5);
        assert_eq!(driver.block([column, 3, level]), "");
    }
    driver.click("Add block");
    driver.click("Tile stone");
    driver.click_top([7.5, 3.0], 1.5);
    assert_eq!(
        driver.block([8, 3, 1]),
        "stone",
        "a block goes against the east face that was clicked"
    );

    driver.place("oak.prefab", [8.0, 1.0], 1.0);
    driver.place("hero.prefab", [4.0, 5.0], 1.0);
    driver.screen("acceptance-blocks");
    driver.key(Key::F5);
    let height = |driver: &Driver| {
        (driver.position("hero").y - 4.0
            + (driver.hero_cell()[0] + driver.hero_cell()[1]) as f32 / 2.0)
            * 2.0
    };
    // Under the bridge, behind it, and then back and up the steps to its top.
    for (ways, cell, levels) in
        [("NN", [4.0, 3.0], 1.0), ("N", [4.0, 2.0], 1.0), ("SSSWWNNEE", [4.0, 3.0], 4.0)]
    {
        driver.walk(ways);
        assert_eq!((driver.hero_cell(), height(&driver).round()), (cell, levels));
    }
    driver.key(Key::F5);
    save_and_reopen(&game, driver);

    game.write(
        "scenarios/built.scenario.toml",
        r##"scene = ".."
[[step]]
let = { ground = 'Test.entity("ground")', hero = 'Test.entity("hero")' }
[[step]]
expect = [
  'Grid.tagged(ground, 8, 7, 0, "wet") && !Grid.walkable(ground, 8, 7)',
  'Grid.tagged(ground, 0, 9, 0, "fertile") && Grid.block(ground, 4, 3, 3) == "plank"',
  'Grid.can_reach(hero, ground, Test.entity("oak")) && Grid.cell(hero, ground) == Vec2(4, 5)',
]
# The cut has exposed the east side of the sand at (3, 3).
[[step]]
pick = { at = [336, 132], block = [3, 3, 1], face = "east" }
[[step]]
pixel = { at = [336, 132], is = "#c98f52" }
# The wall is too high to climb.
[[step]]
do = 'Grid.place(hero, ground, 6, 4);'
[[step]]
hold = ["ArrowUp", "ArrowRight"]
frames = 60
[[step]]
expect = 'Grid.cell(hero, ground) == Vec2(6, 4)'
[[step]]
sweep = { like = "hero" }
[[step]]
unchanged = ["save-reload", "reverse-entities"]
"##,
    );
    game.assert_passes("built");
}

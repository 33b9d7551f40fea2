//! The tutorial's game, built by the steps in docs/editor.md.

use egui::Key;

use crate::driver::{CONTROL, Driver, Game, sample};

/// The text of a file, as the tutorial first gives it.
fn from_tutorial(name: &str) -> String {
    let page = std::fs::read_to_string(sample("../docs/tutorial.md")).unwrap();
    let (_, rest) = page.split_once(&format!("title=\"{name}\"\n")).unwrap();
    rest.split("```").next().unwrap().replace("orchard.scene", "main.scene")
}

impl Driver {
    fn create(&mut self, template: &str, fields: &[(&str, &str)]) {
        self.choose("Create", &format!("Create {template}"));
        self.fill(fields);
    }

    fn fill(&mut self, fields: &[(&str, &str)]) {
        for (name, text) in fields {
            self.set(name, text);
        }
    }

    fn add_script(&mut self, source: &str, name: &str) {
        self.click("Add component");
        self.enter("script");
        self.choose("Script source", source);
        self.choose("Script script", name);
    }

    fn set_property(&mut self, name: &str, choice: &str) {
        self.choose(&format!("Script properties {name}"), choice);
    }
}

#[test]
fn the_tutorials_game_is_built_in_the_editor_and_passes_the_tutorials_scenarios() {
    let game = Game::without_files();
    let mut driver = Driver::start([1280.0, 800.0], &game.state(), None);
    driver.set("Project folder", game.folder().to_str().unwrap());
    driver.click("Create a project here");
    for name in ["basket", "apples", "screen"] {
        driver.choose("File", "New script…");
        driver.enter(name);
        let path = format!("assets/{name}.decay");
        game.write(&path, &from_tutorial(&path));
    }
    driver.wait_until(|driver| driver.shows("script Screen") && driver.shows("@export let menu"));
    driver.click("Scene");

    let (name, id) = ("Entity name", "Entity id");
    let (x, y) = ("Transform position x", "Transform position y");
    let (width, height) = ("Transform scale x", "Transform scale y");
    driver.create(
        "Sprite",
        &[(name, "Basket"), (id, "basket"), (y, "-3.5"), (width, "2"), (height, "0.5")],
    );
    driver.add_script("basket.decay", "Basket");

    driver.create("Shape", &[(name, "Apple"), (id, "apple"), (width, "0.6"), (height, "0.6")]);
    driver.choose("Shape kind", "ellipse");
    driver.fill(&[("Shape fill y", "0"), ("Shape fill z", "0")]);
    driver.add_script("apples.decay", "Apple");
    driver.menu_of("Apple", "Make a prefab…");
    driver.key(Key::Enter);
    driver.key(Key::Delete);

    driver.create("Empty", &[(id, "tree")]);
    driver.add_script("apples.decay", "Tree");
    driver.set_property("apple", "apple.prefab");

    driver.create("Empty", &[(id, "menu")]);
    driver.create("UI button", &[(name, "Resume"), (y, "0.2"), (width, "1"), (height, "0.3")]);
    driver.click("Add component");
    driver.enter("UI text");
    driver.fill(&[("UI text text", "Resume"), ("UI text layer", "1")]);
    let (from, to) = (driver.rect("Resume").center(), driver.rect("menu").center());
    driver.drag(from, to);
    driver.press(CONTROL, Key::D);
    driver.fill(&[(name, "Quit"), ("UI text text", "Quit"), (y, "-0.2")]);
    driver.screen("tutorial");
    driver.click("Resume");
    driver.click("UI button autofocus");
    driver.click("menu");
    driver.click("Entity active");

    driver.create(
        "UI text",
        &[(id, "score"), (x, "0.1"), (y, "-0.1"), ("UI text text", "Caught: {}")],
    );
    driver.choose("UI text anchor", "top_left");
    driver.add_script("screen.decay", "Screen");
    driver.set_property("menu", "menu");
    driver.save();
    driver.settle();
    driver.assert_shows("No problems");

    for path in ["catcher.decay", "catch.scenario.toml", "pause.scenario.toml"]
        .map(|name| format!("scenarios/{name}"))
    {
        game.write(&path, &from_tutorial(&path));
    }
    game.assert_passes("catch");
    game.assert_passes("pause");
}

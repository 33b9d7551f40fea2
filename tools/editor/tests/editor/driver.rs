//! An editor with no window, and the things that a person can do to it.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, Role, vec2};
use egui_kittest::kittest::NodeT;
use egui_kittest::wgpu::{WgpuTestRenderer, create_render_state, default_wgpu_setup};
use egui_kittest::{Harness, Node};
use glam::{DVec3, Vec3};
use gullin_editor::Editor;
use gullin_session::Session;
use gullin_world::World;
use serde_json::{Value, json};
use tempfile::TempDir;

pub(crate) const SCENE: &str = "assets/main.scene";
pub(crate) const CONTROL: Modifiers = Modifiers::COMMAND;

/// A project in a folder of its own, beside the editor's own folder.
pub(crate) struct Game(TempDir);

pub(crate) struct Driver {
    pub(crate) harness: Box<Harness<'static, Option<Editor>>>,
}

pub(crate) fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../scenarios").join(name)
}

/// A sprite that is one unit square.
pub(crate) fn sprite(id: &str, [x, y]: [f64; 2]) -> Value {
    json!({ "id": id, "transform_3d": { "position": [x, y, 0] },
        "components": { "sindri.sprite": { "texture": "procedural:checkerboard" } } })
}

/// What a screen reader calls a widget. A label's words are its value.
fn name_of(node: &Node<'_>) -> Option<String> {
    let inner = node.accesskit_node();
    inner.label().or_else(|| node.value().filter(|_| inner.role() == Role::Label))
}

impl Game {
    pub(crate) fn without_files() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A project whose scene has a camera that sees nine units, and then these entities.
    pub(crate) fn with(entities: impl IntoIterator<Item = Value>) -> Self {
        let game = Self::without_files();
        let camera = json!({ "id": "camera", "transform_3d": { "position": [0, 0, 10] },
            "components": { "sindri.camera": { "projection": "orthographic", "vertical_size": 9, "near": 0.1, "far": 100 } } });
        let lines: Vec<_> =
            [camera].into_iter().chain(entities).map(|entity| format!("    {entity}")).collect();
        game.write("sindri.toml", &gullin_project::manifest_text("Game", SCENE));
        game.write(
            SCENE,
            &format!(
                "{{\n  \"format_version\": 10,\n  \"entities\": [\n{}\n  ]\n}}\n",
                lines.join(",\n")
            ),
        );
        game
    }

    /// A copy of a sample project's assets, with no scenarios.
    pub(crate) fn copy_of(name: &str) -> Self {
        let game = Self::without_files();
        game.copy(&sample(name).join("assets"), "assets");
        game.copy(&sample(name).join("sindri.toml"), "sindri.toml");
        game
    }

    pub(crate) fn copy(&self, from: &Path, to: &str) {
        for entry in
            walkdir::WalkDir::new(from).into_iter().flatten().filter(|entry| entry.path().is_file())
        {
            let inside = entry.path().strip_prefix(from).unwrap();
            let copy: PathBuf = self.path(to).join(inside).components().collect();
            fs::create_dir_all(copy.parent().unwrap()).unwrap();
            fs::copy(entry.path(), copy).unwrap();
        }
    }

    pub(crate) fn folder(&self) -> PathBuf {
        self.0.path().join("game")
    }

    pub(crate) fn state(&self) -> PathBuf {
        self.0.path().join("editor")
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.folder().join(name)
    }

    pub(crate) fn write(&self, name: &str, text: &str) {
        gullin_golden::write_atomically(&self.path(name), text.as_bytes()).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub(crate) fn json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    /// An entity as the scene's file has it.
    pub(crate) fn saved(&self, id: &str) -> Value {
        let mut entities = self.json(SCENE)["entities"].as_array().unwrap().clone().into_iter();
        entities.find(|entity| entity["id"] == id).unwrap_or_default()
    }

    pub(crate) fn edit(&self) -> Driver {
        Driver::start([1280.0, 800.0], &self.state(), Some(&self.folder()))
    }

    /// Runs one of its scenarios as `gullin test` would, and fails unless that passes.
    pub(crate) fn assert_passes(&self, name: &str) {
        let (suite, file) = gullin_runner::ScenarioFile::locate(
            &self.path(&format!("scenarios/{name}.scenario.toml")),
        )
        .unwrap();
        let runner = gullin_runner::Runner::new(
            suite,
            Default::default(),
            gullin_runner::Mode::Test,
            |_| String::new(),
        );
        let outcome = runner.run(&file);
        assert_eq!(outcome.verdict(), gullin_runner::Verdict::Passed, "{}", outcome.details());
    }
}

impl Driver {
    pub(crate) fn start(size: [f32; 2], state: &Path, project: Option<&Path>) -> Self {
        let graphics = create_render_state(
            default_wgpu_setup(),
            eframe::egui_wgpu::RendererOptions::PREDICTABLE,
        );
        let renderer = WgpuTestRenderer::from_render_state(graphics.clone());
        let builder = Harness::builder()
            .with_size(size)
            .with_step_dt(1.0 / 60.0)
            .with_render_cursor(false)
            .renderer(renderer);
        let show = |ui: &mut egui::Ui, editor: &mut Option<Editor>| {
            // The harness leaves a margin that a window does not have.
            let whole = egui::UiBuilder::new().max_rect(ui.ctx().content_rect());
            if let Some(editor) = editor {
                editor.ui(&mut ui.new_child(whole));
            }
        };
        let mut harness = Box::new(builder.build_ui_state(show, None));
        // Frames pass far more quickly than a hand moves, so only a double click is this quick.
        harness.ctx.options_mut(|options| options.input_options.max_double_click_delay = 0.04);
        let mut editor = Editor::new(&harness.ctx, graphics, state).unwrap();
        if let Some(project) = project {
            editor.open(project);
        }
        *harness.state_mut() = Some(editor);
        let mut driver = Self { harness };
        driver.frames(3);
        driver
    }

    pub(crate) fn editor(&self) -> &Editor {
        self.harness.state().as_ref().unwrap()
    }

    pub(crate) fn session(&self) -> &Session {
        self.editor().session().unwrap()
    }

    pub(crate) fn world(&self) -> &World {
        self.session().world()
    }

    pub(crate) fn ids(&self) -> Vec<String> {
        self.world().in_scene().map(|entity| self.world().label(entity)).collect()
    }

    #[track_caller]
    pub(crate) fn field(&self, id: &str, field: &str) -> Value {
        self.world().field(self.world().by_scene_id(id).unwrap(), field).unwrap()
    }

    #[track_caller]
    pub(crate) fn position(&self, id: &str) -> Vec3 {
        self.world().world_transform(self.world().by_scene_id(id).unwrap()).unwrap().position
    }

    pub(crate) fn frames(&mut self, count: usize) {
        self.harness.run_steps(count);
    }

    /// Lets frames pass until something holds, as when another thread has work to do.
    #[track_caller]
    pub(crate) fn wait_until(&mut self, holds: impl Fn(&Self) -> bool) {
        let started = Instant::now();
        while !holds(self) {
            assert!(
                started.elapsed() < Duration::from_secs(60),
                "it never came true, with these on show: {:?}",
                self.labels()
            );
            std::thread::sleep(Duration::from_millis(20));
            self.harness.input_mut().time = Some(self.harness.ctx.time() + 0.1);
            self.harness.step();
        }
        self.frames(2);
    }

    #[track_caller]
    pub(crate) fn settle(&mut self) {
        self.wait_until(|driver| !driver.editor().is_busy());
    }

    /// The words of every widget.
    pub(crate) fn labels(&self) -> Vec<String> {
        let words = |node: Node<'_>| {
            node.accesskit_node()
                .label()
                .or(node.value())
                .filter(|_| node.accesskit_node().role() != Role::TextRun)
        };
        self.harness.root().children_recursive().filter_map(words).collect()
    }

    pub(crate) fn shows(&self, words: &str) -> bool {
        self.labels().iter().any(|label| label.contains(words))
    }

    #[track_caller]
    pub(crate) fn assert_shows(&self, words: &str) {
        assert!(self.shows(words), "nothing says {words:?} among {:?}", self.labels());
    }

    /// The widget with this name. Of several, it is the last to be drawn, which is in front.
    #[track_caller]
    pub(crate) fn node<'a>(&'a self, name: &'a str) -> Node<'a> {
        let found = self
            .harness
            .root()
            .children_recursive()
            .filter(|node| name_of(node).as_deref() == Some(name))
            .last();
        found.unwrap_or_else(|| panic!("nothing is called {name:?} among {:?}", self.labels()))
    }

    /// Where a widget is, once it has been scrolled into sight.
    #[track_caller]
    pub(crate) fn rect(&mut self, name: &str) -> Rect {
        let rect = self.node(name).rect();
        let is_in_reach = self.harness.ctx.interactive_rects_last_pass().iter().any(|other| {
            other.expand(1.0).contains_rect(rect) && other.area() < rect.area() * 1.2 + 50.0
        });
        if !is_in_reach {
            self.node(name).scroll_to_me();
            self.frames(4);
        }
        self.node(name).rect()
    }

    pub(crate) fn button(&mut self, pos: Pos2, button: PointerButton, pressed: bool) {
        let modifiers = self.harness.ctx.input(|input| input.modifiers);
        self.harness.event(Event::PointerButton { pos, button, pressed, modifiers });
    }

    pub(crate) fn click_with(&mut self, at: Pos2, button: PointerButton) {
        self.harness.hover_at(at);
        self.button(at, button, true);
        self.button(at, button, false);
        self.frames(3);
    }

    pub(crate) fn click_at(&mut self, at: Pos2) {
        self.click_with(at, PointerButton::Primary);
    }

    #[track_caller]
    pub(crate) fn click(&mut self, name: &str) {
        let at = self.rect(name).center();
        self.click_at(at);
    }

    /// Clicks the first widget whose name has these words in it.
    #[track_caller]
    pub(crate) fn click_on(&mut self, words: &str) {
        self.assert_shows(words);
        let name = self.labels().into_iter().find(|label| label.contains(words)).unwrap();
        self.click(&name);
    }

    pub(crate) fn double_click_at(&mut self, at: Pos2) {
        self.harness.hover_at(at);
        for pressed in [true, false, true, false] {
            self.button(at, PointerButton::Primary, pressed);
        }
        self.frames(4);
    }

    #[track_caller]
    pub(crate) fn double_click(&mut self, name: &str) {
        let at = self.rect(name).center();
        self.double_click_at(at);
    }

    /// Chooses from a widget's context menu.
    #[track_caller]
    pub(crate) fn menu_of(&mut self, name: &str, entry: &str) {
        let at = self.rect(name).center();
        self.click_with(at, PointerButton::Secondary);
        self.click(entry);
    }

    pub(crate) fn holding(&mut self, modifiers: Modifiers, act: impl FnOnce(&mut Self)) {
        self.harness.event(Event::ModifiersChanged(modifiers));
        self.frames(1);
        act(self);
        self.harness.event(Event::ModifiersChanged(Modifiers::NONE));
        self.frames(1);
    }

    pub(crate) fn drag_with(&mut self, from: Pos2, to: Pos2, button: PointerButton) {
        self.harness.hover_at(from);
        self.button(from, button, true);
        for share in [0.3, 0.6, 1.0, 1.0] {
            self.harness.hover_at(from.lerp(to, share));
        }
        self.button(to, button, false);
        self.frames(3);
    }

    pub(crate) fn drag(&mut self, from: Pos2, to: Pos2) {
        self.drag_with(from, to, PointerButton::Primary);
    }

    #[track_caller]
    pub(crate) fn drag_by(&mut self, name: &str, by: [f32; 2]) {
        let from = self.rect(name).center();
        self.drag(from, from + vec2(by[0], by[1]));
    }

    pub(crate) fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.frames(3);
    }

    pub(crate) fn key(&mut self, key: Key) {
        self.press(Modifiers::NONE, key);
    }

    /// Holds keys down for exactly so many frames.
    pub(crate) fn hold(&mut self, keys: &[Key], frames: usize) {
        for (pressed, frames) in [(true, frames), (false, 2)] {
            let events = keys.iter().map(|&key| Event::Key {
                key,
                physical_key: None,
                pressed,
                repeat: false,
                modifiers: Modifiers::NONE,
            });
            self.harness.input_mut().events.extend(events);
            self.frames(frames);
        }
    }

    /// Types into whatever has the keyboard, and presses Enter.
    pub(crate) fn enter(&mut self, text: &str) {
        self.harness.event(Event::Text(text.to_owned()));
        self.key(Key::Enter);
    }

    /// Replaces what a field holds.
    #[track_caller]
    pub(crate) fn set(&mut self, name: &str, text: &str) {
        self.click(name);
        self.harness.key_press_modifiers(CONTROL, Key::A);
        self.enter(text);
    }

    #[track_caller]
    pub(crate) fn choose(&mut self, name: &str, option: &str) {
        self.click(name);
        self.click(option);
    }

    /// Finds something in the command palette, and chooses it.
    pub(crate) fn command(&mut self, words: &str) {
        self.press(CONTROL, Key::P);
        self.enter(words);
        assert!(!self.shows("Find a command"), "the palette has no {words:?}");
    }

    pub(crate) fn save(&mut self) {
        self.press(CONTROL, Key::S);
    }

    pub(crate) fn undo(&mut self) {
        self.press(CONTROL, Key::Z);
    }

    /// Where the Scene view shows a point of the plane at Z = 0.
    #[track_caller]
    pub(crate) fn at(&self, [x, y]: [f64; 2]) -> Pos2 {
        self.editor().scene_point(DVec3::new(x, y, 0.0)).unwrap()
    }

    /// The window as it is now. With `GULLIN_TEST_SCREENSHOTS` set to a folder, it is also left there.
    pub(crate) fn screen(&mut self, name: &str) -> image::RgbaImage {
        let image = self.harness.render().unwrap();
        if let Some(folder) = std::env::var_os("GULLIN_TEST_SCREENSHOTS") {
            image.save(Path::new(&folder).join(format!("{name}.png"))).unwrap();
        }
        image
    }

    pub(crate) fn colour_at(&mut self, at: Pos2) -> [u8; 3] {
        let [red, green, blue, _] =
            self.harness.render().unwrap().get_pixel(at.x as u32, at.y as u32).0;
        [red, green, blue]
    }
}

impl Drop for Driver {
    fn drop(&mut self) {
        if std::thread::panicking() && std::env::var_os("GULLIN_TEST_SCREENSHOTS").is_some() {
            self.screen(&format!("failed-{}", std::thread::current().name().unwrap_or_default()));
        }
    }
}

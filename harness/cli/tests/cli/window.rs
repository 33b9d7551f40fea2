//! The real player, on an X server of its own, worked by xdotool.
//!
//! Most of these need Xvfb and xdotool, so they run with `cargo test -- --ignored`.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use std::{fs, thread};

use image::RgbaImage;

use crate::{Project, Running};

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(120);

/// A player, and the screen that it is on.
struct Desktop<'a> {
    project: &'a Project,
    player: Child,
    lines: Receiver<String>,
    display: String,
    window: String,
    _server: Running,
}

impl<'a> Desktop<'a> {
    fn play(project: &'a Project, arguments: &str, density: &str) -> Self {
        let mut gullin = Command::new(env!("CARGO_BIN_EXE_gullin"));
        gullin.arg("play").args(arguments.split(' '));
        Self::start(project, gullin, density, "playing on")
    }

    /// Starts a program, and waits for it to print `greeting` and to open its window.
    fn start(project: &'a Project, mut program: Command, density: &str, greeting: &str) -> Self {
        let flags = "-displayfd 1 -nolisten tcp -screen 0 800x700x24 -fbdir";
        let mut server =
            Running::start(Command::new("Xvfb").args(flags.split(' ')).arg(project.path("")));
        let display = format!(":{}", server.until("")[0]);
        let (output, writer) = std::io::pipe().unwrap();
        let player = program
            .current_dir(project.path(""))
            .envs([("DISPLAY", &*display), ("WINIT_X11_SCALE_FACTOR", density)])
            .env("XDG_DATA_HOME", project.path("data"))
            .stdin(Stdio::null())
            .stdout(writer.try_clone().unwrap())
            .stderr(writer)
            .spawn()
            .unwrap();
        // It holds the pipe open, which would hide the program's end.
        drop(program);
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            BufReader::new(output)
                .lines()
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(line))
        });
        let mut desktop =
            Self { project, player, lines, display, window: String::new(), _server: server };
        desktop.until(greeting);
        desktop.window = desktop.x("search --sync --onlyvisible --name .");
        desktop.x(&format!("windowfocus --sync {}", desktop.window));
        desktop
    }

    fn x(&self, commands: &str) -> String {
        let output = Command::new("xdotool")
            .args(commands.split(' '))
            .env("DISPLAY", &self.display)
            .output()
            .unwrap();
        assert!(output.status.success(), "{commands}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap().trim().to_owned()
    }

    /// What it says, up to a line with this in it.
    fn until(&self, phrase: &str) -> String {
        let mut said = String::new();
        while !said.contains(phrase) {
            said += &(self
                .lines
                .recv_timeout(PATIENCE)
                .unwrap_or_else(|_| panic!("no `{phrase}` in:\n{said}"))
                + "\n");
        }
        said
    }

    /// Pauses it, and takes so many steps, which is enough for it to have seen what was sent before.
    fn step(&self, count: usize) {
        for _ in 0..count {
            self.x("key F6");
            self.until("paused at frame");
        }
    }

    /// The top left of the screen, once it is as wanted.
    fn shows(&self, [width, height]: [u32; 2], is_wanted: impl Fn(&RgbaImage) -> bool) -> bool {
        let look = || {
            let dump = fs::read(self.project.path("Xvfb_screen0")).unwrap();
            let pixels = dump[dump.len() - 800 * 700 * 4..].as_chunks::<4>().0;
            RgbaImage::from_fn(width, height, |x, y| {
                let [blue, green, red, _] = pixels[(y * 800 + x) as usize];
                [red, green, blue, 255].into()
            })
        };
        let started = Instant::now();
        while !is_wanted(&look()) {
            if started.elapsed() > PATIENCE / 4 {
                return false;
            }
            thread::sleep(Duration::from_millis(20));
        }
        true
    }

    fn status(&mut self) -> Option<i32> {
        self.player.wait().unwrap().code()
    }
}

impl Drop for Desktop<'_> {
    fn drop(&mut self) {
        _ = self.player.kill().and_then(|()| self.player.wait());
    }
}

fn swarm() -> Project {
    let (project, sample) =
        (Project::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("../../scenarios/swarm"));
    for file in
        walkdir::WalkDir::new(&sample).into_iter().flatten().filter(|entry| entry.path().is_file())
    {
        let name = file.path().strip_prefix(&sample).unwrap().to_string_lossy();
        if !name.ends_with(".scenario.toml") {
            project.write(&format!("scenarios/{name}"), fs::read(file.path()).unwrap());
        }
    }
    project
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn what_is_played_and_recorded_passes_without_a_window_with_the_same_state_and_pixels() {
    let project = swarm();
    let mut desktop = Desktop::play(
        &project,
        "scenarios --size 320x180 --seed 4 --record scenarios/bug.scenario.toml",
        "2",
    );
    desktop.x("mousemove 300 236 click 1 sleep 0.3 mousemove 330 252 click 1 sleep 0.3 type Ioo");
    desktop.x("key BackSpace ctrl+a ctrl+c End ctrl+v mousemove 400 108 mousedown 1 mousemove 352 108 mouseup 1");
    desktop.step(30);
    desktop.x("key F8 mousemove 320 288 click 1");
    desktop.step(4);
    desktop.x("mousemove 320 196 click 1");
    desktop.step(100);
    desktop.x("key F5 keydown Right keydown space sleep 0.7 keyup Right key F7");
    desktop.until("resumed");
    desktop.until("paused at frame");
    desktop.x(&format!("windowsize --sync {} 480 600 keydown Up key F5 sleep 0.5", desktop.window));
    desktop.step(30);
    let screen = std::cell::RefCell::new(Vec::new());
    // The same picture three times running is the last frame, and not one on its way.
    assert!(desktop.shows([480, 600], |picture| {
        thread::sleep(Duration::from_millis(300));
        screen.borrow_mut().push(picture.clone());
        matches!(&screen.borrow()[..], [.., a, b, c] if a == b && b == c)
    }));
    desktop.x("key F12");
    let said = desktop.until("played again without a window");
    assert_eq!(desktop.status(), Some(0), "{said}");

    let text = fs::read_to_string(project.path("scenarios/bug.scenario.toml")).unwrap();
    for line in [
        "viewport = [640, 360]",
        "viewport = [480, 600]",
        "golden = \"mark-1\"",
        "click = \"play\"",
    ] {
        assert!(text.contains(line), "{text}");
    }
    let save = fs::read_to_string(project.path("data/gullin/swarm.save")).unwrap();
    assert!(
        save.contains(r#""pilot": "IoIo""#) && save.contains(r#""music": 0.5"#),
        "{save}\n{text}"
    );
    project.gullin("test").expect(0, &["1 passed"]);
    // From nothing but the scenario, the hash is the player's and the pixels are the window's.
    fs::remove_dir_all(project.path("goldens")).unwrap();
    project.gullin("accept").expect(0, &[]);
    let hash = said.split("ending in state ").nth(1).unwrap().lines().next().unwrap();
    assert!(
        fs::read_to_string(project.path("goldens/bug/end.png.record")).unwrap().contains(hash),
        "{hash}"
    );
    screen.borrow().last().unwrap().save(project.path("screen.png")).unwrap();
    project.gullin("diff screen.png goldens/bug/end.png").expect(0, &[]);
    let snapshot = project
        .files("goldens/bug")
        .into_iter()
        .find(|(name, _)| name.ends_with(".txt"))
        .unwrap()
        .1;
    assert!(
        String::from_utf8(snapshot).unwrap().contains("drone#"),
        "the game was reached, and played:\n{text}"
    );
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn textures_shaders_scripts_and_scenes_reload_and_an_error_leaves_the_game_running() {
    let project = Project::new();
    let scene = r#"{ "format_version": 10, "entities": [{ "id": "a", "components": {
        "sindri.camera": { "projection": "orthographic", "vertical_size": 0.5, "near": -1, "far": 1 },
        "sindri.sprite": { "texture": "a.png", "shader": "a.wgsl", "tint": [1, 1, 1, 1] },
        "sindri.script": { "source": "a.decay", "script": "A" } } }] }"#;
    let script = r#"script A { var count = 0; fn update(dt: number) {
        if Input.just_pressed("Space") { count += 1; print("count " + count); Pointer.lock(); }
        if Pointer.locked && Pointer.delta.x != 0 { print("turned " + Pointer.delta.x); }
        if Input.just_pressed("Q") { print("locked " + Pointer.locked); }
    } }"#;
    let shader = "fn sprite_shader(input: SpriteShaderInput) -> vec4<f32> { return input.color; }";
    let paint = |colour: [u8; 4]| {
        RgbaImage::from_pixel(2, 2, colour.into()).save(project.path("a.png")).unwrap()
    };
    for (name, text) in [("a.scene", scene), ("a.decay", script), ("a.wgsl", shader)] {
        project.write(name, text);
    }
    paint([255, 0, 0, 255]);
    let mut desktop = Desktop::play(&project, "a.scene --size 240x240", "1");
    let shows = |colour: [u8; 3]| {
        assert!(
            desktop.shows([240, 240], |picture| picture[(200, 200)].0[..3] == colour),
            "{colour:?}"
        )
    };
    shows([255, 0, 0]);
    desktop.x("mousemove 100 100 key space");
    desktop.until("count 1");
    while !(desktop.x("key q"), desktop.until("locked")).1.contains("locked true") {}
    desktop.x("mousemove_relative 500 0");
    desktop.until("turned 500");
    assert!(desktop.x("getmouselocation").starts_with("x:239 "));
    desktop.x("key Escape q");
    desktop.until("locked false");

    paint([255, 255, 0, 255]);
    shows([255, 255, 0]);
    project.write("a.wgsl", shader.replace("input.color", "input.colour"));
    assert!(desktop.until("not reloaded").contains("a.wgsl:1:"));
    project.write("a.wgsl", shader.replace("input.color", "input.color.bgra"));
    shows([0, 255, 255]);
    project.write("a.scene", &scene[..99]);
    assert!(desktop.until("not reloaded").contains("a.scene:"));
    project.write("a.scene", scene.replace("[1, 1, 1, 1]", "[1, 0, 1, 1]"));
    shows([0, 0, 255]);
    project.write("a.decay", script.replace("count += 1", "count += one"));
    assert!(desktop.until("not reloaded").contains("a.decay:2:"));
    desktop.x("key space");
    desktop.until("count 2");
    project.write("a.decay", script.replace("count += 1", "count += 10"));
    desktop.until("reloaded at frame");
    desktop.x("key space F3");
    desktop.until("count 12");
    assert!(
        desktop.shows([240, 240], |picture| picture
            .pixels()
            .any(|pixel| pixel.0 == [255, 196, 64, 255])),
        "the costs"
    );
    desktop.x("key F12");
    assert_eq!(desktop.status(), Some(0));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_script_still_reloads_after_its_folder_is_deleted_or_renamed_and_made_again() {
    let project = Project::new();
    let write_game = |statement: &str| {
        project.write(
            "game/sindri.toml",
            "format_version = 1\n[project]\nmain_scene = 'assets/a.scene'",
        );
        project.write(
            "game/assets/a.scene",
            r#"{ "format_version": 10, "entities": [{ "id": "a", "components": {
            "sindri.script": { "source": "x/a.decay", "script": "A" } } }] }"#,
        );
        let script = format!("script A {{ fn update(dt: number) {{ {statement} }} }}");
        project.write("game/assets/x/a.decay", script);
    };
    write_game("");
    let desktop = Desktop::play(&project, "game --size 64x64 --no-save", "1");
    for (folder, is_renamed) in [("game/assets/x", false), ("game/assets", false), ("game", true)] {
        if is_renamed {
            fs::rename(project.path(folder), project.path("old")).unwrap();
        } else {
            fs::remove_dir_all(project.path(folder)).unwrap();
        }
        write_game("");
        desktop.until("reloaded at frame");
        write_game("misspelt();");
        desktop.until("`misspelt`");
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_recording_is_written_when_the_window_is_destroyed_from_outside() {
    let project = swarm();
    let arguments = "scenarios --size 320x180 --record scenarios/bug.scenario.toml";
    let mut desktop = Desktop::play(&project, arguments, "2");
    desktop.step(3);
    desktop.x(&format!("key F5 windowclose {}", desktop.window));
    desktop.until("played again without a window");
    desktop.status();
    project.gullin("test").expect(0, &["1 passed"]);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_scenario_is_shown_and_hands_over_at_its_failure_or_its_end() {
    let project = swarm();
    let scenario = |wave| {
        format!(
            "scene = 'assets/swarm.scene'\nviewport = [160, 90]\n[[step]]\ndown = 'Space'\nframes = 120\n[[step]]\nexpect = 'Game.wave == {wave}'\n[[step]]\nframes = 5"
        )
    };
    project.write("scenarios/fails.scenario.toml", scenario(2));
    project.write("scenarios/passes.scenario.toml", scenario(1));
    let mut desktop = Desktop::play(&project, "scenarios/passes.scenario.toml", "2");
    assert!(desktop.x(&format!("getwindowgeometry {}", desktop.window)).ends_with("160x90"));
    desktop.until("the scenario passed, at frame 125");
    assert_eq!(desktop.status(), Some(0));
    drop(desktop);

    let mut desktop = Desktop::play(&project, "scenarios/fails.scenario.toml --take-over", "1");
    let said = desktop.until("paused at frame 120");
    assert!(
        said.contains("fails.scenario.toml:7:") && said.matches("runs silent").count() <= 1,
        "{said}"
    );
    desktop.x("key F6 F12");
    desktop.until("paused at frame 121");
    assert_eq!(desktop.status(), Some(1));
    drop(desktop);

    let mut desktop = Desktop::play(
        &project,
        "scenarios/passes.scenario.toml --record scenarios/more/on.scenario.toml",
        "1",
    );
    desktop.until("the scenario passed");
    desktop.x("keydown Left");
    desktop.step(5);
    project.write("scenarios/more/on.scenario.toml", "# Made during play.");
    Command::new("kill").args(["-HUP", &desktop.player.id().to_string()]).status().unwrap();
    let said = desktop.until("played again without a window");
    assert_eq!(desktop.status(), Some(0), "{said}");
    let text = fs::read_to_string(project.path("scenarios/more/on-2.scenario.toml")).unwrap();
    assert_eq!(project.files("scenarios/more")["on.scenario.toml"], b"# Made during play.");
    assert!(project.files("goldens")["more/on-2/end.txt"].starts_with(b"# Gullin owner: scenario"));
    assert!(text.contains("up = \"Space\"") && text.contains("down = \"ArrowLeft\""), "{text}");
}

#[test]
fn what_cannot_be_played_or_recorded_is_refused_before_any_window() {
    let project = Project::new();
    project.scenario("grey", 0.5);
    let play = |arguments: &str| {
        project.gullin_with(&format!("play scenarios/{arguments}"), "", &[("DISPLAY", "")])
    };
    play("grey.scene --no-save").expect(2, &["cannot open a window", "gullin capture"]);
    play("grey.scene --record scenarios/grey.scenario.toml")
        .expect(1, &["exists", "choose another name"]);
    play("grey.scene --record grey.txt").expect(1, &["not a scenario's name"]);
    play("grey.scenario.toml --seed 1").expect(2, &["its runs are: --seed 0"]);
    play("grey.scenario.toml --no-save").expect(2, &["only for a scene"]);
    play("grey.scenario.toml --record new.scenario.toml")
        .expect(1, &["only from a scenario that passes"]);
    assert!(!project.path("new.scenario.toml").exists());
}

#[test]
fn playing_a_scenario_shows_the_run_that_fails_unless_another_is_chosen() {
    let project = Project::new();
    project.scene("grey", 0.5);
    // Seed 7 draws 8 first, and seed 8 does not.
    let steps = "[[step]]\ndo = 'Game.set(\"roll\", Random.int(0, 14));'\n[[step]]\nexpect = 'Game.get(\"roll\", 0) != 8'";
    project.write(
        "scenarios/a.scenario.toml",
        format!("scene = 'grey.scene'\nseeds = [8, 7]\n{steps}"),
    );
    let play = |options: &str| {
        project.gullin_with(
            &format!("play scenarios/a.scenario.toml{options}"),
            "",
            &[("DISPLAY", "")],
        )
    };
    play("").expect(2, &["showing --seed 7", "seed 7: this is false"]);
    assert!(!play(" --seed 8").err.contains("this is false"));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_desktop_export_plays_with_its_project_deleted_and_has_no_keys_for_debugging() {
    let script = r#"script Hero { fn start() { print("started"); } fn update(dt: number) {
        if Input.just_pressed("D") { this.transform.position.x -= 1; Save.set_number("moves", 1); print("moved"); }
        if Input.just_pressed("Q") { Game.quit(); } } }"#;
    let game = || {
        let project = Project::with_hero(script, "");
        project.replace("sindri.toml", "[project]", "[report]\nkey = 'F9'\n[project]");
        project
    };
    let (project, elsewhere) = (game(), Project::new());
    project.gullin("export desktop -o out").expect(0, &[]);
    fs::rename(project.path("out"), elsewhere.path("game")).unwrap();
    drop(project);

    fs::create_dir(elsewhere.path("Downloads")).unwrap();
    let mut program = Command::new(elsewhere.path("game/A"));
    program.env("HOME", elsewhere.path(""));
    let mut desktop = Desktop::start(&elsewhere, program, "0.5", "started");
    // The frame is 640 by 360, so the hero is a square of 90 pixels, and a move takes it that far.
    let has_hero_at = |x: u32| move |picture: &RgbaImage| picture[(x, 160)] != picture[(5, 5)];
    assert!(desktop.shows([640, 360], has_hero_at(300)));
    // In `gullin play`, these would pause it and close it.
    desktop.x("key F5 F12 d");
    desktop.until("moved");
    assert!(desktop.shows([640, 360], has_hero_at(210)));
    desktop.x("key F9");
    desktop.until("a bug report is saved as");
    desktop.x("key q");
    assert_eq!(desktop.status(), Some(0));
    assert!(elsewhere.read("data/gullin/a.save").contains("moves"));

    let (project, report) = (game(), elsewhere.files("Downloads").pop_first().unwrap().1);
    project.write("scenarios/report.scenario.toml", report);
    project.gullin("test").expect(0, &["1 passed"]);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_editor_works_in_a_real_window_and_its_unsaved_work_outlives_a_kill() {
    let project = Project::new();
    project.scene("a", 0.5);
    let edit = || {
        let mut gullin = Command::new(env!("CARGO_BIN_EXE_gullin"));
        gullin.args(["edit", "scenarios/a.scene"]);
        let desktop = Desktop::start(&project, gullin, "0.6", "");
        let panel = [0x22, 0x25, 0x2d, 255];
        assert!(
            desktop.shows([200, 200], |picture| picture.pixels().any(|pixel| pixel.0 == panel))
        );
        desktop
    };
    let (first, desktop) = (project.read("scenarios/a.scene"), edit());
    desktop.x("key ctrl+p sleep 1 type Particles");
    desktop.x("key Return");
    let is_kept = |copy: &Vec<u8>| String::from_utf8_lossy(copy).contains("sindri.particles");
    let started = Instant::now();
    while !project.files("data").values().any(is_kept) {
        assert!(started.elapsed() < PATIENCE, "no recovery copy was written");
        thread::sleep(Duration::from_millis(100));
    }
    drop(desktop);
    assert_eq!(project.read("scenarios/a.scene"), first);

    let mut desktop = edit();
    desktop.x("key ctrl+s sleep 1 key ctrl+q");
    assert_eq!(desktop.status(), Some(0));
    assert!(project.read("scenarios/a.scene").contains("sindri.particles"));
}

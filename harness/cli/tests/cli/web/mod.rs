//! Web exports and `gullin test --browser`, in Chromium.
//!
//! These need `gullin build-player --tests` to have been run, so they run with `cargo test -- --ignored`.

mod input;
mod lab;
mod loading;
mod scenarios;
mod swarm;
mod voxel_games;

use std::process::Command;
use std::time::{Duration, Instant};
use std::{fs, thread};

use crate::chromium::Browser;
use crate::{Project, Running};
use serde_json::{Value, json};

/// Python's plain file server, on a project's folder. The game is under the path `site/`.
struct Site {
    url: String,
    _server: Running,
}

impl Site {
    fn serve(project: &Project) -> Self {
        let mut python = Command::new("python3");
        python.args("-u -m http.server 0 --bind 127.0.0.1".split(' '));
        let mut server = Running::start(python.current_dir(project.path("")));
        let line = server.until("Serving").pop().unwrap();
        Self { url: format!("{}site/", line.split(['(', ')']).nth(1).unwrap()), _server: server }
    }
}

/// A browser that can draw, and that saves downloads in the project's `downloads` folder.
fn browser_for(project: &Project, size: [u32; 2]) -> Browser {
    let browser = Browser::with_graphics(size);
    let downloads = json!({ "behavior": "allow", "downloadPath": project.path("downloads") });
    browser.devtools("Browser.setDownloadBehavior", downloads);
    browser
}

/// The expression for the mirror's element with this role and these words.
fn mirrored(role: &str, words: &str) -> String {
    format!("named('#mirror [role={role}]', '{words}')")
}

impl Browser {
    /// Runs a script in each page from now on, before the page's own.
    fn before_each_page(&self, source: &str) {
        self.devtools("Page.addScriptToEvaluateOnNewDocument", json!({ "source": source }));
    }

    #[track_caller]
    fn open_game(&self, site: &Site) {
        self.go_to(&site.url);
        self.expect("document.getElementById('cover').hidden || texts('#cover p').join()", true);
    }

    fn key(&self, kind: &str, code: &str) {
        let key = if code == "Space" { " " } else { code.trim_start_matches("Key") };
        self.devtools("Input.dispatchKeyEvent", json!({ "type": kind, "code": code, "key": key }));
    }

    /// Taps the middle of the element that an expression gives, with a finger.
    #[track_caller]
    fn tap(&self, element: &str) {
        let Value::Object(middle) = self.move_to(element, [0.5, 0.5]) else { unreachable!() };
        self.touch("touchStart", json!([{ "x": middle["x"], "y": middle["y"] }]));
        self.touch("touchEnd", json!([]));
    }

    fn touch(&self, kind: &str, points: Value) {
        self.devtools("Input.dispatchTouchEvent", json!({ "type": kind, "touchPoints": points }));
    }
}

/// Waits for a report to be downloaded, moves it to a path in the project, and returns its text.
fn take_report(project: &Project, path: &str) -> String {
    let started = Instant::now();
    loop {
        let downloads = project.files("downloads");
        if let Some(name) = downloads.keys().find(|name| name.ends_with(".scenario.toml")) {
            project.write(path, &downloads[name]);
            fs::remove_file(project.path(&format!("downloads/{name}"))).unwrap();
            return project.read(path);
        }
        assert!(started.elapsed() < Duration::from_secs(60), "{:?}", downloads.keys());
        thread::sleep(Duration::from_millis(50));
    }
}

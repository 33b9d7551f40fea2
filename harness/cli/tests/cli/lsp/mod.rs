//! `gullin lsp`, driven as an editor drives it: over its standard input and output.

mod checking;
mod completing;
mod navigating;
#[cfg(unix)]
mod neovim;
mod protocol;
mod renaming;

use std::collections::BTreeMap;
use std::io::BufReader;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use lsp_server::{Message, Notification, Request};
use lsp_types::Url;
use serde_json::{Value, json};

use crate::Project;

const HERO: &str = r#"// The one that the player steers.
script Hero {
    // Units in a *second*.
    @export let speed: number = 6;
    @export let mood = Mood.Calm;
    @export let kit = Kit(ropes: 1);
    var steps: number = 0;

    fn update(dt: number) {
        steps += 1;
        this.transform.position.x += (speed) * dt;
        if Input.is_down("Space") { Jumped.emit(twice(speed)); }
    }
}
"#;

const SHARED: &str = r#"enum Mood { Calm, Cross }
struct Kit { ropes: number, torches: number = 0 }
event Jumped(height: number);
state Game { var score = 0; }

// Doubles it.
shared fn twice(value: number) -> number { return value * 2; }

script Pet {
    @export let speed: number = 1;
    fn update(dt: number) {
        let hero = Hero.on(World.find("Hero"));
        if hero != null { this.transform.position.y += (hero.speed - speed) * dt; }
    }
    on Jumped(height) { Game.score += height; }
}
"#;

const SCENE: &str = r#"{ "format_version": 10, "entities": [
  { "id": "camera", "components": {
      "sindri.camera": { "projection": "orthographic", "vertical_size": 4, "near": -1, "far": 1 },
      "sindri.input.actions": { "actions": [{ "name": "leap", "kind": "button", "bindings": ["key.Space"] }] } } },
  { "id": "hero", "name": "Hero", "components": { "sindri.tags": { "tags": ["friend"] },
      "sindri.sprite": { "texture": "procedural:checkerboard" },
      "sindri.script": { "source": "hero.decay", "script": "Hero",
        "properties": { "speed": 3, "mood": "Cross", "kit": { "ropes": 2 } } } } },
  { "id": "pet", "components": {
      "sindri.script": { "source": "shared.decay", "script": "Pet", "properties": { "speed": 2 } } } }
] }"#;

const WALK: &str = r#"scene = ".."
viewport = [16, 16]

[[step]]
press = "Space"

[[step]]
let = { hero = 'Hero.on(Test.entity("hero"))' }

[[step]]
expect = ["Hero.on(Test.entity(\"hero\")).speed == 3", 'hero.mood == Mood.Cross && Test.fired("Jumped") > 0']
"#;

/// A small game with one of everything.
fn game() -> Project {
    let project = Project::new();
    project.write(
        "sindri.toml",
        "format_version = 1\n[project]\nname = 'A'\nmain_scene = 'assets/a.scene'",
    );
    project.write("assets/a.scene", SCENE);
    project.write("assets/hero.decay", HERO);
    project.write("assets/shared.decay", SHARED);
    project.write("scenarios/walk.scenario.toml", WALK);
    project
}

/// An editor with the server running.
struct Editor<'a> {
    project: &'a Project,
    server: Child,
    input: ChildStdin,
    output: Receiver<Message>,
    requests: i32,
    /// The text and the version of each open file.
    open: BTreeMap<String, (String, i64)>,
    /// The notifications that have come and have not been looked at.
    inbox: Vec<Notification>,
    greeting: Value,
}

impl Drop for Editor<'_> {
    fn drop(&mut self) {
        _ = self.server.kill().and_then(|()| self.server.wait());
    }
}

impl<'a> Editor<'a> {
    fn start(project: &'a Project) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gullin"));
        command.args(["lsp", "--stdio"]).current_dir(project.path(""));
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut from_server, (sender, output)) =
            (BufReader::new(server.stdout.take().unwrap()), channel());
        std::thread::spawn(move || {
            while let Ok(Some(message)) = Message::read(&mut from_server) {
                _ = sender.send(message);
            }
        });
        let input = server.stdin.take().unwrap();
        let (open, inbox) = Default::default();
        let mut editor = Self {
            project,
            server,
            input,
            output,
            requests: 0,
            open,
            inbox,
            greeting: Value::Null,
        };
        editor.greeting = editor.ask("initialize", json!({ "capabilities": { "workspace": { "workspaceEdit": { "documentChanges": true } } } })).unwrap();
        editor.tell("initialized", json!({}));
        editor
    }

    fn address(&self, path: &str) -> String {
        Url::from_file_path(self.project.path(path)).unwrap().into()
    }

    fn path_at(&self, address: &str) -> String {
        let path = Url::parse(address).unwrap().to_file_path().unwrap();
        path.strip_prefix(self.project.path("")).unwrap().to_string_lossy().replace('\\', "/")
    }

    fn tell(&mut self, method: &str, parameters: Value) {
        Message::from(Notification::new(method.to_owned(), parameters))
            .write(&mut self.input)
            .unwrap();
    }

    /// The limit only keeps a broken server from hanging the tests.
    fn next(&mut self) -> Message {
        let message = self.output.recv_timeout(Duration::from_secs(120));
        message.unwrap_or_else(|error| panic!("{error}, after {:#?}", self.inbox))
    }

    fn ask(&mut self, method: &str, parameters: Value) -> Result<Value, String> {
        self.requests += 1;
        let request = Request::new(self.requests.into(), method.to_owned(), parameters);
        Message::from(request).write(&mut self.input).unwrap();
        loop {
            match self.next() {
                Message::Response(response) => {
                    return response.response_result.map_err(|error| error.message);
                }
                Message::Notification(notification) => self.inbox.push(notification),
                Message::Request(request) => panic!("{request:?}"),
            }
        }
    }

    /// Waits for a notification, and takes it.
    fn heard(&mut self, method: &str, is_it: impl Fn(&Value) -> bool) -> Value {
        loop {
            if let Some(at) =
                self.inbox.iter().position(|own| own.method == method && is_it(&own.params))
            {
                return self.inbox.remove(at).params;
            }
            if let Message::Notification(notification) = self.next() {
                self.inbox.push(notification);
            }
        }
    }

    /// Opens a file with a text, or gives an open one that text. Nothing is saved.
    fn type_in(&mut self, path: &str, text: &str) {
        let uri = self.address(path);
        let version = self.open.get(path).map_or(1, |(_, version)| version + 1);
        self.open.insert(path.to_owned(), (text.to_owned(), version));
        if version == 1 {
            let document = json!({ "uri": uri, "languageId": "", "version": 1, "text": text });
            self.tell("textDocument/didOpen", json!({ "textDocument": document }));
        } else {
            let document = json!({ "uri": uri, "version": version });
            self.tell(
                "textDocument/didChange",
                json!({ "textDocument": document, "contentChanges": [{ "text": text }] }),
            );
        }
    }

    fn text(&self, path: &str) -> String {
        self.open.get(path).map_or_else(|| self.project.read(path), |(text, _)| text.clone())
    }

    /// Asks about the place of a `|` in a piece of a file, which is opened if need be.
    fn ask_at(
        &mut self,
        method: &str,
        path: &str,
        piece: &str,
        mut more: Value,
    ) -> Result<Value, String> {
        let text = self.text(path);
        if !self.open.contains_key(path) {
            self.type_in(path, &text);
        }
        let start = text
            .find(&piece.replacen('|', "", 1))
            .unwrap_or_else(|| panic!("no `{piece}` in {text}"));
        more["textDocument"] = json!({ "uri": self.address(path) });
        more["position"] = position(&text, start + piece.find('|').unwrap());
        self.ask(&format!("textDocument/{method}"), more)
    }

    fn ask_of(&mut self, method: &str, path: &str) -> Value {
        let options = json!({ "tabSize": 4, "insertSpaces": true });
        let parameters =
            json!({ "textDocument": { "uri": self.address(path) }, "options": options });
        self.ask(&format!("textDocument/{method}"), parameters).unwrap()
    }

    /// Waits until a file has this many diagnostics, and gives each as its marked text and its message.
    fn problems(&mut self, path: &str, count: usize) -> Vec<String> {
        let (uri, version) =
            (self.address(path), json!(self.open.get(path).map(|(_, version)| version)));
        let published = self.heard("textDocument/publishDiagnostics", |published| {
            published["uri"] == uri
                && published["version"] == version
                && list(&published["diagnostics"]).len() == count
        });
        let text = self.text(path);
        let describe = |problem: &Value| {
            format!("{}: {}", &text[bytes(&text, &problem["range"])], words(&problem["message"]))
        };
        list(&published["diagnostics"]).iter().map(describe).collect()
    }

    /// Each file that an edit changes, with its new text.
    fn edited(&self, edit: &Value) -> BTreeMap<String, String> {
        let mut texts = BTreeMap::new();
        for change in list(&edit["documentChanges"]) {
            let path = self.path_at(words(&change["textDocument"]["uri"]));
            assert_eq!(
                change["textDocument"]["version"],
                json!(self.open.get(&path).map(|(_, version)| version))
            );
            texts.insert(path.clone(), edited(&self.text(&path), &change["edits"]));
        }
        texts
    }
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn words(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is not a text"))
}

fn position(text: &str, offset: usize) -> Value {
    let line = text[..offset].rsplit('\n').next().unwrap();
    json!({ "line": text[..offset].matches('\n').count(), "character": line.encode_utf16().count() })
}

fn bytes(text: &str, range: &Value) -> std::ops::Range<usize> {
    let offset = |place: &Value| {
        let lines = text.split_inclusive('\n').take(place["line"].as_u64().unwrap() as usize);
        let start: usize = lines.map(str::len).sum();
        let units =
            text[start..].encode_utf16().take(place["character"].as_u64().unwrap() as usize);
        start + String::from_utf16(&units.collect::<Vec<_>>()).unwrap().len()
    };
    offset(&range["start"])..offset(&range["end"])
}

fn edited(text: &str, edits: &Value) -> String {
    let mut edits: Vec<_> = list(edits)
        .iter()
        .map(|edit| (bytes(text, &edit["range"]), words(&edit["newText"])))
        .collect();
    edits.sort_by_key(|(range, _)| std::cmp::Reverse(range.start));
    let mut text = text.to_owned();
    for (range, new) in edits {
        text.replace_range(range, new);
    }
    text
}

//! How soon the language server answers an edit in a large project, beside compiling that project.

use std::path::Path;
use std::time::{Duration, Instant};
use std::{fs, thread};

use gullin_lsp::{Connection, Tools};
use gullin_session::Codebase;
use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

/// A script of about a hundred lines, which uses the one before it.
fn script(number: usize) -> String {
    let other = number.saturating_sub(1);
    let function = |at| {
        format!(
            "    // Moves toward a point, unless it is too tired.
    fn move_{at}(goal: Vec3, dt: number) -> number {{
        let gap = goal - this.transform.position;
        var cost = gap.length * {at};
        if Input.is_down(\"Space\") && energy > cost {{
            this.transform.position += gap * clamp(speed * dt, 0, 1);
            cost += 1;
        }}
        for step in 0..3 {{ trail.push(cost + step); }}
        return cost;
    }}\n\n"
        )
    };
    let calls: String =
        (0..7).map(|at| format!("        energy -= move_{at}(Vec3(1, 2, 0), dt);\n")).collect();
    format!(
        "script Thing{number} {{
    @export let speed: number = 4;
    var energy: number = 100;
    var trail: List<number> = [];

{}    fn update(dt: number) {{
{calls}        let other = Thing{other}.on(World.find(\"Other\"));
        if other != null {{ energy += other.speed; }}
    }}
}}\n",
        (0..7).map(function).collect::<String>()
    )
}

struct Editor {
    connection: Connection,
    uri: String,
    version: i32,
}

impl Editor {
    fn tell(&self, method: &str, parameters: Value) {
        self.connection
            .sender
            .send(Notification::new(method.to_owned(), parameters).into())
            .unwrap();
    }

    fn ask(&self, method: &str, parameters: Value) -> Value {
        self.connection
            .sender
            .send(Request::new(1.into(), method.to_owned(), parameters).into())
            .unwrap();
        let response = self.connection.receiver.iter().find_map(|message| match message {
            Message::Response(response) => Some(response),
            _ => None,
        });
        response.unwrap().response_result.unwrap()
    }

    /// Replaces the open script's text, and waits until it is told of this many problems in that.
    fn edit(&mut self, text: &str, problems: usize) {
        self.version += 1;
        let document = json!({ "uri": self.uri, "version": self.version });
        self.tell(
            "textDocument/didChange",
            json!({ "textDocument": document, "contentChanges": [{ "text": text }] }),
        );
        let published = self.connection.receiver.iter().find_map(|message| match message {
            Message::Notification(own) if own.params["version"] == self.version => Some(own.params),
            _ => None,
        });
        assert_eq!(published.unwrap()["diagnostics"].as_array().unwrap().len(), problems);
    }
}

/// Prints the median and the worst of some rounds. The pauses differ, so that some rounds begin while
/// the whole project is being checked.
fn time(label: &str, rounds: u64, mut work: impl FnMut(u64)) {
    let mut times = Vec::new();
    for round in 0..rounds {
        thread::sleep(Duration::from_millis(round % 8 * 60));
        let start = Instant::now();
        work(round);
        times.push(start.elapsed().as_secs_f64() * 1e3);
    }
    times.sort_by(f64::total_cmp);
    println!("| {label} | {:.1} ms | {:.1} ms |", times[times.len() / 2], times[times.len() - 1]);
}

fn measure(folder: &Path, scripts: usize, rounds: u64) {
    fs::write(folder.join("sindri.toml"), "format_version = 1\n[project]\nname = 'Large'").unwrap();
    for number in 0..scripts {
        fs::write(folder.join(format!("thing{number}.decay")), script(number)).unwrap();
    }
    let (path, text) = (folder.join("thing1.decay"), script(1));
    println!("\n| {scripts} scripts of {} lines | Median | Worst |", text.lines().count());

    let (server, connection) = Connection::memory();
    let tools = Tools { program: "gullin".into(), check_sound: |_, _| Ok(()) };
    let serving = thread::spawn(move || gullin_lsp::serve(server, tools));
    let uri = lsp_types::Url::from_file_path(&path).unwrap().to_string();
    let mut editor = Editor { connection, uri: uri.clone(), version: 0 };
    editor.ask("initialize", json!({ "capabilities": {} }));
    editor.tell("initialized", json!({}));
    time("Opening the first file", 1, |_| {
        let document = json!({ "uri": uri, "languageId": "decay", "version": 0, "text": text });
        editor.tell("textDocument/didOpen", json!({ "textDocument": document }));
        editor.edit(&text, 0);
    });
    time("Diagnostics, after an edit inside a function", rounds, |round| {
        editor.edit(&text.replacen("cost += 1", &format!("cost += typo{round}"), 1), 1);
    });
    time("Diagnostics, after an edit of a declaration", rounds, |round| {
        editor.edit(
            &text.replacen("var energy", &format!("var new{round}: bool = 1; var energy"), 1),
            1,
        );
    });
    time("Diagnostics, after a save and at once an edit", rounds, |round| {
        editor.tell("textDocument/didSave", json!({ "textDocument": { "uri": uri } }));
        editor.edit(&text.replacen("cost += 1", &format!("cost += saved{round}"), 1), 1);
    });
    editor.edit(&text, 0);
    let at = |line: u32, character: u32| json!({ "textDocument": { "uri": uri }, "position": { "line": line, "character": character } });
    time("Completion of every name in scope", rounds, |_| {
        assert!(
            editor.ask("textDocument/completion", at(7, 18)).as_array().unwrap().len() > scripts
        );
    });
    time("Renaming a field", rounds.min(3), |_| {
        let mut asked = at(1, 18);
        asked["newName"] = "pace".into();
        assert_eq!(
            editor.ask("textDocument/rename", asked)["changes"].as_object().unwrap().len(),
            2
        );
    });
    editor.ask("shutdown", Value::Null);
    editor.tell("exit", Value::Null);
    serving.join().unwrap().unwrap();
    time("Baseline: reading and compiling the project", rounds.min(8), |_| {
        std::hint::black_box(Codebase::compile(&gullin_disk::assets_for(&path).unwrap()));
    });
}

fn main() {
    // `cargo test` runs it without this flag, only to see that it works.
    let is_measuring = std::env::args().any(|argument| argument == "--bench");
    let (sizes, rounds) = if is_measuring { (&[300, 3000][..], 32) } else { (&[3][..], 1) };
    for &scripts in sizes {
        measure(tempfile::tempdir().unwrap().path(), scripts, rounds);
    }
}

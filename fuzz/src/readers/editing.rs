//! What an editor does with a text: formatting it, and asking the language server about it.

use gullin_decay::{format, lexemes};
use gullin_lsp::{Connection, Tools};
use lsp_server::{ErrorCode, Message, Notification, Request};
use lsp_types::Url;
use serde_json::{Value, json};

use super::write;

const HERO: &str = "enum Mood { Calm } struct Kit { ropes: number }
script Hero { @export let speed: number = 1; @export let kits: List<Kit> = []; @export let mood = Mood.Calm; }";

/// Formats a script, which must keep its words and must then be formatted.
pub(crate) fn formatting(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    let Ok(formatted) = format(&text) else { return false };
    let words = |text: &str| {
        Vec::from_iter(lexemes(text).into_iter().map(|(_, bytes)| text[bytes].to_owned()))
    };
    assert_eq!(words(&formatted), words(&text));
    assert_eq!(format(&formatted).as_ref(), Ok(&formatted));
    true
}

pub(crate) fn script(bytes: &[u8]) -> bool {
    ask_about("edited/a.decay", bytes)
}

pub(crate) fn scenario(bytes: &[u8]) -> bool {
    ask_about("edited/a.scenario.toml", bytes)
}

pub(crate) fn scene(bytes: &[u8]) -> bool {
    ask_about("edited/a.scene", bytes)
}

/// Gives the server a text, and asks each kind of question at one place in it.
fn ask_about(name: &str, bytes: &[u8]) -> bool {
    thread_local! {
        static EDITOR: Editor = Editor::start();
    }
    let text = String::from_utf8_lossy(bytes);
    let before = &text
        [..text.floor_char_boundary(xxhash_rust::xxh3::xxh3_64(bytes) as usize % (text.len() + 1))];
    let column = before.rsplit('\n').next().unwrap_or_default().encode_utf16().count();
    let position = json!({ "line": before.matches('\n').count(), "character": column });
    EDITOR.with(|editor| {
        let uri = Url::from_file_path(write(name, "")).expect("the path is absolute");
        let document = json!({ "uri": uri, "languageId": "", "version": 1, "text": text });
        editor.tell("textDocument/didOpen", json!({ "textDocument": document }));
        // Each request reads the parameters that it knows.
        let asked = json!({
            "textDocument": { "uri": uri }, "position": position, "newName": "renamed",
            "range": { "start": { "line": 0, "character": 0 }, "end": position },
            "context": { "diagnostics": [], "triggerKind": 1, "isRetrigger": false },
        });
        for method in [
            "codeAction",
            "completion",
            "hover",
            "signatureHelp",
            "documentSymbol",
            "semanticTokens/full",
            "rename",
        ] {
            editor.ask(&format!("textDocument/{method}"), asked.clone());
        }
        editor.tell("textDocument/didClose", json!({ "textDocument": { "uri": uri } }));
    });
    true
}

struct Editor(Connection);

impl Editor {
    fn start() -> Self {
        write("edited/hero.decay", HERO);
        let (server, editor) = Connection::memory();
        let tools = Tools { program: "gullin".into(), check_sound: |_, _| Ok(()) };
        let thread = std::thread::Builder::new().stack_size(8 << 20);
        thread.spawn(move || gullin_lsp::serve(server, tools)).expect("a thread starts");
        let editor = Self(editor);
        editor.ask("initialize", json!({ "capabilities": {} }));
        editor.tell("initialized", json!({}));
        editor
    }

    fn tell(&self, method: &str, parameters: Value) {
        self.0
            .sender
            .send(Notification::new(method.to_owned(), parameters).into())
            .expect("the server runs");
    }

    /// The only failure that is allowed is a rename that is refused.
    fn ask(&self, method: &str, parameters: Value) {
        self.0
            .sender
            .send(Request::new(1.into(), method.to_owned(), parameters).into())
            .expect("the server runs");
        loop {
            if let Message::Response(response) = self.0.receiver.recv().expect("the server runs") {
                if let Err(error) = response.response_result {
                    assert_eq!(
                        error.code,
                        ErrorCode::RequestFailed as i32,
                        "{method}: {}",
                        error.message
                    );
                }
                return;
            }
        }
    }
}

//! Driving headless Chromium.

use std::process::Command;
use std::{env, fs};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use crate::Running;

pub(crate) const TAB: &str = "\u{e004}";
pub(crate) const ENTER: &str = "\u{e007}";
pub(crate) const ESCAPE: &str = "\u{e00c}";
pub(crate) const LEFT: &str = "\u{e012}";
pub(crate) const RIGHT: &str = "\u{e014}";

const CONTROL: char = '\u{e009}';

/// A laptop's window and a phone's.
pub(crate) const SIZES: [[u32; 2]; 2] = [[1280, 800], [400, 800]];

/// Set to a folder, it has the tests leave there a picture of each screen, in light and in dark.
const SCREENSHOTS: &str = "GULLIN_TEST_SCREENSHOTS";

/// What expressions can use. `named` is the first visible element with some text in it.
const HELPERS: &str = "const all = (selector) => [...document.querySelectorAll(selector)].filter((it) => it.checkVisibility());
    const texts = (selector) => all(selector).map((it) => it.textContent);
    const named = (selector, text) => all(selector).find((it) => (it.ariaLabel ?? it.textContent).includes(text));";

pub(crate) struct Browser {
    session: String,
    _driver: Running,
}

impl Browser {
    pub(crate) fn open() -> Self {
        Self::of_size(SIZES[0])
    }

    pub(crate) fn of_size(size: [u32; 2]) -> Self {
        Self::start(size, &["--disable-gpu"])
    }

    /// One that has WebGPU and WebGL2, in software.
    pub(crate) fn with_graphics(size: [u32; 2]) -> Self {
        let flags = [
            "--enable-unsafe-webgpu",
            "--use-webgpu-adapter=swiftshader",
            "--use-angle=swiftshader",
            "--enable-unsafe-swiftshader",
            // Without these, showing a WebGPU canvas loses its device.
            "--enable-gpu",
            "--enable-features=Vulkan",
            "--use-vulkan=swiftshader",
        ];
        Self::start(size, &flags)
    }

    fn start([width, height]: [u32; 2], graphics: &[&str]) -> Self {
        let mut driver = Running::start(Command::new("chromedriver").arg("--port=0"));
        let line = driver.until("started successfully").pop().unwrap();
        let address = format!(
            "http://127.0.0.1:{}/session",
            line.trim_end_matches('.').rsplit(' ').next().unwrap()
        );
        let mut flags =
            vec!["--headless", "--disable-background-networking", "--disable-component-update"];
        flags.extend(graphics);
        // Chromium has no sandbox for root, as in a container, and refuses to start without being told.
        if Command::new("id").arg("-u").output().unwrap().stdout == b"0\n" {
            flags.push("--no-sandbox");
        }
        let options = json!({ "goog:chromeOptions": { "args": flags }, "goog:loggingPrefs": { "browser": "SEVERE" } });
        let session = post(&address, &json!({ "capabilities": { "alwaysMatch": options } }));
        let browser = Self {
            session: format!("{address}/{}", session["sessionId"].as_str().unwrap()),
            _driver: driver,
        };
        let metrics =
            json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": false });
        browser.devtools("Emulation.setDeviceMetricsOverride", metrics);
        browser
    }

    pub(crate) fn call(&self, command: &str, body: Value) -> Value {
        post(&format!("{}/{command}", self.session), &body)
    }

    pub(crate) fn go_to(&self, url: &str) {
        self.call("url", json!({ "url": url }));
    }

    pub(crate) fn press(&self, keys: &str) {
        let strokes: Vec<_> = keys
            .chars()
            .flat_map(|key| ["keyDown", "keyUp"].map(|kind| json!({ "type": kind, "value": key })))
            .collect();
        self.call(
            "actions",
            json!({ "actions": [{ "type": "key", "id": "keys", "actions": strokes }] }),
        );
    }

    /// Presses a key while Control is held.
    pub(crate) fn with_control(&self, key: char) {
        let strokes = [("keyDown", CONTROL), ("keyDown", key), ("keyUp", key), ("keyUp", CONTROL)]
            .map(|(kind, key)| json!({ "type": kind, "value": key }));
        self.call(
            "actions",
            json!({ "actions": [{ "type": "key", "id": "keys", "actions": strokes }] }),
        );
    }

    /// Clicks the middle of the element that an expression gives, with the mouse.
    #[track_caller]
    pub(crate) fn click(&self, element: &str) {
        self.drag(element, &[[0.5, 0.5]]);
    }

    /// Presses at the first of some places on an element, and lets go at the last. Each is a share of its size.
    #[track_caller]
    pub(crate) fn drag(&self, element: &str, places: &[[f64; 2]]) {
        let mut actions: Vec<_> =
            places.iter().map(|place| self.move_to(element, *place)).collect();
        actions.insert(1, json!({ "type": "pointerDown", "button": 0 }));
        actions.push(json!({ "type": "pointerUp", "button": 0 }));
        self.call(
            "actions",
            json!({ "actions": [{ "type": "pointer", "id": "mouse", "actions": actions }] }),
        );
    }

    #[track_caller]
    pub(crate) fn hover(&self, element: &str, place: [f64; 2]) {
        let actions = [self.move_to(element, place)];
        self.call(
            "actions",
            json!({ "actions": [{ "type": "pointer", "id": "mouse", "actions": actions }] }),
        );
    }

    pub(crate) fn value(&self, expression: &str) -> Value {
        self.call(
            "execute/sync",
            json!({ "script": format!("{HELPERS} return {expression};"), "args": [] }),
        )
    }

    /// Waits for an expression to have a value, and fails with the one that it has if it never does.
    #[track_caller]
    pub(crate) fn expect(&self, expression: &str, expected: impl Into<Value>) {
        let (expected, guarded) = (
            expected.into(),
            format!(
                "(() => {{ try {{ return {expression}; }} catch (error) {{ return String(error); }} }})()"
            ),
        );
        // Each look is a call of its own, since the page may reload in between.
        for _ in 0..1500 {
            if self.value(&guarded) == expected {
                return;
            }
            std::thread::sleep(std::time::Duration::from_millis(25));
        }
        assert_eq!(self.value(&guarded), expected, "{expression}");
    }

    /// Checks that nothing sticks out sideways and that no script has failed, and takes pictures if asked to.
    #[track_caller]
    pub(crate) fn look_at(&self, screen: &str) {
        self.expect("document.documentElement.scrollWidth <= innerWidth", true);
        let errors = self.call("se/log", json!({ "type": "browser" }));
        assert!(
            errors.as_array().unwrap().iter().all(|error| error["source"] == "network"),
            "{errors}"
        );
        let Ok(folder) = env::var(SCREENSHOTS) else { return };
        for scheme in ["dark", "light"] {
            self.devtools(
                "Emulation.setEmulatedMedia",
                json!({ "features": [{ "name": "prefers-color-scheme", "value": scheme }] }),
            );
            let path = format!("{folder}/{screen}-{}-{scheme}.png", self.value("innerWidth"));
            fs::write(path, self.screenshot()).unwrap();
        }
    }

    /// The page as a PNG.
    pub(crate) fn screenshot(&self) -> Vec<u8> {
        let picture = self.devtools("Page.captureScreenshot", json!({}));
        BASE64_STANDARD.decode(picture["data"].as_str().unwrap()).unwrap()
    }

    #[track_caller]
    pub(crate) fn move_to(&self, element: &str, [across, down]: [f64; 2]) -> Value {
        self.expect(&format!("!!({element})"), true);
        let place = self.value(&format!(
            "((it) => {{ it.scrollIntoView({{ block: 'nearest' }}); const box = it.getBoundingClientRect();
                return [box.left + box.width * {across}, box.top + box.height * {down}].map(Math.round); }})({element})"
        ));
        json!({ "type": "pointerMove", "x": place[0], "y": place[1] })
    }

    pub(crate) fn devtools(&self, command: &str, parameters: Value) -> Value {
        self.call("goog/cdp/execute", json!({ "cmd": command, "params": parameters }))
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        _ = ureq::delete(&self.session).config().proxy(None).build().call();
    }
}

fn post(address: &str, body: &Value) -> Value {
    let request = ureq::post(address).config().proxy(None).http_status_as_error(false).build();
    let answer: Value =
        serde_json::from_reader(request.send(body.to_string()).unwrap().into_body().into_reader())
            .unwrap();
    assert!(answer["value"].get("error").is_none(), "{answer}");
    answer["value"].clone()
}

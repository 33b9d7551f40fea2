//! The tables of `sindri.toml` that only an exported game uses.

use gullin_sim::Key;
use gullin_world::{Problem, SourceFile};
use serde::{Deserialize, Serialize};

/// How a project is exported. Other tools keep tables of their own in the same file.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Shipping {
    /// The `[web]` table.
    pub web: WebSettings,
    /// The `[report]` table.
    pub report: ReportSettings,
}

/// What the page of a web export shows.
#[derive(Clone, Debug, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct WebSettings {
    /// What is shown while the game loads, in place of its name.
    pub splash: Option<Splash>,
    /// Whether a corner of the page has a button for full screen.
    pub full_screen_button: bool,
}

/// The `[web.splash]` table.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "WrittenSplash")]
#[non_exhaustive]
pub struct Splash {
    /// The path of a picture, from the project's folder.
    pub image: Option<String>,
    /// The words under it.
    pub title: Option<String>,
    /// The page's colour, in sRGB.
    pub background: Option<[u8; 3]>,
    /// The least time that it shows for.
    pub seconds: f64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenSplash {
    image: Option<String>,
    title: Option<String>,
    background: Option<String>,
    seconds: Option<f64>,
}

/// How a player saves a bug report.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ReportSettings {
    key: Option<ReportKey>,
    /// Whether a report holds what the player has typed.
    pub typed_text: bool,
}

/// A key that games can read, or a function key.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String")]
struct ReportKey(String);

impl Shipping {
    /// Reads those tables from a `sindri.toml`.
    pub fn parse(file: &SourceFile) -> Result<Self, Problem> {
        file.parse_toml()
    }
}

impl Default for WebSettings {
    fn default() -> Self {
        Self { splash: None, full_screen_button: true }
    }
}

impl TryFrom<WrittenSplash> for Splash {
    type Error = &'static str;

    fn try_from(written: WrittenSplash) -> Result<Self, Self::Error> {
        let WrittenSplash { image, title, background, seconds } = written;
        if image.is_none() && title.is_none() {
            return Err("a splash needs an `image`, a `title`, or both");
        }
        let has_ending = |path: &String| {
            let endings = [".png", ".jpg", ".jpeg", ".webp", ".svg", ".gif"];
            endings.iter().any(|ending| path.to_ascii_lowercase().ends_with(ending))
        };
        if !image.iter().all(has_ending) {
            return Err("a splash's `image` must be a PNG, a JPEG, a WebP, an SVG or a GIF");
        }
        let seconds = seconds.unwrap_or(1.5);
        if !(0.0..=10.0).contains(&seconds) {
            return Err("a splash's `seconds` must be from 0 to 10");
        }
        let wrong_colour = "a splash's `background` must be written as \"#rrggbb\"";
        let background = background.map(|text| colour(&text).ok_or(wrong_colour)).transpose()?;
        Ok(Self { image, title, background, seconds })
    }
}

fn colour(text: &str) -> Option<[u8; 3]> {
    let is_hex = |digits: &&str| digits.len() == 6 && digits.bytes().all(|b| b.is_ascii_hexdigit());
    let digits = text.strip_prefix('#').filter(is_hex)?;
    let [_, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    Some([red, green, blue])
}

impl ReportSettings {
    /// Whether the key with this code in the web's UI Events standard saves a report.
    pub fn is_saved_by(&self, code: &str) -> bool {
        let name = Key::from_code(code).map_or(code, |key| key.name());
        self.key.as_ref().is_some_and(|ReportKey(own)| own.eq_ignore_ascii_case(name))
    }
}

impl TryFrom<String> for ReportKey {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        // Browsers keep F11 and F12 for themselves.
        let is_function_key =
            (1..=10).any(|number| name.eq_ignore_ascii_case(&format!("F{number}")));
        if is_function_key || Key::from_name(&name).is_some() {
            return Ok(Self(name));
        }
        Err(format!("`{name}` cannot save a report; use F1 to F10, or a key that a game can read"))
    }
}

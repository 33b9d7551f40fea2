//! A game as a static web site.

use gullin_disk as disk;
use gullin_golden::Digest;
use gullin_player::clip_for_browsers;
use gullin_project::{Splash, needs_3d};
use gullin_web::{PAGE, PAGE_FILES};
use gullin_world::{Problem, Problems};

use crate::{BrowserBuild, Export, Game};

/// The web export of a game.
pub fn web(game: &Game) -> Result<Export, Problems> {
    let bundle = game.bundle(clip_for_browsers)?;
    let mut export = Export::of(&bundle);
    let build = if needs_3d(&*bundle) { BrowserBuild::Player3d } else { BrowserBuild::Player };
    let (player, player_bytes) = add_player(&mut export, build, &PAGE_FILES)?;
    let mut blanks = vec![
        ("name", game.name().to_owned()),
        ("player", player),
        ("player_bytes", player_bytes.to_string()),
        ("full_screen_button", game.shipping.web.full_screen_button.to_string()),
    ];
    blanks.extend(splash_blanks(game, &mut export)?);

    export.add("index.html", filled(PAGE, &blanks));
    Ok(export)
}

/// Adds a player and the files that go beside it. Returns their folder, and the player's size in bytes.
pub(crate) fn add_player(
    export: &mut Export,
    build: BrowserBuild,
    files: &[(&str, &str)],
) -> Result<(String, usize), Problem> {
    let built = build.find()?;
    let module = disk::read_bytes(&built.join("player_bg.wasm"))?;
    // The folder is named after the player, so a browser never mixes the files of two.
    let player = format!("pkg/{}-{:.8}", crate::SOURCE_DIGEST, Digest::of(&module).to_string());
    let size = module.len();
    export.add(format!("{player}/player_bg.wasm"), module);
    export.add(format!("{player}/player.js"), disk::read_bytes(&built.join("player.js"))?);
    for &(name, text) in files {
        export.add(format!("{player}/{name}"), text);
    }
    Ok((player, size))
}

/// What the loading screen shows. Its picture, if it has one, is added to the export.
fn splash_blanks(game: &Game, export: &mut Export) -> Result<[(&'static str, String); 4], Problem> {
    let (title, mut image, background, seconds) = match game.shipping.web.splash.clone() {
        Some(Splash { title, image, background, seconds, .. }) => {
            (title, image, background, seconds)
        }
        None => (Some(game.name().to_owned()), None, None, 0.0),
    };
    if let Some(path) = &mut image {
        let bytes = disk::read_bytes(&game.project.named_file(path)?)?;
        let ending = path.rsplit('.').next().unwrap_or_default().to_ascii_lowercase();
        *path = format!("splash-{}.{ending}", Digest::of(&bytes));
        export.add(path.clone(), bytes);
    }
    let [red, green, blue] = background.unwrap_or([0x14, 0x14, 0x1c]);
    Ok([
        ("title", title.unwrap_or_default()),
        ("image", image.unwrap_or_default()),
        ("background", format!("#{red:02x}{green:02x}{blue:02x}")),
        ("seconds", seconds.to_string()),
    ])
}

/// Fills each `{blank}` of a page in one pass, so that a game's own words are only ever text.
pub(crate) fn filled(template: &str, blanks: &[(&str, String)]) -> String {
    let mut pieces = template.split('{');
    let mut page = pieces.next().unwrap_or_default().to_owned();
    for (name, rest) in pieces.filter_map(|piece| piece.split_once('}')) {
        let (_, value) = blanks.iter().find(|(own, _)| *own == name).expect("the page is ours");
        page += &value.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;");
        page += rest;
    }
    page
}

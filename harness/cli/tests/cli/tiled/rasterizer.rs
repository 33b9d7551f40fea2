//! Imported maps, against what Tiled itself draws.

use std::process::Command;

use super::maps::{
    LOOSE, SPACED, colour, encoded, flipped, layer, map, project, scattered, wrapped,
};
use super::{ENCODINGS, MIXED, capture};

const ISOMETRIC: &str = r#"orientation="isometric" tilewidth="12" tileheight="6""#;

/// Each map, and the frames to run it for.
pub(super) fn cases() -> Vec<(String, String, u32)> {
    let mut all = Vec::new();
    let mut add = |name: &str, attributes: &str, body: String, frames| {
        all.push((name.to_owned(), map(attributes, &body), frames))
    };
    let (sets, ground, blocks) = (
        format!("{SPACED}{LOOSE}"),
        layer("", MIXED),
        layer("", [14, 11, 14, 14, 14, 14, 0, 14, 11, 14, 14, 14]),
    );
    let far = [(-1, -1, 14), (0, 0, 2), (20, 3, flipped(11, 5)), (-17, 5, 6)];
    for encoding in ENCODINGS {
        add(encoding, "", format!("{SPACED}{}", encoded("", encoding, &MIXED)), 0);
        add(
            &format!("infinite {encoding}"),
            r#"infinite="1""#,
            format!("{sets}{}", scattered(encoding, &far)),
            0,
        );
    }
    add("wrapped base64", "", format!("{SPACED}{}", wrapped(&encoded("", "zlib", &MIXED))), 0);
    add("sets out of order", "", format!("{LOOSE}{SPACED}{ground}{blocks}"), 0);
    for order in ["right-down", "right-up", "left-down", "left-up"] {
        add(order, &format!(r#"renderorder="{order}""#), format!("{sets}{blocks}"), 0);
    }
    // Tiled drops a column of a mirrored object that is exactly between two pixels, so the second is not.
    let objects = |order: &str| {
        format!(
            r#"<objectgroup draworder="{order}" offsetx="2" offsety="1">
            <object id="1" gid="14" x="12" y="18" width="13" height="11"/><object id="2" gid="{}" x="6.25" y="12" width="13" height="11"/>
            <object id="3" gid="{}" x="18" y="24" width="10" height="18"/><object id="4" gid="3" x="6" y="6" width="8" height="8" rotation="90"/>
            <object id="5" gid="14" x="18" y="12" visible="0"/><object id="6" gid="11" x="24" y="30"/></objectgroup>"#,
            flipped(14, 1),
            flipped(11, 2)
        )
    };
    let (keyed, [red, green, blue, _]) =
        (SPACED.replace("<image", "<image trans=\"KEY\""), colour(4, 5, 0));
    let animated = SPACED.replace(
        "</tileset>",
        r#"<tile id="0"><animation><frame tileid="1" duration="150"/><frame tileid="0" duration="100"/><frame tileid="5" duration="200"/></animation></tile></tileset>"#,
    );
    for (shape, attributes) in [("orthogonal", ""), ("isometric", ISOMETRIC)] {
        let mut add =
            |name: &str, body, frames| add(&format!("{shape} {name}"), attributes, body, frames);
        let between = objects("index").replace(r#"x="12" y="18""#, r#"x="12.5" y="17.3""#);
        add(
            "between pixels",
            format!("{sets}{}{between}", layer(r#"offsetx="-0.5" offsety="1.4""#, MIXED)),
            0,
        );
        add("overlaps", format!("{sets}{ground}{blocks}"), 0);
        for id in [2, 11, 14] {
            add(
                &format!("flips of {id}"),
                format!("{sets}{}", layer("", std::array::from_fn(|at| flipped(id, at + 3)))),
                0,
            );
        }
        add(
            "tile offset",
            format!(
                "{}{LOOSE}{ground}{}",
                SPACED.replace("<image", r#"<tileoffset x="-3" y="2"/><image"#),
                objects("topdown")
            ),
            0,
        );
        add(
            "colour key",
            format!(
                "{}{LOOSE}{blocks}{ground}",
                keyed.replace("KEY", &format!("{red:02x}{green:02x}{blue:02x}"))
            ),
            0,
        );
        let inner = layer(
            r##"offsetx="-7" offsety="4" tintcolor="#c0ff40""##,
            [0, 14, 0, 1, 0, 0, 11, 0, 0, 0, 0, 2],
        );
        let group = format!(
            r##"<group offsetx="2" offsety="1" tintcolor="#ff80ff">{inner}{}</group><group visible="0">{blocks}</group>"##,
            objects("topdown")
        );
        add("groups and tints", format!("{sets}{ground}{group}"), 0);
        add(
            "opacity",
            format!(
                r#"{sets}<group opacity="0.5">{blocks}</group>{}{}"#,
                layer("", MIXED),
                layer(r#"opacity="0""#, [14; 12])
            ),
            0,
        );
        for order in ["topdown", "index"] {
            add(
                &format!("objects by {order}"),
                format!(
                    "{sets}{ground}{}{}",
                    objects(order),
                    layer("", [0, 0, 0, 0, 0, 11, 0, 0, 0, 0, 0, 0])
                ),
                0,
            );
        }
        for alignment in ["topleft", "center", "right"] {
            let set =
                SPACED.replace("margin=", &format!(r#"objectalignment="{alignment}" margin="#));
            add(alignment, format!("{set}{LOOSE}{}", objects("index")), 0);
        }
        add(
            "image layer",
            format!(
                r#"{sets}{ground}<imagelayer offsetx="5" offsety="3"><image source="sets/block.png"/></imagelayer>"#
            ),
            0,
        );
        for place in [r#"x="5" y="3""#, r#"x="-5" y="3" offsety="9""#, r#"x="5" y="3" offsetx="1""#]
        {
            let image =
                format!(r#"<imagelayer {place}><image source="sets/block.png"/></imagelayer>"#);
            add(&format!("image layer at {place}"), format!("{sets}{ground}{image}"), 0);
        }
        for frames in [0, 12, 18, 30] {
            add(
                &format!("animation at {frames}"),
                format!(
                    r#"{animated}{ground}<objectgroup><object id="1" gid="1" x="12" y="18"/></objectgroup>"#
                ),
                frames,
            );
        }
    }
    let tied = [(9, 2), (10, 6), (2, 10)]
        .map(|(id, x)| format!(r#"<object id="{id}" gid="14" x="{x}" y="18"/>"#))
        .concat();
    add("tied objects", "", format!("{sets}<objectgroup/><objectgroup>{tied}</objectgroup>"), 0);
    // Tiled 1.8 frames such a map truly only when its height is the sum of its first and last chunk edges.
    let tall = scattered("csv", &[&far[..], &[(3, 19, 4)]].concat());
    add(
        "infinite isometric",
        &format!(r#"{ISOMETRIC} infinite="1" height="16""#),
        format!("{sets}{tall}"),
        0,
    );
    all
}

#[test]
#[ignore = "needs Tiled's tmxrasterizer"]
fn an_imported_map_is_within_one_level_of_what_tiled_draws_wherever_that_is_opaque() {
    let (project, mut failures) = (project(), Vec::new());
    for (name, text, frames) in cases() {
        let ours = capture(&project, &text, frames);
        let mut tiled = Command::new("tmxrasterizer");
        tiled.current_dir(project.path("")).env("QT_QPA_PLATFORM", "offscreen");
        let ran = tiled
            .args([
                "--no-smoothing",
                "--advance-animations",
                &(frames * 1000 / 60).to_string(),
                "map.tmx",
                "tiled.png",
            ])
            .output()
            .expect("Tiled is installed");
        assert!(ran.status.success(), "{name}: {}", String::from_utf8_lossy(&ran.stderr));
        let theirs = image::open(project.path("tiled.png")).unwrap().into_rgba8();
        // Where Tiled draws nothing, the frame must be the plain background.
        let wanted = |pixel: &image::Rgba<u8>| match pixel.0 {
            [.., 0] => Some([36, 44, 60, 255]),
            [.., 255] => Some(pixel.0),
            _ => None,
        };
        let differs = |(a, b): &(&image::Rgba<u8>, &image::Rgba<u8>)| {
            wanted(b).is_some_and(|b| (0..3).any(|at| a[at].abs_diff(b[at]) > 1))
        };
        let (wrong, opaque) = (
            ours.pixels().zip(theirs.pixels()).filter(differs).count(),
            theirs.pixels().filter(|pixel| pixel[3] == 255).count(),
        );
        if ours.dimensions() != theirs.dimensions() || wrong > 0 || opaque < 100 {
            failures.push(format!(
                "{name}: {:?} against {:?}, with {wrong} pixels wrong and {opaque} opaque",
                ours.dimensions(),
                theirs.dimensions()
            ));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

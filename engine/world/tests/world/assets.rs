use gullin_frame::TexelRect;
use gullin_world::components::Sprite;
use gullin_world::{MemorySource, Problem, Region};
use serde_json::json;

use crate::{load, messages};

fn png(width: u32, height: u32) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    image::GrayImage::new(width, height).write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

fn resolve(reference: &str, assets: MemorySource) -> (Region, Vec<Problem>) {
    let (world, problems) = load(
        json!([{ "id": "a", "components": { "sindri.sprite": { "texture": reference } } }]),
        assets,
    )
    .unwrap();
    (*world.all::<Sprite>().next().unwrap().1.region(), problems)
}

const THIRDS: &str = r#"{ "format_version": 1, "anchor": "bottom", "sprites": { "middle": [0.3333, 0, 0.3333, 0.55] } }"#;

#[test]
fn a_sheet_is_found_under_its_current_name_its_former_one_or_in_capitals() {
    for name in ["art/a.sheet", "art/a.sheet.json", "art/a.SHEET"] {
        let (region, problems) = resolve(
            "art/a.png#middle",
            MemorySource::default().with("art/a.png", png(48, 10)).with(name, THIRDS),
        );
        assert_eq!(problems, []);
        // An edge that was meant to be whole is made so; one that was not is left alone.
        assert_eq!(region.rect, TexelRect { x: 16.0, y: 0.0, width: 16.0, height: 5.5 });
        assert_eq!(region.anchor, [0.5, 1.0]);
    }
}

#[test]
fn whatever_is_wrong_with_a_reference_there_is_one_message_and_something_to_draw() {
    let assets = || {
        let source = MemorySource::default().with("a.png", png(4, 4)).with("text.png", "hello");
        source.with("b.png", png(4, 4)).with("b.sheet", "{")
    };
    for (reference, is_missing_pattern, cause) in [
        ("A.png", true, "missing asset `A.png`"),
        ("gone.png#x", true, "missing asset `gone.png`"),
        ("../a.png", true, "is not an asset id"),
        ("text.png", true, "is not a readable PNG"),
        ("procedural:plaid", true, "unknown built-in texture"),
        ("a.png#", true, "is not a texture reference"),
        ("a.png#x#y", true, "is not a texture reference"),
        ("a.png#x", false, "has no sheet"),
        ("b.png#x", false, "invalid JSON"),
    ] {
        let (region, problems) = resolve(reference, assets());
        assert!(
            problems.len() == 1 && problems[0].message().contains(cause),
            "{reference}: {:?}",
            messages(&problems)
        );
        assert_eq!(
            (region.texture.0 == 0, region.rect.width),
            (is_missing_pattern, if is_missing_pattern { 64.0 } else { 4.0 })
        );
    }
    assert!(resolve("A.png", assets()).1[0].to_string().ends_with("did you mean `a.png`?"));
}

//! JPEG and WebP textures. Each file shows the lab's test card, at 64 by 32.

use gullin_world::{ImageFile, Limits, MemorySource, World};
use serde_json::json;
use xxhash_rust::xxh3::xxh3_64;

use crate::scene;

const QUARTERS: [[u8; 4]; 4] = [
    [0xe0, 0x4a, 0x3c, 255],
    [0x74, 0xb8, 0x56, 255],
    [0x3f, 0x8f, 0xd4, 255],
    [0xf4, 0xcd, 0x4a, 255],
];

fn file(name: &str) -> Vec<u8> {
    let bytes: &[u8] = match name {
        "cmyk.jpg" => include_bytes!("../../../../scenarios/lab/assets/saved/cmyk.jpg"),
        "grey.jpg" => include_bytes!("../../../../scenarios/lab/assets/saved/grey.jpg"),
        "lossless.webp" => include_bytes!("../../../../scenarios/lab/assets/saved/lossless.webp"),
        "progressive.jpeg" => {
            include_bytes!("../../../../scenarios/lab/assets/saved/progressive.jpeg")
        }
        "turned.jpg" => include_bytes!("../../../../scenarios/lab/assets/saved/turned.jpg"),
        "turned.webp" => include_bytes!("../../../../scenarios/lab/assets/saved/turned.webp"),
        _ => panic!("the lab has no {name}"),
    };
    bytes.to_vec()
}

/// The colour at the middle of each quarter.
fn quarters(bytes: &[u8]) -> [[u8; 4]; 4] {
    let image = ImageFile::open("a.png", bytes).unwrap().image().unwrap();
    let (width, height) = image.dimensions();
    [(1, 1), (3, 1), (1, 3), (3, 3)].map(|(x, y)| image.get_pixel(x * width / 4, y * height / 4).0)
}

#[track_caller]
fn assert_near(found: [[u8; 4]; 4], expected: [[u8; 4]; 4], name: &str) {
    let mut pairs = found.as_flattened().iter().zip(expected.as_flattened());
    assert!(pairs.all(|(own, wanted)| own.abs_diff(*wanted) <= 2), "{name}: {found:?}");
}

#[test]
fn every_kind_of_jpeg_and_webp_shows_its_picture_upright_whatever_it_is_called() {
    for name in ["progressive.jpeg", "cmyk.jpg", "turned.jpg", "turned.webp"] {
        assert_eq!(ImageFile::open(name, &file(name)).unwrap().size(), [64, 32], "{name}");
        assert_near(quarters(&file(name)), QUARTERS, name);
    }
    // 0.299 of red, 0.587 of green and 0.114 of blue.
    let greys = [117, 152, 127, 202].map(|grey| [grey, grey, grey, 255]);
    assert_near(quarters(&file("grey.jpg")), greys, "grey.jpg");
    assert_eq!(quarters(&file("lossless.webp")), [QUARTERS[0], QUARTERS[1], QUARTERS[2], [0; 4]]);
}

#[test]
fn stray_bytes_among_the_headers_of_a_jpeg_or_after_its_end_do_no_harm() {
    let bytes = file("turned.jpg");
    let tables = bytes.windows(2).position(|marker| marker == [0xff, 0xdb]).unwrap();
    let padded = [&bytes[..tables], &[0; 6], &bytes[tables..], b"a phone's video"].concat();
    assert_near(quarters(&padded), QUARTERS, "padded");
}

#[test]
fn each_exif_orientation_turns_or_mirrors_the_picture() {
    let mut bytes = file("turned.jpg");
    let entry = bytes.windows(8).position(|entry| entry == [1, 0x12, 0, 3, 0, 0, 0, 1]).unwrap();
    // As it is stored, the card's quarters are green, yellow, red and blue. 9 means nothing.
    for (orientation, order) in [
        (1, [1, 3, 0, 2]),
        (2, [3, 1, 2, 0]),
        (3, [2, 0, 3, 1]),
        (4, [0, 2, 1, 3]),
        (5, [1, 0, 3, 2]),
        (6, [0, 1, 2, 3]),
        (7, [2, 3, 0, 1]),
        (8, [3, 2, 1, 0]),
        (9, [1, 3, 0, 2]),
    ] {
        bytes[entry + 9] = orientation;
        let size = if (5..=8).contains(&orientation) { [64, 32] } else { [32, 64] };
        assert_eq!(ImageFile::open("a.jpg", &bytes).unwrap().size(), size);
        assert_near(quarters(&bytes), order.map(|at| QUARTERS[at]), &orientation.to_string());
    }
}

/// Users' goldens depend on every texel, so a new decoder, or one that asks what processor it is on, must not pass unseen.
#[test]
fn lossy_files_decode_to_the_same_texels_on_every_machine() {
    let digest = |name| {
        xxh3_64(ImageFile::open(name, &file(name)).unwrap().texels().unwrap().as_flattened())
    };
    assert_eq!(
        ["progressive.jpeg", "turned.jpg", "turned.webp"].map(digest),
        [0x28e3_4a6d_a2b7_a9fa, 0xd07d_0192_a421_27b1, 0xeb44_32a0_570d_5bfc]
    );
}

#[test]
fn a_file_that_is_cut_short_is_refused_and_no_damage_causes_a_panic() {
    for name in ["progressive.jpeg", "turned.jpg", "turned.webp", "lossless.webp"] {
        let bytes = file(name);
        let read = |bytes: &[u8]| {
            let file = ImageFile::open(name, bytes)?;
            // Damage can also make a picture huge, which would only be slow.
            if file.size().iter().all(|&side| side < 512) { file.texels() } else { Ok(Vec::new()) }
        };
        for length in [0, 10, bytes.len() / 2] {
            let message = read(&bytes[..length]).unwrap_err().message().to_owned();
            assert!(message.starts_with(&format!("{name} is not a readable")), "{message}");
        }
        if name.contains("jp") {
            assert!(read(&bytes[..bytes.len() - 20]).is_err(), "{name}");
        }
        for at in 0..bytes.len() {
            let mut damaged = bytes.clone();
            damaged[at] ^= 0x55;
            if let Err(problem) = read(&damaged) {
                assert!(problem.message().starts_with(name), "{problem}");
            }
        }
    }
}

#[test]
fn a_jpeg_past_a_limit_is_refused_from_its_header() {
    let mut bytes = file("turned.jpg");
    let frame = bytes.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    for (side, cause) in [(1000_u16, "limit of 1 MiB"), (20_000, "too large, at 20000x20000")] {
        bytes[frame + 5..frame + 9].copy_from_slice([side.to_be_bytes(); 2].as_flattened());
        let entities =
            json!([{ "id": "a", "components": { "sindri.sprite": { "texture": "a.jpg" } } }]);
        let (assets, mut limits) =
            (MemorySource::default().with("a.jpg", bytes.clone()), Limits::default());
        limits.textures = 1;
        let (_, problems) =
            World::load_within(&scene(10, entities).unwrap(), std::sync::Arc::new(assets), limits)
                .unwrap();
        assert!(problems[0].message().contains(cause), "{problems:?}");
    }
}

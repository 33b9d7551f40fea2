//! The pixels of an Aseprite file.

use gullin_world::{ImageFile, Problem};

use super::building::{
    BACKGROUND, Cel, File, LAYER, Layer, REFERENCE, VISIBLE, on, palette, slice, tags, tile_set,
};

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const WHITE: [u8; 4] = [255; 4];
const CLEAR: [u8; 4] = [0; 4];

fn read(bytes: &[u8]) -> Result<Vec<[u8; 4]>, Problem> {
    let file = ImageFile::open("a.aseprite", bytes)?;
    file.sheet()?;
    file.texels()
}

fn texels(file: &File) -> Vec<[u8; 4]> {
    read(&file.bytes()).unwrap()
}

/// The pixel that some layers make, when each that is not a group holds one colour.
fn stacked(flags: u32, layers: &[(Layer, [u8; 4])]) -> [u8; 4] {
    let mut chunks: Vec<_> = layers.iter().map(|(layer, _)| layer.chunk()).collect();
    for (position, (layer, colour)) in (0..).zip(layers) {
        if layer.kind == 0 {
            chunks.push(on(position).row(&[*colour]));
        }
    }
    texels(&File { flags, ..File::new([1, 1], chunks) })[0]
}

#[test]
fn frames_lie_side_by_side_and_a_cel_is_placed_clipped_or_linked() {
    let mut file = File::new(
        [2, 1],
        vec![LAYER.chunk(), Cel { position: [-1, 0], ..on(0) }.row(&[RED, GREEN])],
    );
    file.frames.push((
        100,
        vec![Cel { position: [1, 0], ..on(0) }.compressed([2, 2], &[BLUE; 4].concat())],
    ));
    file.frames.push((100, vec![]));
    file.frames.push((100, vec![Cel { position: [-1, 0], ..on(0) }.linked_to(0)]));
    assert_eq!(texels(&file), [GREEN, CLEAR, CLEAR, BLUE, CLEAR, CLEAR, GREEN, CLEAR]);

    file.size = [3000, 2];
    assert_eq!(ImageFile::open("a.ase", &file.bytes()).unwrap().size(), [6000, 4]);
    assert_eq!(texels(&file)[2 * 6000 + 3000], GREEN);
}

#[test]
fn hidden_layers_reference_layers_and_the_layers_of_a_hidden_group_are_left_out() {
    let group = Layer { kind: 1, flags: 0, ..LAYER };
    let inner = Layer { kind: 1, level: 1, ..LAYER };
    let mut layers = vec![
        (LAYER, RED),
        (Layer { flags: 0, ..LAYER }, BLUE),
        (Layer { flags: VISIBLE | REFERENCE, ..LAYER }, BLUE),
        (group, CLEAR),
        (inner, CLEAR),
        (Layer { level: 2, ..LAYER }, BLUE),
    ];
    assert_eq!(stacked(1, &layers), RED);
    layers.push((LAYER, GREEN));
    assert_eq!(stacked(1, &layers), GREEN);
}

#[test]
fn the_opacities_of_a_cel_a_layer_and_a_flattened_group_apply() {
    let faint = Layer { opacity: 51, ..LAYER };
    assert_eq!(stacked(1, &[(LAYER, RED), (faint, BLUE)]), [204, 0, 51, 255]);
    assert_eq!(stacked(0, &[(LAYER, RED), (faint, BLUE)]), BLUE);
    let both = vec![faint.chunk(), Cel { opacity: 85, ..on(0) }.row(&[BLUE])];
    assert_eq!(texels(&File::new([1, 1], both)), [[0, 0, 255, 17]]);

    // The group's green hides its blue before the group is faded.
    let inside = Layer { level: 1, ..LAYER };
    let layers =
        [(LAYER, RED), (Layer { kind: 1, ..faint }, CLEAR), (inside, BLUE), (inside, GREEN)];
    assert_eq!([stacked(3, &layers), stacked(1, &layers)], [[204, 51, 0, 255], GREEN]);
}

#[test]
fn a_z_index_moves_a_cel_past_other_layers() {
    for (z_index, colour) in [(0, GREEN), (1, RED)] {
        let cels = [Cel { z_index, ..on(0) }.row(&[RED]), on(1).row(&[GREEN])];
        assert_eq!(
            texels(&File::new([1, 1], [[LAYER.chunk(), LAYER.chunk()], cels].concat())),
            [colour]
        );
    }
}

#[test]
fn every_blend_mode_follows_its_formula() {
    // (0.8, 0.4, 0.2) under (0.2, 0.8, 0.4). Their luminosities are 0.498 and 0.576.
    let (under, over) = ([204, 102, 51, 255], [51, 204, 102, 255]);
    let expected: [(&str, [u8; 3]); 19] = [
        ("normal", [51, 204, 102]),
        ("multiply", [41, 82, 20]),
        ("screen", [214, 224, 133]),
        ("overlay", [173, 163, 41]),
        ("darken", [51, 102, 51]),
        ("lighten", [204, 204, 102]),
        ("colour dodge", [255, 255, 85]),
        ("colour burn", [0, 64, 0]),
        ("hard light", [82, 194, 41]),
        ("soft light", [180, 138, 43]),
        ("difference", [153, 102, 51]),
        ("exclusion", [173, 142, 113]),
        ("hue", [31, 184, 82]),
        ("saturation", [204, 102, 51]),
        ("colour", [31, 184, 82]),
        ("luminosity", [224, 122, 71]),
        ("addition", [255, 255, 153]),
        ("subtract", [153, 0, 0]),
        ("divide", [255, 128, 128]),
    ];
    for (blend_mode, (name, colour)) in (0..).zip(expected) {
        let layer = Layer { blend_mode, ..LAYER };
        let found = stacked(1, &[(LAYER, under), (layer, over)]);
        // Aseprite rounds down in the four modes that work on whole colours.
        let slack = u8::from((12..16).contains(&blend_mode));
        assert!((0..3).all(|at| found[at].abs_diff(colour[at]) <= slack), "{name}: {found:?}");
        assert_eq!(stacked(1, &[(layer, over)]), over, "{name}, over nothing");
    }
}

#[test]
fn grey_and_indexed_pixels_become_colours() {
    let grey = File::new([1, 1], vec![LAYER.chunk(), on(0).compressed([1, 1], &[70, 200])]);
    assert_eq!(texels(&File { depth: 16, ..grey }), [[70, 70, 70, 200]]);

    for (flags, second) in [(VISIBLE, CLEAR), (VISIBLE | BACKGROUND, GREEN)] {
        let layer = Layer { flags, ..LAYER }.chunk();
        let mut file = File::new(
            [2, 1],
            vec![palette(&[RED, GREEN]), layer, on(0).compressed([2, 1], &[0, 1])],
        );
        (file.depth, file.transparent_index) = (8, 1);
        file.frames.push((100, vec![palette(&[BLUE]), on(0).linked_to(0)]));
        assert_eq!(texels(&file), [RED, second, BLUE, second]);
    }
}

#[test]
fn a_padded_cel_is_not_unpacked_again_for_every_link() {
    // Unpacking these megabytes for each frame would take hours.
    let mut file = File::new([1, 1], vec![LAYER.chunk(), on(0).padded(RED, 1_000_000)]);
    file.frames.push((100, vec![on(0).compressed([1, 1], &GREEN)]));
    for frame in 2..40_960 {
        file.frames.push((100, vec![on(0).linked_to(frame % 2)]));
    }
    assert!(texels(&file) == [RED, GREEN].repeat(20_480));
}

fn tiled() -> File {
    let set = tile_set(&[[CLEAR; 4], [RED, GREEN, BLUE, WHITE]]);
    let cel = on(0).tiles(&[1, 0, 1 | 1 << 31, 1 | 1 << 30, 1 | 1 << 29]);
    File::new([10, 2], vec![set, Layer { kind: 2, ..LAYER }.chunk(), cel])
}

#[test]
fn a_layer_of_tiles_is_laid_out_with_its_flips() {
    let top = [RED, GREEN, CLEAR, CLEAR, GREEN, RED, BLUE, WHITE, RED, BLUE];
    let bottom = [BLUE, WHITE, CLEAR, CLEAR, WHITE, BLUE, RED, GREEN, GREEN, WHITE];
    assert_eq!(texels(&tiled()), [top, bottom].concat());
}

#[test]
fn a_file_that_cannot_be_used_says_why() {
    let plain = |chunks| File::new([1, 1], chunks);
    for (file, cause) in [
        (plain(vec![on(0).row(&[RED])]), "a cel belongs to no layer"),
        (plain(vec![Layer { blend_mode: 40, ..LAYER }.chunk()]), "the blend mode 40"),
        (plain(vec![LAYER.chunk(), on(0).compressed([2, 2], &RED)]), "cannot be unpacked"),
        (plain(vec![LAYER.chunk(), on(0).compressed([65_535; 2], &RED)]), "pixels in one cel"),
        (File::new([0, 1], vec![]), "it has no pixels"),
        (
            File { size: [8192; 2], frames: vec![(1, vec![]); 2], ..plain(vec![]) },
            "8192x16384 with its frames",
        ),
        (
            File {
                frames: vec![(1, vec![tags(&[("a", [0, 99], 0, 65_535)])]); 100],
                ..plain(vec![])
            },
            "over all its tags",
        ),
    ] {
        let problem = read(&file.bytes()).unwrap_err();
        assert!(
            problem.message().starts_with("a.aseprite") && problem.message().contains(cause),
            "{problem}"
        );
    }
    let refusal = |name, bytes: &[u8]| ImageFile::open(name, bytes).unwrap_err().summary();
    assert!(refusal("a.png", &plain(vec![]).bytes()).contains("end its name with `.aseprite`"));
    assert!(refusal("a.ase", b"ASEF\0\x01\0\0").contains("Adobe's swatch format"));
    assert!(refusal("a.ase", b"version https://git-lfs.github.com").contains("git lfs pull"));
}

#[test]
fn a_file_that_is_cut_short_is_refused_and_no_damage_causes_a_panic() {
    let mut file = tiled();
    file.frames[0].1.extend([
        tags(&[("a", [0, 1], 2, 3)]),
        slice("b", 3, &[&[0, 1, 0, 4, 2, 1, 1, 1, 1, 2, 2]]),
        palette(&[RED]),
    ]);
    file.frames.push((50, vec![LAYER.chunk(), on(0).linked_to(0), on(1).compressed([1, 1], &RED)]));
    let bytes = file.bytes();
    assert!(read(&bytes).is_ok());
    for at in 0..bytes.len() {
        assert!(read(&bytes[..at]).is_err(), "{at}");
        for value in [0, 1, 0x80, 0xff] {
            let mut damaged = bytes.clone();
            damaged[at] = value;
            if let Err(problem) = read(&damaged) {
                assert!(problem.message().starts_with("a.aseprite"), "{problem}");
            }
        }
    }
}

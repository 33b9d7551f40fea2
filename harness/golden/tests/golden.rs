//! The ways in which golden tools have been known to go wrong.

use std::collections::BTreeSet;
use std::fs;

use gullin_golden::{Image, Name, Options, Rect, Store, Tolerance, compare, diff_image};
use image::DynamicImage;

/// A busy frame of few enough colours for a palette, none of them near 0 or 255.
fn frame() -> Image {
    Image::from_fn(640, 360, |x, y| {
        [40 + (x % 8 * 20) as u8, 40 + (y % 8 * 20) as u8, 100, 255].into()
    })
}

fn changed(change: impl Fn(u32, u32, &mut [u8; 4])) -> Image {
    let mut image = frame();
    for (x, y, pixel) in image.enumerate_pixels_mut() {
        change(x, y, &mut pixel.0);
    }
    image
}

fn store() -> (tempfile::TempDir, Store, Name) {
    let folder = tempfile::tempdir().unwrap();
    let (store, name) = (Store::new(folder.path()), Name::new("group/inner", "label").unwrap());
    store.check_image(&name, &frame(), &Options::default()).unwrap_err().accept().unwrap();
    (folder, store, name)
}

#[test]
fn small_faint_and_alpha_only_changes_each_fail() {
    let sprite = |x, y| (80..88).contains(&x) && (40..48).contains(&y);
    let mean =
        changed(|x, y, pixel| *pixel = if sprite(x, y) { [110, 110, 100, 255] } else { *pixel });
    let one_pixel = changed(|x, y, pixel| pixel[2] += if (x, y) == (639, 359) { 60 } else { 0 });
    let all_by_8 = changed(|_, _, pixel| pixel[..3].iter_mut().for_each(|channel| *channel += 8));
    let alpha = changed(|x, _, pixel| pixel[3] -= if x == 5 { 2 } else { 0 });
    let rect = |x, y, width, height| Some(Rect { x, y, width, height });
    for (image, expected) in [
        (mean, (64, rect(80, 40, 8, 8), 70)),
        (one_pixel, (1, rect(639, 359, 1, 1), 60)),
        (all_by_8, (640 * 360, rect(0, 0, 640, 360), 8)),
        (alpha, (360, rect(5, 0, 1, 360), 2)),
    ] {
        let difference = compare(&frame(), &image, &Options::default()).unwrap();
        assert!(!difference.is_tolerated());
        assert_eq!((difference.pixels, difference.region, difference.largest), expected);
    }
}

#[test]
fn every_channel_off_by_one_passes_unless_exactness_is_asked_for() {
    let off = changed(|_, _, pixel| *pixel = [pixel[0] + 1, pixel[1] - 1, pixel[2] + 1, 254]);
    assert!(compare(&frame(), &off, &Options::default()).unwrap().is_tolerated());
    assert!(!compare(&frame(), &off, &Options::within(Tolerance::EXACT)).unwrap().is_tolerated());
}

#[test]
fn a_mask_a_region_and_a_pixel_allowance_forgive_only_what_they_name() {
    let two = changed(|x, y, pixel| pixel[0] += if y == 0 && (x == 9 || x == 10) { 50 } else { 0 });
    let left = Rect { x: 0, y: 0, width: 10, height: 360 };
    let (mut masked, mut cropped) = (Options::default(), Options::default());
    (masked.mask, cropped.region) = (vec![left], Some(left));
    assert_eq!(compare(&frame(), &two, &masked).unwrap().region.unwrap().x, 10);
    assert_eq!(compare(&frame(), &two, &cropped).unwrap().region.unwrap().x, 9);
    let passes = |pixels| {
        compare(&frame(), &two, &Options::within(Tolerance { channel: 1, pixels }))
            .unwrap()
            .is_tolerated()
    };
    assert!(passes(2) && !passes(1));
    let diff = diff_image(&frame(), &two, &masked);
    assert_eq!((diff[(9, 0)][0], diff[(10, 0)].0), (0, [255, 50, 205, 255]));
    masked.region = Some(left);
    assert!(cropped.can_fail(640, 360) && !masked.can_fail(640, 360));
}

#[test]
fn five_kinds_of_unusable_golden_get_five_messages_and_are_left_untouched() {
    let (_folder, store, name) = store();
    let path = store.image_path(&name);
    let good = fs::read(&path).unwrap();
    gullin_golden::write_png(&path, &Image::new(3, 3)).unwrap();
    let pointer = b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 12\n";
    let mut messages = BTreeSet::new();
    for (content, cause) in [
        (Some(fs::read(&path).unwrap()), "is the wrong size: it is 3x3, and the frame is 640x360"),
        (Some(Vec::new()), "is an empty file"),
        (Some(good[..good.len() / 2].to_vec()), "is truncated"),
        (Some(pointer.to_vec()), "is a Git LFS pointer"),
        (None, "does not exist"),
    ] {
        content
            .as_ref()
            .map_or_else(|| fs::remove_file(&path), |bytes| fs::write(&path, bytes))
            .unwrap();
        let message =
            store.check_image(&name, &frame(), &Options::default()).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
        assert_eq!(fs::read(&path).ok(), content);
        messages.insert(message);
    }
    assert_eq!(messages.len(), 5);
}

#[test]
fn a_golden_saved_again_as_rgb_16_bit_palette_or_stripped_passes_as_before() {
    let (_folder, store, name) = store();
    let (path, image) = (store.image_path(&name), DynamicImage::from(frame()));
    let passes_exactly =
        || assert_eq!(store.check_image(&name, &frame(), &Options::default()).unwrap(), 0);
    for resaved in
        [image.to_rgb8().into(), image.to_rgba16().into(), image.to_rgb16().into(), image]
    {
        DynamicImage::save(&resaved, &path).unwrap();
        passes_exactly();
    }

    let mut encoder = png::Encoder::new(fs::File::create(&path).unwrap(), 640, 360);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(
        (0..64)
            .flat_map(|index| frame()[(index % 8, index / 8)].0.into_iter().take(3))
            .collect::<Vec<_>>(),
    );
    let indices: Vec<u8> =
        frame().enumerate_pixels().map(|(x, y, _)| (y % 8 * 8 + x % 8) as u8).collect();
    encoder.write_header().unwrap().write_image_data(&indices).unwrap();
    passes_exactly();
}

#[test]
fn text_matches_whatever_its_line_endings_and_a_change_is_shown_as_a_diff() {
    let (_folder, store, name) = store();
    store.check_text(&name, "a\nb\n").unwrap_err().accept().unwrap();
    let windows = format!(
        "\u{feff}{}",
        fs::read_to_string(store.text_path(&name)).unwrap().replace('\n', "\r\n")
    );
    fs::write(store.text_path(&name), windows).unwrap();
    assert!(store.check_text(&name, "a\nb\n").is_ok());
    assert!(store.check_text(&name, "a\nc\n").unwrap_err().to_string().ends_with(" a\n-b\n+c"));
}

#[test]
fn pruning_removes_only_what_its_own_owner_accepted() {
    let (folder, others, theirs) = store();
    let (store, ours) = (others.owned_by("us"), Name::new("gone/deep", "old").unwrap());
    store.check_image(&ours, &frame(), &Options::default()).unwrap_err().accept().unwrap();
    let unmarked = store.image_path(&Name::new("group", "by-hand").unwrap());
    frame().save(&unmarked).unwrap();
    let orphans = store.orphans(|_| true, |_| false);
    let pruned: Vec<_> =
        orphans.iter().map(|orphan| (orphan.path.clone(), store.prune(orphan).unwrap())).collect();
    assert_eq!(pruned, [(store.image_path(&ours), true), (unmarked.clone(), false)]);
    assert!(
        unmarked.exists()
            && store.image_path(&theirs).exists()
            && !folder.path().join("goldens/gone").exists()
    );
}

#[test]
fn no_name_leads_outside_the_store() {
    for (group, label) in [
        ("a", "../b"),
        ("a", "b/c"),
        ("a", ""),
        ("a", "b.c"),
        ("..", "b"),
        ("/a", "b"),
        ("a\\..", "b"),
        ("c:", "b"),
    ] {
        assert!(Name::new(group, label).is_err(), "{group} {label}");
    }
}

#[test]
fn structural_similarity_forgives_noise_but_not_a_missing_shape() {
    let (_folder, store, name) = store();
    let noisy = changed(|x, y, pixel| pixel[0] += (x * 7 + y * 3) as u8 % 4);
    let blanked = changed(|x, _, pixel| *pixel = if x < 160 { [0, 0, 0, 255] } else { *pixel });
    assert!(store.check_image(&name, &noisy, &Options::default()).is_err());
    assert_eq!(store.check_image(&name, &noisy, &Options::similar(0.95)).unwrap(), 3);
    let message =
        store.check_image(&name, &blanked, &Options::similar(0.95)).unwrap_err().to_string();
    assert!(
        message.contains("the similarity is 0.7") && message.contains("has to be 0.95"),
        "{message}"
    );
    let mut masked = Options::similar(1.0);
    masked.mask.push(Rect { x: 0, y: 0, width: 160, height: 360 });
    assert!(store.check_image(&name, &blanked, &masked).is_ok());
    assert!(!Options::similar(0.0).can_fail(4, 4) && !Options::similar(f64::NAN).can_fail(4, 4));
}

/// `check` takes its folder and its mode from the environment, so this starts itself again for each call.
#[test]
fn one_call_compares_accepts_and_reports_with_a_golden_for_each_adapter() {
    if let Ok(adapter) = std::env::var("ADAPTER") {
        let image = Image::from_pixel(2, 2, [adapter.len() as u8 * 9, 0, 0, 255].into());
        return gullin_golden::check(
            "shapes/square",
            &image,
            &Options::default().per_adapter(adapter),
        );
    }
    let folder = tempfile::tempdir().unwrap();
    let call = |adapter: &str, variables: &[&str]| {
        let mut command = std::process::Command::new(std::env::current_exe().unwrap());
        command
            .arg("one_call_compares")
            .env("CARGO_MANIFEST_DIR", folder.path())
            .env("ADAPTER", adapter);
        command
            .env_remove("CI")
            .env_remove("GULLIN_ACCEPT")
            .envs(variables.iter().map(|variable| (variable, "1")));
        let output = command.output().unwrap();
        (!output.status.success()).then(|| String::from_utf8(output.stdout).unwrap())
    };
    let report = || fs::read_to_string(folder.path().join("captures/report.html")).unwrap();
    assert!(call("Fast GPU (2)", &[]).unwrap().contains("square.fast-gpu-2.png does not exist"));
    assert!(report().contains(r#""status":"failed""#));
    assert!(
        call("Fast GPU (2)", &["GULLIN_ACCEPT", "CI"]).unwrap().contains("refused when CI is set")
    );
    assert_eq!([call("Fast GPU (2)", &["GULLIN_ACCEPT"]), call("Fast GPU (2)", &[])], [None, None]);
    assert!(
        !report().contains(r#""status":"failed""#)
            && !folder.path().join("captures/shapes/square.fast-gpu-2.actual.png").exists()
    );
    assert!(call("Slow", &[]).unwrap().contains("square.slow.png does not exist"));
    // The same name, and other pixels.
    assert!(call("Fast GPU 2", &[]).unwrap().contains("4 pixels differ"));
}

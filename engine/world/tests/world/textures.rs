//! Decoding textures, sharing them among worlds, and keeping them within a budget.

use std::io::{self, Cursor};
use std::sync::{Arc, Mutex};

use gullin_world::components::UiText;
use gullin_world::{AssetCache, AssetId, AssetSource, Limits, MemorySource, Problem, World};
use image::{ColorType, DynamicImage, ImageBuffer, ImageFormat, Rgba, RgbaImage};
use serde_json::{Value, json};

use crate::{load, scene};

const FONT: &[u8] =
    include_bytes!("../../../../scenarios/lab/assets/fonts/AtkinsonHyperlegible-Regular.ttf");

fn encode(image: &DynamicImage) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

/// A PNG that takes one MiB once it is decoded.
fn one_mebibyte(grey: u8) -> Vec<u8> {
    encode(&RgbaImage::from_pixel(512, 512, Rgba([grey, grey, grey, 255])).into())
}

fn sprite(texture: &str) -> Value {
    json!({ "id": texture, "components": { "sindri.sprite": { "texture": texture } } })
}

fn load_within(mebibytes: u32, entities: Value, assets: MemorySource) -> (World, Vec<Problem>) {
    let mut limits = Limits::default();
    limits.textures = mebibytes;
    World::load_within(&scene(10, entities).unwrap(), Arc::new(assets), limits).unwrap()
}

fn two_images() -> MemorySource {
    MemorySource::default().with("a.png", one_mebibyte(1)).with("b.png", one_mebibyte(2))
}

#[track_caller]
fn assert_refuses(problems: &[Problem], texture: &str) {
    let errors: Vec<_> = problems.iter().filter(|problem| !problem.is_warning()).collect();
    let [problem] = errors[..] else { panic!("expected one error, found {problems:?}") };
    assert_eq!(problem.code(), Some(Limits::EXCEEDED));
    let text = problem.summary();
    for part in [&format!("`{texture}"), "limit of 1 MiB", "`limits = { textures = 2 }`"] {
        assert!(text.contains(part), "{text}");
    }
}

#[test]
fn every_colour_type_and_depth_decodes_as_the_image_crate_decodes_it() {
    let texel = |x: u32, y: u32| {
        Rgba([x * 5003, y * 7001, x * y * 911, 65_535 - x * 3001].map(|channel| channel as u16))
    };
    let original = DynamicImage::from(ImageBuffer::from_fn(13, 9, texel));
    let images: [DynamicImage; 8] = [
        original.to_luma8().into(),
        original.to_luma_alpha8().into(),
        original.to_rgb8().into(),
        original.to_rgba8().into(),
        original.to_luma16().into(),
        original.to_luma_alpha16().into(),
        original.to_rgb16().into(),
        original.clone(),
    ];
    assert_eq!(original.color(), ColorType::Rgba16);
    let mut files: Vec<_> = images.iter().map(encode).collect();
    files.push(include_bytes!("interlaced-palette.png").to_vec());
    for file in files {
        let expected = image::load_from_memory(&file).unwrap().into_rgba8();
        let assets = MemorySource::default().with("a.png", file);
        let (world, problems) = load(json!([sprite("a.png")]), assets).unwrap();
        assert_eq!(problems, []);
        assert_eq!(world.assets().textures()[1].texels().as_flattened(), expected.as_raw());
    }
}

#[test]
fn a_texture_past_the_budget_is_refused_from_its_header_alone() {
    let both = json!([sprite("a.png"), sprite("b.png")]);
    assert_eq!(load_within(2, both.clone(), two_images()).1, []);

    let header_only = one_mebibyte(2)[..41].to_vec();
    let (world, problems) = load_within(1, both, two_images().with("b.png", header_only));
    assert_refuses(&problems, "b.png");
    assert_eq!(world.assets().textures().len(), 2);
}

#[test]
fn a_normal_map_and_a_recoloured_copy_count_toward_the_budget() {
    let mut lit = sprite("a.png");
    lit["components"]["sindri.sprite"]["normal_map"] = "b.png".into();
    assert_refuses(&load_within(1, json!([lit]), two_images()).1, "b.png");

    let map = json!({
        "projection": [0, 0, 512, 0, 0, 512], "columns": 1, "rows": 1, "tile_size": [512, 512],
        "tiles": [{}, { "texture": "a.png" }], "layers": [{ "name": "floor", "indices": [1] }],
        "palettes": { "sprite": ["#010101"], "background": ["#ff0000"] },
    });
    let entities = json!([{ "id": "map", "components": { "gullin.projected_map": map } }]);
    assert_refuses(&load_within(1, entities, two_images()).1, "a.png, #010101 as #ff0000");
}

#[test]
fn prefabs_later_scenes_and_reloads_share_the_budget_of_their_world() {
    let document =
        |version| json!({ "format_version": version, "entities": [sprite("b.png")] }).to_string();
    let assets = two_images().with("b.prefab", document(1)).with("b.scene", document(10));
    let (world, problems) = load_within(1, json!([sprite("a.png")]), assets.clone());
    assert_eq!(problems, []);

    let prefab = AssetId::new("b.prefab").unwrap();
    assert_refuses(&world.clone().load_prefab(&prefab).unwrap(), "b.png");
    let later = world.find_scene("b.scene").unwrap();
    assert_refuses(&world.clone().enter(&later, false).unwrap(), "b.png");

    let reload =
        |entities| world.refreshed(&scene(10, entities).unwrap(), Arc::new(assets.clone()));
    assert_eq!(reload(json!([sprite("a.png")])).unwrap().1, []);
    assert_refuses(&reload(json!([sprite("a.png"), sprite("b.png")])).unwrap().1, "b.png");
}

/// A source whose files can change, and which notes what it is asked for.
#[derive(Debug, Default)]
struct Watched {
    files: Mutex<MemorySource>,
    reads: Mutex<Vec<String>>,
    listings: Mutex<usize>,
    cache: AssetCache,
}

impl AssetSource for Watched {
    fn read(&self, id: &AssetId) -> io::Result<Vec<u8>> {
        self.reads.lock().unwrap().push(id.to_string());
        self.files.lock().unwrap().read(id)
    }

    fn list(&self, folder: &str) -> Vec<AssetId> {
        *self.listings.lock().unwrap() += 1;
        self.files.lock().unwrap().list(folder)
    }

    fn all(&self) -> Vec<AssetId> {
        *self.listings.lock().unwrap() += 1;
        self.files.lock().unwrap().all()
    }

    fn describe(&self, id: &AssetId) -> String {
        id.to_string()
    }

    fn cache(&self) -> Option<&AssetCache> {
        Some(&self.cache)
    }
}

#[test]
fn worlds_from_one_source_read_each_file_again_but_decode_it_only_if_it_has_changed() {
    let files = two_images().with("a.ttf", FONT);
    let source = Arc::new(Watched { files: files.clone().into(), ..Watched::default() });
    let text = json!({ "id": "text", "components": { "sindri.ui.text": { "text": "", "font": "a.ttf" } } });
    let scene = scene(10, json!([sprite("a.png"), text])).unwrap();
    let load = || {
        source.reads.lock().unwrap().clear();
        let (world, _) = World::load(&scene, source.clone()).unwrap();
        let reads = source.reads.lock().unwrap();
        assert!(reads.contains(&"a.png".to_owned()) && reads.contains(&"a.ttf".to_owned()));
        let font = world.all::<UiText>().next().unwrap().1.font().unwrap();
        (Arc::downgrade(&world.assets().textures()[1]), Arc::downgrade(font))
    };
    let (first, second) = (load(), load());
    assert!(first.0.ptr_eq(&second.0) && first.1.ptr_eq(&second.1));

    *source.files.lock().unwrap() = files.with("a.png", one_mebibyte(9));
    assert_eq!(load().0.upgrade().unwrap().texels()[0], [9, 9, 9, 255]);
    assert!(first.0.upgrade().is_none());
}

#[test]
fn a_source_keeps_only_32_mebibytes_of_the_textures_that_no_world_is_using() {
    let (mut assets, mut entities, file) = (MemorySource::default(), Vec::new(), one_mebibyte(0));
    for number in 0..40 {
        assets = assets.with(&format!("{number}.png"), file.clone());
        entities.push(sprite(&format!("{number}.png")));
    }
    let (world, _) = load(entities.into(), assets.clone()).unwrap();
    let textures: Vec<_> = world.assets().textures().iter().map(Arc::downgrade).collect();
    drop(world);
    assert_eq!(textures.iter().filter(|texture| texture.strong_count() > 0).count(), 32);
}

#[test]
fn many_assets_in_a_folder_list_it_once_and_each_missing_one_gets_its_own_suggestion() {
    let (mut files, mut entities) = (MemorySource::default(), Vec::new());
    let file = encode(&RgbaImage::new(1, 1).into());
    for number in 1000..1300 {
        files = files.with(&format!("art/hero-{number}.png"), file.clone());
        entities.push(sprite(&format!("art/hero-{number}.png")));
    }
    for misspelt in
        ["art/ehro-1150.png", "art/hero-1150.pgn", "Art/Hero-1150.png", "old/art/2d/hero-1150.png"]
    {
        entities.push(sprite(misspelt));
    }
    let source = Arc::new(Watched { files: files.into(), ..Watched::default() });
    let (_, problems) = World::load(&scene(10, entities.into()).unwrap(), source.clone()).unwrap();
    assert_eq!(problems.len(), 4);
    for problem in problems {
        assert!(problem.summary().ends_with("did you mean `art/hero-1150.png`?"), "{problem}");
    }
    // The folder, and then the whole project for the suggestions.
    assert_eq!(*source.listings.lock().unwrap(), 2);
}

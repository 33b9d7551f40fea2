use std::sync::Arc;

use gullin_draw::{DrawOptions, Drawer};
use gullin_frame::Viewport;
use gullin_golden::{Image, write_png};
use gullin_runner::Gpu;
use gullin_sim::Sim;
use gullin_world::{AssetSource, MemorySource, SceneDocument, SourceFile, World};
use serde_json::json;

crate::tests![a_tile_ringed_with_magenta_shows_no_magenta_gap_or_doubled_edge_as_the_camera_sweeps];

fn a_tile_ringed_with_magenta_shows_no_magenta_gap_or_doubled_edge_as_the_camera_sweeps() {
    let (gpu, mut drawer, viewport) =
        (Gpu::default(), Drawer::default(), Viewport::new(97, 60).unwrap());
    for [width, height] in [[16, 16], [17, 13]] {
        let assets = atlas(width, height);
        for (zoom, as_sprites) in
            [0.75, 1.0, 1.5, 4.0].into_iter().flat_map(|zoom| [(zoom, false), (zoom, true)])
        {
            let mut world = paved([width, height], 60.0 / zoom, as_sprites, assets.clone());
            let camera = world.by_scene_id("camera").unwrap();
            // Every sixteenth of a pixel on each axis, against four on the other.
            for (x, y) in (0..64_u8).map(|step| (step % 16, (step + step / 16 * 4) % 16)) {
                let mut pose = *world.transform(camera).unwrap();
                pose.set_position_2d(
                    [x, y].map(|sixteenths| f32::from(sixteenths) / 16.0 / zoom).into(),
                );
                world.set_transform(camera, Some(pose)).unwrap();
                let frame = gpu
                    .capture(drawer.draw(&world, &Sim::new(0), DrawOptions::new(viewport)).unwrap())
                    .unwrap();
                // Half-transparent green, once, over the background of (0.018, 0.025, 0.045).
                let is_right = |pixel: [u8; 4]| {
                    pixel.iter().zip([24, 190, 41, 255]).all(|(a, b)| a.abs_diff(b) <= 1)
                };
                let wrong = frame.enumerate_pixels().find(|(.., pixel)| !is_right(pixel.0));
                assert_eq!(
                    wrong, None,
                    "{width}x{height} tiles, zoom {zoom}, sprites {as_sprites}, camera ({x}, {y})/16"
                );
            }
        }
    }
}

/// Three by three cells, of which only the middle one is green.
fn atlas(width: u32, height: u32) -> Arc<dyn AssetSource> {
    let colour = |x, y| {
        if (x / width, y / height) == (1, 1) { [0, 255, 0, 255] } else { [255, 0, 255, 255] }
    };
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("atlas.png");
    write_png(&path, &Image::from_fn(width * 3, height * 3, |x, y| colour(x, y).into())).unwrap();
    let sheet = r#"{ "format_version": 1, "grid": { "columns": 3, "rows": 3 } }"#;
    Arc::new(
        MemorySource::default()
            .with("atlas.png", std::fs::read(path).unwrap())
            .with("atlas.sheet", sheet),
    )
}

/// Twelve by twelve tiles round the origin, at one unit to a texel.
fn paved(
    size: [u32; 2],
    camera_height: f32,
    as_sprites: bool,
    assets: Arc<dyn AssetSource>,
) -> World {
    let ([width, height], tint) = (size.map(f64::from), [1.0, 1.0, 1.0, 0.5]);
    let entity = |id: String, [x, y]: [f64; 2], components| json!({ "id": id, "transform_3d": { "position": [x, y, 0] }, "components": components });
    let lens = json!({ "projection": "orthographic", "vertical_size": camera_height, "near": -1, "far": 1 });
    let mut entities = vec![entity("camera".into(), [0.0; 2], json!({ "sindri.camera": lens }))];
    if as_sprites {
        entities.extend((0..144).map(|index| {
            let position = [(f64::from(index % 12) - 5.5) * width, (f64::from(index / 12) - 5.5) * height];
            entity(index.to_string(), position, json!({ "sindri.sprite": { "texture": "atlas.png#4", "size": size, "tint": tint } }))
        }));
    } else {
        let map = json!({ "texture": "atlas.png", "palette": ["4"], "columns": 12, "rows": 12, "tiles": vec![0; 144], "tile_size": size, "tint": tint });
        entities.push(entity(
            "map".into(),
            [-6.0 * width, 6.0 * height],
            json!({ "sindri.tilemap": map }),
        ));
    }
    let text = json!({ "format_version": 10, "entities": entities }).to_string();
    let (world, problems) =
        World::load(&SceneDocument::parse(SourceFile::new("paved.scene", text)).unwrap(), assets)
            .unwrap();
    assert_eq!(problems, []);
    world
}

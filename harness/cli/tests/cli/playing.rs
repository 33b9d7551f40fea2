//! Exploring, filming and playing twice.

use std::fs;
use std::io::Cursor;

use image::codecs::png::PngDecoder;
use image::{AnimationDecoder, RgbaImage};

use crate::Project;

/// A white square on black, a pixel wide, that goes a pixel to the right on each frame that D is down.
fn walker() -> Project {
    let project = Project::new();
    let scene = r#"{ "format_version": 10, "entities": [
        { "id": "camera", "components": { "sindri.camera": { "projection": "orthographic", "vertical_size": 1, "near": -1, "far": 1 },
            "sindri.environment": { "background": [0, 0, 0, 1] } } },
        { "id": "dot", "transform_3d": { "position": [-3.5, 0, 0] }, "components": { "sindri.script": { "source": "a.decay", "script": "Dot" },
            "sindri.sprite": { "texture": "procedural:checkerboard", "color_transform": { "offset": [1, 1, 1, 0] } } } } ] }"#;
    project.write("scenarios/a.scene", scene);
    project.write("scenarios/a.decay", r#"script Dot { fn update(dt: number) { if Input.is_down("D") { this.transform.position.x += 1; } } }"#);
    let always = "always = 'Test.entity(\"dot\").transform.position.x < 4'";
    project.write("scenarios/a.scenario.toml", format!("scene = 'a.scene'\nviewport = [8, 1]\n{always}\nstep = [{{ frames = 2 }}, {{ hold = 'D', frames = 5 }}]"));
    project
}

fn dot(image: &RgbaImage) -> Vec<u32> {
    (0..8).filter(|&x| image[(x, 0)].0 == [255; 4]).collect()
}

#[test]
fn a_scenario_is_filmed_from_its_start_to_its_end() {
    let project = walker();
    project.gullin("capture scenarios/a.scenario.toml -o a.png").expect(0, &["wrote a.png"]);
    let decoder = PngDecoder::new(Cursor::new(fs::read(project.path("a.png")).unwrap())).unwrap();
    let frames = decoder.apng().unwrap().into_frames().collect_frames().unwrap();
    // Frames 0, 2, 4, 6 and 7.
    assert_eq!(
        Vec::from_iter(frames.iter().map(|frame| dot(frame.buffer()))),
        [[0], [0], [2], [4], [5]]
    );

    project.gullin("capture scenarios/a.scenario.toml -o a.gif").expect(0, &[]);
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut canvas = RgbaImage::new(8, 1);
    let shown =
        options.read_info(fs::File::open(project.path("a.gif")).unwrap()).unwrap().into_iter().map(
            |frame| {
                let frame = frame.unwrap();
                canvas.as_mut()[usize::from(frame.left) * 4..][..frame.buffer.len()]
                    .copy_from_slice(&frame.buffer);
                (dot(&canvas)[0], frame.delay)
            },
        );
    assert_eq!(shown.collect::<Vec<_>>(), [(0, 3), (0, 3), (2, 4), (4, 3), (5, 3)]);

    project
        .gullin("capture scenarios/a.scenario.toml -o a.png --seed 3")
        .expect(2, &["its runs are: --seed 0 --size 8x1"]);
    project.gullin("capture scenarios/a.scenario.toml -o a.mp4").expect(1, &["or with `.gif`"]);
}

#[test]
fn exploring_needs_no_adapter_and_writes_a_scenario_that_fails() {
    let project = walker();
    let absent = [("WGPU_BACKEND", if cfg!(target_os = "macos") { "dx12" } else { "metal" })];
    for number in [1, 2] {
        let wrote = format!("wrote scenarios/a-found-{number}.scenario.toml");
        project
            .gullin_with("explore scenarios/a.scenario.toml", "", &absent)
            .expect(1, &["hold = \"D\", frames = 3", &wrote]);
    }
    project
        .gullin_with("test found-1", "", &absent)
        .expect(1, &["must always hold, and is false after frame 10"]);
    project
        .gullin("explore scenarios/a.scenario.toml --frames 2 --seeds 9")
        .expect(0, &["nothing failed in 9 runs of 2 frames"]);
    project
        .gullin("explore scenarios/a.scenario.toml --keys A,Space")
        .expect(0, &["exploring with Space, A"]);
    project
        .gullin("explore scenarios/a.scenario.toml -o scenarios/a.scenario.toml")
        .expect(1, &["is the scenario being explored"]);
    project.write("scenarios/mine.scenario.toml", "scene = 'a.scene'");
    project
        .gullin("explore scenarios/a.scenario.toml -o scenarios/mine.scenario.toml")
        .expect(1, &["is not an earlier find"]);
    project
        .gullin("explore scenarios/a.scenario.toml -o scenarios/a-found-2.scenario.toml")
        .expect(1, &["wrote"]);
    project.gullin("explore scenarios/a.scene").expect(1, &["is not a scenario"]);
    project
        .gullin("explore scenarios/a-found-1.scenario.toml")
        .expect(1, &["has to reach its end"]);
}

#[test]
fn a_sound_scenario_passes_twice() {
    walker().gullin("test --twice").expect(0, &["1 passed"]);
}

//! Rendering a frame and reading it back, and comparing two images.

mod bare;
mod device;
mod field;

use std::hint::black_box;
use std::path::Path;
use std::process::Command;

use criterion::Criterion;
use glam::Vec3;
use gullin_draw::{DrawOptions, Drawer};
use gullin_golden::{Image, Options, compare};
use gullin_render::{Precision, Renderer};
use gullin_session::Session;

use bare::Bare;
use field::Motion;

/// Set to a scene's path, or to `bare`, it makes this program draw a few frames and print the memory that took.
const WEIGHED: &str = "GULLIN_BENCH_WEIGHED";

fn main() {
    if let Some(subject) = std::env::var_os(WEIGHED) {
        return weigh(Some(subject.as_ref()).filter(|_| subject != "bare"));
    }
    let scene = tempfile::NamedTempFile::new().expect("there is a temporary folder");
    std::fs::write(&scene, field::scene(&field::scattered(100_000), Motion::default()))
        .expect("it is writable");
    for subject in
        [scene.path(), Path::new("bare")].into_iter().filter(|_| cfg!(target_os = "linux"))
    {
        let program = std::env::current_exe().expect("this program has a path");
        assert!(Command::new(program).env(WEIGHED, subject).status().expect("it starts").success());
    }
    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    rendering(&mut criterion, 10_000, Precision::Full);
    rendering(&mut criterion, 100_000, Precision::Half);
    comparing(&mut criterion);
    criterion.final_summary();
}

fn rendering(criterion: &mut Criterion, count: usize, precision: Precision) {
    let (sprites, renderer) =
        (field::scattered(count), Renderer::open_at_most(precision).expect("there is an adapter"));
    let (session, mut drawer) =
        (field::load(&field::scene(&sprites, Motion::default())), Drawer::default());
    let (mut group, options) = (
        criterion.benchmark_group(format!("{count} sprites at {precision:?} precision")),
        DrawOptions::new(session.sim().viewport),
    );
    let corners = corners(&sprites);
    let (bare, list) = (
        Bare::new(renderer.adapter()),
        drawer.draw(session.world(), session.sim(), options).expect("the scene draws"),
    );
    println!("rendered by {}", renderer.adapter());
    // Both must cover the same pixels, or they are not doing the same work.
    let covered =
        |rgba: &[u8], clear: [u8; 3]| rgba.chunks(4).filter(|pixel| pixel[..3] != clear).count();
    let (ours, theirs) = (
        covered(&renderer.capture(list).expect("it renders"), [36, 44, 60]),
        covered(&bare.draw(&corners), [0; 3]),
    );
    assert!(ours > 500_000 && ours.abs_diff(theirs) < ours / 1000, "{ours} and {theirs} pixels");
    for (name, motion) in [
        ("still", Motion::default()),
        ("1% moving", Motion { one_in: Some(100), ..Motion::default() }),
        ("under a moving camera", Motion { camera: true, ..Motion::default() }),
    ] {
        let mut session = None;
        group.bench_function(format!("whole frame, {name}"), |bencher| {
            let session =
                session.get_or_insert_with(|| field::load(&field::scene(&sprites, motion)));
            bencher.iter(|| whole_frame(session, &mut drawer, &renderer))
        });
    }
    group.bench_function("baseline: a bare instanced draw, read back", |bencher| {
        bencher.iter(|| bare.draw(&corners))
    });
}

/// A process of its own, so that its peak is that of this work alone, with the driver's.
fn weigh(scene: Option<&Path>) {
    let renderer = Renderer::open().expect("there is an adapter");
    if let Some(path) = scene {
        let mut session = field::load(&std::fs::read_to_string(path).expect("it was just written"));
        let mut drawer = Drawer::default();
        for _ in 0..3 {
            _ = whole_frame(&mut session, &mut drawer, &renderer);
        }
    } else {
        let (bare, corners) = (Bare::new(renderer.adapter()), corners(&field::scattered(100_000)));
        for _ in 0..3 {
            _ = bare.draw(&corners);
        }
    }
    let status = std::fs::read_to_string("/proc/self/status").expect("Linux has it");
    let peak = status.lines().find_map(|line| {
        line.strip_prefix("VmHWM:")?.trim_end_matches("kB").trim().parse::<u64>().ok()
    });
    let subject =
        if scene.is_none() { "baseline: a bare instanced draw" } else { "load, step and render" };
    let peak = peak.map_or("unknown".to_owned(), |kibibytes| format!("{} MiB", kibibytes / 1024));
    println!("peak memory for 100000 sprites/{subject}: {peak}");
}

fn corners(sprites: &[(Vec3, u32)]) -> Vec<[f32; 2]> {
    sprites
        .iter()
        .map(|(at, _)| (at.truncate() * field::PIXELS_PER_UNIT - 8.0).to_array())
        .collect()
}

fn whole_frame(session: &mut Session, drawer: &mut Drawer, renderer: &Renderer) -> Vec<u8> {
    session.step();
    let list =
        drawer.draw(session.world(), session.sim(), DrawOptions::new(session.sim().viewport));
    renderer.capture(list.expect("the scene draws")).expect("it renders")
}

fn comparing(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("two matching 640x360 images");
    let image = |nudges: bool| {
        Image::from_fn(640, 360, |x, y| {
            [x as u8, y as u8, (x ^ y) as u8 & 254 | u8::from(nudges && (x + y) % 97 == 0), 255]
                .into()
        })
    };
    let expected = image(false);
    for (name, actual) in
        [("the same", image(false)), ("a hundredth of them one level off", image(true))]
    {
        group.bench_function(name, |bencher| {
            bencher.iter(|| {
                assert!(
                    compare(black_box(&expected), &actual, &Options::default())
                        .is_ok_and(|difference| difference.is_tolerated())
                )
            });
        });
    }
    let actual = image(true);
    group.bench_function("baseline: image-compare's hybrid score", |bencher| {
        bencher.iter(|| {
            image_compare::rgba_hybrid_compare(black_box(&expected), &actual)
                .expect("they are one size")
                .score
        });
    });
}

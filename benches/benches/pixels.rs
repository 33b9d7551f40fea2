//! Rendering a frame and reading it back, and comparing two images.

mod bare;
mod field;

use std::hint::black_box;

use criterion::Criterion;
use gullin_draw::{DrawOptions, Drawer};
use gullin_golden::{Image, Options, compare};
use gullin_render::{Precision, Renderer};

use bare::Bare;

fn main() {
    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    rendering(&mut criterion, 10_000, Precision::Full);
    rendering(&mut criterion, 100_000, Precision::Half);
    comparing(&mut criterion);
    criterion.final_summary();
}

fn rendering(criterion: &mut Criterion, count: usize, precision: Precision) {
    let (sprites, renderer) =
        (field::scattered(count), Renderer::open_at_most(precision).expect("there is an adapter"));
    let (mut session, mut drawer) =
        (field::load(&field::scene(&sprites, [false; 2])), Drawer::default());
    let (mut group, options) = (
        criterion.benchmark_group(format!("{count} sprites at {precision:?} precision")),
        DrawOptions::new(session.sim().viewport),
    );
    let corners: Vec<_> = sprites
        .iter()
        .map(|(at, _)| (at.truncate() * field::PIXELS_PER_UNIT - 8.0).to_array())
        .collect();
    let (bare, list) = (
        Bare::new(renderer.adapter()),
        drawer.draw(session.world(), session.sim(), options).expect("the scene draws"),
    );
    println!("rendered by {}", renderer.adapter());
    // Both must cover the same pixels, or they are not doing the same work.
    let covered =
        |rgba: &[u8], clear: [u8; 3]| rgba.chunks(4).filter(|it| it[..3] != clear).count();
    let (ours, theirs) = (
        covered(&renderer.capture(list).expect("it renders"), [36, 44, 60]),
        covered(&bare.draw(&corners), [0; 3]),
    );
    assert!(ours > 500_000 && ours.abs_diff(theirs) < ours / 1000, "{ours} and {theirs} pixels");
    group.bench_function("render and read back", |bencher| {
        bencher.iter(|| renderer.capture(list).expect("it renders"))
    });
    group.bench_function("whole frame", |bencher| {
        bencher.iter(|| {
            session.step();
            renderer
                .capture(
                    drawer.draw(session.world(), session.sim(), options).expect("the scene draws"),
                )
                .expect("it renders")
        });
    });
    group.bench_function("baseline: a bare instanced draw, read back", |bencher| {
        bencher.iter(|| bare.draw(&corners))
    });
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
                        .is_ok_and(|it| it.is_tolerated())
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

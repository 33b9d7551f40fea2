//! Loading, stepping and listing a field of sprites, beside the least that any engine must do.

mod field;
mod heap;

use std::hint::black_box;

use criterion::Criterion;
use glam::Vec2;
use gullin_draw::{DrawOptions, Drawer};

use field::Motion;

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    for count in [10_000, 100_000] {
        frames(&mut criterion, count);
    }
    scripts(&mut criterion);
    loading(&mut criterion);
    criterion.final_summary();
}

fn frames(criterion: &mut Criterion, count: usize) {
    let (mut group, sprites) =
        (criterion.benchmark_group(format!("{count} sprites")), field::scattered(count));
    let panning = Motion { camera: true, ..Motion::default() };
    let rows = [
        ("still, under a moving camera", panning, true),
        ("1% moving, under a moving camera", Motion { one_in: Some(100), ..panning }, true),
        ("all moving", Motion { together: true, ..Motion::default() }, true),
        ("baseline: still, under a moving camera, with nothing kept", panning, false),
    ];
    for (name, motion, retention) in rows {
        let (mut session, mut drawer) =
            (field::load(&field::scene(&sprites, motion)), Drawer::default());
        let mut options = DrawOptions::new(session.sim().viewport);
        options.retention = retention;
        let mut frame = || {
            session.step();
            let list = drawer.draw(session.world(), session.sim(), options);
            let drawn = black_box(list.expect("the scene draws")).order.len();
            assert!(drawn > count / 100 * 95, "nearly all must be in view");
        };
        println!(
            "{count} sprites/{name}: {} allocations in a steady frame",
            allocations(&mut frame)
        );
        group.bench_function(name, |bencher| bencher.iter(&mut frame));
        assert_eq!(session.take_problems(), []);
    }
    let (mut keys, mut corners) = (Vec::new(), Vec::new());
    group.bench_function("baseline: project and sort plain arrays", |bencher| {
        bencher.iter(|| {
            keys.clear();
            corners.clear();
            for (index, &(position, layer)) in (0_u32..).zip(black_box(&sprites)) {
                keys.push(
                    u128::from(layer) << 64
                        | u128::from(position.z.to_bits()) << 32
                        | u128::from(index),
                );
                corners
                    .push(position.truncate() * field::PIXELS_PER_UNIT + Vec2::new(640.0, 360.0));
            }
            keys.sort_unstable();
            black_box((&keys, &corners));
        });
    });
}

fn scripts(criterion: &mut Criterion) {
    let (mut group, mut sprites) =
        (criterion.benchmark_group("10000 scripted entities"), field::scattered(10_000));
    let mut session =
        field::load(&field::scene(&sprites, Motion { one_in: Some(1), ..Motion::default() }));
    println!(
        "10000 scripted entities/step: {} allocations in a steady frame",
        allocations(|| session.step())
    );
    group.bench_function("step", |bencher| bencher.iter(|| session.step()));
    assert_eq!(session.take_problems(), []);
    group.bench_function("baseline: the same sum in Rust", |bencher| {
        bencher.iter(|| {
            for (position, _) in black_box(&mut sprites) {
                position.x += ((black_box(0.3) * std::f64::consts::TAU).sin() / 600.0) as f32;
            }
        });
    });
}

fn loading(criterion: &mut Criterion) {
    let (mut group, text) = (
        criterion.benchmark_group("10000 entities"),
        field::scene(&field::scattered(10_000), Motion::default()),
    );
    group.bench_function("load", |bencher| bencher.iter_with_large_drop(|| field::load(&text)));
    // Entities whose components are written alike share the work of reading them.
    let distinct: Vec<_> =
        field::scattered(10_000).into_iter().map(|(at, _)| at).zip(0..).collect();
    let distinct = field::scene(&distinct, Motion::default());
    group.bench_function("load, with no two sprites alike", |bencher| {
        bencher.iter_with_large_drop(|| field::load(&distinct))
    });
    group.bench_function("baseline: parse their JSON into a tree", |bencher| {
        bencher.iter_with_large_drop(|| {
            serde_json::from_str::<serde_json::Value>(&text).expect("it is JSON")
        });
    });
}

/// Those of a fourth call, by when all working memory has grown.
fn allocations(mut frame: impl FnMut()) -> usize {
    for _ in 0..3 {
        frame();
    }
    heap::allocations(frame)
}

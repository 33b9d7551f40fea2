//! Rendering lit triangles with the sun's shadows, beside a conventional indexed draw of the same.

mod conventional;
#[path = "../device/mod.rs"]
mod device;
mod hills;

use std::hint::black_box;
use std::time::Instant;

use criterion::Criterion;
use gullin_render::{Precision, Renderer, WorkloadMeter};

use conventional::Conventional;

fn main() {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    let renderer = Renderer::open_at_most(Precision::Half).expect("there is an adapter");
    println!("rendered by {}", renderer.adapter());
    for triangles in [100_000, 1_000_000] {
        let mut group = criterion.benchmark_group(format!("{triangles} lit triangles"));
        let mut list = hills::frame(triangles);
        let conventional = Conventional::new(renderer.adapter(), &list);
        // The two must draw the same picture, but for the pixels at edges.
        let (ours, theirs) =
            (renderer.capture(&list).expect("it renders"), conventional.draw(&list));
        let alike = ours.iter().zip(&theirs).filter(|(a, b)| a.abs_diff(**b) <= 2).count();
        let drawn = ours.chunks(4).filter(|pixel| pixel[1] > 0).count();
        assert!(alike > ours.len() / 100 * 99 && drawn > 700_000, "{alike} and {drawn}");

        let mut meter = WorkloadMeter::default();
        let first = meter.count(&list).bytes_uploaded;
        hills::move_camera(&mut list, 0.5);
        let later = meter.count(&list).bytes_uploaded;
        println!(
            "{triangles} lit triangles: {first} bytes uploaded at first, {later} once the camera moves"
        );

        if std::env::args().any(|argument| argument == "--bench") {
            let ours = || renderer.capture(&list).expect("it renders");
            let ratio = median_ratio(ours, || conventional.draw(&list));
            println!("{triangles} lit triangles: {ratio:.2} times the baseline, taking turns");
        }

        let mut frames = (0..100).cycle().map(|frame| f64::from(frame) / 100.0);
        group.bench_function("render and read back", |bencher| {
            bencher.iter(|| {
                hills::move_camera(&mut list, frames.next().unwrap_or_default());
                renderer.capture(&list).expect("it renders")
            });
        });
        group.bench_function("baseline: a conventional indexed draw, read back", |bencher| {
            bencher.iter(|| {
                hills::move_camera(&mut list, frames.next().unwrap_or_default());
                conventional.draw(&list)
            });
        });
    }
    criterion.final_summary();
}

/// How many times as long one frame takes as another: the median over some turns of each. Taking
/// turns keeps the ratio steady on a machine whose speed is not.
fn median_ratio(ours: impl Fn() -> Vec<u8>, theirs: impl Fn() -> Vec<u8>) -> f64 {
    let seconds = |frame: &dyn Fn() -> Vec<u8>| {
        let start = Instant::now();
        black_box(frame());
        start.elapsed().as_secs_f64()
    };
    let mut ratios = [(); 21].map(|()| seconds(&ours) / seconds(&theirs));
    ratios.sort_by(f64::total_cmp);
    ratios[ratios.len() / 2]
}

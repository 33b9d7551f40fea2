//! 200 bodies, for 1,000 steps.

use gullin_disk as disk;
use gullin_session::{Session, SessionOptions};

/// The same in every process, and in debug and release builds: run this with `--release` too.
const AFTER_1000_STEPS: &str = "1:34d11feb3332a63a";

#[test]
fn a_pile_ends_the_same_everywhere_and_with_a_checkpoint_at_every_step() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../scenarios/lab/assets/pile.scene");
    let scene = disk::open_scene(path.as_ref()).unwrap();
    let mut unbroken =
        Session::load(&scene.document, scene.assets, SessionOptions::seeded(3)).unwrap();
    let mut restored = unbroken.clone();
    for frame in 0..1000 {
        unbroken.step();
        let checkpoint = restored.clone();
        restored.step();
        restored = checkpoint;
        restored.step();
        assert!(frame % 20 != 0 || restored.exact_hash() == unbroken.exact_hash(), "frame {frame}");
    }
    assert_eq!(
        (restored.take_problems(), restored.world().with_tag("pebble").count()),
        (vec![], 200)
    );
    assert_eq!(restored.exact_hash(), unbroken.exact_hash());
    assert_eq!(unbroken.trail_hash().to_string(), AFTER_1000_STEPS);
}

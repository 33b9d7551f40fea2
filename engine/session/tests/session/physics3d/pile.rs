//! 200 bodies, for 600 steps.

use gullin_disk as disk;
use gullin_session::{Session, SessionOptions};

use super::survives_checkpoints;

/// The same in every process, and in debug and release builds: run this with `--release` too.
const AFTER_600_STEPS: &str = "1:5cb4a3a036e0790c";

#[test]
fn a_pile_ends_the_same_everywhere_and_with_a_checkpoint_at_every_step() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../scenarios/lab/assets/pile-3d.scene");
    let scene = disk::open_scene(path.as_ref()).unwrap();
    let mut game = Session::load(&scene.document, scene.assets, SessionOptions::seeded(3)).unwrap();
    survives_checkpoints(&mut game, 600, |_, _| {});
    assert_eq!(game.world().with_tag("pebble").count(), 200);
    assert_eq!(game.trail_hash().to_string(), AFTER_600_STEPS);
}

//! Leaving the reader of models and the 3D solver out of a browser's player that needs neither.
//!
//! Those two are reached only while [`has_3d`] is true. In a program that never calls [`link_3d`], the
//! flag is never written, so link-time optimisation removes them. Unlike a Cargo feature, that lets
//! both players be linked from one build of the engine.

use std::sync::atomic::{AtomicBool, Ordering};

static IS_LINKED: AtomicBool = AtomicBool::new(false);

/// Makes models and 3D physics work in a browser. Everywhere else they always do.
pub fn link_3d() {
    IS_LINKED.store(true, Ordering::Relaxed);
}

/// Whether this program can read models and run 3D physics.
#[inline]
pub fn has_3d() -> bool {
    !cfg!(target_family = "wasm") || IS_LINKED.load(Ordering::Relaxed)
}

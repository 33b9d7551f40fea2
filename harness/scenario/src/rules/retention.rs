//! Checking that what drawing keeps from frame to frame never changes what is drawn.

use gullin_draw::{DrawOptions, Drawer};
use gullin_session::Session;
use gullin_world::Problem;

/// Draws a game in two ways: keeping what it can, and making everything again in each frame.
///
/// A clone starts afresh, because a drawer keeps nothing for a copy of a game.
#[derive(Default)]
pub struct RetentionCheck(Option<Box<[Drawer; 2]>>);

impl RetentionCheck {
    /// The code of the problem that [`check`](Self::check) reports.
    pub const FAILURE: &str = "Retention";

    /// Draws the game as it is now, and fails if the two ways differ.
    pub fn check(&mut self, session: &Session) -> Result<(), Problem> {
        let [keeping, rebuilding] = &mut **self.0.get_or_insert_default();
        let (world, sim) = (session.world(), session.sim());
        let mut options = DrawOptions::new(sim.viewport);
        let kept = keeping.draw(world, sim, options);
        options.retention = false;
        match (kept, rebuilding.draw(world, sim, options)) {
            (Ok(kept), Ok(rebuilt)) if kept.draws_the_same_as(rebuilt) => Ok(()),
            // A game that cannot be drawn is for other checks to report.
            (Err(_), Err(_)) => Ok(()),
            _ => Err(Problem::invalid(format!(
                "frame {} is drawn differently when nothing is kept from the frames before",
                session.frame()
            ))
            .with_code(Self::FAILURE)
            .help("no game can cause this; please report it as a fault in Gullin")),
        }
    }
}

impl Clone for RetentionCheck {
    fn clone(&self) -> Self {
        Self::default()
    }
}

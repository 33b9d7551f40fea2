//! Taking in files that have changed, and playing on.

use std::sync::Arc;

use gullin_world::{AssetSource, Problems, SceneDocument};

use crate::calling::Pass;
use crate::{Codebase, Session};

impl Session {
    /// This game as it is now, with its scenes, scripts and assets read again. `first` is the scene
    /// that it was loaded from. Everything that is wrong with them waits in the new one's output.
    ///
    /// A script keeps each `var` whose name and type are as they were, and does not `start` again.
    /// An entity keeps whatever its file has not changed its mind about.
    pub fn reloaded(
        &self,
        first: &SceneDocument,
        assets: Arc<dyn AssetSource>,
    ) -> Result<Self, Problems> {
        let (mut next, code) = (self.clone(), Codebase::compile(&assets));
        let (game, old) = (&mut next.game, &self.game);
        let styles = game.world.remove_styles();
        let (world, problems) = game.world.refreshed(first, assets)?;
        game.world = world;
        game.world.restore_styles(styles);
        game.board = old.board.redeclared(old.code.program.state_keys(), code.program.state_keys());
        (game.code, game.reported_keys, game.output) = (code, Arc::default(), Vec::new());
        game.scripts = old.scripts.without_code(&old.code.program, &game.code.program);
        next.open_scene(problems);
        next.game.load_styles();
        next.game.apply_styles();
        let program = next.game.code.program.clone();
        Pass {
            game: &mut next.game,
            machine: &mut next.machine,
            program: &program,
            profiler: None,
        }
        .resume(old);
        Ok(next)
    }
}

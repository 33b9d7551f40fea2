use gullin_frame::{DrawList, Lens, Stage, Viewport};
use gullin_sim::Sim;
use gullin_world::World;

use crate::queue::Queue;
use crate::view::View;
use crate::volumes::Walkers;
use crate::{DrawError, Finding, meshes, overlay, sprites, tilemaps, volumes};

/// The background, in linear light. It is stored as (36, 44, 60).
const CLEAR: [f32; 4] = [0.018, 0.025, 0.045, 1.0];

/// Builds draw lists, reusing its memory from one frame to the next.
#[derive(Debug, Default)]
pub struct Drawer {
    queue: Queue,
    walkers: Walkers,
}

/// How to draw. Neither switch may change a pixel, which scenarios can check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DrawOptions {
    /// The size of the frame.
    pub viewport: Viewport,
    /// Whether neighbours in the draw order share a draw call.
    pub batching: bool,
    /// Whether what the camera cannot see is left out.
    pub culling: bool,
}

impl DrawOptions {
    /// The usual way to draw a frame of this size.
    pub fn new(viewport: Viewport) -> Self {
        Self { viewport, batching: true, culling: true }
    }
}

impl Default for DrawOptions {
    fn default() -> Self {
        Self::new(Viewport::default())
    }
}

impl Drawer {
    /// Draws the world as it is now.
    pub fn draw(
        &mut self,
        world: &World,
        sim: &Sim,
        options: DrawOptions,
    ) -> Result<&DrawList, DrawError> {
        self.draw_marked(world, sim, options, &[])
    }

    /// Draws the world with a sweep's findings over it: amber where a wall explains them, else red.
    pub fn draw_marked(
        &mut self,
        world: &World,
        sim: &Sim,
        options: DrawOptions,
        findings: &[Finding],
    ) -> Result<&DrawList, DrawError> {
        let Self { queue, walkers } = self;
        queue.begin(options, world.assets().textures());
        queue.list.clear = CLEAR;
        queue.list.lens = Lens::overlay(options.viewport);
        if let Some(view) = View::of_camera(world, options)? {
            queue.list.lens = view.lens;
            meshes::draw(world, &view, queue)?;
            walkers.begin(world, &view);
            sprites::draw(world, sim, &view, walkers, queue)?;
            tilemaps::draw(world, &view, queue)?;
            volumes::draw(world, &view, walkers, queue)?;
            volumes::draw_marks(world, &view, findings, queue)?;
            queue.end_stage(Stage::Transparent);
        }
        overlay::draw(world, sim, &View::of_overlay(options), queue)?;
        queue.end_stage(Stage::Overlay);
        Ok(&queue.list)
    }
}

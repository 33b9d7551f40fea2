use gullin_frame::{DrawList, Stage, Viewport};
use gullin_sim::ui::{LayoutCache, Screen};
use gullin_sim::{LightCache, Lights, Sim};
use gullin_world::World;
use gullin_world::components::Environment;

use crate::batching::Waiting;
use crate::kept::KeptSprites;
use crate::meshes::KeptMeshes;
use crate::queue::Queue;
use crate::text::Typesetter;
use crate::view::{Eye, View};
use crate::volumes::Walkers;
use crate::voxel_map::KeptMaps;
use crate::{
    DrawError, Finding, flecks, overlay, physics, projected, shadows, shapes, sprites, tilemaps,
    volumes,
};

/// The background of a scene with no environment, in linear light. In sRGB it is (36, 44, 60).
const CLEAR: [f32; 4] = [0.018, 0.025, 0.045, 1.0];

/// Builds draw lists. It keeps plain sprites and meshes from one frame to the next, and makes again
/// only those whose entity has changed. What it drew before never changes what it draws now.
#[derive(Debug, Default)]
pub struct Drawer {
    queue: Queue,
    sprites: KeptSprites,
    meshes: KeptMeshes,
    maps: KeptMaps,
    walkers: Walkers,
    typesetter: Typesetter,
    layout: LayoutCache,
    lighting: LightCache,
}

/// Options for drawing a frame. Batching, culling and retention must never change a pixel, and
/// scenarios can check that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DrawOptions {
    /// The size of the frame.
    pub viewport: Viewport,
    /// Whether neighbours in the draw order share a draw call.
    pub batching: bool,
    /// Whether what the camera cannot see is left out.
    pub culling: bool,
    /// Whether sprites, meshes and the columns of voxel maps are kept from the frame before.
    pub retention: bool,
    /// Whether colliders, contacts and joints are drawn over the world.
    pub physics: bool,
    /// Whether each cell of a projected map is drawn as a sprite would be.
    pub sprite_per_cell: bool,
}

impl DrawOptions {
    /// The usual way to draw a frame of this size.
    pub fn new(viewport: Viewport) -> Self {
        Self {
            viewport,
            batching: true,
            culling: true,
            retention: true,
            physics: false,
            sprite_per_cell: false,
        }
    }

    /// Returns these options with the drawing of physics outlines turned on or off.
    #[must_use]
    pub fn with_physics(self, physics: bool) -> Self {
        Self { physics, ..self }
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

    /// Draws the world with an occlusion sweep's findings marked over it. A finding that a wall
    /// explains is amber, and any other is red.
    pub fn draw_marked(
        &mut self,
        world: &World,
        sim: &Sim,
        options: DrawOptions,
        findings: &[Finding],
    ) -> Result<&DrawList, DrawError> {
        let view = View::of_camera(world, sim.pan, options)?;
        self.draw_view(world, sim, options, view, findings)
    }

    /// Like [`draw_marked`](Self::draw_marked), but through an eye in place of the world's camera.
    pub fn draw_from(
        &mut self,
        eye: &Eye,
        world: &World,
        sim: &Sim,
        options: DrawOptions,
        findings: &[Finding],
    ) -> Result<&DrawList, DrawError> {
        self.draw_view(world, sim, options, Some(View::of_eye(eye, options)), findings)
    }

    /// The list that it drew last.
    pub fn list(&self) -> &DrawList {
        &self.queue.list
    }

    fn draw_view(
        &mut self,
        world: &World,
        sim: &Sim,
        options: DrawOptions,
        view: Option<View>,
        findings: &[Finding],
    ) -> Result<&DrawList, DrawError> {
        if !options.retention {
            (self.queue, self.sprites, self.meshes, self.maps) = Default::default();
        }
        let Self { queue, sprites: kept, meshes, maps, walkers, typesetter, layout, lighting } =
            self;
        queue.begin(options, world.assets().textures());
        let lights = Lights::of(world);
        let overlay = View::of_overlay(options);
        let (list, seen_through) = (&mut queue.list, view.as_ref().unwrap_or(&overlay));
        (list.lens, list.to_world) = (seen_through.lens, seen_through.to_world());
        list.seconds = sim.seconds();
        let environment = environment(world)?;
        list.clear = environment.map_or(CLEAR, |environment| environment.background);
        (list.grade, list.bloom, list.blur) = environment
            .map_or_else(Default::default, |effects| {
                (effects.post_process.into(), effects.bloom.into(), effects.blur())
            });
        if view.is_none() {
            list.meshes.lighting = Default::default();
        }
        let centre = list.to_world.translation.truncate();
        match lights {
            Some(lights) => lights.fill(centre, list.seconds, &mut list.lighting, lighting),
            None => list.lighting = Default::default(),
        }
        queue.is_lit = lights.is_some();
        if let Some(view) = &view {
            meshes.draw((world, sim), environment, view, queue)?;
            walkers.begin(world, view);
            // A deck reorders the sprites of whatever is under it.
            kept.update(world, view, !walkers.has_covered(), queue);
            maps.draw((world, sim), view, queue)?;
            projected::draw(world, sim, view, options.sprite_per_cell, queue)?;
            sprites::draw((world, sim), kept.loose(), view, walkers, queue)?;
            shadows::draw(world, sim, view, queue)?;
            tilemaps::draw(world, view, queue)?;
            volumes::draw(world, view, walkers, queue)?;
            flecks::draw(world, sim, view, queue)?;
            shapes::draw_in_world(world, view, queue)?;
            typesetter.draw_in_world(world, view, queue)?;
            volumes::draw_marks(world, view, findings, queue)?;
            if options.physics {
                physics::draw(world, sim, view, queue)?;
            }
        } else if let Some(fleck) = sim.effects.flecks(world).next() {
            return Err(DrawError::MissingWorldCamera(fleck.source));
        }
        let waiting = view.is_some().then(|| Waiting::new(&kept.order, meshes.blended()));
        queue.end_stage(Stage::Transparent, waiting);
        let layout =
            &mut layout.lay_out(world, Screen { viewport: options.viewport, ..sim.screen() });
        overlay::draw_images(world, sim, layout, &overlay, queue)?;
        shapes::draw_on_overlay(world, layout, &overlay, queue)?;
        typesetter.draw_on_overlay(world, layout, &overlay, queue)?;
        queue.end_stage(Stage::Overlay, None);
        typesetter.finish(world, queue);
        Ok(&queue.list)
    }
}

fn environment(world: &World) -> Result<Option<&Environment>, DrawError> {
    let mut all = world.active::<Environment>();
    match (all.next(), all.next()) {
        (Some((first, _)), Some((second, _))) => {
            Err(DrawError::MultipleEnvironments(first, second))
        }
        (only, _) => Ok(only.map(|(_, environment)| environment)),
    }
}

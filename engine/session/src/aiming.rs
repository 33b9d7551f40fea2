//! Finding the pixel that a person would press.

use glam::{DVec2, Vec2};
use gullin_world::{EntityId, Problem, did_you_mean};

use crate::Session;

impl Session {
    /// The pixel of the entity with this id, or else with this name. It is an error if a press there
    /// would not reach it. `share` is how far right and down an element of the overlay to go.
    pub fn aim(&self, target: &str, share: [f64; 2]) -> Result<Vec2, Problem> {
        let (world, entity) = (self.world(), self.find_target(target)?);
        let fail = |cause: &str| Problem::invalid(format!("`{}` {cause}", world.label(entity)));
        if let Some(switch) = world.with_ancestors(entity).find(|&above| world.is_disabled(above)) {
            let note = (switch != entity)
                .then(|| format!("it is under `{}`, which is off", world.label(switch)));
            return Err(note.into_iter().fold(fail("is switched off"), Problem::note));
        }
        self.game.laid_out(|layout| {
            if layout.is_element(entity) {
                return layout.reach(entity, share.into());
            }
            let pose = world.world_transform(entity).unwrap_or_default();
            let place = gullin_draw::project(world, self.sim(), pose.position.as_dvec3());
            let place: Option<DVec2> = place.map_err(|error| error.explain(world))?;
            layout.reach_at(
                entity,
                place.ok_or_else(|| {
                    fail("is off screen").note("no camera has it between its `near` and its `far`")
                })?,
            )
        })
    }

    /// The widget that would take a press at a pixel.
    pub fn widget_at(&self, pixel: Vec2) -> Option<EntityId> {
        self.game.laid_out(|layout| layout.widget_at(pixel))
    }

    /// The middle of each widget that is showing and is not disabled.
    pub fn widget_pixels(&self) -> Vec<Vec2> {
        self.game.laid_out(|layout| layout.widget_pixels())
    }

    /// Each element of the overlay that is showing, with the pixels of its four corners.
    pub fn layout_boxes(&self) -> Vec<(EntityId, [Vec2; 4])> {
        let (world, screen) = (self.world(), self.sim().screen());
        self.game.laid_out(|layout| {
            let elements: Vec<_> = world
                .in_scene()
                .filter(|&entity| world.is_active(entity) && layout.is_element(entity))
                .collect();
            let corners = |entity| {
                let placed = layout.place(entity);
                let [x, y] = placed.axes();
                let corner = |[across, up]: [f64; 2]| {
                    placed.centre + x * placed.size.x * across + y * placed.size.y * up
                };
                (
                    entity,
                    [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]]
                        .map(|side| screen.to_pixels(corner(side)).as_vec2()),
                )
            };
            elements.into_iter().map(corners).collect()
        })
    }

    /// Whether text that was typed now would reach a field, counting one that is about to take the focus.
    pub fn would_take_text(&self) -> bool {
        if self.sim().ui.is_typing(self.world()) {
            return true;
        }
        let (mut world, mut sim) = (self.world().clone(), self.sim().clone());
        sim.work_widgets(&mut world, &mut self.game.layout.borrow_mut());
        sim.ui.is_typing(&world)
    }

    fn find_target(&self, target: &str) -> Result<EntityId, Problem> {
        let world = self.world();
        let in_scene = || world.entities().filter(|&entity| world.is_in_scene(entity));
        let named = || in_scene().filter(|&entity| world.name(entity) == Some(target));
        if let Some(entity) = world.by_scene_id(target) {
            return Ok(entity);
        }
        match named().filter(|&entity| world.is_active(entity)).collect::<Vec<_>>()[..] {
            [entity] => Ok(entity),
            [first, second, ..] => Err(Problem::invalid(format!(
                "`{}` and `{}` both have the name `{target}`",
                world.label(first),
                world.label(second)
            ))
            .help("name one by its id")),
            [] => named().next().ok_or_else(|| {
                let known = in_scene()
                    .flat_map(|entity| [world.name(entity), world.scene_id(entity)])
                    .flatten();
                Problem::invalid(format!("no entity has the id or the name `{target}`"))
                    .maybe_help(did_you_mean(target, known))
            }),
        }
    }
}

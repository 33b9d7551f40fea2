//! A view of a small scene that is only for looking at, such as one with just a model in it.

use std::rc::Rc;

use egui::{Color32, Sense, Ui};
use glam::DVec2;
use gullin_draw::{DrawOptions, Drawer};
use gullin_session::Session;

use super::{SceneCamera, Sight, navigate, picking};
use crate::graphics::{Canvas, Graphics, WHOLE, viewport_of};
use crate::theme;

pub(crate) struct Viewer {
    canvas: Canvas,
    drawer: Drawer,
    camera: SceneCamera,
    drawn: Option<Sight>,
}

impl Viewer {
    pub(crate) fn new(graphics: &Rc<Graphics>) -> Self {
        Self {
            canvas: Canvas::new(graphics),
            drawer: Drawer::default(),
            camera: SceneCamera::flat(DVec2::ZERO, 2.0),
            drawn: None,
        }
    }

    /// `is_new` says that the scene is not the one that was shown last, and so must be framed.
    pub(crate) fn ui(&mut self, ui: &mut Ui, session: &Session, is_new: bool) {
        let (response, painter) = ui.allocate_painter(ui.available_size().floor(), Sense::drag());
        let Some(viewport) = viewport_of(response.rect, ui.ctx()) else { return };
        let (world, sim, mut options) =
            (session.world(), session.sim(), DrawOptions::new(viewport));
        options.culling = false;
        if is_new {
            (self.camera, self.drawn) = (SceneCamera::of(world), None);
            let list = self.drawer.draw_from(
                &self.camera.sight(response.rect, viewport).eye,
                world,
                sim,
                options,
                &[],
            );
            if let Some(bounds) = list.ok().and_then(|list| picking::world_bounds(list, |_| true)) {
                self.camera.frame(bounds, response.rect);
            }
        }
        navigate(ui, &response, &mut self.camera);
        let sight = self.camera.sight(response.rect, viewport);
        if self.drawn != Some(sight) {
            let list = self.drawer.draw_from(&sight.eye, world, sim, options, &[]);
            if let Err(fault) = self.canvas.draw(list, world) {
                return theme::error(ui, fault);
            }
            self.drawn = Some(sight);
        }
        if let Some(texture) = self.canvas.texture() {
            painter.image(texture, response.rect, WHOLE, Color32::WHITE);
        }
    }
}

//! Keeping a running game's styles up to date.

use gullin_sim::{InputEvent, Styles, Stylesheets};

use super::Game;

impl Game {
    /// Reads the project's stylesheets. If they have changed, all that the old ones wrote is taken out.
    pub(crate) fn load_styles(&mut self) {
        let (sheets, problems) = Stylesheets::load(self.world.assets().source());
        self.report_new(problems);
        if !sheets.is_same_as(self.sim.styles.sheets()) {
            self.world.remove_styles();
            self.sim.styles = Styles::new(sheets);
        }
    }

    pub(crate) fn apply_styles(&mut self) {
        for problem in self.sim.apply_styles(&mut self.world) {
            let place = problem.place().map(ToString::to_string).unwrap_or_default();
            self.report_once(place + problem.message(), problem);
        }
    }

    /// Applies the styles again if something between two steps has changed what they depend on.
    pub(crate) fn refresh_styles(&mut self) {
        if self.sim.are_styles_stale(&self.world) {
            self.apply_styles();
        }
    }

    /// Records an input event. A new size of screen is styled at once, so that it can be drawn.
    pub(crate) fn feed(&mut self, event: &InputEvent) {
        let ratio = self.sim.pixel_ratio;
        self.sim.feed(event);
        if matches!(event, InputEvent::Viewport(_) | InputEvent::PixelRatio(_)) {
            // A settled value stays when its `@media` stops holding. But nobody saw the size that a
            // game has before its window opens, or between a new size and the ratio that goes with it.
            if self.sim.steps == 0 || self.sim.pixel_ratio != ratio {
                self.world.remove_styles();
                self.sim.styles.start_again();
            }
            self.refresh_styles();
        }
    }
}

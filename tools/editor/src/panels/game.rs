//! The Game view: the scene through its own camera, and where the game is played.

use std::rc::Rc;
use std::time::Instant;

use egui::{Color32, CursorGrab, EventFilter, Response, Sense, Slider, Ui, ViewportCommand, vec2};
use gullin_draw::{DrawOptions, Drawer};
use gullin_frame::Viewport;
use gullin_sim::InputEvent;

use crate::graphics::{Canvas, Graphics, WHOLE, fitted, viewport_of};
use crate::play::Play;
use crate::play::input::GameArea;
use crate::theme;
use crate::workspace::{NewFile, Workspace};

/// The sizes that the game can be given, whatever the size of the panel.
const SIZES: [[u32; 2]; 4] = [[640, 360], [1280, 720], [1920, 1080], [360, 640]];

pub(crate) struct GameView {
    canvas: Canvas,
    drawer: Drawer,
    /// With none, the game fills the panel.
    size: Option<[u32; 2]>,
    /// The revision and the size that the canvas shows.
    drawn: Option<(u64, Viewport)>,
    fault: Option<String>,
    /// Whether the view has the keyboard in this frame of the editor.
    has_keyboard: bool,
    /// Whether it had the keyboard in the frame before.
    pub(crate) had_keyboard: bool,
    is_pointer_locked: bool,
}

impl GameView {
    pub(super) fn new(graphics: &Rc<Graphics>) -> Self {
        let (canvas, drawer) = (Canvas::new(graphics), Drawer::default());
        Self {
            canvas,
            drawer,
            size: None,
            drawn: None,
            fault: None,
            has_keyboard: false,
            had_keyboard: false,
            is_pointer_locked: false,
        }
    }

    pub(super) fn ui(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        if workspace.session().is_none() {
            return super::explain_no_scene(ui, workspace);
        }
        ui.horizontal(|ui| self.toolbar(ui, workspace));
        let area = ui.available_rect_before_wrap();
        let Some(wanted) = self.size.map_or(viewport_of(area, ui.ctx()), |[width, height]| {
            Viewport::new(width, height).ok()
        }) else {
            return;
        };
        if std::mem::replace(&mut workspace.game_viewport, wanted) != wanted
            && let Some(play) = workspace.play.as_mut().filter(|play| play.is_of_scene())
        {
            play.host.input_mut().push(InputEvent::Viewport(wanted));
        }
        let viewport = workspace.play.as_ref().map_or(wanted, |play| play.shown().sim().viewport);
        let rect = fitted(vec2(viewport.width() as f32, viewport.height() as f32), area);
        let response = ui.interact(rect, ui.scope_id().with("frame"), Sense::click_and_drag());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Game view"));
        if let Some(play) =
            workspace.play.as_mut().filter(|play| play.is_running() && !play.host.is_autoplaying())
        {
            self.take_input(ui, &response, play, viewport);
        }
        // The step comes between the input and the picture, so that a key shows in the frame that it is pressed in.
        workspace.advance_play();
        self.draw(workspace, viewport);
        ui.painter().rect_filled(area, 0.0, theme::BACKDROP);
        match (&self.fault, self.canvas.texture()) {
            (None, Some(texture)) => drop(ui.painter().image(texture, rect, WHOLE, Color32::WHITE)),
            (fault, _) => theme::error(ui, fault.as_deref().unwrap_or_default()),
        }
        if self.has_keyboard {
            ui.painter().rect_stroke(rect, 0.0, (1.0, theme::ACCENT), egui::StrokeKind::Inside);
        }
    }

    fn toolbar(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let words = |size: Option<[u32; 2]>| {
            size.map_or("Fill the panel".to_owned(), |[width, height]| format!("{width}×{height}"))
        };
        let menu = ui.menu_button(words(self.size), |ui| {
            for size in [None].into_iter().chain(SIZES.map(Some)) {
                ui.selectable_value(&mut self.size, size, words(size));
            }
        });
        menu.response.accessible_name("Size of the game");
        let Some(play) = &mut workspace.play else {
            ui.weak("Press F5 to play.");
            return;
        };
        let recording = play.require_recording().map_err(|problem| problem.summary());
        let button = |ui: &mut Ui, name: &str, doc: &str| {
            let button =
                ui.add_enabled(recording.is_ok(), egui::Button::new(name)).on_hover_text(doc);
            button.on_disabled_hover_text(recording.clone().err().unwrap_or_default()).clicked()
        };
        let saves = button(
            ui,
            "Save as test…",
            "Writes what has been played, up to this frame, as a scenario with its goldens.",
        );
        if button(
            ui,
            "Mark golden",
            "Gives the scenario a golden of the latest frame, besides the one at its end.",
        ) {
            play.host.mark();
            workspace.console.say(format!(
                "The recording gets a golden at frame {}.",
                play.host.session().frame()
            ));
        }
        let (latest, kept) = (play.host.session().frame(), play.host.steps_kept());
        let mut frame = latest - play.steps_ago().min(latest);
        ui.spacing_mut().slider_width = (ui.available_width() - 110.0).max(30.0);
        let slider = Slider::new(&mut frame, latest.saturating_sub(kept)..=latest)
            .prefix("frame ")
            .update_while_editing(false)
            .smart_aim(false);
        if ui
            .name_inputs("Frame", |ui| ui.add_enabled(!play.host.is_autoplaying(), slider))
            .changed()
        {
            play.scrub(latest - frame);
            workspace.touch();
        }
        if saves {
            workspace.ask_name(NewFile::Scenario);
        }
    }

    fn draw(&mut self, workspace: &Workspace, viewport: Viewport) {
        let wanted = Some((workspace.revision, viewport));
        let Some(session) = workspace.session().filter(|_| self.drawn != wanted) else { return };
        let started = Instant::now();
        let list = self.drawer.draw(session.world(), session.sim(), DrawOptions::new(viewport));
        let drawn = self.canvas.draw(list, session.world());
        (self.drawn, self.fault) = (wanted, drawn.err());
        if let Some(play) = workspace.play.as_ref().filter(|play| play.is_running()) {
            play.profiler.borrow_mut().note_draw(started.elapsed());
        }
    }

    fn take_input(&mut self, ui: &Ui, response: &Response, play: &mut Play, viewport: Viewport) {
        if std::mem::take(&mut play.wants_keyboard)
            || response.is_pointer_button_down_on()
            || self.is_pointer_locked
        {
            response.request_focus();
        }
        self.has_keyboard = response.has_focus();
        if self.has_keyboard {
            let all = EventFilter {
                tab: true,
                horizontal_arrows: true,
                vertical_arrows: true,
                escape: true,
            };
            ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, all));
        }
        let has_pointer = response.contains_pointer() || response.is_pointer_button_down_on();
        let area = GameArea {
            rect: response.rect,
            size: viewport.size().as_vec2(),
            has_keyboard: self.has_keyboard,
            has_pointer,
        };
        let (events, frees) = ui.input(|input| {
            (input.raw.events.clone(), input.key_pressed(egui::Key::Escape) || !input.focused)
        });
        for event in &events {
            area.forward(event, play.host.input_mut());
        }
        let wanted = play
            .host
            .take_pointer_lock_request()
            .filter(|&locks| !locks || has_pointer && self.has_keyboard);
        if let Some(locks) = if frees { Some(false) } else { wanted } {
            self.lock_pointer(ui.ctx(), Some(play), locks);
        }
    }

    fn lock_pointer(&mut self, context: &egui::Context, play: Option<&mut Play>, locks: bool) {
        if std::mem::replace(&mut self.is_pointer_locked, locks) == locks {
            return;
        }
        // macOS can only lock a pointer, and X11 can only confine one.
        let grab =
            if cfg!(target_os = "macos") { CursorGrab::Locked } else { CursorGrab::Confined };
        context.send_viewport_cmd(ViewportCommand::CursorGrab(if locks {
            grab
        } else {
            CursorGrab::None
        }));
        context.send_viewport_cmd(ViewportCommand::CursorVisible(!locks));
        if let Some(play) = play {
            play.host.input_mut().push(InputEvent::PointerLocked(locks));
        }
    }

    /// Call it once the panels have been shown. A game that is hidden, paused or stopped, or that has
    /// lost the keyboard, lets go of its keys and of the pointer.
    pub(crate) fn end_frame(&mut self, workspace: &mut Workspace) {
        let has_keyboard = std::mem::take(&mut self.has_keyboard);
        if std::mem::replace(&mut self.had_keyboard, has_keyboard) && !has_keyboard {
            self.lock_pointer(&workspace.context, workspace.play.as_deref_mut(), false);
            if let Some(play) = &mut workspace.play {
                play.host.input_mut().focus_lost();
            }
        }
    }
}

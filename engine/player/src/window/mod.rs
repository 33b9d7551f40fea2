//! The window, and the loop that keeps it going.

mod events;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use gullin_disk::{FileSaves, FolderWatch};
use gullin_draw::{DrawOptions, Drawer};
use gullin_host::{Host, Keeping, Launcher, Outcome};
use gullin_render::{OpenError, Presenter};
use gullin_session::Session;
use gullin_sim::InputEvent;
use gullin_world::Problem;
use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalSize, Size};
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{CursorGrabMode, Window, WindowId};

use crate::costs::Costs;
use crate::gamepads::Gamepads;
use crate::sound::Sound;
use crate::{Settings, keys};

/// How long to wait before drawing again, after a frame that did not reach the window.
const RETRY: Duration = Duration::from_millis(250);

/// How play ended.
#[derive(Debug)]
#[non_exhaustive]
pub struct Ending {
    /// Whether there were errors, and what was recorded.
    pub outcome: Outcome,
    /// Whether the system is ending the process, so that [`play`] will not return. The exit
    /// status will be 0, unless the caller exits first.
    pub ends_process: bool,
}

/// Why there is no window.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PlayError {
    /// There is no display, or it refused one.
    #[error(
        "cannot open a window: {0}\nPlaying needs a desktop; on Linux, that is X11 or XWayland, with libxkbcommon-x11. `gullin capture` needs none."
    )]
    Window(String),
    /// No adapter can draw to it.
    #[error(transparent)]
    Adapter(#[from] OpenError),
}

/// Plays a game in a window until that is closed. Call it once, on the main thread.
///
/// It calls `conclude` however play ends, once the window has closed. That includes a Quit from
/// the menu or the Dock on macOS, after which this function does not return.
pub fn play<T>(
    session: Session,
    launcher: &mut dyn Launcher,
    mut settings: Settings,
    conclude: impl FnOnce(Ending) -> T,
) -> Result<T, PlayError> {
    let watch = FolderWatch::of_assets(&settings.watched, settings.read_at);
    // winit panics where a library that it loads is missing.
    let events = catch_unwind(EventLoop::new)
        .map_err(|_| PlayError::Window("a library is missing".to_owned()))?;
    let events = events.map_err(|error| {
        PlayError::Window(error.to_string().rsplit(": ").next().unwrap_or_default().to_owned())
    })?;
    let mut conclusion = None;
    let keeping = std::mem::take(&mut settings.keeping);
    let records = matches!(keeping, Keeping::Recording);
    let mut host = Host::new(session, launcher, Sound::open(), settings.saves.take(), keeping);
    let mut app = App {
        gamepads: Gamepads::open().map_err(|problem| host.report(problem)).ok(),
        records,
        host,
        settings,
        watch,
        conclude: Some(Box::new(|ending| conclusion = Some(conclude(ending)))),
        is_closing: false,
        retry_at: None,
        screen: None,
        failure: None,
        drawer: Drawer::default(),
        costs: Costs::default(),
        shows_costs: false,
        clipboard: None,
        has_focus: false,
        echo: None,
        last_frame: Instant::now(),
        stepping: Duration::ZERO,
    };
    // Whatever goes wrong with the window, what has been played is kept.
    let fault = match catch_unwind(AssertUnwindSafe(|| events.run_app(&mut app))) {
        Ok(result) => result.err().map(|error| error.to_string()),
        Err(_) => Some("Gullin panicked; please report this, with the message above".to_owned()),
    };
    if let Some(cause) = fault {
        app.host.report(Problem::invalid(format!("the window has closed: {cause}")));
        app.end(false);
    }
    let failure = app.failure.take();
    drop(app);
    conclusion.ok_or_else(|| {
        failure.unwrap_or_else(|| PlayError::Window("it closed without a word".to_owned()))
    })
}

struct App<'a> {
    host: Host<'a, FileSaves>,
    settings: Settings,
    watch: FolderWatch,
    /// The callback that writes what should be kept. It is called once, when play ends.
    conclude: Option<Box<dyn FnOnce(Ending) + 'a>>,
    /// Whether the loop has been asked to end.
    is_closing: bool,
    /// When to draw again, if the last frame did not reach the window.
    retry_at: Option<Instant>,
    records: bool,
    gamepads: Option<Gamepads>,
    screen: Option<Screen>,
    failure: Option<PlayError>,
    drawer: Drawer,
    costs: Costs,
    shows_costs: bool,
    /// The clipboard. On X11, copied text lasts only as long as this value does.
    clipboard: Option<arboard::Clipboard>,
    has_focus: bool,
    /// The motion whose repeat is still to come. X11 sends each motion twice while the mouse is
    /// captured.
    echo: Option<(f64, f64)>,
    last_frame: Instant,
    /// The time spent on steps since the last frame was drawn.
    stepping: Duration,
}

struct Screen {
    presenter: Presenter,
    window: Arc<Window>,
    title: String,
    takes_text: bool,
}

impl ApplicationHandler for App<'_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.screen.is_none() {
            self.failure = self.open(events).err();
        }
    }

    fn suspended(&mut self, _: &ActiveEventLoop) {
        self.set_lock(false);
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        self.handle_window(event);
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let DeviceEvent::MouseMotion { delta: (x, y) } = event
            && self.host.input().is_pointer_locked()
            && self.echo.take() != Some((x, y))
        {
            self.echo = cfg!(all(unix, not(target_vendor = "apple"))).then_some((x, y));
            self.host.input_mut().push(InputEvent::PointerMotion(glam::DVec2::new(x, y).as_vec2()));
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        if self.failure.is_some()
            || self.host.is_closed()
            || self.settings.quit.load(Ordering::Relaxed)
        {
            self.is_closing = true;
            return events.exit();
        }
        if let Some(gamepads) = &mut self.gamepads {
            gamepads.poll(self.host.input_mut());
        }
        let is_reloading = !self.host.is_autoplaying() && self.watch.has_settled();
        if is_reloading {
            self.host.reload();
        }
        let now = Instant::now();
        let steps = self.host.advance(now - std::mem::replace(&mut self.last_frame, now));
        self.stepping += now.elapsed();
        let redraws = match self.retry_at {
            Some(time) => now >= time,
            None => is_reloading || steps > 0,
        };
        self.update_window(redraws);
        events.set_control_flow(ControlFlow::WaitUntil(now + self.host.until_next_step()));
    }

    /// After a Quit from the menu or the Dock, macOS ends the process as soon as this returns.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.end(cfg!(target_os = "macos") && !self.is_closing);
    }
}

impl App<'_> {
    /// Closes the window, writes the save and hands over what was recorded.
    fn end(&mut self, ends_process: bool) {
        self.screen = None;
        if self.failure.is_none()
            && let Some(conclude) = self.conclude.take()
        {
            conclude(Ending { outcome: self.host.finish(), ends_process });
        }
    }

    fn open(&mut self, events: &ActiveEventLoop) -> Result<(), PlayError> {
        let own = self.host.session().sim().viewport;
        let size: Size = match self.settings.size {
            Some(size) => LogicalSize::new(size.width(), size.height()).into(),
            None => PhysicalSize::new(own.width(), own.height()).into(),
        };
        let wanted =
            Window::default_attributes().with_title(&self.settings.title).with_inner_size(size);
        let window = Arc::new(
            events.create_window(wanted).map_err(|error| PlayError::Window(error.to_string()))?,
        );
        let presenter = Presenter::open(&window)?;
        self.host.show_status(format!("playing on {}; {}", presenter.adapter(), keys::HELP));
        let size = window.inner_size();
        self.screen = Some(Screen {
            presenter,
            window,
            title: self.settings.title.clone(),
            takes_text: false,
        });
        self.handle_window(WindowEvent::Resized(size));
        self.last_frame = Instant::now();
        Ok(())
    }

    /// Brings the pointer lock, the clipboard and the window's title up to date with the game.
    fn update_window(&mut self, redraws: bool) {
        if let Some(wanted) = self.host.take_pointer_lock_request() {
            self.set_lock(wanted);
        }
        if let Some(text) = self.host.take_copied_text()
            && let Some(clipboard) = self.clipboard()
        {
            _ = clipboard.set_text(&*text);
        }
        let (Some(screen), host) = (&mut self.screen, &self.host) else { return };
        let mut title = self.settings.title.clone();
        for (applies, note) in [
            (host.is_autoplaying(), " (scenario)"),
            (!host.is_autoplaying() && self.records, " (recording)"),
            (host.is_paused(), " (paused)"),
            (host.is_reload_refused(), " (not reloaded: see the terminal)"),
        ] {
            if applies {
                title += note;
            }
        }
        if let Some(note) = self.settings.shipped.as_ref().map(|shipped| shipped.note.get())
            && !note.is_empty()
        {
            title += &format!(" ({note})");
        }
        if std::mem::replace(&mut screen.title, title) != screen.title {
            screen.window.set_title(&screen.title);
        }
        let is_typing = host.session().sim().ui.is_typing(host.session().world());
        if std::mem::replace(&mut screen.takes_text, is_typing) != is_typing {
            screen.window.set_ime_allowed(is_typing);
        }
        if redraws {
            screen.window.request_redraw();
        }
    }

    /// X11 can only confine the cursor, which does as well since motion is read from the device.
    fn set_lock(&mut self, wanted: bool) {
        let Some(Screen { window, .. }) = &self.screen else { return };
        let grab = |mode| window.set_cursor_grab(mode).is_ok();
        let is_locked = wanted
            && self.has_focus
            && (grab(CursorGrabMode::Locked) || grab(CursorGrabMode::Confined));
        if is_locked != self.host.input().is_pointer_locked() {
            if !is_locked {
                grab(CursorGrabMode::None);
            }
            window.set_cursor_visible(!is_locked);
            self.host.input_mut().push(InputEvent::PointerLocked(is_locked));
        }
    }

    fn clipboard(&mut self) -> Option<&mut arboard::Clipboard> {
        if self.clipboard.is_none() {
            let opened = arboard::Clipboard::new();
            self.clipboard = opened
                .map_err(|error| {
                    self.host
                        .report(Problem::warning(format!("the clipboard cannot be used: {error}")))
                })
                .ok();
        }
        self.clipboard.as_mut()
    }

    /// A frame that cannot be drawn leaves the last one showing.
    fn draw(&mut self) {
        let (Some(Screen { presenter, window, .. }), session) =
            (&mut self.screen, self.host.session())
        else {
            return;
        };
        let (size, started) = (<[u32; 2]>::from(window.inner_size()), Instant::now());
        if size.contains(&0) || self.host.is_closed() {
            return;
        }
        let list = self.drawer.draw(
            session.world(),
            session.sim(),
            DrawOptions::new(session.sim().viewport),
        );
        let drawing = started.elapsed();
        self.retry_at = None;
        let shown = list.map_err(|error| error.explain(session.world())).and_then(|list| {
            let with_costs = self.shows_costs.then(|| self.costs.over(list, session));
            window.pre_present_notify();
            let presented = presenter.present(with_costs.as_ref().unwrap_or(list), size);
            if presenter.needs_another_frame() {
                self.retry_at = Some(Instant::now() + RETRY);
            }
            presented.map_err(|error| {
                let problem = Problem::invalid(error.to_string());
                // The game is not at fault while a driver restarts.
                if presenter.needs_another_frame() { problem.into_warning() } else { problem }
            })
        });
        self.costs.note([std::mem::take(&mut self.stepping), drawing, started.elapsed() - drawing]);
        if let Err(problem) = shown {
            self.host.report(problem);
        }
    }
}

//! The classes that the page's scripts call. `page/player.d.ts` gives their types.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use gullin_draw::DrawOptions;
use gullin_frame::Viewport;
use gullin_host::{Host, Keeping, Shipped, file_stem, start_shipped};
use gullin_project::{Bundle, Ledger, ReportSettings};
use gullin_sim::SaveKeeper;
use gullin_sim::ui::LayoutCache;
use gullin_world::FileKind;
use js_sys::Promise;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::future_to_promise;
use web_sys::HtmlCanvasElement;

use crate::input::Pads;
use crate::page::{self, PageSpeaker, SaveReport, Saves, Sound};
use crate::screen::{Screen, failure, summary};

/// A game whose files are arriving.
#[wasm_bindgen]
pub struct Download(Bundle);

/// A game that is being played.
#[wasm_bindgen]
pub struct Player {
    pub(crate) host: Rc<RefCell<Host<'static, Saves>>>,
    pub(crate) report: ReportSettings,
    pub(crate) pads: Pads,
    screen: Screen,
    layout: LayoutCache,
}

#[wasm_bindgen]
impl Download {
    /// Begins with the game's ledger.
    #[wasm_bindgen(constructor)]
    pub fn new(ledger: &str) -> Result<Self, JsError> {
        // A panic would otherwise reach the page as a trap with no message.
        std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
        Ok(Self(Bundle::awaiting(Ledger::parse(ledger.as_bytes()).map_err(summary)?)))
    }

    /// Adds one of the files that the ledger lists.
    pub fn add(&mut self, id: &str, bytes: Vec<u8>) -> Result<(), JsError> {
        self.0.add(id, bytes).map_err(summary)
    }

    /// The game's name, as part of a file's name.
    #[wasm_bindgen(js_name = fileStem)]
    pub fn file_stem(&self) -> String {
        file_stem(&self.0.ledger().game.name)
    }
}

#[wasm_bindgen]
impl Player {
    /// Loads a game whose files have all arrived.
    #[wasm_bindgen(constructor)]
    pub fn new(
        download: Download,
        saves: Saves,
        sound: Sound,
        save_report: SaveReport,
        width: u32,
        height: u32,
    ) -> Result<Self, JsError> {
        let (bundle, (saves, save)) = (Arc::new(download.0), SaveKeeper::open(saves));
        let viewport = Viewport::new(width, height).unwrap_or_default();
        let (session, journal) = start_shipped(&bundle, save, viewport).map_err(failure)?;
        let clips = bundle.files().filter(|(id, _)| id.kind() == Some(FileKind::Sound));
        // A page plays one game, for as long as it is open.
        let launcher = Shipped(move |notice| page::show(notice, &save_report));
        let (speaker, keeping) = (PageSpeaker::new(sound, clips), Keeping::Journal(journal.into()));
        Ok(Self {
            host: Rc::new(Host::new(session, launcher, speaker, Some(saves), keeping).into()),
            report: bundle.ledger().game.report.clone(),
            pads: Pads::default(),
            screen: Screen::default(),
            layout: LayoutCache::default(),
        })
    }

    /// Draws to a new canvas from now on, with the backend `webgpu` or `webgl2`.
    pub fn attach(&self, canvas: HtmlCanvasElement, backend: &str) -> Promise {
        self.screen.attach(canvas, backend)
    }

    /// Takes the steps that are due after so much more time, and says how many.
    pub fn advance(&self, milliseconds: f64) -> u32 {
        let elapsed = Duration::try_from_secs_f64(milliseconds / 1000.0).unwrap_or_default();
        self.host.borrow_mut().advance(elapsed) as u32
    }

    /// Shows the game as it is now, unless the last frame is still on its way. It fails if the
    /// device has, and another canvas must then be attached.
    pub fn draw(&self) -> Promise {
        let (host, screen) = (self.host.clone(), self.screen.clone());
        future_to_promise(async move {
            let shown = screen.show(|drawer| {
                let host = host.borrow();
                let (world, sim) = (host.session().world(), host.session().sim());
                let list = drawer.draw(world, sim, DrawOptions::new(sim.viewport));
                list.map_err(|error| error.explain(world))
            });
            if let Some(problem) = shown.await? {
                host.borrow_mut().report(problem);
            }
            Ok(JsValue::UNDEFINED)
        })
    }

    /// The overlay's texts and widgets, as JSON.
    pub fn describe(&mut self) -> String {
        let host = self.host.borrow();
        let (world, sim) = (host.session().world(), host.session().sim());
        let descriptions = self.layout.lay_out(world, sim.screen()).describe(&sim.ui);
        serde_json::to_string(&descriptions).expect("a description's keys are all text")
    }

    /// Whether the widgets have answered to anything in the latest step, or one is being typed in.
    #[wasm_bindgen(js_name = isUiBusy)]
    pub fn is_ui_busy(&self) -> bool {
        let host = self.host.borrow();
        let ui = &host.session().sim().ui;
        ui.is_typing(host.session().world()) || !ui.changed.is_empty() || !ui.pressed.is_empty()
    }

    /// Whether the pointer should now be locked or freed, if the game has asked since the last call.
    #[wasm_bindgen(js_name = takePointerLockRequest)]
    pub fn take_pointer_lock_request(&self) -> Option<bool> {
        self.host.borrow_mut().take_pointer_lock_request()
    }

    /// The text that the game has copied since the last call.
    #[wasm_bindgen(js_name = takeCopiedText)]
    pub fn take_copied_text(&self) -> Option<String> {
        self.host.borrow_mut().take_copied_text().map(|text| text.to_string())
    }

    /// Writes the save now.
    #[wasm_bindgen(js_name = writeSave)]
    pub fn write_save(&self) {
        self.host.borrow_mut().write_save();
    }

    /// Whether the game has quit.
    #[wasm_bindgen(js_name = hasEnded)]
    pub fn has_ended(&self) -> bool {
        self.host.borrow().is_closed()
    }
}

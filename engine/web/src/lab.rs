//! The Particle Lab, for its page's scripts. `page/player.d.ts` gives the types.

use std::cell::RefCell;
use std::rc::Rc;

use gullin_draw::DrawOptions;
use gullin_frame::Viewport;
use gullin_host::{LabPicture, LabSetup, ParticleLab};
use js_sys::Promise;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::future_to_promise;
use web_sys::HtmlCanvasElement;

use crate::screen::{Screen, failure, summary};

/// One emitter on a canvas. A method that fails changes nothing.
#[wasm_bindgen]
pub struct Lab {
    running: Rc<RefCell<ParticleLab>>,
    setup: LabSetup,
    picture: LabPicture,
    screen: Screen,
}

#[wasm_bindgen]
impl Lab {
    /// Starts with the first preset.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Result<Self, JsError> {
        let (setup, picture) = (LabSetup::default(), LabPicture::circle());
        let running = ParticleLab::new(&setup, &picture).map_err(summary)?;
        Ok(Self { running: Rc::new(running.into()), setup, picture, screen: Screen::default() })
    }

    /// The emitter's fields, as JSON.
    pub fn emitter(&self) -> String {
        self.setup.emitter.to_string()
    }

    /// Replaces the emitter with one from JSON.
    #[wasm_bindgen(js_name = setEmitter)]
    pub fn set_emitter(&mut self, text: &str) -> Result<(), JsError> {
        let emitter = ParticleLab::parse(text).map_err(summary)?;
        self.change(LabSetup { emitter, ..self.setup.clone() }, self.picture.clone())
    }

    /// Sets the background in linear light, and how many units are seen from top to bottom.
    #[wasm_bindgen(js_name = setView)]
    pub fn set_view(
        &mut self,
        red: f32,
        green: f32,
        blue: f32,
        height: f32,
    ) -> Result<(), JsError> {
        let setup = LabSetup { background: [red, green, blue], height, ..self.setup.clone() };
        self.change(setup, self.picture.clone())
    }

    /// Has the flecks show an image file or, with no bytes, circles.
    #[wasm_bindgen(js_name = setPicture)]
    pub fn set_picture(&mut self, name: &str, bytes: Option<Vec<u8>>) -> Result<(), JsError> {
        let picture =
            bytes.map_or_else(LabPicture::circle, |bytes| LabPicture::of_file(name, bytes));
        self.change(self.setup.clone(), picture)?;
        self.clear();
        Ok(())
    }

    /// Lets time pass, and says how many flecks are alive.
    pub fn advance(&self, milliseconds: f32) -> usize {
        self.running.borrow_mut().advance(milliseconds / 1000.0);
        self.running.borrow().live()
    }

    /// Throws a handful of flecks at once.
    pub fn burst(&self) {
        self.running.borrow_mut().burst();
    }

    /// Removes every fleck.
    pub fn clear(&self) {
        self.running.borrow_mut().clear();
    }

    /// Draws to a new canvas from now on, with the backend `webgpu` or `webgl2`.
    pub fn attach(&self, canvas: HtmlCanvasElement, backend: &str) -> Promise {
        self.screen.attach(canvas, backend)
    }

    /// Shows the flecks as they are now, in a frame of this size.
    pub fn draw(&self, width: u32, height: u32) -> Promise {
        let (running, screen) = (self.running.clone(), self.screen.clone());
        future_to_promise(async move {
            let options = DrawOptions::new(Viewport::new(width, height).map_err(failure)?);
            let shown = screen.show(|drawer| {
                let lab = running.borrow();
                drawer
                    .draw(lab.world(), lab.sim(), options)
                    .map_err(|error| error.explain(lab.world()))
            });
            shown.await?.map_or(Ok(JsValue::UNDEFINED), |problem| Err(summary(problem).into()))
        })
    }
}

impl Lab {
    fn change(&mut self, setup: LabSetup, picture: LabPicture) -> Result<(), JsError> {
        self.running.borrow_mut().change(&setup, &picture).map_err(summary)?;
        (self.setup, self.picture) = (setup, picture);
        Ok(())
    }
}

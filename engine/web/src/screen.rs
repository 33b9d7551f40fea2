//! The canvas that a game or the Particle Lab is drawn on.

use std::cell::RefCell;
use std::fmt::Display;
use std::rc::Rc;

use gullin_draw::Drawer;
use gullin_frame::DrawList;
use gullin_render::{BrowserBackend, CanvasPresenter, RenderError};
use gullin_world::Problem;
use js_sys::Promise;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::future_to_promise;
use web_sys::HtmlCanvasElement;

/// What it holds is taken out while a frame is being drawn, and is gone once its device has failed.
#[derive(Clone, Default)]
pub(crate) struct Screen(Rc<RefCell<Option<(CanvasPresenter, Drawer)>>>);

impl Screen {
    pub(crate) fn attach(&self, canvas: HtmlCanvasElement, backend: &str) -> Promise {
        let (place, backend) = (self.0.clone(), BrowserBackend::named(backend));
        future_to_promise(async move {
            let presenter = CanvasPresenter::open(canvas, backend).await.map_err(failure)?;
            place.replace(Some((presenter, Drawer::default())));
            Ok(JsValue::UNDEFINED)
        })
    }

    /// Shows a frame, unless the last is still on its way. It fails if the device has. A frame that
    /// cannot be drawn leaves the last one showing, and its problem is returned.
    pub(crate) async fn show(
        &self,
        draw: impl FnOnce(&mut Drawer) -> Result<&DrawList, Problem>,
    ) -> Result<Option<Problem>, JsError> {
        let Some((mut presenter, mut drawer)) = self.0.take() else { return Ok(None) };
        let problem = match draw(&mut drawer) {
            Ok(list) => match presenter.present(list).await {
                Err(error @ RenderError::Device(_)) => return Err(failure(error)),
                other => other.err().map(|error| Problem::invalid(error.to_string())),
            },
            Err(problem) => Some(problem),
        };
        self.0.replace(Some((presenter, drawer)));
        Ok(problem)
    }
}

pub(crate) fn failure(cause: impl Display) -> JsError {
    JsError::new(&cause.to_string())
}

pub(crate) fn summary(problem: Problem) -> JsError {
    failure(problem.summary())
}

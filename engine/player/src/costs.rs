//! What frames cost, drawn over them.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use glam::DVec3;
use gullin_frame::{
    Batch, DrawList, FinishId, Geometry, Part, Quad, Source, Stage, Texture, TextureId,
};
use gullin_session::Session;

use crate::letters::is_inked;

/// The panel's width in dots, which is also how many frames it plots.
const WIDTH: usize = 72;
/// The plot's height, at one dot to a millisecond.
const PLOT: usize = 20;
const LINE: usize = 7;
const PHASES: [(&str, [u8; 4]); 3] =
    [("STEP", [255, 196, 64, 255]), ("DRAW", [96, 220, 128, 255]), ("RENDER", [96, 176, 255, 255])];

/// How long each phase of the latest frames took.
#[derive(Default)]
pub(crate) struct Costs(VecDeque<[Duration; 3]>);

impl Costs {
    pub(crate) fn note(&mut self, phases: [Duration; 3]) {
        self.0.push_front(phases);
        self.0.truncate(WIDTH);
    }

    /// A frame with the panel at its top left.
    pub(crate) fn over(&self, list: &DrawList, session: &Session) -> DrawList {
        let (panel, mut list) = (self.panel(list, session), list.clone());
        let dot = f64::from((list.viewport.height() / 240).max(1)) * 2.0 / list.viewport.size().y;
        let corner = DVec3::new(-list.viewport.aspect(), 1.0, 0.0);
        let sides = [
            corner,
            DVec3::X * dot * f64::from(panel.width()),
            DVec3::NEG_Y * dot * f64::from(panel.height()),
        ];
        let (texture, position) = (TextureId(list.textures.len() as u32), list.order.len());
        list.order.push(list.quads.len() as u32);
        list.quads.push(Quad::new(
            Source { entity: 0, part: Part::Mark },
            sides,
            texture,
            panel.whole(),
        ));
        list.textures.push(Arc::new(panel));
        list.batches.push(Batch {
            stage: Stage::Overlay,
            geometry: Geometry::FlatQuads,
            texture,
            finish: FinishId::default(),
            items: position..position + 1,
        });
        list
    }

    fn panel(&self, list: &DrawList, session: &Session) -> Texture {
        let milliseconds = |time: Duration| time.as_secs_f64() * 1000.0;
        let times = PHASES.iter().enumerate().map(|(at, (name, colour))| {
            let mean = milliseconds(self.0.iter().map(|frame| frame[at]).sum())
                / self.0.len().max(1) as f64;
            (format!("{name:<8}{mean:>7.2} MS"), *colour)
        });
        let counts = [
            ("FRAME", session.frame() as usize),
            ("CALLS", list.batches.len()),
            ("QUADS", list.order.len()),
            ("CULLED", list.culled),
            ("ENTITIES", session.world().entities().count()),
            ("FLECKS", session.sim().effects.flecks(session.world()).count()),
        ];
        let lines: Vec<_> = times
            .chain(counts.map(|(name, count)| (format!("{name:<8}{count:>7}"), [255; 4])))
            .collect();
        let bottom = lines.len() * LINE + PLOT;
        let colour_at = |x: usize, y: usize| match lines.get(y / LINE) {
            Some((line, colour)) => is_inked(line, x, y % LINE).then_some(*colour),
            None => {
                let (phases, height) =
                    (self.0.get((WIDTH - 1).checked_sub(x)?)?, bottom.checked_sub(y)? as f64);
                let top_of = |count| milliseconds(phases[..=count].iter().sum());
                (0..PHASES.len()).find(|&phase| height < top_of(phase)).map(|phase| PHASES[phase].1)
            }
        };
        Texture::from_fn("costs", WIDTH as u32 + 4, bottom as u32 + 5, |x, y| {
            let inside = x.checked_sub(2).zip(y.checked_sub(2));
            inside.and_then(|(x, y)| colour_at(x as usize, y as usize)).unwrap_or([0, 0, 0, 245])
        })
    }
}

//! Cutting a frame's draws into passes, and a heavy frame's passes into submissions.

use std::ops::Range;

use gullin_frame::Stage;

use crate::RenderError;
use crate::pace::Pace;
use crate::passes::{Draw, Items, Passes, begin};

/// Records the draws of one section of a frame.
pub(crate) struct Recorder<'a, 'clock> {
    passes: &'a Passes<'a>,
    origin: [u32; 2],
    pub(crate) encoder: wgpu::CommandEncoder,
    /// The frame's clock. Without one, the section is a single submission.
    pace: Option<&'a mut Pace<'clock>>,
    /// The work recorded since the last submission, in plain pixels.
    work: f64,
    /// The pixels covered by the draws that have not been recorded yet.
    pixels_to_go: f64,
}

/// What a run of passes draws into.
pub(crate) struct Canvas<'a> {
    view: &'a wgpu::TextureView,
    depth: Option<&'a wgpu::TextureView>,
    /// What the next pass begins with.
    load: wgpu::LoadOp<wgpu::Color>,
    depth_load: wgpu::LoadOp<f32>,
    /// The draws of that pass, and how many instances they have.
    draws: Vec<Draw>,
    instances: u32,
}

impl<'a> Canvas<'a> {
    pub(crate) fn new(
        view: &'a wgpu::TextureView,
        load: wgpu::LoadOp<wgpu::Color>,
        depth: Option<&'a wgpu::TextureView>,
    ) -> Self {
        let depth_load = wgpu::LoadOp::Clear(1.0);
        Self { view, depth, load, depth_load, draws: Vec::new(), instances: 0 }
    }

    fn add(&mut self, draw: Draw) {
        self.instances += draw.instances.len() as u32;
        self.draws.push(draw);
    }
}

impl<'a, 'clock> Recorder<'a, 'clock> {
    pub(crate) fn new(
        passes: &'a Passes<'a>,
        origin: [u32; 2],
        pace: Option<&'a mut Pace<'clock>>,
    ) -> Self {
        let encoder = passes.device.create_command_encoder(&Default::default());
        let mut recorder = Self { passes, origin, encoder, pace, work: 0.0, pixels_to_go: 0.0 };
        if recorder.pace.is_some() && recorder.is_surely_light() {
            recorder.pace = None;
        }
        if recorder.pace.is_some() {
            let mut work = 0.0;
            for draw in &passes.draws {
                let pixels: f64 = recorder.pixels_of(draw, draw.instances.clone()).sum();
                recorder.pixels_to_go += pixels;
                work += pixels * draw.weight;
            }
            // Most frames fit in one submission, and need not be measured again.
            recorder.pace.take_if(|_| work <= passes.submission_work);
        }
        recorder
    }

    /// Whether the section fits in one submission, as far as that can be told without reading every
    /// flat quad.
    fn is_surely_light(&self) -> bool {
        let (mut others, mut heaviest_flat) = (0.0, 0.0_f64);
        for draw in &self.passes.draws {
            if draw.items == Items::Flats {
                heaviest_flat = heaviest_flat.max(draw.weight);
            } else {
                others += self.pixels_of(draw, draw.instances.clone()).sum::<f64>() * draw.weight;
            }
        }
        // A quad that adds light is drawn once more, to clamp it.
        let flats = self.passes.geometry.flats.pixels * (heaviest_flat + 1.0);
        flats + others <= self.passes.submission_work
    }

    /// Records draws into a canvas. It always records at least one pass, so that an empty frame is
    /// cleared.
    pub(crate) async fn draw(
        &mut self,
        mut canvas: Canvas<'_>,
        draws: &[Draw],
    ) -> Result<(), RenderError> {
        for draw in draws {
            let mut rest = draw.instances.clone();
            while !rest.is_empty() {
                if canvas.instances == self.passes.most_a_pass {
                    self.end_pass(&mut canvas, wgpu::StoreOp::Store);
                }
                let room = self.passes.most_a_pass - canvas.instances;
                let offered = rest.start..rest.end.min(rest.start.saturating_add(room));
                let taken = self.take_on(draw, offered);
                if !taken.is_empty() {
                    rest.start = taken.end;
                    canvas.add(Draw { instances: taken, ..draw.clone() });
                } else if self.work > 0.0 {
                    self.submit(&mut canvas).await?;
                } else {
                    self.draw_in_bands(&mut canvas, draw, rest.start).await?;
                    rest.start += 1;
                }
            }
        }
        self.end_pass(&mut canvas, wgpu::StoreOp::Discard);
        Ok(())
    }

    /// Returns as many of the offered instances, from the first, as the current submission has room
    /// for.
    fn take_on(&mut self, draw: &Draw, offered: Range<u32>) -> Range<u32> {
        if self.pace.is_none() {
            return offered;
        }
        let mut taken = offered.start..offered.start;
        for pixels in self.pixels_of(draw, offered) {
            let work = self.work + pixels * draw.weight;
            if work > self.passes.submission_work {
                break;
            }
            self.work = work;
            self.pixels_to_go -= pixels;
            taken.end += 1;
        }
        taken
    }

    /// Draws an instance that is too much for one submission, a few rows of pixels at a time.
    async fn draw_in_bands(
        &mut self,
        canvas: &mut Canvas<'_>,
        draw: &Draw,
        instance: u32,
    ) -> Result<(), RenderError> {
        let instances = instance..instance + 1;
        self.pixels_to_go -= self.pixels_of(draw, instances.clone()).sum::<f64>();
        let [left, top, right, bottom] = self.passes.visible_edges(draw, self.origin);
        let row_work = f64::from(right - left) * draw.weight;
        let rows = ((self.passes.submission_work / row_work) as u32).max(1);
        for first_row in (top..bottom).step_by(rows as usize) {
            let band = [left, first_row, right, bottom.min(first_row + rows)];
            let clip = Some(band.map(|edge| edge as u16));
            canvas.add(Draw { instances: instances.clone(), clip, ..draw.clone() });
            self.work = self.passes.submission_work;
            self.submit(canvas).await?;
        }
        Ok(())
    }

    async fn submit(&mut self, canvas: &mut Canvas<'_>) -> Result<(), RenderError> {
        self.end_pass(canvas, wgpu::StoreOp::Store);
        let Passes { device, queue, .. } = self.passes;
        let next = device.create_command_encoder(&Default::default());
        queue.submit([std::mem::replace(&mut self.encoder, next).finish()]);
        let work = std::mem::take(&mut self.work);
        match &mut self.pace {
            Some(pace) => pace.wait_for_part(device, queue, work, self.pixels_to_go).await,
            None => Ok(()),
        }
    }

    fn end_pass(&mut self, canvas: &mut Canvas<'_>, depth_store: wgpu::StoreOp) {
        let depth_operations = wgpu::Operations { load: canvas.depth_load, store: depth_store };
        let depth = canvas.depth.map(|view| (view, depth_operations));
        let pass = begin(&mut self.encoder, canvas.view, canvas.load, depth);
        self.passes.draw(pass, &canvas.draws, self.origin);
        canvas.draws.clear();
        canvas.instances = 0;
        canvas.load = wgpu::LoadOp::Load;
        canvas.depth_load = wgpu::LoadOp::Load;
    }

    /// For each of these instances, about the most pixels that it covers in the section.
    fn pixels_of(&self, draw: &Draw, instances: Range<u32>) -> impl Iterator<Item = f64> + use<'a> {
        let [left, top, right, bottom] = self.passes.visible_edges(draw, self.origin);
        let visible = f64::from(right - left) * f64::from(bottom - top);
        let (geometry, items) = (self.passes.geometry, draw.items);
        // A band is a part of the frame, so a run of the shadow map must never need bands.
        let most = if draw.stage == Stage::Shadows {
            0.99 * self.passes.submission_work / draw.weight
        } else {
            f64::MAX
        };
        instances.map(move |instance| match items {
            Items::Flats => {
                f64::from(geometry.flats.all[instance as usize].pixels_covered()).min(visible)
            }
            Items::Facets => {
                f64::from(geometry.facets[instance as usize].pixels_covered()).min(visible)
            }
            Items::MeshRuns => geometry.meshes.runs[instance as usize].pixels.min(most),
        })
    }
}

//! What is done to the world before the overlay is drawn: the blur, the grade, and bloom.

use gullin_frame::{Blur, DrawList};
use wgpu::util::DeviceExt;

use crate::passes::cover;
use crate::pipelines::{Pipelines, Screen};
use crate::target::{Layer, Target};

pub(crate) struct Grading<'a> {
    group: wgpu::BindGroup,
    graded: &'a Layer,
    glows: &'a [Layer; 2],
    /// The gathering and the blurring pipelines, and how many blurs there are.
    bloom: Option<([wgpu::RenderPipeline; 2], u32)>,
    compose: wgpu::RenderPipeline,
}

impl<'a> Grading<'a> {
    /// Prepares a frame's grading. It returns `None` if grading would change nothing.
    pub(crate) fn new(
        list: &DrawList,
        target: &'a Target,
        device: &wgpu::Device,
        pipelines: &mut Pipelines,
    ) -> Option<Self> {
        let DrawList { grade, bloom, blur, .. } = *list;
        if !list.has_effects() {
            return None;
        }
        let intensity = if bloom.enabled { bloom.intensity } else { 0.0 };
        let numbers = [
            libm::exp2f(grade.exposure),
            0.0,
            grade.contrast,
            grade.saturation,
            grade.vignette,
            bloom.threshold,
            bloom.knee,
            intensity,
        ];
        // Without depth of field, the sharp band is taller than the frame.
        let field = blur
            .depth_of_field
            .map_or([0.5, 2.0, 1.0, 0.0], |lens| [lens.focus, lens.range, lens.falloff, lens.blur]);
        let night = blur
            .night_vision
            .map_or([1.0, 0.0, 0.0, 0.0], |eye| [eye.threshold, eye.grey, eye.blur, 1.0]);
        let mut words: Vec<_> =
            numbers.into_iter().chain(field).chain(night).map(f32::to_bits).collect();
        words[1] = grade.tone_mapping as u32;
        let uniform = device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: None,
            contents: bytemuck::cast_slice(&words),
            usage: wgpu::BufferUsages::UNIFORM,
        });
        let (graded, glows) = target.grading(device, pipelines);
        Some(Self {
            group: pipelines.bind(
                &pipelines.grade_layout,
                [target.section.as_entire_binding(), uniform.as_entire_binding()],
            ),
            graded,
            glows,
            bloom: bloom.enabled.then(|| {
                (
                    [Screen::Gather, Screen::Blur].map(|screen| pipelines.screen(screen)),
                    bloom.passes * 2,
                )
            }),
            compose: pipelines.screen(if blur == Blur::default() {
                Screen::Compose
            } else {
                Screen::ComposeBlurred
            }),
        })
    }

    /// Records the grading passes, and returns the layer that holds the result.
    pub(crate) fn record(&self, encoder: &mut wgpu::CommandEncoder, light: &Layer) -> &'a Layer {
        if let Some(([gather, blur], blurs)) = &self.bloom {
            cover(encoder, &self.glows[0].view, gather, &[&light.group, &self.group], 0);
            for number in 0..*blurs {
                let [from, to] = [number, number + 1].map(|index| &self.glows[index as usize % 2]);
                cover(encoder, &to.view, blur, &[&light.group, &self.group, &from.group], number);
            }
        }
        cover(
            encoder,
            &self.graded.view,
            &self.compose,
            &[&light.group, &self.group, &self.glows[0].group],
            0,
        );
        self.graded
    }
}

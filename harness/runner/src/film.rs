//! A scenario as a run of pictures.

use std::num::NonZeroU32;

use gullin_draw::{DrawOptions, Drawer};
use gullin_golden::Image;
use gullin_scenario::{Play, Scenario, unobserved};
use gullin_session::Session;
use gullin_world::{Problem, Problems};

use crate::Gpu;

/// A scenario that has been played without its checks, to its end or to whatever ended it.
pub struct Film<'a> {
    play: Play<'a>,
    every: u64,
    physics: bool,
    problems: Vec<Problem>,
}

impl<'a> Film<'a> {
    /// It has a picture of the start, of every so many frames, and of the end.
    pub fn of(scenario: &'a Scenario, every: NonZeroU32) -> Result<Self, Problems> {
        let mut play = Play::new(scenario)?;
        play.keep_lines();
        let ending = play.play_to_end(&mut unobserved);
        let mut problems = play.warnings().to_vec();
        if let Err(Problems(failures)) = ending {
            problems.extend(failures);
        }
        Ok(Self { play, every: every.get().into(), physics: false, problems })
    }

    /// Whether colliders, contacts and joints are drawn over the world.
    pub fn show_physics(&mut self, physics: bool) {
        self.physics = physics;
    }

    /// How many pictures it has.
    pub fn length(&self) -> u64 {
        self.play.frames().div_ceil(self.every) + 1
    }

    /// Their width and height: the greatest of each that the frame has.
    pub fn size(&self) -> [u32; 2] {
        self.play.tape().viewports().fold([0; 2], |[width, height], viewport| {
            [width.max(viewport.width()), height.max(viewport.height())]
        })
    }

    /// What scripts printed.
    pub fn printed(&self) -> impl Iterator<Item = &str> {
        self.play.kept_lines().iter().map(String::as_str)
    }

    /// Any warnings, and whatever ended it early.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// Renders each picture in turn.
    pub fn render(
        &self,
        gpu: &Gpu,
        mut take: impl FnMut(Image) -> Result<(), Problem>,
    ) -> Result<(), Problem> {
        let (mut drawer, mut result) = (Drawer::default(), Ok(()));
        let mut shoot = |session: &Session| {
            let list = drawer.draw(
                session.world(),
                session.sim(),
                DrawOptions::new(session.sim().viewport).with_physics(self.physics),
            );
            let list = list.map_err(|error| error.explain(session.world()))?;
            let picture = gpu.capture_within(list, &session.limits())?;
            let [width, height] = self.size();
            take(Image::from_fn(width, height, |x, y| {
                picture.get_pixel_checked(x, y).copied().unwrap_or([0, 0, 0, 255].into())
            }))
        };
        self.play.tape().replay(|frame, session| {
            if frame % self.every == 0 && frame < self.play.frames() {
                result = shoot(session);
            }
            result.is_ok()
        });
        result.and_then(|()| shoot(self.play.session()))
    }
}

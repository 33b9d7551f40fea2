//! A scenario as a run of pictures.

use std::num::NonZeroU32;

use gullin_draw::{DrawOptions, Drawer};
use gullin_golden::Image;
use gullin_session::Session;
use gullin_sim::InputEvent;
use gullin_world::{Problem, Problems};

use crate::play::{Event, Play, retrace, unwatched};
use crate::{Gpu, Scenario};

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
        play.unread = Some([].into());
        let failures = play.rehearse(&mut unwatched).err().into_iter().flat_map(|it| it.0);
        let problems = play.warnings.iter().cloned().chain(failures).collect();
        Ok(Self { play, every: every.get().into(), physics: false, problems })
    }

    /// Whether colliders, contacts and joints are drawn over the world.
    pub fn show_physics(&mut self, physics: bool) {
        self.physics = physics;
    }

    /// How many pictures it has.
    pub fn length(&self) -> u64 {
        self.play.frames.div_ceil(self.every) + 1
    }

    /// Their width and height: the greatest of each that the frame has.
    pub fn size(&self) -> [u32; 2] {
        let later = self.play.tape.iter().filter_map(|it| {
            if let Event::Feed(InputEvent::Viewport(it)) = it { Some(*it) } else { None }
        });
        let all = later.chain([self.play.scenario.variant.viewport]);
        all.fold([0; 2], |[width, height], it| [width.max(it.width()), height.max(it.height())])
    }

    /// What scripts printed.
    pub fn printed(&self) -> impl Iterator<Item = &str> {
        self.play.unread.iter().flatten().map(String::as_str)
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
        retrace(self.play.scenario, &self.play.tape, |frame, session| {
            if frame % self.every == 0 && frame < self.play.frames {
                result = shoot(session);
            }
            result.is_ok()
        });
        result.and_then(|()| shoot(self.play.session()))
    }
}

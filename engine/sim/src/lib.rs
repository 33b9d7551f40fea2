//! What a step does to a world, and the state it keeps beside it. No GPU, and no scripts.
//!
//! ```
//! use gullin_sim::{Control, InputEvent, Key, Sim};
//!
//! let mut sim = Sim::new(7);
//! sim.feed(&InputEvent::Control(Control::Key(Key::Space), true));
//! assert!(sim.input.keys().just_pressed(Key::Space));
//! assert_eq!(sim.random.next_u32(), 0x50a0_129b);
//! ```

mod actions;
mod aim;
mod animation;
mod audio;
mod cameras;
mod clock;
mod effects;
mod floating_origin;
mod ground;
mod input;
mod land;
mod lighting;
mod model_animation;
mod orbit;
pub mod physics;
pub mod physics3d;
mod projected;
mod rng;
mod saves;
mod sequences;
mod styles;
mod touches;
mod tween;
pub mod ui;

use gullin_frame::Viewport;

pub use actions::{ActionValue, Actions};
pub use aim::Aim;
pub use animation::{Animations, Cursor};
pub use audio::{Audio, AudioIntent};
pub use cameras::move_cameras;
pub use clock::Clock;
pub use effects::{Effects, Fleck};
pub use ground::{
    Ground, GroundError, Placements, Route, occupancy_problems, place, step_toward, walk,
};
pub use input::{
    Control, Gamepads, Gestures, Input, InputEvent, Key, KeySet, Keyboard, MouseButton, PadAxis,
    PadButton, Pointer, Switch, Touch, Way,
};
pub use land::{Scattered, Spawner, Spawning, Walls};
pub use lighting::{LightCache, Lights};
pub use model_animation::ModelCursor;
pub use orbit::{check_orbit, move_orbiting_cameras};
pub use projected::PosedMap;
pub use rng::Rng;
pub use saves::{MemorySaves, SaveBackend, SaveError, SaveKeeper, SaveStatus, SaveStore, Saved};
pub use sequences::{Playhead, Playheads, SequenceEvents, track_target};
pub use styles::{Styles, Stylesheets};
pub use tween::{Tween, Tweens};

/// The length of every step, in real seconds.
pub const STEP_SECONDS: f32 = 1.0 / 60.0;

/// Everything about a run that is neither in its world nor in its scripts. No scene file holds it.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Sim {
    /// The state of the input devices.
    pub input: Input,
    /// The state of the scene's input actions.
    pub actions: Actions,
    /// The block that is under the pointer.
    pub aim: Option<Aim>,
    /// What is being done to widgets.
    pub ui: ui::Ui,
    /// How each entity is styled.
    pub styles: Styles,
    /// The 2D physics simulation.
    pub physics: physics::Physics,
    /// The 3D physics simulation, if the game has needed one.
    pub physics3d: physics3d::Physics3d,
    /// The random stream that scripts use.
    pub random: Rng,
    /// The flecks.
    pub effects: Effects,
    /// How far scripts have panned the view from its camera.
    pub pan: glam::Vec3,
    /// How many steps have been taken.
    pub steps: u64,
    /// How fast the game's time passes.
    pub clock: Clock,
    /// Whether the game has asked to end.
    pub has_quit: bool,
    /// How far the animation of each sprite and each model has got.
    pub animations: Animations,
    /// How far each sequence has got.
    pub playheads: Playheads,
    /// The state of placing things on grids.
    pub placements: Placements,
    /// What each voxel map's scatter has spawned.
    pub scattered: Scattered,
    /// The walls of each voxel map.
    pub walls: Walls,
    /// What scripts are tweening.
    pub tweens: Tweens,
    /// What has been played, and how loud each bus is.
    pub audio: Audio,
    /// What the game remembers between runs.
    pub saves: SaveStore,
    /// The size of the frame.
    pub viewport: Viewport,
    /// The pixels at the frame's top, right, bottom and left that anchored elements keep out of.
    pub safe_area: [u32; 4],
    /// How many of the frame's pixels make one logical pixel, which is what a stylesheet measures in.
    pub pixel_ratio: f32,
    /// Working memory for settling on maps, which is empty between steps.
    #[serde(skip)]
    moves: Vec<(gullin_world::EntityId, glam::Vec3)>,
}

impl Sim {
    /// The state at the start of a run.
    pub fn new(seed: u64) -> Self {
        Self {
            input: Input::default(),
            aim: None,
            ui: ui::Ui::default(),
            playheads: Playheads::default(),
            safe_area: [0; 4],
            pixel_ratio: 1.0,
            styles: Styles::default(),
            moves: Vec::new(),
            actions: Actions::default(),
            physics: physics::Physics::default(),
            physics3d: physics3d::Physics3d::default(),
            random: Rng::gameplay(seed),
            effects: Effects::new(seed),
            pan: glam::Vec3::ZERO,
            steps: 0,
            clock: Clock::default(),
            has_quit: false,
            animations: Animations::default(),
            placements: Placements::default(),
            scattered: Scattered::default(),
            walls: Walls::default(),
            tweens: Tweens::default(),
            audio: Audio::default(),
            saves: SaveStore::default(),
            viewport: Viewport::default(),
        }
    }

    /// The game's seconds so far. Time that a pause took is not counted.
    pub fn seconds(&self) -> f64 {
        self.clock.elapsed(self.steps)
    }

    /// The screen that the overlay is laid out on.
    pub fn screen(&self) -> ui::Screen {
        ui::Screen { viewport: self.viewport, safe_area: self.safe_area }
    }
}

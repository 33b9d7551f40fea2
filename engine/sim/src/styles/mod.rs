//! Applying a project's stylesheets to its world.
//!
//! Styles are brought up to date at the end of every step, and never by a draw. So nothing depends
//! on which frames were drawn.

mod lint;
mod matching;
mod sheets;
mod states;
mod tree;
mod writing;

use std::collections::BTreeMap;
use std::sync::Arc;

use gullin_weave::{Motion, Style};
use gullin_world::{EntityId, Problem, Store, StyleLayer, World};
use matching::Changes;
use serde::Serialize;
pub use sheets::Stylesheets;
use states::States;
use writing::Writer;

use crate::Sim;

/// How each entity is styled, and what is moving.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Styles {
    #[serde(skip)]
    sheets: Arc<Stylesheets>,
    /// One for each sheet, in the order that they apply.
    results: Vec<SheetResult>,
    /// The size of the screen, in logical pixels, when everything was last settled.
    screen: Option<[f32; 2]>,
    states: States,
}

/// What one sheet gives to the entities.
#[derive(Clone, Debug, Default, Serialize)]
struct SheetResult {
    #[serde(skip)]
    styled: Store<Styled>,
    /// The entities that do not look as they were settled, or are moving.
    unsettled: BTreeMap<EntityId, Unsettled>,
}

#[derive(Clone, Debug, Default)]
struct Styled {
    /// Its style when it was last settled, which takes no account of the pointer or the focus.
    settled: Style,
    /// Its style now.
    current: Style,
}

#[derive(Clone, Debug, Default, Serialize)]
struct Unsettled {
    /// How many ancestors it has.
    depth: usize,
    motion: Motion,
}

impl Styles {
    /// Starts with nothing styled.
    pub fn new(sheets: Stylesheets) -> Self {
        let results = sheets.entries.iter().map(|_| SheetResult::default()).collect();
        Self { sheets: Arc::new(sheets), results, screen: None, states: States::default() }
    }

    /// Forgets what has been styled, so that all of it is settled afresh.
    pub fn start_again(&mut self) {
        self.results.fill(SheetResult::default());
        self.screen = None;
    }

    /// The project's stylesheets.
    pub fn sheets(&self) -> &Stylesheets {
        &self.sheets
    }

    /// Whether the project has no stylesheet.
    pub fn is_empty(&self) -> bool {
        self.results.is_empty()
    }

    /// Whether every transition and animation on an active entity has ended, except for
    /// animations that never end.
    pub fn have_settled(&self, world: &World) -> bool {
        !self.results.iter().any(|result| {
            result.unsettled.iter().any(|(&entity, Unsettled { motion, .. })| {
                let styled = result.styled.get(entity).filter(|_| world.is_active(entity));
                styled.is_some_and(|styled| motion.is_settling(&styled.current))
            })
        })
    }

    /// Writes what shows for now and differs from what is settled.
    fn write_passing(&mut self, writer: &mut Writer<'_>, now: u64) {
        for (position, sheet) in self.sheets.entries.iter().enumerate() {
            let Some(([.., result], later)) = self.results.split_at_mut_checked(position + 1)
            else {
                continue;
            };
            let mut showing = Vec::new();
            result.unsettled.retain(|&entity, Unsettled { depth, motion }| {
                let styled = result.styled.get(entity).filter(|_| writer.world.exists(entity));
                let Some(Styled { settled, current }) = styled else { return false };
                motion.advance(current, now);
                let mut declarations = motion.showing(current, sheet, writer.screen, now);
                declarations.retain(|declaration| {
                    let mut stronger = later.iter().filter_map(|other| other.styled.get(entity));
                    settled.get(declaration.property).is_none_or(|own| own.text != declaration.text)
                        && stronger.all(|other| other.current.get(declaration.property).is_none())
                });
                showing.push((*depth, entity, declarations));
                !motion.is_still() || settled != current
            });
            showing.sort_by_key(|(depth, ..)| *depth);
            for (_, entity, declarations) in showing {
                writer.write(entity, StyleLayer::Passing, &declarations);
            }
        }
    }
}

impl Sim {
    /// Whether something that styles depend on, other than time, has changed since they were applied.
    pub fn are_styles_stale(&self, world: &World) -> bool {
        !self.styles.is_empty()
            && (self.styles.screen != Some(self.logical_size())
                || world.has_tree_changes()
                || self.styles.states != States::of(world, &self.ui))
    }

    /// Brings styles up to date, and leaves the passing values showing. It returns a problem for
    /// each value that could not be used.
    pub fn apply_styles(&mut self, world: &mut World) -> Vec<Problem> {
        if self.styles.is_empty() {
            return Vec::new();
        }
        let (screen, now, styles) = (self.logical_size(), self.steps, &mut self.styles);
        world.clear_passing_styles();
        let states = States::of(world, &self.ui);
        let changes = Changes {
            is_resized: styles.screen.replace(screen) != Some(screen),
            tree: world.take_tree_changes(),
            states: states.differences(&styles.states),
        };
        styles.states = states;

        let sheets = styles.sheets.clone();
        let mut writer = Writer { world, screen, invalid: Vec::new() };
        for (sheet, result) in sheets.entries.iter().zip(&mut styles.results) {
            let settled = result.update(sheet, writer.world, &styles.states, &changes, screen, now);
            for (entity, style) in settled {
                writer.write(entity, StyleLayer::Settled, style.declarations());
            }
        }
        styles.write_passing(&mut writer, now);
        let describe = |(entity, declaration): &(EntityId, Arc<_>)| {
            let first_on = format!("it applies to entity `{}`", writer.world.label(*entity));
            sheets.invalid_value(declaration).note(first_on)
        };
        writer.invalid.iter().map(describe).collect()
    }

    /// The frame's width and height in logical pixels.
    fn logical_size(&self) -> [f32; 2] {
        (self.viewport.size().as_vec2() / self.pixel_ratio).into()
    }
}

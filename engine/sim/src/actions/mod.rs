//! Input actions: what keys and buttons mean to a game.

mod source;

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec2;
use gullin_world::components::{ActionKind, Binding, InputAction, InputActions};
use gullin_world::{EntityId, Problem, SourceFile, World, one_of};
use serde::Serialize;

use crate::{Control, Input, Switch, Way};
use source::{Reading, Source};

/// The actions of the scene being played, as they were read for this step.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Actions {
    /// The entity and the declaration that `bound` was made from.
    #[serde(skip)]
    declared: Option<(EntityId, Arc<Vec<InputAction>>)>,
    #[serde(skip)]
    bound: Arc<[Bound]>,
    values: BTreeMap<Arc<str>, ActionValue>,
    last_pressed: Option<Source>,
    /// The actions that a test holds directly, without going through a binding.
    held: BTreeMap<(Arc<str>, Way), Switch>,
}

#[derive(Debug)]
struct Bound {
    name: Arc<str>,
    kind: ActionKind,
    /// The action's bindings, each as a list of one, two or four sources.
    bindings: Vec<Vec<Source>>,
}

/// The state of an action in one step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ActionValue {
    /// The action's value, with right and up positive. A button or an axis has only X.
    pub value: Vec2,
    /// Whether the value is at least half way on either axis.
    pub held: bool,
    /// Whether the action became held in this step.
    pub pressed: bool,
    /// Whether the action stopped being held in this step.
    pub released: bool,
}

impl Actions {
    /// Reads a `.actions` file, and returns its actions and all that is wrong with them.
    pub fn parse_file(file: SourceFile) -> Result<(InputActions, Vec<Problem>), Problem> {
        InputActions::parse_file(file, |kind, binding| sources(kind, binding).map(drop))
    }
    /// Updates the bindings if the scene's declaration has changed. An invalid declaration leaves
    /// the scene with no actions, and is reported once.
    pub fn refresh(&mut self, world: &World) -> Option<Problem> {
        let mut all = world.active::<InputActions>();
        let now = all.next().map(|(entity, declared)| (entity, &declared.actions));
        if now == self.declared.as_ref().map(|(entity, actions)| (*entity, actions)) {
            return None;
        }
        (self.declared, self.bound) =
            (now.map(|(entity, actions)| (entity, actions.clone())), Arc::default());
        let (entity, actions) = now?;
        let blame = |entity, path: &[&str], problem| {
            world.blame(entity, &[&["components", "sindri.input.actions"], path].concat(), problem)
        };
        let bind = |(at, action): (usize, &InputAction)| {
            let each = action.bindings.iter().enumerate().map(|(position, binding)| {
                sources(action.kind, binding).map_err(|problem| {
                    blame(
                        entity,
                        &["actions", &at.to_string(), "bindings", &position.to_string()],
                        problem,
                    )
                })
            });
            Ok(Bound {
                name: action.name.clone(),
                kind: action.kind,
                bindings: each.collect::<Result<_, _>>()?,
            })
        };
        match actions.iter().enumerate().map(bind).collect::<Result<_, Problem>>() {
            Ok(bound) => self.bound = bound,
            Err(problem) => return Some(problem.note("the scene is left with no actions")),
        }
        let (second, _) = all.next()?;
        Some(blame(
            second,
            &[],
            Problem::warning(format!(
                "these actions do nothing, because `{}` declares the scene's",
                world.label(entity)
            )),
        ))
    }

    /// Works out every action for the step that is about to run.
    pub(crate) fn read(&mut self, input: &Input) {
        self.last_pressed = Source::just_pressed(input);
        self.values.retain(|name, _| self.bound.iter().any(|action| action.name == *name));
        for Bound { name, kind, bindings } in &*self.bound {
            let ways = Way::all_of(*kind);
            let direct =
                |way: Way| self.held.get(&(name.clone(), way)).copied().unwrap_or_default();
            // A direction that a test holds stands in for that direction's source, in each binding
            // that has a source for every direction.
            let of_binding = |sources: &Vec<Source>| {
                let is_whole = sources.len() == ways.len();
                combined(sources.iter().zip(ways).map(|(source, &way)| {
                    source.read(input, if is_whole { direct(way) } else { Switch::default() })
                }))
            };
            let alone = (!bindings.iter().any(|binding| binding.len() == ways.len()))
                .then(|| combined(ways.iter().map(|&way| direct(way).into())));
            let each = bindings.iter().map(of_binding).chain(alone);
            let strength = |value: Vec2| value.abs().max_element();
            let (value, is_tapped_again) = each.fold((Vec2::ZERO, false), |best, candidate| {
                if strength(candidate.0) > strength(best.0) { candidate } else { best }
            });
            let state = self.values.entry(name.clone()).or_default();
            let (held, was_held) = (strength(value) >= 0.5, state.held);
            let (pressed, released) =
                (held && (!was_held || is_tapped_again), was_held && (!held || is_tapped_again));
            *state = ActionValue { value, held, pressed, released };
        }
        self.held.retain(|_, switch| {
            switch.end_step();
            switch.is_down
        });
    }

    /// Returns an action's state in this step. It is an error if the action is not declared.
    pub fn get(&self, name: &str) -> Result<ActionValue, Problem> {
        self.position(name).map(|_| self.values.get(name).copied().unwrap_or_default())
    }

    /// The name of a key or a button that this step read as just pressed.
    pub fn last_pressed(&self) -> Option<String> {
        self.last_pressed.map(|source| source.to_string())
    }

    /// Returns an action's bindings, including any rebinding that has not taken effect yet.
    pub fn bindings<'w>(&self, world: &'w World, name: &str) -> Result<&'w [Binding], Problem> {
        let at = self.position(name)?;
        let actions =
            self.declared.as_ref().and_then(|(entity, _)| world.get::<InputActions>(*entity));
        Ok(actions
            .and_then(|declared| declared.actions.get(at))
            .map_or(&[], |action| &action.bindings))
    }

    /// Replaces one binding in the scene's component, or adds one after the last.
    pub fn rebind(
        &self,
        world: &mut World,
        name: &str,
        index: usize,
        text: &str,
    ) -> Result<(), Problem> {
        let (at, count) = (self.position(name)?, self.bindings(world, name)?.len());
        let binding = Binding::from_text(text).ok_or_else(|| {
            Problem::invalid(format!("`{text}` is not a binding"))
                .help("write one source, or two or four joined by `/`")
        })?;
        sources(self.bound[at].kind, &binding)?;
        if index > count {
            return Err(Problem::invalid(format!(
                "`{name}` has {count} bindings, so an index must be from 0 to {count}"
            )));
        }
        let declared =
            self.declared.as_ref().and_then(|(entity, _)| world.get_mut::<InputActions>(*entity));
        let action = declared.and_then(|declared| Arc::make_mut(&mut declared.actions).get_mut(at));
        let action = action
            .ok_or_else(|| Problem::invalid("the entity that declared the actions is gone"))?;
        action.bindings.splice(index..count.min(index + 1), [binding]);
        Ok(())
    }

    /// Every direction of every action, as a control that a test can hold.
    pub fn controls(&self) -> impl Iterator<Item = Control> {
        self.bound.iter().flat_map(|action| Control::all_of(&action.name, action.kind))
    }

    /// The axes of a gamepad that are bound to any action.
    pub fn pad_axes(&self) -> impl Iterator<Item = crate::PadAxis> {
        self.all_sources().filter_map(|source| match source {
            Source::PadAxis(axis) => Some(axis),
            _ => None,
        })
    }

    /// Whether the mouse's wheel is bound to any action.
    pub fn reads_wheel(&self) -> bool {
        self.all_sources().any(|source| matches!(source, Source::Wheel(_)))
    }

    fn all_sources(&self) -> impl Iterator<Item = Source> {
        self.bound.iter().flat_map(|action| action.bindings.iter().flatten().copied())
    }

    /// The names of the actions that have a value in this step.
    pub fn in_use(&self) -> impl Iterator<Item = &str> {
        let is_used = |state: &ActionValue| state.pressed || state.value != Vec2::ZERO;
        self.values.iter().filter(move |(_, state)| is_used(state)).map(|(name, _)| &**name)
    }

    /// The actions that a test is holding directly.
    pub(crate) fn down(&self) -> impl Iterator<Item = Control> {
        self.held
            .iter()
            .filter(|(_, switch)| switch.is_down)
            .map(|((name, way), _)| Control::Action(name.clone(), *way))
    }

    /// Holds an action directly, or lets it go, for the next step to see.
    pub(crate) fn set(&mut self, name: &Arc<str>, way: Way, is_down: bool) {
        self.held.entry((name.clone(), way)).or_default().set(is_down);
    }

    fn position(&self, name: &str) -> Result<usize, Problem> {
        self.bound.iter().position(|action| *action.name == *name).ok_or_else(|| {
            Problem::invalid(format!("the scene has no action `{name}`")).help(
                one_of(name, self.bound.iter().map(|action| &action.name))
                    .unwrap_or_else(|| "declare it in a `sindri.input.actions`".to_owned()),
            )
        })
    }
}

fn sources(kind: ActionKind, binding: &Binding) -> Result<Vec<Source>, Problem> {
    let needed = match (kind, binding) {
        (ActionKind::Button, Binding::Axis { .. } | Binding::Vector { .. }) => {
            "a button takes one source"
        }
        (ActionKind::Axis, Binding::Vector { .. }) => {
            "an axis takes one source, or a negative and a positive"
        }
        (ActionKind::Vector, Binding::Source(_) | Binding::Axis { .. }) => {
            "a vector takes up, down, left and right"
        }
        _ => return binding.sources().into_iter().map(Source::from_name).collect(),
    };
    Err(Problem::invalid(format!("`{binding}` does not fit this action: {needed}")))
}

/// Combines the readings of one, two or four sources into a value. Also returns whether any source
/// was released and pressed again between steps. Only a single source, which may be in pixels, can
/// give a value longer than 1.
fn combined(readings: impl ExactSizeIterator<Item = Reading>) -> (Vec2, bool) {
    let (ways, longest): (&[Vec2], _) = match readings.len() {
        1 => (&[Vec2::X], f32::MAX),
        2 => (&[Vec2::NEG_X, Vec2::X], 1.0),
        _ => (&[Vec2::Y, Vec2::NEG_Y, Vec2::NEG_X, Vec2::X], 1.0),
    };
    let (sum, is_tapped_again) =
        readings.zip(ways).fold((Vec2::ZERO, false), |(sum, is_again), (reading, way)| {
            (sum + *way * reading.value, is_again || reading.is_tapped_again)
        });
    (sum.clamp_length_max(longest), is_tapped_again)
}

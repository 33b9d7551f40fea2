//! Playing a scenario again under a rule. A replay is kept, so that the next check of the same rule
//! goes on from where the last one stopped.

use std::collections::BTreeSet;
use std::sync::Arc;

use gullin_session::Session;
use gullin_world::edit::{Edit, History};
use gullin_world::{Problem, Problems};

use super::hooks::{DeleteLayers, ReverseEntities, SaveReload};
use super::{Rule, perspective};
use crate::Scenario;
use crate::play::{Event, Playback, Seeds, Tape, refusal};
use crate::read::Allowances;

/// A scenario's tape, part of the way through being played under a rule.
pub(crate) struct Replay<'a> {
    playback: Playback<'a>,
    overrides: RuleOverrides,
    allowances: Allowances,
    /// The position on the tape of the first event that may still have something to play.
    next_event: usize,
    /// How many of that event's frames have been played. The last event of a tape can still grow.
    frames_played: u64,
}

impl<'a> Replay<'a> {
    pub(crate) fn start(rule: Arc<Rule>, scenario: &'a Scenario) -> Result<Self, Problems> {
        let mut seeds = Seeds::of(scenario);
        if *rule == Rule::Reseed {
            seeds.game = !seeds.game;
        }
        if matches!(*rule, Rule::Reseed | Rule::ReseedEffects) {
            seeds.effects = !seeds.effects;
        }
        let mut playback = Playback::new(scenario, seeds)?;
        let mut overrides = RuleOverrides {
            rule: rule.clone(),
            history: History::default(),
            edited: Ok(BTreeSet::new()),
            edited_earlier: false,
        };
        overrides.apply(&mut playback.session).map_err(|problems| in_replay(problems, &rule))?;
        Ok(Self {
            playback,
            overrides,
            allowances: scenario.allowances.clone(),
            next_event: 0,
            frames_played: 0,
        })
    }

    pub(crate) fn rule(&self) -> &Rule {
        &self.overrides.rule
    }

    pub(crate) fn session(&self) -> &Session {
        &self.playback.session
    }

    /// Plays what has been added to the tape since the last call.
    pub(crate) fn catch_up(&mut self, tape: &Tape<'_>) -> Result<(), Problems> {
        self.play_rest(&tape.events).map_err(|problems| in_replay(problems, self.rule()))
    }

    /// Whether the rule has had anything to change so far.
    pub(crate) fn has_acted(&self) -> bool {
        let (session, mut influences) = (self.session(), self.playback.influences());
        match self.rule() {
            Rule::DeleteLayers => influences.any(|influence| influence.layer_written),
            Rule::SaveReload => session.world().entities().next().is_some(),
            Rule::ReverseEntities => session.world().entities().nth(1).is_some(),
            Rule::Reseed => {
                influences.any(|influence| influence.seed_used || influence.fleck_thrown)
            }
            Rule::ReseedEffects => influences.any(|influence| influence.fleck_thrown),
            Rule::RestoreCheckpoint => session.frame() > 0,
            Rule::PerspectiveCamera | Rule::Edits(_) => {
                self.overrides.edited_earlier
                    || self.overrides.edited.as_ref().is_ok_and(|ids| !ids.is_empty())
            }
            Rule::NoBatching | Rule::NoCulling | Rule::NoRetention | Rule::SpritePerCell => false,
        }
    }

    fn play_rest(&mut self, tape: &[Event<'_>]) -> Result<(), Problems> {
        self.check_problems()?;
        while let Some(event) = tape.get(self.next_event) {
            if let Event::Frames(count) = *event {
                while self.frames_played < count {
                    self.play_frame()?;
                    self.frames_played += 1;
                }
                if self.next_event + 1 == tape.len() {
                    break;
                }
            } else {
                self.play_event(event)?;
            }
            (self.next_event, self.frames_played) = (self.next_event + 1, 0);
        }
        self.overrides.edited.as_ref().map(drop).map_err(|refusal| refusal.clone().into())
    }

    fn play_frame(&mut self) -> Result<(), Problems> {
        let step = if *self.rule() == Rule::RestoreCheckpoint {
            step_from_checkpoint
        } else {
            Session::step
        };
        let has_changed_scene = self.playback.advance(step)?;
        if has_changed_scene && matches!(self.rule(), Rule::Edits(_) | Rule::PerspectiveCamera) {
            self.overrides.apply_to_new_scene(&mut self.playback.session)?;
        }
        self.check_problems()
    }

    fn play_event(&mut self, event: &Event<'_>) -> Result<(), Problems> {
        let Self { playback, overrides, .. } = self;
        match event {
            Event::Edit(edits) if !overrides.survives(edits, playback) => {
                overrides.undo(&mut playback.session)?;
                playback.apply(event)?;
                overrides.apply(&mut playback.session)?;
            }
            Event::Restart => {
                playback.apply(event)?;
                overrides.apply_to_new_scene(&mut playback.session)?;
            }
            _ => playback.apply(event)?,
        }
        self.check_problems()
    }

    /// Fails if the game has had a problem that the scenario does not expect.
    fn check_problems(&mut self) -> Result<(), Problems> {
        let errors = self
            .playback
            .session
            .take_problems()
            .into_iter()
            .filter(|problem| !problem.is_warning());
        let unexpected: Vec<_> =
            errors.filter_map(|problem| self.allowances.judge(problem)).collect();
        if unexpected.is_empty() { Ok(()) } else { Err(Problems(unexpected)) }
    }
}

fn in_replay(Problems(problems): Problems, rule: &Rule) -> Problems {
    let note = |problem: Problem| problem.note(format!("in the replay under `{rule}`"));
    Problems(problems.into_iter().map(note).collect())
}

/// The changes that a rule makes to a scene. They are undone around the scenario's own edits, so that those
/// find the scene as they did in the original run.
struct RuleOverrides {
    rule: Arc<Rule>,
    history: History,
    /// The entities that its edits changed when they were last made, or why they were refused. Only
    /// the last refusal matters, since until then the scenario may not have created what they edit.
    edited: Result<BTreeSet<String>, Problem>,
    /// Whether they changed a scene that has since been left.
    edited_earlier: bool,
}

impl RuleOverrides {
    /// Makes the changes in a scene that has just been entered.
    fn apply_to_new_scene(&mut self, session: &mut Session) -> Result<(), Problems> {
        self.edited_earlier |= self.edited.as_ref().is_ok_and(|ids| !ids.is_empty());
        self.history = History::default();
        let before = self.edited.clone().err();
        self.apply(session)?;
        if let (Err(now), Some(before)) = (&mut self.edited, before) {
            *now = now.clone().note(format!("and in the scene before, {}", before.message()));
        }
        Ok(())
    }

    fn apply(&mut self, session: &mut Session) -> Result<(), Problems> {
        match &*self.rule {
            Rule::DeleteLayers => session.add_hook(Arc::new(DeleteLayers))?,
            Rule::SaveReload => session.add_hook(Arc::new(SaveReload))?,
            Rule::ReverseEntities => session.add_hook(Arc::new(ReverseEntities))?,
            Rule::Edits(edits) => self.edit(session, Ok(edits.clone())),
            Rule::PerspectiveCamera => {
                let edits = perspective::edits(session.world(), session.sim().viewport);
                self.edit(session, edits);
            }
            Rule::NoBatching
            | Rule::NoCulling
            | Rule::NoRetention
            | Rule::SpritePerCell
            | Rule::RestoreCheckpoint
            | Rule::Reseed
            | Rule::ReseedEffects => {}
        }
        Ok(())
    }

    /// Whether its edits can stay in place through one of the scenario's. Making them again would
    /// disturb a game that has moved on since.
    fn survives(&self, edits: &[Edit], playback: &Playback<'_>) -> bool {
        let Some(own) = self.edited.as_ref().ok().filter(|ids| !ids.is_empty()) else {
            return false;
        };
        let mut session = playback.session.clone();
        session.edit(&mut playback.history.clone(), edits).is_ok_and(|ids| ids.is_disjoint(own))
            && (*self.rule != Rule::PerspectiveCamera
                || perspective::edits(session.world(), session.sim().viewport) == Ok(Vec::new()))
    }

    fn undo(&mut self, session: &mut Session) -> Result<(), Problems> {
        if *self.rule == Rule::ReverseEntities {
            session.add_hook(Arc::new(ReverseEntities))?;
        }
        if self.edited.as_ref().is_ok_and(|ids| !ids.is_empty()) {
            session.edit(&mut self.history, &[Edit::Undo])?;
        }
        Ok(())
    }

    fn edit(&mut self, session: &mut Session, edits: Result<Vec<Edit>, Problem>) {
        self.edited =
            edits.and_then(|edits| session.edit(&mut self.history, &edits).map_err(refusal));
    }
}

/// Runs on past a checkpoint before going back to it, so that any state which the checkpoint
/// shares with the original, or leaves out, shows.
fn step_from_checkpoint(session: &mut Session) {
    let checkpoint = session.clone();
    session.step();
    *session = checkpoint;
    session.step();
}

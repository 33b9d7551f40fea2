//! Playing a scenario again under a rule. A replay is kept, so that the next check of the same rule
//! goes on from where the last one stopped.

use std::collections::BTreeSet;

use gullin_session::Session;
use gullin_world::edit::{Edit, History};
use gullin_world::{Problem, Problems};

use super::perspective;
use crate::Scenario;
use crate::play::{Event, Playback, refusal};
use crate::rule::Rule;
use crate::scenario::Allowances;

/// A scenario's tape, part of the way through being played under a rule.
pub(super) struct Replay<'a> {
    playback: Playback<'a>,
    imposed: Imposed<'a>,
    allowances: Allowances,
    /// The position on the tape of the first event that may still have something to play.
    next_event: usize,
    /// How many of that event's frames have been played. The last event of a tape can still grow.
    frames_played: u64,
}

impl<'a> Replay<'a> {
    pub(super) fn start(rule: &'a Rule, scenario: &'a Scenario) -> Result<Self, Problems> {
        let seed = |is_other| if is_other { !scenario.variant.seed } else { scenario.variant.seed };
        let seeds =
            [seed(*rule == Rule::Reseed), seed(matches!(rule, Rule::Reseed | Rule::ReseedEffects))];
        let mut playback = Playback::new(scenario, seeds)?;
        let mut imposed = Imposed {
            rule,
            history: History::default(),
            edited: Ok(BTreeSet::new()),
            edited_earlier: false,
        };
        imposed.apply(&mut playback.session).map_err(|problems| in_replay(problems, rule))?;
        Ok(Self {
            playback,
            imposed,
            allowances: scenario.allowances.clone(),
            next_event: 0,
            frames_played: 0,
        })
    }

    pub(super) fn rule(&self) -> &'a Rule {
        self.imposed.rule
    }

    pub(super) fn session(&self) -> &Session {
        &self.playback.session
    }

    /// Plays what has been added to the tape since the last call.
    pub(super) fn catch_up(&mut self, tape: &[Event<'_>]) -> Result<(), Problems> {
        let rule = self.rule();
        self.play_rest(tape).map_err(|problems| in_replay(problems, rule))
    }

    /// Whether the rule has had anything to change so far.
    pub(super) fn has_acted(&self) -> bool {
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
                self.imposed.edited_earlier
                    || self.imposed.edited.as_ref().is_ok_and(|ids| !ids.is_empty())
            }
            Rule::NoBatching | Rule::NoCulling | Rule::SpritePerCell => false,
        }
    }

    fn play_rest(&mut self, tape: &[Event<'_>]) -> Result<(), Problems> {
        self.hear_game()?;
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
        self.imposed.edited.as_ref().map(drop).map_err(|refusal| refusal.clone().into())
    }

    fn play_frame(&mut self) -> Result<(), Problems> {
        let rule = self.rule();
        let step =
            if *rule == Rule::RestoreCheckpoint { step_from_checkpoint } else { Session::step };
        let has_changed_scene = self.playback.advance(step)?;
        if has_changed_scene && matches!(rule, Rule::Edits(_) | Rule::PerspectiveCamera) {
            self.imposed.begin_again(&mut self.playback.session)?;
        }
        self.hear_game()
    }

    fn play_event(&mut self, event: &Event<'_>) -> Result<(), Problems> {
        let Self { playback, imposed, .. } = self;
        match event {
            Event::Edit(edits) if !imposed.survives(edits, playback) => {
                imposed.lift(&mut playback.session)?;
                playback.apply(event, Session::step)?;
                imposed.apply(&mut playback.session)?;
            }
            Event::Restart => {
                playback.apply(event, Session::step)?;
                imposed.begin_again(&mut playback.session)?;
            }
            _ => playback.apply(event, Session::step)?,
        }
        self.hear_game()
    }

    /// Fails if the game has had a problem that the scenario does not expect.
    fn hear_game(&mut self) -> Result<(), Problems> {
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

/// A rule's hold on a scene. It lets go for each of the scenario's own edits, so that those
/// find the scene as they did in the original run.
struct Imposed<'a> {
    rule: &'a Rule,
    history: History,
    /// What its edits changed the last time. Only the last refusal matters: until
    /// then the scenario may not have made what they are about.
    edited: Result<BTreeSet<String>, Problem>,
    /// Whether they changed a scene that has since been left.
    edited_earlier: bool,
}

impl Imposed<'_> {
    /// Takes hold of a scene that has just been entered.
    fn begin_again(&mut self, session: &mut Session) -> Result<(), Problems> {
        self.edited_earlier |= self.edited.as_ref().is_ok_and(|it| !it.is_empty());
        self.history = History::default();
        let before = self.edited.clone().err();
        self.apply(session)?;
        if let (Err(now), Some(before)) = (&mut self.edited, before) {
            *now = now.clone().note(format!("and in the scene before, {}", before.message()));
        }
        Ok(())
    }

    fn apply(&mut self, session: &mut Session) -> Result<(), Problems> {
        match self.rule {
            Rule::DeleteLayers => session.delete_layers(),
            Rule::SaveReload => session.save_and_reload()?,
            Rule::ReverseEntities => session.reverse_entities(),
            Rule::Edits(edits) => self.edit(session, Ok(edits.clone())),
            Rule::PerspectiveCamera => {
                let edits = perspective::edits(session.world(), session.sim().viewport);
                self.edit(session, edits);
            }
            Rule::NoBatching
            | Rule::NoCulling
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
        let Some(own) = self.edited.as_ref().ok().filter(|it| !it.is_empty()) else { return false };
        let mut session = playback.session.clone();
        session.edit(&mut playback.history.clone(), edits).is_ok_and(|it| it.is_disjoint(own))
            && (*self.rule != Rule::PerspectiveCamera
                || perspective::edits(session.world(), session.sim().viewport) == Ok(Vec::new()))
    }

    fn lift(&mut self, session: &mut Session) -> Result<(), Problem> {
        if *self.rule == Rule::ReverseEntities {
            session.reverse_entities();
        }
        if self.edited.as_ref().is_ok_and(|it| !it.is_empty()) {
            session.edit(&mut self.history, &[Edit::Undo])?;
        }
        Ok(())
    }

    fn edit(&mut self, session: &mut Session, edits: Result<Vec<Edit>, Problem>) {
        self.edited = edits.and_then(|it| session.edit(&mut self.history, &it).map_err(refusal));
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

//! Playing a scenario again from its start, under a rule.

use std::collections::BTreeSet;

use gullin_session::Session;
use gullin_world::edit::{Edit, History};
use gullin_world::{Problem, Problems};

use super::perspective;
use crate::Scenario;
use crate::play::{Event, Playback, refusal};
use crate::rule::Rule;

/// Returns the session at the end of the tape, and whether the rule had anything to change.
pub(super) fn replay(
    rule: &Rule,
    scenario: &Scenario,
    tape: &[Event<'_>],
) -> Result<(Session, bool), Problems> {
    let other = |is_other| if is_other { !scenario.variant.seed } else { scenario.variant.seed };
    let seeds =
        [other(*rule == Rule::Reseed), other(matches!(rule, Rule::Reseed | Rule::ReseedEffects))];
    let step = if *rule == Rule::RestoreCheckpoint { step_from_checkpoint } else { Session::step };
    let mut playback = Playback::new(scenario, seeds)?;
    let mut imposed = Imposed {
        rule,
        history: History::default(),
        edited: Ok(BTreeSet::new()),
        edited_earlier: false,
    };

    let mut allowances = scenario.allowances.clone();
    let mut play = || {
        imposed.apply(&mut playback.session)?;
        for event in tape {
            match event {
                Event::Edit(edits) if !imposed.survives(edits, &playback) => {
                    imposed.lift(&mut playback.session)?;
                    playback.apply(event, step)?;
                    imposed.apply(&mut playback.session)?;
                }
                Event::Frames(count) => {
                    for _ in 0..*count {
                        if playback.advance(step)
                            && matches!(rule, Rule::Edits(_) | Rule::PerspectiveCamera)
                        {
                            imposed.begin_again(&mut playback.session)?;
                        }
                    }
                }
                Event::Restart => {
                    playback.apply(event, step)?;
                    imposed.begin_again(&mut playback.session)?;
                }
                _ => playback.apply(event, step)?,
            }
            let problems =
                playback.session.take_problems().into_iter().filter(|it| !it.is_warning());
            let unexpected: Vec<_> = problems.filter_map(|it| allowances.judge(it)).collect();
            if !unexpected.is_empty() {
                return Err(Problems(unexpected));
            }
        }
        Ok(imposed.edited_earlier || !imposed.edited.clone()?.is_empty())
    };
    let in_replay = |it: Problem| it.note(format!("in the replay under `{rule}`"));
    let edited =
        play().map_err(|Problems(all)| Problems(all.into_iter().map(in_replay).collect()))?;

    let session = &playback.session;
    let acted = match rule {
        Rule::DeleteLayers => playback.influences().any(|it| it.layer_written),
        Rule::SaveReload => session.world().entities().next().is_some(),
        Rule::ReverseEntities => session.world().entities().nth(1).is_some(),
        Rule::Reseed => playback.influences().any(|it| it.seed_used || it.fleck_thrown),
        Rule::ReseedEffects => playback.influences().any(|it| it.fleck_thrown),
        Rule::RestoreCheckpoint => session.frame() > 0,
        Rule::PerspectiveCamera | Rule::Edits(_) => edited,
        Rule::NoBatching | Rule::NoCulling | Rule::SpritePerCell => false,
    };
    Ok((playback.session, acted))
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

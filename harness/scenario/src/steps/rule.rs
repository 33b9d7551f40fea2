//! `unchanged` and `changed`: comparing the frame with the same frame under a rule, exactly.

use std::fmt;
use std::sync::Arc;

use gullin_draw::{DrawOptions, Drawer};
use gullin_frame::Part;
use gullin_golden::{Blank, Options, Tolerance, compare};
use gullin_session::Session;
use gullin_world::components::ProjectedMap;
use gullin_world::edit::Edit;
use gullin_world::{EntityId, Problem, Problems};
use schemars::JsonSchema;
use serde::de::value::MapAccessDeserializer;
use serde::de::{self, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::StepTable;
use super::golden::{CHECK_THE_CAMERA, NOTHING_DRAWN};
use crate::Evidence;
use crate::action::{Check, Collected, Judging};
use crate::descriptor::{Descriptor, Role, keys};
use crate::judge::Judge;
use crate::play::draw;
use crate::read::{OneOrMany, Reader, Spanned, each, is_set};
use crate::rules::hooks::DeleteLayers;
use crate::rules::{Replay, Rule, advice_on_script_order};

/// Each replay is a whole game, so only those of the rules that were checked most recently are kept.
const MOST_REPLAYS_KEPT: usize = 32;

keys! {
    /// Rules under which the frame is exactly the same.
    unchanged: OneOrMany<RuleText> where !is_empty(),
    /// Rules under which the frame is different.
    changed: OneOrMany<RuleText> where !is_empty(),
    /// Lets a rule pass although it has nothing to change.
    allow_noop: bool,
}

pub(super) const STEPS: &[Descriptor] = &[
    Descriptor::new("unchanged", Role::Check, read).with_companions(&["allow_noop", "allow_blank"]),
    Descriptor::new("changed", Role::Check, read).with_companions(&["allow_noop", "allow_blank"]),
];

/// A rule's name, or one of the edits that together make a rule.
#[derive(JsonSchema)]
#[schemars(untagged)]
pub(crate) enum RuleText {
    Name(String),
    Edit(Edit),
}

#[derive(Debug)]
struct RuleCheck {
    rule: Arc<Rule>,
    should_change: bool,
    allow_noop: bool,
    allow_blank: bool,
}

/// Each name in a list is a rule of its own, and all the list's edits together are one more.
fn read(reader: &mut Reader<'_>, table: &mut StepTable) {
    let should_change = table.rule.changed.is_some();
    let allow_noop = is_set(&table.rule.allow_noop);
    let allow_blank = is_set(&table.golden.allow_blank);
    let add_rule = |reader: &mut Reader<'_>, rule| {
        reader.add_check(RuleCheck {
            rule: Arc::new(rule),
            should_change,
            allow_noop,
            allow_blank,
        });
        Ok(())
    };
    let mut edits = Vec::new();
    let mut first_edit = None;
    for written in each(table.rule.unchanged.take().or(table.rule.changed.take())) {
        let span = written.span();
        match written.into_inner() {
            RuleText::Name(name) => {
                reader.one(Some(Spanned::new(span, name)), |reader, name| {
                    add_rule(reader, Rule::from_name(&name)?)
                });
            }
            RuleText::Edit(edit) => {
                first_edit.get_or_insert(span);
                edits.push(edit);
            }
        }
    }
    reader.one(first_edit.map(|span| Spanned::new(span, Rule::Edits(edits))), add_rule);
}

impl Check for RuleCheck {
    fn needed_edits(&self) -> &[gullin_world::edit::Edit] {
        match &*self.rule {
            Rule::Edits(edits) => edits,
            _ => &[],
        }
    }

    fn needs(&self) -> Option<Collected> {
        (*self.rule == Rule::NoRetention).then_some(Collected::Retention)
    }

    fn judge<'f>(&'f self, judge: &'f mut Judge<'_, '_>) -> Judging<'f> {
        Box::pin(async move {
            judge.rules_checked += 1;
            if let (Rule::NoRetention, Some(fault)) = (&*self.rule, &judge.retention_fault) {
                judge.fail(fault.clone());
                return Ok(());
            }
            if self.rule.is_only_drawing() {
                let session = judge.session().clone();
                return self.compare_frames(judge, &session, false).await;
            }
            let mut replay = match judge.replays.iter().position(|kept| *kept.rule() == *self.rule)
            {
                Some(position) => judge.replays.remove(position),
                None => Replay::start(self.rule.clone(), judge.play.scenario())?,
            };
            replay.catch_up(judge.play.tape())?;
            judge.host.replayed(replay.session());
            self.compare_frames(judge, replay.session(), replay.has_acted()).await?;
            if judge.replays.len() == MOST_REPLAYS_KEPT {
                judge.replays.remove(0);
            }
            judge.replays.push(replay);
            Ok(())
        })
    }
}

impl RuleCheck {
    /// `under_rule` is the game as the rule left it, and `has_acted` says whether its replay changed anything.
    async fn compare_frames(
        &self,
        judge: &mut Judge<'_, '_>,
        under_rule: &Session,
        has_acted: bool,
    ) -> Result<(), Problems> {
        if let Some(problem) = self.why_it_cannot_fail(judge, has_acted).await? {
            judge.fail(problem);
            return Ok(());
        }
        let rule = &*self.rule;
        let help = Some(rule.what_a_change_means().to_owned());
        if !judge.options.skips_pixels {
            let mut options = DrawOptions::new(under_rule.sim().viewport);
            options.batching = *rule != Rule::NoBatching;
            options.culling = *rule != Rule::NoCulling;
            options.sprite_per_cell = *rule == Rule::SpritePerCell;
            let before = judge.picture().await?;
            if *rule == Rule::NoRetention {
                judge.drawer = Drawer::default();
            }
            let after = judge.render(Some(under_rule), options, &[]).await?;
            let difference =
                compare(&before.image, &after.image, &Options::within(Tolerance::EXACT))
                    .map_err(|error| Problem::invalid(error.to_string()))?;
            let has_changed = !difference.is_tolerated();
            if self.should_change && !has_changed {
                let message = format!("the frame should change under `{rule}`, and no pixel does");
                judge.fail(Problem::invalid(message));
            }
            if !self.should_change && has_changed {
                let problem = Problem::invalid(format!("the frame changes under `{rule}`"))
                    .note(difference.to_string());
                let evidence = Evidence::RuleFrame {
                    number: judge.rules_checked,
                    rule: &rule.to_string(),
                    pictures: [&before, &after],
                    under_rule,
                    difference: &difference,
                };
                let is_of_order = matches!(rule, Rule::SaveReload | Rule::ReverseEntities)
                    && under_rule.trail_hash() != judge.session().trail_hash();
                let advice =
                    is_of_order.then(|| advice_on_script_order(&self.rule, &judge.play)).flatten();
                judge.fail_with(problem, advice.or(help), evidence);
                return Ok(());
            }
        }
        if !self.should_change && !keeps_state(rule, judge.session(), under_rule) {
            let problem = Problem::invalid(format!("the game's state changes under `{rule}`"));
            judge.fail_with(problem, help, Evidence::RuleState { under_rule });
        }
        Ok(())
    }

    /// Why this check would pass for any game here, unless its step says that this is meant.
    async fn why_it_cannot_fail(
        &self,
        judge: &mut Judge<'_, '_>,
        has_acted: bool,
    ) -> Result<Option<Problem>, Problem> {
        if self.allow_noop {
            return Ok(None);
        }
        let (rule, session) = (&*self.rule, judge.play.session());
        let (world, list) = (session.world(), draw(&mut judge.drawer, session)?);
        let has_acted = match rule {
            Rule::NoBatching => list.batches.iter().any(|batch| batch.items.len() > 1),
            Rule::SpritePerCell => list.sources().any(|source| {
                let map = EntityId::from_bits(source.entity)
                    .and_then(|entity| world.get::<ProjectedMap>(entity));
                map.is_some() && matches!(source.part, Part::Tile { .. })
            }),
            Rule::NoCulling => list.culled > 0,
            Rule::NoRetention => judge.play.frames() > 0,
            Rule::DeleteLayers => has_acted || world.has_values_pinned_by(&DeleteLayers),
            _ => has_acted,
        };
        let proves_nothing = |reason: &dyn fmt::Display| {
            Problem::invalid(format!("`{rule}` proves nothing here: {reason}"))
        };
        if !has_acted {
            let help = "if that is expected, add `allow_noop = true`";
            return Ok(Some(proves_nothing(&rule.why_idle()).help(help)));
        }
        if self.allow_blank {
            return Ok(None);
        }
        let problem = if list.batches.is_empty() {
            Some(proves_nothing(&NOTHING_DRAWN).help(CHECK_THE_CAMERA))
        } else if judge.options.skips_pixels {
            None
        } else {
            let blank = Blank::of(&judge.picture().await?.image, &Options::default(), None);
            blank.map(|blank| proves_nothing(&blank).help(blank.advice()))
        };
        Ok(problem.map(|problem| problem.help("if that is expected, add `allow_blank = true`")))
    }
}

/// False if the rule is one that must leave the game's state as it is, and has not.
fn keeps_state(rule: &Rule, original: &Session, under_rule: &Session) -> bool {
    match rule {
        Rule::RestoreCheckpoint => under_rule.exact_hash() == original.exact_hash(),
        Rule::ReseedEffects => under_rule.trail_hash() == original.trail_hash(),
        _ => true,
    }
}

// Written out, because an untagged enum would lose the reason why an edit could not be read.
impl<'de> Deserialize<'de> for RuleText {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(RuleTextVisitor)
    }
}

struct RuleTextVisitor;

impl<'de> Visitor<'de> for RuleTextVisitor {
    type Value = RuleText;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a rule's name in quotes, or an edit")
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<RuleText, E> {
        Ok(RuleText::Name(name.to_owned()))
    }

    fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<RuleText, A::Error> {
        Edit::deserialize(MapAccessDeserializer::new(table)).map(RuleText::Edit)
    }
}

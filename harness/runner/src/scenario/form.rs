//! Which keys may share a step. Nothing depends on the order that they are written in.

use std::ops::Range;

use gullin_world::{Problem, SourceFile};

use super::Spanned;
use super::file::{OneOrMany, Several, StepTable};

/// Each key that says what a step does, and the others that may go with it.
const FORMS: [(&str, &[&str]); 34] = [
    ("click", &["frames", "hold"]),
    ("tap", &["frames", "hold"]),
    ("drag", &["frames", "hold"]),
    ("path", &["finger"]),
    ("frames", &["hold", "press", "type", "wheel"]),
    ("until", &["within", "drive", "hold"]),
    ("press", &["hold", "type", "wheel"]),
    ("type", &["hold", "wheel"]),
    ("wheel", &["hold"]),
    ("down", &[]),
    ("up", &[]),
    ("pointer", &[]),
    ("touch", &[]),
    ("gamepad", &[]),
    ("clipboard", &[]),
    ("viewport", &[]),
    ("safe_area", &[]),
    ("expect", &[]),
    ("always", &[]),
    ("let", &[]),
    ("do", &[]),
    ("restart", &[]),
    ("printed", &[]),
    ("include", &[]),
    ("edit", &["refused"]),
    ("pick", &[]),
    ("sweep", &[]),
    ("pixel", &[]),
    ("golden", &["tolerance", "region", "mask", "physics", "allow_blank"]),
    ("snapshot", &[]),
    ("budget", &[]),
    ("costs", &[]),
    ("unchanged", &["allow_noop", "allow_blank"]),
    ("changed", &["allow_noop", "allow_blank"]),
];

/// The forms that give input. Those from `down` on take no frame, and can go with any of these.
const INPUT: Range<usize> = 0..17;
const INSTANT: Range<usize> = 9..17;

/// A key that a step has: its name, the span of its value, and whether that is an empty list.
type Present = (&'static str, Range<usize>, bool);

pub(super) fn check(file: &SourceFile, table: &Spanned<StepTable>) -> Result<(), Problem> {
    let keys = keys(table.get_ref());
    let fail =
        |span: &Range<usize>, cause: String| Problem::invalid(cause).at(file.place(span.clone()));
    if let Some((key, span, _)) = keys.iter().find(|(.., is_empty)| *is_empty) {
        return Err(fail(span, format!("`{key}` is empty, so it does nothing")));
    }
    let owners = |key: &str| {
        let (presses, others) = FORMS.split_at(4);
        let owners =
            others.iter().chain(presses).filter(|(_, extras)| extras.contains(&key)).take(3);
        owners.map(|(verb, _)| format!("`{verb}`")).collect::<Vec<_>>().join(" or ")
    };
    let is_among =
        |forms: Range<usize>, key: &str| FORMS[forms].iter().any(|(verb, _)| *verb == key);
    let form = FORMS.iter().find(|(verb, _)| keys.iter().any(|(key, ..)| key == verb));
    let belongs = |key: &str| {
        form.is_some_and(|(verb, extras)| {
            key == *verb || extras.contains(&key) || is_among(INPUT, verb) && is_among(INSTANT, key)
        })
    };
    match (keys.iter().find(|(key, ..)| !belongs(key)), form) {
        (None, Some(_)) => Ok(()),
        (None, None) => Err(fail(&table.span(), "this step is empty".to_owned())),
        (Some((key, span, _)), Some((verb, _))) if FORMS.iter().any(|(other, _)| other == key) => {
            Err(fail(span, format!("one step cannot have both `{verb}` and `{key}`"))
                .help("give each its own [[step]]"))
        }
        (Some((key, span, _)), _) => {
            Err(fail(span, format!("`{key}` needs {} in the same step", owners(key))))
        }
    }
}

fn keys(step: &StepTable) -> Vec<Present> {
    fn one<T>(key: &'static str, value: &Option<Spanned<T>>) -> Option<Present> {
        value.as_ref().map(|value| (key, value.span(), false))
    }
    fn several<T>(key: &'static str, values: &Several<T>) -> Option<Present> {
        let is_empty =
            |values: &OneOrMany<T>| matches!(values, OneOrMany::Many(all) if all.is_empty());
        values.as_ref().map(|values| (key, values.span(), is_empty(values.get_ref())))
    }
    let keys = [
        one("frames", &step.frames),
        several("hold", &step.hold),
        several("press", &step.press),
        several("down", &step.down),
        several("up", &step.up),
        one("click", &step.click),
        one("tap", &step.tap),
        one("drag", &step.drag),
        step.path.as_ref().map(|it| ("path", it.span(), it.get_ref().is_empty())),
        one("finger", &step.finger),
        one("pointer", &step.pointer),
        one("wheel", &step.wheel),
        several("touch", &step.touch),
        several("gamepad", &step.gamepad),
        step.r#type.as_ref().map(|it| ("type", it.span(), it.get_ref().is_empty())),
        one("clipboard", &step.clipboard),
        one("viewport", &step.viewport),
        one("safe_area", &step.safe_area),
        one("until", &step.until),
        one("within", &step.within),
        several("expect", &step.expect),
        several("always", &step.always),
        step.r#let.as_ref().map(|it| ("let", it.span(), it.get_ref().is_empty())),
        one("do", &step.r#do),
        one("restart", &step.restart),
        several("printed", &step.printed),
        one("include", &step.include),
        one("drive", &step.drive),
        several("edit", &step.edit),
        one("refused", &step.refused),
        several("pick", &step.pick),
        several("sweep", &step.sweep),
        several("pixel", &step.pixel),
        one("golden", &step.golden),
        one("tolerance", &step.tolerance),
        one("region", &step.region),
        one("mask", &step.mask),
        one("physics", &step.physics),
        one("snapshot", &step.snapshot),
        step.budget.as_ref().map(|it| ("budget", it.span(), it.get_ref().is_empty())),
        one("costs", &step.costs),
        several("unchanged", &step.unchanged),
        several("changed", &step.changed),
        one("allow_noop", &step.allow_noop),
        one("allow_blank", &step.allow_blank),
    ];
    keys.into_iter().flatten().collect()
}

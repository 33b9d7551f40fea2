/// A component whose values must keep to some rules, whether a scene or a script gives them.
pub trait Ruled {
    /// The first rule that it breaks.
    fn broken_rule(&self) -> Option<Rule> {
        None
    }
}

/// A field's dotted path, and what completes "it must ...".
pub type Rule = (&'static str, &'static str);

pub(super) fn first<const N: usize>(rules: [Option<Rule>; N]) -> Option<Rule> {
    rules.into_iter().flatten().next()
}

pub(super) fn rule(holds: bool, field: &'static str, text: &'static str) -> Option<Rule> {
    (!holds).then_some((field, text))
}

pub(super) fn positive(field: &'static str, value: f32) -> Option<Rule> {
    rule(value > 0.0, field, "be above 0")
}

pub(super) fn not_negative(field: &'static str, value: f32) -> Option<Rule> {
    rule(value >= 0.0, field, "not be negative")
}

pub(super) fn share(field: &'static str, value: f32) -> Option<Rule> {
    rule((0.0..=1.0).contains(&value), field, "be from 0 to 1")
}

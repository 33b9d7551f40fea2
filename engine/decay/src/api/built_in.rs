//! The members of numbers, text, vectors, colours and timers.

use std::array::from_fn;
use std::sync::Arc;

use super::{Api, Carried, Scope};
use crate::value::number;
use crate::vm::bounded_text;
use crate::{Fault, FaultKind, Timer, Value};

type Text = Arc<str>;

pub(super) fn declare<H: 'static>(api: &mut Api<H>) {
    numbers(api);
    text(api);
    vectors::<H, 2>(api, Scope::VEC2);
    vectors::<H, 3>(api, Scope::VEC3);
    colors(api);
    timers(api);
}

fn numbers<H: 'static>(api: &mut Api<H>) {
    let count = |count: f64, most: f64| {
        let fault = || {
            Fault::new(
                FaultKind::DigitsOutOfRange,
                format!("expected a whole number from 0 to {most}, found {count}"),
            )
        };
        (count.fract() == 0.0 && (0.0..=most).contains(&count))
            .then_some(count as u32)
            .ok_or_else(fault)
    };
    let doc = "Text with exactly this many decimals, from 0 to 9.";
    api.function(Scope::NUMBER, "fixed(digits)", doc, move |(number, digits): (f64, f64)| {
        Ok(Text::from(number::fixed(number, count(digits, 9.0)?)))
    });
    let doc = "Rounded, and filled with zeros to at least this many digits, from 0 to 20.";
    api.function(Scope::NUMBER, "padded(width)", doc, move |(number, width): (f64, f64)| {
        Ok(Text::from(number::padded(number, count(width, 20.0)?)))
    });
}

fn text<H: 'static>(api: &mut Api<H>) {
    let scope = Scope::TEXT;
    api.constant(scope, "length", "In Unicode scalar values.", |(text,): (Text,)| {
        text.chars().count() as f64
    });
    api.constant(scope, "uppercase", "In capitals.", |(text,): (Text,)| {
        Text::from(text.to_uppercase())
    });
    api.constant(scope, "lowercase", "In small letters.", |(text,): (Text,)| {
        Text::from(text.to_lowercase())
    });
    api.constant(scope, "trimmed", "Without white space at either end.", |(text,): (Text,)| {
        Text::from(text.trim())
    });
    api.function(scope, "contains(part)", "Whether it occurs.", |(text, part): (Text, Text)| {
        Ok(text.contains(&*part))
    });
    api.function(
        scope,
        "starts_with(part)",
        "Whether it comes first.",
        |(text, part): (Text, Text)| Ok(text.starts_with(&*part)),
    );
    api.function(
        scope,
        "ends_with(part)",
        "Whether it comes last.",
        |(text, part): (Text, Text)| Ok(text.ends_with(&*part)),
    );
    api.function(
        scope,
        "find(part)",
        "Its first position, or -1.",
        |(text, part): (Text, Text)| {
            Ok(text.find(&*part).map_or(-1.0, |at| text[..at].chars().count() as f64))
        },
    );
    let doc = "From `start` up to but not including `end`, both clamped.";
    api.function(scope, "slice(start, end)", doc, |(text, start, end): (Text, f64, f64)| {
        if let Some(bad) = [start, end].into_iter().find(|position| position.fract() != 0.0) {
            return Err(Fault::new(
                FaultKind::IndexNotWhole,
                format!("expected a whole number, found {bad}"),
            ));
        }
        Ok(Text::from(text.chars().take(end as usize).skip(start as usize).collect::<String>()))
    });
    let doc = "With every `old` replaced. An empty `old` changes nothing.";
    api.function(scope, "replace(old, new)", doc, |(text, old, new): (Text, Text, Text)| {
        if old.is_empty() {
            return Ok(text);
        }
        let matches = text.matches(&*old).count();
        bounded_text(text.len() - matches * old.len() + matches * new.len(), || {
            text.replace(&*old, &new)
        })
    });
}

fn vectors<H: 'static, const N: usize>(api: &mut Api<H>, scope: Scope)
where
    [f64; N]: Carried,
{
    let dot = |a: [f64; N], b: [f64; N]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let length = move |vector: [f64; N]| dot(vector, vector).sqrt();
    api.constant(scope, "length", "How long it is.", move |(vector,)| length(vector));
    api.constant(
        scope,
        "normalized",
        "Scaled to a length of 1. Zero stays zero.",
        move |(vector,)| match length(vector) {
            0.0 => [0.0; N],
            length => vector.map(|component| component / length),
        },
    );
    api.function(scope, "dot(other)", "The dot product.", move |(a, b)| Ok(dot(a, b)));
    api.function(
        scope,
        "distance(other)",
        "How far apart they are.",
        move |(a, b): ([f64; N], [f64; N])| Ok(length(from_fn(|axis| a[axis] - b[axis]))),
    );
    api.function(scope, "lerp(other, t)", "`t` of the way there, unclamped.", lerp::<N>);
}

fn colors<H: 'static>(api: &mut Api<H>) {
    api.function(Scope::COLOR, "lerp(other, t)", "`t` of the way there, unclamped.", lerp::<4>);
    api.function(
        Scope::COLOR,
        "with_alpha(a)",
        "The same colour with another alpha.",
        |([r, g, b, _], a): ([f64; 4], f64)| Ok([r, g, b, a]),
    );
    api.function(Scope::HIDDEN, "Color(hex)", "", |(hex,): (Text,)| {
        let fault =
            || Fault::new(FaultKind::InvalidColor, format!("`{hex}` is not #rrggbb or #rrggbbaa"));
        Value::color_from_hex(&hex).ok_or_else(fault)
    });
}

fn timers<H: 'static>(api: &mut Api<H>) {
    let scope = Scope::TIMER;
    api.constant(scope, "left", "Seconds to go, never below 0.", |(timer,): (Timer,)| timer.left);
    api.constant(scope, "duration", "The seconds that it started with.", |(timer,): (Timer,)| {
        timer.duration
    });
    api.constant(scope, "done", "Whether none are left.", |(timer,): (Timer,)| timer.left <= 0.0);
    api.constant(
        scope,
        "progress",
        "From 0 to 1. With no duration it is 1.",
        |(timer,): (Timer,)| {
            if timer.duration == 0.0 { 1.0 } else { 1.0 - timer.left / timer.duration }
        },
    );
    api.function(Scope::HIDDEN, "Timer(seconds)", "", |(seconds,): (f64,)| {
        let duration = if seconds > 0.0 { seconds } else { 0.0 };
        Ok(Timer { left: duration, duration })
    });
}

fn lerp<const N: usize>((a, b, t): ([f64; N], [f64; N], f64)) -> Result<[f64; N], Fault> {
    Ok(from_fn(|axis| a[axis] + (b[axis] - a[axis]) * t))
}

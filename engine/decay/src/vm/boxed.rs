//! Operators on values whose types are known only when they run.

use std::array::from_fn;
use std::sync::Arc;

use crate::syntax::ast::Arithmetic::{self, Add, Divide, Multiply, Remainder, Subtract};
use crate::{Fault, FaultKind, Value};

/// The most bytes of text that a script can build.
const LONGEST_TEXT: usize = 65_536;

#[inline]
pub(crate) fn arithmetic(
    operator: Arithmetic,
    left: &Value,
    right: &Value,
) -> Result<Value, Fault> {
    use Value::{Number, Text, Vec2, Vec3};
    let apply = |a: f64, b: f64| match operator {
        Add => a + b,
        Subtract => a - b,
        Multiply => a * b,
        Divide => a / b,
        Remainder => a % b,
    };
    Ok(match (operator, left, right) {
        (_, Number(a), Number(b)) => Number(apply(*a, *b)),
        (Add | Subtract, Vec2(a), Vec2(b)) => Vec2(from_fn(|axis| apply(a[axis], b[axis]))),
        (Add | Subtract, Vec3(a), Vec3(b)) => Vec3(from_fn(|axis| apply(a[axis], b[axis]))),
        (Multiply | Divide, Vec2(a), Number(b)) | (Multiply, Number(b), Vec2(a)) => {
            Vec2(a.map(|a| apply(a, *b)))
        }
        (Multiply | Divide, Vec3(a), Number(b)) | (Multiply, Number(b), Vec3(a)) => {
            Vec3(a.map(|a| apply(a, *b)))
        }
        (Add, Text(_), _) | (Add, _, Text(_)) if let Some(text) = join(left, right) => {
            Text(bounded_text(text.len(), || text)?)
        }
        _ => {
            let (symbol, a, b) = (operator.symbol(), left.describe(), right.describe());
            return Err(Fault::new(
                FaultKind::InvalidBinary,
                format!("`{symbol}` cannot combine {a} and {b}"),
            ));
        }
    })
}

fn join(left: &Value, right: &Value) -> Option<String> {
    let mut text = String::new();
    (left.join_to(&mut text) && right.join_to(&mut text)).then_some(text)
}

pub(super) fn negate(value: &Value) -> Result<Value, Fault> {
    match value {
        Value::Number(number) => Ok(Value::Number(-number)),
        Value::Vec2(numbers) => Ok(Value::Vec2(numbers.map(|number| -number))),
        Value::Vec3(numbers) => Ok(Value::Vec3(numbers.map(|number| -number))),
        other => Err(other.is_not(FaultKind::InvalidUnary, "a number or a vector after `-`")),
    }
}

#[inline]
pub(super) fn check_text(value: &Value) -> Result<(), Fault> {
    if matches!(value, Value::Text(_)) {
        Ok(())
    } else {
        Err(value.is_not(FaultKind::NotText, "text"))
    }
}

/// Builds text of a known length, unless that is too long.
pub(crate) fn bounded_text(
    length: usize,
    build: impl FnOnce() -> String,
) -> Result<Arc<str>, Fault> {
    if length > LONGEST_TEXT {
        let message =
            format!("this text would be {length} bytes long, and the limit is {LONGEST_TEXT}");
        return Err(Fault::new(FaultKind::TextTooLong, message));
    }
    Ok(build().into())
}

//! Decay that a caller gives, to be evaluated where a scenario ends.

use gullin_decay::{SnippetKind, Type, Value};
use gullin_world::{Problem, Problems, SourceFile};

use crate::read::{Code, Spanned};
use crate::{Play, Read, Scenario};

/// A condition or a number. It can use a scenario's helpers, and all that its `let` steps remember.
#[derive(Debug)]
pub struct Expression {
    pub(crate) code: Code,
    text: String,
}

impl Scenario {
    /// Compiles a condition that a game could make false. `origin` is what messages call its text.
    pub fn condition(&self, origin: &str, text: &str) -> Result<Expression, Problems> {
        let expression = self.compile(SnippetKind::Condition, origin, text)?;
        expression.code.require_fallible_over_time()?;
        Ok(expression)
    }

    /// Compiles an expression that gives a number.
    pub fn number(&self, origin: &str, text: &str) -> Result<Expression, Problems> {
        let expression = self.compile(SnippetKind::Value, origin, text)?;
        match expression.code.snippet.ty() {
            Type::Number | Type::Unknown => Ok(expression),
            other => Err(Problem::invalid(format!("this must be a number, and is a `{other}`"))
                .at(expression.code.place())
                .into()),
        }
    }

    /// Compiles an expression of any type.
    pub fn value(&self, origin: &str, text: &str) -> Result<Expression, Problems> {
        self.compile(SnippetKind::Value, origin, text)
    }

    /// Compiles a part of one of its own conditions, unless that part is constant or cannot stand alone.
    pub fn compile_read(&self, read: &Read) -> Option<Expression> {
        let (file, written) = quoted("", &read.text);
        let seen = read.variables.clone();
        let code = Code::compile_seeing(
            &self.code,
            SnippetKind::Value,
            &file,
            written,
            &self.variables,
            seen,
        )
        .ok()?;
        (!code.snippet.is_constant(|_| true)).then(|| Expression { code, text: read.text.clone() })
    }

    fn compile(&self, kind: SnippetKind, origin: &str, text: &str) -> Result<Expression, Problems> {
        let (file, written) = quoted(origin, text);
        let code = Code::compile(&self.code, kind, &file, written, &self.variables)?;
        Ok(Expression { code, text: text.to_owned() })
    }
}

/// Some code in a file of its own. Code is always between quotes in its file.
fn quoted(origin: &str, text: &str) -> (SourceFile, Spanned<String>) {
    let file = SourceFile::new(origin, format!("'{text}'"));
    let written = Spanned::new(0..file.text().len(), text.to_owned());
    (file, written)
}

impl Expression {
    /// The text that it was compiled from.
    pub fn text(&self) -> &str {
        &self.text
    }
}

impl Play<'_> {
    /// Whether a condition holds now. The run must have reached the end of its scenario.
    pub fn is_true(&mut self, condition: &Expression) -> Result<bool, Problem> {
        self.holds(&condition.code)
    }

    /// An expression's value now, if that is a number.
    pub fn number(&mut self, expression: &Expression) -> Result<Option<f64>, Problem> {
        Ok(match self.playback.evaluate(&expression.code)? {
            Value::Number(number) => Some(number),
            _ => None,
        })
    }

    /// For each comparison of numbers that keeps a condition false: where it starts in the text, and how
    /// far apart its two sides are.
    pub fn gaps(&mut self, condition: &Expression) -> Vec<(usize, f64)> {
        let mut arguments = condition.code.arguments(&self.playback.variables);
        let mut gaps = Vec::new();
        for comparison in self.playback.session.explain(&condition.code.snippet, &mut arguments) {
            if let (Value::Number(left), Value::Number(right)) = (comparison.left, comparison.right)
            {
                gaps.push((comparison.span.range().start, (left - right).abs()));
            }
        }
        gaps
    }
}

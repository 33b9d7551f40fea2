//! Decay that a caller gives, to be evaluated where a scenario ends.

use gullin_decay::{SnippetKind, Type, Value};
use gullin_world::{Problem, Problems, SourceFile};

use crate::read::{Code, Spanned};
use crate::{Play, Scenario};

/// A condition or a number. It can use a scenario's helpers, and all that its `let` steps remember.
#[derive(Debug)]
pub struct Expression {
    code: Code,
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

    fn compile(&self, kind: SnippetKind, origin: &str, text: &str) -> Result<Expression, Problems> {
        // Code is always between quotes in its file.
        let file = SourceFile::new(origin, format!("'{text}'"));
        let written = Spanned::new(0..file.text().len(), text.to_owned());
        let code = Code::compile(&self.code, kind, &file, written, &self.variables)?;
        Ok(Expression { code, text: text.to_owned() })
    }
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

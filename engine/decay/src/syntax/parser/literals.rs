//! Lists, maps, struct values and the arms of a `match`.

use super::Parser;
use crate::syntax::ast::{Case, Expr, ExprKind, Match, Name};

impl<'s> Parser<'s, '_> {
    /// Parses a list or a map, starting at its `[`. It is a map if a `:` follows its first
    /// expression.
    pub(super) fn collection(&mut self) -> ExprKind<'s> {
        self.advance();
        if self.eat(":") {
            return if self.expect("]") { ExprKind::Map(Vec::new()) } else { ExprKind::Invalid };
        }
        let mut is_map = None;
        let parts = self.separated("]", |this| {
            let first = this.expression();
            let has_value = *is_map.get_or_insert(this.at(":")) && this.expect(":");
            (first, has_value.then(|| this.expression()))
        });
        match parts.map(Vec::into_iter) {
            Some(parts) if is_map == Some(true) => {
                ExprKind::Map(parts.filter_map(|(key, value)| Some([key, value?])).collect())
            }
            Some(parts) => ExprKind::List(parts.map(|(item, _)| item).collect()),
            None => ExprKind::Invalid,
        }
    }

    /// Parses a struct value, starting at its `(`.
    pub(super) fn construction(&mut self, callee: &Expr<'s>) -> ExprKind<'s> {
        self.advance();
        let fields = self.separated(")", |this| {
            let name = this.name();
            this.expect(":");
            (name, this.expression())
        });
        match (&callee.kind, fields) {
            (ExprKind::Name(text), Some(fields)) => {
                return ExprKind::Struct(Name { text, span: callee.span }, fields);
            }
            (ExprKind::Name(_) | ExprKind::Invalid, _) => {}
            _ => self
                .report
                .syntax(
                    "construct-needs-struct-name",
                    callee.span,
                    "only a struct's name can take named fields",
                )
                .help("a call's arguments have no names"),
        }
        ExprKind::Invalid
    }

    /// Parses a `match`, starting at its keyword. Arms that are values need commas, and blocks do
    /// not.
    pub(super) fn cases<Arm>(
        &mut self,
        needs_commas: bool,
        arm: fn(&mut Self) -> Arm,
    ) -> Match<'s, Arm> {
        self.advance();
        let mut whole = Match { value: self.expression(), arms: Vec::new(), is_whole: false };
        if !self.expect("{") {
            return whole;
        }
        if needs_commas && self.at("}") {
            self.expected("expected-token", "an arm");
        }
        while !self.at("}") && !self.at_end() && !self.recovering {
            let mut cases = vec![self.case()];
            while self.eat("|") {
                cases.push(self.case());
            }
            if self.recovering || !self.expect("=>") {
                break;
            }
            whole.arms.push((cases, arm(self)));
            if !self.eat(",") && needs_commas && !self.at("}") {
                self.expected("expected-token", "`,` or `}`");
            }
        }
        whole.is_whole = !self.recovering && self.expect("}");
        if !whole.is_whole {
            self.skip_to_brace();
        }
        whole
    }

    fn case(&mut self) -> Case<'s> {
        let first = self.name();
        match first.text {
            "_" | "" => {}
            _ if self.eat(".") => return Ok([first, self.name()]),
            variant => {
                self.report
                    .syntax(
                        "variant-needs-enum-name",
                        first.span,
                        "a variant is written with its enum's name",
                    )
                    .help(format!("write it like `Kind.{variant}`"));
                self.recovering = true;
            }
        }
        Err(first.span)
    }
}

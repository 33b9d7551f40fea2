use super::Parser;
use crate::syntax::ast::{Annotation, Field, File, Function, Script, Variable};
use crate::syntax::token::TokenKind;

impl<'s> Parser<'s, '_> {
    pub(super) fn file(&mut self) -> File<'s> {
        let mut file = File::default();
        while !self.at_end() {
            let (token, named) = (self.peek(), self.ahead(1).kind == TokenKind::Name);
            match token.text {
                "script" | "component" => file.scripts.push(self.script()),
                "fn" => file.functions.push(self.function()),
                "shared" if matches!(self.ahead(1).text, "fn" | "const") => {
                    self.report.unsupported("shared", token.span);
                    self.advance();
                }
                "event" | "state" | "enum" | "struct" | "const" if named => {
                    self.report.unsupported(token.text, token.span);
                    file.unsupported.push(self.ahead(1).text);
                    self.skip_construct();
                }
                "@" => self.misplaced_attribute(),
                _ => {
                    self.expected("expected-item", "`script` or `fn`");
                    self.skip();
                }
            }
        }
        file
    }

    fn script(&mut self) -> Script<'s> {
        self.recovering = false;
        let is_component = self.advance().text == "component";
        let mut script =
            Script { name: self.name(), is_component, fields: Vec::new(), functions: Vec::new() };
        self.expect("{");
        while !matches!(self.peek().text, "}" | "" | "script" | "component") {
            let token = self.peek();
            match token.text {
                "@" | "let" | "var" => script.fields.extend(self.field()),
                "fn" => script.functions.push(self.function()),
                "on" if self.ahead(1).kind == TokenKind::Name => {
                    self.report.unsupported("event", token.span);
                    self.skip_construct();
                }
                _ => {
                    self.expected("expected-member", "a field or a function");
                    self.skip();
                }
            }
        }
        self.expect("}");
        script
    }

    fn field(&mut self) -> Option<Field<'s>> {
        self.recovering = false;
        let exported = self.at("@");
        while self.at("@") {
            if !matches!(self.ahead(2).text, "@" | "let" | "var") {
                self.misplaced_attribute();
                return None;
            }
            self.advance();
            let name = self.advance();
            if name.text != "export" {
                let message = format!("unknown attribute `@{}`", name.text);
                self.report
                    .syntax("attribute-not-allowed", name.span, message)
                    .help("the only one is `@export`");
            }
        }
        let variable = self.variable();
        self.end_statement();
        Some(Field { exported, variable })
    }

    pub(super) fn misplaced_attribute(&mut self) {
        let at = self.advance().span;
        let name = self.name();
        self.report.syntax(
            "attribute-not-allowed",
            at.to(name.span),
            "only a script's field can have an attribute",
        );
    }

    pub(super) fn variable(&mut self) -> Variable<'s> {
        Variable {
            mutable: self.advance().text == "var",
            name: self.name(),
            annotation: self.annotation_after(":"),
            value: self.eat("=").then(|| self.expression()),
        }
    }

    fn function(&mut self) -> Function<'s> {
        self.recovering = false;
        self.advance();
        let name = self.name();
        let mut parameters = Vec::new();
        if self.expect("(") && !self.eat(")") {
            loop {
                parameters.push((self.name(), self.annotation_after(":")));
                if !self.eat(",") {
                    break;
                }
            }
            self.expect(")");
        }
        Function { name, parameters, returns: self.annotation_after("->"), body: self.block() }
    }

    fn annotation_after(&mut self, symbol: &str) -> Option<Annotation<'s>> {
        if !self.eat(symbol) {
            return None;
        }
        let name = self.name();
        let has_arguments = self.nested(|this| this.annotation_after("<")).flatten().is_some();
        if has_arguments {
            self.nested(|this| this.annotation_after(","));
            self.expect(">");
        }
        Some(Annotation { name, has_arguments, optional: self.eat("?") })
    }
}

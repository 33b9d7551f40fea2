use super::Parser;
use crate::syntax::ast::{
    Annotation, Constant, Field, File, Function, Name, Parameter, Script, Struct, Variable,
};
use crate::syntax::token::TokenKind;

impl<'s> Parser<'s, '_> {
    pub(super) fn file(&mut self) -> File<'s> {
        let mut file = File::default();
        while !self.at_end() {
            let (token, named) = (self.peek(), self.ahead(1).kind == TokenKind::Name);
            match token.text {
                "script" | "component" => file.scripts.push(self.script()),
                "fn" => file.functions.push(self.function()),
                "shared" if self.ahead(1).text == "fn" => {
                    self.advance();
                    file.functions.push(Function { is_shared: true, ..self.function() });
                }
                "shared" if self.ahead(1).text == "const" => {
                    self.advance();
                    file.constants.push(Constant { is_shared: true, variable: self.constant() });
                }
                "const" if named => {
                    file.constants.push(Constant { is_shared: false, variable: self.constant() })
                }
                "enum" if named => file.enums.push((self.item_name(), self.variants())),
                "struct" if named => file.structs.push(self.structure()),
                "state" if named => file.states.push((self.item_name(), self.state_fields())),
                "event" if named => {
                    file.events.push((self.item_name(), self.parameters()));
                    self.end_item();
                }
                "@" => self.misplaced_attribute(),
                _ => {
                    self.expected("expected-item", "a declaration, such as `script` or `fn`");
                    self.skip();
                }
            }
        }
        file
    }

    fn script(&mut self) -> Script<'s> {
        self.recovering = false;
        let is_component = self.advance().text == "component";
        let mut script = Script {
            name: self.name(),
            is_component,
            fields: Vec::new(),
            handlers: Vec::new(),
            functions: Vec::new(),
        };
        self.expect("{");
        while !matches!(self.peek().text, "}" | "" | "script" | "component") {
            match self.peek().text {
                "@" | "let" | "var" => script.fields.extend(self.field()),
                "fn" => script.functions.push(self.function()),
                "on" if self.ahead(1).kind == TokenKind::Name => {
                    let handler = script.handlers.push_mut(self.function());
                    if let Some(returns) = handler.returns.take() {
                        self.report
                            .syntax(
                                "handler-returns-value",
                                returns.name.span,
                                "nothing waits for a handler, so it returns nothing",
                            )
                            .help("remove the `->` and its type");
                    }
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

    /// Skips the keyword that starts an item, and parses the item's name.
    fn item_name(&mut self) -> Name<'s> {
        self.recovering = false;
        self.advance();
        self.name()
    }

    /// Consumes the `;` after a constant or an event. If that is missing, it skips ahead to a `;`
    /// or to the next line.
    fn end_item(&mut self) {
        if !self.at(";") {
            self.expected_at("expected-token", "`;`", self.previous().span);
        }
        while !self.eat(";") && !self.peek().starts_line {
            self.skip();
        }
    }

    fn constant(&mut self) -> Variable<'s> {
        self.recovering = false;
        let constant = self.variable();
        if constant.value.is_none() {
            self.expected("expected-token", "`=` and a value");
        }
        self.end_item();
        constant
    }

    fn variants(&mut self) -> Vec<Name<'s>> {
        let mut variants = Vec::new();
        if self.expect("{") && self.separated("}", |this| variants.push(this.name())).is_none() {
            self.skip_to_brace();
        }
        variants
    }

    fn structure(&mut self) -> Struct<'s> {
        let mut structure =
            Struct { name: self.item_name(), fields: Vec::new(), methods: Vec::new() };
        if !self.expect("{") {
            return structure;
        }
        while !matches!(self.peek().text, "}" | "" | "script" | "component") {
            if self.at("fn") {
                structure.methods.push(self.function());
                continue;
            }
            let name = self.name();
            if name.text.is_empty() {
                self.skip();
                continue;
            }
            if !structure.methods.is_empty() {
                self.report.syntax(
                    "field-after-method",
                    name.span,
                    "a struct's fields come before its methods",
                );
            }
            if !self.at(":") {
                self.expected("expected-token", "`:` and a type");
            }
            let (annotation, value) =
                (self.annotation_after(":"), self.eat("=").then(|| self.expression()));
            structure.fields.push(Variable { mutable: true, name, annotation, value });
            if !self.eat(",") && !matches!(self.peek().text, "}" | "fn") {
                self.expected("expected-token", "`,`");
            }
        }
        self.expect("}");
        structure
    }

    fn state_fields(&mut self) -> Vec<Variable<'s>> {
        let mut fields = Vec::new();
        if !self.expect("{") {
            return fields;
        }
        while matches!(self.peek().text, "let" | "var") {
            self.recovering = false;
            fields.push(self.variable());
            self.end_statement();
        }
        if !self.eat("}") {
            self.expected("state-fields-only", "`let` or `var`, which is all that a state holds");
            self.skip_to_brace();
        }
        fields
    }

    fn function(&mut self) -> Function<'s> {
        let (name, parameters) = (self.item_name(), self.parameters());
        Function {
            name,
            is_shared: false,
            parameters,
            returns: self.annotation_after("->"),
            body: self.block(),
        }
    }

    fn parameters(&mut self) -> Vec<Parameter<'s>> {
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
        parameters
    }

    fn annotation_after(&mut self, symbol: &str) -> Option<Annotation<'s>> {
        if !self.eat(symbol) {
            return None;
        }
        let name = self.name();
        let mut arguments =
            Vec::from_iter(self.nested(|this| this.annotation_after("<")).flatten());
        if !arguments.is_empty() {
            arguments.extend(self.nested(|this| this.annotation_after(",")).flatten());
            self.expect(">");
        }
        Some(Annotation { name, arguments, optional: self.eat("?") })
    }
}

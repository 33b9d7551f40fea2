//! Listing the names that could be written at a [cursor](crate::Cursor).

use std::collections::BTreeSet;

use super::symbols::{
    component_symbol, constructor_symbol, entity_symbol, host_symbol, this_symbol,
};
use super::{Checker, Item, annotations, collections, peers};
use crate::analysis::{CURSOR, Candidates, Symbol, SymbolKind};
use crate::syntax::ast::Name;
use crate::{Scope, Type};

impl Checker<'_, '_> {
    /// Records what could stand in place of a name, if that name is the cursor.
    pub(super) fn offer(&mut self, name: Name<'_>, symbols: impl FnOnce(&Self) -> Vec<Symbol>) {
        self.record_candidates(name, false, symbols);
    }

    /// Offers every value in scope, if a name that starts an expression is the cursor.
    pub(super) fn offer_values(&mut self, name: Name<'_>) {
        self.record_candidates(name, true, Self::values_in_scope);
    }

    fn record_candidates(
        &mut self,
        name: Name<'_>,
        allows_keywords: bool,
        symbols: impl FnOnce(&Self) -> Vec<Symbol>,
    ) {
        if self.report.analysis.is_none() || name.text != CURSOR {
            return;
        }
        // Of two that have one name, the first hides the second.
        let (mut symbols, mut seen) = (symbols(self), BTreeSet::new());
        symbols.retain(|symbol| !symbol.name.is_empty() && seen.insert(symbol.name.clone()));
        if let Some(analysis) = &mut self.report.analysis {
            analysis.candidates.get_or_insert(Candidates { symbols, allows_keywords });
        }
    }

    fn values_in_scope(&self) -> Vec<Symbol> {
        let bindings = self.scopes.iter().flatten().rev();
        let mut symbols: Vec<_> = bindings.map(|binding| self.binding_symbol(binding)).collect();
        symbols.extend((0..self.visible_fields).map(|index| self.field_symbol(index)));
        if let Some(script) = self.script {
            let functions = script.functions.iter();
            symbols.extend(functions.map(|(name, id)| self.declared.function_symbol(name, *id)));
            symbols.push(this_symbol());
        }
        symbols.extend(self.items_in_scope());
        let globals = self.surface.globals(self.access);
        symbols.extend(globals.map(|member| host_symbol(self.surface, Scope::GLOBAL, member)));
        symbols.extend(
            [Type::Vec2, Type::Vec3, Type::Color, Type::Timer].iter().map(constructor_symbol),
        );
        symbols
    }

    pub(super) fn items_in_scope(&self) -> Vec<Symbol> {
        let tables = self.declared.visible(self.report.file, self.access);
        let items = tables.chain([&self.declared.script_names]).flatten();
        items.filter_map(|(name, item)| self.declared.item_symbol(name, item)).collect()
    }

    pub(super) fn types_in_scope(&self) -> Vec<Symbol> {
        let provided = |name, ty| Symbol::provided(SymbolKind::Type, name, ty, "");
        let mut symbols =
            Vec::from(annotations::usual_types().map(|(name, ty)| provided(name, ty)));
        symbols.extend(self.items_in_scope().into_iter().filter(|symbol| {
            matches!(symbol.kind, SymbolKind::Script | SymbolKind::Enum | SymbolKind::Struct)
        }));
        symbols.extend(self.surface.types.iter().map(|(name, (ty, _))| provided(name, ty.clone())));
        symbols
    }

    /// What can follow the name of an enum, an event, a script or a state, and a dot.
    pub(super) fn members_of_item(&self, item: &Item, name: &str) -> Vec<Symbol> {
        match item {
            Item::Enum(of) => self.declared.parts_of(&Type::Enum(of.clone())),
            Item::Event(event) => vec![self.emit_symbol(*event)],
            Item::Script(script) => vec![self.on_symbol(*script)],
            Item::State => {
                let namespace = self.surface.global(name, self.access).and_then(|own| own.scope());
                let mut symbols = self.declared.fields_of_state(name);
                symbols.extend(namespace.into_iter().flat_map(|scope| self.host_members(scope)));
                symbols
            }
            _ => Vec::new(),
        }
    }

    /// What can follow a value and a dot. `on_this` is for the script's own `this`.
    pub(super) fn members_of_type(&self, ty: &Type, on_this: bool) -> Vec<Symbol> {
        let mut symbols = match ty {
            _ if on_this => {
                let fields = (0..self.visible_fields).map(|index| self.field_symbol(index));
                fields.chain([entity_symbol()]).collect()
            }
            // The members are offered, and the checker then says that it may be null.
            Type::Optional(inner) => return self.members_of_type(inner, false),
            Type::Unknown => {
                let members = self.surface.members(Scope::ENTITY).filter(|own| !own.is_addition);
                return members.map(|own| host_symbol(self.surface, Scope::ENTITY, own)).collect();
            }
            Type::Script(..) => {
                let mut parts = self.declared.parts_of(ty);
                parts
                    .retain(|part| part.kind == SymbolKind::Field || peers::is_message(&part.name));
                parts
            }
            Type::Struct(_) => self.declared.parts_of(ty),
            Type::List(_) | Type::Map(_) => collections::member_symbols(ty),
            _ => ty.components().iter().map(|name| component_symbol(name)).collect(),
        };
        symbols.extend(
            self.surface.scope_of(ty).into_iter().flat_map(|scope| self.host_members(scope)),
        );
        symbols
    }

    /// The fields that a struct's value has yet to be given.
    pub(super) fn fields_left(&self, ty: &Type, given: &[&str]) -> Vec<Symbol> {
        let mut parts = self.declared.parts_of(ty);
        parts.retain(|part| part.kind == SymbolKind::Field && !given.contains(&&*part.name));
        parts
    }

    fn host_members(&self, scope: Scope) -> impl Iterator<Item = Symbol> {
        self.surface.members(scope).map(move |member| host_symbol(self.surface, scope, member))
    }
}

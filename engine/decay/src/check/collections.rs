//! Lists and maps: their literals, their items and their members.

use super::Checker;
use super::calls::{Call, Callee};
use super::names::Target;
use crate::syntax::ast::{self, Name};
use crate::tree::{Expr, Kind, Method};
use crate::value::DEEPEST_VALUE;
use crate::{Span, Symbol, SymbolKind, Type};

impl<'s> Checker<'_, 's> {
    pub(super) fn list(&mut self, items: &[ast::Expr<'s>], span: Span) -> Expr {
        match self.alike(items.iter()) {
            (Type::Invalid, _) => Expr::invalid(span),
            (ty, items) => Expr::new(Kind::List(items), Type::list(ty), span),
        }
    }

    pub(super) fn map(&mut self, entries: &[[ast::Expr<'s>; 2]], span: Span) -> Expr {
        let [(key, keys), (value, values)] =
            [0, 1].map(|side| self.alike(entries.iter().map(|entry| &entry[side])));
        if value == Type::Invalid {
            return Expr::invalid(span);
        }
        let ty = self.map_type(key, value, entries.first().map_or(span, |[key, _]| key.span));
        Expr::new(
            Kind::Map(keys.into_iter().zip(values).flat_map(<[Expr; 2]>::from).collect()),
            ty,
            span,
        )
    }

    /// Checks that some items have the same type. Returns the first item's type, and all the items
    /// as tagged values.
    fn alike<'e>(&mut self, items: impl Iterator<Item = &'e ast::Expr<'s>>) -> (Type, Vec<Expr>)
    where
        's: 'e,
    {
        let items: Vec<_> = items.map(|item| self.expression(item)).collect();
        let ty = items.first().map_or(Type::Unknown, |item| item.ty.clone());
        // Each `let` can wrap the one before, so the parser's limit on nesting does not bound a type.
        if ty.depth() >= usize::from(DEEPEST_VALUE) {
            let message = format!("lists and maps may nest {DEEPEST_VALUE} deep");
            self.report.semantic("too-deep", items[0].span, message);
            return (Type::Invalid, items);
        }
        let tag = |item: Expr| {
            if !item.ty.fits(&ty) {
                self.report
                    .semantic(
                        "mixed-list",
                        item.span,
                        format!("the first is a `{ty}`, and this is a `{}`", item.ty),
                    )
                    .help("a list or a map holds one type");
            }
            self.fitted(item, &Type::Unknown)
        };
        let items = items.into_iter().map(tag).collect();
        (ty, items)
    }

    pub(super) fn index(
        &mut self,
        collection: &ast::Expr<'s>,
        key: &ast::Expr<'s>,
        span: Span,
    ) -> Expr {
        let (collection, key) = (self.expression(collection), self.expression(key));
        match self.key(&collection, key) {
            Some((key, ty)) => Expr::tagged(Kind::Index(collection.into(), key.into()), &ty, span),
            None => Expr::invalid(span),
        }
    }

    /// Checks an index into a collection. Returns the key as the machine takes it, and the type of
    /// the item. Only a list's index is left untagged.
    pub(super) fn key(&mut self, collection: &Expr, key: Expr) -> Option<(Expr, Type)> {
        match &collection.ty {
            Type::List(item) if key.ty == Type::Unknown => return Some((key, Type::clone(item))),
            Type::List(item) => return Some((self.fitted(key, &Type::Number), Type::clone(item))),
            Type::Map(types) => {
                return Some((self.fitted(key, &types[0]).boxed(), types[1].clone()));
            }
            Type::Unknown => return Some((self.fitted(key, &Type::Unknown), Type::Unknown)),
            Type::Invalid => {}
            Type::Optional(_) => _ = self.may_be_null(collection),
            other => {
                let diagnostic = self.report.semantic(
                    "not-indexable",
                    collection.span,
                    format!("a `{other}` has no items"),
                );
                diagnostic.help = (*other == Type::Text)
                    .then(|| "take a part of text with `slice(start, end)`".to_owned());
            }
        }
        None
    }

    pub(super) fn member_of_collection(
        &mut self,
        collection: Target<'s>,
        ty: &Type,
        span: Span,
        name: Name<'s>,
    ) -> Target<'s> {
        self.note(name.span, |_| {
            member_symbols(ty).into_iter().find(|member| *member.name == *name.text)
        });
        if name.text == "length" || name.text == "len" && matches!(ty, Type::List(_)) {
            let length =
                Kind::Method(Method::Length, self.read(collection, span).into(), Vec::new());
            return Target::Value(Expr::new(length, Type::Number, name.span));
        }
        let methods = methods(ty);
        let Some((_, method, parameters, returns)) =
            methods.iter().find(|(own, ..)| *own == name.text).cloned()
        else {
            return self.unknown_member(
                &ty.to_string(),
                name,
                methods.iter().map(|(name, ..)| *name).chain(["length"]),
            );
        };
        if method.is_addition() {
            self.note_addition(format!("List.{}", name.text), name.span);
        }
        if let Type::List(item) = ty {
            self.check_sortable(item, method, name.span);
        }
        let receiver = if method.changes() {
            self.changeable(collection, span, true)
                .map_or_else(|failure| *failure, |place| self.held_at(&place, span))
        } else {
            self.read(collection, span)
        };
        Target::Function(Callee {
            name: name.text,
            receiver: Some(receiver),
            parameters: Some(parameters),
            returns,
            call: Call::Method(method, ty.clone()),
        })
    }

    /// Reports a method that cannot sort items of this type.
    fn check_sortable(&mut self, item: &Type, method: Method, span: Span) {
        let lacks = match (method, item) {
            (_, Type::Unknown | Type::Invalid)
            | (Method::Sort, Type::Number | Type::Text | Type::Bool | Type::Enum(_))
            | (Method::SortByField, Type::Struct(_)) => return,
            (Method::Sort, _) => "no order of its own",
            (Method::SortByField, _) => "no fields to sort by",
            _ => return,
        };
        let help = match item {
            Type::Struct(_) => "name a field to sort by, as in `sort_by_field(\"score\")`",
            _ => "give `sort_by` a list of numbers, with one for each item",
        };
        self.report.semantic("type-mismatch", span, format!("a `{item}` has {lacks}")).help(help);
    }
}

/// The members of a collection type, as an editor shows them.
pub(super) fn member_symbols(ty: &Type) -> Vec<Symbol> {
    let mut symbols =
        vec![Symbol::provided(SymbolKind::Field, "length", Type::Number, "How many it holds.")];
    for (name, method, types, returns) in methods(ty) {
        let (names, doc): (&[&'static str], _) = match method {
            Method::Contains if matches!(ty, Type::Map(_)) => {
                (&["key"], "Whether it has this key.")
            }
            Method::Contains => (&["item"], "Whether any item is equal to this one."),
            Method::IndexOf => (&["item"], "The index of the first equal item, or -1."),
            Method::Push => (&["item"], "Adds an item at the end."),
            Method::Insert => (&["index", "item"], "Adds an item before the one at an index."),
            Method::Pop => (&[], "Removes the last item, and gives it."),
            Method::RemoveAt => (&["index"], "Removes the item at an index, and gives it."),
            Method::Sort => (&[], "Puts numbers, text, bools or variants in rising order."),
            Method::SortBy => {
                (&["keys"], "Orders the items by a second list, which has a key for each.")
            }
            Method::SortByField => (&["name"], "Orders structs by one of their fields."),
            Method::Reverse => (&[], "Reverses the order of the items."),
            Method::Get => (&["key", "fallback"], "The value under a key, or else the fallback."),
            Method::Keys => (&[], "The keys, in the order in which they were first set."),
            Method::Values => (&[], "The values, in the order of their keys."),
            Method::Remove => (&["key"], "Removes a key, and says whether it was there."),
            Method::Clear => (&[], "Removes everything."),
            _ => (&[], ""),
        };
        let parameters = names.iter().copied().zip(types).collect();
        symbols.push(Symbol::provided_function(name, parameters, returns, doc));
    }
    symbols
}

/// The methods of a collection type, each with its parameters' types and its result's type.
fn methods(ty: &Type) -> Vec<(&'static str, Method, Vec<Type>, Type)> {
    match ty {
        Type::List(item) => {
            let item = || Type::clone(item);
            vec![
                ("contains", Method::Contains, vec![item()], Type::Bool),
                ("index_of", Method::IndexOf, vec![item()], Type::Number),
                ("push", Method::Push, vec![item()], Type::Unit),
                ("insert", Method::Insert, vec![Type::Number, item()], Type::Unit),
                ("pop", Method::Pop, vec![], item()),
                ("remove_at", Method::RemoveAt, vec![Type::Number], item()),
                ("sort", Method::Sort, vec![], Type::Unit),
                ("sort_by", Method::SortBy, vec![Type::list(Type::Unknown)], Type::Unit),
                ("sort_by_field", Method::SortByField, vec![Type::Text], Type::Unit),
                ("reverse", Method::Reverse, vec![], Type::Unit),
                ("clear", Method::Clear, vec![], Type::Unit),
            ]
        }
        Type::Map(types) => {
            let (key, value) = (|| types[0].clone(), || types[1].clone());
            vec![
                ("get", Method::Get, vec![key(), value()], value()),
                ("contains", Method::Contains, vec![key()], Type::Bool),
                ("keys", Method::Keys, vec![], Type::list(key())),
                ("values", Method::Values, vec![], Type::list(value())),
                ("remove", Method::Remove, vec![key()], Type::Bool),
                ("clear", Method::Clear, vec![], Type::Unit),
            ]
        }
        _ => Vec::new(),
    }
}

//! Things that can be read and perhaps written, and the code that does each.

use super::{Checker, Variable};
use crate::api::{Effect, Slot};
use crate::syntax::ast::Compare;
use crate::tree::{Expr, Kind, Method, Peer, Request, Step};
use crate::{Span, Type};

/// Something that can be read or assigned: a root, then any struct fields, and then perhaps one
/// component of a vector or a colour.
#[derive(Clone)]
pub(super) struct Place<'s> {
    pub(super) name: &'s str,
    pub(super) root: Root,
    pub(super) root_type: Type,
    pub(super) path: Vec<Step>,
    /// The type at the end of the path.
    pub(super) whole: Type,
    pub(super) component: Option<usize>,
    pub(super) mutable: bool,
}

#[derive(Clone)]
pub(super) enum Root {
    Variable(Variable),
    Host {
        receiver: Option<Expr>,
        get: Slot,
        set: Option<[Slot; 2]>,
    },
    State(usize),
    /// A field of the script on this entity.
    Peer(Expr, Peer<usize>),
}

impl<'s> Place<'s> {
    pub(super) fn new(name: &'s str, root: Root, ty: Type, mutable: bool) -> Self {
        Self {
            name,
            root,
            root_type: ty.clone(),
            path: Vec::new(),
            whole: ty,
            component: None,
            mutable,
        }
    }

    pub(super) fn ty(&self) -> &Type {
        if self.component.is_some() { &Type::Number } else { &self.whole }
    }

    /// Returns the whole variable or property that this place is part of.
    pub(super) fn at_root(&self) -> Self {
        Self::new(self.name, self.root.clone(), self.root_type.clone(), self.mutable)
    }
}

impl<'s> Checker<'_, 's> {
    pub(super) fn read_place(&mut self, place: &Place<'s>, span: Span) -> Expr {
        component_of(self.held_at(place, span).converted(&place.whole), place.component)
    }

    /// Returns an expression for the value at the end of a place's path, in the form that it is
    /// stored in. For a tagged variable, the same expression is the target of a write.
    pub(super) fn held_at(&mut self, place: &Place<'s>, span: Span) -> Expr {
        let root = match &place.root {
            Root::Variable(Variable::Local(local)) => self.local(*local, span),
            Root::Variable(Variable::Field(index)) => {
                Expr::new(Kind::Field(*index), Type::Unknown, span)
            }
            Root::Host { receiver, get, .. } => {
                self.call_host(*get, Vec::from_iter(receiver.clone()), &place.root_type, span)
            }
            Root::State(key) => self.read_state(*key, &place.root_type, span),
            Root::Peer(entity, peer) => {
                self.ask(Request::Read(peer.clone()), vec![entity.clone()], Type::Unknown, span)
            }
        };
        place.path.iter().fold(root, |whole, step| {
            Expr::new(Kind::Member(whole.into(), step.clone()), Type::Unknown, span)
        })
    }

    /// Returns the code that stores a value. The place must be a root, a path within a variable, or
    /// one component of an untagged local or of a property.
    pub(super) fn store(&mut self, place: &Place<'s>, value: Expr, span: Span) -> Expr {
        match &place.root {
            Root::Variable(Variable::Local(local)) if self.locals[local.0].plain().is_some() => {
                Expr::new(
                    Kind::SetLocal(*local, place.component.unwrap_or(0), value.into()),
                    Type::Unit,
                    span,
                )
            }
            Root::Variable(_) => Expr::new(
                Kind::Write(self.held_at(place, span).into(), value.boxed().into()),
                Type::Unit,
                span,
            ),
            Root::Host { receiver, set: Some(set), .. } => {
                let component = place.component.map(|at| Expr::number(at as f64, span));
                let slot = set[usize::from(component.is_some())];
                self.call_host(
                    slot,
                    receiver.clone().into_iter().chain(component).chain([value]).collect(),
                    &Type::Unit,
                    span,
                )
            }
            Root::Host { set: None, .. } => Expr::invalid(span),
            Root::State(key) => {
                self.ask(Request::SetState(*key), vec![as_number(value)], Type::Unit, span)
            }
            Root::Peer(entity, peer) => self.ask(
                Request::Write(peer.clone()),
                vec![entity.clone(), value.boxed()],
                Type::Unit,
                span,
            ),
        }
    }

    pub(super) fn ask(
        &mut self,
        request: Request,
        arguments: Vec<Expr>,
        ty: Type,
        span: Span,
    ) -> Expr {
        let only_reads = matches!(request, Request::On(_) | Request::Read(_) | Request::State(..));
        self.does(if only_reads { Effect::Reads } else { Effect::Writes }, span);
        Expr::new(Kind::Ask(request, arguments), ty, span)
    }

    fn read_state(&mut self, key: usize, ty: &Type, span: Span) -> Expr {
        let number = self.ask(
            Request::State(key, self.declared.state_keys[key].1),
            Vec::new(),
            Type::Number,
            span,
        );
        match ty {
            Type::Bool => Expr::new(
                Kind::Compare(Compare::NotEqual, number.into(), Expr::number(0.0, span).into()),
                Type::Bool,
                span,
            ),
            Type::Enum(enumeration) => {
                let first = Expr::constant(
                    enumeration.values().next().unwrap_or_default(),
                    Type::Unknown,
                    span,
                );
                Expr::tagged(
                    Kind::Method(Method::Sibling, first.into(), vec![number.boxed()]),
                    ty,
                    span,
                )
            }
            _ => number,
        }
    }
}

/// Converts a value to the number that a `state` stores for it.
fn as_number(value: Expr) -> Expr {
    let span = value.span;
    match value.ty {
        Type::Bool => Expr::new(
            Kind::Choose(vec![(value, Expr::number(1.0, span))], Expr::number(0.0, span).into()),
            Type::Number,
            span,
        ),
        Type::Enum(_) => Expr::tagged(
            Kind::Method(Method::Position, value.into(), Vec::new()),
            &Type::Number,
            span,
        ),
        _ => value,
    }
}

pub(super) fn component_of(whole: Expr, component: Option<usize>) -> Expr {
    let span = whole.span;
    match component {
        Some(index) => Expr::new(Kind::Component(whole.into(), index), Type::Number, span),
        None => whole,
    }
}

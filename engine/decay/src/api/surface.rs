//! The names and types of a host's members: all that the checker needs of an [`Api`](super::Api).

use std::collections::BTreeMap;

use crate::Type;

/// A set of members: the globals, a namespace, or those of a type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scope(u16);

impl Scope {
    /// Names that stand alone.
    pub const GLOBAL: Self = Self(0);
    /// The members of every entity, and of `this`.
    pub const ENTITY: Self = Self(1);
    pub(crate) const NUMBER: Self = Self(2);
    pub(crate) const TEXT: Self = Self(3);
    pub(crate) const VEC2: Self = Self(4);
    pub(crate) const VEC3: Self = Self(5);
    pub(crate) const COLOR: Self = Self(6);
    /// Functions that the compiler calls, and that no script can name.
    pub(crate) const HIDDEN: Self = Self(7);

    pub(crate) fn of(ty: &Type) -> Option<Self> {
        Some(match ty {
            Type::Entity => Self::ENTITY,
            Type::Number => Self::NUMBER,
            Type::Text => Self::TEXT,
            Type::Vec2 => Self::VEC2,
            Type::Vec3 => Self::VEC3,
            Type::Color => Self::COLOR,
            Type::Host(scope, _) => *scope,
            _ => return None,
        })
    }
}

pub(crate) struct Surface {
    scopes: Vec<Members>,
    /// The slots below this may not change the host, and what to do in place of that.
    pub(crate) forbidden: (u32, &'static str),
}

struct Members {
    path: String,
    has_receiver: bool,
    by_name: BTreeMap<&'static str, Member>,
}

pub(crate) struct Member {
    pub(crate) name: &'static str,
    pub(crate) doc: &'static str,
    pub(crate) kind: MemberKind,
}

pub(crate) enum MemberKind {
    Scope(Scope),
    Property { ty: Type, get: Slot, set: Option<Slot> },
    Function { parameters: Vec<(&'static str, Type)>, returns: Type, slot: Slot },
    Unsupported,
}

/// One of the host's functions.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slot {
    pub(crate) index: u32,
    pub(crate) effect: Effect,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    Pure,
    Reads,
    Writes,
}

impl Surface {
    pub(super) fn new() -> Self {
        let scopes =
            ["", "Entity", "number", "String", "Vec2", "Vec3", "Color", ""].map(|path| Members {
                path: path.to_owned(),
                has_receiver: !path.is_empty(),
                by_name: BTreeMap::new(),
            });
        Self { scopes: scopes.into(), forbidden: (0, "") }
    }

    pub(super) fn add_scope(&mut self, parent: Scope, name: &str) -> Scope {
        let (path, has_receiver) = (self.path(parent, name), self.has_receiver(parent));
        self.scopes.push(Members { path, has_receiver, by_name: BTreeMap::new() });
        Scope(self.scopes.len() as u16 - 1)
    }

    pub(super) fn add(
        &mut self,
        scope: Scope,
        name: &'static str,
        doc: &'static str,
        kind: MemberKind,
    ) {
        let replaced =
            self.scopes[usize::from(scope.0)].by_name.insert(name, Member { name, doc, kind });
        assert!(replaced.is_none(), "`{}` is declared twice", self.path(scope, name));
    }

    pub(crate) fn member(&self, scope: Scope, name: &str) -> Option<&Member> {
        self.scopes[usize::from(scope.0)].by_name.get(name)
    }

    pub(crate) fn members(&self, scope: Scope) -> impl Iterator<Item = &Member> {
        self.scopes[usize::from(scope.0)].by_name.values()
    }

    /// Whether its members are reached through a value, which they are then handed.
    pub(crate) fn has_receiver(&self, scope: Scope) -> bool {
        self.scopes[usize::from(scope.0)].has_receiver
    }

    /// A member as a script would write it, less the entity that it is reached through.
    pub(crate) fn path(&self, scope: Scope, name: &str) -> String {
        match self.scopes[usize::from(scope.0)].path.as_str() {
            "" | "Entity" => name.to_owned(),
            path => format!("{path}.{name}"),
        }
    }
}

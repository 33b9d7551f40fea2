//! The names and types of a host's members: all that the checker needs of an [`Api`](super::Api).

use std::collections::BTreeMap;

use crate::Type;

/// A set of members: the globals, a namespace, or those of a type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scope(u16);

impl Scope {
    /// The global names, which are not reached through anything.
    pub const GLOBAL: Self = Self(0);
    /// The members of every entity, and of `this`.
    pub const ENTITY: Self = Self(1);
    pub(crate) const NUMBER: Self = Self(2);
    pub(crate) const TEXT: Self = Self(3);
    pub(crate) const VEC2: Self = Self(4);
    pub(crate) const VEC3: Self = Self(5);
    pub(crate) const COLOR: Self = Self(6);
    pub(crate) const TIMER: Self = Self(7);
    /// Functions that the compiler calls, and that no script can name.
    pub(crate) const HIDDEN: Self = Self(8);

    pub(crate) fn of(ty: &Type) -> Option<Self> {
        Some(match ty {
            Type::Entity | Type::Script(..) => Self::ENTITY,
            Type::Timer => Self::TIMER,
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

/// The kind of a file, which decides which members it can use. Each kind can use everything that
/// the kind before it can.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Access {
    /// A game's own script.
    Game,
    /// A test's code, such as an expression in a scenario.
    Test,
    /// A bot, which plays the game but cannot change it directly.
    Bot,
}

pub(crate) struct Surface {
    scopes: Vec<Members>,
    /// The host's own types, by name. A struct comes with the types of its fields.
    pub(crate) types: BTreeMap<String, (Type, Vec<Type>)>,
    /// The host's types that have members, each with its scope and its description.
    pub(super) type_scopes: Vec<(Type, Scope, &'static str)>,
}

struct Members {
    path: String,
    has_receiver: bool,
    access: Access,
    /// The members with each name. That is one member, or a property followed by a function.
    by_name: BTreeMap<&'static str, Vec<Member>>,
}

pub(crate) struct Member {
    pub(crate) name: &'static str,
    pub(crate) doc: &'static str,
    pub(crate) kind: MemberKind,
    /// Whether other hosts lack it. Its name is then free for scripts to use.
    pub(crate) is_addition: bool,
}

pub(crate) enum MemberKind {
    Scope(Scope),
    /// A property. `set` has two slots: one writes the whole value, and the other writes one
    /// component.
    Property {
        ty: Type,
        get: Slot,
        set: Option<[Slot; 2]>,
    },
    Function {
        parameters: Vec<(&'static str, Type)>,
        returns: Type,
        slot: Slot,
    },
}

/// One of the host's functions.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slot {
    pub(crate) index: u32,
    pub(crate) effect: Effect,
    /// The function's result if that is a constant number, in which case it need not be called.
    pub(crate) fixed: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Effect {
    Pure,
    Reads,
    /// The call produces output, but does not change the game.
    Speaks,
    Writes,
}

impl Member {
    pub(crate) fn scope(&self) -> Option<Scope> {
        if let MemberKind::Scope(scope) = self.kind { Some(scope) } else { None }
    }
}

impl Surface {
    pub(super) fn new() -> Self {
        let scopes =
            ["", "Entity", "number", "String", "Vec2", "Vec3", "Color", "Timer", ""].map(|path| {
                Members {
                    path: path.to_owned(),
                    has_receiver: !path.is_empty(),
                    access: Access::Game,
                    by_name: BTreeMap::new(),
                }
            });
        Self { scopes: scopes.into(), types: BTreeMap::new(), type_scopes: Vec::new() }
    }

    pub(super) fn add_type_scope(&mut self, ty: Type, doc: &'static str) -> Scope {
        let scope = self.add_scope(Scope::ENTITY, &ty.to_string(), Access::Game);
        self.type_scopes.push((ty, scope, doc));
        scope
    }

    /// Returns the scope that holds a type's members.
    pub(crate) fn scope_of(&self, ty: &Type) -> Option<Scope> {
        Scope::of(ty)
            .or_else(|| self.type_scopes.iter().find(|entry| entry.0 == *ty).map(|entry| entry.1))
    }

    pub(super) fn add_scope(&mut self, parent: Scope, name: &str, access: Access) -> Scope {
        let (path, has_receiver) = (self.path(parent, name), self.has_receiver(parent));
        self.scopes.push(Members { path, has_receiver, access, by_name: BTreeMap::new() });
        Scope(self.scopes.len() as u16 - 1)
    }

    pub(super) fn add(
        &mut self,
        scope: Scope,
        name: &'static str,
        doc: &'static str,
        kind: MemberKind,
    ) {
        let path = self.path(scope, name);
        let named = self.scopes[usize::from(scope.0)].by_name.entry(name).or_default();
        named.push(Member { name, doc, kind, is_addition: false });
        let is_clear = matches!(
            named[..],
            [_] | [
                Member { kind: MemberKind::Property { .. }, .. },
                Member { kind: MemberKind::Function { .. }, .. }
            ]
        );
        assert!(is_clear, "`{path}` is declared twice");
    }

    /// Marks each of the host's members that games can use, unless `is_standard` accepts its path.
    pub(super) fn mark_additions(&mut self, is_standard: impl Fn(&str) -> bool) {
        let built_in = Scope::NUMBER.0..=Scope::HIDDEN.0;
        for scope in (0..self.scopes.len() as u16).filter(|id| !built_in.contains(id)).map(Scope) {
            let names: Vec<_> = self
                .members(scope)
                .filter(|member| self.access(member.scope().unwrap_or(scope)) == Access::Game)
                .map(|member| member.name)
                .filter(|name| !is_standard(&self.path(scope, name)))
                .collect();
            let by_name = &mut self.scopes[usize::from(scope.0)].by_name;
            for name in names {
                for member in by_name.get_mut(name).into_iter().flatten() {
                    member.is_addition = true;
                }
            }
        }
    }

    pub(crate) fn member(&self, scope: Scope, name: &str) -> Option<&Member> {
        self.member_as_used(scope, name, false)
    }

    pub(crate) fn member_as_used(
        &self,
        scope: Scope,
        name: &str,
        is_called: bool,
    ) -> Option<&Member> {
        let named = self.scopes[usize::from(scope.0)].by_name.get(name)?;
        if is_called { named.last() } else { named.first() }
    }

    pub(crate) fn members(&self, scope: Scope) -> impl Iterator<Item = &Member> {
        self.scopes[usize::from(scope.0)].by_name.values().flatten()
    }

    pub(crate) fn access(&self, scope: Scope) -> Access {
        self.scopes[usize::from(scope.0)].access
    }

    /// The globals that this kind of file can see.
    pub(crate) fn globals(&self, access: Access) -> impl Iterator<Item = &Member> {
        self.members(Scope::GLOBAL).filter(move |member| self.is_visible(member, access))
    }

    pub(crate) fn global(&self, name: &str, access: Access) -> Option<&Member> {
        self.member(Scope::GLOBAL, name).filter(|member| self.is_visible(member, access))
    }

    fn is_visible(&self, member: &Member, access: Access) -> bool {
        member.scope().is_none_or(|scope| self.access(scope) <= access)
    }

    /// Whether a scope's members are reached through a value, which they get as their first
    /// argument.
    pub(crate) fn has_receiver(&self, scope: Scope) -> bool {
        self.scopes[usize::from(scope.0)].has_receiver
    }

    /// Returns a member's path as a script writes it, without the entity that it is reached
    /// through.
    pub(crate) fn path(&self, scope: Scope, name: &str) -> String {
        match self.scopes[usize::from(scope.0)].path.as_str() {
            "" | "Entity" => name.to_owned(),
            path => format!("{path}.{name}"),
        }
    }
}

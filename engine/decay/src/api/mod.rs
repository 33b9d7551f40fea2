//! The members that a host gives to scripts. One declaration gives the checker a member's type, the
//! machine its function, and the manual its entry, so the three cannot disagree.

mod built_in;
mod carried;
mod reference;
mod surface;

pub(crate) use carried::Registers;
pub use carried::{Arguments, Carried, Tagged};
pub use reference::{Entry, Reference, Section};
pub use surface::{Access, Scope};
pub(crate) use surface::{Effect, Member, MemberKind, Slot, Surface};

use crate::{Bounds, Fault, MemberId, Type, syntax};

type Native<H> = Box<dyn Fn(&mut H, &mut Registers<'_>) -> Result<(), Fault> + Send + Sync>;

/// Everything that scripts can reach in a host of type `H`.
///
/// A member's Decay type comes from its closure's Rust types. If the member is reached through an
/// entity or a value, the closure's first argument is that receiver.
pub struct Api<H> {
    pub(crate) surface: Surface,
    /// The host's functions, indexed by slot. Each comes with the member's path, for error
    /// messages.
    pub(crate) natives: Vec<(Native<H>, String)>,
    /// What is known of the numbers that some members give, by their paths.
    bounds: Vec<(&'static str, Bounds)>,
}

impl<H> Api<H> {
    /// Returns a member's path as a script writes it, such as `Audio.play`.
    pub fn path_of(&self, member: MemberId) -> &str {
        &self.natives[member.0 as usize].1
    }

    /// Declares the bounds of the numbers that some members give. A test that only checks those bounds
    /// cannot fail, and is then refused.
    pub fn bound(&mut self, paths: &[&'static str], bounds: Bounds) {
        for path in paths {
            assert!(self.natives.iter().any(|(_, own)| own == path), "`{path}` is not declared");
            self.bounds.push((path, bounds));
        }
    }

    pub(crate) fn bounds_of(&self, member: MemberId) -> Option<Bounds> {
        let path = self.path_of(member);
        self.bounds.iter().find(|(own, _)| *own == path).map(|&(_, bounds)| bounds)
    }
}

impl<H: 'static> Default for Api<H> {
    fn default() -> Self {
        Self::new()
    }
}

impl<H: 'static> Api<H> {
    /// Makes an API that has only the members of the language's own types.
    pub fn new() -> Self {
        let mut api = Self { surface: Surface::new(), natives: Vec::new(), bounds: Vec::new() };
        built_in::declare(&mut api);
        let lengths =
            ["String.length", "Vec2.length", "Vec3.length", "Vec2.distance", "Vec3.distance"];
        api.bound(&lengths, Bounds::NEVER_NEGATIVE);
        api
    }

    /// Adds a namespace. Under [`Scope::ENTITY`], it adds a group of entity members, such as
    /// `transform`.
    pub fn scope(&mut self, parent: Scope, name: &'static str, doc: &'static str) -> Scope {
        self.restricted_scope(parent, name, Access::Game, doc)
    }

    /// Makes an existing namespace reachable under another name and parent too.
    pub fn alias(&mut self, parent: Scope, name: &'static str, scope: Scope) {
        self.surface.add(parent, name, "The namespace of the same name.", MemberKind::Scope(scope));
    }

    /// Adds a namespace that only tests, or only bots, can see.
    pub fn restricted_scope(
        &mut self,
        parent: Scope,
        name: &'static str,
        access: Access,
        doc: &'static str,
    ) -> Scope {
        let scope = self.surface.add_scope(parent, name, access);
        self.surface.add(parent, name, doc, MemberKind::Scope(scope));
        scope
    }

    /// Adds a function that depends only on its arguments. `signature` is like
    /// `clamp(value, low, high)`.
    pub fn function<A: Arguments, R: Carried>(
        &mut self,
        scope: Scope,
        signature: &'static str,
        doc: &'static str,
        call: impl Fn(A) -> Result<R, Fault> + Send + Sync + 'static,
    ) {
        self.add_function(scope, signature, doc, Effect::Pure, move |_, arguments| call(arguments));
    }

    /// Adds a function that reads the host.
    pub fn query<A: Arguments, R: Carried>(
        &mut self,
        scope: Scope,
        signature: &'static str,
        doc: &'static str,
        call: impl Fn(&H, A) -> Result<R, Fault> + Send + Sync + 'static,
    ) {
        self.add_function(scope, signature, doc, Effect::Reads, move |host, arguments| {
            call(host, arguments)
        });
    }

    /// Adds a function that reads the host, but must rearrange it to do so. It must leave it as it was.
    pub fn query_rearranging<A: Arguments, R: Carried>(
        &mut self,
        scope: Scope,
        signature: &'static str,
        doc: &'static str,
        call: impl Fn(&mut H, A) -> Result<R, Fault> + Send + Sync + 'static,
    ) {
        self.add_function(scope, signature, doc, Effect::Reads, call);
    }

    /// Adds a function that changes the host, and so cannot be called by a read-only expression.
    pub fn command<A: Arguments, R: Carried>(
        &mut self,
        scope: Scope,
        signature: &'static str,
        doc: &'static str,
        call: impl Fn(&mut H, A) -> Result<R, Fault> + Send + Sync + 'static,
    ) {
        self.add_function(scope, signature, doc, Effect::Writes, call);
    }

    /// Adds a function that only produces output, as `print` does. It does not change the game, so
    /// a bot can call it.
    pub fn output<A: Arguments>(
        &mut self,
        scope: Scope,
        signature: &'static str,
        doc: &'static str,
        call: impl Fn(&mut H, A) -> Result<(), Fault> + Send + Sync + 'static,
    ) {
        self.add_function(scope, signature, doc, Effect::Speaks, call);
    }

    /// Adds a constant number to a namespace.
    pub fn number(&mut self, scope: Scope, name: &'static str, doc: &'static str, number: f64) {
        let get = Slot {
            fixed: Some(number),
            ..self.slot(scope, name, Effect::Pure, move |_, ()| Ok(number))
        };
        self.surface.add(
            scope,
            name,
            doc,
            MemberKind::Property { ty: Type::Number, get, set: None },
        );
    }

    /// Adds a read-only property that does not depend on the host.
    pub fn constant<A: Arguments, R: Carried>(
        &mut self,
        scope: Scope,
        name: &'static str,
        doc: &'static str,
        get: impl Fn(A) -> R + Send + Sync + 'static,
    ) {
        let get = self.slot(scope, name, Effect::Pure, move |_, receiver| Ok(get(receiver)));
        self.surface.add(scope, name, doc, MemberKind::Property { ty: R::ty(), get, set: None });
    }

    /// Adds a read-only property.
    pub fn reading<A: Arguments, R: Carried>(
        &mut self,
        scope: Scope,
        name: &'static str,
        doc: &'static str,
        get: impl Fn(&H, A) -> Result<R, Fault> + Send + Sync + 'static,
    ) {
        let get = self.slot(scope, name, Effect::Reads, move |host, receiver| get(host, receiver));
        self.surface.add(scope, name, doc, MemberKind::Property { ty: R::ty(), get, set: None });
    }

    /// Adds a property of an entity. A vector or a colour can also be written by component.
    pub fn property<E: Carried + Clone, R: Carried>(
        &mut self,
        scope: Scope,
        name: &'static str,
        doc: &'static str,
        get: impl Fn(&H, E) -> Result<R, Fault> + Copy + Send + Sync + 'static,
        set: impl Fn(&mut H, E, R) -> Result<(), Fault> + Copy + Send + Sync + 'static,
    ) {
        self.property_by_parts(scope, name, doc, get, set, move |host, entity, at, number| {
            let mut whole = get(host, entity.clone())?;
            if let Some(component) = whole.components().get_mut(at) {
                *component = number;
            }
            set(host, entity, whole)
        });
    }

    /// Like [`property`](Self::property), with a faster way to write one component, such as `x`, by
    /// its index.
    pub fn property_by_parts<E: Carried, R: Carried>(
        &mut self,
        scope: Scope,
        name: &'static str,
        doc: &'static str,
        get: impl Fn(&H, E) -> Result<R, Fault> + Send + Sync + 'static,
        set: impl Fn(&mut H, E, R) -> Result<(), Fault> + Send + Sync + 'static,
        set_component: impl Fn(&mut H, E, usize, f64) -> Result<(), Fault> + Send + Sync + 'static,
    ) {
        let set_component = self.slot(
            scope,
            name,
            Effect::Writes,
            move |host, (entity, at, number): (E, f64, f64)| {
                set_component(host, entity, at as i32 as usize, number)
            },
        );
        let get = self.slot(scope, name, Effect::Reads, move |host, (entity,)| get(host, entity));
        let set = [
            self.slot(scope, name, Effect::Writes, move |host, (entity, value)| {
                set(host, entity, value)
            }),
            set_component,
        ];
        self.surface.add(
            scope,
            name,
            doc,
            MemberKind::Property { ty: R::ty(), get, set: Some(set) },
        );
    }

    /// Adds a number that scripts can read and write to a namespace.
    pub fn variable(
        &mut self,
        scope: Scope,
        name: &'static str,
        doc: &'static str,
        get: impl Fn(&H) -> f64 + Send + Sync + 'static,
        set: impl Fn(&mut H, f64) -> Result<(), Fault> + Send + Sync + 'static,
    ) {
        let get = self.slot(scope, name, Effect::Reads, move |host, ()| Ok(get(host)));
        let set = self.slot(scope, name, Effect::Writes, move |host, (value,)| set(host, value));
        self.surface.add(
            scope,
            name,
            doc,
            MemberKind::Property { ty: Type::Number, get, set: Some([set; 2]) },
        );
    }

    /// Declares one of the host's own types, and returns the scope to add its members to.
    pub fn type_scope<T: Tagged>(&mut self, doc: &'static str) -> Scope {
        self.name_type(T::ty(), &[]);
        self.surface.add_type_scope(T::ty(), doc)
    }

    /// Marks the members declared so far as this host's additions, except those whose path
    /// `is_standard` accepts.
    ///
    /// An addition never changes the meaning of a script that was written for another host: any
    /// name that the script declares comes first. [`Program::additions`](crate::Program::additions)
    /// lists where a file uses them.
    pub fn mark_additions(&mut self, is_standard: impl Fn(&str) -> bool) {
        self.surface.mark_additions(is_standard);
    }

    /// Whether a scope has a member of this name, supported or not.
    pub fn has_member(&self, scope: Scope, name: &str) -> bool {
        self.surface.member(scope, name).is_some()
    }

    /// Whether a scope is that of one of the host's own types, whose members are given a value of
    /// that type and not an entity.
    pub fn is_type_scope(&self, scope: Scope) -> bool {
        self.surface.type_scopes.iter().any(|(_, own, _)| *own == scope)
    }

    /// The scope that a script reaches by writing a dot after a member, if there is one.
    pub fn scope_inside(&self, scope: Scope, name: &str) -> Option<Scope> {
        match &self.surface.member(scope, name)?.kind {
            MemberKind::Scope(inner) => Some(*inner),
            MemberKind::Property { ty: ty @ Type::Reference(..), .. } => self.surface.scope_of(ty),
            _ => None,
        }
    }

    /// Lets scripts name one of the host's own types. A struct comes with the types of its fields.
    pub fn name_type(&mut self, ty: Type, fields: &[Type]) {
        self.surface.types.insert(ty.to_string(), (ty, fields.to_vec()));
    }

    /// Works out what kind of file a source is, from the restricted members that it calls, such as
    /// `Test.entity`.
    pub fn access_needed(&self, source: &str) -> Access {
        let access = |[owner, member]: [&str; 2]| {
            let scope = self.surface.member(Scope::GLOBAL, owner)?.scope()?;
            self.surface.member(scope, member).map(|_| self.surface.access(scope))
        };
        syntax::calls_on_names(source).into_iter().filter_map(access).max().unwrap_or(Access::Game)
    }

    /// Describes every member, for the manual and for tools.
    pub fn reference(&self) -> Reference {
        reference::describe(&self.surface)
    }

    fn add_function<A: Arguments, R: Carried>(
        &mut self,
        scope: Scope,
        signature: &'static str,
        doc: &'static str,
        effect: Effect,
        call: impl Fn(&mut H, A) -> Result<R, Fault> + Send + Sync + 'static,
    ) {
        let mut words = signature.split(['(', ',', ' ', ')']).filter(|word| !word.is_empty());
        let name = words.next().unwrap_or_default();
        let types = A::types().split_off(usize::from(self.surface.has_receiver(scope)));
        assert_eq!(words.clone().count(), types.len(), "`{signature}` and its closure disagree");
        let slot = self.slot(scope, name, effect, call);
        let parameters = words.zip(types).collect();
        self.surface.add(
            scope,
            name,
            doc,
            MemberKind::Function { parameters, returns: R::ty(), slot },
        );
    }

    fn slot<A: Arguments, R: Carried>(
        &mut self,
        scope: Scope,
        name: &str,
        effect: Effect,
        call: impl Fn(&mut H, A) -> Result<R, Fault> + Send + Sync + 'static,
    ) -> Slot {
        let native = move |host: &mut H, registers: &mut Registers<'_>| {
            call(host, A::read(registers)?)?.write(registers)
        };
        self.natives.push((Box::new(native), self.surface.path(scope, name)));
        Slot { index: self.natives.len() as u32 - 1, effect, fixed: None }
    }
}

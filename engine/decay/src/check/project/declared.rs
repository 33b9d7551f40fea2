//! Everything that a project declares, with no bodies. More files can be checked against it later.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::api::Effect;
use crate::{
    Access, Enum, EventId, Field, FunctionId, Script, ScriptId, Shape, Site, Span, Type, Value,
    tree,
};

#[derive(Clone, Debug, Default)]
pub(crate) struct Declared {
    pub(super) files: Vec<FileScope>,
    /// The items that every file can use, except scripts.
    pub(crate) items: BTreeMap<Arc<str>, Item>,
    /// The scripts by name. Each is an [`Item::Script`], or [`Item::Doubled`].
    pub(crate) script_names: BTreeMap<Arc<str>, Item>,
    pub(crate) scripts: Vec<Script>,
    pub(crate) events: Vec<Event>,
    pub(crate) structs: BTreeMap<Arc<str>, Struct>,
    pub(crate) states: BTreeMap<Arc<str>, BTreeMap<Arc<str>, StateField>>,
    pub(crate) state_keys: Vec<(Arc<str>, f64)>,
    /// The signature of each function, indexed by [`FunctionId`].
    pub(crate) signatures: Vec<Signature>,
    pub(crate) constants: Vec<Constant>,
    /// Where the name of each enum is declared, with the spans of its variants.
    pub(crate) enum_sites: BTreeMap<Arc<str>, (Site, Vec<Span>)>,
    /// Where the name of each state is first declared.
    pub(crate) state_sites: BTreeMap<Arc<str>, Site>,
}

/// A file's own functions and constants, which shadow shared ones.
#[derive(Clone, Debug)]
pub(super) struct FileScope {
    pub(super) access: Access,
    pub(super) items: BTreeMap<Arc<str>, Item>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Item {
    Function(FunctionId),
    Constant(usize),
    Enum(Arc<Enum>),
    Struct(Arc<Shape>),
    Event(EventId),
    State,
    Script(ScriptId),
    /// A name that several files declare, so that none of them can use it.
    Doubled,
}

#[derive(Clone, Debug)]
pub(crate) struct Signature {
    pub(crate) file: usize,
    /// The span of its name.
    pub(crate) span: Span,
    /// The types of the parameters, not counting a method's receiver.
    pub(crate) parameters: Vec<Type>,
    pub(crate) returns: Returns,
    /// The strongest effect that a call can have on the host. It is known only once the function's
    /// whole batch of files has been checked.
    pub(crate) effect: Effect,
    pub(crate) blocked_by: BTreeSet<usize>,
}

/// A function's declared return type, and the type that its result is stored as.
#[derive(Clone, Debug)]
pub(crate) struct Returns {
    pub(crate) declared: Type,
    /// The stored type. It is unknown if the function can run off its end, which gives unit
    /// whatever the function declares.
    pub(crate) held: Type,
}

#[derive(Clone, Debug)]
pub(crate) struct Constant {
    pub(crate) site: Site,
    pub(crate) ty: Type,
    /// The constant's value, or else the file whose error left it without one.
    pub(crate) value: Result<Value, usize>,
}

#[derive(Clone, Debug)]
pub(crate) struct Event {
    pub(crate) name: Arc<str>,
    pub(crate) file: usize,
    pub(crate) span: Span,
    pub(crate) parameters: Vec<Type>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Struct {
    pub(crate) file: usize,
    pub(crate) span: Span,
    pub(crate) fields: Vec<Field>,
    pub(crate) methods: BTreeMap<Arc<str>, FunctionId>,
}

#[derive(Clone, Debug)]
pub(crate) struct StateField {
    pub(crate) site: Site,
    /// The file to blame if its type is invalid.
    pub(crate) file: usize,
    pub(crate) key: usize,
    pub(crate) ty: Type,
    pub(crate) mutable: bool,
}

impl Item {
    /// Returns a hint on how to use this item, for an error message.
    pub(crate) fn usage(&self, name: &str) -> String {
        let first = |names: &[Arc<str>]| names.first().cloned().unwrap_or_default();
        match self {
            Self::Enum(enumeration) => {
                format!("name a variant, as in `{name}.{}`", first(&enumeration.variants))
            }
            Self::Struct(shape) => {
                format!("build one with named fields, as in `{name}({}: ..)`", first(&shape.fields))
            }
            Self::Event(_) => format!("send it with `{name}.emit(..)`"),
            Self::Script(_) => format!("reach it with `{name}.on(entity)`"),
            _ => "name one of its fields".to_owned(),
        }
    }
}

impl Returns {
    pub(crate) const UNIT: Self = Self { declared: Type::Unit, held: Type::Unit };
}

impl Declared {
    pub(crate) fn files(&self) -> usize {
        self.files.len()
    }

    /// Returns the tables that a file looks a name up in, in order. A test also sees the private
    /// items of its helper files.
    pub(crate) fn visible(
        &self,
        file: usize,
        access: Access,
    ) -> impl Iterator<Item = &BTreeMap<Arc<str>, Item>> {
        let helpers = self.files.iter().take(if access > Access::Game { file } else { 0 });
        let helpers = helpers.filter(|file| file.access == Access::Test);
        self.files.get(file).into_iter().chain(helpers).map(|file| &file.items).chain([&self.items])
    }

    pub(crate) fn expose_to_tests(&mut self, file: usize) {
        if let Some(file) = self.files.get_mut(file) {
            file.access = Access::Test;
        }
    }

    /// Whether some file declares this name without sharing it.
    pub(crate) fn is_private(&self, name: &str) -> bool {
        self.files.iter().any(|file| file.items.contains_key(name))
    }

    pub(crate) fn script_named(&self, name: &str) -> Option<&Item> {
        self.script_names.get(name)
    }

    /// Whether a value of this type can be a timer, or have one anywhere inside it.
    pub(super) fn may_hold_timer(&self, ty: &Type) -> bool {
        let (mut pending, mut seen) = (vec![ty], BTreeSet::new());
        while let Some(ty) = pending.pop() {
            match ty {
                Type::Timer | Type::Unknown => return true,
                Type::List(inner) | Type::Optional(inner) => pending.push(inner),
                Type::Map(types) => pending.push(&types[1]),
                Type::Struct(shape) if seen.insert(&shape.name) => {
                    let fields = self.structs.get(&shape.name).map(|own| &own.fields);
                    pending.extend(fields.into_iter().flatten().map(|field| &field.ty));
                }
                _ => {}
            }
        }
        false
    }

    /// Propagates effects and compile errors from each function to its callers, and then marks the
    /// scripts that those errors stop. `checked` are the functions that were added last.
    pub(crate) fn block_scripts(
        &mut self,
        checked: &[tree::Function],
        stops: impl Fn(usize) -> bool,
    ) {
        let first = self.signatures.len() - checked.len();
        let mut callers = vec![Vec::new(); self.signatures.len()];
        for (id, function) in (first..).zip(checked) {
            for callee in &function.calls {
                callers[callee.0 as usize].push(id);
            }
            let signature = &mut self.signatures[id];
            signature.effect = function.effect;
            signature.blocked_by.extend(
                function.needs.iter().copied().chain(stops(function.file).then_some(function.file)),
            );
        }
        let mut changed: Vec<_> = (0..self.signatures.len()).collect();
        while let Some(callee) = changed.pop() {
            let Signature { effect, blocked_by, .. } = self.signatures[callee].clone();
            for &id in &callers[callee] {
                let caller = &mut self.signatures[id];
                if caller.effect < effect || !caller.blocked_by.is_superset(&blocked_by) {
                    caller.effect = caller.effect.max(effect);
                    caller.blocked_by.extend(&blocked_by);
                    changed.push(id);
                }
            }
        }
        for script in &mut self.scripts {
            let functions = script
                .functions
                .values()
                .chain(script.handlers.values())
                .chain([&script.initializer]);
            script.blocked_by = functions
                .flat_map(|id| &self.signatures[id.0 as usize].blocked_by)
                .copied()
                .collect();
        }
    }
}

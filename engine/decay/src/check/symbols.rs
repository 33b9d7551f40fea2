//! Describing what a name has been resolved to, for an [`Analysis`](crate::Analysis).

use super::{Binding, Checker, Declared, Item, Variable};
use crate::analysis::{Occurrence, Origin, Provided, Site, Symbol, SymbolKind};
use crate::api::{Member, MemberKind, Surface};
use crate::{Enum, EventId, FunctionId, Scope, ScriptId, Shape, Span, Type};

impl Checker<'_, '_> {
    /// Records what a name refers to. `symbol` is called only if an analysis is being kept.
    pub(super) fn note(&mut self, span: Span, symbol: impl FnOnce(&Self) -> Option<Symbol>) {
        if self.report.analysis.is_some() {
            let found = symbol(self);
            self.note_one_of(span, || Vec::from_iter(found));
        }
    }

    /// Records a name that refers to one of some symbols.
    pub(super) fn note_one_of(&mut self, span: Span, symbols: impl FnOnce() -> Vec<Symbol>) {
        let Some(analysis) = &mut self.report.analysis else { return };
        let symbols = symbols();
        let is_certain = symbols.len() == 1;
        for symbol in symbols.into_iter().filter(|symbol| !symbol.name.is_empty()) {
            analysis.occurrences.push(Occurrence { span, symbol, is_certain });
        }
    }

    pub(super) fn binding_symbol(&self, binding: &Binding<'_>) -> Symbol {
        let ty = binding.ty.clone();
        match binding.variable {
            Variable::Field(index) => Symbol { ty, ..self.field_symbol(index as usize) },
            Variable::Local(_) if binding.name == "this" => Symbol::provided(
                SymbolKind::Variable,
                "this",
                ty,
                "A read-only copy of the struct.",
            ),
            Variable::Local(local) => {
                let is_parameter = local.0 < self.parameters;
                let kind = if is_parameter { SymbolKind::Parameter } else { SymbolKind::Variable };
                let site = Site { file: self.report.file, span: self.local_names[local.0] };
                Symbol::declared(kind, binding.name, ty, site)
            }
        }
    }

    /// A field of the script that is being checked, or one of a snippet's variables.
    pub(super) fn field_symbol(&self, index: usize) -> Symbol {
        let field = &self.fields[index];
        let kind = if self.script.is_some() { SymbolKind::Field } else { SymbolKind::Variable };
        let site = Site { file: self.report.file, span: field.span };
        Symbol::declared(kind, &field.name, field.ty.clone(), site)
    }

    /// The symbol of a type's name. The language has two names for some of its types.
    pub(super) fn type_symbol(&self, name: &str, ty: &Type) -> Symbol {
        let declared = match ty {
            Type::Script(id, _) => Some(self.declared.script_symbol(*id)),
            Type::Enum(of) => self.declared.item_symbol(name, &Item::Enum(of.clone())),
            Type::Struct(shape) => self.declared.item_symbol(name, &Item::Struct(shape.clone())),
            _ => None,
        };
        declared.unwrap_or_else(|| Symbol::provided(SymbolKind::Type, name, ty.clone(), ""))
    }

    /// `Event.emit`. It takes what its event does.
    pub(super) fn emit_symbol(&self, event: EventId) -> Symbol {
        let types = self.declared.events[event.0 as usize].parameters.iter();
        let parameters = types.map(|ty| ("value", ty.clone())).collect();
        let doc = "Sends the event to every script that has a handler for it, later in this step.";
        Symbol::provided_function("emit", parameters, Type::Unit, doc)
    }

    /// `Script.on`.
    pub(super) fn on_symbol(&self, script: ScriptId) -> Symbol {
        let doc = "The script of this name that runs on an entity, or null if there is none.";
        let returns = self.declared.script_symbol(script).ty;
        Symbol::provided_function("on", vec![("entity", Type::Entity)], returns, doc)
    }
}

pub(super) fn this_symbol() -> Symbol {
    let doc = "The entity that this script runs on, with the script's own fields.";
    Symbol::provided(SymbolKind::Variable, "this", Type::Entity, doc)
}

pub(super) fn entity_symbol() -> Symbol {
    let doc = "The entity that this script runs on.";
    Symbol::provided(SymbolKind::Field, "entity", Type::Entity, doc)
}

/// One number of a vector or of a colour.
pub(super) fn component_symbol(name: &str) -> Symbol {
    Symbol::provided(SymbolKind::Field, name, Type::Number, "")
}

/// `Vec2`, `Vec3`, `Color` or `Timer`, as a function.
pub(super) fn constructor_symbol(ty: &Type) -> Symbol {
    let (names, doc) = match ty {
        Type::Timer => {
            (&["seconds"][..], "A timer. It counts down while a script's field holds it.")
        }
        Type::Color => (
            ty.components(),
            "A colour, with channels from 0 to 1. `a` may be left out, and `Color(\"#rrggbb\")` works too.",
        ),
        _ => (ty.components(), "A vector."),
    };
    let parameters = names.iter().map(|name| (*name, Type::Number)).collect();
    let function = Symbol::provided_function(&ty.to_string(), parameters, ty.clone(), doc);
    Symbol { kind: SymbolKind::Type, ..function }
}

pub(super) fn host_symbol(surface: &Surface, scope: Scope, member: &Member) -> Symbol {
    let (name, doc) = (member.name, member.doc);
    let mut provided = Provided { path: surface.path(scope, name), doc, ..Provided::default() };
    let (kind, ty) = match &member.kind {
        MemberKind::Scope(inner) if surface.has_receiver(*inner) => {
            (SymbolKind::Field, Type::Host(*inner, name))
        }
        MemberKind::Scope(inner) => (SymbolKind::Namespace, Type::Host(*inner, name)),
        MemberKind::Property { ty, set, .. } => {
            provided.is_read_only = set.is_none();
            (SymbolKind::Field, ty.clone())
        }
        MemberKind::Function { parameters, returns, .. } => {
            provided.parameters = Some(parameters.clone());
            (SymbolKind::Function, returns.clone())
        }
    };
    Symbol { kind, name: name.into(), ty, origin: Origin::Provided(provided) }
}

impl Declared {
    pub(crate) fn item_symbol(&self, name: &str, item: &Item) -> Option<Symbol> {
        let (kind, ty, site) = match item {
            Item::Function(id) => return Some(self.function_symbol(name, *id)),
            Item::Script(id) => return Some(self.script_symbol(*id)),
            Item::Doubled => return None,
            Item::Constant(position) => {
                let constant = &self.constants[*position];
                (SymbolKind::Constant, constant.ty.clone(), constant.site)
            }
            Item::Enum(of) => {
                (SymbolKind::Enum, Type::Enum(of.clone()), self.enum_sites.get(name)?.0)
            }
            Item::Struct(shape) => {
                let structure = self.structs.get(name)?;
                let site = Site { file: structure.file, span: structure.span };
                (SymbolKind::Struct, Type::Struct(shape.clone()), site)
            }
            Item::Event(id) => {
                let event = &self.events[id.0 as usize];
                (SymbolKind::Event, Type::Unit, Site { file: event.file, span: event.span })
            }
            Item::State => (SymbolKind::Namespace, Type::Unit, *self.state_sites.get(name)?),
        };
        Some(Symbol::declared(kind, name, ty, site))
    }

    pub(crate) fn script_symbol(&self, id: ScriptId) -> Symbol {
        let script = &self.scripts[id.0 as usize];
        let site = Site { file: script.file, span: script.span };
        Symbol::declared(
            SymbolKind::Script,
            &script.name,
            Type::Script(id, script.name.clone()),
            site,
        )
    }

    pub(super) fn script_field_symbol(&self, id: ScriptId, position: usize) -> Symbol {
        let script = &self.scripts[id.0 as usize];
        let field = &script.fields[position];
        let site = Site { file: script.file, span: field.span };
        Symbol::declared(SymbolKind::Field, &field.name, field.ty.clone(), site)
    }

    pub(super) fn function_symbol(&self, name: &str, id: FunctionId) -> Symbol {
        let signature = &self.signatures[id.0 as usize];
        let site = Site { file: signature.file, span: signature.span };
        Symbol::declared(SymbolKind::Function, name, signature.returns.declared.clone(), site)
    }

    /// The fields and functions of a script or a struct, or the variants of an enum.
    pub(crate) fn parts_of(&self, ty: &Type) -> Vec<Symbol> {
        match ty {
            Type::Script(id, _) => {
                let script = &self.scripts[id.0 as usize];
                let fields = (0..script.fields.len()).map(|at| self.script_field_symbol(*id, at));
                let functions = script.functions.iter();
                fields.chain(functions.map(|(name, id)| self.function_symbol(name, *id))).collect()
            }
            Type::Struct(shape) => self.parts_of_struct(shape),
            Type::Enum(of) => self.variants_of(of),
            _ => Vec::new(),
        }
    }

    pub(super) fn part_of(&self, ty: &Type, name: &str) -> Option<Symbol> {
        self.parts_of(ty).into_iter().find(|part| *part.name == *name)
    }

    pub(crate) fn fields_of_state(&self, state: &str) -> Vec<Symbol> {
        let mut symbols = Vec::new();
        for (name, field) in self.states.get(state).into_iter().flatten() {
            symbols.push(Symbol::declared(SymbolKind::Field, name, field.ty.clone(), field.site));
        }
        symbols
    }

    fn parts_of_struct(&self, shape: &Shape) -> Vec<Symbol> {
        let Some(structure) = self.structs.get(&shape.name) else { return Vec::new() };
        let fields = structure.fields.iter().map(|field| {
            let site = Site { file: structure.file, span: field.span };
            Symbol::declared(SymbolKind::Field, &field.name, field.ty.clone(), site)
        });
        let methods = structure.methods.iter().map(|(name, id)| self.function_symbol(name, *id));
        fields.chain(methods).collect()
    }

    fn variants_of(&self, of: &std::sync::Arc<Enum>) -> Vec<Symbol> {
        let Some((whole, spans)) = self.enum_sites.get(&of.name) else { return Vec::new() };
        let mut symbols = Vec::new();
        for (name, &span) in of.variants.iter().zip(spans) {
            let site = Site { span, ..*whole };
            symbols.push(Symbol::declared(SymbolKind::Variant, name, Type::Enum(of.clone()), site));
        }
        symbols
    }
}

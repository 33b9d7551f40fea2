//! How scripts reach one another: references, messages, events and shared state.

use super::Checker;
use super::calls::{Call, Callee};
use super::members::non_null;
use super::names::Target;
use super::places::{Place, Root};
use crate::syntax::ast::Name;
use crate::tree::{Expr, Peer, Request};
use crate::{EventId, FunctionId, Script, ScriptId, Type};

impl<'s> Checker<'_, 's> {
    pub(super) fn on(&mut self, script: ScriptId) -> Target<'s> {
        let returns = Type::Script(script, self.declared.scripts[script.0 as usize].name.clone());
        Target::Function(Callee {
            name: "on",
            receiver: None,
            parameters: Some(vec![Type::Entity]),
            returns,
            call: Call::Ask(Request::On(script)),
        })
    }

    pub(super) fn emit(&mut self, id: EventId) -> Target<'s> {
        let event = &self.declared.events[id.0 as usize];
        self.rely_on(event.file, &event.parameters);
        let parameters = Some(event.parameters.clone());
        Target::Function(Callee {
            name: "emit",
            receiver: None,
            parameters,
            returns: Type::Unit,
            call: Call::Ask(Request::Emit(id)),
        })
    }

    pub(super) fn state_field(&mut self, state: &str, name: Name<'s>) -> Option<Target<'s>> {
        let field = self.declared.states.get(state)?.get(name.text)?;
        self.rely_on(field.file, [&field.ty]);
        Some(Target::Place(Place::new(
            name.text,
            Root::State(field.key),
            field.ty.clone(),
            field.mutable,
        )))
    }

    pub(super) fn member_of_script(
        &mut self,
        entity: &Expr,
        id: ScriptId,
        Name { text, span }: Name<'s>,
    ) -> Option<Target<'s>> {
        let script = &self.declared.scripts[id.0 as usize];
        if let Some(position) = field_of(script, text) {
            self.note(span, |checker| Some(checker.declared.script_field_symbol(id, position)));
            let ty = &script.fields[position].ty;
            self.rely_on(script.file, [ty]);
            return Some(field(entity, text, ty.clone(), vec![(id, position)], true));
        }
        let function = message_of(script, text)?;
        self.note(span, |checker| Some(checker.declared.function_symbol(text, function)));
        let parameters = &self.declared.signatures[function.0 as usize].parameters;
        self.rely_on(script.file, parameters);
        Some(message(entity, text, Some(parameters.clone()), vec![(id, function)]))
    }

    /// Resolves a member of a value whose type is unknown, if any script has that member. Which
    /// script it belongs to is decided at run time.
    pub(super) fn member_of_any_script(
        &mut self,
        entity: &Expr,
        Name { text, span }: Name<'s>,
        is_called: bool,
    ) -> Option<Target<'s>> {
        let declared = self.declared;
        let scripts = (0..)
            .map(ScriptId)
            .zip(&declared.scripts)
            .filter(|(_, script)| !script.is_component && !entity.always_fails());
        if is_called {
            let candidates: Vec<_> =
                scripts.filter_map(|(id, script)| Some((id, message_of(script, text)?))).collect();
            self.note_one_of(span, || {
                candidates.iter().map(|&(_, id)| declared.function_symbol(text, id)).collect()
            });
            return (!candidates.is_empty()).then(|| message(entity, text, None, candidates));
        }
        let candidates: Vec<_> =
            scripts.filter_map(|(id, script)| Some((id, field_of(script, text)?))).collect();
        self.note_one_of(span, || {
            candidates.iter().map(|&(id, at)| declared.script_field_symbol(id, at)).collect()
        });
        (!candidates.is_empty()).then(|| field(entity, text, Type::Unknown, candidates, false))
    }
}

fn field_of(script: &Script, name: &str) -> Option<usize> {
    script.fields.iter().rposition(|field| *field.name == *name)
}

fn message_of(script: &Script, name: &str) -> Option<FunctionId> {
    script.function(name).filter(|_| is_message(name))
}

/// Whether other scripts may call a script's function of this name. Only the engine calls two of them.
pub(super) fn is_message(name: &str) -> bool {
    !matches!(name, "start" | "update")
}

/// Makes a place for another script's field. It is writable even for a `let`, which can be written
/// until its script starts.
fn field<'s>(
    entity: &Expr,
    name: &'s str,
    ty: Type,
    candidates: Vec<(ScriptId, usize)>,
    is_typed: bool,
) -> Target<'s> {
    let peer = Peer { name: name.into(), candidates: candidates.into(), is_typed };
    Target::Place(Place::new(name, Root::Peer(non_null(entity.clone()), peer), ty, true))
}

fn message<'s>(
    entity: &Expr,
    name: &'s str,
    parameters: Option<Vec<Type>>,
    candidates: Vec<(ScriptId, FunctionId)>,
) -> Target<'s> {
    let peer =
        Peer { name: name.into(), candidates: candidates.into(), is_typed: parameters.is_some() };
    Target::Function(Callee {
        name,
        receiver: Some(non_null(entity.clone())),
        parameters,
        returns: Type::Unit,
        call: Call::Ask(Request::Send(peer)),
    })
}

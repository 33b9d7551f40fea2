//! The parameters of the call that a cursor is in.

use gullin_decay::{OpenCall, SymbolKind};
use lsp_types::{
    Documentation, ParameterInformation, ParameterLabel, Position, SignatureHelp,
    SignatureInformation,
};

use super::Subject;
use super::describing::Describer;
use super::typing::Typing;
use crate::names::declaration_of;

pub(crate) fn signature(subject: &Subject<'_>, position: Position) -> Option<SignatureHelp> {
    let Typing::Decay(decay) = Typing::at(subject, subject.lines.offset(position))? else {
        return None;
    };
    let OpenCall { name, argument, .. } = decay.cursor.call.as_ref()?;
    let occurrences = &decay.analysis.occurrences;
    let at = occurrences.iter().position(|occurrence| occurrence.span.range() == *name)?;
    let symbol = match occurrences[..=at] {
        // `Picked.emit(..)` takes the parameters that `Picked` is declared with.
        [.., ref event, ref emit]
            if event.symbol.kind == SymbolKind::Event && &*emit.symbol.name == "emit" =>
        {
            &event.symbol
        }
        _ => &occurrences[at].symbol,
    };
    let declared = declaration_of(subject.project, &decay.code, symbol);
    let description = Describer::default().describe(symbol, declared.as_ref());

    let label = &description.signature;
    let (mut parameters, mut done) = (Vec::new(), label.find(['(', '{'])?);
    for parameter in &description.parameters {
        let start = done + label[done..].find(parameter)?;
        done = start + parameter.len();
        let offsets = [start, done].map(|end| label[..end].encode_utf16().count() as u32);
        parameters.push(ParameterInformation {
            label: ParameterLabel::LabelOffsets(offsets),
            documentation: None,
        });
    }
    let signature = SignatureInformation {
        label: label.clone(),
        documentation: description.doc().map(Documentation::MarkupContent),
        parameters: Some(parameters),
        active_parameter: None,
    };
    Some(SignatureHelp {
        signatures: vec![signature],
        active_signature: Some(0),
        active_parameter: Some(*argument as u32),
    })
}

//! Warns about functions that look as if the engine should call them, but that nothing calls.

use std::collections::BTreeSet;

use super::{Batch, Body, Item};
use crate::FunctionId;
use crate::tree::Function;

/// The functions that the engine calls, each with the edit distance within which a name counts as a
/// typo for it.
const ENTRY_POINTS: [(&str, usize); 2] = [("start", 1), ("update", 2)];

impl Batch<'_, '_> {
    /// Gives the warnings. `checked` are the functions of `bodies`, in the same order.
    pub(super) fn warn_of_uncalled(&mut self, bodies: &[Body<'_, '_>], checked: &[Function]) {
        let mut called = BTreeSet::<FunctionId>::new();
        for function in checked {
            called.extend(&function.calls);
        }
        for report in self.reports.iter() {
            called.extend(&report.messaged);
        }

        for ((id, body), function) in (self.first_function..).zip(bodies).zip(checked) {
            let (name, script) = match body {
                Body::Own(source, script) => (source.name, Some(*script)),
                Body::Free(source) => (source.name, None),
                _ => continue,
            };
            let is_called = called.contains(&FunctionId(id as u32));
            let meant = entry_point_like(name.text);
            let script = script.map(|script| &self.declared.scripts[script.0 as usize]);
            let (code, help) = match (script, meant) {
                (Some(_), Some(meant)) if meant == name.text => continue,
                (Some(script), Some(meant))
                    if meant.eq_ignore_ascii_case(name.text)
                        && script.function(meant).is_none() =>
                {
                    ("wrong-case", format!("did you mean `{meant}`?"))
                }
                _ if is_called => continue,
                (Some(_), Some(meant)) => ("never-called", format!("did you mean `{meant}`?")),
                (Some(_), None)
                    if matches!(self.declared.items.get(name.text), Some(Item::Event(_))) =>
                {
                    ("never-called", format!("to hear the event, write `on {}(..)`", name.text))
                }
                (None, Some(meant)) if meant == name.text => {
                    ("never-called", "move it inside a `script`".to_owned())
                }
                _ => continue,
            };
            let message = if code == "wrong-case" {
                format!("the engine never calls `{}`", name.text)
            } else {
                format!("`{}` is never called", name.text)
            };
            self.report(function.file).warning(code, name.span, message).help(help);
        }
    }
}

/// Returns the entry point that a name is, or seems to be a mistake for, such as `updtae`, `Start`,
/// `on_update` or `_start`.
fn entry_point_like(name: &str) -> Option<&'static str> {
    let plain = name.to_ascii_lowercase().replace('_', "");
    let plain = plain.strip_prefix("on").unwrap_or(&plain);
    let is_near = |(meant, slips): &(&str, usize)| strsim::osa_distance(plain, meant) <= *slips;
    ENTRY_POINTS.into_iter().find(is_near).map(|(meant, _)| meant)
}

//! Recording each declaration in the [analysis](crate::Analysis) of its file.

use super::{Batch, Body, Item, Pending};
use crate::analysis::{Site, Symbol};

impl Batch<'_, '_> {
    pub(super) fn note_declarations(&mut self, pending: &Pending<'_, '_>) {
        if self.reports.iter().all(|report| report.analysis.is_none()) {
            return;
        }
        let declared = &*self.declared;
        let mut symbols = Vec::new();
        let own_items = declared.files[self.first_file..].iter().flat_map(|file| &file.items);
        for (name, item) in own_items.chain(&declared.items) {
            let Some(symbol) = declared.item_symbol(name, item) else { continue };
            match item {
                Item::Enum(_) | Item::Struct(_) => symbols.extend(declared.parts_of(&symbol.ty)),
                Item::State => symbols.extend(declared.fields_of_state(name)),
                _ => {}
            }
            symbols.push(symbol);
        }
        for body in &pending.bodies {
            if let Body::Initializer(_, id) = body {
                let script = declared.script_symbol(*id);
                symbols.extend(declared.parts_of(&script.ty));
                symbols.push(script);
            }
        }
        let mut placed: Vec<(Site, Symbol)> =
            symbols.into_iter().filter_map(|symbol| Some((symbol.site()?, symbol))).collect();
        // Each `state` of one name refers to the first.
        for (file, name, _) in &pending.states {
            let state = declared.item_symbol(name.text, &Item::State);
            placed.extend(state.map(|state| (Site { file: *file, span: name.span }, state)));
        }
        for (site, symbol) in placed {
            if site.file >= self.first_file {
                self.checker(site.file).note(site.span, |_| Some(symbol));
            }
        }
    }
}

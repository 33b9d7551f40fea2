//! The names inside a `sindri.script` component, and inside a path that leads into one.

use std::ops::Range;

use gullin_decay::{ScriptId, Symbol, SymbolKind, Type};
use gullin_world::{AssetId, SourceFile};

use super::{Finder, Spot};
use crate::project::{Node, Quoted};

/// The name of the part that a component's key is for, if it is a script's key. The unnamed script has none.
pub(super) fn script_part(key: &str) -> Option<Option<&str>> {
    match key.strip_prefix("sindri.script")? {
        "" => Some(None),
        rest => rest.strip_prefix('#').map(Some),
    }
}

impl Finder<'_> {
    /// Every script, for when it cannot be told which one an entity runs.
    pub(super) fn any_script(&self) -> Vec<ScriptId> {
        self.code.program().scripts().map(|(id, _)| id).collect()
    }

    /// The scripts with a name. If `source` is given, only one in that asset.
    pub(super) fn scripts_named(&self, name: &str, source: Option<&str>) -> Vec<ScriptId> {
        let file = source.map(|source| {
            let id = AssetId::new(source).ok()?;
            self.code.position(&self.project.assets().describe(&id))
        });
        let mut scripts = self.any_script();
        scripts.retain(|&id| {
            let script = self.code.program().script(id);
            script.name() == name && file.is_none_or(|file| file == Some(script.file()))
        });
        scripts
    }

    /// A component, or a patch of one. `current` gives the scripts that its entity may have there already.
    pub(super) fn component(
        &mut self,
        file: &SourceFile,
        component: &Node,
        current: impl FnOnce(&Self) -> Vec<ScriptId>,
    ) {
        let scripts = match (component.get("script").quoted(), component.get("source").text()) {
            (Some(name), Some(source)) => self.script_name(file, name, Some(source), &[]),
            (Some(name), None) => self.script_name(file, name, None, &current(self)),
            (None, _) => current(self),
        };
        self.value(file, &self.types_of(&scripts), component.get("properties"));
    }

    /// A path such as `sindri.script/properties.speed`, and the value that is set there.
    pub(super) fn field_path(
        &mut self,
        path: &str,
        spot: &dyn Fn(Range<usize>) -> Spot,
        value: &Node,
        scripts_at: impl FnOnce(&Self, Option<&str>) -> Vec<ScriptId>,
    ) {
        let (key, inside) = path.split_once('/').unwrap_or((path, ""));
        let Some(part) = script_part(key) else { return };
        let (file, scripts) = (spot(0..0).file, scripts_at(self, part));
        let mut steps = inside.split('.');
        match (steps.next(), value.quoted()) {
            (Some(""), _) => self.component(&file, value, |_| scripts),
            (Some("script"), Some(name)) => drop(self.script_name(&file, name, None, &scripts)),
            (Some("properties"), _) => {
                let (mut types, mut start) =
                    (self.types_of(&scripts), key.len() + "/properties.".len());
                for step in steps {
                    types = self.step_into(&types, step, &spot(start..start + step.len()));
                    start += step.len() + 1;
                }
                self.value(&file, &types, value);
            }
            _ => {}
        }
    }

    pub(super) fn types_of(&self, scripts: &[ScriptId]) -> Vec<Type> {
        scripts.iter().map(|&id| self.code.program().script_symbol(id).ty).collect()
    }

    /// Adds the name of a field or of a variant of one of some types, and returns what that holds.
    pub(super) fn step_into(&mut self, types: &[Type], name: &str, spot: &Spot) -> Vec<Type> {
        let (mut parts, mut inner) = (Vec::<Symbol>::new(), Vec::new());
        for ty in types.iter().map(without_optional) {
            if let Type::List(item) = ty {
                inner.push(Type::clone(item));
            }
            for part in self.code.program().parts_of(ty) {
                let is_data = part.kind != SymbolKind::Function && *part.name == *name;
                if is_data && self.is_authored(ty, name) && !parts.contains(&part) {
                    parts.push(part);
                }
            }
        }
        self.add_one_of(spot, &parts);
        inner.extend(parts.into_iter().map(|part| part.ty));
        // A field that holds a script is written as an entity's id, which names nothing of that script.
        inner.retain(|ty| !matches!(without_optional(ty), Type::Script(..)));
        inner
    }

    /// Whether a scene can set a part of a type. For a script, that is an `@export` field.
    fn is_authored(&self, ty: &Type, name: &str) -> bool {
        let Type::Script(id, _) = ty else { return true };
        let fields = self.code.program().script(*id).fields();
        fields.iter().any(|field| field.exported && *field.name == *name)
    }

    fn script_name(
        &mut self,
        file: &SourceFile,
        name: &Quoted,
        source: Option<&str>,
        likely: &[ScriptId],
    ) -> Vec<ScriptId> {
        let mut scripts = self.scripts_named(&name.text, source);
        if scripts.iter().any(|script| likely.contains(script)) {
            scripts.retain(|script| likely.contains(script));
        }
        let symbols =
            Vec::from_iter(scripts.iter().map(|&id| self.code.program().script_symbol(id)));
        self.add_one_of(&spot_of(file, name), &symbols);
        scripts
    }

    /// A value of one of some types.
    fn value(&mut self, file: &SourceFile, types: &[Type], value: &Node) {
        if types.is_empty() {
            return;
        }
        let items: Vec<_> = (types.iter().map(without_optional))
            .filter_map(|ty| if let Type::List(item) = ty { Some(Type::clone(item)) } else { None })
            .collect();
        match value {
            Node::Text(variant) => self.variant(types, &variant.text, &spot_of(file, variant)),
            Node::List(values) => values.iter().for_each(|value| self.value(file, &items, value)),
            Node::Table(entries) => {
                for (key, value) in entries {
                    // An override patches a list as a table of `$items`, by their positions.
                    let inner = match key.text.as_str() {
                        "$items" => types.to_vec(),
                        name => self.step_into(types, name, &spot_of(file, key)),
                    };
                    self.value(file, &inner, value);
                }
            }
            Node::Other => {}
        }
    }

    /// A text that is given to a field of one of some types. It is a name if that type is an enum.
    pub(super) fn variant(&mut self, types: &[Type], text: &str, spot: &Spot) {
        let enums = types.iter().map(without_optional).filter(|ty| matches!(ty, Type::Enum(_)));
        self.step_into(&Vec::from_iter(enums.cloned()), text, spot);
    }
}

pub(super) fn spot_of(file: &SourceFile, quoted: &Quoted) -> Spot {
    Spot { file: file.clone(), bytes: quoted.inside(file.text()) }
}

fn without_optional(ty: &Type) -> &Type {
    if let Type::Optional(inner) = ty { inner } else { ty }
}

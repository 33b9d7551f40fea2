//! `--name: text` and `var(--name, fallback)`.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::source::until_closed;

/// How deeply variables may refer to one another.
const MOST_DEPTH: usize = 16;
/// The longest text that filling variables in may give.
const MOST_BYTES: usize = 16 << 10;

/// Each variable's text, with the variables inside it already filled in.
pub(crate) type Variables = BTreeMap<Arc<str>, Arc<str>>;

/// Works out an element's variables from those that it inherits and those that it declares.
pub(crate) fn resolve(
    inherited: &Variables,
    declared: &BTreeMap<&Arc<str>, &Arc<str>>,
) -> Variables {
    let mut resolver =
        Resolver { known: inherited.clone(), waiting: BTreeMap::new(), open: Vec::new() };
    for (&name, &text) in declared {
        if !matches!(&**text, "inherit" | "unset") {
            resolver.known.remove(name);
        }
        if !matches!(&**text, "inherit" | "unset" | "initial") {
            resolver.waiting.insert(name.clone(), text.clone());
        }
    }
    while let Some(name) = resolver.waiting.keys().next().cloned() {
        _ = resolver.value_of(&name, 0);
    }
    resolver.known
}

/// Fills in each `var()`. It is `None` if one names nothing and has no fallback.
pub(crate) fn fill_in(text: &str, variables: &Variables) -> Option<String> {
    replace(text, 0, &mut |name, _| Ok(variables.get(name).cloned())).ok()
}

/// The variables that some text cannot do without, because it gives them no fallback.
pub(crate) fn names_used(text: &str) -> impl Iterator<Item = &str> {
    let first =
        |after: &'_ str| after.find([',', ')']).filter(|&end| after[end..].starts_with(')'));
    // A variable inside a fallback may never be needed, so only the text before any is looked at.
    text.split("var(").skip(1).map_while(move |after| Some(after[..first(after)?].trim()))
}

/// A text that cannot be filled in.
struct Unresolved;

type Lookup<'a> = dyn FnMut(&str, usize) -> Result<Option<Arc<str>>, Unresolved> + 'a;

struct Resolver {
    known: Variables,
    /// The element's own variables that have not been filled in yet. Each is filled in only once.
    waiting: Variables,
    /// The variables that are being filled in. Meeting one of them again is a cycle.
    open: Vec<Arc<str>>,
}

impl Resolver {
    fn value_of(&mut self, name: &str, depth: usize) -> Result<Option<Arc<str>>, Unresolved> {
        if self.open.iter().any(|open| **open == *name) {
            return Err(Unresolved);
        }
        if let Some((name, text)) = self.waiting.remove_entry(name) {
            self.open.push(name.clone());
            let filled = replace(&text, depth, &mut |name, depth| self.value_of(name, depth));
            self.open.pop();
            if let Ok(filled) = filled {
                self.known.insert(name, filled.into());
            }
        }
        Ok(self.known.get(name).cloned())
    }
}

fn replace(text: &str, depth: usize, look_up: &mut Lookup<'_>) -> Result<String, Unresolved> {
    let (mut filled, mut rest) = (String::new(), text);
    while let Some((before, after)) = rest.split_once("var(") {
        let (inside, after) = until_closed(after, ['(', ')']).ok_or(Unresolved)?;
        if depth == MOST_DEPTH || filled.len() > MOST_BYTES {
            return Err(Unresolved);
        }
        let (name, fallback) = inside
            .split_once(',')
            .map_or((inside, None), |(name, fallback)| (name, Some(fallback)));
        filled.push_str(before);
        match look_up(name.trim(), depth + 1)? {
            Some(value) => filled.push_str(&value),
            None => filled += &replace(fallback.ok_or(Unresolved)?.trim(), depth + 1, look_up)?,
        }
        rest = after;
    }
    filled.push_str(rest);
    if filled.len() > MOST_BYTES { Err(Unresolved) } else { Ok(filled) }
}

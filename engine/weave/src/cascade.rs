//! Which value each property has on an element.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::variables::{self, Variables};
use crate::{Declaration, Matcher, Property, Rule, Stylesheet, Tree};

/// The computed values of one element. Elements that are styled alike share one.
#[derive(Clone, Debug, Default)]
pub struct Style(Option<Arc<Computed>>);

#[derive(Debug)]
struct Computed {
    /// In order of property.
    declarations: Vec<Arc<Declaration>>,
    variables: Arc<Variables>,
}

/// Computes styles from one sheet. Its tree must not change while it is in use.
#[derive(Debug)]
pub struct Cascade<'a, E> {
    /// The rules whose media queries hold, from the weakest to the strongest.
    rules: Vec<&'a Rule>,
    matcher: Matcher<E>,
    /// The styles so far, by the address of the parent's style and then the positions of the rules
    /// that matched. The parent's is kept too, so that its address is not used again.
    known: BTreeMap<Vec<usize>, (Style, Style)>,
    key: Vec<usize>,
}

impl Style {
    /// Its declarations, in the order that they are applied in.
    pub fn declarations(&self) -> &[Arc<Declaration>] {
        self.0.as_ref().map_or(&[], |computed| &computed.declarations)
    }

    /// Its declaration of one property.
    pub fn get(&self, property: Property) -> Option<&Arc<Declaration>> {
        let all = self.declarations();
        Some(&all[all.binary_search_by_key(&property, |declaration| declaration.property).ok()?])
    }

    /// Whether it has neither a declaration nor a variable.
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    fn address(&self) -> usize {
        self.0.as_ref().map_or(0, |computed| Arc::as_ptr(computed).addr())
    }

    fn variables(&self) -> Arc<Variables> {
        self.0.as_ref().map(|computed| computed.variables.clone()).unwrap_or_default()
    }
}

/// Two styles are equal if they have the same values, from the same rules.
impl PartialEq for Style {
    fn eq(&self, other: &Self) -> bool {
        let is_same = |(one, other): (&Arc<Declaration>, &Arc<Declaration>)| {
            Arc::ptr_eq(one, other)
                || (one.property, &one.text, &one.origin)
                    == (other.property, &other.text, &other.origin)
        };
        self.address() == other.address()
            || self.declarations().len() == other.declarations().len()
                && self.declarations().iter().zip(other.declarations()).all(is_same)
                && self.variables() == other.variables()
    }
}

impl<'a, E: Copy + Ord> Cascade<'a, E> {
    /// Starts computing styles for a screen of this width and height, in logical pixels.
    pub fn new(sheet: &'a Stylesheet, screen: [f32; 2]) -> Self {
        let holds = |rule: &&Rule| rule.media.iter().all(|query| query.holds(screen));
        let rules = sheet.rules.iter().filter(holds).collect();
        Self { rules, matcher: Matcher::default(), known: BTreeMap::new(), key: Vec::new() }
    }

    /// An element's style, given its parent's.
    pub fn style(&mut self, tree: &impl Tree<Element = E>, element: E, parent: &Style) -> Style {
        self.key.clear();
        self.key.push(parent.address());
        for (position, rule) in self.rules.iter().enumerate() {
            if self.matcher.matches(tree, &rule.selector, element) {
                self.key.push(position);
            }
        }
        if let Some((_, style)) = self.known.get(&self.key) {
            return style.clone();
        }
        let matched: Vec<_> = self.key[1..].iter().map(|&position| self.rules[position]).collect();
        let style = compute(&matched, parent);
        self.known.insert(self.key.clone(), (parent.clone(), style.clone()));
        style
    }
}

fn compute(matched: &[&Rule], parent: &Style) -> Style {
    let declared = matched.iter().flat_map(|rule| &rule.block.variables);
    let declared: BTreeMap<_, _> = declared.map(|(name, text)| (name, text)).collect();
    let mut variables = parent.variables();
    if !declared.is_empty() {
        variables = Arc::new(variables::resolve(&variables, &declared));
    }

    let winners = matched.iter().flat_map(|rule| &rule.block.declarations);
    let winners: BTreeMap<_, _> = winners.map(|winner| (winner.property, winner)).collect();
    let inherited = parent.declarations().iter().filter(|above| above.property.is_inherited());
    let mut values: BTreeMap<_, _> =
        inherited.map(|above| (above.property, above.clone())).collect();
    for (property, winner) in winners {
        let value = match &*winner.text {
            "inherit" => parent.get(property).cloned(),
            "unset" => continue,
            "initial" => None,
            text if winner.has_variables() => {
                variables::fill_in(text, &variables).map(|filled| winner.with_text(filled.trim()))
            }
            _ => Some(winner.clone()),
        };
        match value {
            Some(value) => values.insert(property, value),
            None => values.remove(&property),
        };
    }
    let is_empty = values.is_empty() && variables.is_empty();
    let computed =
        || Arc::new(Computed { declarations: values.into_values().collect(), variables });
    Style((!is_empty).then(computed))
}

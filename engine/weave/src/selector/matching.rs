//! Whether an element matches a selector.

use std::collections::BTreeMap;

use super::{Combinator, Compound, PseudoClass, Selector, Tree};

/// Matches selectors against one tree, which must not change while this is in use.
#[derive(Debug)]
pub struct Matcher<E> {
    /// Whether an element, or any ancestor or earlier sibling of it, matches a selector up to some
    /// compound. The key has that compound's address. Without this, `a ~ b` would take a time that
    /// grows with the square of a list's length, and `a b c d` with a power of the tree's depth.
    searches: BTreeMap<(usize, E), bool>,
    is_hopeful: bool,
}

impl<E> Default for Matcher<E> {
    fn default() -> Self {
        Self { searches: BTreeMap::new(), is_hopeful: false }
    }
}

impl<E: Copy + Ord> Matcher<E> {
    /// A matcher that says whether an element could come to match as a game is played. It takes
    /// every state and every position among siblings to be possible.
    pub fn hopeful() -> Self {
        Self { is_hopeful: true, ..Self::default() }
    }

    /// Whether an element matches a selector.
    pub fn matches(
        &mut self,
        tree: &impl Tree<Element = E>,
        selector: &Selector,
        element: E,
    ) -> bool {
        self.matches_up_to(tree, &selector.compounds, element)
    }

    /// Whether an element matches the end of a selector, whatever its ancestors and siblings are.
    pub fn matches_end(
        &mut self,
        tree: &impl Tree<Element = E>,
        selector: &Selector,
        element: E,
    ) -> bool {
        selector.compounds.last().is_some_and(|last| self.fits(tree, last, element))
    }

    /// Whether an element matches the last of some compounds, with the others in their places.
    fn matches_up_to(
        &mut self,
        tree: &impl Tree<Element = E>,
        compounds: &[Compound],
        element: E,
    ) -> bool {
        let Some((last, earlier)) = compounds.split_last() else { return true };
        if !self.fits(tree, last, element) {
            return false;
        }
        let Some(combinator) = last.combinator else { return true };
        let next = |element| match combinator {
            Combinator::Descendant | Combinator::Child => tree.parent(element),
            Combinator::NextSibling | Combinator::LaterSibling => tree.siblings(element).previous,
        };
        match combinator {
            // Any sibling could be spawned, so only this element can rule the selector out.
            _ if self.is_hopeful && combinator.is_between_siblings() => true,
            Combinator::Child | Combinator::NextSibling => {
                next(element).is_some_and(|other| self.matches_up_to(tree, earlier, other))
            }
            Combinator::Descendant | Combinator::LaterSibling => {
                let candidates = std::iter::successors(next(element), |&other| next(other));
                self.search(tree, earlier, candidates)
            }
        }
    }

    fn search(
        &mut self,
        tree: &impl Tree<Element = E>,
        compounds: &[Compound],
        candidates: impl Iterator<Item = E>,
    ) -> bool {
        let address = compounds.as_ptr_range().end.addr();
        let (mut visited, mut is_found) = (Vec::new(), false);
        for candidate in candidates {
            if let Some(&known) = self.searches.get(&(address, candidate)) {
                is_found = known;
                break;
            }
            visited.push(candidate);
            if self.matches_up_to(tree, compounds, candidate) {
                is_found = true;
                break;
            }
        }
        self.searches.extend(visited.into_iter().map(|element| ((address, element), is_found)));
        is_found
    }

    fn fits(&mut self, tree: &impl Tree<Element = E>, compound: &Compound, element: E) -> bool {
        compound.identity.fits(tree, element)
            && compound.pseudo_classes.iter().all(|wanted| self.holds(tree, wanted, element))
    }

    fn holds(&mut self, tree: &impl Tree<Element = E>, wanted: &PseudoClass, element: E) -> bool {
        match wanted {
            PseudoClass::Is(list) | PseudoClass::Where(list) => {
                list.iter().any(|selector| self.matches(tree, selector, element))
            }
            PseudoClass::Root => tree.parent(element).is_none(),
            _ if self.is_hopeful => true,
            PseudoClass::Not(list) => {
                !list.iter().any(|selector| self.matches(tree, selector, element))
            }
            PseudoClass::State(state) => tree.has_state(element, *state),
            PseudoClass::OnlyChild => {
                let siblings = tree.siblings(element);
                siblings.before + siblings.after == 0
            }
            &PseudoClass::Nth { step, first, is_from_end } => {
                let siblings = tree.siblings(element);
                let position = 1 + if is_from_end { siblings.after } else { siblings.before };
                let beyond = position as i64 - first;
                beyond == 0 || step != 0 && beyond % step == 0 && beyond / step > 0
            }
        }
    }
}

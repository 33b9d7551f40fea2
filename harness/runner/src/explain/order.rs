//! What is drawn over what, and how that has changed.

use std::cmp::{Ordering, Reverse};
use std::collections::{BTreeMap, BTreeSet};

use super::area::Area;
use super::shown_field::ShownField;
use super::sketch::{Cover, Draw, Sketch};
use super::{Change, listed};

/// How many pairs of draws are compared in all, unless that would leave each with too few partners.
const MOST_PAIRS: usize = 1 << 14;
const FEWEST_PARTNERS: usize = 32;

/// This many draws whose own depth or layer has changed are compared with every other, however many those are.
const MOST_SUSPECTS: usize = 8;

/// One draw, as it was and as it is.
struct Both<'a> {
    id: &'a str,
    draws: [&'a Draw; 2],
    /// Whether its own depth or layer has changed.
    is_reordered: bool,
}

/// Numbers the draws of a sketch, and notes those that lie in the midst of another, as an actor
/// does among the blocks of a volume.
pub(super) fn rank(sketch: &mut Sketch) {
    let all = sketch
        .entities
        .iter_mut()
        .flat_map(|(id, entity)| entity.draws.iter_mut().map(move |(kind, draw)| (id, kind, draw)));
    let mut draws: Vec<_> =
        all.filter(|(_, kind, draw)| kind.is_ordered() && !draw.items.is_empty()).collect();
    draws.sort_by_key(|(.., draw)| draw.items[0].position);
    for at in 0..draws.len() {
        let Some(((id, _, outer), later)) = draws[at..].split_first_mut() else { continue };
        outer.rank = at as u32;
        let end = outer.items.last().map_or(0, |item| item.position);
        for (.., inner) in
            later.iter_mut().take_while(|(.., later_draw)| later_draw.items[0].position < end)
        {
            if outer.area.intersection(inner.area).is_some() {
                let overlapping =
                    outer.items.iter().filter(|item| item.area.intersection(inner.area).is_some());
                let over = overlapping
                    .clone()
                    .filter(|item| item.position > inner.items[0].position)
                    .count();
                // If it is over everything that it touches, its rank already says so, and nothing
                // is noted.
                if over > 0 {
                    inner.under.insert((*id).clone(), [over as u32, overlapping.count() as u32]);
                }
            }
        }
    }
}

/// A change for each entity that has passed others. Something that has `moved` does so as a matter of
/// course. `weigh` counts the pixels that differ in an area. It also says whether every pair that overlaps was compared.
pub(super) fn changes(
    sketches: [&Sketch; 2],
    moved: &BTreeSet<String>,
    weigh: impl Fn(Area) -> u64,
) -> (Vec<Change>, bool) {
    let all: Vec<_> = in_both(sketches).filter(|both| weigh(both.draws[1].area) > 0).collect();
    let (pairs, is_thorough) = overlapping_pairs(&all);
    let mut passes = Vec::new();
    for [a, b] in pairs.into_iter().map(|pair| pair.map(|position| &all[position])) {
        let Some(area) = a.draws[1].area.intersection(b.draws[1].area) else { continue };
        let is_natural = [a, b].iter().any(|both| moved.contains(both.id))
            && [a, b].iter().all(|both| moved.contains(both.id) || !both.is_reordered);
        let way = a.way_past(b);
        if way.is_ne() && !is_natural && weigh(area) > 0 {
            passes.push((a, b, way, area));
        }
    }
    passes.sort_by_cached_key(|&(.., area)| Reverse(weigh(area)));

    // In each swapped pair, the draw that was given a new depth is blamed, or else the one that
    // passed more others.
    let mut counts = BTreeMap::<&str, usize>::new();
    for id in passes.iter().flat_map(|(a, b, ..)| [a.id, b.id]) {
        *counts.entry(id).or_default() += 1;
    }
    let guilt =
        |both: &Both<'_>| (both.is_reordered, counts[both.id], Reverse(both.draws[1].area.size()));
    let mut blamed = BTreeMap::<&str, [Vec<(&str, Area)>; 2]>::new();
    for (a, b, way, area) in passes {
        let (culprit, other, way) =
            if guilt(a) >= guilt(b) { (a, b, way) } else { (b, a, way.reverse()) };
        blamed.entry(culprit.id).or_default()[usize::from(way.is_gt())].push((other.id, area));
    }
    let change = |(id, ways): (&str, [Vec<(&str, Area)>; 2])| {
        let phrases =
            ["behind", "in front of"].into_iter().zip(&ways).filter(|(_, list)| !list.is_empty());
        let phrases = phrases.map(|(way, others)| {
            format!("{way} {}", listed(&others.iter().map(|other| other.0).collect::<Vec<_>>(), 2))
        });
        let phrase = format!("now draws {}", phrases.collect::<Vec<_>>().join(", and "));
        let change = Change::new(id, "changed order", phrase);
        Change { areas: ways.iter().flatten().map(|other| other.1).collect(), ..change }
    };
    (blamed.into_iter().map(change).collect(), is_thorough)
}

/// The positions of draws that overlap, the later first, and whether that is all of them.
///
/// A heap of thousands of sprites has millions of such pairs. So each draw is compared only with its
/// nearest few from left to right, which is enough to say that the heap was reordered.
fn overlapping_pairs(all: &[Both<'_>]) -> (BTreeSet<[usize; 2]>, bool) {
    let area = |position: usize| all[position].draws[1].area;
    let mut pairs = BTreeSet::new();
    let mut add = |one: usize, other: usize| {
        let overlaps = one != other && area(one).intersection(area(other)).is_some();
        if overlaps {
            pairs.insert([one.max(other), one.min(other)]);
        }
        overlaps
    };
    let suspects = (0..all.len()).filter(|&position| all[position].is_reordered);
    for suspect in suspects.take(MOST_SUSPECTS) {
        for other in 0..all.len() {
            _ = add(suspect, other);
        }
    }

    let most_partners = (MOST_PAIRS / all.len().max(1)).max(FEWEST_PARTNERS);
    let mut from_left: Vec<_> = (0..all.len()).collect();
    from_left.sort_by_key(|&position| (area(position).rect().x, all[position].draws[1].rank));
    let mut is_thorough = true;
    for (index, &one) in from_left.iter().enumerate() {
        let right = area(one).rect().x + area(one).rect().width;
        let in_reach =
            from_left[index + 1..].iter().take_while(|&&other| area(other).rect().x < right);
        let mut partners = 0;
        for (looked_at, &other) in in_reach.enumerate() {
            // Most draws in the same columns are above or below it, and cost little to pass over.
            if partners == most_partners || looked_at == most_partners * 16 {
                is_thorough = false;
                break;
            }
            partners += usize::from(add(one, other));
        }
    }
    (pairs, is_thorough)
}

fn in_both<'a>([then, now]: [&'a Sketch; 2]) -> impl Iterator<Item = Both<'a>> {
    now.entities.iter().filter_map(|(id, new)| Some((id, then.entities.get(id)?, new))).flat_map(
        |(id, old, new)| {
            let layers = [old, new].map(|entity| {
                entity
                    .fields
                    .iter()
                    .filter(|(path, _)| {
                        ShownField::at(path).is_some_and(|field| field.name == "layer")
                    })
                    .collect::<Vec<_>>()
            });
            let is_reordered = old.at[2] != new.at[2] || layers[0] != layers[1];
            let ordered = new.draws.iter().filter(|(kind, _)| kind.is_ordered());
            ordered.filter_map(move |(kind, draw)| {
                Some(Both { id, draws: [old.draws.get(kind)?, draw], is_reordered })
            })
        },
    )
}

impl Both<'_> {
    /// Compares how two draws' order has changed. The result is `Greater` if this one has moved in
    /// front of the other.
    fn way_past(&self, other: &Self) -> Ordering {
        let [then, now] = [0, 1].map(|when| {
            let share = |[over, all]: Cover| f64::from(over) / f64::from(all.max(1));
            let (own, others) = (self.draws[when], other.draws[when]);
            match (own.under.get(other.id), others.under.get(self.id)) {
                (Some(&cover), _) => 1.0 - share(cover),
                (_, Some(&cover)) => share(cover),
                _ => f64::from(own.rank > others.rank),
            }
        });
        // The share that one covers of the other changes whenever either moves, so it says
        // something of their order only if both are still.
        let is_still = [self, other].iter().all(|both| both.draws[0].mark == both.draws[1].mark);
        if is_still || (now - then).abs() == 1.0 { now.total_cmp(&then) } else { Ordering::Equal }
    }
}

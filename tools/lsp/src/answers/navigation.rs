//! Where a name is declared, and where else it is used.

use std::collections::BTreeMap;

use lsp_types::{Location, Position};

use super::Subject;
use crate::names::{Name, Names, Spot};
use crate::positions::{Lines, address_of};

pub(crate) fn definition(subject: &Subject<'_>, position: Position) -> Vec<Location> {
    let names = subject.names_at(position);
    locations(names.iter().filter_map(|name| name.declared.as_ref()))
}

/// This includes the uses that may mean the symbol, as well as those that must.
pub(crate) fn references(
    subject: &Subject<'_>,
    position: Position,
    with_declaration: bool,
) -> Vec<Location> {
    let names = Names::in_project(subject.project, subject.path);
    let wanted: Vec<_> = names.at(subject.file, subject.lines.offset(position)).collect();
    let is_wanted = |name: &&Name| {
        wanted.iter().any(|wanted| wanted.means_the_same_as(name))
            && (with_declaration || name.declared.as_ref() != Some(&name.spot))
    };
    locations(names.found.iter().filter(is_wanted).map(|name| &name.spot))
}

/// Each of some spots once, in order of file and of place.
pub(super) fn locations<'a>(spots: impl Iterator<Item = &'a Spot>) -> Vec<Location> {
    let ordered: BTreeMap<_, _> =
        spots.map(|spot| ((spot.file.name(), spot.bytes.start), spot)).collect();
    let (spots, mut locations) = (Vec::from_iter(ordered.into_values()), Vec::new());
    for of_file in spots.chunk_by(|a, b| a.file.name() == b.file.name()) {
        let Some(address) = address_of(of_file[0].file.name()) else { continue };
        let lines = Lines::new(of_file[0].file.text());
        locations.extend(
            of_file.iter().map(|spot| Location::new(address.clone(), lines.range(&spot.bytes))),
        );
    }
    locations
}

//! Where a name is declared, and where else it is used.

use std::collections::BTreeMap;
use std::path::PathBuf;

use gullin_disk as disk;
use gullin_world::AssetId;
use lsp_types::{Location, Position, Range};

use super::Subject;
use crate::names::{Name, Names, Spot};
use crate::positions::{Lines, address_of};

pub(crate) fn definition(subject: &Subject<'_>, position: Position) -> Vec<Location> {
    let names = subject.names_at(position);
    if names.is_empty() {
        return Vec::from_iter(named_file(subject, subject.lines.offset(position)));
    }
    locations(names.iter().filter_map(|name| name.declared.as_ref()))
}

/// The top of the file that the text in quotes at an offset names, by its asset id or by its path
/// from the open file.
fn named_file(subject: &Subject<'_>, offset: usize) -> Option<Location> {
    // An asset's id may go on to name a part of it, as `hero.png#idle` does.
    const ENDS: [char; 4] = ['"', '\'', '#', '\n'];
    let text = subject.file.text();
    let start = text.get(..offset)?.rfind(ENDS)? + 1;
    let written = text[start..].split(ENDS).next()?;

    let beside = subject.path.with_file_name("").join(written.replace('\\', "/"));
    let asset = AssetId::new(written).ok().map(|id| subject.project.assets().describe(&id));
    let asset = asset.map(PathBuf::from);
    let places = if subject.is_scenario() { [Some(beside), asset] } else { [asset, Some(beside)] };
    let path = places.into_iter().flatten().find(|path| path.is_file())?;
    Some(Location::new(address_of(&disk::display(&path))?, Range::default()))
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

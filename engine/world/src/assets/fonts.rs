//! Loading a font, with the files beside it that give it its bold and its italic.

use std::collections::BTreeMap;
use std::sync::Arc;

use gullin_text::Font;

use super::cache::hash_of;
use crate::{AssetId, AssetSource, Problem};

/// The font files of one folder, by the name of their family.
type Families = BTreeMap<String, Vec<AssetId>>;

/// Remembers which family each font file is of, so that a folder is looked through only once.
#[derive(Clone, Default)]
pub(super) struct FontFolders(BTreeMap<String, Arc<Families>>);

impl FontFolders {
    pub(super) fn load(
        &mut self,
        source: &(dyn AssetSource + 'static),
        id: &AssetId,
    ) -> Result<Arc<Font>, Problem> {
        let file = source.bytes(id)?;
        let families = self
            .0
            .entry(id.folder().to_owned())
            .or_insert_with(|| Arc::new(families_in(source, id.folder())));
        let family = Font::families(file.clone()).into_iter().next().unwrap_or_default();
        let mut relatives = Vec::new();
        for other in families.get(&family).into_iter().flatten() {
            if other != id {
                relatives.extend(source.read(other).ok());
            }
        }

        let files = || std::iter::once(&file).chain(&relatives);
        let (content, size) = (hash_of(files().map(Vec::as_slice)), files().map(Vec::len).sum());
        let parse = || Font::new(file, relatives.into_iter());
        let font = match source.cache() {
            Some(cache) => cache.fonts.get_or_make(id, content, |_| size, parse),
            None => parse().map(Arc::new),
        };
        font.map_err(|error| {
            Problem::invalid(format!("cannot use {}: {error}", source.describe(id)))
                .help("use a .ttf or an .otf file")
        })
    }
}

fn families_in(source: &(dyn AssetSource + 'static), folder: &str) -> Families {
    let mut families = Families::new();
    let folder = source.folder(folder);
    let mut ids: Vec<_> =
        folder.ids().filter(|id| id.kind() == Some(crate::FileKind::Font)).collect();
    ids.sort();
    for id in ids {
        for family in source.read(id).map(Font::families).unwrap_or_default() {
            let members = families.entry(family).or_default();
            // A file can hold several faces of one family.
            if members.last() != Some(id) {
                members.push(id.clone());
            }
        }
    }
    families
}

use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use cosmic_text::fontdb::{Database, ID, Source};
use cosmic_text::skrifa::{FontRef, MetadataProvider, Tag};
use cosmic_text::{
    Attrs, AttrsList, Family, FontSystem, ShapeLine, Shaping, Stretch, Style, Weight,
};
use unicode_segmentation::UnicodeSegmentation;

use crate::atlas::FieldCache;

/// The regular, the bold and the italic face of the built-in font.
const BUILT_IN: [&[u8]; 3] = [
    include_bytes!("../fonts/AtkinsonHyperlegible-Regular.ttf"),
    include_bytes!("../fonts/AtkinsonHyperlegible-Bold.ttf"),
    include_bytes!("../fonts/AtkinsonHyperlegible-Italic.ttf"),
];

/// A font face, together with any other faces of its family that bold and italic text can use.
pub struct Font {
    family: String,
    weight: Weight,
    style: Style,
    stretch: Stretch,
    /// The code points that any of its faces has a glyph for.
    code_points: BTreeSet<u32>,
    /// The font system only caches its own results, so sharing it never changes a layout.
    system: Mutex<FontSystem>,
    pub(crate) fields: FieldCache,
}

/// Some bytes are not a font.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("it is not a TrueType or OpenType font")]
pub struct FontError;

impl Font {
    /// The font of text that names none: Atkinson Hyperlegible, with its bold and its italic.
    pub fn built_in() -> Arc<Self> {
        static FONT: LazyLock<Arc<Font>> = LazyLock::new(|| {
            let [regular, others @ ..] = BUILT_IN.map(<[u8]>::to_vec);
            Arc::new(Font::new(regular, others.into_iter()).expect("the built-in font is valid"))
        });
        FONT.clone()
    }

    /// Reads a font file. Of the files in `others`, only faces of the same family are kept.
    pub fn new(file: Vec<u8>, others: impl Iterator<Item = Vec<u8>>) -> Result<Self, FontError> {
        let mut faces = Database::new();
        let own =
            *faces.load_font_source(Source::Binary(Arc::new(file))).first().ok_or(FontError)?;
        let face = faces.face(own).ok_or(FontError)?.clone();
        let (family, _) = face.families.first().ok_or(FontError)?.clone();
        for id in others
            .flat_map(|file| faces.load_font_source(Source::Binary(Arc::new(file))))
            .collect::<Vec<_>>()
        {
            let is_kin = faces.face(id).is_some_and(|other| {
                other.families.iter().any(|(name, _)| *name == family)
                    && (other.weight, other.style) != (face.weight, face.style)
            });
            if !is_kin {
                faces.remove_face(id);
            }
        }
        let mut code_points = BTreeSet::new();
        for face in faces.faces() {
            read_face(&faces, face.id, |face| {
                code_points.extend(face.charmap().mappings().map(|(code_point, _)| code_point));
                Some(())
            });
        }
        let mut system = FontSystem::new_with_locale_and_db("en-US".to_owned(), faces);
        system.get_font(own, face.weight).ok_or(FontError)?;
        Ok(Self {
            family,
            weight: face.weight,
            style: face.style,
            stretch: face.stretch,
            code_points,
            system: Mutex::new(system),
            fields: FieldCache::default(),
        })
    }

    /// Returns the family names of a file's faces. [`new`](Self::new) uses the first.
    pub fn families(file: Vec<u8>) -> Vec<String> {
        let mut faces = Database::new();
        faces.load_font_data(file);
        faces.faces().flat_map(|face| &face.families).map(|(name, _)| name.clone()).collect()
    }

    /// Whether a text certainly has no [missing character](Self::missing_characters). It is quick.
    pub fn covers(&self, text: &str) -> bool {
        text.chars().all(|letter| letter.is_control() || self.code_points.contains(&letter.into()))
    }

    /// The characters of a text that no face of the family can draw, each once.
    pub fn missing_characters<'a>(&self, text: &'a str) -> Vec<&'a str> {
        let mut seen = BTreeSet::new();
        let doubtful = text.graphemes(true).filter(|&one| !self.covers(one) && seen.insert(one));
        // Shaping decides, because it hides invisible characters, and joins or parts accents.
        let system = &mut *self.system();
        let face = AttrsList::new(&self.face(system, false, false));
        let is_missing = |character: &&str| {
            !character.contains(['\u{2028}', '\u{2029}']) && {
                let line = ShapeLine::new(system, character, &face, Shaping::Advanced, 1);
                let words = line.spans.iter().flat_map(|span| &span.words);
                words.flat_map(|word| &word.glyphs).any(|glyph| glyph.glyph_id == 0)
            }
        };
        doubtful.filter(is_missing).collect()
    }

    /// Returns the face of the family that best matches the request. A variable font is made bold
    /// along its weight axis. Otherwise, bold and italic are never synthesised.
    pub(crate) fn face(&self, system: &FontSystem, bold: bool, italic: bool) -> Attrs<'_> {
        let (weight, style) = (
            if bold { self.weight.max(Weight::BOLD) } else { self.weight },
            if italic { Style::Italic } else { self.style },
        );
        let families = &[Family::Name(&self.family)];
        let nearest = system.db().query(&cosmic_text::fontdb::Query {
            families,
            weight,
            stretch: self.stretch,
            style,
        });
        let heaviest = nearest.and_then(|id| {
            read_face(system.db(), id, |face| {
                Some(face.axes().get_by_tag(Tag::new(b"wght"))?.max_value())
            })
        });
        let (own_weight, style) = nearest
            .and_then(|id| system.db().face(id))
            .map_or((self.weight, self.style), |face| (face.weight, face.style));
        let weight = match heaviest {
            Some(heaviest) if bold => own_weight.max(weight.min(Weight(heaviest as u16))),
            _ => own_weight,
        };
        Attrs::new().family(families[0]).weight(weight).style(style).stretch(self.stretch)
    }

    pub(crate) fn system(&self) -> MutexGuard<'_, FontSystem> {
        self.system.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn read_face<T>(
    faces: &Database,
    id: ID,
    read: impl FnOnce(FontRef<'_>) -> Option<T>,
) -> Option<T> {
    faces.with_face_data(id, |file, index| read(FontRef::from_index(file, index).ok()?))?
}

impl std::fmt::Debug for Font {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Font").field(&self.family).field(&self.weight.0).finish()
    }
}

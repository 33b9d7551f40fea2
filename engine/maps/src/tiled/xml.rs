//! Reading Tiled's files through the `tiled` crate, after rewriting what it would refuse or trust.
//!
//! It needs sizes that old files leave out, and Tiled takes from the image. It does not read XML
//! layer data, and would unpack compressed data without limit. It checks the length of a chunk's
//! data but not of a finite layer's, so each finite layer becomes one chunk. It takes a map's tile
//! sets to be in order of their first ids.

use std::fmt::Write;
use std::io::Cursor;
use std::path::Path;

use gullin_disk as disk;
use gullin_world::{Place, Problem};
use quick_xml::escape::escape;
use quick_xml::events::{BytesStart, Event};
use tiled::{Loader, Map, ResourceReader};

use super::cells::{plain_base64, plain_csv};
use super::chunks::ChunkTotals;
use super::spellings::{self, Attributes, LARGEST_NUMBER};
use super::{formats, json, unsupported};

const DEEPEST: usize = 64;

#[derive(Default)]
struct Files {
    /// The map is read first, and then the files that it names.
    has_read_map: bool,
    is_infinite: bool,
    chunks: ChunkTotals,
}

#[derive(Default)]
struct Rewriter {
    must_be_map: bool,
    text: String,
    open: Vec<String>,
    is_infinite: bool,
    layer_size: [String; 2],
    /// The layer's compression, if its data is base64.
    packing: Option<String>,
    /// The number of cells in the last chunk, until its data is unpacked.
    chunk_cells: u64,
    chunks: ChunkTotals,
    /// The first id and the text of each of the map's tile sets, which are held until it ends.
    sets: Vec<(u32, String)>,
    /// The first id of the one that is open, and where its text starts.
    open_set: (u32, usize),
    /// Where in `text` the tile sets go, which is just after the start tag of the map.
    sets_at: usize,
    /// Where the last start tag ends.
    bare_until: usize,
    /// The layer data since the last tag.
    data: String,
}

/// A map with every tile layer in chunks, and whether its file says that it is infinite.
pub(super) fn load(path: &Path) -> Result<(Map, bool), Problem> {
    let mut loader = Loader::with_reader(Files::default());
    let map = loader.load_tmx_map(path).map_err(|error| match error {
        tiled::Error::ResourceLoadingError { err, .. } => {
            err.downcast().map_or_else(unreadable, |problem| *problem)
        }
        tiled::Error::InvalidTileFound => unreadable("a layer has less data than it has cells"),
        tiled::Error::CsvDecodingError(_) => {
            unreadable("a layer's data has something that is not a tile id")
        }
        other => unreadable(other),
    })?;
    Ok((map, loader.reader().is_infinite))
}

pub(super) fn unreadable(cause: impl std::fmt::Display) -> Problem {
    Problem::invalid(format!("cannot read this map: {cause}"))
        .help("open it in Tiled, and save it again")
}

impl ResourceReader for Files {
    type Resource = Cursor<String>;
    type Error = Problem;

    fn read_from(&mut self, path: &Path) -> Result<Self::Resource, Problem> {
        let file = disk::read_text(path)?;

        let mut rewriter = Rewriter {
            must_be_map: !self.has_read_map,
            chunks: std::mem::take(&mut self.chunks),
            ..Rewriter::default()
        };
        self.has_read_map = true;
        if file.text().trim_start().starts_with('{') {
            file.require_json_within_limits("split the map")?;
            let xml = json::to_xml(&file, formats::json_kind(path, &file)?)?;
            rewriter.rewrite(&xml, |_| file.whole())?;
        } else if file.text().trim_start().starts_with('<') {
            rewriter.rewrite(file.text(), |at| file.place(at..at))?;
        } else {
            return Err(unreadable("it does not start as XML or JSON does").at(file.whole()));
        }
        self.is_infinite |= rewriter.is_infinite;
        self.chunks = rewriter.chunks;
        Ok(Cursor::new(rewriter.text))
    }
}

impl Rewriter {
    /// `place` gives the place in the user's file of a byte of the XML.
    fn rewrite(&mut self, xml: &str, place: impl Fn(usize) -> Place) -> Result<(), Problem> {
        let mut reader = quick_xml::Reader::from_str(xml);
        reader.expand_empty_elements(true);
        loop {
            let at = xml.floor_char_boundary(reader.buffer_position().saturating_sub(1));
            let mut next = || match reader.read_event().map_err(unreadable)? {
                Event::Eof if self.open.is_empty() => Ok(false),
                Event::Eof => Err(unreadable("the file ends too soon")),
                Event::Start(tag) if is_unused(&tag) => {
                    reader.read_to_end(tag.name()).map(|_| true).map_err(unreadable)
                }
                Event::Start(tag)
                    if tag.name().as_ref() == b"tileset"
                        && matches!(tag.try_get_attribute("source"), Ok(Some(_))) =>
                {
                    reader.read_to_end(tag.name()).map_err(unreadable)?;
                    self.start(&tag).and_then(|()| self.end()).map(|()| true)
                }
                Event::Start(tag) => self.start(&tag).map(|()| true),
                Event::End(_) => self.end().map(|()| true),
                Event::Text(text) => text
                    .unescape()
                    .map(|text| self.content(&text))
                    .map(|()| true)
                    .map_err(unreadable),
                Event::CData(text) => {
                    self.content(&String::from_utf8_lossy(&text));
                    Ok(true)
                }
                _ => Ok(true),
            };
            if !next().map_err(|problem| problem.at(place(at)))? {
                return Ok(());
            }
        }
    }

    fn is_in(&self, name: &str) -> bool {
        self.open.iter().any(|open| open == name)
    }

    /// Whether an element that is about to open, or has just closed, is one of the map's own tile sets.
    fn is_set(&self, name: &str) -> bool {
        name == "tileset" && self.open.len() == 1 && self.is_in("map")
    }

    fn start(&mut self, tag: &BytesStart<'_>) -> Result<(), Problem> {
        let name = String::from_utf8_lossy(tag.name().as_ref()).into_owned();
        let mut attributes = Attributes::new();
        for attribute in tag.attributes() {
            let attribute = attribute.map_err(unreadable)?;
            let key = String::from_utf8_lossy(attribute.key.as_ref()).into_owned();
            attributes.insert(key, attribute.unescape_value().map_err(unreadable)?.into_owned());
        }
        if self.open.len() == DEEPEST {
            return Err(unsupported(
                format_args!("a file that is nested more than {DEEPEST} deep"),
                "use fewer groups",
            ));
        }
        if self.must_be_map && self.open.is_empty() && name != "map" {
            return Err(formats::refuse_xml(&name));
        }
        let changes = self.changes(&name, &attributes)?;
        spellings::normalise(&name, &mut attributes)?;
        if self.is_set(&name) {
            let first = attributes.get("firstgid").and_then(|text| text.parse::<u32>().ok());
            self.open_set = (first.unwrap_or_default(), self.text.len());
        }
        if let Some(id) = attributes.get_mut("gid") {
            *id = plain_csv(id);
        }
        if name == "tile" && self.is_in("data") {
            _ = write!(self.data, "{},", attributes.get("gid").map_or("0", String::as_str));
        } else {
            attributes.remove("compression");
            attributes
                .extend(changes.iter().map(|&(key, value)| (key.to_owned(), value.to_owned())));
            self.write_start(&name, &attributes)?;
        }
        if name == "data" && !self.is_infinite {
            let [width, height] = self.layer_size.clone();
            let chunk = [
                ("x", "0".to_owned()),
                ("y", "0".to_owned()),
                ("width", width),
                ("height", height),
            ];
            self.write_start("chunk", &chunk.map(|(key, value)| (key.to_owned(), value)).into())?;
        }
        if self.open.is_empty() {
            self.sets_at = self.text.len();
        }
        self.open.push(name);
        Ok(())
    }

    /// The attributes to give an element in place of its own.
    fn changes(
        &mut self,
        name: &str,
        attributes: &Attributes,
    ) -> Result<&'static [(&'static str, &'static str)], Problem> {
        let get = |key: &str| attributes.get(key).map_or("", String::as_str);
        let is_number = |key: &&str| {
            get(key)
                .parse::<f32>()
                .is_ok_and(|number| !(-LARGEST_NUMBER..=LARGEST_NUMBER).contains(&number))
        };
        if let Some(key) =
            ["x", "y", "width", "height", "offsetx", "offsety", "rotation", "opacity"]
                .into_iter()
                .find(is_number)
        {
            return Err(unreadable(format_args!("`{key}` is {}", get(key))));
        }
        Ok(match name {
            "map" => {
                self.is_infinite = get("infinite") == "1";
                &[("infinite", "1")]
            }
            "layer" if ["x", "y"].into_iter().any(|key| !matches!(get(key), "" | "0")) => {
                return Err(unsupported(
                    "a layer that is moved by whole cells",
                    "move it with its Offset instead",
                ));
            }
            "layer" => {
                self.layer_size = ["width", "height"].map(|key| get(key).to_owned());
                &[]
            }
            "data" => {
                self.chunks.start_layer();
                self.packing = (get("encoding") == "base64").then(|| get("compression").to_owned());
                if get("encoding").is_empty() { &[("encoding", "csv")] } else { &[] }
            }
            "tileset" if get("source").is_empty() => &[("tilecount", "0"), ("columns", "0")],
            "image" if get("source").is_empty() => {
                return Err(unsupported(
                    "an image that is embedded in the file",
                    "save it as a PNG, and name that",
                ));
            }
            "image" => &[("width", "0"), ("height", "0")],
            "property" if get("type") == "color" && get("value").is_empty() => {
                &[("type", "string")]
            }
            "object" if self.is_in("template") && !get("template").is_empty() => {
                return Err(unreadable("a template names another"));
            }
            _ => &[],
        })
    }

    fn write_start(&mut self, name: &str, attributes: &Attributes) -> Result<(), Problem> {
        if name == "chunk" {
            self.chunk_cells = self.chunks.add(attributes)?;
            self.data.clear();
        }
        _ = write!(self.text, "<{name}");
        for (key, value) in attributes {
            _ = write!(self.text, " {key}=\"{}\"", escape(value));
        }
        self.text.push('>');
        self.bare_until = self.text.len();
        Ok(())
    }

    fn content(&mut self, text: &str) {
        match self.open.last().map(String::as_str) {
            Some("data" | "chunk") => self.data += text.trim(),
            Some("property" | "text") => self.text += &escape(text),
            _ => {}
        }
    }

    fn end(&mut self) -> Result<(), Problem> {
        let name = self.open.pop().unwrap_or_default();
        if name == "chunk" || name == "data" && !self.is_infinite {
            let data = std::mem::take(&mut self.data);
            let cells = std::mem::take(&mut self.chunk_cells);
            let data = match &self.packing {
                Some(compression) => plain_base64(&data, compression, cells)?,
                None => plain_csv(&data),
            };
            _ = write!(self.text, "{}</chunk>", escape(&data));
        }
        if name != "chunk" && !self.is_in("data") {
            // The `tiled` crate would take the end tag of an external tile set for the map's, and
            // drop the rest.
            if self.bare_until == self.text.len() {
                self.text.insert(self.text.len() - 1, '/')
            } else {
                _ = write!(self.text, "</{name}>")
            }
        }
        if self.is_set(&name) {
            self.sets.push((self.open_set.0, self.text.split_off(self.open_set.1)));
        } else if self.open.is_empty() && !self.sets.is_empty() {
            self.sets.sort_by_key(|set| set.0);
            let sets: String = self.sets.drain(..).map(|set| set.1).collect();
            self.text.insert_str(self.sets_at, &sets);
        }
        Ok(())
    }
}

/// Terrain sets are not imported, and an image layer with no image has an empty source.
fn is_unused(tag: &BytesStart<'_>) -> bool {
    match tag.name().as_ref() {
        b"image" => {
            matches!(tag.try_get_attribute("source"), Ok(Some(source)) if source.value.is_empty())
        }
        name => name == b"wangsets",
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_cell_that_is_not_a_tile_id_is_called_that() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.tmj");
        let text = r#"{ "orientation": "orthogonal", "width": 1, "height": 1, "tilewidth": 8, "tileheight": 8,
            "layers": [{ "type": "tilelayer", "width": 1, "height": 1, "data": [null] }] }"#;
        std::fs::write(&path, text).unwrap();
        let problem = super::load(&path).unwrap_err();
        assert!(problem.message().ends_with("something that is not a tile id"), "{problem}");
    }

    #[test]
    fn a_small_file_of_many_thin_chunks_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.tmx");
        let chunk = |x| format!(r#"<chunk x="{x}" y="0" width="1" height="32768"/>"#);
        let chunks: String = (0..8192).step_by(16).map(chunk).collect();
        let text = format!(r#"<map infinite="1"><layer><data>{chunks}</data></layer></map>"#);
        std::fs::write(&path, text).unwrap();
        let problem = super::load(&path).unwrap_err();
        assert!(problem.message().contains("squares of 16x16 cells"), "{problem}");
    }

    #[test]
    fn a_json_map_has_the_limits_of_any_json_file() {
        let folder = tempfile::tempdir().unwrap();
        let (path, objects) = (folder.path().join("a.tmj"), "{},".repeat(2_000_000));
        let text = format!(r#"{{ "layers": [{{ "objects": [{objects} {{}}] }}] }}"#);
        std::fs::write(&path, text).unwrap();
        let problem = super::load(&path).unwrap_err();
        assert_eq!(problem.message(), "this file has 2000003 objects, and one may have 2000000");
    }
}

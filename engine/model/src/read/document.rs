//! From a file's bytes to its typed JSON, and the binary chunk of a `.glb`.

use std::borrow::Cow;

use gltf::Glb;
use gltf::json::Root;
use serde_json::{Value, json};

use super::{Result, extensions};
use crate::{Cause, Damage, Feature, Limit, ModelError};

/// The length of a `.glb` file's header: a signature, a version and the file's length.
const HEADER_BYTES: usize = 12;

/// Stands for the node of an animation channel that has none.
pub(super) const NO_NODE: u32 = u32::MAX;

pub(super) struct Document<'a> {
    pub(super) root: Root,
    pub(super) binary: Option<Cow<'a, [u8]>>,
}

impl<'a> Document<'a> {
    pub(super) fn parse(bytes: &'a [u8]) -> Result<Self> {
        if bytes.starts_with(b"glTF") {
            let Glb { json, bin, .. } = split(bytes)?;
            return Ok(Self { root: root(&json)?, binary: bin });
        }
        let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        if !text.trim_ascii_start().starts_with(b"{") {
            return Err(ModelError::new("", Cause::NotGltf));
        }
        Ok(Self { root: root(text)?, binary: None })
    }
}

fn split(bytes: &[u8]) -> Result<Glb<'_>> {
    let damaged = || ModelError::new("", Damage::Container);
    let &[_, version, length, ..] = bytes.as_chunks::<4>().0 else { return Err(damaged()) };
    let (version, length) = (u32::from_le_bytes(version), u32::from_le_bytes(length) as usize);
    if version != 2 {
        return Err(ModelError::new("", Feature::Version(version.to_string())));
    }
    // `Glb` panics on a length that is shorter than the header.
    let stated = bytes.get(..length).filter(|_| length >= HEADER_BYTES).ok_or_else(damaged)?;
    Glb::from_slice(stated).map_err(|_| damaged())
}

fn root(text: &[u8]) -> Result<Root> {
    check_size(text)?;
    let mut json: Value = serde_json::from_slice(text).map_err(|error| {
        let (message, line, column) = (error.to_string(), error.line(), error.column());
        ModelError::new("", Damage::Syntax { message, line, column })
    })?;
    // These come before the types, which another version or an extension may change.
    let version = json["asset"]["version"].as_str().ok_or(ModelError::new("", Cause::NotGltf))?;
    if version.split('.').next() != Some("2") {
        return Err(ModelError::new("asset.version", Feature::Version(version.to_owned())));
    }
    let required = json["extensionsRequired"].as_array().into_iter().flatten();
    extensions::require(required.filter_map(Value::as_str))?;
    fill_in_optional_fields(&mut json);
    make_whole(&mut json);
    serde_path_to_error::deserialize(json).map_err(|error| {
        let message = error.inner().to_string();
        ModelError::new(error.path().to_string(), Damage::WrongType { message })
    })
}

/// Refuses JSON that would take far more memory once it is parsed. Punctuation inside strings is
/// counted too, but the only long strings are base64, which has none.
fn check_size(text: &[u8]) -> Result<()> {
    let (mut containers, mut commas) = (0, 0);
    for byte in text {
        containers += u64::from(matches!(byte, b'{' | b'['));
        commas += u64::from(*byte == b',');
    }
    Limit::JsonContainers.check(containers, "")?;
    Limit::JsonValues.check(commas, "")
}

/// Turns `3.0` and `3e0` into `3`. The format allows those for an integer, and the `gltf` crate does not.
fn make_whole(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(make_whole),
        Value::Object(fields) => fields.values_mut().for_each(make_whole),
        _ => {
            // Comparing bits keeps the sign of `-0.0`.
            if let Some(number) = value.as_f64()
                && f64::from(number as u32).to_bits() == number.to_bits()
            {
                *value = (number as u32).into();
            }
        }
    }
}

/// Adds the fields that a file may leave out, but that the `gltf` crate requires.
fn fill_in_optional_fields(json: &mut Value) {
    fn items<'a>(
        parent: &'a mut Value,
        key: &str,
    ) -> impl Iterator<Item = &'a mut Value> + use<'a> {
        parent.get_mut(key).and_then(Value::as_array_mut).into_iter().flatten()
    }
    for scene in items(json, "scenes").filter_map(Value::as_object_mut) {
        scene.entry("nodes").or_insert(json!([]));
    }
    for channel in items(json, "animations").flat_map(|animation| items(animation, "channels")) {
        if let Some(target) = channel.get_mut("target").and_then(Value::as_object_mut) {
            target.entry("node").or_insert(json!(NO_NODE));
        }
    }
}

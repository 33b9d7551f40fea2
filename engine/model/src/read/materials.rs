//! Reading materials, and how their textures are laid out and sampled.

use std::sync::Arc;

use glam::{Affine2, Vec2};
use gltf::json::material::AlphaMode as FileAlphaMode;
use gltf::json::texture::{self, MagFilter, MinFilter, WrappingMode};
use gltf::json::{self, Index};
use gullin_frame::{AlphaMode, Filter, Map, Maps, Material, Sampler, Shading, Sides, Wrap};
use serde::Deserialize;
use serde_json::Value;

use super::checks::{finite, fractions, item, known, not_negative};
use super::extensions::{TEXTURE_TRANSFORM, WEBP};
use super::{Reader, Result};
use crate::{Damage, Feature, ModelError};

/// What tells one set of maps from another: each map's image, transform and sampler.
pub(super) type MapsKey = [Option<(String, [u32; 6], [u8; 5])>; 5];

/// A material's reference to a texture. The `gltf` crate has three types for one.
struct TextureUse<'a> {
    index: Index<json::Texture>,
    uv_set: u32,
    extensions: Option<&'a serde_json::Map<String, Value>>,
}

macro_rules! texture_use {
    ($reference:expr) => {
        $reference.as_ref().map(|reference| TextureUse {
            index: reference.index,
            uv_set: reference.tex_coord,
            extensions: reference.extensions.as_ref().map(|extensions| &extensions.others),
        })
    };
}

/// The fields of `KHR_texture_transform`.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct TextureTransform {
    offset: Vec2,
    rotation: f32,
    scale: Option<Vec2>,
    tex_coord: Option<u32>,
}

/// The field of `EXT_texture_webp`.
#[derive(Deserialize)]
struct WebpTexture {
    source: Index<json::Image>,
}

impl Reader<'_> {
    /// The material that a primitive at `user` refers to, or glTF's default one.
    pub(super) fn material(
        &mut self,
        index: Option<Index<json::Material>>,
        user: &str,
    ) -> Result<Material> {
        let key = index.map(|index| index.value());
        if !self.materials.contains_key(&key) {
            let material = match index {
                Some(index) => {
                    let json = item(&self.root.materials, index, user)?;
                    self.read_material(json, &format!("materials[{index}]"))?
                }
                None => self.read_material(&json::Material::default(), user)?,
            };
            self.materials.insert(key, material);
        }
        Ok(self.materials[&key].clone())
    }

    fn read_material(&mut self, json: &json::Material, place: &str) -> Result<Material> {
        let at = |field: &str| format!("{place}.{field}");
        let (factors, extensions) = (&json.pbr_metallic_roughness, json.extensions.as_ref());
        let base_colour = factors.base_color_factor.0;
        let (metallic, roughness) = (factors.metallic_factor.0, factors.roughness_factor.0);
        let strength = extensions.and_then(|extensions| extensions.emissive_strength.as_ref());
        let strength = strength.map_or(1.0, |strength| strength.emissive_strength.0);
        let emissive = json.emissive_factor.0.map(|channel| channel * strength);
        let normal_scale = json.normal_texture.as_ref().map_or(1.0, |map| map.scale);
        let occlusion_strength = json.occlusion_texture.as_ref().map_or(1.0, |map| map.strength.0);
        let cutoff = json.alpha_cutoff.unwrap_or_default().0;
        fractions(&base_colour, &at("pbrMetallicRoughness.baseColorFactor"))?;
        fractions(&[metallic], &at("pbrMetallicRoughness.metallicFactor"))?;
        fractions(&[roughness], &at("pbrMetallicRoughness.roughnessFactor"))?;
        fractions(&[occlusion_strength], &at("occlusionTexture.strength"))?;
        not_negative(&emissive, &at("emissiveFactor"))?;
        not_negative(&[cutoff], &at("alphaCutoff"))?;
        finite(&[normal_scale], &at("normalTexture.scale"))?;

        let is_unlit = extensions.is_some_and(|extensions| extensions.unlit.is_some());
        Ok(Material {
            shading: if is_unlit { Shading::Unlit } else { Shading::Standard },
            base_colour,
            metallic,
            roughness,
            // An unlit material's other fields are for readers that lack the extension.
            emissive: if is_unlit { [0.0; 3] } else { emissive },
            normal_scale,
            occlusion_strength,
            alpha: match known(json.alpha_mode, &at("alphaMode"))? {
                FileAlphaMode::Opaque => AlphaMode::Opaque,
                FileAlphaMode::Mask => AlphaMode::Mask(cutoff),
                FileAlphaMode::Blend => AlphaMode::Blend,
            },
            sides: if json.double_sided { Sides::Both } else { Sides::Front },
            maps: self.maps(json, place)?,
        })
    }

    fn maps(&mut self, json: &json::Material, place: &str) -> Result<Arc<Maps>> {
        let mut map = |field: &str, is_data, texture: Option<TextureUse<'_>>| {
            texture
                .map(|texture| self.map(texture, is_data, &format!("{place}.{field}")))
                .transpose()
        };
        let factors = &json.pbr_metallic_roughness;
        let maps = Maps {
            base_colour: map(
                "pbrMetallicRoughness.baseColorTexture",
                false,
                texture_use!(factors.base_color_texture),
            )?,
            metallic_roughness: map(
                "pbrMetallicRoughness.metallicRoughnessTexture",
                true,
                texture_use!(factors.metallic_roughness_texture),
            )?,
            normal: map("normalTexture", true, texture_use!(json.normal_texture))?,
            occlusion: map("occlusionTexture", true, texture_use!(json.occlusion_texture))?,
            emissive: map("emissiveTexture", false, texture_use!(json.emissive_texture))?,
        };
        Ok(self.maps.entry(key_of(&maps)).or_insert_with(|| Arc::new(maps)).clone())
    }

    fn map(&mut self, used: TextureUse<'_>, is_data: bool, place: &str) -> Result<Map> {
        let TextureTransform { offset, rotation, scale, tex_coord } =
            extension(used.extensions, TEXTURE_TRANSFORM, place)?.unwrap_or_default();
        if let uv_set @ 1.. = tex_coord.unwrap_or(used.uv_set) {
            return Err(ModelError::new(place, Feature::UvSet(uv_set)));
        }
        // V points down, so glTF's counter-clockwise rotation is a negative angle.
        let transform =
            Affine2::from_scale_angle_translation(scale.unwrap_or(Vec2::ONE), -rotation, offset);
        finite(&transform.to_cols_array(), place)?;

        let texture = item(&self.root.textures, used.index, place)?;
        let place = &format!("textures[{}]", used.index);
        let extensions = texture.extensions.as_ref().map(|extensions| &extensions.others);
        let webp: Option<WebpTexture> = extension(extensions, WEBP, place)?;
        let image = webp.map_or(texture.source, |webp| webp.source);
        // The `gltf` crate gives this index to a texture that has no source.
        if image == Index::new(u32::MAX) {
            return Err(ModelError::new(place, Damage::NoData));
        }
        let sampler = match texture.sampler {
            Some(at) => sampler(item(&self.root.samplers, at, place)?, &format!("samplers[{at}]"))?,
            None => sampler(&texture::Sampler::default(), place)?,
        };
        Ok(Map { texture: self.image(image, is_data, place)?, transform, sampler })
    }
}

/// Reads one of an object's extensions, if it has it.
fn extension<'a, T: Deserialize<'a>>(
    extensions: Option<&'a serde_json::Map<String, Value>>,
    name: &str,
    place: &str,
) -> Result<Option<T>> {
    let fields = extensions.and_then(|extensions| extensions.get(name));
    fields.map(T::deserialize).transpose().map_err(|error| {
        let message = error.to_string();
        ModelError::new(format!("{place}.extensions.{name}"), Damage::WrongType { message })
    })
}

/// Reads a sampler. A filter that it leaves out is linear, with linear mipmaps.
fn sampler(json: &texture::Sampler, place: &str) -> Result<Sampler> {
    use Filter::{Linear, Nearest};
    let wrap = |mode| {
        known(mode, place).map(|mode| match mode {
            WrappingMode::Repeat => Wrap::Repeat,
            WrappingMode::MirroredRepeat => Wrap::Mirror,
            WrappingMode::ClampToEdge => Wrap::Clamp,
        })
    };
    let magnify = match json.mag_filter.map(|filter| known(filter, place)).transpose()? {
        Some(MagFilter::Nearest) => Nearest,
        Some(MagFilter::Linear) | None => Linear,
    };
    let (minify, mipmaps) = match json.min_filter.map(|filter| known(filter, place)).transpose()? {
        Some(MinFilter::Nearest) => (Nearest, None),
        Some(MinFilter::Linear) => (Linear, None),
        Some(MinFilter::NearestMipmapNearest) => (Nearest, Some(Nearest)),
        Some(MinFilter::LinearMipmapNearest) => (Linear, Some(Nearest)),
        Some(MinFilter::NearestMipmapLinear) => (Nearest, Some(Linear)),
        Some(MinFilter::LinearMipmapLinear) | None => (Linear, Some(Linear)),
    };
    Ok(Sampler { wrap: [wrap(json.wrap_s)?, wrap(json.wrap_t)?], magnify, minify, mipmaps })
}

fn key_of(maps: &Maps) -> MapsKey {
    let key = |map: &Map| {
        let Sampler { wrap: [across, down], magnify, minify, mipmaps } = map.sampler;
        let mipmaps = mipmaps.map_or(u8::MAX, |filter| filter as u8);
        (
            map.texture.name().to_owned(),
            // Adding zero makes a negative zero positive.
            map.transform.to_cols_array().map(|number| (number + 0.0).to_bits()),
            [across as u8, down as u8, magnify as u8, minify as u8, mipmaps],
        )
    };
    maps.all().map(|map| map.map(key))
}

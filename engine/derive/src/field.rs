//! One field of a struct, with the options of its `#[field(...)]`.

use proc_macro2::TokenStream;
use quote::quote;
use syn::meta::ParseNestedMeta;
use syn::{Attribute, Error, Expr, ExprLit, Ident, Lit, Result, Type};

use crate::range::RangeOptions;

pub(crate) struct Field {
    pub(crate) name: Ident,
    pub(crate) ty: Type,
    doc: String,
    pub(crate) options: FieldOptions,
}

#[derive(Default)]
pub(crate) struct FieldOptions {
    pub(crate) default: Option<Expr>,
    pub(crate) range: RangeOptions,
    /// A variant of `Meaning`.
    meaning: Option<TokenStream>,
    pub(crate) is_required: bool,
    /// It is worked out from the other fields, and is in no file.
    pub(crate) is_derived: bool,
    is_live: bool,
    is_unsupported: bool,

    is_bulk: bool,
}

impl Field {
    /// Reads a field, and takes its `#[field(...)]` away, since the compiler does not know that.
    pub(crate) fn take_from(field: &mut syn::Field) -> Result<Self> {
        let name =
            field.ident.clone().ok_or_else(|| Error::new_spanned(&field, "name each field"))?;
        let mut options = FieldOptions::default();
        for attribute in field.attrs.extract_if(.., |attribute| attribute.path().is_ident("field"))
        {
            attribute.parse_nested_meta(|option| options.read(&option))?;
        }
        let doc = doc_of(&field.attrs);
        if doc.is_empty() && !options.is_derived {
            let advice = "describe this field in a doc comment, which users see as its tooltip";
            return Err(Error::new(name.span(), advice));
        }
        Ok(Self { name, ty: field.ty.clone(), doc, options })
    }

    pub(crate) fn default_value(&self) -> TokenStream {
        let given = self.options.default.as_ref();
        given.map_or_else(|| quote!(Default::default()), |value| quote!(#value))
    }

    /// An expression of type `Field`. `has_derived` says whether its struct has derived fields.
    pub(crate) fn describe(&self, has_derived: bool) -> TokenStream {
        let Self { name, ty, doc, options } = self;
        let FieldOptions { is_required, is_bulk, .. } = options;
        let name = name.to_string();
        let meaning = options.meaning.clone().unwrap_or_else(|| quote!(Plain));
        let range =
            options.range.expand().map_or_else(|| quote!(None), |range| quote!(Some(#range)));
        let default = if *is_required || options.is_unsupported {
            quote!(::serde_json::Value::Null)
        } else {
            let value = self.default_value();
            quote!({ let value: #ty = #value; crate::json::to_json(&value) })
        };
        let effect = if options.is_unsupported {
            quote!(Unsupported)
        } else if has_derived && !options.is_live {
            quote!(Rebinds)
        } else {
            quote!(Live)
        };
        quote! {
            crate::fields::Field {
                name: #name,
                doc: #doc,
                shape: <#ty as crate::fields::Described>::shape(),
                meaning: crate::fields::Meaning::#meaning,
                default: || #default,
                range: #range,
                effect: crate::fields::Effect::#effect,
                is_required: #is_required,
                is_bulk: #is_bulk,
            }
        }
    }
}

impl FieldOptions {
    fn read(&mut self, option: &ParseNestedMeta<'_>) -> Result<()> {
        let name = option.path.require_ident()?.to_string();
        if self.range.read(&name, option)? {
            return Ok(());
        }
        match name.as_str() {
            "default" => self.default = Some(option.value()?.parse()?),
            "required" => self.is_required = true,
            "derived" => self.is_derived = true,
            "live" => self.is_live = true,
            "unsupported" => self.is_unsupported = true,
            "bulk" => self.is_bulk = true,
            "color" => self.meaning = Some(quote!(Color)),
            "layer" => self.meaning = Some(quote!(Layer)),
            "mask" => self.meaning = Some(quote!(Mask)),
            "degrees" => self.meaning = Some(quote!(Degrees)),
            "radians" => self.meaning = Some(quote!(Radians)),
            "asset" => {
                let kind: Ident = option.value()?.parse()?;
                self.meaning = Some(quote!(Asset(crate::fields::AssetKind::#kind)));
            }
            _ => return Err(option.error("docs/adding-a-component.md lists a field's options")),
        }
        Ok(())
    }
}

/// The doc comment among some attributes, as one line.
pub(crate) fn doc_of(attributes: &[Attribute]) -> String {
    let mut lines = Vec::new();
    for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident("doc")) {
        if let Ok(pair) = attribute.meta.require_name_value()
            && let Expr::Lit(ExprLit { lit: Lit::Str(line), .. }) = &pair.value
        {
            lines.push(line.value().trim().to_owned());
        }
    }
    lines.retain(|line| !line.is_empty());
    lines.join(" ")
}

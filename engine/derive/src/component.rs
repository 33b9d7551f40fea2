//! The options of `#[component(...)]`.

use proc_macro2::TokenStream;
use quote::quote;
use syn::meta::ParseNestedMeta;
use syn::{Error, Expr, Result};

use crate::structure::Structure;

#[derive(Default)]
pub(crate) struct ComponentOptions {
    key: Option<Expr>,
    shows: Option<Expr>,
    has_parts: bool,
}

impl ComponentOptions {
    pub(crate) fn read(&mut self, option: &ParseNestedMeta<'_>) -> Result<()> {
        if option.path.is_ident("key") {
            self.key = Some(option.value()?.parse()?);
        } else if option.path.is_ident("shows") {
            self.shows = Some(option.value()?.parse()?);
        } else if option.path.is_ident("has_parts") {
            self.has_parts = true;
        } else {
            return Err(option.error("a component's options are `key`, `shows` and `has_parts`"));
        }
        Ok(())
    }

    /// The `impl Declared` of a component.
    pub(crate) fn declare(&self, structure: &Structure) -> Result<TokenStream> {
        let name = &structure.item.ident;
        let key = self.key.as_ref().ok_or_else(|| Error::new(name.span(), "give its `key`"))?;
        let shows = self.shows.as_ref().map_or_else(|| quote!([]), |shows| quote!(#shows));
        let (doc, required, has_parts) =
            (&structure.doc, structure.required_names(), self.has_parts);
        let (impl_generics, type_generics, _) = structure.item.generics.split_for_impl();
        Ok(quote! {
            impl #impl_generics crate::components::Declared for #name #type_generics {
                const KEY: &'static str = #key;
                const DOC: &'static str = #doc;
                const REQUIRED: &'static [&'static str] = &[#(#required),*];
                const HAS_PARTS: bool = #has_parts;
                const SHOWS: &'static [crate::components::Appearance] = &#shows;
            }
        })
    }
}

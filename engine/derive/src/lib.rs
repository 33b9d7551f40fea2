//! The macros that turn a component's struct into its entry in the field table.
//!
//! They write code for `gullin-world`, and work only inside that crate. docs/adding-a-component.md
//! lists every option.

mod component;
mod field;
mod range;
mod structure;

use proc_macro::TokenStream;
use quote::quote;
use syn::{ItemEnum, ItemStruct, parse_macro_input};

use component::ComponentOptions;
use structure::Structure;

/// Declares a component: `#[component(key = "gullin.glow")]`.
///
/// It derives `Clone`, `Debug`, `Default`, serde's traits and a JSON schema, and describes each field.
#[proc_macro_attribute]
pub fn component(arguments: TokenStream, item: TokenStream) -> TokenStream {
    let mut options = ComponentOptions::default();
    let parser = syn::meta::parser(|option| options.read(&option));
    parse_macro_input!(arguments with parser);
    let expanded = Structure::read(parse_macro_input!(item as ItemStruct)).and_then(|structure| {
        let declaration = options.declare(&structure)?;
        let description = structure.expand(true);
        Ok(quote! { #description #declaration })
    });
    expanded.unwrap_or_else(syn::Error::into_compile_error).into()
}

/// Declares a struct that is a part of a component, and describes each field. It has a `Default`
/// unless a field is required.
#[proc_macro_attribute]
pub fn fields(_: TokenStream, item: TokenStream) -> TokenStream {
    let expanded = Structure::read(parse_macro_input!(item as ItemStruct)).map(|structure| {
        let has_default = structure.required_names().is_empty();
        structure.expand(has_default)
    });
    expanded.unwrap_or_else(syn::Error::into_compile_error).into()
}

/// Declares an enum that a scene writes as one word, in snake case.
#[proc_macro_attribute]
pub fn choices(_: TokenStream, item: TokenStream) -> TokenStream {
    let item = parse_macro_input!(item as ItemEnum);
    let name = &item.ident;
    let expanded = quote! {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[derive(::serde::Serialize, ::serde::Deserialize, ::schemars::JsonSchema)]
        #[serde(rename_all = "snake_case")]
        #item

        impl crate::fields::Described for #name {
            fn shape() -> crate::fields::Shape {
                crate::fields::Shape::choice::<Self>()
            }

            fn plain(&self) -> Option<crate::fields::Plain> {
                crate::fields::Plain::of_word(self)
            }

            fn set_plain(&mut self, value: &crate::fields::Plain) -> bool {
                value.decode_into(self)
            }
        }
    };
    expanded.into()
}

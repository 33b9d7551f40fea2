//! The code that is written for a struct: its derives, its defaults and its description.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::{ItemStruct, Result, parse_quote};

use crate::field::{Field, doc_of};

pub(crate) struct Structure {
    pub(crate) item: ItemStruct,
    pub(crate) doc: String,
    /// In the order of `item`'s own.
    fields: Vec<Field>,
}

impl Structure {
    pub(crate) fn read(mut item: ItemStruct) -> Result<Self> {
        let fields = item.fields.iter_mut().map(Field::take_from).collect::<Result<_>>()?;
        Ok(Self { doc: doc_of(&item.attrs), item, fields })
    }

    pub(crate) fn required_names(&self) -> Vec<String> {
        let required = self.fields.iter().filter(|field| field.options.is_required);
        required.map(|field| field.name.to_string()).collect()
    }

    /// With `has_default`, the struct gets a `Default`, and serde fills in any field from that.
    pub(crate) fn expand(&self, has_default: bool) -> TokenStream {
        let item = self.annotated_item(has_default);
        let (whole_default, defaults) = if has_default {
            let (name, (_, generics, _)) = (&self.item.ident, self.item.generics.split_for_impl());
            let generics = generics.as_turbofish();
            let function = quote!(#name #generics ::default).to_string();
            (quote!(#[serde(default = #function)]), self.whole_default())
        } else {
            (quote!(), self.field_defaults())
        };
        let description = self.description();
        quote! {
            #[derive(Clone, Debug, ::serde::Serialize, ::serde::Deserialize, ::schemars::JsonSchema)]
            #whole_default
            #item
            #defaults
            #description
        }
    }

    /// The struct, with the attributes that serde and the schema need on its fields.
    fn annotated_item(&self, has_default: bool) -> ItemStruct {
        let mut item = self.item.clone();
        for (written, field) in item.fields.iter_mut().zip(&self.fields) {
            if field.options.is_derived {
                written.attrs.push(parse_quote!(#[serde(skip)]));
            } else if !has_default && field.options.default.is_some() {
                let function = format!("{}::default_{}", item.ident, field.name);
                written.attrs.push(parse_quote!(#[serde(default = #function)]));
            } else if !has_default && !field.options.is_required {
                written.attrs.push(parse_quote!(#[serde(default)]));
            }
            if let Some(range) = field.options.range.expand() {
                written.attrs.push(parse_quote!(#[schemars(transform = #range)]));
            }
        }
        item
    }

    fn whole_default(&self) -> TokenStream {
        let (name, (impl_generics, type_generics, _)) =
            (&self.item.ident, self.item.generics.split_for_impl());
        let names = self.fields.iter().map(|field| &field.name);
        let values = self.fields.iter().map(Field::default_value);
        quote! {
            impl #impl_generics Default for #name #type_generics {
                fn default() -> Self {
                    Self { #(#names: #values),* }
                }
            }
        }
    }

    fn field_defaults(&self) -> TokenStream {
        let name = &self.item.ident;
        let functions = self.fields.iter().filter_map(|field| {
            let (function, ty) = (format_ident!("default_{}", field.name), &field.ty);
            let value = field.options.default.as_ref()?;
            Some(quote!(fn #function() -> #ty { #value }))
        });
        quote!(impl #name { #(#functions)* })
    }

    /// The `impl Described`. A field's position there counts only the fields that a file can have.
    fn description(&self) -> TokenStream {
        let (name, (impl_generics, type_generics, _)) =
            (&self.item.ident, self.item.generics.split_for_impl());
        let written: Vec<_> =
            self.fields.iter().filter(|field| !field.options.is_derived).collect();
        let has_derived = written.len() < self.fields.len();
        let descriptions = written.iter().map(|field| field.describe(has_derived));
        let names: Vec<_> = written.iter().map(|field| &field.name).collect();
        let positions: Vec<_> = (0..names.len()).collect();
        let checks = written.iter().map(|field| {
            let (name, text) = (&field.name, field.name.to_string());
            match field.options.range.expand() {
                Some(range) => quote!((#range).check(#text, &self.#name, broken);),
                None => quote!(crate::fields::check_inside(#text, &self.#name, broken);),
            }
        });
        quote! {
            impl #impl_generics crate::fields::Described for #name #type_generics {
                fn shape() -> crate::fields::Shape {
                    crate::fields::Shape::Struct(vec![#(#descriptions),*])
                }

                fn child(&self, step: &crate::fields::Step) -> Option<&dyn crate::fields::Described> {
                    match step {
                        #(crate::fields::Step::Position(#positions) => Some(&self.#names),)*
                        _ => None,
                    }
                }

                fn child_mut(
                    &mut self,
                    step: &crate::fields::Step,
                ) -> Option<&mut dyn crate::fields::Described> {
                    match step {
                        #(crate::fields::Step::Position(#positions) => Some(&mut self.#names),)*
                        _ => None,
                    }
                }

                #[inline]
                fn check_ranges(&self, broken: &mut Vec<crate::fields::BrokenRule>) {
                    #(#checks)*
                }
            }
        }
    }
}

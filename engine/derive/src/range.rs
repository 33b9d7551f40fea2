//! The bounds that `#[field(...)]` puts on numbers, and the words that describe them.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::meta::ParseNestedMeta;
use syn::{Expr, LitStr, Result};

#[derive(Default)]
pub(crate) struct RangeOptions {
    low: Option<Bound>,
    high: Option<Bound>,
    /// Words that complete "it must ...", in place of those that are made from the bounds.
    must: Option<LitStr>,
}

struct Bound {
    value: Expr,
    is_included: bool,
}

impl RangeOptions {
    /// Reads an option, and returns whether it was one of a range's.
    pub(crate) fn read(&mut self, name: &str, option: &ParseNestedMeta<'_>) -> Result<bool> {
        let bound = |is_included| -> Result<_> {
            Ok(Some(Bound { value: option.value()?.parse()?, is_included }))
        };
        match name {
            "min" => self.low = bound(true)?,
            "above" => self.low = bound(false)?,
            "max" => self.high = bound(true)?,
            "below" => self.high = bound(false)?,
            "must" => self.must = Some(option.value()?.parse()?),
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// An expression of type `Range`, unless there is no bound.
    pub(crate) fn expand(&self) -> Option<TokenStream> {
        let words = self.words()?;
        let must = self.must.as_ref().map_or(words, LitStr::value);
        let [low, high] = [&self.low, &self.high].map(|bound| match bound {
            Some(Bound { value, is_included: true }) => quote!(Included((#value) as f32)),
            Some(Bound { value, is_included: false }) => quote!(Excluded((#value) as f32)),
            None => quote!(Unbounded),
        });
        Some(quote! {
            crate::fields::Range {
                low: ::std::ops::Bound::#low,
                high: ::std::ops::Bound::#high,
                must: #must,
            }
        })
    }

    fn words(&self) -> Option<String> {
        let spelt = |bound: &Bound| {
            (bound.value.to_token_stream().to_string().replace(' ', ""), bound.is_included)
        };
        Some(match (self.low.as_ref().map(spelt), self.high.as_ref().map(spelt)) {
            (None, None) => return None,
            (Some((low, true)), None) if low == "0" => "not be negative".to_owned(),
            (Some((low, true)), None) => format!("be at least {low}"),
            (Some((low, false)), None) => format!("be above {low}"),
            (None, Some((high, true))) => format!("be at most {high}"),
            (None, Some((high, false))) => format!("be below {high}"),
            (Some((low, true)), Some((high, true))) => format!("be from {low} to {high}"),
            (Some((low, true)), Some((high, false))) => {
                format!("be at least {low}, and below {high}")
            }
            (Some((low, false)), Some((high, true))) => {
                format!("be above {low} and at most {high}")
            }
            (Some((low, false)), Some((high, false))) => format!("be above {low} and below {high}"),
        })
    }
}

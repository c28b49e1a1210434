//! Copies of vectors, to go to a call or to come from one. See `lanes::Apart` for why.

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use syn::{ItemStruct, Type};

/// `value`, with a copy in place of each vector in it, and of each creature or deed.
pub fn copy(value: TokenStream, of: &Type) -> TokenStream {
    match of {
        Type::Tuple(tuple) if !tuple.elems.is_empty() => {
            let names: Vec<_> = (0..tuple.elems.len()).map(|at| format_ident!("part{at}")).collect();
            let parts = names.iter().zip(&tuple.elems).map(|(name, of)| copy(quote!(#name), of));
            quote!({ let (#(#names,)*) = #value; (#(#parts,)*) })
        }
        Type::Path(_) | Type::Array(_) if names_any(of.to_token_stream(), &["S", "N", "Deed", "Who"]) => {
            quote!(crate::lanes::Apart::apart(&#value))
        }
        _ => value,
    }
}

/// A hand is changed by whoever borrows it, so a step is lent a copy, which is then copied back.
pub fn is_lent(of: &Type) -> bool {
    matches!(of, Type::Reference(to) if names_any(to.elem.to_token_stream(), &["Hand"]))
}

pub fn implement(definition: &ItemStruct) -> TokenStream {
    let (name, (generics, arguments, bounds)) = (&definition.ident, definition.generics.split_for_impl());
    let fields = definition.fields.iter().zip(definition.fields.members()).map(|(field, name)| {
        let value = copy(quote!(self.#name), &field.ty);
        quote!(#name: #value)
    });
    quote! {
        impl #generics crate::lanes::Apart for #name #arguments #bounds {
            #[inline(always)]
            fn apart(&self) -> Self {
                Self { #(#fields),* }
            }
        }
    }
}

fn names_any(tokens: TokenStream, names: &[&str]) -> bool {
    tokens.into_iter().any(|token| match token {
        TokenTree::Ident(name) => names.iter().any(|sought| name == sought),
        TokenTree::Group(group) => names_any(group.stream(), names),
        _ => false,
    })
}

//! How a word of formulas is declared: once, with its types and its documentation.
//!
//! A word that is asked about `none` gives 0, `no`, `none` or an empty list.

use super::{Context, List, Type, Value};

/// The declaration of a word.
#[derive(Clone, Copy)]
pub struct Word {
    /// How it is written. After a leading dot comes a member of its first parameter, as in `company.cash`.
    pub name: &'static str,
    /// The function that works it out.
    pub function: &'static str,
    pub parameters: &'static [(&'static str, Type)],
    pub result: Type,
    /// Whether it gives a list whose order means nothing, so that `==` compares only its members.
    pub is_set: bool,
    pub doc: &'static str,
    pub run: Run,
}

/// How an interpreter calls a word.
#[derive(Clone, Copy)]
pub enum Run {
    Value(fn(&Context, &[Value]) -> Value),
    List(fn(&Context, &[Value]) -> List),
}

/// Declares words. A result in square brackets is a list, and one in braces is a set.
///
/// The module above must have a function `view`, which gives the family's view of a context.
macro_rules! words {
    ($table:ident |$context:ident, $view:ident| $(
        $(#[doc = $doc:literal])* $name:literal $function:ident($($parameter:ident: $ty:ty),*) -> $result:tt $body:block
    )*) => {
        pub(super) const $table: &[$crate::formula::Word] = &[$($crate::formula::Word {
            name: $name,
            function: stringify!($function),
            parameters: &[$((stringify!($parameter), <$ty as Scalar>::TYPE)),*],
            result: <words!(@member $result) as Scalar>::TYPE,
            is_set: words!(@is_set $result),
            doc: concat!($($doc),*),
            run: words!(@run $result, |context, arguments| match *arguments {
                [$($parameter),*] => $function(context, $($parameter),*),
                _ => words!(@nothing $result),
            }),
        }),*];

        $(
            $(#[doc = $doc])*
            #[allow(unused_variables, reason = "few words need both the context and its view")]
            pub fn $function($context: &Context, $($parameter: Value),*) -> words!(@type $result) {
                let Some($view) = super::view($context) else { return words!(@nothing $result) };
                $(let Some($parameter) = <$ty>::from_value($parameter) else { return words!(@nothing $result) };)*
                words!(@convert $result, $body)
            }
        )*
    };
    (@is_set {$ty:ty}) => { true };
    (@is_set $result:tt) => { false };
    (@$part:ident {$ty:ty} $($rest:tt)*) => { words!(@$part [$ty] $($rest)*) };
    (@member [$ty:ty]) => { $ty };
    (@member $ty:ty) => { $ty };
    (@type [$ty:ty]) => { List };
    (@type $ty:ty) => { Value };
    (@run [$ty:ty], $run:expr) => { $crate::formula::Run::List($run) };
    (@run $ty:ty, $run:expr) => { $crate::formula::Run::Value($run) };
    (@nothing [$ty:ty]) => { List::new() };
    (@nothing $ty:ty) => { <$ty as Scalar>::TYPE.nothing() };
    (@convert [$ty:ty], $body:block) => { $crate::vocabulary::list_of($body.into_iter().map(<$ty as Scalar>::value)) };
    (@convert $ty:ty, $body:block) => { Into::<Option<$ty>>::into($body).value() };
}
pub(crate) use words;

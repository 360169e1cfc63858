//! Formulas as the engine sees them: something to call with a game and some variables.
//!
//! The toolkit interprets a formula's tree, and a generated crate has a Rust function for it. Both are made of the
//! same words, which each family declares.

pub mod arithmetic;
mod context;
mod evaluation;
mod game_view;
mod scope;
mod word;

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use serde::{Serialize, Serializer};

pub use crate::vocabulary::{List, Money, NONE, Percent, Scalar, Sort, Thing, Type, UNLIMITED, Value, Var};
pub use context::Context;
pub(crate) use evaluation::{Evaluation, Fault};
pub use game_view::GameView;
pub(crate) use game_view::{Definitions, Memory};
pub use scope::Scope;
pub(crate) use word::words;
pub use word::{Run, Word};

/// A formula that gives a `T`, or with `Vec<T>` a list of them.
pub struct Formula<T> {
    text: Cow<'static, str>,
    code: Code,
    result: PhantomData<fn() -> T>,
}

/// Marks a formula whose type only the compiler knows.
#[derive(Clone, Copy, Debug)]
pub enum Raw {}

#[derive(Clone)]
enum Code {
    Fixed(Value),
    Value(fn(&Context) -> Value),
    List(fn(&Context) -> List),
    Interpreted(Arc<dyn Program>),
}

/// A formula that is run without being compiled.
pub trait Program: Send + Sync {
    fn value(&self, context: &Context) -> Value;
    fn list(&self, context: &Context) -> List;
    /// The number by which its compiler knows it.
    fn serial(&self) -> usize;
}

impl<T> Formula<T> {
    fn new(text: impl Into<Cow<'static, str>>, code: Code) -> Self {
        Formula { text: text.into(), code, result: PhantomData }
    }

    #[doc(hidden)]
    pub fn fixed(text: impl Into<Cow<'static, str>>, value: Value) -> Self {
        Self::new(text, Code::Fixed(value))
    }

    #[doc(hidden)]
    pub fn compiled(text: &'static str, function: fn(&Context) -> Value) -> Self {
        Self::new(text, Code::Value(function))
    }

    #[doc(hidden)]
    pub fn compiled_list(text: &'static str, function: fn(&Context) -> List) -> Self {
        Self::new(text, Code::List(function))
    }

    #[doc(hidden)]
    pub fn interpreted(text: String, program: Arc<dyn Program>) -> Self {
        Self::new(text, Code::Interpreted(program))
    }

    #[doc(hidden)]
    pub fn cast<U>(self) -> Formula<U> {
        Formula::new(self.text, self.code)
    }

    /// The formula as its title writes it.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The number by which its compiler knows it, if it is interpreted.
    #[doc(hidden)]
    pub fn serial(&self) -> Option<usize> {
        if let Code::Interpreted(program) = &self.code { Some(program.serial()) } else { None }
    }

    /// Its value, if that is the same in every game.
    pub fn constant(&self) -> Option<Value> {
        if let Code::Fixed(value) = self.code { Some(value) } else { None }
    }

    #[inline]
    pub(crate) fn raw<'a>(&self, view: impl Into<GameView<'a>>, scope: &Scope) -> Value {
        self.constant().unwrap_or_else(|| view.into().evaluate(scope, |context| self.run(context)))
    }

    /// Runs it one level deeper than `outer`. After a fault the rest of `outer` gets `none`, so that it ends quickly.
    #[inline]
    pub(crate) fn run(&self, outer: &Context) -> Value {
        match (&self.code, outer.deeper()) {
            (Code::Fixed(value), _) => *value,
            (Code::Value(function), Some(context)) => function(&context),
            (Code::Interpreted(program), Some(context)) => program.value(&context),
            _ => NONE,
        }
    }

    pub(crate) fn raw_list<'a>(&self, view: impl Into<GameView<'a>>, scope: &Scope) -> List {
        view.into().evaluate(scope, |context| self.run_list(context))
    }

    pub(crate) fn run_list(&self, outer: &Context) -> List {
        match (&self.code, outer.deeper()) {
            (Code::List(function), Some(context)) => function(&context),
            (Code::Interpreted(program), Some(context)) => program.list(&context),
            _ => List::new(),
        }
    }
}

impl<T: Scalar + Default> Formula<T> {
    /// Its value in a game.
    #[doc(hidden)]
    #[inline]
    pub fn get<'a>(&self, view: impl Into<GameView<'a>>, scope: &Scope) -> T {
        T::from_value(self.raw(view, scope)).unwrap_or_default()
    }
}

impl<T: Scalar> Formula<Vec<T>> {
    /// Its members in a game.
    #[doc(hidden)]
    pub fn list<'a>(&self, view: impl Into<GameView<'a>>, scope: &Scope) -> Members<T> {
        Members(self.raw_list(view, scope).into_iter(), PhantomData)
    }
}

/// The members of a formula's list.
pub struct Members<T>(<List as IntoIterator>::IntoIter, PhantomData<fn() -> T>);

impl<T: Scalar> Iterator for Members<T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        self.0.find_map(T::from_value)
    }
}

impl<T> Clone for Formula<T> {
    fn clone(&self) -> Self {
        Self::new(self.text.clone(), self.code.clone())
    }
}

impl<T> Default for Formula<T> {
    fn default() -> Self {
        Self::fixed("0", 0)
    }
}

impl<T> fmt::Debug for Formula<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "Formula({:?})", self.text)
    }
}

/// A plain value, or a formula in the title's own words.
#[derive(Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema), schemars(rename = "Formula"))]
#[serde(untagged)]
enum FormulaJson<'a> {
    /// A whole number.
    Number(Value),
    /// Yes or no.
    Flag(bool),
    /// Anything else, such as `60%`, `unlimited` or `2 * private.cost`.
    Formula { formula: &'a str },
}

impl<T> Serialize for Formula<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // The generator of Rust is the one serializer that is not for people. It needs the code, not the words.
        match (&self.code, serializer.is_human_readable()) {
            (Code::Fixed(value), false) => serializer.serialize_newtype_struct("Formula::fixed", &(&self.text, value)),
            (Code::Interpreted(program), false) => {
                serializer.serialize_newtype_struct("Formula::compiled", &(&self.text, program.serial()))
            }
            _ => match self.text() {
                "yes" | "no" => FormulaJson::Flag(self.text == "yes"),
                formula => formula.parse().map_or(FormulaJson::Formula { formula }, FormulaJson::Number),
            }
            .serialize(serializer),
        }
    }
}

#[cfg(feature = "schemars")]
impl<T> schemars::JsonSchema for Formula<T> {
    fn schema_name() -> Cow<'static, str> {
        FormulaJson::schema_name()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        FormulaJson::json_schema(generator)
    }
}

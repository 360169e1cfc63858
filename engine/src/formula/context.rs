//! What a formula can see while it runs, and the operations that are not words.

use super::{List, NONE, Position, Scalar, Type, Value, arithmetic};
use crate::ids::*;
use crate::model::keywords;
use crate::{Family, Rule, limits};

// @Eighteen

use std::borrow::Cow;

use super::{Look, Looks, Question, Questions};
use crate::play::Places;
use crate::{Holder, PlayerId, Route, View};

// @Both

keywords! {
    /// The variables that a field can give to its formula.
    Var "variable" {
        /// The player in question. Unless the field says otherwise, the one whose turn it is, or who presides.
        Player "player",
        /// The hex in question.
        Hex "hex",
        /// The action with which the move is made, or `none`.
        Action "action",
        /// The price or bid that is named in the move.
        Price "price",
        /// Inside `each` and `shuffle`, which member this is, counted from 1. After an auction, the player's place.
        Place "place",
        @Boom
        /// The card in question.
        Card "card",
        @Eighteen
        /// The company in question. Unless the field says otherwise, the one that is operating.
        Company "company",
        /// The private in question.
        Private "private",
        /// Which stop of the hex, counted from 1.
        City "city",
        /// The tile that is being laid.
        Tile "tile",
        /// Its rotation, from 0 to 5.
        Rotation "rotation",
        /// Whether it replaces a tile or a coloured hex.
        Upgrade "upgrade",
        /// Whether the move comes on top of the turn's own.
        Extra "extra",
        /// The kind of train in question.
        Train "train",
        /// Where the share, train or private comes from.
        Source "source",
        /// How many shares.
        Shares "shares",
        /// What it would usually cost.
        Cost "cost",
        /// The revenue of the run.
        Revenue "revenue",
        /// How much of it is paid out.
        Paid "paid",
        /// The dividend that is chosen.
        Dividend "dividend",
        /// The route that is being priced.
        Route "route",
        /// The network that is being priced.
        Network "network",
        /// The company that owns the station.
        Owner "owner",
        /// The president before the move.
        President "president",
    }
}

impl Var {
    /// Each variable's place in a scope. The families use the same places, so that none pays for another's variables.
    const SLOTS: [u8; Var::ALL.len()] = {
        let (mut slots, mut next, mut at) = ([0; _], [limits::LOCALS as u8; 2], 0);
        while at < slots.len() {
            let section = Var::KEYWORDS.sections[at];
            let owners = [Family::Eighteen.has(section), Family::Boom.has(section)];
            slots[at] = if owners[0] { next[0] } else { next[1] };
            next = [next[0] + owners[0] as u8, next[1] + owners[1] as u8];
            at += 1;
        }
        slots
    };

    #[doc(hidden)]
    #[inline]
    pub const fn slot(self) -> u8 {
        Self::SLOTS[self as usize]
    }

    #[doc(hidden)]
    pub fn ty(self) -> Type {
        match self {
            Var::Player => Type::Player,
            Var::Hex => HexId::TYPE,
            Var::Action => ActionId::TYPE,
            Var::Price | Var::Place => Type::Number,
            // @Boom
            Var::Card => CardId::TYPE,
            // @Eighteen
            Var::Company | Var::Owner => CompanyId::TYPE,
            Var::President => Type::Player,
            Var::Private => PrivateId::TYPE,
            Var::Tile => TileId::TYPE,
            Var::Upgrade | Var::Extra => Type::Flag,
            Var::Train => TrainId::TYPE,
            Var::Source => Type::Holder,
            Var::Dividend => DividendId::TYPE,
            Var::Route => Type::Route,
            Var::Network => Type::Network,
            Var::City | Var::Rotation | Var::Shares | Var::Cost | Var::Revenue | Var::Paid => Type::Number,
        }
    }
}

/// The values of the names that `choose` and `each` give, and after them of the variables.
#[derive(Clone, Copy, Debug)]
pub struct Scope([Value; Var::SLOTS[Var::ALL.len() - 1] as usize + 1]);

impl Default for Scope {
    fn default() -> Scope {
        Scope::EMPTY
    }
}

impl Scope {
    /// No variable has a value.
    pub const EMPTY: Scope = Scope([NONE; _]);

    /// A scope with one variable.
    pub fn of(var: Var, value: impl Scalar) -> Scope {
        Scope::EMPTY.with(var, value)
    }

    #[must_use]
    pub fn with<T: Scalar>(self, var: Var, value: T) -> Scope {
        self.with_slot(var.slot(), value.value())
    }

    // @Eighteen
    /// The same in place, which saves a copy.
    pub(crate) fn set<T: Scalar>(&mut self, var: Var, value: T) -> &mut Scope {
        self.0[usize::from(var.slot())] = value.value();
        self
    }

    // @Both
    pub(crate) fn with_slot(mut self, slot: u8, value: Value) -> Scope {
        self.0[usize::from(slot)] = value;
        self
    }

    pub(crate) fn get<T: Scalar>(&self, var: Var) -> Option<T> {
        T::from_value(self.0[usize::from(var.slot())])
    }
}

/// A game and the variables of the formula that is running.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub(crate) position: Position<'a>,
    pub(crate) scope: &'a Scope,
    // @Eighteen
    /// The run that is being tested or priced. Words read it through [`Context::routes`].
    routes: Option<&'a [Route]>,
    /// The stops that each leaves out. Without them, the run is one that has been made, and the game knows.
    uncounted: Option<&'a [Places]>,
    looks: Option<&'a Looks>,
    questions: Option<&'a Questions>,
}

// @Eighteen
impl<'a> Context<'a> {
    /// A context in which `routes` are those of the game's latest run.
    pub fn new(view: View<'a>, scope: &'a Scope, routes: &'a [Route]) -> Self {
        Context { position: view.into(), scope, routes: Some(routes), uncounted: None, looks: None, questions: None }
    }

    /// The same for a run that has yet to be made, with the stops that each route leaves out. One with no entry leaves
    /// out none.
    pub(crate) fn leaving_out(self, uncounted: &'a [Places]) -> Self {
        Context { uncounted: Some(uncounted), ..self }
    }

    /// The same, noting each look at counted stops.
    pub(crate) fn noting(self, looks: Option<&'a Looks>) -> Self {
        Context { looks, ..self }
    }

    /// The stops that a route leaves out, for a word that learns no more from them than `look` says. With no look, it
    /// learns only how many they are.
    pub(crate) fn uncounted<'v>(&self, view: View<'v>, route: usize, look: Option<Look>) -> Cow<'v, [u16]>
    where
        'a: 'v,
    {
        if let (Some(looks), Some(look)) = (self.looks, look) {
            looks.note(route, look);
        }
        let all = match (self.uncounted, self.routes) {
            (Some(uncounted), _) => Some(uncounted),
            _ if view.state.as_released => {
                let both = self.scope.get(Var::Company).zip(self.routes(None).get(route));
                let places = both.map(|(company, route)| view.uncounted_as_released(company, route));
                return Cow::Owned(places.unwrap_or_default().to_vec());
            }
            (None, Some(_)) => view.state.last_uncounted.as_deref(),
            (None, None) => view.state.turn.uncounted.as_deref(),
        };
        Cow::Borrowed(all.and_then(|all| all.get(route)).map_or(&[], |places| places))
    }

    /// The same, noting each question about routes.
    pub(crate) fn watched(self, questions: &'a Questions) -> Self {
        Context { questions: Some(questions), ..self }
    }

    /// The routes of the run, for a word that looks up no more in them than `question` says.
    pub(crate) fn routes(&self, question: Option<Question>) -> &'a [Route] {
        if let (Some(questions), Some(question)) = (self.questions, question)
            && !questions.borrow().contains(&question)
        {
            questions.borrow_mut().push(question);
        }
        let made = || super::words::view(self)?.state.turn.run.as_deref();
        self.routes.or_else(made).unwrap_or_default()
    }
}

// @Both
impl<'a> Context<'a> {
    #[inline]
    #[rustfmt::skip]
    pub fn of(position: impl Into<Position<'a>>, scope: &'a Scope) -> Self {
        Context {
            position: position.into(),
            scope,
            // @Eighteen
            routes: None,
            uncounted: None,
            looks: None,
            questions: None,
        }
    }

    #[inline]
    pub(crate) fn deeper(&self) -> Option<Self> {
        let (mut inner, fault) = (*self, self.position.fault());
        let depth = inner.position.depth();
        if *depth >= limits::DEPTH {
            fault.raise(Rule::EndlessRules);
        }
        *depth += 1;
        (!fault.cuts_short(*depth - 1)).then_some(inner)
    }

    pub fn var(&self, var: Var) -> Value {
        self.slot(var.slot())
    }

    pub fn slot(&self, slot: u8) -> Value {
        self.scope.0[usize::from(slot)]
    }

    /// Runs `inner` with one variable changed.
    pub fn with<T>(&self, var: Var, value: Value, inner: impl FnOnce(&Context) -> T) -> T {
        inner(&Context { scope: &self.scope.with(var, value), ..*self })
    }

    pub fn option(&self, option: OptionId) -> bool {
        self.position.edition().variant.options.contains(&option)
    }

    pub fn define(&self, define: DefineId) -> Value {
        self.position.edition().definition(define, self.scope).run(self)
    }

    pub fn define_list(&self, define: DefineId) -> List {
        self.position.edition().definition(define, self.scope).run_list(self)
    }

    /// What the game remembers for `owner`, which is ignored if the variable is the game's own.
    pub fn recall(&self, variable: VariableId, owner: Value) -> Value {
        let rules = self.position.edition();
        let nothing = || rules.variables[variable].sort.ty().nothing();
        rules.variable_place(variable, owner).map_or_else(nothing, |place| self.position.variables()[place])
    }

    /// Whether two lists have the same members, in any order.
    pub fn same(&self, mut a: List, mut b: List) -> bool {
        a.sort_unstable();
        b.sort_unstable();
        a == b
    }

    /// Whether two lists have the same members in the same order. For a save of format 1, any order will do.
    pub fn same_in_order(&self, a: List, b: List) -> bool {
        if self.position.is_as_released() { self.same(a, b) } else { a == b }
    }

    pub fn add(&self, a: Value, b: Value) -> Value {
        self.exact(arithmetic::add(a, b))
    }

    pub fn subtract(&self, a: Value, b: Value) -> Value {
        self.exact(arithmetic::subtract(a, b))
    }

    pub fn multiply(&self, a: Value, b: Value) -> Value {
        self.exact(arithmetic::multiply(a, b))
    }

    /// Divides, rounding down.
    pub fn divide(&self, a: Value, b: Value) -> Value {
        self.exact(arithmetic::divide(a, b))
    }

    /// `divisor` itself, after making sure that it is above 0.
    pub fn divisor(&self, divisor: Value) -> Value {
        self.exact(Some(divisor).filter(|&divisor| divisor > 0)).max(1)
    }

    fn exact(&self, result: Option<Value>) -> Value {
        result.unwrap_or_else(|| {
            self.position.fault().raise(Rule::BadArithmetic);
            0
        })
    }

    /// Whether a formula has failed in this game since its last move.
    pub fn fault(&self) -> Option<Rule> {
        self.position.fault().get()
    }
}

// @Eighteen
impl View<'_> {
    /// The variables that every formula starts from: the operating company, and the player whose turn it is.
    #[doc(hidden)]
    pub fn scope(&self) -> Scope {
        let player: Option<PlayerId> = match self.state.turn.actor.into() {
            Holder::Company(company) => self.state.companies[company].president,
            Holder::Player(player) => Some(player),
            _ => None,
        };
        Scope::of(Var::Company, self.operating()).with(Var::Player, player)
    }
}

//! What a frontend shows, as plain data. All of its text is plain text, never markup.

use serde::Serialize;

use crate::core::PlayerId;
use crate::formula::Money;
use crate::game::{ActionOf, Proposal};
use crate::ids::*;
use crate::vocabulary::Actor;

/// Everything to show but the log.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Screen<M> {
    /// The players' names, in the order of the set-up.
    pub players: Vec<String>,
    pub status: Status,
    pub choices: Vec<Choice<M>>,
    /// The move that ends the game by agreement, if that can be asked for now. It is not among the choices.
    pub stop: Option<ActionOf<M>>,
    /// The deal that waits for an answer.
    pub proposal: Option<Proposal<M>>,
    pub panels: Vec<Panel>,
    /// What can be drawn, the map first.
    pub pictures: Vec<Picture>,
    /// How many decisions have been made, and so can be undone.
    pub decisions: usize,
    /// Each player's score, once the game is over.
    pub result: Option<Vec<Money>>,
    /// Each player's place then, from 1.
    pub places: Option<Vec<usize>>,
}

/// Whose turn it is, and what for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Status {
    /// Where the game stands, such as `Stock round 2 · Phase 3`.
    pub heading: String,
    /// Who must decide what, such as `NR (Ann): Lay track`, or how the game ended.
    pub prompt: String,
    /// Sentences that explain the decision: why it has come up, and what is lacking if a move is forced.
    pub why: Vec<String>,
    /// Who is to move, or to answer a proposal.
    pub acting: Option<Actor>,
    /// The player who decides for that one.
    pub player: Option<PlayerId>,
    /// Whether only that player may see his choices.
    pub secret: bool,
    /// Something to tell the players: that a deal was declined, or that a saved game could not be verified.
    pub notice: Option<String>,
}

/// Something that can be done now.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Choice<M> {
    /// It is legal as it stands: at the lowest price, or with the best routes.
    pub action: ActionOf<M>,
    /// Who decides.
    pub player: PlayerId,
    /// The other players who must agree. If there are any, applying it only proposes it.
    pub must_agree: Vec<PlayerId>,
    /// All of it in a few words, such as `Start NR at $70`.
    pub label: String,
    /// A heading for the choices that are alike, such as `Start NR`. It is empty for one that stands alone.
    pub group: String,
    /// What sets it apart under that heading, such as `$70`. The rotations of one tile on one hex have the same.
    pub brief: String,
    /// Where on the map it happens.
    pub hex: Option<HexId>,
    /// The id of a picture of what it puts there.
    pub piece: Option<String>,
    /// What it costs in money as it stands.
    pub cost: Money,
    /// The other prices that it could name.
    pub prices: Option<Prices>,
    /// What would follow, as far as that is certain and the label does not say it. For one on a hex, ask `preview`.
    pub leads_to: Vec<String>,
    /// Where among the holdings it belongs, as the purchase of a share belongs to its company.
    pub spot: Option<Spot>,
    /// Whether it puts its player out of the game, so that he should be asked twice.
    pub grave: bool,
}

/// An item of a panel, and a word for what is done to it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Spot {
    /// The panel's title.
    pub panel: String,
    /// The item's name.
    pub item: String,
    /// Such as `Buy`.
    pub verb: String,
}

impl<M> Choice<M> {
    /// One that stands alone, is on no hex and costs nothing.
    pub(crate) fn plain(action: ActionOf<M>, player: PlayerId, label: String) -> Self {
        Choice {
            action,
            player,
            must_agree: Vec::new(),
            brief: label.clone(),
            label,
            group: String::new(),
            hex: None,
            piece: None,
            cost: 0,
            prices: None,
            leads_to: Vec::new(),
            spot: None,
            grave: false,
        }
    }
}

/// Any whole number from `min` to `max`, in steps of `step`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Prices {
    pub min: Money,
    pub max: Money,
    pub step: Money,
}

/// One event of the log, with its sentence.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Line<E> {
    pub event: E,
    pub text: String,
    pub emphasis: Emphasis,
    /// Whether it tells what only the player who asked may see.
    pub secret: bool,
    /// The move that brought it about, counted from 1 as `decisions` are. That of the set-up is 0.
    pub move_number: usize,
    /// Lines come in the order of their events. Sorted by this they read better: a payment follows what it is for.
    pub reading_order: usize,
}

/// What a move would lead to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Preview<E, S> {
    pub cost: Money,
    /// What would happen, up to the first thing that depends on chance or on a secret.
    pub lines: Vec<Line<E>>,
    /// The position afterwards, unless that depends on one.
    pub state: Option<S>,
}

/// What there is to know about a hex, a tile or a picture.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Detail {
    pub title: String,
    pub facts: Vec<Fact>,
    /// The tiles that could replace it.
    pub upgrades: Vec<Picture>,
}

/// One sentence of a [`Detail`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Fact {
    pub text: String,
    /// The colour in which a picture shows what it is about, as CSS writes one.
    pub color: Option<String>,
}

impl From<String> for Fact {
    fn from(text: String) -> Fact {
        Fact { text, color: None }
    }
}

/// How much a line of the log matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Emphasis {
    /// A round or phase begins, or the game ends.
    Heading,
    /// Something was done.
    Normal,
    /// It follows from a line near it, as a payment does.
    Detail,
    /// Players need not hear of it, as with a trigger that has no name.
    Silent,
}

/// A table of holdings, or a row of cards.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Panel {
    pub title: String,
    /// What each of an item's cells says.
    pub columns: Vec<String>,
    pub items: Vec<Item>,
    /// Whether its items are cards, and not lines of a table.
    pub cards: bool,
    /// Whether it is only looked up now and then, and so can be folded away.
    pub reference: bool,
}

impl Panel {
    /// Columns that no item fills are left out.
    pub(crate) fn new<S: ToString>(title: &str, columns: &[S], items: Vec<Item>) -> Panel {
        Panel::keeping(title, columns, 0..0, items)
    }

    /// The same, but the columns that are `kept` stay even while they are empty.
    pub(crate) fn keeping<S: ToString>(
        title: &str,
        columns: &[S],
        kept: std::ops::Range<usize>,
        mut items: Vec<Item>,
    ) -> Panel {
        let mut columns: Vec<_> = columns.iter().map(S::to_string).collect();
        for column in (0..columns.len()).rev().filter(|column| !kept.contains(column)) {
            if items.iter().all(|item| item.cells[column].is_empty()) {
                columns.remove(column);
                items.iter_mut().for_each(|item| drop(item.cells.remove(column)));
            }
        }
        Panel { title: title.into(), columns, items, cards: false, reference: false }
    }

    pub(crate) fn of_cards(self) -> Panel {
        Panel { cards: true, ..self }
    }

    pub(crate) fn for_reference(self) -> Panel {
        Panel { reference: true, ..self }
    }
}

/// A player, a company, a card or the like.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Item {
    pub name: String,
    /// One for each column of its panel.
    pub cells: Vec<String>,
    /// Its full name, or what its card says.
    pub note: String,
    /// Its colour, as CSS writes one.
    pub color: Option<String>,
    /// Whether it is its turn.
    pub active: bool,
    /// A picture about it, such as the map with a company's best routes.
    pub picture: Option<Picture>,
}

/// Something that `draw` can draw.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Picture {
    /// What `draw` calls it.
    pub id: String,
    /// What people call it.
    pub name: String,
}

//! How a game of any family is shown and driven: screens, calls and pictures.

mod calls;
pub(crate) mod draw;
mod foresight;
mod screen;
mod seat;
mod session;
mod words;

#[cfg(feature = "schemars")]
#[doc(hidden)]
pub use calls::Answers;
pub use calls::{About, OptionInfo};
#[doc(hidden)]
pub use calls::{Call, Verdict};
pub use screen::{Choice, Detail, Emphasis, Fact, Item, Line, Panel, Picture, Preview, Prices, Screen, Spot, Status};
pub use seat::Seat;
pub use session::Session;
pub(crate) use words::{list, name_or_id};
#[doc(hidden)]
pub use {session::bad_call, words::capital};

use std::collections::BTreeMap;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::core::{PlayerId, Refusal};
use crate::formula::{Money, Thing};
use crate::game::{ActionOf, GameOf, Mechanics, OfferOf};
use crate::vocabulary::Actor;

/// How one family of games is shown. Frontends use the methods of the game, which call these.
#[doc(hidden)]
pub trait Playable: Mechanics {
    /// The names of the calls that only this family has. They change nothing and tell no secret, so any seat may make them.
    const OWN_CALLS: &[&str];
    type OwnCall: Serialize + DeserializeOwned;
    type OwnAnswer: Serialize;

    fn status(game: &GameOf<Self>) -> Status;

    fn choice(game: &GameOf<Self>, offer: OfferOf<Self::Move>) -> Choice<Self::Move>;

    fn cost(game: &GameOf<Self>, action: &ActionOf<Self::Move>) -> Result<Money, Refusal>;

    fn line(game: &GameOf<Self>, event: &Self::Event, viewer: Option<PlayerId>) -> Line<Self::Event>;

    /// Puts the events of one action in the order in which they are best read. Each comes with its first place.
    fn arrange(_events: &mut [(&Self::Event, usize)]) {}

    /// What a choice leads to, in a few sentences, given the lines that are certain and perhaps the state after them.
    fn leads_to(
        _game: &GameOf<Self>,
        _choice: &Choice<Self::Move>,
        _lines: &[Line<Self::Event>],
        _after: Option<&Self::State>,
    ) -> Vec<String> {
        Vec::new()
    }

    fn look(game: &GameOf<Self>, subject: &str) -> Option<Detail>;

    fn snapshot_for(game: &GameOf<Self>, viewer: Option<PlayerId>) -> Self::Snapshot;

    fn worth(game: &GameOf<Self>, player: PlayerId) -> Money;

    fn panels(game: &GameOf<Self>, viewer: Option<PlayerId>) -> Vec<Panel>;

    fn pictures(game: &GameOf<Self>) -> Vec<Picture>;

    fn draw(game: &GameOf<Self>, picture: &str) -> Option<String>;

    /// What a bot would take of some offers.
    fn pick(game: &GameOf<Self>, offers: Vec<OfferOf<Self::Move>>, seed: u64) -> Option<ActionOf<Self::Move>>;

    /// Answers one of the family's own calls.
    fn answer(game: &GameOf<Self>, call: Self::OwnCall) -> Result<Self::OwnAnswer, Refusal>;

    /// What something is called that only this family can choose.
    fn thing_name(game: &GameOf<Self>, thing: Thing) -> Option<String>;
}

impl<R: Playable> GameOf<R> {
    /// Whose turn it is, and what for.
    pub fn status(&self) -> Status {
        Status { notice: self.notice().map(String::from), ..R::status(self) }
    }

    /// What a player can do now, in turn or out of it. With `None`, what anybody can, unless that is a secret.
    pub fn choices(&self, player: Option<PlayerId>) -> Vec<Choice<R::Move>> {
        if player.is_none() && self.status().secret {
            return Vec::new();
        }
        let choice = |offer: OfferOf<R::Move>| {
            let choice = Choice { must_agree: self.must_agree(&offer.action), ..R::choice(self, offer) };
            Choice { leads_to: self.leads_to(&choice, player), ..choice }
        };
        let mut choices: Vec<_> = self.offers_to(player).into_iter().map(choice).collect();
        tell_apart(&mut choices);
        choices
    }

    fn offers_to(&self, player: Option<PlayerId>) -> Vec<OfferOf<R::Move>> {
        let mut offers = self.legal_actions();
        offers.retain(|offer| player.is_none_or(|player| self.decider(offer.action.by) == player));
        offers
    }

    /// What an action would cost whoever makes it, or why it is not legal.
    pub fn cost(&self, action: &ActionOf<R::Move>) -> Result<Money, Refusal> {
        self.check_talks(action)?;
        if Self::is_answer(action) { Ok(0) } else { R::cost(self, action) }
    }

    /// The log in words, from its event number `from` on.
    pub fn lines(&self, viewer: Option<PlayerId>, from: usize) -> Vec<Line<R::Event>> {
        let parts = self.log_by_action().filter(|(part, _)| part.end > from);
        let lines = parts.flat_map(|(part, number)| {
            let unwanted = from.saturating_sub(part.start);
            self.lines_of(&self.log()[part.clone()], part.start, viewer, number).into_iter().skip(unwanted)
        });
        lines.collect()
    }

    /// The events of one action in words. The `first` of them has that number in the log.
    fn lines_of(
        &self,
        events: &[R::Event],
        first: usize,
        viewer: Option<PlayerId>,
        move_number: usize,
    ) -> Vec<Line<R::Event>> {
        let line = |event| Line { move_number, ..R::line(self, event, viewer) };
        let mut lines: Vec<_> = events.iter().map(line).collect();
        let mut arranged: Vec<_> = events.iter().zip(0..).collect();
        R::arrange(&mut arranged);
        (first..).zip(arranged).for_each(|(place, (_, index))| lines[index].reading_order = place);
        lines
    }

    /// The position as data, without the secrets of others.
    pub fn snapshot_for(&self, viewer: Option<PlayerId>) -> R::Snapshot {
        R::snapshot_for(self, viewer)
    }

    /// What a player would score if the game ended now.
    pub fn worth(&self, player: PlayerId) -> Money {
        R::worth(self, player)
    }

    /// Who holds what, and what is on offer.
    pub fn panels(&self, viewer: Option<PlayerId>) -> Vec<Panel> {
        R::panels(self, viewer)
    }

    /// Everything to show but the log.
    pub fn screen(&self, viewer: Option<PlayerId>) -> Screen<R::Move> {
        let asker = viewer.or(self.status().player).map(Actor::Player);
        let stop = asker.zip(R::DEAL_MOVES).map(|(by, moves)| ActionOf { by, play: moves.end_game });
        Screen {
            stop: stop.filter(|stop| self.check(stop).is_ok()),
            players: self.setup().players.clone(),
            status: self.status(),
            choices: self.choices(viewer),
            proposal: self.proposal().cloned(),
            panels: self.panels(viewer),
            pictures: R::pictures(self),
            decisions: self.decisions(),
            result: self.result(),
            places: self.places(),
        }
    }

    /// A picture as SVG, by an id that a [`Picture`], an [`Item`] or a [`Choice`] gave.
    pub fn draw(&self, picture: &str) -> Result<String, Refusal> {
        R::draw(self, picture).ok_or_else(|| Refusal::new("no_picture", format!("No picture is called `{picture}`.")))
    }

    /// What there is to know about `hex/ID`, `tile/ID`, or the picture with some id.
    pub fn look(&self, subject: &str) -> Result<Detail, Refusal> {
        R::look(self, subject).ok_or_else(|| Refusal::new("no_subject", format!("Nothing is called `{subject}`.")))
    }

    /// What a bot would do for the player who is to move or to answer a proposal. One position and one `seed` give one
    /// answer.
    pub fn suggest(&self, seed: u64) -> Option<ActionOf<R::Move>> {
        let seed = (seed ^ self.setup().seed.rotate_left(32)).wrapping_add((self.history().len() as u64) << 16);
        let own = R::pick(self, self.offers_to(Some(self.status().player?)), seed);
        own.or_else(|| R::pick(self, self.legal_actions(), seed))
    }
}

/// Gives choices that have one label a label each: by their prices, or else by a number.
fn tell_apart<M>(choices: &mut [Choice<M>]) {
    let mut places: BTreeMap<(PlayerId, String), Vec<usize>> = BTreeMap::new();
    for (place, choice) in choices.iter().enumerate() {
        places.entry((choice.player, choice.label.clone())).or_default().push(place);
    }
    for alike in places.into_values().filter(|alike| alike.len() > 1) {
        let first_prices = choices[alike[0]].prices;
        let differ_in_prices = alike.iter().any(|&place| choices[place].prices != first_prices);
        for (place, number) in alike.into_iter().zip(1..) {
            choices[place].label += &match choices[place].prices.filter(|_| differ_in_prices) {
                Some(Prices { min, max, .. }) => format!(" ({min} to {max})"),
                None => format!(" (way {number})"),
            };
        }
    }
}

//! How a game of any family is shown and driven: screens, calls and pictures.

mod calls;
pub(crate) mod draw;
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
pub use screen::{Choice, Emphasis, Item, Line, Panel, Picture, Prices, Screen, Status};
pub use seat::Seat;
pub use session::Session;
pub(crate) use words::{capital, list, name_or_id};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::core::{PlayerId, Refusal};
use crate::formula::{Money, Thing};
use crate::game::{ActionOf, GameOf, Mechanics, OfferOf};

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
        let choice =
            |offer: OfferOf<R::Move>| Choice { must_agree: self.must_agree(&offer.action), ..R::choice(self, offer) };
        self.offers_to(player).into_iter().map(choice).collect()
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
        self.log().iter().skip(from).map(|event| R::line(self, event, viewer)).collect()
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
        Screen {
            players: self.setup().players.clone(),
            status: self.status(),
            choices: self.choices(viewer),
            proposal: self.proposal().cloned(),
            panels: self.panels(viewer),
            pictures: R::pictures(self),
            decisions: self.history().iter().filter(|played| !played.automatic).count(),
            result: self.result(),
            places: self.places(),
        }
    }

    /// A picture as SVG, by an id that a [`Picture`], an [`Item`] or a [`Choice`] gave.
    pub fn draw(&self, picture: &str) -> Result<String, Refusal> {
        R::draw(self, picture).ok_or_else(|| Refusal::new("no_picture", format!("No picture is called `{picture}`.")))
    }

    /// What a bot would do for the player who is to move or to answer a proposal. One position and one `seed` give one
    /// answer.
    pub fn suggest(&self, seed: u64) -> Option<ActionOf<R::Move>> {
        let seed = (seed ^ self.setup().seed.rotate_left(32)).wrapping_add((self.history().len() as u64) << 16);
        let own = R::pick(self, self.offers_to(Some(self.status().player?)), seed);
        own.or_else(|| R::pick(self, self.legal_actions(), seed))
    }
}

//! Words about rounds, seats and bids.

use crate::core::PlayerId;
use crate::formula::{Context, List, Money, Scalar, Scope, Value, words};
use crate::ids::*;
use crate::model::AuctionStyle;
use crate::vocabulary::Round;

words! { COURSE_WORDS |context, view|
    /// The round that is being played.
    "round" round() -> RoundId { view.round_id() }
    /// The round's kind.
    ".kind" round_kind(round: RoundId) -> Round { view.rules.rounds[round].kind }
    /// How often it has begun. Stock rounds are counted together, and so are operating rounds.
    ".number" round_number(round: RoundId) -> Value { view.times_begun(round) }
    /// Whether each of this round's actors has let a turn go by since anybody last did anything.
    "round.all_passed" round_all_passed() -> bool { view.state.passes >= view.state.actor_count }
    /// How many operating rounds of this set have yet to begin.
    "round.left_in_set" round_left_in_set() -> Value { view.state.rounds_left }
    /// The floated companies in the title's `operating_order`, after the minors that it leaves out.
    "round.operating_order" round_operating_order() -> [CompanyId] { view.operating_order() }
    /// The next player clockwise.
    "left_of" left_of(player: PlayerId) -> PlayerId { view.left_of(player) }
    /// The next player the other way.
    "right_of" right_of(player: PlayerId) -> PlayerId { view.right_of(player) }
    /// The players clockwise, beginning with this one.
    "seats_from" seats_from(player: PlayerId) -> [PlayerId] {
        std::iter::once(player).chain(view.seats_after(player).filter(move |&other| other != player))
    }
    /// The title's `auction`.
    "auction.style" auction_style() -> AuctionStyle { view.rules.settings.auction }
    /// The title's `free_private_open`.
    "auction.free_private_open" auction_free_private_open() -> bool {
        view.rules.settings.free_private_open.get(view, &Scope::EMPTY)
    }
    /// The privates that have yet to be sold.
    "auction.lots" auction_lots() -> {PrivateId} { view.lots() }
    /// The players whose bids stand on a private, from the lowest bid up.
    ".bidders" private_bidders(private: PrivateId) -> [PlayerId] {
        let mut bids: Vec<_> = view.bids_on(private).collect();
        bids.sort_by_key(|bid| bid.price);
        bids.into_iter().map(|bid| bid.player)
    }
    /// The top bid on a private, or 0.
    ".top_bid" private_top_bid(private: PrivateId) -> Money { view.top_bid(private).map(|bid| bid.price) }
    /// The title's `bid_raise` for a private.
    ".bid_raise" private_bid_raise(private: PrivateId) -> Money { view.bid_raise(private) }
    /// How many cards are left in the deck of a draft.
    "auction.cards" auction_cards() -> Value { view.state.deck.len() as Value }
    /// The privates among them, from the top.
    "auction.undrafted" auction_undrafted() -> [PrivateId] { view.state.deck.iter().filter_map(|card| card.private()) }
    /// The player with the top bid on the private, or `none`.
    ".top_bidder" private_top_bidder(private: PrivateId) -> PlayerId { view.top_bid(private).map(|bid| bid.player) }
    /// The private's face value, less what it has fallen in the auction.
    ".asking_price" private_asking_price(private: PrivateId) -> Money { view.asking_price(private) }
}

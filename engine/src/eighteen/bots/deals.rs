//! How a bot answers a proposal.

use crate::core::PlayerId;
use crate::eighteen::{Action, Move, View};
use crate::formula::Money;
use crate::ids::*;
use crate::vocabulary::Holder;

/// For how many rounds a bot expects a private to go on paying.
const ROUNDS_OF_INCOME: Money = 3;

/// Whether a bot in this player's seat would agree: to a deal that leaves him no poorer, or without which the game could
/// not go on, and to end a game that he is winning.
pub(super) fn agrees(view: View, player: PlayerId, deal: &Action) -> bool {
    if deal.play == Move::EndGame {
        return view.rules.player_ids().all(|other| view.worth(other) <= view.worth(player));
    }
    let Some((after, _)) = view.terms_of(deal) else { return false };
    let is_no_loss = stake(view.rules.view(&after), player) >= stake(view, player);
    is_no_loss || view.legal_actions().iter().all(|offer| !view.must_agree(&offer.action).is_empty())
}

/// What a player has, with all that belongs to the companies that he presides over.
fn stake(view: View, player: PlayerId) -> Money {
    let own_companies = view.companies().filter(|&company| view.president(company) == Some(player));
    let own = view.worth(player).saturating_add(income_to_come(view, Holder::Player(player)));
    own_companies.map(|company| assets(view, company)).fold(own, Money::saturating_add)
}

fn assets(view: View, company: CompanyId) -> Money {
    let holder = Holder::Company(company);
    let trains = view.trains(company).iter().map(|&train| view.train_cost(train));
    let privates = view.open_privates(holder).map(|private| view.private_cost(private));
    // Without a train it earns nothing until it has bought another.
    let idleness = view.next_train().filter(|_| view.trains(company).is_empty()).map_or(0, |it| view.train_cost(it));
    trains
        .chain(privates)
        .chain([income_to_come(view, holder), -idleness])
        .fold(view.cash(holder), Money::saturating_add)
}

fn income_to_come(view: View, holder: Holder) -> Money {
    let incomes = view.open_privates(holder).map(|private| view.private_income(private));
    incomes.fold(0, Money::saturating_add).saturating_mul(ROUNDS_OF_INCOME)
}

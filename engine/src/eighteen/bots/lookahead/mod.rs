//! The bot that looks ahead. It tries its moves on a position whose secrets have been dealt afresh, and takes the one
//! after which it leads by most. Where it finds none, the sensible bot decides.

mod further;

use super::appraisal::Appraiser;
use super::playing_on::Sandbox;
use super::{bidding, deals, legal_run, sensible};
use crate::core::{Dice, PlayerId};
use crate::eighteen::state::Laid;
use crate::eighteen::{Action, Decision, Game, Move, Offer, Rules, State, View};
use crate::formula::Money;
use crate::game::playtest::Bot;
use crate::ids::*;
use crate::vocabulary::{Actor, Bounds, Holder, MoveKind, Round};

/// A move must gain this much to be better than none. So moves that undo each other are not made by turns.
const MARGIN: f64 = 1.0;
/// What is taken off the gain of a move that is to be made only if every other is as bad.
const LAST_RESORT: f64 = 1e9;
/// While cash is short, a purchase for a hundred must gain this part more than one for nothing.
const SCARCITY_OF_CASH: f64 = 1.0;
/// What a point of the sensible bot's merit for a tile is worth. That stands for track which pays only later.
const WORTH_OF_MERIT: f64 = 0.6;
/// What a station is worth, as a part of its city's value, beyond what it earns now: it keeps the way open.
const WORTH_OF_A_FOOTHOLD: f64 = 1.0;
/// What a new train is worth beyond what it earns, as a part of its price: it brings the better ones nearer.
const WORTH_OF_PROGRESS: f64 = 0.6;
/// So many of the most promising tiles are tried.
const TILES: usize = 10;
/// And so many uses of the title's own actions, drawn by lot.
const OWN_ACTIONS_TRIED: usize = 16;
/// On how many deals a secret choice is tried.
const DEALS: u64 = 8;
/// After so many own actions in a row, no more is made that need not be.
const LONGEST_STREAK: usize = 12;

/// What the history of a game tells.
#[derive(Clone, Copy, Default)]
pub(super) struct Circumstances {
    may_propose_deals: bool,
    /// How many of the latest decisions are one actor's uses of the title's own actions.
    streak: usize,
    /// How many of them are passes.
    passes: usize,
}

impl Circumstances {
    pub(super) fn of(game: &Game) -> Self {
        let latest = game.history().iter().rev().filter(|played| !played.automatic).map(|played| &played.action);
        let is_own_use = |action: &&Action| Some(action.by) == game.acting() && action.play.using().is_some();
        Circumstances {
            // Whoever has said no once is not pestered.
            may_propose_deals: game.talks.declined.is_empty(),
            streak: latest.clone().take_while(is_own_use).count(),
            passes: latest.take_while(|action| action.play == Move::Pass).count(),
        }
    }
}

pub(super) fn choose(bot: &mut Bot, view: View, offers: &[Offer], circumstances: Circumstances) -> Option<Action> {
    let me = view.player_for(view.acting()?);
    let own: Vec<_> = offers.iter().filter(|offer| view.player_for(offer.action.by) == me).collect();
    let has_a_choice = own.len() > 1 || own.iter().any(|offer| matches!(offer.bounds, Some(Bounds::Price { .. })));
    if !has_a_choice || is_at_a_standstill(view, circumstances) {
        return None;
    }
    let seed = bot.dice.roll() << 1;
    let state = view.redealt(Some(me), seed);
    let mut search = Search::new(view.rules, &state, me, bot);
    let action = match view.question_is_secret() {
        true => search.best_in_secret(view, &own, seed),
        false => search.best(&own, circumstances),
    }?;
    match (action.by, &action.play) {
        (Actor::Company(company), Move::Run { .. }) => legal_run(view, company),
        _ => Some(action),
    }
}

/// Whether every bot waits for another to begin, so that the game would never get under way.
fn is_at_a_standstill(view: View, circumstances: Circumstances) -> bool {
    let none_operates = view.companies().all(|company| !view.company(company).floated);
    let is_in_no_turn = view.round() != Round::Stock && view.round() != Round::Operating;
    (is_in_no_turn && circumstances.passes >= 3 * view.rules.variant.players)
        || (none_operates && view.state.stock_rounds > 2)
}

/// Whether a player gains by a deal that another has proposed.
pub(super) fn agrees(bot: &mut Bot, view: View, player: PlayerId, deal: &Action) -> bool {
    let is_only_way_on = || view.legal_actions().iter().all(|offer| !view.must_agree(&offer.action).is_empty());
    if deal.play == Move::EndGame {
        return deals::agrees(view, player, deal);
    }
    let state = view.redealt(Some(player), 0);
    let is_fair = deals::agrees(view, player, deal);
    is_fair && Search::new(view.rules, &state, player, bot).would_gain(player, deal) || is_only_way_on()
}

struct Search<'a> {
    rules: &'a Rules,
    root: &'a State,
    me: PlayerId,
    appraiser: Appraiser<'a>,
    sandbox: Sandbox<'a>,
    dice: &'a mut Dice,
    /// The lead in the position as it stands.
    lead: f64,
}

/// A move that has been tried.
struct Tried {
    action: Action,
    /// What it adds to the lead.
    gain: f64,
    /// The position that it leads to, or none for a pass that changes nothing.
    after: Option<State>,
}

impl<'a> Search<'a> {
    fn new(rules: &'a Rules, root: &'a State, me: PlayerId, bot: &'a mut Bot) -> Self {
        let mut appraiser = Appraiser::new(rules.view(root), &mut bot.memory);
        let lead = appraiser.lead(rules.view(root), me, |_| false);
        Search { rules, root, me, appraiser, sandbox: Sandbox::new(rules), dice: &mut bot.dice, lead }
    }

    fn view(&self) -> View<'a> {
        self.rules.view(self.root)
    }

    fn best(&mut self, offers: &[&Offer], circumstances: Circumstances) -> Option<Action> {
        let view = self.view();
        let bid = bidding::best(view, &self.appraiser, offers, self.dice);
        if let Some((0.0.., bid)) = bid {
            return Some(bid);
        }
        let may_stop = offers.iter().any(|offer| self.is_no_move(&offer.action));
        let is_tired = may_stop && circumstances.streak >= LONGEST_STREAK;
        let mut actions = self.candidates(view, offers);
        actions.retain(|action| !(is_tired && action.play.kind() == MoveKind::Use));
        let mut tried: Vec<_> = actions.into_iter().filter_map(|action| self.try_move(action)).collect();
        self.look_past_sales(&mut tried);
        self.look_past_own_actions(&mut tried);
        self.look_to_end_of_turn(&mut tried);
        let rank = |tried: &Tried| self.rank(tried);
        let mut ranked: Vec<_> = tried.into_iter().map(|it| (rank(&it), it.action)).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut actions = ranked.into_iter().map(|(_, action)| action);
        actions.find(|action| self.is_agreeable(action, circumstances)).or(bid.map(|(_, bid)| bid))
    }

    /// A choice that others do not see is made for the best mean over several guesses at theirs.
    fn best_in_secret(&mut self, view: View, offers: &[&Offer], seed: u64) -> Option<Action> {
        let deals: Vec<_> = (0..DEALS).map(|deal| view.redealt(Some(self.me), seed.wrapping_add(deal))).collect();
        let actions = offers.iter().flat_map(|offer| at_prices(offer, 12)).take(8 * OWN_ACTIONS_TRIED);
        let mut total = |action: &Action| {
            let after: Option<Vec<_>> = deals.iter().map(|deal| self.sandbox.after(deal, action)).collect();
            Some(
                after?.iter().map(|state| self.appraiser.lead(self.rules.view(state), self.me, |_| false)).sum::<f64>(),
            )
        };
        let valued = actions.filter_map(|action| Some((total(&action)?, action)));
        valued.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, action)| action)
    }

    /// Whether a move only goes on to the next step, so that the position as it stands tells its worth.
    fn is_no_move(&self, action: &Action) -> bool {
        let view = self.view();
        let is_at_a_step = matches!(view.decision(), Decision::Step(_)) && view.protection_on_offer().is_none();
        is_at_a_step && matches!(action.play, Move::Pass | Move::Run { .. })
    }

    /// The moves that are worth trying.
    fn candidates(&mut self, view: View, offers: &[&Offer]) -> Vec<Action> {
        let to_start = self.company_to_start(view, offers);
        let (mut actions, mut lays, mut uses) = (Vec::new(), Vec::new(), Vec::new());
        for offer in offers {
            match offer.action.play {
                Move::Bid { .. } | Move::Keep { .. } => {}
                Move::Start { company, .. } if Some(company) != to_start => {}
                Move::Lay { hex, tile, rotation, .. } => {
                    lays.push((
                        sensible::laying(view, hex, Laid { tile, rotation }) + self.dice.below(4),
                        &offer.action,
                    ));
                }
                // In an open auction, there is no need to bid more than the least.
                Move::Use { .. } if view.decision().is_question() => uses.extend(at_prices(offer, 1)),
                Move::Use { .. } => uses.extend(at_prices(offer, 3)),
                _ => actions.extend(at_prices(offer, 4)),
            }
        }
        lays.sort_by_key(|&(merit, _)| -merit);
        actions.extend(lays.into_iter().take(TILES).map(|(_, action)| action.clone()));
        uses.sort_by_cached_key(|_| self.dice.roll());
        actions.extend(uses.into_iter().take(OWN_ACTIONS_TRIED));
        actions
    }

    /// Of the companies that could be started, one with rich stops near its home.
    fn company_to_start(&mut self, view: View, offers: &[&Offer]) -> Option<CompanyId> {
        let start =
            |offer: &&Offer| if let Move::Start { company, .. } = offer.action.play { Some(company) } else { None };
        let mut companies: Vec<_> = offers.iter().filter_map(start).collect();
        companies.dedup();
        companies
            .into_iter()
            .max_by_key(|&it| view.rules.companies[it].home.map_or(0, |home| riches(view, home)) + self.dice.below(60))
    }

    fn try_move(&mut self, action: Action) -> Option<Tried> {
        if self.is_no_move(&action) {
            return Some(Tried { action, gain: MARGIN, after: None });
        } else if action.play == Move::Bankrupt {
            return Some(Tried { action, gain: -LAST_RESORT / 2.0, after: None });
        }
        let after = self.sandbox.after(self.root, &action)?;
        let gain =
            self.gain_in(&after, &action) + self.gain_from_building(&after, &action) + self.gain_from_progress(&action);
        Some(Tried { action, gain, after: Some(after) })
    }

    fn gain_in(&mut self, state: &State, action: &Action) -> f64 {
        let view = self.view();
        let is_own = |company| view.operating().map_or(view.president(company) == Some(self.me), |it| it == company);
        let is_affected = |company| action.play.kind() == MoveKind::Use && is_own(company);
        self.appraiser.lead(self.rules.view(state), self.me, is_affected) - self.lead
    }

    fn gain_from_progress(&self, action: &Action) -> f64 {
        let Move::BuyTrain { source: Holder::Bank, price, .. } = action.play else { return 0.0 };
        let is_paid_by_the_company = price <= self.view().cash(action.by.into());
        if is_paid_by_the_company { WORTH_OF_PROGRESS * price as f64 } else { 0.0 }
    }

    /// A tile or a station outlasts the trains, so it is judged with one more than the company has.
    fn gain_from_building(&mut self, after: &State, action: &Action) -> f64 {
        let view = self.view();
        let for_later = match action.play {
            Move::Lay { hex, tile, rotation, .. } => {
                WORTH_OF_MERIT * sensible::laying(view, hex, Laid { tile, rotation }) as f64
            }
            Move::Station { hex, .. } if view.decision().is_question() => riches(view, hex) as f64,
            Move::Station { hex, stop, .. } => {
                WORTH_OF_A_FOOTHOLD * view.stop_value(&view.stops(hex)[usize::from(stop)], None) as f64
            }
            _ => return 0.0,
        };
        let Some(company) = view.operating() else { return for_later };
        let mut revenue_in = |state: &State| {
            let mut state = state.clone();
            let trains = &mut state.companies[company].trains;
            trains.extend(view.next_train().filter(|_| trains.len() < 2));
            self.appraiser.revenue(self.rules.view(&state), company) as f64
        };
        let rise = revenue_in(after) - revenue_in(self.root);
        rise * self.appraiser.worth_of_revenue(view, self.me, company) + for_later
    }

    /// Of several purchases that gain, the one comes first that gains most for its price.
    fn rank(&self, tried: &Tried) -> f64 {
        let (view, buyer) = (self.view(), tried.action.by);
        let is_investment = matches!(tried.action.play.kind(), MoveKind::Buy | MoveKind::Start) && tried.gain > MARGIN;
        let Some(after) = tried.after.as_ref().filter(|_| is_investment) else { return tried.gain };
        let (cash, room) =
            (view.cash(buyer.into()), view.certificate_limit(self.me) - view.certificates(self.me, true));
        let cost = (cash - self.rules.view(after).cash(buyer.into())).max(0);
        let is_short_of_cash = cash < room.saturating_mul(cost);
        let dearness = if is_short_of_cash { SCARCITY_OF_CASH * cost as f64 / 100.0 } else { 0.0 };
        MARGIN + (tried.gain - MARGIN) / (1.0 + dearness)
    }

    /// Whether a move needs nobody's consent, or would get that of any kind of bot.
    fn is_agreeable(&mut self, action: &Action, circumstances: Circumstances) -> bool {
        let view = self.view();
        view.must_agree(action).into_iter().all(|other| {
            circumstances.may_propose_deals && deals::agrees(view, other, action) && self.would_gain(other, action)
        })
    }

    fn would_gain(&mut self, player: PlayerId, deal: &Action) -> bool {
        let Some((after, _)) = self.view().terms_of(deal) else { return false };
        let mut lead_in = |state| self.appraiser.lead(self.rules.view(state), player, |_| false);
        lead_in(&after) >= lead_in(self.root)
    }
}

/// What the stops near a hex are worth, the nearest counting most.
fn riches(view: View, home: HexId) -> Money {
    let value = |(hex, _)| {
        let distance = view.rules.map.distance(home, hex, view.rules.settings.orientation);
        let stops = view.stops(hex).iter().filter(|_| distance <= 3);
        stops.map(|stop| view.stop_value(stop, None).max(10)).max().unwrap_or(0) / Money::from(distance.max(1))
    };
    view.rules.hexes.in_play().map(value).sum()
}

/// An offer's action at up to so many prices. They lie closer together toward the lowest.
fn at_prices(offer: &Offer, count: Money) -> Vec<Action> {
    let Some(Bounds::Price { min, max, step }) = offer.bounds.clone().filter(|_| count > 1) else {
        return vec![offer.action.clone()];
    };
    let price = |place: Money| min + (max - min) / step * place * place / ((count - 1) * (count - 1)) * step;
    let mut prices: Vec<_> = (0..count).map(price).collect();
    prices.dedup();
    let at_price = |price| {
        let mut action = offer.action.clone();
        action.play.price_mut().into_iter().for_each(|named| *named = price);
        action
    };
    prices.into_iter().map(at_price).collect()
}

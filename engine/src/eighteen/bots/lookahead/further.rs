//! Looking beyond a move whose worth does not show at once.

use super::{LAST_RESORT, MARGIN, Search, Tried};
use crate::eighteen::state::CompanyState;
use crate::eighteen::{Move, Offer, Rules, State};
use crate::vocabulary::{MoveKind, Round};

/// What a sale must gain, with the purchase that it makes possible.
const MARGIN_OF_A_SALE: f64 = 5.0;
/// For how many operating rounds a game is played on, to see what one of the title's own actions leads to.
const ROUNDS_PLAYED_ON: u32 = 3;
/// So many of the most promising sales are looked into.
const SALES: usize = 4;
/// And so many uses of the title's own actions.
const OWN_ACTIONS: usize = 3;

/// What time alone adds to a player's lead, and to what he has.
#[derive(Clone, Copy)]
struct Drift {
    lead: f64,
    value: f64,
}

impl Search<'_> {
    /// The best purchase that could follow a move in the same turn, if any gains more than the move alone.
    fn purchase_after(&mut self, state: &State, tried: &Tried) -> Option<(f64, State)> {
        let view = self.rules.view(state);
        if view.acting() != self.view().acting() {
            return None;
        }
        let offers = view.legal_moves_of(&[MoveKind::Start, MoveKind::Buy, MoveKind::BuyTrain]);
        let needs_no_deal = |offer: &&Offer| offer.bounds.is_none() && view.must_agree(&offer.action).is_empty();
        let purchases = self.candidates(view, &offers.iter().filter(needs_no_deal).collect::<Vec<_>>());
        let valued = purchases.iter().filter_map(|purchase| {
            let after = self.sandbox.after(state, purchase)?;
            Some((self.gain_in(&after, &tried.action), after))
        });
        valued.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|&(gain, _)| gain > tried.gain)
    }

    /// A sale that need not be made is judged together with the purchase that it pays for.
    pub(super) fn look_past_sales(&mut self, tried: &mut [Tried]) {
        if self.view().round() != Round::Stock {
            return;
        }
        let is_sale = |it: &Tried| it.action.play.kind() == MoveKind::Sell;
        let without_a_sale = tried.iter().filter(|it| !is_sale(it)).map(|it| it.gain).fold(0.0, f64::max);
        let mut sales: Vec<_> = tried.iter_mut().filter(|it| is_sale(it)).collect();
        sales.sort_by(|a, b| b.gain.total_cmp(&a.gain));
        for (place, sale) in sales.into_iter().enumerate() {
            let with_purchase =
                sale.after.as_ref().filter(|_| place < SALES).and_then(|it| self.purchase_after(it, sale));
            let gain = with_purchase.map_or(sale.gain, |(gain, _)| gain) - MARGIN_OF_A_SALE;
            sale.gain = if gain > without_a_sale { gain } else { sale.gain.min(0.0) - MARGIN_OF_A_SALE };
        }
    }

    /// The title's own actions can bring or cost anything later on, so the game is played on with them and without.
    pub(super) fn look_past_own_actions(&mut self, tried: &mut Vec<Tried>) {
        let is_use = |it: &Tried| it.action.play.kind() == MoveKind::Use;
        if !tried.iter().any(is_use) || self.view().round() == Round::Auction {
            return;
        }
        let (mut uses, mut others): (Vec<_>, Vec<_>) = std::mem::take(tried).into_iter().partition(is_use);
        others.sort_by(|a, b| b.gain.total_cmp(&a.gain));
        uses.sort_by(|a, b| b.gain.total_cmp(&a.gain));
        // The best use of each action comes before the second best of any.
        let mut seen = Vec::new();
        uses.sort_by_cached_key(|it| {
            seen.push(it.action.play.using());
            seen.iter().filter(|&&action| action == it.action.play.using()).count()
        });
        uses.truncate(OWN_ACTIONS);
        let usual = others.first().and_then(|it| it.after.as_ref()).unwrap_or(self.root);
        let mut usual_drift = None;
        for own in &mut uses {
            let Some(after) = own.after.take() else { continue };
            let is_a_payment = differ_only_in_cash(self.rules, &after, self.root);
            let is_a_loss = is_a_payment && self.value_in(&after) < self.value_in(self.root);
            if !self.view().decision().is_question() && (is_a_loss || self.makes_no_difference(&after, own)) {
                own.gain -= LAST_RESORT;
                continue;
            }
            // Playing on tells nothing more of a payment. Nor does it do justice to a new company, which would not build.
            let shows_at_once = is_a_payment || differ_in_companies(&after, usual);
            let (gain, after) = self.purchase_after(&after, own).unwrap_or((own.gain, after));
            let drifts = if shows_at_once {
                None
            } else {
                self.drift(&after).zip(*usual_drift.get_or_insert_with(|| self.drift(usual)))
            };
            let (in_lead, in_value) =
                drifts.map_or((0.0, 0.0), |(drift, usual)| (drift.lead - usual.lead, drift.value - usual.value));
            let own_gain = self.value_in(&after) - self.value_in(usual) + in_value;
            // To harm oneself is no way to win, even if it harms the others more.
            own.gain = if own_gain < 0.0 { gain - LAST_RESORT } else { gain + in_lead - MARGIN };
        }
        *tried = others.into_iter().chain(uses).collect();
    }

    /// Whether a position is as good as the present one: now, for the next purchase, and in the rounds to come.
    fn makes_no_difference(&mut self, after: &State, own: &Tried) -> bool {
        let states = [after, self.root];
        let are_equal = |[one, other]: [Option<f64>; 2]| one == other;
        are_equal(states.map(|state| Some(self.value_in(state))))
            && are_equal(states.map(|state| self.purchase_after(state, own).map(|(gain, _)| gain)))
            && are_equal(states.map(|state| self.drift(state).map(|drift| drift.lead)))
    }

    fn value_in(&mut self, state: &State) -> f64 {
        self.appraiser.value(self.rules.view(state), self.me, |_| true)
    }

    /// What a company spends on trains, or the lack of one, may cost it dear before its turn is over.
    pub(super) fn look_to_end_of_turn(&mut self, tried: &mut [Tried]) {
        let view = self.view();
        let Some(company) = view.operating().filter(|_| view.step_allows(MoveKind::BuyTrain)) else { return };
        let mut change = |state: &State| {
            let later = self.sandbox.after_turn_of(state, company)?;
            let mut lead_in = |state| self.appraiser.lead(self.rules.view(state), self.me, |_| false);
            Some(lead_in(&later) - lead_in(state))
        };
        let may_pass = tried.iter().any(|it| it.action.play == Move::Pass);
        let Some(usual) = may_pass.then(|| change(self.root)).flatten() else { return };
        for purchase in tried.iter_mut().filter(|it| it.action.play.kind() == MoveKind::BuyTrain) {
            purchase.gain += purchase.after.as_ref().and_then(&mut change).map_or(0.0, |change| change - usual);
        }
    }

    /// What a player gains over the next rounds, if nobody does more than he must.
    fn drift(&mut self, state: &State) -> Option<Drift> {
        self.sandbox.forget_runs_of(self.view().operating());
        let later = self.sandbox.at_operating_round(state, self.root.operating_rounds + ROUNDS_PLAYED_ON)?;
        let [now, later] = [state, &later].map(|state| {
            let view = self.rules.view(state);
            (self.appraiser.lead(view, self.me, |_| false), self.appraiser.value(view, self.me, |_| false))
        });
        Some(Drift { lead: later.0 - now.0, value: later.1 - now.1 })
    }
}

fn differ_only_in_cash(rules: &Rules, one: &State, other: &State) -> bool {
    let but_for_cash = |company: &CompanyState| CompanyState { cash: 0, ..*company };
    let companies = [one, other].map(|state| state.companies.rows().iter().map(but_for_cash));
    let [these, those] = companies;
    these.eq(those)
        && one.variables[..rules.remembered] == other.variables[..rules.remembered]
        && (&one.privates, &one.hexes, &one.stations, &one.markers)
            == (&other.privates, &other.hexes, &other.stations, &other.markers)
}

fn differ_in_companies(one: &State, other: &State) -> bool {
    let mut pairs = one.companies.rows().iter().zip(other.companies.rows());
    pairs.any(|(this, that)| (this.president, this.floated) != (that.president, that.floated))
}

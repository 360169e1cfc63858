//! Deals: moves that other players must agree to.
//!
//! The rules know only deals that have been agreed, and so do histories, examples and records. The asking is done here,
//! between the players and the rules.

use serde::{Deserialize, Serialize};

use crate::core::{PlayerId, Refusal};
use crate::formula::Money;
use crate::game::{ActionOf, GameOf, Mechanics, OfferOf};
use crate::vocabulary::{Actor, Bounds, Rule};

/// A deal that waits for an answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Proposal<M> {
    /// The move that is made if all agree.
    pub action: ActionOf<M>,
    /// The player who proposed it.
    pub by: PlayerId,
    /// The players who have yet to agree. Any of them can answer first.
    pub waiting_for: Vec<PlayerId>,
}

/// A family's moves that have to do with agreement.
#[doc(hidden)]
pub struct DealMoves<M> {
    pub accept: M,
    pub decline: M,
    pub end_game: M,
}

/// What has been proposed since the last move.
#[derive(Clone, Debug)]
pub(crate) struct Talks<M> {
    pub(crate) proposal: Option<Proposal<M>>,
    /// These can be proposed again only at a higher price, so that nobody can hold up the game.
    pub(crate) declined: Vec<ActionOf<M>>,
}

impl<M> Default for Talks<M> {
    fn default() -> Self {
        Talks { proposal: None, declined: Vec::new() }
    }
}

fn no_proposal() -> Refusal {
    Refusal::new("no_proposal", "No deal is waiting for an answer.")
}

impl<R: Mechanics> GameOf<R> {
    /// The other players who must agree to a legal action before it is made.
    pub fn must_agree(&self, action: &ActionOf<R::Move>) -> Vec<PlayerId> {
        self.rules().must_agree(self.state(), action)
    }

    /// The deal that waits for an answer. Until it has one, no other move can be made.
    pub fn proposal(&self) -> Option<&Proposal<R::Move>> {
        self.talks.proposal.as_ref()
    }

    /// Agrees to the proposal. Once everybody has, the move is made; this gives what then happened.
    pub fn accept(&mut self, player: PlayerId) -> Result<&[R::Event], Refusal> {
        let play = R::DEAL_MOVES.ok_or_else(no_proposal)?.accept;
        self.put_forward(ActionOf { by: Actor::Player(player), play })
    }

    /// Turns the proposal down or, for the player who made it, takes it back. Play goes on as it was before.
    pub fn decline(&mut self, player: PlayerId) -> Result<(), Refusal> {
        let play = R::DEAL_MOVES.ok_or_else(no_proposal)?.decline;
        self.put_forward(ActionOf { by: Actor::Player(player), play }).map(drop)
    }

    /// Answers the proposal, proposes a deal, or makes a move that needs nobody's agreement.
    pub(crate) fn put_forward(&mut self, action: ActionOf<R::Move>) -> Result<&[R::Event], Refusal> {
        self.check_talks(&action)?;
        let by = self.decider(action.by);
        if let Some(proposal) = self.talks.proposal.clone() {
            let agrees = R::DEAL_MOVES.is_some_and(|moves| action.play == moves.accept);
            return if agrees { self.note_agreement(proposal, by) } else { Ok(self.note_refusal(proposal, by)) };
        }
        let waiting_for = self.must_agree(&action);
        if waiting_for.is_empty() {
            return self.apply_agreed(action);
        }
        self.rules().check(self.state(), &action)?;
        (self.talks.proposal, self.notice) = (Some(Proposal { action, by, waiting_for }), None);
        Ok(&[])
    }

    fn note_agreement(&mut self, mut proposal: Proposal<R::Move>, player: PlayerId) -> Result<&[R::Event], Refusal> {
        proposal.waiting_for.retain(|&other| other != player);
        if proposal.waiting_for.is_empty() {
            return self.apply_agreed(proposal.action);
        }
        self.talks.proposal = Some(proposal);
        Ok(&[])
    }

    fn note_refusal(&mut self, proposal: Proposal<R::Move>, player: PlayerId) -> &[R::Event] {
        let verb = if player == proposal.by { "has taken back the proposal" } else { "has declined" };
        self.notice = Some(format!("{} {verb}.", self.player_name(player)));
        self.talks.proposal = None;
        if player != proposal.by {
            self.talks.declined.push(proposal.action);
        }
        &[]
    }

    /// Puts a proposal that was saved before the players again, if it can still be made.
    pub(crate) fn resume_talks(&mut self, saved: Proposal<R::Move>) {
        let mut waiting_for = self.must_agree(&saved.action);
        if saved.waiting_for.iter().any(|player| waiting_for.contains(player)) {
            waiting_for.retain(|player| saved.waiting_for.contains(player));
        }
        let stands = !waiting_for.is_empty() && self.check(&saved.action).is_ok();
        let by = self.decider(saved.action.by);
        self.talks.proposal = stands.then_some(Proposal { action: saved.action, by, waiting_for });
    }

    pub(crate) fn is_answer(action: &ActionOf<R::Move>) -> bool {
        R::DEAL_MOVES.is_some_and(|moves| action.play == moves.accept || action.play == moves.decline)
    }

    pub(crate) fn asked_to_agree(&self) -> Option<PlayerId> {
        self.proposal()?.waiting_for.first().copied()
    }

    /// The answers that can be given, if a deal is proposed.
    pub(crate) fn answers_on_offer(&self) -> Option<Vec<OfferOf<R::Move>>> {
        let (proposal, moves) = (self.proposal()?, R::DEAL_MOVES?);
        let offer = |player, play: &R::Move| OfferOf {
            action: ActionOf { by: Actor::Player(player), play: play.clone() },
            bounds: None,
        };
        let answers = proposal.waiting_for.iter().flat_map(|&it| [offer(it, &moves.accept), offer(it, &moves.decline)]);
        Some(answers.chain([offer(proposal.by, &moves.decline)]).collect())
    }

    /// Refuses an action that does not fit what has been proposed or declined.
    pub(crate) fn check_talks(&self, action: &ActionOf<R::Move>) -> Result<(), Refusal> {
        match (self.answers_on_offer(), Self::is_answer(action)) {
            (Some(answers), true) if answers.iter().any(|answer| answer.action == *action) => Ok(()),
            (Some(_), true) => Err(Refusal::new(Rule::NotYourTurn.word(), "That player is not being asked.")),
            (Some(_), false) => Err(Refusal::new(Rule::DecideFirst.word(), "A proposal must be answered first.")),
            (None, true) => Err(no_proposal()),
            (None, false) if self.is_barred(action) => {
                Err(Refusal::new("declined", "That has been declined. It can be proposed again at a higher price."))
            }
            (None, false) => Ok(()),
        }
    }

    fn is_barred(&self, action: &ActionOf<R::Move>) -> bool {
        let is_no_better = self.highest_declined(action).is_some_and(|declined| price_of::<R>(action) <= declined);
        is_no_better && self.has_other_move()
    }

    fn has_other_move(&self) -> bool {
        self.rules().legal_actions(self.state()).iter().any(|offer| self.still_open(offer).is_some())
    }

    /// The offers without what has been declined. If that were all of them the game could not go on, so then they stay.
    pub(crate) fn without_declined(&self, offers: Vec<OfferOf<R::Move>>) -> Vec<OfferOf<R::Move>> {
        if self.talks.declined.is_empty() {
            return offers;
        }
        let open: Vec<_> = offers.iter().filter_map(|offer| self.still_open(offer)).collect();
        if open.is_empty() { offers } else { open }
    }

    /// The part of an offer that is dearer than anything of its kind that has been declined.
    fn still_open(&self, offer: &OfferOf<R::Move>) -> Option<OfferOf<R::Move>> {
        let declined = self.highest_declined(&offer.action).filter(|&it| it >= price_of::<R>(&offer.action));
        let Some(declined) = declined else { return Some(offer.clone()) };
        let Some(Bounds::Price { min, max, step }) = offer.bounds else { return None };
        let min = min + ((declined - min) / step + 1) * step;
        let bounds = (min < max).then_some(Bounds::Price { min, max, step });
        (min <= max).then(|| OfferOf { action: at_price::<R>(&offer.action, min), bounds })
    }

    /// The highest price at which this deal has been declined. A deal that names no price has the price 0.
    fn highest_declined(&self, action: &ActionOf<R::Move>) -> Option<Money> {
        let same_deal = self.talks.declined.iter().filter(|it| at_price::<R>(it, 0) == at_price::<R>(action, 0));
        same_deal.map(price_of::<R>).max()
    }
}

fn price_of<R: Mechanics>(action: &ActionOf<R::Move>) -> Money {
    R::price(&mut action.play.clone()).map_or(0, |price| *price)
}

fn at_price<R: Mechanics>(action: &ActionOf<R::Move>, price: Money) -> ActionOf<R::Move> {
    let mut action = action.clone();
    if let Some(named) = R::price(&mut action.play) {
        *named = price;
    }
    action
}

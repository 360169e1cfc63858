//! How far the round and the turn have come. With the rest of a snapshot, that settles what can be done.

use crate::core::{PlayerId, shown};
use crate::eighteen::flow::Frame;
use crate::eighteen::state::{Deed, Turn};
use crate::eighteen::{Action, Move, View};
use crate::formula::{Money, Value};
use crate::game::Proposal;
use crate::ids::*;
use crate::vocabulary::{Actor, Holder, MoveKind, Route};

shown! {
    /// How far the round and the turn have come.
    Progress {
        /// The operating rounds of this set that have yet to begin.
        rounds_left: Value,
        /// Each round that has begun, with how often it has.
        rounds_begun: Vec<(RoundId, Value)>,
        /// Whether the bank has ever run out.
        bank_broken: bool,
        /// Those who have one turn each in this round, in order.
        order: Vec<Actor>,
        /// How many of those turns have begun.
        turns_begun: u8,
        /// How many turns in a row have been passed.
        passes: u8,
        /// The players in the order in which they passed.
        passing_order: Vec<PlayerId>,
        turn: TurnSnapshot,
        /// All that has been begun and is not finished, the most urgent first.
        waiting: Vec<Waiting>,
        /// The title's own actions that have been used.
        used_actions: Vec<ActionId>,
        /// The deal that waits for an answer.
        proposal: Option<Proposal<Move>>,
        /// The deals that have been declined since the last move.
        declined: Vec<Action>,
    }

    /// A turn as far as it has come.
    TurnSnapshot {
        by: Actor,
        /// The place of its step among its steps, from 0, unless it has none.
        place: Option<u8>,
        moves: Vec<MoveSnapshot>,
        /// The routes that it has run.
        routes: Vec<Route>,
        /// What they earned, until that is shared out.
        revenue: Money,
        shared_out: bool,
        /// The player who last protected a price in it.
        protector: Option<PlayerId>,
    }

    /// What the rules remember of a move in this turn.
    MoveSnapshot {
        kind: MoveKind,
        /// The title's own action that it was made with. Of a secret one, no more is told.
        using: Option<ActionId>,
        company: Option<CompanyId>,
        source: Option<Holder>,
        hex: Option<HexId>,
        tile: Option<TileId>,
        upgrade: bool,
        /// Whether it came on top of the turn's own moves.
        extra: bool,
        by_president: bool,
        /// The price of each share of a sale, or the revenue of a run.
        amount: Money,
    }
}

/// Something that has been begun and is not finished.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Waiting {
    /// Extra turns are being taken. `companies` have yet to have theirs, and `interrupted` then goes on.
    #[non_exhaustive]
    ExtraTurns { kind: ExtraTurnId, companies: Vec<CompanyId>, interrupted: TurnSnapshot },
    /// A sale whose price has yet to fall, or to be protected.
    #[non_exhaustive]
    Sale { company: CompanyId, seller: PlayerId, shares: u8, president: Option<PlayerId> },
    /// The effects of a `rule` have paused. `memory` is their place and their variables, as numbers that are only for
    /// comparing. It is empty where it could hold a secret.
    #[non_exhaustive]
    Effects { rule: String, asked: Option<Actor>, memory: Vec<Value> },
    /// Some company is over the train limit.
    Discards,
    /// Some station waits for its city.
    City,
    /// Actions have been put before their user.
    #[non_exhaustive]
    Offers { actions: Vec<ActionId>, may_pass: bool },
    /// A player must start a company that came with a private.
    #[non_exhaustive]
    Start { player: PlayerId, company: CompanyId },
}

impl View<'_> {
    /// What has been proposed is no part of a state, and is left for the game to add.
    pub(super) fn progress(&self) -> Progress {
        let (rules, state) = (self.rules, self.state);
        let rounds = rules.rounds.in_play().map(|(id, _)| (id, self.times_begun(id)));
        Progress {
            rounds_left: state.rounds_left,
            rounds_begun: rounds.filter(|&(_, times)| times > 0).collect(),
            bank_broken: state.bank_broken,
            order: state.order.to_vec(),
            turns_begun: state.turns_begun,
            passes: state.passes,
            passing_order: state.passing_order.to_vec(),
            turn: self.turn_snapshot(&state.turn),
            waiting: state.agenda.top_down().map(|frame| self.waiting(frame)).collect(),
            used_actions: rules.actions.in_play().map(|(id, _)| id).filter(|&id| self.action_used(id)).collect(),
            proposal: None,
            declined: Vec::new(),
        }
    }

    fn turn_snapshot(&self, turn: &Turn) -> TurnSnapshot {
        let told = |deed: &Deed| {
            let is_secret = deed.using.is_some_and(|action| self.rules.actions[action].secret);
            let Deed { kind, using, company, source, hex, tile, upgrade, extra, by_president, amount, .. } =
                if is_secret { Deed { kind: deed.kind, using: deed.using, ..Deed::default() } } else { *deed };
            MoveSnapshot { kind, using, company, source, hex, tile, upgrade, extra, by_president, amount }
        };
        TurnSnapshot {
            by: turn.actor,
            place: (!turn.is_empty()).then_some(turn.step),
            moves: turn.deeds.iter().map(told).collect(),
            routes: turn.run.as_deref().unwrap_or_default().to_vec(),
            revenue: turn.revenue,
            shared_out: turn.shared_out,
            protector: turn.protector,
        }
    }

    fn waiting(&self, frame: &Frame) -> Waiting {
        let effects = |(rule, asked, memory): (String, Option<Actor>, Vec<Value>)| Waiting::Effects {
            rule,
            asked,
            memory: if self.has_secrets() { Vec::new() } else { memory },
        };
        match frame {
            Frame::ExtraTurns(extra) => Waiting::ExtraTurns {
                kind: extra.kind,
                companies: extra.waiting.clone(),
                interrupted: self.turn_snapshot(&extra.interrupted),
            },
            Frame::Sale(it) => {
                Waiting::Sale { company: it.company, seller: it.seller, shares: it.shares, president: it.president }
            }
            Frame::Script(script) => effects(script.outline(self.rules)),
            Frame::Triggers(later) => effects(later.outline()),
            Frame::Discards => Waiting::Discards,
            Frame::City => Waiting::City,
            Frame::Offers(offers) => Waiting::Offers { actions: offers.actions.to_vec(), may_pass: offers.may_pass },
            &Frame::Start(player, company) => Waiting::Start { player, company },
        }
    }
}

//! Who must agree to a move: any other player from whom it takes something, or from a company that he presides over.

use crate::core::PlayerId;
use crate::eighteen::flow::Source;
use crate::eighteen::play::Play;
use crate::eighteen::{Action, Event, Move, State, View};
use crate::formula::{NONE, Scope};
use crate::vocabulary::{Actor, Holder};

impl View<'_> {
    /// The player who decides for an actor. The moves of a company with no president fall to the priority deal.
    pub(crate) fn player_for(&self, actor: Actor) -> PlayerId {
        match actor {
            Actor::Player(player) => player,
            Actor::Company(company) => self.president(company).unwrap_or(self.state.priority),
        }
    }

    /// The other players who must agree to a legal action, in the order of the set-up.
    pub fn must_agree(&self, action: &Action) -> Vec<PlayerId> {
        let givers: Vec<Holder> = match action.play {
            Move::EndGame => self.rules.player_ids().filter(|&it| !self.has_left(it)).map(Holder::Player).collect(),
            Move::BuyTrain { source: seller @ Holder::Company(_), .. } => vec![seller],
            Move::BuyPrivate { private, .. } => self.private_owner(private).into_iter().collect(),
            Move::Lay { .. } => self.givers_to_own_action(action).into_iter().chain(self.landlord(action)).collect(),
            _ => self.givers_to_own_action(action),
        };
        let mut players: Vec<_> = givers.into_iter().filter_map(Holder::actor).map(|it| self.player_for(it)).collect();
        players.retain(|&player| player != self.player_for(action.by));
        players.sort_unstable();
        players.dedup();
        players
    }

    /// The player whom the title's `lay_needs_consent_of` names for a lay.
    fn landlord(&self, lay: &Action) -> Option<Holder> {
        let (setting, mut scope) = (&self.rules.settings.lay_needs_consent_of, Scope::EMPTY);
        let is_set = setting.constant() != Some(NONE);
        is_set.then(|| self.judge(self.decision(), lay, &mut scope).ok())??;
        setting.get(*self, &scope).map(Holder::Player)
    }

    /// Those from whom the effects of one of the title's own actions take cash, shares, a private, a station or a train.
    fn givers_to_own_action(&self, action: &Action) -> Vec<Holder> {
        let own_action = action.play.using().map(|using| &self.rules.actions[using]);
        if !own_action.is_some_and(|it| it.needs_consent && !it.effects.is_empty()) {
            return Vec::new();
        }
        let giver = |event: Event| match event {
            Event::Paid { from, .. } | Event::SharesMoved { from, .. } | Event::CertificateMoved { from, .. } => {
                Some(from)
            }
            Event::StationMoved { company, .. }
            | Event::StationHandedOver { company, .. }
            | Event::StationRemoved { company, neutral: false, .. } => Some(Holder::Company(company)),
            // A train that leaves the game has rusted, which nobody can decline.
            Event::TrainMoved { from, to: Some(_), .. } => Some(from),
            Event::PrivateMoved { private, .. } | Event::PrivateClosed { private } => self.private_owner(private),
            _ => None,
        };
        let events = self.terms_of(action).map(|(_, events)| events).unwrap_or_default();
        events.into_iter().filter_map(giver).collect()
    }

    /// The position after a deal itself, with what happened, if it is legal. No trigger runs and play does not go on.
    /// Of one of the title's own actions only the effects are done: its tile, station and cost are no part of a deal.
    pub(crate) fn terms_of(&self, action: &Action) -> Option<(State, Vec<Event>)> {
        let (decision, mut scope) = (self.decision(), Scope::EMPTY);
        let terms = self.judge(decision, action, &mut scope).ok()?;
        let (mut state, mut events) = (self.state.clone(), Vec::new());
        let mut play = Play { fires_triggers: false, ..Play::new(self.rules, &mut state, &mut events) };
        match action.play.using() {
            Some(using) => play.do_effects(Source::Action(using), &scope),
            None => play.carry_out(decision, action, &terms, &scope),
        }
        Some((state, events))
    }
}

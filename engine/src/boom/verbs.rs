//! The built-in effects. Each is for the `player` in question, and one whose argument is `none` does nothing.

use super::Event;
use super::play::Play;
use crate::formula::{Scope, Value, Var, verbs};
use crate::ids::*;
use crate::{PlayerId, Rule, limits};

verbs! { Perform "BoomVerb" |play, scope|
    /// The player gains resources or points.
    Gain "gain NUMBER RESOURCE" (amount: Value, resource: ResourceId) { play.gain(player(play, scope)?, resource, amount) }
    /// He gives some up. A move that would spend more than he has is refused.
    Spend "spend NUMBER RESOURCE" (amount: Value, resource: ResourceId) { play.spend(player(play, scope)?, resource, amount) }
    /// His income track rises one level, unless it is at its end.
    RaiseIncome "raise income RESOURCE" (resource: ResourceId) {
        let player = player(play, scope)?;
        if usize::from(play.view().level(player, resource)) < play.rules.resources[resource].income.len() {
            play.stock(player, resource).raised += 1;
            play.log(Event::IncomeRaised { player, resource, level: play.view().level(player, resource) });
        }
    }
    /// He gets a resource tile, to load on a train.
    TakeTile "take tile RESOURCE" (resource: ResourceId) {
        let player = player(play, scope)?;
        if play.stock(player, resource).tiles as usize >= limits::TRACK {
            play.fault(Rule::BadArithmetic);
        }
        play.stock(player, resource).tiles += 1;
        play.log(Event::TileTaken { player, resource });
    }
    /// After this move he must use an action, if he can. So an effect offers a choice.
    Require "require ACTION" (action: ActionId) {
        let player = player(play, scope)?;
        play.state.due.push((player, action));
    }
}

fn player(play: &Play, scope: &Scope) -> Option<PlayerId> {
    let player = scope.get::<PlayerId>(Var::Player).filter(|player| player.index() < play.state.players.len());
    if player.is_none() {
        play.fault(Rule::NoPlayer);
    }
    player
}

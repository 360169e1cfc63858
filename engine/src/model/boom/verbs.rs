//! The built-in effects. Each is for the `player` in question, and one whose argument is `none` does nothing.

use crate::formula::*;
use crate::ids::*;
use crate::model::*;

verbs! {
    Perform, BoomVerb, BoomInstruction {
        /// The player gains resources or points.
        Gain "gain NUMBER RESOURCE" (amount: Value, resource: ResourceId);
        /// He gives some up. A move that would spend more than he has is refused.
        Spend "spend NUMBER RESOURCE" (amount: Value, resource: ResourceId);
        /// His income track rises one level, unless it is at its end.
        RaiseIncome "raise income RESOURCE" (resource: ResourceId);
        /// He gets a resource tile, to load on a train.
        TakeTile "take tile RESOURCE" (resource: ResourceId);
        /// After this move he must use an action, if he can. So an effect offers a choice.
        Require "require ACTION" (action: ActionId);
    }
}

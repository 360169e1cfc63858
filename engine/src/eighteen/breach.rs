//! How a move breaks the rules, and how that is put into words.

use crate::core::{PlayerId, Refusal};
use crate::eighteen::Rules;
use crate::formula::{Money, Value};
use crate::ids::*;
use crate::model::Row;
use crate::vocabulary::eighteen::limits;
use crate::vocabulary::{Actor, Rule};

impl Rule {
    /// Whether a title can lift it with `despite`. The engine cannot do without the others.
    #[doc(hidden)]
    pub fn can_be_lifted(self) -> bool {
        (Rule::MustSell..=Rule::TrainLimit).contains(&self)
            || matches!(self, Rule::NoFreeSlot | Rule::NoHelp | Rule::KeepsTrack | Rule::StationInHex)
    }

    pub(crate) fn unless(self, holds: bool) -> Verdict {
        if holds { Ok(()) } else { Err(self.into()) }
    }
}

/// A refusal before it is put into words, which costs nothing to make.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Breach {
    Rule(Rule),
    Forbid(ForbidId),
    Short { needed: Money, available: Money },
    Price { min: Money, max: Money, step: Money },
    Limit(Rule, Value),
    Action(ActionId),
    Outcome(ActionId),
}

pub(crate) type Verdict<T = ()> = Result<T, Breach>;

impl From<Rule> for Breach {
    fn from(rule: Rule) -> Breach {
        Breach::Rule(rule)
    }
}

/// The actor, for a move that only a player can make.
pub(crate) fn as_player(actor: Actor) -> Verdict<PlayerId> {
    actor.player().ok_or(Rule::WrongStep.into())
}

/// The actor, for a move that only a company can make.
pub(crate) fn as_company(actor: Actor) -> Verdict<CompanyId> {
    match actor {
        Actor::Company(company) => Ok(company),
        Actor::Player(_) => Err(Rule::WrongStep.into()),
    }
}

pub(crate) fn afford(needed: Money, available: Money) -> Verdict {
    if needed <= available.max(0) { Ok(()) } else { Err(Breach::Short { needed, available }) }
}

pub(crate) fn price_within(price: Money, min: Money, max: Money, step: Money) -> Verdict {
    let fits = (min..=max).contains(&price) && (price - min) % step.max(1) == 0;
    if fits { Ok(()) } else { Err(Breach::Price { min, max, step }) }
}

impl Breach {
    pub(crate) fn explain(self, rules: &Rules) -> Refusal {
        let money = |amount| rules.money(amount);
        let in_words = |rule, field| rules.notes.wording(rule, field, Some(rules.variant()));
        let (rule, detail) = match self {
            Breach::Rule(rule) => return rule.into(),
            Breach::Forbid(forbid) => return rules.forbids[forbid].refusal(in_words(Row::Forbid(forbid), "when")),
            Breach::Short { needed, available } => {
                (Rule::CannotAfford, format!("It takes {}, and {} is at hand.", money(needed), money(available)))
            }
            Breach::Price { min, max, step } => {
                let range = match max {
                    _ if min == max => money(min),
                    limits::NUMBER.. => format!("at least {}", money(min)),
                    _ => format!("from {} to {}", money(min), money(max)),
                };
                let steps = if step > 1 { format!(", in steps of {}", money(step)) } else { String::new() };
                (Rule::WrongPrice, format!("It must be {range}{steps}."))
            }
            Breach::Limit(rule, limit) => {
                let unit = if matches!(rule, Rule::HoldingLimit | Rule::PoolLimit) { "%" } else { "" };
                (rule, format!("The limit is {limit}{unit}."))
            }
            Breach::Action(action) => {
                (Rule::ActionUnavailable, format!("It is allowed only if {}.", in_words(Row::Action(action), "when")))
            }
            Breach::Outcome(action) => {
                let outcome = in_words(Row::Action(action), "ensures");
                (Rule::ActionUnavailable, format!("It is allowed only if afterwards {outcome}."))
            }
        };
        Refusal::new(rule.word(), format!("{} {detail}", rule.sentence()))
    }
}

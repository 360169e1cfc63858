//! One player can join the cities of every route card.

use railspec_engine::HexId;
use railspec_engine::boom::{Rules, View};
use railspec_engine::formula::Value;
use railspec_engine::model::{Role, Table};

use crate::checks::Check;
use crate::checks::context::row;

lesson! {
    /// In the family `boom`, a route card is scored by a player whose own pieces join its cities. That cannot happen
    /// if no chain of hexes leads from one to another, or if the shortest is longer than all his pieces together.
    UnjoinableRoute,
    bad "title \"Example\" extends \"../boom\"\nhex E1 { cost 3; site resort }\ncard LINK { cities A1 E1 }",
    good "title \"Example\" extends \"../boom\"\ncard LINK { cities A1 A5 }",
}

pub(super) fn check(check: &mut Check, view: View) {
    let rules = view.rules();
    let supply = rules.settings.stations + rules.settings.tokens;
    for (id, card) in rules.cards.in_play().filter(|&(id, _)| rules.role(id) == Role::Route) {
        let problem = card.cities.iter().find_map(|&from| {
            let lengths = lengths_from(rules, from);
            let &to = card.cities.iter().find(|&&to| lengths[to].is_none_or(|length| length > supply))?;
            let between = format!("from {} to {}", rules.hexes[from].id, rules.hexes[to].id);
            Some(
                lengths[to]
                    .map_or(format!("no chain of hexes leads {between}; check the card and the map"), |length| {
                        format!("the shortest way {between} takes {length} pieces, and a player has {supply}")
                    }),
            )
        });
        if let Some(help) = problem {
            check.flag(
                row(id),
                check.field(id, "cities"),
                format!("the cities of `{}` cannot be joined", card.id),
                help,
            );
        }
    }
}

/// The fewest hexes on a way to each hex, both ends included.
fn lengths_from(rules: &Rules, from: HexId) -> Table<HexId, Option<Value>> {
    let (mut lengths, mut queue) = (rules.hexes.map(|_| None), std::collections::VecDeque::from([(from, 1)]));
    while let Some((hex, length)) = queue.pop_front() {
        if lengths[hex].is_none() {
            lengths[hex] = Some(length);
            queue.extend(rules.neighbours(hex).map(|next| (next, length + 1)));
        }
    }
    lengths
}

//! Every card has the fields that its role needs, and none that it cannot use.

use railspec_engine::CardId;
use railspec_engine::boom::View;
use railspec_engine::model::{CardTiming, Role, Site};

use crate::checks::Check;
use crate::checks::context::row;

lesson! {
    /// In the family `boom`, the role of a card's deck decides which fields it has. A station card names one ordinary
    /// city, a route card has cities and rewards, and an objective counts something and has a space for each player.
    /// A field that the role never reads is most often in the wrong column, or the card is in the wrong deck.
    CardMisfit,
    bad "title \"Example\" extends \"../boom\"\ncard LINK { fuel 2 }",
    good "title \"Example\" extends \"../boom\"\ncard FAST { fuel 2 }",
}

pub(super) fn check(check: &mut Check, view: View) {
    use Role::*;
    for (id, card) in view.rules().cards.in_play() {
        let role = view.rules().role(id);
        let fields: [(&str, bool, &[Role]); 11] = [
            ("cost", card.cost > 0, &[Locomotive, Carriage, Development]),
            ("fuel", card.fuel > 0, &[Locomotive, Carriage]),
            ("room", card.room > 0, &[Locomotive, Carriage]),
            ("cities", !card.cities.is_empty(), &[Station, Route]),
            ("rewards", !card.rewards.is_empty(), &[Route]),
            ("resource", card.resource.is_some(), &[Objective]),
            ("counts", card.counts.is_some(), &[Objective]),
            ("multipliers", card.multipliers.is_some(), &[Objective]),
            ("timing", card.timing != CardTiming::Immediate, &[Development]),
            ("do", !card.effects.is_empty(), &[Locomotive, Carriage, Development]),
            (
                "when",
                card.when.constant() != Some(1),
                if card.timing == CardTiming::EachRound { &[Development] } else { &[] },
            ),
        ];
        let unused = fields.into_iter().find(|(_, is_given, roles)| *is_given && !roles.contains(&role));
        let unused = unused
            .map(|(field, ..)| (field, format!("has no use for `{field}`"), "take it out, or check the card's deck"));
        if let Some((field, problem, help)) = unused.or_else(|| lack(view, id, role)) {
            check.flag(
                row(id),
                check.field(id, field),
                format!("the {} card `{}` {problem}", role.word(), card.id),
                help,
            );
        }
    }
}

/// The field that is not as the role needs it, what is wrong, and what to do.
fn lack(view: View, id: CardId, role: Role) -> Option<(&'static str, String, &'static str)> {
    let rules = view.rules();
    let (card, players) = (&rules.cards[id], rules.variant().players);
    let is_wrong = |site| if role == Role::Station { site != Site::City } else { site == Site::Plain };
    let wrong = card.cities.iter().map(|&hex| &rules.hexes[hex]).find(|hex| is_wrong(hex.site));
    let (field, problem, help) = match (role, wrong) {
        (_, Some(hex)) => {
            let problem = format!("names {}, whose `site` is `{}`", hex.id, hex.site.word());
            return Some((
                "cities",
                problem,
                "check the hex's id; a station needs a `city`, and a route any site but `plain`",
            ));
        }
        (Role::Station, _) if card.cities.len() != 1 => {
            ("cities", "does not name one city", "give it one hex under `cities`")
        }
        (Role::Route, _) if card.cities.len() < 2 => ("cities", "has nothing to join", "give it two or more `cities`"),
        (Role::Route, _) if card.rewards.is_empty() => ("rewards", "pays nothing", "give its `rewards`, as in `9 4`"),
        (Role::Objective, _) if card.counts.is_none() => ("counts", "counts nothing", "say what it `counts`"),
        (Role::Objective, _) if view.multipliers(id).len() < players => {
            ("multipliers", "has too few spaces", "give it one of its `multipliers` for each player")
        }
        _ => return None,
    };
    Some((field, problem.into(), help))
}

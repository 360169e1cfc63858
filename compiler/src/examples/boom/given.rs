//! Reads the `given` position of an example.

use railspec_dsl::{Expr, Statement};
use railspec_engine::boom::Given;
use railspec_engine::formula::Scalar;
use railspec_engine::{PlayerId, ResourceId, limits};

use crate::input::syntax::{match_wording, members};
use crate::lower::typing::Typer;

/// The forms of a `given`'s statements, with what they mean.
pub(crate) const FACTS: &[(&str, &str)] = &[
    ("round NUMBER", "The round; 1 if it is left out."),
    ("phase PHASE", "The phase, which has just begun; the first if it is left out."),
    ("order PLAYERS", "The order of play, first place first. Without it, that of the seats."),
    ("at PLAYER", "The phase's auction is over, and it is this player's turn."),
    ("shown CARDS", "Cards on show. Their decks reveal no others for now."),
    ("NAME becomes VALUE", "A `state`."),
    ("PLAYER { … }", "What a player has, where that is not what he starts with."),
];

/// The same, inside the block of a player.
pub(crate) const HOLDINGS: &[(&str, &str)] = &[
    ("holds (RESOURCE: NUMBER, …)", "Resources and points."),
    ("levels (RESOURCE: NUMBER, …)", "The levels of his income tracks."),
    ("cards CARDS", "Cards. Immediate effects have happened."),
    ("tiles RESOURCES", "Resource tiles that are on no card."),
    ("loaded RESOURCES on CARD", "Resource tiles on a card."),
    ("stations HEXES", "His stations."),
    ("tokens HEXES", "His tokens."),
    ("cubes CARDS", "Route cards and objectives on which he has the next cube."),
    ("bid NUMBER", "The space of his disc."),
    ("locked", "His bid is final."),
];

impl Typer<'_> {
    pub(crate) fn boom_given(&mut self, given: &Statement) -> Option<Vec<Given>> {
        let once = |line: &&Statement| {
            line.block.is_some() || matches!(line.keyword(), Some("round" | "phase" | "order" | "at"))
        };
        self.report_repeats(given.body().iter().filter(once));
        // An empty position would be taken for none, and the players would draw for their order.
        let mut facts = vec![Given::Round { number: 1 }];
        let mut read = |line| self.checked(line, FACTS, |this| this.boom_fact(line).map(|found| facts.extend(found)));
        let read: Vec<_> = given.body().iter().map(&mut read).collect();
        read.into_iter().collect::<Option<()>>().map(|()| facts)
    }

    /// A fact for each member of a list, which may not be empty.
    fn each_fact<T: Scalar>(&mut self, items: &[Expr], fact: impl Fn(T) -> Given) -> Option<Vec<Given>> {
        let facts: Vec<_> = members(items).into_iter().map(|item| self.scalar(item).map(&fact)).collect();
        facts.into_iter().collect::<Option<Vec<_>>>().filter(|facts| !facts.is_empty())
    }

    fn boom_fact(&mut self, line: &Statement) -> Option<Vec<Given>> {
        let fact = match (line.keyword().unwrap_or_default(), line.rest(), &line.block) {
            (_, [], Some(block)) => return self.boom_holdings(line.items.first()?, &block.statements),
            (_, _, Some(_)) => return None,
            (_, [becomes, value], _) if becomes.word() == Some("becomes") => {
                // What is wrong with the target has been reported, here or where it is declared.
                let Some(typed) = self.whole(&line.items[0], None) else { return Some(Vec::new()) };
                let (variable, owner, value) = self.state(typed, &line.items[0], value)?;
                Given::State { variable, owner, value }
            }
            ("round", [number], _) => Given::Round { number: self.number_within(number, 1, limits::TRACK)? as u32 },
            ("phase", [phase], _) => Given::Phase { phase: self.scalar(phase)? },
            ("at", [player], _) => Given::Turn { player: self.scalar(player)? },
            ("order", players, _) => {
                Given::Order { players: members(players).into_iter().map(|it| self.scalar(it)).collect::<Option<_>>()? }
            }
            ("shown", cards, _) => return self.each_fact(cards, |card| Given::Shown { card }),
            _ => return None,
        };
        Some(vec![fact])
    }

    fn boom_holdings(&mut self, who: &Expr, lines: &[Statement]) -> Option<Vec<Given>> {
        let (player, mut facts) = (self.scalar(who)?, Vec::new());
        self.report_repeats(lines.iter().filter(|line| line.keyword() != Some("loaded")));
        let mut read = |line| {
            self.checked(line, HOLDINGS, |this| this.boom_holding(player, line).map(|found| facts.extend(found)))
        };
        let read: Vec<_> = lines.iter().map(&mut read).collect();
        read.into_iter().collect::<Option<()>>().map(|()| facts)
    }

    fn boom_holding(&mut self, player: PlayerId, line: &Statement) -> Option<Vec<Given>> {
        match (line.keyword().filter(|_| line.block.is_none())?, line.rest()) {
            (keyword @ ("holds" | "levels"), [pairs]) => {
                let pairs = self.pairs(pairs, ResourceId::TYPE)?;
                let fact = |(resource, number): (_, Expr)| {
                    let resource = ResourceId::from_value(resource)?;
                    Some(match keyword {
                        "holds" => Given::Holds { player, resource, amount: self.money(&number)? },
                        _ => Given::Level {
                            player,
                            resource,
                            level: self.number_within(&number, 1, limits::TRACK)? as u8,
                        },
                    })
                };
                pairs.into_iter().map(fact).collect()
            }
            ("cards", cards) => self.each_fact(cards, |card| Given::Held { player, card }),
            ("tiles", tiles) => self.each_fact(tiles, |resource| Given::Tile { player, resource }),
            ("loaded", items) => {
                let (tiles, end) = items.split_at(items.len().checked_sub(2)?);
                let card = self.scalar(match_wording("on CARD", end)?[0])?;
                self.each_fact(tiles, |resource| Given::Loaded { card, resource })
            }
            ("stations", hexes) => self.each_fact(hexes, |hex| Given::Station { player, hex }),
            ("tokens", hexes) => self.each_fact(hexes, |hex| Given::Token { player, hex }),
            ("cubes", cards) => self.each_fact(cards, |card| Given::Cube { player, card }),
            ("bid", [price]) => Some(vec![Given::Bid { player, price: self.money(price)? }]),
            ("locked", []) => Some(vec![Given::Locked { player }]),
            _ => None,
        }
    }
}

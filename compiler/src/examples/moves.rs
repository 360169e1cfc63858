//! The move notation.
//!
//! A written move leaves out what the position makes clear, such as a price or the source of a share. So it is read
//! into a [`Wish`], which becomes an action when the game has come that far.

use railspec_dsl::{Expr, Span};
use railspec_engine::formula::{Money, Sort, Thing, Type};
use railspec_engine::*;

use super::routes::{best_routes, find_routes};
use crate::input::syntax::{is_comma, match_wording, members, show};
use crate::lower::typing::Typer;
use crate::report::{Code, Help, list, suggest};

/// Each form of move after the name of whoever makes it, with what it means. Parts in brackets may be left out.
pub(crate) const NOTATION: &[(&str, &str)] = &[
    ("passes", "Ends the step, or declines an offer."),
    ("bids AMOUNT on PRIVATE", "Bids in the auction."),
    ("keeps PRIVATE|blank", "Keeps a card in a draft."),
    ("buys private PRIVATE [for AMOUNT]", "Buys a private from a player, or with no amount in the auction."),
    ("starts COMPANY at PRICE", "Starts a company."),
    ("buys COMPANY [from ipo|pool]", "Buys a share, from the initial offer while that has any."),
    ("sells NUMBER COMPANY", "Sells shares."),
    ("buys PERCENT of COMPANY from ipo|pool", "Buys an odd certificate."),
    ("buys COMPANY from ipo|pool giving PERCENT", "Buys a share, and gives an odd certificate in part payment."),
    ("sells PERCENT of COMPANY", "Sells an odd certificate."),
    (
        "sells NUMBER COMPANY with|taking PERCENT",
        "Sells shares together with an odd certificate, or takes one as change.",
    ),
    ("protects COMPANY", "Buys a sale to keep the price."),
    (
        "lays TILE on HEX [to SIDES] [rotation NUMBER] [using ACTION]",
        "Lays a tile, turned so that it has track to those sides.",
    ),
    ("places station on HEX [city NUMBER] [using ACTION]", "Places a station. Cities are counted from 1."),
    (
        "runs TRAIN via HEXES, TRAIN via HEXES",
        "Runs trains. Name both ends, and enough hexes between them to leave one way; for a route of one stop, its hex.",
    ),
    ("runs best", "Runs the legal routes that earn most."),
    ("runs nothing", "Leaves all trains idle."),
    ("pays [DIVIDEND]", "Shares out the revenue, by default with the dividend `pay`."),
    ("withholds", "Takes the title's `default_dividend`."),
    (
        "buys train TRAIN [from pool|COMPANY] [for AMOUNT] [trading TRAIN]",
        "Buys a train, by default from the bank at its cost.",
    ),
    ("discards TRAIN", "Gives up a train."),
    ("goes bankrupt", "Declares a player in debt, or the company's president, bankrupt."),
    ("ends the game", "Ends the game at once, as the players have agreed."),
    ("uses ACTION [CHOICES]", "Uses one of the title's own actions."),
];

pub(crate) struct Wish {
    pub(super) by: Actor,
    pub(super) play: Play,
}

pub(super) enum Play {
    Exactly(Move),
    TakePrivate(PrivateId),
    KeepBlank,
    Start { company: CompanyId, price: Money },
    Buy(CompanyId),
    Lay { hex: HexId, tile: TileId, sides: Vec<u8>, using: Option<ActionId> },
    Run(Vec<(TrainId, Vec<HexId>)>),
    RunBest,
    BuyTrain { train: TrainId, source: Holder, trade_in: Option<TrainId> },
}

/// What comes first in a move, and then each optional part if it is there.
type Clauses<'e, const N: usize> = (&'e [Expr], [Option<&'e [Expr]>; N]);

/// Splits items at the words that start optional parts.
fn clauses<'e, const N: usize>(items: &'e [Expr], words: [&str; N]) -> Option<Clauses<'e, N>> {
    let is_clause = |item: &Expr| words.iter().position(|&word| item.word() == Some(word));
    let (head, rest) = items.split_at(items.iter().position(|item| is_clause(item).is_some()).unwrap_or(items.len()));
    let mut parts = [None; N];
    for clause in rest.chunk_by(|_, next| is_clause(next).is_none()) {
        if parts[is_clause(&clause[0])?].replace(&clause[1..]).is_some() {
            return None;
        }
    }
    Some((head, parts))
}

impl Typer<'_> {
    pub(super) fn actor(&mut self, expr: &Expr) -> Option<Actor> {
        self.scalar::<Holder>(expr)?.actor().or_else(|| {
            self.fail(
                Code::WrongType,
                expr.span,
                format!("`{}` makes no moves", show(expr)),
                "name a player or a company",
            )
        })
    }

    pub(crate) fn wish(&mut self, items: &[Expr], span: Span) -> Option<Wish> {
        let (by, play) = self.written_move(NOTATION, items, span, Self::actor, Self::play)?;
        Some(Wish { by, play })
    }

    /// Reads who moves and how, and if that fits no form of the notation, shows those that it could have.
    pub(super) fn written_move<W, M>(
        &mut self,
        notation: &[(&'static str, &str)],
        items: &[Expr],
        span: Span,
        who: fn(&mut Self, &Expr) -> Option<W>,
        how: fn(&mut Self, &[Expr], Span) -> Option<M>,
    ) -> Option<(W, M)> {
        let verb = items.get(1).and_then(Expr::word).unwrap_or_default();
        let first_word = |&(form, _): &(&'static str, _)| form.split(' ').next().unwrap_or_default();
        let forms: Vec<_> =
            notation.iter().filter(|entry| first_word(entry) == verb).map(|(form, _)| format!("`{form}`")).collect();
        if forms.is_empty() {
            let statements = ["expect", "refuse", "accept", "until", "players", "options", "show"].map(String::from);
            let meant = items.first().and_then(Expr::word).and_then(|first| crate::report::nearest(first, &statements));
            let help = meant.map_or_else(|| suggest(verb, notation.iter().map(first_word), "moves"), Help::meant);
            return self.fail(
                Code::UnknownStatement,
                span,
                "this is neither a move nor a statement of an example",
                help,
            );
        }
        let (by, known) = (who(self, &items[0]), self.lowering.diagnostics.len());
        let play = how(self, &items[1..], span);
        if play.is_none() && self.lowering.diagnostics.len() == known {
            return self.fail(
                Code::Malformed,
                span,
                format!("this is not how `{verb}` is written"),
                format!("write {}", list(&forms, "or")),
            );
        }
        by.zip(play)
    }

    /// The value of an optional part of a move.
    fn optional<T>(
        &mut self,
        part: Option<&[Expr]>,
        read: impl FnOnce(&mut Self, &Expr) -> Option<T>,
    ) -> Option<Option<T>> {
        match part {
            None => Some(None),
            Some([only]) => read(self, only).map(Some),
            Some(_) => None,
        }
    }

    /// `None` with nothing reported means that no form fits.
    fn play(&mut self, items: &[Expr], span: Span) -> Option<Play> {
        let form = |wording| match_wording(wording, items);
        let exactly = |play| Some(Play::Exactly(play));
        if form("passes").is_some() {
            exactly(Move::Pass)
        } else if let Some(parts) = form("bids AMOUNT on PRIVATE") {
            exactly(Move::Bid { price: self.money(parts[0])?, private: self.scalar(parts[1])? })
        } else if form("keeps blank").is_some() {
            Some(Play::KeepBlank)
        } else if let Some(parts) = form("keeps PRIVATE") {
            exactly(Move::Keep { card: DraftCard::Private(self.scalar(parts[0])?) })
        } else if let Some(parts) = form("buys private PRIVATE") {
            self.scalar(parts[0]).map(Play::TakePrivate)
        } else if let Some(parts) = form("buys private PRIVATE for AMOUNT") {
            exactly(Move::BuyPrivate { private: self.scalar(parts[0])?, price: self.money(parts[1])? })
        } else if let Some(parts) = form("starts COMPANY at PRICE") {
            Some(Play::Start { company: self.scalar(parts[0])?, price: self.money(parts[1])? })
        } else if let Some(parts) = form("buys COMPANY") {
            self.scalar(parts[0]).map(Play::Buy)
        } else if let Some(parts) = form("buys COMPANY from SOURCE") {
            exactly(Move::Buy { company: self.scalar(parts[0])?, source: self.scalar(parts[1])? })
        } else if let Some(parts) = form("sells NUMBER COMPANY") {
            exactly(Move::Sell {
                shares: self.number_within(parts[0], 1, limits::SHARES)? as u8,
                company: self.scalar(parts[1])?,
            })
        } else if let Some(parts) = form("protects COMPANY") {
            exactly(Move::Protect { company: self.scalar(parts[0])? })
        } else if form("runs best").is_some() {
            Some(Play::RunBest)
        } else if form("runs nothing").is_some() {
            exactly(Move::Run { routes: Vec::new() })
        } else if form("withholds").is_some() {
            exactly(Move::Dividend { dividend: self.lowering.title.settings.default_dividend })
        } else if let Some(parts) = form("pays").or(form("pays DIVIDEND")) {
            exactly(Move::Dividend {
                dividend: self.scalar(parts.first().copied().unwrap_or(&crate::input::syntax::word("pay", span)))?,
            })
        } else if let Some(parts) = form("discards TRAIN") {
            exactly(Move::Discard { train: self.scalar(parts[0])? })
        } else if form("goes bankrupt").is_some() {
            exactly(Move::Bankrupt)
        } else if form("ends the game").is_some() {
            exactly(Move::EndGame)
        } else {
            match items[0].word()? {
                "buys" | "sells" if items.get(1).and_then(Expr::word) != Some("train") => {
                    self.odd_deal(items).and_then(exactly)
                }
                "lays" => self.lay(items, span),
                "places" => self.station(items),
                "runs" => {
                    items[1..].split(is_comma).map(|route| self.route(route)).collect::<Option<_>>().map(Play::Run)
                }
                "buys" => self.train_purchase(items),
                "uses" => {
                    let (action, choices) = self.own_action(items.get(1)?, &items[2..], span)?;
                    exactly(Move::Use { action, choices })
                }
                _ => None,
            }
        }
    }

    fn odd_deal(&mut self, items: &[Expr]) -> Option<Move> {
        let form = |wording| match_wording(wording, items);
        let percent = |this: &mut Self, part| u8::try_from(this.constant(part, Type::Percent)?).ok();
        let purchase =
            match (form("buys PERCENT of COMPANY from SOURCE"), form("buys COMPANY from SOURCE giving PERCENT")) {
                (Some(parts), _) => Some((parts[1], parts[2], parts[0], false)),
                (_, parts) => parts.map(|parts| (parts[0], parts[1], parts[2], true)),
            };
        if let Some((company, source, part, as_change)) = purchase {
            let (company, source) = (self.scalar(company)?, self.scalar(source)?);
            return Some(Move::BuyOdd { company, source, percent: percent(self, part)?, as_change });
        } else if let Some(parts) = form("sells PERCENT of COMPANY") {
            let (percent, company) = (percent(self, parts[0])?, self.scalar(parts[1])?);
            return Some(Move::SellOdd { company, shares: 0, percent, as_change: false });
        }
        let with_change = form("sells NUMBER COMPANY taking PERCENT");
        let (as_change, parts) = (with_change.is_some(), with_change.or(form("sells NUMBER COMPANY with PERCENT"))?);
        let (shares, company) = (self.number_within(parts[0], 1, limits::SHARES)? as u8, self.scalar(parts[1])?);
        Some(Move::SellOdd { company, shares, percent: percent(self, parts[2])?, as_change })
    }

    fn lay(&mut self, items: &[Expr], span: Span) -> Option<Play> {
        let (head, [sides, rotation, using]) = clauses(items, ["to", "rotation", "using"])?;
        let parts = match_wording("lays TILE on HEX", head)?;
        let (tile, hex, using) = (self.scalar(parts[0])?, self.scalar(parts[1])?, self.optional(using, Self::scalar)?);
        match (sides, self.optional(rotation, |this, number| this.number_within(number, 0, 5))?) {
            (None, Some(rotation)) => Some(Play::Exactly(Move::Lay { hex, tile, rotation: rotation as u8, using })),
            (Some(sides), None) => Some(Play::Lay {
                hex,
                tile,
                sides: self.sides(sides, Some(self.lowering.title.settings.orientation), span)?,
                using,
            }),
            (None, None) => Some(Play::Lay { hex, tile, sides: Vec::new(), using }),
            (Some(_), Some(_)) => None,
        }
    }

    fn station(&mut self, items: &[Expr]) -> Option<Play> {
        let (head, [city, using]) = clauses(items, ["city", "using"])?;
        let hex = self.scalar(match_wording("places station on HEX", head)?[0])?;
        let city = self.optional(city, |this, number| this.number_within(number, 1, limits::STOPS))?;
        Some(Play::Exactly(Move::Station {
            hex,
            stop: city.unwrap_or(1) as u8 - 1,
            using: self.optional(using, Self::scalar)?,
        }))
    }

    fn route(&mut self, items: &[Expr]) -> Option<(TrainId, Vec<HexId>)> {
        let ([train], [Some(hexes @ [_, ..])]) = clauses(items, ["via"])? else { return None };
        Some((self.scalar(train)?, hexes.iter().map(|hex| self.scalar(hex)).collect::<Option<_>>()?))
    }

    fn train_purchase(&mut self, items: &[Expr]) -> Option<Play> {
        let (head, [source, price, old]) = clauses(items, ["from", "for", "trading"])?;
        let train = self.scalar(match_wording("buys train TRAIN", head)?[0])?;
        let (source, trade_in) =
            (self.optional(source, Self::scalar)?.unwrap_or(Holder::Bank), self.optional(old, Self::scalar)?);
        Some(match self.optional(price, Self::money)? {
            Some(price) => Play::Exactly(Move::BuyTrain { train, source, price, trade_in }),
            None => Play::BuyTrain { train, source, trade_in },
        })
    }

    pub(super) fn own_action(&mut self, name: &Expr, items: &[Expr], span: Span) -> Option<(ActionId, Vec<Thing>)> {
        let action: ActionId = self.scalar(name)?;
        let Some(declared) = self.lowering.choices_of(action, members(items).len()) else {
            // Its `choose` has been reported, so this example will not be played.
            return Some((action, Vec::new()));
        };
        let items = members(items);
        if declared.len() != items.len() {
            let names: Vec<_> = declared.iter().map(|(name, _)| format!("the {name}")).collect();
            let help = if names.is_empty() {
                "it takes no choices".into()
            } else {
                format!("after its name, give {}", list(&names, "and"))
            };
            return self.fail(
                Code::Malformed,
                span,
                format!("`{}` is given the wrong number of choices", show(name)),
                help,
            );
        }
        let choices = declared.iter().zip(items).map(|(&(_, ty), item)| Sort::of(ty)?.thing(self.constant(item, ty)?));
        Some((action, choices.collect::<Option<_>>()?))
    }
}

impl Wish {
    pub(super) fn kind(&self) -> MoveKind {
        match &self.play {
            Play::Exactly(play) => play.kind(),
            Play::TakePrivate(_) => MoveKind::Bid,
            Play::KeepBlank => MoveKind::Keep,
            Play::Start { .. } => MoveKind::Start,
            Play::Buy(_) => MoveKind::Buy,
            Play::Lay { .. } => MoveKind::Lay,
            Play::Run(_) | Play::RunBest => MoveKind::Run,
            Play::BuyTrain { .. } => MoveKind::BuyTrain,
        }
    }

    /// The action that is meant in this position, or why there is no one such action.
    pub(crate) fn action(&self, view: View) -> Result<Action, String> {
        let rules = view.rules();
        let play = match self.play {
            Play::Exactly(ref play) => play.clone(),
            Play::TakePrivate(private) => Move::Bid { private, price: view.asking_price(private) },
            Play::KeepBlank => {
                let blank = view.hand().iter().find(|card| card.private().is_none());
                Move::Keep { card: blank.copied().unwrap_or(DraftCard::Blank(1)) }
            }
            Play::Start { company, price } => {
                let cell = rules.par_cells().chain(rules.cells()).find(|(_, cell)| cell.price == price);
                Move::Start { company, cell: cell.ok_or(format!("no cell of the market has the price {price}"))?.0 }
            }
            Play::Buy(company) => Move::Buy {
                company,
                source: if view.shares(Holder::Ipo, company) > 0 { Holder::Ipo } else { Holder::Pool },
            },
            Play::Lay { hex, tile, ref sides, using } => return self.lay(view, hex, tile, sides, using),
            Play::Run(ref routes) => Move::Run { routes: find_routes(view, self.by, routes)? },
            Play::RunBest => Move::Run { routes: best_routes(view, self.by)? },
            Play::BuyTrain { train, source, trade_in } => {
                let discount = rules.trains[train]
                    .trade_in
                    .iter()
                    .find(|&&(old, _)| Some(old) == trade_in)
                    .map_or(0, |&(_, off)| off);
                Move::BuyTrain { train, source, price: view.train_cost(train) - discount, trade_in }
            }
        };
        Ok(play.by(self.by))
    }

    /// Of the rotations that have track to all the sides, the legal one; if none is, the first.
    fn lay(
        &self,
        view: View,
        hex: HexId,
        tile: TileId,
        sides: &[u8],
        using: Option<ActionId>,
    ) -> Result<Action, String> {
        let rules = view.rules();
        let fitting = rules
            .distinct_rotations(tile)
            .filter(|&rotation| sides.iter().all(|side| rules.exits(tile, rotation).any(|exit| exit == *side)));
        let lays: Vec<_> = fitting.map(|rotation| Move::Lay { hex, tile, rotation, using }.by(self.by)).collect();
        match lays.iter().filter(|lay| view.check(lay).is_ok()).collect::<Vec<_>>().as_slice() {
            [] => lays
                .first()
                .cloned()
                .ok_or(format!("tile {} cannot be turned to have track to those sides", rules.tiles[tile].id)),
            [only] => Ok((*only).clone()),
            _ => Err("the tile can be laid in more than one way; name more sides, or give its `rotation`".into()),
        }
    }
}

//! Words about the game as a whole, the bank and the turn.

use crate::eighteen::View;
use crate::eighteen::state::Deed;
use crate::formula::{Context, List, Money, Scalar, Scope, Value, words};
use crate::ids::*;
use crate::model::Color;
use crate::vocabulary::eighteen::limits;
use crate::vocabulary::{DeedRef, Direction, Holder, MoveKind, PriceMove};

fn deeds(view: View, wanted: impl Fn(&Deed) -> bool) -> impl Iterator<Item = DeedRef> {
    view.state.turn.deeds.iter().enumerate().filter(move |(_, deed)| wanted(deed)).map(|(place, _)| DeedRef(place))
}

fn deed(view: View, DeedRef(place): DeedRef) -> Deed {
    view.state.turn.deeds.get(place).copied().unwrap_or_default()
}

words! { GAME_WORDS |context, view|
    /// How many are playing.
    "player_count" player_count() -> Value { view.rules.variant.players as Value }
    /// The scenario that is being played, or `none`.
    "scenario" scenario() -> ScenarioId { view.rules.variant.scenario }
    /// What each player starts with.
    "setup.cash" setup_cash() -> Money { view.starting_cash() }
    /// All the money in the game.
    "setup.bank" setup_bank() -> Money { view.rules.settings.bank.get(view, &Scope::EMPTY) }
    /// The phase. Phases compare in the title's order.
    "phase" phase() -> PhaseId { view.phase() }
    /// All the phases.
    "phases" phases() -> [PhaseId] { view.rules.phases.in_play().map(|(id, _)| id) }
    /// The train that starts the phase, or `none`.
    ".starts_on" phase_starts_on(phase: PhaseId) -> TrainId { view.rules.phases[phase].starts_on }
    /// The latest colour of tile that the phase allows. Colours compare in the title's order.
    ".tiles" phase_tiles(phase: PhaseId) -> Color { view.rules.phases[phase].tiles }
    /// The operating rounds in a set that begins in the phase.
    ".rounds" phase_rounds(phase: PhaseId) -> Value { view.rules.phases[phase].rounds.get(view, &Scope::EMPTY) }
    /// How many stock rounds have begun.
    "stock_round" stock_round() -> Value { Value::from(view.state.stock_rounds) }
    /// How many operating rounds have begun in the whole game.
    "operating_round" operating_round() -> Value { Value::from(view.state.operating_rounds) }
    /// The step that is open, or `none` if it is nobody's turn.
    "step" step() -> StepId { view.step() }
    /// All the steps.
    "steps" steps() -> {StepId} { view.rules.steps.in_play().map(|(id, _)| id) }
    /// Who is to move.
    "acting" acting() -> Holder { view.acting().map(Holder::from) }
    /// The ending that has been met, or `none`.
    "ending" ending() -> EndingId { view.ending() }
    /// Whether a built-in move of this kind is legal now.
    "can" can(kind: MoveKind) -> bool { view.can(kind) }
    /// Whether the action can be used now.
    ".usable" action_usable(action: ActionId) -> bool { view.can_use(action) }
    /// Whether the action has ever been used.
    ".used" action_used(action: ActionId) -> bool { view.action_used(action) }

    /// What is left of a number after division, from 0 up. So every third round has `remainder(operating_round, 3) == 0`.
    "remainder" remainder(number: Value, divisor: Value) -> Value { number.rem_euclid(context.divisor(divisor)) }
    /// The whole numbers from 1 up to a number, and no further than 100.
    "up_to" up_to(last: Value) -> [Value] { 1..=last.min(limits::SHARES as Value) }

    /// The bank.
    "bank" bank() -> Holder { Holder::Bank }
    /// The initial offer.
    "ipo" ipo() -> Holder { Holder::Ipo }
    /// The pool.
    "pool" pool() -> Holder { Holder::Pool }
    /// Whether the bank has ever gone below 0.
    "bank.broken" bank_broken() -> bool { view.state.bank_broken }
    /// The next train in the bank's order, or `none`.
    "bank.next_train" bank_next_train() -> TrainId { view.next_train() }
    /// The kinds of train that the bank and the pool offer now.
    "bank.on_sale" bank_on_sale() -> {TrainId} { view.trains_on_sale().map(|(train, _)| train) }
    /// The prices in one row of the market, counted from 1.
    "market.row" market_row(row: Value) -> [Money] {
        view.rules.cells().filter(|(at, _)| Value::from(at.row) + 1 == row).map(|(_, cell)| cell.price)
    }
    /// The prices at which a company can be started.
    "market.pars" market_pars() -> {Money} { view.rules.par_cells().map(|(_, cell)| cell.price) }
    /// A move of a price, by some cells.
    "up" up(cells: Value) -> PriceMove { PriceMove { direction: Direction::Up, cells } }
    /// The same, down.
    "down" down(cells: Value) -> PriceMove { PriceMove { direction: Direction::Down, cells } }
    /// The same, left.
    "left" left(cells: Value) -> PriceMove { PriceMove { direction: Direction::Left, cells } }
    /// The same, right.
    "right" right(cells: Value) -> PriceMove { PriceMove { direction: Direction::Right, cells } }


    /// The company whose turn it is, or `none`.
    "turn.company" turn_company() -> CompanyId { view.operating() }
    /// Whether this is the first company's turn of an operating round.
    "turn.opens_round" turn_opens_round() -> bool { view.operating().is_some() && view.state.turns_begun == 1 }
    /// The extra turn that is being taken, or `none`.
    "extra_turn" extra_turn() -> ExtraTurnId { view.state.agenda.extra_turn() }
    /// Whether the open step has been passed or finished, so that play is about to go on.
    "turn.step_is_over" turn_step_is_over() -> bool { view.state.turn.step_over }
    /// What the trains have earned, until it is shared out.
    "turn.revenue" turn_revenue() -> Money { view.state.turn.revenue }
    /// How many more of its own lays the operating company has.
    "turn.lays_left" turn_lays_left() -> Value { view.lays_left() }
    /// The moves of this turn so far, apart from passes, dividends, discards, protection and empty runs.
    "turn.moves" turn_moves() -> [DeedRef] { deeds(view, |_| true) }
    /// Those that laid a tile.
    "turn.lays" turn_lays() -> [DeedRef] { deeds(view, |deed| deed.kind == MoveKind::Lay) }
    /// Those that started a company, or bought a share or a private.
    "turn.purchases" turn_purchases() -> [DeedRef] { deeds(view, Deed::is_purchase) }
    /// What kind of move it was.
    ".kind" move_kind(made: DeedRef) -> MoveKind { deed(view, made).kind }
    /// The company that it was about.
    ".company" move_company(made: DeedRef) -> CompanyId { deed(view, made).company }
    /// Where its share, train or private came from.
    ".source" move_source(made: DeedRef) -> Holder { deed(view, made).source }
    /// The hex of its tile or station.
    ".hex" move_hex(made: DeedRef) -> HexId { deed(view, made).hex }
    /// The tile that it laid.
    ".tile" move_tile(made: DeedRef) -> TileId { deed(view, made).tile }
    /// The action that it was made with, or `none`.
    ".action" move_action(made: DeedRef) -> ActionId { deed(view, made).using }
    /// What each share of its sale brought, or the revenue of its run.
    ".amount" move_amount(made: DeedRef) -> Money { deed(view, made).amount }
    /// Whether the track that its tile added leads to a stop in a hex, as with `hex.linked_to`.
    ".linked_to" move_linked_to(made: DeedRef, to: HexId) -> bool {
        let Deed { hex, new_sides, .. } = deed(view, made);
        hex.is_some_and(|hex| view.leads_to(hex, new_sides, to))
    }
    /// How many borders its tile paid for.
    ".borders_paid" move_borders_paid(made: DeedRef) -> Value { Value::from(deed(view, made).borders) }
    /// Whether it was an upgrade.
    ".upgrade" move_upgrade(made: DeedRef) -> bool { deed(view, made).upgrade }
    /// Whether it came on top of the turn's own moves.
    ".extra" move_extra(made: DeedRef) -> bool { deed(view, made).extra }
    /// Whether its player presided over the company when he bought or sold.
    ".by_president" move_by_president(made: DeedRef) -> bool { deed(view, made).by_president }
}

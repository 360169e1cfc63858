//! The stock market: moving prices, the order of companies, and closing cells.

use std::cmp::Reverse;

use tinyvec::ArrayVec;

use crate::eighteen::play::Play;
use crate::eighteen::{Event, Rules, View};
use crate::formula::Money;
use crate::ids::*;
use crate::model::{TopRow, Zone};
use crate::vocabulary::eighteen::limits;
use crate::vocabulary::{Cell, Direction, PriceMove};

impl Rules {
    fn cell_beside(&self, from: Cell, down: i8, right: i8) -> Option<Cell> {
        let cell = Cell { row: from.row.checked_add_signed(down)?, column: from.column.checked_add_signed(right)? };
        self.cell(cell).map(|_| cell)
    }

    fn is_in_zone(&self, cell: Cell, test: impl FnOnce(&Zone) -> bool) -> bool {
        self.cell(cell).and_then(|cell| cell.zone).is_some_and(|zone| test(&self.zones[zone]))
    }

    fn crosses_ledge(&self, from: Cell, to: Cell) -> bool {
        self.is_in_zone(to, |zone| zone.beyond_ledge) && !self.is_in_zone(from, |zone| zone.beyond_ledge)
    }

    fn price_step(&self, from: Cell, direction: Direction) -> Cell {
        let beside = |down, right| self.cell_beside(from, down, right);
        let diagonal = match self.settings.top_row {
            TopRow::Stays => false,
            TopRow::DownRight => from.row == 0,
            TopRow::DownRightAtAnyCeiling => true,
        };
        let up = || beside(-1, 0).or_else(|| beside(1, 1).filter(|_| diagonal));
        let to = match direction {
            Direction::Up if self.market.len() == 1 => beside(0, 1),
            Direction::Down if self.market.len() == 1 => beside(0, -1),
            Direction::Up => up(),
            Direction::Down => beside(1, 0),
            Direction::Left => beside(0, -1).or_else(|| beside(1, 0)),
            Direction::Right => beside(0, 1).filter(|&to| !self.crosses_ledge(from, to)).or_else(up),
        };
        to.filter(|&to| !self.is_in_zone(to, |zone| zone.barred)).unwrap_or(from)
    }

    /// Where a move ends. The last step of a sale is left out if it would cross the ledge.
    pub(crate) fn price_after(&self, from: Cell, price_move: PriceMove, is_sale: bool) -> Cell {
        (1..=price_move.cells).fold(from, |cell, step| {
            let next = self.price_step(cell, price_move.direction);
            if is_sale && step == price_move.cells && self.crosses_ledge(cell, next) { cell } else { next }
        })
    }
}

impl View<'_> {
    /// The started companies: dearest first, then furthest right, then highest, then first to arrive.
    pub(crate) fn market_order(&self) -> ArrayVec<[CompanyId; limits::COMPANIES]> {
        let mut order: ArrayVec<_> = self.companies().filter(|&company| self.cell(company).is_some()).collect();
        order.sort_unstable_by_key(|&id| {
            let (company, cell) = (self.company(id), self.cell(id).unwrap_or_default());
            (Reverse(self.price(id)), Reverse(cell.column), cell.row, company.arrived)
        });
        order
    }
}

impl Play<'_> {
    pub(crate) fn move_price(&mut self, company: CompanyId, price_move: Option<PriceMove>, is_sale: bool) {
        if let (Some(from), Some(price_move)) = (self.view().cell(company), price_move) {
            self.move_price_to(company, self.rules.price_after(from, price_move, is_sale));
        }
    }

    fn move_price_to(&mut self, company: CompanyId, cell: Cell) {
        if self.view().cell(company).is_some_and(|from| from != cell) {
            self.place_price(company, cell);
            self.log(Event::PriceMoved { company, cell, price: self.view().price(company) });
        }
    }

    pub(crate) fn set_price(&mut self, company: CompanyId, price: Money) {
        if let Some(cell) = self.cell_priced(price) {
            self.move_price_to(company, cell);
        }
    }

    /// The first par cell with a price, or else the first cell. If there is none, the move fails.
    pub(super) fn cell_priced(&mut self, price: Money) -> Option<Cell> {
        let found = self.rules.par_cells().chain(self.rules.cells()).find(|(_, cell)| cell.price == price);
        if found.is_none() {
            self.fail(format!("no cell has the price {}", self.rules.money(price)));
        }
        found.map(|(cell, _)| cell)
    }

    pub(crate) fn set_par(&mut self, company: CompanyId, par: Money) {
        let price = par.clamp(0, limits::NUMBER);
        self.state.companies[company].par = price;
        self.log(Event::ParSet { company, price });
    }

    pub(crate) fn restack(&mut self, company: CompanyId) {
        if let Some(cell) = self.view().cell(company) {
            self.place_price(company, cell);
            self.reorder_waiting_companies();
        }
    }

    /// Puts a company's marker in a cell, beneath those already there.
    pub(crate) fn place_price(&mut self, company: CompanyId, cell: Cell) {
        self.state.price_moves += 1;
        let state = &mut self.state.companies[company];
        (state.cell, state.arrived) = (Some(cell), self.state.price_moves);
        self.state.may_have_fallen |= self.view().in_zone(company, |zone| zone.closes);
    }

    pub(crate) fn close_fallen_companies(&mut self) {
        if !self.state.may_have_fallen {
            return;
        }
        self.state.may_have_fallen = false;
        for (company, _) in self.rules.companies.in_play() {
            if self.view().in_zone(company, |zone| zone.closes) {
                self.close_with_stations(company);
            }
        }
    }
}

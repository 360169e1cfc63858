//! The choice of counted stops that saves of format 1 were played with, and keep their scores by. It must not change.
//!
//! Each route is taken alone. Every choice is tried among the stops that a bonus asks about with `route.counts`, and
//! the other places go to the stops that pay most.

use std::cmp::Reverse;

use tinyvec::TinyVec;

use crate::eighteen::View;
use crate::eighteen::track::Board;
use crate::formula::{Money, Scope, Value, Var};
use crate::ids::*;
use crate::model::Per;
use crate::vocabulary::{Places, Question, Questions, Route, RouteRef, RunInQuestion};

/// How many choices are tried for one route.
const TRIES: u32 = 4096;

/// A stop that could be counted.
#[derive(Clone, Copy, Default)]
struct Call {
    place: u16,
    hex: HexId,
    pays: Money,
    has_station: bool,
}

impl View<'_> {
    /// The stops that a route leaves out so as to earn most, as if it ran alone. Towns that its train passes are not
    /// among them.
    pub(crate) fn uncounted_in_format_1(&self, company: CompanyId, route: &Route) -> Places {
        let counts = self.stops_counted(route.train);
        if route.path.len() as Value <= counts {
            return Places::new();
        }
        let board = Board::new(*self, company);
        let calls =
            route.stops().zip(0..=u16::MAX).filter(|&(stop, _)| !self.passes_by(Some(company), route.train, stop));
        let calls = calls.map(|((hex, stop), place)| {
            let pays = self.stop_value(&self.stops(hex)[usize::from(stop)], Some(route.train));
            Call { place, hex, pays, has_station: board.has_station(hex, stop) }
        });
        let mut calls: TinyVec<[Call; 12]> = calls.collect();
        if calls.len() as Value <= counts {
            return Places::new();
        }
        calls.sort_by_key(|call| Reverse(call.pays));
        let scope = self.company_scope(company).with(Var::Route, RouteRef(0)).with(Var::Train, route.train);
        let mut choice = Choice {
            view: *self,
            scope: &scope,
            route,
            calls: &calls,
            asked: Places::new(),
            questions: Questions::default(),
            best: None,
            tries: 0,
        };
        loop {
            choice.try_all(0, &mut Places::new(), counts as usize);
            let asked = calls.iter().filter(|call| choice.questions.borrow().contains(&Question::Counts(call.hex)));
            let asked: Places = asked.map(|call| call.place).collect();
            if asked.len() == choice.asked.len() {
                return choice.best.map(|(_, uncounted)| uncounted).unwrap_or_default();
            }
            choice.asked = asked;
        }
    }
}

struct Choice<'a> {
    view: View<'a>,
    scope: &'a Scope,
    route: &'a Route,
    /// The dearest first.
    calls: &'a [Call],
    /// The stops that bonuses have asked about.
    asked: Places,
    questions: Questions,
    best: Option<(Money, Places)>,
    tries: u32,
}

impl Choice<'_> {
    /// Tries each stop that has been asked about, from the `next` on, counted and not.
    fn try_all(&mut self, next: usize, counted: &mut Places, room: usize) {
        let others = self.calls.len() - self.asked.len();
        if self.tries >= TRIES || room > others + self.asked.len() - next {
            return;
        }
        let Some(&place) = self.asked.get(next).filter(|_| room > 0) else { return self.fill(counted.clone(), room) };
        counted.push(place);
        self.try_all(next + 1, counted, room - 1);
        counted.pop();
        self.try_all(next + 1, counted, room);
    }

    /// Fills the room with the dearest other stops, the last of which gives way to a station if there is none yet.
    fn fill(&mut self, mut counted: Places, room: usize) {
        self.tries += 1;
        let mut others = self.calls.iter().filter(|call| !self.asked.contains(&call.place));
        counted.extend(others.by_ref().take(room).map(|call| call.place));
        if !self.calls.iter().any(|call| call.has_station && counted.contains(&call.place)) {
            match (others.find(|call| call.has_station), counted.last_mut().filter(|_| room > 0)) {
                (Some(station), Some(last)) => *last = station.place,
                _ if self.best.is_some() || !self.asked.is_empty() => return,
                _ => {}
            }
        }
        let uncounted = [self.calls.iter().map(|call| call.place).filter(|it| !counted.contains(it)).collect()];
        let run = RunInQuestion::proposed(std::slice::from_ref(self.route), &uncounted);
        let run = RunInQuestion { questions: Some(&self.questions), ..run };
        let bonuses = self.view.bonus_total(Per::Route, &self.view.context(self.scope, &run));
        let [uncounted] = uncounted;
        let value = bonuses.saturating_add(self.view.stops_value(self.scope.get(Var::Company), self.route, &uncounted));
        if self.best.as_ref().is_none_or(|&(best, _)| value > best) {
            self.best = Some((value, uncounted));
        }
    }
}

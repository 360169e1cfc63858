//! Answers to the yes-or-no questions that formulas have asked, as one bit for each question.

use super::graph::{Graph, Leg};
use super::listing::Listing;
use crate::vocabulary::Question;

pub(super) struct Marks {
    /// Each question with its bit, which is 0 if every route says no.
    known: Vec<(Question, Option<u64>)>,
    next_bit: u64,
    /// The bits that a route gets from using each leg, and from ending at each stop.
    of_legs: Vec<u64>,
    of_ends: Vec<u64>,
    /// The bits that it gets from having each number of stops.
    of_lengths: Vec<u64>,
    /// The bits that the first few routes get from their legs.
    of_routes: Vec<u64>,
}

impl Marks {
    pub(super) fn new(graph: &Graph) -> Marks {
        let (of_legs, of_ends) = (vec![0; graph.legs.len()], vec![0; graph.stops.len()]);
        Marks {
            known: Vec::new(),
            next_bit: 1,
            of_legs,
            of_ends,
            of_lengths: vec![0; graph.stops.len() + 1],
            of_routes: Vec::new(),
        }
    }

    /// The bit that answers a question, unless no bit can.
    pub(super) fn bit(&mut self, graph: &Graph, question: Question) -> Option<u64> {
        if let Some(&(_, bit)) = self.known.iter().find(|known| known.0 == question) {
            return bit;
        }
        let bit = self.add(graph, question);
        self.known.push((question, bit));
        bit
    }

    fn add(&mut self, graph: &Graph, question: Question) -> Option<u64> {
        let has_stop = |hex| graph.stops.iter().any(|stop| stop.hex == hex);
        let says_yes = |leg: &Leg| question.answer_for_leg(graph.path(leg)) == Some(true);
        let bit = self.next_bit;
        match question {
            Question::Visits(hex) | Question::Counts(hex) | Question::EndsAt(hex) if !has_stop(hex) => return Some(0),
            Question::Passes([_, through, _]) if has_stop(through) => return None,
            Question::Passes(_) | Question::Crosses(_) | Question::Joins(_) | Question::VisitsStop(..)
                if !graph.legs.iter().any(says_yes) =>
            {
                return Some(0);
            }
            _ if bit == 0 => return None,
            Question::Visits(_)
            | Question::VisitsStop(..)
            | Question::Crosses(_)
            | Question::Joins(_)
            | Question::Passes(_) => {
                let legs = graph.legs.iter().zip(&mut self.of_legs);
                legs.filter(|(leg, _)| says_yes(leg)).for_each(|(_, marks)| *marks |= bit);
            }
            Question::EndsAt(hex) => {
                let ends = graph.stops.iter().zip(&mut self.of_ends);
                ends.filter(|(stop, _)| stop.hex == hex).for_each(|(_, marks)| *marks |= bit);
            }
            Question::Longer(stops) => {
                self.of_lengths.iter_mut().skip(usize::from(stops) + 1).for_each(|it| *it |= bit)
            }
            Question::Counts(_) | Question::FirstStop | Question::LastStop => return None,
            Question::Routes | Question::Anything => return None,
        }
        self.next_bit <<= 1;
        self.of_routes.clear();
        Some(bit)
    }

    /// The questions so far that a route answers by its legs, and to which some say yes.
    pub(super) fn about_legs(&self) -> impl Iterator<Item = Question> {
        let answered = self.known.iter().filter(|(_, bit)| bit.is_some_and(|bit| bit != 0));
        answered.map(|&(question, _)| question).filter(|question| question.answer_for_leg(&[]).is_some())
    }

    /// How many bits are in use.
    pub(super) fn count(&self) -> u32 {
        self.next_bit.trailing_zeros()
    }

    /// All the answers of a route.
    #[inline]
    pub(super) fn of(&mut self, listing: &Listing, route: usize) -> u64 {
        if self.next_bit == 1 {
            return 0;
        }
        while self.of_routes.len() <= route {
            let next = &listing.routes[self.of_routes.len()];
            let inherited = self.of_routes.get(next.parent as usize).copied().unwrap_or(0);
            self.of_routes.push(inherited | self.of_legs[next.leg as usize]);
        }
        let listed = &listing.routes[route];
        let [a, b] = listed.ends.map(|end| self.of_ends[usize::from(end)]);
        self.of_routes[route] | a | b | self.of_lengths[usize::from(listed.length)]
    }
}

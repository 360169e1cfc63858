//! How words read the run that is in question. Each look is noted, for the search and the judge to learn from.

use std::borrow::Cow;

use tinyvec::TinyVec;

use crate::eighteen::View;
use crate::formula::{Context, Scope, Var};
use crate::ids::*;
use crate::vocabulary::{Look, Question, Route, RouteRef, RunInQuestion};

impl<'a> View<'a> {
    /// The context of formulas about a run. Their faults go to this view's evaluation.
    pub(crate) fn context(self, scope: &'a Scope, run: &'a RunInQuestion<'a>) -> Context<'a> {
        Context { game: self.into(), scope, subject: Some(run) }
    }
}

impl<'a> Context<'a> {
    /// The routes of the run, for a word that looks up no more in them than `question` says.
    pub(super) fn routes(&self, question: Option<Question>) -> &'a [Route] {
        let Some(run) = self.subject else {
            return super::view(self).and_then(|view| view.state.turn.run.as_deref()).unwrap_or_default();
        };
        if let (Some(questions), Some(question)) = (run.questions, question)
            && !questions.borrow().contains(&question)
        {
            questions.borrow_mut().push(question);
        }
        run.routes
    }

    /// The stops that a route leaves out, for a word that learns no more from them than `look` says. With no look, it
    /// learns only how many they are.
    pub(super) fn uncounted<'v>(&self, view: View<'v>, route: usize, look: Option<Look>) -> Cow<'v, [u16]>
    where
        'a: 'v,
    {
        if let (Some(looks), Some(look)) = (self.subject.and_then(|run| run.looks), look) {
            looks.note(route, look);
        }
        let all = match self.subject {
            Some(RunInQuestion { uncounted: Some(uncounted), .. }) => Some(*uncounted),
            _ if view.state.follows_format_1 => {
                let both = self.scope.get(Var::Company).zip(self.routes(None).get(route));
                let places = both.map(|(company, route)| view.uncounted_in_format_1(company, route));
                return Cow::Owned(places.unwrap_or_default().to_vec());
            }
            Some(_) => view.state.last_uncounted.as_deref(),
            None => view.state.turn.uncounted.as_deref(),
        };
        Cow::Borrowed(all.and_then(|all| all.get(route)).map_or(&[], |places| places))
    }
}

pub(super) fn route<'a>(context: &Context<'a>, RouteRef(place): RouteRef, question: Question) -> Option<&'a Route> {
    context.routes(Some(question)).get(place)
}

/// The hex of each stop that a route's train counts.
pub(super) fn counted(
    context: &Context,
    view: View,
    which: RouteRef,
    question: Question,
    look: Option<Look>,
) -> TinyVec<[HexId; 16]> {
    let Some(route) = route(context, which, question) else { return TinyVec::new() };
    view.counted_stops(context.scope.get(Var::Company), route, &context.uncounted(view, which.0, look))
        .map(|(hex, _)| hex)
        .collect()
}

/// Whether a route's train counts a stop in a hex. `asks` says whether that is noted as a question of its own.
pub(super) fn counts(context: &Context, view: View, which: RouteRef, hex: HexId, asks: bool) -> bool {
    let Some(run) = route(context, which, Question::Visits(hex)) else { return false };
    if !run.stops().any(|(stop, _)| stop == hex) {
        return false;
    }
    let (company, stops) = (context.scope.get(Var::Company), view.stops(hex).len());
    let passed = (0..stops as u8).filter(|&stop| view.passes_by(company, run.train, (hex, stop))).count();
    if asks && ((1..stops).contains(&passed) || view.may_leave_out(run.train)) {
        route(context, which, Question::Counts(hex));
    }
    let uncounted = context.uncounted(view, which.0, Some(Look::Hex(hex)));
    view.counted_stops(company, run, &uncounted).any(|(stop, _)| stop == hex)
}

/// A question about the stops that a route counts, unless they depend on more than the route.
pub(super) fn about_counted(context: &Context, view: View, RouteRef(place): RouteRef, question: Question) -> Question {
    let route = context.routes(None).get(place);
    if route.is_some_and(|route| view.may_leave_out(route.train)) { Question::Anything } else { question }
}

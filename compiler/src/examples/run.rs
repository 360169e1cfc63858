//! Plays an example. Whoever its script skips passes, where passing is legal.

use railspec_dsl::Span;
use railspec_engine::formula::{Context, Program};
use railspec_engine::model::Title;
use railspec_engine::{Action, Game, Move, MoveKind, Refusal, Route, Rule};

use super::ledger::{Ledger, describe};
use super::moves::Wish;
use super::{Beat, Example, Figure, Line, LineKind, Outcome};
use crate::diagnostic::{Code, Diagnostic};

/// How many passes may stand between two lines of a script.
const MAX_PASSES: usize = 500;

/// Refusals that passing can cure: the move belongs to a later step or turn.
const TOO_EARLY: [Rule; 4] = [Rule::NotYourTurn, Rule::WrongStep, Rule::DecideFirst, Rule::OnePurchase];

#[derive(Clone)]
struct Table {
    game: Game,
    last_run: Vec<Route>,
}

struct Run<'e> {
    example: &'e Example,
    table: Table,
    ledger: Ledger,
    beats: Vec<Beat>,
    /// The number and name of the step that is being played.
    step: Option<(usize, &'e str)>,
    steps: usize,
}

impl Example {
    pub(crate) fn run(&self, title: &Title) -> Outcome {
        let ledger = Ledger::new(self.shown.iter().map(|figure| figure.text.clone()).collect());
        let (ledger, beats, failure) = match Game::paused(title, self.setup.clone()) {
            Ok(game) => {
                let mut run = Run {
                    example: self,
                    table: Table { game, last_run: Vec::new() },
                    ledger,
                    beats: Vec::new(),
                    step: None,
                    steps: 0,
                };
                let failure = run.lines(&self.lines).err();
                (run.ledger, run.beats, failure)
            }
            Err(refusal) => (
                ledger,
                Vec::new(),
                Some(Diagnostic::new(
                    Code::ExampleFailed,
                    self.given,
                    format!("\"{}\" cannot be set up", self.name),
                    refusal.message,
                )),
            ),
        };
        Outcome { name: self.name.clone(), ledger: ledger.to_string(), failure, beats }
    }
}

impl Table {
    fn with<T>(&self, work: impl FnOnce(&Context) -> T) -> T {
        let view = self.game.view();
        work(&Context::new(view, &view.scope(), &self.last_run))
    }

    fn holds(&self, figure: &Figure) -> bool {
        self.with(|context| figure.tree.value(context) != 0 && context.fault().is_none())
    }

    fn show(&self, figure: &Figure) -> String {
        let values = self.with(|context| {
            if figure.tree.list { figure.tree.list(context).to_vec() } else { vec![figure.tree.value(context)] }
        });
        describe(&self.game, figure.tree.ty, &values)
    }

    fn play(&mut self, action: Action, beats: &mut Vec<Beat>) -> Result<(), Refusal> {
        self.game.step(action.clone())?;
        match &action.play {
            Move::Run { routes } => self.last_run.clone_from(routes),
            Move::Lay { .. } => self.last_run.clear(),
            _ => {}
        }
        beats.push(Beat::Apply(action));
        Ok(())
    }

    /// Passes for whoever is to move, or says why that cannot be done.
    fn pass(&mut self, beats: &mut Vec<Beat>) -> Result<(), String> {
        let actor = self.game.view().acting().ok_or("the game is over")?;
        self.play(Move::Pass.by(actor), beats)
            .map_err(|refusal| format!("{} cannot pass: {}", self.waiting_for(), refusal.message))
    }

    fn waiting_for(&self) -> String {
        let view = self.game.view();
        let actor = view.acting().map_or("nobody".into(), |actor| self.game.name_of(actor.into()).to_owned());
        view.step().map_or(actor.clone(), |step| format!("{actor}, at the step `{}`,", view.rules().steps[step].id))
    }

    /// Passes until the move is legal or refused for good, or is refused with `code`. Gives it with its refusal, if any.
    fn advance(
        &mut self,
        wish: &Wish,
        code: Option<&str>,
        beats: &mut Vec<Beat>,
    ) -> Result<(Action, Option<Refusal>), String> {
        let mut first_refusal = None;
        for _ in 0..MAX_PASSES {
            let action = wish.action(self.game.view())?;
            let refusal = self.game.view().check(&action).err();
            let too_early = |refusal: &Refusal| {
                Some(refusal.code.as_str()) != code && TOO_EARLY.iter().any(|rule| rule.word() == refusal.code)
            };
            let Some(refusal) = refusal.clone().filter(too_early) else { return Ok((action, refusal)) };
            let first = first_refusal.get_or_insert(refusal);
            if let Err(why) = self.pass(beats) {
                return Err(format!("{} Passing does not lead to it, because {why}", first.message));
            }
        }
        Err(format!(
            "{} No number of passes leads to it.",
            first_refusal.map(|refusal| refusal.message).unwrap_or_default()
        ))
    }
}

impl<'e> Run<'e> {
    fn lines(&mut self, lines: &'e [Line]) -> Result<(), Diagnostic> {
        lines.iter().try_for_each(|line| self.line(line).inspect_err(|_| self.ledger.fail()))
    }

    fn failure(&self, span: Span, problem: String, help: String) -> Diagnostic {
        let step = self.step.map_or(String::new(), |(number, name)| format!(", step {number} ({name})"));
        Diagnostic::new(Code::ExampleFailed, span, format!("\"{}\"{step}: {problem}", self.example.name), help)
    }

    fn line(&mut self, line: &'e Line) -> Result<(), Diagnostic> {
        match &line.kind {
            LineKind::Step(name, lines) => {
                self.steps += 1;
                let outer = self.step.replace((self.steps, name));
                self.beats.push(Beat::Step(name.clone()));
                self.section(format!("{}. {name}", self.steps), lines)?;
                self.step = outer;
            }
            LineKind::Aside(lines) => {
                let (table, beats) = (self.table.clone(), std::mem::take(&mut self.beats));
                self.section("What if".into(), lines)?;
                let aside = std::mem::replace(&mut self.beats, beats);
                self.beats.push(Beat::Aside(aside));
                self.table = table;
            }
            LineKind::Move(wish) => self.make(line, wish)?,
            LineKind::Refuse(wish, code) => self.refuse(line, wish, code)?,
            LineKind::Expect(test, sides) => self.expect(line, test, sides.as_ref())?,
            LineKind::Until(test) => {
                let stuck = (0..MAX_PASSES)
                    .map_while(|_| (!self.table.holds(test)).then(|| self.table.pass(&mut self.beats)))
                    .find_map(Result::err);
                if !self.table.holds(test) {
                    return Err(self.failure(
                        line.span,
                        "this never comes about".into(),
                        stuck.unwrap_or("everybody keeps passing".into()),
                    ));
                }
                self.ledger.line(&line.text);
            }
        }
        Ok(())
    }

    fn section(&mut self, heading: String, lines: &'e [Line]) -> Result<(), Diagnostic> {
        let row = self.ledger.open(heading);
        let result = self.lines(lines);
        self.ledger.close(row, self.example.shown.iter().map(|figure| self.table.show(figure)).collect());
        result
    }

    fn make(&mut self, line: &Line, wish: &Wish) -> Result<(), Diagnostic> {
        self.ledger.line(&line.text);
        let known = self.table.game.log().len();
        let made = self.table.advance(wish, None, &mut self.beats);
        let made = made
            .and_then(|(action, _)| self.table.play(action, &mut self.beats).map_err(|refusal| refusal.to_string()));
        made.map_err(|why| self.failure(line.span, "this move is refused".into(), why))?;
        if wish.kind() == MoveKind::Run {
            self.ledger.run(&self.table.game, &self.table.last_run, &self.table.game.log()[known..]);
        }
        Ok(())
    }

    fn refuse(&mut self, line: &Line, wish: &Wish, code: &str) -> Result<(), Diagnostic> {
        self.ledger.line(&line.text);
        let (mut table, mut beats) = (self.table.clone(), Vec::new());
        let (problem, help) = match table.advance(wish, Some(code), &mut beats) {
            Ok((action, Some(refusal))) if refusal.code == code => {
                beats.push(Beat::Refuse(action, refusal.code));
                self.beats.push(Beat::Aside(beats));
                return Ok(());
            }
            Ok((_, Some(refusal))) => {
                (format!("expected the refusal `{code}`, found `{}`", refusal.code), refusal.message)
            }
            Ok((_, None)) => (
                format!("expected the refusal `{code}`, but the move is legal"),
                "check the rule, or the position".into(),
            ),
            Err(why) => (format!("expected the refusal `{code}`, but the move cannot be tried"), why),
        };
        Err(self.failure(line.span, problem, help))
    }

    fn expect(&mut self, line: &Line, test: &Figure, sides: Option<&[Figure; 2]>) -> Result<(), Diagnostic> {
        let in_a_column = self.step.is_some()
            && sides.is_some_and(|[found, _]| self.example.shown.iter().any(|shown| shown.text == found.text));
        let holds = self.table.holds(test);
        if !(holds && in_a_column) {
            self.ledger.line(&format!("expect {}", line.text));
        }
        if holds {
            self.beats.push(Beat::Expect(test.clone()));
            return Ok(());
        }
        let problem = match sides {
            Some([found, wanted]) => {
                format!("expected {} to be {}, found {}", found.text, self.table.show(wanted), self.table.show(found))
            }
            None => format!("expected that {}, and it is not so", test.text),
        };
        let fault = self.table.with(|context| context.fault()).map(|rule| rule.sentence().to_owned());
        Err(self.failure(
            line.span,
            problem,
            fault.unwrap_or(
                "compare the title's figures with the rule book's; the ledger shows the steps up to here".into(),
            ),
        ))
    }
}

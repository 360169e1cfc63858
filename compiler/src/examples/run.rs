//! Plays an example. Whoever its script skips passes, where passing is legal.

use railspec_dsl::Span;
use railspec_engine::formula::{Context, Program, Type};
use railspec_engine::model::Title;
use railspec_engine::{Move, MoveKind, Refusal, Route, Rule};

use super::leads::Leads;
use super::ledger::{Ledger, describe};
use super::{
    AnyAction, AnyGame, AnySetup, AnyWish, Beat, Either, Example, Figure, Line, LineKind, Naming, Outcome, Saying,
};
use crate::diagnostic::{Code, Diagnostic};
use crate::lower::Origins;

/// How many passes may stand between two lines of a script.
const MAX_PASSES: usize = 500;

/// Refusals that passing can cure: the move belongs to a later step or turn.
pub(super) const TOO_EARLY: [Rule; 4] = [Rule::NotYourTurn, Rule::WrongStep, Rule::DecideFirst, Rule::OnePurchase];

#[derive(Clone)]
struct Table {
    game: AnyGame,
    last_run: Vec<Route>,
    /// The last move that the script spells out.
    last_move: Option<AnyAction>,
}

struct Run<'e> {
    example: &'e Example,
    origins: &'e Origins,
    disproved: Vec<Span>,
    table: Table,
    ledger: Ledger,
    beats: Vec<Beat>,
    /// The number and name of the step that is being played.
    step: Option<(usize, &'e str)>,
    steps: usize,
}

impl Example {
    pub(crate) fn run(&self, title: &Title, origins: &Origins) -> Outcome {
        self.run_with(title, origins, self.setup.clone())
    }

    pub(super) fn run_with(&self, title: &Title, origins: &Origins, setup: AnySetup) -> Outcome {
        let mut disproved = Vec::new();
        let ledger = Ledger::new(self.shown.iter().map(|figure| figure.text.clone()).collect());
        let (ledger, beats, failure) = match AnyGame::paused(title, &setup) {
            Ok(game) => {
                let mut run = Run {
                    example: self,
                    origins,
                    disproved: Vec::new(),
                    table: Table { game, last_run: Vec::new(), last_move: None },
                    ledger,
                    beats: Vec::new(),
                    step: None,
                    steps: 0,
                };
                let failure = run.lines(&self.lines).err().map(|failure| *failure);
                disproved = run.disproved;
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
        Outcome { name: self.name.clone(), ledger: ledger.to_string(), failure, beats, disproved }
    }
}

impl Table {
    fn with<T>(&self, work: impl FnOnce(&Context) -> T) -> T {
        self.game.with(&self.last_run, work)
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

    /// The name of the row that a figure gives.
    fn name(&self, figure: &Figure) -> &str {
        let (Type::Row(kind), row) = (figure.tree.ty, self.with(|context| figure.tree.value(context))) else {
            return "";
        };
        usize::try_from(row)
            .ok()
            .and_then(|row| self.game.rules().entries(kind).nth(row))
            .map_or("", |entry| entry.name)
    }

    fn is_named(&self, Naming { row, text, whole }: &Naming) -> bool {
        if *whole { self.name(row) == text } else { self.name(row).contains(text) }
    }

    fn play(&mut self, action: AnyAction, beats: &mut Vec<Beat>) -> Result<(), Refusal> {
        self.game.step(action.clone())?;
        match action.eighteen().map(|action| &action.play) {
            Some(Move::Run { routes }) => self.last_run.clone_from(routes),
            Some(Move::Lay { .. }) => self.last_run.clear(),
            _ => {}
        }
        beats.push(Beat::Apply(action));
        Ok(())
    }

    /// Passes for whoever is to move, or says why that cannot be done.
    fn pass(&mut self, beats: &mut Vec<Beat>) -> Result<(), String> {
        let (pass, who) = self.game.pass().ok_or("the game is over")?;
        self.play(pass, beats).map_err(|refusal| format!("{who} cannot pass: {}", refusal.message))
    }

    /// The action that is meant in this position, or why there is no one such action.
    fn meant(&self, wish: &AnyWish) -> Result<AnyAction, String> {
        match wish {
            Either::Eighteen(wish) => wish.action(self.game.eighteen().ok_or("not 18xx")?.view()).map(Either::Eighteen),
            Either::Boom(action) => Ok(Either::Boom(action.clone())),
        }
    }

    /// Passes until the move is legal or refused for good, or is refused with `code`. Gives it with its refusal, if any.
    fn advance(
        &mut self,
        wish: &AnyWish,
        code: Option<&str>,
        beats: &mut Vec<Beat>,
    ) -> Result<(AnyAction, Option<Refusal>), String> {
        let mut first_refusal = None;
        for _ in 0..MAX_PASSES {
            let action = self.meant(wish)?;
            let refusal = self.game.check(&action).err();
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
    fn lines(&mut self, lines: &'e [Line]) -> Result<(), Box<Diagnostic>> {
        lines.iter().try_for_each(|line| self.line(line).inspect_err(|_| self.ledger.fail()))
    }

    fn failure(&self, span: Span, problem: String, help: String) -> Box<Diagnostic> {
        let step = self.step.map_or(String::new(), |(number, name)| format!(", step {number} ({name})"));
        Diagnostic::new(Code::ExampleFailed, span, format!("\"{}\"{step}: {problem}", self.example.name), help).into()
    }

    /// Plays something, and goes on without it.
    fn aside(&mut self, play: impl FnOnce(&mut Self) -> Result<(), Box<Diagnostic>>) -> Result<(), Box<Diagnostic>> {
        let (table, beats) = (self.table.clone(), std::mem::take(&mut self.beats));
        play(self)?;
        let aside = std::mem::replace(&mut self.beats, beats);
        self.beats.push(Beat::Aside(aside));
        self.table = table;
        Ok(())
    }

    fn line(&mut self, line: &'e Line) -> Result<(), Box<Diagnostic>> {
        match &line.kind {
            LineKind::Step(name, lines) => {
                self.steps += 1;
                let outer = self.step.replace((self.steps, name));
                self.beats.push(Beat::Step(name.clone()));
                self.section(format!("{}. {name}", self.steps), lines)?;
                self.step = outer;
            }
            LineKind::Aside(lines) => self.aside(|this| this.section("What if".into(), lines))?,
            LineKind::Move(wish) => self.make(line, wish)?,
            LineKind::Refuse(wish, code) => self.refuse(line, wish, code)?,
            LineKind::Expect(test, sides) => self.expect(line, test, sides.as_ref())?,
            LineKind::Named(naming) => self.named(line, naming)?,
            LineKind::Accept(wish) => self.aside(|this| this.make(line, wish))?,
            LineKind::Says(saying) => self.says(line, saying)?,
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

    fn section(&mut self, heading: String, lines: &'e [Line]) -> Result<(), Box<Diagnostic>> {
        let row = self.ledger.open(heading);
        let result = self.lines(lines);
        self.ledger.close(row, self.example.shown.iter().map(|figure| self.table.show(figure)).collect());
        result
    }

    fn make(&mut self, line: &Line, wish: &AnyWish) -> Result<(), Box<Diagnostic>> {
        self.ledger.line(&line.text);
        let known = self.table.game.log_length();
        let made = self.table.advance(wish, None, &mut self.beats);
        self.table.last_move = made.as_ref().ok().map(|(action, _)| action.clone());
        let made = made
            .and_then(|(action, _)| self.table.play(action, &mut self.beats).map_err(|refusal| refusal.to_string()));
        made.map_err(|why| self.with_leads(*self.failure(line.span, "this move is refused".into(), why), None))?;
        match &self.table.game {
            Either::Eighteen(game) if wish.eighteen().is_some_and(|wish| wish.kind() == MoveKind::Run) => {
                self.ledger.run(game, &self.table.last_run, &game.log()[known..])
            }
            Either::Eighteen(_) => {}
            Either::Boom(game) => self.ledger.changes(game, &game.log()[known..]),
        }
        Ok(())
    }

    fn leads(&self) -> Leads<'_> {
        Leads::new(&self.table.game, &self.table.last_run, self.origins)
    }

    /// Points at the title's figures that a test reads or, if it reads none, at those of the last move.
    fn with_leads(&self, failure: Diagnostic, test: Option<&Figure>) -> Box<Diagnostic> {
        let mut leads = self.leads();
        test.into_iter().for_each(|test| leads.figure(test));
        if let Some(action) = self.table.last_move.as_ref().filter(|_| leads.is_empty()) {
            leads.action(action);
        }
        leads.add_to(failure).into()
    }

    fn named(&mut self, line: &Line, naming: &Naming) -> Result<(), Box<Diagnostic>> {
        self.ledger.line(&format!("expect {}", line.text));
        let (Naming { row, text, whole }, mut leads) = (naming, self.leads());
        if self.table.is_named(naming) {
            return Ok(());
        } else if let Type::Row(kind) = row.tree.ty {
            leads.field(kind, self.table.with(|context| row.tree.value(context)) as usize, "name");
        }
        leads.figure(row);
        let (verb, found) = (if *whole { "be" } else { "contain" }, self.table.name(row));
        let problem = format!("expected the name of {} to {verb} {text:?}, found {found:?}", row.text);
        Err(leads.add_to(*self.failure(line.span, problem, "compare the spellings".into())).into())
    }

    /// Notes a saying that is not so. One that cannot be tried is a failure, since it would prove nothing.
    fn says(&mut self, line: &Line, saying: &Saying) -> Result<(), Box<Diagnostic>> {
        let mut table = self.table.clone();
        let holds = match saying {
            Saying::Legal(wish, legal) => {
                table.advance(wish, None, &mut Vec::new()).map(|(_, refusal)| refusal.is_none() == *legal)
            }
            Saying::Holds(tests) => {
                let holds = tests.iter().all(|test| match &test.kind {
                    LineKind::Named(naming) => table.is_named(naming),
                    kind => matches!(kind, LineKind::Expect(test, _) if table.holds(test)),
                });
                table.with(|context| context.fault()).map_or(Ok(holds), |rule| Err(rule.sentence().to_owned()))
            }
        };
        if !holds.map_err(|why| self.failure(line.span, "what the source says cannot be tried".into(), why))? {
            self.disproved.push(line.span);
        }
        Ok(())
    }

    fn refuse(&mut self, line: &Line, wish: &AnyWish, code: &str) -> Result<(), Box<Diagnostic>> {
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

    fn expect(&mut self, line: &Line, test: &Figure, sides: Option<&[Figure; 2]>) -> Result<(), Box<Diagnostic>> {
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
        let help = fault.unwrap_or("compare the title's figures with the rule book's".into());
        Err(self.with_leads(*self.failure(line.span, problem, help), Some(test)))
    }
}

//! Plays an example. Whoever its script skips passes, where passing is legal.

use railspec_dsl::Span;
use railspec_engine::MoveKind;
use railspec_engine::model::Title;

use super::ledger::Ledger;
use super::parts::{idle_rules, parts_of};
use super::table::{Passes, Table, Trial};
use super::{AnyGame, AnySetup, AnyWish, Beat, Either, Example, Figure, Line, LineKind, Naming, Outcome, Saying};
use crate::report::{Code, Diagnostic};

struct Run<'e> {
    example: &'e Example,
    disproved: Vec<Span>,
    table: Table,
    ledger: Ledger,
    beats: Vec<Beat>,
    /// The number and name of the step that is being played.
    step: Option<(usize, &'e str)>,
    steps: usize,
}

impl Example {
    pub(crate) fn run(&self, title: &Title) -> Outcome {
        self.run_with(title, self.setup.clone())
    }

    pub(super) fn run_with(&self, title: &Title, setup: AnySetup) -> Outcome {
        let mut disproved = Vec::new();
        let ledger = Ledger::new(self.shown.iter().map(|figure| figure.text.clone()).collect());
        let (ledger, beats, failure) = match AnyGame::paused(title, &setup) {
            Ok(game) => {
                let mut run = Run {
                    example: self,
                    disproved: Vec::new(),
                    table: Table::new(game),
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
        let (name, has_passes) = (self.name.clone(), ledger.has_passes());
        Outcome { name, ledger: ledger.to_string(), has_passes, failure, beats, disproved }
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
            LineKind::Accept(wish) => self.accept(line, wish)?,
            LineKind::Says(saying) => self.says(line, saying)?,
            LineKind::Until(test) => self.until(line, test)?,
        }
        Ok(())
    }

    fn section(&mut self, heading: String, lines: &'e [Line]) -> Result<(), Box<Diagnostic>> {
        let row = self.ledger.open(heading);
        let result = self.lines(lines);
        self.ledger.close(row, self.example.shown.iter().map(|figure| self.table.show(figure)).collect());
        result
    }

    /// Enters the passes that lead to a line, and then the line.
    fn enter(&mut self, passes: Option<&Passes>, line: &Line) {
        if let Some(note) = passes.and_then(Passes::note) {
            self.ledger.passes(&note);
        }
        self.ledger.line(&line.text);
    }

    fn until(&mut self, line: &Line, test: &Figure) -> Result<(), Box<Diagnostic>> {
        let passes = self.table.pass_until(test);
        self.enter(passes.as_ref().ok(), line);
        let passes = passes.map_err(|why| self.failure(line.span, "this never comes about".into(), why))?;
        self.beats.extend(passes.into_beats());
        Ok(())
    }

    fn refused_move(&self, line: &Line, why: String) -> Box<Diagnostic> {
        self.explained(*self.failure(line.span, "this move is refused".into(), why), None)
    }

    fn make(&mut self, line: &Line, wish: &AnyWish) -> Result<(), Box<Diagnostic>> {
        let known = self.table.game.log_length();
        let reached = self.table.pass_to(wish);
        self.enter(reached.as_ref().ok().map(|(passes, _)| passes), line);
        let (passes, action) = reached.map_err(|why| self.refused_move(line, why))?;
        self.table.make(action.clone()).map_err(|refusal| self.refused_move(line, refusal.to_string()))?;
        self.beats.extend(passes.into_beats().chain([Beat::Apply(action)]));
        match &self.table.game {
            Either::Eighteen(game) if wish.eighteen().is_some_and(|wish| wish.kind() == MoveKind::Run) => {
                self.ledger.run(game, &self.table.last_run, &game.log()[known..])
            }
            Either::Eighteen(_) => {}
            Either::Boom(game) => self.ledger.changes(game, &game.log()[known..]),
        }
        Ok(())
    }

    /// Adds to a failure what its figure is made of, and which rules about runs have not applied.
    fn explained(&self, failure: Diagnostic, test: Option<&Figure>) -> Box<Diagnostic> {
        let (game, routes) = (&self.table.game, &self.table.last_run);
        let notes = [idle_rules(game, routes), test.and_then(|test| parts_of(game, routes, test))];
        let help = [Some(failure.help.clone())].into_iter().chain(notes).flatten().collect::<Vec<_>>().join("\n");
        Diagnostic { help, ..failure }.into()
    }

    fn named(&mut self, line: &Line, naming: &Naming) -> Result<(), Box<Diagnostic>> {
        self.ledger.line(&format!("expect {}", line.text));
        if self.table.is_named(naming) {
            return Ok(());
        }
        let Naming { row, text, whole } = naming;
        let verb = if *whole { "be" } else { "contain" };
        let found = self.table.name(row).map_or("that it is none".into(), |name| format!("{name:?}"));
        let problem = format!("expected the name of {} to {verb} {text:?}, found {found}", row.text);
        Err(self.failure(line.span, problem, "compare the spellings".into()))
    }

    /// Notes a saying that is not so. One that cannot be tried is a failure, since it would prove nothing.
    fn says(&mut self, line: &Line, saying: &Saying) -> Result<(), Box<Diagnostic>> {
        let holds = match saying {
            Saying::Legal(wish, legal) => self.trial(line, wish).map(|trial| trial.refusal.is_none() == *legal),
            Saying::Holds(tests) => {
                self.ledger.line(&line.text);
                self.table.all_hold(tests).map_err(|rule| rule.sentence().to_owned())
            }
        };
        if !holds.map_err(|why| self.failure(line.span, "what the source says cannot be tried".into(), why))? {
            self.disproved.push(line.span);
        }
        Ok(())
    }

    /// Tries a move without making it, and enters that in the ledger.
    fn trial(&mut self, line: &Line, wish: &AnyWish) -> Result<Trial, String> {
        let trial = self.table.trial(wish);
        self.enter(trial.as_ref().ok().map(|trial| &trial.passes), line);
        trial
    }

    fn accept(&mut self, line: &Line, wish: &AnyWish) -> Result<(), Box<Diagnostic>> {
        let trial = self.trial(line, wish).map_err(|why| self.refused_move(line, why))?;
        if let Some(refusal) = &trial.refusal {
            let why = refusal.to_string() + hint_at_until(&trial);
            return Err(self.refused_move(line, why));
        }
        self.beats.push(Beat::Aside(trial.passes.into_beats().chain([Beat::Apply(trial.action)]).collect()));
        Ok(())
    }

    fn refuse(&mut self, line: &Line, wish: &AnyWish, code: &str) -> Result<(), Box<Diagnostic>> {
        let (outcome, help) = match self.trial(line, wish) {
            Ok(Trial { passes, action, refusal: Some(refusal) }) if refusal.code == code => {
                self.beats.push(Beat::Aside(passes.into_beats().chain([Beat::Refuse(action, refusal.code)]).collect()));
                return Ok(());
            }
            Ok(ref trial @ Trial { refusal: Some(ref refusal), .. }) => {
                (format!("found `{}`", refusal.code), refusal.message.clone() + hint_at_until(trial))
            }
            Ok(Trial { passes, .. }) => {
                let after = passes.note().map(|note| format!("; it was tried at its own step {note}"));
                (
                    "but the move is legal".into(),
                    format!("check the rule, or the position{}", after.unwrap_or_default()),
                )
            }
            Err(why) => ("but the move cannot be tried".into(), why),
        };
        Err(self.failure(line.span, format!("expected the refusal `{code}`, {outcome}"), help))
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
        let fault = self.table.value(test).err().map(|rule| rule.sentence().to_owned());
        let help = fault.unwrap_or("compare the title's figures with the rule book's".into());
        Err(self.explained(*self.failure(line.span, problem, help), Some(test)))
    }
}

fn hint_at_until(trial: &Trial) -> &'static str {
    if trial.is_untimely() { "\nto try it in a later turn, first pass on to that turn with `until`" } else { "" }
}

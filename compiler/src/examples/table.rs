//! The game of an example as it stands, and the passing that takes it from one line to the next.

use railspec_engine::formula::{Context, Program, Type, Value};
use railspec_engine::{Move, Refusal, Route, Rule};

use super::family::Progress;
use super::ledger::describe;
use super::{AnyAction, AnyGame, AnyWish, Beat, Either, Figure, Line, LineKind, Naming};
use crate::report::list;

/// How many passes may stand between two lines of a script.
const MAX_PASSES: usize = 500;

/// Refusals that passing can cure: the move belongs to a later step or turn.
pub(crate) const TOO_EARLY: [Rule; 4] = [Rule::NotYourTurn, Rule::WrongStep, Rule::DecideFirst, Rule::OnePurchase];

fn is_too_early(refusal: &Refusal) -> bool {
    TOO_EARLY.iter().any(|rule| rule.word() == refusal.code)
}

#[derive(Clone)]
pub(super) struct Table {
    pub(super) game: AnyGame,
    pub(super) last_run: Vec<Route>,
    /// Whether the script has spelt out a move of the turn that is being taken.
    has_moved_in_turn: bool,
}

/// The passes that a line of the script leaves out.
#[derive(Default)]
pub(super) struct Passes {
    actions: Vec<AnyAction>,
    /// Who made them, each once.
    names: Vec<String>,
    /// The furthest that any of them took the game.
    progress: Progress,
}

/// A move that has been tried, and not made.
pub(super) struct Trial {
    /// What leads to the position in which it was tried.
    pub(super) passes: Passes,
    pub(super) action: AnyAction,
    pub(super) refusal: Option<Refusal>,
}

impl Passes {
    /// What the ledger says of them, unless there are none.
    pub(super) fn note(&self) -> Option<String> {
        let count = match self.actions.len() {
            0 => return None,
            1 => "1 pass".into(),
            count => format!("{count} passes"),
        };
        let reached = match self.progress {
            Progress::SameTurn => "",
            Progress::LaterTurn => ", to a later turn",
            Progress::LaterRound => ", to a later round",
        };
        Some(format!("({count} by {}{reached})", list(&self.names, "and")))
    }

    pub(super) fn into_beats(self) -> impl Iterator<Item = Beat> {
        self.actions.into_iter().map(Beat::Apply)
    }
}

impl Trial {
    /// Whether it was refused because it is not the time for it.
    pub(super) fn is_untimely(&self) -> bool {
        self.refusal.as_ref().is_some_and(is_too_early)
    }
}

impl Table {
    pub(super) fn new(game: AnyGame) -> Table {
        Table { game, last_run: Vec::new(), has_moved_in_turn: false }
    }

    pub(super) fn with<T>(&self, work: impl FnOnce(&Context) -> T) -> T {
        self.game.with(&self.last_run, work)
    }

    /// The value of a figure, or what has gone wrong in its formula.
    pub(super) fn value(&self, figure: &Figure) -> Result<Value, Rule> {
        self.with(|context| {
            let value = figure.tree.value(context);
            context.fault().map_or(Ok(value), Err)
        })
    }

    pub(super) fn holds(&self, figure: &Figure) -> bool {
        self.value(figure).is_ok_and(|value| value != 0)
    }

    /// Whether all of some conditions hold. They are tried in order, as far as the first that does not.
    pub(super) fn all_hold(&self, tests: &[Line]) -> Result<bool, Rule> {
        for test in tests {
            let holds = match &test.kind {
                LineKind::Named(naming) => self.value(&naming.row).map(|_| self.is_named(naming))?,
                LineKind::Expect(figure, _) => self.value(figure)? != 0,
                _ => false,
            };
            if !holds {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub(super) fn show(&self, figure: &Figure) -> String {
        let values = self.with(|context| {
            if figure.tree.list { figure.tree.list(context).to_vec() } else { vec![figure.tree.value(context)] }
        });
        describe(&self.game, figure.tree.ty, &values)
    }

    /// The name of the row that a figure gives, unless it gives `none` or fails.
    pub(super) fn name(&self, figure: &Figure) -> Option<&str> {
        let Type::Row(kind) = figure.tree.ty else { return None };
        let row = self.value(figure).ok()?;
        self.game.rules().entries(kind).nth(usize::try_from(row).ok()?).map(|entry| entry.name)
    }

    pub(super) fn is_named(&self, Naming { row, text, whole }: &Naming) -> bool {
        self.name(row).is_some_and(|name| if *whole { name == text } else { name.contains(text) })
    }

    /// Makes a move that the script spells out.
    pub(super) fn make(&mut self, action: AnyAction) -> Result<(), Refusal> {
        self.has_moved_in_turn = true;
        self.play(action).map(drop)
    }

    fn play(&mut self, action: AnyAction) -> Result<Progress, Refusal> {
        let progress = self.game.step(action.clone())?;
        match action.eighteen().map(|action| &action.play) {
            Some(Move::Run { routes }) => self.last_run.clone_from(routes),
            Some(Move::Lay { .. }) => self.last_run.clear(),
            _ => {}
        }
        self.has_moved_in_turn &= progress == Progress::SameTurn;
        Ok(progress)
    }

    /// Passes for whoever is to move, or says why that cannot be done.
    fn pass(&mut self, passes: &mut Passes) -> Result<Progress, String> {
        let (pass, place) = self.game.pass().ok_or("the game is over")?;
        let name = self.game.name_of(pass.actor()).to_owned();
        let progress = self.play(pass.clone()).map_err(|why| format!("{name}{place} cannot pass: {}", why.message))?;
        passes.actions.push(pass);
        passes.progress = passes.progress.max(progress);
        if !passes.names.contains(&name) {
            passes.names.push(name);
        }
        Ok(progress)
    }

    /// The action that is meant in this position, or why there is no one such action.
    fn meant(&self, wish: &AnyWish) -> Result<AnyAction, String> {
        match wish {
            Either::Eighteen(wish) => wish.action(self.game.eighteen().ok_or("not 18xx")?.view()).map(Either::Eighteen),
            Either::Boom(action) => Ok(Either::Boom(action.clone())),
        }
    }

    /// Passes until a test holds, or says why it never does.
    pub(super) fn pass_until(&mut self, test: &Figure) -> Result<Passes, String> {
        let mut passes = Passes::default();
        while !self.holds(test) {
            if passes.actions.len() == MAX_PASSES {
                return Err("everybody keeps passing".into());
            }
            self.pass(&mut passes)?;
        }
        Ok(passes)
    }

    /// Passes, through any number of turns and rounds, until a move is legal or is refused for good.
    pub(super) fn pass_to(&mut self, wish: &AnyWish) -> Result<(Passes, AnyAction), String> {
        let (mut passes, mut first_refusal) = (Passes::default(), None);
        loop {
            let action = self.meant(wish)?;
            let Some(refusal) = self.game.check(&action).err().filter(is_too_early) else {
                return Ok((passes, action));
            };
            let first = &first_refusal.get_or_insert(refusal).message;
            if passes.actions.len() == MAX_PASSES {
                return Err(format!("{first} No number of passes leads to it."));
            }
            self.pass(&mut passes).map_err(|why| format!("{first} Passing does not lead to it, because {why}"))?;
        }
    }

    /// The one verdict on a move, which `accept`, `refuse` and `says` share. It is given at the move's own step if that
    /// is near, and otherwise here.
    pub(super) fn trial(&self, wish: &AnyWish) -> Result<Trial, String> {
        let (table, passes) = self.near_step_of(wish)?.unwrap_or_else(|| (self.clone(), Passes::default()));
        let action = table.meant(wish)?;
        // Only making a move shows whether its effects can be carried out.
        let refusal = { table }.play(action.clone()).err();
        Ok(Trial { passes, action, refusal })
    }

    /// The position in which it is the time for a move, if that is in this turn. Once somebody else has moved in this
    /// turn, it may also be in the mover's own, if that comes next in the round. No whole turn is ever passed.
    fn near_step_of(&self, wish: &AnyWish) -> Result<Option<(Table, Passes)>, String> {
        let (mut table, mut passes) = (self.clone(), Passes::default());
        while passes.actions.len() < MAX_PASSES {
            let action = table.meant(wish)?;
            if !table.game.check(&action).is_err_and(|refusal| is_too_early(&refusal)) {
                return Ok(Some((table, passes)));
            }
            let mover = Some(action.actor());
            let may_end_turn = table.has_moved_in_turn && table.game.turn_taker() != mover;
            match table.pass(&mut passes) {
                Ok(Progress::SameTurn) => {}
                Ok(Progress::LaterTurn) if may_end_turn && table.game.turn_taker() == mover => {}
                _ => break,
            }
        }
        Ok(None)
    }
}

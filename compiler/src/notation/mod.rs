//! The move notation outside examples: for a game that is typed move by move, and then written down as an example.

mod families;

use railspec_dsl::{Expr, Span, is_word, parse, quote};
use railspec_engine::formula::{Scalar, Type};
use railspec_engine::frontend::Playable;
use railspec_engine::model::{Kind, Owner};
use railspec_engine::{ActionOf, Actor, GameOf, PlayerId};

use crate::compilation::Checked;
use crate::examples::{AnyAction, AnyGiven, Beat, Example, TOO_EARLY, own_setup};
use crate::input::source::{File, TitleSource};
use crate::lower::Lowering;
use crate::lower::typing::{Typed, Typer, is_taken};
use crate::report::suggest;

/// Reads and writes the moves of one title.
pub struct Notation {
    lowering: Lowering,
}

/// A family whose moves can be written. Use it through [`Notation`].
#[doc(hidden)]
#[allow(private_interfaces, reason = "only this crate implements or calls it")]
pub trait Notated: Playable {
    const FORMS: &[(&str, &str)];

    fn read(
        typer: &mut Typer,
        game: &GameOf<Self>,
        items: &[Expr],
        span: Span,
    ) -> Option<Result<ActionOf<Self::Move>, String>>;

    /// What follows the name of whoever moves.
    fn write(game: &GameOf<Self>, action: &ActionOf<Self::Move>, players: &[String]) -> String;

    /// What an example can expect of a position, as conditions.
    fn figures(game: &GameOf<Self>, players: &[String]) -> Vec<String>;

    fn is_pass(action: &ActionOf<Self::Move>) -> bool;

    fn given(given: &AnyGiven) -> Option<&Self::Given>;

    fn action(action: &AnyAction) -> Option<&ActionOf<Self::Move>>;
}

impl Notation {
    /// For a title that has passed its checks.
    pub fn new(source: &TitleSource) -> Notation {
        let mut lowering = Lowering::default();
        lowering.run(source);
        Notation { lowering }
    }

    /// Each form of move, with what it means.
    pub fn forms<R: Notated>() -> &'static [(&'static str, &'static str)] {
        R::FORMS
    }

    /// What each player is called in a move: his name if it is one word that means nothing else, or else `Seat1` and so on.
    pub fn players<R: Notated>(&self, game: &GameOf<R>) -> Vec<String> {
        let names = &game.setup().players;
        let is_free = |name: &String| {
            let kinds = [Kind::Company, Kind::Private, Kind::Card, Kind::Resource, Kind::Hex];
            let is_row = kinds.into_iter().any(|kind| self.lowering.names.find(kind, name).is_some());
            let is_plain =
                is_word(name) && name.starts_with(|first: char| first.is_alphabetic() && !first.is_lowercase());
            is_plain && !is_row && !is_taken(R::FAMILY, Owner::Game, name) && !name.starts_with("Seat")
        };
        let is_own = |name: &String| names.iter().filter(|&other| other == name).count() == 1;
        let handle = |(name, seat): (&String, u8)| {
            if is_free(name) && is_own(name) { name.clone() } else { format!("Seat{seat}") }
        };
        names.iter().zip(1..).map(handle).collect()
    }

    /// The action that a line means in a game. A line that names nobody is a move of whoever can make it.
    pub fn read<R: Notated>(&mut self, game: &GameOf<R>, line: &str) -> Result<ActionOf<R::Move>, String> {
        let first = line.split_whitespace().next().unwrap_or_default();
        // At the prompt, `pass` will do for `passes`.
        let mut verbs = R::FORMS.iter().filter_map(|(form, _)| form.split(' ').next());
        let verb = verbs.find(|verb| verb.strip_prefix(first).is_some_and(|ending| ["", "s", "es"].contains(&ending)));
        let Some((acting, verb)) = game.acting().zip(verb) else { return self.read_whole(game, line) };
        let (players, line) = (self.players(game), line.replacen(first, verb, 1));
        let mut by = |actor| self.read_whole(game, &format!("{} {line}", actor_name(game, actor, &players)));
        let (own, presidents) = (by(acting), by(Actor::Player(game.decider(acting))));
        let is_legal = |meant: &Result<_, _>| meant.as_ref().is_ok_and(|action| game.check(action).is_ok());
        if !is_legal(&own) && is_legal(&presidents) { presidents } else { own }
    }

    fn read_whole<R: Notated>(&mut self, game: &GameOf<R>, line: &str) -> Result<ActionOf<R::Move>, String> {
        let players = self.players(game);
        let parsed = parse(line, self.lowering.sources.add(File::new("the line", line)));
        let statement = match (parsed.errors.first(), parsed.statements.as_slice()) {
            (Some(error), _) => return Err(format!("{}; {}", error.message, error.help)),
            (None, [one]) if one.block.is_none() && one.table.is_none() => one,
            _ => return Err("write one move on a line".into()),
        };
        self.lowering.diagnostics.clear();
        let mut typer = Typer::new(&mut self.lowering, Vec::new(), "example".into());
        let seated = |(name, seat)| (name, Typed::constant(PlayerId(seat).value(), Type::Player));
        typer.named.extend(players.into_iter().zip(0..).map(seated));
        let meant = R::read(&mut typer, game, &statement.items, statement.span);
        meant.unwrap_or_else(|| match self.lowering.diagnostics.first() {
            Some(problem) if problem.code == crate::report::Code::UnknownStatement => {
                let verbs = R::FORMS.iter().filter_map(|(form, _)| form.split(' ').next());
                let verb =
                    statement.items.iter().take(2).filter_map(Expr::word).find(|it| it.starts_with(char::is_lowercase));
                Err(format!("this is no move; {}", suggest(verb.unwrap_or_default(), verbs, "moves")))
            }
            problem => Err(problem.map_or("this is no move".into(), |it| format!("{}; {}", it.message, it.help))),
        })
    }

    /// An action as a line that means it in this position.
    pub fn write<R: Notated>(&self, game: &GameOf<R>, action: &ActionOf<R::Move>) -> String {
        let players = self.players(game);
        format!("{} {}", actor_name(game, action.by, &players), R::write(game, action, &players))
    }

    /// A game so far as an `example`, which expects the figures that it has now.
    pub fn example<R: Notated>(&self, checked: &Checked, game: &GameOf<R>, name: &str) -> Result<String, String> {
        let (setup, players) = (game.setup(), self.players(game));
        let mut lines = vec![format!("players {}", players.join(" "))];
        let options: Vec<_> = setup.options.iter().map(|&option| game.rules().options[option].id.as_str()).collect();
        lines.extend((!options.is_empty()).then(|| format!("options {}", options.join(" "))));
        lines.extend((setup.seed != 0).then(|| format!("seed {}", setup.seed)));
        if !setup.position.is_empty() {
            let start = checked
                .examples
                .iter()
                .find(|it| own_setup(&it.setup, R::given).position == setup.position && it.setup.players == players);
            lines.push(
                start.and_then(|it| given_text(checked, it)).ok_or("it began from a position that no example gives")?,
            );
        }
        let mut replay = GameOf::<R>::paused(checked.title(), setup.clone()).map_err(|refusal| refusal.message)?;
        // The example runner passes by itself for as long as the next move is too early.
        let mut passes = Vec::new();
        for (place, played) in game.history().iter().enumerate() {
            let line = self.write(&replay, &played.action);

            if R::is_pass(&played.action) {
                passes.push(line);
                let next = game.history()[place..].iter().map(|it| &it.action).find(|&it| !R::is_pass(it));
                let refusal = next.and_then(|next| replay.check(next).err());
                if !refusal.is_some_and(|refusal| TOO_EARLY.iter().any(|rule| rule.word() == refusal.code)) {
                    lines.append(&mut passes);
                }
            } else {
                passes.clear();
                lines.push(line);
            }
            replay.step(played.action.clone()).map_err(|refusal| refusal.message)?;
        }
        lines.extend(R::figures(game, &players).chunks(4).map(|figures| format!("expect {}", figures.join(", "))));
        Ok(format!("example {} {{\n  {}\n}}\n", quote(name), lines.join("\n  ")))
    }
}

fn actor_name<R: Notated>(game: &GameOf<R>, actor: Actor, players: &[String]) -> String {
    match actor {
        Actor::Player(player) => players.get(player.index()).cloned().unwrap_or_default(),
        Actor::Company(company) => game.rules().companies[company].id.clone(),
    }
}

/// An example's `given`, as it is written.
fn given_text(checked: &Checked, example: &Example) -> Option<String> {
    let text = &checked.sources.file(example.given.file).text;
    let parsed = parse(text, example.given.file);
    let given = parsed.statements.iter().flat_map(|it| it.body()).find(|it| it.span == example.given)?;
    text.get(given.span.start..given.block.as_ref()?.span.end).map(String::from)
}

impl Checked {
    /// The names of its examples.
    #[doc(hidden)]
    pub fn example_names(&self) -> impl Iterator<Item = &str> {
        self.examples.iter().map(|example| example.name.as_str())
    }

    /// The game at the start of the example with this name or, with `played`, at its end.
    #[doc(hidden)]
    pub fn example_game<R: Notated>(&self, name: &str, played: bool) -> Result<GameOf<R>, String> {
        let found = self.examples.iter().find(|example| example.name.to_lowercase() == name.to_lowercase());
        let names = self.examples.iter().map(|example| &example.name);
        let example =
            found.ok_or_else(|| format!("no example is called `{name}`; {}", suggest(name, names, "examples")))?;
        let mut game =
            GameOf::<R>::paused(&self.title, own_setup(&example.setup, R::given)).map_err(|refusal| refusal.message)?;
        if played {
            let outcome = example.run(&self.title);
            outcome.failure.map_or(Ok(()), |failure| Err(failure.message))?;
            for action in
                outcome.beats.iter().filter_map(|beat| if let Beat::Apply(it) = beat { R::action(it) } else { None })
            {
                game.step(action.clone()).map_err(|refusal| refusal.message)?;
            }
        }
        game.pass_while_forced().map_err(|refusal| refusal.message)?;
        Ok(game)
    }
}

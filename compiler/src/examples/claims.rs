//! Claims and errata: statements of a source, held against the title. Each is an example with a source.

use railspec_dsl::{Block, Expr, Span, Statement};
use railspec_engine::model::{Edit, Row, Title};
use railspec_engine::{PlayersId, Variant, limits};

use super::{AnySetup, Example, Line, LineKind, Outcome};
use crate::input::syntax::{members, text_of};
use crate::lower::Lowering;
use crate::lower::typing::Typer;
use crate::report::{Code, Diagnostic, list};

pub(crate) struct Claim {
    script: Example,
    source: String,
    /// What is right, if this is an erratum.
    because: Option<String>,
    /// The numbers of players to try it with. There are none if it names its players.
    counts: Vec<usize>,
}

/// The result of checking one claim or erratum.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ClaimOutcome {
    /// What the source says, in words.
    pub name: String,
    /// The rule book, summary or table that it comes from.
    pub source: String,
    /// What is right, if this is an erratum.
    pub correction: Option<String>,
    /// Its lines, if anybody passed between them; otherwise it is empty. The layout may change in any release.
    pub ledger: String,
    /// Where it went wrong, if it did.
    pub failure: Option<Diagnostic>,
}

pub(crate) fn lower(lowering: &mut Lowering, statements: &[Statement]) -> Vec<Claim> {
    let mut claims: Vec<Claim> = Vec::new();
    for statement in statements.iter().filter(|statement| !statement.broken) {
        let Some(kind @ ("claim" | "erratum")) = statement.keyword() else { continue };
        let Some(claim) = Typer::new(lowering, Vec::new(), kind.into()).claim(statement) else { continue };
        if let Some(first) = claims.iter().find(|other| other.script.name == claim.script.name) {
            lowering.report(Diagnostic::duplicate(&format!("this {kind}"), claim.script.span, first.script.span));
        }
        claims.push(claim);
    }
    claims
}

fn is_count(item: &Expr) -> bool {
    item.word().is_some_and(|word| word.bytes().all(|byte| byte.is_ascii_digit()))
}

fn mentions(lines: &[Statement], keyword: &str) -> bool {
    lines.iter().any(|line| line.keyword() == Some(keyword) || mentions(line.body(), keyword))
}

/// The place of each `says`.
fn sayings(lines: &[Line]) -> Vec<Span> {
    let within = |line: &Line| match &line.kind {
        LineKind::Step(_, inner) | LineKind::Aside(inner) => sayings(inner),
        LineKind::Says(_) => vec![line.span],
        _ => Vec::new(),
    };
    lines.iter().flat_map(within).collect()
}

impl Typer<'_> {
    fn claim(&mut self, statement: &Statement) -> Option<Claim> {
        self.caption(statement)?;
        let (body, is_erratum) = (statement.body(), statement.keyword() == Some("erratum"));
        if body.iter().any(|line| line.broken) {
            return None;
        }
        let source = self.wording(statement, "source", "say where it is from, as in `source \"Rule book, Trains\"`");
        let because = is_erratum.then(|| self.wording(statement, "because", "say what is right, in quotes"));
        if let Some(missing) = ["says", "instead"].into_iter().find(|word| is_erratum && !mentions(body, word)) {
            let help = "give both readings: what the source `says`, and what holds `instead`";
            return self.fail(Code::MissingField, statement.span, format!("this erratum has no `{missing}`"), help);
        }
        let players = body.iter().find(|line| line.keyword() == Some("players"));
        let counted = players.filter(|line| line.block.is_none() && members(line.rest()).into_iter().any(is_count));
        let is_read = |line: &Statement| match line.keyword() {
            Some("source") => true,
            Some("because") => is_erratum,
            _ => counted.is_some_and(|counted| counted.span == line.span),
        };
        let statements = body.iter().filter(|line| !is_read(line)).cloned().collect();
        let script = Statement { block: Some(Block { statements, span: statement.span }), ..statement.clone() };
        let script = self.example(&script, players.is_some() && counted.is_none())?;
        let counts = match (players, counted) {
            (_, Some(line)) => {
                let counts = members(line.rest()).into_iter().map(|item| self.number_within(item, 1, limits::PLAYERS));
                counts.collect::<Option<_>>()?
            }
            (Some(_), None) => Vec::new(),
            (None, None) => self.all_counts(&script)?,
        };
        Some(Claim { script, source: source?, because: because.map_or(Some(None), |it| it.map(Some))?, counts })
    }

    /// The numbers of players that can play with a claim's options.
    fn all_counts(&mut self, script: &Example) -> Option<Vec<usize>> {
        let title = &self.lowering.title;
        let listed = || title.players.iter().filter_map(|(id, row)| Some((id, row.id.parse::<usize>().ok()?)));
        // Copying the title is slow, and only a patch can take a number of players in or out.
        let mut edits = title.patches.iter().flat_map(|patch| &patch.edits);
        let varies = edits.any(|edit| matches!(edit, Edit::Add(Row::Players(_)) | Edit::Remove(Row::Players(_))));
        let plays = |&(id, count): &(PlayersId, usize)| match Variant::new(title, count, &script.setup.options) {
            Ok(variant) if varies => title.with_variant(&variant).players[id].in_play,
            variant => variant.is_ok() && title.players[id].in_play,
        };
        let counts: Vec<usize> = listed().filter(plays).map(|(_, count)| count).collect();
        if counts.is_empty() && listed().next().is_some() {
            let help = "take out one of its options";
            return self.fail(Code::OutOfRange, script.span, "no number of players can play with these options", help);
        }
        Some(counts)
    }

    /// The one line of a claim that is a word and then some text.
    fn wording(&mut self, claim: &Statement, word: &str, help: &str) -> Option<String> {
        match claim.body().iter().filter(|line| line.keyword() == Some(word)).collect::<Vec<_>>().as_slice() {
            [] => self.fail(Code::MissingField, claim.span, format!("this {} has no `{word}`", self.purpose), help),
            [line] => {
                let texts: Option<Vec<_>> = line.rest().iter().map(text_of).collect();
                let text = texts.filter(|_| line.block.is_none() && line.table.is_none()).unwrap_or_default().join(" ");
                if text.trim().is_empty() {
                    return self.fail(Code::Malformed, line.span, format!("`{word}` takes words in quotes"), help);
                }
                Some(text)
            }
            [first, again, ..] => {
                self.lowering.report(Diagnostic::duplicate(&format!("`{word}`"), again.span, first.span));
                None
            }
        }
    }
}

impl Claim {
    pub(crate) fn name(&self) -> &str {
        &self.script.name
    }

    /// Its script, if it names its players and so is an example.
    pub(crate) fn example(&self) -> Option<&Example> {
        self.counts.is_empty().then_some(&self.script)
    }

    pub(crate) fn check(&self, title: &Title) -> ClaimOutcome {
        let outcomes = self.outcomes(title);
        let failure = self.failure(&outcomes).map(|failure| {
            let mut failure = Diagnostic { code: Code::ClaimFailed, ..failure };
            failure.help += &format!("\nthe source is: {}", self.source);
            failure
        });
        let (name, source) = (self.script.name.clone(), self.source.clone());
        let with_passes = outcomes.into_iter().find(|(_, outcome)| outcome.has_passes);
        let ledger = with_passes.map(|(_, outcome)| outcome.ledger).unwrap_or_default();
        ClaimOutcome { name, source, correction: self.because.clone(), ledger, failure }
    }

    /// What comes of its script with each number of players.
    fn outcomes(&self, title: &Title) -> Vec<(usize, Outcome)> {
        let own = &self.script.setup;
        let seated = |&count: &usize| AnySetup {
            players: (1..=count).map(|seat| format!("Player {seat}")).collect(),
            ..own.clone()
        };
        let setups = if self.counts.is_empty() { vec![own.clone()] } else { self.counts.iter().map(seated).collect() };
        setups.into_iter().map(|setup| (setup.players.len(), self.script.run_with(title, setup))).collect()
    }

    fn failure(&self, outcomes: &[(usize, Outcome)]) -> Option<Diagnostic> {
        let (mut failures, mut standing) = (Vec::new(), sayings(&self.script.lines));
        for (count, outcome) in outcomes {
            standing.retain(|saying| !outcome.disproved.contains(saying));
            failures.extend(outcome.failure.clone().map(|failure| (*count, failure)));
        }
        let Some((count, first)) = failures.first() else {
            let message = format!("\"{}\": the title does what the source says", self.script.name);
            let help = "either the title has copied the source's mistake, or the source is right and this is a `claim`";
            return standing.first().map(|&saying| Diagnostic::new(Code::ClaimFailed, saying, message, help));
        };
        let mut failure = first.clone();
        let alike = failures.iter().filter(|(_, other)| other.message == first.message);
        let counts: Vec<_> = alike.map(|(count, _)| count.to_string()).collect();
        if counts.len() < self.counts.len() {
            let noun = if counts.len() == 1 && *count == 1 { "player" } else { "players" };
            failure.message += &format!(", with {} {noun}", list(&counts, "or"));
        }
        Some(failure)
    }
}

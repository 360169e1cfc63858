//! `railspec test`

use std::path::{Path, PathBuf};

use railspec_compiler::internal::{Objector, Proof};
use railspec_compiler::{Checked, ClaimOutcome, Compilation, Diagnostic, TitleSource, compile};
use serde_json::{Value, json};

use crate::games::{Changes, GameFile};
use crate::output::{Stop, as_json, counted, print, print_lines, show, tell};
use crate::titles::find_all;
use crate::{causes, coverage, errata, lessons, proof, unpinned};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A folder to search, a .rail file, or the name of a bundled title
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
    /// List what no example exercises, nor any of these games
    #[arg(long, value_name = "GAME.json", num_args = 0..)]
    coverage: Option<Vec<PathBuf>>,
    /// List the values that could be wrong with no check, example or claim objecting, nor any of these games
    #[arg(long, value_name = "GAME.json", num_args = 0..)]
    unpinned: Option<Vec<PathBuf>>,
    #[command(flatten)]
    changes: Changes,
}

/// What has been found in all the titles so far.
#[derive(Default)]
struct Tally {
    errors: usize,
    failed: usize,
    errata: usize,
    /// How many of the games for `--unpinned` do not hold.
    failed_games: usize,
    pinned: usize,
    corrections: String,
    examples: Vec<Value>,
    claims: Vec<Value>,
    diagnostics: Vec<Value>,
    causes: Vec<Value>,
    uncovered: Vec<Value>,
    unpinned: Vec<Value>,
}

pub(crate) fn run(arguments: &Arguments) -> Result<(), Stop> {
    let (titles, mut tally) = (find_all(&arguments.paths)?, Tally::default());
    let games = proof::read_games(arguments.unpinned.as_deref().unwrap_or_default())?;
    for source in &titles {
        let compilation = compile(source);
        tally.errors += compilation.errors().count();
        compilation.diagnostics().iter().for_each(|it| tally.report(it, &compilation, arguments.json));
        let Some(checked) = compilation.checked() else { continue };
        // Where several titles are tested, each takes the games that name it.
        let is_its = |(_, file): &&(&Path, GameFile)| {
            titles.len() == 1 || file.title().eq_ignore_ascii_case(&checked.title().name)
        };
        tally.test(source, &compilation, &games.iter().filter(is_its).collect::<Vec<_>>(), arguments)?;
        if let Some(games) = &arguments.coverage {
            tally.uncovered.extend(coverage::report(
                checked,
                games,
                arguments.changes,
                titles.len() == 1,
                arguments.json,
            )?);
        }
    }
    let has_passed = tally.errors + tally.failed + tally.failed_games == 0;
    tally.finish(arguments)?;
    Stop::unless(has_passed)
}

impl Tally {
    fn report(&mut self, diagnostic: &Diagnostic, compilation: &Compilation, json: bool) {
        self.diagnostics.push(as_json(diagnostic, compilation.sources()));
        if !json {
            show(diagnostic, compilation.sources());
        }
    }

    fn test(
        &mut self,
        source: &TitleSource,
        compilation: &Compilation,
        games: &[&(&Path, GameFile)],
        arguments: &Arguments,
    ) -> Result<(), Stop> {
        let Some(checked) = compilation.checked() else { return Ok(()) };
        let objectors: Vec<_> = games.iter().map(|(_, file)| proof::objector(file, checked.title())).collect();
        let Some(proof) = Proof::new(source, compilation, &objectors) else { return Ok(()) };
        // The checklist is long enough without the ledgers of what holds.
        let is_quiet = |passed: bool| arguments.json || passed && arguments.unpinned.is_some();
        let failures = [self.play_examples(checked, &is_quiet)?, self.check_claims(checked, &is_quiet)?].concat();
        let objection = |((path, _), objector): (&&(&Path, _), &Objector)| {
            Some(format!("error: {}: {}", path.display(), objector(checked.title())?.lines().last()?))
        };
        let objections: Vec<_> = games.iter().zip(&objectors).filter_map(objection).collect();
        self.failed += failures.len();
        self.failed_games += objections.len();
        if !failures.is_empty() || !objections.is_empty() {
            let hints = |((_, file), objector): (&&(_, GameFile), &Objector)| match file {
                GameFile::Recorded(record) => objector(checked.title()).map(|_| lessons::hints(checked, record)),
                GameFile::Saved(_) => None,
            };
            if !arguments.json {
                failures.iter().for_each(|failure| tell(format_args!("Failed: {}", failure.message)));
                tell(causes::SEARCHING);
            }
            let found = causes::search(&proof, &games.iter().zip(&objectors).find_map(hints).unwrap_or_default());
            self.causes.extend(causes::as_json(&found, checked.sources()));
            if !arguments.json {
                causes::show(&found, checked.sources());
            }
            failures.iter().for_each(|failure| self.report(failure, compilation, arguments.json));
            objections.iter().for_each(tell);
        } else if arguments.unpinned.is_some() {
            let checklist = unpinned::search(&proof);
            self.pinned += checklist.pinned;
            self.unpinned.extend(unpinned::as_json(&checklist, checked.sources()));
            if !arguments.json {
                unpinned::show(&checked.title().name, &checklist, checked.sources())?;
            }
        }
        Ok(())
    }

    fn play_examples(&mut self, checked: &Checked, is_quiet: &dyn Fn(bool) -> bool) -> Result<Vec<Diagnostic>, Stop> {
        let (title, mut failures) = (&checked.title().name, Vec::new());
        for outcome in checked.run_examples() {
            let passed = outcome.failure.is_none();
            if !is_quiet(passed) {
                print_lines(format_args!("{title}: {} ... {}\n{}", outcome.name, verdict(passed), outcome.ledger))?;
            }
            self.examples.push(json!({ "title": title, "name": outcome.name, "passed": passed }));
            failures.extend(outcome.failure);
        }
        Ok(failures)
    }

    fn check_claims(&mut self, checked: &Checked, is_quiet: &dyn Fn(bool) -> bool) -> Result<Vec<Diagnostic>, Stop> {
        let (title, findings) = (&checked.title().name, checked.check_claims());
        for ClaimOutcome { name, source, correction, ledger, failure, .. } in &findings {
            let (passed, kind) = (failure.is_none(), if correction.is_some() { "erratum" } else { "claim" });
            if !is_quiet(passed) {
                print(format_args!("{title}: {kind}: {name} ... {}", verdict(passed)))?;
                ledger.lines().try_for_each(print)?;
            }
            self.errata += usize::from(passed && correction.is_some());
            let claim =
                json!({ "title": title, "name": name, "source": source, "because": correction, "passed": passed });
            self.claims.push(claim);
        }
        self.corrections += &errata::list(title, &findings);
        Ok(findings.into_iter().filter_map(|finding| finding.failure).collect())
    }

    fn finish(self, arguments: &Arguments) -> Result<(), Stop> {
        let Tally { errors, failed, errata, corrections, .. } = self;
        let passed = self.examples.len() + self.claims.len() - errata - failed;
        let is_listed = errors + failed + self.failed_games == 0;
        if arguments.json {
            let mut answer = json!({ "passed": passed, "failed": failed, "errata": errata, "errors": errors });
            (answer["examples"], answer["diagnostics"]) = (self.examples.into(), self.diagnostics.into());
            (answer["claims"], answer["causes"]) = (self.claims.into(), self.causes.into());
            if arguments.coverage.is_some() {
                answer["uncovered"] = self.uncovered.into();
            }
            if arguments.unpinned.is_some() && is_listed {
                (answer["pinned"], answer["unpinned"]) = (self.pinned.into(), self.unpinned.into());
            }
            return print(answer);
        }
        if arguments.unpinned.is_some() && !is_listed {
            tell("What is unpinned is listed only for a title that passes.");
        }
        let unplayed =
            (errors > 0).then(|| format!("; a title with errors is not played ({})", counted(errors, "error")));
        let corrections = if arguments.unpinned.is_some() { "" } else { &corrections };
        print_lines(format_args!("{passed} passed, {failed} failed{}{corrections}", unplayed.unwrap_or_default()))
    }
}

fn verdict(passed: bool) -> &'static str {
    if passed { "ok" } else { "FAILED" }
}

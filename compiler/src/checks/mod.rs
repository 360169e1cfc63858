//! Checks of a lowered title. Each variant is checked: every player count, with each option alone and in pairs.

mod homes;
mod missing_fields;
mod option_clashes;
mod removed;
mod setup;
mod unused;

use std::collections::HashSet;

use railspec_dsl::Span;
use railspec_engine::model::{Id, Kind, Title};
use railspec_engine::{Rules, Variant};

use crate::diagnostic::{Code, Diagnostic, list};
use crate::lower::{Lowering, Names, Origins, RowKey};

/// One variant under check.
struct Check<'a> {
    base: &'a Title,
    names: &'a Names,
    origins: &'a Origins,
    variant: &'a Variant,
    found: Vec<Diagnostic>,
}

impl Check<'_> {
    /// Where a field is set, or else where its row is declared.
    fn place(&self, row: RowKey, field: &str) -> Span {
        let declared = row.map_or(self.origins.title, |(kind, index)| self.names.all(kind)[index].span);
        self.origins.field(row, field, self.variant).unwrap_or(declared)
    }

    fn field<I: Id>(&self, id: I, field: &str) -> Span {
        self.place(Some((I::KIND, id.index())), field)
    }

    fn id(&self, kind: Kind, index: usize) -> &str {
        &self.names.all(kind)[index].text
    }

    fn report(&mut self, code: Code, span: Span, message: impl Into<String>, help: impl Into<String>) {
        self.found.push(Diagnostic::new(code, span, message, help));
    }
}

/// The variants to check, simplest first, each with the options that were chosen for it.
fn variants(title: &Title) -> Vec<(Variant, Vec<&str>)> {
    let options: Vec<_> = title.options.in_play().map(|(id, _)| id).collect();
    let pairs = options.iter().enumerate().flat_map(|(at, &a)| options[at + 1..].iter().map(move |&b| vec![a, b]));
    let choices = [Vec::new()].into_iter().chain(options.iter().map(|&option| vec![option])).chain(pairs);
    let mut counts: Vec<usize> = title.players.rows().iter().filter_map(|row| row.id.parse().ok()).collect();
    counts.extend(counts.is_empty().then_some(0));
    let mut variants: Vec<(Variant, _)> = Vec::new();
    let mut seen = HashSet::new();
    for chosen in choices {
        for variant in counts.iter().filter_map(|&count| Variant::new(title, count, &chosen).ok()) {
            if seen.insert((variant.players, variant.options.clone())) {
                variants.push((variant, chosen.iter().map(|&option| title.options[option].id.as_str()).collect()));
            }
        }
    }
    variants
}

/// Runs every check. Those that need a sound title are left out while it has other errors.
pub(crate) fn run(lowering: &mut Lowering) {
    let Lowering { title, names, origins, diagnostics, .. } = lowering;
    let variants = variants(title);
    let stage = |check: &dyn Fn(&mut Check), diagnostics: &mut Vec<Diagnostic>| {
        // Each problem is reported once, for the simplest variant that has it.
        let mut found: Vec<(Diagnostic, &Variant, &[&str], usize)> = Vec::new();
        for (variant, chosen) in &variants {
            let mut context = Check { base: title, names, origins, variant, found: Vec::new() };
            check(&mut context);
            for problem in context.found {
                match found.iter_mut().find(|(known, ..)| *known == problem) {
                    Some((_, _, first, counts)) => *counts += usize::from(first == chosen),
                    None => found.push((problem, variant, chosen, 1)),
                }
            }
        }
        for (mut problem, variant, chosen, counts) in found {
            let at_every_count = counts >= variants.iter().filter(|(_, other)| other == chosen).count();
            let options =
                chosen.iter().map(|option| format!("`{option}`")).filter(|_| problem.code != Code::OptionClash);
            let with: Vec<_> =
                (!at_every_count).then(|| format!("{} players", variant.players)).into_iter().chain(options).collect();
            if !with.is_empty() {
                problem.message += &format!(" (with {})", list(&with, "and"));
            }
            diagnostics.push(problem);
        }
    };
    let contested = option_clashes::contested(origins);
    let incomplete = missing_fields::incomplete(names, origins);
    stage(
        &|check| {
            missing_fields::check(check, &incomplete);
            option_clashes::check(check, &contested);
        },
        diagnostics,
    );
    if diagnostics.is_empty() {
        diagnostics.extend(unused::check(title, names, origins));
        stage(&check_rules, diagnostics);
    }
}

fn check_rules(check: &mut Check) {
    // A player count that only an option brings is no part of the variants without it.
    let Ok(rules) = Rules::new(check.base, check.variant.players, &check.variant.options) else { return };
    removed::check(check, &rules);
    homes::check(check, &rules);
    if check.found.is_empty() {
        setup::check(check, &rules);
    }
}

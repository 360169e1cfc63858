//! Gathers what the variants have found, so that each problem is reported once, for the simplest that has it.

use foldhash::HashMap;
use railspec_dsl::Span;
use railspec_engine::Variant;

use crate::report::{Code, Diagnostic, in_variants};

#[derive(Default)]
pub(super) struct Tally<'a> {
    /// Each problem, with the first options that have it and the player counts at which they do.
    found: Vec<(Diagnostic, &'a [&'a str], Vec<usize>)>,
    places: HashMap<(Code, Span, String), usize>,
    /// At how many player counts each choice of options was checked.
    tried: HashMap<&'a [&'a str], usize>,
}

impl<'a> Tally<'a> {
    pub(super) fn add(&mut self, variant: &Variant, chosen: &'a [&'a str], problems: &[Diagnostic]) {
        *self.tried.entry(chosen).or_default() += 1;
        for problem in problems {
            let at = *self.places.entry((problem.code, problem.span(), problem.message.clone())).or_insert_with(|| {
                self.found.push((problem.clone(), chosen, Vec::new()));
                self.found.len() - 1
            });
            let (_, first, counts) = &mut self.found[at];
            if *first == chosen && !counts.contains(&variant.players) {
                counts.push(variant.players);
            }
        }
    }

    /// The problems, each naming the combination that has it unless all do.
    pub(super) fn finish(self) -> Vec<Diagnostic> {
        let name = |(mut problem, chosen, counts): (Diagnostic, &[&str], Vec<usize>)| {
            if counts.len() < self.tried[chosen] {
                problem.players = counts;
            }
            problem.message +=
                &in_variants(&problem.players, if problem.code == Code::OptionClash { &[] } else { chosen });
            problem
        };
        self.found.into_iter().map(name).collect()
    }
}

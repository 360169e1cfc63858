//! One experiment: a title with some edits, before its witnesses.

use railspec_dsl::Span;

use super::Proof;
use crate::compilation::{Checked, Compilation, Plan, Tests, compile_by};
use crate::report::Diagnostic;

/// An example, a claim or a game, by its place among all three in that order.
pub(super) type Witness = usize;

fn wording(failure: Diagnostic) -> String {
    format!("{}\n{}", failure.message, failure.help)
}

impl Proof<'_> {
    pub(super) fn witnesses(&self) -> std::ops::Range<Witness> {
        0..self.checked.examples.len() + self.checked.claims.len() + self.games.len()
    }

    /// Whether nothing objects to the title as it stands.
    pub fn holds(&self) -> bool {
        self.witnesses().all(|witness| self.objection(witness, self.checked).is_none())
    }

    pub(super) fn game(&self, witness: Witness) -> Option<usize> {
        witness.checked_sub(self.checked.examples.len() + self.checked.claims.len())
    }

    /// What an example or a claim is called.
    pub(super) fn name_of(&self, witness: Witness) -> Option<&str> {
        let Checked { examples, claims, .. } = self.checked;
        let claim = || claims.get(witness - examples.len()).map(|claim| claim.name());
        examples.get(witness).map(|example| example.name.as_str()).or_else(claim)
    }

    /// The edited title, with its warnings and all its tests.
    pub(super) fn compile(&self, changes: &[(Span, String)]) -> Compilation {
        compile_by(self.source, Plan { changes, ..Plan::WHOLE })
    }

    /// What one witness has against an edited title.
    pub(super) fn objection(&self, witness: Witness, edited: &Checked) -> Option<String> {
        let Checked { title, examples, claims, .. } = edited;
        match (self.game(witness), examples.get(witness)) {
            (Some(game), _) => self.games[game](title),
            (_, Some(example)) => example.run(title).failure.map(wording),
            _ => claims.get(witness - examples.len())?.check(title).failure.map(wording),
        }
    }

    /// The same, without the time that warnings and the other witnesses take. An edited title that has errors gives those.
    pub(super) fn hear(
        &self,
        witness: Witness,
        changes: &[(Span, String)],
    ) -> Result<Option<String>, Box<Compilation>> {
        let tests = self.name_of(witness).map_or(Tests::None, Tests::Named);
        let compilation = compile_by(self.source, Plan { changes, tests, ..Plan::TO_PLAY });
        let Some(edited) = compilation.checked() else { return Err(compilation.into()) };
        let Checked { title, examples, claims, .. } = edited;
        Ok(match self.game(witness) {
            Some(game) => self.games[game](title),
            None if witness < self.checked.examples.len() => {
                examples.iter().find_map(|it| it.run(title).failure).map(wording)
            }
            None => claims.iter().find_map(|it| it.check(title).failure).map(wording),
        })
    }

    /// Whether an edited title has a warning that the title has not.
    pub(super) fn has_new_warning(&self, edited: &Compilation) -> bool {
        let before = |code| self.warnings.iter().filter(|&&known| known == code).count();
        let now = |code| edited.warnings().filter(|warning| warning.code == code).count();
        edited.warnings().any(|warning| now(warning.code) > before(warning.code))
    }
}

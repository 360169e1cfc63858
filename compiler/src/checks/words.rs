//! The words of formulas and of prose.

use foldhash::{HashMap, HashSet};
use railspec_engine::model::{Effect, Title};

/// The words of a text, each with where it starts.
pub(super) fn words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let pieces = text.split(|c: char| !c.is_alphanumeric() && !"_+-&".contains(c));
    let words = pieces.map(|piece| piece.trim_matches(['+', '-', '&'])).filter(|word| !word.is_empty());
    words.map(move |word| (word.as_ptr().addr() - text.as_ptr().addr(), word))
}

/// The words of some formulas, and of every `define` that they use.
pub(super) fn mentioned<'t>(title: &'t Title, formulas: impl IntoIterator<Item = &'t str>) -> Vec<&'t str> {
    Defines::of(title).mentioned(formulas)
}

/// The formulas of a title's `define`s, by their names after the dot.
pub(super) struct Defines<'t>(HashMap<&'t str, Vec<&'t str>>);

impl<'t> Defines<'t> {
    pub(super) fn of(title: &'t Title) -> Self {
        let mut formulas: HashMap<_, Vec<_>> = HashMap::default();
        for (_, define) in title.defines.in_play() {
            formulas.entry(define.id.rsplit('.').next().unwrap_or_default()).or_default().push(define.value.text());
        }
        Defines(formulas)
    }

    /// As [`mentioned`], for a caller that asks many times.
    pub(super) fn mentioned(&self, formulas: impl IntoIterator<Item = &'t str>) -> Vec<&'t str> {
        let mut found: Vec<&str> = formulas.into_iter().flat_map(words).map(|(_, word)| word).collect();
        let (mut next, mut followed) = (0, HashSet::default());
        while let Some(&word) = found.get(next) {
            let texts = self.0.get(word).filter(|_| followed.insert(word));
            found.extend(texts.into_iter().flatten().flat_map(|text| words(text)).map(|(_, word)| word));
            next += 1;
        }
        found
    }
}

/// The text of every formula in some effects.
pub(super) fn formulas_in(effects: &[Effect]) -> Vec<&str> {
    fn of(effect: &Effect) -> Vec<&str> {
        match effect {
            Effect::Do { arguments, .. } | Effect::Perform { arguments, .. } | Effect::Call { arguments, .. } => {
                arguments.iter().map(|argument| argument.text()).collect()
            }
            Effect::Set { owner, value, .. } => owner.iter().chain([value]).map(|formula| formula.text()).collect(),
            Effect::When { test, .. } | Effect::Repeat { until: test, .. } => vec![test.text()],
            Effect::Each { list: value, .. } | Effect::Let { value, .. } | Effect::Change { value, .. } => {
                vec![value.text()]
            }
            Effect::Ask(ask) => ask.may_pass.iter().map(|test| test.text()).chain([ask.who.text()]).collect(),
            Effect::Say { .. } => Vec::new(),
        }
    }
    Effect::all_in(effects).into_iter().flat_map(of).collect()
}

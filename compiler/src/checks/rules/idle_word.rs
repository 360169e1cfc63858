//! A title uses the words that it makes.

use foldhash::HashMap;
use railspec_engine::model::Kind;

use crate::checks::words::words;
use crate::lower::{Key, Lowering, Said};
use crate::report::{Code, Diagnostic, Help, nearest};

lesson! {
    /// A `state` that nothing changes, or that nothing asks about, has lost a rule. So has a marker that nothing uses,
    /// and an action with `during none` that nothing offers. An unused `define` whose name is nearly that of a library's
    /// figure is misspelt. A `state` with a label is shown to the players, and that is a use.
    IdleWord,
    bad "state is_raining no
forbid wet \"No track in the rain.\" { on lay; when is_raining }",
    good "state is_raining no
forbid wet \"No track in the rain.\" { on lay; when is_raining }
trigger rain { on phase_start; do { is_raining becomes yes } }",
}

/// How often a word is written outside comments, and how often before `becomes`.
#[derive(Clone, Copy, Default)]
struct Uses {
    all: usize,
    changes: usize,
}

fn uses(lowering: &Lowering) -> HashMap<&str, Uses> {
    let mut uses: HashMap<&str, Uses> = HashMap::default();
    let texts = (0..lowering.sources.len())
        .map(|file| lowering.sources.file(file))
        .filter(|file| !file.name.ends_with("library/tiles.rail"));
    for line in texts.flat_map(|file| file.text.lines()).filter(|line| !line.trim_start().starts_with('#')) {
        let mut last = "";
        for (_, word) in words(line).filter(|(_, word)| word.starts_with(char::is_alphabetic)) {
            uses.entry(if word == "becomes" { last } else { word }).or_default().changes +=
                usize::from(word == "becomes");
            uses.entry(word).or_default().all += 1;
            last = word;
        }
    }
    uses
}

pub(in crate::checks) fn check(lowering: &Lowering) -> Vec<Diagnostic> {
    let Lowering { title, names, origins, .. } = lowering;
    let rows = [Kind::Define, Kind::Variable, Kind::Marker, Kind::Action]
        .map(|kind| (0..names.count(kind)).map(move |index| (kind, index)));
    let own: Vec<_> = rows.into_iter().flatten().filter(|&(kind, index)| !origins.is_inherited(kind, index)).collect();
    let uses = if own.is_empty() { HashMap::default() } else { uses(lowering) };
    let fault = |&(kind, index): &(Kind, usize)| {
        let name = &names.all(kind)[index];
        let word = name.text.rsplit('.').next()?;
        let Uses { all, changes } = uses.get(word).copied()?;
        let given = |field: &str| {
            origins.values.get(&Key::Field(Some((kind, index)), field.into())).map_or(&[][..], Vec::as_slice)
        };
        let is_only_offered = || given("during").iter().all(|it| it.value == Said::Text("none".into()));
        let inherited = (0..names.count(kind)).filter(|&other| all == 1 && origins.is_inherited(kind, other));
        let inherited: Vec<_> = inherited.map(|other| names.all(kind)[other].text.clone()).collect();
        let meant = nearest(&name.text, &inherited);
        let fault = match kind {
            // A trace of 18xx.games reads these by their names.
            _ if word.starts_with("traced_") => return None,
            Kind::Variable if changes == 0 => "nothing ever changes",
            Kind::Variable if all == changes + 1 && title.variables.rows()[index].name.is_empty() => {
                "nothing asks about"
            }
            Kind::Define if meant.is_some() => "nothing uses",
            Kind::Marker if all == 1 => "nothing uses",
            Kind::Action if all == 1 && is_only_offered() => "nothing offers or asks for",
            _ => return None,
        };
        let help = meant.map_or("add the rule that is missing, or take this out".into(), Help::meant);
        let message = format!("{fault} the {} `{}`", kind.word(), name.text);
        Some(Diagnostic { about: Some((kind, index)), ..Diagnostic::new(Code::IdleWord, name.span, message, help) })
    };
    own.iter().filter_map(fault).collect()
}

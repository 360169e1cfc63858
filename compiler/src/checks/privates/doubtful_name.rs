//! Names are finished, distinct, and spelt one way.

use railspec_engine::model::{Entry, Kind};

use crate::checks::context::row;
use crate::checks::words::words;
use crate::checks::{Check, Game};

lesson! {
    /// A capitalised word of six letters or more in the text of a private is reported if it is one letter away from a
    /// word in the name of a hex, company or private. So is a name such as "TODO", and a company or private with the
    /// same name as another of its kind, or with a name whose initials are the id of another.
    DoubtfulName,
    bad r#"private MINE { text "It lies near Kingsfort." }"#,
    good r#"private MINE { text "It lies near Kingsford." }"#,
}

const PLACEHOLDERS: [&str; 7] = ["todo", "tbd", "fixme", "xxx", "placeholder", "unnamed", "lorem"];

/// Whether an id is the initials of a name, perhaps but for a last word such as "Railway".
fn abbreviates(id: &str, name: &str) -> bool {
    let capitals = |text: &str| text.chars().filter(|c| c.is_uppercase()).collect::<String>();
    let (id, initials) = (capitals(id), capitals(name));
    id.len() > 1 && initials.strip_prefix(&id).is_some_and(|rest| rest.len() <= 1)
}

/// Whether the name of one row suits the id of another, and neither name suits its own.
fn is_misplaced(row: &Entry, other: &Entry) -> bool {
    abbreviates(other.id, row.name) && !abbreviates(row.id, row.name) && !abbreviates(other.id, other.name)
}

pub(in crate::checks) fn check(check: &mut Check, game: &Game) {
    let mut known = Vec::new();
    for kind in [Kind::Hex, Kind::Company, Kind::Private] {
        let named: Vec<_> =
            game.entries(kind).enumerate().filter(|(_, it)| it.in_play && !it.name.is_empty()).collect();
        for &(index, entry) in &named {
            let row = Some((kind, index));
            known.extend(words(entry.name).map(|(_, word)| (word, row)));
            let twin = named.iter().find(|(other, its)| kind != Kind::Hex && *other < index && its.name == entry.name);
            if entry.name.contains("??")
                || words(entry.name).any(|(_, word)| PLACEHOLDERS.iter().any(|it| it.eq_ignore_ascii_case(word)))
            {
                let message = format!("the name of {}, \"{}\", looks unfinished", entry.id, entry.name);
                check.flag(row, check.place(row, "name"), message, "write the printed name, or leave it out");
            } else if let Some(&(first, twin)) = twin {
                let message = format!("{} and {} are both called {}", twin.id, entry.id, entry.name);
                let (here, there) = (check.place(row, "name"), check.place(Some((kind, first)), "name"));
                check.flag(row, here, message, "was one pasted from the other? Give each its own name").beside(
                    "again here",
                    there,
                    "first here",
                );
            } else if let Some(&(owner, its)) =
                named.iter().find(|(_, its)| kind != Kind::Hex && is_misplaced(&entry, its))
            {
                // Two names that have changed places are one slip.
                if owner < index && is_misplaced(&its, &entry) {
                    continue;
                }
                let message = format!("{} is called {}, whose initials are those of {}", entry.id, entry.name, its.id);
                let (here, there) = (check.place(row, "name"), check.place(Some((kind, owner)), "name"));
                check.flag(row, here, message, "have two names changed places?").beside(
                    "this name",
                    there,
                    "belongs here",
                );
            }
        }
    }
    for (id, private) in game.privates.in_play() {
        let names = words(&private.text)
            .map(|(_, word)| word)
            .filter(|word| word.len() >= 6 && word.starts_with(char::is_uppercase));
        for word in names.filter(|word| known.iter().all(|(name, _)| !name.eq_ignore_ascii_case(word))) {
            let is_near = |name: &str| name.len().abs_diff(word.len()) <= 2 && strsim::osa_distance(name, word) == 1;
            // An ending makes a plural or an adjective.
            let has_ending = |name: &str| {
                [(word, name), (name, word)].iter().any(|(long, stem)| long.strip_suffix(['s', 'n']) == Some(stem))
            };
            let Some(&(name, owner)) = known.iter().find(|(name, _)| is_near(name) && !has_ending(name)) else {
                continue;
            };
            let message = format!("the text of {} says {word}, but the name is spelt {name} elsewhere", private.id);
            let (here, there) = (check.word(check.field(id, "text"), word), check.place(owner, "name"));
            check.flag(row(id), here, message, "correct whichever is misspelt").beside(
                "in the text",
                there,
                "in this name",
            );
        }
    }
}

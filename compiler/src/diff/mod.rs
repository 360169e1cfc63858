//! The differences in meaning between two titles, or between a title and one of its options.

mod facts;
mod formulas;
mod sets;
mod track;

use std::collections::BTreeSet;

use railspec_engine::model::Title;
use railspec_engine::{Refusal, Variant};

use crate::Checked;
use crate::diagnostic::in_variants;
use crate::internal::find_options;
use crate::lower::options_in;
use crate::source::Place;
use facts::{Fact, Facts, IN_PLAY, ORDER, Side};

/// One thing that two titles say differently.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference {
    /// What it is about, such as `4-train`.
    pub subject: String,
    /// What each says, such as `5 copies against 4`.
    pub message: String,
    /// Where each says it, unless it is a default or is absent.
    pub places: [Option<Place>; 2],
}

/// A number of players, and options by their ids, which two titles have in common where their indices differ.
type Choice<'a> = (Vec<&'a str>, usize);

impl Checked {
    /// What `other` says differently, in any variant that both have.
    pub fn differences(&self, other: &Checked) -> Vec<Difference> {
        let [ours, theirs] = [self, other].map(|checked| checked.title.settings.family.word());
        if ours != theirs {
            let places = [self, other].map(|checked| Some(Place(checked.origins.title)));
            let message = format!("family {ours} against {theirs}, so nothing else is compared");
            return vec![Difference { subject: "the title".into(), message, places }];
        }
        let choices: BTreeSet<_> = choices(&self.title).chain(choices(&other.title)).collect();
        compare(self, other, choices, &[])
    }

    /// What some options change together. It is refused if the title lacks one, or no game can have them all.
    pub fn changes_of(&self, options: &[&str]) -> Result<Vec<Difference>, Refusal> {
        let ids = find_options(&self.title, options)?;
        let plain: BTreeSet<_> = choices(&self.title).filter(|(options, _)| options.is_empty()).collect();
        plain.iter().map(|&(_, players)| Variant::new(&self.title, players, &ids)).reduce(Result::or).transpose()?;
        Ok(compare(self, self, plain, options))
    }
}

fn choices(title: &Title) -> impl Iterator<Item = Choice<'_>> {
    let singly = title.options.in_play().map(|(id, _)| vec![id]);
    let together = title.patches.iter().map(|patch| options_in(&patch.when));
    let sets: BTreeSet<_> = singly.chain(together).chain([Vec::new()]).collect();
    sets.into_iter().flat_map(|set| {
        let mut ids: Vec<_> = set.into_iter().map(|option| title.options[option].id.as_str()).collect();
        ids.sort_unstable();
        title.players.rows().iter().filter_map(move |row| Some((ids.clone(), row.id.parse().ok()?)))
    })
}

/// Reports each difference once, for the fewest options that show it. The second title also has the options `added`.
fn compare(first: &Checked, second: &Checked, choices: BTreeSet<Choice>, added: &[&str]) -> Vec<Difference> {
    let (mut first, mut second) = (Side::new(first), Side::new(second));
    let mut choices = Vec::from_iter(choices);
    choices.sort_by_key(|(options, _)| options.len());
    let mut found: Vec<(Difference, &[&str], Vec<usize>)> = Vec::new();
    let mut compared = Vec::new();
    for (options, players) in &choices {
        if first.choose(options, *players).and(second.choose(&[options, added].concat(), *players)).is_none() {
            continue;
        }
        compared.push(options);
        for difference in differences(&facts::of(&first, &second), &facts::of(&second, &first)) {
            let same =
                |known: &Difference| (&known.subject, &known.message) == (&difference.subject, &difference.message);
            match found.iter_mut().find(|(known, ..)| same(known)) {
                Some((_, its_options, counts)) => counts.extend((*its_options == options).then_some(players)),
                None => found.push((difference, options, vec![*players])),
            }
        }
    }
    let qualified = |(mut difference, options, counts): (Difference, &[&str], Vec<usize>)| {
        let at_every_count = counts.len() == compared.iter().filter(|&&other| other == options).count();
        difference.message += &in_variants(if at_every_count { &[] } else { &counts }, options);
        difference
    };
    found.into_iter().map(qualified).collect()
}

fn differences(first: &Facts, second: &Facts) -> Vec<Difference> {
    let keys: BTreeSet<_> = first.keys().chain(second.keys()).collect();
    let in_one_only = |key: &facts::Key| {
        let presence = (key.0, key.1.clone(), IN_PLAY.into());
        first.contains_key(&presence) != second.contains_key(&presence)
    };
    let difference = |key @ (_, subject, aspect): &facts::Key| {
        let (a, b) = (first.get(key), second.get(key));
        let message = match (a, b) {
            _ if a.map(|fact| &fact.meaning) == b.map(|fact| &fact.meaning) => return None,
            (Some(_), None) if aspect == IN_PLAY => "only in the first".into(),
            (None, Some(_)) if aspect == IN_PLAY => "only in the second".into(),
            _ if aspect == ORDER && in_one_order(shown(a), shown(b)) => return None,
            // What a row has is not worth listing when the other title lacks the row.
            _ if in_one_only(key) => return None,
            _ => wording(aspect, shown(a), shown(b)),
        };
        Some(Difference { subject: subject.clone(), message, places: [a, b].map(|fact| fact?.place.map(Place)) })
    };
    keys.into_iter().filter_map(difference).collect()
}

/// Whether the ids that two lists share come in the same order.
fn in_one_order(a: &str, b: &str) -> bool {
    let shared = |id: &&str| [a, b].iter().all(|list| list.split(' ').any(|other| other == *id));
    a.split(' ').filter(shared).eq(b.split(' ').filter(shared))
}

fn shown(fact: Option<&Fact>) -> &str {
    fact.map_or("none", |fact| &fact.shown)
}

fn wording(aspect: &str, a: &str, b: &str) -> String {
    match aspect {
        "count" => format!("{a} copies against {b}"),
        "" => format!("{a} against {b}"),
        _ if a.len() + b.len() > 160 || a == b => format!("its {aspect} differs"),
        _ => format!("{aspect} {a} against {b}"),
    }
}

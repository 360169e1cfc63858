//! The differences in meaning between two titles, or between a title and one of its options.

mod facts;
mod formulas;
mod orders;
mod sets;
mod sight;
mod track;
mod values;
mod variants;

use std::collections::BTreeSet;

use railspec_engine::model::Title;
use railspec_engine::{Refusal, Variant};

use crate::compilation::{Checked, find_options};
use crate::input::source::Place;
use crate::report::in_variants;
use facts::{Fact, Facts, IN_PLAY, Side};
use sight::Sight;
use values::Values;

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

impl Checked {
    /// What `other` says differently, in any variant that both have.
    pub fn differences(&self, other: &Checked) -> Vec<Difference> {
        let [ours, theirs] = [self, other].map(|checked| checked.title.settings.family.word());
        if ours != theirs {
            let places = [self, other].map(|checked| Some(Place(checked.origins.title)));
            let message = format!("family {ours} against {theirs}, so nothing else is compared");
            return vec![Difference { subject: "the title".into(), message, places }];
        }
        compare([self, other], &[])
    }

    /// What some options change together. It is refused if the title lacks one, or no game can have them all.
    pub fn changes_of(&self, options: &[&str]) -> Result<Vec<Difference>, Refusal> {
        let ids = find_options(&self.title, options)?;
        let variants = player_counts(&self.title).map(|players| Variant::new(&self.title, players, &ids));
        variants.reduce(Result::or).transpose()?;
        Ok(compare([self, self], options))
    }
}

fn player_counts(title: &Title) -> impl Iterator<Item = usize> {
    title.players.rows().iter().filter_map(|row| row.id.parse().ok())
}

/// Every difference. The second title also has the options `added`.
fn compare(titles: [&Checked; 2], added: &[&str]) -> Vec<Difference> {
    let values = titles.map(Values::of);
    let sight = Sight::of(values.each_ref());
    let counts: BTreeSet<_> = titles.iter().flat_map(|checked| player_counts(&checked.title)).collect();
    let telling = variants::telling(values.each_ref(), &counts, added);
    let are_identical = added.is_empty() && titles[0].title.fingerprint == titles[1].title.fingerprint;
    let is_complete = telling.is_some() || are_identical;
    let mut option_sets = Vec::from_iter(telling.unwrap_or_else(|| [Vec::new()].into()));
    option_sets.sort_by_key(Vec::len);
    let choices =
        option_sets.iter().flat_map(|options| counts.iter().map(move |players| (options.as_slice(), players)));
    let mut differences = in_each_variant(titles, &sight, choices, added);
    differences.extend(orders::differences(titles, &sight));
    if !is_complete {
        let message = "the conditions of its `when`s hold in too many ways to compare them all".into();
        let places = titles.map(|checked| Some(Place(checked.origins.title)));
        differences.push(Difference { subject: "the title".into(), message, places });
    }
    differences
}

/// Reports each difference once, for the first choice of options that shows it.
fn in_each_variant<'a>(
    titles: [&Checked; 2],
    sight: &Sight,
    choices: impl Iterator<Item = (&'a [&'a str], &'a usize)>,
    added: &[&str],
) -> Vec<Difference> {
    let [mut first, mut second] = titles.map(Side::new);
    let mut found: Vec<(Difference, &[&str], Vec<usize>)> = Vec::new();
    let mut compared = Vec::new();
    for (options, players) in choices {
        if first.choose(options, *players).and(second.choose(&[options, added].concat(), *players)).is_none() {
            continue;
        }
        compared.push(options);
        for difference in differences(&facts::of(&first, &second, sight), &facts::of(&second, &first, sight)) {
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
            // What a row has is not worth listing when the other title lacks the row.
            _ if in_one_only(key) => return None,
            _ => wording(aspect, shown(a), shown(b)),
        };
        Some(Difference { subject: subject.clone(), message, places: [a, b].map(|fact| fact?.place.map(Place)) })
    };
    keys.into_iter().filter_map(difference).collect()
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

//! The order of rows, where play can see it. It is the same in every variant of a title.

use std::collections::{BTreeMap, HashSet};

use railspec_engine::model::Kind;
use serde_json::Value;

use super::Difference;
use super::formulas::note_words;
use super::sight::Sight;
use super::values::{Target, Values, members, text};
use crate::compilation::Checked;
use crate::input::source::Place;
use crate::lower::Key;

/// Of more rows than this that are out of order, only one pair is named.
const MAX_NAMED: usize = 8;

/// Each group of rows whose order counts, and is not the same in the two titles.
pub(super) fn differences(titles: [&Checked; 2], sight: &Sight) -> Vec<Difference> {
    let mut differences = Vec::new();
    for kind in titles[0].title.settings.family.kinds() {
        let rows = sight.titles.map(|values| values.rows(kind).collect::<Vec<_>>());
        let in_both: HashSet<_> = rows[0].iter().copied().filter(|id| rows[1].contains(id)).collect();
        let mut groups = BTreeMap::<_, HashSet<_>>::new();
        let counts_throughout = counts_throughout(kind, sight);
        for &id in &in_both {
            let subjects = match counts_throughout {
                true => vec![format!("the {}", kind.plural())],
                false => sight.titles.iter().flat_map(|values| groups_of(values, kind, id)).collect(),
            };
            subjects.into_iter().for_each(|subject| _ = groups.entry(subject).or_default().insert(id));
        }
        for (subject, group) in groups {
            let orders = rows.each_ref().map(|ids| ids.iter().copied().filter(|id| group.contains(id)).collect());
            if let Some([first, second]) = out_of_order(orders) {
                let message = format!("order {} against {}", first.join(" "), second.join(" "));
                let places = [place_of(titles[0], kind, first[0]), place_of(titles[1], kind, second[0])];
                differences.push(Difference { subject, message, places });
            }
        }
    }
    differences
}

/// Whether the order of any two rows of a kind can count.
fn counts_throughout(kind: Kind, sight: &Sight) -> bool {
    let is_formula = |value: &Value| !value.is_number();
    let sees_closing = || sight.has_trigger_on("private_closed");
    sight.lists_in_order(kind)
        || match kind {
            Kind::Train | Kind::Phase => true,
            // The game begins with the first.
            Kind::Round => true,
            // Decks are drawn from in order, with one run of chance. A score that is below 0 takes only what there is.
            Kind::Deck | Kind::Score => true,
            // Only a waterfall auction has an order of its own: that of the costs.
            Kind::Private => {
                sight.any_setting("auction", |style| style != "waterfall")
                    || ["cost", "income"].iter().any(|field| sight.any_in_column(kind, field, is_formula))
                    || sees_closing()
            }
            // The first that must discard is `acting`, and those that fall together close their privates in order.
            Kind::Company => {
                let sees_them_fall = sees_closing() && sight.titles.into_iter().any(has_closing_cell);
                sight.sees_who_discards() || sees_them_fall
            }
            // They get their first values in order, and one may depend on another.
            Kind::Resource => sight.any_in_column(kind, "start", is_formula),
            Kind::Variable => sight.titles.into_iter().any(has_state_that_reads_own_words),
            _ => false,
        }
}

/// The groups of rows within which a row's place counts.
fn groups_of(values: &Values, kind: Kind, id: &str) -> Vec<String> {
    let by = |field, wording: &str| -> Vec<String> {
        values.field(kind, id, field).flat_map(members).map(|value| wording.replace("…", &text(value))).collect()
    };
    match kind {
        Kind::Trigger => by("on", "the triggers on …"),
        // The first that applies names the refusal.
        Kind::Forbid => by("on", "the prohibitions on …"),
        Kind::Ending => by("ends_after", "the endings after the …"),
        Kind::Private => by("cost", "the privates that cost …"),
        Kind::Card => by("deck", "the cards of the deck …"),
        Kind::Scenario => {
            let has_option = values.field(kind, id, "option").any(|option| !option.is_null());
            by(
                "players",
                if has_option { "the optional scenarios for … players" } else { "the scenarios for … players" },
            )
        }
        Kind::Company => {
            let is_minor = values.field(kind, id, "minor_of").any(|private| !private.is_null());
            let starts_on_map = values.setting("home_station").any(|time| time == "setup");
            let neighbours = if starts_on_map { by("home", "the companies whose home is …") } else { Vec::new() };
            neighbours.into_iter().chain(is_minor.then(|| "the minors".into())).collect()
        }
        _ => Vec::new(),
    }
}

fn has_closing_cell(values: &Values) -> bool {
    let markets = values.given.iter().filter(|(target, _)| matches!(target, Target::Market | Target::Cell(..)));
    let mut cells = markets.flat_map(|(_, given)| given).flat_map(|given| members(&given.value)).flat_map(members);
    cells.any(|cell| values.field(Kind::Zone, &text(&cell["zone"]), "closes").any(|closes| closes == true))
}

fn has_state_that_reads_own_words(values: &Values) -> bool {
    let mut words = HashSet::new();
    values.column(Kind::Variable, "value").for_each(|value| note_words(&text(value), &mut words));
    let mut own = [Kind::Variable, Kind::Define].into_iter().flat_map(|kind| values.rows(kind));
    own.any(|id| words.contains(id.rsplit('.').next().unwrap_or(id)))
}

/// The stretch in which two orders of the same rows differ, if they do.
fn out_of_order([first, second]: [Vec<&str>; 2]) -> Option<[Vec<&str>; 2]> {
    let differs = |place: &usize| first[*place] != second[*place];
    let (start, end) = ((0..first.len()).find(differs)?, (0..first.len()).rfind(differs)?);
    Some(match end - start < MAX_NAMED {
        true => [first[start..=end].to_vec(), second[start..=end].to_vec()],
        false => [vec![first[start], second[start]], vec![second[start], first[start]]],
    })
}

fn place_of(checked: &Checked, kind: Kind, id: &str) -> Option<Place> {
    let index = checked.title.entries(kind).position(|entry| entry.id == id)?;
    checked.origins.values.get(&Key::Presence(kind, index))?.first().map(|origin| Place(origin.span))
}

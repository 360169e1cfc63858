//! The ids of a title. They cover every variant, so that an option can never change what an index means.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};
use railspec_dsl::Span;
use railspec_engine::model::{Field, Kind, Letters, Orientation, Owner};
use railspec_engine::{Family, Rule, limits, locate};

use super::draft::{Draft, Entry};
use super::files::PARSED_LIBRARY;
use super::reserved::is_reserved;
use super::{Lowering, RowKey};
use crate::input::syntax::Name;
use crate::lower::typing::is_taken;
use crate::report::{Code, Diagnostic, list, suggest};

#[derive(Clone, Default)]
pub(crate) struct Names {
    /// Whose vocabulary the title uses.
    pub(crate) family: Family,
    /// By kind, in order, each where it is first declared.
    lists: BTreeMap<Kind, Vec<Name>>,
    places: HashMap<String, Vec<(Kind, usize)>>,
    doubted: Vec<Kind>,
    /// The hexes that are removed from every game, and so say nothing about the grid.
    removed_hexes: HashSet<String>,
}

impl Names {
    pub(crate) fn find(&self, kind: Kind, name: &str) -> Option<usize> {
        self.rows_called(name).iter().find(|row| row.0 == kind).map(|row| row.1)
    }

    /// Each kind that has a row of this name, with its index.
    pub(crate) fn rows_called(&self, name: &str) -> &[(Kind, usize)] {
        self.places.get(name).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn all(&self, kind: Kind) -> &[Name] {
        self.lists.get(&kind).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn of(&self, kind: Kind) -> impl Iterator<Item = &str> {
        self.all(kind).iter().map(|name| name.text.as_str())
    }

    pub(crate) fn count(&self, kind: Kind) -> usize {
        self.all(kind).len()
    }

    /// The kinds of which every title needs some.
    pub(super) fn required(&self) -> &'static [Kind] {
        match self.family {
            Family::Eighteen => &[Kind::Players, Kind::Phase, Kind::Train, Kind::Company, Kind::Tile, Kind::Hex],
            Family::Boom => &[Kind::Players, Kind::Resource, Kind::Phase, Kind::Deck, Kind::Card, Kind::Hex],
        }
    }

    /// The fields that a row has in this family, or with no row the settings.
    pub(crate) fn fields(&self, row: RowKey) -> impl Iterator<Item = &'static Field> + Clone + use<> {
        self.family.fields(row.map(|(kind, _)| kind))
    }

    pub(crate) fn is_missing(&self, kind: Kind) -> bool {
        self.required().contains(&kind) && self.count(kind) == 0
    }

    /// Whether an error that has been reported hides some names of this kind.
    pub(crate) fn is_doubted(&self, kind: Kind) -> bool {
        self.doubted.contains(&kind)
    }

    fn renumber(&mut self, kind: Kind) {
        for (index, name) in self.lists.get(&kind).into_iter().flatten().enumerate() {
            let rows = self.places.get_mut(&name.text).into_iter().flatten();
            rows.filter(|row| row.0 == kind).for_each(|row| row.1 = index);
        }
    }
}

/// What a `define` or `state` belongs to, and its name after the dot.
pub(super) fn split_owner(id: &str) -> (Option<Owner>, &str) {
    // A name such as `auction.cheapest` joins the words of the auction, and is the game's.
    let Some((owner, name)) = id.split_once('.').filter(|&(group, _)| group != "auction") else {
        return (Some(Owner::Game), id);
    };
    (Owner::ALL.iter().copied().find(|known| known.var().is_some() && known.word() == owner), name)
}

impl Lowering {
    pub(super) fn collect_names(&mut self, draft: &Draft) {
        for (_, entry) in draft.entries.iter().filter(|(place, _)| place.guard.is_none()) {
            if let Entry::Remove { kind: Kind::Hex, name } = entry {
                self.names.removed_hexes.insert(name.text.clone());
            }
        }
        let declared = draft.entries.iter().filter_map(|(place, entry)| match entry {
            Entry::Declare { kind, name, form } => Some(((place.guard.is_some(), place.layer, *form), kind, name)),
            _ => None,
        });
        let mut declared: Vec<_> = declared.collect();
        declared.sort_by_key(|&(order, ..)| order);
        for (_, kind, name) in declared {
            if self.names.find(*kind, &name.text).is_none() && self.admit(*kind, name) {
                let index = self.names.count(*kind);
                self.names.places.entry(name.text.clone()).or_default().push((*kind, index));
                self.names.lists.entry(*kind).or_default().push(name.clone());
            }
        }
        for (_, entry) in &draft.entries {
            if let Entry::Unreadable(kind) = entry {
                self.names.doubted.push(*kind);
            } else if let Entry::After { kind, name, other } = entry
                && let (Some(from), Some(to)) = (self.names.find(*kind, &name.text), self.resolve(*kind, other))
            {
                let list = self.names.lists.entry(*kind).or_default();
                let moved = list.remove(from);
                list.insert(if to < from { to + 1 } else { to }, moved);
                self.names.renumber(*kind);
            }
        }
        for &kind in Kind::ALL {
            for name in self.names.of(kind) {
                self.title.declare(kind, name.into());
            }
        }
    }

    /// The index of a row that must exist.
    pub(crate) fn resolve(&mut self, kind: Kind, name: &Name) -> Option<usize> {
        self.names.find(kind, &name.text).or_else(|| {
            (!self.is_swamped() && !self.names.is_doubted(kind)).then_some(())?;
            let (message, help) = (
                format!("no {} is called `{}`", kind.word(), name.text),
                suggest(&name.text, self.names.of(kind), kind.plural()),
            );
            self.report(Diagnostic {
                sought: vec![kind],
                ..Diagnostic::new(Code::UnknownName, name.span, message, help)
            });
            None
        })
    }

    /// Reports a name that its kind cannot have. False if there is no room for the row.
    fn admit(&mut self, kind: Kind, name: &Name) -> bool {
        let most = match kind {
            Kind::Company => limits::COMPANIES,
            Kind::Resource => limits::RESOURCES,
            Kind::Option => crate::limits::OPTIONS,
            Kind::Hex => limits::ROWS,
            _ => crate::limits::ROWS,
        };
        // The library's rows come first, and take none of the title's room.
        let given = self.names.all(kind).iter().take_while(|row| row.span.file < PARSED_LIBRARY.len()).count();
        let is_full = self.names.count(kind) - given == most;
        if is_full && self.names.is_doubted(kind) {
            return false;
        } else if is_full {
            self.names.doubted.push(kind);
            let last: Span = self.names.all(kind)[given + most - 1].span;
            self.report(Diagnostic::new(
                Code::OutOfRange,
                last,
                format!("there are too many {} after this one", kind.plural()),
                format!("a title can have {most}"),
            ));
            return false;
        }
        if let Some((problem, help)) = self.objection(kind, &name.text) {
            self.report(Diagnostic::new(Code::BadName, name.span, format!("`{}` {problem}", name.text), help));
        }
        true
    }

    fn objection(&self, kind: Kind, id: &str) -> Option<(String, String)> {
        let place = |id: &str| locate(id, Orientation::Pointy, Letters::Usual);
        let object = |problem: &str, help: &str| Some((problem.to_owned(), help.to_owned()));
        let family = self.names.family;
        let stays = |hex: &&str| !self.names.removed_hexes.contains(*hex);
        match (kind, split_owner(id)) {
            _ if ["none", "yes", "no", "unlimited", "it"].contains(&id) => {
                object("is a word of the language", "choose another name")
            }
            (Kind::Players, _) if !(1..=limits::PLAYERS).any(|count| count.to_string() == id) => {
                object("is not a number of players", &format!("write a number from 1 to {}", limits::PLAYERS))
            }
            (Kind::Hex, _) => {
                match (place(id), self.names.of(kind).filter(stays).find_map(|first| Some((first, place(first)?)))) {
                    (None, _) => {
                        object("is not the id of a hex", "write one or two letters and then a number, as in A1")
                    }
                    (Some((x, y)), Some((first, (a, b)))) if (x + y - a - b) % 2 != 0 && stays(&id) => object(
                        &format!("lies between the hexes of the grid that {first} is on"),
                        "with one letter, numbers go up in twos; check its number",
                    ),
                    _ => None,
                }
            }
            (Kind::Zone, _) if !id.starts_with(char::is_alphabetic) => {
                object("cannot follow a price", "start a zone's id with a letter")
            }
            (Kind::Forbid, _) if family.keywords(Rule::KEYWORDS).any(|(_, code, _)| code == id) => {
                object("is the code of a built-in rule", "choose another name")
            }
            (Kind::Define | Kind::Variable, (owner, _)) if owner.is_none_or(|it| !family.has(it.section())) => {
                let owners = family.keywords(Owner::KEYWORDS).skip(1).map(|(_, word, _)| format!("`{word}.`"));
                let help = format!("start it with {}, or with nothing", list(&owners.collect::<Vec<_>>(), "or"));
                object("does not start with something that it can belong to", &help)
            }
            (Kind::Define | Kind::Variable, (Some(owner), member)) => {
                let other = if kind == Kind::Define { Kind::Variable } else { Kind::Define };
                let is_field = super::gather::kind_named(owner.word())
                    .is_some_and(|kind| family.fields(Some(kind)).any(|field| field.name == member));
                let is_built_in = is_taken(family, owner, member) || is_field;
                let is_number = owner == Owner::Game && member.bytes().all(|byte| byte.is_ascii_digit());
                let taken =
                    is_number || (is_built_in && is_reserved(owner, member)) || self.names.find(other, id).is_some();
                object("means something already", "choose another name").filter(|_| taken)
            }
            _ => None,
        }
    }
}

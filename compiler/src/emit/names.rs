//! The enums of a title's names, which take the place of the engine's typed indices.

use railspec_engine::model::{Id, Kind, Title};
use railspec_engine::{CompanyId, Family, PrivateId};

use super::identifiers::{Case, Namespace};
use super::prose::{code, doc_comment, plain};

/// A variant with the name of an associated constant would hide it.
const CONSTANTS: &[&str] = &["ALL", "EMPTY", "KIND", "TYPE"];

/// The variant of every row, by kind.
pub(super) struct Names<'t> {
    title: &'t Title,
    variants: Vec<Vec<String>>,
}

/// The name of a kind's enum.
pub(super) fn enum_name(kind: Kind) -> String {
    match kind {
        Kind::Option => "GameOption".into(),
        Kind::Action => "OwnAction".into(),
        Kind::Holder => "OwnHolder".into(),
        Kind::Round => "OwnRound".into(),
        kind => format!("{kind:?}"),
    }
}

/// What the engine calls a kind's enum.
pub(super) fn id_name(kind: Kind) -> String {
    format!("{kind:?}Id")
}

impl<'t> Names<'t> {
    pub(super) fn new(title: &'t Title) -> Self {
        let variants = |&kind: &Kind| {
            let mut namespace = Namespace::new(Case::Camel, CONSTANTS);
            title.entries(kind).map(|entry| namespace.identifier(entry.id, kind.word())).collect()
        };
        Names { title, variants: Kind::ALL.iter().map(variants).collect() }
    }

    /// `Company::Name`, if there is such a row.
    pub(super) fn path(&self, kind: Kind, index: usize) -> Option<String> {
        Some(format!("{}::{}", enum_name(kind), self.variants[kind as usize].get(index)?))
    }

    /// The path of an id that the title's checks have passed.
    pub(super) fn of<I: Id>(&self, id: I) -> String {
        self.path(I::KIND, id.index()).unwrap_or_default()
    }

    /// The path of the row that has this id at this place, unless tables of two kinds have one.
    pub(super) fn only(&self, id: &str, index: usize) -> Option<String> {
        let has_it = |&&kind: &&Kind| self.title.entries(kind).nth(index).is_some_and(|entry| entry.id == id);
        let mut kinds = Kind::ALL.iter().filter(has_it);
        self.path(*kinds.next().filter(|_| kinds.next().is_none())?, index)
    }

    /// `src/title/names.rs`
    pub(super) fn enums(&self) -> String {
        let mut text = include_str!("templates/names.rs.in").to_owned();
        for kind in self.title.settings.family.kinds() {
            let doc = format!("Every `{}` of the title, under any option or number of players.", kind.word());
            text += &format!("\nnames! {{\n    /// {doc}\n    pub enum {} for Kind::{kind:?} {{\n", enum_name(kind));
            for (index, variant) in self.variants[kind as usize].iter().enumerate() {
                text += &self.variant(kind, index, variant);
            }
            text += "    }\n}\n";
        }
        text
    }

    fn variant(&self, kind: Kind, index: usize, variant: &str) -> String {
        let Some(entry) = self.title.entries(kind).nth(index) else { return String::new() };
        let summary = if entry.name.trim().is_empty() { code(entry.id) } else { plain(entry.name) };
        let details = match kind {
            Kind::Private => plain(&self.title.privates[PrivateId::at(index)].text),
            Kind::Company if entry.in_play => {
                let home = self.title.companies[CompanyId::at(index)].home;
                home.map_or(String::new(), |home| format!("Its home is [`{}`].", self.of(home)))
            }
            _ => String::new(),
        };
        format!("{}        {variant} = {:?},\n", doc_comment("        ", &[summary, details]), entry.id)
    }
}

/// `src/title/ids.rs`
pub(super) fn aliases(family: Family) -> String {
    let alias = |kind: Kind| {
        let doc = format!("Which {} of the title is meant.", kind.word());
        format!("\n/// {doc}\npub type {} = crate::{};\n", id_name(kind), enum_name(kind))
    };
    let aliases: String = family.kinds().map(alias).collect();
    include_str!("templates/ids.rs.in").to_owned() + &aliases
}

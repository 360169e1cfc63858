//! The words that can stand at a spot, and what each means. Completion, hover and definitions all come from here.

use railspec_dsl::Span;
use railspec_engine::formula::{Scalar, Type, Word};
use railspec_engine::model::{Color, Field, Kind, Moment};
use railspec_engine::{Family, MoveKind, Rule};

use super::Location;
use super::spot::{Block, Slot, Spot};
use super::syntax_words as syntax;
use crate::english::{English, Passage, capital, field_label};
use crate::examples;
use crate::lower::typing::FUNCTIONS;
use crate::lower::{Key, LAYOUT_WORDS, Lowering, Wanted, kind_named};
use crate::report::Code;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A word of the language's own.
    Keyword,
    Field,
    /// Something that a formula can ask.
    Word,
    /// The id of a row.
    Name,
}

#[derive(Clone, Debug)]
pub struct Meaning {
    pub word: String,
    pub role: Role,
    /// Its form or its type, in one line.
    pub summary: String,
    /// In Markdown.
    pub explanation: String,
    /// Where a title or library declares it.
    pub declared: Option<Location>,
}

/// What can stand at a spot, the likeliest first.
pub(super) fn at(spot: &Spot, lowering: &Lowering) -> Vec<Meaning> {
    let mut list = List { lowering, family: lowering.title.settings.family, found: Vec::new() };
    match &spot.position {
        Slot::Start => list.first_words(spot),
        Slot::Heading => list.fields(spot.block),
        Slot::Member(owner) => list.members(owner),
        Slot::After(before) => list.later_words(spot, before),
    }
    list.found
}

/// What the word at a spot means: its likeliest meaning, or in a formula each row of that name.
pub(super) fn of_word(spot: &Spot, lowering: &Lowering) -> Vec<Meaning> {
    let mut found: Vec<_> = at(spot, lowering).into_iter().filter(|meaning| meaning.word == spot.word).collect();
    let wants_one = match (&spot.position, spot.block) {
        (Slot::After(before), Block::Fields(kind)) if !spot.is_nested => {
            let wanted = Wanted::by(kind, before.first().map_or("", String::as_str)).ty;
            // There a word such as `80` is a number, whatever else is called so.
            found.retain(|it| {
                it.role != Role::Name || !matches!(wanted, Some(Type::Number)) || it.word.parse::<u32>().is_err()
            });
            true
        }
        (Slot::After(before), Block::Script) => before.first().is_some_and(|it| it != "expect"),
        _ => false,
    };
    let role = found.first().map(|first| first.role);
    let mut seen = std::collections::HashSet::new();
    found.retain(|it| Some(it.role) == role && seen.insert(it.summary.clone()));
    found.truncate(if wants_one || role == Some(Role::Keyword) { 1 } else { usize::MAX });
    found
}

struct List<'l> {
    lowering: &'l Lowering,
    family: Family,
    found: Vec<Meaning>,
}

/// The wordings of a family's examples.
struct Notation {
    moves: syntax::Words,
    facts: syntax::Words,
    holdings: syntax::Words,
}

impl List<'_> {
    fn notation(&self) -> Notation {
        use examples::boom;
        match self.family {
            Family::Eighteen => {
                Notation { moves: examples::NOTATION, facts: examples::FACTS, holdings: examples::HOLDINGS }
            }
            Family::Boom => Notation { moves: boom::NOTATION, facts: boom::FACTS, holdings: boom::HOLDINGS },
        }
    }

    fn add(&mut self, word: &str, role: Role, summary: String, explanation: &str) {
        let explanation = explanation.trim().into();
        self.found.push(Meaning { word: word.into(), role, summary, explanation, declared: None });
    }

    /// Each wording, under its first word.
    fn wordings<'w>(&mut self, wordings: impl IntoIterator<Item = &'w (&'w str, &'w str)>) {
        for (wording, doc) in wordings {
            let word = wording.split(' ').next().filter(|word| word.starts_with(char::is_lowercase));
            word.into_iter().for_each(|word| self.add(word, Role::Keyword, (*wording).into(), doc));
        }
    }

    fn first_words(&mut self, spot: &Spot) {
        match spot.block {
            Block::Statements => self.statements(),
            Block::Fields(kind) => {
                self.fields(spot.block);
                match kind {
                    None => return,
                    Some(Kind::Option) => self.statements(),
                    Some(Kind::Private) => self.wordings(syntax::POWER),
                    Some(Kind::Hex | Kind::Tile) => {
                        self.wordings(syntax::FACE);
                        self.values(Color::TYPE);
                    }
                    Some(_) => {}
                }
                self.wordings(syntax::ROW);
            }
            Block::Map => {
                self.wordings(syntax::MAP);
                self.rows(Kind::Border);
                self.rows(Kind::Hex);
            }
            Block::Effects => {
                self.wordings(&self.family.verbs().map(|verb| (verb.wording, verb.doc)).collect::<Vec<_>>());
                self.wordings(syntax::EFFECTS);
                self.wordings(if self.family == Family::Eighteen { syntax::COURSE } else { &[] });
                self.formula(spot);
            }
            Block::Script | Block::Given => {
                self.wordings(if spot.block == Block::Script { syntax::SCRIPT } else { self.notation().facts });
                self.players(spot);
                self.rows(Kind::Company);
            }
            Block::Holdings => self.wordings(self.notation().holdings),
        }
    }

    fn statements(&mut self) {
        let is_18xx = |wording: &str| ["market", "cell ", "catalogue "].iter().any(|it| wording.starts_with(it));
        let family = self.family;
        self.wordings(syntax::STATEMENTS.iter().filter(|(wording, _)| family == Family::Eighteen || !is_18xx(wording)));
        for kind in self.family.kinds() {
            self.add(kind.word(), Role::Keyword, format!("{} NAME …", kind.word()), kind.doc());
            if !matches!(kind, Kind::Define | Kind::Variable) {
                self.add(kind.plural(), Role::Keyword, format!("a table of {}", kind.plural()), kind.doc());
            }
        }
    }

    fn fields(&mut self, block: Block) {
        let Block::Fields(kind) = block else { return };
        self.family.fields(kind).for_each(|field| self.field(field));
    }

    fn field(&mut self, field: &Field) {
        let default = field.default.map_or("It is required.".into(), |default| format!("The default is `{default}`."));
        let vars: Vec<_> = field.vars.iter().map(|var| format!("`{}`", var.word())).collect();
        let vars = if vars.is_empty() { String::new() } else { format!(" A formula can use {}.", vars.join(", ")) };
        self.add(field.name, Role::Field, (field.takes)(), &format!("{}\n\n{default}{vars}", field.doc.trim()));
    }

    fn later_words(&mut self, spot: &Spot, before: &[String]) {
        let (first, last) = (before.first().map_or("", String::as_str), before.last().map_or("", String::as_str));
        match spot.block {
            _ if first == "waive" => {
                let warnings = Code::ALL.iter().filter(|code| code.is_warning());
                warnings.for_each(|code| self.add(code.word(), Role::Keyword, "a warning".into(), code.meaning()));
            }
            Block::Fields(Some(Kind::Hex | Kind::Tile)) | Block::Map
                if spot.block == Block::Map || LAYOUT_WORDS.contains(&first) =>
            {
                self.sides(spot, before)
            }
            Block::Fields(Some(kind)) if first == "after" => self.rows(kind),
            Block::Fields(kind) if self.family.fields(kind).any(|field| field.name == first) => {
                let wanted = Wanted::by(kind, first);
                wanted.ty.into_iter().for_each(|ty| self.values(ty));
                if wanted.is_formula {
                    self.formula(spot);
                }
            }
            Block::Statements | Block::Fields(Some(Kind::Option)) => {
                let changes = matches!(first, "remove" | "replace");
                match kind_named(if changes { before.get(1).map_or("", String::as_str) } else { first }) {
                    Some(kind @ (Kind::Define | Kind::Variable)) if before.len() == 1 => self.rows(kind),
                    Some(Kind::Define | Kind::Variable) => self.formula(spot),
                    Some(kind) => self.rows(kind),
                    None if changes => self.statements(),
                    None if first == "map" => {
                        Wanted::by(None, "orientation").ty.into_iter().for_each(|ty| self.values(ty))
                    }
                    None => self.formula(spot),
                }
            }
            Block::Fields(_) | Block::Map => {}
            Block::Script if last == "because" => {
                self.values(Rule::TYPE);
                self.rows(Kind::Forbid);
            }
            Block::Script
                if !spot.is_nested
                    && before.len() == 1 + usize::from(matches!(first, "refuse" | "accept"))
                    && !syntax::SCRIPT.iter().any(|(it, _)| it.split(' ').next() == Some(last)) =>
            {
                self.wordings(self.notation().moves)
            }
            _ => {
                // What the word before calls for comes first.
                let named = [
                    ("lays", Kind::Tile),
                    ("on", Kind::Hex),
                    ("runs", Kind::Train),
                    ("using", Kind::Action),
                    ("uses", Kind::Action),
                ];
                let kind = named.into_iter().find(|(word, _)| *word == last).map(|(_, kind)| kind).or(kind_named(last));
                kind.into_iter().for_each(|kind| self.rows(kind));
                self.formula(spot);
            }
        }
    }

    /// What follows `city`, `track` and their like, or a border's id on the map.
    fn sides(&mut self, spot: &Spot, before: &[String]) {
        let is_stop = before.first().is_some_and(|first| LAYOUT_WORDS[..3].contains(&first.as_str()));
        if spot.is_nested {
            self.values(Color::TYPE);
        } else if is_stop && !before.iter().any(|word| word == "to") {
            self.wordings(syntax::STOP);
        } else if spot.block != Block::Fields(Some(Kind::Tile)) {
            let sides = self.lowering.title.settings.orientation.sides();
            sides
                .into_iter()
                .for_each(|side| self.add(side, Role::Keyword, "a side".into(), "A side of the hex, by the compass."));
        }
        if spot.block == Block::Map {
            self.rows(Kind::Hex);
        }
    }

    fn values(&mut self, ty: Type) {
        match ty {
            Type::Row(kind) => self.rows(kind),
            Type::Flag => self.wordings(syntax::FLAG),
            Type::Keyword(set) => {
                self.family.keywords(set).for_each(|(_, word, doc)| self.add(word, Role::Keyword, ty.describe(), doc))
            }
            _ => {}
        }
    }

    fn players(&mut self, spot: &Spot) {
        spot.players.iter().for_each(|name| self.add(name, Role::Name, "a player of this example".into(), ""));
    }

    fn formula(&mut self, spot: &Spot) {
        self.players(spot);
        for var in self.family.vars() {
            let doc = railspec_engine::formula::Var::KEYWORDS.words[var as usize].1;
            self.add(var.word(), Role::Word, var.ty().describe(), doc);
        }
        for word in self.family.words().filter(|word| !word.name.starts_with('.')) {
            self.word(word.name.split('.').next().unwrap_or_default(), word, word.name.contains('.'));
        }
        FUNCTIONS.iter().for_each(|function| self.add(function.name, Role::Word, function.usage.into(), function.doc));
        self.wordings(syntax::FORMULA.iter().chain(syntax::FLAG));
        self.family.kinds().for_each(|kind| self.rows(kind));
        let types = self.family.words().map(|word| word.result).chain([Moment::TYPE, MoveKind::TYPE]);
        types.filter(|ty| matches!(ty, Type::Keyword(_))).for_each(|ty| self.values(ty));
    }

    /// With `is_stem`, only the part before its dot is meant, as `turn` of `turn.moves`.
    fn word(&mut self, name: &str, word: &Word, is_stem: bool) {
        if is_stem {
            return self.add(name, Role::Word, format!("{name}.…"), "A dot and a word follow.");
        }
        let owner = word.name.starts_with('.').then(|| word.parameters[0].1.word());
        let (written, result) = crate::manual::reference::signature(word);
        let summary = format!("{}{written}: {result}", owner.unwrap_or_default());
        self.add(name, Role::Word, summary, word.doc);
    }

    fn members(&mut self, owner: &str) {
        let stem = format!("{owner}.");
        let mut types: Vec<_> =
            self.lowering.names.rows_called(owner).iter().map(|&(kind, _)| Type::Row(kind)).collect();
        types.extend(self.family.vars().filter(|var| var.word() == owner).map(|var| var.ty()));
        types.extend(self.family.words().filter(|word| word.name == owner).map(|word| word.result));
        let own: Vec<_> =
            self.family.words().filter(|word| !owner.is_empty() && word.name.starts_with(&stem)).collect();
        own.iter().for_each(|word| self.word(&word.name[stem.len()..], word, false));
        // Of `it`, or of a longer formula, anything may be asked.
        let is_unknown = types.is_empty() && own.is_empty();
        if types.iter().any(|ty| matches!(ty, Type::Player | Type::Row(Kind::Company))) {
            types.push(Type::Holder);
        }
        for word in self.family.words().filter(|word| word.name.starts_with('.')) {
            if is_unknown || types.contains(&word.parameters[0].1) {
                self.word(&word.name[1..], word, false);
            }
        }
        for kind in [Kind::Define, Kind::Variable] {
            for (index, name) in self.lowering.names.all(kind).iter().enumerate() {
                let fits = |(its, _): &(&str, &str)| is_unknown || types.iter().any(|ty| ty.word() == *its);
                if let Some((_, member)) = name.text.split_once('.').filter(fits) {
                    self.found.push(Meaning { word: member.into(), ..self.row(kind, index) });
                }
            }
        }
        if let Some(kind) = kind_named(owner).filter(|kind| kind.plural() == owner) {
            self.fields(Block::Fields(Some(kind)));
        }
    }

    fn rows(&mut self, kind: Kind) {
        let names = self.lowering.names.all(kind).iter().enumerate().filter(|(_, name)| !name.text.contains('.'));
        let rows: Vec<_> = names.map(|(index, _)| self.row(kind, index)).collect();
        self.found.extend(rows);
    }

    /// What a rule says, as the rules sheet puts it. The figures of a component speak for themselves.
    fn in_words(&self, kind: Kind, index: usize) -> String {
        if matches!(kind, Kind::Hex | Kind::Tile | Kind::Company | Kind::Train | Kind::Phase | Kind::Players) {
            return String::new();
        }
        let line = |(field, words): (&Field, Passage)| {
            format!("- {}: {}", capital(&field_label(Some(kind), field.name)), words.markdown(0))
        };
        let english = English::new(&self.lowering.title, &self.lowering.origins, None);
        format!("\n\n{}", english.entry(kind, index).into_iter().map(line).collect::<String>()).trim_end().into()
    }

    /// A row, explained by the values that the base game gives it.
    fn row(&self, kind: Kind, index: usize) -> Meaning {
        let Lowering { names, origins, sources, .. } = self.lowering;
        let name = &names.all(kind)[index];
        let given = |field: &Field| {
            let places = origins.values.get(&Key::Field(Some((kind, index)), field.name.into()))?;
            Some((field.name, places.iter().rfind(|it| it.when.is_none()).or(places.first())?.span))
        };
        let values: Vec<(_, Span)> = self.family.fields(Some(kind)).filter_map(given).collect();
        let line = |(field, span): &(&str, Span)| {
            let written =
                sources.file(span.file).text[span.start..span.end].split_whitespace().collect::<Vec<_>>().join(" ");
            let is_whole = *field == "layout" || written.split(' ').next() == Some(field);
            if is_whole { format!("{written}\n") } else { format!("{field} {written}\n") }
        };
        let lines = values.iter().map(line).collect::<String>().replace("```", "'''");
        // A standard tile is declared by its count, but described in the library.
        let drawn = values.iter().find(|(field, _)| kind == Kind::Tile && *field == "layout").map(|&(_, span)| span);
        Meaning {
            word: name.text.clone(),
            role: Role::Name,
            summary: format!("{} {}", kind.word(), name.text),
            explanation: if lines.is_empty() {
                lines
            } else {
                format!("```rail\n{lines}```{}", self.in_words(kind, index))
            },
            declared: Some(Location::new(drawn.unwrap_or(name.span), sources)),
        }
    }
}

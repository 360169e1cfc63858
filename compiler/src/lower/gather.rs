//! Reads the statements of a title into a [`Draft`].

use foldhash::HashMap;
use railspec_dsl::{Expr, ExprKind, Span, Statement};
use railspec_engine::Family;
use railspec_engine::model::Kind;

use super::draft::{Draft, Entry, Form, Guard, Standing, WrittenValue};
use crate::input::syntax::{Name, is_comma, members, show, text_of, word};
use crate::limits;
use crate::report::{Code, Diagnostic, Help, nearest, suggest};

/// The statements that are not the block or table of a kind.
const STATEMENTS: [&str; 15] = [
    "use", "pattern", "railspec", "title", "rules", "map", "market", "cell", "when", "remove", "replace", "example",
    "claim", "erratum", "library",
];

/// What an entry counts toward the size of a title, besides its words.
const ENTRY_SIZE: usize = 10;

pub(super) struct Gatherer<'d> {
    pub(super) draft: &'d mut Draft,
    pub(super) diagnostics: &'d mut Vec<Diagnostic>,
    pub(super) family: Family,
    pub(super) place: Standing,
    /// Where each hex of a `map` was first given.
    /// Those of `gauge`, `lanes` and `terminal` that the title has as columns of its own.
    pub(super) own_side_marks: Vec<&'static str>,
    pub(super) mapped: HashMap<(Standing, String), Span>,
    /// The block of each `pattern` so far, by its name.
    pub(super) patterns: HashMap<String, Vec<Statement>>,
}

pub(crate) fn kind_named(word: &str) -> Option<Kind> {
    Kind::ALL.iter().copied().find(|kind| kind.word() == word || kind.plural() == word)
}

/// The words that can start a statement.
fn first_words(family: Family) -> Vec<String> {
    let others = STATEMENTS.into_iter().filter(|it| family == Family::Eighteen || !matches!(*it, "market" | "cell"));
    family.kinds().flat_map(|kind| [kind.word(), kind.plural()]).chain(others).map(String::from).collect()
}

/// Whether a statement of a private is a power, or was probably meant to be: other statements will name it.
fn is_power(keyword: &str, statement: &Statement) -> bool {
    let ends_in_full_name = statement.rest().len() > 1 && statement.rest().last().and_then(text_of).is_some();
    let looks_like_power = statement.block.is_some() || ends_in_full_name;
    let is_misspelt_power = looks_like_power && nearest(keyword, &["power".into()]).is_some();
    statement.table.is_none() && (keyword == "power" || is_misspelt_power)
}

impl Gatherer<'_> {
    /// The kind of this family that a word names.
    pub(super) fn kind(&self, word: &str) -> Option<Kind> {
        kind_named(word).filter(|kind| self.family.has(kind.section()))
    }

    pub(super) fn push(&mut self, entry: Entry) {
        if self.has_stopped() {
            return;
        }
        self.draft.size += ENTRY_SIZE;
        let place = match &entry {
            Entry::Set { row, field, value } => {
                self.draft.size += value.size() + field.text.len() + row.as_ref().map_or(0, |(_, it)| it.text.len());
                Some(value.span)
            }
            Entry::Declare { name, .. } | Entry::After { name, .. } | Entry::Remove { name, .. } => Some(name.span),
            _ => None,
        };
        if self.draft.size > limits::DRAFT {
            let help = format!(
                "it can have {} MB, where a block that several rows share counts once for each; give fewer rows, or shorter blocks",
                limits::DRAFT / 1_000_000
            );
            let place = place.or(self.draft.name.as_ref().map(|name| name.span)).unwrap_or_default();
            self.diagnostics.push(Diagnostic::new(Code::OutOfRange, place, "the title gets too large here", help));
        }
        self.draft.entries.push((self.place, entry));
    }

    /// Whether the title has too much in it, or too many errors, to read any more of it.
    pub(super) fn has_stopped(&self) -> bool {
        self.draft.size > limits::DRAFT || self.diagnostics.len() >= limits::SWAMPED
    }

    pub(super) fn malformed(&mut self, span: Span, message: impl Into<String>, help: impl Into<String>) {
        self.diagnostics.push(Diagnostic::new(Code::Malformed, span, message, help));
    }

    /// Reports a block or table after a statement that is only a line.
    pub(super) fn expect_line(&mut self, statement: &Statement) {
        if statement.block.is_some() || statement.table.is_some() {
            self.malformed(statement.span, "this takes no block or table", "write all of it on one line");
        }
    }

    pub(super) fn set(&mut self, kind: Kind, name: &Name, field: &str, value: WrittenValue) {
        self.push(Entry::Set { row: Some((kind, name.clone())), field: Name::new(field, value.span), value });
    }

    pub(super) fn statement(&mut self, statement: &Statement) {
        let Some(first) = statement.items.first().filter(|_| !self.has_stopped()) else { return };
        if let (ExprKind::Member(owner, field), Some(table)) = (&first.kind, &statement.table) {
            return self.two_way_table(owner, field, statement, table);
        }
        let known = first_words(self.family);
        let written = show(first);
        if known.contains(&written) {
            return self.known_statement(&written, statement);
        }
        let is_setting = self.family.fields(None).any(|field| field.name == written);
        let other = Family::ALL.iter().find(|&&family| first_words(family).contains(&written));
        let help = match first.kind {
            _ if is_setting => format!("a setting goes in a block: `rules {{ {written} … }}`").into(),
            _ if let Some(other) = other => format!("it belongs to titles that say `family {}`", other.word()).into(),
            ExprKind::Color(_) => "a comment starts with `# `".into(),
            _ => suggest(&written, &known, "statements"),
        };
        if !statement.broken {
            self.diagnostics.push(Diagnostic::new(
                Code::UnknownStatement,
                first.span,
                format!("no statement starts with `{written}`"),
                help,
            ));
        }
        // Go on with what was probably meant, so that its names are not reported as unknown everywhere else.
        match nearest(&written, &known) {
            _ if is_setting => self.push(Entry::Doubt { row: None }),
            Some(meant) if kind_named(meant).is_some() && !statement.rest().is_empty() => {
                self.known_statement(meant, statement)
            }
            Some(meant) if statement.block.is_some() || statement.table.is_some() => {
                self.known_statement(meant, statement)
            }
            _ => {}
        }
    }

    fn known_statement(&mut self, keyword: &str, statement: &Statement) {
        let (rest, span) = (statement.rest(), statement.span);
        let only_outside = matches!(
            keyword,
            "railspec"
                | "title"
                | "option"
                | "options"
                | "example"
                | "claim"
                | "erratum"
                | "library"
                | "use"
                | "pattern"
        );
        if only_outside && self.place.guard.is_some() {
            return self.malformed(
                span,
                format!("`{keyword}` cannot be inside an `option` or a `when`"),
                "move it out; `when` tests two options together",
            );
        }
        let takes_table = kind_named(keyword).is_some_and(|kind| !matches!(kind, Kind::Define | Kind::Variable))
            || keyword == "market";
        if statement.table.is_some() && (!takes_table || !rest.is_empty()) {
            let help = "a table follows one word on a line of its own, such as `trains`";
            self.malformed(span, "a table cannot follow this", help);
        } else if statement.block.is_some()
            && matches!(keyword, "railspec" | "library" | "market" | "cell" | "remove" | "define" | "state")
        {
            self.malformed(span, format!("`{keyword}` takes no block"), "see the language reference for its form");
        }
        match (keyword, kind_named(keyword), &statement.table) {
            ("railspec" | "library", ..) if statement.broken => {}
            ("railspec", ..) => self.version(statement),
            ("library", ..) if self.place.layer == 0 => {}
            ("library", ..) => {
                let help =
                    "all the files of a folder make one title: move it to another, and take it with `use \"PATH\"`";
                self.malformed(span, "a library cannot be in a title's own folder", help)
            }
            // These have been read before the other statements.
            ("use" | "pattern", ..) => {}
            ("title", ..) => self.title(statement),
            ("rules", ..) => {
                if !statement.broken && (!rest.is_empty() || statement.block.is_none()) {
                    let help = "for example `rules { float_at 50% }`";
                    self.malformed(span, "`rules` needs a block, and nothing else", help);
                }
                self.settings(statement.body())
            }
            ("map", ..) => self.map(statement),
            ("market", _, Some(table)) => self.market(table, statement),
            ("market", ..) => {
                self.malformed(span, "`market` needs its rows", "start each row with `|`, as in `| 60 67 71 76p`")
            }
            ("cell", ..) => self.push(Entry::Cell(statement.clone())),
            ("example" | "claim" | "erratum", ..) => self.draft.examples.push(statement.clone()),
            ("when", ..) => match (rest, &statement.block) {
                _ if statement.broken => self.guarded(None, statement.body().iter()),
                ([test], Some(block)) => self.guarded(Some(test.clone()), block.statements.iter()),
                _ => {
                    let help = "for example `when player_count == 2 { … }`";
                    self.malformed(span, "`when` needs one condition and a block", help);
                    self.guarded(None, statement.body().iter())
                }
            },
            ("replace", ..) if rest.first().and_then(Expr::word) == Some("map") => self.replace_map(statement),
            ("remove" | "replace", ..) => self.remove_or_replace(keyword, statement),
            (_, Some(kind @ (Kind::Define | Kind::Variable)), _) => self.own_word(kind, statement),
            (_, Some(kind), Some(table)) => self.table(kind, table),
            (_, Some(Kind::Tile), _) if matches!(rest, [Expr { kind: ExprKind::Cases(_), .. }]) => {
                self.expect_line(statement);
                self.tile_counts(&rest[0])
            }
            (_, Some(kind), _) => {
                if statement.broken && rest.is_empty() {
                    self.push(Entry::Unreadable(kind));
                }
                self.rows(kind, rest, statement, Form::Block)
            }
            _ => {}
        }
    }

    fn version(&mut self, statement: &Statement) {
        if !matches!(statement.rest(), [version] if version.word() == Some("1")) {
            let help = "this railspec reads version 1: write `railspec 1`, or install a later railspec";
            self.diagnostics.push(Diagnostic::new(
                Code::Version,
                statement.span,
                "this file is for another version of the language",
                help,
            ));
        }
    }

    fn title(&mut self, statement: &Statement) {
        match statement.rest() {
            [name] if text_of(name).is_some() => self.draft.name = text_of(name).map(|it| Name::new(it, name.span)),
            [name, extends, parent]
                if extends.word() == Some("extends") && text_of(name).and(text_of(parent)).is_some() =>
            {
                self.draft.name = text_of(name).map(|text| Name::new(text, name.span));
            }
            _ if statement.broken => {}
            _ => self.malformed(
                statement.span,
                "a title needs its name in quotes, and so does one that it extends",
                "write `title \"Name\" { … }` or `title \"Name\" extends \"Other\" { … }`",
            ),
        }
        self.settings(statement.body());
    }

    pub(super) fn settings(&mut self, statements: &[Statement]) {
        for statement in statements {
            self.field(None, statement);
        }
    }

    /// `cost 80`, in the block of a row or among the settings.
    pub(super) fn field(&mut self, row: Option<(Kind, Name)>, statement: &Statement) {
        match statement.items.first().and_then(Name::of) {
            Some(field) if statement.table.is_none() => {
                return self.push(Entry::Set { row, field, value: WrittenValue::rest_of(statement) });
            }
            _ if statement.broken => {}
            _ => self.malformed(
                statement.span,
                "a field is its name and then its value",
                "for example `cost 80`; a table goes outside the block",
            ),
        }
        self.push(Entry::Doubt { row });
    }

    fn guarded<'s>(&mut self, test: Option<Expr>, statements: impl Iterator<Item = &'s Statement>) {
        let outer = self.place;
        self.draft.guards.push(Guard { outer, test });
        self.place.guard = Some(self.draft.guards.len() - 1);
        statements.for_each(|statement| self.statement(statement));
        self.place = outer;
    }

    fn remove_or_replace(&mut self, keyword: &str, statement: &Statement) {
        let kind = statement.rest().first().and_then(Expr::word).and_then(|word| self.kind(word));
        match (kind, statement.rest().get(1..).unwrap_or_default()) {
            (Some(kind), header) if keyword == "replace" => self.rows(kind, header, statement, Form::Replacement),
            (Some(kind), names) if !names.is_empty() => {
                for name in self.names(names) {
                    self.push(Entry::Remove { kind, name });
                }
            }
            _ if statement.broken => {}
            _ => self.malformed(
                statement.span,
                format!("`{keyword}` needs a kind and then names"),
                "for example `remove trains 8 10` or `replace hex A1 { … }`",
            ),
        }
    }

    pub(super) fn names(&mut self, items: &[Expr]) -> Vec<Name> {
        let mut name = |item: &Expr| {
            let help = "a name is one word of letters, digits and `_`, with `+`, `-` or `&` inside; the full name comes last, in quotes";
            Name::of(item).or_else(|| {
                self.malformed(item.span, format!("`{}` is not a name", show(item)), help);
                None
            })
        };
        members(items).into_iter().filter_map(&mut name).collect()
    }

    /// `company NR "North Road" { home A1 }`. Several names share one block.
    pub(super) fn rows(&mut self, kind: Kind, header: &[Expr], statement: &Statement, form: Form) {
        let texts = header.iter().rev().take_while(|item| text_of(item).is_some()).count();
        let (names, full_name) = header.split_at(header.len() - texts);
        if kind == Kind::Procedure {
            return self.procedure(names, full_name, statement, form);
        }
        if names.is_empty() && !statement.broken {
            let help = format!("write `{} NAME {{ … }}`, or `{}` above a table", kind.word(), kind.plural());
            self.malformed(statement.span, format!("this {} has no name", kind.word()), help);
        }
        for name in self.names(names) {
            if self.has_stopped() {
                return;
            }
            self.push(Entry::Declare { kind, name: name.clone(), form });
            if statement.broken {
                self.push(Entry::Doubt { row: Some((kind, name.clone())) });
            }
            if !full_name.is_empty() {
                self.set(kind, &name, "name", WrittenValue::items(full_name, name.span));
            }
            self.body(kind, &name, statement.body());
        }
    }

    /// `procedure sale(private) { award private }`
    fn procedure(&mut self, names: &[Expr], full_name: &[Expr], statement: &Statement, form: Form) {
        let (head, takes) = match names {
            [Expr { kind: ExprKind::Call(head, takes), .. }] => (Name::of(head), takes.as_slice()),
            [head] => (Name::of(head), &[][..]),
            _ => (None, &[][..]),
        };
        let Some(name) = head.filter(|_| statement.block.is_some()) else {
            self.push(Entry::Unreadable(Kind::Procedure));
            if !statement.broken {
                let help = "for example `procedure bonus(company) { pay company 10 }`";
                self.malformed(statement.span, "a procedure is a name, perhaps some variables, and a block", help);
            }
            return;
        };
        self.push(Entry::Declare { kind: Kind::Procedure, name: name.clone(), form });
        if !full_name.is_empty() {
            self.set(Kind::Procedure, &name, "name", WrittenValue::items(full_name, name.span));
        }
        let nothing = [word("none", name.span)];
        self.set(
            Kind::Procedure,
            &name,
            "takes",
            WrittenValue::items(if takes.is_empty() { &nothing } else { takes }, name.span),
        );
        let effects = WrittenValue { items: Vec::new(), span: name.span, ..WrittenValue::rest_of(statement) };
        self.set(Kind::Procedure, &name, "do", effects);
    }

    pub(super) fn body(&mut self, kind: Kind, name: &Name, statements: &[Statement]) {
        let statements = &*self.with_patterns(kind, name, statements);
        let is_field =
            |statement: &&Statement| kind.fields().iter().any(|field| Some(field.name) == statement.keyword());
        let own: Vec<_> = match kind {
            Kind::Hex | Kind::Tile if self.family == Family::Eighteen => self.face(kind, name, statements),
            Kind::Option => {
                let option =
                    Expr { kind: ExprKind::Call(word("option", name.span).into(), vec![name.expr()]), span: name.span };
                self.guarded(Some(option), statements.iter().filter(|statement| !is_field(statement)));
                statements.iter().filter(is_field).collect()
            }
            _ => statements.iter().collect(),
        };
        for statement in own {
            match (statement.keyword(), statement.rest()) {
                (Some("after"), [other]) => {
                    self.expect_line(statement);
                    for other in self.names(std::slice::from_ref(other)) {
                        self.push(Entry::After { kind, name: name.clone(), other });
                    }
                }
                (Some(keyword), header) if kind == Kind::Private && is_power(keyword, statement) => {
                    if keyword != "power" {
                        let (span, message) = (statement.items[0].span, format!("a private has no field `{keyword}`"));
                        self.diagnostics.push(Diagnostic::new(Code::UnknownField, span, message, Help::meant("power")));
                    }
                    self.rows(Kind::Action, header, statement, Form::Block);
                    for power in header.iter().filter_map(Name::of) {
                        self.set(Kind::Action, &power, "private", WrittenValue::one(name.expr()));
                    }
                }
                _ => self.field(Some((kind, name.clone())), statement),
            }
        }
    }

    /// `tiles (7: 9, 8: 22)`
    fn tile_counts(&mut self, counts: &Expr) {
        let ExprKind::Cases(cases) = &counts.kind else { return };
        for case in cases {
            for name in self.names(&case.keys) {
                self.push(Entry::Declare { kind: Kind::Tile, name: name.clone(), form: Form::Block });
                self.set(Kind::Tile, &name, "count", WrittenValue::one(case.value.clone()));
            }
        }
    }

    /// `define company.rich company.cash > 500` or `state company.redeemed no, resets stock_round_start`
    fn own_word(&mut self, kind: Kind, statement: &Statement) {
        let is_name = |item: &Expr| {
            item.word().is_some() || matches!(&item.kind, ExprKind::Member(owner, _) if owner.word().is_some())
        };
        let Some((target, rest)) = statement.rest().split_first().filter(|(target, _)| is_name(target)) else {
            let help = format!("for example `{} company.rich no`", kind.word());
            if !statement.broken {
                self.malformed(statement.span, format!("`{}` needs a name and then a value", kind.word()), help);
            }
            return;
        };
        let name = Name::new(show(target), target.span);
        self.push(Entry::Declare { kind, name: name.clone(), form: Form::Block });
        let rest = self.after_label(kind, &name, rest);
        let value = if kind == Kind::Variable { self.state_fields(&name, rest) } else { rest };
        self.set(
            kind,
            &name,
            "value",
            WrittenValue { broken: statement.broken, ..WrittenValue::items(value, statement.span) },
        );
    }

    /// Takes the label from the front of what follows a word's name. Two texts in a row are a list, and no label.
    fn after_label<'e>(&mut self, kind: Kind, name: &Name, rest: &'e [Expr]) -> &'e [Expr] {
        match rest {
            [label, next, ..] if text_of(label).is_some() && text_of(next).is_none() && !is_comma(next) => {
                self.set(kind, name, "name", WrittenValue::one(label.clone()));
                &rest[1..]
            }
            _ => rest,
        }
    }

    /// Takes `resets` and `secret` from the end of what follows a `state`'s name.
    fn state_fields<'e>(&mut self, name: &Name, mut rest: &'e [Expr]) -> &'e [Expr] {
        loop {
            rest = match rest {
                [value @ .., comma, resets, moment] if is_comma(comma) && resets.word() == Some("resets") => {
                    self.set(Kind::Variable, name, "resets", WrittenValue::one(moment.clone()));
                    value
                }
                [value @ .., comma, secret] if is_comma(comma) && secret.word() == Some("secret") => {
                    self.set(Kind::Variable, name, "secret", WrittenValue::one(word("yes", secret.span)));
                    value
                }
                value => return value,
            };
        }
    }
}

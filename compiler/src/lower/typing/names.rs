//! What a bare word stands for, and what comes after a dot.

use std::sync::LazyLock;

use foldhash::HashMap;
use railspec_dsl::{Expr, ExprKind, Span};
use railspec_engine::formula::{NONE, Run, Scalar, Type, UNLIMITED, Value, Var, Word};
use railspec_engine::model::{Color, Id, Keywords, Kind, Owner};
use railspec_engine::{DefineId, Family, Holder, MoveKind, VariableId};

use super::typer::fits;
use super::{FUNCTIONS, Typed, Typer};
use crate::formula::{Fold, MAX_BOUND, Node};
use crate::input::syntax::{Name, show};
use crate::lower::Sense;
use crate::report::{Code, Diagnostic, Help, list, nearest, suggest};
use railspec_engine::HolderId;

/// The closed sets whose words can be used where no type is wanted.
const KEYWORD_SETS: [&Keywords; 2] = [Color::KEYWORDS, MoveKind::KEYWORDS];

/// One thing that a word could mean.
#[derive(Clone)]
enum Meaning {
    Var(Var),
    Word(&'static Word),
    /// A `define` or `state` of the game as a whole.
    Own(Kind, usize),
    /// A name that has been given, which hides all others.
    Given(Typed),
    /// A row, keyword or number, which only its place can tell from another.
    Literal(Typed),
}

/// Whether the language already has this word, or this member of `owner`. One that needs brackets is in nobody's way.
pub(crate) fn is_taken(family: Family, owner: Owner, name: &str) -> bool {
    match owner.var() {
        Some(var) => member_word(family, var.ty(), name).is_some_and(|word| word.parameters.len() == 1),
        None => {
            ["it", "yes", "no", "none", "unlimited"].contains(&name)
                || name.bytes().all(|byte| byte.is_ascii_digit())
                || family.vars().any(|var| var.word() == name)
                || family.words().any(|word| word.name == name && word.parameters.is_empty())
                || family.words().any(|word| word.name.split_once('.').is_some_and(|(group, _)| group == name))
        }
    }
}

fn members(family: Family, ty: Type) -> impl Iterator<Item = (&'static str, &'static Word)> {
    family.words().filter_map(move |word| {
        word.name.strip_prefix('.').filter(|_| fits(ty, word.parameters[0].1)).map(|name| (name, word))
    })
}

fn member_word(family: Family, ty: Type, name: &str) -> Option<&'static Word> {
    members(family, ty).find(|&(member, _)| member == name).map(|(_, word)| word)
}

pub(super) fn global_word(family: Family, name: &str) -> Option<&'static Word> {
    static BY_NAME: LazyLock<HashMap<(Family, &str), &Word>> = LazyLock::new(|| {
        let words = Family::ALL.iter().flat_map(|&family| family.words().map(move |word| ((family, word.name), word)));
        words.collect()
    });
    BY_NAME.get(&(family, name)).copied()
}

fn owner_of(ty: Type) -> Option<Owner> {
    Owner::ALL.iter().copied().find(|owner| owner.var().is_some_and(|var| var.ty() == ty))
}

impl Typer<'_> {
    fn meanings(&self, word: &str, wanted: Option<Type>) -> Vec<Meaning> {
        if let Some((_, typed)) = self.named.iter().rfind(|(name, _)| name == word) {
            return vec![Meaning::Given(typed.clone())];
        }
        let names = &self.lowering.names;
        let mut found: Vec<_> = self.family().vars().filter(|var| var.word() == word).map(Meaning::Var).collect();
        found.extend(global_word(self.family(), word).filter(|word| word.parameters.is_empty()).map(Meaning::Word));
        found.extend(
            [Kind::Define, Kind::Variable]
                .into_iter()
                .filter_map(|kind| Some(Meaning::Own(kind, names.find(kind, word)?))),
        );
        let mut literal = |value, ty| found.push(Meaning::Literal(Typed::constant(value, ty)));
        match word {
            "yes" | "no" => literal((word == "yes").into(), Type::Flag),
            "unlimited" => literal(UNLIMITED, Type::Number),
            "none" => wanted.into_iter().filter(|ty| ty.nothing() == NONE).for_each(|ty| literal(NONE, ty)),
            _ if word.bytes().all(|byte| byte.is_ascii_digit()) => {
                literal(word.parse().unwrap_or(Value::MAX), Type::Number)
            }
            _ => {}
        }
        let wanted_set = wanted.and_then(|ty| if let Type::Keyword(set) = ty { Some(set) } else { None });
        let sets = KEYWORD_SETS.into_iter().filter(|&set| Some(set) != wanted_set && self.family() == Family::Eighteen);
        for set in wanted_set.into_iter().chain(sets) {
            let named = self.family().keywords(set).filter(|&(_, known, _)| known == word);
            named.for_each(|(value, ..)| literal(value, Type::Keyword(set)));
        }
        let mut rows = names.rows_called(word).to_vec();
        rows.retain(|(kind, _)| !matches!(kind, Kind::Define | Kind::Variable | Kind::Players | Kind::Procedure));
        rows.sort_unstable();
        found.extend(rows.into_iter().map(|(kind, index)| match kind {
            Kind::Option if wanted != Some(Type::Row(kind)) => Meaning::Literal(Typer::option(index)),
            Kind::Holder => Meaning::Literal(Typed::constant(Holder::Own(HolderId::at(index)).value(), Type::Holder)),
            _ => Meaning::Literal(Typed::constant(index as Value, Type::Row(kind))),
        }));
        found
    }

    /// The same for a word at its place. Where the title's own words come first, they hide those of the language.
    fn meanings_at(&self, name: &Name, wanted: Option<Type>) -> Vec<Meaning> {
        let mut found = self.meanings(&name.text, wanted);
        if found.iter().any(|meaning| matches!(meaning, Meaning::Own(..))) && self.own_words_come_first(name.span) {
            found.retain(|meaning| !matches!(meaning, Meaning::Var(_) | Meaning::Word(_)));
        }
        found
    }

    /// They do in all text but railspec's own, which knows nothing of them.
    fn own_words_come_first(&self, at: Span) -> bool {
        let file = self.lowering.sources.file(at.file);
        file.bundled.is_none() && file.name != crate::lower::fields::A_DEFAULT
    }

    /// The type of a meaning. That of the title's own words is worked out only when they are used.
    fn type_of(meaning: &Meaning) -> Option<Type> {
        match meaning {
            Meaning::Var(var) => Some(var.ty()),
            Meaning::Word(word) => Some(word.result),
            Meaning::Own(..) => None,
            Meaning::Given(typed) | Meaning::Literal(typed) => Some(typed.ty),
        }
    }

    /// Whether a word stands for something here.
    pub(super) fn has_value(&self, word: &str) -> bool {
        self.meanings(word, None)
            .iter()
            .any(|meaning| !matches!(meaning, Meaning::Var(var) if !self.vars.contains(var)))
    }

    /// Whether an expression needs its place to say what type it is.
    pub(super) fn is_open(&self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Word(word) => {
                self.meanings(word, None).iter().all(|meaning| matches!(meaning, Meaning::Literal(_)))
            }
            ExprKind::List(items) => items.iter().all(|item| self.is_open(item)),
            _ => false,
        }
    }

    /// The one type that all these bare words can have. Numbers are numbers.
    pub(super) fn shared_type(&self, items: &[Expr]) -> Option<Type> {
        let types = |item: &Expr| {
            item.word().map(|word| self.meanings(word, None).iter().filter_map(Self::type_of).collect::<Vec<_>>())
        };
        let all: Vec<_> = items.iter().map(types).collect::<Option<_>>()?;
        let shared: Vec<_> =
            all.first()?.iter().copied().filter(|ty| all.iter().all(|types| types.contains(ty))).collect();
        shared.first().copied().filter(|&ty| shared.len() == 1 || ty == Type::Number)
    }

    pub(super) fn name(&mut self, name: &Name, wanted: Option<Type>) -> Option<Typed> {
        let all = self.meanings_at(name, wanted);
        let suits =
            |meaning: &Meaning| Self::type_of(meaning).zip(wanted).is_none_or(|(found, wanted)| fits(found, wanted));
        let mut suited: Vec<_> = all.iter().filter(|meaning| suits(meaning)).cloned().collect();
        if suited.is_empty() {
            // A number or a variable of another type is reported by the caller. Another kind's name is no help to it.
            let is_name = matches!(wanted, Some(Type::Row(_) | Type::Keyword(_) | Type::Player | Type::Holder));
            suited.extend(all.iter().find(|meaning| !is_name || !matches!(meaning, Meaning::Literal(_))).cloned());
        }
        if suited.is_empty() { self.unknown(name, wanted, &all) } else { self.settle(name, suited) }
    }

    fn settle(&mut self, name: &Name, mut meanings: Vec<Meaning>) -> Option<Typed> {
        let types: Vec<_> = meanings.iter().filter_map(Self::type_of).collect();
        let meaning = meanings.swap_remove(0);
        let sense = match &meaning {
            Meaning::Var(var) => Some(Sense::Variable(*var)),
            Meaning::Word(word) => Some(Sense::Word(word)),
            Meaning::Own(..) => None,
            Meaning::Given(typed) => Some(Sense::Given(typed.ty)),
            Meaning::Literal(typed) => Some(Sense::Literal(typed.ty, typed.node.constant().unwrap_or(NONE))),
        };
        self.lowering.senses.extend(sense.map(|sense| (name.span, sense)));
        match meaning {
            Meaning::Var(var) => self.use_var(var, name).map(|()| Typed::single(Node::Var(var), var.ty())),
            Meaning::Word(word) => Some(called(word, Vec::new())),
            Meaning::Own(kind, index) => self.own_word(kind, index, None, name),
            Meaning::Given(typed) => Some(typed),
            Meaning::Literal(typed) if typed.ty == Type::Number && name.text != "unlimited" => {
                Some(Typed::constant(self.number(&name.text, name.span)?, Type::Number))
            }
            Meaning::Literal(typed) if meanings.is_empty() => {
                if let Node::Constant(round @ 0.., Type::Row(Kind::Round)) = typed.node {
                    self.lowering.mentions.insert((Kind::Round, round as usize));
                }
                Some(typed)
            }
            Meaning::Literal(_) => {
                let text = &name.text;
                let kinds: Vec<_> = types.iter().map(|ty| ty.describe()).collect();
                let named: Vec<_> = types
                    .iter()
                    .filter(|ty| matches!(ty, Type::Row(_)))
                    .map(|ty| format!("`{}({text})`", ty.word()))
                    .collect();
                self.fail(
                    Code::AmbiguousName,
                    name.span,
                    format!("`{text}` could be {}", list(&kinds, "or")),
                    format!("say which: {}", list(&named, "or")),
                )
            }
        }
    }

    fn use_var(&mut self, var: Var, name: &Name) -> Option<()> {
        if self.vars.contains(&var) {
            self.used.push(var);
            return Some(());
        }
        let here: Vec<_> = self.vars.iter().map(|var| format!("`{}`", var.word())).collect();
        let help = if here.is_empty() {
            "this place has no variables".into()
        } else {
            format!("this place has {}", list(&here, "and"))
        };
        let through = if name.text == var.word() { String::new() } else { format!(", and `{}` needs it", name.text) };
        self.fail(Code::UnknownName, name.span, format!("`{}` has no value here{through}", var.word()), help)
    }

    fn unknown<T>(&mut self, name: &Name, wanted: Option<Type>, others: &[Meaning]) -> Option<T> {
        let (text, names) = (&name.text, &self.lowering.names);
        if self.lowering.is_swamped() {
            return None;
        } else if text == "none" {
            let (message, help) = match wanted {
                Some(ty) => (format!("{} cannot be `none`", ty.describe()), "write 0, `no` or `unlimited`"),
                None => ("nothing says what this is `none` of".into(), "write `no company`, `no hex` or the like"),
            };
            return self.fail(Code::WrongType, name.span, message, help);
        }
        let given = self.named.iter().map(|(name, _)| name.as_str()).chain(self.vars.iter().map(|var| var.word()));
        let own = [Kind::Define, Kind::Variable, Kind::Option].into_iter().flat_map(|kind| names.of(kind));
        let plain = self.family().words().filter(|word| !word.name.contains('.')).map(|word| word.name);
        let anything: Vec<String> =
            given.chain(own).chain(plain).chain(["yes", "no", "unlimited"]).map(String::from).collect();
        let (what, known): (_, Vec<String>) = match wanted {
            Some(Type::Row(kind)) if names.is_missing(kind) || names.is_doubted(kind) => {
                return self.lowering.missing_section(kind);
            }
            Some(Type::Row(kind)) => (Some((kind.word(), kind.plural())), names.of(kind).map(String::from).collect()),
            Some(Type::Keyword(set)) => {
                (Some((set.name, "choices")), self.family().keywords(set).map(|(_, word, _)| word.into()).collect())
            }
            _ => (
                None,
                [Kind::Company, Kind::Private, Kind::Action, Kind::Marker, Kind::Resource, Kind::Deck, Kind::Card]
                    .into_iter()
                    .flat_map(|kind| names.of(kind))
                    .map(String::from)
                    .collect(),
            ),
        };
        let mut parts = text.split(['+', '-', '/']);
        let is_sum =
            text.contains(['+', '-', '/']) && what.is_none() && parts.all(|part| !self.meanings(part, None).is_empty());
        let help = match (nearest(text, &known).or(nearest(text, &anything)), what) {
            _ if ["true", "false"].contains(&text.to_lowercase().as_str()) => "write `yes` or `no`".into(),
            _ if text.contains(|c| ('０'..='ｚ').contains(&c)) => {
                "it has full-width characters: type the ordinary ones".into()
            }
            _ if is_sum && text.contains('/') && !text.contains(char::is_alphabetic) => {
                "values that rise are written `(yellow: 30, brown: 50)`; a division needs a space on each side of `/`"
                    .into()
            }
            _ if is_sum => "`+`, `-` and `/` need a space on each side".into(),
            (_, Some(("tile", _))) if crate::lower::is_standard_tile(text) => {
                format!("the standard tile {text} is not in this title's box: take it out here, or add it to `tiles`")
                    .into()
            }
            (_, Some(("hex", plural))) if text.ends_with(|c: char| c.is_ascii_digit()) => suggest(text, &known, plural),
            (Some(near), _) if near != text => Help::meant(near),
            (_, Some((_, plural))) => suggest(text, &known, plural),
            (_, None) if text.starts_with(|c: char| c.is_ascii_digit()) => {
                "write a number in digits alone, with no unit".into()
            }
            (_, None) => "the language reference lists every word; `define` makes a new one".into(),
        };
        let elsewhere = others.iter().filter_map(Self::type_of).find(|ty| matches!(ty, Type::Row(_)));
        let elsewhere = elsewhere.map_or(String::new(), |ty| format!(", though {} is", ty.describe()));
        let message = what.map_or(format!("nothing is called `{text}`"), |(what, _)| {
            format!("no {what} is called `{text}`{elsewhere}")
        });
        let sought =
            Kind::ALL.iter().copied().filter(|&kind| what.is_none() || wanted == Some(Type::Row(kind))).collect();
        self.lowering.report(Diagnostic { sought, ..Diagnostic::new(Code::UnknownName, name.span, message, help) });
        None
    }

    /// A use of a `define` or a `state`.
    fn own_word(&mut self, kind: Kind, index: usize, owner: Option<(Var, Node)>, name: &Name) -> Option<Typed> {
        let signature = self.lowering.signature(kind, index, name.span)?;
        self.lowering.senses.push((name.span, Sense::Own(kind, index, signature.ty)));
        if kind == Kind::Variable {
            let owner = owner.map_or(Node::number(0), |(_, node)| node);
            return Some(Typed::single(Node::Recall(VariableId::at(index), owner.into()), signature.ty));
        }
        for &var in signature.vars.iter().filter(|&&var| owner.as_ref().is_none_or(|(given, _)| *given != var)) {
            self.use_var(var, name)?;
        }
        self.chain = self.chain.max(signature.chain);
        self.reach(signature.height, name.span)?;
        self.needs.extend(signature.needs.iter().chain([&index]));
        let node = match (owner, Node::Define(DefineId::at(index))) {
            (Some((var, Node::Var(same))), node) if var == same => node,
            (Some((var, owner)), node) => Node::With(var, owner.into(), node.into()),
            (None, node) => node,
        };
        Some(Typed { node, ty: signature.ty, list: signature.list, over: None })
    }

    fn own_member(&self, ty: Type, name: &str) -> Option<(Kind, usize, Var)> {
        let owner = owner_of(ty)?;
        let id = format!("{}.{name}", owner.word());
        [Kind::Define, Kind::Variable]
            .into_iter()
            .find_map(|kind| Some((kind, self.lowering.names.find(kind, &id)?, owner.var()?)))
    }

    /// A `define` or `state` such as `auction.cheapest`, which belongs to the game.
    fn own_in_group(&self, prefix: &str, name: &Name) -> Option<(Kind, usize)> {
        let id = (prefix == "auction.").then(|| format!("{prefix}{}", name.text))?;
        [Kind::Define, Kind::Variable].into_iter().find_map(|kind| Some((kind, self.lowering.names.find(kind, &id)?)))
    }

    /// What comes before a dot. Of several meanings, those that have the member are preferred.
    pub(super) fn receiver(&mut self, owner: &Expr, member: &Name) -> Option<Typed> {
        let Some(name) = Name::of(owner) else { return self.whole(owner, None) };
        let has_member =
            |ty| member_word(self.family(), ty, &member.text).is_some() || self.own_member(ty, &member.text).is_some();
        let all = self.meanings_at(&name, None);
        let suited: Vec<_> =
            all.iter().filter(|meaning| Self::type_of(meaning).is_none_or(has_member)).cloned().collect();
        match all.into_iter().next() {
            _ if !suited.is_empty() => self.settle(&name, suited),
            Some(first) => self.settle(&name, vec![first]),
            None => self.unknown(&name, None, &[]),
        }
    }

    /// `company.cash`, `turn.lays` or `route.visits(A1)`.
    pub(super) fn member(&mut self, owner: &Expr, name: &Name, arguments: Option<&[Expr]>) -> Option<Typed> {
        let span = owner.span.to(name.span);
        let prefix = owner.word().map(|word| format!("{word}.")).unwrap_or_default();
        let family = self.family();
        let group = || family.words().filter(|_| !prefix.is_empty()).filter_map(|word| word.name.strip_prefix(&prefix));
        if let Some(word) = global_word(self.family(), &format!("{prefix}{}", name.text)).filter(|_| !prefix.is_empty())
        {
            return self.apply_word(word, Vec::new(), arguments.unwrap_or_default(), span);
        } else if let Some((kind, index)) = self.own_in_group(&prefix, name).filter(|_| arguments.is_none()) {
            return self.own_word(kind, index, None, &Name::new(format!("{prefix}{}", name.text), span));
        } else if !prefix.is_empty() && self.meanings(&show(owner), None).is_empty() && group().next().is_some() {
            return self.fail(
                Code::UnknownName,
                name.span,
                format!("`{}` has no `{}`", show(owner), name.text),
                suggest(&name.text, group(), "words"),
            );
        }
        let receiver = self.receiver(owner, name)?;
        if receiver.list {
            let help = format!("ask it of each member, as in `any({}, it.{})`", show(owner), name.text);
            return self.fail(
                Code::WrongType,
                span,
                format!("`{}` is a list, which has no `{}`", show(owner), name.text),
                help,
            );
        }
        let may_be_own = arguments.is_none() && self.own_member(receiver.ty, &name.text).is_some();
        let gives_way = |word: &Word| may_be_own && (word.parameters.len() > 1 || self.own_words_come_first(name.span));
        if let Some(word) = member_word(self.family(), receiver.ty, &name.text).filter(|word| !gives_way(word)) {
            return self.apply_word(word, vec![receiver.node], arguments.unwrap_or_default(), span);
        } else if let Some((kind, index, var)) =
            self.own_member(receiver.ty, &name.text).filter(|_| arguments.is_none())
        {
            return self.own_word(kind, index, Some((var, receiver.node)), name);
        }
        let own_prefix = owner_of(receiver.ty).map_or("?".into(), |owner| format!("{}.", owner.word()));
        let own = [Kind::Define, Kind::Variable].into_iter().flat_map(|kind| self.lowering.names.of(kind));
        let known: Vec<_> = members(self.family(), receiver.ty)
            .map(|(name, _)| name)
            .chain(own.filter_map(|id| id.strip_prefix(&own_prefix)))
            .chain(group())
            .collect();
        if receiver.ty == Type::Number {
            let (message, help) = (
                format!("`{}.{}` is not a number", show(owner), name.text),
                "numbers have no decimals or separators: write 1100, or 5 / 2",
            );
            return self.fail(Code::Malformed, span, message, help);
        }
        let help = match name.text.contains(['+', '-', '/']) {
            true => "`+`, `-` and `/` need a space on each side".into(),
            false => suggest(&name.text, known, "words"),
        };
        self.fail(Code::UnknownName, name.span, format!("{} has no `{}`", receiver.ty.describe(), name.text), help)
    }

    /// Calls a word. One that answers yes or no can be given a list, and then asks about any of its members.
    pub(super) fn apply_word(
        &mut self,
        word: &'static Word,
        mut nodes: Vec<Node>,
        arguments: &[Expr],
        span: Span,
    ) -> Option<Typed> {
        self.lowering.senses.push((span, Sense::Word(word)));
        let parameters = &word.parameters[nodes.len()..];
        if parameters.len() != arguments.len() {
            let types: Vec<_> = parameters.iter().map(|(_, ty)| ty.describe()).collect();
            let needs = if types.is_empty() { "nothing".into() } else { list(&types, "and") };
            return self.fail(
                Code::Malformed,
                span,
                format!("`{}` takes {needs} in brackets", word.name.trim_start_matches('.')),
                word.doc.trim(),
            );
        }
        if let ([(_, ty)], [argument], Type::Flag, Run::Value(_)) = (parameters, arguments, word.result, word.run) {
            let typed = self.whole(argument, Some(*ty))?;
            if !fits(typed.ty, *ty) {
                return self.mismatch(argument, &typed.describe(), *ty);
            } else if !typed.list {
                nodes.push(typed.node);
                return Some(called(word, nodes));
            }
            // The receiver ends up inside the loop, so the member is bound deeper than anything that it binds.
            let depth = nodes.iter().map(Node::depth).fold(self.depth, usize::max);
            if depth >= MAX_BOUND {
                return self.too_deep(span);
            }
            nodes.push(Node::Bound(depth));
            let body = Node::Word(word, nodes).into();
            return Some(Typed::flag(Node::Fold { fold: Fold::Any, list: typed.node.into(), depth, body }));
        }
        let typed: Vec<_> =
            parameters.iter().zip(arguments).map(|(&(_, ty), argument)| self.single(argument, ty)).collect();
        nodes.extend(typed.into_iter().collect::<Option<Vec<_>>>()?);
        Some(called(word, nodes))
    }

    pub(super) fn unknown_function<T>(&mut self, name: &Name) -> Option<T> {
        let words = self
            .family()
            .words()
            .filter(|word| !word.parameters.is_empty() && !word.name.contains('.'))
            .map(|word| word.name);
        let known = FUNCTIONS.iter().map(|function| function.name).chain(words);
        self.fail(
            Code::UnknownName,
            name.span,
            format!("no function is called `{}`", name.text),
            suggest(&name.text, known, "functions"),
        )
    }
}

fn called(word: &'static Word, arguments: Vec<Node>) -> Typed {
    let places = [("bank", Holder::Bank), ("ipo", Holder::Ipo), ("pool", Holder::Pool)];
    if let Some((_, holder)) = places.into_iter().find(|&(name, _)| name == word.name) {
        return Typed::constant(holder.value(), Type::Holder);
    }
    Typed { node: Node::Word(word, arguments), ty: word.result, list: matches!(word.run, Run::List(_)), over: None }
}

//! `define` and `state`: words of a title's own, whose types follow from their values.

use std::collections::BTreeSet;

use railspec_dsl::{Expr, Span};
use railspec_engine::formula::{Formula, NONE, Raw, Sort, Type, Var};
use railspec_engine::model::{Column, DefineField, Edit, Id, Kind, Owner, VariableField};
use railspec_engine::{DefineId, Family, VariableId, limits};

use super::Lowering;
use super::draft::WrittenValue;
use super::gather::kind_named;
use super::names::split_owner;
use super::reader::FieldReader;
use crate::input::syntax::show_all;
use crate::lower::typing::{Definition, Typed, Typer};
use crate::report::{Code, Diagnostic, list};

/// How many `define`s may use one another in a chain. The formula that uses the first takes one level in play too.
const MAX_CHAIN: usize = limits::DEPTH as usize - 1;

/// What a use of a `define` or `state` needs to know.
#[derive(Clone)]
pub(crate) struct Signature {
    pub(crate) ty: Type,
    pub(crate) list: bool,
    /// Whether the order of that list means nothing.
    is_set: bool,
    /// The variables that it needs from the place where it is used.
    pub(crate) vars: Vec<Var>,
    /// The longest chain of `define`s that starts with it.
    pub(crate) chain: usize,
    /// How deep its formula is, and the `define`s that it uses, directly or through others.
    pub(crate) height: usize,
    pub(crate) needs: BTreeSet<usize>,
}

/// `no company`: nothing, of a stated type.
fn nothing_of(family: Family, items: &[Expr]) -> Option<Type> {
    let [no, kind] = items else { return None };
    let ty = match kind.word()? {
        "player" => Type::Player,
        "holder" if family == Family::Eighteen => Type::Holder,
        word => Type::Row(kind_named(word).filter(|kind| family.has(kind.section()))?),
    };
    (no.word() == Some("no")).then_some(ty)
}

fn too_long_chain(span: Span) -> Diagnostic {
    let message = format!("more than {MAX_CHAIN} `define`s use one another in a chain here");
    Diagnostic::new(Code::OutOfRange, span, message, "write some of them out")
}

impl Lowering {
    fn owner(&self, kind: Kind, index: usize) -> Owner {
        split_owner(&self.names.all(kind)[index].text).0.unwrap_or(Owner::Game)
    }

    /// Works out a word's type from its value, the first time that it is needed.
    pub(crate) fn signature(&mut self, kind: Kind, index: usize, used_at: Span) -> Option<Signature> {
        let key = (kind, index);
        if let Some(known) = self.signatures.get(&key) {
            return known.clone();
        } else if self.waiting.contains(&key) || self.waiting.len() == MAX_CHAIN {
            let name = &self.names.all(kind)[index];
            let problem = match self.waiting.contains(&key) {
                true => Diagnostic::new(
                    Code::Circular,
                    used_at,
                    format!("`{}` needs itself", name.text),
                    "say it without going round in a circle",
                ),
                false => too_long_chain(used_at),
            };
            self.report(problem.against("used here", name.span, "defined here"));
            return None;
        }
        self.waiting.push(key);
        let signature = self
            .own_values
            .get(&key)
            .cloned()
            .filter(|value| !value.broken)
            .and_then(|value| self.infer(kind, index, &value));
        self.signatures.insert(key, signature.clone());
        let signature = signature.map(|it| if kind == Kind::Define { self.with_all_vars(index, it) } else { it });
        self.waiting.pop();
        self.signatures.insert(key, signature.clone());
        signature
    }

    /// A `define` needs the variables of all its values, whichever of them holds in a game.
    fn with_all_vars(&mut self, index: usize, mut signature: Signature) -> Signature {
        let values = self.define_values.remove(&index).filter(|values| values.len() > 1).unwrap_or_default();
        let family = self.names.family;
        for value in values.into_iter().filter(|value| nothing_of(family, &value.items).is_none()) {
            let known = self.diagnostics.len();
            let mut typer = Typer::new(self, Var::ALL.to_vec(), String::new());
            if let Some(expr) = typer.one_expr(&value.items, value.span, true) {
                typer.whole(&expr, Some(signature.ty));
            }
            signature.vars.extend(typer.used);
            // The value's own errors are reported when it is lowered.
            let is_inside =
                |at: Span| at.file == value.span.file && (value.span.start..value.span.end).contains(&at.start);
            let is_own = |problem: &mut Diagnostic| is_inside(problem.span());
            self.diagnostics.extract_if(known.., is_own).for_each(drop);
        }
        signature.vars.sort();
        signature.vars.dedup();
        signature
    }

    /// Whether a `define` that has been used stands for a set.
    pub(crate) fn defines_a_set(&self, define: DefineId) -> bool {
        matches!(self.signatures.get(&(Kind::Define, define.index())), Some(Some(Signature { is_set: true, .. })))
    }

    fn infer(&mut self, kind: Kind, index: usize, value: &WrittenValue) -> Option<Signature> {
        let vars =
            if kind == Kind::Define { Var::ALL.to_vec() } else { self.owner(kind, index).var().into_iter().collect() };
        let mut typer = Typer::new(self, vars, String::new());
        let typed = match nothing_of(typer.family(), &value.items) {
            Some(ty) => Typed::constant(NONE, ty),
            None => {
                let expr = typer.one_expr(&value.items, value.span, true)?;
                typer.whole(&expr, None)?
            }
        };
        if kind == Kind::Variable && (typed.list || Sort::of(typed.ty).is_none()) {
            let sorts: Vec<_> = typer.family().keywords(Sort::KEYWORDS).skip(2).map(|(_, word, _)| word).collect();
            let help = format!("a `state` holds yes or no, a number, or one {}", list(&sorts, "or"));
            return typer.fail(Code::WrongType, value.span, "the game cannot remember this kind of value", help);
        }
        if kind == Kind::Define && typer.chain == MAX_CHAIN {
            typer.lowering.report(too_long_chain(value.span));
            return None;
        }
        typer.used.sort();
        typer.used.dedup();
        let height = typer.deepest - typer.lowering.nesting;
        Some(Signature {
            ty: typed.ty,
            list: typed.list,
            is_set: typer.is_set(&typed.node),
            vars: typer.used,
            chain: typer.chain + 1,
            height,
            needs: typer.needs,
        })
    }

    /// One row's value in a column may use the same word, to ask about another row.
    fn own_formula(&mut self, kind: Kind, index: usize, value: &WrittenValue, in_column: bool) -> Option<Formula<Raw>> {
        let signature = self.signature(kind, index, value.span)?;
        if nothing_of(self.names.family, &value.items) == Some(signature.ty) && !signature.list && value.body.is_none()
        {
            return Some(Formula::fixed(show_all(&value.items), NONE));
        }
        let vars = signature.vars.into_iter().chain(self.owner(kind, index).var()).collect();
        let purpose = self.names.all(kind)[index].text.clone();
        let mut reader = FieldReader { typer: &mut Typer::new(self, vars, purpose), value, compass: None };
        let items = reader.items()?;
        let formula = reader.typer.formula(items, value.span, signature.ty, signature.list)?;
        if kind == Kind::Define && !in_column && reader.typer.needs.contains(&index) {
            let message = format!("`{}` needs itself", reader.typer.purpose);
            let help = "a new value replaces the old one everywhere, so give the old one a name of its own";
            return reader.typer.fail(Code::Circular, value.span, message, help);
        }
        if kind == Kind::Define {
            let definition = formula.constant().map(Definition::Constant);
            let definition = definition.or(reader.typer.last_formula().map(Definition::Formula));
            self.work.defines.entry(index).or_default().extend(definition);
        }
        Some(formula)
    }

    /// The edits that give a `define` or `state` its value.
    pub(super) fn own_word(&mut self, kind: Kind, index: usize, value: &WrittenValue) -> Option<Vec<Edit>> {
        let (formula, owner) = (self.own_formula(kind, index, value, false)?, self.owner(kind, index));
        if kind == Kind::Define {
            return Some(
                [DefineField::owner(owner), DefineField::value(formula)]
                    .map(|field| Edit::Define(DefineId::at(index), field))
                    .into(),
            );
        }
        let sort = Sort::of(self.signature(kind, index, value.span)?.ty)?;
        let fields = [VariableField::owner(owner), VariableField::sort(sort), VariableField::value(formula)];
        Some(fields.map(|field| Edit::Variable(VariableId::at(index), field)).into())
    }

    /// One row's value in a column of the title's own.
    pub(super) fn column(&mut self, define: usize, row: usize, value: &WrittenValue) -> Option<Edit> {
        let row = self.owner(Kind::Define, define).thing(row as i64)?;
        Some(Edit::Column(Column {
            define: DefineId::at(define),
            row,
            value: self.own_formula(Kind::Define, define, value, true)?,
        }))
    }
}

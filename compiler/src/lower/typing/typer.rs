//! Gives each expression its type. The place decides what a bare word means, so the wanted type is passed down.

use std::collections::BTreeSet;
use std::sync::Arc;

use railspec_dsl::{Expr, ExprKind, Span};
use railspec_engine::formula::{Formula, Raw, Type, Value, Var};
use railspec_engine::model::{Id, Kind, Row};
use railspec_engine::{Family, OptionId, limits};

use super::work::{Serial, Use};
use crate::formula::{MAX_BOUND, Node, Tree};
use crate::input::syntax::{Name, is_comma, show, show_all, span_of};
use crate::lower::Lowering;
use crate::report::{Code, Diagnostic, Help};

/// How deep a formula may be with its `define`s written out. It keeps typing and running within the stack.
const MAX_HEIGHT: usize = 220;

/// An expression with its type.
#[derive(Clone)]
pub(crate) struct Typed {
    pub(crate) node: Node,
    pub(crate) ty: Type,
    pub(crate) list: bool,
    /// What `node` must be divided by, if it is a fraction.
    pub(super) over: Option<Node>,
}

impl Typed {
    pub(crate) fn single(node: Node, ty: Type) -> Typed {
        Typed { node, ty, list: false, over: None }
    }

    pub(crate) fn list(node: Node, ty: Type) -> Typed {
        Typed { node, ty, list: true, over: None }
    }

    pub(crate) fn constant(value: Value, ty: Type) -> Typed {
        Typed::single(Node::Constant(value, ty), ty)
    }

    pub(crate) fn is_whole(&self) -> bool {
        self.over.is_none()
    }

    pub(super) fn flag(node: Node) -> Typed {
        Typed::single(node, Type::Flag)
    }

    pub(super) fn describe(&self) -> String {
        if self.list { format!("a list, each {}", self.ty.describe()) } else { self.ty.describe() }
    }

    pub(super) fn into_list(self) -> Node {
        if self.list { self.node } else { Node::List(vec![self.node]) }
    }
}

/// Whether a value of one type can stand where another is wanted.
pub(super) fn fits(found: Type, wanted: Type) -> bool {
    let is_kind_of_holder = matches!(found, Type::Player | Type::Row(Kind::Company));
    found == wanted || (wanted == Type::Holder && is_kind_of_holder)
}

/// The type that two values can both be taken as.
pub(super) fn common(a: Type, b: Type) -> Option<Type> {
    [a, b, Type::Holder].into_iter().find(|&both| fits(a, both) && fits(b, both))
}

/// Types the formulas of one field.
pub(crate) struct Typer<'l> {
    pub(crate) lowering: &'l mut Lowering,
    /// The variables that have a value here, and those of them that have been used.
    pub(crate) vars: Vec<Var>,
    pub(crate) used: Vec<Var>,
    /// Names that have been given, innermost last.
    pub(crate) named: Vec<(String, Typed)>,
    pub(super) depth: usize,
    /// The lists of the `each`es and choices that are around the formula.
    pub(crate) around: Vec<Serial>,
    /// The longest chain of `define`s that it uses.
    pub(crate) chain: usize,
    /// The deepest that the lowering's `nesting` has been, or would be with every `define` written out.
    pub(crate) deepest: usize,
    /// The `define`s that have been used, directly or through others.
    pub(crate) needs: BTreeSet<usize>,
    pub(crate) purpose: String,
    /// The row whose field it is.
    pub(crate) row: Option<Row>,
    /// The names that `let` has given, which `becomes` can change, with their slots.
    pub(super) changeable: Vec<(String, u8)>,
}

impl<'l> Typer<'l> {
    pub(crate) fn new(lowering: &'l mut Lowering, mut vars: Vec<Var>, purpose: String) -> Self {
        vars.retain(|var| lowering.names.family.has(var.section()));
        let (used, named, needs, deepest) = (Vec::new(), Vec::new(), BTreeSet::new(), lowering.nesting);
        Typer {
            lowering,
            vars,
            used,
            named,
            depth: 0,
            around: Vec::new(),
            chain: 0,
            deepest,
            needs,
            purpose,
            row: None,
            changeable: Vec::new(),
        }
    }

    pub(crate) fn family(&self) -> Family {
        self.lowering.names.family
    }

    pub(crate) fn fail<T>(
        &mut self,
        code: Code,
        span: Span,
        message: impl Into<String>,
        help: impl Into<Help>,
    ) -> Option<T> {
        self.lowering.report(Diagnostic::new(code, span, message, help));
        None
    }

    /// The one expression that a field's items make. Several are a list, if a list will do.
    pub(crate) fn one_expr(&mut self, items: &[Expr], span: Span, may_be_list: bool) -> Option<Expr> {
        let values: Vec<_> = items.iter().filter(|item| !is_comma(item)).cloned().collect();
        match values.as_slice() {
            [] => self.fail(Code::Malformed, span, "the value is missing", "write it after the name, on the same line"),
            [only] => Some(only.clone()),
            _ if may_be_list => Some(Expr { span: span_of(items)?, kind: ExprKind::List(values) }),
            [first, second, ..] => {
                let digits =
                    |expr: &Expr| expr.word().is_some_and(|word| word.bytes().all(|byte| byte.is_ascii_digit()));
                let help = match &second.kind {
                    ExprKind::List(_) => "a function's bracket follows its name with no space",
                    ExprKind::Negative(_) => "a minus needs a space on each side",
                    _ if second.word() == Some("mod") => "write `remainder(NUMBER, DIVISOR)`",
                    _ if [first, second].iter().all(|it| {
                        railspec_engine::model::Color::ALL.iter().any(|color| it.word() == Some(color.word()))
                    }) =>
                    {
                        "name only the latest colour; the earlier ones follow from it"
                    }
                    _ if digits(first) && digits(second) => "write a number with no spaces or commas, as in 12000",
                    _ => "put `;` or a new line between two statements, or `and` between two conditions",
                };
                self.fail(
                    Code::Malformed,
                    second.span,
                    format!("one value is expected, but `{}` follows it", show(second)),
                    help,
                )
            }
        }
    }

    /// The formula of a field.
    pub(crate) fn formula(&mut self, items: &[Expr], span: Span, wanted: Type, list: bool) -> Option<Formula<Raw>> {
        let expr = self.one_expr(items, span, list)?;
        let node = if list { self.list_of(&expr, wanted)? } else { self.single(&expr, wanted)? };
        self.finish(Typed { node, ty: wanted, list, over: None }, show_all(items), span)
    }

    pub(crate) fn finish(&mut self, typed: Typed, text: String, span: Span) -> Option<Formula<Raw>> {
        if let Some(value) = typed.node.constant() {
            return Some(Formula::fixed(text, value));
        }
        let tree = self.tree(typed, span)?;
        Some(Formula::interpreted(text, tree))
    }

    pub(crate) fn tree(&mut self, typed: Typed, span: Span) -> Option<Arc<Tree>> {
        let (serial, purpose) = (self.lowering.formulas.len(), self.purpose.clone());
        let tree = Arc::new(Tree { node: typed.node, ty: typed.ty, list: typed.list, serial, purpose });
        self.lowering.formulas.push(tree.clone());
        self.lowering.work.formulas.push(Use { formula: serial, span, around: self.around.clone() });
        Some(tree)
    }

    /// The formula that was finished last, of those that are not constants.
    pub(crate) fn last_formula(&self) -> Option<Serial> {
        self.lowering.formulas.len().checked_sub(1)
    }

    /// A value that is the same in every game.
    pub(crate) fn constant(&mut self, expr: &Expr, wanted: Type) -> Option<Value> {
        match self.single(expr, wanted)?.constant() {
            Some(value) if value == wanted.nothing() && expr.word() == Some("none") => {
                self.mismatch(expr, "nothing", wanted)
            }
            Some(value) => Some(value),
            None => {
                let help = "to make it differ between games, change it in an `option` or a `when`";
                self.fail(
                    Code::WrongType,
                    expr.span,
                    format!("this must be {}, not a formula", wanted.describe()),
                    help,
                )
            }
        }
    }

    pub(crate) fn single(&mut self, expr: &Expr, wanted: Type) -> Option<Node> {
        let typed = self.whole(expr, Some(wanted))?;
        if typed.list || !fits(typed.ty, wanted) {
            return self.mismatch(expr, &typed.describe(), wanted);
        }
        Some(typed.node)
    }

    /// A list, where one value stands for a list of one and `none` for an empty one.
    pub(crate) fn list_of(&mut self, expr: &Expr, wanted: Type) -> Option<Node> {
        let typed = self.any_list(expr, Some(wanted))?;
        if fits(typed.ty, wanted) { Some(typed.node) } else { self.mismatch(expr, &typed.describe(), wanted) }
    }

    pub(crate) fn any_list(&mut self, expr: &Expr, wanted: Option<Type>) -> Option<Typed> {
        if let (Some("none"), Some(ty)) = (expr.word(), wanted) {
            return Some(Typed::list(Node::List(Vec::new()), ty));
        }
        let typed = self.whole(expr, wanted)?;
        let ty = typed.ty;
        Some(Typed::list(typed.into_list(), ty))
    }

    pub(super) fn mismatch<T>(&mut self, expr: &Expr, found: &str, wanted: Type) -> Option<T> {
        let help = match wanted {
            Type::Percent => "write a percentage with its sign, as in 60%".into(),
            Type::Flag => "write `yes`, `no` or a comparison such as `company.cash > 0`".into(),
            Type::PriceMove => "write `up(1)`, `down(1)`, `left(1)`, `right(1)` or `none`".into(),
            _ if found.starts_with("a list") => "pick one with `first`, or use `count`, `sum` or `any`".into(),
            _ => format!("write {} here", wanted.describe()),
        };
        let message = format!("`{}` is {found}, but {} is needed", show(expr), wanted.describe());
        self.fail(Code::WrongType, expr.span, message, help)
    }

    /// An expression that is not a fraction.
    pub(crate) fn whole(&mut self, expr: &Expr, wanted: Option<Type>) -> Option<Typed> {
        let typed = self.expr(expr, wanted)?;
        if typed.over.is_some() {
            let help = "say how it is rounded, as in `round_down(x)` or `round_up(x, 10)`";
            return self.fail(Code::NotWhole, expr.span, format!("`{}` may not be a whole number", show(expr)), help);
        }
        Some(typed)
    }

    pub(super) fn expr(&mut self, expr: &Expr, wanted: Option<Type>) -> Option<Typed> {
        self.reach(1, expr.span)?;
        self.lowering.nesting += 1;
        let typed = self.by_form(expr, wanted);
        self.lowering.nesting -= 1;
        typed
    }

    fn by_form(&mut self, expr: &Expr, wanted: Option<Type>) -> Option<Typed> {
        let span = expr.span;
        match &expr.kind {
            ExprKind::Word(word) => self.name(&Name::new(word, span), wanted),
            ExprKind::Percent(digits) => Some(Typed::constant(self.number(digits, span)?, Type::Percent)),
            ExprKind::Member(owner, name) => self.member(owner, &Name::of(name)?, None),
            ExprKind::Call(head, arguments) => self.call(head, arguments, span, wanted),
            ExprKind::List(items) => match items.as_slice() {
                [only] => self.expr(only, wanted),
                _ => self.list_literal(items, span, wanted),
            },
            ExprKind::By(key, cases) => self.lookup(key, cases, span, wanted),
            ExprKind::If(parts) => {
                let test = self.single(&parts[0], Type::Flag);
                let branches = self.branches(&[&parts[1], &parts[2]], wanted);
                Some(branches?.choose(vec![test?]))
            }
            ExprKind::Not(inner) => Some(Typed::flag(Node::Not(self.single(inner, Type::Flag)?.into()))),
            ExprKind::Negative(inner) => {
                self.amount(inner, wanted).map(|typed| Typed { node: typed.node.negated(), ..typed })
            }
            ExprKind::Binary(operator, left, right) => self.binary(*operator, left, right, wanted),
            ExprKind::Text(text) => self.fail(
                Code::WrongType,
                span,
                "text cannot be used here",
                format!("if `{text}` is a name, write it without quotes"),
            ),
            ExprKind::Cases(_) => self.fail(
                Code::Malformed,
                span,
                "these pairs do not say what they depend on",
                "put that first, as in `by phase.tiles (…)`",
            ),
            ExprKind::Color(_) | ExprKind::Comma => self.fail(
                Code::WrongType,
                span,
                format!("`{}` cannot be used here", show(expr)),
                "take it out; a comment starts with `# `",
            ),
        }
    }

    fn list_literal(&mut self, items: &[Expr], span: Span, wanted: Option<Type>) -> Option<Typed> {
        if let Some(extra) = items.get(limits::ROWS) {
            let help = format!("it can have {} members", limits::ROWS);
            return self.fail(Code::OutOfRange, extra.span, "this list is too long", help);
        }
        let Some(wanted) = wanted.or_else(|| self.shared_type(items)) else {
            // No type fits them all, so let the first say what is wrong with the others.
            let Some(first) = items.first() else {
                return self.fail(
                    Code::WrongType,
                    span,
                    "nothing says what this empty list is a list of",
                    "write `no hex`, `no company` or the like",
                );
            };
            let ty = self.whole(first, None)?.ty;
            return self.list_literal(items, span, Some(ty));
        };
        let typed: Vec<_> =
            items.iter().map(|item| self.whole(item, Some(wanted)).map(|typed| (item, typed))).collect();
        let typed: Vec<_> = typed.into_iter().collect::<Option<_>>()?;
        let mut ty = typed.first().map_or(wanted, |(_, first)| first.ty);
        for (item, member) in &typed {
            ty = common(ty, member.ty).or_else(|| self.mismatch(item, &member.describe(), ty))?;
        }
        let members = typed.into_iter().map(|(_, member)| member);
        Some(Typed::list(
            if members.clone().any(|member| member.list) {
                Node::Join(members.map(Typed::into_list).collect())
            } else {
                Node::List(members.map(|member| member.node).collect())
            },
            ty,
        ))
    }

    /// Types `body` with a name for one value. Gives the depth at which that value is bound.
    pub(super) fn bind<T>(
        &mut self,
        name: &str,
        ty: Type,
        span: Span,
        body: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<(usize, T)> {
        let depth = self.depth;
        if depth == MAX_BOUND {
            return self.too_deep(span);
        }
        self.named.push((name.into(), Typed::single(Node::Bound(depth), ty)));
        self.depth += 1;
        let result = body(self);
        self.depth -= 1;
        self.named.pop();
        Some((depth, result?))
    }

    pub(super) fn too_deep<T>(&mut self, span: Span) -> Option<T> {
        self.fail(
            Code::OutOfRange,
            span,
            format!("more than {MAX_BOUND} lists and `by`s are open inside one another here"),
            "give the inner part a name with `define`",
        )
    }

    /// Types `body` with a name for each member of a list.
    pub(super) fn for_each<T>(
        &mut self,
        name: &str,
        list: &Typed,
        span: Span,
        body: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<(usize, T)> {
        self.bind(name, list.ty, span, body)
    }

    /// Notes that the formula goes this much deeper from here, unless that is too deep.
    pub(super) fn reach(&mut self, height: usize, span: Span) -> Option<()> {
        let (depth, before) = (self.lowering.nesting + height, self.deepest);
        self.deepest = before.max(depth);
        if depth > MAX_HEIGHT && before <= MAX_HEIGHT {
            let message = format!("this formula is more than {MAX_HEIGHT} deep, counting the `define`s that it uses");
            return self.fail(
                Code::OutOfRange,
                span,
                message,
                "use `sum` or `any` for a long chain, or remember a part in a `state`",
            );
        }
        (depth <= MAX_HEIGHT).then_some(())
    }

    pub(super) fn option(index: usize) -> Typed {
        Typed::flag(Node::Option(OptionId::at(index)))
    }
}

//! Choices between values: `if … then … else …` and `by KEY (…)`.

use railspec_dsl::{Case, Expr, Span};
use railspec_engine::formula::{Scalar, Type, Value};
use railspec_engine::model::{Color, Kind};

use super::operators::rank;
use super::typer::common;
use super::{Typed, Typer};
use crate::formula::{Comparison, Node};
use crate::input::syntax::show;
use crate::report::{Code, Diagnostic, list};

/// More cases than this would make too deep a tree.
const MAX_CASES: usize = 200;

/// Values of one type, of which a test picks one.
pub(super) struct Branches {
    nodes: Vec<Node>,
    ty: Type,
    list: bool,
}

impl Branches {
    /// The first branch whose test holds, or else the last, which has none.
    pub(super) fn choose(mut self, tests: Vec<Node>) -> Typed {
        let last = self.nodes.pop().unwrap_or(Node::number(0));
        let chain = |rest, (test, node)| Node::If([test, node, rest].into());
        Typed { node: tests.into_iter().zip(self.nodes).rfold(last, chain), ty: self.ty, list: self.list, over: None }
    }
}

impl Typer<'_> {
    pub(super) fn branches(&mut self, exprs: &[&Expr], wanted: Option<Type>) -> Option<Branches> {
        let leader = exprs.iter().position(|expr| !self.is_open(expr)).unwrap_or(0);
        let first = self.whole(exprs[leader], wanted);
        let wanted = wanted.or(first.as_ref().map(|first| first.ty))?;
        let typed: Vec<_> = (0..exprs.len())
            .map(|at| if at == leader { first.clone() } else { self.whole(exprs[at], Some(wanted)) })
            .collect();
        let typed: Vec<_> = typed.into_iter().collect::<Option<_>>()?;
        let mut ty = typed[leader].ty;
        for (expr, branch) in exprs.iter().zip(&typed) {
            ty = common(ty, branch.ty).or_else(|| self.mismatch(expr, &branch.describe(), ty))?;
        }
        let list = typed.iter().any(|branch| branch.list);
        let node = |(expr, branch): (&&Expr, Typed)| match (list, expr.word()) {
            (true, Some("none")) => Node::List(Vec::new()),
            (true, _) => branch.into_list(),
            (false, _) => branch.node,
        };
        Some(Branches { nodes: exprs.iter().zip(typed).map(node).collect(), ty, list })
    }

    /// A phase or colour takes the latest case that it has reached. Any other key must match one.
    pub(super) fn lookup(&mut self, key: &Expr, cases: &[Case], span: Span, wanted: Option<Type>) -> Option<Typed> {
        if cases.is_empty() || cases.iter().map(|case| case.keys.len()).sum::<usize>() > MAX_CASES {
            let message = format!("`by` needs from 1 to {MAX_CASES} cases");
            return self.fail(Code::Malformed, span, message, "for example `by phase.tiles (yellow: 40%, green: 60%)`");
        }
        let typed_key = self.whole(key, None)?;
        let ty = typed_key.ty;
        if typed_key.list {
            return self.mismatch(key, &typed_key.describe(), ty);
        }
        // A case takes far less of the stack than an operator does.
        self.reach(cases.len() / 4, span)?;
        let mut keyed = self.case_keys(cases, ty)?;
        let has_else = keyed.iter().any(|(keys, _)| keys.is_empty());
        let by_order = ty == Color::TYPE || ty == Type::Row(Kind::Phase);
        if !has_else && !by_order {
            self.require_all_cases(key, ty, &keyed, span)?;
        }
        keyed.sort_by_key(|(keys, _)| keys.is_empty());
        let values: Vec<_> = keyed.iter().map(|&(_, value)| value).collect();
        let (depth, branches) = self.bind("", ty, span, |this| this.branches(&values, wanted))?;
        let chosen = if by_order {
            latest_case(branches, &keyed, ty, depth, &self.lowering.color_order())
        } else {
            let is_among = |keys: &[Value]| {
                Node::In(
                    Node::Bound(depth).into(),
                    Node::List(keys.iter().map(|&key| Node::Constant(key, ty)).collect()).into(),
                )
            };
            branches.choose(keyed[..keyed.len() - 1].iter().map(|(keys, _)| is_among(keys)).collect())
        };
        Some(Typed { node: Node::Let { depth, value: typed_key.node.into(), body: chosen.node.into() }, ..chosen })
    }

    /// The keys of each case. Those of `else` are empty.
    fn case_keys<'e>(&mut self, cases: &'e [Case], ty: Type) -> Option<Vec<(Vec<Value>, &'e Expr)>> {
        let mut seen: Vec<(Option<Value>, Span)> = Vec::new();
        let (mut keyed, mut sound) = (Vec::new(), true);
        for case in cases {
            let mut keys = Vec::new();
            for key in &case.keys {
                let value = if key.word() == Some("else") { Some(None) } else { self.constant(key, ty).map(Some) };
                sound &= value.is_some();
                let Some(value) = value else { continue };
                if let Some(&(_, first)) = seen.iter().find(|&&(earlier, _)| earlier == value) {
                    self.lowering.report(Diagnostic::duplicate(&format!("the case `{}`", show(key)), key.span, first));
                    return None;
                }
                seen.push((value, key.span));
                keys.push(value);
            }
            keyed.push((keys.into_iter().collect::<Option<_>>().unwrap_or_default(), &case.value));
        }
        sound.then_some(keyed)
    }

    fn require_all_cases(&mut self, key: &Expr, ty: Type, keyed: &[(Vec<Value>, &Expr)], span: Span) -> Option<()> {
        let names = &self.lowering.names;
        let possible: Vec<(Value, String)> = match ty {
            Type::Row(kind) => names.of(kind).zip(0..).map(|(name, value)| (value, name.into())).collect(),
            Type::Keyword(set) => set.words.iter().zip(0..).map(|(&(word, _), value)| (value, word.into())).collect(),
            Type::Flag => vec![(0, "no".into()), (1, "yes".into())],
            _ if key.word() == Some("player_count") => {
                names.of(Kind::Players).filter_map(|it| Some((it.parse().ok()?, it.into()))).collect()
            }
            _ => vec![(Value::MIN, "any other value".into())],
        };
        let missing = possible.into_iter().filter(|(value, _)| keyed.iter().all(|(keys, _)| !keys.contains(value)));
        let missing: Vec<_> = missing.map(|(_, name)| name).take(12).collect();
        if missing.is_empty() {
            return Some(());
        }
        let message = format!("nothing is given for when `{}` is {}", show(key), list(&missing, "or"));
        self.fail(Code::MissingCase, span, message, "add those cases, or one called `else`")
    }
}

/// Tests the cases from the latest back. Before the earliest comes the `else`, or else the earliest itself.
fn latest_case(branches: Branches, keyed: &[(Vec<Value>, &Expr)], ty: Type, depth: usize, colors: &[Color]) -> Typed {
    let place = |key: Value| match Color::from_value(key).filter(|_| ty == Color::TYPE) {
        Some(Color::White) => -1,
        Some(color) => colors.iter().position(|&listed| listed == color).map_or(Value::MAX, |place| place as Value),
        None => key,
    };
    let compare = |comparison, key| {
        Node::Compare(comparison, rank(Node::Bound(depth), ty).into(), rank(Node::Constant(key, ty), ty).into())
    };
    let mut cases: Vec<_> = keyed.iter().map(|(keys, _)| keys).zip(branches.nodes).collect();
    cases.sort_by_key(|(keys, _)| std::cmp::Reverse(keys.iter().map(|&key| place(key)).min()));
    // A key holds until one of a case that is tested later. Those that are tested earlier have had their chance.
    let test = |at: usize| {
        let later_cases = || cases[at + 1..].iter().flat_map(|(keys, _)| keys.iter().copied());
        let stretch = |&key: &Value| {
            let end = later_cases().filter(|&other| place(other) > place(key)).min_by_key(|&other| place(other));
            let reached = compare(Comparison::AtLeast, key);
            end.into_iter()
                .fold(reached, |reached, end| Node::And(reached.into(), compare(Comparison::Less, end).into()))
        };
        cases[at].0.iter().map(stretch).reduce(|a, b| Node::Or(a.into(), b.into()))
    };
    let tests = (0..cases.len() - 1).filter_map(test).collect();
    Branches { nodes: cases.into_iter().map(|(_, node)| node).collect(), ..branches }.choose(tests)
}

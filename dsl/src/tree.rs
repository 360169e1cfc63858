//! The syntax tree.

/// A stretch of one source file, in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    /// The number that the caller of [`parse`](crate::parse) gave the file.
    pub file: usize,
    pub start: usize,
    pub end: usize,
}

impl Span {
    /// From the start of this span to the end of `other`.
    pub fn to(self, other: Span) -> Span {
        Span { end: other.end.max(self.end), ..self }
    }
}

/// What was understood of a file, and what was not.
#[derive(Clone, Debug, Default)]
pub struct Parsed {
    pub statements: Vec<Statement>,
    pub errors: Vec<SyntaxError>,
    /// Each `?` or `assumed "why"` after a value that no source gives. They are no part of the tree.
    pub marks: Vec<Span>,
}

#[derive(Clone, Debug)]
pub struct SyntaxError {
    pub span: Span,
    pub message: String,
    pub help: String,
}

/// `train 4 { rusts_on D }`: the items `train` and `4`, and a block.
#[derive(Clone, Debug, Default)]
pub struct Statement {
    pub items: Vec<Expr>,
    pub block: Option<Block>,
    pub table: Option<Table>,
    /// The items alone, without block or table.
    pub span: Span,
    /// A syntax error was reported here, so `items` may stop short.
    pub broken: bool,
}

impl Statement {
    /// The first item, if it is a plain word.
    pub fn keyword(&self) -> Option<&str> {
        self.items.first()?.word()
    }

    /// The items after the first.
    pub fn rest(&self) -> &[Expr] {
        self.items.get(1..).unwrap_or_default()
    }

    /// The statements of the block, if there is one.
    pub fn body(&self) -> &[Statement] {
        self.block.as_ref().map_or(&[], |block| &block.statements)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Block {
    pub statements: Vec<Statement>,
    pub span: Span,
}

/// Rows of cells. Whether the first row is a heading is for the reader of the table to say.
#[derive(Clone, Debug, Default)]
pub struct Table {
    pub rows: Vec<Row>,
    /// Whether bars stand between the cells. Otherwise tabs do.
    pub has_bars: bool,
}

#[derive(Clone, Debug)]
pub struct Row {
    pub cells: Vec<Cell>,
    pub span: Span,
}

/// A cell is free text in some columns and expressions in others, so it is kept both ways.
#[derive(Clone, Debug)]
pub struct Cell {
    pub text: String,
    pub items: Result<Vec<Expr>, SyntaxError>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    /// A name or a number: `NR`, `2+1`, `80`. The place decides which.
    Word(String),
    /// `"North Road"`
    Text(String),
    /// `60%`, without the sign.
    Percent(String),
    /// `#0a70b3`, with the sign.
    Color(String),
    /// A comma between the items of a statement.
    Comma,
    /// `company.cash`; the second part is always a word.
    Member(Box<Expr>, Box<Expr>),
    /// `max(0, cost)`
    Call(Box<Expr>, Vec<Expr>),
    /// `(NR SR)`, or one expression in brackets.
    List(Vec<Expr>),
    /// `(yellow: 30, brown: 50)`
    Cases(Vec<Case>),
    /// `by phase.tiles (yellow: 40%, green: 60%)`. Above a table there are no cases.
    By(Box<Expr>, Vec<Case>),
    /// `if a then b else c`
    If(Box<[Expr; 3]>),
    Not(Box<Expr>),
    Negative(Box<Expr>),
    Binary(Operator, Box<Expr>, Box<Expr>),
}

/// `4 5 6: 300`
#[derive(Clone, Debug)]
pub struct Case {
    pub keys: Vec<Expr>,
    pub value: Expr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Or,
    And,
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
    In,
    Where,
    Plus,
    Minus,
    Times,
    Divide,
}

impl Expr {
    /// The word, if this is one.
    pub fn word(&self) -> Option<&str> {
        match &self.kind {
            ExprKind::Word(word) => Some(word),
            _ => None,
        }
    }

    /// The expressions directly inside this one.
    pub fn children(&self) -> Vec<&Expr> {
        fn parts(cases: &[Case]) -> impl Iterator<Item = &Expr> {
            cases.iter().flat_map(|case| case.keys.iter().chain([&case.value]))
        }
        match &self.kind {
            ExprKind::Word(_) | ExprKind::Text(_) | ExprKind::Percent(_) | ExprKind::Color(_) | ExprKind::Comma => {
                Vec::new()
            }
            ExprKind::Member(left, right) | ExprKind::Binary(_, left, right) => vec![left, right],
            ExprKind::Call(head, arguments) => [&**head].into_iter().chain(arguments).collect(),
            ExprKind::List(items) => items.iter().collect(),
            ExprKind::Cases(cases) => parts(cases).collect(),
            ExprKind::By(key, cases) => [&**key].into_iter().chain(parts(cases)).collect(),
            ExprKind::If(parts) => parts.iter().collect(),
            ExprKind::Not(inner) | ExprKind::Negative(inner) => vec![inner],
        }
    }
}

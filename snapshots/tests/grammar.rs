//! The grammar, and how the parser gets back on track. Trees are compared as bracketed text.

use railspec_dsl::{Case, Expr, ExprKind, Statement, parse};

fn all(items: &[Expr]) -> String {
    items.iter().map(expr).collect::<Vec<_>>().join(" ")
}

fn cases(cases: &[Case]) -> String {
    cases.iter().map(|case| format!("{}: {}", all(&case.keys), expr(&case.value))).collect::<Vec<_>>().join(", ")
}

fn expr(it: &Expr) -> String {
    match &it.kind {
        ExprKind::Word(text) | ExprKind::Color(text) => text.clone(),
        ExprKind::Text(text) => format!("<{text}>"),
        ExprKind::Percent(number) => format!("{number}%"),
        ExprKind::Comma => ",".into(),
        ExprKind::Member(owner, name) => format!("{}.{}", expr(owner), expr(name)),
        ExprKind::Call(head, arguments) => format!("{}({})", expr(head), all(arguments)),
        ExprKind::List(items) => format!("[{}]", all(items)),
        ExprKind::Cases(pairs) => format!("[{}]", cases(pairs)),
        ExprKind::By(key, pairs) => format!("(By {} [{}])", expr(key), cases(pairs)),
        ExprKind::If(parts) => format!("(If {})", all(&**parts)),
        ExprKind::Not(inner) => format!("(Not {})", expr(inner)),
        ExprKind::Negative(inner) => format!("(Negative {})", expr(inner)),
        ExprKind::Binary(operator, left, right) => format!("({operator:?} {} {})", expr(left), expr(right)),
    }
}

/// A broken statement ends in `!`.
fn statements(list: &[Statement]) -> String {
    let one = |statement: &Statement| {
        let mut text = all(&statement.items) + if statement.broken { "!" } else { "" };
        text.extend(statement.block.iter().map(|block| format!(" {{{}}}", statements(&block.statements))));
        for row in statement.table.iter().flat_map(|table| &table.rows) {
            text += &format!(" /{}", row.cells.iter().map(|cell| cell.text.as_str()).collect::<Vec<_>>().join("|"));
        }
        text
    };
    list.iter().map(one).collect::<Vec<_>>().join("; ")
}

/// `errors` has the text that each error points at.
#[track_caller]
fn check(text: &str, tree: &str, errors: &[&str]) {
    let parsed = parse(text, 0);
    let found: Vec<_> = parsed.errors.iter().map(|error| &text[error.span.start..error.span.end]).collect();
    assert_eq!((statements(&parsed.statements).as_str(), found.as_slice()), (tree, errors), "{text}");
}

#[test]
fn words_hold_signs_and_operators_need_spaces() {
    check("x 2+1 N-S E&W 100p a19 007 60% Zürich", "x 2+1 N-S E&W 100p a19 007 60% Zürich", &[]);
    check("x a-5 a - 5 a -5", "x a-5 (Minus a 5) a (Negative 5)", &[]);
    check("x $1,100 £40 ∞", "x 1100 40 unlimited", &[]);
}

#[test]
fn text_colours_and_comments() {
    check(r#"x "a \"b\" # c" “curly” #0a70b3 # gone"#, r#"x <a "b" # c> <curly> #0a70b3"#, &[]);
    check("#comment\nx", "x", &[]);
}

#[test]
fn operators_bind_as_in_arithmetic_and_logic() {
    check("a + b * c - d", "(Minus (Plus a (Times b c)) d)", &[]);
    check("a or not b == c and d", "(Or a (And (Not (Equal b c)) d))", &[]);
    check("x in l where it.a and b", "(In x (Where l (And it.a b)))", &[]);
    check("if a then b else if c then d else e + 1", "(If a b (If c d (Plus e 1)))", &[]);
    check("f(a, b).c g (a)", "f(a b).c g [a]", &[]);
    check("by k (a b: 1, else: 2)", "(By k [a b: 1, else: 2])", &[]);
}

#[test]
fn a_statement_ends_with_its_line_unless_something_carries_it_on() {
    check("a 1; b 2\nc { d; e { f } }", "a 1; b 2; c {d; e {f}}", &[]);
    check("a x\n  and y\nb 1 +\n  2", "a (And x y); b (Plus 1 2)", &[]);
    check("a 1,\n  2\nb \"x\"\n  \"y\"\nc (1\n2)\nd\n{ e }", "a 1 , 2; b <x> <y>; c [1 2]; d {e}", &[]);
}

#[test]
fn tables_are_read_as_typed_or_pasted() {
    check("t\n| a | b |\n|:--|--:|\n| 1 |   | # why\n| \"x|y\" | 2\nu", "t /a|b /1| /\"x|y\"|2; u", &[]);
    check("t\r\na\tb\r\n1\t\r\n\r\nu\t1", "t /a|b /1|; u 1", &[]);
}

#[test]
fn a_comment_can_end_a_row() {
    check("t\n| 2 | 80 | # was 70 | 75\n| 3 | Dock #why\n| 4 | 90 # a", "t /2|80 /3|Dock /4|90", &[]);
    check("t\n| a | \"Pier # 9\" #why\n| b | #0a70b3 # why", "t /a|\"Pier # 9\" /b|#0a70b3", &[]);
    check("t\n| # | a |\n| 1 | #1 Road |\n| #2 | Road # 9 | 5", "t /#|a /1|#1 Road /#2|Road # 9|5", &[]);
}

#[test]
fn a_text_holds_no_control_character() {
    check("a \"d\te\"\nc \"b\u{1b}[2J\"", "a <d\te>; c!", &["\u{1b}"]);
}

#[test]
fn marks_are_kept_beside_the_tree() {
    let text = "a 3? + f(4 assumed \"why\") \"t\"?";
    check(text, "a (Plus 3 f(4)) <t>", &[]);
    let marks: Vec<_> = parse(text, 0).marks.iter().map(|mark| &text[mark.start..mark.end]).collect();
    assert_eq!(marks, ["?", "assumed \"why\"", "?"]);
}

#[test]
fn an_error_spoils_only_its_own_statement() {
    check("a = 1; b 2\nc : 3\nd 4", "a!; b 2; c!; d 4", &["=", ":"]);
    check("a = { b 1 }\nc", "a! {b 1}; c", &["="]);
    check("a \"open { ;\nb", "a!; b", &["\""]);
    check("a (1 2\nb { c }", "a!; b {c}", &["("]);
    check("a x && y\n  and z\nb", "a x!; b", &["&"]);
    check("a }\nb", "a; b", &["}"]);
    check("a }\nb\tc", "a; b c", &["}"]);
}

#[test]
fn indentation_shows_where_a_missing_brace_belongs() {
    check("a {\n  b { c\n  d\n}\ne { f }", "a {b {c}; d}; e {f}", &["{"]);
    check("a\n  b { c }\n  d\n}\ne", "a {b {c}; d}; e", &["a"]);
    check("a {\n  b 1\n    c\n  }\n  d\n}", "a {b 1 {c}; d}", &["b 1"]);
    check("a {\n  b c; d }\n  e\n}", "a {b!; e}", &["}"]);
    check("a {\n  b\ne { f }", "a {b}; e {f}", &["{"]);
}

#[test]
fn every_short_text_gives_errors_that_lie_inside_it() {
    let pieces = ["a", " ", "\n", "\t", "{", "}", "(", ")", "|", "\"", "é", "?", "-", ":", "if ", "by ", "#", "\\"];
    for number in 0..pieces.len().pow(4) {
        let text: String = (0..4).map(|place| pieces[number / pieces.len().pow(place) % pieces.len()]).collect();
        for error in parse(&text, 0).errors {
            assert!(text.get(error.span.start..error.span.end).is_some() && !error.message.is_empty(), "{text:?}");
        }
    }
}

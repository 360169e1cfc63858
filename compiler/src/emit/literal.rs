//! Data as a Rust expression, laid out on one line where it fits.

/// The width of a line of generated code.
const WIDTH: usize = 120;

pub(super) enum Literal {
    /// Code that is never broken.
    Atom(String),
    Text(String),
    /// A function or variant with its arguments. With no name, a tuple.
    Call(String, Vec<Literal>),
    Vec(Vec<Literal>),
    Struct {
        name: String,
        fields: Vec<(String, Literal)>,
        /// Whether the other fields have their defaults.
        rest: bool,
    },
}

impl Literal {
    pub(super) fn atom(code: impl ToString) -> Literal {
        Literal::Atom(code.to_string())
    }

    /// A `&str`.
    pub(super) fn quoted(text: &str) -> Literal {
        Literal::Atom(format!("{text:?}"))
    }

    /// Whether it is what a derived `Default` gives.
    pub(super) fn is_blank(&self) -> bool {
        match self {
            Literal::Atom(code) => matches!(code.as_str(), "0" | "false" | "None"),
            Literal::Text(text) => text.is_empty(),
            Literal::Call(name, parts) => name != "Some" && !name.contains("::") && parts.iter().all(Self::is_blank),
            Literal::Vec(items) => items.is_empty(),
            Literal::Struct { name, fields, .. } => !name.contains("::") && fields.iter().all(|it| it.1.is_blank()),
        }
    }

    /// The code, on lines of its own that start at a depth of indentation.
    pub(super) fn lines(&self, depth: usize, before: &str, after: &str) -> String {
        let indent = "    ".repeat(depth);
        let line = format!("{indent}{before}{}{after}\n", self.flat());
        if line.chars().count() <= WIDTH {
            return line;
        }
        let each = |items: &[Literal]| items.iter().map(|item| item.lines(depth + 1, "", ",")).collect::<String>();
        let (open, inside, close) = match self {
            Literal::Atom(_) | Literal::Text(_) => return line,
            Literal::Call(name, parts) => match parts.split_last() {
                Some((last @ (Literal::Call(..) | Literal::Vec(_) | Literal::Struct { .. }), first))
                    if first.len() <= 1 && first.iter().all(|part| matches!(part, Literal::Atom(_))) =>
                {
                    let first: String = first.iter().map(|part| part.flat() + ", ").collect();
                    return last.lines(depth, &format!("{before}{name}({first}"), &format!("){after}"));
                }
                _ => (format!("{name}("), each(parts), ")"),
            },
            Literal::Vec(items) => ("vec![".into(), each(items), "]"),
            Literal::Struct { name, fields, rest } => {
                let fields = fields.iter().map(|(field, value)| value.lines(depth + 1, &format!("{field}: "), ","));
                let rest = rest.then(|| format!("{indent}    ..Default::default()\n"));
                (format!("{name} {{"), fields.chain(rest).collect(), "}")
            }
        };
        format!("{indent}{before}{open}\n{inside}{indent}{close}{after}\n")
    }

    fn flat(&self) -> String {
        let joined = |items: &[Literal]| items.iter().map(Literal::flat).collect::<Vec<_>>().join(", ");
        match self {
            Literal::Atom(code) => code.clone(),
            Literal::Text(text) => format!("{text:?}.into()"),
            Literal::Call(name, parts) => format!("{name}({})", joined(parts)),
            Literal::Vec(items) => format!("vec![{}]", joined(items)),
            Literal::Struct { name, fields, rest } => {
                let fields = fields.iter().map(|(field, value)| format!("{field}: {}", value.flat()));
                let parts: Vec<_> = fields.chain(rest.then(|| "..Default::default()".into())).collect();
                format!("{name} {{ {} }}", parts.join(", "))
            }
        }
    }
}

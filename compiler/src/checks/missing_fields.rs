//! Every row that is in play has its required fields, and the title has a market.

use railspec_engine::Family;
use railspec_engine::model::Kind;

use super::Check;
use crate::lower::{Key, Names, Origins, RowKey, Said};
use crate::report::{Code, Help, list, nearest};

lesson! {
    /// A field that has no default must be given, in the row's block or in its table, for every variant in which the
    /// row is in play. A row that is new in an `option` and lacks its fields is most often a misspelt name.
    MissingField,
    bad "private DOCK { cost 100 }",
    good "private DOCK { cost 100; income 20 }",
}

/// The rows that lack required fields in the base game, with those fields.
pub(super) fn incomplete(names: &Names, origins: &Origins) -> Vec<(RowKey, Vec<&'static str>)> {
    let rows = Kind::ALL.iter().flat_map(|&kind| (0..names.count(kind)).map(move |index| Some((kind, index))));
    let lacking = |row: RowKey| {
        let in_base =
            |field: &str| origins.values.get(&Key::Field(row, field.into())).is_some_and(|set| set[0].when.is_none());
        let numbered =
            matches!(row, Some((Kind::Train, index)) if names.all(Kind::Train)[index].text.parse::<u16>().is_ok());
        let sides = origins.values.get(&Key::Field(row, "side_of".into()));
        let is_side = sides.is_some_and(|set| set.iter().any(|it| it.value != Said::Text("none".into())));
        let is_implied = |field: &str| match field {
            "reach" => numbered,
            "count" => is_side,
            _ => false,
        };
        let required = names.fields(row).filter(|field| field.default.is_none() && !is_implied(field.name));
        (row, required.map(|field| field.name).filter(|field| !in_base(field)).collect::<Vec<_>>())
    };
    rows.chain([None])
        .filter(|row| !origins.doubted.contains(row))
        .map(lacking)
        .filter(|(_, fields)| !fields.is_empty())
        .collect()
}

pub(super) fn check(check: &mut Check, incomplete: &[(RowKey, Vec<&str>)]) {
    let (origins, variant) = (check.origins, check.variant);
    if check.names.family == Family::Eighteen && origins.in_variant(&Key::Market, variant).next().is_none() {
        check.report(
            Code::MissingSection,
            origins.title,
            "this title has no market",
            "add `market`, and under it rows such as `| 60 67 71 76p`",
        );
    }
    for (row, fields) in incomplete {
        let missing: Vec<_> = fields
            .iter()
            .filter(|field| origins.field(*row, field, variant).is_none())
            .map(|it| format!("`{it}`"))
            .collect();
        let presence =
            row.and_then(|(kind, index)| origins.in_variant(&Key::Presence(kind, index), variant).next_back());
        let fields = list(&missing, "or");
        match (*row, presence) {
            _ if missing.is_empty() => {}
            (None, _) => check.report(
                Code::MissingField,
                origins.title,
                format!("the title has no {fields}"),
                "give it in the `title` block",
            ),
            (Some((kind, index)), Some(added)) if added.value == Said::Added => {
                let id = check.id(kind, index).to_owned();
                let others: Vec<String> = check.names.of(kind).filter(|&other| other != id).map(String::from).collect();
                let is_bare = check.names.fields(*row).filter(|field| field.default.is_none()).count() == missing.len();
                let (code, message, help) = match nearest(&id, &others).filter(|_| added.when.is_some() || is_bare) {
                    _ if kind == Kind::Tile
                        && fields.contains("color")
                        && origins.field(*row, "layout", variant).is_none() =>
                    {
                        (
                            Code::UnknownName,
                            format!("no standard tile is called `{id}`"),
                            format!("check its number, or draw it: `tile {id} {{ yellow; track 0 3 }}`").into(),
                        )
                    }
                    Some(near) => (
                        Code::MissingField,
                        format!("{} `{id}` is new here, and has no {fields}", kind.word()),
                        Help::meant(near),
                    ),
                    None => (
                        Code::MissingField,
                        format!("{} `{id}` has no {fields}", kind.word()),
                        "give it in the block or the table".into(),
                    ),
                };
                check.report(code, added.span, message, help);
            }
            _ => {}
        }
    }
}

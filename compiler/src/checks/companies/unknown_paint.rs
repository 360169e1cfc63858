//! The name of a colour is one that can be drawn.

use crate::checks::context::row;
use crate::checks::{Check, Game};
use crate::report::{Help, nearest};

lesson! {
    /// The `color` of a company or a zone is a code such as `#0a70b3`, or one of the colour names of CSS, such as
    /// `olive` or `lightblue`.
    UnknownPaint,
    bad "company NR { color purpel }",
    good "company NR { color purple }",
}

/// The names that a slip is compared with.
const USUAL: &str = "black white gray silver red maroon pink orange gold yellow olive lime green teal cyan turquoise blue \
                     navy purple violet magenta brown tan lightblue lightgreen lightgray darkblue darkgreen darkred";

pub(in crate::checks) fn check(check: &mut Check, game: &Game) {
    let companies = game.companies.in_play().map(|(id, company)| (row(id), &company.color.0));
    for (row, name) in companies.chain(game.zones.in_play().map(|(id, zone)| (row(id), &zone.color.0))) {
        if !name.is_empty() && !name.starts_with('#') && color::parse_color(name).is_err() {
            let usual: Vec<_> = USUAL.split(' ').map(String::from).collect();
            let otherwise = "write a code such as #0a70b3, or a colour name of CSS such as `olive`";
            let help = nearest(name, &usual).map_or(otherwise.into(), Help::meant);
            check.flag(row, check.place(row, "color"), format!("no colour is called `{name}`"), help);
        }
    }
}

//! Phrases that many reports use.

/// `a, b and c`
pub(crate) fn list<S: AsRef<str>>(items: &[S], last_joint: &str) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {last_joint} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// ` (with 2 or 3 players and `rich`)`, or nothing for what holds in every variant.
pub(crate) fn in_variants(players: &[usize], options: &[&str]) -> String {
    let counts: Vec<_> = players.iter().map(usize::to_string).collect();
    let players = (!counts.is_empty()).then(|| format!("{} players", list(&counts, "or")));
    let with: Vec<_> = players.into_iter().chain(options.iter().map(|option| format!("`{option}`"))).collect();
    if with.is_empty() { String::new() } else { format!(" (with {})", list(&with, "and")) }
}

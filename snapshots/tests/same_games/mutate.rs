//! Changes to the text of any title. Most of them change only an order.

use fastrand::Rng;

/// A text with one change, and the lines that have changed. It need not compile.
pub fn mutant(text: &str, rng: &mut Rng) -> (String, String) {
    let old: Vec<_> = text.lines().filter(|line| !line.trim_start().starts_with('#')).map(String::from).collect();
    // The kind of change is drawn first, so that one which fits few lines is not rare.
    let changes =
        [swap_lines, swap_lines, swap_lines, swap_statements, swap_words, turn_tile, change_test, change_number];
    loop {
        let change = changes[rng.usize(..changes.len())];
        for _ in 0..old.len() {
            let (mut new, at) = (old.clone(), rng.usize(..old.len()));
            if change(&mut new[at..], rng).is_some() && new != old {
                let changed = old.iter().zip(&new).filter(|(old, new)| old != new);
                return (new.join("\n"), changed.map(|(old, new)| format!("- {old}\n+ {new}\n")).collect());
            }
        }
    }
}

/// Swaps two rows of a table, two hexes, or two statements of a kind.
fn swap_lines(lines: &mut [String], _: &mut Rng) -> Option<()> {
    let [first, second, ..] = lines else { return None };
    let is_whole = |line: &str| !line.trim().is_empty() && line.matches('{').count() == line.matches('}').count();
    (is_whole(first) && is_whole(second)).then(|| std::mem::swap(first, second))
}

fn swap_parts(text: &str, separator: &str, fits: impl Fn(&str) -> bool, rng: &mut Rng) -> Option<String> {
    let mut parts: Vec<_> = text.split(separator).collect();
    let at = rng.choice((1..parts.len()).filter(|&at| fits(parts[at - 1]) && fits(parts[at])).collect::<Vec<_>>())?;
    parts.swap(at - 1, at);
    Some(parts.join(separator))
}

/// Swaps two statements of a block, such as two cities.
fn swap_statements(lines: &mut [String], rng: &mut Rng) -> Option<()> {
    let (head, rest) = lines[0].split_once("{ ")?;
    let swapped = swap_parts(rest.strip_suffix(" }")?, "; ", |_| true, rng)?;
    lines[0] = format!("{head}{{ {swapped} }}");
    Some(())
}

/// Swaps two members of a list.
fn swap_words(lines: &mut [String], rng: &mut Rng) -> Option<()> {
    let is_member = |word: &str| word.starts_with(|first: char| first.is_ascii_uppercase() || first.is_ascii_digit());
    let spaced = lines[0].replace('(', "( ").replace(')', " )").replace(';', " ;");
    lines[0] = swap_parts(&spaced, " ", is_member, rng)?.replace("( ", "(").replace(" )", ")").replace(" ;", ";");
    Some(())
}

/// Turns all the sides of a tile.
fn turn_tile(lines: &mut [String], rng: &mut Rng) -> Option<()> {
    let (head, body) = lines[0].split_once('{').filter(|(head, _)| head.trim_start().starts_with("tile "))?;
    let (by, mut names_sides) = (rng.u8(1..6), false);
    let spaced = body.replace(';', " ;");
    let turn = |word: &str| match word.parse::<u8>() {
        Ok(side) if names_sides => ((side + by) % 6).to_string(),
        _ => {
            names_sides = ["to", "track", "junction", "stub"].contains(&word);
            word.to_owned()
        }
    };
    lines[0] = format!("{head}{{{}", spaced.split(' ').map(turn).collect::<Vec<_>>().join(" ").replace(" ;", ";"));
    Some(())
}

/// Changes a condition, in a formula or at the head of a `when` block.
fn change_test(lines: &mut [String], rng: &mut Rng) -> Option<()> {
    let changes = [(" and ", " or "), (" or ", " and "), (" not ", " "), (" and ", " and not "), (" == ", " != ")];
    let (old, new) = changes[rng.usize(..changes.len())];
    let at = rng.choice(lines[0].match_indices(old).map(|(at, _)| at).collect::<Vec<_>>())?;
    lines[0].replace_range(at..at + old.len(), new);
    Some(())
}

fn change_number(lines: &mut [String], rng: &mut Rng) -> Option<()> {
    let mut words: Vec<_> = lines[0].split(' ').map(String::from).collect();
    let numbers = words.iter().enumerate().filter_map(|(at, word)| Some((at, word.parse::<u32>().ok()?)));
    let (at, number) = rng.choice(numbers.collect::<Vec<_>>())?;
    words[at] = (number + if number < 10 { 1 } else { 10 }).to_string();
    lines[0] = words.join(" ");
    Some(())
}

//! A company's certificates and stations.

use railspec_engine::limits;

use super::Findings;
use crate::json::Node;
use crate::text::{Figure, numbers_in};

/// How a company is divided.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Size {
    pub(super) shares: i64,
    pub(super) president: i64,
}

pub(super) const TEN: Size = Size { shares: 10, president: 2 };

/// A company's `shares` or `tokens`, with the name of their type if they have one.
pub(super) fn list_of<'a>(
    game: Node<'a>,
    company: Node<'a>,
    key: &'static str,
    found: &mut Findings,
) -> (Node<'a>, Option<String>) {
    let (own, heading) = (company.get(key), if key == "shares" { "shareTypes" } else { "tokenTypes" });
    let types = game.get(heading).entries();
    let named = |name: &str| types.iter().find(|(its, _)| *its == name).map(|&(_, list)| list);
    if own.value.is_string() {
        let name = own.text().unwrap_or_default();
        if named(&name).is_none() {
            let abbrev = company.get("abbrev").text().unwrap_or_default();
            found.mistakes.push(format!("The {key} of {abbrev} are `{name}`, which `{heading}` does not have."));
        }
        return (named(&name).unwrap_or(company.get("")), Some(name));
    }
    let usual = named("minor").filter(|_| company.get("minor").flag()).or(named("default"));
    (own.or(usual.unwrap_or(own)), None)
}

/// The size, unless the list has no percentages that make one, and why it is in doubt.
pub(super) fn size(list: Node) -> (Option<Size>, Option<String>) {
    let (mut parts, mut why) = (Vec::new(), None);
    for entry in list.objects() {
        if entry.value["quantity"] == 0 {
            entry.take();
        } else if entry.value["percent"].is_null() || !entry.value["variant"].is_null() {
            // It is no share, and stays unread.
        } else if let Some(written) = entry.get("percent").words() {
            let least = entry.get("percent").real().or(numbers_in(&written).into_iter().min().map(|it| it as f64));
            if written.contains('/') {
                why = Some("the smaller of each pair of percentages".into());
            }
            parts.extend(
                least.filter(|&least| least > 0.0).map(|least| (entry.get("quantity").number().unwrap_or(1), least)),
            );
            ["shares", "label"].into_iter().for_each(|key| entry.get(key).take());
        }
    }
    let Some(unit) = parts.iter().map(|&(_, percent)| percent).min_by(f64::total_cmp) else { return (None, None) };
    let whole =
        |part: f64| Some((part / unit).round() as i64).filter(|&count| (count as f64 * unit - part).abs() < 0.5);
    let total: f64 = parts.iter().map(|&(count, percent)| count as f64 * percent).sum();
    if (total - 100.0).abs() > 0.5 {
        why = Some(format!("the certificates in the file total {total}%"));
    } else if parts[1..].iter().any(|&(_, percent)| percent > unit) {
        why = Some("every certificate but the president's is one share".into());
    }
    let size = whole(100.0).zip(whole(parts[0].1)).map(|(shares, president)| Size { shares, president });
    (size.filter(|size| size.president <= size.shares && size.shares <= limits::SHARES as i64), why)
}

/// The prices of the stations, the home station first.
pub(super) fn stations(list: Node) -> Figure {
    let (mut prices, mut odd) = (Vec::new(), Vec::new());
    for token in list.items().into_iter().take(limits::STATIONS) {
        let caption = token.text();
        let is_free = |caption: &str| ["free", "home"].contains(&caption.to_lowercase().as_str());
        let is_hex = |caption: &str| prices.is_empty() && caption.starts_with(|c: char| c.is_ascii_uppercase());
        let (price, is_sure) = match (caption.as_deref(), Figure::read(token)) {
            (Some(caption), _) if is_free(caption) || is_hex(caption) => ("0".into(), true),
            (_, Some(price)) if price.text != "unlimited" => (price.text, price.why.is_none()),
            _ => (prices.last().cloned().unwrap_or("0".into()), prices.is_empty()),
        };
        odd.extend((!is_sure).then(|| caption.filter(|it| !it.is_empty()).unwrap_or("one with no price".into())));
        prices.push(price);
    }
    match (prices.is_empty(), odd.is_empty()) {
        (true, _) => Figure::assumed(0, "the file gives no stations"),
        (_, true) => Figure::given(prices.join(" ")),
        _ => Figure::assumed(prices.join(" "), format!("the stations include {}", odd.join(", "))),
    }
}

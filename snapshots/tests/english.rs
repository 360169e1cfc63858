//! The rules sheet is in English, for every bundled title.

use railspec_compiler::TitleSource;
use railspec_compiler::internal::Preview;

/// The sheet's text from its rules on, a line for each entry.
fn sheet(source: &TitleSource) -> String {
    let preview = Preview::new(source);
    let page = preview.files(&preview.variant(None, &[]).unwrap(), None, "", "").remove("index.html").unwrap();
    let rules = page[page.find("<section id=\"rules\">").unwrap()..].replace("</dt>", ": ").replace("</th>", " = ");
    let rules = ["</h3>", "</h4>", "</dd>", "<li>"].iter().fold(rules, |text, tag| text.replace(tag, "\n"));
    let is_small = |piece: &&str| piece.starts_with("small>");
    let pieces = rules.split('<').filter(|piece| !is_small(piece));
    let text: String = pieces.map(|piece| piece.split_once('>').map_or(piece, |(_, text)| text)).collect();
    text.replace("&amp;", "&").replace("&#39;", "'").replace("&quot;", "\"").replace("\n\n", "\n")
}

#[test]
fn no_sheet_has_code_in_it() {
    for name in TitleSource::bundled_names() {
        for line in sheet(&TitleSource::bundled(name).unwrap()).lines() {
            let has_member = line
                .as_bytes()
                .windows(3)
                .any(|it| it[1] == b'.' && it[0].is_ascii_lowercase() && it[2].is_ascii_lowercase());
            let has_sign = ["==", "!=", "&gt;", "&lt;", "_", "|", "[", "{"].iter().any(|sign| line.contains(sign));
            let is_code = has_member && !line.contains("18xx.games") || has_sign || line.contains(char::is_control);
            assert!(!is_code, "{name}: {line}");
        }
    }
}

#[test]
fn the_sheet_of_1889() {
    insta::assert_snapshot!("1889", sheet(&TitleSource::bundled("1889").unwrap()));
}

#[test]
fn a_denial_reaches_every_part_of_a_condition() {
    let rules = r#"title "Mine" extends "1889"
        forbid odd "Odd." { on buy; when not (company.floated or phase >= 4 and count(company.trains) == 0) }
        forbid even "Even." { on buy; when not any(companies, it.price > 100 and it.operated) }"#;
    let sheet = sheet(&TitleSource::from_texts([("mine.rail", rules)]));
    let odd = "the company has not floated and (the phase is earlier than 4 or the company has some trains)";
    let even = "among the companies there is none whose share price is more than 100 and that has operated";
    assert!(sheet.contains(odd) && sheet.contains(even), "{sheet}");
}

#[test]
fn a_nested_list_a_count_of_shares_and_an_option_read_as_a_rule_book_has_them() {
    let rules = r#"title "Mine" extends "1889"
        action reissue "Reissue for ${company.price}" {
          during trading; choose company from player.companies
          do {
            set par of company to max(company.par, nearest(market.pars where it <= 90, company.price))
            move company.treasury shares of company from company to ipo
          }
        }
        option quick "Quick" { text "For one evening."; includes beginner_game; rules { bank 5000 } }"#;
    let sheet = sheet(&TitleSource::from_texts([("mine.rail", rules)]));
    for sentence in [
        "Reissue for ¥‹company's price›",
        "to the higher of the company's par price and (whichever of",
        "move shares of the company from the company to the initial offer, as many as the number of shares of the company in its treasury",
        "For one evening.It includes “beginner game”.",
    ] {
        assert!(sheet.contains(sentence), "{sentence}\n{sheet}");
    }
}

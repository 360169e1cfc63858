//! Real transcription mistakes that `check` alone must find. Each is one edit to a bundled title.

use railspec_compiler::{Code, TitleSource, compile};

/// Makes the edit, which must raise `code` once and nothing else. `lessons.rs` holds the unedited titles clean.
#[track_caller]
fn case(id: &str, title: &str, old: &str, new: &str, code: Code) {
    let bundled = TitleSource::bundled(title).unwrap();
    let mut files: Vec<_> = bundled.texts().map(|(name, text)| (name.trim_start_matches("(bundled) "), text)).collect();
    let is_rules = |name: &str| ["title.rail", "map.rail", "privates.rail"].iter().any(|file| name.ends_with(file));
    let file = files.iter_mut().find(|(name, text)| is_rules(name) && text.contains(old)).expect("nothing to edit");
    let edited = file.1.replacen(old, new, 1);
    file.1 = &edited;
    let compilation = compile(&TitleSource::from_texts(files));
    let report: String = compilation.diagnostics().iter().map(|it| it.render(compilation.sources(), false)).collect();
    assert_eq!(compilation.diagnostics().iter().map(|it| it.code).collect::<Vec<_>>(), [code], "{report}");
    insta::assert_snapshot!(id, format!("{title}: {old:?} becomes {new:?}\n\n{report}"));
}

#[test]
fn c01_a_hex_is_given_twice() {
    case("c01", "1830", "J10 J12 {", "J10 J12 F16 {", Code::Duplicate);
}

/// A border is said once for both sides, so it cannot be left off one. The nearest slip is to deny it from the other.
#[test]
fn c02_a_border_is_taken_from_one_side() {
    case("c02", "18gb", "hill H13 sw nw", "hill H13 sw nw; none G12 se", Code::Duplicate);
}

#[test]
fn c03_impassable_is_misspelt() {
    case("c03", "1830", "impassable E7 se", "impassible E7 se", Code::UnknownStatement);
}

#[test]
fn c04_all_track_runs_to_the_first_city() {
    case("c04", "18chesapeake", "city 30 to s; city 30 to n", "city 30 to s n; city 30", Code::TracklessStop);
}

#[test]
fn c05_an_exit_is_written_twice() {
    case("c05", "18chesapeake", "city 50 slots 2 to 0 1 2 4 5", "city 50 slots 2 to 0 1 2 4 4", Code::Duplicate);
}

#[test]
fn c06_a_market_cell_is_lost() {
    case("c06", "18gb", "130 145 160", "130 160", Code::MarketStep);
}

#[test]
fn c07_a_market_cell_is_added() {
    case("c07", "18chesapeake", "145 160 180 200", "145 160 180 185 200", Code::MarketStep);
}

#[test]
fn c08_a_price_repeats_its_neighbour() {
    case("c08", "1889", "90p  100 110 125", "90p  100 110 110", Code::MarketRepeat);
}

#[test]
fn c09_a_cell_is_in_a_distant_zone() {
    case("c09", "1870", "375  400", "375  400o", Code::SplitZone);
}

/// In the beginner game, 42 does not pay for the private that is dealt, so the warning becomes an error.
#[test]
fn c10_starting_cash_loses_a_digit() {
    case("c10", "1889", "| 4     | 420 ", "| 4     | 42  ", Code::CannotStart);
}

/// A numbered train takes its reach from its name, so the wrong one has to be added.
#[test]
fn c11_a_train_reaches_further_than_its_name() {
    case("c11", "1870", "zone o \"Green zone\"", "train 6 { reach 7 }\nzone o \"Green zone\"", Code::TrainReach);
}

#[test]
fn c12_the_first_train_costs_more_than_the_second() {
    case("c12", "1830", "| 2  | 80 ", "| 2  | 480", Code::TrainPrice);
}

#[test]
fn c13_a_train_is_rusted_by_an_earlier_one() {
    case("c13", "1870", "| 450  | 4         | 12", "| 450  | 4         | 4 ", Code::EarlyRust);
}

#[test]
fn c14_a_phase_stands_for_a_train() {
    case("c14", "1870", "| 300  | 5         | 8", "| 300  | 5         | 7", Code::UnknownName);
}

#[test]
fn c15_an_early_train_never_rusts() {
    case("c15", "18gb", "| 4X       |              |\n| 4+2", "|          |              |\n| 4+2", Code::RustOrder);
}

#[test]
fn c16_a_phase_starts_on_half_a_name() {
    case("c16", "18gb", "| 3+1 | 3+1 ", "| 3+1 | 3   ", Code::UnknownName);
}

#[test]
fn c17_no_phase_allows_gray() {
    case("c17", "18chesapeake", "| gray   | 3", "| brown  | 3", Code::UnplayableColor);
}

#[test]
fn c18_a_hex_has_the_wrong_label() {
    case("c18", "1830", "label NY", "label OO", Code::OrphanLabel);
}

#[test]
fn c19_a_power_aims_at_the_hex_of_another() {
    case("c19", "18gb", "station_on private.reserves", "station_on I14", Code::TextHex);
}

#[test]
fn c20_a_text_names_another_hex() {
    case("c20", "18chesapeake", "It blocks K3", "It blocks K5", Code::TextHex);
}

#[test]
fn c21_a_text_gives_another_bonus() {
    case("c21", "18gb", "(E14) earns £30", "(E14) earns £20", Code::TextAmount);
}

#[test]
fn c22_a_text_has_a_foreign_currency() {
    case("c22", "1889", "pays ¥50", "pays $50", Code::ForeignCurrency);
}

#[test]
fn c23_a_name_moves_to_an_empty_hex() {
    case(
        "c23",
        "1870",
        "B9  \"Topeka\"          { city }\n",
        "B9 { city }\n}\nhex C10 \"Topeka\"\nmap {\n",
        Code::StrayName,
    );
}

#[test]
fn c24_a_power_lists_tiles_that_do_not_fit() {
    case("c24", "1830", "tiles 3 4 58", "tiles 7 8 9", Code::PowerMisfit);
}

#[test]
fn c25_a_destination_is_off_the_map() {
    case("c25", "1870", "| K16  | A22", "| K16  | A24", Code::UnknownName);
}

#[test]
fn c26_a_power_lists_a_tile_of_another_box() {
    case("c26", "1889", "205 206; despite", "205 206 619; despite", Code::UnknownName);
}

#[test]
fn c27_the_last_station_is_free() {
    case("c27", "18chesapeake", "| F2   | 0 40 60 80", "| F2   | 0 40 60 0 ", Code::StationPrices);
}

/// An `area` block gives its values once, so the hex has to be written by itself to have others.
#[test]
fn c28_half_an_area_pays_less() {
    case(
        "c28",
        "18chesapeake",
        "A13 to ne; B14 to n ne }",
        "B14 to n ne }\n  A13 \"West Virginia Coal\" { offboard (yellow: 30, green: 40, brown: 50, gray: 60) to ne; area \"West Virginia Coal\" }",
        Code::AreaValues,
    );
}

#[test]
fn c29_an_area_is_two_places() {
    case(
        "c29",
        "18chesapeake",
        "A3 slots 1 to se; B2 to s }",
        "A3 slots 1 to se }\n  B2 \"Pittsburgh\" { offboard (yellow: 40, green: 50, brown: 60, gray: 80) to s }",
        Code::SplitArea,
    );
}

#[test]
fn c30_a_standard_tile_is_spelt_out_wrong() {
    case(
        "c30",
        "1889",
        "tiles (39: 1,",
        "tile 439 { green; label H; city 50 slots 2 to 0 2 4; terrain 80 }\ntiles (39: 1,",
        Code::StandardTile,
    );
}

#[test]
fn c31_the_last_tile_of_a_label_is_lost() {
    case("c31", "1889", " 492: 1,", "", Code::LabelGap);
}

#[test]
fn c32_a_gray_hex_is_turned() {
    case("c32", "1889", "town 20 to s se", "town 20 to sw s", Code::LooseTrack);
}

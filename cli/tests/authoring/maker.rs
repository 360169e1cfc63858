use std::fs;

use railspec_compiler::TitleSource;
use railspec_compiler::internal::compile_to_play;
use railspec_maker::import;
use serde_json::{Value, json};

use super::Desk;

const GAME: &str = include_str!("maker.json");
const SHARED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../shared/reference/18xx-maker");

/// What `maker.json` means, by the format's description.
const MEANT: &str = r#"
title "18Test" { currency "kr"; bank 3000 }
players 2 { cash 600; certificate_limit 20 }
players 3 { cash 400; certificate_limit 20 }
size shares_5 { shares 5 }
company NS "North | South" { color green; home B4; home_city 2; stations 0 40; size shares_5 }
company EC "East \"Coast\"" { home B6; stations 0 60; size shares_5 }
private OF "Old Ferry" { cost 30; income 5; text "It blocks B2."; blocks B2 }
when player_count == 3 { remove private OF }
trigger privates_close { on phase_start; when phase == 3plus; do { close privates } }
train 2 { cost 80; count 4; rusts_on 3plus }
train 3plus "3+" { cost 200; count unlimited; reach 3; extra_towns unlimited }
phase 2 { train_limit 3; tiles yellow; rounds 1 }
phase 3plus "3+" { starts_on 3plus; train_limit 2; tiles green; rounds 2 }
market
| 0c 50y 60 70p 80 90
tiles (7: 4, 9: unlimited)
tile 57_X { yellow; city 20 to 0 3; count 3 }
tile Q { yellow; city 20 to 0 2; count 1 }
tile 14 { green; city 40 slots 2 to 0 1 3 4; count 2 }
tile W { green; label W; city 40 to 0 1; city 40 to 3 4; count 1 }
border wall_black { passable no }
map pointy {
  B2 A5 C5 C3 { terrain mountain 60 }
  B6 "Quay" { city }
  B4 { yellow; label W; city 30 to w; city 30 to e }
  area "North" { offboard (yellow: 20, green: 40); A1 to se; A3 to sw }
  wall_black C3 e
}
option small "Small" { remove hex A5; replace hex C5 { town } }
"#;

fn simulated(desk: &Desk, title: &str) -> [Value; 2] {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_railspec"));
    let output =
        command.current_dir(desk.path()).args(["simulate", title, "--games", "3", "--seed", "1", "--json"]).output();
    let report: Value = serde_json::from_slice(&output.unwrap().stdout).unwrap();
    [report["finished"].clone(), report["violations"].clone()]
}

#[test]
fn a_game_file_becomes_the_title_that_it_means() {
    let desk = Desk::with(&[("game.json", GAME), ("meant/title.rail", MEANT)]);
    let printed = desk.succeeds("import game.json --out game");
    assert!(desk.succeeds("diff game meant").ends_with("0 differences.\n"));
    desk.succeeds("fmt --check game");
    let notes = desk.read("game/notes.rail");
    for lost in ["teleport", "[C3].bridges: [{cost: 30}]", "copy 2 of the 3+", "zigzag", "hex A8: all of it"] {
        assert!(printed.contains(lost) && notes.contains(lost), "{lost}\n{printed}");
    }
    assert!(notes.contains("Trains run on Sundays") && !printed.contains("Mistakes"));
    assert!(desk.read("game/title.rail").contains("| B4? "));
    assert_eq!(desk.run("import game.json --out game").0, 1);
}

#[test]
fn where_a_file_contradicts_itself_is_reported() {
    let slips = [
        (r#""capital": 600"#, r#""capitol": 600"#, "did you mean `capital`?"),
        (r#""certLimit""#, r#""certLimt""#, "did you mean `certLimit`?"),
        (r#""on": "3+""#, r#""on": "9""#, "rusts on `9`, and there is no such train"),
        (r#""legend": 0"#, r#""legend": 1"#, "cell 50 has `legend: 1`"),
        (r#""7": 4"#, r#""7777": 4"#, "asks for 7777"),
        (r#"["B6"]"#, r#"["B6", "B2"]"#, "B2 is listed twice"),
        ("[70]", "[75]", "par value 75"),
        (r#""copy": 0"#, r#""copy": 1"#, "a copy of itself"),
        (r#"["B6", 60]"#, r#""long""#, "`long`, which `tokenTypes` does not have"),
    ];
    for (right, wrong, said) in slips {
        let mistakes = import(&GAME.replace(right, wrong)).unwrap().mistakes;
        assert!(mistakes.iter().any(|mistake| mistake.contains(said)), "{wrong}: {mistakes:?}");
    }
}

#[test]
fn a_file_may_lack_any_section_and_a_company_its_home() {
    let game: Value = serde_json::from_str(GAME).unwrap();
    let errors = |game: &Value| {
        let files = import(&game.to_string()).unwrap().files;
        let compilation =
            compile_to_play(&TitleSource::from_texts(files.iter().map(|(name, text)| (*name, text.as_str()))));
        compilation.errors().map(|error| error.message.clone()).collect::<Vec<_>>().join("; ")
    };
    for (section, said) in
        [("privates", ""), ("map", "no hexes"), ("stock", "market"), ("phases", "no phases"), ("tiles", "no tiles")]
    {
        let mut game = game.clone();
        game.as_object_mut().unwrap().remove(section);
        assert!(errors(&game).contains(said) && errors(&game).is_empty() == said.is_empty(), "{}", errors(&game));
    }
    let homeless = GAME.replace(r#"["B6", 60]"#, "[0]");
    assert!(import(&homeless).unwrap().files.iter().any(|(_, text)| text.contains("home none assumed")));
    assert_eq!(errors(&serde_json::from_str(&homeless).unwrap()), "");
}

const GAUGES: &str = r##"{
  "info": { "title": "Gauges" }, "colors": { "moon": "#b2b2b2" }, "floatPercent": 60, "bank": 900,
  "players": [{ "number": 2, "capital": 300, "certLimit": 9 }],
  "companies": [{ "abbrev": "A", "name": "Alpha", "tokens": ["Free"] }],
  "trains": [
    { "name": "2H", "quantity": 4, "price": 80 },
    { "name": "3/5", "quantity": 3, "price": 160 }, { "name": "4", "quantity": 3, "price": 180 }
  ],
  "phases": [
    { "name": "1", "limit": 3, "tiles": "yellow", "rounds": 1 },
    { "name": "2", "train": ["3/5", "4"], "limit": 3, "tiles": "yellow", "rounds": 1 }
  ],
  "stock": { "market": [60, { "value": 70, "color": "pink" }, 80], "legend": [{ "description": "Companies start here" }] },
  "tiles": {
    "79": 2,
    "Y1": { "quantity": 1, "color": "yellow", "labels": [{ "label": "Y" }], "cities": [{}], "track": [{ "side": 1 }] },
    "K1": { "quantity": 1, "color": "yellow", "labels": [{ "label": "K" }], "cities": [{}], "track": [{ "side": 1 }, { "side": 2 }] }
  },
  "map": { "hexes": [
    { "hexes": ["A1"], "color": "gray", "cities": [{}], "track": [{ "side": 4, "type": "offboard", "gauge": "dual" }] },
    { "hexes": ["A3"], "color": "gray",
      "track": [{ "type": "straightLeft", "gauge": "narrow" }, { "type": "straightRight", "gauge": "narrow" }] },
    { "hexes": ["A5"], "color": "plain", "cities": [{}], "labels": [{ "label": "Y" }, { "label": "K" }] },
    { "hexes": ["B2"], "color": "plain", "track": [{ "type": "straight", "color": "orange" }] },
    { "hexes": ["B4", "B6", "C3"], "color": "moon" }
  ] }
}"##;

const GAUGES_MEANT: &str = r#"
title "Gauges" { bank 900 }
use chosen_home
players 2 { cash 300; certificate_limit 9 }
company A "Alpha" { home none; stations 0 }
train 2H { cost 80; count 4; reach 2; stop_length 0; edge_length 1 }
train 3/5 { cost 160; count 3; reach 5; counted_stops 3 }
train 4 { cost 180; side_of 3/5 }
phase 1 { train_limit 3; tiles yellow; rounds 1 }
phase 2 { starts_on 3/5; train_limit 3; tiles yellow; rounds 1 }
market
| 60 70p 80
tile 79 { yellow; track 0 3; gauge narrow; count 2 }
tile Y1 { yellow; label Y; city to 0; count 1 }
tile K1 { yellow; label K; city to 0 1; count 1 }
map pointy {
  A1 { gray; city to e; gauge dual; terminal e }
  A3 { gray; track w e; gauge narrow; lanes 2 }
  A5 { city; label Y; other_labels "K" }
  B2 B4 B6 C3
}
"#;

#[test]
fn gauges_lanes_labels_markings_and_the_sides_of_a_card_are_read() {
    let desk = Desk::with(&[("game.json", GAUGES), ("meant/title.rail", GAUGES_MEANT)]);
    let printed = desk.succeeds("import game.json --out game");
    assert!(printed.contains("hex B2: the line in the colour orange"), "{printed}");
    let (_, differences) = desk.run("diff game meant");
    assert!(differences.ends_with("0 differences.\n"), "{differences}");
    assert_eq!(round_trip(&desk, "meant"), [""; 0]);
}

#[test]
fn an_export_has_what_a_print_needs() {
    let desk = Desk::with(&[]);
    let [chicago, britain] = ["1846", "18gb"].map(|title| {
        desk.succeeds(&format!("export {title} --to 18xx-maker --out {title}.json"));
        serde_json::from_str::<Value>(&desk.read(&format!("{title}.json"))).unwrap()
    });
    // The map's eleven rows end 1,472 units down, and the name's baseline is 170 below `titleY`.
    let top_of_name =
        chicago["info"]["titleY"].as_i64().unwrap() + 170 - chicago["info"]["titleSize"].as_i64().unwrap();
    assert!(top_of_name >= 1471, "{top_of_name}");
    assert_eq!(chicago["stock"]["par"]["values"], json!([150, 137, 124, 112, 100, 90, 80, 70, 60, 50, 40]));
    assert!(chicago["map"]["borderTexts"].as_array().unwrap().iter().any(|text| text["cost"] == 60));
    let hexes = chicago["map"]["hexes"].as_array().unwrap();
    let cities = &hexes.iter().find(|hex| hex["hexes"][0] == "D6").unwrap()["cities"];
    // Neighbouring slots are as far from each other as from the centre, and are 50 wide.
    assert!(cities.as_array().unwrap().iter().all(|city| city["percent"].as_f64().unwrap() * 75.0 >= 50.0));

    let card = |game: &Value| game["privates"].as_array().unwrap().iter().find(|it| it["sym"] == "LB").unwrap().clone();
    let blocked = card(&britain)["abilities"][0]["hexes"][0].as_str().unwrap().to_owned();
    assert!(blocked != "F21" && card(&britain)["description"].as_str().unwrap().contains(&blocked));
    desk.succeeds("import 18gb.json --out again");
    assert!(desk.read("again/privates.rail").contains("It blocks F21."));
}

#[test]
fn a_whole_number_may_have_a_point() {
    let pointed = GAME.replace(r#""cost": 20"#, r#""cost": 20.0"#);
    assert_ne!(pointed, GAME);
    assert_eq!(import(&pointed).unwrap().files, import(GAME).unwrap().files);
}

#[test]
fn what_is_no_game_file_writes_nothing() {
    let desk = Desk::with(&[("cut.json", &GAME[..100]), ("other.json", "[1]")]);
    let (status, printed) = desk.run("import cut.json --out out");
    assert!(status == 1 && printed.contains("cut short"), "{printed}");
    assert_eq!([desk.run("import other.json --out out").0, desk.run("import none.json --out out").0], [1, 2]);
    assert!(!desk.path().join("out").exists());
}

/// Each value of the game in turn is replaced by one of another shape.
fn imports_whatever_a_value_is(game: &Value, stride: usize) {
    fn pointers(value: &Value, path: String) -> Vec<String> {
        let inner: Vec<_> = match value {
            Value::Array(items) => items.iter().enumerate().map(|(at, item)| (at.to_string(), item)).collect(),
            Value::Object(fields) => fields.iter().map(|(key, field)| (key.replace('/', "~1"), field)).collect(),
            _ => Vec::new(),
        };
        let below: Vec<_> = inner.into_iter().flat_map(|(key, item)| pointers(item, format!("{path}/{key}"))).collect();
        [vec![path], below].concat()
    }
    let odd = json!([null, "", "a|\"b\n} # if", -1, 0, 2.5, 1e30, 255, [], [[7]], {}, true, "∞", "else"]);
    let places = pointers(game, String::new()).into_iter().filter(|path| !"/info/title".starts_with(path.as_str()));
    let cases = places.flat_map(|path| odd.as_array().unwrap().iter().map(move |value| (path.clone(), value)));
    for (path, value) in cases.step_by(stride) {
        let mut changed = game.clone();
        *changed.pointer_mut(&path).unwrap() = value.clone();
        let outcome = std::panic::catch_unwind(|| import(&changed.to_string()).map(drop));
        assert!(matches!(outcome, Ok(Ok(()))), "{path} = {value}: {outcome:?}");
    }
}

#[test]
fn a_value_of_any_shape_gives_a_title() {
    imports_whatever_a_value_is(&serde_json::from_str(GAME).unwrap(), 13);
}

/// The differences between a title and its import from its export, but for those in what is not a component.
fn round_trip(desk: &Desk, title: &str) -> Vec<String> {
    desk.succeeds(&format!("export {title} --to 18xx-maker --out {title}.json"));
    desk.succeeds(&format!("import {title}.json --out {title}-again"));
    let (status, printed) = desk.run(&format!("diff {title} {title}-again"));
    assert!(status < 2 && printed.contains(" difference"), "{printed}");
    let rules = ["the rules", "option", "action", "trigger", "define", "state", "step", "Using", " "];
    let is_component =
        |line: &&str| line.contains(": ") && !line.contains("`site`") && !rules.iter().any(|it| line.starts_with(it));
    printed.lines().filter(is_component).filter(|line| !line.starts_with("warning")).map(String::from).collect()
}

#[test]
fn an_export_gives_the_same_components_back() {
    let swapped = r#"title "Swapped" { bank 900 }
        players 2 { cash 300; certificate_limit 9 }
        train 2 { cost by player_count (2: 80); count 4; skips_towns }
        phase 2 { train_limit 3; tiles yellow; rounds 1 }
        company A "Alpha" { home B1; stations 0 }
        market
        | 60 70p 80
        tiles (9: 4, 57: 1)
        border ford "Ford" { cost 30; each_side }
        map flat { letters rows; a1 { gray; town 10 to s; city 20 for 2 30; link 1 2 }; B1 { city }; A2; ford A2 sw }"#;
    let desk = Desk::with(&[("swapped/title.rail", swapped)]);
    assert_eq!([round_trip(&desk, "1830"), round_trip(&desk, "swapped")].concat(), [""; 0]);
    // The hex that needed an `encoding` is read from its drawing again once that has been changed.
    let changed = import(&desk.read("swapped.json").replace(r#""value": 10"#, r#""value": 15"#)).unwrap();
    assert!(changed.files.iter().any(|(_, text)| text.contains("town 15")));
}

#[test]
fn an_export_says_in_which_phases_companies_buy_privates() {
    let desk = Desk::with(&[]);
    desk.succeeds("export 1830 --to 18xx-maker --out game.json");
    let game: Value = serde_json::from_str(&desk.read("game.json")).unwrap();
    let phases = game["phases"].as_array().unwrap().iter().filter(|phase| phase["buy_companies"] == true);
    assert_eq!(phases.map(|phase| &phase["name"]).collect::<Vec<_>>(), ["3", "4"]);
}

#[test]
fn a_flood_of_maps_that_copy_each_other_is_cut_short() {
    let game = format!(r#"{{"info": {{"title": "A"}}, "map": [{{"copy": 0}}{}]}}"#, ",{}".repeat(60_000));
    let (_, printed) = Desk::with(&[("game.json", &game)]).run("import game.json --out game");
    assert!(printed.contains("Only the first 32 are read") && printed.contains("a copy of itself"), "{printed}");
}

#[test]
fn an_export_replaces_only_an_export_that_has_not_been_edited() {
    let desk = Desk::with(&[("mine.json", GAME)]);
    assert_eq!(desk.run("export 1889 --to 18xx-maker --out mine.json").0, 1);
    assert_eq!(desk.run("export railway-boom --to 18xx-maker --out boom.json").0, 1);
    assert_eq!(desk.read("mine.json"), GAME);
    desk.succeeds("export 1889 --to 18xx-maker --out mine.json --force");
    assert!(desk.succeeds("export 1889 --to 18xx-maker --out mine.json").contains("option beginner_game"));
    desk.succeeds("export 1830 --to 18xx-maker --out mine.json");
    let edited = desk.read("mine.json").replacen("1830", "My 1830", 1);
    let without_hash = edited.replace("\"exported\"", "\"other\"");
    for text in [edited, without_hash] {
        desk.write("mine.json", &text);
        let (status, printed) = desk.run("export 1830 --to 18xx-maker --out mine.json");
        assert!(status == 1 && printed.contains("been changed") && desk.read("mine.json") == text, "{printed}");
    }
}

#[test]
fn every_tile_of_the_library_and_the_catalogue_can_be_used() {
    let ids = |text: &str| {
        text.lines()
            .filter_map(|line| Some(format!("{} ", line.strip_prefix("tile ")?.split(' ').next()?)))
            .collect::<String>()
    };
    let standard = ids(include_str!("../../../titles/library/tiles.rail"));
    let catalogued = ids(include_str!("../../../titles/catalogues/18xx-maker.rail"));
    for text in [format!("tiles ({standard}: 1)"), format!("catalogue \"18xx-maker\"\ntiles ({catalogued}: 1)")] {
        let compilation =
            compile_to_play(&TitleSource::from_texts([("title.rail", "title \"T\""), ("tiles.rail", &text)]));
        let in_tiles =
            compilation.errors().filter(|error| error.place().position(compilation.sources()).file != "title.rail");
        assert_eq!(in_tiles.map(|error| error.render(compilation.sources(), false)).collect::<String>(), "");
    }
}

fn samples() -> Desk {
    let desk = Desk::with(&[]);
    for name in ["plain", "quirks", "faulty"] {
        desk.write(
            &format!("sample-{name}.json"),
            &fs::read_to_string(format!("{SHARED}/samples/{name}.json")).unwrap(),
        );
    }
    desk
}

#[test]
#[ignore = "needs the samples of 18xx-maker in ../shared"]
fn the_samples_are_imported() {
    let desk = samples();
    desk.succeeds("import sample-plain.json --out plain");
    desk.succeeds("check plain --deny-warnings");
    assert_eq!(simulated(&desk, "plain"), [3, 0]);
    round_trip(&desk, "plain");
    desk.succeeds("diff plain plain-again");

    assert!(!desk.succeeds("import sample-quirks.json --out quirks").contains("Mistakes"));
    desk.succeeds("render quirks --out pictures");
    let printed = desk.succeeds("import sample-faulty.json --out faulty");
    let (_, mistakes) = printed.split_once("Mistakes").unwrap();
    for mistake in ["D7 is listed twice", "rusts on `8`", "200 has `legend: 2`", "captial", "OM77"] {
        assert!(mistakes.contains(mistake), "{printed}");
    }
    for name in ["plain", "quirks", "faulty"] {
        imports_whatever_a_value_is(&serde_json::from_str(&desk.read(&format!("sample-{name}.json"))).unwrap(), 499);
    }
}

#[test]
#[ignore = "needs the schemas of 18xx-maker in ../shared"]
fn exports_are_valid() {
    let schema =
        |name: &str| serde_json::from_slice::<Value>(&fs::read(format!("{SHARED}/schemas/{name}")).unwrap()).unwrap();
    let tiles = jsonschema::Resource::from_contents(schema("tiles.defs.json")).unwrap();
    let options = jsonschema::options().with_resource("https://18xx-maker.com/schemas/tiles.defs.json", tiles);
    let validator = options.build(&schema("game.schema.json")).unwrap();
    let titles =
        TitleSource::bundled_names().into_iter().map(|name| railspec_compiler::internal::bundled_title(name).unwrap());
    for title in titles.filter(|title| title.settings.family == railspec_engine::Family::Eighteen) {
        let game = railspec_maker::export(&title).unwrap();
        let errors: Vec<_> =
            validator.iter_errors(&game).map(|error| format!("{}: {error}", error.instance_path)).collect();
        assert_eq!(errors, [""; 0], "{}", title.name);
        assert!(!validator.is_valid(&json!({ "info": game["info"], "tiles": { "9": { "colour": "red" } } })));
    }
}

//! `railspec render`, as a designer runs it.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use railspec_compiler::TitleSource;
use railspec_compiler::internal::bundled_title;
use railspec_engine::Setup;
use serde_json::json;
use tempfile::TempDir;

fn railspec(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_railspec"));
    command.current_dir(folder).args(arguments.split(' '));
    command
}

/// The exit status, and what was said.
fn run(folder: &TempDir, arguments: &str) -> (i32, String) {
    let output = railspec(folder.path(), arguments).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stderr, output.stdout].concat()).unwrap())
}

fn with_title(text: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("mine.rail"), text).unwrap();
    folder
}

fn read(folder: &TempDir, file: &str) -> String {
    fs::read_to_string(folder.path().join("out").join(file)).unwrap()
}

/// The words of a picture, which must be well-formed XML.
fn words(svg: &str) -> Vec<String> {
    let picture = roxmltree::Document::parse(svg).unwrap();
    picture.descendants().filter(|it| it.has_tag_name("text")).filter_map(|it| it.text()).map(String::from).collect()
}

/// The hexes that are marked, by the note that follows each mark.
fn marked(svg: &str) -> Vec<String> {
    let picture = roxmltree::Document::parse(svg).unwrap();
    let marks = picture.descendants().filter(|it| it.attribute("class") == Some("problem"));
    let notes = marks.filter_map(|mark| mark.next_sibling_element()?.first_element_child()?.text());
    notes.filter_map(|note| note.split_whitespace().next()).map(String::from).collect()
}

#[test]
fn every_hex_of_every_bundled_title_is_drawn() {
    for name in TitleSource::bundled_names() {
        let (folder, title) = (TempDir::new().unwrap(), bundled_title(name).unwrap());
        assert_eq!(run(&folder, &format!("render {name} --out out")).0, 0, "{name}");
        let map = read(&folder, "map.svg");
        assert!(title.hexes.in_play().all(|(_, hex)| map.contains(&format!("data-hex=\"{}\"", hex.id))), "{name}");
        assert!(marked(&map).is_empty(), "{name}");
    }
}

#[test]
fn the_pictures_and_the_page_show_the_figures_of_the_rule_book() {
    let folder = with_title("title \"Mine\" extends \"1870\" { bank 15000 }");
    assert_eq!(run(&folder, "render . --out out").0, 0);
    let has = |file, word: &str| words(&read(&folder, file)).contains(&word.to_owned());
    assert!(
        has("map.svg", "Topeka") && has("map.svg", "ATSF") && has("market.svg", "400") && has("tiles.svg", "57  ×5")
    );
    let page = read(&folder, "index.html");
    for part in
        ["</th><td class=\"own\">15000<", "in the pool.</small></th><td class=\"default\">50%<", "id=\"upgrades\""]
    {
        assert!(page.contains(part), "{part}");
    }
    assert!(!page.contains("<script"));
}

#[test]
fn a_half_written_title_is_drawn_with_its_faulty_hexes_marked() {
    let folder = with_title(
        "title \"Half\" {}\ncompany NR { home Z9 }\nmap pointy {\n  A1 \"Aston\" { city }\n  A3 { city 20 to nw\n  sloots 2 }\n  \
         B2 B4\n  A5 { terrain swomp 20 }\n}\n",
    );
    let (status, said) = run(&folder, "render . --out out");
    assert!(status == 1 && said.contains("the pictures show the rest"), "{said}");
    let map = read(&folder, "map.svg");
    assert_eq!(marked(&map), ["A3", "A5"]);
    assert!(words(&map).contains(&"Aston".into()) && !words(&map).contains(&"NR".into()));
    assert!(read(&folder, "index.html").contains("<code>swomp</code>"));
}

#[test]
fn a_title_that_is_cut_off_anywhere_is_still_drawn() {
    let whole: String = TitleSource::bundled("1889").unwrap().texts().map(|(_, text)| text).collect();
    let whole = &whole[whole.find("\ntitle \"").unwrap()..];
    let map: String =
        TitleSource::bundled("1889").unwrap().texts().filter(|it| it.0.contains("map")).map(|it| it.1).collect();
    let text = format!("{}\n{map}", whole.replace("railspec 1", ""));
    for cut in (0..text.len()).step_by(text.len() / 12).filter(|&cut| text.is_char_boundary(cut)) {
        let folder = with_title(&text[..cut]);
        assert_eq!(run(&folder, "render mine.rail --out out").0, run(&folder, "check mine.rail").0, "cut at {cut}");
        assert!(roxmltree::Document::parse(&read(&folder, "map.svg")).is_ok());
    }
}

#[test]
fn markup_in_names_stays_text() {
    let folder = with_title(
        "title \"<i>&\" extends \"1889\" {}\nhex K4 \"<b>'\" {}\nprivate A \"<script>\" {}\nzone y \"</svg>\" {}\n",
    );
    let (_, said) = run(&folder, "render . --out out");
    assert!(words(&read(&folder, "map.svg")).contains(&"<b>'".into()), "{said}");
    assert!(words(&read(&folder, "market.svg")).iter().any(|word| word.starts_with("</svg>")));
    let page = read(&folder, "index.html");
    assert!(page.contains("&lt;script&gt;") && !page.contains("<script") && !page.contains("<i>"));
}

#[test]
fn a_faulty_colour_is_no_style() {
    let folder = with_title("title \"T\" extends \"1889\"\ncompany AR { color \"red;background:url(x.png)\" }\n");
    assert_eq!(run(&folder, "render . --out out").0, 1);
    let page = read(&folder, "index.html");
    assert!(page.contains(">red;background:url(x.png)</td>") && !page.contains("\"background:red;"));
}

#[test]
fn a_saved_game_is_drawn_with_its_routes_and_routes_reads_it() {
    let title = bundled_title("1889").unwrap();
    let game = railspec_snapshots::whole_game(&title, Setup { seed: 2, ..Setup::new(["A", "B", "C"]) });
    let save = title.with_names(|| json!(game.save()));
    let is_run = |played: &serde_json::Value| played["action"]["play"]["routes"][0].is_object();
    let run_at = save["actions"].as_array().unwrap().iter().rposition(is_run).unwrap() + 1;
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("game.json"), save.to_string()).unwrap();

    assert_eq!(run(&folder, &format!("render 1889 --out out --game game.json --before {run_at}")).0, 0);
    assert!(
        read(&folder, "map.svg").contains("class=\"route\"") && read(&folder, "index.html").contains("The best run of")
    );
    let (status, said) = run(&folder, &format!("routes game.json --before {run_at}"));
    assert!(status == 0 && said.contains("No run earns more"), "{said}");
    assert!(run(&folder, "routes game.json --before 99999").1.contains("no such action"));
}

#[test]
fn it_shares_a_folder_with_build_and_refuses_what_the_title_lacks() {
    let folder = TempDir::new().unwrap();
    assert_eq!([run(&folder, "build 1889 --out out").0, run(&folder, "render 1889 --out out").0], [0, 0]);
    assert!(read(&folder, "title.json").contains("1889"));
    assert_eq!(
        ["--players 9", "--option nothing"].map(|it| run(&folder, &format!("render 1889 --out out {it}")).0),
        [2, 2]
    );
}

#[test]
fn watching_draws_again_after_a_save() {
    let folder = with_title("title \"First\" extends \"1889\" {}");
    let mut watch = railspec(folder.path(), "render . --out out --watch");
    let mut child = watch.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    lines.next();
    let first = read(&folder, "version.js");
    fs::write(folder.path().join("next"), "title \"Second\" extends \"1889\" {}").unwrap();
    fs::rename(folder.path().join("next"), folder.path().join("mine.rail")).unwrap();
    lines.next();
    child.kill().and_then(|()| child.wait()).unwrap();
    let (page, second) = (read(&folder, "index.html"), read(&folder, "version.js"));
    assert!(page.contains("<h1>Second</h1>") && second != first && page.contains(second.split('"').nth(1).unwrap()));
}

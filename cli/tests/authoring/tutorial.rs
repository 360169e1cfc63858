//! Follows `docs/tutorial.md` as its reader does.

use std::fs;

use super::Desk;

const DOCS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs");

#[test]
fn each_step_does_what_the_page_says() {
    let page = fs::read_to_string(format!("{DOCS}/tutorial.md")).unwrap().replace('\r', "");
    let (desk, mut files) = (Desk::with(&[]), Vec::new());
    for (at, part) in page.split("```").enumerate() {
        match part.split_once('\n').unwrap() {
            _ if at % 2 == 0 => {
                part.split("](tutorial/").skip(1).for_each(|link| shows(&desk, link.split(')').next().unwrap()))
            }
            ("rail", block) => {
                let (file, text) = block.strip_prefix("# ").unwrap().split_once('\n').unwrap();
                desk.write(file, &(fs::read_to_string(desk.path().join(file)).unwrap_or_default() + "\n" + text));
                files.push(file);
            }
            ("diff", block) => {
                for pair in block.lines().collect::<Vec<_>>().chunks(2) {
                    let (old, new) = (pair[0].strip_prefix('-').unwrap(), pair[1].strip_prefix('+').unwrap());
                    let file = files.iter().find(|file| desk.read(file).contains(old)).unwrap();
                    desk.write(file, &desk.read(file).replace(old, new));
                }
            }
            ("console", block) => block.split("$ railspec ").skip(1).for_each(|call| prints(&desk, call)),
            (kind, _) => panic!("a `{kind}` block is not run"),
        }
    }
    assert!(desk.path().join("out/engine/Cargo.toml").exists());
    desk.succeeds("check copper --deny-warnings");
}

/// A command, and then lines that it prints.
fn prints(desk: &Desk, call: &str) {
    let (arguments, lines) = call.split_once('\n').unwrap();
    let (_, printed) = desk.run(arguments);
    for line in lines.lines() {
        assert!(printed.lines().any(|it| it == line), "railspec {arguments} does not print\n{line}\nbut\n{printed}");
    }
}

fn shows(desk: &Desk, picture: &str) {
    let (path, drawn) = (format!("{DOCS}/tutorial/{picture}"), desk.read(&format!("pictures/{picture}")));
    if std::env::var_os("RAILSPEC_BLESS").is_some_and(|value| value == "1") {
        fs::write(&path, &drawn).unwrap();
    }
    assert!(fs::read_to_string(&path).unwrap().lines().eq(drawn.lines()), "{path} is stale: run with RAILSPEC_BLESS=1");
}

#[test]
fn the_readme_shows_what_its_title_gets() {
    let page = fs::read_to_string(format!("{DOCS}/../README.md")).unwrap().replace('\r', "");
    let blocks =
        |kind: &str| -> Vec<_> { page.split(kind).skip(1).map(|it| it.split_once("```").unwrap().0).collect() };
    let (title, printed, desk) = (blocks("```rail\n")[0], blocks("```text\n"), Desk::with(&[]));
    for (title, call, shown) in [(title.into(), "check", printed[0]), (title.replace("44", "4"), "test", printed[1])] {
        desk.write("house.rail", &title);
        let (_, output) = desk.run(&format!("{call} house.rail"));
        assert!(shown.lines().all(|line| output.lines().any(|it| it.trim_end() == line)), "{output}");
    }
}

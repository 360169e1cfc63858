//! `railspec build`, as a user runs it.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use railspec_compiler::internal::content_hash;
use serde_json::{Value, json};
use tempfile::TempDir;

const MANIFEST: &str = "out/.railspec-manifest.json";

struct Folder(TempDir);

impl Folder {
    fn new() -> Folder {
        Folder(TempDir::new().unwrap())
    }

    fn built() -> Folder {
        let folder = Folder::new();
        folder.builds("1870");
        folder
    }

    fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    fn write(&self, path: &str, text: &str) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), text).unwrap();
    }

    fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    /// Writes `mine.rail`, which is 1870 with some more lines.
    fn derive(&self, lines: &str) {
        self.write("mine.rail", &format!("railspec 1\ntitle \"Mine\" extends \"1870\" {{}}\n{lines}\n"));
    }

    /// Makes the manifest say that an earlier build wrote this.
    fn claim(&self, path: &str, text: &str) {
        let mut manifest: Value = serde_json::from_str(&self.read(MANIFEST)).unwrap();
        manifest["files"][path] = json!([content_hash(text.as_bytes())]);
        self.write(MANIFEST, &manifest.to_string());
    }

    /// The exit status, and all that was printed.
    fn build(&self, title: &str) -> (Option<i32>, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_railspec"));
        let output = command.args(["build", title, "--out", "out"]).current_dir(self.0.path()).output().unwrap();
        (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
    }

    #[track_caller]
    fn builds(&self, title: &str) -> String {
        let (status, printed) = self.build(title);
        assert_eq!(status, Some(0), "{printed}");
        printed
    }

    /// The build must fail, say why, and change nothing.
    #[track_caller]
    fn refuses(&self, title: &str, why: &str) {
        let before = contents(self.0.path());
        let (status, printed) = self.build(title);
        assert!(status == Some(1) && printed.contains(why), "{status:?}: {printed}");
        assert!(contents(self.0.path()) == before, "the folder has changed");
    }
}

/// Every file and folder, by its relative path.
fn contents(folder: &Path) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    let mut found = BTreeMap::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = PathBuf::from(entry.file_name());
        if entry.file_type().unwrap().is_dir() {
            found.extend(contents(&entry.path()).into_iter().map(|(path, bytes)| (name.join(path), bytes)));
        }
        found.insert(name, fs::read(entry.path()).ok());
    }
    found
}

#[test]
fn the_same_title_gives_the_same_bytes() {
    let (once, twice) = (Folder::built(), Folder::built());
    assert!(twice.builds("1870").contains("passed"));
    assert!(contents(once.0.path()) == contents(twice.0.path()));
    assert!(once.read("out/title.json").contains("\"name\": \"1870\""));
    assert!(once.read("out/schemas/title.schema.json").contains("\"$schema\""));
    assert!(!once.read("out/engine/Cargo.toml").contains("workspace"));
}

#[test]
fn nothing_is_written_when_a_check_an_example_or_a_claim_fails() {
    for folder in [Folder::new(), Folder::built()] {
        folder.derive("train 2 { rusts_on 99 }");
        folder.refuses("mine.rail", "the title has 1 error");
        folder.derive("example \"Rich\" { players A B; expect A.cash == 1 }");
        folder.refuses("mine.rail", "expected A.cash to be 1, found 1050");
        folder.derive("claim \"Poor\" { source \"Rule book\"; players 2; expect setup.cash == 1 }");
        folder.refuses("mine.rail", "1 claim failed, so nothing was written");
    }
}

#[test]
fn its_own_files_are_replaced_and_others_are_left_alone() {
    let folder = Folder::built();
    let others = ["out/notes.txt", "out/engine/Cargo.lock", "out/engine/target/built", "out/engine/src/mine.rs"];
    others.iter().for_each(|path| folder.write(path, "mine"));
    fs::remove_file(folder.path("out/engine/README.md")).unwrap();
    folder.derive("");
    folder.builds("mine.rail");
    assert!(folder.read("out/title.json").contains("\"name\": \"Mine\""));
    assert!(folder.read("out/engine/README.md").contains("Mine"));
    assert_eq!(others.map(|path| folder.read(path)), ["mine"; 4]);
}

#[test]
fn a_foreign_or_edited_file_stops_the_build() {
    let folder = Folder::new();
    folder.write("out/engine/Cargo.toml", "mine");
    folder.refuses("1870", "Cargo.toml` is not railspec's");

    let folder = Folder::built();
    folder.write("out/engine/src/lib.rs", "mine");
    folder.derive("");
    folder.refuses("mine.rail", "lib.rs` has been changed since railspec wrote it");
}

#[test]
fn a_file_where_a_folder_belongs_stops_the_build() {
    for (path, why) in [("out", "cannot "), ("out/schemas", "not the kind of thing")] {
        let folder = Folder::new();
        folder.write(path, "mine");
        folder.refuses("1870", why);
    }
}

#[test]
fn a_former_output_is_removed_unless_it_was_edited() {
    let folder = Folder::built();
    for (path, text) in [("stale.json", "as written"), ("edited.json", "mine")] {
        folder.write(&format!("out/{path}"), text);
        folder.claim(path, "as written");
    }
    assert!(folder.builds("1870").contains("edited.json` is no longer an output"));
    assert!(!folder.path("out/stale.json").exists());
    assert_eq!(folder.read("out/edited.json"), "mine");
}

#[test]
fn a_damaged_manifest_is_not_trusted() {
    let folder = Folder::built();
    let sound = folder.read(MANIFEST);
    folder.write("outside.txt", "mine");
    for path in ["../outside.txt", folder.path("outside.txt").to_str().unwrap(), "./title.json"] {
        folder.write(MANIFEST, &sound);
        folder.claim(path, "mine");
        folder.refuses("1870", "is not as railspec wrote it");
    }
    folder.write(MANIFEST, "{");
    folder.refuses("1870", "is not as railspec wrote it");
}

#[cfg(unix)]
#[test]
fn links_inside_the_folder_are_not_followed() {
    use std::os::unix::fs::symlink;

    let folder = Folder::built();
    folder.write("elsewhere/file", "mine");
    symlink("../elsewhere", folder.path("out/link")).unwrap();
    folder.claim("link/file", "mine");
    folder.builds("1870");
    assert_eq!(folder.read("elsewhere/file"), "mine");

    fs::remove_dir_all(folder.path("out/schemas")).unwrap();
    symlink("../elsewhere", folder.path("out/schemas")).unwrap();
    folder.refuses("1870", "schemas` is a link");
}

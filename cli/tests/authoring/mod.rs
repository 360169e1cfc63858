//! The commands for writing a title, as they are called.

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

mod fmt;
mod lsp;
mod maker;
mod new;
mod tutorial;

/// A folder to work in.
struct Desk(TempDir);

impl Desk {
    fn with(files: &[(&str, &str)]) -> Desk {
        let desk = Desk(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| desk.write(name, text));
        desk
    }

    fn path(&self) -> &Path {
        self.0.path()
    }

    fn write(&self, name: &str, text: &str) {
        let path = self.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path().join(name)).unwrap()
    }

    /// The exit status, and all that is printed: standard error first.
    fn run(&self, arguments: &str) -> (i32, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_railspec"));
        let output = command.current_dir(self.path()).args(arguments.split(' ')).output().unwrap();
        (output.status.code().unwrap(), String::from_utf8([output.stderr, output.stdout].concat()).unwrap())
    }

    #[track_caller]
    fn succeeds(&self, arguments: &str) -> String {
        let (status, printed) = self.run(arguments);
        assert_eq!(status, 0, "railspec {arguments}\n{printed}");
        printed
    }
}

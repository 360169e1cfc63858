//! `railspec explain`

use railspec_compiler::Code;
use railspec_compiler::internal::bundled_text;

use crate::output::{Stop, print, print_lines};

pub(crate) fn run(word: Option<&str>) -> Result<(), Stop> {
    let Some(word) = word else {
        let line = |code: &Code| print(format_args!("{:<18} {:<8} {}", code.word(), code.severity(), code.meaning()));
        return Code::ALL.iter().try_for_each(line);
    };
    if let Some(text) = bundled_text(word).filter(|_| Code::named(word).is_none()) {
        return print_lines(text.trim_end());
    }
    let unknown = || Stop::BadCall(format!("no error or warning is called `{word}`: {}", Code::suggest(word)));
    print_lines(Code::named(word).ok_or_else(unknown)?.explanation())
}

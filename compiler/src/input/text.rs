//! From bytes to text, for every file and stream that railspec reads, and from text to what a terminal may be sent.

use std::io::{self, Read};
use std::path::Path;
use std::{fmt, fs};

use crate::limits;

/// Why there is no text.
#[derive(Debug)]
pub enum TextError {
    /// The bytes cannot be had, as when there is no such file.
    Io(io::Error),
    TooLarge,
    NotUnicode {
        line: usize,
    },
}

impl fmt::Display for TextError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            TextError::Io(error) => error.fmt(out),
            TextError::TooLarge => {
                write!(out, "it is larger than the {} MB that railspec reads", limits::FILE / 1_000_000)
            }
            TextError::NotUnicode { line } => write!(out, "line {line} is not Unicode text; save the file as UTF-8"),
        }
    }
}

impl std::error::Error for TextError {}

/// Bytes are UTF-8, or UTF-16 if their byte-order mark says so.
pub fn decode(bytes: &[u8]) -> Result<String, TextError> {
    match encoding_rs::UTF_8.decode(bytes) {
        (text, _, false) => Ok(text.into_owned()),
        (text, _, true) => {
            let line = text.lines().take_while(|line| !line.contains(char::REPLACEMENT_CHARACTER)).count() + 1;
            Err(TextError::NotUnicode { line })
        }
    }
}

/// The whole of a stream.
pub fn read_stream(stream: impl Read) -> Result<String, TextError> {
    let mut bytes = Vec::new();
    if stream.take(limits::FILE + 1).read_to_end(&mut bytes).map_err(TextError::Io)? as u64 > limits::FILE {
        return Err(TextError::TooLarge);
    }
    decode(&bytes)
}

/// The whole of a file.
pub fn read_text(path: &Path) -> Result<String, TextError> {
    read_stream(fs::File::open(path).map_err(TextError::Io)?)
}

/// Whether a terminal would obey a character, not show it: it is a control, ends the line, or reorders the text.
fn is_obeyed(c: char) -> bool {
    let reorders = matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let ends_line = matches!(c, '\u{2028}' | '\u{2029}');
    let is_control = c.is_control() && c != '\t';
    is_control || reorders || ends_line
}

/// A text as one line that a terminal only shows. The escapes are those of JSON, so a line of JSON keeps its meaning.
pub fn visible(text: impl fmt::Display) -> String {
    let mut shown = String::new();
    for c in text.to_string().chars() {
        match c {
            '\n' => shown += "\\n",
            _ if is_obeyed(c) => shown += &format!("\\u{:04x}", u32::from(c)),
            _ => shown.push(c),
        }
    }
    shown
}

/// The same for each line of a text.
pub fn visible_lines(text: impl fmt::Display) -> String {
    text.to_string().split('\n').map(visible).collect::<Vec<_>>().join("\n")
}

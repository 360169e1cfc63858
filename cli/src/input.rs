//! Reads lines of a stream, none of which may fill the memory.

use std::io::{self, BufRead, Read};

/// What is too long to be read is skipped, up to this many bytes. A longer one may have no end.
pub(crate) const MAX_SKIPPED: usize = 256 << 20;

pub(crate) enum Line {
    /// Without its line end.
    Whole(Vec<u8>),
    TooLong {
        /// Whether some of it is yet to be read.
        goes_on: bool,
    },
    End,
}

/// The next line, if it has at most `most` bytes.
pub(crate) fn line(input: &mut impl BufRead, most: usize) -> io::Result<Line> {
    let mut line = Vec::new();
    if input.take((most + "\r\n".len()) as u64).read_until(b'\n', &mut line)? == 0 {
        return Ok(Line::End);
    }
    let has_ended = line.pop_if(|last| *last == b'\n').is_some();
    line.pop_if(|last| *last == b'\r');
    Ok(if line.len() > most { Line::TooLong { goes_on: !has_ended } } else { Line::Whole(line) })
}

/// Skips the rest of a line. False if it is too long even for that.
pub(crate) fn skip_line(input: &mut impl BufRead) -> io::Result<bool> {
    Ok(input.take(MAX_SKIPPED as u64).skip_until(b'\n')? < MAX_SKIPPED)
}

pub(crate) fn too_long(what: &str, most: usize) -> io::Error {
    let size = if most >= 1 << 20 { format!("{} MiB", most >> 20) } else { format!("{} KiB", most >> 10) };
    io::Error::other(format!("{what} is longer than the {size} that railspec reads"))
}

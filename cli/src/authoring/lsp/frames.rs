//! The protocol's frames: a header that gives a length, a blank line, and that many bytes.

use std::io::{self, BufRead, Read, Write};

use railspec_engine::limits::CALL;
use serde_json::Value;

use crate::input::{self, Line, MAX_SKIPPED};

/// Bytes in a header.
const MAX_HEADER: usize = 8 << 10;

pub(super) enum Frame {
    Content(Vec<u8>),
    /// It is longer than a call can be.
    TooLong,
    /// Its header gives no length.
    Unmeasured,
}

/// Hands each frame to `take`, until that returns false or the input ends.
pub(super) fn read_all(mut input: impl BufRead, mut take: impl FnMut(Frame) -> bool) -> io::Result<()> {
    while let Some(header) = header(&mut input)? {
        let is_taken = match length(&header) {
            None => take(Frame::Unmeasured),
            Some(length) if length > CALL as u64 => {
                let is_taken = take(Frame::TooLong);
                if length > MAX_SKIPPED as u64 {
                    return Err(input::too_long("a message", CALL));
                }
                io::copy(&mut input.by_ref().take(length), &mut io::sink())?;
                is_taken
            }
            Some(length) => {
                let mut content = Vec::new();
                input.by_ref().take(length).read_to_end(&mut content)?;
                take(Frame::Content(content))
            }
        };
        if !is_taken {
            break;
        }
    }
    Ok(())
}

/// The lines up to a blank one, unless the input ends first.
fn header(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut header = Vec::new();
    loop {
        match input::line(input, MAX_HEADER.saturating_sub(header.len()))? {
            Line::End => return Ok(None),
            Line::TooLong { .. } => return Err(input::too_long("a header", MAX_HEADER)),
            Line::Whole(line) if !line.is_empty() => header.extend(line.into_iter().chain([b'\n'])),
            Line::Whole(_) if header.is_empty() => {}
            Line::Whole(_) => return Ok(Some(String::from_utf8_lossy(&header).into_owned())),
        }
    }
}

/// The field need not start its line, so that what is left of a frame with a wrong length spoils no other.
fn length(header: &str) -> Option<u64> {
    let header = header.to_ascii_lowercase();
    let (_, value) = header.rsplit_once("content-length:")?;
    value.lines().next()?.trim().parse().ok()
}

pub(super) fn write(message: &Value) -> io::Result<()> {
    let (content, mut output) = (message.to_string(), io::stdout().lock());
    write!(output, "Content-Length: {}\r\n\r\n{content}", content.len())?;
    output.flush()
}

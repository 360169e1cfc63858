//! `railspec play --json`: a call on each line of the input, and its answer on a line of the output.

use std::io::{self, BufRead};

use railspec_compiler::internal::decode;
use railspec_engine::frontend::{Playable, Session};
use railspec_engine::model::Title;

use crate::output::{Stop, print};

pub(super) fn serve<R: Playable>(title: &Title) -> Result<(), Stop> {
    let mut session = Session::<R>::new(title);
    for line in io::stdin().lock().split(b'\n') {
        let line = line.map_err(|error| Stop::Failed(format!("the input cannot be read: {error}")))?;
        match decode(&line).as_deref().map(str::trim) {
            Ok("") => {}
            Ok(call) => print(session.reply(call))?,
            Err(_) => print(r#"{"error":{"code":"bad_call","message":"This is not a call: it is not UTF-8 text."}}"#)?,
        }
    }
    Ok(())
}

//! `railspec play --json`: a call on each line of the input, and its answer on a line of the output.

use std::io;

use railspec_engine::frontend::Session;
use railspec_engine::limits::CALL;
use railspec_engine::model::Title;
use railspec_formats::hosted::Hosted;
use serde_json::json;

use crate::input::{self, Line};
use crate::output::{Stop, print};

pub(super) fn serve<R: Hosted>(title: &Title) -> Result<(), Stop> {
    let failed = |error| Stop::Failed(format!("the input cannot be read: {error}"));
    let (mut session, mut calls) = (Session::<R>::new(title), io::stdin().lock());
    loop {
        match input::line(&mut calls, CALL).map_err(failed)? {
            Line::End => return Ok(()),
            Line::Whole(line) => match str::from_utf8(&line).map(|text| text.trim_start_matches('\u{feff}').trim()) {
                Ok("") => {}
                Ok(call) => print(R::reply(&mut session, call))?,
                Err(_) => refuse("it is not UTF-8 text")?,
            },
            Line::TooLong { goes_on } => {
                refuse(&input::too_long("it", CALL).to_string())?;
                if goes_on && !input::skip_line(&mut calls).map_err(failed)? {
                    return Err(failed(input::too_long("a call", CALL)));
                }
            }
        }
    }
}

fn refuse(why: &str) -> Result<(), Stop> {
    print(json!({ "error": { "code": "bad_call", "message": format!("This is not a call: {why}.") } }))
}

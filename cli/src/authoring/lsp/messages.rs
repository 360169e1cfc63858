//! The messages of JSON-RPC.

use railspec_engine::limits::CALL;
use serde::Serialize;
use serde_json::{Value, json};

use super::convert::escape_uri;
use super::frames::Frame;
use crate::input::too_long;

pub(super) enum Message {
    Request {
        id: Value,
        method: String,
        params: Value,
    },
    Notification {
        method: String,
        params: Value,
    },
    /// The server asks nothing, so it has no use for one.
    Response,
    /// It is answered with an error, under its id if that can be told.
    Faulty {
        id: Value,
        failure: Failure,
    },
}

#[derive(Clone, Copy)]
pub(super) enum ErrorCode {
    ParseError = -32700,
    InvalidRequest = -32600,
    MethodNotFound = -32601,
    InvalidParams = -32602,
    InternalError = -32603,
    ServerNotInitialized = -32002,
}

pub(super) type Failure = (ErrorCode, String);

impl Message {
    pub(super) fn read(frame: Frame) -> Message {
        let unreadable = |why: &str| (ErrorCode::ParseError, format!("the message cannot be read: {why}"));
        let json = match frame {
            Frame::Content(bytes) => match str::from_utf8(&bytes) {
                Ok(text) => railspec_formats::json::parse(text).map_err(|why| unreadable(&why)),
                Err(_) => Err(unreadable("it is not UTF-8")),
            },
            Frame::Unmeasured => Err(unreadable("its header has no `Content-Length` with a number")),
            Frame::TooLong => Err((ErrorCode::InvalidRequest, too_long("a message", CALL).to_string())),
        };
        json.map_or_else(|failure| Message::Faulty { id: Value::Null, failure }, Message::of)
    }

    fn of(mut json: Value) -> Message {
        let mut take = |key: &str| json.get_mut(key).map(Value::take);
        let is_answer = take("result").or(take("error")).is_some();
        let mut params = take("params").unwrap_or_default();
        escape_uri(&mut params);
        let is_id = |id: &Value| id.is_number() || id.is_string();
        match (take("method"), take("id")) {
            (Some(Value::String(method)), None) => Message::Notification { method, params },
            (Some(Value::String(method)), Some(id)) if is_id(&id) => Message::Request { id, method, params },
            (None, _) if is_answer => Message::Response,
            (_, id) => {
                let why = "a request is an object with a `method`, and an `id` that is a number or a text";
                Message::Faulty { id: id.filter(is_id).into(), failure: (ErrorCode::InvalidRequest, why.into()) }
            }
        }
    }
}

pub(super) fn response(id: Value, outcome: Result<Value, Failure>) -> Value {
    match outcome {
        Ok(result) => json!({ "jsonrpc": "2.0", "id": id, "result": result }),
        Err((code, why)) => json!({ "jsonrpc": "2.0", "id": id, "error": { "code": code as i32, "message": why } }),
    }
}

pub(super) fn notification(method: &str, params: impl Serialize) -> Value {
    json!({ "jsonrpc": "2.0", "method": method, "params": params })
}

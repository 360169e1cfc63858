//! `railspec lsp`: the Language Server Protocol, over standard input and output.

mod answers;
mod convert;
mod frames;
mod messages;
mod reports;

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::mpsc;
use std::{io, thread};

use ls_types::notification::{self, Notification as _};
use ls_types::request::{self, Request as _};
use ls_types::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::output::Stop;
use convert::Files;
use messages::{ErrorCode, Failure, Message, response};
use reports::Reports;

#[derive(Default)]
struct Server {
    stage: Stage,
    /// The text of each file that is open in the editor.
    open: HashMap<PathBuf, String>,
    files: Files,
    reports: Reports,
    /// Whether a file has changed since the problems were last reported.
    is_stale: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Stage {
    #[default]
    Uninitialized,
    Serving,
    ShutDown,
}

/// Frames that have been read while the server is busy.
const MAX_WAITING: usize = 16;

pub(super) fn run() -> Result<(), Stop> {
    serve().map_err(|error| Stop::Failed(format!("the editor cannot be served: {error}")))
}

fn serve() -> io::Result<()> {
    let (sender, inbox) = mpsc::sync_channel(MAX_WAITING);
    thread::spawn(move || {
        if let Err(error) = frames::read_all(io::stdin().lock(), |frame| sender.send(Ok(frame)).is_ok()) {
            sender.send(Err(error)).ok();
        }
    });
    let mut server = Server::default();
    loop {
        // Keystrokes that have piled up are checked once.
        let waiting = inbox.try_recv().ok();
        if waiting.is_none() && server.is_stale && server.stage == Stage::Serving {
            for report in server.report() {
                frames::write(&messages::notification(notification::PublishDiagnostics::METHOD, report))?;
            }
        }
        let Some(frame) = waiting.or_else(|| inbox.recv().ok()) else { break };
        match Message::read(frame?) {
            Message::Request { id, method, params } => frames::write(&response(id, server.answer(&method, params)))?,
            Message::Faulty { id, failure } => frames::write(&response(id, Err(failure)))?,
            Message::Notification { method, .. } if method == notification::Exit::METHOD => break,
            Message::Notification { method, params } if server.stage == Stage::Serving => {
                server.hear(&method, params).unwrap_or_default();
            }
            Message::Notification { .. } | Message::Response => {}
        }
    }
    match server.stage {
        Stage::ShutDown => Ok(()),
        _ => Err(io::Error::other("it left without shutting the server down")),
    }
}

fn capabilities() -> ServerCapabilities {
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::FULL),
        save: Some(TextDocumentSyncSaveOptions::Supported(true)),
        ..Default::default()
    };
    ServerCapabilities {
        text_document_sync: Some(sync.into()),
        completion_provider: Some(CompletionOptions {
            trigger_characters: Some(vec![".".into()]),
            ..Default::default()
        }),
        hover_provider: Some(true.into()),
        definition_provider: Some(OneOf::Left(true)),
        document_symbol_provider: Some(OneOf::Left(true)),
        document_formatting_provider: Some(OneOf::Left(true)),
        code_action_provider: Some(true.into()),
        ..Default::default()
    }
}

impl Server {
    /// A notification that cannot be read has no answer, so it is passed over.
    fn hear(&mut self, method: &str, params: Value) -> serde_json::Result<()> {
        match method {
            notification::DidOpenTextDocument::METHOD => {
                let DidOpenTextDocumentParams { text_document } = serde_json::from_value(params)?;
                self.open.insert(self.files.remember(text_document.uri), text_document.text);
            }
            notification::DidChangeTextDocument::METHOD => {
                let DidChangeTextDocumentParams { text_document, content_changes } = serde_json::from_value(params)?;
                let text = self.open.entry(self.files.remember(text_document.uri)).or_default();
                for change in content_changes {
                    let whole = 0..text.len();
                    text.replace_range(change.range.map_or(whole, |range| convert::offsets(text, range)), &change.text);
                }
            }
            notification::DidCloseTextDocument::METHOD => {
                let DidCloseTextDocumentParams { text_document } = serde_json::from_value(params)?;
                self.open.remove(&convert::path(&text_document.uri));
            }
            notification::DidSaveTextDocument::METHOD | notification::DidChangeWatchedFiles::METHOD => {}
            _ => return Ok(()),
        }
        self.is_stale = true;
        Ok(())
    }

    fn answer(&mut self, method: &str, params: Value) -> Result<Value, Failure> {
        match (self.stage, method) {
            (Stage::Uninitialized, request::Initialize::METHOD) => {
                self.stage = Stage::Serving;
                let server_info = json!({ "name": "railspec", "version": env!("CARGO_PKG_VERSION") });
                Ok(json!({ "capabilities": capabilities(), "serverInfo": server_info }))
            }
            (Stage::Uninitialized, _) => Err((ErrorCode::ServerNotInitialized, "`initialize` comes first".into())),
            (Stage::ShutDown, _) => Err((ErrorCode::InvalidRequest, "the server has been shut down".into())),
            (_, request::Initialize::METHOD) => Err((ErrorCode::InvalidRequest, "`initialize` comes once".into())),
            (_, request::Shutdown::METHOD) => {
                self.stage = Stage::ShutDown;
                Ok(Value::Null)
            }
            (_, request::Completion::METHOD) => self.call(params, Server::completion),
            (_, request::HoverRequest::METHOD) => self.call(params, Server::hover),
            (_, request::GotoDefinition::METHOD) => self.call(params, Server::definition),
            (_, request::DocumentSymbolRequest::METHOD) => self.call(params, Server::symbols),
            (_, request::Formatting::METHOD) => self.call(params, Server::formatting),
            (_, request::CodeActionRequest::METHOD) => self.call(params, Server::fixes),
            _ => Err((ErrorCode::MethodNotFound, format!("railspec does not answer `{method}`"))),
        }
    }

    /// One request that fails should not end the author's session.
    fn call<P: DeserializeOwned, R: Serialize>(
        &mut self,
        params: Value,
        handle: fn(&mut Server, P) -> R,
    ) -> Result<Value, Failure> {
        let params = serde_json::from_value(params).map_err(|error| (ErrorCode::InvalidParams, error.to_string()))?;
        let result = catch_unwind(AssertUnwindSafe(|| json!(handle(self, params))));
        result.map_err(|_| (ErrorCode::InternalError, "railspec has failed; its log says where".into()))
    }
}

//! `railspec lsp`: the Language Server Protocol, over standard input and output.

mod answers;
mod convert;
mod reports;

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;

use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{self, Notification as _};
use lsp_types::request::{self, Request as _};
use lsp_types::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::output::Stop;
use convert::Files;
use reports::Reports;

#[derive(Default)]
struct Server {
    /// The text of each file that is open in the editor.
    open: HashMap<PathBuf, String>,
    files: Files,
    reports: Reports,
    /// Whether a file has changed since the problems were last reported.
    is_stale: bool,
}

pub(super) fn run() -> Result<(), Stop> {
    let failed = |error: &dyn std::fmt::Display| Stop::Failed(format!("the editor cannot be served: {error}"));
    let (connection, threads) = Connection::stdio();
    let (id, _) = connection.initialize_start().map_err(|error| failed(&error))?;
    let server_info = Some(ServerInfo { name: "railspec".into(), version: Some(env!("CARGO_PKG_VERSION").into()) });
    let greeting = serde_json::json!(InitializeResult { capabilities: capabilities(), server_info });
    connection.initialize_finish(id, greeting).map_err(|error| failed(&error))?;
    let mut server = Server::default();
    loop {
        // Keystrokes that have piled up are checked once.
        if server.is_stale && connection.receiver.is_empty() {
            for report in server.report() {
                let notice = Notification::new(notification::PublishDiagnostics::METHOD.into(), report);
                connection.sender.send(notice.into()).map_err(|error| failed(&error))?;
            }
        }
        match connection.receiver.recv().map_err(|_| failed(&"it left without shutting the server down"))? {
            Message::Request(request) if connection.handle_shutdown(&request).map_err(|error| failed(&error))? => break,
            Message::Request(request) => {
                connection.sender.send(server.answer(request).into()).map_err(|error| failed(&error))?
            }
            Message::Notification(notice) => server.hear(notice).unwrap_or_default(),
            Message::Response(_) => {}
        }
    }
    drop(connection);
    threads.join().map_err(|error| failed(&error))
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
    fn hear(&mut self, notice: Notification) -> serde_json::Result<()> {
        match notice.method.as_str() {
            notification::DidOpenTextDocument::METHOD => {
                let DidOpenTextDocumentParams { text_document } = serde_json::from_value(notice.params)?;
                self.open.insert(self.files.remember(text_document.uri), text_document.text);
            }
            notification::DidChangeTextDocument::METHOD => {
                let DidChangeTextDocumentParams { text_document, content_changes } =
                    serde_json::from_value(notice.params)?;
                let text = self.open.entry(self.files.remember(text_document.uri)).or_default();
                for change in content_changes {
                    let whole = 0..text.len();
                    text.replace_range(change.range.map_or(whole, |range| convert::offsets(text, range)), &change.text);
                }
            }
            notification::DidCloseTextDocument::METHOD => {
                let DidCloseTextDocumentParams { text_document } = serde_json::from_value(notice.params)?;
                self.open.remove(&convert::path(&text_document.uri));
            }
            notification::DidSaveTextDocument::METHOD | notification::DidChangeWatchedFiles::METHOD => {}
            _ => return Ok(()),
        }
        self.is_stale = true;
        Ok(())
    }

    fn answer(&mut self, Request { id, method, params }: Request) -> Response {
        let outcome = match method.as_str() {
            request::Completion::METHOD => self.call(params, Server::completion),
            request::HoverRequest::METHOD => self.call(params, Server::hover),
            request::GotoDefinition::METHOD => self.call(params, Server::definition),
            request::DocumentSymbolRequest::METHOD => self.call(params, Server::symbols),
            request::Formatting::METHOD => self.call(params, Server::formatting),
            request::CodeActionRequest::METHOD => self.call(params, Server::fixes),
            _ => Err((ErrorCode::MethodNotFound, format!("railspec does not answer `{method}`"))),
        };
        match outcome {
            Ok(result) => Response::new_ok(id, result),
            Err((code, message)) => Response::new_err(id, code as i32, message),
        }
    }

    /// One request that fails should not end the author's session.
    fn call<P: DeserializeOwned, R: Serialize>(
        &mut self,
        params: Value,
        handle: fn(&mut Server, P) -> R,
    ) -> Result<Value, (ErrorCode, String)> {
        let params = serde_json::from_value(params).map_err(|error| (ErrorCode::InvalidParams, error.to_string()))?;
        let result = catch_unwind(AssertUnwindSafe(|| serde_json::json!(handle(self, params))));
        result.map_err(|_| (ErrorCode::InternalError, "railspec has failed; its log says where".into()))
    }
}

//! The way in: the table's files, and the three addresses that its page posts to.
//!
//! A key comes in the header `Authorization`, and never in a cookie. So another site's page has none to borrow.

use std::convert::Infallible;
use std::io;
use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::Duration;

use governor::{DefaultKeyedRateLimiter, Quota};
use http_body_util::{BodyExt, Full, LengthLimitError, Limited};
use hyper::body::{Body, Bytes, Incoming};
use hyper::header::{self, HeaderMap, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, Response, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use railspec_engine::{Refusal, limits};
use railspec_formats::hosted::Asker;
use tokio::sync::{Semaphore, watch};
use tokio::time::{sleep, timeout};

use super::keys::Pass;
use super::orders::reply;

/// Connections at one time. Further ones wait.
const CONNECTIONS: usize = 900;
/// Requests of one link: in a second, and in a burst.
const RATE: (NonZeroU32, NonZeroU32) = (NonZeroU32::new(100).unwrap(), NonZeroU32::new(300).unwrap());
/// Bytes in the head of a request.
const HEAD: usize = 32 << 10;
/// How long the head of a request may take to come, and then its body.
const PATIENCE: Duration = Duration::from_secs(20);
/// How long a page is kept waiting for a change. Proxies give up on an answer after half a minute or so.
const LONGEST_WAIT: Duration = Duration::from_secs(25);
/// Requests that are worked on at one time.
const WORKERS: usize = 8;

/// The header with the version of the game that the page shows.
const SEEN: &str = "railspec-seen";

/// They are built from `web/`.
const FILES: [(&str, &str, &str); 3] = [
    ("/", "text/html; charset=utf-8", include_str!("table/index.html")),
    ("/main.js", "text/javascript; charset=utf-8", include_str!("table/main.js")),
    ("/style.css", "text/css; charset=utf-8", include_str!("table/style.css")),
];

const HEADERS: [(&str, &str); 5] = [
    (
        "content-security-policy",
        "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; base-uri 'none'; \
         form-action 'none'; frame-ancestors 'none'",
    ),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "same-origin"),
    ("cross-origin-resource-policy", "same-origin"),
    ("cache-control", "no-store"),
];

/// What is asked, with the text that came with it.
pub(super) enum Ask {
    Standing,
    Call(String),
    Order(String),
}

/// The version of a game or of the list of games, as it changes.
pub(super) struct Versions {
    pub(super) run: String,
    pub(super) changes: watch::Receiver<u64>,
}

impl Versions {
    pub(super) fn now(&self) -> String {
        format!("{}-{}", self.run, *self.changes.borrow())
    }
}

/// The games, whatever their family.
pub(super) trait Backend: Send + Sync {
    fn admit(&self, token: &str) -> Option<Pass>;

    fn versions(&self, pass: &Pass) -> Option<Versions>;

    /// A move is refused if the version that its maker has `seen` is not the latest.
    fn answer(&self, pass: &Pass, ask: Ask, seen: Option<&str>) -> String;
}

struct Gate {
    backend: Arc<dyn Backend>,
    /// By token. Only those that have been admitted are counted, so strangers cannot make it grow.
    rate: DefaultKeyedRateLimiter<String>,
}

/// Why a request is turned away.
type Rebuff = (StatusCode, &'static str, String);

fn rebuff(status: StatusCode, code: &'static str, message: impl Into<String>) -> Rebuff {
    (status, code, message.into())
}

/// It returns only if it cannot begin.
pub(super) fn serve(listener: std::net::TcpListener, backend: Arc<dyn Backend>) -> io::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().max_blocking_threads(WORKERS).build()?;
    let gate =
        Arc::new(Gate { backend, rate: DefaultKeyedRateLimiter::keyed(Quota::per_second(RATE.0).allow_burst(RATE.1)) });
    let room = Arc::new(Semaphore::new(CONNECTIONS));
    listener.set_nonblocking(true)?;
    runtime.block_on(async {
        let listener = tokio::net::TcpListener::from_std(listener)?;
        loop {
            let place = room.clone().acquire_owned().await.map_err(io::Error::other)?;
            let Ok((stream, _)) = listener.accept().await else {
                // The process may be out of files for the moment.
                sleep(Duration::from_millis(50)).await;
                continue;
            };
            stream.set_nodelay(true).ok();
            let gate = gate.clone();
            tokio::spawn(async move {
                let service = service_fn(|request| async { Ok::<_, Infallible>(gate.respond(request).await) });
                let mut server = http1::Builder::new();
                server.timer(TokioTimer::new()).header_read_timeout(PATIENCE).max_buf_size(HEAD);
                // A connection that breaks is its client's affair.
                server.serve_connection(TokioIo::new(stream), service).await.ok();
                drop(place);
            });
        }
    })
}

impl Gate {
    async fn respond(&self, request: Request<Incoming>) -> Response<Full<Bytes>> {
        const JSON: &str = "application/json";
        let is_a_get = matches!(*request.method(), Method::GET | Method::HEAD);
        let file = FILES.iter().find(|file| is_a_get && file.0 == request.uri().path());
        let (status, kind, body) = match file {
            Some(&(_, kind, text)) => (StatusCode::OK, kind, Bytes::from(text)),
            None => match self.answer(request).await {
                Ok(answer) => (StatusCode::OK, JSON, answer.into()),
                Err((status, code, message)) => (status, JSON, reply(Err(Refusal::new(code, message))).into()),
            },
        };
        let mut response = Response::new(Full::new(body));
        *response.status_mut() = status;
        for (name, value) in HEADERS.into_iter().chain([("content-type", kind)]) {
            response.headers_mut().insert(name, HeaderValue::from_static(value));
        }
        response
    }

    async fn answer(&self, request: Request<Incoming>) -> Result<String, Rebuff> {
        let (head, body) = request.into_parts();
        let with_text: fn(String) -> Ask = match (&head.method, head.uri.path()) {
            (&Method::POST, "/standing") => |_| Ask::Standing,
            (&Method::POST, "/call") => Ask::Call,
            (&Method::POST, "/order") => Ask::Order,
            _ => return Err(rebuff(StatusCode::NOT_FOUND, "not_found", "There is nothing at this address.")),
        };
        if is_from_another_site(&head.headers) {
            return Err(rebuff(StatusCode::FORBIDDEN, "other_site", "Another site's page cannot use the table."));
        }
        let token = text_of(&head.headers, header::AUTHORIZATION.as_str()).and_then(|it| it.strip_prefix("Bearer "));
        let (token, seen) = (token.unwrap_or_default(), text_of(&head.headers, SEEN).map(String::from));
        let pass = self.admit(token)?;
        if self.rate.check_key(&token.to_owned()).is_err() {
            let message = format!("One link may make {} requests in a second.", RATE.0);
            return Err(rebuff(StatusCode::TOO_MANY_REQUESTS, "too_fast", message));
        }
        let ask =
            with_text(read(body, if pass.asker == Asker::Host { limits::CALL } else { limits::CALL_FROM_SEAT }).await?);
        let versions = matches!(ask, Ask::Standing).then(|| self.backend.versions(&pass)).flatten();
        if let Some(mut versions) = versions.filter(|versions| Some(versions.now()) == seen) {
            timeout(LONGEST_WAIT, versions.changes.changed()).await.ok();
        }
        // The link may have been withdrawn in the meantime.
        let (pass, backend) = (self.admit(token)?, self.backend.clone());
        let answered = tokio::task::spawn_blocking(move || backend.answer(&pass, ask, seen.as_deref())).await;
        answered.map_err(|_| rebuff(StatusCode::INTERNAL_SERVER_ERROR, "failed", "The server could not answer."))
    }

    fn admit(&self, token: &str) -> Result<Pass, Rebuff> {
        let message = "This link is not whole, or no longer works. Ask the host for yours.";
        self.backend.admit(token).ok_or_else(|| rebuff(StatusCode::UNAUTHORIZED, "bad_link", message))
    }
}

fn text_of<'h>(headers: &'h HeaderMap, name: &str) -> Option<&'h str> {
    headers.get(name)?.to_str().ok()
}

/// Browsers say where a request comes from. One that does not say so in as many words still gives its origin.
fn is_from_another_site(headers: &HeaderMap) -> bool {
    match (text_of(headers, "sec-fetch-site"), text_of(headers, "origin")) {
        (Some(site), _) => site != "same-origin",
        (None, Some(origin)) => origin.split_once("://").map(|(_, host)| host) != text_of(headers, "host"),
        (None, None) => false,
    }
}

async fn read(body: Incoming, most: usize) -> Result<String, Rebuff> {
    let too_large =
        || rebuff(StatusCode::PAYLOAD_TOO_LARGE, "too_large", format!("A request may have {} KiB.", most >> 10));
    let unreadable = || rebuff(StatusCode::BAD_REQUEST, "bad_call", "The request did not come whole, as UTF-8 text.");
    if body.size_hint().lower() > most as u64 {
        return Err(too_large());
    }
    let collected = timeout(PATIENCE, Limited::new(body, most).collect()).await.map_err(|_| unreadable())?;
    let bytes = collected.map_err(|error| if error.is::<LengthLimitError>() { too_large() } else { unreadable() })?;
    String::from_utf8(bytes.to_bytes().into()).map_err(|_| unreadable())
}

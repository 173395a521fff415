//! The routes: the page's files, and the socket that it talks through.

use super::hub::SocketEvent;
use super::{listener::Gate, socket};
use crate::message::MESSAGE_BYTES;
use axum::extract::{Request, State, WebSocketUpgrade};
use axum::http::{HeaderMap, HeaderValue, StatusCode, Uri, header, uri::Authority};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::{Router, routing::get};

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, mpsc::Sender};
use std::{io, net::IpAddr, net::TcpListener};

/// Gives the page's file with a name.
pub type Page = fn(&str) -> Option<&'static [u8]>;

struct ServerState {
    events: Sender<SocketEvent>,
    names: Vec<String>,
    page: Page,
    connections: AtomicU64,
}

pub fn run(listener: TcpListener, events: Sender<SocketEvent>, names: Vec<String>, page: Page) -> io::Result<()> {
    let shared = Arc::new(ServerState { events, names, page, connections: AtomicU64::new(0) });
    let routes = Router::new()
        .route("/socket", get(upgrade))
        .fallback(get(file))
        .layer(middleware::from_fn_with_state(shared.clone(), guard))
        .with_state(shared);
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(async { axum::serve(Gate::new(listener)?, routes).await })
}

async fn file(State(shared): State<Arc<ServerState>>, uri: Uri) -> Response {
    let wanted = uri.path().strip_prefix('/').filter(|name| !name.is_empty()).unwrap_or("index.html");
    let Some(file) = (shared.page)(wanted) else {
        return (StatusCode::NOT_FOUND, "Nothing is here. The game is at /.\n").into_response();
    };
    let kind = match wanted.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    ([(header::CONTENT_TYPE, kind)], file).into_response()
}

async fn upgrade(State(shared): State<Arc<ServerState>>, upgrade: WebSocketUpgrade) -> Response {
    let (id, events) = (shared.connections.fetch_add(1, Ordering::Relaxed), shared.events.clone());
    let upgrade = upgrade.read_buffer_size(MESSAGE_BYTES).max_frame_size(MESSAGE_BYTES).max_message_size(MESSAGE_BYTES);
    upgrade.on_upgrade(move |stream| socket::serve(stream, id, events))
}

/// Turns other sites away, and keeps the page from loading or running anything but its own files.
async fn guard(State(shared): State<Arc<ServerState>>, request: Request, next: Next) -> Response {
    let Some(host) = own_host(request.headers(), &shared.names) else {
        let advice = "Refused: this request is from another site, or for a host name not given with --allow-host.\n";
        return (StatusCode::FORBIDDEN, advice).into_response();
    };
    // Some browsers do not take 'self' to cover sockets.
    let policy = format!(
        "default-src 'self'; connect-src 'self' ws://{host} wss://{host}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    );
    let mut response = next.run(request).await;
    let headers = response.headers_mut();
    headers.extend(HeaderValue::try_from(policy).ok().map(|policy| (header::CONTENT_SECURITY_POLICY, policy)));
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    headers.insert(header::REFERRER_POLICY, HeaderValue::from_static("same-origin"));
    headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-cache"));
    response
}

/// The request's host, if it is ours and any origin is the same. A stranger's name that points here is not ours.
fn own_host(headers: &HeaderMap, names: &[String]) -> Option<Authority> {
    let host: Authority = headers.get(header::HOST)?.to_str().ok()?.parse().ok()?;
    let name = host.host().trim_matches(['[', ']']);
    let mut known = names.iter().map(String::as_str).chain(["localhost"]);
    let is_ours = name.parse::<IpAddr>().is_ok() || known.any(|known| known.eq_ignore_ascii_case(name));
    let is_same = |origin: &HeaderValue| {
        ["http", "https"]
            .iter()
            .any(|scheme| origin.as_bytes().eq_ignore_ascii_case(format!("{scheme}://{host}").as_bytes()))
    };
    (is_ours && headers.get_all(header::ORIGIN).iter().all(is_same)).then_some(host)
}

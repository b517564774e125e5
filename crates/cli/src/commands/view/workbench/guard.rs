//! Keeps other web pages away from the workbench. They run in the same browser, so they can reach
//! 127.0.0.1, by that name or by one of their own that they point there.

use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

const LOCAL_NAMES: [&str; 2] = ["127.0.0.1", "localhost"];

pub(super) async fn guard(request: Request, next: Next) -> Response {
    let headers = request.headers();
    let mut response = if !names_this_machine(headers) {
        (StatusCode::FORBIDDEN, "the workbench answers only as 127.0.0.1 or localhost")
            .into_response()
    } else if request.uri().path() != "/" && is_from_another_site(headers) {
        // A link to the page itself may come from anywhere.
        (StatusCode::FORBIDDEN, "the workbench answers only its own page").into_response()
    } else {
        next.run(request).await
    };
    response.headers_mut().extend([
        (header::CACHE_CONTROL, HeaderValue::from_static("no-store")),
        (header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff")),
        (header::X_FRAME_OPTIONS, HeaderValue::from_static("DENY")),
    ]);
    response
}

/// Lets a request write only if the browser says that it is from the page that this host served.
pub(super) async fn guard_writing(
    State(has_overlay): State<bool>,
    request: Request,
    next: Next,
) -> Response {
    let refusal = if !is_from_own_origin(request.headers()) {
        "only the workbench's own page can edit"
    } else if !has_overlay {
        "edits are written to an overlay: start the workbench with --overlay DIR"
    } else {
        return next.run(request).await;
    };
    (StatusCode::FORBIDDEN, refusal).into_response()
}

/// Any port will do, since the user may have forwarded ours to another.
fn names_this_machine(headers: &HeaderMap) -> bool {
    let is_local = |host: &HeaderValue| {
        Authority::try_from(host.as_bytes()).is_ok_and(|host| {
            !host.as_str().contains('@')
                && LOCAL_NAMES.iter().any(|name| host.host().eq_ignore_ascii_case(name))
        })
    };
    headers.contains_key(header::HOST) && headers.get_all(header::HOST).iter().all(is_local)
}

fn is_from_own_origin(headers: &HeaderMap) -> bool {
    let value = |name| headers.get(name).map(HeaderValue::as_bytes);
    let origin = value(header::ORIGIN).and_then(|origin| origin.strip_prefix(b"http://"));
    origin.is_some() && origin == value(header::HOST)
}

fn is_from_another_site(headers: &HeaderMap) -> bool {
    headers.get("sec-fetch-site").is_some_and(|site| site != "same-origin" && site != "none")
}

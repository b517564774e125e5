//! Keeps other web pages away from the workbench. They run in the same browser, so they can reach
//! 127.0.0.1, by that name or by one of their own that they point there.

use axum::extract::Request;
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

fn is_from_another_site(headers: &HeaderMap) -> bool {
    headers.get("sec-fetch-site").is_some_and(|site| site != "same-origin" && site != "none")
}

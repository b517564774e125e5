//! What the page can ask. A request gives ids, names and a script's text, and never a path.

use std::sync::Arc;
use std::time::Duration;

use acanim_dat_schema::{DataId, SetupId};
use anyhow::Result;
use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Form, Request, State};
use axum::http::{StatusCode, header};
use axum::middleware::Next;
use axum::response::{Html, IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, RequestExt, Router, middleware};
use serde::{Deserialize, Serialize};
use tokio::sync::Semaphore;
use tokio::time::timeout;

use super::catalogue::Catalogue;
use super::editing;
use super::guard::{guard, guard_writing};
use super::live::Live;
use super::selection::{MAX_SCRIPT_BYTES, Selection};
use crate::commands::replay::Replay;
use crate::commands::view::wardrobe::clothes_for;

/// Room for the longest script with every byte escaped, and the rest of a selection.
const MAX_BODY_BYTES: usize = 4 * MAX_SCRIPT_BYTES;
/// Further requests wait their turn, which bounds the memory in use.
const MAX_AT_WORK: usize = 3;
/// Each of those holds its body, so a request beyond this many is turned away. A browser has at
/// most six open.
const MAX_OPEN: usize = 64;
/// A request whose body hasn't all come by then gives up its place.
const BODY_TIME: Duration = Duration::from_secs(10);
/// The page takes a longer silence than this for a program that has stopped.
const STATUS_TIME: Duration = Duration::from_secs(1);

struct Server {
    live: Live,
    replay: Replay,
    turns: Arc<Semaphore>,
}

type Shared = State<Arc<Server>>;

pub(super) fn router(live: Live, replay: Replay, page: String) -> Router {
    let has_overlay = live.current().catalogue.source.overlay_folder().is_some();
    let server = Server { live, replay, turns: Arc::new(Semaphore::new(MAX_AT_WORK)) };
    Router::new()
        .route("/", get(Html(Bytes::from(page))))
        .route("/api/status", get(status))
        .route("/api/records", get(records))
        .route("/api/hooks", get(hooks))
        .route("/api/record", get(record))
        .route("/api/tables", get(tables))
        .route("/api/clothes", get(clothes))
        .route("/api/object", get(object))
        .route("/api/showing", get(showing).post(showing))
        .route(
            "/api/edit",
            post(edit).layer(middleware::from_fn_with_state(has_overlay, guard_writing)),
        )
        .layer(middleware::from_fn_with_state(Arc::new(Semaphore::new(MAX_OPEN)), admit))
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
        .layer(middleware::from_fn(guard))
        .with_state(Arc::new(server))
}

async fn admit(State(places): State<Arc<Semaphore>>, request: Request, next: Next) -> Response {
    let Ok(_place) = places.try_acquire() else {
        let message = format!("the workbench already has {MAX_OPEN} requests to answer");
        return (StatusCode::SERVICE_UNAVAILABLE, message).into_response();
    };
    let (head, body) = request.into_parts();
    match timeout(BODY_TIME, Request::from_parts(head.clone(), body).extract::<Bytes, _>()).await {
        Ok(Ok(body)) => next.run(Request::from_parts(head, body.into())).await,
        Ok(Err(refusal)) => refusal.into_response(),
        Err(_) => (StatusCode::REQUEST_TIMEOUT, "the request didn't all come").into_response(),
    }
}

/// Whether the files have changed or are broken, or `null` while they are still being read. It
/// waits for no turn.
async fn status(State(server): Shared) -> Response {
    let answer = timeout(STATUS_TIME, as_json(move || Ok(server.live.current().status)));
    answer.await.unwrap_or_else(|_| Json(()).into_response())
}

async fn hooks(server: Shared) -> Response {
    in_turn(server, Catalogue::hooks).await
}

async fn records(server: Shared) -> Response {
    let replay = server.replay.name();
    in_turn(server, |catalogue| catalogue.records(replay)).await
}

#[derive(Deserialize)]
struct RecordQuery {
    id: DataId,
}

async fn record(server: Shared, Form(query): Form<RecordQuery>) -> Response {
    in_turn(server, move |catalogue| catalogue.record_text(query.id)).await
}

#[derive(Deserialize)]
struct SetupQuery {
    setup: SetupId,
}

async fn tables(server: Shared, Form(query): Form<SetupQuery>) -> Response {
    in_turn(server, move |catalogue| catalogue.tables_for(query.setup)).await
}

async fn clothes(server: Shared, Form(query): Form<SetupQuery>) -> Response {
    in_turn(server, move |catalogue| clothes_for(&catalogue.source, query.setup)).await
}

#[derive(Deserialize)]
struct ObjectQuery {
    /// A table or an animation.
    id: DataId,
    /// The object that is shown now.
    shown: Option<DataId>,
}

async fn object(server: Shared, Form(query): Form<ObjectQuery>) -> Response {
    in_turn(server, move |catalogue| catalogue.object_for(query.id, query.shown)).await
}

async fn showing(server: Shared, Form(selection): Form<Selection>) -> Response {
    let shared = server.0.clone();
    in_turn(server, move |catalogue| selection.show(catalogue, &shared.replay)).await
}

async fn edit(State(server): Shared, Json(request): Json<editing::Request>) -> Response {
    as_json(move || server.live.edit(request)).await
}

/// Answers from the records as they are now. A request that is given up while it waits costs
/// nothing.
async fn in_turn<T: Serialize>(
    State(server): Shared,
    work: impl FnOnce(&Catalogue) -> Result<T> + Send + 'static,
) -> Response {
    let turn = server.turns.clone().acquire_owned().await;
    as_json(move || {
        let _turn = turn?;
        work(&server.live.current().catalogue)
    })
    .await
}

/// Does the work on a thread of its own. An error comes back as its message.
async fn as_json<T: Serialize>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Response {
    let json = move || anyhow::Ok(serde_json::to_vec(&work()?)?);
    match tokio::task::spawn_blocking(json).await {
        Ok(Ok(json)) => ([(header::CONTENT_TYPE, "application/json")], json).into_response(),
        Ok(Err(error)) => (StatusCode::UNPROCESSABLE_ENTITY, format!("{error:#}")).into_response(),
        Err(error) => (StatusCode::INTERNAL_SERVER_ERROR, error.to_string()).into_response(),
    }
}

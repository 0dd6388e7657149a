//! The routes, which `openapi.json` describes.

use std::sync::Arc;
use std::time::Instant;

use axum::body::{Bytes, to_bytes};
use axum::extract::{self, DefaultBodyLimit, MatchedPath, Path, Query, State};
use axum::http::StatusCode;
use axum::http::header::{AUTHORIZATION, CONTENT_TYPE, WWW_AUTHENTICATE};
use axum::middleware::{Next, from_fn_with_state, map_response};
use axum::response::{IntoResponse, Response};
use axum::routing::{delete, get, post, put};
use axum::{Json, Router};
use serde::Deserialize;
use serde_json::json;

use super::problem::Problem;
use super::state::Service;
use crate::file::MAX_SAMPLE_BYTES;
use crate::guard::{Action, Answer, Request};
use crate::matcher::Policy;

const OPENAPI: &str = include_str!("openapi.json");
const OPENMETRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

type Shared = State<Arc<Service>>;
type Reply = Result<Json<Answer>, Problem>;

pub(super) fn router(service: Arc<Service>) -> Router {
    Router::new()
        .route("/accounts/{account}", put(agree).delete(withdraw).get(describe))
        .route("/accounts/{account}/status", get(status))
        .route("/accounts/{account}/setups/{id}", delete(revoke))
        .route("/accounts/{account}/observe", post(observe))
        .route("/accounts/{account}/check", post(check))
        .route("/accounts/{account}/proven", post(proven))
        .route("/calibrate", post(async |State(it): Shared| it.calibrate().await.map(Json)))
        .route("/report", get(async |State(it): Shared| it.report().await.map(Json)))
        .route("/metrics", get(metrics))
        .route("/openapi.json", get(([(CONTENT_TYPE, "application/json")], OPENAPI)))
        .fallback(StatusCode::NOT_FOUND)
        .layer(DefaultBodyLimit::max(MAX_SAMPLE_BYTES))
        .layer(from_fn_with_state(service.clone(), authorise))
        // A layer covers only the routes above it.
        .route("/health", get(health))
        .layer(map_response(as_json))
        .layer(from_fn_with_state(service.clone(), measure))
        .with_state(service)
}

async fn authorise(State(service): Shared, request: extract::Request, next: Next) -> Response {
    let header = request.headers().get(AUTHORIZATION).and_then(|it| it.to_str().ok());
    match header.and_then(|it| it.split_once(' ')) {
        Some((scheme, token))
            if scheme.eq_ignore_ascii_case("bearer") && service.is_token(token) =>
        {
            next.run(request).await
        }
        _ => {
            let advice = "send `Authorization: Bearer` with the value of CURSORPRINT_TOKEN";
            let problem = Problem(StatusCode::UNAUTHORIZED, advice.into());
            ([(WWW_AUTHENTICATE, "Bearer")], problem).into_response()
        }
    }
}

async fn measure(State(service): Shared, request: extract::Request, next: Next) -> Response {
    let route = request.extensions().get::<MatchedPath>().map_or("other", MatchedPath::as_str);
    let (route, start) = (route.to_owned(), Instant::now());
    let response = next.run(request).await;
    service.metrics.note_request(route, response.status().as_u16(), start.elapsed());
    response
}

/// The library's own refusals are plain text, or empty.
async fn as_json(response: Response) -> Response {
    let is_json = response.headers().get(CONTENT_TYPE).is_some_and(|it| it == "application/json");
    let status = response.status();
    if status.is_success() || is_json {
        return response;
    }
    let text = to_bytes(response.into_body(), MAX_SAMPLE_BYTES).await.unwrap_or_default();
    let text =
        if text.is_empty() { status.to_string() } else { String::from_utf8_lossy(&text).into() };
    Problem(status, text).into_response()
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Observing {
    sign_in: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Acting {
    sign_in: String,
    action: String,
    against: Option<String>,
}

async fn agree(State(service): Shared, Path(account): Path<String>, body: Bytes) -> Reply {
    let request = Request::agree(Some(&body[..]).filter(|it| !it.is_empty()))?;
    service.call(&account, &request).await.map(Json)
}

async fn withdraw(State(service): Shared, Path(account): Path<String>) -> Reply {
    service.call(&account, &Request::WITHDRAW).await.map(Json)
}

async fn describe(
    State(service): Shared,
    Path(account): Path<String>,
) -> Result<impl IntoResponse, Problem> {
    let setups = service.call(&account, &Request::SETUPS).await?;
    let checks = service.call(&account, &Request::CHECKS).await?;
    Ok(Json(std::collections::BTreeMap::from([("setups", setups), ("checks", checks)])))
}

async fn status(State(service): Shared, Path(account): Path<String>) -> Reply {
    service.call(&account, &Request::STATUS).await.map(Json)
}

async fn revoke(State(service): Shared, Path((account, id)): Path<(String, String)>) -> Reply {
    service.call(&account, &Request::revoke(&id)).await.map(Json)
}

async fn observe(
    State(service): Shared,
    Path(account): Path<String>,
    Query(query): Query<Observing>,
    body: Bytes,
) -> Reply {
    service.call(&account, &Request::observe(&query.sign_in, &body)?).await.map(Json)
}

async fn check(
    State(service): Shared,
    Path(account): Path<String>,
    Query(query): Query<Acting>,
    body: Bytes,
) -> Reply {
    let against = Policy::new(query.against.as_deref().filter(|it| !it.is_empty()), None)?.against;
    let request = Request::check(Action::new(&query.sign_in, &query.action)?, &body, against);
    service.call(&account, &request).await.map(Json)
}

async fn proven(
    State(service): Shared,
    Path(account): Path<String>,
    Query(query): Query<Acting>,
    body: Bytes,
) -> Reply {
    let request = Request::proven(Action::new(&query.sign_in, &query.action)?, &body);
    service.call(&account, &request).await.map(Json)
}

async fn metrics(State(service): Shared) -> Result<impl IntoResponse, Problem> {
    Ok(([(CONTENT_TYPE, OPENMETRICS)], service.metrics.text().map_err(Problem::unavailable)?))
}

/// Anybody may ask, so the cause of a failure goes only to the log.
async fn health(State(service): Shared) -> Result<impl IntoResponse, StatusCode> {
    service.check_health().await.map_err(|problem| problem.0)?;
    Ok(Json(json!({ "ok": true })))
}

//! The wasm side of the server's `Guard` class.

use std::sync::Arc;

use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;

use super::convert::{js_error, to_js};
use super::verifier::make_room;
use crate::file::MAX_SAMPLE_BYTES;
use crate::guard::relay::{self, Reply, Step, Task};
use crate::guard::{Action, BadCall, Guard, Request, Settings};
use crate::matcher::{Matcher, Policy};

/// What calibrating takes for each account that it reads, and at most.
const ACCOUNT_BYTES: usize = 48 << 10;
const MOST_ROOM: usize = 96 << 20;

/// A guard without its store.
#[wasm_bindgen]
pub struct Warden(Arc<Guard>);

/// Enough of some bytes to read them, or to see that they are too many: wasm's memory never shrinks.
fn bounded(bytes: &Uint8Array) -> Vec<u8> {
    bytes.subarray(0, MAX_SAMPLE_BYTES as u32 + 1).to_vec()
}

/// A call that is under way.
#[wasm_bindgen]
pub struct Call(relay::Call);

#[wasm_bindgen]
impl Call {
    /// Takes the store's reply to the last step. Gives the next call of the store, with its
    /// arguments, or `["done", answer]`.
    pub fn step(
        &mut self,
        value: Option<Vec<u8>>,
        is_won: bool,
        keys: Vec<String>,
        now: f64,
    ) -> Result<Array, JsValue> {
        make_room(keys.len().saturating_mul(ACCOUNT_BYTES).min(MOST_ROOM));
        let bytes = |it: Option<Vec<u8>>| it.as_deref().map(Uint8Array::from).into();
        Ok(match self.0.step(Reply { value, is_won, keys }, now as i64).map_err(js_error)? {
            Step::Get(key) => Array::of2(&"get".into(), &key.into()),
            Step::Swap(key, expected, value) => {
                Array::of4(&"swap".into(), &key.into(), &bytes(expected), &bytes(value))
            }
            Step::Keys => Array::of1(&"keys".into()),
            Step::Done(output) => Array::of2(&"done".into(), &to_js(&output)?),
        })
    }
}

impl Warden {
    fn start(&self, task: Task) -> Call {
        Call(relay::Call::new(self.0.clone(), task))
    }

    fn call(&self, account: String, request: Result<Request, BadCall>) -> Result<Call, JsValue> {
        Ok(self.start(Task::Request(account, request.map_err(js_error)?)))
    }
}

#[wasm_bindgen]
#[allow(missing_docs, reason = "each is the call of the same name in guard.ts")]
impl Warden {
    #[wasm_bindgen(constructor)]
    pub fn new(
        model: &[u8],
        shadow: bool,
        false_accept: Option<f32>,
        same_computer: bool,
    ) -> Result<Self, JsValue> {
        let false_accept = Policy::new(None, false_accept).map_err(js_error)?.false_accept;
        let settings = Settings { shadow, false_accept, same_computer };
        Ok(Self(Guard::new(Matcher::from_bytes(model).map_err(js_error)?, settings).into()))
    }

    pub fn open(&self) -> Call {
        self.start(Task::Open)
    }

    pub fn agree(&self, account: String, template: Option<Uint8Array>) -> Result<Call, JsValue> {
        self.call(account, Request::agree(template.as_ref().map(bounded).as_deref()))
    }

    pub fn observe(
        &self,
        account: String,
        sign_in: &str,
        sample: &Uint8Array,
    ) -> Result<Call, JsValue> {
        self.call(account, Request::observe(sign_in, &bounded(sample)))
    }

    pub fn check(
        &self,
        account: String,
        sign_in: &str,
        action: &str,
        sample: &Uint8Array,
        against: Option<String>,
    ) -> Result<Call, JsValue> {
        let against = Policy::new(against.as_deref(), None).map_err(js_error)?.against;
        let check = |action| Request::check(action, &bounded(sample), against);
        self.call(account, Action::new(sign_in, action).map(check))
    }

    pub fn proven(
        &self,
        account: String,
        sign_in: &str,
        action: &str,
        sample: &Uint8Array,
    ) -> Result<Call, JsValue> {
        let proven = |action| Request::proven(action, &bounded(sample));
        self.call(account, Action::new(sign_in, action).map(proven))
    }

    pub fn setups(&self, account: String) -> Result<Call, JsValue> {
        self.call(account, Ok(Request::SETUPS))
    }

    pub fn checks(&self, account: String) -> Result<Call, JsValue> {
        self.call(account, Ok(Request::CHECKS))
    }

    pub fn status(&self, account: String) -> Result<Call, JsValue> {
        self.call(account, Ok(Request::STATUS))
    }

    pub fn revoke(&self, account: String, id: &str) -> Result<Call, JsValue> {
        self.call(account, Ok(Request::revoke(id)))
    }

    pub fn withdraw(&self, account: String) -> Result<Call, JsValue> {
        self.call(account, Ok(Request::WITHDRAW))
    }

    pub fn calibrate(&self) -> Call {
        self.start(Task::Calibrate)
    }

    pub fn report(&self) -> Call {
        self.start(Task::Report)
    }
}

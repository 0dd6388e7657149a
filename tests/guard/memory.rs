//! A store in memory, with a clock that the test sets.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::pin::pin;
use std::task::{Context, Poll, Waker};

use cursorprint::guard::Store;

pub const DAY_MS: i64 = 86_400_000;

type Values = BTreeMap<String, Vec<u8>>;

/// What another server does just before a swap. An error fails that swap.
pub type Meddler = Box<dyn FnOnce(&Memory) -> Result<(), &'static str>>;

#[derive(Default)]
pub struct Memory {
    pub values: RefCell<Values>,
    pub now_ms: Cell<i64>,
    pub before_next_swap: Cell<Option<Meddler>>,
}

impl Store for Memory {
    type Error = &'static str;

    async fn get(&self, key: &str) -> Result<Option<Vec<u8>>, Self::Error> {
        Ok(self.values.borrow().get(key).cloned())
    }

    async fn swap(
        &self,
        key: &str,
        expected: Option<&[u8]>,
        value: Option<&[u8]>,
    ) -> Result<bool, Self::Error> {
        self.before_next_swap.take().map_or(Ok(()), |meddle| meddle(self))?;
        let mut values = self.values.borrow_mut();
        let is_won = values.get(key).map(Vec::as_slice) == expected;
        match value {
            _ if !is_won => {}
            Some(value) => _ = values.insert(key.into(), value.into()),
            None => _ = values.remove(key),
        }
        Ok(is_won)
    }

    async fn keys(&self) -> Result<Vec<String>, Self::Error> {
        Ok(self.values.borrow().keys().cloned().collect())
    }

    fn now_ms(&self) -> Result<i64, Self::Error> {
        Ok(self.now_ms.get())
    }
}

/// The outcome of a call on a [`Memory`], which never waits.
pub fn done<T>(call: impl Future<Output = T>) -> T {
    match pin!(call).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(outcome) => outcome,
        Poll::Pending => unreachable!(),
    }
}

"""Deciding when to ask for a second proof."""

import time
from collections.abc import Callable
from typing import Any, Self

from . import _native
from ._guard_results import Adoption, Check, GuardReport, Proof, RatesAt, Setup, Status
from ._matcher import Against, Bytes, Matcher, Model, _bytes, as_matcher
from ._results import Measurement, Rates, parse
from ._store import Store

# A clock that counts seconds would stretch every limit a thousandfold.
_DAY_SECONDS = 86_400


class Guard:
    """Says when to ask for a second proof, and learns each account's movement from those proofs.

    Threads may share one, and any number of guards can share a store. If that fails, a call raises
    its exception. With `shadow`, every check asks, and only records its answer. `now` gives the
    time in Unix milliseconds.

    >>> import sqlite3, cursorprint
    >>> later, first = map(cursorprint.sample, cursorprint.cut(cursorprint.simulate(people=1)))
    >>> database = sqlite3.connect(":memory:", isolation_level=None)
    >>> guard = cursorprint.Guard.open(cursorprint.sql_store(database.execute))
    >>> guard.agree("ada")
    True
    >>> guard.check("ada", "monday", "order 1", first).reason
    'still-learning'
    >>> guard.proven("ada", "monday", "order 1").enrolled
    True
    >>> guard.check("ada", "tuesday", "order 2", later, against="remote").ask
    False
    """

    def __init__(
        self,
        store: Store,
        *,
        shadow: bool = False,
        false_accept: float = 0.01,
        same_computer: bool = False,
        now: Callable[[], float] | None = None,
        model: Matcher | Model | None = None,
    ) -> None:
        self._store, self._now = store, now
        self._native = _native.Guard(as_matcher(model)._native, shadow, false_accept, same_computer)
        self._run(self._native.open())

    @classmethod
    def open(cls, store: Store, **options: Any) -> Self:
        """A guard on a store, with the constructor's options, as JavaScript opens one."""
        return cls(store, **options)

    def agree(self, account: str, *, template: Bytes | None = None) -> bool:
        """Notes consent, and says whether it is new. It never changes a record that exists."""
        brought = None if template is None else _bytes("template", template)
        return bool(self._run(self._native.agree(account, brought))["created"])

    def observe(self, account: str, sign_in: str, sample: Bytes | None) -> bool:
        """Keeps a sign-in's movement for its next check, and says whether it did."""
        return bool(self._run(self._native.observe(account, sign_in, _body(sample)))["kept"])

    def check(
        self,
        account: str,
        sign_in: str,
        action: str,
        sample: Bytes | None,
        *,
        against: Against = "anyone",
    ) -> Check:
        """Decides whether an action needs a second proof. `action` is the id of, say, an order."""
        return Check(
            **self._run(self._native.check(account, sign_in, action, _body(sample), against))
        )

    def proven(self, account: str, sign_in: str, action: str, sample: Bytes | None = None) -> Proof:
        """Notes that the proof for an action was given, and enrols the sign-in's movement."""
        return Proof(**self._run(self._native.proven(account, sign_in, action, _body(sample))))

    def setups(self, account: str) -> list[Setup]:
        """The computers that the account is known at."""
        return [Setup(**it) for it in self._run(self._native.setups(account))]

    def checks(self, account: str) -> list[Check]:
        """The account's latest checks, the newest first."""
        return [Check(**it) for it in self._run(self._native.checks(account))]

    def status(self, account: str) -> Status:
        """Whether the account has agreed, and whether a check of it could be accepted now."""
        return Status(**self._run(self._native.status(account)))

    def revoke(self, account: str, id: str) -> bool:
        """Removes a set-up's movement, and says whether there was such a set-up."""
        return bool(self._run(self._native.revoke(account, id))["revoked"])

    def withdraw(self, account: str) -> bool:
        """Erases all that is kept of the account, and says whether there was anything."""
        return bool(self._run(self._native.withdraw(account))["erased"])

    def calibrate(self) -> Adoption:
        """Deletes what has expired, and learns the site's own model afresh."""
        fields = self._run(self._native.calibrate())
        before, after = (fields[it] and Measurement._of(fields[it]) for it in ("before", "after"))
        return Adoption(fields["adopted"], before, after)

    def report(self) -> GuardReport:
        """The proofs saved, the reasons for asking, and the measured rates."""
        fields = self._run(self._native.report())
        fields["rates"] = [
            RatesAt(**it | {against: Rates._of(it[against]) for against in ("anyone", "remote")})
            for it in fields["rates"]
        ]
        return GuardReport(**fields)

    def _run(self, call: _native.Call) -> Any:
        """Every rule is in the compiled part, which says what it needs of the store."""
        value: bytes | None = None
        is_won = False
        keys: list[str] = []
        while True:
            step, keys = call.step(value, is_won, keys, self._now_ms()), []
            match step:
                case ("get", key):
                    found = self._store.get(key)
                    value = None if found is None else _bytes("what store.get gives", found)
                case ("swap", key, expected, new):
                    is_won = self._store.swap(key, expected, new)
                case ("keys",):
                    keys = list(self._store.keys())
                case (_, answer):
                    return parse(answer)

    def _now_ms(self) -> int:
        if self._now is None:
            return time.time_ns() // 1_000_000
        if abs((ms := self._now()) - time.time()) < _DAY_SECONDS:
            raise ValueError("now must give milliseconds, not seconds")
        return int(ms)


def _body(sample: object) -> bytes:
    """A visitor chooses the body, and a parser may make anything of it, so none is an error."""
    if isinstance(sample, bytes | bytearray | memoryview):
        return bytes(sample)
    return b"" if sample is None else b"?"

//! Which of a person's sessions came last.

use super::error::{Result, refuse};
use crate::event::Session;

/// The years 2001 to 2096, in milliseconds since 1970. Other times count from a page's loading.
const DATES_MS: std::ops::Range<i64> = 1_000_000_000_000..4_000_000_000_000;

/// The last one's place: by their clocks if those give dates, else by dates in their names, else
/// by their names, with `s9` before `s10`.
pub(super) fn last(sessions: &[&Session]) -> Result<Option<usize>> {
    let by = |date: &dyn Fn(&Session) -> Option<i64>| {
        let dates = sessions.iter().map(|session| date(session)).collect::<Option<Vec<_>>>()?;
        (0..sessions.len()).max_by_key(|&place| (dates[place], natural(&sessions[place].name)))
    };
    let clock = |it: &Session| Some(it.events.first()?.time_ms).filter(|ms| DATES_MS.contains(ms));
    let named = [true, false].map(|day_first| by(&|it| date_in(&it.name, day_first)));
    match (by(&clock), named) {
        (Some(last), _) => Ok(Some(last)),
        (None, [Some(one), Some(other)]) if one != other => refuse(
            "the dates in the sessions' names may have the day or the month first; choose the \
             sessions to test with --test-sessions",
        ),
        (None, [one, other]) => Ok(one.or(other).or_else(|| by(&|_| Some(0)))),
    }
}

/// Runs of digits, and the runs between them.
fn runs(name: &str) -> impl Iterator<Item = &[u8]> {
    name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit())
}

fn number(run: &[u8]) -> Option<i64> {
    str::from_utf8(run).ok()?.parse().ok()
}

pub(super) fn natural(name: &str) -> Vec<Result<i64, Vec<u8>>> {
    runs(name).map(|run| number(run).ok_or_else(|| run.to_ascii_lowercase())).collect()
}

/// As the number YYYYMMDD.
fn date_in(name: &str, day_first: bool) -> Option<i64> {
    let numbers: Vec<_> = runs(name).filter_map(number).collect();
    let joined = numbers.iter().map(|date| [date / 10_000, date / 100 % 100, date % 100]);
    let apart = numbers.windows(3).map(|three| match [three[0], three[1], three[2]] {
        [day, month, year @ 1990..=2099] if day_first => [year, month, day],
        [month, day, year @ 1990..=2099] => [year, month, day],
        year_first => year_first,
    });
    let [year, month, day] =
        joined.chain(apart).find(|date| matches!(date, [1990..2100, 1..=12, 1..=31]))?;
    Some(year * 10_000 + month * 100 + day)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::event::{Event, Kind};

    fn last_of(sessions: [(&str, i64); 2]) -> Result<usize> {
        let session = |(name, ms): (&str, i64)| {
            Session::new(None, name.into(), vec![Event::marker(ms, Kind::Enter)])
        };
        last(&sessions.map(session).each_ref()).map(Option::unwrap)
    }

    #[test]
    fn dates_come_before_names_and_names_count_as_people_do() {
        let later_first = [
            ["s10", "s9"],
            ["day10/a", "day9/b"],
            ["form_2025-03-01", "game_2025-02-28"],
            ["a20250301", "b20250228"],
            ["01.03.2025", "28.02.2025"],
            ["01-13-2025", "12-28-2024"],
        ];
        for [later, earlier] in later_first {
            assert_eq!(last_of([(later, 0), (earlier, 5)]).unwrap(), 0, "{later}");
        }
        assert_eq!(last_of([("a", 1_800_000_000_000), ("b", 1_700_000_000_000)]).unwrap(), 0);
        assert!(last_of([("01-02-2025", 0), ("02-01-2025", 0)]).is_err());
    }
}

"""Dates that are written as text or as digits. dateutil reads them, as it does for pandas."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

import numpy as np

from ..inputs.checks import Array
from .errors import Choice, Fault, TableFormatError, Topic, leave_out, read_column_as
from .raw import Kind, RawColumn

MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
DATE = re.compile(
    rf"""(?: \d{{4}} [-/.年] \d\d? [-/.月] \d\d? 日?           # 2023-10-25
           | \d{{8}} (?=T\d)                                  # 20231025T093000
           | (?P<first>\d\d?) (?P<mark>[-/.]) (?P<second>\d\d?) (?P=mark) \d{{2,4}}  # 25/10/2023
           | (?:[a-z]+,\ )? \d\d? [ -]? {MONTH} [ -]? \d{{2,4}}  # 25 Oct 2023
           | (?:[a-z]+,\ )? {MONTH} \  \d\d? ,? \  \d{{4}}      # October 25, 2023
         ) (?P<time> [T ,] .* )?""",
    re.VERBOSE | re.IGNORECASE,
)
YEAR = r"(?P<year>(?:1[6-9]|2[01])\d\d)"
# A month or a quarter stands for its first day.
PERIODS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"{YEAR}[-/M年 ](?P<month>0?[1-9]|1[0-2]|{MONTH})月?",
        rf"(?P<month>0?[1-9]|1[0-2]|{MONTH})[-/. ]{YEAR}",
        rf"(?P<month>{MONTH})-(?P<year>\d\d)",
        rf"{YEAR}[- ]?Q(?P<quarter>[1-4])",
        rf"Q(?P<quarter>[1-4])[- ]{YEAR}",
    )
]
DIGITS = re.compile(rf"{YEAR}(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])?")  # 20231025 or 202310
ISO = re.compile(r"\d{4}|\d{4}-\d\d-\d\d([T ]\d\d:\d\d\S*)?")
CHINESE = str.maketrans("年月日", "-- ")
EPOCH, DAY = datetime(1970, 1, 1, tzinfo=UTC), timedelta(days=1)
MONTHS = 12
YEARS_AHEAD = 10  # A year of two digits is put no further in the future than this.
FEWEST_IN_DIGITS = 6  # Fewer numbers than this could all look like dates by chance.


def are_dates(texts: Sequence[str]) -> bool:
    """Tell whether over half look like dates. 2011-12 may be a season, so periods must be all."""
    days = sum(bool(DATE.fullmatch(text.strip())) for text in texts)
    return days > len(texts) / 2 or all(_period(text.strip()) for text in texts)


def are_months_with_points(texts: Sequence[str]) -> bool:
    """Tell whether texts such as 01.2015 are months. As numbers, they would not start with 0."""
    all_fit = all(re.fullmatch(rf"(0[1-9]|1[0-2])\.{YEAR}", text) for text in texts)
    return all_fit and any(text.startswith("0") for text in texts)


def are_dates_in_digits(numbers: Array) -> bool:
    """Tell whether every number is a date such as 20230701, or a month such as 202307."""
    if not 160_001 <= np.nanmin(numbers, initial=np.inf) < np.inf:
        return False
    texts = [f"{number:.15g}" for number in np.unique(numbers[~np.isnan(numbers)])]
    return len(texts) >= FEWEST_IN_DIGITS and all(map(DIGITS.fullmatch, texts))


def is_day_first(column: RawColumn) -> bool | None:
    """Find the order of dates such as 25/10/2023, if there are any. A number over 12 is a day."""
    by_day, by_month, either = [], [], []
    for text in column.distinct:
        if (found := DATE.fullmatch(text.strip())) and found["first"]:
            first, second = int(found["first"]), int(found["second"])
            if first > MONTHS >= second:
                by_day.append(text)
            elif second > MONTHS >= first:
                by_month.append(text)
            elif first != second and first <= MONTHS:
                either.append(found)
    if by_day and by_month:
        raise _fault(
            f"{column.place_of(by_day[0])}, with the day first. "
            f"{column.place_of(by_month[0])}, with the month first. Mend whichever is wrong.",
            leave_out(column.name),
        )
    if by_day or by_month:
        return bool(by_day)
    if column.reading in ("day-first", "month-first"):
        return column.reading == "day-first"
    if not either:
        return None
    if all(found["mark"] == "." for found in either):
        return True  # The countries that write dates with points put the day first.
    text = next(text for text in column.distinct if text.strip() == either[0][0])
    raise _fault(
        f"{column.place_of(text)}, and no date shows whether the day or the month is first.",
        read_column_as(column.name, "day-first", "dates with the day first"),
        read_column_as(column.name, "month-first", "dates with the month first"),
    )


def days(column: RawColumn, text: str, day_first: bool | None) -> float:
    """Count the days since 1970. A time with no zone counts as UTC."""
    moment = _moment(text.strip(), bool(day_first))
    if moment is None:
        codes = [*column.missing, text.strip()]
        raise _fault(
            f"{column.place_of(text)}, where a date is needed. Write it like 2024-03-25.",
            Choice(f"Treat {text[:20]!r} as missing", "missing", codes, column.name),
            leave_out(column.name),
        )
    has_century = f"{moment.year:04}" in text
    if not has_century and moment.year > datetime.now(UTC).year + YEARS_AHEAD:
        moment = moment.replace(year=moment.year - 100)
    if not has_century and column.declared is not Kind.DATE:
        raise _fault(
            f"{column.place_of(text)}, whose year does not show its century.",
            Choice(f"Read it as {moment:%Y-%m-%d}", "read_as", "date", column.name),
            leave_out(column.name),
        )
    return (moment.replace(tzinfo=moment.tzinfo or UTC) - EPOCH) / DAY


def _period(text: str) -> re.Match[str] | None:
    return next(filter(None, (pattern.fullmatch(text) for pattern in PERIODS)), None)


def _moment(text: str, day_first: bool) -> datetime | None:
    from dateutil import parser  # Fitting numbers needs only numpy.

    try:
        if digits := DIGITS.fullmatch(text.removesuffix(".0")):
            return datetime(*map(int, digits.groups("1")))  # type: ignore[arg-type]
        if ISO.fullmatch(text):
            return parser.isoparse(text)
        if period := _period(text):
            parts = period.groupdict()
            month = parts.get("month") or 3 * int(parts["quarter"]) - 2
            return parser.parse(f"1 {month} {parts['year']}", dayfirst=True)
        if not (found := DATE.fullmatch(text)):  # The parser would make a date even of "12".
            return None
        return parser.parse(
            text.translate(CHINESE),
            dayfirst=day_first and bool(found["first"]),
            tzinfos=lambda name, offset: offset or 0,
        )
    except (ValueError, OverflowError):
        return None


def _fault(text: str, *choices: Choice) -> TableFormatError:
    return TableFormatError(Fault(Topic.DATES, text, choices))

"""Dates that are written as text. dateutil reads them, as it does for pandas."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

from .errors import Fault, TableFormatError, Topic
from .raw import RawColumn

MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
DATE = re.compile(
    rf"""(?: \d{{4}} [-/.年] \d\d? [-/.月] \d\d? 日?           # 2023-10-25
           | \d{{8}} (?=T\d)                                  # 20231025T093000
           | \d{{4}} - (?:0[1-9]|1[0-2]) $                    # 2023-10
           | (?P<first>\d\d?) (?P<mark>[-/.]) (?P<second>\d\d?) (?P=mark) \d{{2,4}}  # 25/10/2023
           | (?:[a-z]+,\ )? \d\d? [ -] {MONTH} [ -] \d{{2,4}}   # 25 Oct 2023
           | (?:[a-z]+,\ )? {MONTH} \  \d\d? ,? \  \d{{4}}      # October 25, 2023
         ) (?P<time> [T ,] .* )?""",
    re.VERBOSE | re.IGNORECASE,
)
CHINESE = str.maketrans("年月日", "-- ")
EPOCH, DAY = datetime(1970, 1, 1, tzinfo=UTC), timedelta(days=1)
MONTHS = 12


def are_dates(texts: Sequence[str]) -> bool:
    """Whether over half look like dates. 2011-12 may be a season, so months must be all of them."""
    found = [text.strip() for text in texts if DATE.fullmatch(text.strip())]
    if all(re.fullmatch(r"\d{4}-\d\d", text) for text in found):
        return len(found) == len(texts)
    return len(found) > len(texts) / 2


def is_day_first(column: RawColumn, texts: Sequence[str]) -> bool | None:
    """The order of dates such as 25/10/2023, if there are any. A number over 12 is a day."""
    by_day, by_month, either = [], [], []
    for text in texts:
        if (found := DATE.fullmatch(text.strip())) and found["first"]:
            first, second = int(found["first"]), int(found["second"])
            if first > MONTHS >= second:
                by_day.append(text)
            elif second > MONTHS >= first:
                by_month.append(text)
            elif first != second and first <= MONTHS:
                either.append(text)
    if by_day and by_month:
        raise _fault(
            f"{column.place_of(by_day[0])}, with the day first. "
            f"{column.place_of(by_month[0])}, with the month first."
        )
    if by_day or by_month:
        return bool(by_day)
    if either and column.day_first is None:
        raise _fault(
            f"{column.place_of(either[0])}, and no date shows whether the day or the month "
            "is first."
        )
    return column.day_first


def days(column: RawColumn, text: str, day_first: bool | None) -> float:
    """Days since 1970. A time with no zone counts as UTC."""
    moment = _moment(text.strip(), bool(day_first))
    if moment is None:
        raise _fault(f"{column.place_of(text)}, where a date is needed. There is no such date.")
    if f"{moment.year:04}" not in text and column.day_first is None:
        raise _fault(f"{column.place_of(text)}, whose year does not show its century.")
    return (moment.replace(tzinfo=moment.tzinfo or UTC) - EPOCH) / DAY


def _moment(text: str, day_first: bool) -> datetime | None:
    from dateutil import parser  # fitting numbers needs only numpy

    found = DATE.fullmatch(text)
    try:
        if re.fullmatch(r"\d{4}(-\d\d)?|\d{8}|\d{4}-\d\d-\d\d([T ]\d\d:\d\d\S*)?", text):
            return parser.isoparse(text)
        if not found:  # left to itself, the parser would make a date of "12"
            return None
        return parser.parse(
            text.translate(CHINESE),
            dayfirst=day_first and bool(found["first"]),
            tzinfos=lambda name, offset: offset or 0,
        )
    except (ValueError, OverflowError):
        return None


def _fault(text: str) -> TableFormatError:
    return TableFormatError(Fault(Topic.DATES, text))

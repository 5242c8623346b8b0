"""What one cell's text says when it is not a number: a missing value, a truth or a label."""

import re
import unicodedata
from contextlib import suppress
from datetime import datetime
from decimal import Decimal

from .numbers import PLAIN_NUMBER

GAP = ""  # This is how a missing value is written, and it is also its label.
TRUTHS = {"true": 1.0, "false": 0.0}
# These are missing values among numbers, dates or truths. Among labels, they are labels.
MISSING = {GAP, "na", "n/a", "n.a.", "<na>", "nan", "nat", "null", "none", "?", ".", r"\n"}
MISSING |= {"#n/a", "#div/0!", "#value!", "#ref!", "#num!", "#name?"}  # A spreadsheet's errors.


def folded(text: object) -> str:
    return str(text).strip().casefold()


def is_missing(text: str) -> bool:
    return text.strip().casefold() in MISSING


def label(text: str, keeps_case: bool = False) -> str:
    """Give one label to "North" and " north", and to any two ways to write a number or a time."""
    text = unicodedata.normalize("NFKC", text).strip()
    if PLAIN_NUMBER.fullmatch(text):
        number = Decimal(text)
        if number != number.to_integral_value():
            number = Decimal(f"{number:.7g}")  # A trip through a file can change the last digits.
        return f"{number.normalize() + 0:f}"  # Adding 0 turns −0 into 0.
    if re.match(r"\d{4}-\d\d-\d\d($|[ tT])", text):
        with suppress(ValueError):
            return datetime.fromisoformat(text.upper()).isoformat()
    text = text.removesuffix(" 00:00:00")  # A file leaves this off a whole number of days.
    return text if keeps_case else text.casefold()

"""Parse numbers as people write them, with either decimal mark, thousands marks and a unit."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable
from typing import NamedTuple

import numpy as np

PLAIN_NUMBER = re.compile(r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]{1,3})?")
MAY_BE_THOUSANDS = re.compile(r"[-+]?[1-9][0-9]{0,2}\.[0-9]{3}")
DIGITS = {
    ".": re.compile(r"(\d*|[1-9]\d{0,2}(([,' ]\d{3})+|(,\d\d)+,\d{3}))(\.\d*)?"),  # 1,200.5
    ",": re.compile(r"(\d*|[1-9]\d{0,2}([.' ]\d{3})+)(,\d+)?"),  # 1.200,5
}
CURRENCY = (
    "USD|EUR|GBP|CHF|CNY|RMB|JPY|INR|AUD|CAD|NZD|HKD|SGD|SEK|NOK|DKK|PLN|CZK|BRL|MXN|ZAR|AED|KRW"
    r"|Rs\.?|Rp|kr\.?|[A-Z]{0,2}\$|[€£¥₹₩₽]"
)
AMOUNT = re.compile(
    rf"""(?P<sign> [-+]? ) (?P<before> {CURRENCY} )? \ ? (?P<inner_sign> [-+]? )
         (?P<digits> [.,]? [0-9] (?:[0-9.,' ]*[0-9])? ) (?P<exponent> [eE][-+]?[0-9]{{1,3}} )? \ ?
         (?P<after> (?:{CURRENCY} | % | °?[^\W\d_]+[23]?) (?:/[^\W\d_]+[23]?)? )?""",
    re.VERBOSE,
)
# This looser pattern also matches amounts that cannot be parsed, such as "5 ft 11 in" and "<0.5".
LIKE_AN_AMOUNT = re.compile(
    rf"""(?P<before> \W* (?:(?:{CURRENCY}) \W*)? )
         \d+ (?: [.,:'’]\d+ | \s\d{{3}} )* \s*
         (?P<after> [^\W\d]{{1,20}} | \W? ) \D{{0,12}} \d{{0,2}} \D{{0,6}}""",
    re.VERBOSE,
)
ACCOUNTING_ZERO = re.compile(rf"({CURRENCY})\s*-|-\s*({CURRENCY})")  # Excel writes $0 so.
TYPOGRAPHY = str.maketrans("−–’", "--'")
RANGES_AND_RANKS = {"-", "–", "to", ",", "]", "st", "nd", "rd", "th"}  # 20-29, (20, 30] and 3rd
LONGEST = 40
MOST_UNITS, FEWEST_IN_A_UNIT = 8, 3  # 8GB, 16GB and 32GB are amounts, but 2WD and 4WD are labels.


class Amount(NamedTuple):
    """A cell's value under each decimal mark, or None where that mark cannot be meant."""

    point: float | None
    comma: float | None
    unit: str = ""

    def under(self, decimal: str) -> float | None:
        return self.point if decimal == "." else self.comma

    @property
    def is_ambiguous(self) -> bool:
        return self.point != self.comma and None not in (self.point, self.comma)


def parse(text: str) -> Amount | None:
    """Return the amount that a cell spells, or None if it holds anything else."""
    text = text.strip()
    if PLAIN_NUMBER.fullmatch(text) and not MAY_BE_THOUSANDS.fullmatch(text):
        value = float(text)
        return Amount(value, None if "." in text else value)
    if len(text) > LONGEST:
        return None
    if zero := ACCOUNTING_ZERO.fullmatch(text):
        return Amount(0.0, 0.0, zero[1] or zero[2])
    found = AMOUNT.fullmatch(unicodedata.normalize("NFKC", text).translate(TYPOGRAPHY))
    if not found or (found["sign"] and found["inner_sign"]):
        return None

    def value_under(decimal: str) -> float | None:
        if not DIGITS[decimal].fullmatch(found["digits"]):
            return None
        digits = re.sub(rf"[^\d{decimal}]", "", found["digits"]).replace(",", ".")
        return float(found["sign"] + found["inner_sign"] + digits + (found["exponent"] or ""))

    unit = (found["before"] or "") + (found["after"] or "")
    amount = Amount(value_under("."), value_under(","), unit)
    return None if amount.point is amount.comma is None else amount


def proven_marks(amounts: Iterable[Amount]) -> set[str]:
    """Return the decimal marks that some cell needs, as "48,5" needs the comma."""
    return {"," if one.point is None else "." for one in amounts if None in one}


def mark_by_size(amounts: Collection[Amount]) -> str | None:
    """Choose the decimal mark that makes ambiguous cells about as large as the others.

    Beside 655, the cell "1.014" is 1014. Beside 2, it is a little over 1.
    """
    plain = [abs(one.point) for one in amounts if one.point and one.point == one.comma]
    ambiguous = [one for one in amounts if one.is_ambiguous]
    for decimal in ".," if plain else "":
        sizes = [abs(one.under(decimal) or 0) for one in ambiguous]
        if 0.1 < np.median(sizes) / np.median(plain) < 10:
            return decimal
    return None


def are_amounts(texts: Collection[str]) -> bool:
    """Tell whether over half of the texts look like numbers, bare or in one of a few units."""
    units = Counter(map(_unit, texts))
    bare = units.pop("", 0)
    units.pop(None, None)
    in_units = sum(count for count in units.values() if count >= FEWEST_IN_A_UNIT)
    return bare + (in_units if len(units) <= MOST_UNITS else 0) > len(texts) / 2


def _unit(text: str) -> str | None:
    """Return the "kg" of "12 kg", or "" for "1,200", or None if the text is no amount."""
    if PLAIN_NUMBER.fullmatch(text):
        return ""
    found = len(text) <= LONGEST and LIKE_AN_AMOUNT.fullmatch(text.strip())
    if not found or "[" in found["before"] or found["after"].casefold() in RANGES_AND_RANKS:
        return None
    return found["before"].strip(" -+−.") + found["after"]

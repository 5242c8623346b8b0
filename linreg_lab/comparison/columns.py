"""Say what is wrong with one column, and give the line of pandas that cures it.

Nothing here converts anything. "1,200" and "03/04/2020" each have two readings, and only the
reader knows which is theirs.
"""

import re

import numpy as np
import pandas as pd

MOSTLY = 0.8
MOST_CATEGORIES = 50
NUMERIC = ("integer", "floating", "mixed-integer-float", "boolean", "decimal")

DATE = (
    r"\d{1,4}[-/年]\d{1,2}[-/月]\d{1,4}.*|\d\d?\.\d\d?\.\d{2,4}.*|\d{4}\.\d\d?\.\d\d?|\d{4}-\d\d"
    r"|\d\d?[ -][A-Za-z]{3,9}[ -]\d{2,4}|[A-Za-z]{3,9} \d\d?,? \d{4}"
)
YEAR_FIRST = r"\d{4}\D.*"
DECORATION = r"[\s$€£¥￥%'’]"
NUMBER = r"[-+−]?[\d.,]*\d[.,]?(?:[eE][-+]?\d+)?"
POINT_DECIMAL = r"[-+−]?(?:[1-9]\d{0,2}(?:,\d{3})+|\d*)(?:\.\d*)?(?:[eE][-+]?\d+)?"
COMMA_DECIMAL = r"[-+−]?(?:[1-9]\d{0,2}(?:\.\d{3})+|\d*)(?:,\d*)?(?:[eE][-+]?\d+)?"
IDENTIFIER = re.compile(
    r"(?i:(^|[\W_])(p?id|no|index|key|row ?names?)\.?$|^unnamed: )|[a-z]I[dD]$|编号|序号"
)


def cure(problem: str, *lines: str) -> str:
    """A problem in words, then indented code to run."""
    return "\n    ".join([problem, *lines])


def fault_in(column: pd.Series, *, is_target: bool) -> str | None:
    """Why a column cannot be used as numbers, or None if it can."""
    name, values = repr(column.name), column.dropna()
    if values.empty:
        problem = (
            f"Column {name} is empty. If every value sits one column too far left, read the file "
            "with index_col=False."
        )
        return problem if is_target else cure(f"{problem} Otherwise:", _drop(name))
    if pd.api.types.infer_dtype(values) in NUMERIC:
        return None
    if column.dtype.kind == "m":
        return cure(
            f"Column {name} holds durations. Count seconds:",
            f"table[{name}] = table[{name}].dt.total_seconds()",
        )

    text = values.astype(str).str.strip()
    if text.str.contains("[０-９]").any() and text.str.fullmatch(r"[\d\W]+").mean() >= MOSTLY:
        line = f"table[{name}] = table[{name}].astype('string').str.normalize('NFKC')"
        return cure(f"Column {name} holds full-width digits. Make them ordinary ones:", line)
    problem = f"Column {name} holds"
    example = f"such as {text.iloc[0]!r}"
    if column.dtype.kind == "M" or text.str.fullmatch(DATE).mean() >= MOSTLY:
        return _date_fault(name, text)
    bare = text.str.replace(DECORATION, "", regex=True)
    numeric = bare.str.fullmatch(NUMBER)
    words = text[~numeric]
    is_category = column.dtype.name == "category" and not is_target
    if not is_category and (
        numeric.mean() >= MOSTLY or (words.nunique() == 1 and bare[numeric].nunique() > 2)
    ):
        return _number_fault(name, text[numeric], bare[numeric], words)
    if is_target:
        return (
            f"The target {name} holds words, {example}. Linear regression predicts a number: "
            "choose a numeric column."
        )
    if text.nunique() > min(MOST_CATEGORIES, len(text) / 2):
        return cure(
            f"{problem} {text.nunique():,} different labels, {example}: an identifier or free "
            "text.",
            _drop(name),
        )
    gaps = ", dummy_na=True" if len(values) < len(column) else ""
    return cure(
        f"{problem} {text.nunique()} categories, {example}. Give each but the first a column of "
        "0s and 1s:",
        f"table = pd.get_dummies(table, columns=[{name}], drop_first=True{gaps})",
    )


def identifier_fault(column: pd.Series) -> str | None:
    """Whether a numeric column only numbers the rows."""
    values = column.dropna()
    if values.dtype.kind not in "iuf" or len(values) < 4 or values.nunique() < 0.9 * len(values):
        return None
    if not (np.isfinite(values).all() and (values % 1 == 0).all()):
        return None
    counts_rows = np.ptp(values.to_numpy(dtype=float)) < 1.1 * len(values)
    if not (counts_rows or IDENTIFIER.search(str(column.name))):
        return None
    return cure(
        f"Column {column.name!r} looks like an identifier. If it is a real feature, list the "
        "features you want in features=[...]. Otherwise:",
        _drop(repr(column.name)),
    )


def thousands_fault(table: pd.DataFrame) -> str | None:
    """Whether a file with decimal commas had its 1.200 read as a little over one."""
    texts, floats = table.select_dtypes(exclude="number"), table.select_dtypes("float")
    commas = [c for c in texts if texts[c].astype(str).str.fullmatch(r"-?[\d.]+,\d\d?").any()]
    if not commas:
        return None
    for name, column in floats.items():
        thousandths = (1000 * column.dropna()).round(6)
        whole = column.notna().all() and (column % 1 == 0).all()  # so it was written with ".000"
        if (thousandths % 1 == 0).all() and (whole or (thousandths % 10 != 0).any()):
            return cure(
                f"Column {commas[0]!r} has decimal commas, so the points in {name!r} may separate "
                "thousands. If so, read the file again:",
                "table = pd.read_csv(path, sep=None, engine='python', decimal=',', thousands='.')",
            )
    return None


def _date_fault(name: str, text: pd.Series) -> str:
    how, ask = "", ""
    if text.str.contains("年").any():
        how = ", format='%Y年%m月%d日'"
    elif text.str.contains("[A-Za-z]{3}").any():
        how = ", format='mixed'"  # a month in letters cannot be taken for a day
    elif not text.str.fullmatch(YEAR_FIRST).all():
        how, ask = ", dayfirst=True", " Set dayfirst=False if the month comes first."
    return cure(
        f"Column {name} holds dates, such as {text.iloc[0]!r}.{ask} Count the days since 1970:",
        f"table[{name}] = (pd.to_datetime(table[{name}]{how}, utc=True) "
        "- pd.Timestamp(0, tz='UTC')) / pd.Timedelta(days=1)",
    )


def _number_fault(name: str, text: pd.Series, bare: pd.Series, words: pd.Series) -> str:
    point, comma = (bare.str.fullmatch(pattern).all() for pattern in (POINT_DECIMAL, COMMA_DECIMAL))
    marked = text[bare.str.contains("[.,]")]
    example = (marked if len(marked) else text).iloc[0]
    problem = f"Column {name} holds numbers stored as text, such as {example!r}."
    if not (point or comma):
        return (
            f"{problem} They mix decimal points and decimal commas: mend the file, or run "
            f"{_drop(name)}."
        )

    def conversion(decimal_comma: bool) -> str:
        used = "".join(sorted(set("".join(text))))
        changes = dict.fromkeys(re.findall(DECORATION, used), "") | {"−": "-"}
        changes |= {".": "", ",": "."} if decimal_comma else {",": ""}
        swaps = "".join(f".str.replace({a!r}, {b!r})" for a, b in changes.items() if a in used)
        coerce = ", errors='coerce'" if len(words) else ""
        return f"table[{name}] = pd.to_numeric(table[{name}].astype('string'){swaps}{coerce})"

    if len(words):
        odd = ", ".join(map(repr, words.unique()[:4]))
        problem += f" {len(words):,} value(s) are not numbers ({odd}), and this makes them missing."
    if point and comma and len(marked):
        return "\n".join(
            [
                cure(
                    f"{problem} If points mark decimals, and commas thousands:", conversion(False)
                ),
                cure("If commas mark decimals, and points thousands:", conversion(True)),
            ]
        )
    return cure(problem, conversion(not point))


def _drop(name: str) -> str:
    return f"table = table.drop(columns=[{name}])"

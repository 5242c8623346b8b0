"""A file as people save it gives the clean file's table, or a message whose cure works."""

import io
import subprocess
import sys

import numpy as np
import openpyxl
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

import linreg_lab as ll
from linreg_lab.comparison.errors import TableError, TableFormatError

from .test_readings import arguments

_draw = np.random.default_rng(0)
FLATS = pd.DataFrame(
    {
        "area": _draw.uniform(30, 120, 20).round(1),
        "district": _draw.choice(["north", "old town", "None"], 20),
        "listed": pd.date_range("2024-02-03", periods=20, freq="3D").as_unit("us"),
        "rent": _draw.integers(500, 1600, 20),
    }
)
FLATS.loc[4, "area"] = np.nan
CSV = FLATS.to_csv(index=False, float_format="%g")
HEADER, BODY = CSV.split("\n", 1)
GERMAN = FLATS.assign(rent=[f"{rent:,.0f}".replace(",", ".") for rent in FLATS["rent"]]).to_csv(
    index=False, sep=";", decimal=",", date_format="%d.%m.%Y"
)
QUOTED = FLATS.to_csv(sep=" ", na_rep="NA", index_label=False, quoting=2).replace('"NA"', "NA")


def read(text, **options):
    return ll.read_table(io.BytesIO(text.encode()), **options)


def is_clean(table):
    pd.testing.assert_frame_equal(table.drop(columns="rownames", errors="ignore"), FLATS)
    return True


SAVED = {
    "plain": CSV,
    "byte-order mark": "\ufeff" + CSV,
    "mixed line endings": CSV.replace("\n", "\r\n", 5).replace("0\n", "0\r"),
    "tabs": CSV.replace(",", "\t"),
    "bars and padding": CSV.replace(",", " | "),
    "German Excel": GERMAN,
    "a title with a date": "Flats to let;;;;Stand:;01.12.2024\n;;;\n" + GERMAN,
    "a title with a comma": "Flats, to let\nYear, 2024\n\n" + CSV,
    "a title like names": "Flats,to,let,here\n\n" + CSV,
    "sep= line": "sep=;\n" + GERMAN,
    "remarks": f"# made, by, hand, 2024\n{CSV.replace(chr(10), chr(10) + '# 1,2' + chr(10), 3)}",
    "a footer": CSV + "\nSource: our office, 2024\nPrices are monthly.\n",
    "empty rows": "\n" + CSV.replace("\n", "\n,,,\n\n", 4),
    "empty columns": "".join(f",{line},,\n" for line in CSV.splitlines()),
    "a row of units": f"{HEADER}\nm²,,,EUR\n{BODY}",
    "a full row of units": f"{HEADER}\n(m2),text,date,€/month\n{BODY}",
    "a heading over the names": f"Flat,,Offer,\n{CSV}",
    "the names again": CSV.replace("\n", f"\n{HEADER}\n", 3),
    "R's write.table": QUOTED,
    "R's write.table with commas": FLATS.to_csv(index_label=False),
    "thousands and a currency": FLATS.assign(rent=FLATS["rent"].map("${:,.2f}".format)).to_csv(
        index=False, na_rep="#N/A"
    ),
    "thin spaces": GERMAN.replace(";1.", ";1\u202f"),
}


@pytest.mark.parametrize("text", SAVED.values(), ids=SAVED)
def test_a_file_as_people_save_it_needs_no_arguments(text):
    assert is_clean(read(text))


def test_compare_takes_a_path_and_says_how_it_was_read(tmp_path):
    (path := tmp_path / "flats.csv").write_text(SAVED["a title with a date"])
    report = ll.compare(path, "rent")
    pd.testing.assert_frame_equal(report.train, ll.compare(FLATS, "rent").train)
    assert "semicolons" in report.summary[1] and "Row 1 was left out" in report.summary[1]


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("a;b\n1;655\n2;1.014\n", [655, 1014]),
        ("a;b\n1;2\n2;1.014\n", [2, 1.014]),
        ("a;b\n1,5;1.200\n2;1.014\n", [1200, 1014]),
        ("a,b\n1,1.200\n2,1.014\n", [1.2, 1.014]),
        ('a,b\n1,"1,200"\n2,"12,34,567"\n', [1200, 1234567]),
        ("a;b\n1;0,125\n2;1,014\n", [0.125, 1.014]),
        ("a;b\n1;−1'200.5\n2;1E+03\n", [-1200.5, 1000]),
        ("a;b\n1;1,5E-02\n2;３\n", [0.015, 3]),
        ("a,b\n1,12.5 %\n2,-3%\n3,4 %\n", [12.5, -3, 4]),
        ("# a b\n1  2.5\n 10 \t3\n", [2.5, 3]),
        ('a,b\n"x; 1; y",2\n"z; 2; w",3\n', [2, 3]),
        ('a,b\n"two\nlines",2\n5" pipe,3\n', [2, 3]),
        ("a,b\n2020-01-01,\n2020-01-02,2\n2020-01-03,\n", [np.nan, 2, np.nan]),
        ("a,b\nx,1\nold town,\nold town,3\nz,\n", [1, np.nan, 3, np.nan]),
        ("# a b\n1\t2.5\n10\t3\n", [2.5, 3]),
        ("# a, b\n1 2.5\n10 3\n", [2.5, 3]),
        ("a,b\nA1,1\n#12,2\nB2,3\n", [1, 2, 3]),
        ('a,b\n1,"$1,038.00"\n2, $-   \n3,$5\n4,$6\n', [1038, 0, 5, 6]),
        ("a;b\n1,5;01.2015\n2;12.2015\n", pd.to_datetime(["2015-01", "2015-12"])),
        ("land,b,2019,2020\nx,1,2,3\ny,4,5,6\n", [1, 4]),
    ],
)
def test_numbers_are_read_as_they_were_meant(text, values):
    assert_array_equal(read(text)["b"], values)


@pytest.mark.parametrize(
    ("text", "cause", "answers"),
    [
        ("a;b\n1;1.200\n2;1.014\n", "'1.200' in row 2, whose mark", [1.2, 1200]),
        ("a;b\n1.5;655\n2;1.014\n3;700\n", "'1.014' in row 3, whose mark", [655, 655]),
        ("a,b\n1,03/04/2020\n2,05/06/2020\n", "whether the day", ["2020-04-03", "2020-03-04"]),
        ("a,b\n1,02-Sep-65\n2,01-Apr-95\n", "its century", ["1965-09-02", "1"]),
        ("a,b\n1,25-Mar-19\n2,01-Apr-20\n", "its century", ["2019-03-25", "1"]),
        ("a,b\n1,2\n2,-\n3,4\n", "'-' in row 3", [2, "2", 1]),
        ("1,2\n3,4\n5,6\n", "Row 1 holds values", [2, 4]),
        ("Town,Ely\nsize,cost\n1,2\n3,4\n", "Rows 1 and 2 could each", [2, 2]),
        ("a,b\n1,2,5\n3,4\n5,6\n7,8\n9,1\n", "Row 2 has 3 cells", [4]),
    ],
)
def test_an_ambiguous_file_names_the_cause_and_each_cure_works(text, cause, answers):
    with pytest.raises(TableFormatError, match=cause) as caught:
        read(text)
    (fault,) = caught.value.args
    for choice, answer in zip(fault.choices, answers, strict=True):
        assert str(read(text, **arguments(choice)).iloc[0, -1]).startswith(str(answer))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is empty"),
        (" \n,,\n", "is empty"),
        (HEADER, "no rows of values"),
        ("a:b\n1:2\n3:4\n", "single cell.*separator="),
        ('a,b\n1,"2\n3,4\n', "Row 2 has a quotation mark"),
        ("a b c\n1 2 3\n4   6\n7 8 9\n", "Row 3 has 2 cells.*write NA"),
        ("a;b\n1;2.5\n2;3,5\n", "decimal point.*decimal comma"),
        (
            "a,b\n1,1.2M\n2,850K\n3,900K\n4,70K\n",
            "'1.2M' in row 2, but most of its numbers are in K",
        ),
    ],
)
def test_a_file_that_holds_no_table_says_why(text, cause):
    with pytest.raises(TableError, match=cause):
        read(text)


@pytest.mark.parametrize("encoding", ["gbk", "utf-16"])
def test_another_encoding_is_never_guessed(encoding):
    data = CSV.replace("rent", "租金").encode(encoding)
    with pytest.raises(TableError, match=f'encoding="{encoding}"'):
        ll.read_table(io.BytesIO(data))
    assert ll.compare(io.BytesIO(data), "租金", encoding=encoding).target == "租金"


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


ROWS = [
    ["Flats to let"],
    [],
    list(FLATS),
    *FLATS.astype(object).where(FLATS.notna()).values.tolist(),
]


def test_a_workbook_is_read_from_the_one_sheet_that_holds_a_table():
    assert is_clean(ll.read_table(io.BytesIO(workbook(About=[["Made in", 2024]], Flats=ROWS))))
    noted = [*ROWS[:4], [*ROWS[4], None, "Mean rent", 900], *ROWS[5:]]
    assert is_clean(ll.read_table(io.BytesIO(workbook(Flats=noted))))
    typed = workbook(Data=[["a", "b"], [1, 655], [2, 1.014], [3, 700]])
    assert_array_equal(ll.read_table(io.BytesIO(typed))["b"], [655, 1.014, 700])
    both = workbook(Old=ROWS[:8], New=ROWS)
    with pytest.raises(TableError, match=r"pass sheet='Old'.*pass sheet='New'"):
        ll.read_table(io.BytesIO(both))
    assert is_clean(ll.read_table(io.BytesIO(both), sheet="New"))
    with pytest.raises(TableError, match="damaged workbook"):
        ll.read_table(io.BytesIO(both[:900]))


def test_reading_and_comparing_need_no_pandas(tmp_path):
    (path := tmp_path / "flats.csv").write_text(GERMAN)
    script = (
        "import sys; sys.modules['pandas'] = None; import linreg_lab as ll;"
        "print(ll.compare(ll.read_table(sys.argv[1]), 'rent').error_grid().text())"
    )
    printed = subprocess.check_output([sys.executable, "-c", script, path], text=True)
    assert printed.strip() == ll.compare(FLATS, "rent").error_grid().text()

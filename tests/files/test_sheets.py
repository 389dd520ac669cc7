import csv
import datetime
import io

import pytest
from openpyxl import Workbook

from tests.support.readers import cards, load
from verifier.errors import InputError
from verifier.files import sheets
from verifier.files.problems import InputWarning
from verifier.files.settings import Settings

HEADER = ["code", "name", "type", "cost", "subtypes", "text"]
ROWS = [
    ["09001", "Roger, Roger", "upgrade", "2", "droid, pilot", 'Say "yes"; then go.\nDraw a card.'],
    ["12002", "Padmé", "event", "0", "", "Gain 1 resource • twice."],
]
EXPECTED = [
    ("09001", "Roger, Roger", {"type": "upgrade", "cost": 2, "subtypes": ("droid", "pilot")}, ROWS[0][5]),
    ("12002", "Padmé", {"type": "event", "cost": 0, "subtypes": ()}, ROWS[1][5]),
]


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def read(path, **options):
    return [(card.code, card.name, card.figures, card.text) for card in cards(path, **options)]


def workbook(path, **tabs):
    book = Workbook()
    for title, rows in tabs.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


SAVED = {
    "clean": as_csv([HEADER, *ROWS]),
    "semicolons": as_csv([HEADER, *ROWS], delimiter=";"),
    "tabs": as_csv([HEADER, *ROWS], delimiter="\t"),
    "separator named": "sep=;\n" + as_csv([HEADER, *ROWS], delimiter=";", quoting=csv.QUOTE_ALL),
    "title and empty rows": as_csv([["Name", "Our set; v2"], [], HEADER, [""] * 6, ROWS[0], [], ROWS[1], []]),
    "headers in any case": as_csv([[f" {cell.upper()} " for cell in HEADER], *ROWS]),
    "extra columns": as_csv([["", *HEADER, "Artist", ""], *(["", *row, "x", ""] for row in ROWS)]),
    "header repeated": as_csv([HEADER, ROWS[0], HEADER, ROWS[1]]),
    "lost zero": as_csv([HEADER, *ROWS]).replace("09001", "9001"),
    "numbers with decimals": as_csv([HEADER, *ROWS]).replace("09001", "9001.0").replace(",2,", ",2.0,"),
    "numbers with exponents": as_csv([HEADER, *ROWS])
    .replace("12002", "1.2002E+04")
    .replace(",2,", ",2E+00,"),
    "code kept as text": as_csv([HEADER, *ROWS]).replace("09001", '"=""09001"""'),
    "list in lines": as_csv([HEADER, *ROWS]).replace("droid, pilot", "droid\npilot"),
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("form", SAVED)
def test_a_sheet_as_people_save_it_reads_as_a_clean_one(tmp_path, form, encoding):
    (tmp_path / "set.csv").write_bytes(SAVED[form].encode(encoding))
    assert read(tmp_path / "set.csv") == EXPECTED


def test_a_word_processors_punctuation_reads_as_typed(tmp_path):
    (tmp_path / "set.csv").write_text(
        "name,type,text\nKing\u2019s\u00a0Way,upgrade,Action \u2013 Go.", encoding="cp1252"
    )
    assert [(card.name, card.text) for card in cards(tmp_path / "set.csv")] == [
        ("King's Way", "Action - Go.")
    ]


def test_a_workbook_reads_as_a_clean_sheet(tmp_path):
    rows = [[int(row[0]), *row[1:3], float(row[3]), *row[4:]] for row in ROWS]
    path = workbook(tmp_path / "set.xlsx", Notes=[["to do"]], Cards=[["Our set"], [], HEADER, *rows])
    with pytest.warns(InputWarning, match='"Notes"'):
        assert read(path) == EXPECTED


def test_every_sheet_of_cards_is_read(tmp_path):
    path = workbook(tmp_path / "set.xlsx", One=[HEADER, ROWS[0]], Two=[HEADER, ROWS[1]])
    assert read(path, game="duel") == EXPECTED


def test_a_card_stands_on_its_own_row(tmp_path):
    (tmp_path / "set.csv").write_text(SAVED["title and empty rows"], encoding="utf-8", newline="")
    assert [card.source.place(("text",)).line for card in cards(tmp_path / "set.csv")] == [5, 8]


@pytest.mark.parametrize("columns", [{"Card Title": "name"}, {"name": "card title"}])
def test_other_headers_are_mapped(tmp_path, columns):
    (tmp_path / "set.csv").write_text(
        SAVED["clean"].replace("name", "Card title"), encoding="utf-8", newline=""
    )
    assert read(tmp_path / "set.csv", settings=Settings(columns=columns)) == EXPECTED


def test_our_own_keys_can_be_columns(tmp_path):
    header = ["game", "name", "type", "text.1", "text.2", "expect", "allow", "Reads as"]
    row = [
        "Farm",
        "Hoe",
        "event",
        "a",
        "b",
        "can min(1, 2) == 1, never 0 == 1",
        "idle-then: so, yes\ndead-effect",
        "c",
    ]
    (tmp_path / "set.tsv").write_text(as_csv([header, row], delimiter="\t"), newline="")
    (card,) = cards(tmp_path / "set.tsv")
    assert (card.game, card.editions, card.reads_as) == ("farm", {"1": "a", "2": "b"}, "c")
    assert card.expect == ("can min(1, 2) == 1", "never 0 == 1")
    assert card.allow == {"idle-then": "so, yes", "dead-effect": ""}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name,text\nJab,Go.", 'set.csv:1: there is no column "type"'),
        ("name,type,text\nJab,,Go.", "set.csv:2: the row has no type"),
        ("name,type,text\n,event,Go.", "set.csv:2: the row has no name"),
        ("name,type,text\nJab,evnt,Go.", 'set.csv:2:2: type cannot be "evnt"'),
        ("name,type,text\nJab,event,Go, then stop.", "set.csv:2: the row has more cells than the header"),
        ("name,type,text,\nJab,event,Go, then stop.", "set.csv:2: the row has more cells than the header"),
        ("name,type,text\nJab,event", "set.csv:2: the row ends before its text"),
        ('name,type,text\nJab,event,"Go.\nHit,event,Stop.', "set.csv:2: the row has a quotation mark"),
        ('name,type,text\nJab,event,"Go.\nHit,event,"Stop."', "set.csv:2: the row has a quotation mark"),
        ("name,type,text,Text\nJab,event,a,b", 'columns 3 and 4 are both "text"'),
        ("name,type,text\nJab,event,#NAME?", "set.csv:2:3: cell C2: text holds the error #NAME?"),
        ("a,b\n1,2", "no row near the top has the headers"),
    ],
)
def test_no_row_is_dropped_or_guessed_at(tmp_path, text, message):
    (tmp_path / "set.csv").write_text(text)
    with pytest.raises(InputError) as caught:
        cards(tmp_path / "set.csv", game="duel")
    assert message in str(caught.value)


@pytest.mark.parametrize(
    ("cell", "message"),
    [(datetime.date(2020, 12, 15), "into a date"), ("=A1", "never calculated"), ("#REF!", "#REF!")],
)
def test_a_cell_that_the_spreadsheet_spoilt_is_named(tmp_path, cell, message):
    path = workbook(
        tmp_path / "set.xlsx", Cards=[["name", "type", "text", "due"], ["Jab", "upgrade", cell, cell]]
    )
    with pytest.raises(InputError, match=message):
        cards(path, game="duel")


def test_a_damaged_workbook_is_bad_input(tmp_path):
    (tmp_path / "set.xlsx").write_text("name,type,text")
    with pytest.raises(InputError, match="not a readable xlsx"):
        cards(tmp_path / "set.xlsx")


@pytest.mark.parametrize("name", ["告懒蛔芭告懒蛔芭告", "Ñandú", "Ж"])
def test_valid_utf8_is_never_taken_for_a_windows_encoding(tmp_path, name):
    (tmp_path / "set.csv").write_text(f"name,type,text\n{name},upgrade,Go.", encoding="utf-8")
    assert read(tmp_path / "set.csv")[0][1] == name


@pytest.mark.parametrize(
    "header",
    [
        "expects",
        "Expected",
        "Cost ($)",
        "Resource cost",
        "cots",
        "Sub-type",
        "reprint",
        "Text (new)",
        "readsas",
        "Prise",
    ],
)
def test_a_header_that_is_nearly_ours_names_its_cell_unless_it_is_ignored(tmp_path, header):
    (tmp_path / "set.csv").write_text(f"name,type,text,{header}\nJab,event,Go.,4")
    with pytest.raises(InputError, match=r"in cell D1 is nearly"):
        cards(tmp_path / "set.csv", game="duel", settings=Settings(columns={"Price": "cost"}))
    assert len(cards(tmp_path / "set.csv", game="duel", settings=Settings(columns={header: "ignore"}))) == 1


def test_other_columns_are_no_near_miss_and_are_named(tmp_path):
    (tmp_path / "set.csv").write_text(
        "name,type,text,Flavor text,Artist name,Set number,Date,Test\nJab,event,Go."
    )
    (document,) = load(tmp_path / "set.csv", game="duel")
    assert document.skipped[0].endswith('"Flavor text", "Artist name", "Set number", "Date", "Test"')


def test_a_column_that_is_mapped_to_no_key_is_an_error(tmp_path):
    (tmp_path / "set.csv").write_text("name,type,text,Price\nJab,event,Go.,4")
    with pytest.raises(InputError, match='Did you mean "cost"'):
        cards(tmp_path / "set.csv", game="duel", settings=Settings(columns={"Price": "cosst"}))


def test_a_huge_cell_in_another_column_changes_nothing(tmp_path):
    limit = csv.field_size_limit()
    (tmp_path / "set.csv").write_text(
        as_csv([[*HEADER, "Art"], *([*row, "x" * 140_000] for row in ROWS)]), encoding="utf-8", newline=""
    )
    assert (read(tmp_path / "set.csv"), csv.field_size_limit()) == (EXPECTED, limit)


def test_too_many_rows_are_refused_before_the_rest_is_read(tmp_path, monkeypatch):
    monkeypatch.setattr(sheets, "MOST_CARDS", 3)
    (tmp_path / "set.csv").write_text("name,type,text\n" + ",,no name\n" * 9)
    with pytest.raises(InputError, match=r"set\.csv:5: the file has more than"):
        cards(tmp_path / "set.csv", game="duel")

import codecs
import io
import random
import textwrap
import zipfile
from dataclasses import dataclass, replace

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from game.level import Room, generate_room
from game.level.campaign.loading import load_campaign
from game.level.formats import csv_grid, csv_text
from game.level.formats.level_file import read_level
from tests.support.content import TOKENS, is_extension
from tests.support.rooms import grid, valid
from tests.support.sampling import sampled

MEBIBYTE = 1 << 20
ROOM = grid("P B M F K K2 K3 G L L2 B2 7", A5=0, T3=12, H1=9999, C10=3, S9="K")
# With no door at the top or the bottom, an undrawn border leaves whole rows empty.
SIDE_DOORS = grid("P B K", A5=0, T3=12, S9="G")


@dataclass(frozen=True)
class Form:
    """One way in which a room may be saved."""

    separator: str = ","
    stated: bool = False
    quoted: bool = False
    newline: str = "\n"
    final_newline: bool = True
    encoding: str = "utf-8"
    lower: bool = False
    pad: str = ""
    number: str = "{}"
    floor: str = ""
    border: str = "W"
    blank: str | None = None
    title: tuple[str, ...] = ()
    columns_past: int = 0
    rows_above: int = 0
    rows_below: int = 0

    def save(self, room):
        rows = [[self._cell(x, y, room[x, y]) for x in range(20)] for y in range(10)]
        rows = [[""] * 20] * self.rows_above + rows + [[""] * 20] * self.rows_below
        rows = [row + [""] * self.columns_past for row in rows]
        lines = [self._line(row) for row in ([self.title] if self.title else []) + rows]
        if self.blank is not None:
            lines = [self.blank, *lines[:4], self.blank, *lines[4:], self.blank]
        lines = [f"sep={self.separator}"] * self.stated + lines
        mark = "\ufeff" if self.encoding.startswith("utf-16") else ""
        text = mark + self.newline.join(lines) + self.newline * self.final_newline
        return text.encode(self.encoding)

    def _cell(self, x, y, value):
        if value == "W" and (x in (0, 19) or y in (0, 9)):
            value = self.border
        elif value.isdigit():
            value = self.number.format(value)
        elif not value:
            value = self.floor
        return value.lower() if self.lower else value

    def _line(self, cells):
        cells = [f'"{c}"' if self.quoted or self.separator in c else c for c in cells]
        return self.separator.join(self.pad + cell + self.pad for cell in cells)


CHOICES = {
    "separator": [";", "\t"],
    "stated": [True],
    "quoted": [True],
    "newline": ["\r\n", "\r"],
    "final_newline": [False],
    "encoding": ["utf-8-sig", "utf-16-le", "utf-16-be", "cp1252"],
    "lower": [True],
    "pad": [" ", "\xa0"],
    "number": ["0{}", "{}.0", "{},0", "{}.00"],
    "floor": [".", "-", "-1"],
    "border": [""],
    "blank": ["", "  "],
    "title": [
        ("La città, sala 1; bozza",),
        ("Level 3", *[""] * 19),
        ("Level", "3", *[""] * 18),
        ("", "", "The gate", *[""] * 17),
        tuple("ABCDEFGHIJKLMNOPQRST"),
        tuple("abcdefghijklmnopqrstuvwxyz"),
        tuple(str(n) for n in range(20)),
        tuple(str(n) for n in range(1, 21)),
        tuple(f"Column{n}" for n in range(1, 21)),
    ],
    "columns_past": [1, 6],
    "rows_above": [2],
    "rows_below": [1, 30],
}
WORDS = grid(textwrap.fill(" ".join(filter(is_extension, TOKENS)), 70), A5=0, T5=2, H1=3, H10=4)


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("reading") / "level_1.csv"

    def read(data):
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        return read_level(path)

    return read


def lines_of(room=ROOM, **form):
    return Form(**form).save(room).decode().splitlines()


def assert_reads(level, room):
    assert (level.fault, level.replaced) == (None, ())
    assert level.room == room


def assert_refused(level, code, words):
    [problem] = level.problems
    assert problem.code == code and words in problem.message


@pytest.mark.parametrize(("field", "value"), [(f, v) for f in CHOICES for v in CHOICES[f]])
def test_each_form_alone(read, field, value):
    assert_reads(read(Form(**{field: value}).save(ROOM)), ROOM)


some_then_many = pytest.mark.parametrize("count", sampled([100, 600], quick=[100]))


def some_form(dice):
    return Form(**{f: dice.choice(CHOICES[f]) for f in CHOICES if dice.random() < 0.5})


@some_then_many
def test_forms_in_combination(read, count):
    dice = random.Random(1)
    for _ in range(count):
        form = some_form(dice)
        level = read(form.save(ROOM))
        assert (level.fault, level.replaced, level.room) == (None, (), ROOM), form


@some_then_many
def test_an_undrawn_border_is_read_right_or_refused_but_never_shifted(read, count):
    dice = random.Random(2)
    rooms = [SIDE_DOORS, *(generate_room(number, 1) for number in range(5))]
    outcomes = set()
    for _ in range(count):
        form, room = replace(some_form(dice), border=""), dice.choice(rooms)
        level = read(form.save(room))
        outcomes.add(level.fault and level.fault.code)
        assert level.fault or level.room == room, form
        assert not level.fault or form.title or form.rows_above or form.rows_below, form
    assert outcomes == {None, "size"}


@pytest.mark.parametrize(
    "title", ["The gate", "The gate" + "," * 19, "門" + "," * 19, "Pit", "King" + "," * 19]
)
def test_a_title_above_an_undrawn_border(read, title):
    assert_reads(read("\n".join([title, *lines_of(SIDE_DOORS, border="")])), SIDE_DOORS)


def test_word_tokens_are_read_in_any_form(read):
    dice = random.Random(3)
    for _ in range(60):
        form = some_form(dice)
        assert_reads(read(form.save(WORDS)), WORDS)


@pytest.mark.parametrize("row", ["key,lock,gem", ",Heart", "PIT,PIT,PIT", ",,King,Archer,Knight"])
def test_a_row_of_word_tokens_is_never_taken_for_a_title(read, row):
    row += "," * (19 - row.count(","))
    assert_refused(read("\n".join([row, *lines_of()])), "size", "11 rows")
    level = read("\n".join([row, *lines_of(valid())[1:]]))
    assert level.room == valid() and {p.code for p in level.problems} == {"border-replaced"}


def test_a_title_is_found_above_word_tokens_with_no_border(read):
    assert_reads(read("\n".join(["Vault", *lines_of(WORDS, border="")])), WORDS)


def test_one_drawn_end_settles_where_the_padding_is(read):
    room = SIDE_DOORS.put((4, 0), "5")
    assert_reads(read(Form(border="", rows_below=3).save(room)), room)


@pytest.mark.parametrize(
    "data",
    [
        pytest.param(Form(pad="\t").save(ROOM), id="commas lined up with tabs"),
        pytest.param(Form(separator="|", stated=True).save(ROOM), id="another stated separator"),
        pytest.param(b"sep=;\n" + Form().save(ROOM), id="a stale sep line"),
        pytest.param(b'"sep=;"\n' + Form(separator=";").save(ROOM), id="a quoted sep line"),
        pytest.param(b'""\n' + Form().save(ROOM) + b'""\n', id="quoted blank lines"),
        pytest.param(b'"Two\nlines",\n' + Form().save(ROOM), id="a title of two lines"),
        pytest.param(codecs.BOM_UTF8 * 2 + Form().save(ROOM), id="two BOMs"),
        pytest.param(
            codecs.BOM_UTF8 + Form(encoding="cp1252", pad="\xa0").save(ROOM), id="a stale BOM"
        ),
        pytest.param(Form(pad="\u200b").save(ROOM), id="zero-width spaces"),
        pytest.param(Form(newline="\r\r\n").save(ROOM) + b"\x1a", id="DOS leftovers"),
        pytest.param(
            Form().save(ROOM).replace(b"12", "\uff11\uff12".encode()), id="double-width digits"
        ),
        pytest.param(Form().save(ROOM).replace(b"W\n", b"W,\n", 3), id="some rows end in a comma"),
        pytest.param(Form(newline=";\n").save(ROOM), id="a stray semicolon ends each row"),
        pytest.param(Form(newline=";;;\r\n").save(ROOM) + b";;;", id="several do"),
        pytest.param(Form(separator=";", newline=", \n").save(ROOM), id="a stray comma does"),
        pytest.param(b"```csv\n" + Form().save(ROOM) + b"```\n", id="a Markdown fence"),
        pytest.param(Form(rows_below=40_000).save(ROOM), id="a sheet of empty rows"),
    ],
)
def test_odd_saves(read, data):
    assert_reads(read(data), ROOM)


def test_a_border_of_other_signs_is_not_taken_for_a_title(read):
    level = read(Form(border="#", rows_below=1).save(ROOM))
    assert level.room == ROOM and {p.code for p in level.replaced} == {"border-replaced"}


@pytest.mark.parametrize("floor", ["_", "null", "O", "floor", "NaN"])
@pytest.mark.parametrize("drawn", [True, False])
def test_another_word_for_floor_is_one_error(read, floor, drawn):
    level = read(Form(floor=floor, border="W" if drawn else floor).save(valid(1)))
    assert_refused(
        level, "unknown-token", "fills 142 cells. It looks like floor, so leave it empty"
    )


def test_another_sign_for_wall_is_not_taken_for_floor(read):
    room = grid("B K _ _ _", rest="#", A2=0, T2=2)
    assert not any("like floor" in problem.message for problem in read(Form().save(room)).problems)


def test_exits_that_count_along_the_top_row_are_not_taken_for_a_heading(read):
    room = Room.from_rows([map(str, range(20)), *ROOM.rows[1:]])
    assert_reads(read(Form().save(room)), room)


def test_names_match_in_any_case_in_a_folder_with_spaces_and_accents(tmp_path):
    folder = tmp_path / "le mie città"
    folder.mkdir()
    (folder / "LEVEL_2.CSV").write_bytes(Form().save(ROOM))
    assert load_campaign(folder).levels[2].room == ROOM


def changed(lines, y, old, new):
    assert old in lines[y]
    return [*lines[:y], lines[y].replace(old, new, 1), *lines[y + 1 :]]


CLEAN = lines_of()
OPEN = lines_of(SIDE_DOORS, border="")
EMPTY = "," * 19
WRONG_SIZES = {
    "empty": ([], "The file is empty"),
    "short": (CLEAN[1:], "there are 9 rows"),
    "last row dropped by a spreadsheet": (OPEN[:-1], "9 rows. Spreadsheets leave out empty"),
    "last column dropped": ([line[:-1] for line in lines_of(grid("P"), border="")], "leave out"),
    "long": ([*CLEAN, CLEAN[0]], "there are 11 rows; row 11 is one too many"),
    "narrow row": (changed(CLEAN, 3, ",,", ","), "row 4 has 19 cells"),
    "wide row": (["", *changed(CLEAN, 3, ",,", ",,,")], "row 4 (line 5) has 21 cells"),
    "bare decimal comma": (changed(CLEAN, 2, "12", "12,0"), "row 3 has 21 cells"),
    "stray quote": (changed(CLEAN, 1, "P", '"P'), "row 2 has 2 cells"),
    "starts in B": (["," + line for line in CLEAN], "starting in the first column"),
    "pipes": (lines_of(separator="|", floor=" "), 'separated by "|"'),
    "padded pipes under a title": (["Cave", *lines_of(separator="|", pad=" ")], 'by "|"'),
    "colons": (lines_of(separator=":", floor="."), 'separated by ":"'),
    "spaces": (lines_of(separator=" ", floor=".", border="."), "separated by spaces"),
    "no separator": (["W" * 20, *[f"W{'.' * 18}W"] * 8, "W" * 20], "Nothing separates"),
    "one wrong separator": (changed(CLEAN, 1, "P,B", "P;B"), 'another separator in "P;B"'),
    "turned": ([",".join(c) for c in zip(*ROOM.rows, strict=True)], "turned on its side"),
    "turned and padded": (
        ["Title", *(";".join(c) + ";;" for c in zip(*ROOM.rows, strict=True)), ";" * 11],
        "turned on its side",
    ),
    "padding below": ([*OPEN, EMPTY], "could be border or padding"),
    "padding above": ([EMPTY, *OPEN], "could be border or padding"),
    "only padding": ([EMPTY] * 12, "could be border or padding"),
    "note below": ([*CLEAN, "By Ada" + EMPTY], "row 11 is one too many"),
    "note below an undrawn border": ([*OPEN, "Total" + EMPTY + "2"], 'Line 11, with "Total"'),
    "typo like a title": (
        [*changed(OPEN, 1, "P,B,K", "KK2,,"), EMPTY, EMPTY],
        'Line 2, with "KK2", could be a title',
    ),
    "title for a lost row": (["The gate" + EMPTY, *CLEAN[:4], *CLEAN[5:]], 'with "The gate"'),
    "letters for a lost row": ([",".join("ABCDEFGHIJKLMNOPQRST"), *CLEAN[1:]], 'Line 1, with "A"'),
    "lost cell behind a final comma": (
        changed(lines_of(columns_past=1), 2, ",,", ","),
        "row 3 has 19 separators and others have 20",
    ),
    "extra cell before an undrawn border": (
        changed(OPEN, 1, ",B", ",,B"),
        "row 2 has 20 separators and others have 19",
    ),
    "a table of data": ([f"{n},x" for n in range(2000)], "over 1000 rows"),
}


@pytest.mark.parametrize(("lines", "words"), WRONG_SIZES.values(), ids=WRONG_SIZES)
def test_wrong_size_names_the_cause(read, lines, words):
    assert_refused(read("\n".join(lines)), "size", words)


def zipped(size):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("content.xml", "W" * size)
    return data.getvalue()


UNREADABLE = {
    "xlsx or ods": (zipped(10), "save it as CSV"),
    "large workbook": (zipped(MEBIBYTE), "save it as CSV"),
    "xls": (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "save it as CSV"),
    "fods": (b'<?xml version="1.0"?>\n\n<office:document xmlns:a="b">', "save it as CSV"),
    "rtf": (b"{\\rtf1\\ansi\n" + Form(newline="\\\n").save(ROOM), "rich text"),
    "png": (b"\x89PNG\r\n\x1a\n\0\0", "a picture"),
    "a Tiled map": (b'<?xml version="1.0"?>\n<map/>', "infame convert"),
    "UTF-16 with no BOM": (Form(encoding="utf-16-le").save(ROOM)[2:], "in UTF-8"),
    "cut UTF-16": (Form(encoding="utf-16-le").save(ROOM)[:-1], "not text"),
    "thousands": (Form().save(ROOM).replace(b"12", b"2.000"), "T3 could be exit 2 or exit 2000"),
}


@pytest.mark.parametrize(("data", "words"), UNREADABLE.values(), ids=UNREADABLE)
def test_unreadable_names_the_cause(read, data, words):
    assert_refused(read(data), "unreadable", words)


def test_the_limit_is_one_mebibyte(read):
    data = Form().save(ROOM).ljust(MEBIBYTE)
    assert_reads(read(data), ROOM)
    assert_refused(read(data + b" "), "unreadable", "over 1 MiB")


def test_a_folder_is_unreadable(tmp_path):
    assert_refused(read_level(tmp_path), "unreadable", "not an ordinary file")


@pytest.mark.parametrize("unit", ["W,;\t", "title\n", '"', "{},;\t\n", "9"])
def test_a_huge_file_is_refused_without_studying_all_of_it(read, monkeypatch, unit):
    calls = []
    for module, name in ((csv_grid, "normalise"), (csv_text, "_row")):
        real = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *a, real=real: calls.append(1) or real(*a))
    text = "".join(unit.format(n) for n in range(MEBIBYTE // len(unit)))[:MEBIBYTE]
    assert read(text).fault.code == "size"
    assert len(calls) < 5000


def assert_room_or_problem(level):
    assert level.fault is None or level.fault.code in ("size", "unreadable")
    assert all(problem.message.isprintable() for problem in level.problems)
    assert len(list(level.room)) == 200


PIECES = st.sampled_from(
    [*',;\t"\n\r .-03Wk\xa0\ufeff\u2028', "sep=", "Title", EMPTY, CLEAN[0] + "\n", EMPTY + "\n"]
)


@settings(max_examples=300)
@given(st.binary(max_size=300) | st.lists(PIECES, max_size=40).map("".join))
@example('sep="\n' + CLEAN[0])
@example("sep= \na b")
def test_any_bytes_give_a_room_or_a_named_problem(read, data):
    assert_room_or_problem(read(data))


@pytest.mark.slow
@settings(max_examples=300)
@given(st.randoms(), st.binary(max_size=4) | PIECES.map(str.encode), st.integers(0, 30))
def test_any_damage_to_a_room_gives_a_room_or_a_named_problem(read, dice, junk, cut):
    data = some_form(dice).save(ROOM)
    at = dice.randrange(len(data))
    assert_room_or_problem(read(data[:at] + junk + data[at + cut :]))

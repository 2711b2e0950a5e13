import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.storage.preferences.languages import speaking
from game.trivia.files import TriviaError
from game.trivia.questions import Question, read_questions
from game.trivia.setup import Setup
from tests.trivia.sheets import question, sheet, write

NUMBERS = ("1", "0", "2", "3")
MIXED = ("None", "1", "Many", "2")
CLEAN = "\n".join([question(1, "Perché è così?"), question(0, answers=NUMBERS), question(1)])


@pytest.fixture
def read(tmp_path):
    return lambda text: read_questions(write(tmp_path / "domande.txt", text))


def refusal(read, text):
    with pytest.raises(TriviaError) as caught:
        read(text)
    return caught.value


def test_questions_are_sorted_into_levels(read):
    zero, one = read(CLEAN)
    assert zero == (Question("Riddle 0?", "1", ("0", "2", "3")),)
    assert [asked.text for asked in one] == ["Perché è così?", "Riddle 1?"]


def test_levels_are_compared_as_numbers(read):
    questions = read("".join(map(question, reversed(range(12)))).replace("\n3\n", "\n03\n"))
    assert [level[0].right for level in questions] == [f"Yes {level}" for level in range(12)]


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace("\n\n", "\n"),
        CLEAN.replace("\n", "\n\n"),
        "\n \n" + CLEAN + "\n\t\n",
        CLEAN.replace("\n", " \xa0\t\n"),
        CLEAN.replace(" ", "\xa0"),
        CLEAN.rstrip(),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n\n", "\n\ufeff"),
        CLEAN.replace("?\n1\n", "?\n1.0\n"),
        *(CLEAN.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "cp1252")),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(read, saved):
    assert read(saved) == read(CLEAN)


@given(gaps=st.lists(st.integers(1, 3), min_size=18, max_size=18))
def test_blank_lines_may_fall_anywhere(tmp_path_factory, gaps):
    path = tmp_path_factory.getbasetemp() / "gaps.txt"
    text = (
        question(0, "1984", MIXED) + question(1, "Count them", NUMBERS) + question(2, None, MIXED)
    )
    spaced = "".join(line + "\n" * gap for line, gap in zip(text.splitlines(), gaps, strict=True))
    assert read_questions(write(path, spaced)) == read_questions(write(path, text))


@pytest.mark.parametrize("gap", ["\n", ""])
@pytest.mark.parametrize("answers", [None, NUMBERS])
@pytest.mark.parametrize("kept", [2, 3, 4, 5])
@pytest.mark.parametrize("short", [0, 1, 2])
def test_a_short_question_is_blamed_and_not_its_neighbour(read, gap, answers, kept, short):
    blocks = [question(level, answers=answers) for level in range(3)]
    blocks[short] = "".join(blocks[short].splitlines(keepends=True)[:kept])
    error = refusal(read, gap.join(blocks))
    assert error.line == 1 + short * (6 + len(gap))
    assert f"only {kept} of its 6 lines" in str(error)


@pytest.mark.parametrize(
    ("text", "fault", "line"),
    [
        ("One?\n0\nA\n\nTwo?\n0\nB\n", "of its 6 lines", 1),
        ("One\n0\nA\nB\nC\nTwo\n0\nA\nB\nC\nD\n", "of its 6 lines", 1),
        ("One?\n0\nA\nB\nC\n\nTwo?\n0\n1\n2\n3\n4\n5\n", "of its 6 lines", 1),
        ("My quiz\n\n" + sheet(2), "of its 6 lines", 1),
        (sheet(1) + "\nAnd then?", "of its 6 lines", 8),
        (question(0) + "Perhaps\n\n" + question(1), "is a seventh line", 7),
        (question(0) + "Perhaps\n" + question(1), "is a seventh line", 7),
        (sheet(2).replace("\n1\n", "\n"), "is not a number", 9),
        (question(0, answers=MIXED) + "\n" + question("one"), "is not a number", 9),
        *(
            (question(0) + question(bad), "is not a number", 8)
            for bad in ("-1", "1.5", "²", "1.000")
        ),
        (question("9" * 5000), "is not a number", 2),
        ("\n \n", "holds no questions", None),
        (b"\x00\x01\x02", "not plain text", None),
    ],
)
def test_a_fault_is_named_with_its_line(read, text, fault, line):
    error = refusal(read, text)
    assert fault in str(error) and error.line == line
    assert "domande.txt" in str(error) and len(str(error)) < 400


@pytest.mark.parametrize(("levels", "gap"), [((0, 1, 3), 2), ((1, 2), 0), ((0, 10**30), 1)])
def test_a_gap_names_the_missing_level(read, levels, gap):
    error = refusal(read, "".join(map(question, levels)))
    assert f"No question has level {gap}," in str(error)
    with speaking("it"):
        error = refusal(read, "".join(map(question, levels)))
    assert f"Nessuna domanda ha il livello {gap}," in str(error)


def test_what_is_no_question_file_is_refused(tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(33 << 20)
    for name, words in (("huge", "32 MiB"), ("absent", "no such file"), (".", "ordinary file")):
        with pytest.raises(TriviaError, match=words):
            read_questions(tmp_path / name)


def test_the_bundled_questions_are_many_and_distinct(each_language):
    questions = Setup(local=False).load()
    assert [len(level) for level in questions] == [12] * 8
    questions = [asked for level in questions for asked in level]
    assert len({asked.text for asked in questions}) == len(questions)
    assert all(len({right, *wrong}) == 4 and text.endswith("?") for text, right, wrong in questions)


def test_a_file_of_too_many_lines_names_the_limit(tmp_path):
    with pytest.raises(TriviaError, match="over two million lines"):
        read_questions(write(tmp_path / "long.txt", "a\n" * 2_000_001))

import json
import subprocess
import sys

import pytest

from tests.support.rooms import save, valid
from tests.support.sampling import slow

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="its shell cannot close a stream")


@pytest.fixture
def infame(tmp_path):
    save(tmp_path, {0: valid(0)})

    def run(line):
        command = ["sh", "-c", f'"$0" -m game {line}', sys.executable]
        done = subprocess.run(
            command, cwd=tmp_path, stdin=subprocess.DEVNULL, capture_output=True, text=True
        )
        assert "Traceback" not in done.stderr + done.stdout
        return done

    return run


@pytest.mark.parametrize("stdin", ["<&-", slow("0>/dev/null")])
def test_simulate_says_that_it_cannot_read_its_steps(infame, stdin):
    done = infame(f"simulate . --input - {stdin}")
    assert done.returncode == 1 and "The input is closed or cannot be read" in done.stderr


def test_with_no_stderr_an_error_stays_out_of_the_output(infame):
    done = infame("simulate . --input - <&- 2>&-")
    assert done.returncode == 1 and json.loads(done.stdout)["tick"] == 0
    assert infame("check --nonsense 2>&-").stdout == ""


@pytest.mark.slow
def test_the_quiz_ends_when_it_has_no_input(infame):
    done = infame("trivia --terminal <&-")
    assert (done.returncode, done.stdout) == (0, infame("trivia --terminal").stdout)


@pytest.mark.parametrize(
    "line",
    [
        "check .",
        slow("convert level_0.csv -"),
        slow("prove . --no-rating"),
        slow("trivia --terminal"),
    ],
)
def test_a_command_works_with_every_stream_closed(infame, line):
    assert infame(f"{line} <&- >&- 2>&-").returncode == 0

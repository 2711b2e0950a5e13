import json
import re
import subprocess
import sys
from pathlib import Path

from click.testing import CliRunner

from game.cli.main import main
from game.storage.paths import bundled
from tests.support.rooms import save, valid


def simulate(folder, text, *flags):
    result = CliRunner().invoke(main, ["simulate", str(folder), "--input", "-", *flags], input=text)
    return result, [json.loads(line) for line in result.stdout.splitlines()]


def test_each_line_is_answered_with_exactly_one_state(tmp_path):
    save(tmp_path, {0: valid(0)})
    result, states = simulate(tmp_path, "\ufeffright:30 wait:5\r\n\nUP+attack:2".encode())
    assert result.exit_code == 0 and [state["tick"] for state in states] == [0, 35, 35, 37]
    assert states[-1]["actors"][0]["action"] == "swinging"


def test_it_ends_with_the_players_death(tmp_path):
    save(tmp_path, {0: valid(0, D5="F")})
    result, states = simulate(tmp_path, "right:15\nwait:999\nwait:1\n")
    assert result.exit_code == 0 and [state["dead"] for state in states] == [False, False, True]


def test_a_bad_line_is_named(tmp_path):
    save(tmp_path, {0: valid(0)})
    result, states = simulate(tmp_path, "wait:1\nwait:1 jump:3\n")
    assert (result.exit_code, len(states)) == (1, 2)
    assert 'Line 2 of the input: step 2 has "jump"' in result.stderr
    assert "over 1 MiB" in simulate(tmp_path, "wait:1 " * 200_000)[0].stderr


def test_the_state_has_the_things_and_the_tiles_whenever_they_change(tmp_path):
    things = {"D5": "KEY", "E5": "GEM", "F5": "F", "G5": "BRAZIER", "R4": "ARCHER"}
    save(tmp_path, {0: valid(0, **things)})
    _, states = simulate(tmp_path, "wait:1\nright:30\nright:30\nwait:80\n")
    assert ["tiles" in state for state in states] == [True, False, True, False, False]
    assert states[0]["tiles"][4][2:7] == ["", "KEY", "GEM", "F", "BRAZIER"]
    assert states[2]["tiles"][4][2:7] == ["", "", "", "F", "BRAZIER"]
    assert [states[3][key] for key in ("keys", "gems", "lit")] == [1, 1, ["G5"]]


def test_arrows_are_listed(tmp_path):
    save(tmp_path, {0: valid(0, H5="ARCHER", G5="F")})
    [arrow] = simulate(tmp_path, "wait:100\n")[1][-1]["arrows"]
    assert arrow["y"] == 4.5 and 5 < arrow["x"] < 7 and arrow["burning"]


def test_the_manuals_agent_plays_a_room_through_real_pipes(tmp_path):
    page = (Path(__file__).parents[2] / "docs" / "commands.md").read_text(encoding="utf-8")
    agent = re.search(r"```python\n(.*?)```", page, re.DOTALL)[1]
    assert len(agent.splitlines()) <= 20
    save(tmp_path / "levels", {0: valid(0, P7="K2")})
    agent = agent.replace('["infame",', f'[{sys.executable!r}, "-m", "game",')
    done = subprocess.run(
        [sys.executable, "-c", agent], cwd=tmp_path, capture_output=True, timeout=60
    )
    assert done.stdout.decode().startswith("Left for level 1"), done.stderr


def test_a_later_room_begins_with_the_boots_that_lie_on_every_way_there():
    _, [state] = simulate(bundled("levels"), "", "--room", "69")
    assert state["items"] == ["BOOTS"]


def test_the_state_has_items_and_what_a_sign_said_since_the_last(tmp_path):
    save(tmp_path, {0: valid(0, D5="BOOTS", E5="JAR", F5="PIT", H5="NAN", G4="SIGN")})
    (tmp_path / "campaign.toml").write_text(
        '[tiles.JAR]\nlike = "VESSEL"\n[tiles.NAN]\nlike = "SIGN"\ntext = "Hi.\\n\\nBye."'
    )
    _, states = simulate(tmp_path, "right:40\ndash:2\nright:30\nwait:1\nup:20\n")
    first, _, dashing, read, later, _ = states
    assert (first["full_health"], first["items"], first["tiles"][4][7]) == (10, [], "NAN")
    assert (later["full_health"], later["items"]) == (12, ["BOOTS", "JAR"])
    assert dashing["actors"][0]["action"] == "dashing" and int(read["actors"][0]["x"]) == 6
    assert [state["saying"] for state in states] == [None, None, None, "Hi.\n\nBye.", None, ""]


def test_a_lowered_block_and_a_broken_crack_are_floor(tmp_path):
    save(tmp_path, {0: valid(0, C6="SWITCH", C4="CRACK", E2="RED", F2="BLUE")})
    _, states = simulate(tmp_path, "attack:1 wait:40\nup+attack:9\n")
    shown = [(*state["tiles"][1][4:6], state["tiles"][3][2]) for state in states]
    assert shown == [("RED", "", "CRACK"), ("", "BLUE", "CRACK"), ("", "BLUE", "")]

"""From the tables of `campaign.toml` to rows, or to one clear problem."""

import os
import pickle
import re
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.art.rooms.room_image import room_image
from game.content.content import BUILT_IN
from game.content.declarations import Kind
from game.content.own.declaring import MOST_DECLARATIONS
from game.content.own.settings import SETTINGS, Type
from game.core.ticks import per_second
from game.core.words import tr
from game.dungeon.analysis.wording import some, the
from game.dungeon.rules.versions import CURRENT, RULES
from game.level import check_room, generate_room
from game.level.campaign.checks import check_campaign
from game.level.campaign.loading import content_to_copy, load_campaign
from game.level.formats.manifest_file import format_manifest, parse_manifest
from game.level.manifest import Manifest
from game.level.problems import errors
from game.storage.preferences.languages import use_language
from tests.support.declaring import FIGURE, declared
from tests.support.rooms import grid, room, run, save, valid

WOLF = '[enemies.WOLF]\nlike = "K3"\n'
MANUAL = (Path(__file__).parents[2] / "docs" / "own-content.md").read_text(encoding="utf-8")


def test_the_manuals_example_gives_its_rows():
    text = re.search(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1]
    content = declared(text, dict.fromkeys(re.findall(r'"(art/.*?)"', text), FIGURE))
    wolf, ice = content.enemies["WOLF"], content.themes["ice"]
    assert not content.faults
    assert (wolf.mind, wolf.speed, wolf.health) == ("SmartSkeleton", per_second(4.5), 20)
    assert (wolf.touch_damage, wolf.since, wolf.first_depth) == (1, 3, None)
    assert content.tiles["TAR"].pace == 0.2 and content.tiles["GRAN"].text.startswith("Take")
    assert "99bbdd" in ice.palette and (ice.torches, ice.music) == (False, "undercity")
    assert pickle.loads(pickle.dumps(content)) == content


@pytest.mark.parametrize("kind", Kind)
def test_the_manual_gives_every_setting_and_its_range(kind):
    section = MANUAL.split(f"`[{kind.value}")[1].split("\n## ")[0]
    for setting in SETTINGS[kind]:
        line = next(line for line in section.splitlines() if f"`{setting.key}`" in line)
        if setting.type is Type.NUMBER:
            assert f"{setting.least} to {setting.most} {setting.unit.label}".strip() in line
        elif setting.most:
            assert f"{setting.most:,} characters" in line


@pytest.mark.parametrize(
    ("text", "advice", "has_row"),
    [
        ("[enemies.WOLF]", 'like = "K3"', False),
        ('[enemies.WOLF]\nlike = "M"', "Use one of: K, K2", False),
        ('[tiles.WOLF]\nlike = "P"', "Use one of: FLOOR, W, B", False),
        (WOLF + "speed = 10.5", "speed must be a number from 0.5 to 10", False),
        (WOLF + "speed = nan", "speed must be a number", False),
        (WOLF + "health = true", "health must be a number", False),
        (WOLF + f"health = 0x{'f' * 5000}", "health must be a number", False),
        (WOLF + "damage = 0.75", "in steps of 0.5", False),
        (WOLF + "boss = 1", "true or false", False),
        (WOLF + 'colour = "grey"\nspeed = [1]', "speed must", False),
        (WOLF + "sped = 3", "Did you mean speed?", True),
        (WOLF + 'title = "Mine"', "top of the file", True),
        (WOLF + "rest = 1", "means nothing for what is like K3", True),
        (WOLF + 'colour = "grey"', "six hex digits", True),
        (WOLF + 'music = "jazz"', "dungeon, undercity", True),
        (WOLF + f'name = "{"x" * 41}"', "over 40 characters", True),
        (WOLF + 'picture = "wolf.png"', 'no file "wolf.png"', True),
        (WOLF + '[tiles.wolf]\nlike = "M"', "already declared, as [enemies.WOLF]", True),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_a_wrong_declaration_is_one_problem_and_its_rooms_keep_their_cells(
    tmp_path, text, advice, has_row
):
    save(tmp_path, {0: valid(0, K5="wolf")})
    (tmp_path / "campaign.toml").write_text(text)
    campaign = load_campaign(tmp_path)
    (problem,) = errors(check_campaign(campaign))
    assert problem.code == "bad-content" and advice in problem.message
    assert ".wolf]" in problem.message.lower()
    level = campaign.levels[0]
    assert level.room[10, 4].upper() == "WOLF"
    found = [(each.code, advice in each.message) for each in errors(check_room(level.room, 0))]
    assert found == ([] if has_row else [("bad-content", True)])
    again = parse_manifest(format_manifest(campaign.manifest, ""))[0]
    assert again.own.entries == campaign.manifest.own.entries


@pytest.mark.parametrize("code", ["K2", "w", "7", "1e3", "-1", ".", "", "A B", "LUPÒ", "X" * 33])
def test_a_code_that_a_room_could_not_hold_or_that_is_original_is_refused(code):
    content = declared(f'[enemies."{code}"]\nlike = "G"')
    assert len(content.faults) == 1 and content.tokens == BUILT_IN.tokens


def test_a_wrong_theme_is_one_problem_and_its_room_has_the_usual_one():
    manifest, problems = parse_manifest('[custom_themes.ice]\nlike = "no"\n[themes]\n0 = "ice"')
    assert not problems and len(manifest.problems) == 1 and manifest.theme_of(0) == "keep"


def test_rows_can_be_like_each_other_in_any_order_but_not_in_a_circle():
    content = declared(
        """[enemies]
        CUB = { like = "wolf", health = 5 }
        WOLF = { like = "K3", speed = 5, health = 30 }
        A = { like = "C" }
        C = { like = "A" }
        D = { like = "A" }"""
    )
    assert content.enemies["CUB"].origin[:2] == ("K3", (("health", 5), ("speed", 5)))
    causes = {fault.entry.code: fault.cause for fault in content.faults}
    assert "leads back" in causes["A"] and "leads back" in causes["C"] and "first" in causes["D"]


@pytest.mark.parametrize("step", [1, -1])
def test_a_long_chain_is_cut_at_the_same_place_in_either_order(step):
    lines = [f'E{n} = {{ like = "E{n - 1}", colour = "123" }}' for n in range(1, 199)]
    content = declared("\n".join(["[enemies]", *['E0 = { like = "K" }', *lines][::step]]))
    assert {f"E{n}" for n in range(10)} == content.enemies.keys() - BUILT_IN.enemies.keys()
    room_image(grid("E9", content=content))


def test_the_most_declarations_fit_in_the_file_with_every_figure():
    table = '[enemies.E{}]\nlike = "K"\nspeed = 1.5\nhealth = 1.5\ndamage = 0.5\n'
    content = declared("".join(map(table.format, range(MOST_DECLARATIONS + 1))))
    assert len(content.enemies) == len(BUILT_IN.enemies) + MOST_DECLARATIONS
    assert ["over 200" in fault.cause for fault in content.faults] == [True]


def test_a_code_wins_over_a_built_in_word_even_when_it_is_wrong():
    assert "KNIGHT" in declared('[tiles.knight]\nlike = "W"').tiles
    assert "KNIGHT" not in declared('[enemies.KNIGHT]\nlike = "K"\nspeed = 0').tokens
    coin = declared('[tiles.GEM]\nlike = "GEM"\ncolour = "fc3"').tiles["GEM"]
    assert coin.hint == BUILT_IN.tiles["GEM"].hint and coin.icon != BUILT_IN.tiles["GEM"].icon


@pytest.mark.parametrize("like", ["W", "nothing"])
def test_rooms_are_generated_and_checked_with_every_built_in_word_taken(like):
    words = [code for code, row in BUILT_IN.tokens.items() if row.since > 1]
    content = declared("".join(f'[tiles.{word}]\nlike = "{like}"\n' for word in words))
    for number in (3, 9, 15):
        assert not errors(check_room(generate_room(number, 1, content=content), number))


def test_replacing_a_theme_moves_no_other():
    content = declared('[custom_themes.keep]\nfloor = "123"\n[custom_themes."dark wood"]')
    assert all(content.theme_by_number(n) == BUILT_IN.theme_by_number(n) for n in range(40))


def test_a_figure_that_is_not_given_comes_from_the_rules_in_play():
    content = declared(WOLF + "health = 30")
    tuned = CURRENT.figures["K3"]._replace(speed=0.01, health=99)
    later = replace(CURRENT, version=4, figures={**CURRENT.figures, "K3": tuned})
    wolf = later.enemies(content)["WOLF"]
    assert (wolf.speed, wolf.health) == (0.01, 30) and "WOLF" not in RULES[2].enemies(content)


@pytest.mark.parametrize(("difficulty", "lost"), [("normal", 5), ("easy", 1)])
def test_a_touch_costs_the_declared_hearts(difficulty, lost):
    world = room("P WOLF", content=declared(WOLF + "damage = 2.5"), difficulty=difficulty)
    full = world.player.health
    run(world, seconds=0.4)
    assert full - world.player.health == lost


@pytest.mark.parametrize("name", ["Ghost", "{count} {0} 100%s"])
def test_a_name_is_never_translated_or_filled_in(name):
    wolf = declared(f'{WOLF}name = "{name}"\nhint = "{name}"').enemies["WOLF"]
    use_language("it")
    assert tr(wolf.name) == the(wolf) == tr(wolf.hint, move="W") == name
    assert some(2, wolf) == f"2 x {name}"


def test_a_file_as_people_type_it_gives_the_same_rows():
    clean = WOLF + 'speed = 4.5\ncolour = "#8899aa"\nboss = true\npicture = "art/tree.png"'
    typed = '[Enemies.wolf]\nLike = " k3"\nspeed = "4,5"\ncolor = "89A"\nboss = "True"\n'
    for path in (r'"art\tree.png"', r'"art\\tree.png"', r"'.\art\tree.png'", "“art\\tree.png”"):
        pair = (declared(t, {"art/tree.png": FIGURE}) for t in (clean, f"{typed}picture = {path}"))
        first, second = pair
        assert first.rows == second.rows and not second.faults


@pytest.mark.parametrize(
    ("line", "advice"),
    [("colour = #8899aa", "no quotes"), ("speed = 4,5", "a point"), ("boss = True", "lower case")],
)
def test_a_slip_of_syntax_is_named(line, advice):
    (problem,) = parse_manifest(WOLF + line)[1]
    assert "Line 3" in problem.message and advice in problem.message


@pytest.mark.skipif(os.name == "nt", reason="links need rights there")
def test_only_settings_are_copied_from_a_file_outside_the_folder(tmp_path):
    (tmp_path / "private.toml").write_text(f'{WOLF}pin = 1234\n[player]\npassword = "x"\n')
    link = save(tmp_path / "campaign", {}) / "campaign.toml"
    link.symlink_to(tmp_path / "private.toml")
    assert content_to_copy(link).decode() == WOLF


FORMS = [
    '# Top\n[enemies.WOLF]  # Head\nlike = "K3"  # Mind\ncolor = "123"\nspeed = 4\n\n'
    '# Of tar\n[tiles.TAR]\nlike = "M"\n\n# Of cubs\n[enemies.CUB]\nlike = "K"\n\n'
    '# Of names\n[names]\n0 = "A"\n',
    '[enemies]  # Head\nWOLF = { like = "K3", color = "123", speed = 4 }  # Mind\n'
    '# Of cubs\nCUB = { like = "K" }\n[tiles]\nTAR.like = "M"\n',
    '# Top\nenemies.WOLF.like = "K3"\nenemies.WOLF.speed = 4\nenemies.CUB.like = "K"\n'
    'tiles = { TAR = { like = "M" } }\n',
    '[Enemies.wolf]\nLIKE = "K3"  # Mind\n[enemies.CUB]\nlike = "K"\n[tiles.TAR]\nlike = "M"',
]
EDITS = {
    "a figure": lambda own, wolf: own.put(wolf.put("speed", 2.5).put("health", 5)),
    "a setting less": lambda own, wolf: own.put(wolf.put("speed", None).put("colour", "#fff")),
    "a new code": lambda own, wolf: own.put(replace(wolf, key="DOG"), wolf),
    "one more": lambda own, wolf: own.put(replace(wolf, key="DOG")),
    "one less": lambda own, wolf: own.without(own.find(Kind.TILE, "TAR")),
    "a last one less": lambda own, wolf: own.without(own.find(Kind.ENEMY, "CUB")),
    "a player": lambda own, wolf: own.put(
        replace(wolf, kind=Kind.PLAYER, key="", settings=(("picture", 'a "b".png'),))
    ),
}


@pytest.mark.parametrize("edit", EDITS)
@pytest.mark.parametrize("form", range(len(FORMS)))
def test_an_edit_is_written_in_any_form_of_table_and_keeps_the_comments(form, edit):
    old = parse_manifest(FORMS[form])[0]
    assert format_manifest(old, FORMS[form]) == FORMS[form]
    new = old.with_own(EDITS[edit](old.own, old.own.find(Kind.ENEMY, "WOLF")))
    text = format_manifest(replace(new, author="Me"), FORMS[form])
    read, problems = parse_manifest(text)
    assert not problems and (read.author, read.names) == ("Me", old.names)
    assert {(e.kind, e.key, *sorted(e.settings)) for e in read.own.entries} == {
        (e.kind, e.key, *sorted(e.settings)) for e in new.own.entries
    }
    assert form or edit == "one less" or "# Of tar\n[tiles.TAR]" in text
    assert sorted(re.findall("# .*", text)) == sorted(re.findall("# .*", FORMS[form]))


KEYS = ["like", "like", "x", *(setting.key for table in SETTINGS.values() for setting in table)]
CODES = ["A", "a", "B2", "KEY", "KING", "FLOOR", "M", "SIGN", "ice", "keep", "7", ""]
VALUES = [
    *(f'"{word}"' for word in (*CODES, "#123", "a.png", "../a.png", "{x}", "\\u0000", "hall")),
    *("0", "-1", "1", "0.5", "3", "1e999", "nan", "true", "[]", "[{a = 1}]", "{}", "1979-05-27"),
]
TABLES = st.dictionaries(
    st.tuples(st.sampled_from(Kind), st.sampled_from(CODES)),
    st.dictionaries(st.sampled_from(KEYS), st.sampled_from(VALUES), max_size=3),
    max_size=5,
)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(TABLES, st.sampled_from(CODES))
def test_any_declarations_are_read_drawn_checked_and_written_back(tables, like):
    text = "".join(
        f'[{kind.value}."{code}"]\n'
        + "".join(f"{k} = {v}\n" for k, v in {"like": f'"{like}"', **table}.items())
        for (kind, code), table in tables.items()
    )
    content = declared(text, {"a.png": FIGURE})
    assert len({fault.entry for fault in content.faults}) == len(list(map(str, content.faults)))
    painted = grid(" ".join(CODES), content=content)
    check_room(painted, 1)
    room_image(painted, list(content.themes)[-1])
    written = format_manifest(Manifest(content=content), "")
    assert parse_manifest(written)[0].own.entries == content.own.entries

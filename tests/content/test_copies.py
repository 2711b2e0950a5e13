"""A copy of every row, under another code and with no original beside it, is the same game."""

from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

from game.art.rooms.room_image import minimap, room_image
from game.content.attacks import Attack
from game.content.content import BUILT_IN
from game.content.tiles import FLOOR, PLAYER, WALL
from game.core.dice import Dice
from game.dungeon.analysis.course import course
from game.dungeon.analysis.proof import prove_room
from game.dungeon.analysis.rating import rate_player
from game.dungeon.bot.bot import Bot
from game.dungeon.bot.players import NOVICE
from game.dungeon.bot.style import PlayStyle
from game.dungeon.progress.hints import HintTracker
from game.dungeon.rules import events
from game.dungeon.rules.controls import each_tick, parse_steps
from game.dungeon.rules.world import World
from game.level import Room, check_room, generate_room
from game.level.formats.level_file import Level
from game.tiled.tileset_image import draw_sheet
from game.ui.dungeon.screens.runs import HintedRun
from tests.support.made_up import COPIES, copy_code, with_copied_rows
from tests.support.rooms import campaign, grid, keys, mashing, scattered, small, valid, world_of

OUT = {"T5": 1, "A5": 1}


def holding(held):
    return lambda: lambda state: keys(held)


def the_bot():
    dice = Dice.seeded("copies")
    return Bot(1, PlayStyle.drawn(dice), dice).decide


def past_the_boss():
    """Presses the button, and takes a phase off the boss whenever it has made its attack."""

    def decide(state):
        if boss := state.boss:
            due = (200, 400, 800)[boss.phase]
            boss.health -= 30 * (state.tick >= due and not boss.aloft)
        return keys("right" if not state.pressed else "attack" if state.tick % 90 == 0 else "")

    return decide


def dashing():
    return lambda state: keys("right+dash" if state.tick == 25 else "right")


def through_the_blocks():
    """Breaks the crack, throws the switch from on top of the blue block, and steps onto the red."""
    steps = each_tick(parse_steps("right+attack:1 right:48 down+attack:1 wait:20 right:200"))
    return lambda state: next(steps)


SCENES = {
    "things": (
        grid("P M KEY GEM LOCK F HEART CRATE F BRAZIER GATE"),
        holding("right"),
        300,
    ),
    "finds": (grid("P VESSEL HEARTH"), holding("right"), 60),
    "a sign": (grid("P SIGN"), holding("right"), 12),
    "a dash": (grid("P BOOTS . PIT . . W"), dashing, 50),
    "blocks": (grid("P CRACK BLUE RED\n. . SWITCH ."), through_the_blocks, 130),
    "spikes": (grid("P SPIKES W\nW W W\nK2 SPIKES"), holding("right"), 100),
    "late spikes": (grid("P SPIKES2 W"), holding("right"), 150),
    "a pit": (grid("P KNIGHT . PIT BARS"), holding("right+attack"), 60),
    "a crowd": (
        grid("G . K2 . L\n. . . . .\nK . P . K3", rest="W", G2="BARS", H2="B", I1=1, I2="."),
        the_bot,
        500,
    ),
    "hunters": (grid(C5="P", G5="ARCHER", R2="L2", E3="F"), holding(""), 200),
    "a feint": (grid("P . . L2"), holding("right+attack"), 130),
    "a bat": (grid(E5="P", H3="B2"), holding(""), 160),
    "a shield": (grid("P . . KNIGHT"), holding("down"), 110),
    "the boss": (grid(E5="P", F5="B", L5="KING", I5="F", **OUT), past_the_boss, 880),
}


def original(value):
    """With the codes of the copies put back."""
    return repr(value).replace("COPY", "")


@cache
def _pixels(texture):
    return hash(texture.image.data)


def play_in_the_window(user, monkeypatch, room, player, ticks):
    """All that happened and was heard and seen, and the rows, events and attacks that were met."""
    world, log, met = (
        World(campaign({0: room, 1: room}), 0, playtest_at=room.find("P")[0]),
        [],
        set(),
    )
    for method in ("play", "play_music"):
        monkeypatch.setattr(user.window.speaker, method, log.append)
    screen, decide, state = HintedRun(world, print), player(), world.room_state
    screen.show()
    react = screen.react

    def note(happened):
        bodies = (state.player, *state.enemies)
        log.append((original(happened), [(body.at, body.health, body.burn) for body in bodies]))
        met.update(enemy.signal.attack for enemy in state.enemies if enemy.signal)
        met.update(room[body.cell] for body in bodies if room[body.cell] in room.content.tiles)
        for event in happened:
            met.update((type(event), getattr(event, "kind", ""), getattr(event, "cause", "")))
            if getattr(event, "into_a_pit", False):
                met.add(state.plan.under(*event.at).code)
        state.player.health = 6  # Never dead, and always in need of a heart.
        react(happened)

    screen.react, screen.run.read_controls = note, lambda: decide(state)
    for tick in range(ticks):
        screen.tick()
        if world.room_state is not state:
            break
        if tick % 6 == 0:
            log.append(user.reads())
            quads = user.window.frame.quads
            log.append([(_pixels(q.texture), *q[1:7]) for q in quads if not q.backdrop])
        if tick % 200 == 50:
            log.append(hash(user.sees().tobytes()))
    return log, met


def test_every_row_plays_sounds_and_looks_the_same_in_the_window(user, monkeypatch):
    monkeypatch.setattr(HintTracker, "save", lambda _: None)
    met = set()
    for name, (room, *script) in SCENES.items():
        real, _ = play_in_the_window(user, monkeypatch, room, *script)
        copied, met_here = play_in_the_window(user, monkeypatch, with_copied_rows(room), *script)
        for expected, found in zip(real, copied, strict=True):
            assert found == expected, name
        met |= met_here
    assert COPIES.tokens.keys() - met <= {FLOOR, WALL, PLAYER}
    assert set(Attack) <= met
    of_no_row = {events.Restarted, events.Departed, events.Won, events.Died, events.ArrowCut}
    assert set(events.Event.__subclasses__()) - met <= of_no_row


PUZZLES = {
    "a lock": small(
        E3="LOCK", G3="W", F2="W", F4="W", C5="KEY", C3="M", D5="GEM", J6="L", J2="G", J4="K3"
    ),
    "a crate": small(E3="CRATE", G3="W", F2="W", F4="W", D4="F", C4="HEART", J6="K2", J2="K"),
    "a gate": small(E3="GATE", G3="W", F2="W", F4="W", D5="F", E5="BRAZIER", J6="ARCHER"),
    "bars": small(E3="BARS", G3="W", F2="W", F4="W", J6="KNIGHT", H5="PIT"),
    "spikes": small(C3="SPIKES", E3="SPIKES2", J6="L2", J2="B2"),
    "blocks": small(E3="RED", G3="W", F2="W", F4="W", D5="SWITCH", D2="BLUE", C5="SIGN"),
    "a crack": small(E3="CRACK", G3="W", F2="W", F4="W", D5="HEARTH", C4="VESSEL"),
    "a dash": small(E3="PIT", G3="W", F2="W", F4="W", C5="BOOTS"),
    "the boss": valid(J9=".", P5="KING", G3="F", N3="F", G8="F", N8="F"),
}


def judged(room):
    # So that a boss falls in one hit for each phase.
    frail = (replace(row, health=30) for row in room.enemies.values() if row.boss)
    room = Room.from_rows(room.rows, room.content.plus(*frail))
    planned = course(Level(Path(), 1, room), "normal")
    planned = planned._replace(crossings=planned.crossings[:1])
    proof, rating = prove_room(planned, ticks=30_000), rate_player(planned, NOVICE, range(1))
    assert proof.verdict == "proved"
    return [(replay.steps, replay.trail) for replay in proof.replays], original(rating)


@pytest.mark.parametrize("name", PUZZLES)
def test_the_bot_proves_and_rates_them_the_same(name):
    assert judged(with_copied_rows(PUZZLES[name])) == judged(PUZZLES[name])


def test_those_puzzles_hold_every_row():
    held = {value for room in PUZZLES.values() for _, value in room}
    assert BUILT_IN.tokens.keys() - held == {PLAYER}


@pytest.mark.slow
@pytest.mark.parametrize("number", [9, 30])
def test_the_bot_proves_and_rates_a_generated_room_the_same(number):
    real = generate_room(number, seed=2)
    assert judged(with_copied_rows(real)) == judged(real)


@pytest.mark.parametrize("seed", range(3))
def test_a_random_room_plays_and_is_checked_and_drawn_the_same(seed):
    def story(room):
        world, states = world_of(room, seed), []
        for controls in mashing(seed, 300, attack=0.3):
            happened = original(world.step(controls))
            bodies = (world.player, *world.room_state.enemies)
            states.append((happened, [(body.at, body.health, body.burn) for body in bodies]))
        theme = room.content.theme_rows[3 * seed + 1].name
        return states, original(check_room(room, 0)), room_image(room, theme), minimap(room)

    others = [code for code in BUILT_IN.tokens if code not in (FLOOR, WALL, PLAYER)]
    real = scattered(seed, others, W=0.1, M=0.15, F=0.05)
    assert story(with_copied_rows(real)) == story(real)


def test_the_tileset_is_the_same():
    copies = [copy_code(code) for code in BUILT_IN.tokens]
    assert draw_sheet(copies, COPIES) == draw_sheet(list(BUILT_IN.tokens), BUILT_IN)


@pytest.mark.parametrize(
    ("cells", "token"),
    [
        ({"J5": "."}, "(COPYB)"),
        ({"J9": "."}, "(COPYK)"),
        ({"C3": "GATE"}, "COPYBRAZIER"),
        ({"C3": "CRATE"}, "(COPYF)"),
        ({"J9": "KING"}, "(COPYF)"),
        ({"C3": "S"}, "COPYM"),
    ],
)
def test_a_remedy_names_a_token_that_the_room_can_have(cells, token):
    (problem,) = check_room(with_copied_rows(valid(**cells)), 1)
    assert token in problem.message

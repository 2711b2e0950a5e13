import pytest

from game.content.tiles import Pickup
from game.dungeon.replay.player import ReplayPlayer
from game.level.campaign.loading import load_campaign
from game.ui.dungeon.screens.endless import EndlessRun
from game.ui.dungeon.screens.runs import asked_run
from game.ui.shell.title import TitleScreen
from tests.support.content import TOKENS, carrying
from tests.support.rooms import enemy, grid, save, valid


@pytest.fixture
def play(user, tmp_path):
    def start(rooms, number=0):
        folder = save(tmp_path / "mine", rooms)
        title = TitleScreen(folder)
        asked_run(user.window, folder, load_campaign(folder), title.show, number, seed=0).show()
        return user.screen.world

    return start


def test_from_the_title_through_a_campaign_to_the_win_and_beyond(user, tmp_path):
    user.window.show_view(TitleScreen(save(tmp_path / "mine", {0: valid(0), 1: valid(1)})))
    user.click("New campaign")
    user.click("Difficulty")
    user.click("Begin")
    world = user.screen.world
    assert world.player.health == 6
    user.hold("D")
    user.wait(12)
    user.press("Esc")
    assert "Victory!" in user.reads() and "Time 0:08" in user.reads() and not user.misfits()
    user.press("Enter")
    user.wait(0.1)
    assert "Level 2 (generated)" in user.reads() and "Victory!" not in user.reads()
    assert user.window.title == "Infame - Level 2 (generated)"


@pytest.mark.parametrize("frames_a_second", [20, 30, 59, 61, 144])
def test_the_rules_tick_sixty_times_a_second_whatever_the_frame_rate(user, play, frames_a_second):
    world = play({0: valid(0)})
    for _ in range(5 * frames_a_second):
        user.screen.on_update(1 / frames_a_second)
    assert abs(world.ticks - 300) <= 1


def test_a_stall_is_not_made_up_in_a_burst(user, play):
    world = play({0: valid(0)})
    user.screen.on_update(5.0)
    user.wait(1)
    assert world.ticks <= 66


def test_a_tap_between_two_ticks_still_swings(user, play):
    world = play({0: valid(0, C6="K")})
    user.press("Space")
    user.wait(0.1)
    assert world.kills == 1


def test_pause_stops_the_rules_and_leads_back_to_the_title(user, play):
    world = play({0: valid(0)})
    user.hold("Right")
    user.press("Esc")
    user.wait(1)
    assert world.ticks == 0 and "Paused" in user.reads() and not user.misfits()
    user.press("Esc")
    user.wait(1)
    assert world.ticks == 60 and world.player.x == 2.5
    user.press("Esc", "Up", "Up", "Enter")
    assert isinstance(user.screen, TitleScreen) and not user.misfits()


def test_death_offers_the_room_again_but_not_to_a_last_swing(user, play):
    world = play({1: valid(1, B5="F")}, 1)
    user.wait(5.1)
    user.press("Space")
    user.wait(1.2)
    assert world.dead and "You died" in user.reads()
    user.click("Try again")
    assert world.player.health == 10


def test_an_invalid_room_is_explained(user, play):
    play({0: valid(0, C4="KK2")})
    assert 'level_0.csv is invalid, so this room is generated. C4: "KK2"' in user.reads()


def test_a_held_key_does_not_walk_straight_back_out(user, play):
    world = play({0: valid(0, A5="W", F1=7), 1: valid(1, A5=5, T5=0, S5="B"), 2: valid(2)})
    user.hold("Right")
    user.wait(7)
    assert world.checkpoint.rooms_entered == 2


@pytest.mark.slow
def test_every_token_looks_different_on_screen(user, play):
    looks = set()
    for value in [*(code for code in TOKENS if code != "P"), "7"]:
        play({0: valid(0, M3=value or ".", C8="F", E8="BRAZIER")})  # For a KING and a GATE.
        looks.add(user.sees().crop((12 * 64, 80 + 2 * 64, 13 * 64, 80 + 3 * 64)).tobytes())
    assert len(looks) == len(TOKENS)


def test_hearts_and_doors_change_on_screen(user, play):
    world = play({0: valid(0)})
    hearts = set()
    for world.player.health in range(1, 11):
        hearts.add(user.sees().crop((0, 0, 320, 80)).tobytes())
    door = (1216, 336, 1280, 400)
    shut = user.sees().crop(door)
    world.room_state.opened = True
    assert len(hearts) == 10 and user.sees().crop(door) != shut


def test_a_staircase_fades_and_a_door_slides(user, play):
    for exits in ({"E5": 1}, {"E5": "."}):
        world = play({0: grid(C5="P", D5="B", J9="K", A5=1, T5=1, **exits), 1: valid(1)})
        user.hold("Right")
        while world.number == 0:
            user.wait(1 / 60)
        pictures = {user.wait(0.1) or user.sees().tobytes() for _ in range(4)}
        assert len(pictures) == 4 and world.room_state.tick == 0


@pytest.mark.parametrize("size", [(640, 360), (1024, 600), (1920, 1080)])
def test_menus_fit_and_take_clicks_at_any_size(user, play, size):
    play({0: valid(0)})
    user.resize(*size)
    user.press("Esc")
    assert not user.misfits()
    user.click("Quit game")
    assert user.quit


def test_restart_room_puts_back_the_key_and_the_replay_holds_it(user, play):
    world = play({0: valid(0, D5="KEY")})
    user.hold("Right")
    user.wait(0.5)
    assert world.player.inventory[Pickup.KEY] == 1
    user.press("Esc")
    user.click("Restart room")
    user.wait(0.1)
    assert (world.player.inventory[Pickup.KEY], world.player.x, world.deaths) == (0, 2.5, 0)
    watched = ReplayPlayer(user.screen.run.recording.replay())
    watched.seek(world.ticks)
    assert (watched.world.player.inventory[Pickup.KEY], watched.world.player.x) == (0, 2.5)


def test_an_endless_run_has_no_restart(user):
    EndlessRun(1, "normal", print).show()
    user.press("Esc")
    assert "Resume" in user.reads() and "Restart room" not in user.reads()


def test_the_results_count_the_gems_of_the_rooms_that_can_be_reached(user, play):
    rooms = {0: valid(0, E5="GEM", E3="GEM"), 1: valid(1, E5="GEM", T5=0, A5=0)}
    play(rooms)
    user.hold("Right")
    user.wait(12)
    assert "Treasure 2 of 3" in user.reads() and not user.misfits()


def test_the_bar_holds_all_that_is_carried_and_left_to_do(user, play):
    things = {"R2": "GATE", "R3": "BARS", "C2": "BRAZIER", "D2": "BRAZIER", "E2": "BRAZIER"}
    world = play({0: valid(0, R8="KING", H2="F", **things)})
    world.player.inventory = carrying(12, 345)
    list(world.room_state.things.set_alight(world.room_state.things.unlit[0]))
    for words in ("12", "345", "Defeat the King", "2 to light", "2 to slay"):
        assert words in user.reads()
    assert not user.misfits()
    king, bars = enemy(world, "KING"), set()
    for king.health in range(10, 100, 10):
        for king.burn in (0, 1):
            bars.add(user.sees().crop((0, 0, 1280, 80)).tobytes())
    assert len(bars) == 18


def test_the_king_has_his_own_music_and_roars_at_each_phase(user, play, monkeypatch):
    tunes, effects = [], []
    monkeypatch.setattr(user.window.speaker, "play_music", tunes.append)
    monkeypatch.setattr(user.window.speaker, "play", effects.append)
    king = enemy(play({0: valid(0, R8="KING", H2="F")}), "KING")
    for king.health in (90, 70, 50, 20):
        user.wait(0.1)
    assert tunes[-1] == "king" and effects == ["roar"] * 3
    king.health = 0
    user.wait(0.1)
    assert tunes[-1] == "dungeon" and "dethroned" in effects and "Find the button" in user.reads()


@pytest.mark.parametrize(("theme", "tune"), [("forge", "dungeon"), ("mine", "undercity")])
def test_the_music_follows_the_theme(user, play, monkeypatch, theme, tune):
    tunes = []
    monkeypatch.setattr(user.window.speaker, "play_music", tunes.append)
    play({0: valid(0)}).campaign.manifest.themes[0] = theme
    user.wait(0.1)
    assert tunes[-1] == tune


def test_the_map_leaves_out_what_has_been_taken(user, play):
    maps = []
    for value in ("KEY", "."):
        play({0: valid(0, D5=value)})
        user.hold("Right")
        user.wait(1.5)
        user.press("Esc")
        maps.append(user.sees().crop((600, 200, 1200, 600)))
    assert maps[0] == maps[1]


def test_the_map_counts_what_is_left_and_looks_from_room_to_room(user, play):
    things = {"E5": "GEM", "E2": "GEM", "F2": "KEY", "G2": "HEART", "M8": "LOCK", "N8": "LOCK"}
    play({0: valid(0, K1=5, **things), 1: valid(1, P8="GEM"), 2: valid(2, P8="GEM")})
    user.hold("Right")
    user.wait(5.5)
    user.press("Esc")
    assert user.screen._map.left == {0: (1, 1, 1, 0, 1, 1), 1: (1, 0, 0, 0, 0, 1)}
    assert (
        "2 ? 1 1 1 2 Left to find: Treasure 1 of 4" in user.reads()
        and "< Level 1 >" in user.reads()
    )
    user.press("Right")
    assert "< Level 0 >" in user.reads() and not user.misfits()


def test_the_map_shows_the_blocks_that_are_up(user, play):
    def blocks():
        user.press("Esc")
        user.screen.lay_out()
        pictures = (quad.texture.image for quad in user.window.frame.quads)
        (room,) = (each for each in pictures if each.size == (20, 10))
        user.press("Esc")
        return [room.crop((x, 1, x + 1, 2)).data for x in (7, 8, 9)]

    play({0: valid(0, D5="SWITCH", H2="RED", I2="BLUE")})
    red, down, floor = blocks()
    assert red != floor == down
    user.hold("Right")
    user.wait(0.3)
    user.press("Space")
    user.wait(0.5)
    down, blue, floor = blocks()
    assert down == floor and blue not in (red, floor)

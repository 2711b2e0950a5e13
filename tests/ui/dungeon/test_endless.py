from datetime import date

from game.core.dice import daily_seed
from game.dungeon.analysis.search import Budget, Search
from game.dungeon.replay.replay import record
from game.dungeon.rules.endless import EndlessWorld
from game.dungeon.rules.geometry import centre
from game.ui.dungeon.screens.endless import EndlessLobby, EndlessRun
from tests.support.content import carrying


def go_through(user, number):
    world = user.screen.world
    world.room_state.opened = True
    world.player.x, world.player.y = centre(world.room_state.room.find(str(number))[0])
    user.wait(0.6)


def test_the_doors_say_which_is_richer_once_they_open(user):
    orders = set()
    for seed in range(4):
        user.window.change_settings(hints=False)
        EndlessRun(seed, "normal", print).show()
        assert "Richer" not in user.reads()
        state = user.screen.world.room_state
        state.opened = True
        user.wait(0.1)
        richer_is_upper = state.room.find("2")[0].y < state.room.find("1")[0].y
        assert (user.find("Richer")[1] < user.find("Safer")[1]) == richer_is_upper
        assert not user.misfits()
        orders.add(richer_is_upper)
    assert orders == {False, True}


def test_the_run_of_the_day_and_the_gems_have_their_own_bests(user):
    EndlessRun(5, "normal", print).show()
    go_through(user, 1)
    user.screen.world.player.inventory = carrying(gems=4)
    go_through(user, 3)
    EndlessLobby(print).show()
    assert "Best depth 3 Most gems 4 Best depth today -" in user.reads() and not user.misfits()
    user.click("Run of the day")
    assert user.screen.world.seed == daily_seed(date.today())
    go_through(user, 2)
    user.press("Esc")
    user.click("End the run")
    assert "Today's best depth is 2." in user.reads() and not user.misfits()
    EndlessLobby(print).show()
    assert "Best depth 3 Most gems 4 Best depth today 2" in user.reads()


def test_an_endless_runs_replay_holds_its_rooms_and_themes():
    world, inputs = EndlessWorld(3, "normal"), []
    for target in (2, 3, 6):
        run = Search(world, target, Budget(60_000)).find()
        world, inputs = run.world, [*inputs, *run.inputs]
    replay = record(EndlessWorld(3, "normal"), inputs)
    assert replay.outcome.room == 6 and replay.agrees_with(replay.rerun())
    assert [replay.manifest.theme_of(n) for n in (3, 6)] == ["keep", "cistern"]

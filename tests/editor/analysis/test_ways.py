from editor.analysis.campaign_results import CampaignResults
from editor.analysis.health import health_after
from game.dungeon.analysis.course import courses
from game.level.campaign.routes import Routes
from tests.support.rooms import campaign, valid

WALL = {f"K{row}": "W" for row in range(2, 10)}


def ways(rooms, final=None):
    return [(way.via, way.numbers) for way in Routes.of(campaign(rooms, final)).ways]


def test_each_branch_and_dead_end_is_on_a_way_and_no_way_turns_back_needlessly():
    rooms = {
        0: valid(0, A5=2),
        1: valid(1, T5=5),
        2: valid(2, A5=0),
        3: valid(3),
        4: valid(4),
        5: valid(5, A5=1, F1=4, F10=7),
        6: valid(6, T5=9),
        7: valid(7, A5=5, T5=5),
        8: valid(8),
    }
    assert ways(rooms, 6) == [
        (None, [0, 1, 5, 6]),
        (2, [0, 2, 3, 4, 5, 6]),
        (7, [0, 1, 5, 7, 5, 6]),
    ]


def test_a_way_goes_round_a_wall_that_splits_a_room():
    rooms = {0: valid(0), 1: valid(1, F1=2, P1=3, T5=4, N5="B", **WALL), 2: valid(2)}
    rooms |= {3: valid(3, T5=1), 4: valid(4, A5=1)}
    assert ways(rooms) == [(None, [0, 1, 2, 3, 1, 4])]


def test_generated_rooms_are_one_stop_and_an_ending_out_of_reach_has_no_way():
    assert ways({0: valid(0), 9: valid(9)}) == [(None, [0, 1, 9])]
    assert ways({0: valid(0), 1: valid(1, T5=0), 5: valid(5)}, final=5) == []
    assert ways({}) == []


def test_health_is_carried_in_healed_and_lost():
    def after(health, **cells):
        room = valid(0, A5="W", T6=1, J9=".", B2="K", C2="W", B3="W", **cells)
        course = courses(campaign({0: room}), "normal")[0]
        return health_after(course, course.crossings[0], health)

    fire = {f"R{row}": "F" for row in range(2, 10)}
    hearts = {f"F{row}": "HEART" for row in range(2, 10)}
    assert after(7) == (7, 0) and after(7, **fire) == (1, 0) and after(4, **hearts).left >= 6
    assert after(3, **fire) == (4, 1)


def test_health_along_a_way_counts_what_its_keys_cost():
    door = {f"{x}{y}": "W" for x in "RS" for y in (4, 6)} | {"R5": "LOCK"}
    nook = {"S2": "KEY", "R2": "W", "R3": "W", "S3": "CRATE", "L6": "F"}
    rooms = {0: valid(0, A5=1, T5=2, **door), 1: valid(1, T5="W", A6=0, **nook), 2: valid(2, A5=0)}
    made, results = campaign(rooms), CampaignResults()
    (way,) = Routes.of(made).ways
    for job in results.health_jobs([way], "normal", courses(made, "normal").get):
        job.keep(job.run())
    start, with_the_key, *_ = results.health[0]
    assert way.numbers == [0, 1, 0, 2] and 0 < with_the_key.left <= start.left - 1

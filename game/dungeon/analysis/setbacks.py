"""Says how far a failed run got, and the first thing that it left undone."""

from collections.abc import Collection
from itertools import pairwise
from typing import NamedTuple

from game.content.tiles import Opener, Pickup
from game.core.cells import Cell, beside
from game.core.words import mark, tr
from game.dungeon.analysis.playing import play_room
from game.dungeon.analysis.wording import the
from game.dungeon.bot.carrying import fetch_for
from game.dungeon.bot.dashes import dash_side, ground_now, leaps_of, leaps_onto
from game.dungeon.bot.errands import TOLLS
from game.dungeon.bot.orders import Orders, doors_to
from game.dungeon.bot.outlook import Outlook
from game.dungeon.bot.steering import floor_tolls
from game.dungeon.bot.switching import Aim, fewest_throws, has_switches, stages_of
from game.dungeon.bot.tasks import fuse_to, out_of_reach
from game.dungeon.replay.replay import Replay
from game.dungeon.rules.controls import each_tick
from game.dungeon.rules.events import Hurt
from game.dungeon.rules.floorplan import floorplan_of
from game.dungeon.rules.pathfinding.flow_field import FlowField
from game.dungeon.rules.room_state import RoomState
from game.level.reachability import flood, needs_no_button
from game.level.room import NEIGHBOURS, find_tiles
from game.level.switches import find_switches

_OUT_OF_REACH = mark("It cannot be walked to.")
_BLOCKED = mark("However the switches are thrown, blocks shut the way.")
_NO_BOOTS = mark("That takes boots, and the player has none yet.")
_BLOCK_TOLL = 50.0


class _Undone(NamedTuple):
    what: str
    why: str = ""
    """A sentence, not yet translated, if the cause is plain."""


def explain_setback(attempt: Replay, target: int, orders: Orders | None = None) -> str:
    world, cause = attempt.start(), ""
    state = world.room_state
    for _, events in play_room(world, each_tick(attempt.steps)):
        cause = next((event.cause for event in events if isinstance(event, Hurt)), cause)
    place, undone = state.player.cell.name, _Inquiry(state, target, orders).first_undone()
    if world.dead:
        killer = the(state.room.content.tokens[cause])
        end = tr("died at {cell}, to {cause}", cell=place, cause=killer)
    elif world.room_state is state:
        end = "" if undone else tr("was held up at {cell}", cell=place)
    elif state.player.cell not in doors_to(state, target, orders):
        end = tr("left by {cell}, a wrong exit", cell=place)
    elif orders and orders.undone(state):
        end = ""
    else:
        end, undone = tr("left by {cell}, too burnt to live", cell=place), None
    ended = undone.what if undone else end or tr("was held up at {cell}", cell=place)
    if needs_no_button(state.room):
        best = tr("It did not get out, and {ended}.", ended=ended)
    elif state.pressed:
        best = tr("At best it pressed the button, and {ended}.", ended=ended)
    else:
        best = tr("At best it did not reach the button, and {ended}.", ended=ended)
    # A plain cause holds however the run happened to end.
    if undone and undone.why:
        return f"{best} {tr(undone.why)}"
    return " ".join((best, tr("It {ended}.", ended=end))) if undone and end else best


class _Inquiry:
    """Follows what depends on what, from the goal back to something that depends on nothing."""

    def __init__(self, state: RoomState, target: int, orders: Orders | None) -> None:
        self._state = state = state.copy()
        self._target, self._orders = target, orders
        self._things = state.things = state.things.burnt_out()
        state.plan = floorplan_of(state.blocks.applied_to(state.things.opened_room()))
        if state.player.cell in state.plan.exits:
            inside = next(c for c in NEIGHBOURS[state.player.cell] if c in state.plan.floor)
            state.player.x, state.player.y = inside.x + 0.5, inside.y + 0.5
        self._ground = set(ground_now(state))
        self._blocks = state.blocks.up
        """Those that are never down where the player can step on them."""
        self._is_blocked = self._can_throw = False
        if has_switches(state):
            self._try_the_switches()

    def _try_the_switches(self) -> None:
        """If no order of throws wins, go on from as far as any gets."""
        state, outlook = self._state, Outlook(self._state)
        deeds = self._orders.undone(state) if self._orders else ()
        stages = stages_of(outlook)
        self._ground.update(*(stage.ground for stage in stages))
        self._blocks = state.blocks.cells - self._ground
        self._can_throw = len({stage.thrown for stage in stages}) > 1
        aim = Aim(doors_to(state, self._target, self._orders), deeds)
        if stages and fewest_throws(state, aim) is None:
            self._state = outlook.imagine(max(stages, key=lambda s: len(s.gone) + len(s.lit)))
            self._things, self._is_blocked = self._state.things, True
            self._state.pressed = state.pressed

    def first_undone(self) -> _Undone | None:
        state, orders = self._state, self._orders
        if boss := state.boss:
            what = tr("could not slay {enemy}", enemy=the(boss.type))
            if boss.type.phases or boss not in out_of_reach(state) or boss.cell in self._ground:
                return _Undone(what)
            return self._before([boss.cell], frozenset()) or _Undone(what, _OUT_OF_REACH)
        goals = doors_to(state, self._target, orders) if state.pressed else state.plan.buttons
        spared = orders.spared(state) if orders else frozenset()
        if orders and (deeds := orders.undone(state)):
            goals = deeds[0]
            if self._things.tile_at(goals[0]).pickup:
                return self._key(goals, spared) or self._never_taken(goals[0], _OUT_OF_REACH)
        # If only a lock that was to be spared is in the way, that is still what to name.
        undone = self._before(goals, spared) or self._before(goals, frozenset())
        if self._is_blocked and not undone:
            return _Undone(tr("could not get past the blocks"), _BLOCKED)
        return undone

    def _way(
        self, goals: Collection[Cell], shut: frozenset[Cell], dashing: bool = False
    ) -> list[Cell]:
        state = self._state
        barriers = {c: TOLLS[way] for way in TOLLS for c in self._things.left(way) if c not in shut}
        barriers |= {
            c: _BLOCK_TOLL if c in self._blocks else 1.0 for c in state.blocks.cells - shut
        }
        tolls = floor_tolls(state.plan) | barriers
        leaps = leaps_onto(state.room, tolls) if dashing or leaps_of(state) else None
        return FlowField(tolls, goals, leaps).way(state.player.cell)

    def _before(self, goals: Collection[Cell], shut: frozenset[Cell]) -> _Undone | None:
        """What keeps the way to `goals` shut. None if it is open, or is walled off."""
        things, way = self._things, self._way(goals, shut)
        if way[-1] not in goals:
            return self._uncrossed(goals, shut)
        lasting = (
            c for c in way if things.tile_at(c).opened_by and c not in self._state.blocks.cells
        )
        stops = self._blocks.union(lasting) - shut
        if not (barrier := next((cell for cell in way if cell in stops), None)):
            return None
        if barrier in self._blocks:
            return self._raised(barrier, shut | self._blocks)
        opener = things.tile_at(barrier).opened_by
        assert opener
        alike = things.left(opener)
        if opener is Opener.FIRE:
            return self._unlit(list(flood([barrier], alike)), shut)
        shut = shut.union(alike)
        if opener is Opener.KEY:
            return self._locked(barrier, shut)
        if opener is Opener.SWORD:
            return self._shut(barrier)
        if opener is Opener.BRAZIERS:
            found = [self._unlit(fuse_to(things, brazier), shut) for brazier in things.unlit]
        else:
            found = self._unslain(shut)
        # One that has a plain cause would be left over, however well the rest went.
        return max(found, key=lambda undone: bool(undone.why), default=self._shut(barrier))

    def _uncrossed(self, goals: Collection[Cell], shut: frozenset[Cell]) -> _Undone | None:
        """A pit on the way, if boots are to be had and the player has none."""
        room = self._state.room
        boots = [cell for cell in self._things.left(Pickup.BOOTS) if cell not in shut]
        way = self._way(goals, shut, dashing=True) if boots or room.content.has_boots else []
        leapt = (beside(a, side) for a, b in pairwise(way) if (side := dash_side(a, b)))
        if not (pit := next((cell for cell in leapt if room.tile_at(cell).bottomless), None)):
            return None
        if boots and self._way(boots, shut)[-1] in boots:
            return self._key(boots, shut)
        return _Undone(tr("could not cross the pit at {cell}", cell=pit.name), _NO_BOOTS)

    def _raised(self, block: Cell, shut: frozenset[Cell]) -> _Undone:
        thing, switches = the(self._state.room.tile_at(block)), find_switches(self._state.room)
        what = tr("could not get past {barrier} at {cell}", barrier=thing, cell=block.name)
        if not switches:
            return _Undone(what, mark("The room has no switch."))
        if self._can_throw:
            return _Undone(what, _BLOCKED)
        return self._before(switches, shut) or _Undone(what, mark("No switch can be reached."))

    def _shut(self, barrier: Cell) -> _Undone:
        thing = the(self._things.tile_at(barrier))
        return _Undone(tr("could not open {barrier} at {cell}", barrier=thing, cell=barrier.name))

    def _locked(self, lock: Cell, shut: frozenset[Cell]) -> _Undone:
        if self._state.player.inventory[Pickup.KEY]:
            return self._shut(lock)
        keys = self._things.left(Pickup.KEY)
        if undone := self._key(keys, shut):
            return undone
        if keys:
            return self._never_taken(keys[0], _OUT_OF_REACH)
        thing = the(self._things.tile_at(lock))
        return _Undone(tr("had no key for {barrier} at {cell}", barrier=thing, cell=lock.name))

    def _key(self, keys: Collection[Cell], shut: frozenset[Cell]) -> _Undone | None:
        key = self._way(keys, shut)[-1]
        return self._before(keys, shut) or (self._never_taken(key) if key in keys else None)

    def _unlit(self, fuse: list[Cell], shut: frozenset[Cell]) -> _Undone:
        """`fuse` is what must take fire, and then the crates that would pass it on."""
        tile, shut, why = self._things.tile_at(fuse[0]), shut.union(fuse), ""
        if not fetch_for(self._state, fuse):
            flames = find_tiles(self._state.room, lambda tile: tile.ignites)
            beyond = [flame for flame in flames if flame not in self._ground]
            is_beside = any(near in self._ground for cell in fuse for near in NEIGHBOURS[cell])
            if undone := flames and self._before(beyond if is_beside else fuse, shut):
                return undone
            if not flames:
                why = mark("The room has no fire.")
            elif not is_beside:
                why = _OUT_OF_REACH
            elif beyond == flames:
                why = mark("No fire can be walked to.")
            else:
                why = mark("The nearest fire is too far to carry.")
        if tile.stays_lit:
            what = mark("{thing} at {cell} was never lit")
        else:
            what = mark("{thing} at {cell} was never burnt")
        return _Undone(tr(what, thing=the(tile), cell=fuse[0].name), why)

    def _unslain(self, shut: frozenset[Cell]) -> list[_Undone]:
        cut_off, found = out_of_reach(self._state), []
        for enemy in self._state.enemies:
            name, post = the(enemy.type), enemy.spawn_cell.name
            what = tr("{enemy} at {cell} was never slain", enemy=name, cell=post)
            if enemy in cut_off:
                found.append(self._before([enemy.cell], shut) or _Undone(what, _OUT_OF_REACH))
            else:
                found.append(_Undone(what))
        return found

    def _never_taken(self, cell: Cell, why: str = "") -> _Undone:
        if self._things.tile_at(cell).pickup is Pickup.KEY:
            return _Undone(tr("the key at {cell} was never taken", cell=cell.name), why)
        return _Undone(tr("the boots at {cell} were never taken", cell=cell.name), why)

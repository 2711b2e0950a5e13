"""Where the bot is going now: on its errand, for a heart, or to be rid of its fire."""

from game.content.attacks import Attack
from game.content.tiles import Opener, Pickup
from game.core.cells import Cell, Point, Side
from game.core.dice import Dice
from game.core.ticks import seconds
from game.dungeon.bot import carrying
from game.dungeon.bot.dashes import dash_side, leaps_of, leaps_onto, press_dash
from game.dungeon.bot.errands import next_errand
from game.dungeon.bot.fire_range import LONGEST_CARRY, Carry
from game.dungeon.bot.perception import SeenEnemy
from game.dungeon.bot.steering import (
    STILL,
    floor_tolls,
    head_along,
    head_for,
    is_safe,
    is_safe_step,
    slip_past,
    ways_for,
    ways_to,
)
from game.dungeon.bot.striking import press_attack, step_into_place
from game.dungeon.bot.style import PlayStyle
from game.dungeon.bot.tasks import Errand, Task, on_offer, out_of_reach
from game.dungeon.rules.controls import Controls
from game.dungeon.rules.geometry import ahead, cell_at, centre, centred_in, distance, square
from game.dungeon.rules.pathfinding.flow_field import FlowField
from game.dungeon.rules.room_state import RoomState
from game.dungeon.rules.tuning import BODY, DOSE_GAP, PLAYER_SPEED
from game.level.reachability import flood
from game.level.room import find_tiles

_HEART_DETOUR = 14
_HEARTH_DETOUR = 40
_MOST_RESTS = 3
"""Or harm on the way from a hearth would send it back for ever."""
_WARDED_DISTANCE = 2.8
_WARY_DISTANCE = 4
_ENEMY_TOLL = 12
_LAST_STEPS = 0.4
_LURE_WAIT = seconds(0.7)


class Navigator:
    def __init__(self, target: int, style: PlayStyle, dice: Dice) -> None:
        self._target, self._style, self._dice = target, style, dice
        self._planned_for: object = None
        self.errand: Errand | None = None
        self.flow: FlowField | None = None
        """The flow field that it last followed."""
        self.action: Controls | None = None
        """The dash or the swing that its way calls for in this tick, in place of a step."""
        self._rests, self._was_hurt = 0, False
        self._whims, self._lingering = style.whims, 0
        self._whim: Cell | None = None
        self._stood = 0
        self._helpers: list[tuple[int, int]] = []
        self._hearts: dict[Cell, Point] = {}
        """The hearts and vessels that it could take from the room's tiles."""
        self._hearths: tuple[Cell, ...] = ()

    @property
    def is_hunting(self) -> bool:
        return self.errand is not None and self.errand.task is Task.SLAY

    def plan(self, state: RoomState) -> None:
        things, player = state.things, state.player
        tiles = (things.gone, things.lit, tuple(things.burning))
        now = (tiles, state.blocks, state.pressed, len(state.enemies), bool(player.burn))
        self.action = None
        errand, style = self.errand, self._style
        if errand and errand.helper and player.cell in errand.goals:
            # A chaser is led a stretch at a time, and each ends when it has stopped.
            helpers = [
                (round(4 * e.x), round(4 * e.y)) for e in state.enemies if e.type is errand.helper
            ]
            self._stood, self._helpers = (self._stood + 1) * (helpers == self._helpers), helpers
        if now != self._planned_for or self._stood > _LURE_WAIT:
            self._planned_for, self._stood = now, 0
            self.errand = next_errand(state, self._target, style.greed, style.tolls, style.orders)
            if style.hunts and self._is_worth_hunting(state):
                self.errand = Errand(Task.SLAY)
            cells = (*on_offer(state, Pickup.HEART), *on_offer(state, Pickup.VESSEL))
            self._hearts = {cell: centre(cell) for cell in cells}
            self._hearths = tuple(find_tiles(state.room, lambda tile: tile.heals))

    def _is_worth_hunting(self, state: RoomState) -> bool:
        """Whether an enemy that it can fight might spoil its errand."""
        if not self.errand or self.errand.task is Task.GO or state.player.burn:
            return False
        return len(out_of_reach(state)) < len(state.enemies)

    def foes(self, enemies: list[SeenEnemy]) -> list[SeenEnemy]:
        """The enemies that it may fight, which leaves out those that its errand needs alive."""
        helper = self.errand and self.errand.helper
        return [enemy for enemy in enemies if enemy.type is not helper] if helper else enemies

    def way_on(self, state: RoomState, enemies: list[SeenEnemy], wary: bool = False) -> Side:
        """A `wary` way bends round enemies."""
        errand, player = self.errand, state.player
        # It has just handed its fire on from the edge of a flame.
        if not player.burn and state.plan.under(player.x, player.y).ignites:
            return carrying.step_off_the_flame(state.plan, player.at) or STILL
        if not self._style.hurries and (way := self._to_a_heart(state)):
            return way
        if self._whim or self._whims or not errand:
            return self._follow_a_whim(state)
        if errand.task is Task.SLAY:
            return self._to_an_enemy(state, self.foes(enemies))
        if errand.flame and not player.burn:
            return self._along(state, (errand.flame,))
        if errand.strikes:
            return self._to_strike(state, errand, self._style.harm_toll)
        if wary and errand.task is Task.GO:
            return self._round_enemies(state, errand.goals, enemies)
        if errand.fetch:
            return self._to_the_flame(state, errand.fetch)
        return self._along(state, errand.goals, self._style.harm_toll)

    def way_to_a_taker(self, state: RoomState, enemies: list[SeenEnemy]) -> Side | None:
        """For a burning player: toward what the fire is for, or else whatever will take it."""
        player, plan = state.player, state.plan
        if self.errand and self.errand.carry:
            return self._with_the_fire(state, self.errand.carry, self.errand.fetch)
        if (errand := self.errand) and errand.flame:
            if errand.strikes:
                return self._to_strike(state, errand, 1.0)
            return self._along(state, errand.goals, 1.0)
        takers = {cell_at(e.at): e.at for e in self.foes(enemies) if not (e.burning or e.aloft)}
        cells = [cell for cell in takers if is_safe(plan, cell)]
        if plan.has_things:
            crates = state.things.left(Opener.FIRE)
            cells += [*state.things.unlit, *(c for c in crates if c not in state.things.burning)]
        if not cells or plan.tiles[player.cell].ignites:
            return None
        flow = ways_to(plan, tuple(cells))
        # No use if the fire would be out first.
        if (flow.cost(player.cell) - 1) / PLAYER_SPEED > player.burn - DOSE_GAP:
            return None
        return self._close_in(state, flow, takers)

    def _to_the_flame(self, state: RoomState, fetch: carrying.Fetch) -> Side:
        plan, player = state.plan, state.player
        approaches, to_go = fetch.approaches(plan), distance(player.at, fetch.spot)
        way = self._along(state, approaches)
        if player.cell in approaches or player.cell == fetch.flame or to_go < _LAST_STEPS:
            way = carrying.step_to(plan, player.at, fetch.spot)
        is_last_step = plan.under(*ahead(player.at, way, PLAYER_SPEED)).ignites
        if is_last_step and not (player.burn or plan.under(*player.at).harm):
            leaves = state.tick + max(1, round(to_go / PLAYER_SPEED))
            return way if carrying.is_time_to_go(plan, fetch, leaves) else STILL
        return way

    def _with_the_fire(self, state: RoomState, carry: Carry, fetch: carrying.Fetch | None) -> Side:
        plan, at = state.plan, state.player.at
        if fetch and plan.under(*at).ignites:
            is_ready = distance(at, fetch.spot) < carrying.AT_THE_SPOT
            is_ready = is_ready or carry.ticks_from(at) < max(fetch.ticks + 2, LONGEST_CARRY - 3)
        else:
            is_ready = carrying.is_in_time(state, carry)
        if fetch and not is_ready:
            return self._to_the_flame(state, fetch)
        # It follows a flow only so as to stop for spikes, if it must and has the time.
        may_stop = not fetch or carrying.must_stop_for_spikes(plan, fetch)
        may_stop = may_stop and carrying.is_in_time(state, carry, spare=3)
        self.flow = ways_to(plan, tuple(carry.takers), 1.0) if may_stop else None
        return carrying.step_along(plan, at, carry)

    def _along(self, state: RoomState, goals: tuple[Cell, ...], *toll: float) -> Side:
        return self._follow(state, ways_for(state, goals, *toll))

    def _follow(self, state: RoomState, flow: FlowField, diagonals: bool = True) -> Side:
        player, self.flow = state.player, flow
        if flow.leaps and (side := dash_side(cell := player.cell, flow.onward(cell))):
            self.action = press_dash(state, side)
            return head_for(player.at, centre(cell))
        return head_along(flow, state.plan, player.at, diagonals)

    def _to_strike(self, state: RoomState, errand: Errand, toll: float) -> Side:
        player, way = state.player, self._along(state, errand.goals, toll)
        if player.cell not in errand.goals:
            return way
        strike = errand.strikes[errand.goals.index(player.cell)]
        self.action = press_attack(player, strike)
        return step_into_place(player, strike)

    def _round_enemies(
        self, state: RoomState, goals: tuple[Cell, ...], enemies: list[SeenEnemy]
    ) -> Side:
        plan, at = state.plan, state.player.at
        near = [enemy.at for enemy in enemies if enemy.gap < _WARY_DISTANCE]
        if not near:
            return self._along(state, goals, self._style.harm_toll)
        tolls = dict(floor_tolls(plan, self._style.harm_toll))
        for cell in (cell for spot in near for cell in centred_in(square(spot, BODY))):
            if cell in tolls:
                tolls[cell] += _ENEMY_TOLL
        leaps = leaps_of(state) and leaps_onto(state.room, plan.floor)
        way = self._follow(state, FlowField(tolls, goals, leaps), diagonals=False)
        return slip_past(plan, at, way, near) or way

    def _close_in(self, state: RoomState, flow: FlowField, spots: dict[Cell, Point]) -> Side:
        """Along `flow`, and for the last step straight at the spot in its goal."""
        player, self.flow = state.player, flow
        onward = flow.onward(cell := player.cell)
        goal = onward or cell
        if goal in spots and not flow.onward(goal) and not dash_side(cell, onward):
            straight = head_for(player.at, spots[goal])
            if is_safe_step(state.plan, player.at, straight):
                return straight
        return self._follow(state, flow)

    def _to_a_heart(self, state: RoomState) -> Side | None:
        player, plan = state.player, state.plan
        is_hurt = player.health < player.full_health
        if plan.has_fixtures:
            self._rests, self._was_hurt = self._rests + (self._was_hurt and not is_hurt), is_hurt
        # A block that it holds down must be left on the side that was planned.
        if player.burn or not is_hurt or player.cell in state.blocks.waiting:
            return None
        hearts = {cell_at(heart): heart for heart in state.hearts}
        if player.health < player.full_health - 1:
            hearts |= self._hearts
        if hearts:
            flow = ways_for(state, tuple([cell for cell in hearts if is_safe(plan, cell)]))
            if flow.cost(player.cell) < _HEART_DETOUR:
                return self._close_in(state, flow, hearts)
        if self._hearths and self._rests < _MOST_RESTS:
            flow = ways_for(state, self._hearths)
            return self._follow(state, flow) if flow.cost(player.cell) < _HEARTH_DETOUR else None
        return None

    def _to_an_enemy(self, state: RoomState, enemies: list[SeenEnemy]) -> Side:
        at = state.player.at
        if warded := next((enemy for enemy in enemies if enemy.type.warded), None):
            lands = warded.signal.at if warded.signal and warded.aloft else warded.at
            kindling = warded.signal and warded.signal.attack is Attack.KINDLE
            if warded.burning or kindling:
                return self._along(state, (cell_at(lands),))
            away = head_for(lands, at) if distance(lands, at) < _WARDED_DISTANCE else STILL
            return away if is_safe_step(state.plan, at, away) else STILL
        spots = {cell_at(enemy.at): enemy.at for enemy in enemies}
        flow = ways_for(state, tuple(spots))
        return self._close_in(state, flow, spots)

    def _follow_a_whim(self, state: RoomState) -> Side:
        if self._whim is None:
            ground = flood([state.player.cell], state.plan.floor)
            self._whim = self._dice.pick([c for c in ground if is_safe(state.plan, c)] or [*ground])
            self._whims = max(0, self._whims - 1)
            self._lingering = seconds(self._dice.between(1, 4))
        goal = self._whim
        self._lingering -= state.player.cell == goal or state.tick % 4 == 0
        if self._lingering <= 0:
            self._whim = None
        return self._along(state, (goal,))

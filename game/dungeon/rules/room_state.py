"""One room in play, and the order in which things happen in a tick."""

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, replace
from math import trunc

from game.content.enemies import EnemyType
from game.content.tiles import Opener
from game.core.cells import Cell, Point
from game.core.compiling import mypyc_attr
from game.core.dice import Dice
from game.dungeon.rules import arrows, events, fire, spikes, sword, tuning
from game.dungeon.rules.ai.mind import AiContext
from game.dungeon.rules.blocks import Blocks, held_cells
from game.dungeon.rules.bodies import Body, Enemy, Player, Stance
from game.dungeon.rules.controls import Controls
from game.dungeon.rules.dashing import begin_dash, dash_on
from game.dungeon.rules.enemy_turns import EnemyTurns
from game.dungeon.rules.events import Event
from game.dungeon.rules.fixtures import use_fixtures
from game.dungeon.rules.floorplan import Plans, floorplan_of
from game.dungeon.rules.geometry import cell_at, centre, distance, heading
from game.dungeon.rules.returning import draw_back
from game.dungeon.rules.things import Things
from game.dungeon.rules.versions import Difficulty, Rules
from game.dungeon.rules.walking import walk
from game.level.reachability import needs_no_button
from game.level.room import Room, fire_tile

_WITHIN_A_STEP = tuning.BODY + 2 * tuning.PLAYER_SPEED


@dataclass(frozen=True)
class Visit:
    """A visited room, with the state that is kept after the player leaves it."""

    room: Room
    generated: bool = False
    opened: bool = False
    slain: frozenset[Cell] = frozenset()
    gone: frozenset[Cell] = frozenset()
    lit: frozenset[Cell] = frozenset()


@mypyc_attr(serializable=True)
class RoomState:
    def __init__(
        self,
        rules: Rules,
        difficulty: Difficulty,
        number: int,
        visit: Visit,
        player: Player,
        dice: Dice,
    ) -> None:
        self.rules, self._difficulty = rules, difficulty
        self.number = number
        """The level number, which only chooses the room's theme."""
        self.room = room = visit.room
        """As it was designed. `plan` is how it stands now."""
        self.things = Things(room, visit.gone, visit.lit)
        self.blocks = Blocks.as_painted(room)
        plans = self._plans_now()
        self.plan, self._plans = plans.now, plans
        self.player = player
        self.entry = player.cell
        types = rules.enemies(room.content)
        self.enemies = [
            _spawn(serial, types[room[cell]], cell)
            for serial, cell in enumerate(room.find(*types), 1)
            if cell not in visit.slain
        ]
        if visit.opened and rules.return_time and self.enemies:
            draw_back(self.enemies, room, self.plan, self.entry, rules.return_time)
        self.pressed = visit.opened or needs_no_button(room)
        """Whether a button is down, or none is needed."""
        self.opened = visit.opened or (self.pressed and not self.boss)
        """Whether the exits are open."""
        self.hearts: list[Point] = []
        self._context = AiContext(rules, self.plan, player, self.enemies, dice, player.at)
        self._turns = EnemyTurns(self._context, plans)
        self._cooldowns = fire.PassCooldowns(rules.fire_cooldown)

    def copy(self) -> "RoomState":
        clone = copy(self)
        clone.player = replace(self.player, struck=self.player.struck[:])
        clone._turns = self._turns.copy(clone.player)
        clone._context = clone._turns.context
        clone.enemies = clone._context.enemies
        clone.things, clone.hearts = self.things.copy(), self.hearts[:]
        clone._cooldowns = replace(self._cooldowns, ends=dict(self._cooldowns.ends))
        return clone

    @property
    def tick(self) -> int:
        """Ticks since the player came in."""
        return self._context.tick

    @property
    def arrows(self) -> list[arrows.Arrow]:
        return self._context.arrows

    @property
    def boss(self) -> Enemy | None:
        """The first living enemy that keeps the exits shut."""
        return next((enemy for enemy in self.enemies if enemy.type.boss), None)

    @property
    def exit_taken(self) -> Cell | None:
        return self.player.cell if self.opened and self.player.cell in self.plan.exits else None

    def as_left(self, visit: Visit) -> Visit:
        alive = {enemy.spawn_cell for enemy in self.enemies}
        slain = frozenset(self.room.find(*self.rules.enemies(self.room.content))) - alive
        things = self.things.burnt_out()
        return replace(visit, opened=True, slain=slain, gone=things.gone, lit=things.lit)

    def step(self, controls: Controls) -> list[Event]:
        """Most phases have nothing to do in most ticks, so each is asked before it is begun."""
        context, player, plan = self._context, self.player, self.plan
        context.tick += 1
        awake, gone, blocks = context.tick > tuning.GRACE, self.things.gone, self.blocks
        self._turns.prepare(self._plans)
        happened = begin_dash(player, controls)
        # An enemy that the player walks into is touched, even if it then steps away.
        near = self._move_player(controls)
        bumped = self._touching(near) if near else near
        self._use_tiles_and_hearts(controls, happened)
        if controls.attack or player.attack_held or player.swing is not None or player.swing_queued:
            happened += sword.swing_sword(player, controls.attack, self.enemies, plan)
            if player.swinging and (plan.has_things or plan.has_fixtures):
                happened += self._strike_tiles()
        self._remove_slain(happened)
        if awake:
            self._turns.take(happened)
            if context.arrows:
                happened += self._fly_arrows()
                self._remove_slain(happened)
            if plan.has_hazards:
                if plan.spikes:
                    happened += self._raise_spikes()
                self._remove_slain(happened)
        elif context.tick == tuning.GRACE:
            self._turns.plan_ahead()
        is_anyone_alight = self._burn(happened)
        if awake and player.health > 0:
            touching = [] if player.dash else self._touching(self.enemies)
            for enemy in bumped:
                away = enemy.stun_ticks or enemy.stance is Stance.LEAPING
                if enemy.health > 0 and not away and enemy not in touching:
                    touching.append(enemy)
            if is_anyone_alight:
                happened += self._pass_fire(touching)
            if (touching or context.blows) and not (player.safety or player.dash):
                happened += self._take_touch_damage(touching)
        if self.pressed and not self.opened and not self.boss:
            self.opened = True
            happened.append(events.ExitsOpened())
        if plan.has_things and not self.enemies:
            happened += self.things.open_all(Opener.VICTORY)
        if blocks.waiting or self.blocks != blocks or self.things.gone is not gone:
            self._change_the_ground(gone, blocks, happened)
        if player.health <= 0:
            happened.append(events.Died())
        return happened

    def _change_the_ground(
        self, gone: frozenset[Cell], blocks: Blocks, happened: list[Event]
    ) -> None:
        """`gone` and `blocks` are as they were when the tick began."""
        if self.blocks.waiting:
            self.blocks = self.blocks.risen(held_cells(self.player, self.enemies))
        if (up := self.blocks.up) != blocks.up:
            rose, sank = (tuple(sorted(cells)) for cells in (up - blocks.up, blocks.up - up))
            happened.append(events.BlocksMoved(rose, sank))
        changed = self.things.gone is not gone or self.blocks != blocks
        if changed and (plans := self._plans_now()).rooms != self._plans.rooms:
            self.plan, self._plans = plans.now, plans

    def _plans_now(self) -> Plans:
        room, blocks = self.things.opened_room(), self.blocks
        if not blocks.cells:
            return Plans(floorplan_of(room))
        states = (blocks, blocks.risen(), blocks.swapped().risen())
        now, settled, swapped = (floorplan_of(state.applied_to(room)) for state in states)
        return Plans(now, (settled, swapped))

    def _move_player(self, controls: Controls) -> list[Enemy]:
        """Returns the enemies that were near enough to be in the way."""
        player, tick = self.player, self._context.tick
        x, y = player.x, player.y
        if player.safety:
            player.safety -= 1
        sword.recover(player)
        barriers = self.plan.opened if self.opened else self.plan.shut
        if player.dash:
            dash_on(player, player.dash, self.plan, barriers)
            return []
        near = [
            enemy
            for enemy in self.enemies
            if abs(enemy.x - x) < _WITHIN_A_STEP
            and abs(enemy.y - y) < _WITHIN_A_STEP
            and not enemy.aloft
        ]
        walk(player, controls, self.plan.under(x, y).pace, barriers, near)
        if tick % tuning.REPLAN == 0 or tick <= tuning.GRACE:
            self._context.known_position = player.at
        return near

    def _use_tiles_and_hearts(self, controls: Controls, happened: list[Event]) -> None:
        player, plan = self.player, self.plan
        tile = plan.under(player.x, player.y)
        if tile.opens_exits and not self.pressed:
            self.pressed = True
            if self.boss:
                happened.append(events.PressedInVain())
        if tile.pickup:
            happened += self.things.pick_up(player)
        if plan.by_a_lock_or_fixture and player.cell in plan.by_a_lock_or_fixture:
            if plan.has_things and not player.standing:
                happened += self.things.unlock(player, controls.way, plan.floor)
            happened += use_fixtures(player, controls.way, plan)
        else:
            player.leaning_on = None
        for heart in self.hearts[:]:
            is_hurt = player.health < player.full_health
            if is_hurt and distance(heart, player.at) <= tuning.HEART_REACH:
                self.hearts.remove(heart)
                player.heal(tuning.HEART_HEALTH)
                happened.append(events.Healed(heart))

    def _strike_tiles(self) -> Iterator[Event]:
        for cell in sword.cells_struck(self.player, self.plan):
            yield from self.things.break_crack(cell)
            if self.plan.tiles[cell].throws and not self.player.struck_a_switch:
                self.player.struck_a_switch = True
                yield self._throw(cell)

    def _throw(self, switch: Cell) -> Event:
        self.blocks = self.blocks.swapped()
        return events.Thrown(switch, self.room[switch])

    def _fly_arrows(self) -> Iterator[Event]:
        flying, self._context.arrows = self.arrows, []
        for arrow in flying:
            if arrows.is_cut(arrow, self.player, self.plan):
                yield events.ArrowCut(arrow.at, arrow.kind)
            elif arrows.is_stopped(arrow := arrows.flown(arrow, self.plan), self.plan):
                yield events.ArrowStopped(arrow.at, arrow.kind)
                if arrow.burning:
                    yield from self.things.set_alight(cell_at(arrow.at))
                if self.plan.under(*arrow.at).throws:
                    yield self._throw(cell_at(arrow.at))
            elif body := arrows.body_hit(arrow, self.player, self.enemies, self.plan):
                yield events.ArrowStopped(arrow.at, arrow.kind)
                yield from self._pierce(body, arrow.kind)
                if arrow.burning:
                    yield from fire.catch(body)
            else:
                self.arrows.append(arrow)

    def _raise_spikes(self) -> Iterator[Event]:
        for tile in self.plan.spikes:
            if spikes.rose_at(tile, self.tick) == self.tick:
                yield events.SpikesRose()
        under = self.plan.under(*self.player.at)
        if spikes.rose_at(under, self.tick) is not None and not self.player.skimming:
            yield from self._pierce(self.player, under.code)
        for enemy in self.enemies:
            under = self.plan.under(enemy.x, enemy.y)
            rise = spikes.rose_at(under, self.tick)
            if rise not in (None, enemy.spiked_at) and not (enemy.type.flies or enemy.aloft):
                enemy.spiked_at = rise
                yield from self._pierce(enemy, under.code)

    def _pierce(self, body: Body, cause: str) -> Iterator[Event]:
        if isinstance(body, Enemy):
            if body.wound(tuning.PIERCE_DAMAGE):
                yield events.Pierced(body.at, body.id, body.kind)
        elif not self.player.safety and self.player.health > 0:
            self.player.safety = self.rules.touch_safety
            yield self._hurt(1, cause)

    def _burn(self, happened: list[Event]) -> bool:
        """Returns False only if nobody is left burning."""
        player, plan = self.player, self.plan
        is_anyone_alight = player.burn > 0
        if is_anyone_alight and fire.burn_one_tick(player):
            hurt = self._hurt(tuning.PLAYER_DOSE, fire_tile(self.room).code)
            happened.append(replace(hurt, by_fire=True))
        for enemy in self.enemies:
            if enemy.burn:
                is_anyone_alight = True
                if fire.burn_one_tick(enemy) and not enemy.type.warded:
                    enemy.health -= tuning.ENEMY_DOSE
        if is_anyone_alight:
            self._remove_slain(happened, by_fire=True)
        if self.things.burning:
            happened += self.things.burn_one_tick()
        if not (is_anyone_alight or plan.has_fire):
            return False
        flames = plan.flames
        for body in (player, *self.enemies):
            on_fire = flames[trunc(body.y)][trunc(body.x)]
            if on_fire and not (body.aloft or (body is player and player.skimming)):
                happened += fire.catch(body)
                is_anyone_alight = True
            if body.burn and plan.has_things and not body.aloft:
                happened += self.things.take_fire_from(body)
        return is_anyone_alight

    def _pass_fire(self, touching: list[Enemy]) -> Iterator[Event]:
        player = self.player
        contacts = fire.contacts(player, touching, self.enemies, self.tick)
        if not contacts:
            return
        for giver, receiver in self._cooldowns.hand_over(contacts, self.tick, self.plan):
            for body in (giver, receiver):
                if player in (giver, receiver) and isinstance(body, Enemy):
                    body.knock_back(heading(player.at, body.at))
            if isinstance(giver, Enemy) and isinstance(receiver, Enemy):
                # Or the fire would pass round a crowd too quickly to hurt anyone.
                receiver.keeps_fire_until = self.tick + self.rules.fire_hold
            yield events.FirePassed(giver.id, receiver.id, receiver.at)

    def _take_touch_damage(self, touching: list[Enemy]) -> Iterator[Event]:
        player, shields = self.player, self._cooldowns.shields
        by = [e for e in touching if not (e.spares(player) or shields(player, e, self.tick))]
        if strikers := by + self._context.blows:
            player.safety = self.rules.touch_safety
            worst = max(strikers, key=lambda enemy: (enemy.force, enemy.type.touch_damage))
            damage = min(worst.type.touch_damage, self._difficulty.most_damage) * worst.force
            yield self._hurt(damage, worst.kind, tuple(enemy.id for enemy in strikers))
        for enemy in by:
            if enemy.type.recoils:
                enemy.knock_back(heading(player.at, enemy.at))

    def _hurt(self, damage: int, cause: str, by: tuple[int, ...] = ()) -> events.Hurt:
        self.player.health = max(0, self.player.health - damage)
        return events.Hurt(self.player.at, by, damage, cause)

    def _touching(self, enemies: list[Enemy]) -> list[Enemy]:
        player, plan = self.player, self.plan
        met = player.among(enemies)
        return met and [e for e in met if not e.aloft and plan.sees(e.at, player.at)]

    def _remove_slain(self, happened: list[Event], by_fire: bool = False) -> None:
        for enemy in self.enemies[:]:
            if enemy.health > 0:
                continue
            self.enemies.remove(enemy)
            over_a_pit = self.plan.under(enemy.x, enemy.y).bottomless
            if self._context.dice.chance(self._difficulty.heart_odds) and not over_a_pit:
                self.hearts.append(enemy.at)
            happened.append(events.Slain(enemy.at, enemy.id, enemy.kind, by_fire, over_a_pit))


def _spawn(number: int, row: EnemyType, cell: Cell) -> Enemy:
    x, y = centre(cell)
    return Enemy(id=number, kind=row.code, x=x, y=y, health=row.health, type=row, spawn_cell=cell)

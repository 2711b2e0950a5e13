"""One room in play, and the order in which things happen in a tick."""

from collections.abc import Container, Iterator
from copy import copy
from dataclasses import replace

from game.content.enemies import ENEMIES, EnemyType
from game.content.tiles import Harm
from game.core.cells import Cell, Point
from game.core.dice import Dice
from game.dungeon import fire, sword, tuning
from game.dungeon.ai.mind import MINDS, AiContext
from game.dungeon.bodies import Body, Enemy, Player, Stance
from game.dungeon.controls import Controls
from game.dungeon.events import (
    Died,
    Dived,
    Event,
    ExitsOpened,
    FirePassed,
    Healed,
    Hurt,
    Ignited,
    Slain,
    WoundUp,
)
from game.dungeon.floorplan import floorplan_of
from game.dungeon.geometry import centre, distance, heading
from game.dungeon.movement import slide
from game.dungeon.walking import walk
from game.level.room import Room

_WITHIN_A_STEP = tuning.BODY + 2 * tuning.PLAYER_SPEED


class RoomState:
    def __init__(
        self,
        room: Room,
        player: Player,
        dice: Dice,
        opened: bool,
        slain: Container[Cell],
        number: int = 0,
    ) -> None:
        self.number = number
        """The level's, which decides how it looks and nothing else."""
        self.plan = floorplan_of(room)
        self.player = player
        self.entry = player.cell
        self.opened = opened
        self.enemies = [
            _spawn(serial, ENEMIES[room[cell]], cell)
            for serial, cell in enumerate(room.find(*ENEMIES), 1)
            if cell not in slain
        ]
        self.hearts: list[Point] = []
        self._context = AiContext(self.plan, player, self.enemies, dice, known_position=player.at)
        self._minds = {enemy.id: MINDS[enemy.type.mind]() for enemy in self.enemies}
        self._cooldowns = fire.PassCooldowns()
        self._prepare_minds()

    def copy(self) -> "RoomState":
        clone = copy(self)
        clone.player = replace(self.player, struck=self.player.struck[:])
        clone.enemies = [replace(enemy) for enemy in self.enemies]
        clone.hearts = self.hearts[:]
        clone._context = replace(
            self._context,
            player=clone.player,
            enemies=clone.enemies,
            dice=replace(self._context.dice),
        )
        clone._minds = {enemy.id: self._minds[enemy.id].copy() for enemy in self.enemies}
        clone._cooldowns = fire.PassCooldowns(dict(self._cooldowns.ends))
        return clone

    @property
    def tick(self) -> int:
        """Ticks since the player came in."""
        return self._context.tick

    @property
    def exit_taken(self) -> Cell | None:
        return self.player.cell if self.opened and self.player.cell in self.plan.exits else None

    def step(self, controls: Controls) -> list[Event]:
        self._context.tick += 1
        awake = self.tick > tuning.GRACE
        if not awake:
            self._prepare_minds()
        self._move_player(controls)
        # An enemy that the player walks into is touched, even if it then steps away.
        bumped = self._touching()
        events = [*self._step_on_things()]
        events += sword.wield(self.player, controls.attack, self.enemies, self.plan)
        events += self._clear_the_slain()
        if awake:
            events += self._move_enemies()
        events += self._burn()
        if awake and self.player.health > 0:
            touching = self._touching()
            touching += [
                enemy
                for enemy in bumped
                if enemy.health > 0 and not enemy.stun_ticks and enemy not in touching
            ]
            events += self._pass_fire(touching)
            events += self._suffer(touching)
        if self.player.health <= 0:
            events.append(Died())
        return events

    def _prepare_minds(self) -> None:
        """A little each tick, as all at once would stall the frame that enters the room."""
        for enemy in self.enemies:
            self._minds[enemy.id].prepare(enemy, self._context, self.tick / tuning.GRACE)

    def _move_player(self, controls: Controls) -> None:
        player = self.player
        player.safety = max(0, player.safety - 1)
        sword.recover(player)
        barriers = self.plan.opened if self.opened else self.plan.shut
        near: list[Body] = [
            enemy
            for enemy in self.enemies
            if abs(enemy.x - player.x) < _WITHIN_A_STEP and abs(enemy.y - player.y) < _WITHIN_A_STEP
        ]
        walk(player, controls, self.plan.under(player.x, player.y).pace, barriers, near)
        if self.tick % tuning.REPLAN == 0 or self.tick <= tuning.GRACE:
            self._context.known_position = player.at

    def _step_on_things(self) -> Iterator[Event]:
        player = self.player
        if not self.opened and self.plan.under(player.x, player.y).opens_exits:
            self.opened = True
            yield ExitsOpened()
        for heart in self.hearts[:]:
            if (
                player.health < player.full_health
                and distance(heart, player.at) <= tuning.HEART_REACH
            ):
                self.hearts.remove(heart)
                player.health = min(player.full_health, player.health + tuning.HEART_HEALTH)
                yield Healed(heart)

    def _move_enemies(self) -> Iterator[Event]:
        for enemy in self.enemies:
            mind = self._minds[enemy.id]
            if not enemy.stun_ticks:
                stance = enemy.stance
                mind.act(enemy, self._context)
                if enemy.stance is not stance:
                    if enemy.stance is Stance.WINDING_UP:
                        yield WoundUp(enemy.at)
                    elif enemy.stance is Stance.DIVING:
                        yield Dived(enemy.at)
                continue
            mind.cancel_plans()
            enemy.stun_ticks -= 1
            if enemy.stun_ticks >= tuning.STUN:
                stride = tuning.KNOCK_SPEED * self.plan.under(enemy.x, enemy.y).pace
                (dx, dy), barriers = enemy.knock, self.plan.barriers(enemy.type.mover)
                slide(enemy, dx * stride, dy * stride, barriers, [self.player])

    def _burn(self) -> Iterator[Event]:
        if self.player.burn and fire.burn_one_tick(self.player):
            yield self._hurt(tuning.PLAYER_DOSE)
        for enemy in self.enemies:
            if enemy.burn and fire.burn_one_tick(enemy):
                enemy.health -= tuning.ENEMY_DOSE
        yield from self._clear_the_slain(by_fire=True)
        for body in (self.player, *self.enemies):
            if self.plan.under(body.x, body.y).harm is Harm.FIRE:
                if not body.burn:
                    yield Ignited(body.id, body.at)
                fire.ignite(body)

    def _pass_fire(self, touching: list[Enemy]) -> Iterator[Event]:
        player = self.player
        offers = fire.offers(player, touching, self.enemies)
        for pair in self._cooldowns.hand_over(offers, self.tick, self.plan):
            for body in pair:
                if player in pair and isinstance(body, Enemy):
                    body.knock_back(heading(player.at, body.at))
            yield FirePassed(pair[0].id, pair[1].id, pair[1].at)

    def _suffer(self, touching: list[Enemy]) -> Iterator[Event]:
        player = self.player
        if player.safety or all(self._cooldowns.shields(player, e, self.tick) for e in touching):
            return
        player.safety = tuning.TOUCH_SAFETY
        by = tuple(e.id for e in touching if not self._cooldowns.shields(player, e, self.tick))
        yield self._hurt(tuning.TOUCH_DAMAGE, by)

    def _hurt(self, damage: int, by: tuple[int, ...] = ()) -> Hurt:
        self.player.health = max(0, self.player.health - damage)
        return Hurt(self.player.at, by)

    def _touching(self) -> list[Enemy]:
        player = self.player
        return [e for e in player.among(self.enemies) if self.plan.sees(e.at, player.at)]

    def _clear_the_slain(self, by_fire: bool = False) -> Iterator[Event]:
        for enemy in [enemy for enemy in self.enemies if enemy.health <= 0]:
            self.enemies.remove(enemy)
            if self._context.dice.chance(tuning.HEART_ODDS):
                self.hearts.append(enemy.at)
            yield Slain(enemy.at, enemy.id, enemy.kind, by_fire)


def _spawn(number: int, row: EnemyType, cell: Cell) -> Enemy:
    x, y = centre(cell)
    return Enemy(id=number, kind=row.code, x=x, y=y, health=row.health, type=row, spawn_cell=cell)

"""One room in play, and the order in which things happen in a tick."""

from collections.abc import Iterator, Set
from copy import copy
from dataclasses import replace

from game.content.enemies import EnemyType
from game.core.cells import Cell, Point
from game.core.dice import Dice
from game.dungeon import events, fire, sword, tuning
from game.dungeon.ai.mind import MINDS, AiContext
from game.dungeon.bodies import Body, Enemy, Player, Stance
from game.dungeon.controls import Controls
from game.dungeon.events import Event
from game.dungeon.floorplan import floorplan_of
from game.dungeon.geometry import centre, distance, heading
from game.dungeon.movement import slide
from game.dungeon.rules import Difficulty, Rules
from game.dungeon.spacing import keep_apart
from game.dungeon.walking import walk
from game.level.room import Room

_WITHIN_A_STEP = tuning.BODY + 2 * tuning.PLAYER_SPEED


class RoomState:
    def __init__(
        self,
        rules: Rules,
        difficulty: Difficulty,
        number: int,
        room: Room,
        player: Player,
        dice: Dice,
        opened: bool,
        slain: Set[Cell],
    ) -> None:
        self.rules, self._difficulty = rules, difficulty
        self.number = number
        """The level number, which only chooses the room's theme."""
        self.plan = floorplan_of(room)
        self.player = player
        self.entry = player.cell
        self.opened = opened
        self.enemies = [
            _spawn(serial, rules.enemies[room[cell]], cell)
            for serial, cell in enumerate(room.find(*rules.enemies), 1)
            if cell not in slain
        ]
        self.hearts: list[Point] = []
        self._context = AiContext(rules, self.plan, player, self.enemies, dice, player.at)
        self._minds = {enemy.id: MINDS[enemy.type.mind]() for enemy in self.enemies}
        self._cooldowns = fire.PassCooldowns(rules.fire_cooldown)
        self._prepare_minds()

    def copy(self) -> "RoomState":
        clone = copy(self)
        clone.player = replace(self.player, struck=self.player.struck[:])
        clone.enemies = [replace(enemy) for enemy in self.enemies]
        clone.hearts = self.hearts[:]
        context, dice = self._context, replace(self._context.dice)
        clone._context = replace(context, player=clone.player, enemies=clone.enemies, dice=dice)
        clone._minds = {enemy.id: self._minds[enemy.id].copy() for enemy in self.enemies}
        clone._cooldowns = replace(self._cooldowns, ends=dict(self._cooldowns.ends))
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
        happened = [*self._use_button_and_hearts()]
        happened += sword.swing_sword(self.player, controls.attack, self.enemies, self.plan)
        happened += self._remove_slain()
        if awake:
            happened += self._move_enemies()
        happened += self._burn()
        if awake and self.player.health > 0:
            touching = self._touching()
            for enemy in bumped:
                if enemy.health > 0 and not enemy.stun_ticks and enemy not in touching:
                    touching.append(enemy)
            happened += self._pass_fire(touching)
            happened += self._take_touch_damage(touching)
        if self.player.health <= 0:
            happened.append(events.Died())
        return happened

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
            if abs(enemy.x - player.x) < _WITHIN_A_STEP
            and abs(enemy.y - player.y) < _WITHIN_A_STEP
            and not enemy.aloft
        ]
        walk(player, controls, self.plan.under(player.x, player.y).pace, barriers, near)
        if self.tick % tuning.REPLAN == 0 or self.tick <= tuning.GRACE:
            self._context.known_position = player.at

    def _use_button_and_hearts(self) -> Iterator[Event]:
        player = self.player
        if not self.opened and self.plan.under(player.x, player.y).opens_exits:
            self.opened = True
            yield events.ExitsOpened()
        for heart in self.hearts[:]:
            is_hurt = player.health < player.full_health
            if is_hurt and distance(heart, player.at) <= tuning.HEART_REACH:
                self.hearts.remove(heart)
                player.health = min(player.full_health, player.health + tuning.HEART_HEALTH)
                yield events.Healed(heart)

    def _move_enemies(self) -> Iterator[Event]:
        for enemy in self.enemies:
            mind = self._minds[enemy.id]
            if not enemy.stun_ticks:
                stance = enemy.stance
                mind.act(enemy, self._context)
                if enemy.stance is not stance:
                    if enemy.stance is Stance.WINDING_UP:
                        yield events.WoundUp(enemy.at, enemy.kind)
                    elif enemy.stance in (Stance.DIVING, Stance.CHARGING):
                        yield events.Dived(enemy.at, enemy.kind)
                continue
            mind.cancel_plans()
            enemy.stun_ticks -= 1
            if enemy.stun_ticks >= enemy.type.stun:
                stride = enemy.type.knock_speed * self.plan.under(enemy.x, enemy.y).pace
                (dx, dy), barriers = enemy.knock, self.plan.barriers(enemy.type.mover)
                slide(enemy, dx * stride, dy * stride, barriers, [self.player])
        for enemy in keep_apart(self._context):
            self._minds[enemy.id].nudged(enemy, self._context)

    def _burn(self) -> Iterator[Event]:
        if self.player.burn and fire.burn_one_tick(self.player):
            yield self._hurt(tuning.PLAYER_DOSE)
        for enemy in self.enemies:
            if enemy.burn and fire.burn_one_tick(enemy):
                enemy.health -= tuning.ENEMY_DOSE
        yield from self._remove_slain(by_fire=True)
        for body in (self.player, *self.enemies):
            if self.plan.under(body.x, body.y).ignites:
                if not body.burn:
                    yield events.Ignited(body.id, body.at)
                fire.ignite(body)

    def _pass_fire(self, touching: list[Enemy]) -> Iterator[Event]:
        player = self.player
        contacts = fire.contacts(player, touching, self.enemies, self.tick)
        for giver, receiver in self._cooldowns.hand_over(contacts, self.tick, self.plan):
            for body in (giver, receiver):
                if player in (giver, receiver) and isinstance(body, Enemy):
                    body.knock_back(heading(player.at, body.at))
            if isinstance(giver, Enemy) and isinstance(receiver, Enemy):
                # Or it would hop round a crowd too quickly to hurt any of it.
                receiver.keeps_fire_until = self.tick + self.rules.fire_hold
            yield events.FirePassed(giver.id, receiver.id, receiver.at)

    def _take_touch_damage(self, touching: list[Enemy]) -> Iterator[Event]:
        player = self.player
        if player.safety:
            return
        if by := [e for e in touching if not self._cooldowns.shields(player, e, self.tick)]:
            player.safety = self.rules.touch_safety
            damage = min(max(e.type.touch_damage for e in by), self._difficulty.most_damage)
            yield self._hurt(damage, tuple(enemy.id for enemy in by))
            for enemy in by:
                if enemy.type.recoils:
                    enemy.knock_back(heading(player.at, enemy.at))

    def _hurt(self, damage: int, by: tuple[int, ...] = ()) -> events.Hurt:
        self.player.health = max(0, self.player.health - damage)
        return events.Hurt(self.player.at, by, damage)

    def _touching(self) -> list[Enemy]:
        player = self.player
        near = player.among(self.enemies)
        return [e for e in near if not e.aloft and self.plan.sees(e.at, player.at)]

    def _remove_slain(self, by_fire: bool = False) -> Iterator[Event]:
        for enemy in [enemy for enemy in self.enemies if enemy.health <= 0]:
            self.enemies.remove(enemy)
            if self._context.dice.chance(self._difficulty.heart_odds):
                self.hearts.append(enemy.at)
            yield events.Slain(enemy.at, enemy.id, enemy.kind, by_fire)


def _spawn(number: int, row: EnemyType, cell: Cell) -> Enemy:
    x, y = centre(cell)
    return Enemy(id=number, kind=row.code, x=x, y=y, health=row.health, type=row, spawn_cell=cell)

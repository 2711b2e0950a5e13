"""The baseline: a room written with arcade's stock parts, as its examples use them.

It does less than the game: no sword, no burning, no effects, and every hunter but K2 thinks alike.
The later tiles are still pictures, and the later enemies only wander.
"""

import math
import random

import arcade
from arcade.hitbox import HitBox

from game.art.rooms.png_export import as_image
from game.art.rooms.scenery import icon
from game.art.sheets import TILE, frames
from game.content.tiles import FLOOR, PLAYER, WALL, Mover
from game.dungeon.rules import tuning
from game.level.room import HEIGHT, WIDTH
from game.level.tokens import is_exit
from tests.support.content import ENEMIES, FIRE, SLUDGE, TILES

SIZE = 64
_PATHFINDERS = ("K3", "L2", "B2")
_HALF_BODY = tuning.BODY * TILE / 2
_BODY = [(x * _HALF_BODY, y * _HALF_BODY) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]


def pixels(point):
    """arcade's A* goes by multiples of the tile size, so that is where the tiles' centres are."""
    return ((point[0] - 0.5) * SIZE, (HEIGHT - 0.5 - point[1]) * SIZE)


def tile_of(sprite):
    return (round(sprite.center_x / SIZE), round(sprite.center_y / SIZE))


class StockRoom:
    def __init__(self, room, seed=0):
        self._dice = random.Random(seed)
        self._content, self._textures = room.content, {}
        self.floor = arcade.SpriteList()
        self.walls = arcade.SpriteList(use_spatial_hash=True)
        self.traps = arcade.SpriteList(use_spatial_hash=True)
        self.enemies = arcade.SpriteList()
        self.players = arcade.SpriteList()
        self._sludge = set()
        for (x, y), value in room:
            at = pixels((x + 0.5, y + 0.5))
            if value == WALL or is_exit(value):
                self.walls.append(self._sprite(value, at))
                continue
            if value != SLUDGE:
                self.floor.append(self._sprite(FLOOR, at))
            if value in (SLUDGE, FIRE):
                self.traps.append(self._sprite(value, at))
                if value == SLUDGE:
                    self._sludge.add(tile_of(self.traps[-1]))
            elif value in ENEMIES:
                self.enemies.append(self._body(value, at))
            elif value not in (FLOOR, PLAYER):
                is_solid = Mover.WALKER in TILES[value].stops
                (self.walls if is_solid else self.floor).append(self._sprite(value, at))
        self.player = self._body(PLAYER, (0, 0))
        self.players.append(self.player)
        shunned = arcade.SpriteList(use_spatial_hash=True)
        shunned.extend([*self.walls, *self.traps])
        bounds = (0, (WIDTH - 1) * SIZE, 0, (HEIGHT - 1) * SIZE)
        self._barriers = arcade.AStarBarrierList(self.player, shunned, SIZE, *bounds)
        self._player_tile = None
        self.touching = []

    def _sprite(self, value, at):
        name = icon(value, self._content)
        if name not in self._textures:
            boxed = arcade.hitbox.algo_bounding_box
            self._textures[name] = arcade.Texture(
                as_image(frames(name)[0]), hit_box_algorithm=boxed
            )
        return arcade.Sprite(self._textures[name], SIZE / TILE, *at)

    def _body(self, kind, at):
        body = self._sprite(kind, at)
        body.hit_box = HitBox(_BODY, body.position, body.scale)
        body.kind, body.path, body.way = kind, [], (0, 0)
        body.engine = arcade.PhysicsEngineSimple(body, self.walls)
        return body

    def step(self, stride):
        player, keys = self.player, stride.controls
        player.position = pixels(stride.start)
        self._move(player, (keys.right - keys.left, keys.up - keys.down), tuning.PLAYER_SPEED)
        if tile_of(player) != self._player_tile:
            self._player_tile = tile_of(player)
            for enemy in self.enemies:
                if enemy.kind in _PATHFINDERS:
                    self._find_path(enemy)
        for enemy in self.enemies:
            self._move(enemy, self._way(enemy), ENEMIES[enemy.kind].speed)
        self.touching = arcade.check_for_collision_with_list(player, self.enemies, method=3)

    def _find_path(self, enemy):
        start, end = ((x * SIZE, y * SIZE) for x, y in (tile_of(enemy), self._player_tile))
        # Its diagonals would squeeze between two walls, where a body sticks for good.
        path = arcade.astar_calculate_path(start, end, self._barriers, diagonal_movement=False)
        if path:
            enemy.path = path[1:]

    def _way(self, enemy):
        if enemy.kind not in (*_PATHFINDERS, "K2"):
            if self._dice.random() < 0.02:
                enemy.way = (self._dice.randint(-1, 1), self._dice.randint(-1, 1))
            return enemy.way
        if enemy.path and math.dist(enemy.position, enemy.path[0]) < SIZE / 8:
            del enemy.path[0]
        x, y = enemy.path[0] if enemy.path else self.player.position
        return (x - enemy.center_x, y - enemy.center_y)

    def _move(self, body, way, speed):
        pace = TILES[SLUDGE].pace if tile_of(body) in self._sludge else 1
        scale = speed * SIZE * pace / (math.hypot(*way) or 1)
        body.velocity = (way[0] * scale, way[1] * scale)
        body.engine.update()


class StockView(arcade.View):
    def __init__(self, room, strides):
        super().__init__()
        self.room, self._strides = StockRoom(room), iter(strides)
        self._camera = arcade.Camera2D()
        self._camera.position = (self.width / 2 - SIZE / 2, self.height / 2 - SIZE / 2)
        top = HEIGHT * SIZE
        self._title = arcade.Text("Stock arcade", self.width / 2, top, font_size=20)
        self._hearts = arcade.SpriteList()
        heart = arcade.Texture(as_image(frames("hud/heart_full")[0]))
        self._hearts.extend(arcade.Sprite(heart, 4, 48 * place, top) for place in range(5))

    def on_update(self, delta_time):
        self.room.step(next(self._strides))

    def on_draw(self):
        room = self.room
        self.clear()
        self._camera.use()
        for layer in (room.floor, room.traps, room.walls, room.enemies, room.players, self._hearts):
            layer.draw(pixelated=True)
        self._title.draw()

"""A room in play, as pictures: scenery, bodies, and the flashes that events leave."""

from dataclasses import dataclass

from game.art import colours
from game.art.scenery import fixture
from game.art.sheets import TILE, frames
from game.dungeon import events, tuning
from game.dungeon.bodies import Body, Enemy, Player, Stance
from game.dungeon.chamber import Chamber
from game.dungeon.geometry import Point, centre
from game.level import Room
from game.level._room import HEIGHT, SIDE_NAMES, WIDTH
from game.level._tokens import TOKENS
from game.ui.canvas import Canvas
from game.ui.rect import Rect
from game.ui.textures import Backdrop

STAGE = Rect(0, 20, WIDTH * TILE, HEIGHT * TILE)
_FRAME_TICKS = 7
_FLASH_TICKS = 4
_HOVERERS = ("G", "B2")


@dataclass
class _Flash:
    animation: str
    at: Point
    born: int


class Stage:
    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._backdrop = Backdrop()
        self._flashes: list[_Flash] = []
        self._corner = (STAGE.x, STAGE.y)
        self.clock = 0
        self.shake = True
        self.flashes = True

    def advance(self, chamber: Chamber | None, happened: list[events.Event]) -> None:
        self.clock += 1
        for event in happened:
            match event:
                case events.Slain(at):
                    self._flash("effects/puff", at)
                case events.Struck(at) | events.Hurt(at) | events.Healed(at):
                    self._flash("effects/spark", at)
                case events.FirePassed(at=at):
                    self._flash("effects/spark", at)
                case events.ExitsOpened() if chamber:
                    for door in chamber.plan.exits:
                        self._flash("effects/puff", centre(door))
                case events.Departed():
                    self._flashes = []
        self._flashes = [
            flash
            for flash in self._flashes
            if self.clock - flash.born < _FLASH_TICKS * len(frames(flash.animation))
        ]

    def paint_room(self, room: Room, opened: bool, shift: Point = (0, 0)) -> None:
        self._corner = (STAGE.x + shift[0], STAGE.y + shift[1])
        self._canvas.backdrop(self._backdrop, room, Rect(*self._corner, *STAGE[2:]))
        for cell, value in room:
            if value and (animation := fixture(cell, value, opened)):
                self.put(animation, centre(cell), self.clock // _FRAME_TICKS + cell.x + cell.y)

    def paint(self, chamber: Chamber, shift: Point = (0, 0)) -> None:
        self.paint_room(chamber.plan.room, chamber.opened, shift)
        for heart in chamber.hearts:
            self.put("effects/heart", heart, self.clock // 20)
        bodies: list[Body] = sorted([chamber.player, *chamber.enemies], key=lambda body: body.y)
        for body in bodies:
            self.put("effects/shadow", body.at, lift=-1)
        for body in bodies:
            if isinstance(body, Enemy):
                self._paint_enemy(body)
            else:
                self._paint_player(chamber.player)
            if body.burn and body.health > 0:
                self.put("effects/flames", body.at, self.clock // 5)
                self._paint_gauge(body, body.burn / tuning.BURN, colours.GOLD, 9)
        for flash in self._flashes:
            self.put(flash.animation, flash.at, (self.clock - flash.born) // _FLASH_TICKS)

    def put(
        self,
        animation: str,
        at: Point,
        frame: int = 0,
        lift: float = 0,
        tint: colours.Colour = colours.WHITE,
    ) -> None:
        x, y = self.place(at)
        self._canvas.sprite(animation, (x, y - lift), frame, tint=tint)

    def _paint_player(self, player: Player) -> None:
        side = SIDE_NAMES[player.facing]
        blinks = player.safety // 5 % 2
        tint = colours.faded(colours.WHITE, 0.45 if blinks else 1)
        if player.health <= 0:
            self.put("player/fallen", player.at)
        elif player.swing is not None and player.swinging:
            self.put(f"player/attack_{side}", player.at, tint=tint)
            slash = f"effects/slash_{side}"
            self.put(slash, player.at, player.swing * len(frames(slash)) // tuning.SWING)
        else:
            self.put(f"player/{side}", player.at, self._stride(player), tint=tint)

    def _paint_enemy(self, enemy: Enemy) -> None:
        sheet = TOKENS[enemy.kind].sheet
        poses = {Stance.WINDING_UP: "windup", Stance.DIVING: "dive"}
        pose = poses.get(enemy.stance, SIDE_NAMES[enemy.facing])
        lift = 2 if enemy.kind in _HOVERERS or enemy.stance is Stance.HOPPING else 0
        tint = colours.RED if enemy.reeling // 4 % 2 else colours.WHITE
        self.put(f"{sheet}/{pose}", enemy.at, self._stride(enemy), lift, tint)
        if enemy.stance is Stance.WINDING_UP:
            self.put("effects/alert", enemy.at, lift=14)
        if enemy.health < enemy.breed.health:
            self._paint_gauge(enemy, enemy.health / enemy.breed.health, colours.RED, -11)

    def _stride(self, body: Body) -> int:
        still = body.stance is Stance.STILL and body.kind not in _HOVERERS
        return 0 if still else self.clock // _FRAME_TICKS + body.id

    def _paint_gauge(self, body: Body, share: float, colour: colours.Colour, drop: float) -> None:
        x, y = self.place(body.at)
        self._canvas.box(Rect(x - 6.5, y + drop - 0.5, 13, 2), colours.NIGHT)
        self._canvas.box(Rect(x - 6, y + drop, 12 * share, 1), colour)

    def _flash(self, animation: str, at: Point) -> None:
        self._flashes.append(_Flash(animation, at, self.clock))

    def place(self, at: Point) -> Point:
        return (self._corner[0] + at[0] * TILE, self._corner[1] + at[1] * TILE)

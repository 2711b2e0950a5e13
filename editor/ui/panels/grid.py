"""The room being edited, with its rulers, marks and previews."""

from editor.analysis.findings import Findings
from editor.model.drawing.cell_rect import nearest_cell
from editor.model.drawing.painting import refusal
from editor.model.drawing.selection import Selection
from editor.model.drawing.session import EditSession, Stroke
from editor.ui.widgets.toolkit import LABEL, NOTE, SEVERITY, Widgets
from game.art.rooms.room_image import initial_sprite
from game.art.rooms.scenery import backdrop_of, icon, prices
from game.art.sheets import TILE
from game.content.tiles import FLOOR, Pickup
from game.core import colours
from game.core.cells import DOWN, LEFT, RIGHT, UP, Cell, Point, beside
from game.level.room import HEIGHT, WIDTH, Room, border_side
from game.level.tokens import is_known
from game.ui.render.rect import Rect
from game.ui.render.textures import BackdropTextures, sprite

RULER = 22
_UNREACHABLE = colours.faded(colours.NIGHT, 0.55)
_GRID_LINE = colours.faded(colours.WHITE, 0.07)


class Grid:
    def __init__(self, ui: Widgets, session: EditSession) -> None:
        self._ui, self._session = ui, session
        self.canvas, self._backdrop = ui.canvas, BackdropTextures()
        self.rect, self._cell_size = Rect(0, 0, WIDTH, HEIGHT), 1.0

    def fit(self, space: Rect) -> None:
        """Become the largest grid in `space` whose art falls on whole pixels."""
        unit = self.canvas.unit
        fits = min((space.width - RULER - 4) / WIDTH, (space.height - RULER - 4) / HEIGHT)
        # In a window that is too small, the only such grid would be half as wide as the space.
        step = TILE if unit >= 1 else TILE // 4
        size = max(1, int(fits * unit / step)) * step / unit
        width, height = size * WIDTH, size * HEIGHT
        whole = space.centred(width + RULER, height + RULER)
        self.rect = Rect(round(whole.x + RULER), round(whole.y + RULER), width, height)
        self._cell_size = width / WIDTH

    def nearest(self, point: Point) -> Cell:
        x, y = point[0] - self.rect.x, point[1] - self.rect.y
        return nearest_cell(int(x // self._cell_size), int(y // self._cell_size))

    @property
    def hovered(self) -> Cell | None:
        pointer = self._ui.pointer
        return self.nearest(pointer) if pointer and self.rect.holds(pointer) else None

    def box(self, cell: Cell, width: int = 1, height: int = 1) -> Rect:
        return Rect(*self.point(cell), width * self._cell_size, height * self._cell_size)

    def point(self, at: Point) -> Point:
        """A position in tiles, as a position on the canvas."""
        return (self.rect.x + at[0] * self._cell_size, self.rect.y + at[1] * self._cell_size)

    def paint(
        self, room: Room, selection: Selection | None, findings: Findings, start: Cell | None
    ) -> None:
        canvas, number = self.canvas, self._session.workspace.number
        theme = self._session.workspace.campaign.manifest.theme_of(number)
        canvas.backdrop(self._backdrop, backdrop_of(room, theme), self.rect)
        self._paint_rulers()
        content, values = room.content, {value for _, value in room}
        # Most cells are wall or floor, which are in the backdrop.
        for cell in room.find(*(v for v in values if initial_sprite(Cell(1, 1), v, content))):
            if animation := initial_sprite(cell, room[cell], content):
                canvas.image(sprite(animation), self.box(cell))
        for cell in findings.unreachable:
            canvas.box(self.box(cell), _UNREACHABLE)
        if start and room[start] == FLOOR:
            player = sprite(room.content.player_sheet / "down")
            canvas.image(player, self.box(start), colours.faded(colours.WHITE, 0.3))
        for cell in room.find(*(v for v in values if v.isdigit() or not is_known(v, content))):
            self._paint_tag(cell, room[cell])
        for cell, price in prices(room):
            tag = self._paint_tag(cell, str(price))
            gem = tag._replace(x=tag.x - tag.height, width=tag.height)
            canvas.box(gem, colours.NIGHT)
            canvas.sprite(content.tile_giving(Pickup.GEM).small_icon, gem.centre)
        for finding in reversed(findings.in_room):
            if finding.cell:
                box = self.box(finding.cell)
                canvas.outline(box, SEVERITY[finding.severity], 2)
                canvas.sprite(f"icons/{finding.severity}", (box.right - 7, box.y + 7))
        self._paint_mirror_axes()
        self._paint_preview(room)
        if selection:
            self._paint_selection(selection.cells)
        canvas.outline(self.box(self._session.cursor).inset(-1), colours.WHITE, 2)

    def _paint_rulers(self) -> None:
        here = self.hovered or self._session.cursor
        self._ui.kept(self._paint_columns, self.rect, here.x)
        self._ui.kept(self._paint_rows, self.rect, here.y)

    def _paint_columns(self, rect: Rect, marked: int) -> None:
        for x in range(WIDTH):
            box, letter = self.box(Cell(x, 0)), chr(ord("A") + x)
            colour = colours.GOLD if x == marked else colours.MUTED
            self.canvas.text(letter, (box.centre[0], rect.y - 10), NOTE, colour, "centre")
            self.canvas.box(Rect(box.x, rect.y, 1, rect.height), _GRID_LINE)

    def _paint_rows(self, rect: Rect, marked: int) -> None:
        for y in range(HEIGHT):
            box = self.box(Cell(0, y))
            colour = colours.GOLD if y == marked else colours.MUTED
            self.canvas.text(str(y + 1), (rect.x - 5, box.centre[1]), NOTE, colour, "right")
            self.canvas.box(Rect(rect.x, box.y, rect.width, 1), _GRID_LINE)

    def _paint_tag(self, cell: Cell, text: str) -> Rect:
        canvas, box = self.canvas, self.box(cell)
        # A number is all that tells doors apart, so it grows with the cell while it fits.
        style = LABEL._replace(size=max(LABEL.size, box.width * (0.33 if len(text) < 4 else 0.25)))
        width, height = min(box.width, canvas.measure(text, style) + 6), style.size + 3
        tag = Rect(box.right - width, box.bottom - height, width, height)
        canvas.box(tag, colours.NIGHT)
        canvas.text(text, tag.centre, style, colours.TEXT, "centre", box.width - 2)
        return tag

    def _paint_mirror_axes(self) -> None:
        rect, colour = self.rect, colours.faded(colours.BLUE, 0.7)
        if self._session.mirror.across:
            self.canvas.box(rect.centred(2, rect.height), colour)
        if self._session.mirror.down:
            self.canvas.box(rect.centred(rect.width, 2), colour)

    def _paint_preview(self, room: Room) -> None:
        """What a click would do. A stroke under way is already in `room`."""
        session, canvas, hovered = self._session, self.canvas, self.hovered
        if hovered is None or session.stroke or session.floating:
            return
        marks = session.preview(Stroke(session.tool, session.brush, [hovered])).marks
        for cell, value in dict.fromkeys(marks):
            if refusal(cell, value, session.workspace.number, room.content):
                canvas.box(self.box(cell), colours.faded(colours.RED, 0.45))
            elif value != room[cell] and (value or not border_side(cell)):
                picture = sprite(
                    initial_sprite(cell, value, room.content) or icon(value, room.content)
                )
                canvas.image(picture, self.box(cell), colours.faded(colours.WHITE, 0.6))
        canvas.outline(self.box(hovered), colours.faded(colours.WHITE, 0.5))

    def _paint_selection(self, cells: list[Cell]) -> None:
        """A floating paste is gold, to tell it from cells that are in the room."""
        colour, chosen = colours.GOLD if self._session.floating else colours.BLUE, set(cells)
        for cell in cells:
            box = self.box(cell)
            self.canvas.box(box, colours.faded(colour, 0.16))
            edges = (box.cut_top(-2)[1], box.cut_left(-2)[1], box.cut_left(2)[0], box.cut_top(2)[0])
            for side, edge in zip((DOWN, RIGHT, LEFT, UP), edges, strict=True):
                if beside(cell, side) not in chosen:
                    self.canvas.box(edge, colour)

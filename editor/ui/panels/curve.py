"""Under the map: the campaign's verdict, and difficulty and health along one way through it."""

from functools import partial
from itertools import pairwise

from editor.analysis.health import HEALTH_RUNS, Health
from editor.analysis.play_analysis import Badge
from editor.analysis.verdict_words import still_checking, verdict_word
from editor.ui.panels.map_view import MapView
from editor.ui.panels.overlays import VERDICTS
from editor.ui.panels.panel import Panel
from editor.ui.widgets.toolkit import BODY, LABEL, NOTE, Command
from game.core import colours
from game.core.cells import Point
from game.core.words import figure, mark, tr
from game.dungeon.analysis.rating import HARDEST
from game.dungeon.rules.versions import DIFFICULTIES
from game.level.campaign.routes import Way
from game.ui.render.rect import Rect

_MAX_ROOMS = 120
_PITCH = 14
_HEALTH = colours.faded(colours.RED, 0.35)
_HEALTH_ABOUT = mark(
    "The hearts with which the regular leaves each room, as a mean of {runs} runs that "
    "come in with what the last room left. A skull marks where it mostly dies and tries again."
)


class Curve(Panel):
    HEIGHT = 144
    _chosen = 0
    """Which of the ways through the campaign is shown."""

    def paint(self, rect: Rect) -> None:
        self._ui.canvas.box(rect, colours.PANEL)
        choices, rest = self._paint_verdict(rect.inset(10, 2)).cut_top(26)
        if ways := self._ways:
            self._paint_choices(self._paint_key(choices), ways)
            self._paint_plot(rest, ways[self._chosen])
        else:
            text = tr("No way from level 0 to the win can be played yet.")
            self._ui.canvas.text(text, rest.centre, BODY, colours.MUTED, "centre")

    def mark_map(self, view: MapView) -> None:
        """Highlight the chosen way, and label each room with its health or its problem."""
        canvas, ways, rooms = self._ui.canvas, self._ways, set(view.legible_rooms)
        shown = ways[self._chosen].numbers if ways and rooms else []
        for a, b in pairwise(shown):
            if (a in rooms or b in rooms) and b in view.layout.links.get(a, ()):
                view.highlight((min(a, b), max(a, b)), colours.GREEN)
        health: dict[int, Health] = {}
        for index in (self._chosen, *range(len(ways))) if shown else ():
            for number, found in zip(ways[index].numbers, self._health(index), strict=False):
                health.setdefault(number, found)
        for number in sorted(rooms):
            card, proof = view.card(number), self._analysis.bot_result(number).proof
            at = (card.centre[0], card.y + card.height * 0.77 - 8)
            if proof and proof.verdict == "unproved":
                word = verdict_word(proof.verdict)
                tag = Rect(*at, 0, 0).centred(canvas.measure(word, LABEL) + 6, 14)
                canvas.box(tag, colours.GOLD)
                canvas.text(word, at, LABEL, colours.NIGHT, "centre")
            elif found_here := health.get(number):
                canvas.box(Rect(*at, 0, 0).inset(-18, -7), colours.NIGHT)
                icon = "hud/skull" if found_here.deaths >= 0.5 else "hud/heart_full"
                canvas.sprite(icon, (at[0] - 11, at[1]))
                colour = colours.TEXT if number in shown else colours.MUTED
                canvas.text(figure(found_here.left / 2, ".1f"), (at[0] - 2, at[1]), LABEL, colour)

    @property
    def _ways(self) -> list[Way]:
        """If the chosen way lacks the current room, one that has it is chosen instead."""
        ways = self._workspace.survey.routes.ways
        order = [self._chosen] * (self._chosen < len(ways)) + [*range(len(ways)), 0]
        having = (n for n in order if ways and self._workspace.number in ways[n].numbers)
        self._chosen = next(having, order[0])
        return ways

    def _health(self, index: int) -> list[Health]:
        health = self._analysis.campaign_health
        return health[index] if index < len(health) else []

    def _paint_verdict(self, rect: Rect) -> Rect:
        """Returns the rest of `rect`."""
        row, rest = rect.cut_top(28)
        ui, badge = self._ui, self._analysis.campaign_badge
        label = tr("Best attempt") if badge.verdict == "unproved" else tr("Watch the bot")
        row = ui.buttons_at_right(row.inset(0, 2), (self._commands["watch_campaign"], label))
        text = {
            "proved": tr("The campaign is proved: it can be won on one life."),
            "unproved": f"{tr('The campaign is unproved.')} {badge.reason}",
            "impossible": f"{tr('The campaign is impossible.')} {badge.reason}",
            "checking": badge.reason and still_checking(badge.reason),
        }.get(badge.verdict) or tr("The bot is playing the campaign...")
        row, colour = row.cut_left(-6)[0], VERDICTS[badge.verdict]
        if ui.canvas.measure(text, BODY) <= row.width:
            ui.label(text, row, BODY, colour)
            return rest
        # The tooltip has all of a reason that is too long even for three smaller lines.
        wrapped = ui.canvas.wrap(text, NOTE, row.width)
        lines = [*wrapped[:2], *([" ".join(wrapped[2:])] if wrapped[2:] else [])]
        for place, line in enumerate(lines):
            ui.label(line, Rect(row.x, rect.y + _PITCH * place, row.width, _PITCH), NOTE, colour)
        ui.clickable(row, None, text)
        return rect.cut_top(max(28, _PITCH * len(lines)))[1]

    def _paint_key(self, row: Rect) -> Rect:
        """Paint the legend at the right of `row`. Returns the rest of the row."""
        canvas, y = self._ui.canvas, row.centre[1]
        line, bars = tr("Difficulty"), tr("Hearts left")
        row, key = row.cut_left(-50 - canvas.measure(line + bars, NOTE))
        self._ui.clickable(key, None, tr(_HEALTH_ABOUT, runs=HEALTH_RUNS))
        canvas.box(Rect(key.x + 4, y - 1, 14, 2), colours.TEXT)
        x = key.x + 34 + canvas.text(line, (key.x + 22, y), NOTE, colours.MUTED)
        canvas.box(Rect(x, y - 5, 10, 10), _HEALTH)
        canvas.text(bars, (x + 14, y), NOTE, colours.MUTED)
        return row

    def _paint_choices(self, row: Rect, ways: list[Way]) -> None:
        def choose(index: int) -> None:
            self._chosen, workspace = index, self._workspace
            if workspace.number not in ways[index].numbers:
                workspace.go_to(ways[index].via or 0)

        width = min(80, row.width / len(ways))
        for index, way in enumerate(ways):
            text = tr("Shortest") if way.via is None else tr("By {level}", level=way.via)
            route = ", ".join(map(str, way.numbers[:_MAX_ROOMS]))
            active = partial(bool, index == self._chosen)
            label = tr("Levels {levels}", levels=route)
            command = Command(label, partial(choose, index), active=active)
            self._ui.button(Rect(row.x + width * index, row.y, width - 4, 22), command, text)

    def _paint_plot(self, rect: Rect, way: Way) -> None:
        """A long way is cut down to the part near the current room."""
        canvas, workspace, numbers = self._ui.canvas, self._workspace, way.numbers
        here = numbers.index(workspace.number) if workspace.number in numbers else 0
        first = max(0, min(here - _MAX_ROOMS // 2, len(numbers) - _MAX_ROOMS))
        numbers, healths = numbers[first:][:_MAX_ROOMS], self._health(self._chosen)[first:]
        full = DIFFICULTIES[self._analysis.difficulty].full_health
        plot, labels = rect.inset(22, 0).cut_top(-16)
        plot = plot.inset(0, 4)
        for share in (0, 0.5, 1):
            y = plot.bottom - plot.height * share
            canvas.box(Rect(plot.x, y, plot.width, 1), colours.RAISED)
            canvas.text(f"{HARDEST * share:g}", (plot.x - 6, y), NOTE, colours.MUTED, "right")
            if share != 0.5:
                canvas.text(figure(full * share / 2, "g"), (plot.right + 6, y), NOTE, colours.RED)
        pitch = plot.width / len(numbers)
        label_gap = -int(-(canvas.measure(str(max(numbers)), NOTE) + 6) // pitch)
        badges, points = list(map(self._analysis.badge, numbers)), []
        for index, (number, badge) in enumerate(zip(numbers, badges, strict=True)):
            column = Rect(plot.x + pitch * index, plot.y, pitch, plot.height)
            health = healths[index] if index < len(healths) else None
            go = partial(workspace.go_to, number)
            self._ui.clickable(column, go, _about(number, badge, health))
            points.append(self._paint_column(column, badge, health, full))
            if index % label_gap == 0:
                colour = colours.GOLD if number == workspace.number else colours.MUTED
                canvas.text(
                    str(number), (column.centre[0], labels.centre[1]), NOTE, colour, "centre"
                )
        for start, end in pairwise(points):
            if start and end:
                canvas.line(start, end, colours.TEXT, 2)
        for number, badge, point in zip(numbers, badges, points, strict=True):
            if point:
                dot = Rect(*point, 0, 0).inset(-5 if number == workspace.number else -3)
                canvas.box(dot, VERDICTS[badge.verdict])

    def _paint_column(
        self, column: Rect, badge: Badge, health: Health | None, full: int
    ) -> Point | None:
        """Paint a room's health and error bars. Returns its point on the curve, if it is rated."""
        canvas, x = self._ui.canvas, column.centre[0]
        if health:
            bar = column.centred(min(column.width * 0.7, 28), column.height)
            canvas.box(bar.cut_top(bar.height * (1 - health.left / full))[1], _HEALTH)
            if health.deaths >= 0.5:
                canvas.sprite("hud/skull", (x, column.bottom - 7))
        if not (rating := badge.rating):
            return None
        top, y, bottom = (
            column.bottom
            - column.height * min(max(rating.difficulty + error, 0), HARDEST) / HARDEST
            for error in (rating.error, 0, -rating.error)
        )
        canvas.box(Rect(x - 0.5, top, 1, bottom - top), colours.MUTED)
        return (x, y)


def _about(number: int, badge: Badge, health: Health | None) -> str:
    title = tr("Level {level}: {verdict}", level=number, verdict=verdict_word(badge.verdict))
    is_provisional = badge.verdict == "checking" and badge.reason
    lines = [title, still_checking(badge.reason or "") if is_provisional else badge.reason]
    if rating := badge.rating:
        text = mark("Difficulty {difficulty:.1f} ± {error:.1f}")
        lines.append(tr(text, difficulty=rating.difficulty, error=rating.error))
    if health:
        lines.append(tr("The regular leaves with {hearts:.1f} hearts.", hearts=health.left / 2))
    if health and health.deaths:
        lines.append(tr("It needs another try in {share:.0%} of runs.", share=health.deaths))
    return "\n".join(filter(None, lines))

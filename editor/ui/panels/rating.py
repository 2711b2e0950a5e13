"""The rating panel: the room's difficulty, what moved it, who clears it and what does the harm."""

from collections.abc import Callable
from functools import partial

from editor.analysis import rating_summary
from editor.analysis.room_results import BotResult
from editor.ui.panels.overlays import heat_colour
from editor.ui.panels.panel import Panel
from editor.ui.player_words import PLAYER_WORDS
from editor.ui.widgets.toolkit import BODY, HEADING, LABEL, NOTE
from game.art.rooms.scenery import icon
from game.core import colours
from game.core.words import figure, mark, tr, trc
from game.dungeon.analysis.rating import HARDEST, RUNS, Rating
from game.dungeon.analysis.trials import STUCK
from game.dungeon.analysis.wording import describe_unavoidable
from game.dungeon.bot.players import PLAYERS
from game.level.tokens import describe
from game.ui.render.rect import Rect

_FIGURE = HEADING._replace(size=22)
_ABOUT = mark(
    "From 0, where nobody is hurt more than they must be, to {most}, where all three players "
    "always die. After ± is half of a 95% interval. This is a model's estimate, not data from "
    "players."
)
_SHARE = mark("{cause}: {share:.0%} of the hearts lost. Click to see where.")
_UNAVOIDABLE = mark(
    "Even a flawless player loses this much, as to fire that must be carried. "
    "The difficulty leaves it out."
)
_LEGEND_STEPS, _LINE = 5, 19


class RatingPanel(Panel):
    WIDTH, HEIGHT = 360, 140

    def paint(self, rect: Rect) -> None:
        self._ui.canvas.box(rect, colours.PANEL)
        result = self._analysis.bot_result(self._workspace.number)
        rating = result.rating
        title, rest = rect.inset(10, 2).cut_top(28)
        change, rest = rest.cut_top(18)
        players, rest = rest.cut_top(30)
        harm, rest = rest.cut_top(22)
        buttons = (self._commands["easier"], tr("Easier")), (self._commands["harder"], tr("Harder"))
        self._paint_figure(self._ui.buttons_at_right(title.inset(0, 2), *buttons), rating)
        self._paint_players(players.inset(0, 2), rating)
        if 0 < result.runs < RUNS:
            done = rect.width * result.runs / RUNS
            self._ui.canvas.box(Rect(rect.x, rect.y, done, 2), colours.BLUE)
        if rating is None:
            self._ui.label(self._why_unrated(result), change)
            return
        self._paint_change(change, rating)
        self._paint_harm(harm, rating)
        lines: list[Callable[[Rect], object]] = []
        if rating.unavoidable:
            lines.append(partial(self._paint_unavoidable, rating=rating))
        if result.proof and result.proof.skip:
            lines.append(self._paint_skip)
        if remark := rating_summary.remark(rating):
            lines.append(partial(self._ui.label, remark, style=NOTE, colour=colours.GOLD))
        fitting = int(rest.height // _LINE)
        if self._analysis.show_heat:
            lines[fitting - 1 :] = [partial(self._paint_legend, rating=rating)]
        for paint in lines[:fitting]:
            row, rest = rest.cut_top(_LINE)
            paint(row)

    def _why_unrated(self, result: BotResult) -> str:
        if result.proof and result.proof.verdict == "impossible":
            return tr("A room is rated once it can be won.")
        if result.is_baffled:
            return tr("No figure: the bot's players cannot solve this room.")
        if before := self._analysis.rating_before:
            return tr("Playing... It was {was:.1f}.", was=before.difficulty)
        return tr("Playing...")

    def _paint_unavoidable(self, row: Rect, rating: Rating) -> None:
        self._ui.clickable(row, None, tr(_UNAVOIDABLE))
        self._ui.canvas.sprite("hud/heart_half", (row.x + 5, row.centre[1]))
        text = describe_unavoidable(rating.unavoidable, self._session.room.content)
        self._ui.label(text, row.cut_left(14)[1], NOTE, colours.TEXT)

    def _paint_figure(self, row: Rect, rating: Rating | None) -> None:
        canvas, y = self._ui.canvas, row.centre[1]
        self._ui.clickable(row, None, tr(_ABOUT, most=HARDEST))
        x = row.x + canvas.text(tr("Difficulty").upper(), (row.x, y), LABEL, colours.MUTED) + 10
        if rating:
            colour = colours.TEXT if rating.runs >= RUNS else colours.MUTED
            x += canvas.text(figure(rating.difficulty, ".1f"), (x, y), _FIGURE, colour) + 6
            error = min(max(rating.error, 0.1), HARDEST)
            text = tr("± {error:.1f} of {most}", error=error, most=HARDEST)
            canvas.text(text, (x, y + 2), BODY, colours.MUTED)

    def _paint_change(self, row: Rect, rating: Rating) -> None:
        if before := self._analysis.rating_before:
            colour = colours.BLUE if rating_summary.clear_change(before, rating) else colours.MUTED
            self._ui.label(rating_summary.describe_change(before, rating), row, NOTE, colour)
        elif rating.runs >= RUNS:
            self._ui.label(
                tr("An estimate from {runs} runs by each of these players.", runs=RUNS), row
            )
        else:
            self._ui.label(tr("A first estimate. Still playing..."), row)

    def _paint_players(self, row: Rect, rating: Rating | None) -> None:
        """Each is a button that shows a run, over a bar of how often that player gets through."""
        widest = (f"{tr(PLAYER_WORDS[name].label)} 100%" for name in PLAYERS)
        for box, name in zip(self._ui.shares(row, widest), PLAYERS, strict=True):
            command, words = self._commands[name], PLAYER_WORDS[name]
            tip, text = f"{command.tip}\n{tr(words.about)}", tr(words.label)
            if player := rating and rating.players[name]:
                text += f" {player.clear_rate:.0%}"
                tip += "\n" + tr(
                    "Clears {share:.0%} of runs, in {seconds:.0f} s. "
                    "Loses {hearts:.1f} ± {error:.1f} hearts.",
                    share=player.clear_rate,
                    seconds=player.seconds,
                    hearts=player.hearts_lost,
                    error=player.error,
                )
            self._ui.button(box, command, text, tip=tip)
            if player:
                bar = box.cut_top(-2)[1]
                self._ui.canvas.box(bar, colours.RED)
                self._ui.canvas.box(
                    bar._replace(width=bar.width * player.clear_rate), colours.GREEN
                )

    def _paint_harm(self, row: Rect, rating: Rating) -> None:
        """The worst causes that fit. A click on one shows its heat."""
        ui, analysis = self._ui, self._analysis
        shares = rating_summary.harm_shares(rating)
        label, row = row.cut_left(ui.canvas.measure(tr("Harm").upper(), LABEL) + 7)
        ui.heading(tr("Harm"), label)
        ui.clickable(label, self._commands["heat_cause"].run, self._commands["heat_cause"].tip)
        if not shares:
            nothing = (
                tr("None that could be avoided.")
                if rating.unavoidable
                else tr("Nothing hurts anyone.")
            )
            self._ui.label(nothing, row)
        named = [f"{self._name(cause)} {share:.0%}" for cause, share in shares.items()]
        has_room = sum(ui.canvas.measure(text, NOTE) + 28 for text in named) <= row.width
        for place, (cause, share) in enumerate(shares.items()):
            text = named[place] if has_room or not place or cause == STUCK else f"{share:.0%}"
            if (width := ui.canvas.measure(text, NOTE) + 28) > row.width:
                break
            box, row = row.cut_left(width)
            if cause == STUCK:
                ui.clickable(box, None, tr("A run that never gets out loses all that it had left."))
            else:
                chosen = analysis.show_heat and cause == analysis.heat_cause
                tip = tr(_SHARE, cause=self._name(cause), share=share)
                ui.list_item(box, partial(self._show_heat, None if chosen else cause), chosen, tip)
            picture = "icons/warning" if cause == STUCK else icon(cause, self._session.room.content)
            ui.canvas.sprite(picture, (box.x + 11, box.centre[1]))
            self._ui.label(text, box.cut_left(22)[1], NOTE, colours.TEXT)

    def _show_heat(self, cause: str | None) -> None:
        self._analysis.show_heat, self._analysis.heat_cause = True, cause

    def _paint_skip(self, row: Rect) -> None:
        command = self._commands["skip"]
        self._ui.list_item(row, command.run, tip=command.tip)
        width = self._ui.label(tr("Its puzzle can be skipped."), row, NOTE, colours.GOLD)
        self._ui.label(tr("Watch how"), row.cut_left(width + 8)[1], NOTE, colours.BLUE)

    def _paint_legend(self, row: Rect, rating: Rating) -> None:
        cause = rating_summary.shown_cause(rating, self._analysis.heat_cause)
        worst = max(rating_summary.heat(rating, cause).values(), default=0)
        words, scale = row.cut_left(-108)
        name = self._name(cause) if cause else tr("all causes")
        self._ui.label(tr("Harm by cell: {cause}", cause=name), words)
        self._ui.label("0", scale)
        for step in range(_LEGEND_STEPS):
            swatch = Rect(scale.x + 11 + 12 * step, scale.centre[1] - 5, 12, 10)
            self._ui.canvas.box(swatch, heat_colour(step / (_LEGEND_STEPS - 1)))
        self._ui.label(f"{worst:.0%}", scale.cut_left(75)[1])

    def _name(self, cause: str) -> str:
        if cause == STUCK:
            return trc("a cause of harm", "Stuck")
        return describe(cause, self._session.room.content)

"""Make the manual's pictures. Run with `uv run python -m docs.screenshots`."""

import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import chdir
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont, ImageOps

from game.content.declarations import Kind
from game.core import colours
from game.core.dice import Dice
from game.dungeon.analysis.campaign_proof import prove_campaign
from game.dungeon.analysis.playing import play_out
from game.dungeon.analysis.rating import RUNS
from game.dungeon.bot.bot import Bot
from game.dungeon.bot.players import MASHER, NOVICE
from game.dungeon.bot.style import PlayStyle
from game.dungeon.rules.controls import each_tick
from game.level.campaign.loading import load_campaign
from game.storage.paths import bundled
from game.storage.preferences.languages import speaking
from tests.support.display import choose_display
from tests.support.rooms import save
from tests.support.runs import Friend, drop

HERE = Path(__file__).resolve().parent
FILMED_ROOM, FILMED_TICKS = 81, range(240, 780)
EDITED_ROOM, LISTED_ROOMS = 67, range(64, 68)
LOW_TIDE_MOMENTS = ((0, 20), (3, 330), (5, 100), (7, 400))
"""Each is a room and a tick of it."""
TICKS_A_FRAME = 3
FILM_SIZE = (1024, 600)
STEPS = ("1  Paint a room", "2  See it proved", "3  Send a link", "4  Watch where they died")
STROKES = {
    "Wall": "B2-D2 B9-D9 G2-G4 G8-G9 N2-N3 N7-N9 R2-S2 R9-S9",
    "Sludge": "J2-J9 K3-K8",
    "Fire": "L5 P7",
    "Player start": "C5",
    "Button": "Q3",
    "Smart skeleton": "Q8",
    "The Infame": "P5",
    "Ambush bat": "I3",
    "Gem": "H9",
    "Exit to 1": "T5-T6",
}


def watch_the_win(user, campaign) -> Iterator[tuple[int, int]]:
    """Play the bot's winning run in the game's own view. Yields the room and tick of each frame."""
    from game.ui.dungeon.play.screen import PlayScreen

    [win] = prove_campaign(campaign, 0, "normal").replays
    world = win.start()
    world.campaign = campaign
    PlayScreen(world, print).show()
    user.press("Esc")  # The introduction.
    for controls in each_tick(win.steps):
        for _ in user.play(controls):
            yield world.number, world.room_state.tick


def film_play(user) -> None:
    user.resize(960, 540)
    frames = [
        user.sees()
        for number, tick in watch_the_win(user, load_campaign(bundled("levels")))
        if number == FILMED_ROOM and tick in FILMED_TICKS[::TICKS_A_FRAME]
    ]
    save_film([(frame, 1000 * TICKS_A_FRAME // 60) for frame in frames], "play.gif")


def film_design(user) -> None:
    """From an empty folder to a friend's death. The friend is the bot's masher."""
    from game.ui.shell.web_title import PageActions, WebTitleScreen

    user.resize(*FILM_SIZE)
    folder = Path("caves")
    folder.mkdir()
    (folder / "campaign.toml").write_text('title = "The ember caves"\n[names]\n0 = "The ford"\n')
    editor, film = user.edit(folder), []

    def shoot(step: int, milliseconds: int) -> None:
        film.append((captioned(user.sees(), step), milliseconds))

    def choose(token: str) -> None:
        user.drag(next(rect.centre for text, rect in user.window.frame.written if text == token))

    for token, strokes in STROKES.items():
        choose(token)
        for stroke in strokes.split():
            user.drag(*stroke.split("-"))
            user.wait(0.3)
            shoot(0, 170)
    user.press("Ctrl+S")
    user.hover("T6")
    wait_for_the_bot(user, editor)
    shoot(1, 2600)

    user.click("Share")
    user.click("A link")
    shoot(2, 1500)
    user.press("Enter")
    user.type("https://example.org/game/")
    user.press("Enter")
    shoot(2, 1500)
    user.press("Enter")
    WebTitleScreen(folder, PageActions(print, print, print)).show()
    user.wait(1.5)
    shoot(2, 1500)

    editor.show()
    drop(user, _sent_by_a_bot(folder, MASHER, 1, "Friend"))
    wait_for_the_bot(user, editor)
    shoot(3, 2400)
    user.window.change_settings(shake=False, flashes=False)  # They would swell the file.
    user.click("died")
    while not user.screen.replay_player.world.dead:
        user.wait(0.1)
        shoot(3, 100)
    user.wait(0.6)
    shoot(3, 1800)
    user.press("Esc")
    user.window.change_settings(shake=True, flashes=True)
    shutil.rmtree(folder / "runs")  # Later pictures show this campaign too.
    save_film(film, "design.gif")


def captioned(picture: Image.Image, step: int) -> Image.Image:
    """Every frame lists the whole loop, with this step in gold."""
    framed = ImageOps.expand(picture, (0, 48, 0, 0), colours.NIGHT[:3])
    pen, font = ImageDraw.Draw(framed), ImageFont.load_default(24)
    x = gap = (picture.width - sum(map(font.getlength, STEPS))) / (len(STEPS) + 1)
    for number, words in enumerate(STEPS):
        colour = colours.GOLD if number == step else colours.MUTED
        pen.text((x, 25), words, colour[:3], font, "lm")
        x += font.getlength(words) + gap
    return framed


def picture_dialogs(user) -> None:
    user.resize(*FILM_SIZE)
    editor = user.edit(Path("caves"))
    wait_for_the_bot(user, editor)
    user.click("Share")
    user.click("A web page")
    user.sees().save(HERE / "share.png", optimize=True)
    user.press("Esc")
    user.resize(1280, 720)
    user.click("Easier")
    while editor.dialog.search.running:
        user.wait(0.1)
        time.sleep(0.05)
    user.wait(0.1)
    user.sees().save(HERE / "suggestions.png", optimize=True)
    user.press("Esc")


def save_film(film: list[tuple[Image.Image, int]], name: str) -> None:
    """Each frame comes with its milliseconds."""
    frames, durations = zip(*film, strict=True)
    # One palette for the whole film, so that what stands still is stored once.
    samples, (width, height) = frames[:: -(len(frames) // 12)], frames[0].size
    strip = Image.new("RGB", (width, height * len(samples)))
    for index, sample in enumerate(samples):
        strip.paste(sample, (0, height * index))
    palette = strip.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(HERE / name, save_all=True, append_images=rest, duration=durations, loop=0)


def wait_for_the_bot(user, editor) -> None:
    """Until the campaign is proved, and the room on screen has its whole rating."""
    analysis, number = editor.analysis, editor.session.workspace.number
    while analysis.bot_result(number).runs < RUNS or not analysis.campaign.proof:
        user.reads()
        user.wait(0.1)
        time.sleep(0.05)


def picture_editor(user) -> None:
    user.resize(1280, 720)
    editor = user.edit(bundled("levels") / f"level_{EDITED_ROOM}.csv")
    for number in (*LISTED_ROOMS, EDITED_ROOM):  # So that each figure in the list is final.
        editor.session.workspace.go_to(number)
        wait_for_the_bot(user, editor)
    user.press("N")
    user.hover("O3")
    user.reads()
    user.wait(10)  # For the routes to be drawn.
    user.sees().save(HERE / "editor.png", optimize=True)


def picture_runs(user) -> None:
    """The runs are those of the bot's masher and novice, who stop at their second death."""
    rooms = load_campaign(bundled("levels")).levels
    folder = save(Path("first-rooms"), {number: rooms[number].room for number in range(5)})
    skills = (MASHER, NOVICE, MASHER, MASHER, NOVICE)
    files = [
        _sent_by_a_bot(folder, skill, seed, f"Player {seed}")
        for seed, skill in enumerate(skills, 1)
    ]
    user.resize(1280, 720)
    editor = user.edit(folder)
    drop(user, *files)
    played = editor.analysis.runs.summary.rooms
    editor.session.workspace.go_to(max(played, key=lambda number: played[number].deaths.total()))
    wait_for_the_bot(user, editor)
    user.sees().save(HERE / "runs.png", optimize=True)


def _sent_by_a_bot(folder: Path, skill, seed: int, name: str) -> Path:
    friend = Friend(Path(name).resolve(), folder, seed, "classic")
    world, dice = friend.world, Dice.seeded(seed)
    while not world.won and world.deaths < 2 and world.ticks < 20_000:
        if world.dead:
            world.retry()
        bot = Bot(max(world.room_state.room.exits.values()), PlayStyle.drawn(dice), dice, skill)
        play_out(world, bot, friend.step)
    return friend.send(Path(f"{name}.runs"), name)


def picture_italian(user) -> None:
    from game.ui.shell.title import TitleScreen

    both = Image.new("RGB", (2 * 1280, 720))
    user.resize(1280, 720)
    with speaking("it"):
        TitleScreen(bundled("levels")).show()
        both.paste(user.sees())
        wait_for_the_bot(user, user.edit(Path("caves")))
        both.paste(user.sees(), (1280, 0))
    both.save(HERE / "italian.png", optimize=True)


def picture_low_tide(user) -> None:
    folder = bundled("assets") / "campaigns" / "low-tide"
    campaign, film = load_campaign(folder), Image.new("RGB", (1280, 720))
    user.resize(1280, 720)
    for moment in watch_the_win(user, campaign):
        if moment in LOW_TIDE_MOMENTS:
            row, column = divmod(LOW_TIDE_MOMENTS.index(moment), 2)
            film.paste(user.sees().reduce(2), (640 * column, 360 * row))
    film.save(HERE / "low-tide.png", optimize=True)

    editor = user.edit(shutil.copytree(folder, Path("low-tide")) / "level_2.csv")
    editor.own.edit(campaign.content.own.find(Kind.ENEMY, "CRAB"))
    user.wait(1)
    user.sees().crop((146, 100, 1134, 620)).save(HERE / "low-tide-form.png", optimize=True)


def main() -> None:
    from game.ui.platform.desktop.host import open_window
    from tests.support.user import User

    user = User(open_window())
    film_design(user)
    picture_dialogs(user)
    picture_italian(user)
    film_play(user)
    picture_editor(user)
    picture_runs(user)
    picture_low_tide(user)


if __name__ == "__main__":
    choose_display()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["INFAME_HOME"] = scratch
        with chdir(scratch):
            main()

"""Make the README's pictures. Run with `uv run python -m docs.screenshots`."""

import os
import tempfile
import time
from pathlib import Path

from PIL import Image

from game.dungeon.bot.campaign_proof import prove_campaign
from game.dungeon.controls import each_tick
from game.level.campaign import load_campaign
from game.storage.paths import bundled
from tests.support.display import choose_display

HERE = Path(__file__).parent
FILMED_ROOM, FILMED_TICKS = 81, range(240, 780)
EDITED_ROOM = 67
TICKS_A_FRAME = 3


def film_play(user) -> None:
    """Part of the bot's winning run, through the game's own view."""
    from game.ui.dungeon.play import PlayScreen

    campaign = load_campaign(bundled("levels"))
    [win] = prove_campaign(campaign, 0, "normal").replays
    world = win.start()
    world.campaign = campaign
    user.resize(960, 540)
    PlayScreen(world, print).show()
    user.press("Esc")  # The introduction.
    frames = []
    for controls in each_tick(win.steps):
        for _ in user.play(controls):
            if (
                world.number == FILMED_ROOM
                and world.room_state.tick in FILMED_TICKS[::TICKS_A_FRAME]
            ):
                frames.append(user.sees())
    # One palette for the whole film, so that what stands still is stored once.
    samples = frames[:: len(frames) // 12]
    strip = Image.new("RGB", (960, 540 * len(samples)))
    for index, sample in enumerate(samples):
        strip.paste(sample, (0, 540 * index))
    palette = strip.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    duration = 1000 * TICKS_A_FRAME // 60
    first.save(HERE / "play.gif", save_all=True, append_images=rest, duration=duration, loop=0)


def picture_editor(user) -> None:
    user.resize(1280, 720)
    editor = user.edit(bundled("levels") / f"level_{EDITED_ROOM}.csv")
    user.press("N")
    user.hover("O3")
    while not editor.analysis.campaign.proof:  # By then, each room has a first figure.
        user.reads()
        user.wait(0.1)
        time.sleep(0.05)
    user.sees().save(HERE / "editor.png", optimize=True)


def main() -> None:
    from game.ui.platform.window import open_window
    from tests.support.user import User

    user = User(open_window())
    film_play(user)
    picture_editor(user)


if __name__ == "__main__":
    choose_display()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["INFAME_HOME"] = scratch
        main()

"""Take the README's pictures. Run with `uv run python -m docs.screenshots`."""

import os
import tempfile
import time
from pathlib import Path

from tests.support.display import choose_display

HERE = Path(__file__).parent


def main() -> None:
    from game.bot.proof import prove_campaign
    from game.level._campaign import load_campaign
    from game.storage.bundle import bundled
    from game.ui.play import PlayScreen
    from game.ui.window import open_window
    from tests.support.user import User

    user = User(open_window())
    editor = user.edit(bundled("levels") / "level_4.csv")
    user.press("N", "E")
    user.hover("C5")
    while any(editor.insight.badge(n).hearts_lost is None for n in editor.desk.workspace.numbers):
        user.reads()
        user.wait(0.1)
        time.sleep(0.05)
    user.sees().save(HERE / "editor.png", optimize=True)

    [win] = prove_campaign(load_campaign(bundled("levels")), 0, "normal").replays
    world = win.start()
    for controls in (controls for controls, ticks in win.steps for _ in range(ticks)):
        world.step(controls)
        if world.number == 4 and world.player.swing == 5:
            break
    user.window.show_view(PlayScreen(world, print))
    user.sees().save(HERE / "game.png", optimize=True)


if __name__ == "__main__":
    choose_display()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["INFAME_HOME"] = scratch
        main()

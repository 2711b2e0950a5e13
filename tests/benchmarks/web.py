"""The web page in Chromium: its download, its start and its frames."""

import base64
import gzip
import io
import json
import pickle
import tarfile
from bisect import bisect
from contextlib import contextmanager
from pathlib import Path
from statistics import mean
from time import process_time

from game.dungeon.replay.files import format_replay
from game.dungeon.replay.replay import record
from game.web.downloads import PYODIDE, fetched
from game.web.site import make_site
from tests.benchmarks.figures import FRAME, Figure, ms, percentile, scaled
from tests.benchmarks.frames import bout, busiest
from tests.benchmarks.loop import WARM_UP
from tests.campaign.ways import KING, PART_ONE, PART_TWO
from tests.web.browsers import chromium, serving
from tests.web.pages import LOADED, PATIENCE_MS, python, started

_BARE = b"""<script type="module">
import { loadPyodide } from "./pyodide.mjs";
(await loadPyodide()).runPython("print(1)");
</script>"""
# The page says when it has started, and then stands still, so that nothing later is counted.
_STOP_AT_THE_FIRST_FRAME = f"""
const ask = requestAnimationFrame;
requestAnimationFrame = () => ask(() => {LOADED} && console.log(1));
"""
# The game's calls are all made, but with no GPU this thread would also copy each frame's pixels.
_NO_RASTERISING = "Object.assign(document.getElementById('picture'), { width: 1, height: 1 }); 0"
_SLOWED, _BATCH = 4, 100


def web(effort):
    files = make_site(None, None, lambda *_: None).as_files()
    size = sum(min(len(data), len(gzip.compress(data))) for data in files.values()) / 1e6
    figures = [Figure("the download, gzipped, with sound", f"{size:.2f} MB", "9 MB", size <= 9)]
    numbers = [*busiest(PART_ONE), *busiest(PART_TWO), KING]
    with serving(files) as url, serving(_bare_pyodide()) as bare_url:
        starts = [(_start(url), _start(bare_url)) for _ in range(scaled(5, effort))]
        ours, bare = map(min, zip(*starts, strict=True))  # A busy machine only ever adds.
        measured = f"{ours:.1f} s against {bare:.1f} s, {ours / bare:.2f} of it"
        figures.append(Figure("CPU to the first frame", measured, "bare Pyodide's", ours <= bare))
        with chromium() as browser:
            page = browser.new_page(viewport={"width": 320, "height": 180})
            page.goto(url)
            started(page).evaluate(_NO_RASTERISING)
            python(page, Path(__file__).with_name("web_bout.py").read_text())
            for number in numbers[: scaled(len(numbers), effort)]:
                figures += _room(page, number, effort)
    return figures


def _bare_pyodide():
    with tarfile.open(fileobj=io.BytesIO(fetched(PYODIDE, lambda *_: None))) as archive:
        members = (member for member in archive if member.isfile())
        files = {Path(each.name).name: archive.extractfile(each).read() for each in members}
    return files | {"index.html": _BARE}


def _start(url):
    """The CPU time of all of a new browser's processes, until the page logs 1."""
    with chromium() as browser:
        page, system = browser.new_page(), browser.new_browser_cdp_session()
        page.add_init_script(_STOP_AT_THE_FIRST_FRAME)
        page.wait_for_timeout(2000)  # The browser's own start.

        def used():
            processes = system.send("SystemInfo.getProcessInfo")["processInfo"]
            return {process["id"]: process["cpuTime"] for process in processes}

        before = used()
        with page.expect_console_message(lambda line: line.text == "1", timeout=PATIENCE_MS):
            page.goto(url, wait_until="commit")
        return sum(time - before.get(process, 0) for process, time in used().items())


def _room(page, number, effort):
    world, strides, count = bout(number, effort / 2)
    start = format_replay(record(world, []))
    script = pickle.dumps((start, [(at, tuple(keys)) for at, keys in strides], number != KING))
    begin = f"import base64; bout = Bout(base64.b64decode({base64.b64encode(script)!r}))"
    tools = page.context.new_cdp_session(page)
    native, here = _side_by_side(page, tools, script, begin, count)
    measured = f"{ms(here)} against {ms(native)}, {here / native:.1f} times"
    work = f"level {number}, a tick and its painting"
    figures = [Figure(work, measured, "2.5 times native", here <= 2.5 * native)]

    plain, slowed = (_frames(page, tools, begin, count, rate) for rate in (1, _SLOWED))
    # Chromium slows a page by the clock, so on a busy machine it is far from what was asked.
    slowdown = mean(slowed) / mean(plain)
    slow = percentile(slowed, 0.95) * max(1, _SLOWED / slowdown)
    unslowed = f"mean {ms(mean(plain))}, 95% {ms(percentile(plain, 0.95))}"
    measured = f"95% {ms(slow)}, and in fact {slowdown:.1f} times slower"
    return [
        *figures,
        Figure("its whole frames", unslowed),
        Figure(f"slowed {_SLOWED} times", measured, f"95% within {ms(FRAME)}", slow <= FRAME),
    ]


def _side_by_side(page, tools, script, begin, count):
    """The mean CPU time on each host. They take turns, so both meet the same machine."""
    from game.ui.platform.desktop.host import open_window
    from game.ui.platform.window import collect_garbage_seldom
    from tests.benchmarks.web_bout import Bout

    def page_time():
        metrics = tools.send("Performance.getMetrics")["metrics"]
        return next(metric["value"] for metric in metrics if metric["name"] == "ThreadTime")

    tools.send("Performance.enable")
    window, native, here = open_window(), 0, 0
    collect_garbage_seldom()
    twin, batches = Bout(script), range(0, count, _BATCH)
    with _held(page):
        python(page, begin)
        assert python(page, f"bout.play({WARM_UP})") == twin.play(WARM_UP)
        for frames in (min(_BATCH, count - done) for done in batches):
            native, here = native - process_time(), here - page_time()
            ticks = twin.play(frames)
            native += process_time()
            assert python(page, f"bout.play({frames})") == ticks, "the hosts played differently"
            here += page_time()
    window.close()
    return native / count, here / count


@contextmanager
def _held(page):
    """The page's own frames wait."""
    page.evaluate("""() => new Promise((held) => {
        globalThis.ask = requestAnimationFrame;
        requestAnimationFrame = (frame) => held(void (globalThis.next = frame));
    })""")
    yield
    page.evaluate("(requestAnimationFrame = ask)(next)")


def _frames(page, tools, begin, count, rate):
    """The CPU time of all the tasks on the page's thread, from each of its frames to the next."""
    browser = page.context.browser
    python(page, f"{begin}; bout.play({WARM_UP})")
    tools.send("Emulation.setCPUThrottlingRate", {"rate": rate})
    browser.start_tracing(categories=["devtools.timeline", "disabled-by-default-devtools.timeline"])
    played = f"infame.pyodide.globals.get('bout').frames > {WARM_UP + count + 1}"
    page.wait_for_function(f"infame.hasFailed() || {played}", polling=500, timeout=PATIENCE_MS * 5)
    assert not page.evaluate("infame.hasFailed()"), page.locator("#loading").text_content()
    python(page, "bout.set_paused(True)")
    events = json.loads(browser.stop_tracing())["traceEvents"]
    tools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    events = [event for event in events if "tdur" in event]  # The last may be cut off.
    frames = [event for event in events if event["name"] == "FireAnimationFrame"]
    starts, times = sorted(frame["ts"] for frame in frames)[: count + 1], [0] * (count + 2)
    # Only tasks count, as Chromium slows a page by spinning, and does so while it is idle too.
    for event in events:
        if event["name"] == "RunTask" and event["tid"] == frames[0]["tid"]:
            times[bisect(starts, event["ts"] + event["dur"])] += event["tdur"] / 1e6
    return times[1 : len(starts)]

"""What the page sends to the sound card, and what the browser makes of the compressed files."""

import base64
import json

import pytest

from assets.build_sounds import SOUNDS
from tests.web.pages import started

LOOPS = json.loads((SOUNDS / "loops.json").read_text())
# All that reaches the output is measured, and every source that starts is listed.
LISTEN = """
globalThis.sources = [];
const { connect } = AudioNode.prototype, { start } = AudioBufferSourceNode.prototype;
AudioNode.prototype.connect = function (target) {
    if (target instanceof AudioDestinationNode) {
        connect.call(this, globalThis.meter ??= new AnalyserNode(this.context, { fftSize: 8192 }));
    }
    return connect.call(this, target);
};
AudioBufferSourceNode.prototype.start = function (...times) {
    sources.push(this);
    start.apply(this, times);
};
globalThis.level = () => {
    const samples = new Float32Array(8192);
    globalThis.meter?.getFloatTimeDomainData(samples);
    return Math.max(...samples);
};
// Playwright's own scripts count as gestures.
globalThis.touched = false;
addEventListener("keydown", () => { touched = true; }, true);
Object.defineProperty(UserActivation.prototype, "hasBeenActive", { get: () => touched });
"""
HIDE = """hidden => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""
COMPARE = """async ([name, loop, wav]) => {
    const { loadSound } = await import("sound.js");
    const { buffer, start, end } = await loadSound(name, loop ?? undefined);
    const file = await (await fetch(`data:;base64,${wav}`)).arrayBuffer();
    const decoded = await new OfflineAudioContext(1, 1, 48000).decodeAudioData(file);
    const [ours, original] = [buffer, decoded].map((each) => each.getChannelData(0));
    const [first, last] = [start, end].map((time) => Math.round(time * 48000));
    let signal = 0, noise = 0;
    original.forEach((sample, n) => {
        signal += sample ** 2;
        noise += (sample - (ours[n + (loop ? first : 0)] ?? 0)) ** 2;
    });
    // Differences of differences lose the low notes and keep any jump.
    const steps = (all) => all.slice(1).map((sample, n) => sample - all[n]);
    const jump = (all) => Math.max(...steps(steps(all)).map(Math.abs));
    const seam = jump([...ours.slice(last - 8, last), ...ours.slice(first, first + 8)]);
    const unbroken = jump([...ours.slice(first - 8, first + 8)]);
    return { noise: noise / signal, start, seam, unbroken, extra: last - first - original.length };
}"""


def test_sound_starts_at_the_first_key_follows_the_screen_and_stops_when_hidden(profile, site):
    page = profile().new_page()
    page.add_init_script(LISTEN)
    page.goto(site.url)
    assert started(page).evaluate("sources.length + level()") == 0
    page.keyboard.press("ArrowDown")
    page.wait_for_function("sources.some(source => source.loop) && level() > 0.005")
    assert page.evaluate("sources.find(source => source.loop).loopEnd") == LOOPS["hall"][1]
    page.keyboard.press("ArrowUp")
    page.wait_for_function("sources.some(source => !source.loop)")

    speaker = "infame.pyodide.pyimport('game.ui.platform.window').Window.current.speaker"
    page.evaluate(f"{speaker}.play_music('king')")
    page.wait_for_function(f"sources.at(-1).loopEnd === {LOOPS['king'][1]}")
    page.evaluate(f"{speaker}.set_volumes(1, 0)")
    page.wait_for_function("level() === 0")
    page.evaluate(f"{speaker}.set_volumes(1, 1)")
    page.wait_for_function("level() > 0.005")
    page.evaluate(f"{speaker}.play_music()")
    page.wait_for_function("level() === 0")

    for hidden, state in ((True, "suspended"), (False, "running")):
        page.evaluate(HIDE, hidden)
        page.wait_for_function(f"meter.context.state === '{state}'")


@pytest.mark.slow
def test_every_sound_is_near_its_original_and_music_loops_with_no_gap_or_click(visit, site):
    page = visit(site.url)
    for path in SOUNDS.glob("*.wav"):
        name, wav = path.stem, base64.b64encode(path.read_bytes()).decode()
        found = page.evaluate(COMPARE, [name, LOOPS.get(name), wav])
        assert found["noise"] < 0.05, name
        if name in LOOPS:
            assert found["extra"] == 0 and found["seam"] < found["unbroken"] + 1e-4, name
        else:
            assert found["start"] < 0.05, name


@pytest.mark.slow
def test_a_sound_that_fails_to_load_is_named_and_the_game_goes_on(visit, serve, site):
    files = site.site.as_files()
    del files["sounds/move.mp3"]
    page = visit(serve(files))
    assert "sounds/move.mp3 could not be loaded" in page.locator("#notice-sound").text_content()
    page.keyboard.press("ArrowDown")
    assert page.locator("#loading").is_hidden()

"""What the page sends to the sound card, and what the browser makes of the compressed files."""

import json

import pytest

from assets.build_sounds import SOUNDS
from tests.support.sampling import sampled
from tests.web.pages import started

LOOPS = json.loads((SOUNDS / "loops.json").read_text())
EFFECTS = sorted({path.stem for path in SOUNDS.glob("*.wav")} - LOOPS.keys())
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
COMPARE = """async ([name, loop]) => {
    const { loadSound } = await import("sound.js");
    const { buffer, start, end } = await loadSound(name, loop ?? undefined);
    const file = await (await fetch(`${name}.wav`)).arrayBuffer();
    const decoded = await new OfflineAudioContext(1, 1, 48000).decodeAudioData(file);
    const [ours, original] = [buffer, decoded].map((each) => each.getChannelData(0));
    const [first, last] = [start, end].map((time) => Math.round(time * 48000));
    let signal = 0, noise = 0;
    for (let n = 0; n < original.length; n++) {
        signal += original[n] ** 2;
        noise += (original[n] - (ours[n + (loop ? first : 0)] ?? 0)) ** 2;
    }
    // Differences of differences lose the low notes and keep any jump.
    const steps = (all) => all.slice(1).map((sample, n) => sample - all[n]);
    const jump = (all) => Math.max(...steps(steps(all)).map(Math.abs));
    const seam = jump([...ours.slice(last - 8, last), ...ours.slice(first, first + 8)]);
    const unbroken = jump([...ours.slice(first - 8, first + 8)]);
    return { noise: noise / signal, start, seam, unbroken, extra: last - first - original.length };
}"""


@pytest.mark.slow
def test_sound_starts_at_a_gesture_follows_the_game_and_stops_when_hidden(profile, serve, site):
    page, files = profile(viewport={"width": 320, "height": 180}).new_page(), site.site.as_files()
    del files["sounds/wrong.mp3"]
    page.add_init_script(LISTEN)
    page.goto(serve(files))
    assert started(page).evaluate("sources.length + level()") == 0
    assert "sounds/wrong.mp3 could not be loaded" in page.locator("#notice-sound").text_content()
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


@pytest.mark.parametrize(
    "names",
    sampled([EFFECTS, *([name] for name in LOOPS)], quick=[["king"]]),
    ids=lambda names: names[0],
)
def test_a_sound_is_near_its_original_and_music_has_no_gap_or_click(names, profile, serve, site):
    # The scripts and sounds alone, since the game itself would only take time.
    files = {name: data for name, data in site.site.as_files().items() if ".bin" not in name}
    page = profile().new_page()
    page.goto(
        serve(files | {f"{name}.wav": (SOUNDS / f"{name}.wav").read_bytes() for name in names})
    )
    for name in names:
        found = page.evaluate(COMPARE, [name, LOOPS.get(name)])
        assert found["noise"] < 0.05, name
        if name in LOOPS:
            assert found["extra"] == 0 and found["seam"] < found["unbroken"] + 1e-4, name
        else:
            assert found["start"] < 0.05, name

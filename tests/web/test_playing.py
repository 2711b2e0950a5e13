"""The page played in real Chromium, by keys, a mouse, a gamepad and fingers."""

import io

import pytest
from PIL import Image, ImageChops

from tests.cli.test_commands import infame
from tests.support.own_campaign import write_moor
from tests.support.rooms import grid, save
from tests.web.players import ON_ITS_SIDE, PHONE, UPRIGHT, PhonePlayer, Player

TITLE = "<img src=x onerror=alert(1)>"
_HIDE = """Object.defineProperty(document, "hidden", { value: true, configurable: true });
document.dispatchEvent(new Event("visibilitychange"));
delete document.hidden"""
_GAMEPAD = """([x, ...down]) => {
    const buttons = Array.from({ length: 17 }, (_, n) => ({ pressed: down.includes(n) }));
    navigator.getGamepads = () => [null, { index: 1, axes: [x, 0], buttons }];
}"""
_ONE_SECOND_AT = """async rate => {
    const real = requestAnimationFrame;
    let frame = await new Promise((resolve) => { window.requestAnimationFrame = resolve; });
    window.requestAnimationFrame = (next) => { frame = next; };
    const ticks = () => infame.pyodide.runPython("screen.world.ticks");
    const start = Math.max(window.clock ?? 0, performance.now()) + 1000;
    frame(start);
    const before = ticks();
    for (let n = 1; n <= rate; n++) frame((window.clock = start + (1000 * n) / rate));
    (window.requestAnimationFrame = real)(frame);
    return ticks() - before;
}"""


@pytest.fixture
def url(publish, tmp_path):
    """Two short corridors, which are won by walking to the right. The skeletons are walled in."""
    first = grid("P B 1", "W", at="R5", R6=".", R7=".", R8=".", R9=".", R10=1, C8="K")
    last = grid("0 . B 2", "W", at="A5", C8="K")
    folder = save(tmp_path, {0: first, 1: last})
    (folder / "campaign.toml").write_text(f'title = "{TITLE}"\nfinal = 1')
    return publish(folder)


def test_a_campaign_is_won_by_keys(url, visit):
    player = Player(page := visit(url))
    player.sees(TITLE)
    assert page.title() == TITLE and page.locator("img").count() == 0
    player.press("Enter")
    player.sees("Find the button")
    assert page.get_by_role("button").count() == 0
    page.keyboard.down("ArrowRight")
    player.sees("Enter: go on")
    page.keyboard.up("ArrowRight")
    player.press("Escape")
    player.sees(f"You have beaten {TITLE}")
    player.click("Quit to title")
    player.sees("Endless")


@pytest.mark.slow
def test_a_campaign_is_won_by_touch(url, visit):
    player = PhonePlayer(page := visit(url, viewport=ON_ITS_SIDE, **PHONE))
    player.tap("Begin")
    player.sees("Drag a thumb")
    for size in (UPRIGHT, {"width": 568, "height": 320}, {"width": 820, "height": 1106}):
        player.turn(size)
        assert_controls_are_clear_of_the_room(player, size)
    player.turn(ON_ITS_SIDE)
    assert_controls_are_clear_of_the_room(player, ON_ITS_SIDE)

    player.touch(0, 300, 150)
    player.touch(0, 200, 150)
    player.touch_button(1, "Sword")
    player.frames(2)
    assert player.ask("sorted(screen.held.read())") == ["attack", "left"]
    player.lift(1)
    player.touch_button(1, "Pause")
    player.lift(1)
    player.sees("Paused")
    player.lift(0)
    player.turn(UPRIGHT)
    player.button("Resume").tap()
    assert player.ask("screen.playing and not screen.held.read()")

    player.touch(0, 100, 500)
    player.touch(0, 160, 505)
    player.sees("Tap to go on")
    player.lift(0)
    player.button("Skip").tap()
    player.sees("Victory!")
    assert TITLE in page.locator("#large").inner_text() and page.locator("img").count() == 0

    player.button("Quit to title").tap()
    player.button("Settings").tap()
    player.button("Music +").tap()
    player.sees("Music 60%")
    for y in (600, 550, 450, 350):
        player.touch(0, 200, y)
    player.lift(0)
    page.wait_for_function("document.getElementById('page').scrollTop > 100")
    player.button("Back").tap()
    player.turn(ON_ITS_SIDE)
    player.tap("Endless")
    player.tap("Seed")
    assert page.evaluate("document.activeElement.inputMode") == "numeric"
    page.keyboard.insert_text("4321")
    player.press("Enter")
    player.sees("Seed 4321")
    player.button("Back").tap()
    player.tap("Settings")
    player.touch(0, *player.find("Ghost"))
    player.touch(0, 400, 0)
    player.lift(0)
    assert player.ask("screen.chosen > 0 and window.settings.ghost")


@pytest.mark.slow
def test_a_stranded_player_restarts_by_touch_and_is_shown_the_way(publish, visit, tmp_path):
    room = grid("P KEY LOCK B 1\nW LOCK W W W\nW . W W W", "W", at="P5", T6=1, C8="K")
    url = publish(save(tmp_path, {0: room}))
    player = PhonePlayer(visit(url, viewport=ON_ITS_SIDE, **PHONE))
    player.ask("window.change_settings(hints=False)")
    player.tap("Begin")
    for size in (ON_ITS_SIDE, UPRIGHT, ON_ITS_SIDE):
        player.turn(size)
        player.ask("screen.world.player.x += 1; screen.hold('thumb', 'down')")
        player.sees("no longer be solved")
        player.button("Restart room").tap()
        player.sees("Find the button")
    player.button("Pause").tap()
    player.tap("Get a nudge")
    player.sees("Take the key at Q5")
    player.tap("Show me")
    player.sees("Exits open")
    player.sees("Paused")
    assert player.ask("screen.eased and not screen.world.room_state.pressed")


def assert_controls_are_clear_of_the_room(player, size):
    room = player.page.locator("#picture").bounding_box()
    fills_width = room["width"] >= size["width"] - 152 * (size["width"] > size["height"])
    assert fills_width or round(room["height"]) == size["height"]
    for control in (player.button("Sword"), player.button("Pause"), player.page.locator("#stick")):
        x, y, width, height = control.bounding_box().values()
        assert min(width, height) >= 48
        assert x >= 0 and y >= 0 and x + width <= size["width"] and y + height <= size["height"]
        is_beside = x + width <= room["x"] or x >= room["x"] + room["width"]
        assert is_beside or y >= room["y"] + room["height"]


@pytest.mark.slow
def test_a_gamepad_plays_and_the_page_pauses_and_keeps_time(url, visit):
    player = Player(page := visit(url))

    def hold(*state):
        page.evaluate(_GAMEPAD, state)
        player.frames(3)

    hold(0, 0)
    player.sees("Stick: move")
    hold(-1)
    assert player.ask("screen.held.direction") == "left"
    hold(0, 12)
    assert player.ask("screen.held.direction") == "up"
    page.evaluate("void (navigator.getGamepads = () => [])")
    player.sees("Paused")

    player.press("Escape")
    page.keyboard.down("ArrowLeft")
    player.sees("Step on the button")
    page.keyboard.up("ArrowLeft")
    page.evaluate(_HIDE)
    assert player.ask("screen.paused")
    player.press("Escape")
    ticks = [page.evaluate(_ONE_SECOND_AT, rate) for rate in (120, 144, 30)]
    assert ticks == pytest.approx([60] * 3, abs=1)


@pytest.mark.slow
def test_the_picture_is_what_its_quads_say_even_after_the_graphics_are_lost(site, visit):
    player = Player(page := visit(site.url, viewport={"width": 1280, "height": 720}))
    player.click("Labirint")
    player.click("Nickname")
    page.keyboard.type("Zoe x")
    player.press("Backspace", "Backspace", "Enter")
    player.sees("Nickname Zoe Start")
    player.press("Escape")
    player.click("Begin")
    player.sees("Last night")
    player.ask("screen.on_update = lambda _: None")
    player.frames(2)
    quads = player.ask(
        "[(*q[1:6], q.texture.size, q.texture.image.data.hex()) for q in screen.canvas.quads]"
    )
    expected = Image.new("RGB", (1280, 720), (23, 18, 37))
    for x, y, width, height, tint, size, data in quads:
        image = Image.frombytes("RGBA", size, bytes.fromhex(data))
        image = ImageChops.multiply(image, Image.new("RGBA", size, tuple(tint)))
        image = image.resize((width, height), Image.Resampling.NEAREST)
        expected.paste(image, (x, y), image)

    def difference():
        player.frames(3)
        seen = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
        return max(most for _, most in ImageChops.difference(seen, expected).getextrema())

    assert difference() <= 3
    page.evaluate(
        """async () => {
            const canvas = document.getElementById("picture");
            const next = (type) => new Promise((done) => canvas.addEventListener(type, done));
            const loss = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
            loss.loseContext();
            await next("webglcontextlost");
            setTimeout(() => loss.restoreContext());
            await next("webglcontextrestored");
        }"""
    )
    assert difference() <= 3


@pytest.mark.slow
def test_a_thumb_takes_boots_dashes_over_a_pit_and_reads_a_sign(publish, visit, tmp_path):
    room = grid("P BOOTS PIT . SIGN", "W", at="C5", C4="B", C3=1, B5=1, C8="K")
    (save(tmp_path, {0: room}) / "campaign.toml").write_text('[texts]\n0 = "One.\\n\\nTwo."')
    player = PhonePlayer(visit(publish(tmp_path), viewport=ON_ITS_SIDE, **PHONE))
    player.tap("Begin")
    player.button("Sword").wait_for()
    assert not player.button("Dash").is_visible()
    player.touch(1, 100, 200)
    player.touch(1, 140, 200)
    player.button("Dash").wait_for()
    player.touch_button(2, "Dash")
    player.sees("One.")
    player.lift(2)
    player.lift(1)
    player.turn(UPRIGHT)
    player.button("Next (1 of 2)").tap()
    player.sees("Two.")
    player.button("Close").tap()
    player.button("Dash").wait_for()
    dash, sword = (player.button(name).bounding_box() for name in ("Dash", "Sword"))
    assert dash["x"] + dash["width"] <= sword["x"]
    assert player.ask("screen.playing and screen.world.player.cell.name") == "F5"


@pytest.mark.slow
@pytest.mark.parametrize("by_link", [False, True], ids=["page", "link"])
def test_a_campaigns_own_hero_and_enemy_are_drawn(by_link, site, publish, visit, tmp_path):
    folder = write_moor(tmp_path)
    if by_link:
        url = infame("link", folder, "--player", site.url).stdout.strip()
    player = Player(page := visit(url if by_link else publish(folder)))
    player.sees("Moor")
    player.press("Enter")
    player.sees("Find the button")
    player.frames(60)
    with Image.open(io.BytesIO(page.locator("#picture").screenshot())) as picture:
        colours = {colour for _, colour in picture.convert("RGB").getcolors(1 << 20)}
    assert {(250, 0, 250), (0, 250, 250)} <= colours

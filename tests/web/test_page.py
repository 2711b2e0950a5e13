"""The exported page in Chromium: how it loads, what it keeps, and what it is sent."""

import base64
import gzip
import json

import pytest

from game.dungeon.sharing import make_pack
from game.level.campaign.loading import load_campaign
from game.web.bytecode import PYODIDE_MAGIC
from game.web.links import format_fragment
from game.web.site import make_site
from tests.support.rooms import grid, save, valid
from tests.web.pages import LOADED, python, settle, started
from tests.web.players import Player

slow = pytest.mark.slow
TITLE = "<img src=x> & Caves"
STORED_SAVES = """() => new Promise(done => {
    indexedDB.open("infame").onsuccess = ({ target }) => {
        const all = target.result.transaction("files").objectStore("files")
            .getAll(IDBKeyRange.bound("/data/saves/", "/data/saves0"));
        all.onsuccess = () => done(
            all.result.map(file => JSON.parse(new TextDecoder().decode(file)).entrance.room));
    };
})"""
_DROP = """([name, data]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([Uint8Array.from(atob(data), c => c.charCodeAt())], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def campaign(folder, title):
    """The first room is left by going right, and the second by going down."""
    first = valid(0, C5=".", J5=".", R5="P", S5="B", J9=".", B9="K")
    second = grid(A8=0, B9="B", B10=2, S2="K")
    save(folder, {0: first, 1: second, 2: valid(2, A5="W", B1=1)})
    names = '[names]\n0 = "Room A"\n1 = "Room B"\n2 = "Room C"\n'
    (folder / "campaign.toml").write_text(f'title = "{title}"\n{names}')
    return folder


@pytest.fixture
def caves(tmp_path):
    return campaign(tmp_path / "caves", TITLE)


@pytest.fixture
def towers(tmp_path):
    """The pack of a campaign with the very same rooms."""
    folder = campaign(tmp_path / "towers", "Towers")
    return make_pack(folder, load_campaign(folder), pytest.fail)


def reads(page):
    Player(page).frames(3)
    return page.locator("#screen-text").text_content()


def press(page, key):
    getattr(page, "page", page).keyboard.press(key)  # A frame has no keyboard of its own.


def go(page, key, room):
    keyboard = getattr(page, "page", page).keyboard
    Player(page).frames(3)
    keyboard.down(key)
    page.wait_for_function("room => document.title.includes(room)", arg=room, polling=50)
    keyboard.up(key)


def begin(page):
    """From the title of a campaign that is new here, to its second room."""
    assert "Begin" in reads(page)
    press(page, "Enter")
    go(page, "ArrowRight", "Room B")


def go_on(page, room="Room B"):
    assert "Continue" in reads(page)
    press(page, "Enter")
    Player(page).frames(3)
    assert room in page.title()


def reload(page):
    with page.expect_navigation():
        page.evaluate("() => setTimeout(() => location.reload())")
    return started(page)


def drop(page, name, data):
    page.evaluate(_DROP, [name, base64.b64encode(data).decode()])


def notice(page, subject="file"):
    return page.locator(f"#notice-{subject} p").text_content()


def failure(page):
    assert not settle(page).evaluate(LOADED)
    return page.locator("#status").text_content()


def test_a_run_goes_on_after_a_reload_and_a_link_s_campaign_is_kept_apart(
    caves, towers, publish, visit
):
    page = visit(url := publish(caves))
    assert page.title().startswith(TITLE) and not page.locator("img").count()
    begin(page)
    reload(page)
    page.goto(f"{url}#{format_fragment(towers)}")
    Player(page).sees("Towers")
    assert "Begin" in reads(page)
    page.go_back()
    Player(page).sees("Caves")
    go_on(page)


@slow
def test_a_link_opens_in_any_page_and_one_cut_short_says_so(site, towers, visit):
    link = f"{site.url}#{format_fragment(towers)}"
    page = visit(link)
    assert page.title().startswith("Towers")
    begin(page)
    page.goto(link[:-40])
    assert "was cut short" in notice(page) and "Room B" in page.title()
    page.reload()
    assert "was cut short" in failure(page)
    page.get_by_role("button", name="Play this page's own game").click()
    page.wait_for_function(LOADED)
    assert "Labirint Legends" in reads(page) and "#" not in page.url


@slow
def test_the_single_file_plays_from_disk_and_keeps_a_dropped_campaign(
    caves, towers, export, visit, tmp_path
):
    (file := tmp_path / "my caves é.html").write_bytes(export(caves).as_one_file())
    page = visit(file.as_uri(), offline=True)
    drop(page, "<b>broken.infame", towers[:300])
    assert notice(page).startswith("<b>broken.infame: It is damaged")
    drop(page, "towers.infame", towers)
    Player(page).sees("Towers")
    assert not page.locator(".notice").count()
    begin(page)
    assert reload(page).title().startswith("Towers")
    go_on(page)


def framed(context, serve, url):
    """As on itch.io: `localhost` and `127.0.0.1` are two sites."""
    outer = f'<iframe src="{url}" width="960" height="540" allow="autoplay; fullscreen"></iframe>'
    page = context.new_page()
    page.goto(serve({"index.html": outer.encode()}).replace("127.0.0.1", "localhost"))
    frame = started(page.frames[1])
    page.mouse.click(12, 12)
    return frame


@slow
def test_it_plays_and_resumes_in_a_frame_of_another_site(caves, publish, serve, profile, tmp_path):
    frame = framed(profile(tmp_path / "profile"), serve, publish(caves))
    begin(frame)
    go_on(reload(frame))
    assert not frame.locator(".notice").count()


@slow
def test_where_storage_is_refused_it_says_so_and_a_file_carries_the_progress(
    caves, publish, serve, profile, visit, tmp_path
):
    url, context = publish(caves), profile()
    frame = framed(context, serve, url)
    assert "not letting the game keep your progress" in notice(frame, "storage")
    begin(frame)
    with frame.page.expect_download() as saved:
        frame.get_by_role("button", name="Save progress to a file").click()
    saved.value.save_as(file := tmp_path / saved.value.suggested_filename)
    context.close()

    player = Player(page := visit(url))
    player.click("Your progress")
    with page.expect_file_chooser() as chooser:
        player.click("Load progress")
    chooser.value.set_files(file)
    assert notice(page).startswith("Progress loaded.")
    go_on(page)
    assert not page.locator(".notice").count()
    go(page, "ArrowDown", "Room C")
    drop(page, file.name, file.read_bytes())
    Player(page).sees("Continue")
    go_on(page, "Room C")
    assert page.evaluate(STORED_SAVES) == [2]


@slow
def test_two_tabs_do_not_undo_each_other(caves, publish, profile):
    context, url = profile(), publish(caves)
    awake, asleep = context.new_page(), context.new_page()
    # A tab that the browser has put to sleep hears nothing, and does not have the focus.
    asleep.add_init_script(
        """globalThis.BroadcastChannel = class extends BroadcastChannel {
            set onmessage(_) {}
        };
        document.hasFocus = () => false"""
    )
    for page in (asleep, awake):
        page.goto(url)
        started(page)
    begin(asleep)
    asleep.keyboard.press("Escape")
    awake.wait_for_function("infame.pyodide.FS.analyzePath('/data/saves').exists")
    drop(awake, "again.infame", make_pack(caves, load_campaign(caves), pytest.fail))
    Player(awake).sees("Continue")
    go_on(awake)
    go(awake, "ArrowDown", "Room C")
    assert awake.evaluate(STORED_SAVES) == [2]
    asleep.evaluate("dispatchEvent(new PageTransitionEvent('pagehide'))")  # It saves its run.
    Player(asleep).frames(10)
    assert awake.evaluate(STORED_SAVES) == [2]
    saved = "import glob, pathlib; pathlib.Path(glob.glob('/data/saves/*')[0]).read_text()"
    assert json.loads(python(asleep, saved))["entrance"]["room"] == 2


@slow
def test_a_full_store_says_so_and_catches_up_and_a_fault_offers_the_progress(
    caves, publish, visit, profile
):
    page = visit(publish(caves))
    page.evaluate(
        """() => {
            globalThis.put = IDBObjectStore.prototype.put;
            IDBObjectStore.prototype.put = function () { this.transaction.abort() };
        }"""
    )
    begin(page)
    assert "not letting" in notice(page, "storage") and page.evaluate(STORED_SAVES) == []
    page.evaluate("() => { IDBObjectStore.prototype.put = put }")
    go(page, "ArrowDown", "Room C")
    Player(page).frames(10)
    assert page.evaluate(STORED_SAVES) == [2]

    Player(page).ask("screen.on_update = lambda _: 1 / 0")
    page.wait_for_function(f"!{LOADED}")
    assert "stopped on a fault" in failure(page)
    assert "ZeroDivisionError" in page.locator("#choices pre").text_content()
    with page.expect_download() as saved:
        page.locator("#choices").get_by_role("button", name="Save progress to a file").click()
    assert any(
        name.startswith("saves/") for name in json.loads(saved.value.path().read_text())["files"]
    )
    assert ["ZeroDivisionError" in fault for fault in profile.faults] == [True]
    profile.faults.clear()


@slow
def test_the_loading_screen_has_the_title_and_counts_what_has_come(caves, export, serve, profile):
    site, page, held = export(caves), profile(locale="it-IT").new_page(), []
    page.route("**/python.bin*", lambda route: held.append(route))
    page.goto(serve(site.as_files()))
    sizes = {
        name: len(data) for name, data in site.parts.items() if name.endswith((".bin", ".infame"))
    }
    share = 0.8 * (1 - sizes["python.bin"] / sum(sizes.values()))
    page.wait_for_function(f"Math.abs(document.getElementById('progress').value - {share}) < 1e-6")
    assert page.locator("h1").text_content() == TITLE
    page.locator("#licences").click()
    assert "Mozilla Public License" in page.locator("#notice-licences").text_content()
    held[0].abort()
    assert "python.bin" in failure(page)
    assert page.evaluate("document.documentElement.lang") == "it"


@slow
@pytest.mark.parametrize(
    ("script", "change", "message"),
    [
        ("HTMLCanvasElement.prototype.getContext = () => null", bytes, "needs WebGL 2"),
        ("delete globalThis.WebAssembly", bytes, "needs a recent browser"),
        ("", lambda data: None, "game.bin could not be loaded"),
        ("", lambda data: data[:-100], "game.bin could not be loaded"),
        ("", lambda data: b"<h1>Sign in to the wifi</h1>", "game.bin could not be loaded"),
    ],
    ids=["no WebGL", "no WebAssembly", "missing", "cut short", "replaced"],
)
def test_a_page_that_cannot_start_says_why(site, serve, profile, script, change, message):
    files = site.site.as_files()
    page = profile().new_page()
    page.add_init_script(script)
    page.goto(serve(files | {"game.bin": change(files["game.bin"])}))
    assert message in failure(page)


@slow
def test_with_no_bytecode_the_page_still_starts(site, serve, visit, monkeypatch):
    monkeypatch.setattr("game.web.runtime._gzipped", only_plain)
    page = visit(serve(make_site(None, None, lambda *_: None).as_files()))
    assert "Begin" in reads(page) and python(page, "import game; game.__file__").endswith(".py")
    assert bytes(python(page, "import importlib.util as u; [*u.MAGIC_NUMBER]")) == PYODIDE_MAGIC


def only_plain(form, source, convert):
    return gzip.compress(source, 1) if form == "plain" else b""


@slow
def test_a_folder_that_is_opened_from_disk_says_what_to_ask_for(site, profile, tmp_path):
    (tmp_path / "index.html").write_bytes(site.site.as_files()["index.html"])
    page = profile().new_page()
    page.goto((tmp_path / "index.html").as_uri())
    assert "one HTML file" in failure(page)
    profile.faults.clear()  # The browser's own refusals.

"""Helpers for a page that is open in the browser."""

LOADED = "document.getElementById('loading').hidden"
FAILED = "document.getElementById('progress').hidden"
PATIENCE_MS = 120_000


def settle(page):
    """Wait until the game has started or the loading screen has given up."""
    page.wait_for_function(f"{LOADED} || {FAILED}", timeout=PATIENCE_MS, polling=100)
    return page


def started(page):
    settle(page)
    assert page.evaluate(LOADED), page.locator("#loading").text_content()
    return page


def python(page, code):
    """Run Python in the page, and return the value of its last line."""
    return page.evaluate(
        """code => {
            const value = infame.pyodide.runPython(code);
            return value?.toJs?.({ dict_converter: Object.fromEntries }) ?? value;
        }""",
        code,
    )

"""The sentences that the page's scripts show, some of them before Python has started."""

from game.core.words import mark, tr
from game.storage.preferences.languages import languages, speaking

_SENTENCES = {
    "downloading": mark("Loading..."),
    "starting": mark("Starting..."),
    "licences": mark("Licences"),
    "close": mark("Close"),
    "reload": mark("Reload"),
    "details": mark("Details"),
    "tooOld": mark("This game needs a recent browser, with JavaScript and WebAssembly turned on."),
    "noWebGl": mark(
        "This game needs WebGL 2, which this browser does not offer. "
        "Turn on its graphics acceleration, or try another browser."
    ),
    "notLoaded": mark("{name} could not be loaded. Check your connection, and reload the page."),
    "fromDisk": mark(
        "This page works only from a web server. "
        "To play from disk, ask for the game as one HTML file."
    ),
    "fault": mark("The game stopped on a fault of its own. Reload the page to go on."),
    "notStored": mark(
        "This browser is not letting the game keep your progress, so it will be lost when you "
        "leave. Save it to a file first, here or under Your progress."
    ),
    "saveProgress": mark("Save progress to a file"),
    "playOwn": mark("Play this page's own game"),
    "notRead": mark("{name} cannot be read. If it is a folder, make a ZIP of it first."),
}


def page_words() -> dict[str, dict[str, str]]:
    """For each language, the sentences by their names in the scripts."""
    words = {}
    for code in languages():
        with speaking(code):
            words[code] = {name: tr(sentence) for name, sentence in _SENTENCES.items()}
    return words

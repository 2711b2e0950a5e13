"""All that a window asks of the desktop or the browser.

A host also sends the user's input through an `InputFilter` to `Window.handle`, and sends
`on_update` for each frame.
"""

from typing import Protocol

from game.ui.render.canvas import Canvas


class Speaker(Protocol):
    def play(self, name: str) -> None: ...

    def play_music(self, name: str | None) -> None:
        """Loop a piece, after fading out any other. None stops the music."""

    def set_volumes(self, effects: float, music: float) -> None:
        """From 0 to 1."""


class Host(Protocol):
    @property
    def speaker(self) -> Speaker: ...

    @property
    def density(self) -> float:
        """The display's scale: 1.5 at 150%, and 2 on a Retina screen."""

    @property
    def fullscreen(self) -> bool: ...

    @property
    def can_fill_screen(self) -> bool: ...

    @property
    def can_quit(self) -> bool:
        """False for a page, which only its browser can close."""

    def get_framebuffer_size(self) -> tuple[int, int]:
        """The picture's size in pixels."""

    def get_size(self) -> tuple[int, int]:
        """Its size in the units of pointer events, which count from the bottom left."""

    def show_frame(self, canvas: Canvas) -> None: ...

    def set_update_rate(self, rate: float) -> None:
        """The seconds from one `on_update` to the next."""

    def set_caption(self, caption: str) -> None: ...

    def toggle_full_screen(self) -> None: ...

    def listen_to_gamepads(self) -> None: ...

    def get_clipboard_text(self) -> str: ...

    def set_clipboard_text(self, text: str) -> None: ...

    def download(self, name: str, data: bytes) -> str:
        """Put a text file among the downloads, and say what it is called. Raises `OSError`."""

    def run(self) -> None:
        """Begin to send frames and input. On the desktop this returns when the window closes."""

    def close(self) -> None: ...

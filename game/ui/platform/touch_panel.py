"""The real controls that a page puts round the picture, for a player who has only fingers."""

from collections.abc import Sequence

from msgspec import Struct


class Row(Struct):
    """A large button. It is answered with `View.on_row`."""

    label: str
    value: str = ""
    note: str = ""
    turns: bool = False
    """Whether it has an arrow on each side."""
    chosen: bool = False


class Field(Struct):
    """A line of text in the browser's own editor. It is answered with `View.on_field`."""

    text: str
    selection: Sequence[int]
    longest: int
    is_number: bool


class TouchPanel(Struct):
    stick: bool = False
    attack: str = ""
    """The name of the button that attacks. If it is empty, there is no such button."""
    dash: str = ""
    escape: str = ""
    """The same for the dash, and for the button that does what Esc does."""
    restart: str = ""
    """The same for the button that restarts the room."""
    rows: Sequence[Row] = ()
    field: Field | None = None

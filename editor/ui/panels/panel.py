"""What every panel paints with, and what it reads."""

from dataclasses import dataclass

from editor.analysis.play_analysis import PlayAnalysis
from editor.model.drawing.session import EditSession
from editor.model.workspace import Workspace
from editor.ui.widgets.toolkit import Commands, Widgets


@dataclass(eq=False)
class Panel:
    _ui: Widgets
    _session: EditSession
    _commands: Commands
    _analysis: PlayAnalysis

    @property
    def _workspace(self) -> Workspace:
        return self._session.workspace

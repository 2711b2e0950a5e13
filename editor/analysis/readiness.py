"""What a friend would run into, if the campaign were shared as it stands."""

import unicodedata
from typing import NamedTuple

from editor.analysis.findings import Finding, campaign_findings
from editor.analysis.play_analysis import PlayAnalysis
from editor.model.workspace import Workspace
from game.art.fonts import needs_system_font
from game.level.manifest import Manifest


class Readiness(NamedTuple):
    findings: list[Finding]
    """Errors first."""
    proved: int
    waiting: int
    """The rooms that the bot has yet to play."""


def readiness(workspace: Workspace, analysis: PlayAnalysis) -> Readiness:
    campaign, found = workspace.campaign, campaign_findings(workspace.survey)
    proofs = {
        n: analysis.bot_result(n).proof for n, level in campaign.levels.items() if level.valid
    }
    verdicts = [proof.verdict if proof else None for proof in proofs.values()]
    for number, proof in proofs.items():
        if proof and proof.verdict != "proved":
            severity = "error" if proof.verdict == "impossible" else "warning"
            message = f"{proof.verdict.title()}. {proof.reason}"
            found.append(Finding(severity, f"Level {number}", message, number))
    found += [Finding("warning", "Campaign", text) for text in _about_words(campaign.manifest)]
    found.sort(key=lambda finding: finding.severity != "error")
    return Readiness(found, verdicts.count("proved"), verdicts.count(None))


def _about_words(manifest: Manifest) -> list[str]:
    story = (manifest.title, manifest.author, manifest.intro, manifest.ending)
    words = "".join(filter(None, (*story, *manifest.names.values(), *manifest.texts.values())))
    rare = min(filter(needs_system_font, set(words)), default="")
    untitled = "It has no title. Give it one now, as a player's save follows the title and author."
    font = "Some letters show only on a computer that has a font for them, such as"
    fonts = [f"{font} {unicodedata.name(rare, rare).lower()}."] if rare else []
    return [untitled] * (not manifest.title) + fonts

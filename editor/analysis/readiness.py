"""What a friend would run into, if the campaign were shared as it stands."""

import unicodedata
from typing import NamedTuple

from editor.analysis.findings import Finding, campaign_findings, stop_findings, verdict_findings
from editor.analysis.play_analysis import PlayAnalysis
from editor.model.workspace import Workspace
from game.art.truetype import needs_system_font
from game.core.words import mark, tr
from game.level.manifest import Manifest


class Readiness(NamedTuple):
    findings: list[Finding]
    """Errors first."""
    proved: int
    waiting: int
    """The rooms that the bot has yet to play."""
    verdict: str
    """On the whole campaign."""


def readiness(workspace: Workspace, analysis: PlayAnalysis) -> Readiness:
    campaign, found = workspace.campaign, campaign_findings(workspace.survey)
    badges = {n: analysis.badge(n) for n, level in campaign.levels.items() if level.valid}
    verdicts = [badge.verdict for badge in badges.values()]
    for number, badge in badges.items():
        found += verdict_findings(badge, tr("Level {level}", level=number), number)
    whole = analysis.campaign_badge
    found += stop_findings(whole, [number for number, badge in badges.items() if badge.reason])
    found += [Finding("warning", tr("Campaign"), text) for text in _about_words(campaign.manifest)]
    found.sort(key=lambda finding: finding.severity != "error")
    return Readiness(found, verdicts.count("proved"), verdicts.count("checking"), whole.verdict)


def _about_words(manifest: Manifest) -> list[str]:
    story = (manifest.title, manifest.author, manifest.intro, manifest.ending)
    words = "".join(filter(None, (*story, *manifest.names.values(), *manifest.texts.values())))
    rare = min(filter(needs_system_font, set(words)), default="")
    untitled = mark("It has no title, so players will know it only by its file's name.")
    font = mark("Some letters show only on a computer that has a font for them, such as {letter}.")
    fonts = [tr(font, letter=unicodedata.name(rare, rare).lower())] if rare else []
    return [tr(untitled)] * (not manifest.title) + fonts

"""The editor keeps up with each edit, and does no more for it in a longer campaign."""

import cProfile
import pstats
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from editor.analysis.findings import Findings
from editor.analysis.play_analysis import PlayAnalysis
from editor.model import survey, watch
from editor.model.document import Document
from editor.model.documents import Documents
from editor.model.drawing.session import EditSession
from editor.model.workspace import Workspace
from game.level.campaign.campaign import Campaign
from game.level.campaign.checks import check_links
from game.level.campaign.routes import Routes
from tests.support.rooms import campaign, cell, save, valid, zigzag

EDITS = st.tuples(
    st.integers(0, 4),
    st.sampled_from(["A5", "B5", "T5", "S5", "J5", "K1", "C3"]),
    st.sampled_from(["", "W", "B", "0", "2", "4", "9", "close"]),
)


@settings(max_examples=20)
@given(st.lists(EDITS, max_size=12))
def test_after_any_edits_the_survey_is_what_a_fresh_one_would_be(edits):
    documents = Documents(Campaign({}), lambda step: None)
    levels = campaign({n: valid(n) for n in range(5)}).levels
    for number, name, value in [*((n, "C3", "") for n in range(4)), *edits]:
        document = documents.setdefault(
            number, Document(levels[number].path, number, levels[number].room, levels[number])
        )
        if value == "close":
            del documents[number]
        else:
            document.commit(document.room.put(cell(name), value))
        fresh = Campaign({n: replace(documents[n].level) for n in sorted(documents)})
        assert list(documents.campaign.levels.items()) == list(fresh.levels.items())
        assert documents.unsaved == [documents[n] for n in fresh.levels if documents[n].unsaved]
        found = documents.surveyor.latest
        assert found.graph.passages == fresh.mended.graph.passages
        assert (found.final, found.problems) == (fresh.mended.final, check_links(fresh))
        assert found.routes.problems == Routes.of(fresh).problems
        assert [level.number for level in found.invalid] == [
            n for n, level in fresh.levels.items() if not level.valid
        ]


def calls_in_a_stroke(folder, value):
    session, findings = EditSession(Workspace(folder)), Findings()
    analysis = PlayAnalysis(session)

    def stroke(name):
        session.cursor = cell(name)
        session.type_value(value)
        findings.update(session.workspace, session.room)
        analysis.badge(0)
        analysis.advance(0)

    stroke("C3")
    while session.workspace.documents.advance_survey():
        pass
    with cProfile.Profile() as profile:
        stroke("G3" if folder.name == "short" else "H3")
    return pstats.Stats(profile).total_calls


@pytest.mark.parametrize("size", [50, pytest.param(150, marks=pytest.mark.slow)])
@pytest.mark.parametrize("value", ["W", "2", "LOCK"], ids=["wall", "exit", "lock"])
def test_a_stroke_costs_no_more_in_a_longer_campaign(tmp_path, monkeypatch, value, size):
    monkeypatch.setattr(survey, "_STEPS_A_FRAME", 10)
    short, long = (save(tmp_path / name, zigzag(n)) for name, n in (("short", 10), ("long", size)))
    assert calls_in_a_stroke(long, value) < 1.05 * calls_in_a_stroke(short, value)


def test_a_long_survey_is_finished_over_several_frames(tmp_path, monkeypatch):
    monkeypatch.setattr(survey, "_STEPS_A_FRAME", 4)
    workspace = Workspace(save(tmp_path, zigzag(10)))
    assert workspace.survey.final == 9
    workspace.documents[8].commit(valid(8, T5=7))
    assert workspace.survey.final == 9
    while workspace.documents.advance_survey():
        pass
    assert workspace.survey.final == 8 and workspace.survey.problems[-1].code == "orphan-level"


@pytest.mark.parametrize(("number", "polls"), [(0, 2), (7, 7)], ids=["shown", "other"])
def test_a_large_folder_is_listed_less_often(tmp_path, monkeypatch, number, polls):
    monkeypatch.setattr(watch, "_FILES_A_POLL", 2)
    workspace = Workspace(save(tmp_path, zigzag(10)))
    path, unchanged = workspace.documents[number].path, workspace.stored.levels[3]
    path.write_text(path.read_text().replace("K", "K2"))
    assert [bool(workspace.poll()) for _ in range(polls)] == [False] * (polls - 1) + [True]
    assert workspace.stored.levels[3] is unchanged

from functools import partial

from editor.analysis.bot_worker import BotWorker, Job
from game.core.words import tr
from game.storage.preferences.languages import speaking
from tests.support.desktop import eventually


def test_each_job_runs_in_the_language_that_is_in_use_when_it_starts():
    worker, results = BotWorker(), []
    try:
        for code in ("it", "en", "it"):
            with speaking(code):
                worker.poll([Job(code, partial(tr, "Level {level}", level=1), results.append)])
            eventually(worker._collect, "a result")
    finally:
        worker.stop()
    assert results == ["Livello 1", "Level 1", "Livello 1"]

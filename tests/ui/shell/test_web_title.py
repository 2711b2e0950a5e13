import pytest

from game.ui.shell.web_title import PageActions, WebTitleScreen
from tests.support.own_campaign import write_moor
from tests.support.rooms import save, valid

ACTIONS = PageActions(print, print, print)


def test_the_pages_title_and_its_progress_page_fit(reader):
    WebTitleScreen(None, ACTIONS).show()
    reader.look()
    reader.choose("Your progress")
    assert reader.found == set()


@pytest.mark.parametrize("title", ["Cave", "The long way down " * 9, "W" * 150, "Пещера"])
def test_a_title_of_any_length_stays_clear_of_the_menu(user, tmp_path, title):
    save(tmp_path, {0: valid(0)})
    manifest = f'title = "{title}"\nauthor = "{title}"\nremix_of = "{title}"'
    (tmp_path / "campaign.toml").write_text(manifest, encoding="utf-8")
    WebTitleScreen(tmp_path, ACTIONS).show()
    assert user.reads().startswith(title[:4]) and not user.misfits()
    named = [rect for text, rect in user.window.frame.written if title[:4] in text]
    assert max(rect.right for rect in named) <= 192


def test_a_campaigns_own_enemy_runs_across_its_title(user, tmp_path):
    WebTitleScreen(write_moor(tmp_path), ACTIONS).show()
    user.reads()
    assert (0, 250, 250) in {user.colour_at((x, 124))[:3] for x in range(120, 192, 4)}

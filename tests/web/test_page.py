from tests.web.pages import python


def test_the_page_runs_the_rules(site, visit):
    page = visit(site.url)
    code = """
from game.level.campaign.loading import load_campaign
from game.storage.paths import bundled
len(load_campaign(bundled("levels")).levels)"""
    assert python(page, code) == 82

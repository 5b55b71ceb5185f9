"""The review in the debrief."""

from mission.cardgame.review import review as reviews
from mission.cardgame.review import words
from tests.web.browsing import check_axe, command
from tests.web.clicking import open_table, play_until


def test_the_debrief_charts_the_chances_and_leads_to_the_costly_choice(server, page, monkeypatch):
    monkeypatch.setattr(reviews, "PLAY_OUTS", 4)
    monkeypatch.setattr(reviews, "TEST", reviews.TEST._replace(pairs=8))
    monkeypatch.setattr(reviews, "WHOLE", reviews.WHOLE._replace(pairs=8))
    monkeypatch.setattr(words, "has_a_course", lambda found: True)  # So few play-outs could not show one.
    monkeypatch.setattr("joblib.cpu_count", lambda: 1)
    url = server.start_game()
    assert play_until(server, url, lambda game: game.turn == 2)
    command(server.client, url, line="concede")
    open_table(page, url)
    page.click("[data-review]")
    assert "Concede cost about" in page.inner_text("#findings .costly")
    assert page.locator("#findings circle").count() == 3
    assert not page.locator("#findings progress").count()
    check_axe(page)
    page.click("#findings .costly a")
    page.wait_for_selector("[data-replay]")
    assert int(page.input_value("#step")) == int(page.get_attribute("#step", "max")) - 1

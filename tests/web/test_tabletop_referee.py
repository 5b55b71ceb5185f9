"""The six missions, refereed on a phone by tapping."""

import pytest

from tests.web.browsing import check_axe, settled

pytestmark = pytest.mark.slow


class Phone:
    def __init__(self, page, server):
        self.page, self.server = page, server
        page.set_viewport_size({"width": 390, "height": 844})

    def start(self, module):
        self.page.goto(self.server.start_game(module, physical="table"))
        settled(self.page)

    def tap(self, *labels):
        """Each is a selector, or the whole text of a button."""
        for label in labels:
            self.page.click(label if label[0] in "#[" else f'#live button:text-is("{label}"):visible')
            settled(self.page)

    def pick(self, *answers):
        self.tap(*(f'[name=pick][value="{answer}"]' for answer in answers))

    def roll(self, *faces):
        revision = self.page.get_attribute("#live", "data-revision")
        for face in faces:
            self.page.click(f'[data-face="{face}"]')
        self.page.wait_for_selector(f'#live:not([data-revision="{revision}"])')
        settled(self.page)

    def lose(self, *keys):
        for key in keys:
            self.page.click(f"#fell-{key}")
        self.tap("#report-losses")

    def text(self, selector):
        return " ".join(self.page.text_content(selector).split())

    def scores(self):
        return [int(score) for score in self.page.locator(".tally b").all_text_contents()]

    def check(self):
        assert self.page.evaluate("document.documentElement.scrollWidth") == 390
        check_axe(self.page)


@pytest.fixture
def phone(page, server):
    return Phone(page, server)


def test_slayer_from_home_with_losses_that_fall_together(phone):
    phone.page.goto(phone.server.url)
    phone.page.get_by_role("link", name="Tabletop missions").click()
    phone.tap("#referee-start [value=slayer]")
    phone.pick("quick")
    phone.tap("Field this force", "Field this force", "Captain", "Warden")
    phone.lose("red-medic")
    phone.tap("Bring back")
    assert phone.scores() == [0, 0]
    phone.lose("blue-captain", "blue-marksman", "blue-courier", "blue-sapper", "red-runner")
    assert "items that blue Captain still had" in phone.text("#asked")
    phone.tap("Answer", "Answer")
    assert phone.scores() == [200 + 25, 40] and "Red wins Points limit" in phone.text("#result")
    assert "+25 Red: blue Captain was the priority target" in phone.text("#score")
    phone.check()


def test_assault_with_a_force_that_is_mended_at_its_field(phone):
    page = phone.page
    phone.start("assault")
    phone.pick("quick")
    phone.tap("Add")
    page.keyboard.type("<b>Ogre")
    page.fill(".entry:last-child [aria-label=Cost]", "90")
    phone.tap("Field this force")
    assert "costs 290, over the quick limit" in phone.text(".question .fault") and not phone.text("#reply")
    assert page.input_value(".entry:last-child input") == "<b>Ogre"
    phone.check()
    for _ in range(2):
        page.click("[data-removes]")
    phone.tap("Field this force", "Field this force")
    assert page.locator("#rosters ul").first.locator("b").all_text_contents() == ["Runner", "Medic", "<b>Ogre"]
    phone.lose("red-b-ogre")
    for _ in range(2):
        phone.tap("#next")
        phone.pick("blue")
        assert "Bravo (red's)" in phone.text("#asked")
        phone.pick("blue", "blue")
    assert phone.scores() == [0, 210] and "Blue wins" in phone.text("#result")


def test_hardpoint_until_the_die_ends_it(phone):
    phone.start("hardpoint")
    phone.pick("standard")
    phone.tap("Field this force", "Field this force", "Warden", "Heavy")
    assert phone.page.locator("#plan .sites").count() == 2
    phone.lose("blue-heavy")
    for _ in range(5):
        phone.tap("#next")
        phone.pick("both", "red", "nobody", "blue", "nobody")
    assert "Red holds" in phone.text("#objective-2")
    phone.roll(3)
    assert phone.scores() == [190, 150] and "Red wins Last round" in phone.text("#result")


def test_epic_with_impossible_numbers_refused_where_they_were_typed(phone):
    page = phone.page
    phone.start("epic")
    page.fill(".stepper input", "0")
    phone.tap("Answer")
    assert "from 1 to 9999" in phone.text(".question .fault") and page.input_value(".stepper input") == "0"
    phone.tap("[data-steps='1']", "[data-steps='1']", "[data-steps='1']", "Answer", "Answer", "Answer")
    phone.tap("Use these", "Use these", "Red picks it up", "#morale [value='morale blue -3']")
    page.fill("#objective-5 input", "100")
    phone.tap("Roll at it")
    assert "from 1 to 99" in phone.text("#objective-5 .fault") and page.input_value("#objective-5 input") == "100"
    phone.check()
    page.fill("#objective-5 input", "2")
    phone.tap("Roll at it")
    phone.roll(6, 1)
    phone.roll(6)
    phone.roll(5)
    phone.tap("#next")
    phone.pick("nobody", "nobody", "blue")
    phone.roll(2)
    phone.pick("yes")
    phone.tap("#decision [value='capture depot']")
    phone.roll(4)
    assert phone.scores() == [3 - 5 + 1, 25 - 3 - 1 + 2 + 4] and "Blue wins Morale broken" in phone.text("#result")


def test_booby_trap_with_the_variant_and_a_named_unit(phone):
    phone.start("booby-trap")
    phone.pick("red")
    phone.tap("Use the variant")
    phone.page.fill("#trip-blank", "Sappers")
    phone.tap("#objective-2 button >> nth=0", "#objective-3 button >> nth=1")
    assert "ticking for red sappers" in phone.text("#objective-2")
    phone.tap("#next", "[data-steps='1']", "Answer")
    phone.pick("5")
    phone.roll(2, 5)
    phone.tap("That unit is destroyed", "#next")
    assert "Vehicles and walkers" in phone.text("#latest")
    phone.tap(*["#next"] * 8)
    phone.roll(2)
    phone.pick("red", "yes")
    assert phone.scores() == [1, 0] and "Red wins Last turn" in phone.text("#result")


def test_fog_of_war_with_dice_rolled_for_the_players(phone):
    page = phone.page
    phone.start("fog-of-war")
    phone.tap("Field this force", "Field this force")
    phone.pick("blue")
    page.fill("#others input", "20 in")
    phone.tap("Roll to see it")
    phone.roll(3, 3)
    assert "the shot is lost" in phone.text("#latest")
    phone.tap("#unit-red-pikes button", "#next", "#next")
    phone.roll(4)
    phone.roll(1)
    assert page.get_attribute("#plan .fog", "data-bank") == "south-east" and "fleeing" in phone.text("#unit-red-pikes")
    while page.locator("[value=roll]").count():
        phone.tap("[value=roll]")
    phone.lose(*(f"red-{name}" for name in ("pikes", "fusiliers", "rangers", "crawler", "divers", "poachers")))
    phone.tap("Take the result now", "#confirm-yes")
    phone.pick("blue", "yes", "nobody", "nobody")
    phone.tap("1")
    assert phone.scores() == [3, 21] and "holds the centre" in phone.text("#score")


def test_ending_a_game_early_asks_first(phone):
    page = phone.page
    phone.start("fog-of-war")
    phone.tap("Field this force", "Field this force")
    phone.pick("red")
    while page.locator("[value=roll]").count():
        phone.tap("[value=roll]")
    page.click("#corrections summary")
    assert page.get_attribute("#fix-1-blank", "inputmode") == "text"
    for label in ("Agree a draw", "Red concedes"):
        phone.tap(label)
        assert "ends at once" in page.inner_text("#confirm") and not page.locator("#result").count()
        page.keyboard.press("Escape")
    phone.tap("Red concedes", "#confirm-yes")
    assert "Blue wins" in phone.text("#result") and phone.scores() == [0, 24]

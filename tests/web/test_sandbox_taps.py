"""Rules questions are answered by tapping what can be seen, with no typing, on a tablet and on a phone."""

import re
from itertools import cycle

import pytest

from mission.rulebook.checking.walkthrough import walk_through
from tests.web.browsing import check_axe

TABLET, PHONE = {"width": 1180, "height": 820}, {"width": 390, "height": 844}
CLOSE, TRY, OTHER, CHANCE = "Close", "2 Try a move", "Any other move…", "Leave the rest to chance"
OBJECTIVE, SKIP, OUTCOME = "The Objective", "Skip to the end of the *", "Say the outcome…"
ADDS = "An effect or a reinforcement adds a Hostile"


def hostile(space, name="Lookouts"):
    return ["Add a Hostile", f"Space {space}, *", name, CLOSE]


def times(count, name):
    return [name] * count


# Each has a game, the labels to tap, and words of the answer. "@" marks a piece in the list beside the map.
SITUATIONS = {
    "a Soldier walks into the Inactive Objective": (
        "The card game",
        [TRY, OTHER, "Move to space 4"],
        "Inactive.*OBJ-1",
    ),
    "the Objective is activated from two spaces away": (
        "The card game",
        ["Ada, in space 3", "Stands in space/2", CLOSE, TRY, OTHER, "Activate the Objective"],
        "must stand in space 3",
    ),
    "an unmarked Hostile stands in the Objective": (
        "The card game",
        [OBJECTIVE, "Active", CLOSE, *hostile(4), TRY, "End turn*"],
        "Objective check: .*Lookouts",
    ),
    "a grenade scores spare Hits on one of four targets": (
        "The card game",
        [
            *(OBJECTIVE, "Destroy targets", "Active", "Targets: one more", CLOSE, "Ada, in space 3"),
            *("4, the Objective", CLOSE, TRY, "Tank 1*", "Attack*", "9", "9", "9", "9", "6"),
        ],
        "do not pass to the next target",
    ),
    "a rifle is fired at a target that needs an Explosion": (
        "The card game",
        [OBJECTIVE, "Destroy targets", "Active", CLOSE, TRY, OTHER, "Attack Tank 1 with Heron Carbine in Semi mode"],
        "Not allowed.*[Ee]xplosion",
    ),
    "an effect adds a Hostile to the Mission in an Escape": (
        "The card game",
        [
            OBJECTIVE,
            "Escape",
            CLOSE,
            TRY,
            OTHER,
            f"@{ADDS}",
            "To space 1, River Patrol",
            "\N{MULTIPLICATION SIGN}1 Lookouts*",
        ],
        "is discarded. ESC-7",
    ),
    "the turn ends with 1 on the timer": (
        "The card game",
        ["The timer", "Turns left/1", CLOSE, TRY, "End turn*"],
        "time ran out",
    ),
    "the last Soldier is Downed": (
        "The card game",
        [*hostile(3), "Ada, in space 3", "Health/1", CLOSE, TRY, "End turn*", "10", "6"],
        "no Soldier is left in play",
    ),
    "the last Soldier is Downed in the Action that wins": (
        "The card game",
        [
            *(OBJECTIVE, "Destroy targets", "Active", *times(2, "Targets: one less"), CLOSE, "Ada, in space 3"),
            *("4, the Objective", CLOSE, TRY, "Tank*", "Attack*", OUTCOME),
            "Ada attacks Tank with Tin Grenade, and is Downed in the same Action/Scores 1 Hit",
        ],
        "Success.*Ada: Downed",
    ),
    "Kill Points decide Fog of War": (
        "Fog of War",
        ["@Turn, score and phase", "This is turn/6", "Red's Kill Points/4", "Blue's Kill Points/6", "@", TRY, SKIP],
        "Blue wins: minor victory.*Kill Points decide it",
    ),
    "a Soldier is Removed during an Escape": (
        "The card game",
        [OBJECTIVE, "Escape", CLOSE, "Add a Soldier", "Bo", CLOSE, TRY, OTHER, "Be Removed"],
        "Not allowed.*ESC-",
    ),
    "both sides are within 3 inches of a hardpoint": (
        "Hardpoint",
        ["@Alpha", "red Warden", "blue Captain", "@", TRY, SKIP],
        "Alpha is held by nobody",
    ),
    "the leader is killed in a quick game": (
        "Hardpoint",
        ["@Round, score and phase", "Quick", "@", TRY, OTHER, "Blue captain/Is destroyed"],
        r"red \+20 VP",
    ),
    "a kill reaches the points limit": (
        "Assault",
        [
            "@Round, score and phase",
            *times(3, "Red's VP*/+100"),
            *times(5, "Red's VP*/+10"),
            "@",
            TRY,
            OTHER,
            "Blue captain/Is destroyed",
        ],
        "red wins: points limit",
    ),
    "the priority target falls": ("Slayer", [TRY, OTHER, "Blue captain/Is destroyed"], r"\+50 VP.*priority target"),
    "Take and Hold is held from exactly 15 cm": (
        "Epic objectives",
        ["@Levy", "Ridge", "15 cm", "@", TRY, SKIP, "3"],
        r"red \+3 morale.*holds Ridge",
    ),
    "a Capture objective is destroyed": (
        "Epic objectives",
        ["@Militia", "Depot", "0 cm", "@", TRY, SKIP, "Destroy Depot*", "4"],
        "red -4 morale",
    ),
    "a Rescue's carrier falls in close combat": (
        "Epic objectives",
        ["@Envoy", "Carried by red Levy", "@", TRY, OTHER, "Red levy/Is destroyed in close combat by blue Militia"],
        "red Levy is destroyed.*(drop|Envoy)",
    ),
    "a trap numbered 4 is defused with a 3": (
        "Booby-trapped objectives",
        ["@A", "red Sappers", "Set off by red Sappers", "Its number/4", "@", TRY, "End movement", "3", CHANCE],
        "A explodes",
    ),
    "one objective is held as Fog of War ends": (
        "Fog of War",
        ["@Turn, score and phase", "This is turn/6", "@", "@Pikes", "Centre", "@", TRY, SKIP],
        "red wins: minor victory",
    ),
}


def named(label):
    """A label that ends in a star is only the start of a name."""
    return re.compile(f"^\\s*{re.escape(label.removesuffix('*'))}{'' if label.endswith('*') else '$'}")


def tap(page, label):
    """Taps the control with this label, looking first in whatever lies on top. "GROUP/LABEL" names its row too."""
    page.wait_for_selector("#live", state="attached")
    page.wait_for_load_state()  # The page's scripts must be listening.
    if label == "@":
        if (close := page.locator(".card[open]").get_by_role("button", name=CLOSE)).count():
            close.click()
    elif label.startswith("@"):
        page.locator("summary", has=page.get_by_text(label[1:], exact=True)).click()
    else:
        group, _, label = label.rpartition("/")
        on_top = page.locator("dialog[open], .card[open] .tray-body, .question, .attack[data-on]")
        within = on_top if on_top.count() and label not in (TRY, CHANCE, OUTCOME, "Share") else page
        within = within.get_by_role("group", name=named(group)) if group else within
        within.get_by_role("button", name=named(label)).first.click()
    page.evaluate("new Promise((done) => setTimeout(done))")
    page.wait_for_selector("html:not([data-busy])")


def ask(page, server, size, situation):
    game, labels, answer = SITUATIONS[situation]
    page.set_viewport_size(size)
    page.goto(f"{server.url}/rules")
    page.get_by_role("link", name="Ask at the table").click()
    page.get_by_role("link", name=named(game)).click()
    page.wait_for_load_state()
    for label in labels:
        tap(page, label)
    log = page.get_by_role("log")
    assert re.search(answer, " ".join(log.inner_text().split()), re.IGNORECASE), log.inner_text()
    page.evaluate("scrollTo(0, 400)")
    assert 0 <= log.bounding_box()["y"] < size["height"] / 2
    assert page.evaluate("document.documentElement.scrollWidth") == size["width"]


@pytest.mark.slow
@pytest.mark.parametrize(("situation", "size"), list(zip(SITUATIONS, cycle([PHONE, TABLET]))), ids=list(SITUATIONS))
def test_a_situation_is_answered_by_tapping(page, server, size, situation):
    ask(page, server, size, situation)


def test_an_answer_is_reloaded_downloaded_checked_and_opened_from_its_link(page, server, tmp_path):
    ask(page, server, PHONE, "a Soldier walks into the Inactive Objective")
    page.reload()
    page.wait_for_selector("text=Not allowed")
    tap(page, "Share")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    download.value.save_as(path := tmp_path / download.value.suggested_filename)
    assert walk_through(path.read_text(), (), None).scenarios[0].outcome == "holds"
    link = page.get_by_label("Link", exact=True).input_value()
    page.goto(link)
    page.wait_for_selector('[data-outcome="holds"] #board .token')
    assert page.get_by_label("Your scenario").input_value() == path.read_text()
    page.goto(link[:-20])
    page.wait_for_selector("text=This link holds no whole scenario")
    page.go_back()
    page.get_by_role("button", name="Try a move from here").click()
    page.wait_for_selector("text=This is the table after that step")


@pytest.mark.slow
def test_a_piece_that_is_added_or_given_a_card_has_its_tray_open(page, server):
    page.goto(server.url)
    page.get_by_role("link", name="Ask a rules question").click()
    page.get_by_role("link", name="The card game").click()
    for label in ("Add a Soldier", "Bo", "A weapon…", "Heron Carbine"):
        tap(page, label)
    page.get_by_role("dialog", name="Change Bo").get_by_role("button", name="Heron Carbine", exact=True).wait_for()
    page.goto(f"{server.url}/ask/table?module=slayer")
    for label in ("@Add a unit", "A blue unit/Walker"):
        tap(page, label)
    assert "Walker" in page.locator(".card[open] summary").inner_text()


@pytest.mark.slow
def test_a_unit_is_put_anywhere_on_the_map_by_two_taps(page, server):
    page.goto(f"{server.url}/ask/table?module=slayer")
    page.locator("#map .badge", has_text="r1").click()
    box = page.locator("#map").bounding_box()
    page.mouse.click(box["x"] + box["width"] * 0.75, box["y"] + box["height"] * 0.5)
    page.wait_for_selector("#undo:enabled")
    tap(page, "Share")
    page.wait_for_selector('text=red has "Warden" at (12, 0)')


@pytest.mark.slow
@pytest.mark.parametrize("size", [TABLET, PHONE], ids=["tablet", "phone"])
def test_the_ways_in_lead_to_tables_that_axe_accepts(page, server, size):
    page.set_viewport_size(size)
    page.goto(f"{server.url}/cardgame/cards?q=enfilade")
    page.get_by_role("link", name="Try it").first.click()
    page.wait_for_selector("text=Ada holds Enfilade")
    for label in (OTHER, CLOSE, "1 Set the table", OBJECTIVE, "Another card…"):
        tap(page, label)
        check_axe(page)
    page.goto(f"{server.url}/rules/HRD-4")
    page.get_by_role("link", name="Try it at the table").click()
    tap(page, "@Warden")
    check_axe(page)
    page.goto(server.start_game())
    tap(page, "Menu")
    page.get_by_role("link", name="What if?").click()
    page.wait_for_selector("text=Nothing here changes your game")
    check_axe(page)


def test_taking_objectives_away_opens_no_other_piece(page, server):
    page.set_viewport_size(PHONE)
    page.goto(f"{server.url}/ask/table?module=epic")
    for label in ("@Ridge", "Take it out of the question"):
        tap(page, label)
    assert page.locator(".card[open]").count() == 0
    for label in ("@Envoy", "Keep only this objective", "@", "@Turn, score and phase", "This is turn/2"):
        tap(page, label)
    assert page.locator("#objectives summary").count() == 1 and "Envoy" in page.inner_text("#objectives")
    assert "Turn, score and phase" in page.locator(".card[open] summary").inner_text()

"""Pages that between them show every form. Each scene is laid afresh, and may give what to type, by field."""

from itertools import count

from mission.core.home import home, pack_folder
from mission.session.codes.game_codes import make_code
from mission.session.standing_packs import keep_standing_packs
from mission.web.pages import GamePage
from tests.campaign.samples import YAML
from tests.session.games import begun
from tests.web.browsing import command, start_game
from tests.web.clicking import open_table, play_until
from tests.web.real_table import tap

OWN_TABLE = {
    "mission-time": "6",
    "mission-space": "3",
    "soldier-1-name": "Ada",
    "soldier-1-health": "5",
    "soldier-1-spent": "20",
}
_numbers = count(1)


def new_name():
    return f"Name {next(_numbers)}"


def game_after(server, page, scenario, *lines, **fields):
    url = start_game(server.client, scenario, **fields)
    for line in lines:
        assert command(server.client, url, line=line).status_code == 200, line
    open_table(page, server.url + url)
    return url


def first_visit(server, page):
    page.goto(server.url)
    return {"name": new_name()}


def tabletop_missions(server, page):
    page.goto(f"{server.url}/scenarios/tabletop")


def briefing(server, page):
    page.goto(f"{server.url}/new?scenario=first-contact")


def own_mission(server, page):
    page.goto(f"{server.url}/cardgame/new")


def real_cards(server, page):
    page.goto(f"{server.url}/cardgame/real")


def own_table(server, page):
    page.goto(f"{server.url}/cardgame/blank")
    return OWN_TABLE


def keyword(server, page):
    page.goto(f"{server.url}/cardgame/keyword")
    return {"name": "Steady", "text": "Add 1 to your Attack rolls"}


def builder(server, page):
    server.client.post("/cardgame/team/save", data={"scenario": "first-contact", "name": new_name()})
    page.goto(f"{server.url}/cardgame/team?scenario=first-contact")
    return {"name": new_name(), "list": "Ada"}


def table(server, page):
    game_after(server, page, "first-contact")
    return {"line": "end"}


def real_dice(server, page):
    game_after(server, page, "first-contact", "fix add lookouts 1", "end", physical="dice")


def new_real_card(server, page):
    url = server.client.post("/cardgame/blank", data=OWN_TABLE).headers["location"]
    assert command(server.client, url, line="place ada new wall").status_code == 200
    open_table(page, server.url + url)
    return {"text": "none"}


def own_packs(server, page):
    name = f"pack-{next(_numbers)}"
    pack_folder().mkdir(exist_ok=True)
    (pack_folder() / f"{name}.toml").write_text(f'[equipment.{name}]\nname = "Rope"\ncost = 1\nweight = 1\n')
    keep_standing_packs([name])
    server.client.post("/cardgame/blank", data=OWN_TABLE)
    page.goto(f"{server.url}/cardgame/packs")
    return {"name": new_name()}


def debrief(server, page):
    url = start_game(server.client, seed=11)
    play_until(server, url, lambda game: False)
    open_table(page, server.url + url)


def solo_map(server, page):
    game_after(server, page, "assault")
    page.locator(".card.ready summary").first.click()
    return {"blank": "7 -12"}


def battle_over(server, page):
    game_after(server, page, "assault", "concede")


def referee_question(server, page):
    game_after(server, page, "slayer", "quick", physical="table")


def booby_traps(server, page):
    game_after(server, page, "booby-trap", "red", physical="table")
    tap(page, "text=Use the variant")
    return {"blank": "1"}


def losses(server, page):
    game_after(server, page, "slayer", "quick", physical="table")
    for label in ("Field this force", "Field this force", "Captain", "Warden"):
        tap(page, f'#live button:text-is("{label}")')
    page.click("#fell-red-medic")


def trash(server, page):
    server.client.post(f"{start_game(server.client)}/remove")
    page.goto(f"{server.url}/trash")


def just_removed(server, page):
    start_game(server.client)
    page.goto(server.url)
    page.locator("summary", has_text="Rename or remove").first.click()
    page.get_by_role("button", name="Remove").first.click()
    page.wait_for_selector(".notice")


def asking(server, page):
    page.goto(f"{server.url}/ask")
    page.wait_for_selector(".outcome")


def sandbox(server, page):
    page.goto(f"{server.url}/ask/table?module=cardgame")


def new_campaign(server, page):
    (home() / "campaigns").mkdir(exist_ok=True)
    (home() / "campaigns" / "loop.yaml").write_text(YAML)
    page.goto(f"{server.url}/campaigns/new?campaign=loop")


def campaign(server, page):
    page.goto(server.url + server.client.post("/campaigns", data={"campaign": "loop"}).headers["location"])
    return {"text": "+5", "name": new_name()}


def campaigns(server, page):
    campaign(server, page)
    page.goto(f"{server.url}/campaigns")
    return {"name": new_name()}


def muster(server, page):
    campaign(server, page)
    page.get_by_role("button", name="Muster the team").click()
    page.wait_for_selector("#purse")


def friends_code(server, page):
    code = make_code(begun(scenario="first-contact"))
    page.goto(server.url)
    page.goto(f"{server.url}/shared#{code}")
    page.get_by_role("button", name="Begin").wait_for()


def plain_question(server, page):
    server.site.pages_of("cardgame").game = GamePage()
    real_dice(server, page)


def plain_game_over(server, page):
    game_after(server, page, "first-contact", "concede")


SCENES = (
    *(first_visit, briefing, own_mission, real_cards, own_table, keyword, builder),
    *(table, real_dice, new_real_card, debrief, solo_map, battle_over, referee_question, losses, booby_traps),
    *(own_packs, trash, just_removed, asking, sandbox, new_campaign, campaign, campaigns, muster),
    *(friends_code, tabletop_missions),
    *(plain_question, plain_game_over),  # Last, since they take the card game's own pages away.
)

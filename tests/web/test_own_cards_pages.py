"""What a player has described, taught or uploaded is kept as they meant it, and can be renamed and removed."""

import html

import pytest

from mission.cardgame.real_cards.described_cards import read_own_cards
from mission.core.home import pack_folder
from mission.session.standing_packs import keep_standing_packs, standing_packs
from mission.session.trash import trashed
from tests.cards.sheet import mission
from tests.web.browsing import command
from tests.web.clicking import controller_of, played
from tests.web.test_real_card_pages import ADA, RIFLE, ROUTE, faults_on, start_blank, upload

FORM = {"do": "answer", "whole-card": ""}
HEADER = "Number,Name,Type,Stats,Notes\n"
COAST = f"{HEADER}C-4,Oilskin,Equipment,RC:01,Waterproof.\nC-5,Odd,Skill,RC:2o,\n"
MENDED = COAST.replace("RC:01", "RC:02")
OTHER = f"{HEADER}D-1,Keen,Skill,RC:01,Add 1 to your Attack rolls.\n"


def own(card_id):
    return read_own_cards().cards.get(card_id)


def meet_pickets(client, **numbers):
    url = start_blank(client, ADA | RIFLE | ROUTE)
    command(client, url, line="place ada new wall")
    command(client, url, **FORM, text="none", **{"hostiles.0": 1})
    command(client, url, do="answer-new", answer="Pickets")
    return url, command(client, url, **FORM, value=1, **numbers).text


def test_a_text_that_was_left_blank_is_asked_for_when_a_rule_needs_it(client):
    url, page = meet_pickets(client, reticles=1)
    assert 'name="text" data-focus autofocus value="none"' in page
    assert faults_on(command(client, url, **FORM)) == {"text": "This is needed now. Type 'none' if it has none."}
    command(client, url, **FORM, text="Fearless")
    assert own("pickets").fearless


def test_undo_takes_an_edit_and_a_new_card_back_out_of_the_file(client):
    url, _ = meet_pickets(client, reticles=1, cover=5, text="none")
    command(client, url, line="fix card pickets")
    command(client, url, **FORM, cover=2)
    covers = [own("pickets").cover]
    for step in ("undo", "redo", "undo"):
        command(client, url, do=step)
        covers.append(own("pickets").cover)
    assert covers == [2, 5, 2, 5]
    while 'name="whole-card"' in command(client, url, do="undo").text or own("wall"):
        pass
    assert (own("pickets"), own("wall"), own("ada").health, read_own_cards().faults) == (None, None, 5, [])


def test_what_is_retyped_at_set_up_is_kept_though_an_older_game_is_played_again(client):
    first = start_blank(client, ADA | RIFLE | ROUTE)
    start_blank(client, {"mission-name": "dawn", "mission-time": 9, "soldier-1-name": "ada", "soldier-1-health": 7})
    assert client.post(f"{first}/again").status_code == 303
    assert (own("dawn").time, own("dawn").objective_space, own("ada").health) == (9, 3, 7)


def test_two_soldiers_of_one_name_cannot_differ(client):
    twin = {"soldier-2-name": "Ada", "soldier-2-health": 3, "soldier-2-spent": 20}
    assert set(faults_on(client.post("/cardgame/blank", data=ADA | ROUTE | twin))) == {"soldier-1-name"}


@pytest.mark.parametrize(
    ("typed", "name"),
    [("Sniper's Ridge",) * 2, ("sniper's ridge", "Sniper's Ridge"), ("sea-wall", "Sea Wall"), ("HQ No. 2 (Café)",) * 2],
)
def test_a_new_card_keeps_its_spelling(server, client, typed, name):
    url = start_blank(client, ADA | RIFLE | ROUTE)
    command(client, url, line=f"place ada new {typed}")
    command(client, url, **FORM, text="none", **{"hostiles.0": 0})
    with controller_of(server, url) as controller:
        assert controller.game.state.route[1].card.name == name
        assert name in str(
            [str(event) for told in controller.session.detached().replayed_moves() for event in told.events]
        )
    assert played(server, url)[-1].startswith("place ada new ")


def test_a_described_card_is_renamed_removed_and_restored(client):
    start_blank(client, ADA | RIFLE | ROUTE)
    client.post("/cardgame/packs/my-cards/ada/rename", data={"name": "Ada O'Neil"})
    assert "Ada O'Neil" in html.unescape(client.get("/cardgame/packs").text)
    rifle = own("i-rifle")
    client.post("/cardgame/packs/my-cards/i-rifle/remove")
    assert (own("i-rifle"), own("ada").gear, read_own_cards().faults) == (None, (), [])
    client.post(f"/trash/{trashed()[0].id}/restore")
    assert own("i-rifle") == rifle


def cost_in(pack):
    return (pack_folder() / pack / "equipment.toml").read_text().split("cost = ")[1][0]


@pytest.mark.parametrize(("sheet", "name"), [(MENDED, "cards v2.csv"), (MENDED, "cards.csv"), (OTHER, "Cards.CSV")])
def test_a_second_upload_replaces_nothing_unasked(client, sheet, name):
    upload(client, COAST.encode(), "cards.csv")
    asked = upload(client, sheet.encode(), name)
    assert (asked.status_code, "Replace 'cards'" in html.unescape(asked.text), cost_in("cards")) == (409, True, "1")
    apart = client.post("/cardgame/import", params={"name": name, "apart": "yes"}, content=sheet.encode())
    assert apart.text.rpartition("/")[2] in ("cards-v2", "cards-2")
    assert (cost_in("cards"), len(list(pack_folder().iterdir()))) == ("1", 2)


def test_a_replaced_pack_can_be_had_back(client):
    upload(client, COAST.encode(), "cards.csv")
    client.post("/cardgame/import", params={"name": "cards v2.csv", "replace": "cards"}, content=MENDED.encode())
    assert (cost_in("cards"), [path.name for path in pack_folder().iterdir()]) == ("2", ["cards"])
    client.post(f"/trash/{trashed()[0].id}/restore")
    assert cost_in("cards") == "1"


def test_the_command_does_not_replace_other_cards_unasked_either(tmp_path):
    for folder, sheet in (("one", COAST), ("two", OTHER)):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "cards.csv").write_text(sheet)
    mission("cards", "import", tmp_path / "one/cards.csv")
    refused = mission("cards", "import", tmp_path / "two/cards.csv")
    assert (refused.exit_code, "holds other cards" in refused.stderr, cost_in("cards")) == (2, True, "1")
    assert "in the trash" in mission("cards", "import", tmp_path / "two/cards.csv", "--force").stdout
    assert (trashed()[0].folder / "0/cards/equipment.toml").exists()


def test_the_report_can_be_opened_again_and_knows_what_has_been_taught(client):
    url = upload(client, COAST.encode()).text
    assert "1 of 1 left" in client.get(url).text
    client.post("/cardgame/keyword", data={"name": "Waterproof", "text": "Add 1 to your Cover."})
    report = client.get(url).text
    assert "0 of 1 left" in report and "<dt>C-5</dt>" in report


def test_a_pack_is_renamed_removed_and_restored_unless_another_extends_it(client):
    upload(client, COAST.encode())
    keep_standing_packs(["coast"])
    client.post("/cardgame/packs/coast/rename", data={"name": "../Shore"})
    assert standing_packs() == ("shore",)
    (pack_folder() / "more.toml").write_text('extends = "shore"')
    assert "extends" in client.post("/cardgame/packs/shore/remove").text
    for name in ("more", "shore"):
        client.post(f"/cardgame/packs/{name}/remove")
    assert (list(pack_folder().iterdir()), standing_packs()) == ([], ())
    client.post(f"/trash/{trashed()[0].id}/restore")
    assert standing_packs() == ("shore",)
    assert client.post("/cardgame/packs/starter/remove").status_code == 404

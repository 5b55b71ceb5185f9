"""The prompt and the pages offer the same steps of a campaign, in every phase."""

import html
import re

from click.testing import CliRunner

from cards.errors import BadInput
from mission.campaign.commands import STEPS, CampaignCommands, offered_steps
from mission.campaign.rules.progress import FLOW
from mission.campaign.store.stored_campaign import opened, stored_campaigns
from mission.cli import commands
from tests.campaign.samples import CARDS
from tests.web.browsing import command
from tests.web.test_campaigns import field, set_out, step

# It has a choice of missions, an advantage, points for skills, a rule in prose, and a grade that the player picks.
EVERY_STEP = f"""flow = "free"
rules = [{{ body = "Sing a song." }}]
grades = [{{ label = "Sung", condition = "It was sung." }}, {{ label = "Mute", condition = "It was not." }}]
[[missions]]
id = "a"
{CARDS}points = 9
rewards = [{{ label = "Stores", resources = 4 }}]
[[missions]]
id = "b"
{CARDS}[[missions]]
id = "c"
{CARDS}"""
TYPED = ("goto 1", "back", "retire", "y", "teach ada planner", "apply points +1", "apply undo", "1", "quit")
FORM = {"deck": "smugglers", "mission": "b", "kind": "points", "text": "+1"}


def steps_taken(monkeypatch, path, use_screen):
    """The steps that the screen lets a player take. Each is stopped before it is saved, so all start alike."""
    taken, take, record = set(), CampaignCommands.take, path.read_bytes()

    def take_and_stop(self, name, *arguments):
        take(self, name, *arguments)
        taken.add(name)
        path.write_bytes(record)  # Setting out writes the record by itself.
        raise BadInput("Stopped.")

    with monkeypatch.context() as patch:
        patch.setattr(CampaignCommands, "take", take_and_stop)
        use_screen()
    return taken


def test_both_screens_offer_the_same_steps_in_every_phase(client, mission_home, monkeypatch):
    (mission_home / "campaigns").mkdir(parents=True)
    (mission_home / "campaigns/every-step.toml").write_text(EVERY_STEP)
    url = client.post("/campaigns", data={"campaign": "every-step", "seed": 1}).headers["location"]
    path, seen = stored_campaigns()[0][0].path, {}

    def type_every_command():
        CliRunner().invoke(commands, ["campaign", "play", path.stem], input="\n".join(TYPED), catch_exceptions=False)

    def press_every_button():
        page = client.get(url).text
        for button in re.findall(r'name="do" value="([^"]*)"(?! disabled)', page):
            if not re.match("teach (?!ada planner)", button):  # One skill is enough.
                client.post(url, data={"do": html.unescape(button), "revision": field(page, "revision"), **FORM})
        if (muster := client.get(f"{url}/muster")).status_code == 200:
            client.post(f"{url}/muster", data={name: field(muster.text, name) for name in ("team", "revision")})

    def compare():
        campaign = opened(path).campaign
        typed, pressed = (steps_taken(monkeypatch, path, use) for use in (type_every_command, press_every_button))
        # The briefing's page shows the other missions itself, so it has no need to go back to the choice.
        assert pressed == typed - ({"back"} if campaign.phase == "briefing" else set()), campaign.phase
        assert typed == set(offered_steps(campaign)) - (set() if campaign.progress.points else {"teach"})
        seen.setdefault(campaign.phase, set()).update(typed)

    for button in ("choose a", "muster"):
        compare()
        step(client, url, button, **FORM)
    compare()
    table = set_out(client, url, team='[["ada",[],[],{}],["bo",[],[],{}]]').headers["location"]
    compare()
    for move in ("fix bo health 0", "declare success"):
        command(client, table, move=move)
    for button in ("settle bo", "take 0", "next", "choose b", "muster", "retire", "grade 0"):
        compare()
        step(client, url, button, **FORM)
    compare()
    assert (set(seen), set().union(*seen.values())) == (set(FLOW.phases), set(STEPS))

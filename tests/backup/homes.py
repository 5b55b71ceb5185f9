"""Homes to back up and restore."""

import os
import shutil
from pathlib import Path

from cards.kinds import KeywordCard
from cards.writing import edit_pack
from mission.campaign.files.reading import open_campaign
from mission.campaign.store import record
from mission.cardgame.real_cards.described_cards import own_pack_path
from mission.cardgame.real_cards.taught_keywords import teach_keyword
from mission.core.home import home
from mission.session.backup.whole_home import make_backup, restore_backup
from mission.session.game_names import give_name
from mission.session.history import update_history
from mission.session.saves import save_folder
from mission.session.session import Session
from mission.session.standing_packs import keep_standing_packs
from mission.session.trash import move_to_trash
from tests.campaign.samples import TWO
from tests.campaign.test_record import set_out
from tests.session.games import begun, play_at_random

SCENARIO = (
    'title = "Mine"\npacks = ["mine"]\nmission = "River Patrol"\nobjective = "ferry-post"\nhostiles = "smugglers"\n'
)


def write(name, text):
    (path := home() / name).parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def files():
    return {path.relative_to(home()).as_posix(): path.read_bytes() for path in home().rglob("*") if path.is_file()}


class Homes:
    """Several homes, of which one is in use."""

    def __init__(self, folder, monkeypatch):
        self.folder, self.monkeypatch = folder, monkeypatch
        self.go("a")

    def go(self, name):
        self.monkeypatch.setenv("MISSION_HOME", str(self.folder / name))

    def carry(self, source, target):
        """Restores a backup of one home in another, and stays there."""
        self.go(source)
        data = make_backup().data
        self.go(target)
        return [tuple(note) for note in restore_backup(data, "it")]

    def move(self):
        """Goes from a to b, and removes a."""
        self.carry("a", "b")
        shutil.rmtree(self.folder / "a")

    def settle(self):
        """Merges each way, and checks that doing so again changes nothing. It ends in b."""
        notes = self.carry("a", "b")
        assert not [note for note in self.carry("a", "b") if note[0] != "left"]
        self.carry("b", "a")
        for source, target in ("ba", "ab"):
            self.go(target)
            before = files()
            self.carry(source, target)
            assert files() == before
        return notes


def new_game(name="one", moves=2):
    with begun(save_folder() / f"{name}.json") as session:
        play_at_random(session, moves)
    return session.path


def play(path, *moves):
    """A number plays that many moves at random."""
    with Session.open(path) as session:
        for move in moves:
            play_at_random(session, move) if isinstance(move, int) else session.play(move)
        update_history(session)
        return session.moves


def pack(time):
    """A pack that changes how long a Mission is, with a scenario and a campaign."""
    write("packs/mine/cards.toml", f'extends = ["starter"]\n[mission.river-patrol]\ntime = {time}\n')
    write("packs/mine/.report.json", "{}")
    write("packs/mine/scenarios/inner.toml", SCENARIO)
    write("packs/scenarios/outer.toml", f"{SCENARIO}# {time}\n")
    write("campaigns/two.toml", f'packs = ["mine"]\n{TWO}')


def new_run():
    """Returns the record of a campaign whose first mission has begun."""
    source, checked = open_campaign("two", (), 1)
    set_out(path := record.start(record.new_record(source, checked.cards, 1, ())))
    return path


def describe(*cards):
    edit_pack(own_pack_path(), [(None, card) for card in cards])


def furnish():
    """Some of everything."""
    pack(9)
    new_run()
    os.utime(new_game("under-way"), (10**9, 10**9))
    give_name("under-way", "Sunday's")
    play(new_game("finished"), "concede")
    move_to_trash("team", "old", [write("teams/old.toml", "# Old\n")])
    write("teams/équipe.toml", '[[soldier]]\ncard = "ada"\n')
    write("stops.json", '{"chosen":{"attack":"never"}}')
    teach_keyword(KeywordCard(id="keyword-wet", name="Wet", manual=("It is wet.",)))
    keep_standing_packs(["mine"])


RELEASED = Path(__file__).parent / "released"

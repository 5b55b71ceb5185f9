"""Each kind of effect is run on a small table, and must leave just the mark that it promises."""

from typing import get_args

import pytest
from msgspec.structs import replace

from cards import effects as fx
from cards import kinds as k
from mission.cardgame.rules.effects.handlers.registry import HANDLERS
from mission.cardgame.rules.effects.lasting import counters_of, has
from mission.cardgame.rules.effects.resolving import resolve
from mission.cardgame.rules.effects.staying_events import lay_event
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.route.further_goals import tasks_done
from mission.cardgame.rules.state.effect_steps import Cause
from mission.cardgame.rules.state.game_state import Incoming
from mission.cardgame.rules.state.setup import CardSetup, Recruit
from mission.cardgame.rules.turn.sequence import play_on
from mission.core.moves import Pass
from mission.core.questions import Dice, Roll

CARDS = (
    k.MissionCard(id="base", name="Base", resources=50, time=6, objective_space=3),
    k.ObjectiveCard(id="goal", name="Goal", tasks=1),
    k.SkillCard(id="knack", name="Knack"),
    k.LocationCard(id="lane", name="Lane"),
    k.ActionCard(id="nap", name="Nap"),
    k.EventCard(id="gift", name="Gift", effects=(fx.GainXp(5),)),
    k.HostileCard(id="foe", name="Foe", value=1, reticles=4, attack=(k.Column(1, (k.Band(5, 2),)),)),
    k.WeaponCard(id="gun", name="Gun", ranges=(k.Reach(0, 5),), ammo=3, weight=1),
    k.EquipmentCard(id="rope", name="Rope"),
    k.SoldierCard(id="ada", name="Ada", health=6, loadout=9, tests={"pick": 5}),
    k.SoldierCard(id="bo", name="Bo", health=6),
)
SETUP = CardSetup(
    scenario="effects",
    cards={card.id: card for card in CARDS},
    mission="base",
    objective="goal",
    team=(Recruit("ada", ("gun",)), Recruit("bo")),
    action_deck=("nap",) * 20,
    location_deck=("lane",) * 2,
    hostile_deck=("foe",) * 2,
    event_deck=("gift",),
)


class Table:
    """Ada is hurt and suppressed, with 2 XP and an empty gun. A Hostile with a killed reticle targets Bo."""

    def __init__(self):
        self.game = game = CardGame(SETUP)
        game.play("begin")
        game.play("fix add foe 1")
        self.state, (self.ada, self.bo), self.foe = game.state, game.state.soldiers, game.state.hostiles[0]
        self.ada.health, self.ada.suppress, self.ada.xp = 4, 1, 2
        self.ada.gear = (replace(self.ada.gear[0], empty=True),)
        self.ada.hand, self.bo.hand = (SETUP.cards["nap"],), (SETUP.cards["lane"],)
        self.foe.active, self.foe.target = 3, "Bo"

    def run(self, effect):
        """Dice show 6, and a reaction gets an attack on Ada. The first choice is taken, and any more are passed."""
        game, timing = self.game, "wounds" if "wounds" in effect.timings else "turn"
        game.source = lambda question, seeded: Roll((6,) * len(question.group)) if type(question) is Dice else seeded
        if timing == "wounds":
            self.state.pending = (Incoming("Foe", "Ada", "wounds", roll=6, cover_roll=6),)
        elif isinstance(effect, fx.Reroll):
            self.state.pending = (Incoming("Foe", "Ada", "after-roll", roll=1, cover_roll=1),)
        elif isinstance(effect, fx.LoseAction):
            self.ada.suppress = 0
        elif isinstance(effect, fx.Survive):
            self.ada.health = 0
        elif isinstance(effect, fx.DiscardEvent):
            lay_event(game, SETUP.cards["gift"], 1, None)
            self.state.event_deck.cards = ()
        elif isinstance(effect, fx.MoveHostile):
            self.state.route[1].card = SETUP.cards["lane"]
        on = "Bo" if isinstance(effect, fx.Redirect) else "Foe"
        resolve(game, [effect], Cause("Card", ("Ada",), 1, "Ada", on, timing=timing, subject=self.foe.id, event=1))
        play_on(game)
        game.restore(self.state)
        if self.state.pending:
            game.play(next(move for move in game.moves() if move != Pass()))
        while self.state.pending:
            game.play(game.moves()[0])

    def bonuses(self):
        return [(bonus.stat, bonus.amount) for bonus in (*self.ada.bonuses, *self.ada.readied)]


XP = (fx.GainXp(3),)
# Each effect, what to look at, and what that must then be.
RUNS = [
    (fx.Add("cover", 2), Table.bonuses, [("cover", 2)]),
    (fx.Ignore("screening"), Table.bonuses, [("screening", 1)]),
    (fx.FixRoll("attack", 7), Table.bonuses, [("fixed-attack", 7)]),
    (fx.Spray(), Table.bonuses, [("spray", 1)]),
    (fx.Grant("move", 2), lambda t: t.ada.grants, ("move", "move")),
    (fx.LowerEntrance(2, "here"), lambda t: [(b.stat, b.amount) for b in t.state.route[0].bonuses], [("entrance", -2)]),
    (fx.Strike(hit=6), lambda t: t.foe.killed, 2),
    (fx.InflictHits(amount=2), lambda t: t.foe.killed, 3),
    (fx.InflictSuppress(amount=2), lambda t: t.foe.suppressed, 2),
    (fx.Cancel(), lambda t: t.ada.health, 4),
    (fx.Spare(), lambda t: t.ada.health, 4),
    (fx.Redirect(), lambda t: (t.ada.health, t.bo.health), (4, 4)),
    (fx.Transfer(), lambda t: (t.ada.health, t.bo.health), (4, 4)),
    (fx.Prevent(1), lambda t: t.ada.health, 3),
    (fx.Shield(), lambda t: t.state.is_shielded(1), True),
    (fx.Heal(2), lambda t: t.ada.health, 6),
    (fx.RemoveSuppress(), lambda t: t.ada.suppress, 0),
    (fx.TakeSuppress(2), lambda t: t.ada.suppress, 3),
    (fx.Wound(3), lambda t: t.ada.health, 1),
    (fx.Down(), lambda t: t.ada.status, "downed"),
    (fx.GainAmmo(2), lambda t: t.ada.gear[0].counters, 5),
    (fx.ReloadWeapon(), lambda t: (t.ada.gear[0].empty, t.ada.gear[0].counters), (False, 2)),
    (fx.GainXp(3), lambda t: t.ada.xp, 5),
    (fx.LoseXp(1), lambda t: t.ada.xp, 1),
    (fx.GainCounter(amount=2, name="Luck"), lambda t: counters_of(t.state, t.ada), {"Luck": 2}),
    (fx.Draw(2), lambda t: len(t.ada.hand), 3),
    (fx.DiscardCards(), lambda t: t.state.action_deck.discards, ("nap",)),
    (fx.Exchange(), lambda t: (t.ada.hand[0].id, t.bo.hand[0].id), ("lane", "nap")),
    (fx.FetchLocation(), lambda t: t.ada.hand[-1].id, "lane"),
    (fx.Find(card="rope"), lambda t: t.ada.gear[-1].card.id, "rope"),
    (fx.StopReinforcements(), lambda t: [each.what for each in t.state.lasting], ["no-reinforcements"]),
    (fx.MoveTimer("forward", 2), lambda t: t.state.timer, 4),
    (fx.Alter(traits=("Burning",)), lambda t: t.state.route[0].card.traits, ("Burning",)),
    (fx.RollEnviron("Cold", 7), lambda t: t.ada.suppress, 2),
    (fx.DrawEvent(), lambda t: t.bo.xp, 5),
    (fx.DrawHostiles(), lambda t: len(t.state.hostiles), 2),
    (fx.Hazard((k.Band(6, 3),)), lambda t: t.ada.health, 1),
    (fx.HostileAttack(), lambda t: t.bo.health, 4),
    (fx.DiscardHostile(), lambda t: t.state.hostiles, []),
    (fx.Regain(), lambda t: t.foe.active, 4),
    (fx.Hold("move"), lambda t: has(t.state, "no-move", hostile=t.foe.id), True),
    (fx.Retarget(), lambda t: t.foe.target, "Ada"),
    (fx.Remind("Salute"), lambda t: "Salute" in t.game.events[-1].text(), True),
    (fx.RollTable((fx.RollRow(6, XP), fx.RollRow(7))), lambda t: t.ada.xp, 5),
    (fx.PayOr(2, (fx.Wound(),)), lambda t: (t.ada.xp, t.ada.health), (0, 4)),
    (fx.ChooseOne((fx.EffectOption(XP), fx.EffectOption((fx.Heal(),)))), lambda t: (t.ada.xp, t.ada.health), (5, 4)),
    (fx.ForSoldiers(other=True, effects=XP), lambda t: (t.ada.xp, t.bo.xp), (2, 3)),
    (fx.ForHostiles(effects=(fx.Regain(),)), lambda t: t.foe.active, 4),
    (fx.If(when=fx.Condition(hostiles=True), effects=XP), lambda t: t.ada.xp, 5),
    (fx.Later(effects=XP), lambda t: (t.ada.xp, [s.effect for e in t.state.lasting for s in e.steps]), (2, list(XP))),
    (fx.Check(skill="pick", effects=XP), lambda t: t.ada.xp, 5),
    (fx.SuppressKills(), Table.bonuses, [("suppress-kills", 1)]),
    (fx.Ban("move"), Table.bonuses, [("ban-move", 1)]),
    (fx.Reroll(), lambda t: t.ada.health, 2),
    (fx.Survive(2), lambda t: (t.ada.status, t.ada.health), ("in play", 2)),
    (fx.GainSkill("knack"), lambda t: [skill.id for skill in t.ada.skills], ["knack"]),
    (fx.LoseAction(), lambda t: t.ada.actions, 1),
    (fx.LoseGear(), lambda t: t.ada.gear, ()),
    (fx.MoveHostile("objective"), lambda t: t.foe.space, 2),
    (fx.Present("foe"), lambda t: (len(t.state.hostiles), t.state.hostile_deck.cards), (2, ())),
    (fx.DiscardEvent(), lambda t: t.state.event_deck.discards, ("gift",)),
    (fx.Look("event"), lambda t: t.state.event_deck.seen, ("gift",)),
    (fx.DoTask(), lambda t: tasks_done(t.state), 1),
    (fx.Breach(0), lambda t: t.foe.card.cover, 0),
    (fx.ForLocations(space=3, effects=(fx.Alter(("Wet",)),)), lambda t: t.state.route[2].card.traits, ("Wet",)),
]
every_run = pytest.mark.parametrize(("effect", "look", "mark"), RUNS, ids=[type(run[0]).__name__ for run in RUNS])


def after(effect):
    table = Table()
    table.run(effect)
    return table


def test_every_kind_of_effect_has_a_run():
    assert {type(effect) for effect, _, _ in RUNS} == set(get_args(fx.Effect))


@every_run
def test_an_effect_is_run(effect, look, mark):
    assert look(after(effect)) == mark


@every_run
def test_its_mark_is_missing_when_its_handler_does_nothing(effect, look, mark, monkeypatch):
    monkeypatch.setitem(HANDLERS, type(effect), lambda game, effect, cause: None)
    assert look(after(effect)) != mark

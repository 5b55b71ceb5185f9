"""The whole vocabulary: each effect is complete, and any play with it stays sound."""

import json
import re
from pathlib import Path
from random import Random
from typing import get_args

import pytest
from msgspec.structs import replace

from cards import effects as fx
from cards import kinds as k
from cards.pack import load_packs
from cards.wording.effects import sentence
from mission.cardgame.bot import TacticalBot, hand
from mission.cardgame.odds.danger import attack_forecast
from mission.cardgame.rules.effects.modifiers import bonus_to
from mission.cardgame.rules.effects.triggers import MOST_CHAINED
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.moves import Drop, Give, Remove
from mission.cardgame.rules.state.effect_steps import Lasting
from mission.cardgame.rules.state.setup import CardSetup, Recruit
from mission.cardgame.view.board import board_of
from mission.cardgame.view.choices import choices_of

TESTS = Path(__file__).parents[1]
MANUAL = (TESTS.parent / "docs" / "effects.md").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def setup(tmp_path_factory):
    examples = tmp_path_factory.mktemp("pack") / "effects.toml"
    examples.write_text(re.findall(r'```toml title="effects.toml"\n(.*?)```', MANUAL, re.S)[0], encoding="utf-8")
    cards = dict(load_packs([examples, TESTS / "data" / "wide.toml"]).cards)

    def deck(*kinds):
        return tuple(card.id for card in cards.values() if isinstance(card, kinds) for _ in range(card.copies))

    team = (
        Recruit("una", ("billhook", "long-rifle", "spade", "flask"), ("drillmaster",)),
        Recruit("wim", ("torch", "rocket-tube", "salvage-bag"), ("old-campaigner",)),
        Recruit("hired-hand"),
    )
    return CardSetup(
        scenario="wide",
        cards=cards,
        mission="long-haul",
        objective="pump-house",
        team=team,
        action_deck=deck(k.ActionCard, k.LocationCard) + ("reed-maze", "toll-house") * 3,
        hostile_deck=deck(k.HostileCard),
        event_deck=deck(k.EventCard),
    )


@pytest.mark.parametrize("kind", get_args(fx.Effect), ids=lambda kind: kind.__struct_config__.tag)
def test_an_effect_is_worded_priced_and_in_the_manual(kind, setup):
    effect = next(
        each for card in setup.cards.values() for each in (*card.always, *card.every_effect) if type(each) is kind
    )
    assert sentence(effect).endswith(".")
    assert hand.usual_worth([effect]) != 0 or effect.parts() or effect.worth == 0
    assert re.search(rf"^\| [^|]*`{kind.__struct_config__.tag}`", MANUAL, re.M)


def test_the_bot_prices_every_stat():
    assert set(hand.STAT_WORTH) == set(get_args(fx.Stat))


def played(setup, seed, choose):
    game, texts = CardGame(setup, seed), []
    while game.result is None:
        move = choose(game)
        assert game.parse(str(move)) == move
        assert not game.state.begun or game.check_move(move) is None
        texts.append(str(move))
        assert all(str(event) and event.to_json() for event in game.play(move))
        game.check()
        if len(texts) % 7 == 0:
            twin = CardGame(setup, seed)
            twin.load(json.loads(json.dumps(game.dump())))
            assert (twin.state, twin.moves()) == (game.state, game.moves())
            assert board_of(game) and len(choices_of(game)) == len(game.moves())
        assert len(texts) < 2000
    again = CardGame(setup, seed)
    for text in texts:
        again.play(text)
    assert again.state == game.state
    return game


def at_random(seed):
    random = Random(seed)

    def choose(game):
        eager = [move for move in game.moves() if not isinstance(move, Drop | Give | Remove) and move.verb != "end"]
        return random.choice(eager if eager and random.random() < 0.93 else game.moves())

    return choose


@pytest.mark.parametrize("seed", range(12))
def test_random_play_keeps_every_invariant_and_can_be_saved_and_replayed(setup, seed):
    played(replace(setup, physical=("hands",)) if seed % 4 == 3 else setup, seed, at_random(seed))


@pytest.mark.parametrize("seed", range(4))
def test_the_bot_plays_it_to_a_result(setup, seed):
    assert played(setup, seed, TacticalBot().choose).turn > 1


def test_triggers_that_feed_each_other_stop_at_the_cap(setup):
    hurt = fx.Trigger("wounded", (fx.Heal(), fx.Wound(), fx.Heal(), fx.Wound()), anywhere=True)
    mission = replace(setup.cards["long-haul"], triggers=(fx.Trigger("start", (fx.Wound(),)), hurt))
    game = CardGame(replace(setup, cards=setup.cards | {mission.id: mission}))
    events = game.play("begin")
    assert sum("no more are resolved" in event.text() for event in events) == 1
    assert len(events) < 5 * MOST_CHAINED
    assert game.moves()


ANOTHER_EVENT = (fx.DrawEvent(),)
ANOTHER_HOSTILE = (fx.DiscardHostile(), fx.DrawHostiles())
LOOPS = {
    "an Event draws an Event": (ANOTHER_EVENT, ()),
    "an Event draws ten": ((fx.DrawEvent(10),), ()),
    "an unpaid demand draws an Event": ((fx.PayOr(99, ANOTHER_EVENT),), ()),
    "a Hostile gives way to a Hostile": ((fx.DrawHostiles(),), ANOTHER_HOSTILE),
    "Events and Hostiles draw each other": ((fx.DrawHostiles(),), (fx.DiscardHostile(), *ANOTHER_EVENT)),
}


@pytest.mark.parametrize(("of_event", "of_hostile"), LOOPS.values(), ids=LOOPS)
def test_cards_that_draw_each_other_stop_at_the_cap(setup, of_event, of_hostile, monkeypatch):
    def record(game, event):
        game.events.append(event)
        assert len(game.events) < 10 * MOST_CHAINED

    monkeypatch.setattr(CardGame, "record", record)
    cards = (
        replace(setup.cards["long-haul"], effects=ANOTHER_EVENT, triggers=()),
        k.EventCard(id="echo", name="Echo", effects=of_event),
        k.HostileCard(id="relay", name="Relay", value=1, effects=of_hostile),
    )
    decks = {"event_deck": ("echo",), "hostile_deck": ("relay",), "action_deck": ("reed-maze",) * 20}
    team = (Recruit("hired-hand"),)  # Nobody has a card to answer with.
    game = CardGame(replace(setup, cards=setup.cards | {card.id: card for card in cards}, team=team, **decks))
    assert sum("no more are resolved" in event.text() for event in game.play("begin")) == 1
    game.check()


def test_a_commander_shows_in_the_danger(setup):
    game = CardGame(setup)
    for line in ("begin", "fix add cutpurses 1"):
        game.play(line)
    game.state.pending, game.state.hostiles[0].target = (), "Una"
    assert float(attack_forecast(game).dangers["Una"].wounded) == pytest.approx(0.4)
    hostile = game.state.hostiles[0]
    hostile.card = replace(hostile.card, commander=True)
    assert float(attack_forecast(game).dangers["Una"].wounded) == pytest.approx(1 - 0.6**2)


def test_corrections_fetch_a_card_add_gear_and_add_a_lasting_modifier(setup):
    game = CardGame(setup)
    game.play("begin")
    card, wim = game.state.action_deck.cards[0], game.state.soldier("Wim")
    for line in (
        f"fix wim fetch {card}",
        "fix wim gear billh",
        "fix wim bonus movement -1",
        "fix wim bonus movement +3",
    ):
        move = game.parse(line)
        assert game.parse(str(move)) == move
        game.play(move)
        game.check()
    assert (wim.hand[-1].id, wim.gear[-1].card.id) == (card, "billhook")
    assert bonus_to(game.state, wim, "movement") == 3  # With Una's Drillmaster.
    assert "other than 0" in game.refusal("fix wim bonus movement 0").reason


def test_a_pack_can_redefine_a_built_in_keyword(tmp_path):
    path = tmp_path / "house.toml"
    path.write_text('[keyword.commander]\nmanual = ["Shout."]\n[keyword.find]\neffects = [{ do = "gain-xp" }]\n')
    cards = load_packs([TESTS / "data" / "wide.toml", path]).cards
    assert (cards["wagon"].commander, cards["wagon"].evade) == (False, 2)
    assert cards["wagon"].triggers == (fx.Trigger("turn", (fx.Remind("Commander: Shout."),)),)
    assert cards["reed-maze"].triggers[0].effects == (fx.GainXp(),)


def test_the_only_ability_of_an_event_is_among_the_choices(setup):
    game = CardGame(setup, 1)
    while game.state.phase != "soldier turn" or game.state.pending:
        game.play(game.moves()[0])
    game.state.team[0].suppress = 1
    game.state.lasting += (Lasting("Kind Word", "event", "mission", card=setup.cards["kind-word"], event=1),)
    game.restore(game.state)
    labels = {choice.move: choice.label for choice in choices_of(game)}
    assert labels["use una kind-word"].startswith("Una uses Kind Word: ")

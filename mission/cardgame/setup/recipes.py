"""Describes a set-up for a game code. It names packs and cards, and the friend's own packs supply them."""

import contextlib
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import combinations, islice, product
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from cards.effects import Add
from cards.errors import BadInput
from cards.kinds import ActionCard, AnyCard, MissionCard, ObjectiveCard, SituationCard, SoldierCard
from cards.loading.locate import find_pack, pack_name
from cards.names import COPY
from cards.pack import Pack
from cards.wording.stats import group_of
from mission.cardgame.module import MODULE
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.state.opening import Opening
from mission.cardgame.rules.state.setup import COMMON, CardSetup, Options, Recruit
from mission.cardgame.rules.team.legality import Roster, route_refusals
from mission.cardgame.setup.briefing import Briefing
from mission.cardgame.setup.catalog import STARTER, WantedCard, keyword_pack_path, pack_places
from mission.cardgame.setup.chosen_packs import LoadedPacks, load_game_packs
from mission.cardgame.setup.pool import CardPool
from mission.cardgame.setup.scenario import set_up_warnings
from mission.cardgame.setup.scenario_and_team_files import MOST_SOLDIERS
from mission.core.game import AnyGame, Setup
from mission.core.home import pack_folder
from mission.core.module import Request
from mission.core.options import read_options
from mission.session.codes.checks import check_value, setup_check
from mission.session.codes.packing import Name, read_part
from mission.session.codes.recipes import Recipe, Recipes
from mission.session.codes.spelling import DamagedCode

MOST_PACKS = 40
MOST_CHOICES = 64  # At most this many choices of packs are tried, to find the one that a game was set up with.
MOST_PIECES = 500  # The limit on a team's gear, skills and extra ammo, and on an Opening's cards.
# A campaign changes these numbers. Any other change would put part of a card into the code.
NUMBERS: dict[type, tuple[str, ...]] = {
    MissionCard: ("resources", "time", "loadout"),
    ObjectiveCard: ("hostiles",),
    SoldierCard: ("xp", "kept"),
}


class CardChange(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    numbers: dict[str, int | tuple[int, ...]] = {}
    gained: Annotated[tuple[str, ...], Meta(max_length=MOST_PIECES)] = ()  # A veteran's skills and gear.
    hostile_value: Annotated[int, Meta(ge=-99, le=99)] = 0  # A Mission adds this at every Location.


class CardRecipe(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    scenario: Name = ""  # This and the title are left out if the cards' own names give them.
    title: Annotated[str, Meta(max_length=300)] = ""
    packs: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=MOST_PACKS)] = (STARTER,)
    marks: str = ""  # Four hex digits for each pack: the check value of its cards in this game.
    given: tuple[Name, ...] = ()  # These packs add their cards to the Mission's own.
    named: bool = False  # Whether the other packs lend what the Mission's lacks. Otherwise the starter does.
    mission: str
    objective: str
    hostiles: str
    actions: str = ""
    situation: str | None = None
    opening: Opening | None = None
    changes: dict[str, CardChange] = {}
    team: Annotated[tuple[Recruit, ...], Meta(max_length=MOST_SOLDIERS)]


class CardRecipes(Recipes):
    def refusal(self, game: AnyGame, with_moves: bool) -> str | None:
        assert isinstance(game, CardGame)
        if {"hands", "hostiles"} & set(game.setup.physical):
            return "It is played with real cards, so the deal is on your table, and a code holds no cards."
        if with_moves and game.state.learned:
            return "You described a card in it, and a code holds no cards. Share the deal alone."
        return None

    def scenario_of(self, setup: Setup) -> str | None:
        """A player's own scenario goes as a recipe, so the friend needs only its cards."""
        return setup.scenario if setup.scenario in (path.stem for path in MODULE.scenarios.iterdir()) else None

    def write(self, setup: Setup, packs: Sequence[str]) -> Recipe:
        assert isinstance(setup, CardSetup)
        # A save of the first releases lists no packs, and its Mission leads to them.
        names = setup.packs or tuple(load_game_packs((), None, [WantedCard(MissionCard, setup.mission)]).pack.names)
        places = _places(packs)
        if lacking := [name for name in names if not _namesakes(name, places)]:
            raise BadInput(f"It was played with {_named(lacking)}, which is not among your packs now.")
        for local in _local_names(names, places):
            with contextlib.suppress(BadInput):
                loaded = load_game_packs((), [places[name] for name in local])
                if recipe := _recipe_for(replace(setup, packs=local), loaded):
                    return msgspec.json.decode(msgspec.json.encode(_renamed(recipe, names)), type=Recipe)
        raise BadInput(
            f"Its cards are not those of {_named(names)} today, and a code holds no cards. "
            "A pack has changed since the game began, or a card was changed for this game."
        )

    def read(self, recipe: Recipe, request: Request) -> CardSetup:
        read = read_part(msgspec.json.encode(recipe), CardRecipe)
        _check_size(read)
        places = _places(request.packs)
        if lacking := [name for name in read.packs if not _namesakes(name, places)]:
            raise BadInput(
                f"This code needs {_named(lacking)}, which you do not have. "
                "Ask your friend for the file, add it to your packs, and try again."
            )
        setup = _matching_set_up(read, places)
        options = read_options(Options, request.options)
        setup = replace(setup, packs=read.packs, options=options, physical=request.physical)
        if read.scenario:
            setup = replace(setup, scenario=read.scenario, title="".join(filter(str.isprintable, read.title)))
        return replace(setup, warnings=tuple(set_up_warnings(setup)))

    def team(self, setup: Setup) -> list[tuple[str, str]]:
        assert isinstance(setup, CardSetup)

        def member(recruit: Recruit) -> str:
            bought = ", ".join(setup.cards[card_id].name for card_id in (*recruit.gear, *recruit.skills))
            return setup.cards[recruit.card].name + (f" ({bought})" if bought else "")

        situation = setup.cards[setup.situation].name if setup.situation else ""
        return [("Team", "; ".join(map(member, setup.team))), ("Situation", situation)]


def _named(packs: Sequence[str]) -> str:
    return f"the pack{'s' if packs[1:] else ''} {', '.join(map(repr, packs))}"


def _differing(packs: Sequence[str]) -> str:
    return f"Your cards of {_named(packs)} differ from your friend's, so this code would give another game."


def _places(given: Sequence[str]) -> dict[str, Path]:
    """Returns every pack that the player has, by name. A name in a code is only ever looked up here."""
    return {pack_name(place): place for place in pack_places(find_pack(Path(each), pack_folder()) for each in given)}


def _namesakes(name: str, places: Collection[str]) -> list[str]:
    """A restored pack is renamed as a copy if its name is taken, so one pack may have two names on two devices."""
    return sorted((each for each in places if COPY.sub("", each) == COPY.sub("", name)), key=name.__ne__)


def _local_names(names: Sequence[str], places: Collection[str]) -> Iterator[tuple[str, ...]]:
    return islice(product(*(_namesakes(name, places) for name in names)), MOST_CHOICES)


def _renamed(recipe: CardRecipe, names: tuple[str, ...]) -> CardRecipe:
    given = tuple(new for old, new in zip(recipe.packs, names, strict=True) if old in recipe.given)
    return replace(recipe, packs=names, given=given)


def _recipe_for(setup: CardSetup, loaded: LoadedPacks) -> CardRecipe | None:
    wanted = setup_check(setup)
    for recipe in _candidates(setup, setup.packs, loaded.pack):
        with contextlib.suppress(BadInput, LookupError):
            made = _set_up(recipe, loaded)
            if (made.scenario, made.title) != (setup.scenario, setup.title):
                recipe = replace(recipe, scenario=setup.scenario, title=setup.title)
            same = replace(made, scenario=setup.scenario, options=setup.options, physical=setup.physical)
            if setup_check(same) == wanted:
                return replace(recipe, marks="".join(_marks(setup.packs, made, loaded.pack)))
    return None


def _matching_set_up(recipe: CardRecipe, places: Mapping[str, Path]) -> CardSetup:
    """If no choice of packs has the friend's cards, the refusal is that of the packs with the very same names."""
    refusals = []
    for local in _local_names(recipe.packs, places):
        try:
            return _checked_set_up(_renamed(recipe, local), load_game_packs((), [places[name] for name in local]))
        except BadInput as error:
            refusals.append(error)
    raise refusals[0]


def _checked_set_up(recipe: CardRecipe, loaded: LoadedPacks) -> CardSetup:
    try:
        setup = _set_up(recipe, loaded)
    except (BadInput, LookupError) as error:
        cause = f"There is no card {error}." if isinstance(error, LookupError) else str(error)
        raise BadInput(f"{_differing(recipe.packs)} {cause}") from None
    marks = enumerate(zip(recipe.packs, _marks(recipe.packs, setup, loaded.pack), strict=True))
    if changed := [name for at, (name, mark) in marks if mark != recipe.marks[4 * at : 4 * at + 4]]:
        has_keywords = any(card.keywords for card in setup.cards.values()) or keyword_pack_path().exists()
        advice = " A keyword that only one of you has taught changes its cards too." if has_keywords else ""
        raise BadInput(_differing(changed) + advice)
    return setup


def _check_size(recipe: CardRecipe) -> None:
    pieces = sum(len(each.gear) + len(each.skills) + sum(map(abs, each.ammo.values())) for each in recipe.team)
    if pieces > MOST_PIECES or (recipe.opening and len(recipe.opening.cards) + recipe.opening.recon > MOST_PIECES):
        raise DamagedCode(f"its set-up has more than the limit of {MOST_PIECES} pieces")


def _marks(names: Sequence[str], setup: CardSetup, pack: Pack) -> Iterator[str]:
    for name in names:
        yield check_value([pack.cards[each] for each in setup.cards if pack.editor(each) == name], 2).hex()


def _candidates(setup: CardSetup, names: tuple[str, ...], pack: Pack) -> Iterator[CardRecipe]:
    """A set-up lists its packs, but not which of them were added, nor if its Action deck was chosen."""
    own = (setup.mission, setup.objective, *(recruit.card for recruit in setup.team))
    changes = {each: _change(pack.cards[each], setup.cards[each]) for each in own if each in pack.cards}
    decks = dict.fromkeys(group_of(setup.cards[card_id]) for card_id in setup.hostile_deck)
    drawn = (setup.cards[card_id] for card_id in setup.action_deck)
    regions = dict.fromkeys(card.region or COMMON for card in drawn if isinstance(card, ActionCard))
    subsets = (given for size in range(len(names) + 1) for given in combinations(names, size))
    choices = dict.fromkeys([*islice(subsets, MOST_CHOICES), names])
    for given, named, actions, deck in product(choices, (False, True), ("", *regions), decks):
        yield CardRecipe(
            packs=names,
            given=given,
            named=named,
            mission=setup.mission,
            objective=setup.objective,
            hostiles=deck,
            actions=actions,
            situation=setup.situation,
            opening=setup.opening,
            changes={card_id: change for card_id, change in changes.items() if change != CardChange()},
            team=setup.team,
        )


def _change(printed: AnyCard, played: AnyCard) -> CardChange:
    names = NUMBERS.get(type(played), ())
    numbers = {name: getattr(played, name) for name in names if getattr(played, name) != getattr(printed, name, None)}
    if isinstance(played, SoldierCard) and isinstance(printed, SoldierCard):
        return CardChange(numbers, gained=played.gear[len(printed.gear) :])
    added = [each.amount for each in played.always[len(printed.always) :] if isinstance(each, Add)]
    return CardChange(numbers, hostile_value=next((each for each in added if isinstance(each, int)), 0))


def _changed(card: AnyCard, change: CardChange) -> AnyCard:
    if not change.numbers.keys() <= set(NUMBERS.get(type(card), ())):
        raise DamagedCode("it changes what a code may not change")
    if isinstance(card, SoldierCard):
        card = replace(card, gear=(*card.gear, *change.gained))
    elif change.hostile_value:
        card = replace(card, always=(*card.always, Add(to="hostile-value", amount=change.hostile_value, where="every")))
    try:  # Reading the card again holds the numbers to their limits.
        return msgspec.json.decode(msgspec.json.encode(replace(card, **change.numbers)), type=type(card))
    except msgspec.ValidationError as error:
        raise DamagedCode(f"it changes a card beyond its limits ({error})") from None


def _set_up(recipe: CardRecipe, loaded: LoadedPacks) -> CardSetup:
    """Makes the set-up with the default options. It raises BadInput if the set-up is not legal."""
    changed = {card_id: _changed(loaded.pack.cards[card_id], change) for card_id, change in recipe.changes.items()}
    pack, named = loaded.pack.changed(changed), frozenset(recipe.packs if recipe.named else ())
    mission, objective = pack.get(MissionCard, recipe.mission), pack.get(ObjectiveCard, recipe.objective)
    pool = CardPool(LoadedPacks(pack, named, frozenset(recipe.given)), mission.id, recipe.actions)
    situation = pack.get(SituationCard, recipe.situation) if recipe.situation else None
    gained = {card_id: change.gained for card_id, change in recipe.changes.items()}
    roster = Roster([recruit.card for recruit in recipe.team], gained) if recipe.opening else None
    briefing = Briefing(pool, mission, objective, recipe.hostiles, situation, recipe.opening, roster)
    setup = briefing.set_up(recipe.team, recipe.hostiles)
    if refusal := next(iter([*briefing.refusals(recipe.team), *route_refusals(setup)]), None):
        raise BadInput(str(refusal))
    return replace(setup, packs=recipe.packs)

"""Which cards of the loaded packs a Mission is played with."""

from collections.abc import Container, Iterable

from cards.errors import unknown
from cards.kinds import ActionCard, Card, EventCard, HostileCard, MissionCard
from cards.names import matching
from cards.pack import CardT
from mission.cardgame.rules.state.setup import COMMON
from mission.cardgame.rules.team.buying import nation_of
from mission.cardgame.setup.chosen_packs import LoadedPacks


class CardPool:
    """The cards of the Mission's own pack, of those that are chosen with it, and of all that these extend.

    Where they have no card of some kind, the scenario's packs or the starter lend theirs.
    """

    def __init__(self, loaded: LoadedPacks, mission_id: str, actions: str = "") -> None:
        """`actions` names the region of the Action deck, if the player has chosen one."""
        pack = self.pack = loaded.pack
        home, self.region = pack.origin(mission_id), pack.get(MissionCard, mission_id).region
        named = loaded.named if home in loaded.families(loaded.named) else ()
        self.packs = loaded.families({home, *named, *loaded.given})
        self.spare = loaded.chosen - self.packs
        self.action_choices = self._action_choices()
        self.is_chosen = bool(actions)
        self.actions = self._action_region(actions) if actions else next(iter(self.action_choices), self.region)

    def _in(self, packs: Container[str], kind: type[Card], group: str | None = None) -> list[str]:
        return [card_id for card_id in self.pack.ids(kind, group) if self.pack.origin(card_id) in packs]

    def _groups(self, packs: Container[str], kind: type[Card]) -> list[str]:
        """Returns the regions or Hostile decks of these cards. "" comes first, and stands for the cards with none."""
        return [group for group in ("", *self.pack.groups(kind)) if self._in(packs, kind, group)]

    def _fitting(self, packs: Container[str], kind: type[Card], region: str) -> list[str]:
        return [*(self._in(packs, kind, region) if region else ()), *self._in(packs, kind, "")]

    def _action_choices(self) -> list[str]:
        """Returns the Action decks that could stand in if the Mission's region has none. The first is the default."""
        own, spare = (self._groups(packs, ActionCard) for packs in (self.packs, self.spare))
        if self.region in (own or spare) or own == [""]:
            return []
        return [region or COMMON for region in dict.fromkeys((*own, *spare))]

    def _action_region(self, text: str) -> str:
        regions = [*self.pack.groups(ActionCard), *([COMMON] if self.pack.ids(ActionCard, "") else [])]
        if found := matching(text, regions, whole=True):
            return found[0]
        raise unknown("Action deck", text, regions)

    def _action_source(self) -> tuple[Container[str], str]:
        """The packs and the region that the Action deck comes from."""
        region = "" if self.actions == COMMON and COMMON not in self.pack.groups(ActionCard) else self.actions
        if not self.is_chosen and self._groups(self.packs, ActionCard) == [""]:
            return self.packs, region
        origins = map(self.pack.origin, self.pack.ids(ActionCard, region))
        sources = (self.packs, self.spare, *map(self.pack.family, dict.fromkeys(origins)))
        return next((packs for packs in sources if self._in(packs, ActionCard, region)), self.packs), region

    def lacking(self) -> str:
        return f"{f'The region {self.region!r}' if self.region else 'This Mission'} has no Action deck."

    def warnings(self) -> list[str]:
        """Says which Action deck was taken, if the player did not choose it."""
        if self.is_chosen or not self.action_choices:
            return []
        others = ", ".join(self.action_choices[1:])
        further = f" --actions chooses another: {others}." if others else ""
        return [f"{self.lacking()} The {self.actions} deck is used.{further}"]

    def pack_names(self, ids: Iterable[str]) -> tuple[str, ...]:
        """The pool's own packs, and any other that defines or changes one of these cards."""
        pack, used = self.pack, set(self.packs)
        for card_id in ids:
            used |= {pack.origin(card_id), pack.editor(card_id)}
        return tuple(name for name in pack.names if name in used)

    def loaded(self, kind: type[Card]) -> list[str]:
        """The pool's own cards, and those that could be lent to it."""
        return self._in(self.packs | self.spare, kind)

    def ids(self, kind: type[Card], region: str | None = None) -> list[str]:
        """With a region, returns its cards and those of no region. If there are none, another region's are used."""
        if region is None:
            return self._in(self.packs, kind) or self._in(self.spare, kind)
        if kind is not ActionCard and (own := self._fitting(self.packs, kind, region)):
            return own
        sources = [self._action_source()]
        for packs in (self.packs, self.spare):
            sources += [(packs, each) for each in (region, *self._groups(packs, kind))]
        return next(filter(None, (self._fitting(packs, kind, each) for packs, each in sources)), [])

    def all(self, kind: type[CardT], region: str | None = None) -> list[CardT]:
        return [self.pack.get(kind, card_id) for card_id in self.ids(kind, region)]

    def events(self, region: str) -> list[str]:
        """Returns the region's Events. None are borrowed, because with no Event deck marks do nothing (EVT-1)."""
        ids = self._in(self.packs, EventCard)
        return [card_id for card_id in ids if self.pack.get(EventCard, card_id).region in (region, "")]

    def decks(self, region: str | None = None, against: str | None = None) -> list[str]:
        """Returns the region's Hostile decks, or else those of no region. It avoids the nation `against` if it can."""
        own, spare = (list(filter(None, self._groups(packs, HostileCard))) for packs in (self.packs, self.spare))
        decks = own or spare
        if region is None or len(decks) < 2:
            return decks
        cards = {deck: self.hostiles(deck) for deck in decks}
        regions = {deck: {card.region for card in cards[deck]} - {""} for deck in decks}
        decks = (
            [deck for deck in decks if region in regions[deck]]
            or [deck for deck in decks if not regions[deck]]
            or decks
        )
        return [deck for deck in decks if against is None or against not in map(nation_of, cards[deck])] or decks

    def hostiles(self, deck: str) -> list[HostileCard]:
        ids = self._in(self.packs, HostileCard, deck) or self._in(self.spare, HostileCard, deck)
        return [self.pack.get(HostileCard, card_id) for card_id in ids or self.pack.ids(HostileCard, deck)]

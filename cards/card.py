"""The fields that every card has, and those of a card that a Soldier can play or use."""

from functools import cached_property
from typing import Annotated, Literal

from msgspec.structs import replace

from cards import effects as fx
from cards.effects import Add, Aimed, Effect, Ignore, Modifier, Trigger, bonus_of, has_brackets, walk
from cards.names import slug
from cards.notation import PAIR, Count, Positive
from cards.terms import FREE, MARKS, STEPS_OF_PLAY, Bonus, Condition, Cost, Printed, Timing, is_of_the_table, parts_of

Who = Literal["you", "here", "any", "other", "other-here"]
Whom = Who | Annotated[tuple[Who, ...], PAIR]

RAISED_AT = {
    **dict.fromkeys(("attack", "cover-roll", "cover"), "after-roll"),  # When they are not for the Soldier's own attack.
    **dict.fromkeys(("movement", "entrance"), "entrance"),
}
# The rules read these only in a game in which some card `varies`, so that other games pay nothing for them.
RARE_STATS = frozenset(
    ("moves", "reload-cost", "attack-cost", "xp", "environ-rolls", "no-cover", "no-suppress", "suppress-kills")
) | {"incoming", "move-cost", "place-cost", "hostile-multiple", "environ-wounds"}


class Ability(Printed, frozen=True):
    """One of several things that a card in play offers, each with its own moment and price (CRD-12)."""

    name: str = ""
    timing: Timing = "turn"
    pay: Cost = FREE
    who: Whom = "you"
    when: Condition | None = None
    effects: tuple[Effect, ...] = ()
    manual: tuple[str, ...] = ()
    uses: Positive | None = None
    repeats: bool = False
    per_location: Positive | None = None
    each: bool = False  # On a card that no Soldier holds, each Soldier has its `uses`, or its use a turn.
    reach: Literal["near", "anywhere"] | None = (
        None  # Soldiers outside its Location, or who do not hold it, can use it.
    )


class Discount(Printed, frozen=True):
    """What the card's holder saves on other cards (TEM-2)."""

    on: tuple[str, ...]  # Ids, traits or kinds of card.
    amount: Count


class Card(Printed, frozen=True, kw_only=True, dict=True, tag_field="type"):
    id: str
    name: str
    flavour: str = ""
    traits: tuple[str, ...] = ()
    always: tuple[Modifier, ...] = ()  # In force while the card is in play.
    effects: tuple[Effect, ...] = ()  # Resolved when it is played, used, placed, activated or arrives.
    manual: tuple[str, ...] = ()  # Text that the engine cannot run, shown for the player to apply.
    unknown: tuple[str, ...] = ()  # Fields of a real card that the player has not been asked for yet.
    triggers: tuple[Trigger, ...] = ()
    abilities: tuple[Ability, ...] = ()
    recall: tuple[Timing, ...] = ()  # The moments at which its manual text is shown again.
    keywords: tuple[str, ...] = ()  # A printed keyword does nothing until a pack teaches it (KEY-7).
    numbers: tuple[str, ...] = ()  # These are the numbers printed on its copies.
    nation: str = ""
    year: str = ""
    any_nation: bool = False  # It lifts TEM-1 for its holder's team.
    discounts: tuple[Discount, ...] = ()

    @cached_property
    def bonuses(self) -> tuple[Bonus, ...]:
        """The standing bonuses for the card's own Soldier, Hostile or space."""
        own = (modifier for modifier in self.always if fx.sharing_of(modifier) == "holder")
        return tuple(bonus_of(self.name, modifier) for modifier in own)

    @cached_property
    def shared_bonuses(self) -> tuple[tuple[str, Bonus], ...]:
        """The standing bonuses that other pieces get too, each with its `whom`."""
        shared = ((fx.sharing_of(modifier), modifier) for modifier in self.always)
        return tuple((whom, bonus_of(self.name, modifier)) for whom, modifier in shared if whom != "holder")

    @cached_property
    def varies(self) -> bool:
        """Whether it has a bonus that the quick way of counting bonuses leaves out."""
        return not self.condition_parts.isdisjoint(MARKS) or any(
            fx.sharing_of(each) != "holder"
            or getattr(each, "per", None)
            or is_of_the_table(getattr(each, "when", None))
            or bonus_of("", each).stat in RARE_STATS
            for each in self.every_modifier
        )

    @cached_property
    def condition_parts(self) -> frozenset[str]:
        """The names of all that its conditions test."""
        conditional = (self, *self.triggers, *self.abilities, *self.every_modifier, *self.every_effect)
        return frozenset(part for each in conditional for part in parts_of(getattr(each, "when", None)))

    @cached_property
    def every_modifier(self) -> tuple[Modifier, ...]:
        parts = (*self.always, *getattr(self, "deployed", ()), *self.every_effect)
        return tuple(each for each in parts if isinstance(each, Modifier))

    @cached_property
    def moments(self) -> frozenset[str]:
        """The moments that must be announced in a game with this card."""
        moments: set[str] = {trigger.at for trigger in self.all_triggers}
        for effect in self.every_effect:
            if isinstance(effect, fx.Later):
                moments.add(effect.at)
            elif isinstance(effect, fx.Find):  # Gear that is found may wait for a Soldier to enter.
                moments.add("entered")
            elif isinstance(effect, fx.ForLocations):
                moments.add("placed")
        timings = {at for each in (self, *self.powers) for at in each.timings}
        return frozenset(moments | {at for at in timings if at == "rolled" or at not in STEPS_OF_PLAY})

    @property
    def further_effects(self) -> tuple[Effect, ...]:
        """The effects in fields that only some kinds of card have."""
        return ()

    @cached_property
    def trait_set(self) -> frozenset[str]:
        return trait_set(self.traits)

    @cached_property
    def called(self) -> frozenset[str]:
        """Every word by which another card can name it: its id, its name, its kind and its traits."""
        kind = str(self.__struct_config__.tag)
        group = {"weapon": "gear", "equipment": "gear", "soldier": getattr(self, "kind", kind)}.get(kind, kind)
        return self.trait_set | {self.id, self.name.lower(), kind, group}

    @cached_property
    def refers_to_itself(self) -> bool:
        """Whether, as an Event in play, it has an effect that discards it or ends with it."""
        effects = self.every_effect
        return any(isinstance(each, fx.DiscardEvent) or getattr(each, "lasts", None) == "card" for each in effects)

    @cached_property
    def timings(self) -> frozenset[str]:
        """The timings at which a Soldier can play or use it."""
        return frozenset()

    @cached_property
    def all_triggers(self) -> tuple[Trigger, ...]:
        reminders = tuple(fx.Remind(words) for words in self.manual)
        return (*self.triggers, *(Trigger(at, reminders) for at in self.recall if reminders))

    @cached_property
    def powers(self) -> tuple["AbilityCard", ...]:
        """Its abilities, each as a card that can be used."""
        powers: dict[str, AbilityCard] = {}
        for number, ability in enumerate(self.abilities, 1):
            fields = {name: getattr(ability, name) for name in ability.__struct_fields__}
            fields["name"] = f"{self.name}: {ability.name}" if ability.name else self.name
            power_id = f"{self.id}-{slug(ability.name) or number}"
            if not ability.name and len(self.abilities) == 1 and not (self.effects or self.manual):
                power_id = self.id
            elif power_id in powers:
                power_id = f"{power_id}-{number}"
            powers[power_id] = AbilityCard(id=power_id, owner=self.id, **fields)
        return tuple(powers.values())

    @cached_property
    def every_effect(self) -> tuple[Effect, ...]:
        """All the card's effects, including those in triggers, abilities and other effects."""
        parts: tuple[Trigger | Ability, ...] = (*self.triggers, *self.abilities)
        return tuple(walk((*self.effects, *(each for part in parts for each in part.effects), *self.further_effects)))


def trait_set(traits: tuple[str, ...]) -> frozenset[str]:
    """Traits in lower case. Thrown weapons count as Ranged (CRD-5)."""
    found = frozenset(trait.lower() for trait in traits)
    return found | {"ranged"} if "thrown" in found else found


class Playable(Card, frozen=True, kw_only=True):
    """A card that a Soldier chooses to play or use."""

    timing: Timing = "turn"
    pay: Cost = FREE
    who: Whom = "you"
    when: Condition | None = None
    uses: Positive | None = None  # Each copy works this many times in a mission.
    repeats: bool = False  # It works more than once a turn.
    per_location: Positive | None = None  # Uses on one Location.

    @property
    def printed_on(self) -> str:
        """The id of the card that a Soldier holds."""
        return self.id

    @property
    def own_weapon(self) -> str:
        """The id of the only weapon that its bonuses to attacks serve, if it is one."""
        return ""

    @cached_property
    def timings(self) -> frozenset[str]:
        # A screened card could never be declared against, so such a card is played just before (CRD-8).
        unscreens = any(isinstance(effect, Ignore) and effect.what == "screening" for effect in self.effects)
        return frozenset(("attack", "turn") if unscreens and self.timing == "attack" else (self.timing,))

    @cached_property
    def raises(self) -> dict[str, list[Bonus]]:
        """The extra bonuses from upgrading its standing bonuses, by the timing of the upgrade (CRD-2)."""
        found: dict[str, list[Bonus]] = {}
        for add in self.always:
            if isinstance(add, Add) and isinstance(add.amount, tuple):
                more = Bonus(f"{self.name} upgraded", add.to, add.amount[1] - add.amount[0], add.when, add.side)
                timing = "attack" if more.is_for_attack else RAISED_AT.get(add.to, "turn")
                if more.is_for_attack:
                    more = replace(more, weapon=self.own_weapon)
                found.setdefault(timing, []).append(more)
        return found

    @cached_property
    def upgradable(self) -> bool:
        return isinstance(self.who, tuple) or any(map(has_brackets, walk(self.effects)))

    @cached_property
    def aimed(self) -> tuple[Aimed, ...]:
        return tuple(effect for effect in walk(self.effects, (fx.ForHostiles,)) if isinstance(effect, Aimed))

    @cached_property
    def lowers(self) -> tuple[fx.LowerEntrance, ...]:
        """Its effects on a Location that the player names."""
        return tuple(each for each in walk(self.effects) if isinstance(each, fx.LowerEntrance) and each.where != "here")

    @cached_property
    def aim(self) -> Literal["foe", "space", "redirect", "soldier"]:
        """What the player names on playing it."""
        kinds = {type(effect) for effect in walk(self.effects)}
        if self.aimed:
            return "foe"
        if self.lowers:
            return "space"
        return "redirect" if fx.Redirect in kinds else "soldier"

    @cached_property
    def may_do_nothing(self) -> bool:
        """Whether its effects can find nothing to work on, so that it must be refused (CRD-13)."""
        idling = (
            fx.ForSoldiers,
            fx.ForHostiles,
            fx.OnHostile,
            fx.Transfer,
            fx.ReloadWeapon,
            fx.ChooseOne,
            fx.Exchange,
            fx.Check,
            fx.ForLocations,
            fx.GainSkill,
            fx.Look,
        )
        return any(
            isinstance(effect, idling)
            or getattr(effect, "now", False)
            or getattr(effect, "at_most", None) is not None
            or (isinstance(effect, fx.FetchLocation) and (effect.card or effect.trait))
            for effect in self.effects
        )

    def serves(self, upgraded: bool) -> Who:
        return self.who if isinstance(self.who, str) else self.who[upgraded]


class AbilityCard(Playable, frozen=True, kw_only=True, tag="ability"):
    """An ability as a card of its own, so that it is listed, priced and used as any other is."""

    owner: str
    each: bool = False
    reach: Literal["near", "anywhere"] | None = None

    @property
    def printed_on(self) -> str:
        return self.owner

    @cached_property
    def may_do_nothing(self) -> bool:
        """An ability is always available, so without this check it would fill the menu with uses that do nothing."""
        return True

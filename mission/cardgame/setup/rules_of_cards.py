"""The rules that a card uses, read off its kind, its fields and its effects."""

from collections.abc import Iterator

from cards import effects as fx
from cards import kinds as k
from cards.terms import BaseEffect


def _table(text: str) -> dict[str, list[str]]:
    """Reads entries such as "heal prevent: WND-1", which semicolons part."""
    entries = (each.split(":") for each in text.split(";"))
    return {key: rules.split() for keys, rules in entries for key in keys.split()}


BY_KIND = _table("""
    mission: SET-1 SET-2 END-3; objective: OBJ-2 OBJ-3; location: LOC-1 LOC-2 LOC-5; hostile: HOS-4 HOS-5;
    action: CRD-1; soldier: SET-3; weapon: ATK-2 ATK-3 ATK-4; equipment: SET-4; skill: SET-4; event: EVT-1 EVT-2;
    situation: TEM-4; side: SID-1 SID-2
""")
# A field counts if the card gives it a value.
BY_FIELD = _table("""
    retain: CRD-4; manual: CRD-6; triggers: CRD-11; abilities uses: CRD-12; keywords: KEY-7; marker: SET-6;
    needs needs_all team_needs needs_cost needs_hth prices discounts: TEM-2; any_nation: TEM-1; hardy: ENV-2;
    tests: ENV-3; environ: ENV-1; ammo expended: ATK-7; melee hth: HTH-2; fuel shot_cost: TEM-3;
    deployed mounts spray bolt_action: KEY-4; indirect: LOC-7; screened_by screens: ATK-9; place: HOS-2; aims: KEY-3;
    commander immobile_after: KEY-1; fearless inspire close_cover size leaves immobile ambush: HOS-10;
    evade maintain: KEY-2; event: EVT-2; pins sheltered bars: LOC-10; reinforce always_reinforces: HOS-3;
    protect deadline: END-5; raid: ESC-9; on_site: OBJ-14; quarry: OBJ-15; also declared: KEY-6; by_health: WND-3;
    sweeps: HOS-14; obstacle reward: LOC-12; tasks clear at_turn_end: OBJ-18; capture more_quarry: OBJ-19;
    reinforce_in: HOS-3; deliver escort: OBJ-20; team_size extra_spaces objective_spaces least_soldiers: TEM-6
""")
BY_EFFECT = _table("""
    attack: ATK-2 ATK-3; hits suppress: ATK-5; fix-roll: ATK-2; spray: KEY-4; grant: TRN-9; lower-entrance: LOC-5;
    redirect retarget: HOS-1; cancel spare hostile-attack: HOS-4; heal prevent wound down transfer: WND-1;
    remove-suppress take-suppress: TRN-4; gain-ammo reload: ATK-7; gain-xp lose-xp pay-or: CRD-3; counter: ENV-2;
    fetch-location find: KEY-5; stop-reinforcements: HOS-3; timer alter: LOC-9; environ: ENV-1; test: ENV-3;
    event: EVT-1; draw-hostiles: EVT-3; hazard: EVT-4; hold later: CRD-14; choose: CRD-13; remind: CRD-6;
    ban: CRD-16; reroll: CRD-17; look: CRD-18; locations: LOC-11; discard-event breach: LOC-12; present: HOS-12;
    task: OBJ-18; survive: WND-4; suppress-kills: ATK-10; move-hostile: HOS-7; lose-action lose-gear: CST-3;
    skill: CRD-14
""")
# What an effect adds to or ignores, the rules of a place, and the goals of an Objective.
BY_WORD = _table("""
    attack dice: ATK-2; cover-roll: ATK-2 ATK-3; cover: HOS-5; movement entrance: LOC-5; penalties: LOC-6;
    actions: TRN-3; hand-size: TRN-5; healing: WND-1; loadout: SET-4; engage: HTH-1; retain: CRD-4; support: CST-1;
    hostile-value: LOC-9; reinforcements: HOS-3; environ: ENV-1; pick shadow hack: ENV-3; screening: ATK-9 CRD-8;
    reload: ATK-7; bolt-action: KEY-4; obstructed elevated isolated: LOC-7; collateral-damage: LOC-8;
    eliminate: OBJ-5 OBJ-6; destroy: OBJ-8 OBJ-10; keep-clear: OBJ-13; escape: ESC-1 ESC-4; morale: RTE-1;
    take-and-hold: RTE-2; cleanse: RTE-3; capture: RTE-4; rescue: RTE-5; bunker: RTE-6;
    hardpoint: RTE-7; assault: RTE-8; slayer: RTE-9; booby-traps: RTE-10; fog: RTE-11;
    moves: LOC-4; reload-number reload-cost attack-cost xp suppress: ATK-10; environ-rolls: ENV-1;
    environ-wounds: ENV-4
""")


def rules_of(card: k.Card) -> list[str]:
    return list(dict.fromkeys([*_of_text(card), *_of_fields(card), *BY_KIND[_tag(card)]]))


def _tag(each: k.Card | BaseEffect) -> str:
    return str(each.__struct_config__.tag)


def _of_text(card: k.Card) -> Iterator[str]:
    effects = (*card.always, *card.every_effect)
    words = [card.kind, *card.also] if isinstance(card, k.ObjectiveCard) else []
    words += card.rules if isinstance(card, k.PlaceCard) else ()
    words += [each.to for each in effects if isinstance(each, fx.Add)]
    words += [each.what for each in effects if isinstance(each, fx.Ignore)]
    yield from (rule for word in words for rule in BY_WORD.get(word, ()))
    yield from (rule for each in effects for rule in BY_EFFECT.get(_tag(each), ()))
    if effects:
        yield "LOC-9" if isinstance(card, k.PlaceCard) else "CRD-5"


def _of_fields(card: k.Card) -> Iterator[str]:
    for name, rules in BY_FIELD.items():
        if getattr(card, name, None) not in (None, 0, (), {}, "", "here", "cup"):
            yield from rules
    if isinstance(card, k.HostileCard):
        yield from ["LOC-6"] * bool(card.entrance)
        yield from ["HOS-13"] * bool(card.shared_bonuses)
        bands = (band for column in card.attack for band in column.bands)
        yield from ["HOS-6"] * any(band.kill or band.all or band.again for band in bands)
    if isinstance(card, k.Playable):
        pay = card.pay
        yield from ["CRD-2"] * bool(card.upgradable or card.raises)
        yield from ["CRD-3"] * bool(pay.xp) + ["CST-1"] * bool(pay.support)
        yield from ["CST-2"] * bool(pay.ammo or pay.counters or pay.expend or pay.time)
        yield from ["CRD-9"] * bool(card.effects and isinstance(card, k.Bought))

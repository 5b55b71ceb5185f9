"""Reads the clauses that say what a card does. Their subject has already been replaced with `you`."""

import re

from msgspec.structs import replace

from cards import effects as fx
from cards.checks.field_types import MAX_ITEMS
from cards.importer.grammar.conditions import CLASS, HOSTILES, LOCATIONS, VALUES, any_of, traits_in
from cards.importer.grammar.parts import Clauses, VerbClause, for_soldiers, within
from cards.importer.grammar.route_verbs import ENVIRON, read_route_verb
from cards.importer.grammar.subjects import KIND, KINDS
from cards.importer.grammar.words import (
    AMOUNT,
    BOUGHT,
    HERE,
    MORE,
    NOT_OF_A_NAME,
    SPAN,
    Fields,
    N,
    Named,
    amount,
    fits,
    is_card_name,
    pattern,
    span,
)
from cards.terms import Condition

FOE = (
    rf"(?:an?|1|any|any 1) hostile(?: with (?:a )?value (?:of )?(?P<values>{VALUES}))?"
    rf"(?: (?:at|within) (?:a )?range (?:of )?\(?(?P<range>{SPAN})\)?| (?P<here>{HERE}))?"
)
SOME_FOES = (
    rf"(?P<foes>(?:a random|each|every|all(?: of)?(?: the)?|the same|that|this|the|it$|it(?= )"
    rf"|(?:any )?(?P<count>{N}) of (?:the|those)|any(?: 1)?|an?|1) ?"
    rf"(?:(?P<trait>{HOSTILES}) ?)?(?:hostiles?)?(?P<reticles> reticles?)?"
    rf"(?: with (?:a )?values? (?:of )?(?P<valued>{VALUES}))?"
    rf"(?: in play)?(?: {HERE}| targeting you)?)(?P<able> (?:that|which|if it) is in range(?: to attack)?)?"
)
FREE = (
    r"(?P<free> (?:without (?:spending|paying|using) (?:an |any |1 )?actions?|for free|for (?:no|0) actions?"
    r"|at no (?:action )?cost))"
)
GRANTED = r"(?P<action>move|attack|reload|discard and draw)s?(?: actions?)?"
ATTACK = r"(?:the|that|this|an?|1|its) (?:hostile(?:'s)? )?attack(?: (?:on|against) you)?"
WAY = r"(?P<direction>forward|back)"
SPACES = rf"(?:by )?{AMOUNT}(?: spaces?| turns?)?"
TO_HAND = r"(?:,? (?:and (?:put|place|add) (?:it|them) )?(?:into|in|to) your hand)?"
ON_YOU = r"(?: (?:on|from|for|to) you)?"
HITS = rf"(?:inflict|deal|score|place)s? {AMOUNT}{MORE}(?: 2nd| second)? (?:hit|kill|ekia)s?(?: counters?)?"
SUPPRESSES = rf"(?:inflict|place|add)s? {AMOUNT}{MORE} suppress"
LOWER = r"(?:reduce|lower)s?"
A_PLACE = rf"(?:an?|any|1) (?P<near>adjacent )?(?:(?P<place>{LOCATIONS}) )?location"
OTHER = rf"(?:another|a different|an?) (?:(?P<kind>{KINDS}) )??soldier"
HARDY = r"hardy \(?(?P<hardy>[a-z]+)\)?(?: counters?)?"
FINDS = r"(?:find:?|gains?|(?:purchase and )?distribute|purchase)(?: a total of)?"
TO_SOLDIERS = rf"(?: (?:to|among) (?:any |the )?soldiers {HERE})?"

# Each pattern gives an effect, and its named groups replace the effect's fields.
VERBS: tuple[tuple[str, fx.Effect | VerbClause], ...] = (
    (rf"(?:perform|make|take|gain)s? {AMOUNT} free {GRANTED}", fx.Grant(action="move")),
    (
        rf"(?:perform|make|take|gain)s? (?!\+\S+ (?:move|attack)$){AMOUNT}{MORE} {GRANTED}{FREE}?",
        VerbClause(fx.Grant(action="move"), if_free=True),
    ),
    (rf"{GRANTED}(?: (?:a|your|1) weapon)?{FREE}", fx.Grant(action="move")),
    (r"(?:move|attack|reload)(?P<itself>)", VerbClause(fx.Grant(action="move"), if_free=True)),
    (r"discard and draw(?: your hands?)? to full", fx.Grant(action="redraw", now=True)),
    (r"discard and draw all hands(?: to full)?", for_soldiers(VerbClause(fx.Grant(action="redraw", now=True)))),
    (r"reloads? all weapons", for_soldiers(VerbClause(fx.ReloadWeapon(all=True)))),
    (rf"reloads? all weapons {HERE}", for_soldiers(VerbClause(fx.ReloadWeapon(all=True)), where="here")),
    (r"reloads? all (?:of )?your weapons", fx.ReloadWeapon(all=True)),
    (r"reloads? (?:a|1|your|1 of your) weapons?", fx.ReloadWeapon()),
    (rf"reload (?:any|any 1|a|1) weapon {HERE}", for_soldiers(VerbClause(fx.ReloadWeapon()), pick="one", where="here")),
    (rf"{LOWER} {A_PLACE}'s entrance cost by {AMOUNT}", fx.LowerEntrance(amount=1)),
    (rf"{LOWER} your location's entrance cost by {AMOUNT}", fx.LowerEntrance(amount=1, where="here")),
    (rf"{LOWER} the entrance cost of your location by {AMOUNT}", fx.LowerEntrance(amount=1, where="here")),
    (rf"{LOWER} the entrance cost of {A_PLACE} by {AMOUNT}", fx.LowerEntrance(amount=1)),
    (rf"subtract {AMOUNT} from {A_PLACE}'s entrance cost", fx.LowerEntrance(amount=1)),
    (rf"attack {FOE} and {HITS}", fx.InflictHits()),
    (rf"attack {FOE} and {SUPPRESSES}", fx.InflictSuppress()),
    (rf"(?:attack|target) {FOE}", fx.Strike(hit=0)),
    (rf"attack {SOME_FOES}", fx.Strike(hit=0)),
    (rf"{HITS} (?:on|to|against) {FOE}", fx.InflictHits()),
    (rf"{HITS} (?:on|to|against) {SOME_FOES}", fx.InflictHits()),
    (rf"{SUPPRESSES} (?:on|to|against) {FOE}", fx.InflictSuppress()),
    (rf"{SUPPRESSES} (?:on|to|against) {SOME_FOES}", fx.InflictSuppress()),
    (rf"perform an attack (?:for|with) {SOME_FOES}", fx.HostileAttack()),
    (rf"{SOME_FOES} (?:immediately attacks?|attacks? immediately)", fx.HostileAttack()),
    (rf"suffer an attack from {SOME_FOES}", fx.HostileAttack()),
    (r"discard (?:(?:the|that|this) hostile|it)", fx.DiscardHostile()),
    (rf"discard:? {SOME_FOES}", fx.DiscardHostile()),
    (rf"redraw {SOME_FOES}", fx.DiscardHostile(redraw=True)),
    (
        r"discard (?:(?:the|that) hostile|it),? and draw (?:another|a new|a replacement)(?: 1| hostile)?",
        fx.DiscardHostile(redraw=True),
    ),
    (r"discard this event", fx.DiscardEvent()),
    (r"cancel (?:the|its|that) move", fx.Hold("move")),
    (
        rf"move {SOME_FOES} 1 (?:location|space) (?:closer to|towards?) the (?P<way>objective|mission)(?: card)?",
        fx.MoveHostile(),
    ),
    (r"reroll (?:the|your|that) (?P<die>attack|cover) (?:rolls?|die|dice)", fx.Reroll()),
    (r"reroll (?:the|your|that|an) attack", fx.Reroll()),
    (rf"(?:survive|stay in play|remain in play) (?:with|on|at) {AMOUNT} health(?: instead)?", fx.Survive()),
    (rf"(?:enter(?: into)?|engage(?: in)?) hth(?: with (?:an?|1) hostile)?{FREE}", fx.Grant("engage")),
    (rf"(?:spend {AMOUNT} actions? [a-z]+ing the(?: (?!{NOT_OF_A_NAME})[a-z]+){{1,2}})", fx.LoseAction()),
    (rf"discards? {AMOUNT} (?:lo|loadout) of gear", fx.LoseGear()),
    (r"(?:inflict an? kill on|kill) you|(?:is|are) killed|suffers? an? kill", fx.Down()),
    (rf"{SOME_FOES} (?:does|do|can) ?not (?P<held>move or attack|attack or move|move|attack)", fx.Hold()),
    (rf"remove {AMOUNT} (?:ekia|kill)s?(?: counters?)? from (?:this card|it)", fx.Regain()),
    (rf"(?:cancel|negate|ignore) {ATTACK}|{ATTACK} (?:misses|has no effect|is cancell?ed)", fx.Cancel()),
    (rf"suffer no effects?(?: from {ATTACK})?", fx.Spare()),
    (
        r"(?:cancel|ignore|disregard|discard) (?:the effects? of )?(?:the|that) event",
        VerbClause(fx.Cancel(), of_event=True),
    ),
    (
        rf"(?:redirect|switch|move|transfer) {ATTACK} (?:to|onto|on) "
        rf"(?:another|a different) soldier(?P<redirected> {HERE})?",
        fx.Redirect(),
    ),
    (rf"apply the effects to another soldier(?P<redirected> {HERE})", fx.Redirect()),
    (rf"(?:instead, )?(?:inflict|move|transfer) the wounds (?:on|to) {OTHER} {HERE}(?: instead)?", fx.Transfer()),
    (r"hostiles cannot (?:attack|fire) into your location(?: from outside(?: it)?)?", fx.Shield()),
    (rf"hostiles cannot (?:attack|target) soldiers {HERE} from outside(?: it)?", fx.Shield()),
    (r"hostiles outside (?:of )?your location cannot attack (?:into it|(?:soldiers )?in it)", fx.Shield()),
    (
        rf"soldiers {HERE} cannot be (?:targeted|attacked) (?:by hostiles|from) "
        rf"(?:not {HERE}|outside(?: it| (?:of )?(?:your|this|the) location)?)",
        fx.Shield(),
    ),
    (rf"heals? (?:you (?:of |for |by )?)?{AMOUNT}(?: wounds?| health)?{ON_YOU}", fx.Heal()),
    (rf"(?:remove|prevent|cancel)s? {AMOUNT} (?:of (?:the|your) )?wounds?{ON_YOU}", fx.Heal()),
    (rf"reduce (?:the|your) (?:number of )?wounds(?: (?:that )?you (?:suffer|take))? by {AMOUNT}", fx.Heal()),
    (rf"(?:suffer|take)s? {AMOUNT} (?:fewer|less) wounds?", fx.Prevent()),
    (rf"heals? all(?: (?:of )?your)?(?: wounds)?{ON_YOU}", fx.Heal(amount=99)),
    (rf"(?:regain|recover)s? {AMOUNT} health", fx.Heal()),
    (
        rf"remove (?:up to )?a total of (?P<times>{N}) suppress from any soldiers",
        for_soldiers(VerbClause(fx.RemoveSuppress()), pick="one"),
    ),
    (rf"(?:remove|discard)s? (?:up to )?{AMOUNT} (?:of your )?suppress{ON_YOU}", fx.RemoveSuppress()),
    (rf"(?:remove|discard)s? all (?:(?:of )?your )?suppress{ON_YOU}", fx.RemoveSuppress(amount=99)),
    (rf"(?:suffer|take|gain)s? {AMOUNT} suppress", fx.TakeSuppress()),
    (rf"{SUPPRESSES} on you", fx.TakeSuppress()),
    (rf"(?:suffer|take|gain)s? {AMOUNT} wounds?", fx.Wound()),
    (rf"inflict {AMOUNT} wounds? on you", fx.Wound()),
    (r"down you|(?:is|are) downed", fx.Down()),
    (
        rf"(?:gain|add)s? {AMOUNT} ammo(?: counters?)?(?: (?:for|to) (?:a|your|1 of your) (?:non-expended )?weapons?"
        rf"(?: that has (?P<left>0(?: or 1|-\d)?|no|{N} or (?:fewer|less)) ammo(?: counters?)?"
        rf"(?: remaining| left)?)?)?",
        fx.GainAmmo(),
    ),
    (rf"(?:gain|earn|get)s? {AMOUNT}{MORE} xp", fx.GainXp()),
    (rf"loses? {AMOUNT} xp", fx.LoseXp()),
    (rf"(?:gain|get)s? (?:{AMOUNT} )?{HARDY}", fx.GainCounter(name="")),
    (rf"(?:place|gain)s? (?:an?|1) foxhole(?: counter)?{ON_YOU}", fx.GainCounter(name="Foxhole", fixed=True)),
    (rf"draws? {AMOUNT} cards? from the location deck{TO_HAND}", VerbClause(fx.FetchLocation(), from_deck=True)),
    (rf"(?:move|take) the top card (?:from|of) the location deck{TO_HAND}", fx.FetchLocation()),
    (
        rf"(?:draws?|recon:?|search (?:the|your) (?:action )?deck for) {AMOUNT} locations?(?: cards?)?{TO_HAND}",
        fx.FetchLocation(),
    ),
    (rf"recon:? {AMOUNT}", fx.FetchLocation()),
    (
        rf"(?:look through|search) the location deck (?:for|and (?:move|take|put)) (?:any )?{AMOUNT} locations?"
        rf"(?: cards?)?{TO_HAND}",
        fx.FetchLocation(search=True),
    ),
    (
        rf"draws? {AMOUNT}{MORE} (?:action |cx )?cards?"
        rf"(?: from the action deck)?{TO_HAND}",
        fx.Draw(),
    ),
    (rf"discards? {AMOUNT} (?:action )?cards?(?: from your hand)?", fx.DiscardCards()),
    (rf"draws? {AMOUNT}{MORE} events?(?: cards?)?", fx.DrawEvent()),
    (rf"draws?(?: and place)? {AMOUNT}{MORE} hostiles?(?: for this location| {HERE})?", fx.DrawHostiles()),
    (
        r"(?:all )?(?:player )?soldiers (?:can|may) (?:freely )?(?:exchange|swap|trade) (?:action )?cards",
        fx.Exchange(),
    ),
    (
        r"(?:do not draw (?:for |any )?|no |skip (?:the )?|stop |cancel (?:all )?)"
        r"(?:hostile )?reinforce(?: step| draws?)?",
        fx.StopReinforcements(),
    ),
    (
        r"treat (?P<quiet>your|this|that|the next) location as (?:having (?:a )?)?(?:none|no) reinforce(?: value)?",
        fx.StopReinforcements(),
    ),
    (rf"move timer {SPACES} {WAY}", fx.MoveTimer(direction="forward")),
    (rf"move timer {WAY} {SPACES}", fx.MoveTimer(direction="forward")),
    (rf"retreat timer {SPACES}", fx.MoveTimer(direction="backward")),
    (rf"advance timer {SPACES}(?: forward)?", fx.MoveTimer(direction="forward")),
    (rf"(?:rolls? (?:for )?)?{ENVIRON}", fx.RollEnviron(kind="", roll=1)),
    (
        rf"{FINDS} (?P<points>{N}(?:\[{N}\])?) rp (?:worth )?of (?:gear|(?P<class>{CLASS})){TO_SOLDIERS}",
        fx.Find(),
    ),
)


def effect_fields(found: re.Match[str]) -> Fields:
    """Returns the fields that a pattern's named groups add to its effect."""
    groups = {name: text for name, text in found.groupdict().items() if text is not None}
    fields: Fields = {}
    for name, text in groups.items():
        match name:
            case "n":
                fields["amount"] = amount(text)
            case "action":
                fields["action"] = "redraw" if text.startswith("discard") else text
            case "itself":
                fields["action"] = found[0]
            case "direction":
                fields["direction"] = "forward" if text == "forward" else "backward"
            case "range" | "values":
                fields[name] = span(text)
            case "here":
                fields["range"] = 0
            case "near":
                fields["where"] = "near"
            case "place":
                fields["location"] = any_of(text)
            case "redirected":
                fields["here"] = True
            case "kind":
                fields["kinds"] = tuple(pattern(KIND).findall(text))
            case "way":
                fields["way"] = text
            case "die":
                fields["roll"] = text
            case "held":
                fields["what"] = "both" if " or " in text else text
            case "left":
                fields["at_most"] = max(map(int, pattern(r"\d+").findall(text)), default=0)
            case "hardy":
                fields["name"] = f"Hardy ({text.title()})"
            case "quiet":
                fields["where"] = "next" if "next" in text else "this"
            case "climate" | "bare":
                fields["kind"] = text.title()
            case "roll" | "points":
                fields[name] = amount(text)
            case "class":
                (fields["trait"],) = traits_in(text)
    return fields


def _foes(groups: dict[str, str | None]) -> fx.ForHostiles | None:
    """Reads which Hostiles an effect applies to, when the player does not choose one."""
    words = groups["foes"] or ""
    if not fits(r"it|.*hostiles?\b.*", words) and not groups["trait"]:
        return None
    picks = {r"a random\b.*": "random", r"(?:each|every|all)\b.*": "each", r"(?:any|an?|\d+)\b.*": "one"}
    pick = next((pick for shape, pick in picks.items() if fits(shape, words)), "this")
    places = [name for name, shape in (("here", HERE), ("targeting", "targeting")) if pattern(shape).search(words)]
    places += ["here"] if groups["count"] and not places and "in play" not in words else []
    if groups["reticles"] and pick != "each":
        return None
    if pick == "this":
        return None if groups["valued"] else fx.ForHostiles(effects=(), pick="this")
    places += ["in-range"] if groups["able"] else []
    value = span(groups["valued"]) if groups["valued"] else None
    when = Condition(target=any_of(groups["trait"] or ""), value=value) if groups["trait"] or groups["valued"] else None
    foes = replace(fx.ForHostiles(effects=(), when=when), pick=pick, where=next(iter(places), "any"))
    return None if len(places) > 1 else foes


def read_verb(text: str) -> Clauses | None:
    for shape, meaning in VERBS:
        if found := fits(shape, text):
            clause, groups = meaning if isinstance(meaning, VerbClause) else VerbClause(meaning), found.groupdict()
            if clause.branches:
                return (clause.but(times=int(groups.get("times", 1))),)
            clause = replace(clause.but(**effect_fields(found)), if_free=clause.if_free and not groups.get("free"))
            if "foes" not in groups:
                return (clause,)
            if foes := _foes(groups):
                if groups["reticles"] and (clause.effect not in (fx.InflictSuppress(), fx.InflictHits())):
                    return None
                clause = clause.but(amount=99) if groups["reticles"] else clause
                return (within(foes, clause),) * min(int(groups["count"] or 1), MAX_ITEMS)
    if (found := fits(r"(.+ (?:all|all the|each|every) hostiles?) behind (?:this|your) location", text)) and (
        clauses := read_verb(f"{found[1]} here")
    ):
        return (within(fx.ForLocations(effects=(), where="behind"), *clauses),)
    return _shared_out(text) or _found_cards(text) or _given_skill(text) or read_route_verb(text) or _replaced(text)


def counted_names(text: str, kinds: tuple[str, ...] = BOUGHT) -> list[Named]:
    """Reads a list such as `1 Map and 2 Canteens`, and returns one name for each copy."""
    names = []
    for part in pattern(r",? (?:and|&|with) |, ").split(text):
        found = fits(r"(?:(\d\d?|an?) (?:x )?)?(.+)", part)
        names += [Named(found[2], kinds)] * int(found[1] if found[1] and found[1].isdigit() else 1) if found else []
    return names


def _found_cards(text: str) -> Clauses | None:
    if (found := fits(r"equip with (?:an? |1 )?(.+?)(?: equipment| weapon)?", text)) and is_card_name(found[1]):
        return (VerbClause(fx.Find(card=Named(found[1], ("weapon", "equipment")), own=True)),)
    if not (found := fits(r"find:? (?!.*\b(?:ammo$|rp\b))(.+)", text)):
        return None
    return tuple(VerbClause(fx.Find(card=name)) for name in counted_names(found[1], ("weapon", "equipment")))


def _shared_out(text: str) -> Clauses | None:
    """Reads `Distribute a total of 3 XP among the Soldiers here`."""
    found = fits(
        rf"(?:(?:distribute|allocate)(?: a total of)?|place a total of) (\d\d?) (.+) (?:to|on|among(?:st)?) "
        rf"(?:any |the |your )?soldiers?( {HERE})?",
        text,
    )
    clauses = read_verb(f"gain 1 {found[2]}") if found else None
    if not found or not clauses or not clauses[0].is_a(fx.GainCounter, fx.GainXp):
        return None
    return (for_soldiers(*clauses, pick="one", where="here" if found[3] else "any", times=int(found[1])),)


def _given_skill(text: str) -> Clauses | None:
    found = fits(r"(?:give you|gains?|now ha(?:s|ve)) the (?:skill:? (?P<name>.+)|(?P<first>.+) skill)", text)
    name = found and (found["name"] or found["first"])
    return (VerbClause(fx.GainSkill(Named(name, ("skill",)))),) if name and is_card_name(name) else None


def _replaced(text: str) -> Clauses | None:
    if fits(r"replace (?:any|all|the) wounds?(?: results?)? with (?:a|1) suppress", text):
        return VerbClause(fx.Prevent(99), only_wounds=True), VerbClause(fx.TakeSuppress())
    return None

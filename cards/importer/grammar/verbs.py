"""Reads the clauses that say what a card does. Their subject has already been replaced with `you`."""

import re

from cards.importer.grammar.conditions import CLASS, HOSTILES, LOCATIONS, VALUES, any_of, traits_in
from cards.importer.grammar.subjects import KIND, KINDS
from cards.importer.grammar.words import AMOUNT, HERE, MORE, OR, SPAN, Fields, N, Named, amount, fits, pattern, span

FOE = (
    rf"(?:an?|1|any|any 1) hostile(?: with (?:a )?value (?:of )?(?P<values>{VALUES}))?"
    rf"(?: (?:at|within) (?:a )?range (?:of )?\(?(?P<range>{SPAN})\)?| (?P<here>{HERE}))?"
)
SOME_FOES = (
    rf"(?P<foes>(?:a random|each|every|all|the same|that|this|the|it$|it(?= )) ?"
    rf"(?:(?P<trait>{HOSTILES}) ?)?(?:hostiles?)?"
    rf"(?: in play)?(?: {HERE}| targeting you)?)(?P<able> (?:that|if it) is in range(?: to attack)?)?"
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
HITS = rf"(?:inflict|deal|score)s? {AMOUNT}{MORE}(?: 2nd| second)? (?:hit|kill|ekia)s?"
SUPPRESSES = rf"(?:inflict|place|add)s? {AMOUNT}{MORE} suppress"
LOWER = r"(?:reduce|lower)s?"
A_PLACE = rf"(?:an?|any|1) (?P<near>adjacent )?(?:(?P<place>{LOCATIONS}) )?location"
OTHER = rf"(?:another|a different|an?) (?:(?P<kind>{KINDS}) )??soldier"
ENVIRON = r"(?:environ:? \(?(?P<climate>[a-z]+)\)?:?|(?P<bare>hot|cold|fever)) (?P<roll>\d\d?)\+?"
HARDY = r"hardy \(?(?P<hardy>[a-z]+)\)?(?: counters?)?"
FINDS = r"(?:find:?|gains?|(?:purchase and )?distribute|purchase)(?: a total of)?"
TO_SOLDIERS = rf"(?: (?:to|among) (?:any |the )?soldiers {HERE})?"

# Each pattern gives an effect, and its named groups fill in the effect's other fields.
VERBS: tuple[tuple[str, Fields], ...] = (
    (rf"(?:perform|make|take|gain)s? {AMOUNT} free {GRANTED}", {"do": "grant"}),
    (rf"(?:perform|make|take|gain)s? {AMOUNT}{MORE} {GRANTED}{FREE}?", {"do": "grant", "if free": True}),
    (rf"{GRANTED}(?: (?:a|your|1) weapon)?{FREE}", {"do": "grant"}),
    (r"(?:move|attack|reload)(?P<itself>)", {"do": "grant", "if free": True}),
    (r"discard and draw(?: your hands?)? to full", {"do": "grant", "action": "redraw", "now": True}),
    (r"discard and draw all hands(?: to full)?", {"do": "grant", "action": "redraw", "now": True, "for soldiers": {}}),
    (r"reloads? all weapons", {"do": "reload", "all": True, "for soldiers": {}}),
    (rf"reloads? all weapons {HERE}", {"do": "reload", "all": True, "for soldiers": {"where": "here"}}),
    (r"reloads? all (?:of )?your weapons", {"do": "reload", "all": True}),
    (r"reloads? (?:a|1|your|1 of your) weapons?", {"do": "reload"}),
    (rf"reload (?:any|any 1|a|1) weapon {HERE}", {"do": "reload", "for soldiers": {"pick": "one", "where": "here"}}),
    (rf"{LOWER} {A_PLACE}'s entrance cost by {AMOUNT}(?P<beside> {HERE})?", {"do": "lower-entrance"}),
    (rf"{LOWER} your location's entrance cost by {AMOUNT}", {"do": "lower-entrance", "where": "here"}),
    (rf"{LOWER} the entrance cost of your location by {AMOUNT}", {"do": "lower-entrance", "where": "here"}),
    (rf"{LOWER} the entrance cost of {A_PLACE} by {AMOUNT}", {"do": "lower-entrance"}),
    (rf"subtract {AMOUNT} from {A_PLACE}'s entrance cost", {"do": "lower-entrance"}),
    (rf"attack {FOE} and {HITS}", {"do": "hits"}),
    (rf"attack {FOE} and {SUPPRESSES}", {"do": "suppress"}),
    (rf"(?:attack|target) {FOE}", {"do": "attack"}),
    (rf"attack {SOME_FOES}", {"do": "attack"}),
    (rf"{HITS} (?:on|to|against) {FOE}", {"do": "hits"}),
    (rf"{HITS} (?:on|to|against) {SOME_FOES}", {"do": "hits"}),
    (rf"{SUPPRESSES} (?:on|to|against) {FOE}", {"do": "suppress"}),
    (rf"{SUPPRESSES} (?:on|to|against) {SOME_FOES}", {"do": "suppress"}),
    (rf"perform an attack (?:for|with) {SOME_FOES}", {"do": "hostile-attack"}),
    (rf"{SOME_FOES} (?:immediately attacks?|attacks? immediately)", {"do": "hostile-attack"}),
    (r"discard (?:the|that) hostile", {"do": "discard-hostile"}),
    (rf"{SOME_FOES} (?:does|do|can) ?not (?P<held>move or attack|attack or move|move|attack)", {"do": "hold"}),
    (rf"remove {AMOUNT} (?:ekia|kill)s?(?: counters?)? from (?:this card|it)", {"do": "regain"}),
    (
        rf"(?:cancel|negate|ignore) {ATTACK}|suffer no effects?(?: from {ATTACK})?",
        {"do": "cancel", "of what": "attack"},
    ),
    (
        r"(?:cancel|ignore|disregard|discard) (?:the effects? of )?(?:the|that) event",
        {"do": "cancel", "of what": "event"},
    ),
    (
        rf"(?:redirect|switch|move) {ATTACK} (?:to|onto|on) (?:another|a different) soldier(?P<redirected> {HERE})?",
        {"do": "redirect"},
    ),
    (rf"apply the effects to another soldier(?P<redirected> {HERE})", {"do": "redirect"}),
    (rf"(?:instead, )?(?:inflict|move|transfer) the wounds (?:on|to) {OTHER} {HERE}(?: instead)?", {"do": "transfer"}),
    (r"hostiles cannot (?:attack|fire) into your location(?: from outside(?: it)?)?", {"do": "shield"}),
    (rf"hostiles cannot (?:attack|target) soldiers {HERE} from outside(?: it)?", {"do": "shield"}),
    (r"hostiles outside (?:of )?your location cannot attack (?:into it|(?:soldiers )?in it)", {"do": "shield"}),
    (
        rf"soldiers {HERE} cannot be (?:targeted|attacked) (?:by hostiles|from) "
        rf"(?:not {HERE}|outside(?: it| (?:of )?(?:your|this|the) location)?)",
        {"do": "shield"},
    ),
    (rf"heals? (?:you (?:of |for |by )?)?{AMOUNT}(?: wounds?| health)?{ON_YOU}", {"do": "heal"}),
    (rf"(?:remove|prevent|cancel)s? {AMOUNT} (?:of (?:the|your) )?wounds?{ON_YOU}", {"do": "heal"}),
    (rf"reduce (?:the|your) (?:number of )?wounds(?: (?:that )?you (?:suffer|take))? by {AMOUNT}", {"do": "heal"}),
    (rf"(?:suffer|take)s? {AMOUNT} (?:fewer|less) wounds?", {"do": "prevent"}),
    (rf"heals? all(?: (?:of )?your)?(?: wounds)?{ON_YOU}", {"do": "heal", "amount": 99}),
    (rf"(?:regain|recover)s? {AMOUNT} health", {"do": "heal"}),
    (
        rf"remove (?:up to )?a total of (?P<times>{N}) suppress from any soldiers",
        {"do": "remove-suppress", "for soldiers": {"pick": "one"}},
    ),
    (rf"(?:remove|discard)s? (?:up to )?{AMOUNT} (?:of your )?suppress{ON_YOU}", {"do": "remove-suppress"}),
    (rf"(?:remove|discard)s? all (?:(?:of )?your )?suppress{ON_YOU}", {"do": "remove-suppress", "amount": 99}),
    (rf"(?:suffer|take|gain)s? {AMOUNT} suppress", {"do": "take-suppress"}),
    (rf"{SUPPRESSES} on you", {"do": "take-suppress"}),
    (rf"(?:suffer|take)s? {AMOUNT} wounds?", {"do": "wound"}),
    (rf"inflict {AMOUNT} wounds? on you", {"do": "wound"}),
    (r"down you|(?:is|are) downed", {"do": "down"}),
    (
        rf"(?:gain|add)s? {AMOUNT} ammo(?: counters?)?(?: (?:for|to) (?:a|your|1 of your) (?:non-expended )?weapons?"
        rf"(?: that has (?P<left>0(?: or 1|-\d)?|no|{N} or (?:fewer|less)) ammo(?: counters?)?"
        rf"(?: remaining| left)?)?)?",
        {"do": "gain-ammo"},
    ),
    (rf"(?:gain|earn|get)s? {AMOUNT}{MORE} xp", {"do": "gain-xp"}),
    (rf"loses? {AMOUNT} xp", {"do": "lose-xp"}),
    (rf"(?:gain|get)s? (?:{AMOUNT} )?{HARDY}", {"do": "counter"}),
    (rf"(?:place|gain)s? (?:an?|1) foxhole(?: counter)?{ON_YOU}", {"do": "counter", "name": "Foxhole", "fixed": True}),
    (rf"draws? {AMOUNT} cards? from the location deck{TO_HAND}", {"do": "fetch-location", "from deck": True}),
    (rf"(?:move|take) the top card (?:from|of) the location deck{TO_HAND}", {"do": "fetch-location"}),
    (
        rf"(?:draws?|recon:?|search (?:the|your) (?:action )?deck for) {AMOUNT} locations?(?: cards?)?{TO_HAND}",
        {"do": "fetch-location"},
    ),
    (rf"recon:? {AMOUNT}", {"do": "fetch-location"}),
    (
        rf"(?:look through|search) the location deck (?:for|and (?:move|take|put)) (?:any )?{AMOUNT} locations?"
        rf"(?: cards?)?{TO_HAND}",
        {"do": "fetch-location", "search": True},
    ),
    (rf"draws? {AMOUNT}{MORE} (?:action )?cards?(?: from the action deck)?{TO_HAND}", {"do": "draw"}),
    (rf"discards? {AMOUNT} (?:action )?cards?(?: from your hand)?", {"do": "discard"}),
    (rf"draws? {AMOUNT}{MORE} events?(?: cards?)?", {"do": "event"}),
    (rf"draws? {AMOUNT}{MORE} hostiles?(?: for this location)?", {"do": "draw-hostiles"}),
    (
        r"(?:all )?(?:player )?soldiers (?:can|may) (?:freely )?(?:exchange|swap|trade) (?:action )?cards",
        {"do": "exchange"},
    ),
    (
        r"(?:do not draw (?:for |any )?|no |skip (?:the )?|stop |cancel (?:all )?)"
        r"(?:hostile )?reinforce(?: step| draws?)?",
        {"do": "stop-reinforcements"},
    ),
    (
        r"treat (?P<quiet>your|this|that|the next) location as (?:having (?:a )?)?(?:none|no) reinforce(?: value)?",
        {"do": "stop-reinforcements"},
    ),
    (rf"move timer {SPACES} {WAY}", {"do": "timer"}),
    (rf"move timer {WAY} {SPACES}", {"do": "timer"}),
    (rf"advance timer {SPACES}", {"do": "timer", "direction": "forward"}),
    (rf"(?:rolls? (?:for )?)?{ENVIRON}", {"do": "environ"}),
    (
        rf"{FINDS} (?P<points>{N}) rp (?:worth )?of (?:gear|(?P<class>{CLASS})){TO_SOLDIERS}",
        {"do": "find"},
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
            case "near" | "beside":
                fields["where"] = "near"
            case "place":
                fields["location"] = any_of(text)
            case "redirected":
                fields["here"] = True
            case "kind":
                fields["kinds"] = pattern(KIND).findall(text)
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
                fields[name] = int(text)
            case "class":
                (fields["trait"],) = traits_in(text)
    return fields


def _foes(groups: dict[str, str | None]) -> Fields | None:
    """Reads which Hostiles an effect applies to, when the player does not choose one."""
    words = groups["foes"] or ""
    if not fits(r"it|.*hostiles?\b.*", words) and not groups["trait"]:
        return None
    pick = "random" if words.startswith("a random") else "each" if fits(r"(?:each|every|all)\b.*", words) else "this"
    places = [name for name, shape in (("here", HERE), ("targeting", "targeting")) if pattern(shape).search(words)]
    if pick == "this":
        return {"pick": pick}
    places += ["in-range"] if groups["able"] else []
    tested = {"when": {"target": any_of(groups["trait"])}} if groups["trait"] else {}
    return None if len(places) > 1 else {"pick": pick, "where": next(iter(places), "any"), **tested}


def read_verb(text: str) -> list[Fields] | None:
    for shape, meaning in VERBS:
        if found := fits(shape, text):
            effect, groups = meaning | effect_fields(found), found.groupdict()
            if groups.get("free"):
                effect.pop("if free", None)
            if "foes" in groups:
                if (foes := _foes(groups)) is None:
                    continue
                return [{"do": "hostiles", **foes, "effects": [effect]}]
            if (whom := effect.pop("for soldiers", None)) is not None:
                times = {"times": int(groups["times"])} if "times" in groups else {}
                return [{"do": "soldiers", "pick": "each", **whom, **times, "effects": [effect]}]
            return [effect]
    return _found_cards(text) or _altered(text) or _replaced(text)


def counted_names(text: str) -> list[Named]:
    """Reads a list such as `1 Map and 2 Canteens`, and returns one name for each copy."""
    names = []
    for part in pattern(r",? (?:and|&|with) |, ").split(text):
        found = fits(r"(?:(\d\d?|an?) (?:x )?)?(.+)", part)
        names += [Named(found[2])] * int(found[1] if found[1] and found[1].isdigit() else 1) if found else []
    return names


def _found_cards(text: str) -> list[Fields] | None:
    if not (found := fits(r"find:? (.+)", text)):
        return None
    return [{"do": "find", "card": name._replace(kinds=("weapon", "equipment"))} for name in counted_names(found[1])]


def _altered(text: str) -> list[Fields] | None:
    found = fits(r"(?:add to this location:?|this location (?:gains|becomes):?) (.+)", text)
    if not found:
        return None
    effect: Fields = {"do": "alter"}
    for part in pattern(OR).split(found[1]):
        if fits(r"obstructed|elevated|isolated|collateral damage", part):
            effect.setdefault("rules", []).append(part.replace(" ", "-"))
        elif fits(LOCATIONS, part):
            effect.setdefault("traits", []).extend(traits_in(part))
        elif environ := fits(ENVIRON, part):
            effect.setdefault("environ", []).append(effect_fields(environ))
        else:
            return None
    return [effect]


def _replaced(text: str) -> list[Fields] | None:
    if fits(r"replace (?:any|all|the) wounds?(?: results?)? with (?:a|1) suppress", text):
        return [{"do": "prevent", "amount": 99, "only wounds": True}, {"do": "take-suppress"}]
    return None

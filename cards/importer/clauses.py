"""Clauses that say what a card does, when it is played and at what price."""

from functools import lru_cache

from cards.importer.modifiers import ROUTE, read_modifiers
from cards.importer.parts import AMOUNT, SPAN, Fields, N, amount, fits, pattern, span, take_condition

YOU = r"(?:you )?(?:may |can |must |immediately )*"
FOE = r"(?:an?|1|any|any 1) hostile(?: card)?"
AT = rf"(?: (?:at|within) (?:a )?range (?:of )?\(?(?P<range>{SPAN})\)?| (?P<here>in your location))?"
FREE = (
    r"(?:without (?:spending|paying|using) (?:an|any|1) actions?|for free|for (?:no|0) actions?|at no (?:action )?cost)"
)
GRANTED = r"(?P<action>move|attack|reload|discard and draw)s?(?: actions?)?"
ATTACK = r"(?:the|that|this|an?|1|its) (?:hostile(?: card)?(?:'s)? )?attack(?: (?:on|against) you)?"
TIMER = r"(?:the )?(?:mission )?timer(?: counter)?"
WAY = r"(?P<direction>forward|back)(?:ward)?s?"
SPACES = rf"(?:by )?{AMOUNT}(?: spaces?| turns?)?"
TO_HAND = r"(?:,? (?:and (?:put|place|add) (?:it|them) )?(?:into|in|to) your hand)?"

# Each shape with its effect. The groups `n`, `range`, `here`, `action` and `direction` fill in the rest.
VERBS: tuple[tuple[str, Fields], ...] = (
    (rf"(?:performs?|makes?|takes?|gains?) {AMOUNT} (?:extra |additional )?{GRANTED} {FREE}", {"do": "grant"}),
    (rf"(?:performs?|makes?|takes?|gains?) {AMOUNT} free {GRANTED}", {"do": "grant"}),
    (rf"{GRANTED}(?: (?:a|your|1) weapon)? {FREE}", {"do": "grant"}),
    (rf"(?:reduce|lower) (?:an?|any|1) location's entrance cost by {AMOUNT}", {"do": "lower-entrance"}),
    (rf"(?:reduce|lower) the entrance cost of (?:an?|any|1) location by {AMOUNT}", {"do": "lower-entrance"}),
    (rf"subtract {AMOUNT} from (?:an?|any|1) location's entrance cost", {"do": "lower-entrance"}),
    (rf"attack {FOE}{AT}", {"do": "attack"}),
    (rf"(?:inflict|deal|score)s? {AMOUNT} (?:hit|kill|ekia)s? (?:on|to|against) {FOE}{AT}", {"do": "hits"}),
    (rf"(?:inflict|place|add)s? {AMOUNT} suppress (?:on|to|against) {FOE}{AT}", {"do": "suppress"}),
    (rf"(?:cancel|negate|ignore) {ATTACK}", {"do": "cancel"}),
    (rf"(?:redirect|switch|move) {ATTACK} (?:to|onto|on) (?:another|a different) soldier", {"do": "redirect"}),
    (r"hostiles cannot (?:attack|fire) into your location(?: from outside(?: it)?)?", {"do": "shield"}),
    (r"hostiles outside (?:of )?your location cannot attack (?:into it|(?:soldiers )?in it)", {"do": "shield"}),
    (rf"heals? (?:you (?:of |for |by )?)?{AMOUNT}(?: wounds?| health)?(?: (?:on|from) you)?", {"do": "heal"}),
    (rf"(?:remove|prevent|cancel)s? {AMOUNT} (?:of (?:the|your) )?wounds?(?: from you)?", {"do": "heal"}),
    (rf"reduce (?:the|your) (?:number of )?wounds(?: (?:that )?you (?:suffer|take))? by {AMOUNT}", {"do": "heal"}),
    (r"heals? all(?: (?:of )?your)?(?: wounds)?", {"do": "heal", "amount": 99}),
    (rf"(?:regain|recover)s? {AMOUNT} health", {"do": "heal"}),
    (rf"(?:remove|discard)s? {AMOUNT} (?:of your )?suppress(?: from you)?", {"do": "remove-suppress"}),
    (r"(?:remove|discard)s? all (?:(?:of )?your )?suppress(?: from you)?", {"do": "remove-suppress", "amount": 99}),
    (rf"(?:suffer|take|gain)s? {AMOUNT} suppress", {"do": "take-suppress"}),
    (rf"inflict {AMOUNT} suppress on you", {"do": "take-suppress"}),
    (rf"(?:suffer|take)s? {AMOUNT} wounds?", {"do": "wound"}),
    (rf"inflict {AMOUNT} wounds? on you", {"do": "wound"}),
    (rf"(?:gain|add)s? {AMOUNT} ammo(?: counters?)?(?: (?:for|to) (?:a|your) weapon)?", {"do": "gain-ammo"}),
    (rf"(?:gain|earn|get)s? {AMOUNT} xp", {"do": "gain-xp"}),
    (rf"draws? {AMOUNT} cards? from the location deck{TO_HAND}", {"do": "fetch-location"}),
    (
        rf"(?:draws?|search (?:the|your) (?:action )?deck for) {AMOUNT} locations?(?: cards?)?{TO_HAND}",
        {"do": "fetch-location"},
    ),
    (rf"draws? {AMOUNT} (?:action )?cards?(?: from the action deck)?{TO_HAND}", {"do": "draw"}),
    (
        r"(?:do not draw (?:for |any )?|no |skip (?:the )?|stop "
        r"|cancel (?:all )?)(?:hostile )?reinforce(?: step| draws?)?",
        {"do": "stop-reinforcements"},
    ),
    (rf"move {TIMER} {SPACES} {WAY}", {"do": "timer"}),
    (rf"move {TIMER} {WAY} {SPACES}", {"do": "timer"}),
    (rf"advance {TIMER} {SPACES}", {"do": "timer", "direction": "forward"}),
)
ROLLS = r"(?:rolls?|rolled|rolling) (?:for|to)"
HOSTILE_ATTACK = r"(?:an?|the) hostile(?: card)?(?:'s)? attack(?: (?:on|against) you)?"
HOSTILE_ROLLS = r"(?:an?|the) hostile(?: card)?(?:'s (?:attack )?roll| rolls(?: to attack| for its attack)?(?: you)?)"
TIMINGS = {
    r"(?:when|as|after) (?:you )?declar(?:e|es|ing) (?:an?|your) attack|(?:when"
    r"|before) (?:you )?(?:attack(?:s|ing)?|(?:mak|perform)(?:e|es|s|ing)? an? attack"
    r"|roll for (?:an?|your) attack)": "attack",
    r"(?:when|while|as) (?:you )?(?:are |is )?pay(?:s|ing)? (?:an?|the|a location's) entrance cost": "entrance",
    r"(?:at the (?:start|beginning) of|before) the hostiles?'? attack step|(?:as"
    r"|when) the hostiles?'? attack step (?:begins|starts)": "attack-step",
    rf"before (?:(?:you )?{ROLLS} {HOSTILE_ATTACK}|{HOSTILE_ROLLS})|(?:when"
    rf"|before) an? hostile(?: card)? attacks you|when you (?:are|is) attacked": "before-roll",
    rf"after (?:(?:you )?{ROLLS} {HOSTILE_ATTACK}|{HOSTILE_ROLLS})": "after-roll",
    r"(?:when|as|on) (?:you )?(?:would )?(?:suffer|tak)(?:e|es|s|ing)? (?:an? |any "
    r"|1 or more )?wounds?|when you (?:are|is) wounded": "wounds",
    r"(?:at any time )?(?:during|in) (?:the|your) (?:soldier )?turn": "turn",
}
THIS_TURN = r"(?:for (?:the rest of )?)?(?:this|the) turn|until the end of (?:the|this) turn"


@lru_cache(maxsize=4096)  # Also keeps a line with many joints from being tried in every combination.
def read_effects(text: str, kind: str) -> list[Fields] | None:
    """Clauses joined by `and`, `then` or commas, each of which must be understood."""
    if effects := _clause(text, kind):
        return effects
    for joint in pattern(r",? (?:and then|and|then) |, ").finditer(text):
        if first := _clause(text[: joint.start()], kind):
            rest = read_effects(text[joint.end() :], kind)
            return first + rest if rest else None
    return None


def _clause(text: str, kind: str) -> list[Fields] | None:
    if found := fits(rf"{YOU}(?:either )?(?:pay|spend) (?P<xp>{N}) xp,? or (?P<threat>.+)", text):
        threats = (
            None
            if " xp, or " in found["threat"] or " xp or " in found["threat"]
            else read_effects(found["threat"], kind)
        )
        return threats and [{"do": "pay-or", "xp": int(found["xp"]), "effects": threats}]
    if kind in ("hostile", "mission"):  # Their effects befall everyone there.
        everyone = r"(?:each|every|all) soldiers?" + (r" in (?:this|its) location" if kind == "hostile" else "")
        text = pattern(rf"\b{everyone}(?= (?:suffer|take|gain|draw|heal)s? (?:\d+|an?) |$)").sub("you", text)
    lasting = pattern(rf"^(?:{THIS_TURN}),? | (?:{THIS_TURN})$").sub("", text)
    brief, text = lasting != text, lasting
    if brief and kind in (*ROUTE, "hostile"):
        return None
    for shape, effect in VERBS:
        if found := fits(YOU + shape, text):
            turn_only = effect["do"] in ("shield", "stop-reinforcements")
            return None if turn_only and not brief and kind != "action" else [effect | _filled(found.groupdict())]
    modifiers = read_modifiers(pattern(r" (?:for|on) (?:this|the|that) (?:attack|move)$").sub("", text), kind)
    return modifiers and [each | {"this turn": True} if brief else each for each in modifiers]


def _filled(groups: dict[str, str | None]) -> Fields:
    fields: Fields = {}
    if action := groups.get("action"):
        fields["action"] = "redraw" if action.startswith("discard") else action
    if direction := groups.get("direction"):
        fields["direction"] = "forward" if direction == "forward" else "backward"
    if groups.get("n"):
        fields["amount"] = amount(groups["n"])
    if groups.get("range") or groups.get("here"):
        fields["range"] = span(groups["range"] or "0")
    return fields


def read_timing(text: str) -> Fields | None:
    """`when you declare a ranged attack`, as the card's fields."""
    if fits(r"once (?:each|per|a|every) (?:soldier )?turn", text):
        return {"used": True}  # As every card in play is.
    text, when = take_condition(text)
    for shape, timing in TIMINGS.items():
        if fits(shape, text):
            return {"timing": timing, **({"when": when} if when else {})}
    return {"when": when} if when and not text else None


def read_price(text: str, kind: str) -> Fields | None:
    """`pay 1 action and expend 1 gauze`, as a cost."""
    cost: Fields = {}
    for part in pattern(r",? (?:and|&|\+) |, ").split(text):
        if found := fits(rf"{YOU}(?:pay |spend |use |costs? )?(?P<n>{N}|an) (?P<what>action|xp)s?", part):
            name, number = "xp" if found["what"] == "xp" else "actions", amount(found["n"])
        elif kind == "equipment" and (found := fits(rf"{YOU}(?:expend|spend) (?P<n>{N}|an?) [a-z -]+", part)):
            name, number = "counters", amount(found["n"])
        elif kind in ("action", "equipment") and fits(rf"{YOU}(?:discard|expend)(?: this(?: card| equipment)?)?", part):
            name, number = "itself", 1
        else:
            return None
        if name in cost:
            return None
        cost[name] = number
    return cost

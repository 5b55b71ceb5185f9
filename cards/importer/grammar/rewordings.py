"""Replaces a phrase with a plainer one that the grammar can read."""

from cards.importer.grammar.conditions import CLASS, LOCATIONS
from cards.importer.grammar.words import HELD_KINDS, HERE, N, fits, has, pattern

RETICLES = r"hostiles?(?: reticles?)?"
BOTH_SIDES = rf"(?:all )?(?:soldiers and hostiles|hostiles(?: and soldiers)?)(?: {HERE})?"
CHANGES = r"(?:gain|suffer|add|subtract)(?= [+-]?\d+ (?!xp|action|supp|wound))"
SOLDIER = rf"(?:a|1|any|another)(?: 1)? soldier(?: {HERE})?"
ACTION = r"(?:move|attack|reload|discard and draw)"
REWORDINGS = (
    (r"( each (?:soldier )?turn)( without .+)", r"\2\1"),
    (r"^(gain \S+ (?:extra )?actions?) each (?:soldier )?turn(?=,? and )", r"\1"),
    (r"^when attacked, (?=.* cover$)|^discard this card and (?=draw)", ""),
    (
        r"^((?:(?:each|every|all) .*)?soldiers?) (?:start|begin)s? (?:(?:the|this) mission )?with ",
        r"at the start of the mission, \1 gains ",
    ),
    (r"(\bgains? \d+ (?:xp|suppress|hardy \(\w+\)),? and) (?=\d+ (?:xp|suppress|hardy))", r"\1 gain "),
    (r"\blocation with environ:? \(?(hot|cold|fever)\b\)?", r"\1 location"),
    (r"(?<!failed )\benviron:? \(?(hot|cold|fever)\)? rolls", r"environ rolls in a \1 location"),
    (r"^(each (?:soldier )?turn), ((?:select|choose) 1 (?:player )?soldier) to ", r"\2 \1 to "),
    (
        rf"\bperform (an? {ACTION}), (?:an? )?({ACTION}),? or (?:an? )?({ACTION})\b",
        r"perform \1 or perform 1 \2 or perform 1 \3",
    ),
    (r"^(?:select|choose) 1 ((?:player )?soldier) (each (?:soldier )?turn) to (?!spend)", r"once \2, any 1 \1 may "),
    (r"^(?:select|choose) 1 (soldier) (each (?:soldier )?turn) to ", r"\2, 1 \1 anywhere must "),
    (rf"(\bperform .*?(?:,| or| and| then)) (?=(?:an?|\d) {ACTION}s?\b)", r"\1 perform "),
    (r"^the 1st soldier to enter (?=may|gains|must|suffers|draws)", "when the 1st soldier enters, you "),
    (r"(?:(?<=[,:] )|(?<= or ))(?:they|he|(?:the|that)(?: entering| attacking)? soldier)(?! turn|')\b", "you"),
    (
        r"^if (?:the|a) location (?:does not have|has no) (?:an? )?(?:printed )?environ(?: roll)?, "
        r"(?:it|the location) ",
        "each location with no environ ",
    ),
    (r"^when you place the previous (?:location(?: card)?|card), double its ", "double the previous location's "),
    (r"\bmust: ", "must "),
    (rf"^({BOTH_SIDES}) (gain|suffer) ([+-]\d.*?),? and (?=[+-]\d)", r"\1 \2 \3 and \1 \2 "),
    (rf"^({BOTH_SIDES}) ({CHANGES} .+?),? and (?={CHANGES} )", r"\1 \2 and \1 "),
    (r"^(when (?:you place|placing) an? (?:\w+ )?location), it gains\b", r"\1, this location gains"),
    (rf"^(roll (?:for )?environ.*?\d\+?\)?) for (each soldier(?: {HERE})?)(?: in play)?$", r"\2 must \1"),
    # A Wound can always be healed, however often that has been tried.
    (r"(\bheal .+?),? even if (?:it|they) (?:(?:was|were|has|have|been|previously|already) )+treated$", r"\1"),
    (rf"\bgive ({SOLDIER}) (\S+ (?:extra )?(?:actions?|xp))$", r"\1 gains \2"),
    (rf"^(?:select|choose) ({SOLDIER}) to (?=perform|gain|draw|heal|remove|reload)", r"\1 may "),
    (r"\b(?:the|this|that|your) attack (?=gains|ignores|automatically)", "you "),
    (r"\b(gains?) pen(?:etration)? \+?(\d+(?:\[\+?\d+\])?)", r"\1 +\2 penetration"),
    (r"\bautomatically defeats? (?:the (?:hostile|target)'s )?cover$", "ignore cover"),
    (r"^(?:you may )?(.+?)(?:,? to)? cancel an event$", r"when an event is drawn, \1 to cancel the event"),
    (r"\b(?:take|perform) (\S+ (?:extra|additional) actions?)$", r"gain \1"),
    (
        r"^gain (\d+ extra(?=.* hostile (?:in hth|with an? |at range))|\d+ (?:less|fewer)) "
        r"xp when you eliminate a hostile",
        r"gain \1 xp for each hostile eliminated",
    ),
    (r"^(for each (?:ekia|kill))(?: inflicted)? on (?:it|this card), (.+)", r"\2 \1 on it"),
    (r"\btreat as (?=reinforce)", "treat this location as "),
    (r"^reduce all hth costs(?: for all soldiers)? to (?=\d)", "all hth costs are "),
    (rf"^((?:you must )?pay {N} xp) ((?:when|upon|at the) [^,]+?),? (or .+)", r"\2, \1 \3"),
    (r"\b(?:if|when) you are downed, (?:1st,? |you may 1st (?=\w))", r"when you are about to be downed, "),
    (r"\b(add \S+ to) either (your|the) (\w+) or (\w+) roll$", r"\1 \2 \3 roll or \1 \2 \4 roll"),
    (
        rf"\b((?:inflict|place) \S+ suppress on (?:each|every)) soldier and ({RETICLES})((?: {HERE})?)",
        r"\1 soldier\3 and \1 \2\3",
    ),
    (r"^(.+) (at the end of [^,]+), (then discard.*)", r"\2, \1, \3"),
    (r"^(roll\b.*) now and (at the start of .*?):?$", r"now and \2, \1"),
    (
        r"^ignore the 1st suppress (?:that )?you (?:suffer|take) each (?:soldier )?turn$",
        "the 1st time each turn that you suffer a suppress, remove 1 suppress",
    ),
)
# On these kinds of card, `discard` with no object is an effect, and never a price.
DISCARDED = r"\b(?:discard|remove)(?: this card| it| this)?(?=$|,| at | if | when )"
# The team has saved the Event, and gives it up as a price.
SPENT = r"\bdiscard(?: this(?: card)?)?(?=(?: (?:when|at any|after|before) [^,]+,?)? to )|(?<=xp and )discard this card"
# Put first, the condition is about the Hostile's own Location, whatever number it changes.
STANDS_IN = rf"^(?!.* and (?:[+-]|add|gain))(.+?),? ((?:if|while) (?:it is )?in an? {LOCATIONS}(?: location)?)$"
SUPPRESSED = r"(?:^it suffers|(?<=, )(?:also )?place) (an?|\d) suppress(?=$| if| when)"  # It is on the Hostile.


def reworded(text: str, kind: str) -> str:
    for old, new in REWORDINGS:
        text = pattern(old).sub(new, text)
    if kind in ("mission", "situation"):
        text = pattern(rf"^(?=only |.* only$)(?:only )?({LOCATIONS} locations)(?: only)?$").sub(r"play only \1", text)
    if kind in HELD_KINDS:  # On a card of the route, these could mean moving in or moving out.
        text = pattern(r"\bwhen (?:you move|moving)(?=,|$)").sub("when paying an entrance cost", text)
        text = pattern(r"\bafter (?:you move|moving)(?=,|$)").sub("after entering", text)
    if kind == "event":
        text = pattern(SPENT).sub("spend this event", text)
    if kind == "hostile":
        text = pattern(SUPPRESSED).sub(r"place \1 suppress on it", text)
        text = pattern(r"\b(?:it|they) are in\b").sub("it is in", text)
        text = text if has(r"\b(?:hostile|soldier)s\b", text) else text.replace(" their ", " its ")
        text = pattern(STANDS_IN).sub(r"\2, \1", text)
        text = pattern(r"^(?=immediately attacks|attacks immediately)").sub("it ", text)
    return pattern(DISCARDED).sub(f"discard this {kind}", text) if kind in ("event", "hostile") else text


def by_weapon(text: str) -> list[str]:
    """Splits a sentence with a price for each class of weapon into one sentence for each."""
    price = rf"({CLASS}(?:/{CLASS})*) ({N} xp)"
    if not (found := fits(rf"(?P<moment>when [^,]+), pay:? (?P<prices>{price}(?:, {price})+) (?P<rest>to .+)", text)):
        return []
    prices = pattern(price).findall(found["prices"])
    return [f"{found['moment']} with a {classes}, pay {xp} {found['rest']}" for classes, xp in prices]


def by_place(text: str) -> list[str]:
    """Splits a sentence about entering either of two kinds of Location. The second leaves out the first kind."""
    found = fits(rf"(.*\bwhen you enter) an? ({LOCATIONS}) location or an? (location with an? printed .+)", text)
    return (
        []
        if not found or "," in text
        else [f"{found[1]} a {found[2]} location", f"{found[1]} a non-{found[2]} {found[3]}"]
    )

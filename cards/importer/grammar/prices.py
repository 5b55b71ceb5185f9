"""Reads the price of an effect."""

from functools import lru_cache

from cards import effects as fx
from cards.importer.grammar.parts import Usage, VerbClause, combined, given
from cards.importer.grammar.words import CACHE_SIZE, N, PhraseTable, count, has, look_up, pattern
from cards.terms import FREE, Cost

ANYONE = r"(?:any (?:1 )?soldiers?|soldiers|(?:a|1) soldier) (?=may|can|must)"
EACH = r"each soldier (?=may|can)"
YOU = rf"(?:you |{ANYONE}|{EACH})?(?:may |can |must )?"
CUE = rf"{YOU}(?:pay|spend|use|costs?|expend|discard|down|move|advance|for|\d+)\b"
PAY = rf"{YOU}(?:pay |spend |use |costs? |for )?(?P<n>{N}|an?)"
GIVE_UP = rf"{YOU}(?:discard|expend|spend|pay)"
REACHING = r" that can attack (?:the|that) hostile"


PRICES: PhraseTable[Usage] = (
    (rf"{PAY} xp", lambda found: Usage(pay=Cost(xp=count(found["n"])))),
    (rf"{PAY} actions?", lambda found: Usage(pay=Cost(actions=count(found["n"])))),
    (rf"{GIVE_UP} (?P<n>{N}|an) actions?", lambda found: Usage(pay=Cost(actions=count(found["n"])))),
    (
        rf"{PAY} actions? from (?:any|among the) soldiers?",
        lambda found: Usage(pay=Cost(team_actions=count(found["n"]))),
    ),
    (
        rf"{YOU}discard (?P<n>{N}|an?) (?:action )?cards?(?: from your hand)?",
        lambda found: Usage(pay=Cost(cards=count(found["n"]))),
    ),
    (rf"{YOU}discard ({N}) (?:lo|loadout) of gear", lambda found: Usage(pay=Cost(gear=int(found[1])))),
    (rf"{PAY} xp instead of (?:an|1) action", lambda found: Usage(pay=Cost(xp=count(found["n"])), at_once=True)),
    (rf"{YOU}(?:discard|expend)(?: this(?: card| equipment| skill)?)?", Usage(pay=Cost(expend=True))),
    (
        rf"{GIVE_UP} (?P<n>{N}|an) ammo(?: counters?)?(?: from (?:a|your|1) weapon)?(?P<other> or (?:1|an) expendable)?"
        rf"(?:{REACHING})?",
        lambda found: Usage(pay=Cost(ammo=count(found["n"]), or_expended=bool(found["other"]))),
    ),
    (rf"{GIVE_UP} (?:the|a|1|your) foxhole(?: counter)?", Usage(pay=Cost(counter="Foxhole"))),
    (
        rf"{YOU}(?:expend|spend) (?P<n>{N}|an?) (?!.* (?:to|when|after|before)\b)(?P<name>[a-z-]+(?: [a-z-]+){{0,2}})",
        lambda found: Usage(pay=Cost(counters=count(found["n"])), counter_name=found["name"]),
    ),
    *(
        (YOU + shape, lambda found: Usage(pay=Cost(time=int(found[1]))))
        for shape in (
            rf"move timer ({N})(?: spaces?)? forward",
            rf"(?:move timer forward|advance timer)(?: by)? ({N})(?: spaces?)?",
        )
    ),
    (rf"{YOU}spend this event", Usage(pay=FREE, afterwards=(VerbClause(fx.DiscardEvent()),))),
    (rf"{YOU}down you", Usage(pay=FREE, afterwards=(VerbClause(fx.Down()),))),
)


@lru_cache(maxsize=CACHE_SIZE)
def read_price(text: str) -> Usage | None:
    """Reads a price such as `pay 1 action and expend 1 gauze`."""
    use: Usage | None = Usage(chosen=True, anyone=has(f"^{ANYONE}", text), each_soldier=has(f"^{EACH}", text))
    for part in pattern(r",? (?:and|&|\+) |, ").split(text):
        price = look_up(PRICES, part)
        if use is None or price is None or given(price.pay or FREE) & given(use.pay or FREE):
            return None
        use = combined(use, price)
    return use

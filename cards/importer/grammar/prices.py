"""Reads the price of an effect."""

from functools import lru_cache

from cards.importer.grammar.words import CACHE_SIZE, Fields, N, PhraseTable, amount, look_up, merged, pattern

YOU = r"(?:you )?(?:may |can |must )?"
CUE = rf"{YOU}(?:pay|spend|use|costs?|expend|discard|down|move|advance|for|\d+)\b"
PAY = rf"{YOU}(?:pay |spend |use |costs? |for )?(?P<n>{N}|an?)"
GIVE_UP = rf"{YOU}(?:discard|expend|spend|pay)"
REACHING = r" that can attack (?:the|that) hostile"

PRICES: PhraseTable = (
    (rf"{PAY} xp", lambda found: {"pay": {"xp": amount(found["n"])}}),
    (rf"{PAY} actions?", lambda found: {"pay": {"actions": amount(found["n"])}}),
    (rf"{PAY} xp instead of (?:an|1) action", lambda found: {"pay": {"xp": amount(found["n"])}, "at once": True}),
    (rf"{YOU}(?:discard|expend)(?: this(?: card| equipment| skill)?)?", {"pay": {"expend": True}}),
    (
        rf"{GIVE_UP} (?P<n>{N}|an) ammo(?: counters?)?(?: from (?:a|your|1) weapon)?(?P<other> or (?:1|an) expendable)?"
        rf"(?:{REACHING})?",
        lambda found: {"pay": {"ammo": amount(found["n"]), **({"or_expended": True} if found["other"] else {})}},
    ),
    (rf"{GIVE_UP} (?:the|a|1|your) foxhole(?: counter)?", {"pay": {"counter": "Foxhole"}}),
    (
        rf"{YOU}(?:expend|spend) (?P<n>{N}|an?) (?!.* (?:to|when|after|before)\b)(?P<name>[a-z-]+(?: [a-z-]+){{0,2}})",
        lambda found: {"pay": {"counters": amount(found["n"])}, "counter name": found["name"]},
    ),
    *(
        (YOU + shape, lambda found: {"pay": {"time": int(found[1])}})
        for shape in (
            rf"move timer ({N})(?: spaces?)? forward",
            rf"(?:move timer forward|advance timer)(?: by)? ({N})(?: spaces?)?",
        )
    ),
    (rf"{YOU}down you", {"pay": {}, "afterwards": [{"do": "down"}]}),
)


@lru_cache(maxsize=CACHE_SIZE)
def read_price(text: str) -> Fields | None:
    """Reads a price such as `pay 1 action and expend 1 gauze`."""
    terms: Fields | None = {"chosen": True}
    for part in pattern(r",? (?:and|&|\+) |, ").split(text):
        price = look_up(PRICES, part)
        if terms is None or price is None or not price["pay"].keys().isdisjoint(terms.get("pay", ())):
            return None
        terms = merged(terms, price)
    return terms

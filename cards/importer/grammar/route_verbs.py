"""Reads the clauses that change Locations, or that bring a named card into play."""

import re

from msgspec.structs import replace

from cards import effects as fx
from cards.importer.grammar.conditions import LOCATIONS, any_of, traits_in
from cards.importer.grammar.parts import Clauses, VerbClause, within
from cards.importer.grammar.words import (
    OR,
    SPAN,
    N,
    Named,
    PhraseTable,
    amount,
    count,
    fits,
    is_card_name,
    look_up,
    pattern,
    span,
)
from cards.terms import Condition, Environ

ENVIRON = r"(?:environ:? \(?(?P<climate>[a-z]+)\)?:?|(?P<bare>hot|cold|fever)) \(?(?P<roll>\d\d?)\+?\)?"
THIS = r"this (?:location|objective)"
NUMBERED = rf"locations? ?#? ?(?P<space>{SPAN})"
SOME = (
    rf"(?:(?:all|each|every)(?: of)? )?(?:the )?(?P<which>unplaced |other |placed )?"
    rf"(?:(?P<non>non-)?(?P<trait>{LOCATIONS}) )?locations?(?: cards?)?(?P<and> and (?:the )?objective)?"
    rf"(?: that (?:are|is) (?P<not>not )?(?P<that>{LOCATIONS})"
    r"|(?P<mild> (?:with no|without(?: an?)?) (?:printed )?environ(?: roll| keyword)?)"
    r"|(?P<quiet> with (?:a )?reinforce(?: value)?:? (?:of )?none))?"
)
EVERYWHERE = fx.ForLocations(effects=())
NUMBERS = {r"entrance costs?": "entrance", r"(?:hth|engage|achth) costs?": "engage"}


def read_environ(text: str) -> Environ | None:
    found = fits(ENVIRON, text)
    return Environ((found["climate"] or found["bare"]).title(), int(found["roll"])) if found else None


def _locations(text: str) -> fx.ForLocations | None:
    """Reads which Locations a clause is about."""
    if found := fits(NUMBERED, text):
        return replace(EVERYWHERE, space=span(found["space"]))
    if found := fits(r"(?:the )?(previous|next)( placed| played)? location", text):
        return (
            None
            if found[2] and found[1] != "next"
            else replace(EVERYWHERE, where=found[1] + "-unplaced" * bool(found[2]))
        )
    if fits(r"this (?:location )?and (?:the |all )?adjacent locations", text):
        return replace(EVERYWHERE, where="near")
    if text == "the objective":
        return replace(EVERYWHERE, where="objective")
    found = fits(SOME, text)
    if not found or not fits(r"(?:all|each|every) .*|.*locations\b.*", text) or (found["trait"] and found["that"]):
        return None
    trait = any_of(found["trait"] or found["that"] or "")
    when = Condition(
        location=f"not {trait}" if found["non"] or found["not"] else trait,
        reinforces=False if found["quiet"] else None,
        environ=False if found["mild"] else None,
    )
    where = {None: "every", "other ": "locations"}.get(found["which"]) or found["which"].strip()
    return replace(EVERYWHERE, where=where, when=None if when == Condition() else when)


def _in(places: str, effect: fx.Effect | None) -> Clauses | None:
    if effect is None or fits(THIS, places):
        return (VerbClause(effect),) if effect else None
    outer = _locations(places)
    return (within(outer, VerbClause(effect)),) if outer else None


def _gained(text: str) -> fx.Alter | fx.StopReinforcements | None:
    """Reads a list of what a Location gains."""
    text = pattern(r"^(?:the |an? )?(?:keywords?:? )?| keywords?$").sub("", text)
    if fits(r"reinforce:? none", text):
        return fx.StopReinforcements("this")
    alter = fx.Alter()
    if found := fits(rf"reinforce:? \(?({SPAN})\)?", text):
        return replace(alter, reinforce=span(found[1]))
    for part in pattern(OR).split(text) if " or " not in text else [text]:
        if fits(r"obstructed|elevated|isolated|collateral damage", part):
            alter = replace(alter, rules=(*alter.rules, part.replace(" ", "-")))
        elif fits(r"always (?:draws? (?:for )?)?reinforce", part):
            alter = replace(alter, always_reinforces=True)
        elif environ := read_environ(part):
            alter = replace(alter, environ=(*alter.environ, environ))
        elif fits(LOCATIONS, part) and " or " not in part:
            alter = replace(alter, traits=(*alter.traits, *traits_in(part)))
        else:
            return None
    return alter


def _altered(found: re.Match[str]) -> Clauses | None:
    places, gains = found["places"], found["gains"]
    return _in(places, _gained(f"reinforce {gains}" if places.endswith("none") and gains[0].isdigit() else gains))


def _replaced_environ(found: re.Match[str]) -> Clauses | None:
    environ = read_environ(found["gains"])
    return _in("all locations", fx.Alter(environ=(environ,), only_environ=True)) if environ else None


def _set_number(found: re.Match[str]) -> Clauses | None:
    field = next(field for words, field in NUMBERS.items() if fits(words, found["number"]))
    places = "all locations" if found["places"] == "all" else found["places"]
    return _in(places, replace(fx.Alter(), **{field: int(found["n"])}))


def _presented(found: re.Match[str]) -> Clauses | None:
    """Reads `Present "Truck"`, or `Present 2 Hostiles`, perhaps with the space where it happens."""
    names, space = found["name"].removeprefix("the "), found.groupdict().get("space")
    if drawn := fits(rf"({N}|an?) (?:random )?hostiles?", names):
        effects: list[fx.Effect] = [fx.DrawHostiles(count(drawn[1]))]
    elif all(map(is_card_name, parts := pattern(r" (?:and|&) ").split(names))):
        effects = [fx.Present(Named(name, ("hostile", "event"))) for name in parts]
    else:
        return None
    clauses = tuple(map(VerbClause, effects))
    return (within(replace(EVERYWHERE, space=span(space)), *clauses),) if space else clauses


def _drawn_at_an_end(found: re.Match[str]) -> Clauses:
    return (within(replace(EVERYWHERE, where=found["end"]), VerbClause(fx.DrawHostiles(count(found["n"])))),)


def _recon(found: re.Match[str]) -> Clauses | None:
    name = found["name"]
    is_named = is_card_name(name) and not fits(r"(?:\d+|an?) .*|locations?", name)
    return (VerbClause(fx.FetchLocation(card=Named(name, ("location",)))),) if is_named else None


def _looked(found: re.Match[str]) -> Clauses:
    seen = int(found["n"] or 1)
    discard = 0 if not found["discard"] else int(found["m"]) if found["m"] else seen
    return (VerbClause(replace(fx.Look("hostile", seen, discard), deck=found["deck"])),)


ROUTE_VERBS: PhraseTable[Clauses] = (
    (r"add to (?P<places>this location):? (?P<gains>.+)", _altered),
    (r"(?:add|apply):? (?P<gains>.+) to (?P<places>.+)", _altered),
    (r"(?P<places>.+?) (?:gains?|becomes?|are|is|have|has):? (?P<gains>(?!not ).+)", _altered),
    (r"(?P<places>.+?)(?: permanently)? (?:gains?|becomes?):? (?P<gains>.+)", _altered),
    (r"treat (?P<places>.+) as(?: having| being)?:? (?P<gains>.+)", _altered),
    (r"(?P<gains>(?:environ|always) .+) (?:in|at|for) (?P<places>(?:all|each|every) .+)", _altered),
    (
        r"treat (?:all |any )?reinforce:? none(?: locations)? as (?P<gains>.+)",
        lambda found: read_route_verb(f"treat all locations with reinforce none as {found['gains']}"),
    ),
    (r"replace all (?:locations?'?s? )?environ(?: keywords?)? with:? (?P<gains>.+)", _replaced_environ),
    (
        rf"(?P<places>all|.+(?=')|all locations)(?:'s?)? (?P<number>{'|'.join(NUMBERS)}) "
        rf"(?:(?:are|is)(?: reduced to| set to)?|becomes?) (?P<n>{N})",
        _set_number,
    ),
    (rf"present:? (?:in {NUMBERED})(?: when placed)?:? (?P<name>.+)", _presented),
    (rf"present when {NUMBERED} is placed:? (?P<name>.+)", _presented),
    (rf"(?:present:?|place|draw(?: and place)?(?= \d)) (?P<name>.+) in {NUMBERED}", _presented),
    (
        rf"(?:draw|present|draw and place) (?P<n>{N}|an?) hostiles? (?:for|in|and place (?:it|them) in) "
        r"the (?P<end>front-most|rear-most) location",
        _drawn_at_an_end,
    ),
    (r"present:? (?P<name>.+?)(?: here| in this location)?", _presented),
    (
        rf"recon:? (?P<n>{N}|an?) (?:(?P<first>{LOCATIONS}) locations?(?: cards?)?"
        rf"|locations?(?: cards?)? with (?:the )?(?P<last>{LOCATIONS})(?: keyword)?)",
        lambda found: (
            VerbClause(fx.FetchLocation(amount(found["n"]), trait=any_of(found["first"] or found["last"]))),
        ),
    ),
    (r"recon(?: location)?:? (?:the )?(?P<name>.+?)(?: location(?: card)?)?", _recon),
    (
        rf"look at the top(?:-most)? (?:(?P<n>{N}) )?cards? (?:of|from|on) the (?P<deck>hostile|action|location|event) "
        rf"deck(?P<discard>,? and (?:you )?may discard (?:it|any of them|up to (?P<m>{N})(?: of them)?))?",
        _looked,
    ),
)


def read_route_verb(text: str) -> Clauses | None:
    return (
        look_up(ROUTE_VERBS, text)
        if pattern("location|objective|present|recon|deck|treat|^all ").search(text)
        else None
    )

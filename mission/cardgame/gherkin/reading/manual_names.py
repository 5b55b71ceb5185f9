"""Learns the names and facts in steps that are written as the manual has them."""

import re
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from cards.errors import BadInput, unknown
from cards.names import slug
from mission.cardgame.gherkin import givens, outcomes, sentence_givens, thens, whens
from mission.cardgame.gherkin.reading.words import LEXICON
from mission.cardgame.gherkin.step_patterns import N, bare, key, listed, number
from mission.cardgame.rules.seam import objective_kind
from mission.core.gherkin import StepDefinition
from mission.core.gherkin_names import quote, unquote
from mission.rulebook.checking.reading.lexicon import split_words
from mission.rulebook.checking.reading.scene import ManualStep, Mention

if TYPE_CHECKING:
    from mission.cardgame.gherkin.reading.card_scene import CardScene

Groups = Mapping[str, str | None]
PIECE_GROUPS = ("who", "foe", "on", "against", "to", "soldier")
ALWAYS_THERE = re.compile("objective|mission|game|space-[0-9]+|(hostile|action|location|event)-deck")
NUMBER_OF_A_PIECE = re.compile(
    "(health|wounds?|xp|actions?|suppress(-counters?)?|cards?|counters?-in-the-cup|(active|suppressed)-reticles?"
    "|hits?(-to-go)?|cover|entrance-cost|hostiles?|discards?)(-left|-in-hand)?|(ammo|counters?)-(for|on)-.+"
)
TOML_NAME = re.compile(r'^\s*(?:\[\w+\.([\w-]+)\]|name *= *"(.+)")', re.MULTILINE)
NEVER_NAMES = ("i", "red", "blue")
QUARRY_COLUMNS = ("quarry", "protect")
OF_A_KNOWN_PIECE = (sentence_givens.has, sentence_givens.stands, sentence_givens.is_in_condition)


def is_description(text: str) -> bool:
    """Whether the text is not a name, as "a soldier" and "she" are not."""
    words = [word for word in split_words(text) if word.text != "the"]
    return '"' not in text and any(
        LEXICON.knows(word.text) or word.written.islower() for word in words[:1] + words[-1:]
    )


def strange_names(scene: "CardScene", step: StepDefinition, groups: Groups) -> Iterator[str]:
    for group in PIECE_GROUPS:
        text = groups.get(group)
        for name in listed(text, scene.names) if text and step.run is whens.soldiers_finish else [text] if text else []:
            if group == "foe" and any(each.startswith(f"{key(name)}-with-") for each in scene.keys):
                continue  # The rest of "Man with Dog" has been taken for a weapon, which play puts right.
            if not _is_given(scene, name) and key(bare(re.split("'s? ", name)[0])) not in scene.keys:
                yield name


def _is_given(scene: "CardScene", name: str) -> bool:
    known = key(bare(name))
    if known in scene.keys or re.sub("-[0-9]+$", "", known) in scene.keys:
        return True
    return bool(ALWAYS_THERE.fullmatch(known) or (scene.lists_targets and re.fullmatch("target(-[0-9]+)?", known)))


def is_literal(scene: "CardScene", step: StepDefinition, groups: Groups) -> bool:
    strange = [name for name in strange_names(scene, step, groups) if '"' not in name]
    needs_a_piece = step.run in OF_A_KNOWN_PIECE and not (step.run is sentence_givens.stands and _is_first(scene))
    if not needs_a_piece and (step.keyword == "given" or step.run is givens.will_roll):
        strange = [name for name in strange if is_description(name) or key(name) in NEVER_NAMES]
    pieces = [scene.called(text) for text in map(groups.get, PIECE_GROUPS) if text]
    if strange or any(_needs_defaults(scene, piece) for piece in pieces):
        return False
    if step.run in (whens.soldier_turn_ends, whens.turn_ends):
        return "implied end" not in scene.said
    if step.run is givens.objective:
        kind = slug(groups["kind"] or "")
        return _is_a_kind(givens.KIND_NAMES.get(kind, kind))
    if step.run is sentence_givens.pieces:
        return not any(
            '"' not in name and sentence_givens.NO_NAME.search(name) for name in listed(groups["names"] or "")
        )
    if step.run is thens.has:
        what, of_place = slug(groups["what"] or groups["label"] or ""), ALWAYS_THERE.fullmatch(key(groups["who"] or ""))
        return bool(NUMBER_OF_A_PIECE.fullmatch(what)) and not (of_place and what.startswith("hit"))
    if step.run is thens.in_condition and key(groups["who"] or "") in ("objective", "mission", "game"):
        return key(groups["who"] or "") == "objective" and slug(groups["word"] or "") in (
            "inactive",
            "active",
            "complete",
        )
    if step.run is thens.in_condition and re.search("'s (status|state)$", groups["who"] or ""):
        return False
    if step.run is thens.outcome_is and "names" not in scene.said:
        return " will " not in scene.text
    if step.run is thens.can:
        return scene.is_move(groups["words"] or "")
    cards = groups.get("cards") or groups.get("card") or groups.get("weapon") or ""
    return not is_description(cards) or _are_cards(scene, cards)


def _is_first(scene: "CardScene") -> bool:
    return not scene.all("soldier") and not scene.all("hostile")


def _needs_defaults(scene: "CardScene", piece: Mention | None) -> bool:
    """A piece that a description brought into being gets its place and its weapon from the meanings."""
    return piece is not None and piece.kind in scene.people and not piece.notes.get("listed")


def _is_a_kind(name: str) -> bool:
    try:
        objective_kind(name)
    except BadInput:
        return False
    return True


def _is_some_card(scene: "CardScene", text: str) -> bool:
    """Whether the text names no card, as in "plays an Action card that can attack" and "carries on"."""
    return key(bare(text)) not in scene.keys and bool(re.match("an? (.* )?card |on$", text))


def _are_cards(scene: "CardScene", text: str) -> bool:
    if re.fullmatch(f"(?i){N} cards?|nothing|unarmed", text):
        return True
    if _is_some_card(scene, text):
        return False
    return all(
        key(bare(name)) in scene.keys or not LEXICON.knows(key(name).split("-")[-1])
        for name in listed(text, scene.names)
    )


def _is_a_default(scene: "CardScene", name: str) -> bool:
    """A piece that was given no name is called after its kind."""
    return key(name) in ("soldier", "hostile", "target") and ("names" in scene.said or not scene.all(key(name)))


def describes(scene: "CardScene", step: StepDefinition, groups: Groups) -> bool:
    names = [name for name in strange_names(scene, step, groups) if '"' not in name and not _is_a_default(scene, name)]
    words = [word for name in names for word in split_words(name) if word.text != "the"]
    if any(LEXICON.knows(word.text) and (word.written.islower() or word.text in NEVER_NAMES) for word in words):
        return True
    card = groups.get("card") or groups.get("cards") or ""
    if step.keyword != "given" and '"' not in card and _is_some_card(scene, card):
        return True
    if step.run is thens.outcome_is:
        return scene.kind == "eliminate" and " will " in scene.text and "names" not in scene.said
    if step.run is thens.can:
        return "names" not in scene.said and not scene.is_move(groups["words"] or "")
    return step.run is givens.objective and len((groups["kind"] or "").split()) > 2


def unknown_names(scene: "CardScene", step: StepDefinition, groups: Groups) -> list[str]:
    known = [name for name, piece in scene.names.items() if piece is not None]
    return [
        str(unknown("name", bare(name), known))
        for name in strange_names(scene, step, groups)
        if not _is_a_default(scene, name)
    ]


def note(scene: "CardScene", step: StepDefinition, groups: Groups, written: ManualStep) -> None:
    rows = (
        [dict(zip(map(slug, written.rows[0]), row, strict=False)) for row in written.rows[1:]] if written.rows else []
    )
    kind = {givens.soldiers: "soldier", givens.hostiles: "hostile"}.get(step.run)
    if step.run is sentence_givens.pieces:
        kind = (groups["kind"] or "").lower()
        rows = [{"name": name, "space": groups["place"] or ""} for name in listed(groups["names"] or "")]
    elif step.run is sentence_givens.stands and _is_first(scene):
        who = groups["who"] or ""
        kind, rows = (
            ("soldier", [{"name": who, "space": groups["place"] or ""}]) if not _is_given(scene, who) else (None, [])
        )
    if kind == "soldier" and step.run is not sentence_givens.stands:
        scene.said.add("roll call")
    for row in rows:
        _note_row(
            scene, row, kind or ("hostile" if (groups.get("deck") or "").lower() == "hostile" else None), bool(kind)
        )
    for found in TOML_NAME.finditer(written.docstring or ""):
        scene.declare(found[1] or found[2])
    if step.run is givens.holding_named:
        for name in listed(groups["cards"] or ""):
            scene.declare(bare(name))
    for text in filter(None, map(groups.get, PIECE_GROUPS)):
        if piece := scene.called(text):
            scene.mention(piece)
    _note_facts(scene, step, groups, rows)


def _note_row(scene: "CardScene", row: Mapping[str, str], kind: str | None, in_play: bool) -> None:
    name = unquote(row.get("name") or row.get("card") or (kind or "").title())
    for each in (name, row.get("card"), *map(row.get, QUARRY_COLUMNS)):
        if each:
            scene.declare(unquote(each))
    if row.get("obstacle"):  # Otherwise "Door" would be read as a word for the Objective's target.
        named = re.search('name *= *"([^"]+)"', row["obstacle"])
        scene.declare(named[1] if named else "Door")
    if kind and scene.names.get(name) is None:
        notes = {"listed": True, **({"space": scene.space_of(row["space"])} if row.get("space") else {})}
        states = {"marked"} if row.get("marked", "").lower() in ("yes", "true") else set()
        piece = Mention(kind, quote(name), kind, states=states, notes=notes, gone=not in_play, singled_out=True)
        scene.mention(scene.add(piece, name))
        scene.said.add("names")


def _note_facts(scene: "CardScene", step: StepDefinition, groups: Groups, rows: list[dict[str, str]]) -> None:
    run, part, piece = step.run, (groups.get("part") or "").lower(), scene.called(groups.get("who") or "")
    row = rows[0] if rows else {}
    if run is givens.objective_phase:
        scene.phase = (groups["phase"] or "").lower()
    elif (
        run is givens.objective
        or (run is givens.mission and groups["escape"])
        or (part == "objective" and "kind" in row)
    ):
        kind = slug(groups.get("kind") or row.get("kind") or "escape")
        scene.kind = givens.KIND_NAMES.get(kind, kind)
    elif run is givens.targets or part.startswith("target"):
        scene.list_targets(number(groups.get("count") or row.get("count") or "1"), row.get("name", ""))
    elif run is givens.permitted_attacks:
        scene.said.add("explosions only")
    elif piece and run is sentence_givens.stands and piece.kind != "objective":
        piece.notes["space"] = scene.space_of(groups["place"] or "")
    elif piece and run is sentence_givens.has:
        piece.notes[(groups["what"] or "").lower()] = number(groups["count"] or "")
    elif piece and (groups.get("how") or "").lower() == "carries":
        piece.notes["armed"] = True
    elif run is givens.in_turn and int(groups["turn"] or "") > 1:
        scene.said.add("later turn")
    elif run in (
        outcomes.timer_advances,
        whens.soldier_turn_ends,
        whens.hostile_turn_ends,
        whens.turn_ends,
        whens.turns_pass,
    ):
        scene.said.add("turn ended")
    moves_the_objective = run is sentence_givens.stands and piece is scene.the("objective")
    facts = {
        "timer": run is givens.timer_shows or part == "mission" or (run is givens.mission and groups["turns"]),
        "route": part == "mission" or (run is givens.mission and groups["space"]) or moves_the_objective,
        "hostile value": part == "objective" or (run is givens.objective and groups["value"]),
        "hostile deck": (groups.get("deck") or "").lower() == "hostile",
        "start": run is whens.set_up,
    }
    scene.said |= {fact for fact, is_said in facts.items() if is_said}
    if run is whens.set_up:
        scene.steps[-1] = scene.steps[-1]._replace(verb="start")
    if part == "objective":
        scene.lists_targets = True
    for word in ("timer", "objective", "mission"):
        if re.match(f"(the|a) {word}", step.example.lower()):
            scene.mention(scene.the(word))

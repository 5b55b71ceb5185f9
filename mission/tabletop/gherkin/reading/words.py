"""The tabletop missions' words. A wording must mean exactly what its meaning does, wherever it stands."""

from itertools import combinations, product

from mission.rulebook.checking.reading.lexicon import Lexicon
from mission.tabletop.gherkin.reading.verbs import VERBS


def _each(*parts: str) -> str:
    """Joins one wording of each part, in every way."""
    return ", ".join(" ".join(" ".join(words).split()) for words in product(*(part.split(",") for part in parts)))


MARKER = "objective, marker, objective marker, counter, objective counter"
GAME = "game, battle, match, mission, scenario"
KINDS = {
    "take and hold": "take and hold",
    "rescue": "rescue",
    "bunker": "bunker",
    "capture": "capture",
    "cleanse": "cleanse",
}
TYPES = {
    "infantry": "infantry, infantryman, foot",
    "troops": "troops, troop, troops choice",
    "other type": "non troops, non troop, non scoring, elite, elites, heavy support, fast attack, hq, bike, biker, "
    "jump infantry, cavalry, beast",
    "vehicle": "vehicle, tank, transport",
    "walker": "walker, dreadnought",
}
COSTLIEST = "costliest, most expensive, most costly, dearest, priciest, " + _each(
    "highest", "point, points, cost, pointed, costed, point cost, value, priced"
)
TOP_THREE = (
    _each("the, red's, blue's, the enemy's", "3, three", COSTLIEST, ", characters") + ", the top 3, the top three"
)
BLAST = {
    **{f"strength {n}": f"s{n}, s {n}, strength {n}" for n in range(1, 11)},
    **{f"ap {n}": f"ap{n}, ap {n}" for n in range(1, 7)},
}

BONUSES = {  # Each is "the bonus for" its meaning.
    "the centre": "centre, center, central objective, centre objective, middle objective",
    "raiding": "deployment zone, zone, scoring unit, scoring units",
    "the costliest kill": "kill, highest point kill",
    "survival": "survival, survivor",
    "the priority target": "priority target, priority",
}
NAMES = {
    "side red": _each("red", ", player, side, team, army, force, forces, army's forces"),
    "side blue": _each("blue", ", player, side, team, army, force, forces"),
    "side enemy": f"enemy, opponent, opposing, foe, {_each('other, opposing, enemy', 'player, side, team, army')}",
    "side friendly": "friendly",
    "side you": "you, your",
    "side owner": "owner, placing player, owning player",
    "side Player 1": "player 1, player one, player a, first player, side a, team a",
    "side Player 2": "player 2, player two, player b, second player, side b, team b",
    "side the attacker": "attacking player",
    "side the defender": "defender, defending player, defending",
    "side the Orks": "ork, orks, ork player, ork army",
    "side the Marines": _each(", space", "marine, marines, marine player, marine army"),
    "side the Eldar": "eldar, eldar player, eldar army",
    "side the Imperials": "imperial, imperials, imperial player, imperial army",
    "mission hardpoint": "hardpoint",
    "mission assault": "assault",
    "mission slayer": "slayer",
    "mission booby-trap": "booby trap, booby traps, bobby trap, boobytrap",
    "mission fog-of-war": "fog of war, da fog of war",
    "mission epic": "epic, epic 40000, epic 40 k",
}
NOUNS = {
    "battle": f"{GAME}, play, skirmish",
    "side": "of us, player, side, army, team, force",
    "squad": "squad, squat, list, army list, roster",
    "unit": "unit, character, detachment, formation, mob, fighter, figure, model, miniature",
    **{kind: f"{words}, {_each('unit of, squad of', words)}" for kind, words in TYPES.items()},
    "foe": "enemy",
    "leader": "leader, squad leader, team leader, squat leader, commander",
    "target": "priority target, target",
    "carrier": "carrier, escort, carrying unit, escorting unit, bearer",
    "attacker": "attacker, attacking unit, victor, shooter, firer, firing unit, shooting unit",
    "marker": f"{MARKER}, tactical objective, hardpoint, spot, site, location",
    "trap": "trap, booby trap, bomb, plasma load, plasma charge, charge",
    "detector": "detector, movement detector, motion detector, sensor, countdown",
    **{kind: f"{words}, {_each(words, MARKER)}" for kind, words in KINDS.items()},
    "centre": f"alpha, alpha target, alpha objective, alpha marker, "
    f" {_each('centre, center, middle', ', of the table, of the board, of the map')}, "
    f"{_each('table, board', 'centre, center')}",
    "zone": "zone, deployment zone, deployment area, deployment quarter",
    "edge": f"{_each(', table, board', 'edge')}, edge of the table, edge of the board, deployment edge",
    "cover": "cover, wood, forest, ruin",
    "open": "open, open ground, open terrain",
    "circle": _each('12 inch, 12"', ", radius", "circle")
    + f", clear circle, clear zone, clear area, {_each('central, centre, center, clear central', 'circle')}",
    "between": "no man's land, no mans land, neutral ground, middle ground",
    "sibling": "each other, one another",
    "table": "table, board, map, battlefield, play",
    "quarter": "quarter, table quarter, quadrant",
    "fog": "fog, mist, fog bank",
    "turn": "turn, round, game turn, full turn, game round, turn end",
    "phase": "phase, step, segment",
    "start": "start, beginning",
    "end": "end",
    "ending roll": "roll to end the game, roll to continue",
    "defusal": "defusal, defusing, draining, disarming, defusing attempt, defusal attempt",
    "roll": "roll, die, dice, die roll, dice roll, d6, d3, d6 roll, d3 roll, d6 result, d3 result, die result, "
    " throw, test",
    "result": "result, outcome, final result, game result",
    "grade": "massacre, major victory, minor victory, major win, minor win, massacre victory",
    "victory": "victory, win, victory condition",
    "winner": "winner",
    "tie": "tie, draw",
    "setup": "setup, set up, deployment",
    "initiative": "initiative, seize the initiative, seizing the initiative",
    "night fight": _each("night fight, night fighting", ", rule"),
    "shot": "shot, shooting, attack, line of fire, line of sight",
    "variant": _each("alternative, alternate, optional, variant", ", rule, defusing rule, defusal rule"),
    "blast": "blast, explosion, great explosion, large blast",
    "critical": "critical, critical hit, crit, critical damage",
    **{f"bonus for {cause}": _each(words, "bonus, modifier, bonus point") for cause, words in BONUSES.items()},
    "kill": "kill",
    "survival": "survival, surviving",
    "support": "support",
    "log": "log",
    "control": "control",
    "nothing": "nothing, no benefit, no reward",
    "size": "size, game size",
    "step": "move, movement",
    "rest": _each("rest of the, remainder of the", "unit, squad") + ", other model, remaining model",
    "special rule": "reserve, infiltrate, infiltration, infiltrating, outflank, outflanking, deep strike, "
    "deep striking, scout, scout move, scouting",
    "most": "most, majority, "
    + _each("most of, majority of, more than half of, more than half", "its model, their model, the model"),
    "half": _each("half, half of", "its model, their model, the model"),
    "few": _each("minority of, less than half of, fewer than half of", "its model, their model, the model"),
}
QUANTITIES = {
    "points": "point, pt, score, total",
    "VP": "vp, victory point, victory point total, vp total",
    "morale": f"{_each(', army', 'morale', ', level, value, point')}, point of morale, points of morale, "
    "point of army morale, points of army morale",
    "battle points": "battle point, bp",
    "bonus": "bonus condition, modifier condition, bonus, bonus point, bonus battle point, "
    "battle point modifier, modifier, battle point bonus",
    "kills": "kill point, kp, killpoint",
    "limit": f"limit, {_each('point, points, cost, point cost, squad cost', 'limit')}",
    "length": 'cm, centimetre, centimeter, inch, in, "',
    "hits": "hit, damage, damage point, point of damage, points of damage, wound",
    "items": f"{_each(', points of, points worth of, points in, point of', 'item, gear, equipment, wargear')}, weapon",
    "models": "model, figure, figurine, mini, miniature",
    "trap number": "number, hidden number, objective number",
    "dice": "die, d6",
    "field": "cost, point cost, points cost, toughness, radius, range, speed, save, seat",
    "bunker stat": "armour, armor, armour rating, armor rating, armour value, damage capacity, assault, assault value, "
    "assault rating, firepower, speed, range",
    "blast stat": "strength, ap",
}
STATES = {
    **TYPES,
    "troops": f"{TYPES['troops']}, scoring",
    "not vehicle": "non vehicle",
    "not leader": "ordinary, non leader, regular, normal, non priority, rank and file",
    "costliest": COSTLIEST,
    "cheapest": "cheapest, least expensive, lowest cost, lowest point",
    "nearest": "nearest, closest, closer, nearer",
    "quick": "quick",
    "standard": "standard",
    "epic": "epic",
    "centre": "middle, centre, center, central, alpha",
    "own": "own, home, its own",
    "neutral": "neutral, non deployment",
    "foggy": "foggy, fogged, fogged in, covered in fog, covered by fog, affected by fog, fog covered, misty",
    "not foggy": "clear, fog free, free of fog, clear of fog, unfogged",
    "obscured": "obscured, obscured by fog, obscured by the fog",
    "north": "north, northern",
    "south": "south, southern",
    "east": "east, eastern",
    "west": "west, western",
    "north-west": "north west, northwest, north western",
    "south-east": "south east, southeast, south eastern",
    "long": "long",
    "short": "short, side",
    "entry": "entry",
    "destroyed": "dead",
    "not destroyed": "alive, intact, surviving",
    "undamaged": "undamaged, unharmed, at full strength",
    "removed": f"gone, out of play, lost, withdrawn, {_each(', taken', 'off the', 'table, board')}",
    "not removed": "in play",
    "armed": "armed, untouched, fresh, untriggered, live, undefused, trapped",
    "triggered": "ticking, running, counting down",
    "not triggered": "dormant, inactive, silent",
    "defused": "safe, saved",
    "contested": "contested",
    "not held": "uncontrolled, unheld, unclaimed, unoccupied",
    "uncontested": "uncontested, unopposed",
    "dropped": "on the ground, left behind, in place, where it is, where it was, where it fell, "
    + _each("where the", "unit, carrier", "was, fell, died, stood, was destroyed"),
    "unplaced": "to place",
    "fleeing": "fleeing, falling back, broken",
    "in reserve": "in reserve, in reserves, reserve",
    "aboard": "aboard",
    "warned": "warned",
    "hidden": "hidden, face down, secret, concealed, unknown",
    "not hidden": "visible, face up, known",
    "over": "over, finished, ended, complete, completed, done",
    "not over": "in progress, ongoing, undecided, still on",
    "tied": "tied, drawn, level",
    "next": "next, new, following",
    "current": "current",
    "more": "more, higher",
    "fewer": "fewer, less, lower",
    "equal": "equal, same, same number of, equal number of, as many, same amount of",
    "bonus": "bonus, extra, additional",
    "plain": "normal, ordinary, non critical, regular",
    "successful": "successful",
    "not successful": "unsuccessful, failed",
    "in use": "in use, in effect, in force, in play, active",
    "d3": "d3, 1 d3",
    "d6": "d6, 1 d6",
    **{f"{each} phase": each for each in ("movement", "shooting", "assault", "rally", "scoring")},
    "for morale": "morale",
    "for ending": "end of game, game end, ending, game length, continuation, random game length",
    "for fog": "fog, dissipation",
    "for defusing": "defusing, defusal, defuse, draining, disarm, disarming",
    **{f"number {n}": f"number {n}, numbered {n}, # {n}" for n in range(1, 7)},
    **{f"from {a} to {b}": f"between {a} and {b}, {a} to {b}, {a}-{b}" for a, b in combinations(range(1, 7), 2)},
    "leading": "ahead, in the lead, winning, in front",
    "trailing": "behind, trailing",
    "other": "other, further",
    "end of turn": "end of turn, end of round",
    "mine": "mine, ours",
    "left": "left, remaining",
    "free": "free",
    "farther": "further away, farther away, further off, far away",
    "nearby": "nearby, in range, close by",
    "unequipped": "unequipped",
    "critical": "critical",
    "refused": f"{_each('over, above', 'the limit, the cost limit, the point limit, budget')}, too expensive",
    "not refused": _each("within, under", "the limit, the cost limit, the point limit"),
    "top three": _each("among, one of, in", TOP_THREE),
    "not top three": _each("outside", TOP_THREE),
    **BLAST,
}
RESULTS = {
    "kill": "destroyed",
    "place": "placed",
    "hold": "held",
    "remove": "removed",
    "trigger": "triggered",
    "defuse": "defused",
    "explode": "exploded",
    "drop": "dropped",
    "reveal": "not hidden",
    "clear": "not foggy",
}
LINKS = {
    "of": "of",
    "dash": "-",
    "below": "under",
    "plus": "plus, equipped with, armed with",
    "from": "short of, distant from",
    "to": "toward, towards, up to, down to",
    "within": "within, to within",
    "beyond": "beyond, no closer than, no nearer than",
    "in": "and in, and inside, but in, but inside",
    "outside": "outside, outside of, out of, and outside, but outside",
    "touching": _each("in, into", "base contact, contact, base to base contact", "with") + ", on top of, over",
    "near": "near, next to, beside, adjacent to, close to",
    "through": "through, across",
    "than": "than",
    "worth": "worth, valued at",
    "for": "per, " + _each("for", "holding, controlling, killing, destroying, carrying, capturing"),
    "defusing": "to defuse, to disarm, for defusing, when defusing, to drain, trying to defuse",
}
PERIODS = "turn, round, game turn"
MANNERS = {
    "turn end": _each("at the end of, at end of", "the, this, that, a,", PERIODS),
    "phase end": _each("at the end of, at end of", "the, this, that,", "phase"),
    "game end": f"{_each('at the end of, at end of, by the end of', 'the,', GAME)}, at game end, at the end",
    "close combat": "in close combat, in melee, in combat, in an assault, in hand to hand, in hand to hand combat",
    "by fire": "by shooting, by fire, by gunfire, with shooting, at range, from range, by enemy fire, with a shot",
    "not critical": _each("with no, without, without a, without any, and no, but no", "critical, crit", ", hit, hits")
    + ", with no criticals, none critical, none of them critical, none of which is critical",
    "apart": "apart",
    "away": "away",
    "owned": "'s",
    "alone": "alone, unopposed, uncontested, but not in base contact, "
    " and no other, and no others, and nothing else, and no other objective, "
    "and no other objectives, the rest in plain view, the rest outside, the rest in the open, and the rest outside",
    "for free": "for free",
    "from the clear": "from outside the fog, from outside it, from clear ground",
    "and no more": _each("not, and not, but not, rather than", "a massacre"),
    "uncovered": "but not in cover, and not in cover, not in cover, with no cover",
    "than the enemy": _each(
        "than",
        "red, blue, the enemy, they, he, its opponent, the opponent",
        "has, have, does, do",
        ", in",
        ", red's, blue's, its, his, theirs, yours, mine",
    ),
    "nearby": "nearby, near, in range, close by, anywhere near",
    "left": "left, remaining",
    "in contact": "in contact, in base contact",
    "to defuse": "to defuse, to disarm, for defusing, for the defusal",
    "to end": "to end the game, for the end of the game, for game end, for game length, to continue, "
    "for another turn, to see if the game ends",
    "real table": "at a real table",
    "normally": "normally",
    "as prize": "as its prize, as a prize",
    "with it": "with it, along, along with it",
    **{meaning: _each(", with, at, and, with a", words) for meaning, words in BLAST.items()},
}
FILLERS = (
    "+, (, ), this turn, that turn, this round, that round, wholly, entirely, completely, fully, successfully, "
    "outright, by itself, on its own, later, earlier, previously, directly, in the assault, in the assault segment, "
    "after scoring, without a roll, without rolling, to hit"
)
ATTEMPTS = {
    "place": "placement, position, placing, setup, set up",
    "choose": "choice, selection, pick, nomination",
    "move|land": "move",
    "shoot": "shot, attack",
    "capture|kill|claim|pick up|take": "capture, claim",
}
BARE = ("number", "point", "points", "VP", "morale", "battle points", "kills", "length", "hits", "field", "bunker stat")

LEXICON = Lexicon(
    NOUNS, QUANTITIES, VERBS, STATES, RESULTS, LINKS, MANNERS, FILLERS, NAMES,
    bare=BARE, distance="length", everyone="side", attempts=ATTEMPTS,
)  # fmt: skip

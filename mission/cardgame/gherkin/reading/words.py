"""The card game's words. A wording must mean exactly what its meaning does, wherever it stands."""

from mission.rulebook.checking.reading.lexicon import Lexicon

NOUNS = {
    "soldier": "soldier, trooper, hero, member, fighter, private, commando, gunner, runner, player soldier, "
    "squad soldier, team member, squad member, teammate, team mate, squadmate, lad, man, guy, rifleman, medic, "
    "sergeant, corporal, engineer, scout, buddy, comrade, survivor, straggler, operator, grenadier, marine",
    "team": "team, squad, player, party, fireteam, fire team, group",
    "hostile": "hostile, hostile card, enemy soldier, enemy card, enemy, foe, guard, bad guy, baddie, insurgent, "
    "attacker, pursuer, sniper, enemy unit, hostile unit",
    "reinforcement": "reinforcement, reinforcement hostile, hostile reinforcement, reinforcing hostile, latecomer",
    "defender": "defender, defending hostile",
    "objective hostile": "objective hostile, initial hostile, starting hostile, original hostile, initial defender",
    "target": "target, objective target, hut, truck, building, structure, tower, radio tower, mast, radio mast, "
    "bridge, depot, fuel depot, cache, weapons cache, crate, tent, generator, antenna, radar, shed, warehouse, boat, "
    "house, fuel tank, silo, barn, jeep, wall, gate, radio, transmitter, ammo dump, fuel dump, outpost, bunker, "
    "pillbox, tank, vehicle, shack, cabin, barrel, compound, watchtower",
    "objective": "objective, objective card, objective location, objective space, objective's location, goal, "
    "mission objective, objective area, job, task",
    "mission": "mission, game, scenario",
    "escape": "escape",
    "mission card": "mission card, exit, extraction point, mission location, mission space, starting location, "
    "start location",
    "space": "location, space, location card, step, card, area, spot",
    "timer": "timer, mission timer, clock, mission clock, timer counter, turn timer",
    "turn": "turn, game turn, round, mission turn",
    "soldier turn": "soldier turn, soldiers turn, soldier's turn, soldiers' turn, soldier phase, player turn, "
    "players' turn, team's turn",
    "hostile turn": "hostile turn, hostiles turn, hostiles' turn, hostile's turn, hostile phase, enemy turn",
    "timer step": "timer step, advance mission timer step, advance timer step, mission timer step, "
    "advance mission timer, timer advance",
    "end": "end",
    "setup": "setup, set up",
    "result": "result, outcome, mission result",
    "success": "success, win, victory, mission success, team success",
    "failure": "failure, loss, defeat, mission failure, team failure",
    "inactive counter": "inactive counter, inactive marker, inactive token",
    "mark": "objective hostile counter, objective hostile marker, objective hostile token, objective counter, "
    "objective marker, mark, marker, counter",
    "gun": "rifle, gun, pistol, carbine, machine gun, shotgun, firearm, bullet, small arms, gunfire, rifle fire, "
    "rifle shot, rifle attack, non explosive weapon, non explosion attack, non explosive attack",
    "explosive": "grenade, explosion, explosive, rocket, demolition charge, satchel charge, charge, c4, rpg, blast, "
    "explosion attack, explosive attack, grenade attack, explosive weapon, explosion weapon, frag grenade",
    "action card": "action card, attack action card, attack card, attacking action card, airstrike, air strike",
    "effect": "effect, card effect, game effect, event, event card, hostile effect",
    "keyword": "keyword, placement keyword, placement rule, placement",
    "fire": "hostile fire, enemy fire",
    "activation": "activation, activating, activating it, activating the objective",
    "row": "row, resource row",
    "rules": "rule, special rule, own rule, text, special text, card text",
    "check": "check, success check, objective check, victory check, end of turn check, end of soldier turn check, "
    "checkpoint, success, success condition, victory condition, win condition",
    "deed": "action",
    "deck": "hostile deck, deck, top of the hostile deck, top of the deck",
    "everyone else": "everyone else, everybody else, rest of the team, rest of the squad",
    "spare hit": "extra hit, excess hit, spare hit, surplus hit, leftover hit, excess damage, extra damage, excess, "
    "overkill",
    "nothing": "nothing, anything",
    "score": "victory point, vp, score, vp total, point, victory point total, final score, point total, "
    "points total, final vp total",
}
QUANTITIES = {
    "health": "health, health point, hit point, hp",
    "wound": "wound",
    "action": "action, action point",
    "xp": "xp, experience, experience point",
    "suppress": "suppress, suppress result, suppress counter, suppression, suppression result, suppressed result",
    "hit": "hit, damage, point of damage, points of damage, kill, kill result, qualifying hit, valid hit, "
    "successful hit, more hit, hit of damage, hits of damage, hit result, permitted hit",
    "explosion hit": "explosion hit, explosive hit, explosion damage, qualifying explosion hit, grenade hit",
    "cover": "cover",
    "reticle": "reticle",
    "hostile value": "hostile value",
    "activate cost": "activate cost, activation cost, printed activate cost, printed activation cost, printed cost",
    "entrance cost": "entrance cost",
    "time": "time",
    "value": "value",
}
VERBS = {
    "move": "move, walk, go, run, step, head, march, advance, travel, get, wander, come, return, make it, fall back, "
    "retreat",
    "enter": "enter, reach, arrive at, arrive on, get back to, go back to, make it back to, move back to, step on",
    "activate": "activate, flip, turn over",
    "attack": "attack, assault, strike, make an attack on, make an attack against, target",
    "shoot": "shoot, shoot at, fire, fire at, fire on, open fire on, take a shot at",
    "throw": "throw, lob, toss, chuck, hurl",
    "score": "score, get, land, deal, inflict, do, roll, put, cause, achieve, produce, make, yield, generate, "
    "result in, come up with, earn",
    "hit": "hit, damage",
    "miss": "miss",
    "kill": "kill, eliminate, take out, defeat, slay, wipe out, gun down, shoot dead, finish off, dispatch, "
    "take down, clear out",
    "destroy": "destroy, blow up, demolish, wreck, knock out, flatten, level",
    "suppress": "suppress, pin, pin down",
    "down": "down, knock down, shoot down, incapacitate",
    "collapse": "go down, fall, drop, come down, collapse",
    "wound": "wound, injure, hurt",
    "take": "take, suffer, sustain, receive, absorb",
    "remove": "remove, take off, withdraw, evacuate, pull out, extract",
    "leave": "withdraw, leave play, leave the mission, leave the game, pull out, bow out",
    "need": "need, require",
    "spend": "spend, use, use up, pay, expend",
    "cost": "cost",
    "have": "carry, own, list, name, print, include, hold, contain, bear, wear, show",
    "left": "remain",
    "survive": "survive",
    "start": "start, begin, set up, start out, start off, commence, kick off",
    "end": "end, finish, wrap up, come to an end, conclude, draw to a close",
    "pass": "pass, go by, elapse",
    "tick": "advance, move, run down, tick, tick down, count down, move down, move on",
    "expire": "run out, expire",
    "arrive": "arrive, land, turn up, appear, show up, spawn, enter play, come into play",
    "add": "add, place, put, send, spawn, deploy, drop, bring",
    "draw": "draw, reveal",
    "mark": "mark",
    "win": "win",
    "succeed": "succeed",
    "fail": "fail",
    "complete": "complete, accomplish, achieve, fulfil, fulfill, meet",
    "continue": "continue, go on, carry on, keep going, keep playing, play on, proceed",
    "play": "play",
    "concede": "concede, give up, surrender, resign",
    "escape": "escape, get out, get home",
    "die": "die",
    "count": "count, treat",
    "say": "say, state, specify",
    "allow": "allow, permit, accept",
    "check": "check, make, perform, resolve, evaluate, run, carry out, happen, occur, take place",
    "come off": "come off, disappear, go away, be taken off, be discarded",
    "work": "work, go through, go ahead, succeed, pass",
    "result": "result",
    "attempt": "attempt, try",
    "go in": "move in, go in, walk in, step in, enter, run in, move inside",
    "occupy": "occupy, block",
    "spill": "spill, spill over, carry over, transfer, pass on, overflow, pass",
    "waste": "waste, discard, ignore",
    "gain": "be credited with",
    "look": "look at, check, inspect, examine",
    "belong": "belong",
    "give": "award, give, grant, record, tally, calculate, count",
}
STATES = {
    "active": "active, live",
    "inactive": "inactive, dormant, unactivated",
    "complete": "complete, done",
    "not complete": "incomplete, unfinished, uncompleted, unmet",
    "marked": "marked as objective hostiles, marked as an objective hostile, marked as objective hostile, "
    "marked with an objective hostile counter, marked with objective hostile counters, marked with a counter, "
    "tagged, flagged",
    "not marked": "unmarked",
    "killed": "dead",
    "destroyed": "rubble, blown up",
    "downed": "down",
    "kia": "kia, killed in action",
    "alive": "alive, living, surviving",
    "standing": "standing, left standing, on their feet, on his feet, on her feet",
    "present": "in play, on the table, on the board, in the game, present, anywhere",
    "not present": "out of play, gone",
    "left": "left, remaining",
    "damaged": "damaged",
    "not damaged": "undamaged, intact, unharmed, untouched, unscathed, unhurt, unwounded, uninjured, unaffected",
    "clear": "clear, cleared, clear of hostiles, free of hostiles, empty of hostiles, clear of enemies, "
    "clear of all hostiles, cleared of hostiles, cleared of all hostiles, cleared of enemies",
    "empty": "empty, unoccupied",
    "adjacent": "adjacent, next door, neighbouring, neighboring, nearby",
    "previous": "previous, preceding",
    "next": "next, following",
    "elsewhere": "elsewhere, somewhere else, far away, further back, farther back",
    "apart": "in different locations, in separate locations, spread out, scattered, split up",
    "unmoved": "where i am, where he is, where she is, where he was, where she was, where i was, where they are, "
    "where they were, in place, put, where it is, where it was",
    "won": "successful, victorious",
    "lost": "lost, unsuccessful",
    "over": "over, finished, ended, at an end",
    "not over": "in progress, ongoing, under way, underway, running, undecided, going, unresolved, playing, "
    "in the game",
    "standard": "standard, normal, regular, ordinary, basic, non escape",
    "new": "new, fresh, freshly started, newly started, brand new",
    "separate": "separate, individual, distinct",
    "eliminate": "eliminate hostiles, eliminate, elimination",
    "destroy": "destroy, kill, demolition, destroy/kill, destruction",
    "escape": "escape",
    "nearest": "nearest, closest, front, leading",
    "free": "free, free of charge",
    "applicable": "applicable, suitable, qualifying, valid, matching, that meets the target's requirements, "
    "that meets the requirements, that matches the requirements, that matches the attack requirements, "
    "that can attack hostiles, that attacks hostiles, that attacks a hostile, that attacks hostile cards, "
    "that can attack a hostile, that attacks a hostile card, that can attack hostile cards",
    "hostiles only": "that can only attack hostiles, that only attacks hostiles, that cannot attack targets, "
    "that cannot attack objectives, that only affects hostiles, hostiles only, hostile only",
    "front most": "front most, frontmost",
    "rear most": "rear most, rearmost",
    "together": "together, in the same location",
    "on site": "on site",
    "current": "current",
    "home": "home, safe",
    "not suppressed": "unsuppressed",
    "attacked": "targeted, attacked, chosen",
}
RESULTS = {
    "activate": "active",
    "kill": "killed",
    "destroy": "destroyed",
    "suppress": "suppressed",
    "down": "downed",
    "wound": "damaged",
    "hit": "damaged",
    "remove": "removed",
    "draw": "drawn",
    "mark": "marked",
    "win": "won",
    "fail": "lost",
    "complete": "complete",
}
LINKS = {
    "next to": "next to, adjacent to, beside, next door to, right next to, right next door to, right beside, "
    "just outside, in front of, right before, just before, directly adjacent to, just short of",
    "from": "short of, before, back from, behind",
    "to": "in to, back to",
    "outside": "outside, outside of, away from, out of",
    "worth": "worth",
    "nearest to": "closest to, nearest to, nearest, closest",
}
MANNERS = {
    "left": "left, remaining, to spare, available",
    "to go": "to go",
    "same action": "in the same action, by the same action, during the same action, at the same time, "
    "in the process, in that same action, simultaneously, in doing so, with the same action, in the same attack",
    "one attack": "in one attack, in a single attack, with one attack, with a single attack, in one go, "
    "from one attack",
    "to destroy": "to destroy, to be destroyed, to kill, to destroy it",
    "dead": "dead",
    "voluntarily": "voluntarily, by choice, deliberately",
    "from play": "from play, from the mission, from the game, from the table, from the board",
    "mid turn": "mid turn, midway through the turn, halfway through the turn, halfway through the soldier turn, "
    "during the soldier turn, in the soldier turn, in the middle of the soldier turn, "
    "midway through the soldier turn, partway through the soldier turn, in the middle of the turn, during our turn, "
    "on our turn",
    "on it": "on it, on them, on him, on her, in it",
    "to activate": "to activate",
    "away": "away, back",
    "short": "short",
    "elsewhere": "elsewhere, somewhere else",
    "first": "first, beforehand",
    "free": "for free, at no cost, without paying",
    "back": "back, backward, backwards",
    "forward": "forward, forwards, ahead",
}
ATTEMPTS = {
    "move|enter": "move, movement, entry",
    "attack|shoot|throw|score|hit": "attack, shot, throw",
    "activate": "activation",
    "remove|leave": "removal, withdrawal",
    "play": "play, card play",
}

LEXICON = Lexicon(
    NOUNS,
    QUANTITIES,
    VERBS,
    STATES,
    RESULTS,
    LINKS,
    MANNERS,
    fillers="successfully, safely, himself, herself, itself, straight, directly, completely, fully, later, "
    "afterwards, subsequently, separately",
    names={"side red": "red", "side blue": "blue"},  # They are the tabletop's, and must not be taken for Soldiers.
    everyone="soldier",
    attempts=ATTEMPTS,
)

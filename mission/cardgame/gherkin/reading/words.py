"""The card game's words. A wording must mean exactly what its meaning does, wherever it stands."""

from mission.rulebook.checking.reading.lexicon import Lexicon

NOUNS = {
    "soldier": "soldier, trooper, hero, member, fighter, private, commando, gunner, runner, player soldier, "
    "squad soldier, team member, squad member, teammate, team mate, squadmate, lad, man, guy, rifleman, medic, "
    "sergeant, corporal, engineer, scout, buddy, comrade, survivor, straggler, operator, grenadier, marine, "
    "friendly soldier, friendly, woman, teammate, point man, pointman, soldier card, hostage, vip, civilian, "
    "informant, prisoner, pilot, scientist, envoy",
    "team": "team, squad, player, party, fireteam, fire team, group",
    "hostile": "hostile, hostile card, enemy soldier, enemy card, enemy, foe, guard, bad guy, baddie, insurgent, "
    "attacker, pursuer, sniper, enemy unit, hostile unit, patrol, sentry, gunman",
    "reinforcement": "reinforcement, reinforcement hostile, hostile reinforcement, reinforcing hostile, latecomer, "
    "new hostile, new arrival, newcomer, fresh hostile, late arrival, reinforcement card, reinforcing card",
    "defender": "defender, defending hostile",
    "objective hostile": "objective hostile, initial hostile, starting hostile, original hostile, initial defender, "
    "initial objective hostile, objective hostile card, objective's own hostile",
    "target": "target, objective target, hut, truck, building, structure, tower, radio tower, mast, radio mast, "
    "bridge, depot, fuel depot, cache, weapons cache, crate, tent, generator, antenna, radar, shed, warehouse, boat, "
    "house, fuel tank, silo, barn, jeep, wall, gate, radio, transmitter, ammo dump, fuel dump, outpost, bunker, "
    "pillbox, tank, vehicle, shack, cabin, barrel, compound, watchtower, vehicle target, building target, hut target, "
    "hangar, plane, aircraft, helicopter, gun emplacement, artillery piece, mortar, cannon, turret, car, "
    "convoy truck, supply crate, supply truck, ammo cache, comms tower, command post, safehouse, lab, factory, pump, "
    "dish, radar dish, pylon, radar station, ammo depot, supply depot, supply cache, fuel truck, launcher, "
    "missile launcher, missile, howitzer, statue, dam, boathouse, blockhouse, container, server, terminal, tunnel, "
    "door, barricade, stockpile, site",
    "objective": "objective, objective card, objective location, objective space, objective's location, goal, "
    "mission objective, objective area, job, task, objective type, objective condition, objective's condition",
    "mission": "mission, game, scenario, play, level",
    "escape": "escape",
    "mission card": "mission card, exit, extraction point, mission location, mission space, starting location, "
    "start location",
    "space": "location, space, location card, step, card, area, spot",
    "timer": "timer, mission timer, clock, mission clock, timer counter, turn timer, timer track, countdown, "
    "game timer, time track",
    "turn": "turn, game turn, round, mission turn, full turn, whole turn, complete turn, full round",
    "soldier turn": "soldier turn, soldiers turn, soldier's turn, soldiers' turn, soldier phase, player turn, "
    "players' turn, team's turn",
    "hostile turn": "hostile turn, hostiles turn, hostiles' turn, hostile's turn, hostile phase, enemy turn",
    "timer step": "timer step, advance mission timer step, advance timer step, mission timer step, "
    "advance mission timer, timer advance, timer phase, timer advance step, advance mission timer phase, "
    "advance the mission timer step",
    "end": "end",
    "setup": "setup, set up, game setup, mission setup, setting up",
    "result": "result, outcome, mission result",
    "success": "success, win, victory, mission success, team success, successful mission, team win, team victory, "
    "winning",
    "failure": "failure, loss, defeat, mission failure, team failure, mission loss, team loss",
    "inactive counter": "inactive counter, inactive marker, inactive token",
    "mark": "objective hostile counter, objective hostile marker, objective hostile token, objective counter, "
    "objective marker, mark, marker, counter, token, objective hostile mark, objective token",
    "gun": "rifle, gun, pistol, carbine, machine gun, shotgun, firearm, bullet, small arms, gunfire, rifle fire, "
    "rifle shot, rifle attack, non explosive weapon, non explosion attack, non explosive attack, assault rifle, "
    "sniper rifle, smg, handgun, ordinary rifle, small arms fire, small arms attack, gunshot, ranged attack",
    "explosive": "grenade, explosion, explosive, rocket, demolition charge, satchel charge, charge, c4, rpg, blast, "
    "explosion attack, explosive attack, grenade attack, explosive weapon, explosion weapon, frag grenade, bomb, "
    "dynamite, bazooka, rocket launcher, grenade launcher, mortar round, explosive charge, demo charge, hand grenade",
    "action card": "action card, attack action card, attack card, attacking action card, airstrike, air strike, card",
    "effect": "effect, card, card effect, game effect, event, event card, hostile effect",
    "keyword": "keyword, placement keyword, placement rule, placement",
    "fire": "hostile fire, enemy fire, hostile attack, enemy attack, hostile's attack",
    "activation": "activation, activating, activating it, activating the objective, initial draw, first draw, "
    "opening draw, initial hostile draw, objective draw",
    "row": "row, resource row",
    "rules": "rule, special rule, own rule, text, special text, card text, exception, status",
    "check": "check, success check, objective check, victory check, end of turn check, end of soldier turn check, "
    "checkpoint, success, success condition, victory condition, win condition, empty objective check, "
    "eliminate hostiles check, end of turn success check, end of soldier turn checkpoint, end of turn checkpoint, "
    "empty objective success check, win check",
    "deed": "action",
    "deck": "hostile deck, deck, top of the hostile deck, top of the deck",
    "everyone else": "everyone else, everybody else, rest of the team, rest of the squad",
    "spare hit": "extra hit, excess hit, spare hit, surplus hit, leftover hit, excess damage, extra damage, excess, "
    "overkill",
    "nothing": "nothing, anything, nothing special",
    "score": "victory point, vp, score, vp total, point, victory point total, final score, point total, "
    "points total, final vp total, tie break, tiebreak, tie breaker, tiebreaker, scoring tie break, vp score, "
    "final victory point total, vp tally, victory point score, score total, individual winner, single winner, scoring",
    "eliminate objective": "eliminate hostiles, eliminate hostiles condition, eliminate hostiles requirement, "
    "eliminate hostiles keyword",
    "price": "cost, price",
    "either result": "either success or failure, either a success or a failure, success or failure",
    "requirements": "requirement, attack requirement",
    "failure condition": "failure condition, scenario failure condition, loss condition, fail condition, condition",
    "route": "route, path, direction of travel",
    "route start": "start of the route, rear of the route, back of the route, route's start, route start, "
    "starting point, beginning of the route, start",
    "destination": "destination, front of the route, end of the route, route's end, route's destination, finish line",
    "ahead": "front most, frontmost, beyond, front",
    "astern": "rear most, rearmost, behind, rear",
}
QUANTITIES = {
    "health": "health, health point, hit point, hp",
    "wound": "wound, injury",
    "action": "action, action point, action count, action total, number of actions",
    "xp": "xp, experience, experience point, xp point, xp total",
    "suppress": "suppress, suppress result, suppress counter, suppression, suppression result, suppressed result, "
    "suppress hit, suppression counter, suppress marker",
    "hit": "hit, damage, point of damage, points of damage, kill, kill result, qualifying hit, valid hit, "
    "successful hit, more hit, hit of damage, hits of damage, hit result, permitted hit, required hit, damage point, "
    "hit marker, damage counter, damage marker, attack hit, hit count",
    "explosion hit": "explosion hit, explosive hit, explosion damage, qualifying explosion hit, grenade hit",
    "cover": "cover, cover value",
    "resource": "resource, resource point",
    "reticle": "reticle",
    "hostile value": "hostile value, objective hostile value, initial hostile value, initial objective hostile value",
    "activate cost": "activate cost, activation cost",
    "card": "card, discard, discarded card",
    "entrance cost": "entrance cost",
    "time": "time",
    "value": "value, total value",
}
VERBS = {
    "move": "move, walk, go, run, step, head, march, advance, travel, get, wander, come, return, make it, fall back, "
    "retreat, sprint, push, rush, charge, proceed, crawl, sneak, shift, relocate, stroll, dash, slip, wander off, "
    "run off, move off, move away, walk off, go off, move out, move on, move over, flee",
    "enter": "enter, reach, arrive at, arrive on, get back to, go back to, make it back to, move back to, step on, "
    "reenter, re enter, break into, storm",
    "activate": "activate, flip, turn over, switch on, turn on, trigger, open, open up",
    "attack": "attack, assault, strike, make an attack on, make an attack against, target, engage, go for, aim at, "
    "go after",
    "shoot": "shoot, shoot at, fire, fire at, fire on, open fire on, take a shot at",
    "throw": "throw, lob, toss, chuck, hurl, launch, drop, detonate, plant",
    "score": "score, get, land, deal, inflict, do, roll, put, cause, achieve, produce, make, yield, generate, "
    "result in, come up with, earn, record, register, obtain, rack up, manage, deliver, show, give, add",
    "hit": "hit, damage",
    "miss": "miss",
    "kill": "kill, eliminate, take out, defeat, slay, wipe out, gun down, shoot dead, finish off, dispatch, "
    "take down, clear out, shoot down, put down, deal with, neutralise, neutralize, mop up, pick off, cut down, "
    "clear, eradicate, get rid of",
    "destroy": "destroy, finish off, blow up, demolish, wreck, knock out, flatten, level, take out, bring down, "
    "take down, smash, burn down, raze, obliterate",
    "suppress": "suppress, pin, pin down",
    "down": "down, knock down, shoot down, incapacitate, take down, take out, put down, cut down, gun down, drop, fell",
    "collapse": "go down, fall, drop, come down, collapse",
    "wound": "wound, injure, hurt",
    "take": "take, suffer, sustain, receive, absorb",
    "remove": "remove, take off, withdraw, evacuate, pull out, extract",
    "leave": "withdraw, leave play, leave the mission, leave the game, pull out, bow out, retire",
    "need": "need, require, call for, demand, ask for, want, insist on, ask",
    "spend": "spend, use, use up, pay, afford, expend, consume, give up, deduct, be charged",
    "cost": "cost, cost him, cost her, cost me, cost us, cost them, cost the soldier",
    "have": "carry, own, list, name, print, include, hold, contain, bear, wear, show, consist of, be made up of, "
    "be made of, comprise, feature, give us, give me, allow us",
    "left": "remain, stay",
    "standing": "stand",
    "refuse": "refuse, reject, forbid, disallow, prohibit, bar, ban",
    "act": "act, take actions, take their turn, take a turn",
    "declare": "declare, announce",
    "share": "share, split, pool, divide",
    "skip": "skip, spare, exclude, exempt",
    "protect": "protect, shield",
    "survive": "survive, fight on, hold, live, withstand",
    "start": "start, begin, set up, start out, start off, commence, kick off, get under way, launch, open",
    "end": "end, finish, wrap up, come to an end, conclude, draw to a close, close, complete, come to a close, be done",
    "pass": "pass, go by, elapse",
    "tick": "advance, move, run down, tick, tick down, count down, move down, move on, lower, reduce, decrease, "
    "decrement, progress, click down, move forward, mark off, cross, tick off",
    "expire": "run out, expire, elapse, run down, hit zero, end, run out of time, be out of time, be up",
    "arrive": "arrive, land, turn up, appear, show up, spawn, enter play, come into play, come in, emerge, pop up, "
    "come out, enter the game",
    "join": "join",
    "wait": "wait, be delayed, be postponed, be deferred",
    "mean": "mean, refer to, point, be interpreted as, be read as",
    "choose": "choose, select, pick, determine, identify, find, work out, affect, look for, check for, resolve",
    "lead": "lead, run, head",
    "add": "add, place, put, send, spawn, deploy, drop, bring, insert, summon, generate",
    "draw": "draw, reveal, pull, turn over, flip, bring in, bring out, bring on, give, produce, spawn, generate, "
    "summon, yield",
    "mark": "mark",
    "win": "win, beat",
    "succeed": "succeed",
    "claim": "claim, declare, celebrate",
    "fail": "fail, flop",
    "complete": "complete, accomplish, achieve, fulfil, fulfill, meet, satisfy, match",
    "continue": "continue, go on, carry on, keep going, keep playing, play on, proceed",
    "play": "play",
    "halt": "stop, halt",
    "vacate": "empty",
    "concede": "concede, give up, surrender, resign",
    "escape": "escape, get out, get home, get away, make it out, make it home, get back, make it back, reach safety, "
    "make it",
    "die": "die",
    "count": "count, treat",
    "say": "say, state, specify",
    "allow": "allow, permit, accept",
    "check": "check, make, perform, resolve, evaluate, run, carry out, happen, occur, take place",
    "come off": "come off, disappear, go away, be taken off, be discarded",
    "work": "work, succeed, pass",
    "result": "result",
    "attempt": "attempt, try",
    "go in": "move in, go in, walk in, step in, enter, run in, move inside, get in, get inside, get through",
    "occupy": "occupy, block",
    "spill": "spill, spill over, carry over, transfer, pass on, overflow, pass",
    "waste": "waste, discard, ignore",
    "gain": "be credited with",
    "look": "look at, check, inspect, examine",
    "belong": "belong",
    "give": "award, give, grant, record, tally, calculate, total, add up, count, deal, do, apply",
    "reinforce": "reinforce",
    "lose": "forfeit",
    "use": "use, apply",
    "happen": "happen, occur, take place, come about, go through, go ahead",
    "prevent": "prevent, block, stop, deny, spoil, stop us from, keep us from, prevent us from",
    "depart": "leave, exit, move out of, walk out of",
}
STATES = {
    "active": "active, live, open, up and running, in effect",
    "inactive": "inactive, dormant, unactivated, closed, locked, off limits, sealed",
    "complete": "complete, done, fulfilled",
    "not complete": "incomplete, unfinished, uncompleted, unmet, outstanding, unfulfilled, pending, nowhere near done, "
    "far from done, nowhere near complete, far from complete",
    "marked": "marked as objective hostiles, marked as an objective hostile, marked as objective hostile, "
    "marked with an objective hostile counter, marked with objective hostile counters, marked with a counter, "
    "tagged, flagged",
    "not marked": "unmarked",
    "killed": "dead, down",
    "destroyed": "rubble, blown up, in ruins, down",
    "downed": "down, fallen, incapacitated",
    "kia": "kia, killed in action",
    "alive": "alive, living, surviving",
    "standing": "standing, left standing, on their feet, on his feet, on her feet",
    "present": "in play, on the table, on the board, in the game, present, anywhere, around, on the map, "
    "in the fight, in action, up",
    "not present": "out of play, gone, out, out of the game, out of action, off the table, off the board",
    "left": "left, remaining",
    "damaged": "damaged",
    "not damaged": "undamaged, unharmed, untouched, unscathed, unhurt, unwounded, uninjured, unaffected, unhit, "
    "at full health, at full strength, healthy, unscratched, without a scratch",
    "clear": "clear, cleared, clear of hostiles, free of hostiles, empty of hostiles, clear of enemies, "
    "clear of all hostiles, cleared of hostiles, cleared of all hostiles, cleared of enemies, hostile free, "
    "enemy free, vacant, deserted",
    "not clear": "occupied, contested",
    "empty": "empty, unoccupied",
    "adjacent": "adjacent, next door, neighbouring, neighboring, nearby",
    "previous": "previous, preceding",
    "next": "next, following",
    "elsewhere": "elsewhere, elsewhere on the route, in the middle of the route, along the route, somewhere else, "
    "far away, further back, farther back, far, distant, far off, far behind, lagging behind, left behind, "
    "on the way, en route, on the route, further back along the path, further back along the route, miles back",
    "apart": "in different locations, spread over the route, spread along the route, not in the same location, "
    "in separate locations, spread out, scattered, split up, in three different locations, not together, "
    "in different places, all over the route, spread across the route, in two different locations",
    "unmoved": "where i am, where he is, where she is, where he was, where she was, where i was, where they are, "
    "where they were, in place, put, where it is, where it was",
    "won": "successful, victorious, won",
    "lost": "lost, unsuccessful",
    "over": "over, finished, ended, at an end",
    "not over": "in progress, being played, ongoing, under way, underway, running, undecided, going, unresolved, "
    "playing, in the game, on, open, going on, running, continuing",
    "standard": "standard, normal, regular, ordinary, basic, non escape, usual, typical, plain, generic, default, "
    "standalone, standard standalone, modern, solo, non escape",
    "new": "new, fresh, freshly started, newly started, brand new, starting, just started",
    "separate": "separate, individual, distinct",
    "eliminate": "eliminate hostiles, eliminate, elimination",
    "destroy": "destroy, kill, demolition, destroy/kill, destruction",
    "escape": "escape, escaping",
    "nearest": "nearest, closest, front, leading",
    "free": "free, free of charge",
    "applicable": "applicable, suitable, qualifying, valid, matching, that meets the target's requirements, "
    "that meets the requirements, that matches the requirements, that matches the attack requirements, "
    "that can attack hostiles, that attacks hostiles, that attacks a hostile, that attacks hostile cards, "
    "that can attack a hostile, that attacks a hostile card, that can attack hostile cards",
    "hostiles only": "that cannot target objectives, that can only target hostiles, that can only attack hostiles, "
    "that only attacks hostiles, that cannot attack targets, that cannot attack objectives, "
    "that only affects hostiles, hostiles only, hostile only",
    "behind": "behind",
    "beyond": "beyond",
    "front most": "front most, frontmost",
    "rear most": "rear most, rearmost",
    "together": "together, in the same location",
    "on site": "on site",
    "current": "current",
    "home": "home, safe",
    "not suppressed": "unsuppressed",
    "attacked": "targeted, attacked",
    "starting": "starting, original, initial",
    "reversed": "reversed, swapped, flipped round, the other way round",
    "immune": "immune, invulnerable, impervious",
    "fatal": "fatal, lethal, killing",
    "intact": "intact, whole, fine, in one piece",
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
    "from": "short of, before, back from, behind, off",
    "to": "in to, back to",
    "outside": "outside, outside of, away from, out of",
    "worth": "worth",
    "nearest to": "closest to, nearest to, nearest, closest",
    "nearer to": "closer to, nearer to, nearer",
    "ahead of": "ahead of",
    "than": "than",
    "above": "above",
    "toward": "toward, towards, in the direction of",
}
MANNERS = {
    "left": "left, remaining, to spare, available",
    "to go": "to go, required, needed, outstanding",
    "same action": "in the same action, by the same action, during the same action, at the same time, "
    "in the process, in that same action, simultaneously, in doing so, with the same action, in the same attack, "
    "in that action, during that action, by that action, doing it, doing so, while doing so, in the blast, "
    "by the blast, in the explosion, by the explosion, in the very same action, as part of the same action, "
    "in one action, in a single action",
    "one attack": "in one attack, in a single attack, with one attack, with a single attack, in one go, "
    "from one attack, in one shot, in a single throw, from a single attack, in one throw, with one throw, "
    "with an attack, in an attack, with the attack, with the same attack, with one grenade, out of a single attack, "
    "out of one attack",
    "between them": "between them, between us",
    "separately": "with a separate attack, in separate attacks, with separate attacks, one by one, one at a time, "
    "in turn, separately, in a separate attack, with its own attack, from a separate attack, from separate attacks",
    "each time": "each time, both times, every time, on each attack, with each attack",
    "for cards": "for action cards, for an action card, for the action card, for the card, for that card, "
    "for this purpose, for card effects",
    "in hand": "in hand, in his hand, in her hand, in their hand",
    "on time": "on time, for lack of time, to the timer, on the timer, to the clock",
    "front most": "front most, frontmost",
    "rear most": "rear most, rearmost",
    "together": "together, as a team, as one",
    "alone": "alone",
    "to destroy": "to destroy, to be destroyed, to kill, to destroy it, to take down, to bring down, to be killed, "
    "to die, to destroy each, to finish, to deal with, for us to deal with, for us to destroy",
    "dead": "dead",
    "later": "later, subsequently, later on, eventually",
    "next turn": "next turn, a turn later, one turn later",
    "voluntarily": "voluntarily, by choice, deliberately, on purpose, willingly, of his own accord",
    "from play": "from play, out of play, out of the game, out of the mission, from the mission, from the game, "
    "from the table, from the board, from it",
    "mid turn": "mid turn, midway through the turn, halfway through the turn, halfway through the soldier turn, "
    "during the soldier turn, in the soldier turn, in the middle of the soldier turn, "
    "midway through the soldier turn, partway through the soldier turn, in the middle of the turn, during our turn, "
    "on our turn, with his first action, with her first action, with the first action, with my first action, "
    "with our first action, "
    "at the start of the soldier turn, early in the soldier turn, during the turn, mid way through the turn, "
    "before the end of the turn, before the end of the soldier turn, in our turn, on the soldier turn, this turn, "
    "during my turn, on my turn, without waiting for the end of the turn, "
    "without waiting for the end of the soldier turn, without waiting, without waiting for the turn to end, "
    "with no wait",
    "on it": "on it, on its card, on the card, on them, on him, on her, in it",
    "to activate": "to activate, to activate it, to be activated, for activation, to activate the objective",
    "away": "away, back, behind",
    "short": "short",
    "elsewhere": "elsewhere, somewhere else",
    "first": "first, beforehand",
    "free": "for free, at no cost, without paying",
    "back": "back, backward, backwards",
    "forward": "forward, forwards, ahead",
    "unfinished": "without completing the objective, without the objective being met, without meeting the objective, "
    "without the objective being completed, with the objective incomplete, before the objective is complete, "
    "before the objective is completed, with the objective unfinished, without success, "
    "without finishing the objective",
    "earlier": "earlier, last turn, previously, before, on an earlier turn, in an earlier turn, on a previous turn, "
    "in a previous turn, a turn ago, earlier in the turn, in an earlier attack, from an earlier attack, from last turn",
}
ATTEMPTS = {
    "move|enter": "move, movement, entry, advance, step, moving",
    "attack|shoot|throw|score|hit|play|spend|kill|destroy": "attack, shot, throw, attack roll, roll",
    "activate": "activation",
    "remove|leave": "removal, withdrawal",
    "play|spend|attack": "play, card play",
}

LEXICON = Lexicon(
    NOUNS,
    QUANTITIES,
    VERBS,
    STATES,
    RESULTS,
    LINKS,
    MANNERS,
    fillers="successfully, safely, himself, herself, itself, straight, directly, completely, fully, "
    "of the card game, afterwards, printed, badly, properly, unspent",
    names={"side red": "red", "side blue": "blue"},  # They are the tabletop's, and must not be taken for Soldiers.
    everyone="soldier",
    attempts=ATTEMPTS,
)

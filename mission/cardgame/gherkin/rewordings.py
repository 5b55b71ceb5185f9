"""Other ways to say the card game's steps. They are applied in order, each to the result of those above it."""

from mission.cardgame.gherkin.scenario_game import CardWorld
from mission.cardgame.gherkin.step_patterns import N
from mission.core.gherkin import Vocabulary

WORDS = Vocabulary("cardgame", CardWorld)
say = WORDS.reword

say("given", r"the following (Soldiers?|cards?):?", r"these \1", "the following Soldiers:")
say(
    "given",
    r"(?:the following|these|this) (Hostiles?)(?: (?:is |are )?in play)?:?",
    r"these \1 are in play",
    "these Hostiles:",
    "the following Hostiles are in play:",
)
say(
    "given",
    r"the (Hostile|Action|Location|Event) deck (?:has|holds|is|contains):?",
    r"the \1 deck starts with",
    "the Hostile deck contains:",
    "the Action deck is:",
    "the Location deck has:",
)
say(
    "given",
    rf"an? (?:standard )?mission (?:with|of) ({N}) turns?( and .+)?",
    r"a mission with \1 turns\2",
    "a standard mission of 3 turns",
)
say("given", r"a standard mission", "a mission", "a standard mission")
say(
    "given",
    r"an? (Escape|Destroy|Kill|Eliminate Hostiles) (?:mission|Objective)( with Hostile value .+)?",
    r"the Objective is \1\2",
    "an Escape Objective",
    "a Destroy Objective",
    "a Kill mission",
    "an Eliminate Hostiles Objective with Hostile value 2",
)
say("given", r"the Objective has been activated", "the Objective is active", "the Objective has been activated")
say(
    "given",
    r"the (?:mission )?timer (?:is|is at|is on|reads|shows) ([0-9]+)",
    r"the timer shows \1",
    "the mission timer is at 1",
    "the timer is on 2",
    "the timer reads 3",
)
say(
    "given",
    r"(.+) is an? (Soldier|Hostile)( in .+)?",
    r"a \2 named \1\3",
    "Ada is a Soldier in space 2",
    "there is a Hostile named Sniper",
)
say("given", r"(.+) (?:rolls|roll) ([0-9].*)", r"\1 will roll \2", "Sniper rolls 8 with cover die 4")
say(
    "given",
    r"(.+) (?:stands|starts|are) (?:in|on|at) (space \S+|the Objective|the Mission)",
    r"\1 is in \2",
    "Ada stands on space 2",
    "Ada starts at the Mission",
    "Guards are in the Objective",
)

say("when", r"(?:the )?Soldiers?'? turn (?:ends|is over)", "the Soldier turn ends", "the Soldiers' turn is over")
say(
    "when",
    r"(?:the Soldiers end|the team ends|everyone ends) (?:the|their|its) (?:Soldier )?turns?",
    "the Soldier turn ends",
    "the Soldiers end their turn",
    "the team ends its turn",
    "everyone ends their turn",
)
say(
    "when",
    r"the Hostiles?'? turn (?:ends|is played|is over)|the Hostiles end their turn",
    "the Hostile turn ends",
    "the Hostile turn is played",
    "the Hostiles' turn is over",
    "the Hostiles end their turn",
)
say("when", r"(?:the )?turn (?:ends|is over)", "the turn ends", "the turn is over")
say(
    "when",
    r"(.+) (?:moves|walks|goes|advances) (?:to|into|onto) (space \S+|the Objective|the Mission)",
    r"\1 moves to \2",
    "Ada walks into space 2",
    "Ada goes to space 2",
    "Ada advances onto the Objective",
)
say("when", r"(.+) enters (space \S+|the Objective|the Mission)", r"\1 moves to \2", "Ada enters the Mission")
say("when", r"(.+?) fires at (.+)", r"\1 shoots \2", "Ada fires at Guards with rifle")
say(
    "when", r"(.+?) throws (.+?) at (.+?)( and rolls .+)?", r"\1 attacks \3 with \2\4", "Ada throws a grenade at Guards"
)

say(
    "then",
    r"the (?:mission|game|team) (?:is a success|is won|is successful|wins|has succeeded)(.*)",
    r"the mission succeeds\1",
    "the mission is a success",
    "the game is won",
    "the team wins",
    "the mission is successful",
    "the mission has succeeded",
)
say(
    "then",
    r"the (?:mission|game|team) (?:is a failure|is lost|loses|has failed)(.*)",
    r"the mission fails\1",
    "the mission is a failure",
    "the game is lost",
    "the team loses",
    "the mission has failed",
)
say(
    "then",
    r"the (?:mission|game) (?:continues|goes on|is not over(?: yet)?|is still in progress)",
    "the mission is in progress",
    "the mission continues",
    "the game goes on",
    "the mission is not over",
    "the mission is not over yet",
    "the mission is still in progress",
)
say(
    "then",
    r"the (?:mission )?timer (?:is|is at|is on|reads|shows) ([0-9]+)",
    r"the timer shows \1",
    "the mission timer is at 4",
    "the timer is on 4",
    "the timer reads 4",
)
say(
    "then",
    r"(.+) (is|are) (?:still|now) (.+)",
    r"\1 \2 \3",
    "the Objective is still inactive",
    "Guards are now in space 2",
)
say("then", r"(.+) still (has|have) (.+)", r"\1 \2 \3", "Ada still has 2 Actions")
say("then", r"(.+) survives?", r"\1 is alive", "Ada survives")
say("then", r"(.+) remains? in play", r"\1 is in play", "Guards remain in play")
say("then", r"the Objective is activated", "the Objective is not inactive", "the Objective is activated")
say("then", r"the Objective is not activated", "the Objective is inactive", "the Objective is not activated")
say(
    "then",
    r"the Objective is (not )?(?:completed)",
    r"the Objective is \1complete",
    "the Objective is completed",
    "the Objective should be complete",
    "Ada should have 2 XP",
)
say(
    "then",
    r"(.+) (?:is|are) (not )?(?:on|at) (space \S+|the Objective|the Mission)",
    r"\1 is \2in \3",
    "Ada is on space 2",
    "Guards are not at the Objective",
)
say(
    "then",
    r"(.+?) (?:can't|may not|is not allowed to) (.+)",
    r"\1 cannot \2",
    "Ada can't move to space 3",
    "Ada may not move to space 3",
    "Ada is not allowed to move to space 3",
)
say(
    "then",
    r"(.+?) (?:may|is allowed to) (.+)",
    r"\1 can \2",
    "Ada may move to space 2",
    "Ada is allowed to move to space 2",
)

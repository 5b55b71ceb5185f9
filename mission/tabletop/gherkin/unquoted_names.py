"""Steps whose pieces have no name, or a name without quotes. These come before the other rewordings."""

from mission.core.gherkin import Vocabulary
from mission.tabletop.gherkin.name_lookup import THE_CENTRE
from mission.tabletop.gherkin.scenario_game import TableWorld

NAMES = Vocabulary("tabletop", TableWorld)
say = NAMES.reword
KINDS = "take (?:and|&) hold|rescue|bunker|capture|cleanse"
UNIT = "unit|character|vehicle|walker"
BARE = r"(?!(?:red|blue|the|nobody|it)\b)((?-i:[A-Z][\w-]*(?: [A-Z0-9][\w-]*)*))"  # Capitals show where it ends.
CENTRE = "the (?:middle|centre|center|central) objective"

say(
    "given",
    rf"(.+ (?:from|within .+ of|holds|controls)) {CENTRE}",
    rf'\1 "{THE_CENTRE}"',
    "red controls the middle objective",
)
say("given", r"(.+ (?:from|within .+ of|holds|controls)) the objective", r'\1 "Objective"', "red holds the objective")
say(
    "given",
    rf"(\w+ has an? (?:{KINDS}) objective)( at .+)?",
    r'\1 "Objective"\2',
    "red has a Cleanse objective",
)
say("given", rf"(.+ (?:from|within .+ of|holds|controls)) {BARE}", r'\1 "\2"', "red controls Alpha")
say("given", r"(\w+ has an? (?:infantry|troops)) unit (.+)", r"\1 \2", "red has an infantry unit called Scouts")
say(
    "given",
    rf"(\w+ has an? (?:{UNIT}|infantry|troops|(?:{KINDS}) objective)) (?:called |named )?{BARE}(.*)",
    r'\1 "\2"\3',
    "red has a vehicle called Tank",
    "blue has a character Sniper costing 50 points",
)
say(
    "given",
    r"(\w+) has an? (?:unit|character) ((?:within )?[0-9].*)",
    r'\1 has "Unit" \2',
    "red has a character 2 inches from Alpha",
    "red has a character within 3 inches of Alpha",
)

say("when", rf"(\w+ (?:destroys|kills)) {BARE}(.*)", r'\1 "\2"\3', "red kills Sniper")
say("when", rf"((?:\w+'s )?){BARE} ((?:is|are|moves?) .+)", r'\1"\2" \3', "Sniper is destroyed", "Tank moves to Alpha")

say("then", rf"(.+ (?:holds?|controls?)) {BARE}", r'\1 "\2"', "nobody controls Alpha")
say("then", rf"(.+ (?:holds?|controls?)) {CENTRE}", rf'\1 "{THE_CENTRE}"', "red holds the centre objective")
say("then", r"(.+ (?:holds?|controls?)) the objective", r'\1 "Objective"', "red holds the objective")
say("then", rf"{BARE} ((?:is|are) .+)", r'"\1" \2', "Alpha is contested", "Sniper is destroyed")

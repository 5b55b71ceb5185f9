"""Other ways to say the tabletop steps. They are applied in order, each to the result of those above it."""

from mission.core.gherkin import Keyword, Vocabulary
from mission.core.gherkin_names import QUOTED
from mission.tabletop.gherkin.name_lookup import THE_CENTRE
from mission.tabletop.gherkin.scenario_game import TableWorld

WORDS = Vocabulary("tabletop", TableWorld)
say = WORDS.reword
SIDE = "(?:the )?(red|blue)(?: side| player)?"
GAME = "(?:the )?(?:game|battle)"
MARKER = "(?:the |an? )?(?:objective|marker|hardpoint|trap)"
PIECE = rf"(?:the )?(?:unit |piece |objective |marker |trap )?({QUOTED})"
OWNED = rf"{SIDE}(?:'s)? ({QUOTED})"
BOTH: tuple[Keyword, ...] = ("given", "then")
KINDS = "take (?:and|&) hold|rescue|bunker|capture|cleanse"
UNIT = "unit|character|vehicle|walker"
BARE = r"(?!(?:red|blue|the|nobody|it)\b)((?-i:[A-Z][\w-]*(?: [A-Z0-9][\w-]*)*))"  # Capitals show where it ends.
CENTRE = "the (?:middle|centre|center|central) objective"

# These first rewordings put names in quotes, which the later ones expect.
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

for limit, size in (("200", "quick"), ("400", "standard"), ("600", "epic")):
    say(
        "given",
        rf"an? {limit}[ -]point (.*(?:hardpoint|assault|slayer).*)",
        rf"a {size} \1",
        f"a {limit}-point Hardpoint game",
    )
say(
    "given",
    r"an? (quick |standard |epic )?(.+?) (?:game|battle|mission)( at a real table)?",
    r"a \1game of \2\3",
    "a quick Hardpoint game",
    "an Assault game",
    "a Slayer battle",
    "an Epic mission",
)
say("given", r"an? (?:game|battle|mission) of (.+)", r"a game of \1", "a battle of slayer")
say("given", r"(a .*game of) booby[ -]traps?(.*)", r"\1 booby-trap\2", "a game of Booby Trap")
say("given", r"(a .*game of) (?:da )?fog of war(.*)", r"\1 fog-of-war\2", "a game of Fog of War")
say(
    "given",
    r"(?:the size is|the game is) (quick|standard|epic)",
    r"the option size is \1",
    "the size is quick",
    "the game is epic",
)
say(
    "given",
    rf"{MARKER} ({QUOTED})(?: is)?(.*)",
    r"the marker \1\2",
    'an objective "Alpha" at (0, 0)',
    'the trap "A" is at (0, 0)',
    'the hardpoint "Bravo" at (0, -12)',
)
say(
    "given",
    rf"(the marker {QUOTED}) (?:at|in) the (?:centre|center|middle)(?: of the (?:table|board))?(.*)",
    r"\1 at (0, 0)\2",
    'the marker "Alpha" at the centre of the table',
    'the marker "Alpha" in the middle of the board',
    'the marker "Alpha" at the center',
)
say(
    "given",
    rf"{SIDE} has an? ({KINDS}) objective ({QUOTED})( at \(.*?\))?",
    r"the marker \3\4 with side \1, kind \2",
    'red has a Take and Hold objective "Hill" at (0, 40)',
    *(f'red has a {kind.title()} objective "A"' for kind in KINDS.split("|")[2:]),
)
say(
    "given",
    rf"{SIDE} has (?:an? (?:unit|character) )({QUOTED}.*)",
    r"\1 has \2",
    'red has a unit "Scouts" at (0, 0)',
    'the blue player has a character "Spy"',
)
say(
    "given",
    rf"{SIDE} has (?:an? )?(troops|vehicle|walker|infantry) ({QUOTED})( at \(.*?\))?(?: with (.+))?",
    r"\1 has \3\4 with type \2, \5",
    'red has Troops "Guards" at (0, 0)',
    'red has a vehicle "Truck" with cost 90',
    'red has a walker "Strider"',
    'red has infantry "Levy"',
)
say(
    "given",
    rf"{OWNED} (?:is |are |stands )?(at .+)",
    r"\1 has \2 \3",
    'red\'s "Scout" is at (0, 0)',
    'blue "Guards" are at (0, 3)',
    'red "Spy" stands at (1, 1)',
)
say(
    "given",
    r"(\w+ has .+?) (?:costing|worth) ([0-9]+)(?: points)?",
    r"\1 with cost \2",
    'red has "Scout" at (0, 0) worth 40 points',
    'red has "Scout" costing 40',
)
say(
    "given",
    rf"{SIDE}'s (?:squad |team |priority )?(leader|target|costliest)(?: unit)? is (.+)",
    r"the side \1 has \2 \3",
    'red\'s squad leader is "Chief"',
    'red\'s priority target is "Spy"',
    "red's team leader is Chief",
    "red's costliest unit is Tank",
)
say("given", r"it is ((?:turn|round) .+)", r"the battle is in \1", "it is turn 2", "it is round 5")
say(
    "given",
    r"the score is (-?[0-9]+) ?(?:to|-) ?(-?[0-9]+)",
    r"the score stands at \1 to \2",
    "the score is 380 to 200",
)
say(
    "given",
    r"the (?:next )?rolls (?:are|will be) ([0-9]+) (?:and|then|and then) ([0-9]+)",
    r'''the table's dice and answers are "\1", "\2"''',
    "the next rolls are 4 then 3",
)
say(
    "given",
    r"(?:the )?(?:dice|die|(?:next )?roll)(?: will)? (?:rolls?|shows?|is|are|be) (?:an? )?([0-9 ]+)",
    r'''the table's dice and answers are "\1"''',
    "the dice will show 3 5",
    "the die rolls a 4",
    "the next roll is 4",
    "the dice are 1 2",
    "the roll will be 6",
)
say(
    "given",
    r"(?:the )?(d3|d6) roll (?:is|will be) (?:an? )?([0-9 ]+)",
    r'''the table's dice and answers are "\1: \2"''',
    "the D3 roll is 2",
)
say(
    "given",
    r"the fog (?:in|of) the (\S+)(?: quarter)? has (?:cleared|lifted)",
    r"the \1 fog has cleared",
    "the fog in the north-west quarter has lifted",
)

say(
    "when",
    rf"(?:the |{GAME}'s )?(?:game )?(turn|round)( [0-9]+)? (?:ends|is over)",
    r"the battle's \1\2 ends",
    "the round ends",
    "the game turn is over",
    "turn 5 ends",
)
say(
    "when",
    rf"(?:the |{GAME}'s )?([a-z ]+) (?:phase|step) (?:begins|starts)",
    r"the battle's \1 step begins",
    "the Shooting phase begins",
    "the rally step starts",
)
say(
    "when",
    rf"{GAME} (?:ends|is played out)",
    "the battle is played out",
    "the game ends",
    "the game is played out",
)
say("when", r"the next (turn|round) (?:begins|starts)", r"the battle's next \1 begins", "the next turn begins")
say("when", r"the phase ends", r'the players type "next"', "the phase ends")
say("when", rf"{SIDE} (?:destroys|kills) (?:the )?({QUOTED}.*)", r"\1 destroys \2", 'red kills "Spy" in close combat')
say(
    "when",
    rf'(?:{SIDE}(?:\'s)? )?"([^"\\]+)" (?:is|are) (?:destroyed|killed)(.*)',
    r'the players type "destroyed \1 \2\3"',
    'blue\'s "Spy" is destroyed',
    '"Guards" are killed in close combat',
)
say(
    "when",
    rf'(?:{SIDE}(?:\'s)? )?"([^"\\]+)" moves? (?:on)?to "?([^"\\]+)"?',
    r'the players type "move \1 \2 to \3"',
    'red "Scout" moves to (0, 3)',
    '"Scout" moves onto "Alpha"',
)

say(
    "then", rf"{SIDE} (?:controls|holds) (?:{MARKER} )?({QUOTED})", r"\1 holds \2", 'red controls the objective "Alpha"'
)
say(
    "then",
    rf"(?:nobody|no one|neither side) (?:controls|holds) (?:{MARKER} )?({QUOTED})",
    r"nobody holds \1",
    'no one controls "Alpha"',
    'neither side holds "Alpha"',
)
say(
    "then",
    rf"{PIECE} is (?:held|controlled) by (\w+)",
    r"\2 holds \1",
    '"Alpha" is held by red',
    '"Alpha" is controlled by nobody',
)
say(
    "then",
    rf"{PIECE} is not (?:held|controlled)",
    r"nobody holds \1",
    '"Alpha" is not held',
    '"Alpha" is not controlled',
)
say("then", rf"{PIECE} is ((?:not )?contested)", r"the marker \1 is \2", '"Alpha" is contested')
say(
    "then",
    rf"{PIECE} (?:explodes|has exploded)",
    r"the marker \1 has exploded",
    'the trap "A" explodes',
    '"A" has exploded',
)
say(
    "then",
    rf"{PIECE} (?:is|are) (.+)",
    r"the piece \1 is \2",
    '"Spy" is destroyed',
    'the unit "Guards" are at (0, 3)',
    'the objective "A" is defused',
)
say(
    "then",
    rf"{SIDE} (?:wins|has won)(?: {GAME})?(?: (?:(?:with|by|on) (?:an? |the )?|an? )(.+))",
    r"the battle is won by \1: \2",
    "red wins with a major victory",
    "red wins on the points limit",
    "blue wins by a massacre",
    "red wins a Minor Victory",
)
say("then", rf"{SIDE} (?:wins|has won)(?: {GAME})?", r"the battle is won by \1", "red wins", "blue has won the game")
say(
    "then",
    rf"(?:{GAME}|the result) (?:is|ends in) (?:drawn|tied|a draw|a tie)",
    "the battle is drawn",
    "the game is a draw",
    "the result is a tie",
    "the game ends in a tie",
    "the battle is tied",
)
say(
    "then",
    rf"{GAME} (?:goes on|continues|is not over|is in progress)",
    "the battle goes on",
    "the game continues",
    "the game is not over",
    "the game is in progress",
)
say("then", rf"{GAME} (?:ends|has ended|is over)", "the battle is over", "the game ends", "the game has ended")
say("then", rf"{GAME} (is won by .+)", r"the battle \1", "the game is won by red")
say("then", r"the score is (-?[0-9]+) ?- ?(-?[0-9]+)", r"the score is \1 to \2", "the score is 30-0")
say("then", r"there is no fog|the fog (?:is gone|has cleared)", "0 quarters are fogged", "there is no fog")
say("then", r"one quarter is (?:still )?fogged", "1 quarter is fogged", "one quarter is still fogged")
say("then", r"both quarters are (?:still )?fogged", "2 quarters are fogged", "both quarters are still fogged")
say("then", r"the log says (.+)", r"the referee says \1", 'the log says "Assault 4"')
say("then", r"the set-?up is (.+)", r"the battle's set-up is \1", "the set-up is legal")
say("then", r"(the battle's set-up is \w+) because of (.+)", r"\1 under \2", "the setup is refused because of HRD-1")
say(
    "then",
    rf"{SIDE} does not (?:hold|control) (?:{MARKER} )?({QUOTED})",
    r"\1 does not hold \2",
    'red does not control "Alpha"',
)
for keyword in BOTH:
    say(keyword, rf"{SIDE}'s score is (-?[0-9]+)", r"\1 has \2 points", "red's score is 30")
    say(keyword, rf"{SIDE}'s (?:army )?morale is (-?[0-9]+)", r"\1 has \2 morale", "blue's army morale is 12")
    say(keyword, rf"{SIDE} has (-?[0-9]+ .+)", r"\1 has \2", "the red player has 30 VP")
    say(
        keyword,
        rf"{SIDE} has scored (-?[0-9]+ (?:VPs?|(?:victory|battle) points?))",
        r"\1 has \2",
        "blue has scored 20 VP",
    )
say("then", rf"{SIDE} scores (-?[0-9]+ .+)", r"\1 scores \2", "the red side scores 30 VP")

"""The words that mean the same in every module. Each meaning lists its wordings, with commas between them."""

NUMBERS = [
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
    "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty",
]  # fmt: skip
TENS = ["thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"]
CONTRACTIONS = {
    "can't": "can not", "cannot": "can not", "won't": "will not", "i'm": "i am", "it's": "it is", "he's": "he is",
    "she's": "she is", "that's": "that is", "there's": "there is", "who's": "who is", "nobody's": "nobody is",
}  # fmt: skip
ENDINGS = {"n't": "not", "'re": "are", "'ve": "have", "'ll": "will"}

# Each verb is followed by its past tense and its participle.
IRREGULAR_VERBS = (
    "be was been", "beat beat beaten", "become became become", "begin began begun", "blow blew blown",
    "break broke broken", "bring brought brought", "build built built", "choose chose chosen", "come came come",
    "cost cost cost", "cut cut cut", "deal dealt dealt", "do did done", "draw drew drawn", "fall fell fallen",
    "fight fought fought", "mean meant meant",
    "find found found", "flee fled fled", "get got got", "give gave given", "go went gone", "have had had",
    "hit hit hit", "hold held held", "hurt hurt hurt", "keep kept kept", "lay laid laid", "lead led led",
    "leave left left", "lose lost lost", "make made made", "meet met met", "pay paid paid", "put put put",
    "read read read", "rise rose risen", "run ran run", "say said said", "send sent sent", "set set set",
    "shoot shot shot", "show showed shown", "sit sat sat", "slay slew slain", "spend spent spent",
    "stand stood stood", "see saw seen", "strike struck struck", "take took taken", "throw threw thrown", "win won won",
)  # fmt: skip
IRREGULAR = {forms[0]: forms[1:] for forms in map(str.split, IRREGULAR_VERBS)}
PLURALS = {"man": "men", "die": "dice", "person": "people", "rifleman": "riflemen", "woman": "women"}

SMALL_WORDS: dict[str, dict[str, str]] = {
    "article": {
        "a": "a, an, some, a whole, a mere, several, multiple, a few",
        "the": "the, the very, the whole, the entire",
        "that": "that, this, these, those, the same, that same, the very same",
        "every": "every, each, all, all the, all of the, each of the, every single, every last",
        "another": "another, a different, a further, one more, an extra, an additional",
        "any": "any",
    },
    "both": {"": "both, both the, both of the"},
    "no": {"": "no, not a single, not one, neither"},
    "share": {"every": "all, each, every one", "both": "both", "none": "none, neither", "any": "any, either"},
    "single": {"": "a single, one single"},
    "lone": {"": "a lone, a solitary, a sole"},
    "pronoun": {
        "I": "i, me, myself",
        "we": "we, us",
        "he": "he, she, him, her",
        "it": "it, this, that",
        "they": "they, them, whom, these, those",
    },
    "possessive": {"I": "my", "we": "our", "he": "his, her", "it": "its", "they": "their"},
    "own": {"": "own"},
    "one": {"one": "one", "ones": "ones"},
    "last": {"": "last, final, remaining, last remaining, last surviving, one remaining"},
    "other": {"": "other"},
    "only": {"": "only, just, nothing but, merely, sole, lone, single, one and only"},
    "bound": {
        "at least": "at least, no fewer than, no less than",
        "at most": "at most, no more than, up to",
        "more than": "more than, over",
        "fewer than": "fewer than, less than",
    },
    "or more": {"at least": "or more", "at most": "or fewer, or less"},
    "called": {"": "named, called"},
    "numbered": {"": "number, numbered, #"},
    "who": {"": "who, that, which"},
    "each who": {"": "each of which, each of whom, all of which, all of whom, both of which, both of whom"},
    "whose": {"": "whose"},
    "of": {"": "of"},
    "to": {"": "to"},
    "by": {"": "by"},
    "with": {"": "with"},
    "without": {"": "without"},
    "there": {"": "there"},
    "in there": {"": "in there, over there"},
    "dummy": {"": "it, this"},
    "and": {"": "and"},
    "joint": {
        "": "and, but, then, while, whereas, although, even though, so, so that, because, since, in which, "
        "except that, where"
    },
    "not": {"": "not, never, no longer"},
    "will": {"": "should, will, shall, would, ought to, do, does, did"},
    "must": {"": "must, has to, have to, needs to, need to"},
    "if": {"until": "until, unless", "before": "before", "after": "after, once, as soon as, when", "if": "if"},
    "that": {"": "that"},
    "while": {"": "while, whilst, in"},
    "but": {"": "but, except, except for, apart from, bar"},
    "rather than": {"": "rather than, instead of"},
    "rules": {"": "the game, the rules, the engine"},
    "let": {"": "let, lets, allow, allows, permit, permits"},
    "bid": {"": "order, orders, ordered, tell, tells, told, ask, asks, asked, send, sends, sent, want, wants"},
    "can": {"": "can, may, could"},
    "able": {"": "able to, allowed to, permitted to, free to"},
    "unable": {"": "unable to, forbidden to"},
    "do so": {"": "do so, do that, do it, do this"},
    "fails to": {"": "fail to, fails to, failed to"},
    "just": {"": "just"},
    "all": {"": "all, both"},
    "times": {"1": "once", "2": "twice", "3": "thrice"},
    "time": {"": "time, times"},
    "is": {"": "is, are, am, was, were, be, been, being"},
    # These change nothing in a claim about one moment.
    "filler": {
        "": "still, already, again, once more, for the first time, ever, even, really, promptly, straightaway, "
        "by now, for now, at present, on the spot, then and there, at that moment, at that point, either, too, now, "
        "yet, also, currently, immediately, instantly, at once, straight away, right away, right now, so far, "
        "exactly, actually, finally, simply, indeed, anymore, any more, any longer, at all, automatically, as well, "
        "after all, as usual, as normal, there and then, right there, at this point, in total, altogether, "
        "in all, of course, obviously, clearly, definitely, certainly, perfectly, entirely, luckily, unluckily, "
        "sadly, unfortunately, fortunately, annoyingly, somehow, suddenly, all the same, regardless, anyway, "
        "nevertheless, nonetheless, as expected, as before, without delay, at the moment, at this stage, this time, "
        "tonight, for tonight, today, alas, happily, thankfully, naturally, apparently, frankly, honestly, surely, "
        "in fact, of all things, at last, at long last, as it happens, as it turns out, for good, once and for all, "
        "a whopping, originally, duly, quickly, totally, utterly, absolutely, whatsoever, for the moment, "
        "for the time being, as yet, a second time, for a second time",
    },
}

VERBS = {
    "be": "become, remain, stay, stand, sit, end up, count as, get, be considered, be treated as, be recorded as, "
    "be counted as, be declared, be marked as, be reported as, continue to be, turn, go, be left, be shown as, "
    "be listed as, be flagged as, be marked, be regarded as, start as, begin as, wait, be located, be positioned, "
    "go down as, go in the books as, turn out to be, happen to be, wind up, be stuck",
    "have": "have, have got, be left with, end up with, possess",
    "exist": "exist",
    "gain": "gain, earn, receive, get, be awarded, be given",
    "lose": "lose",
    "keep": "keep, retain",
    "rise": "rise, go up, increase, climb, grow, improve, be increased, be raised",
    "fall": "fall, go down, decrease, drop, be reduced, be decreased, be lowered, be down",
    "show": "show, read, equal",
    "change": "change",
}
STARTING = "start, begin, start out, start off"  # "It starts inactive" is "it is inactive at the start".
TRYING = "try to, attempt to, want to, ask to, try and, have a go at, seek to, be ordered to, try, attempt, offer to"
# "Decides to move" is "moves".
DOING = "decide to, elect to, choose to, manage to, proceed to, opt to, go on to, get to, say to, tell us to"
STATES = {
    "unchanged": "unchanged, the same, unaffected",
    "refused": "refused, stopped, turned away, rejected, illegal, denied, disallowed, forbidden, invalid, blocked, "
    "prohibited, prevented, impossible, turned down, declined, barred",
    "not refused": "allowed, allowed in, let in, granted, approved, fine, okay, legal, accepted, permitted, valid, "
    "possible, ok",
}
LINKS = {
    "in": "in, on, at, inside, during",
    "to": "to, into, onto, on to",
    "from": "from, away from",
    "with": "with, using",
    "by": "by",
    "for": "for",
    "below": "below, past",
    "until": "until",
    "while": "while",
    "as": "as",
    "against": "against",
    "about": "about, regarding, concerning",
    "because of": "because of, under, by rule, because of rule, under rule",
}
MANNERS = {
    "each": "each, apiece",
    "at the start": "at the start, at setup, at the beginning, to begin with, initially, at the start of the game, "
    "at the start of the mission, from the start, during setup, at game start, at the outset, at first",
}
NOUNS = {"attempt": "attempt, request, try, order"}
EVERYONE = {
    "every": "everyone, everybody",
    "a": "someone, somebody",
    "any": "anyone, anybody",
    "no": "nobody, no one",
}
PARTICLES = ("up", "down", "out", "off", "away", "over", "on")  # They may follow the object, as in "blows it up".

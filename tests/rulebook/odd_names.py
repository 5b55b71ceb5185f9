"""Names made of everything that could be taken for a part of a step."""

import random

WHOLE = [
    "the game",
    "space 2",
    "Mission",
    "the Objective",
    "nothing",
    "card",
    "Target 1",
    "Target drawn",
    "Action deck",
]
PARTS = [
    *("with", "on", "and", "has 2", "is not in play", "will roll", "holds", "can", "at (1, 2)", "before", "the", "by"),
    *('"', '"""', "'s", ",", "|", "\\", "\\n", "\\u0041", "<n>", "(", ")", "[", "#", "@", ":", ".", "  ", "```"),
    *(
        "Zoë",
        "狙撃",
        "\u201cAce\u201d",
        "\u2014",
        "\u00a0",
        "\x1b[2J",
        "\x9b",
        "\u202e",
        "\u2028",
        "\n",
        "\t",
        "\U000e0001",
    ),
]


def odd_names(seed):
    """Endless, and no two alike."""
    chance, used = random.Random(seed), set()
    while True:
        parts = [chance.choice(("Ada", "Bo", "Dog", "Él")), *chance.choices(PARTS, k=chance.randint(1, 4))]
        chance.shuffle(parts)
        name = chance.choice(WHOLE) if chance.random() < 0.2 else chance.choice((" ", " ", "")).join(parts)
        if name not in used:
            used.add(name)
            yield name

"""Words that players use for the games' own. They only guide searches and suggestions."""

SYNONYMS = {
    said: meant
    for meant, words in {
        "attack": "shoot shoots fire fires throw throws stab stabs",
        "move": "go goes walk walks run runs enter enters",
        "hostile": "enemy enemies",
        "weapon": "gun guns",
        "ammo": "ammunition bullets",
        "downed": "dead dies",
        "succeeds": "win wins won",
        "fails": "lose loses lost",
        "board": "map look status",
        "end": "done next finish",
    }.items()
    for said in words.split()
}


def in_game_words(text: str) -> str:
    return " ".join(SYNONYMS.get(word, word) for word in text.lower().split())

"""What the table's panels of choices show, besides the legal moves."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from mission.cardgame.rules.game import CardGame
from mission.cardgame.view.model import CardFace
from mission.cardgame.view.table.defence import defence_of
from mission.cardgame.view.table.discards import proposal, quick_redraw
from mission.cardgame.view.table.lost_cause import lost_cause
from mission.cardgame.view.table.move_buttons import TableLayout
from mission.cardgame.view.table.subjects import option_cards, roll_reminders, subject_of
from mission.core.moves import Move
from mission.web.pages import GamePosition


def choice_context(
    position: GamePosition, game: CardGame, layout: TableLayout, has_choices: bool
) -> Mapping[str, object]:
    redrawers = [name for name, orders in layout.team.items() if orders.redraw]
    return {
        "subject": subject_of(game),
        "option_cards": option_cards(game),
        "reminders": roll_reminders(game),
        "defence": defence_of(game) if has_choices else None,
        "proposal": proposal(game, ranked) if has_choices else None,
        "quick_redraws": {name: quick_redraw(game, name, ranked) for name in redrawers},
        "team_walks": _team_walks(layout, game.state.direction),
        "lost": lost_cause(game) if has_choices and position.is_live else None,
    }


def drawn_once(draw: Callable[[CardFace], str], card: CardFace) -> str:
    """Calls a macro that reads only the card. Its HTML is cached on the card, since every frame shows it again."""
    cache: dict[object, tuple[CardFace, str]] = vars(card.printed).setdefault("html", {})
    name = getattr(draw, "name", draw)
    if name not in cache or cache[name][0] is not card:
        cache[name] = card, draw(card)
    return cache[name][1]


def ranked(game: CardGame) -> Sequence[Move]:
    """The answers to a discard that is due, in the order in which the bot would give them."""
    # The bot is slow to import, so the first page does not wait for it.
    from mission.cardgame.bot.outlook import Outlook
    from mission.cardgame.bot.reactions import answers

    return [move for _, move, _ in sorted(answers(Outlook(game), game.state.pending[0]), key=lambda each: -each[0])]


def _team_walks(layout: TableLayout, direction: int) -> dict[str, int]:
    """For each selected Soldier's key, a space ahead that several can enter. Their own comes first."""
    ahead = {orders.key: orders.soldier.space + direction for orders in layout.team.values()}
    able = Counter(ahead[orders.key] for orders in layout.team.values() if ahead[orders.key] in orders.walks)
    shared = [space for space, count in able.most_common() if count > 1]
    return {key: own if own in shared else shared[0] for key, own in ahead.items() if shared}


def initials_of(names: list[str]) -> dict[str, str]:
    """A letter for each Soldier, with their place in the team where two share one."""
    letters = [name[:1].upper() for name in names]
    return {
        name: letter if letters.count(letter) == 1 else f"{letter}{place}"
        for place, (name, letter) in enumerate(zip(names, letters, strict=True), 1)
    }

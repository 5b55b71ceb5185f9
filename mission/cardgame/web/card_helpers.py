"""What templates need in order to draw a card."""

from cards.wording.rules_text import effect_lines
from cards.wording.stats import figures, grids, group_of, kind_name
from mission.cardgame.web.art import picture
from mission.cardgame.web.icons import glyph

CARD_HELPERS = {
    "art": picture,
    "glyph": glyph,
    "card_figures": figures,
    "card_grids": grids,
    "card_group": group_of,
    "card_kind": kind_name,
    "card_lines": effect_lines,
}

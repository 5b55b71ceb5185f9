"""What taps, drags and keys do at the card game's table."""

from msgspec.structs import replace

from cards import effects as fx
from cards.kinds import ActionCard, EventCard, Targets
from mission.cardgame.rules.state.effect_steps import Unfolding
from tests.web.browsing import check_axe, settled
from tests.web.clicking import OUT_OF_REACH, new_game, next_frame, press
from tests.web.test_crowded_table import CUT_WORDS, OUT_OF_SIGHT, PHONE, SCROLLS_SIDEWAYS, TABLET, resize

BURST = "attack ada lookouts heron-carbine burst"
SEMI = "attack ada carriers heron-carbine semi"


def first_fight():
    """Ada, with Slow Squeeze in hand, faces Lookouts (h1) and Carriers (h2) in space 2."""
    controller = new_game("first-contact", 3)
    controller.play(["place ada tidal-creek"])
    return controller


def test_a_further_attack_takes_one_tap_and_keeps_the_last_weapon(table):
    page = table.lay(first_fight())
    press(page, SEMI)
    page.click("#foe-h2 .foe-name")  # The panel was left open, so this tap must not count as the second.
    with next_frame(page):
        page.click(".attack[data-on] [data-fire]")
    assert page.inner_text(".attack[data-on] h2") == "Bo attacks Carriers"
    with next_frame(page):
        page.get_by_role("button", name="Kit attacks").click()
    press(page, "pass")  # A card could boost Kit's attack.
    page.click("#soldier-s1")
    with next_frame(page):
        page.click("#foe-h1 .foe-odds[data-on]")
    attacks = [move for move in table.played() if move.startswith("attack")]
    assert attacks == [SEMI, SEMI, "attack kit carriers fire semi", "attack bo lookouts heron-carbine burst"]


def check_panel(page):
    for size in (PHONE, TABLET):
        resize(page, size)
        assert page.evaluate(CUT_WORDS) + page.evaluate(SCROLLS_SIDEWAYS) == []
    check_axe(page)


def test_the_team_walks_by_one_panel_whose_discards_can_be_changed(table):
    controller = first_fight()
    controller.play(["fix actions kit 0"])
    page = table.lay(controller)
    page.keyboard.press("w")
    page.get_by_text("Cannot come. That takes 1 Action, and Kit has 0.").wait_for()
    page.get_by_role("button", name="Change what Bo pays").click()
    page.locator(".fares .slip", has_text="Salt Pans").click()
    page.get_by_text("Discards Salt Pans.").wait_for()
    check_panel(page)
    with next_frame(page):
        page.click("#walk-on")
    assert table.played()[3:] == ["move ada 2", "play ada dry-footing", "move bo 2", "discard bo salt-pans"]


def test_a_card_for_after_the_roll_is_ticked_before_it_and_a_refusal_covers_no_answer(table):
    controller = first_fight()
    controller.play(["end"])
    page = table.lay(controller)
    page.get_by_label("Bo's Iron Trough").first.check()
    page.fill("#line", "end")
    page.press("#line", "Enter")
    page.wait_for_selector("#reply .refused")
    page.fill("#line", "")
    assert page.evaluate(OUT_OF_SIGHT, "#decision .answers button") == []
    check_panel(page)
    with page.expect_request(lambda request: request.method == "POST") as sent, next_frame(page):
        page.get_by_role("button", name="Roll and play what is ticked").click()
    assert "if=play+bo+iron-trough&" in f"{sent.value.post_data}&"
    assert "Carriers is about to attack" in page.inner_text("#decision h2")
    assert not page.locator(".ticket :checked").count()


def test_a_lost_mission_says_why_and_can_be_played_on_or_ended(table):
    controller = new_game("first-contact", 3)
    controller.play(["fix timer 1"])
    page = table.lay(controller)
    assert "Only Culvert or Yomp could still save this mission" in page.inner_text("#lost")
    page.get_by_role("button", name="Play on", exact=True).click()
    page.click("#pick-p2")
    assert page.locator("#locations .tile-name").all_inner_texts() == ["Tidal Creek", "Salt Pans"]
    page.keyboard.press("Escape")
    assert not page.is_visible("#lost")
    with next_frame(page), table.controller() as controller:
        controller.play(["remove ada", "remove bo"])
    assert "can no longer be won" in page.inner_text("#lost")
    with next_frame(page):
        page.get_by_role("button", name="End the mission").click()
    assert table.played()[-1] == "concede"


def test_a_tap_shows_its_selection_with_no_request(table):
    page = table.lay(first_fight())
    with table.controller():  # The server can answer nothing about this game meanwhile.
        page.click("#soldier-s1")
        assert page.inner_text("#foe-h1 .foe-odds[data-on]") == "Kill 64%"
        page.click("#foe-h1")
        assert page.inner_text(".attack[data-on] h2") == "Bo attacks Lookouts"


def test_a_refused_line_leaves_the_selection(table):
    page = table.lay(first_fight())
    page.click("#foe-h1")
    page.fill("#line", "move ada 4")
    page.press("#line", "Enter")
    page.wait_for_selector("#reply .refused")
    assert page.inner_text(".attack[data-on] h2") == "Ada attacks Lookouts"
    page.fill("#line", "")


def test_a_boost_shows_the_odds_before_and_after_and_is_undone_with_its_attack(table):
    page = table.lay(first_fight())
    page.click("#foe-h1")
    page.locator(".boost", has_text="Slow Squeeze").first.click()
    page.wait_for_selector("[data-outcome]:text('Kill 75% → 91%')")
    assert "+2 Slow Squeeze" in page.inner_text(".attack[data-on] .terms")
    check_axe(page)
    with next_frame(page):
        page.click(".attack[data-on] [data-fire]")
    assert table.played()[2:] == [BURST, "play ada slow-squeeze", "pass"]
    with next_frame(page):
        page.click("#undo")
    assert len(table.played()) == 2


def test_choosing_who_pays_for_a_boost_keeps_it_picked(table):
    controller = first_fight()
    controller.play(["fix xp ada 1", "fix xp bo 1"])
    page = table.lay(controller)
    page.click("#foe-h1")
    page.get_by_role("button", name="Slow Squeeze upgraded").click()
    page.get_by_role("button", name="Bo pays for Slow Squeeze").click()
    page.get_by_role("button", name="1 XP from Bo", pressed=True).wait_for()
    assert "+4 Slow Squeeze" in page.inner_text(".attack[data-on] .terms")
    with next_frame(page):
        page.click(".attack[data-on] [data-fire]")
    assert "play ada slow-squeeze upgraded paid by bo" in table.played()


def test_a_free_attack_is_named_as_left(table):
    controller = first_fight()
    for soldier in controller.game.state.soldiers:
        soldier.actions = 0
    controller.game.state.soldiers[0].grants = ("attack",)
    assert "1 free attack left" in table.lay(controller).inner_text("#end-turn")


def test_a_dragged_token_moves_and_tapped_cards_pay(table):
    page = table.lay(first_fight())
    with next_frame(page):
        page.drag_and_drop("#token-s0", "#space-p2 .tokens")
    assert "discard 2 cards" in page.inner_text("#decision h2")
    check_axe(page)
    for card in ("enfilade", "another-go"):
        with next_frame(page):
            page.click(f"#spare-s0-{card}")
    assert page.is_visible("#space-p2 #token-s0")


def test_a_whole_hand_is_redrawn_in_two_taps(table):
    page = table.lay(first_fight())
    press(page, "redraw ada")
    with next_frame(page):
        page.click("text=Discard all, and draw")
    assert sum(move.startswith("discard ada") for move in table.played()) == 6
    assert not page.is_visible("#decision")


def test_what_cannot_be_done_says_why_and_the_risk_loads(table):
    page = table.lay(first_fight())
    page.wait_for_selector("#risk-s1:has-text('50% hurt')")
    page.click("#soldier-s1")
    page.click("#tile-s1-salt-pans")
    page.wait_for_selector(".ways[data-on] .why:has-text('No more Locations can be placed this turn')")
    page.click("#pick-p4")
    page.wait_for_selector("#look .why:has-text('not next to Bo')")
    assert page.inner_text("#look .card-name") == "Ferry Post"


def test_another_soldier_can_be_made_to_pay(table):
    controller = first_fight()
    controller.play(["fix xp bo 3"])
    page = table.lay(controller)
    page.click("#tile-s0-another-go")
    with next_frame(page):
        page.locator(".ways[data-on] .payer").first.click()
    assert "Bo pays 1 XP and has 2" in page.text_content("#log")


def test_keys_alone_attack_and_a_hint_selects_its_move(table):
    page = table.lay(first_fight())
    with next_frame(page):
        for key in ("3", "t", "t", "Enter"):
            page.keyboard.press(key)
    assert table.played()[2].startswith("attack kit carriers")
    page.keyboard.press("?")
    page.wait_for_selector("#board [data-hinted]")


def test_keys_alone_move_and_pay(table):
    page = table.lay(first_fight())
    for keys in (["m"], ["h", "Enter"], ["h", "ArrowRight", "Enter"]):
        with next_frame(page):
            for key in keys:
                page.keyboard.press(key)
    assert page.is_visible("#space-p2 #token-s0")


def test_the_hostile_turn_is_shown_a_step_at_a_time_and_can_be_skipped(table):
    page = table.lay(first_fight(), pace="By tap")
    page.emulate_media(reduced_motion="no-preference")
    page.click("#end-turn")
    assert "Lookouts is about to attack Ada" in page.inner_text("#decision h2")
    page.click("#decision >> text=Pass all this turn")
    for attack in ("Lookouts attacks Ada", "Carriers attacks Bo"):
        page.wait_for_selector(f"#scene .caption:text('{attack}')")
        assert page.inner_text("#flow [aria-current]") == "Attack"
        assert page.locator("#scene .die").count() == 2
        assert "8" in page.inner_text("#timer")
        page.click("#next-beat")
    with next_frame(page):
        page.click("#skip-beats")
    assert page.inner_text("#flow [aria-current]") == "Turn 2"


def test_the_guide_follows_the_position_and_stays_closed(table):
    page = table.lay(new_game("first-contact", 3), guide=True)
    lesson = page.locator(".lesson:visible")
    check_axe(page)
    for title in ("Your mission", "Your Soldiers"):
        assert title in lesson.inner_text()
        lesson.get_by_role("button", name="Next").click()
    assert "Tap Ada's Tidal Creek" in lesson.inner_text()
    page.click(".tile[data-taught]")
    with next_frame(page):
        page.click(".ways[data-on] .way")
    assert "75% chance to kill one of Lookouts" in lesson.inner_text()
    lesson.get_by_label("Close the guide").click()
    page.reload()
    settled(page)
    page.wait_for_selector(".hand[data-on]")
    assert not lesson.count()


def test_an_event_a_choice_and_hand_to_hand_are_played_by_taps(table):
    wire = EventCard(id="wire", name="Wire", evade=1, stays="location", target=Targets(cover=3, hits=2))
    options = (fx.EffectOption((fx.Draw(),)), fx.EffectOption((fx.GainXp(amount=2),)))
    trick = ActionCard(id="trick", name="Trick", effects=(fx.ChooseOne(options),))
    page = table.lay(first_fight())
    with table.controller() as controller:
        controller.play(["fix add deckhand 1"])
        game, state = controller.game, controller.game.state
        game.setup = replace(game.setup, cards=game.setup.cards | {"wire": wire, "trick": trick})
        state.route[0].card = replace(state.mission, engage=1)
        state.soldier("Ada").hand, state.pending = (trick,), (Unfolding(wire, 1),)
        game.restore(state)
        controller.play(["fix xp ada 2"])
    page.wait_for_selector("#decision h2:has-text('Event: Wire')")
    for start in ("pass", "play ada trick", "choose 2", "engage ada deckhand"):
        moves = table.legal_moves()
        assert page.evaluate(OUT_OF_REACH, moves) == []
        press(page, next(move for move in moves if move.startswith(start)))
    assert "engages Deckhand" in page.inner_text("#soldier-s0")
    assert "0/2 Hits" in page.inner_text("#space-p1 .target")
    page.click("#goals .event")
    assert page.inner_text("#look .card-name") == "Wire"

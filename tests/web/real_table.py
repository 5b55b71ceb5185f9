"""Playing beside real cards as a player would: by taps."""

from tests.web.browsing import settled
from tests.web.clicking import next_frame

ALL_REAL = ["dice", "hostiles", "hands"]


def tap(page, selector):
    """A tap that makes a command."""
    with next_frame(page):
        page.locator(selector).locator("visible=true").first.click()


def roll(page, *faces):
    for face in faces[:-1]:
        page.click(f'[data-face="{face}"]')
    tap(page, f'[data-face="{faces[-1]}"]')


def roll_all(page, d10, d6):
    roll(page, *[d10] * (page.locator(".thrown-die").count() - 1), d6)


def drew(page, name):
    tap(page, f'.drawn-tiles .tile:has(.tile-name:text-is("{name}"))')


def attack(page, foe):
    page.click(f"#foe-{foe} .foe-name")
    tap(page, ".attack[data-on] [data-fire]")


def fill(page, fields):
    for name, value in fields.items():
        field = page.locator(f'[name="{name}"]')
        if field.evaluate("(field) => field.tagName") == "SELECT":
            field.select_option(str(value))
        else:
            field.fill(str(value))


def describe(page, card, fields):
    assert page.inner_text(".card-form h2") == card
    fill(page, fields)
    tap(page, ".card-form [value=answer]")


def new_device(browser, server, url, width=1180, height=820):
    """A page in a profile of its own. The caller closes its context."""
    context = browser.new_context(viewport={"width": width, "height": height}, reduced_motion="reduce")
    context.add_init_script("localStorage.pace = 'Instant'; localStorage.lessons = 'all'")
    page = context.new_page()
    page.goto(f"{url}?key={server.key}")
    settled(page)
    return page

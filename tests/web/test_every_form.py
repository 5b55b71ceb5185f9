"""Every form is submitted twice at once in Chromium, and acts once.

The forms are found in the templates, and the addresses that take them in the app. So a new one fails here until one of
the scenes shows it.
"""

import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import mission
from mission.web.server import requests
from mission.web.server.repeated_forms import FormTokens
from tests.backup.homes import RELEASED
from tests.web.form_scenes import SCENES

pytestmark = pytest.mark.slow
ACTING_FORM = re.compile(r'<form\b(?=[^>]*\b(?:method="post"|data-move))')
HARMLESS_TWICE = (
    "web/templates/ask.html",
    "web/templates/menu.html",
)  # One only judges a scenario, and the other sets each stop to a value.
SENT_TWICE_ELSEWHERE = "/campaigns/{id}/draft"  # It has no token, and test_campaigns.py sends it twice at once.
ONLY_READ = {"/qr-code", "/shared/preview"}  # They change nothing, and are posts to keep a code out of the address.
SHEET = {
    "name": "Coast.csv",
    "mimeType": "text/csv",
    "buffer": b"Number,Name,Type,Stats,Notes\nC-4,Oilskin,Equipment,RC:01,\n",
}

# A button of each form, with the controls that bring it into sight.
FORMS = """() => [...document.querySelectorAll("form[data-source]")].flatMap((form, index) => {
  const buttons = [...form.elements].filter((each) => each.type === "submit" && !each.disabled);
  const shown = buttons.filter((each) => each.checkVisibility());
  const button = shown.find((each) => each.value === "roll") ?? shown[0] ?? buttons[0];
  const control = button ?? [...form.elements].find((each) => each.type === "text");
  if (!control) return [];
  control.dataset.tried = `${control.dataset.tried ?? ""} ${index}`;
  const openers = [];
  for (let at = control; at; at = at.parentElement) {
    if (at.matches("dialog:not([open])")) openers.unshift(`[data-opens="${at.id}"]`);
    if (at.matches("details:not([open])")) {
      at.firstElementChild.dataset.opener = `${at.firstElementChild.dataset.opener ?? ""} ${index}-${openers.length}`;
      openers.unshift(`[data-opener~="${index}-${openers.length}"]`);
    }
  }
  const action = form.getAttribute("action") ?? location.pathname;
  return [{ index, source: form.dataset.source, action, openers, isButton: !!button }];
})"""


def marked(text, path):
    """Each form that acts is labelled with its file and line."""
    name = Path(path).relative_to(Path(mission.__file__).parent).as_posix()
    return ACTING_FORM.sub(lambda form: f'<form data-source="{name}:{text.count(chr(10), 0, form.start()) + 1}"', text)


class Doubler:
    """Each POST of the page reaches the server twice at once, whatever the page's scripts do to prevent that."""

    def __init__(self, server, page, monkeypatch):
        self.server, self.page, self.acted = server, page, []
        self.routes = [each for each in server.server.config.app.routes if "POST" in getattr(each, "methods", ())]
        handle = requests._handle

        def counted(handler, request):
            response = handle(handler, request)
            is_refused = response.status_code >= 400 or (request.notice and request.notice.refused)
            if request.http.method == "POST" and not is_refused and request.http.url.path not in ONLY_READ:
                self.acted.append(self.route_of(request.http.url.path))
            return response

        monkeypatch.setattr(requests, "_handle", counted)
        page.route(lambda url: "/static/" not in url and "/events" not in url, self.double)

    def route_of(self, path):
        return next(each.path for each in self.routes if each.path_regex.match(path.partition("?")[0]))

    def double(self, route):
        request = route.request
        if request.method != "POST":
            return route.continue_()
        headers = {name: value for name, value in request.all_headers().items() if name != "content-length"}
        with ThreadPoolExecutor() as pool:
            body, url = request.post_data_buffer, request.url
            answers = list(pool.map(lambda _: self.server.client.post(url, content=body, headers=headers), range(2)))
        answer = min(answers, key=lambda each: each.status_code)
        return route.fulfill(status=answer.status_code, headers=dict(answer.headers), body=answer.content)

    def submit(self, form, typed):
        page = self.page
        for opener in form["openers"]:
            page.locator(f"{opener} >> visible=true").first.click()
        element = page.locator("form[data-source]").nth(form["index"])
        for name, text in typed.items():
            for field in element.locator(f'[name="{name}"] >> visible=true').all():
                field.select_option(text) if field.evaluate("(each) => each.tagName") == "SELECT" else field.fill(text)
        self.acted.clear()
        page.evaluate("document.documentElement.dataset.old = 'yes'")
        control = page.locator(f'[data-tried~="{form["index"]}"]')
        asks_first = control.get_attribute("data-confirm")
        if asks_first:
            control.click()
            control = page.locator("#confirm-yes")
        with page.expect_response(
            lambda answer: answer.request.method == "POST" or answer.request.redirected_from
        ) as sent:
            control.dblclick() if form["isButton"] else control.press("Enter")
        if sent.value.request.is_navigation_request():
            page.wait_for_selector("html:not([data-old])")
            page.wait_for_load_state()
        else:
            page.wait_for_selector("html:not([data-busy])")
        return Counter(self.acted)

    def upload(self):
        self.page.goto(self.server.url + "/cardgame/real")
        self.acted.clear()
        self.page.set_input_files("#sheet", SHEET)
        self.page.wait_for_url("**/cardgame/packs/*")
        return Counter(self.acted)

    def restore(self):
        self.page.goto(self.server.url + "/backup")
        self.acted.clear()
        self.page.set_input_files("#backup-file", RELEASED / "1.zip")
        self.page.wait_for_selector("#restored h2")
        return Counter(self.acted)


def test_every_form_acts_once(server, page, monkeypatch):
    templates = server.site.templates
    templates.bytecode_cache = None
    templates.cache.clear()
    add_token = FormTokens.preprocess
    monkeypatch.setattr(
        FormTokens, "preprocess", lambda self, text, name, path: add_token(self, marked(text, path), name)
    )
    texts = [marked(*templates.loader.get_source(templates, name)[:2]) for name in templates.list_templates()]
    sources = set(re.findall(r'data-source="([^"]*)"', "".join(texts)))
    doubler, tried = Doubler(server, page, monkeypatch), {}
    for scene in SCENES:
        while True:
            typed = scene(server, page) or {}
            forms = {(form["source"], doubler.route_of(form["action"])): form for form in page.evaluate(FORMS)}
            new = [key for key in forms if key not in tried]
            if new:
                tried[new[0]] = doubler.submit(forms[new[0]], typed)
            if len(new) < 2:
                break
    tried["the upload", "/cardgame/import"] = doubler.upload()
    tried["the backup", "/backup/restore"] = doubler.restore()
    assert {
        key: acted for key, acted in tried.items() if acted != {key[1]: 1} and not key[0].startswith(HARMLESS_TWICE)
    } == {}
    assert sources - {source for source, _ in tried} == set()
    assert {route.path for route in doubler.routes} - {route for _, route in tried} == {
        SENT_TWICE_ELSEWHERE,
        *ONLY_READ,
    }

"""Serves the rulebook's pages, and single rules for a script to show within another page."""

from collections.abc import Sequence
from itertools import groupby

from starlette.exceptions import HTTPException
from starlette.responses import Response

from mission.core import registry
from mission.core.errors import BadInput
from mission.core.module import Module, Request
from mission.rulebook.book import Rule, features_of, load_rules
from mission.rulebook.search import Found, find
from mission.web.server.requests import PageRequest, get
from mission.web.server.site import Site


def index(request: PageRequest) -> Response:
    query, module = request.text("q"), request.text("module")
    found: Sequence[Found] = ()
    message = None
    if query:
        try:
            result = find(query, registry.module(module) if module else None, request.site.packs)
            found, message = result.entries, result.caveat(query)
        except BadInput as error:
            message = str(error)
    if request.from_script:
        return request.page("rules_found.html", found=found, message=message)
    lessons = [lesson for pages in request.site.pages if not query and (lesson := pages.how_to_play(request.site))]
    return request.page("rules.html", query=query, found=found, message=message, lessons=lessons, books=_books())


def _books() -> list[tuple[str, list[tuple[str, list[Rule]]]]]:
    """Returns a title and chapters for each folder of feature files, in the order of the modules."""
    order = [features_of(module) for module in registry.modules()]
    titles = {folder: [each.title for each in registry.modules() if features_of(each) == folder] for folder in order}
    books = []
    for folder in dict.fromkeys([*order, *(rule.file.parent for rule in load_rules())]):
        rules = sorted((rule for rule in load_rules() if rule.file.parent == folder), key=lambda rule: rule.file)
        chapters = [(feature, list(group)) for feature, group in groupby(rules, key=lambda rule: rule.feature)]
        modules = titles.get(folder, [])
        if chapters:
            books.append((modules[0] if len(modules) == 1 else folder.name.capitalize(), chapters))
    return books


def rule_named(rule_id: str) -> Rule:
    wanted = rule_id.upper()
    rule = next((rule for rule in load_rules() if rule.id == wanted), None)
    if rule is None:
        raise HTTPException(404, f"The rulebook has no rule {wanted[:40]}.")
    return rule


def one_rule(request: PageRequest) -> Response:
    rule = rule_named(request.path["id"])
    if request.from_script:
        return request.page("rules_found.html", found=[rule], message=None)
    chapter = [each for each in load_rules() if each.file == rule.file]
    has_table = bool(modules_with_table(request.site, rule))
    return request.page("rule.html", rule=rule, options=rule.house_rules(), chapter=chapter, has_table=has_table)


def modules_with_table(site: Site, rule: Rule) -> list[Module]:
    """Returns the modules that have this rule, and whose table can be set by tapping. Its own family's come first."""
    owners = [each for each in registry.modules() if features_of(each) == rule.file.parent]
    if not owners and rule.file.parent.name == "crossover":  # Its rules are played on the card game's route.
        owners = [registry.module(Request().module)]
    able = [each for each in owners if site.pages_of(each.name).sandbox]
    return sorted(able, key=lambda each: rule.family not in each.rule_families)


ROUTES = (get("/rules", index), get("/rules/{id}", one_rule))

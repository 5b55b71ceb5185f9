import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import inspect

from mission.core import registry
from mission.core.module import Request
from mission.core.scenarios import create_game, list_scenarios, prepare
from tests.contract import play_and_check

SCENARIOS = list_scenarios()


def switches(module):
    """Any mix of the module's options that have a few values."""
    choices = {}
    for field in inspect.type_info(registry.module(module).options_type()).fields:
        if isinstance(field.type.type, inspect.BoolType):
            choices[field.name] = st.booleans()
        elif isinstance(field.type.type, inspect.LiteralType):
            choices[field.name] = st.sampled_from(field.type.type.values)
    return st.fixed_dictionaries({}, optional=choices)


def test_every_module_ships_a_scenario():
    assert {listing.module for listing in SCENARIOS} >= {module.name for module in registry.modules()}


@pytest.mark.parametrize("listing", SCENARIOS, ids=lambda listing: listing.id)
@settings(max_examples=4)
@given(data=st.data(), seed=st.integers(0, 2**32))
def test_random_play_keeps_the_contract(listing, data, seed):
    setup = prepare(Request(scenario=listing.id, options=data.draw(switches(listing.module))))
    play_and_check(create_game(setup, seed), seed)


@pytest.mark.parametrize("listing", SCENARIOS, ids=lambda listing: listing.id)
def test_a_setup_survives_json(listing):
    setup = prepare(Request(scenario=listing.id))
    assert msgspec.json.decode(msgspec.json.encode(setup), type=type(setup)) == setup

"""Small campaigns over the starter pack."""

from pathlib import Path

CARDS = 'mission = "River Patrol"\nobjective = "ferry-post"\nhostiles = "smugglers"\n'
TWO = f"""title = "Two"
[[missions]]
id = "a"
{CARDS}
rewards = [{{ label = "Stores", resources = 4 }}]
setbacks = [{{ label = "Late", time = -1 }}]
[[missions]]
id = "b"
{CARDS}"""

YAML = """
name: Loop
flow: branching
persistence: {wounds: no}
rules: Sing [[Ada]] a song.
outcomes:
  - {label: Sunk, condition: None is won, epilogue: Glug.}
  - {label: Afloat, condition: Otherwise}
missions:
  - &first
    code: 1
    title: Out
    mission: river patrol
    objective: FERRY POST
    rp: 20
    time: 1
    setup: Use the Smugglers deck.
    rewards: +5 RP
    next: [{to: 1, when: failure}, 2]
  - <<: *first
    code: 2
    title: Back
    next:
"""


def written(name, text):
    Path(name).write_text(text, encoding="utf-8")
    return name

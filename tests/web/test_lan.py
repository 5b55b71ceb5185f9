"""`mission serve --lan`, which only ever runs here in a network namespace of its own."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from mission.web.server.lan import qr_code, who_can_reach

VISIT = """
import json, subprocess, sys, httpx
words = [sys.executable, "-m", "mission", "serve", "--lan", "--no-open", "--port", "0"]
with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as server:
    lines = [server.stdout.readline()]
    try:
        while lines[-1] and not lines[-1].startswith("Mission is at"):
            lines.append(server.stdout.readline())
        url = httpx.URL(lines[0].strip())
        with httpx.Client(trust_env=False, verify=False, follow_redirects=True, timeout=60) as client:
            answers = [client.get(url.copy_with(query=None)), client.get(url)]
            answers.append(client.get(url, headers={"host": "elsewhere.test"}))
    finally:
        server.kill()
print(json.dumps({"lines": lines, "statuses": [each.status_code for each in answers]}))
"""


def in_namespace(addresses, *command):
    """A new network, whose loopback device is all that there is."""
    if not (shutil.which("unshare") and shutil.which("ip")):
        pytest.skip("A network namespace cannot be made here: it needs 'unshare' and 'ip'.")
    unshare = ["unshare", "--net", "--map-root-user"]
    if subprocess.run([*unshare, "ip", "link", "set", "lo", "up"], capture_output=True).returncode:
        pytest.skip("A network namespace cannot be made here.")
    steps = ["ip link set lo up", *(f"ip address add {each}/32 dev lo" for each in addresses), 'exec "$@"']
    words = [*unshare, "sh", "-c", " && ".join(steps), "sh", sys.executable, *command]
    return subprocess.run(words, capture_output=True, text=True, timeout=120, env=os.environ | {"PYTHONUTF8": "1"})


def test_it_prints_the_homes_address_with_its_code_and_serves_there():
    done = in_namespace(["172.17.0.1", "192.168.7.20"], "-c", VISIT)
    assert done.returncode == 0, done.stderr
    told = json.loads(done.stdout)
    url, text = told["lines"][0].strip(), "".join(told["lines"])
    assert url.startswith("http://192.168.7.20:")
    assert qr_code(url) in text
    assert qr_code(url.replace("192.168.7.20", "172.17.0.1")) in text
    assert "networks: http://172.17.0.1:" in text
    assert "Every device on this machine's networks can reach the server" in text
    assert told["statuses"] == [403, 200, 403]


def test_a_machine_on_no_network_is_told_so():
    done = in_namespace([], "-m", "mission", "serve", "--lan", "--no-open")
    assert (done.returncode, "no address on a network" in done.stderr) == (2, True)


def test_only_a_public_address_is_warned_of():
    assert "internet" in who_can_reach(["192.168.7.20", "11.0.0.1"])
    assert "internet" not in who_can_reach(["192.168.7.20", "10.0.0.1"])

"""Hard limits: time, memory, killed workers and Ctrl-C."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

import telltale
from telltale.files import write_file
from verifier.workers import Stopped, worker

# Periods in the tens of thousands keep every search busy.
SLOW = "domain N " + " ".join(
    f"language L{m} = {{ x : (x + a) % {m} != 0 and (x + b) % {m + 2} != 1 or a < x < b }}"
    " for a, b in N"
    for m in (101, 107, 137, 149, 179)
)


def test_a_call_that_ignores_the_clock_is_stopped_and_the_next_one_runs():
    with worker() as process:
        with pytest.raises(Stopped, match="out of time"):
            process.call(time.sleep, 600, seconds=0.2)
        assert process.call(abs, -3, seconds=30) == 3


def test_memory_is_capped():
    with worker() as process, pytest.raises(Stopped, match="out of memory"):
        process.call(bytearray, 2**33, seconds=30)


def test_a_killed_worker_costs_one_question():
    def kill_on_angluin(name):
        if name == "angluin":
            for child in psutil.Process().children():
                if "popen_loky" in " ".join(child.cmdline()):
                    child.kill()

    only = ["angluin", "closure_dimension"]
    result = telltale.check("co_singletons", only, progress=kill_on_angluin)
    assert (result["angluin"].status, result["closure_dimension"].value) == ("unknown", "inf")
    assert "killed" in result["angluin"].reason
    assert telltale.check("co_singletons", only)["angluin"].value is False


def test_the_timeout_gives_unknown():
    verdict = telltale.check(telltale.parse(SLOW), "angluin", timeout=0.05)["angluin"]
    assert verdict.status == "unknown" and "out of time" in verdict.reason


@pytest.mark.parametrize("sent", [signal.SIGINT, signal.SIGKILL])
def test_no_worker_outlives_the_command(sent, tmp_path):
    (tmp_path / "slow.lim").write_text(SLOW)
    command = [sys.executable, "-m", "telltale", "check", tmp_path / "slow.lim", "--timeout", "3"]
    process = psutil.Popen(command, stderr=subprocess.PIPE, stdout=subprocess.DEVNULL, text=True)
    while sum(sum(child.cpu_times()[:2]) for child in process.children()) < 1:
        time.sleep(0.05)
    children = process.children(recursive=True)
    process.send_signal(sent)
    _, errors = process.communicate(timeout=30)  # the pipe closes when its last holder ends
    if sent == signal.SIGINT:
        assert (process.returncode, errors) == (130, "")
    _, alive = psutil.wait_procs(children, timeout=0.5)
    assert [child for child in alive if child.status() != psutil.STATUS_ZOMBIE] == []


def test_an_interrupted_write_leaves_the_old_file(tmp_path, monkeypatch):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    write_file(tmp_path / "out.json", "old")
    monkeypatch.setattr(Path, "replace", interrupt)
    with pytest.raises(KeyboardInterrupt):
        write_file(tmp_path / "out.json", "new")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"out.json": "old"}


def test_witnesses_are_the_same_on_every_run(tmp_path):
    certificates = []
    for seed, others in (("1", []), ("2", ["cones"])):
        path = tmp_path / f"{seed}.json"
        command = [sys.executable, "-m", "telltale", "check", *others, "three_extras", "thin_tower"]
        environment = os.environ | {"PYTHONHASHSEED": seed}
        subprocess.run([*command, "--certificate", path], env=environment, capture_output=True)
        certificates.append(path.read_text().partition("three_extras")[2])
    assert certificates[0] == certificates[1] != ""

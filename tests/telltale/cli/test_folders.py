"""Which files a command reads, and which it refuses to write."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import cli, cli_json

TRUE = "domain N language L = N expect countable = true"
FALSE = "domain N language L = N expect countable = false"


@pytest.fixture(autouse=True)
def claims(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("claims/a.lim", TRUE)


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)


def checked():
    code, output = cli_json("check", "claims", "--only", "countable")
    return code, [result["file"].removeprefix("claims/") for result in output["results"]]


def test_the_suffix_may_be_in_capitals():
    write("claims/B.LIM", FALSE)
    assert checked() == (1, ["B.LIM", "a.lim"])


def test_linked_folders_are_entered_once():
    write("shared/b.lim", FALSE)
    Path("claims/link").symlink_to("../shared")
    Path("shared/back").symlink_to("../claims")
    assert checked() == (1, ["a.lim", "link/b.lim"])


@pytest.mark.parametrize("name", ["b.lim", "shared", "v1.2"])
@pytest.mark.parametrize("circular", [False, True])
def test_a_broken_link_is_an_error(name, circular):
    Path("claims", name).symlink_to(name if circular else "missing")
    assert checked() == (2, ["a.lim", name])
    assert f"claims/{name}: the link leads to no file" in cli("check", f"claims/{name}").err


def test_a_folder_that_cannot_be_listed_is_an_error(monkeypatch):
    def iterdir(folder, listing=Path.iterdir):
        if folder.name == "locked":
            raise PermissionError(13, "Permission denied")
        return listing(folder)

    write("claims/locked/b.lim", FALSE)
    monkeypatch.setattr(Path, "iterdir", iterdir)
    assert checked() == (2, ["a.lim", "locked"])


def test_hidden_copies_and_other_files_are_left_out():
    write("claims/.ipynb_checkpoints/a-checkpoint.lim", FALSE)
    Path("claims/.#a.lim").symlink_to("an editor's lock")
    Path("claims/paper.pdf").symlink_to("not built yet")
    assert checked() == (0, ["a.lim"])
    assert cli("check", "claims/.ipynb_checkpoints", "--only", "countable").code == 1


PLAY = ["--generator", "critical", "--target", "L"]


@pytest.mark.parametrize(
    "command",
    [
        ["check", "claims/a.lim", "--certificate", "B.LIM"],
        ["check", "claims/a.lim", "--junit", "B.LIM"],
        ["play", "claims/a.lim", *PLAY, "--trace", "B.LIM"],
        ["play", "c.txt", *PLAY, "--trace", "c.txt"],
        ["play", "c.txt", *PLAY, "--svg", "G.PY"],
        ["scales", "c.txt", "--certificate", "c.txt"],
    ],
)
def test_no_output_replaces_a_collection_or_a_program(command):
    write(command[-1], TRUE)
    ran = cli(*command)
    assert (ran.code, "will not" in ran.err, Path(command[-1]).read_text()) == (2, True, TRUE)


def check_into(stdout, stderr=subprocess.PIPE):
    command = [sys.executable, "-m", "telltale", "check", "claims", "--only", "countable"]
    ran = subprocess.run([*command, "--junit", "out.xml"], stdout=stdout, stderr=stderr, text=True)
    assert "</testsuites>" in Path("out.xml").read_text()
    return ran.returncode, ran.stderr


@pytest.mark.parametrize(("text", "code"), [(TRUE, 0), (FALSE, 1), ("domain", 2)])
def test_a_reader_that_leaves_changes_neither_exit_code_nor_files(text, code):
    write("claims/b.lim", text)
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "w") as pipe:
        assert check_into(pipe, pipe) == (code, None)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_a_full_disk_is_no_internal_fault():
    with open("/dev/full", "w") as full:
        assert check_into(full) == (2, "standard output: No space left on device\n")
    ran = cli("check", "claims", "--only", "countable", "--certificate", "/dev/full")
    assert (ran.code, ran.err) == (2, "/dev/full: No space left on device\n")


def test_an_output_sent_to_a_log_is_added_to_it():
    write("log", "earlier\n")
    command = [sys.executable, "-m", "telltale", "check", "claims", "--only", "countable"]
    with open("log", "a") as log:
        subprocess.run([*command, "--junit", "/dev/stdout"], stdout=log, check=True)
    text = Path("log").read_text()
    assert text.startswith("earlier\n") and "1 proved" in text and "</testsuites>" in text


@pytest.mark.parametrize("closed", ["<&-", "<&- >&- 2>&-"])
def test_closed_streams_change_no_verdict(closed):
    script = f'"$0" -m telltale check claims --only countable {closed}'
    assert subprocess.run(["sh", "-c", script, sys.executable]).returncode == 0


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_name_that_is_not_utf_8_reaches_every_output():
    write(name := os.fsdecode(b"claims/caf\xe9.lim"), TRUE)
    outputs = ["--certificate", "proofs.json", "--junit", "out.xml"]
    assert cli("check", name, "--only", "countable", *outputs).code == 0
    assert cli("verify", "proofs.json").code == 0
    assert cli("report", name, "--only", "countable", "--output", "site").code == 0


def test_no_room_for_temporary_files_is_no_internal_fault(monkeypatch):
    def refuse(*arguments):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("tempfile.mkdtemp", refuse)
    ran = cli("play", "claims/a.lim", *PLAY)
    assert (ran.code, ran.err) == (2, "[Errno 28] No space left on device\n")

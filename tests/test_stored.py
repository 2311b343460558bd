"""What users stored in each format version still verifies. Never regenerate these files."""

from pathlib import Path

import pytest
from helpers import cli_json

STORED = sorted((Path(__file__).parent / "stored").glob("*.json"))


@pytest.mark.parametrize("path", STORED, ids=lambda path: path.stem)
def test_a_stored_file_verifies(path):
    code, output = cli_json("verify", path)
    assert (code, output["valid"]) == (0, True)
    assert all(result["facts"] for result in output["results"])

"""The test suite's slow seeded loops, with more seeds.

python benchmarks/seeded.py [--factor 3]
"""

import argparse
import os
import sys
from pathlib import Path

import pytest


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--factor", type=int, default=3)
    os.environ["SEED_FACTOR"] = str(parser.parse_args().factor)
    tests = sorted((Path(__file__).parents[1] / "tests").rglob("test_*.py"))
    sys.exit(
        pytest.main(["-m", "", *(str(p) for p in tests if b'"seed", seeds(' in p.read_bytes())])
    )


if __name__ == "__main__":
    main()

"""Covering numbers: a million points on the line against sorting them, and 200 in the plane."""

from collections.abc import Callable
from random import Random
from time import process_time
from typing import Any

from telltale import covering_number, packing_number

SECONDS = 10


def timed(function: Callable[..., Any], *arguments: Any, **options: Any) -> tuple[Any, float]:
    start = process_time()
    return function(*arguments, **options), process_time() - start


def main() -> None:
    random = Random(0)
    covering_number([0], 1)  # loads the libraries
    lines = {
        "integers": ([random.randrange(10**9) for _ in range(10**6)], (1, 10**4)),
        "short decimals": ([random.randrange(10**7) / 10 for _ in range(10**6)], (0.05, 50)),
        "full floats": ([random.random() for _ in range(10**6)], (1e-9, 1e-3)),
    }
    for name, (points, radii) in lines.items():
        _, sorting = timed(sorted, points)
        for radius in radii:
            cover, seconds = timed(covering_number, points, radius)
            print(f"line, {name}, radius {radius}: {cover}, {seconds / sorting:.2f} x sorted()")
    plane = [(random.randrange(1000), random.randrange(1000)) for _ in range(200)]
    for radius in (30, 60, 100, 200, 400):
        for name, function, options in (
            ("ambient", covering_number, {}),
            ("internal", covering_number, {"centres": "internal"}),
            ("packing", packing_number, {}),
        ):
            answer, seconds = timed(function, plane, radius, timeout=SECONDS, **options)
            print(f"plane, 200 points, radius {radius}, {name}: {answer}, {seconds:.2f} s")


if __name__ == "__main__":
    main()

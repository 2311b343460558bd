"""Where the library is, and the text that its generated parts should have."""

import re
from collections.abc import Iterator
from pathlib import Path

from telltale.render.lean.clauses import table_source
from telltale.render.lean.definitions import structural_definitions

LIBRARY = Path(__file__).parent / "library"
_GENERATED = re.compile(
    r"(?<=-- Generated from the sentences\.\n).*(?=-- End of the generated part\.)", re.DOTALL
)


def library_files() -> list[Path]:
    """What a copy of the library needs, relative to `LIBRARY`."""
    patterns = ("lakefile.toml", "lean-toolchain", "*.lean", "Telltale/**/*.lean")
    return sorted(path.relative_to(LIBRARY) for each in patterns for path in LIBRARY.glob(each))


def generated_files() -> Iterator[tuple[Path, str]]:
    path = LIBRARY / "Telltale" / "Definitions.lean"
    before, after = _GENERATED.split(path.read_text(encoding="utf-8"))
    definitions = "".join(f"\n{each}\n" for each in structural_definitions().values())
    yield path, f"{before}{definitions}\n{after}"
    yield LIBRARY / "Telltale" / "Table.lean", table_source()

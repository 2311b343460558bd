"""The bundled examples: the `.lim` files in this folder."""

from pathlib import Path

from collections_lib.errors import InputError, suggestion


def entries() -> dict[str, Path]:
    return {path.stem: path for path in sorted(Path(__file__).parent.glob("*.lim"))}


def resolve(target: str | Path) -> list[Path]:
    """The files that a file name, a folder or the name of an entry stands for."""
    path = Path(target)
    if path.is_dir():
        found = sorted(p for p in path.rglob("*.lim") if p.is_file() and not p.name.startswith("."))
        if not found:
            raise InputError(f"{path}: the folder has no .lim file")
        return found
    if path.exists():
        return [path]
    known = entries()
    if str(target) in known:
        return [known[str(target)]]
    raise InputError(f"{target}: no such file or catalogue entry{suggestion(path.stem, known)}")

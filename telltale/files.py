"""Writing output files so that an interruption leaves the old file or the new, never half."""

import os
from pathlib import Path

from collections_lib.errors import InputError


def check_writable(path: Path) -> None:
    """Refuse, before any work is done, a path that cannot or should not be written."""
    if ".lim" in (path.suffix, path.resolve().suffix) and path.exists():
        raise InputError(f"{path}: will not overwrite a .lim file")
    if path.is_dir() or not path.parent.is_dir():
        raise InputError(f"{path}: {'is a folder' if path.is_dir() else 'no such folder'}")


def write_file(path: Path, content: str | bytes) -> None:
    check_writable(path)
    data = content.encode() if isinstance(content, str) else content
    try:
        if path.exists() and not path.is_file():  # such as /dev/stdout
            path.write_bytes(data)
            return
        target = path.resolve()
        partial = target.with_name(f".{target.name}.{os.getpid()}.partial")
        try:
            partial.write_bytes(data)
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None

"""`report`: a static site about some collections, which needs no server and no network."""

import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from msgspec import Struct

from collections_lib.collection import Collection
from collections_lib.errors import InputError
from collections_lib.logic.terms import fresh
from telltale.api import exit_codes
from telltale.api.batch import Checked, Job, Options, check_all, plan
from telltale.api.checking import DEFAULT_TIMEOUT
from telltale.api.loading import Target
from telltale.api.progress import status_line
from telltale.render.site import pages
from telltale.render.site.pictures import pictures
from telltale.render.site.separations import separations

_LONGEST_SLUG = 80


class Report(Struct, frozen=True):
    index: Path
    pages: tuple[Path, ...]  # every file that was written
    checked: tuple[Checked, ...]

    @property
    def exit_code(self) -> int:
        return exit_codes.worst(item.exit_code for item in self.checked)

    def __repr__(self) -> str:
        return f"<Report {self.index}>"


def report(
    targets: Target | Iterable[Target],
    output: str | Path,
    *,
    only: Iterable[str] | str | None = None,
    all: bool = False,
    timeout: float = DEFAULT_TIMEOUT,
    jobs: int = 1,
    constants: Sequence[Mapping[str, int]] = ({},),
    lean: str | Path | None = None,
) -> Report:
    """Check collections, files, folders or catalogue entries, and write the site into `output`.

    Each file is checked once for each mapping in `constants`. Nothing is written if none can be.
    With `lean`, that folder gets a Lean project, and the pages name each verdict's theorem.
    """
    listed = [targets] if isinstance(targets, Collection | str | Path) else list(targets)
    if not listed:
        raise InputError("a report needs at least one collection")
    names = only if only is None or isinstance(only, str) else ",".join(only)
    options = Options(names, timeout, all=all)
    planned = plan(listed, constants)
    slugs = fresh(map(_slug, planned), ())
    root = Path(output)
    folder = pages.folder(root)
    folder.check_free([pages.INDEX, pages.MAP, *map(pages.address, slugs)])
    project = None
    if lean is not None:
        from telltale.render.lean.project import Project  # it loads the solvers

        project = Project(Path(lean), (job.path for job in planned))
    checked = tuple(check_all(planned, options, jobs))
    found = [item.result for item in checked]
    modules = [None] * len(found) if project is None else project.write(found, timeout, jobs)
    named = zip(slugs, checked, modules, strict=True)
    entries = [
        pages.Entry(slug, c.job, c.result, m) for slug, c, m in named if c.result is not None
    ]
    if not entries:
        return Report(root / pages.INDEX, (), checked)
    site = {pages.INDEX: pages.index(entries, [item for item in checked if item.result is None])}
    with status_line() as show:
        for entry in entries:
            show(f"drawing {entry.job}")
            drawn = pictures(entry.result.collection)
            site[pages.address(entry.slug)] = pages.collection(entry, drawn)
        show("mapping the implications")
        results = {entry.slug: entry.result for entry in entries}
        site[pages.MAP] = pages.implications(*separations(results, timeout))
    return Report(root / pages.INDEX, folder.write(site), checked)


def _slug(job: Job) -> str:
    words = [job.path.stem, *(f"{name}_{value}" for name, value in job.constants.items())]
    return (
        re.sub(r"[^a-z0-9_-]+", "-", "-".join(words).lower())[:_LONGEST_SLUG].strip("-") or "page"
    )

"""Dropping the parts of a formula that cannot matter, in any theory."""

from collections.abc import Callable

from collections_lib.logic.formulas import FALSE, TRUE, And, Formula, Junction


def prune(
    part: Formula,
    matters: Formula,
    meet: Callable[[Formula, Formula], bool],
    finish: Callable[[Formula], Formula] = lambda joined: joined,
) -> Formula:
    """Agrees with the part wherever `matters` holds. `meet` says whether two formulas both can."""
    if not meet(matters, part):
        return FALSE
    if not meet(matters, ~part):
        return TRUE
    if not isinstance(part, Junction):
        return part
    items = list(part.items)
    for index in reversed(range(len(items))):
        others = part.join(items[:index] + items[index + 1 :])
        undecided = others if isinstance(part, And) else ~others
        items[index] = prune(items[index], matters & undecided, meet, finish)
    return finish(part.join(items))

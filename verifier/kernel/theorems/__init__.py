"""The table of theorems, a file for each paper: Horn clauses, and schemas with side conditions."""

from collections_lib.properties import Setting
from verifier.kernel.theorems import breadth, closures, lists, metric, subcollections, transfers
from verifier.kernel.theorems.clauses import BOUNDS_MEET, Schema, Theorem
from verifier.kernel.theorems.recoding import RECODED

# By statement, in the order in which they are tried.
CLAUSES: dict[Setting, dict[str, Theorem]] = {
    "discrete": {str(each): each for each in (*breadth.CLAUSES, *closures.CLAUSES, *lists.CLAUSES)},
    "metric": {str(each): each for each in metric.CLAUSES},
}
SCHEMAS: dict[str, Schema] = {
    each.name: each
    for part in (closures, subcollections, lists, transfers)
    for each in (BOUNDS_MEET, RECODED, *part.SCHEMAS)
}

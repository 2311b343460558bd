"""Any other concatenation: from an obligation and its hints to word equations, with lengths and
regexes but no quantifier. The alphabet is finite, so a set is finite if its words are short.
"""

from collections.abc import Sequence
from itertools import combinations

from collections_lib.domains import Domain
from collections_lib.lim.fragments import Fragments
from collections_lib.logic.formulas import Formula, Predicate, all_of, eq, exists, map_atoms, ne
from collections_lib.logic.sentences import Count
from collections_lib.logic.terms import concatenation, fresh, sorted_variables, variables, word_of
from verifier.kernel.budget import Inconclusive
from verifier.kernel.proof import Instance, require
from verifier.kernel.theories.integers.expansion import Expansion
from verifier.kernel.theories.sets.elimination import without_sets

_MAX_COUNT = 12


def expand(sentence: Formula, hints: Sequence[Instance], domain: Domain) -> list[Formula]:
    """Formulas that are satisfiable if the sentence is, whatever the hints are."""
    expansion = Expansion(as_equations(without_sets(sentence)))
    formulas = [expansion.root]
    for hint in hints:
        require(isinstance(hint.quantifier, int), "there are no lemmas about words")
        names = sorted(expansion.constants)
        known = dict(zip(names, sorted_variables(names, expansion.words), strict=True))
        formulas.append(
            expansion.instance(hint.quantifier, Fragments(domain, known).values(hint.terms))
        )
    return formulas


def as_equations(formula: Formula) -> Formula:
    """An equivalent formula, without prefixes and counts."""

    def change(atom: Formula) -> Formula:
        if isinstance(atom, Predicate) and atom.kind == "prefix":
            (start, word), rest = atom.arguments, fresh(["rest"], atom.free)
            new = exists(rest, eq(word, concatenation([start, word_of(rest)])))
        elif isinstance(atom, Count):
            if atom.least > _MAX_COUNT:
                raise Inconclusive(f"only automata count more than {_MAX_COUNT} words")
            names = fresh(["c"] * atom.least, atom.free)
            named = variables(names, atom.points.sort)
            members = (as_equations(atom.points.contains([each])) for each in named)
            new = exists(names, all_of([*members, *(ne(a, b) for a, b in combinations(named, 2))]))
        else:
            return atom
        return new if atom.truth else ~new

    return map_atoms(formula, change)

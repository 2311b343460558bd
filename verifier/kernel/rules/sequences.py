"""Rules about sequences of points and languages.

A *step* is a language and a point that it lacks. A sequence of steps is *elastic* if each language
has the points of all earlier steps; so is then every subsequence.
"""

from typing import Literal

from collections_lib.collection import Collection, Member
from collections_lib.logic.formulas import ge, gt, le, within
from collections_lib.logic.regions import coordinates
from collections_lib.logic.terms import Term, variable, variables
from verifier.kernel.definitions.witnesses import require_scope, unknowns
from verifier.kernel.proof import Fact, Needs, Obligation, Rule, claims, require

INDEX, LATER, LAST = variables("ijt")


class Ladder(Rule, frozen=True):
    """For each t, the `language` and the `point` at i = 0..t are steps, and a point lies in the
    languages at all indices beyond both i and `after`, a term in i.

    So indices that are far enough apart give elastic sequences of any length, and an endless one
    if the steps do not mention t. For `littlestone_dimension` no language has a later point:
    these are thresholds, and bisecting 2^d of them gives a tree of depth d.

    For `mind_change_bound` each language lies properly inside the later ones, and a chain of
    k + 1 forces k changes. Without t it is enough that each of its points lies in all from some
    index on, which `after` gives for a bound on i and the point: then no round removes any.
    """

    property: Literal["finite_elasticity", "littlestone_dimension", "mind_change_bound"]
    point: tuple[Term, ...]
    language: Member
    after: Term = INDEX

    def conclusion(self, collection: Collection) -> Fact:
        return Fact(self.property, False if self.property == "finite_elasticity" else "inf")

    def is_endless(self) -> bool:
        return "t" not in unknowns(self.language).union(*map(unknowns, self.point))

    def needs(self, collection: Collection) -> Needs:
        domain, point, language = collection.domain, self.point, self.language
        require(collection.space is None, "the rule is for discrete collections")
        require(len(point) == domain.arity, "the point has the wrong arity")
        require_scope("i" if self.property == "finite_elasticity" else "it", language, *point)
        require_scope("i", self.after)
        has_words = language.words() or any(each.words() for each in (self.after, *point))
        require(not has_words, "an index is an integer")
        later = language.substitute({"i": LATER}).region
        apart = ge(INDEX, 0) & gt(LATER, INDEX) & gt(LATER, self.after) & le(LATER, LAST)
        step = {
            "the language exists": language.admissible,
            "it lacks its point": ~language.region.contains(point),
        }
        yield from claims(ge(INDEX, 0) & le(INDEX, LAST), step)
        yield from claims(apart, {"later languages have the point": later.contains(point)})
        if self.property == "littlestone_dimension":
            has_later = language.region.contains([x.substitute({"i": LATER}) for x in point])
            yield Obligation("earlier languages lack the point", apart & has_later)
        elif self.property == "mind_change_bound":
            x, r = variables(coordinates(domain.arity), domain.sort), variable("r")
            lost = apart & (language.region - later).contains(x)
            if self.is_endless():
                lost &= within([INDEX, *x], r) & gt(LATER, self.after.substitute({"i": r}))
            yield Obligation("later languages keep the points", lost)

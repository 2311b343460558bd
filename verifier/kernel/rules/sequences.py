"""Rules about sequences of points and languages.

A *step* is a language and a point that it lacks. A sequence of steps is *elastic* if each language
has the points of all earlier steps; so is then every subsequence.
"""

from typing import Literal

from collections_lib.collection import Collection, Family, Member
from collections_lib.logic.formulas import Formula, all_of, any_of, eq, ge, gt, le, within
from collections_lib.logic.regions import coordinates
from collections_lib.logic.terms import Term, constant, length, variable, variables
from verifier.kernel.definitions.witnesses import SIZE, Radius, of_size, require_scope, unknowns
from verifier.kernel.proof import Fact, Needs, Obligation, Rule, claims, require

INDEX, LATER, LAST = variables("ijt")
Unbounded = Literal["finite_elasticity", "littlestone_dimension", "mind_change_bound"]


class Ladder(Rule, frozen=True):
    """For each t, the `language` and the `point` at i = 0..t are steps, and a point lies in the
    languages at all indices beyond both i and `after`, a term in i.

    So indices that are far enough apart give elastic sequences of any length, and an endless one
    if the steps do not mention t. For `littlestone_dimension` no language has a later point:
    these are thresholds, and bisecting 2^d of them gives a tree of depth d.

    For `mind_change_bound` each language lies properly inside the later ones, and a chain of
    k + 1 forces k changes. Without t it is enough that each of its points lies in all from some
    index on, which `after` gives for a bound on i and the point: then no round removes any.

    Finitely many steps can also be taken `backwards`, from the largest index to the least.
    """

    property: Unbounded
    point: tuple[Term, ...]
    language: Member
    after: Term = INDEX
    backwards: bool = False

    def conclusion(self, collection: Collection) -> Fact:
        return Fact(self.property, False if self.property == "finite_elasticity" else "inf")

    def is_endless(self) -> bool:
        used = unknowns(self.language).union(*map(unknowns, self.point))
        return "t" not in used and not self.backwards

    def needs(self, collection: Collection) -> Needs:
        domain, point, language = collection.domain, self.point, self.language
        require(collection.space is None, "the rule is for discrete collections")
        require(len(point) == domain.arity, "the point has the wrong arity")
        require(self.property != "finite_elasticity" or self.is_endless(), "the sequence ends")
        require_scope("it", language, *point)
        require_scope("i", self.after)
        has_words = language.words() or any(each.words() for each in (self.after, *point))
        require(not has_words, "an index is an integer")
        step = {
            "the language exists": language.admissible,
            "it lacks its point": ~language.region.contains(point),
        }
        yield from claims(ge(INDEX, 0) & le(INDEX, LAST), step)
        apart = ge(INDEX, 0) & gt(LATER, INDEX) & gt(LATER, self.after) & le(LATER, LAST)
        (first, earlier), (second, later) = (
            ([x.substitute({"i": k}) for x in point], language.substitute({"i": k}).region)
            for k in ((LATER, INDEX) if self.backwards else (INDEX, LATER))
        )
        yield from claims(apart, {"later languages have the point": later.contains(first)})
        if self.property == "littlestone_dimension":
            yield Obligation("earlier languages lack the point", apart & earlier.contains(second))
        elif self.property == "mind_change_bound":
            x, r = variables(coordinates(domain.arity), domain.sort), variable("r")
            lost = apart & (earlier - later).contains(x)
            if self.is_endless():
                lost &= within([INDEX, *x], r) & gt(LATER, self.after.substitute({"i": r}))
            yield Obligation("later languages keep the points", lost)


class NoLadder(Rule, frozen=True):
    """No family has two elastic steps between which each of its `terms` stays or goes far out.

    An endless elastic sequence has a subsequence in one family, which has parameters. In a
    further one each term is constant or tends to +∞ or -∞ (a word: in length), and the sets agree
    within the radius's offset. Take a step at which the terms that move are beyond that offset,
    and a later one at which they are beyond the radius of the first one's size.

    The terms are in the point's coordinates and in the parameters, whose names start with `p_`.
    """

    terms: dict[str, tuple[Term, ...]]
    radius: Radius

    def conclusion(self, collection: Collection) -> Fact:
        return Fact("finite_elasticity", True)

    def needs(self, collection: Collection) -> Needs:
        require(collection.space is None, "the rule is for discrete collections")
        for family in (each for each in collection.families if each.parameters):
            yield Obligation(f"{family.name} has no such steps", self._steps(family, collection))

    def _steps(self, family: Family, collection: Collection) -> Formula:
        domain, terms = collection.domain, self.terms.get(family.name, ())
        one, other = family.generic("p_"), family.generic("q_")
        names = coordinates(domain.arity)
        x, y = (variables([stem + name for name in names], domain.sort) for stem in ("", "next_"))
        require_scope([*one.variables, *names], *terms)
        onwards = dict(zip([*one.variables, *names], [*other.terms, *y], strict=True))
        sets = zip(one.set_arguments(), other.set_arguments(), strict=True)
        near = constant(self.radius.offset)
        return all_of(
            [
                one.admissible & other.admissible & of_size(one) & within(x, SIZE),
                (other.region - one.region).contains(x)
                & (domain.region - other.region).contains(y),
                *((a & a.ball(near)).equals(b & b.ball(near)) for a, b in sets),
                *(self._stays_or_leaves(term, term.substitute(onwards)) for term in terms),
            ]
        )

    def _stays_or_leaves(self, first: Term, second: Term) -> Formula:
        near, far = self.radius.offset, SIZE * self.radius.slope + self.radius.offset
        is_word = first.sort == "word"
        ways = (
            [(length(first), length(second))] if is_word else [(first, second), (-first, -second)]
        )
        return eq(first, second) | any_of(gt(a, near) & gt(b, far) for a, b in ways)

"""Reading `witness` statements. A mistake is reported at its place in the file."""

from collections.abc import Callable, Container, Sequence
from functools import lru_cache

from msgspec import Struct

from collections_lib.collection import Collection, Family, Member, SideCondition, with_arguments
from collections_lib.errors import InputError, suggestion
from collections_lib.lim.arithmetic import read_point
from collections_lib.lim.expressions import Binding, read_binders, read_set
from collections_lib.lim.functions import with_lets
from collections_lib.lim.members import read_member
from collections_lib.lim.reader import opening_scope
from collections_lib.lim.scope import Scope
from collections_lib.lim.syntax import Source
from collections_lib.lim.trees import Node, text_of, unbracketed
from collections_lib.logic.formulas import TRUE, Formula, ge
from collections_lib.logic.regions import Region, replace_sets
from collections_lib.logic.terms import ZERO, Term, fresh, renaming, variable, variables
from verifier.kernel.definitions.closures import containing, increasing
from verifier.kernel.definitions.witnesses import SIZE, unknowns
from verifier.kernel.rules.ranks import REACH, Part
from verifier.witnesses.kinds import KINDS, refusal


class ForFamily(Struct, frozen=True):
    """A set of `points` for each member of a family, in the family's parameters."""

    points: Region

    def at(self, member: Member) -> Region:
        return _for_member(self.points, member)


class TellTale(ForFamily, frozen=True):
    weak: bool


class InfiniteSubset(ForFamily, frozen=True):
    pass


class Core(ForFamily, frozen=True):
    sample: ForFamily


class InClosure(Struct, frozen=True):
    """A member's `points` lie in a sample's closure. `where` names and bounds its coordinates."""

    points: Region
    where: Region

    def at(self, member: Member, sample: Sequence[Term]) -> Region:
        return _for_member(self.points, member, **dict(zip(self.where.names, sample, strict=False)))

    def covers(self, member: Member, sample: Sequence[Term]) -> Formula:
        return _for_member(self.where, member).contains(sample)


class Decoys(Struct, frozen=True):
    """`decoy` and `where` are in the integers and words `names`."""

    weak: bool
    target: Member
    decoy: Member
    names: tuple[str, ...]
    where: Formula


class FiniteLanguage(Struct, frozen=True):
    language: Member


class NoCore(Struct, frozen=True):
    language: Member


class DeadSample(Struct, frozen=True):
    """A sample with a finite closure. `points` is in t if the samples are `growing`."""

    points: Region
    growing: bool = False


Content = ForFamily | InClosure | Decoys | FiniteLanguage | NoCore | DeadSample | Part


class Stated(Struct, frozen=True):
    """`families` are those that it is stated for, or whose members it names."""

    kind: str
    content: Content
    families: tuple[Family, ...]
    side_conditions: tuple[SideCondition, ...]


def _for_member(points: Region, member: Member, /, **others: Term) -> Region:
    return with_arguments(points, member.named | others)


class _Statement:
    def __init__(self, collection: Collection, scope: Scope, node: Node) -> None:
        self.collection, self.node = collection, node
        name, self.subject, self.body, self.binders = node.children
        self.scope, source = scope.trial(), scope.source
        self.kind, self.families = text_of(name), list[Family]()
        if self.kind not in KINDS:
            hint = suggestion(self.kind, KINDS) or f"; the kinds are {', '.join(KINDS)}"
            raise source.error(name, f"unknown kind of witness '{self.kind}'{hint}")
        if (why := refusal(self.kind, collection.features)) is not None:
            raise source.error(name, why)

    def misshapen(self, node: Node, problem: str) -> InputError:
        return self.scope.error(
            node, f"{problem}; write: {KINDS[self.kind].over(self.collection.domain)}"
        )

    def has(self, *, subject: bool | None, binders: bool) -> None:
        """A subject of None may be there or not."""
        parts = (("name before '='", subject, self.subject), ("'for' part", binders, self.binders))
        for what, wanted, found in parts:
            if wanted is not None and wanted != (found is not None):
                problem = f"this witness {'needs a' if wanted else 'takes no'} {what}"
                raise self.misshapen(found or self.node, problem)

    def named_family(self, node: Node) -> Family:
        name = node.children[0] if node.data == "call" else node
        if name.data != "name":
            raise self.misshapen(node, "expected the name of a language")
        try:
            family = self.collection.family(text_of(name))
        except InputError as error:
            raise self.scope.error(name, error.message) from None
        self.families.append(family)
        return family

    def family(self) -> tuple[Member, Scope]:
        """The subject's generic member, and the scope in which its parameters are known."""
        family = self.named_family(self.subject)
        names = [parameter.name for parameter in family.signature]
        written = [
            self.scope.source.excerpt(each)
            for each in self.subject.children[1:]
            if each is not None
        ]
        if self.subject.data == "call" and written != names:
            whole = f"{family.name}({', '.join(names)})"
            raise self.scope.error(self.subject, f"this is about the whole family: write {whole}")
        member = family.generic()
        values = {each.name: each.value for each in family.signature}
        return member, self.scope.define(member.named).define(values)

    def member(self, node: Node, scope: Scope, given: Formula = TRUE) -> Member:
        family = self.named_family(node)
        with scope.assuming(given):
            return read_member(node, family, scope)

    def points(self, node: Node, scope: Scope, given: Formula = TRUE) -> Region:
        with scope.assuming(given):
            return read_set(node, scope, scope.domain.region.point)

    def bound(self, scope: Scope) -> Binding:
        binding = read_binders(self.binders, scope)
        if not binding.names and self.kind != "ranked":
            raise self.misshapen(self.binders, "this witness needs a 'for' part")
        parameters = (each.name for family in self.families[:1] for each in family.signature)
        for name in sorted(scope.taken.union(parameters if self.kind == "ranked" else ())):
            if binding.scope.names.get(name) != scope.names.get(name):
                raise scope.error(self.binders, f"'{name}' is a parameter; choose another name")
        return binding


def _for_family(statement: _Statement) -> Content:
    statement.has(subject=True, binders=False)
    member, scope = statement.family()
    if statement.kind != "core":
        points = statement.points(statement.body, scope, member.admissible)
        if statement.kind == "infinite_subset":
            return InfiniteSubset(statement.collection.domain.cut(points))
        return TellTale(points, weak=statement.kind == "weak_tell_tale")
    pair = unbracketed(statement.body)
    if pair.data != "tuple" or len(pair.children) != 2:
        raise statement.misshapen(statement.body, "expected a sample and a core")
    sample, core = (statement.points(each, scope, member.admissible) for each in pair.children)
    return Core(core, ForFamily(sample))


def _decoy(statement: _Statement) -> Content:
    statement.has(subject=True, binders=True)
    target, binding = (
        statement.member(statement.subject, statement.scope),
        statement.bound(statement.scope),
    )
    decoy = statement.member(statement.body, binding.scope, binding.guard)
    weak = statement.kind == "weak_decoy"
    return Decoys(weak, target, decoy, tuple(binding.names), binding.guard)


def _language(statement: _Statement) -> Content:
    statement.has(subject=False, binders=False)
    member = statement.member(statement.body, statement.scope)
    return NoCore(member) if statement.kind == "no_core" else FiniteLanguage(member)


def _sample(statement: _Statement) -> Content:
    statement.has(subject=False, binders=False)
    return DeadSample(statement.points(statement.body, statement.scope))


def _growing_samples(statement: _Statement) -> Content:
    statement.has(subject=False, binders=True)
    binding = statement.bound(statement.scope)
    name, *others = binding.names
    if others or binding.guard != ge(variable(name), 0):
        raise statement.misshapen(statement.binders, "one variable must range over N")
    points = statement.points(statement.body, binding.scope, binding.guard)
    return DeadSample(points.substitute({name: variable("t")}), growing=True)


def _closure(statement: _Statement) -> Content:
    statement.has(subject=None, binders=True)
    scope, given = statement.scope, TRUE
    if statement.subject is None:
        statement.families += statement.collection.families
    else:
        member, scope = statement.family()
        given = member.admissible
    binding = statement.bound(scope)
    bound, sort = [binding.scope.names[name] for name in binding.names], scope.domain.sort
    if len(bound) % scope.domain.arity or any(each.sort != sort for each in bound):
        raise statement.misshapen(statement.binders, f"name whole points of {scope.domain}")
    names, arity = variables(binding.names, sort), scope.domain.arity
    sample = [names[start : start + arity] for start in range(0, len(names), arity)]
    given &= binding.guard & increasing(sample) & containing(sample)(scope.domain.region)
    points = statement.points(statement.body, binding.scope, given)
    return InClosure(points, Region(tuple(binding.names), binding.guard, sort))


def _ranked(statement: _Statement) -> Content:
    statement.has(subject=True, binders=statement.binders is not None)
    member, scope = statement.family()
    body = unbracketed(statement.body)
    if body.data != "tuple" or len(body.children) > 3:
        raise statement.misshapen(statement.body, "expected a sample, a core and perhaps a rank")
    with scope.assuming(member.admissible):
        binding = statement.bound(scope)
    scope, given = binding.scope, member.admissible & binding.guard
    sample, core = (statement.points(each, scope, given) for each in body.children[:2])
    with scope.assuming(given):
        rank = read_point(body.children[2], scope) if body.children[2:] else (ZERO,)
    # The rule has names of its own for the parameters, and for two further numbers.
    own = member.family.generic("p_")
    integers = fresh(binding.names, unknowns(own) | SIZE.free | REACH.free)
    numbers = {name: each for name, each in own.named.items() if isinstance(each, Term)}
    numbers |= renaming(binding.names, integers)
    sets = {name: each for name, each in own.named.items() if isinstance(each, Region)}
    return Part(
        member.family.name,
        with_arguments(core, {**numbers, **sets}),
        with_arguments(sample, {**numbers, **sets}),
        tuple(each.substitute(numbers) for each in rank),
        tuple(integers),
        replace_sets(binding.guard.substitute(numbers), sets),
    )


_READERS: dict[str, Callable[[_Statement], Content]] = {
    **dict.fromkeys(("tell_tale", "weak_tell_tale", "infinite_subset", "core"), _for_family),
    **dict.fromkeys(("decoy", "weak_decoy"), _decoy),
    **dict.fromkeys(("finite_language", "no_core"), _language),
    "sample": _sample,
    "growing_samples": _growing_samples,
    "closure": _closure,
    "ranked": _ranked,
}


@lru_cache(maxsize=16)
def stated(collection: Collection) -> tuple[Stated, ...]:
    """One for each of the collection's conjectures. Raises `InputError` for one that is amiss."""
    if not collection.conjectures:
        return ()
    source = Source(collection.text, collection.file)
    statements = source.tree("file").children
    scope = with_lets(statements, opening_scope(source, statements), read_set)
    nodes = [node for node in statements if node.data == "witness"]
    found = []
    for statement in (_Statement(collection, scope, node) for node in nodes):
        try:
            content = _READERS[statement.kind](statement)
        except OverflowError as error:
            raise source.error(statement.body, f"written out, {error}") from None
        families, conditions = tuple(statement.families), tuple(statement.scope.conditions)
        found.append(Stated(statement.kind, content, families, conditions))
    return tuple(found)


def ranked_parts(root: Collection, families: Container[Family]) -> tuple[Part, ...]:
    """The pieces that the file states for these families."""
    own = (each.content for each in stated(root) if each.families and each.families[0] in families)
    return tuple(each for each in own if isinstance(each, Part))

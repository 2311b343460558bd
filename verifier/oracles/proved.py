"""Reading one language's tell-tale off the checker's proof for the whole collection."""

from collections_lib.collection import Collection, Member
from collections_lib.logic.terms import Term, constant, length
from verifier.kernel.definitions.reduction import chosen_points
from verifier.kernel.definitions.translation import Choices
from verifier.kernel.definitions.witnesses import Sample
from verifier.kernel.proof import WHOLE
from verifier.kernel.rules.deduction import ByDefinition
from verifier.languages.language import Language
from verifier.verdict import Verdict


def tell_tale_in(verdict: Verdict, collection: Collection, member: Member) -> Language | None:
    """None if the verdict does not rest on explicit tell-tales."""
    rules = [
        each.rule
        for each in verdict.chain()
        if each.property in (verdict.property, "angluin") and each.view == WHOLE
        if isinstance(each.rule, ByDefinition) and each.value and not each.rule.witness.singles
    ]
    # With set arguments, a radius depends on these too.
    if verdict.value is not True or not rules or member.family.has_sets:
        return None
    arguments = [each for each in member.arguments if isinstance(each, Term)]
    sizes = (length(each) if each.sort == "word" else each for each in arguments)
    size = constant(max((abs(each.const) for each in sizes), default=0))
    choices, found = Choices(rules[-1].witness), Language.of_points((), collection.domain)
    for scene in (case.scene for case in rules[-1].reduction(collection).cases()):
        for waiting in scene.waiting if scene.families[:1] == (member.family.name,) else ():
            if (chosen := choices.find(Sample, waiting.name, scene.families)) is not None:
                values = dict(zip(waiting.before.integers, arguments, strict=True))
                points = chosen_points(waiting, chosen).substitute({**values, waiting.size: size})
                found |= Language(points, collection.domain)
    return found

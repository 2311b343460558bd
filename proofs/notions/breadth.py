"""Generation, identification, and the Breadth paper's notions that are judged at one round."""

from collections_lib.lim.printing import format_point
from proofs.game import Moment
from proofs.notions.notion import Notion
from proofs.trace import Kind
from verifier.languages import Language

SETS: tuple[Kind, ...] = ("language", "predicate")


def visible(moment: Moment, target: Language) -> Language:
    """Of a predicate, only the window is known."""
    return target if moment.move.window is None else target & moment.move.window


def produced(moment: Moment) -> Language:
    """The points from which the generator's one new point may come."""
    return moment.offered - moment.sample


def generation(moment: Moment, target: Language) -> bool:
    new = produced(moment)
    return new <= target if new else target <= moment.sample


def identification(moment: Moment, target: Language) -> bool:
    guess, before = moment.move.guess, moment.previous
    if guess is None:
        return False
    language = moment.context.language
    if before and (
        not before.move.guess or language(before.move.guess).name != language(guess).name
    ):
        return False
    return language(guess) == target


def exact_breadth(moment: Moment, target: Language) -> bool:
    return moment.support <= target and visible(moment, target) <= moment.support | moment.sample


def approximate_breadth(moment: Moment, target: Language) -> bool:
    return moment.support <= target and (target - moment.support).is_finite()


def unreached(moment: Moment, target: Language) -> Language:
    """Points that are neither seen, nor in the support, nor the first of an earlier output."""
    missed = target - (moment.support | moment.sample)
    return missed - moment.earlier_firsts if missed.is_finite() and missed else missed


def exhaustive(moment: Moment, target: Language) -> bool:
    return (moment.support - target).is_finite() and not unreached(moment, target)


def strictly_exhaustive(moment: Moment, target: Language) -> bool:
    return moment.support <= target and not unreached(moment, target)


def unambiguous(moment: Moment, target: Language) -> bool:
    errors = moment.support ^ target
    return errors.is_finite() and moment.context.variants.rival(target, errors) is None


def infinite_coverage(moment: Moment, target: Language) -> bool:
    return moment.support <= target and not moment.support.is_finite()


def fresh_infinite_coverage(moment: Moment, target: Language) -> bool:
    return infinite_coverage(moment, target) and not moment.support & moment.sample


def finite_coverage(moment: Moment, target: Language) -> bool:
    support = moment.support
    return support.is_finite() and bool(support) and support <= target - moment.sample


def some(verb: str, points: Language) -> str | None:
    """Such as `misses 3`, or None if there are no points."""
    if not points:
        return None
    size = points.size()
    if size == 1:
        return f"{verb} {format_point(next(iter(points)))}"
    return f"{verb} {'infinitely many' if size == 'inf' else size} points, {points.preview(4)}"


def hallucination(moment: Moment, target: Language) -> str | None:
    return some("hallucinates", moment.support - target)


def _why_not_generation(moment: Moment, target: Language) -> str:
    return some("hallucinates", produced(moment) - target) or "has no unseen point"


def _why_not_identification(moment: Moment, target: Language) -> str:
    guess = moment.move.guess
    if guess is None:
        return "gives a list of guesses" if moment.move.guesses else "guesses nothing"
    right = moment.context.language(guess) == target
    return "has just changed its guess" if right else f"guesses {guess}"


def _why_not_breadth(moment: Moment, target: Language) -> str | None:
    missed = visible(moment, target) - moment.support - moment.sample
    return hallucination(moment, target) or some("misses", missed)


def _why_not_exhaustive(moment: Moment, target: Language) -> str | None:
    return some("never reaches", unreached(moment, target)) or hallucination(moment, target)


def _why_not_unambiguous(moment: Moment, target: Language) -> str | None:
    errors = moment.support ^ target
    if not errors.is_finite():
        return some("errs on", errors)
    return f"is at least as close to {moment.context.variants.rival(target, errors)}"


def _why_not_coverage(moment: Moment, target: Language) -> str | None:
    finite = moment.support.is_finite()
    return hallucination(moment, target) or f"has {'a ' if finite else 'an in'}finite support"


def _why_not_fresh(moment: Moment, target: Language) -> str | None:
    return some("repeats", moment.support & moment.sample) or _why_not_coverage(moment, target)


IDENTIFICATION = Notion(
    "identification",
    identification,
    "the guess names the target, as it did a round ago (Definition 1)",
    "uniqueness",
    (*SETS, "point"),
    needs_guess=True,
    explain=_why_not_identification,
)
NOTIONS = (
    Notion(
        "generation",
        generation,
        "it has unseen points, all in the target (Definition 3)",
        "neither",
        (*SETS, "point"),
        explain=_why_not_generation,
    ),
    IDENTIFICATION,
    Notion(
        "exact_breadth",
        exact_breadth,
        "the support and the sample make up the target (Definition 4)",
        "uniqueness",
        SETS,
        explain=_why_not_breadth,
    ),
    Notion(
        "unambiguous",
        unambiguous,
        "the support is closer to the target than to any other language (Definition 7)",
        "uniqueness",
        explain=_why_not_unambiguous,
    ),
    Notion(
        "approximate_breadth",
        approximate_breadth,
        "no hallucination, and finitely many points missed (Definition 5)",
        "finite_non_uniqueness",
        explain=_why_not_breadth,
    ),
    Notion(
        "exhaustive",
        exhaustive,
        "every point is reached, with finitely many hallucinations (Definition 6)",
        "finite_non_uniqueness",
        explain=_why_not_exhaustive,
    ),
    Notion(
        "strictly_exhaustive",
        strictly_exhaustive,
        "every point is reached, with no hallucination (Definition 18)",
        "finite_non_uniqueness",
        explain=_why_not_exhaustive,
    ),
    Notion(
        "infinite_coverage",
        infinite_coverage,
        "an infinite support inside the target (Definition 8, as in footnote 16)",
        "neither",
        explain=_why_not_coverage,
    ),
    Notion(
        "fresh_infinite_coverage",
        fresh_infinite_coverage,
        "an infinite support of unseen points of the target (Definition 8, as printed)",
        "neither",
        explain=_why_not_fresh,
    ),
    Notion(
        "finite_coverage",
        finite_coverage,
        "a finite, non-empty support of unseen points of the target (Section 1.4)",
        "neither",
        ("language", "point"),
        explain=_why_not_fresh,
    ),
)

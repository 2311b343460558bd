"""A user's choice of generator, notion or enumeration: a name, `file.py:name`, or the thing."""

import inspect
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from copy import copy
from functools import partial
from importlib.util import module_from_spec, spec_from_file_location
from itertools import islice, tee
from operator import attrgetter
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from collections_lib.collection import Collection
from collections_lib.domains import Point, from_coordinates
from collections_lib.errors import InputError, suggestion
from collections_lib.lim.ambiguities import refuse_ambiguities
from collections_lib.lim.fragments import Fragments
from collections_lib.lim.printing import format_region
from collections_lib.membership import Membership
from proofs.capture import printing_to
from proofs.context import Context
from proofs.enumerations import enumerations
from proofs.enumerations.orders import Enumeration, given
from proofs.game import Game, Moment, Player, Step
from proofs.generators import generators
from proofs.guard import JUDGING_SECONDS, Overdue, deadline, users
from proofs.labels import label_of
from proofs.notions import is_built_in_name, is_custom, notion_named
from proofs.notions.notion import Notion
from proofs.tables import named
from proofs.trace import MAX_CONTAMINATION, Rules
from verifier.languages.language import Language, native

GeneratorChoice = str | Player | Callable[..., Any]
NotionChoice = str | Notion | Callable[..., bool]
EnumerationChoice = str | Enumeration | Iterable[Point] | Callable[..., Iterable[Point]]
PointsChoice = int | str | Iterable[Point]


def is_code(choice: object) -> bool:
    return isinstance(choice, str) and re.search(r"\.py(:\w*)?$", choice) is not None


def _from_file(choice: str) -> Any:
    file, _, name = choice.rpartition(":") if not choice.endswith(".py") else (choice, "", "")
    path = Path(file)
    if not name:
        raise InputError(f"{choice}: expected {file}:NAME, with the name of what the file defines")
    if not path.is_file():
        raise InputError(f"{file}: no such file")
    spec = spec_from_file_location(f"_telltale_user_{path.stem}", path)
    assert spec is not None and spec.loader is not None
    module = sys.modules[spec.name] = module_from_spec(spec)
    if (folder := str(path.resolve().parent)) not in sys.path:
        sys.path.append(folder)
    try:
        with deadline(JUDGING_SECONDS), printing_to(sys.stderr):
            users(f"loading {file}", spec.loader.exec_module, module)
    except Overdue:
        raise InputError(f"{file}: still loading after {JUDGING_SECONDS:g} s") from None
    if not hasattr(module, name):
        raise InputError(f"{file} does not define '{name}'{suggestion(name, vars(module))}")
    return getattr(module, name)


def _resolved(choice: Any) -> tuple[str, Any]:
    if is_code(choice):
        return label_of(choice), _from_file(choice)
    name = choice if isinstance(choice, str) else getattr(choice, "__name__", "given")
    return name, choice


def membership_for(choice: object) -> Membership | None:
    """The collection, if it is one that `from_membership` gave, or `file.py:name` for one."""
    name, made = _resolved(choice)
    if is_code(choice) and not isinstance(made, Membership):
        raise InputError(f"{name}: expected a collection that from_membership has made")
    return made if isinstance(made, Membership) else None


def refuse_membership(choice: object) -> None:
    if isinstance(choice, Membership) or is_code(choice):
        raise InputError("of the games, only play with one target takes a membership function")


def player_for(choice: GeneratorChoice, collection: Collection) -> Player:
    if isinstance(choice, Player):
        return choice
    if isinstance(choice, str) and not is_code(choice):
        return Player(
            choice, named("generator", choice, generators(collection.setting)).start, True
        )
    name, made = _resolved(choice)
    if not callable(made) or (inspect.isclass(made) and not hasattr(made, "step")):
        raise InputError(f"{name}: expected a function of the points seen, or a class with `step`")
    return Player(name, partial(_of_class if inspect.isclass(made) else _of_function, made))


def _parameters(function: Callable[..., Any]) -> Mapping[str, inspect.Parameter]:
    try:
        return inspect.signature(function).parameters
    except ValueError:  # such as `max`
        return {}


def _is_required(parameter: inspect.Parameter) -> bool:
    return parameter.default is parameter.empty and parameter.kind != parameter.VAR_POSITIONAL


def _given(context: Context, function: Callable[..., Any], others: int) -> Callable[..., Any]:
    """The function of its other arguments. The context goes by its name, or else comes last."""
    parameters = _parameters(function)
    places = [name for name, p in parameters.items() if p.kind <= p.VAR_POSITIONAL]
    if "context" in places[: others + 1]:
        place = places.index("context")
        return lambda *rest: function(*rest[:place], context, *rest[place:])
    if "context" in parameters:
        return partial(function, context=context)
    spare = [parameters[name] for name in places[others:]]
    if spare and (not others or _is_required(spare[0])):
        return lambda *rest: function(*rest, context)
    return function


def _of_class(kind: type, context: Context) -> Step:
    step: Step = _given(context, kind, 0)().step
    return step


def _of_function(function: Callable[..., Any], context: Context) -> Step:
    generate = _given(context, function, 1)
    seen: list[Point] = []

    def step(point: Point) -> Any:
        seen.append(point)
        return generate(seen.copy())

    return step


def notion_for(choice: NotionChoice, collection: Collection) -> Notion:
    if isinstance(choice, str) and not is_code(choice):
        return notion_named(choice, collection.setting)
    name, made = _resolved(choice)
    if not isinstance(made, Notion) and not callable(made):
        raise InputError(f"{name}: expected a Notion, or a function of a moment and the target")
    notion = made if isinstance(made, Notion) else Notion(name.rpartition(":")[2], made)
    # A built-in's name would make the trace, and the constructions, take it for that notion.
    if is_custom(notion, collection.setting) and is_built_in_name(notion.name, collection.setting):
        return replace(notion, name=f"own_{notion.name}")
    return notion


def game_for(choice: NotionChoice, rules: Rules) -> tuple[NotionChoice, Rules]:
    """A property about another game stands for a notion under that game's rules."""
    if not isinstance(choice, str):
        return choice, rules
    if leveled := re.fullmatch(r"generatable_with_(noise|omissions)\(([0-9]{1,9})\)", choice):
        return "generation", replace(rules, **{leveled[1]: int(leveled[2])})
    match choice:
        case "generatable_with_finite_noise":
            return "generation", replace(rules, noise="finite")
        case "generatable_with_feedback" if rules.feedback == "membership":
            return "infinite_coverage", rules
        case "generatable_with_feedback":
            return "generation", replace(rules, feedback="mistakes")
        case "non_uniform_with_noise":
            return "non_uniform_generation", replace(rules, noise=rules.noise or 1)
        case "sample_free":
            return "sample_free_generation", rules
    return choice, rules


def enumeration_for(choice: EnumerationChoice, collection: Collection) -> Enumeration:
    if isinstance(choice, Enumeration):
        return choice
    if isinstance(choice, str) and not is_code(choice):
        if re.fullmatch(r"[^\W\d]\w*", choice):
            return named("enumeration", choice, enumerations(collection.setting))
        listed = _listed(choice, collection)
        if collection.domain.base != "strings":
            refuse_ambiguities(*Fragments.of(collection).open(f"({choice})"))
        return Enumeration(choice, "", partial(given, listed))
    name, made = _resolved(choice)
    name = f"own_{name}" if name in enumerations(collection.setting) else name
    if once := isinstance(made, Iterator):
        (made,) = tee(made, 1)  # a hunt starts it again for each run

    parameters = list(_parameters(made).values())[1:] if callable(made) else []
    named_ones = [each.name for each in parameters if each.name in ("outputs", "moments")]
    by_place = not named_ones and bool(parameters) and _is_place(parameters[0])

    def start(game: Game, target: Language) -> Iterator[Point]:
        source: Iterable[Point] = made
        if callable(made):
            views = {
                "outputs": _Rounds(game, attrgetter("output")),
                "moments": _Rounds(game, lambda moment: moment),
            }
            asked = {each: views[each] for each in named_ones}
            source = made(_to_show(game, target), *[views["outputs"]] * by_place, **asked)
        return iter(copy(source) if once else source)

    def points(game: Game, target: Language) -> Iterator[Point]:
        what, end = f"the enumeration {name}", object()
        source = users(what, start, game, target)
        return given(iter(lambda: users(what, next, source, end), end), game, target)

    return Enumeration(name, "", points, adaptive=by_place or bool(named_ones))


def _is_place(parameter: inspect.Parameter) -> bool:
    return _is_required(parameter) and parameter.kind <= parameter.POSITIONAL_OR_KEYWORD


class _Rounds(Sequence[Any]):
    """Something of each round so far. It grows as the game goes on."""

    def __init__(self, game: Game, part: Callable[[Moment], object]) -> None:
        self._game, self._part = game, part

    def __len__(self) -> int:
        return self._game.round

    def __getitem__(self, index: int | slice) -> Any:
        found = self._game.moments[index]
        return list(map(self._part, found)) if isinstance(found, list) else self._part(found)


def _to_show(game: Game, target: Language) -> Language:
    """The target, with the noise and without the omissions that the rules name."""
    noise = game.rules.noise
    shown = target | set(noise) if isinstance(noise, tuple) else target
    return shown - game.referee.omitted.keys() if game.referee.omitted else shown


def points_for(what: str, choice: PointsChoice, collection: Collection) -> int | tuple[Point, ...]:
    """A number of points, or some points: from Python any iterable, and as text `{3, 5}`."""
    if isinstance(choice, str):
        if re.fullmatch(r"\s*[0-9]{1,9}\s*", choice):
            return int(choice)
        if braced := re.fullmatch(r"\s*\{(.*)\}\s*", choice):
            choice = _listed(braced[1], collection) if braced[1].strip() else []
    if type(number := native(choice)) is int:
        return number
    if isinstance(choice, str) or not isinstance(choice, Iterable):
        expected = "a number of points, or points such as {3, 5}" + ", or replay" * (
            what == "noise"
        )
        raise InputError(f"{what}: expected {expected}, not {choice!r:.60}")
    points = list(islice(choice, MAX_CONTAMINATION + 1))
    return tuple(Language.of_points(points, collection.domain)) or 0


def candidate_for(choice: str | Language, collection: Collection) -> str:
    """A set's text. The set may be given as a language of the collection."""
    if isinstance(choice, Language):
        return choice.to_lim()
    if not isinstance(choice, str):
        raise InputError(f"the candidate is a set such as '{{3..}}', not {choice!r:.60}")
    if choice.partition("(")[0].strip() in (family.name for family in collection.families):
        return Context(collection).oracles.language(choice).to_lim()
    refuse_ambiguities(*Fragments.of(collection).open(choice))
    return format_region(Fragments.of(collection).region(choice), collection.domain)


def promised(name: str, collection: Collection) -> Enumeration | None:
    """The enumeration that a trace's name stands for, unless that is a user's code."""
    if re.match(r'\s*[-−\d("]', name) and not is_code(name):
        return Enumeration(name, "", partial(given, _listed(name, collection)))
    return enumerations(collection.setting).get(name)


def _listed(text: str, collection: Collection) -> list[Point]:
    """Such as `3, 1, 4`, or `(0, 1), (2, 2)`, or `"ab", ""`."""
    if collection.domain.base == "strings":
        if not re.fullmatch(r'\s*"[^"]*"(\s*,\s*"[^"]*")*\s*', text):
            raise InputError(f'{text}: expected words in quotes, such as "ab", "a"')
        return list(re.findall(r'"([^"]*)"', text))
    fragments = Fragments.of(collection)
    parts = re.split(r",(?![^()]*\))", text)
    return [from_coordinates([x.const for x in fragments.point(part)]) for part in parts]

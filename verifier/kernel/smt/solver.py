"""The only place that calls Z3."""

import re
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from itertools import count
from math import inf
from types import MappingProxyType
from typing import Self

import z3

from collections_lib.logic.evaluation import holds
from collections_lib.logic.formulas import (
    Formula,
    all_of,
    conjuncts,
    is_plainly_linear,
)
from verifier.kernel.budget import Inconclusive, effort_left, spend, time_left, time_limit
from verifier.kernel.smt.residues import ResidueScript
from verifier.kernel.smt.smtlib import Script, standalone, symbol
from verifier.kernel.smt.strings import WordScript

__all__ = ["Inconclusive", "Model", "Solver", "restart", "solve", "time_left", "time_limit"]

_UNLIMITED = 2**32 - 1
_QUERY_COST = 3_000
_Z3_UNITS = 5  # of Z3's resource units take as long as one of the budget's
_FIRST_EFFORT = 30_000
_WIDTHS = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32)  # of the ties that each round adds
_MAX_REFUTED = 1 << 14
_CLASS_EFFORT = 240_000  # for one residue class
_SECOND_EFFORT = 400_000
_LOOSE_SHARE = 6  # a loose query is seldom slow by bad luck, so it gets the effort of six restarts
_VARIABLE_EFFORT = 4_000  # a query with very many would spend all its restarts on being read
_WORD_EFFORT = 2_000_000
# Z3's two procedures for integer arithmetic, in the order in which restarts use them.
_ARITHMETIC = (2, 2, 2, 6)
_VALUE = re.compile(r"\s(\(-\s+)?(\d+)\)")


class Model(dict[str, int]):
    """Values of variables. One that the solver never saw may take any value, so it is 0."""

    words: Mapping[str, str] = MappingProxyType({})

    def __missing__(self, name: str) -> int:
        return 0


class _Contexts(threading.local):
    def __init__(self) -> None:
        self.idle: list[z3.Context] = []
        # What Z3 has refuted: the check of a proof would often repeat the search's last query.
        self.refuted: set[frozenset[Formula]] = set()


_contexts = _Contexts()


def restart() -> None:
    """Forget earlier queries, which would otherwise influence the models of later ones."""
    _contexts.idle = []
    _contexts.refuted.clear()


class Solver:
    """An incremental solver, for use in a `with` block.

    `effort` bounds each query in Z3's resource units, the same on every run; 0 is no bound.
    Formulas about words need an `alphabet`, and then always have a bound.
    """

    def __init__(self, *formulas: Formula, effort: int = 0, alphabet: str = "") -> None:
        self._idle = _contexts.idle
        self._context = self._idle.pop() if self._idle else z3.Context()
        self._effort = effort or (_WORD_EFFORT if alphabet else 0)
        self._formulas: list[Formula] = []
        self._conjuncts, self._is_plain = frozenset[Formula](), True
        self.add(*formulas)
        self._alphabet, self._script = alphabet, script_for(alphabet)
        self._is_loose = True  # until loose models have failed to settle a query
        self._sent: int | None = None  # how many formulas Z3 has, once it has a scope for them

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, *details: object) -> None:
        if kind in (None, Inconclusive, GeneratorExit):  # another may leave a command half sent
            self._withdraw()
            self._idle.append(self._context)

    def add(self, *formulas: Formula) -> None:
        self._formulas += formulas
        self._conjuncts = self._conjuncts.union(*map(conjuncts, formulas))
        self._is_plain = self._is_plain and all(map(is_plainly_linear, formulas))

    def is_satisfiable(self, *assumed: Formula) -> bool:
        return self._query(assumed, with_model=False) is not None

    def model(self, *assumed: Formula) -> Model | None:
        """A model of the assertions and the assumptions, or None if there is none."""
        return self._query(assumed, with_model=True)

    def _query(self, assumed: tuple[Formula, ...], *, with_model: bool) -> Model | None:
        """Z3's times on remainders have a heavy tail, so a slow attempt is made another way."""
        spend(_QUERY_COST)
        formulas = self._conjuncts.union(*map(conjuncts, assumed))
        if formulas in _contexts.refuted:
            return None
        is_plain = self._is_plain and all(map(is_plainly_linear, assumed))
        if self._effort or not (is_plain and isinstance(self._script, ResidueScript)):
            found = self._as_written(assumed, with_model, is_plain)
        else:
            found = self._by_residues(self._script, assumed)
        if found is None and is_plain and len(_contexts.refuted) < _MAX_REFUTED:
            _contexts.refuted.add(formulas)
        return found

    def _as_written(
        self, assumed: tuple[Formula, ...], with_model: bool, is_plain: bool
    ) -> Model | None:
        if not self._effort:
            if isinstance(self._script, ResidueScript):
                self._rewrite(Script())
            with suppress(Inconclusive):
                return self._attempt(assumed, _FIRST_EFFORT, with_model, timed=not is_plain)
            spend(0)
            if is_plain:
                self._rewrite(script := ResidueScript())
                return self._by_residues(script, assumed)
            self._effort = int(min(effort_left() * _Z3_UNITS + 1, _UNLIMITED))
        return self._attempt(assumed, self._effort, with_model)

    def _by_residues(self, script: ResidueScript, assumed: tuple[Formula, ...]) -> Model | None:
        """A loose model names a residue class, in which the formulas have no remainders left."""
        effort = max(_SECOND_EFFORT, _VARIABLE_EFFORT * len(self._script.variables))
        whole = all_of([*self._formulas, *assumed])
        with suppress(Inconclusive):
            for width in _WIDTHS if self._is_loose else ():
                if (loose := self._attempt(assumed, effort * _LOOSE_SHARE, True)) is None:
                    return None
                if holds(whole, loose):
                    return _only(loose, whole)
                classes = script.classes(loose)
                if not classes:
                    break
                with suppress(Inconclusive):
                    inner = solve(whole.substitute(classes), effort=_CLASS_EFFORT)
                    if inner is not None:
                        values = {name: each.value(inner) for name, each in classes.items()}
                        return Model(inner | values)
                spend(_QUERY_COST)
                script.tie(script.near(loose, width))
        self._is_loose = False
        for restart in count(1):
            spend(0)
            arithmetic = _ARITHMETIC[(restart - 1) % len(_ARITHMETIC)]
            options = f":arith.solver {arithmetic} :random-seed {restart}"
            with suppress(Inconclusive):
                check = f"(check-sat-using (using-params smt {options}))"
                exact = self._attempt(assumed, effort, True, check, script.all_ties)
                return None if exact is None else _only(exact, whole)
            effort = effort * 3 // 2
        raise AssertionError

    def _rewrite(self, script: Script) -> None:
        self._withdraw()
        self._script = script

    def _withdraw(self) -> None:
        if self._sent is not None:
            self._run("(pop)")
        self._sent = None

    def _attempt(
        self,
        assumed: tuple[Formula, ...],
        effort: int,
        with_model: bool,
        check: str = "(check-sat)",
        extra: Callable[[], str] = str,
        *,
        timed: bool = True,
    ) -> Model | None:
        commands = ["(push)"] if self._sent is None else []
        commands += map(self._script.assertion, self._formulas[self._sent :])
        self._sent = len(self._formulas)
        # Declarations outlive the assumptions, which are withdrawn after the query.
        texts = [self._script.text(each) for each in assumed]
        commands.append(self._script.declarations())
        passing = "".join(f"(assert {each})" for each in texts) + extra()
        commands += ["(push)", passing] if passing else []
        commands.append(_limited(check, time_left() if timed else inf, effort))
        answer = self._run("".join(commands)).strip()
        result = (
            (_values(self._script, self._run) if with_model else Model())
            if answer == "sat"
            else None
        )
        reason = "" if answer in ("sat", "unsat") else self._run("(get-info :reason-unknown)")
        if passing:
            self._run("(pop)")
        if "keyboard" in reason:
            raise KeyboardInterrupt
        if reason:
            if self._alphabet:
                spend(effort)
                if (result := self._by_cvc5(assumed)) is not None:
                    return result
            spend(effort // _Z3_UNITS)
            raise Inconclusive("Z3 gave up")
        return self._by_cvc5(assumed) if result is None and self._alphabet else result

    def _by_cvc5(self, assumed: tuple[Formula, ...]) -> Model | None:
        """About words, either solver may give a model, but it takes both to say there is none."""
        from verifier.kernel.smt.second_opinion import SecondOpinion

        script, run = WordScript(self._alphabet), SecondOpinion(_milliseconds(time_left())).run
        answer = run(standalone([*self._formulas, *assumed], script)).strip()
        spend(_QUERY_COST * (10 if answer in ("sat", "unsat") else 300))
        if answer not in ("sat", "unsat"):
            raise Inconclusive("cvc5 gave up")
        return _values(script, run) if answer == "sat" else None

    def _run(self, commands: str) -> str:
        return str(z3.Z3_eval_smtlib2_string(self._context.ref(), commands))


def _only(model: Model, formula: Formula) -> Model:
    return Model({name: model[name] for name in sorted(formula.free)})


def script_for(alphabet: str) -> Script:
    return WordScript(alphabet) if alphabet else Script()


def _values(script: Script, run: Callable[[str], str]) -> Model:
    names = script.variables
    text = run(f"(get-value ({' '.join(map(symbol, names))}))") if names else ""
    values = [-int(digits) if minus else int(digits) for minus, digits in _VALUE.findall(text)]
    model = Model(zip(names, values, strict=True))
    if isinstance(script, WordScript):
        own = ((name, each) for name, each in script.words.items() if isinstance(name, str))
        model.words = {
            n: script.letters(run(f"(get-value ({each}))").split('"')[1]) for n, each in own
        }
    return model


def _milliseconds(seconds: float) -> int:
    return max(int(seconds * 1000), 0) + 1 if seconds * 1000 < _UNLIMITED else _UNLIMITED


def _limited(command: str, seconds: float, effort: int) -> str:
    # Z3 keeps these options for the whole process, so they are put back at once.
    for name, limit in (("timeout", _milliseconds(seconds)), ("rlimit", min(effort, _UNLIMITED))):
        if limit < _UNLIMITED:
            command = f"(set-option :{name} {limit}){command}"
            command += f"(set-option :{name} {z3.get_param(name)})"
    return command


def solve(*formulas: Formula, effort: int = 0) -> Model | None:
    with Solver(*formulas, effort=effort) as solver:
        return solver.model()

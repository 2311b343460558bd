"""cvc5, which must agree before a formula about words counts as unsatisfiable.

Z3's word alone is not enough: version 5.5 finds no w in a+ with ww ≠ aa and ww ≠ bb.
"""

import cvc5

_EFFORT = 150_000  # in cvc5's resource units


class SecondOpinion:
    def __init__(self, milliseconds: int) -> None:
        terms = cvc5.TermManager()
        self._solver, self._symbols = cvc5.Solver(terms), cvc5.SymbolManager(terms)
        self._solver.setOption("produce-models", "true")
        self._solver.setOption("rlimit-per", str(_EFFORT))
        self._solver.setOption("tlimit-per", str(milliseconds))

    def run(self, commands: str) -> str:
        parser = cvc5.InputParser(self._solver, self._symbols)
        parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, commands, "query")
        output = ""
        while not (command := parser.nextCommand()).isNull():
            output += command.invoke(self._solver, self._symbols)
        return output

"""Showing that a piece such as "some m is above the finite set F" covers a family."""

from msgspec.structs import replace

from collections_lib.collection import Collection
from collections_lib.logic.formulas import Formula, Predicate, map_atoms, within
from collections_lib.logic.regions import set_atoms
from verifier.kernel.definitions.witnesses import SIZE
from verifier.kernel.rules.ranks import Part


def beyond_size(collection: Collection, part: Part) -> Part:
    """The piece whose condition asks for a point beyond the size wherever it asked for one outside
    a finite set. Its integers are then found without looking at that set.
    """
    sets = collection.family(part.family).generic("p_").set_arguments("finite")
    names = {atom.name for each in sets for atom in set_atoms(each.formula)}

    def change(atom: Formula) -> Formula:
        if isinstance(atom, Predicate) and atom.name in names and not atom.truth:
            return ~within(atom.arguments, SIZE)
        return atom

    return replace(part, where=map_atoms(part.where, change, SIZE.free))

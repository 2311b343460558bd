"""Short ways to write rules as a certificate holds them, for the tables of near misses."""

from helpers import by

NEXT = {}


def holds(name, **witness):
    return by("ByDefinition", property=name, value=True, witness=witness)


def fails(name, **witness):
    return by("ByDefinition", property=name, value=False, witness=witness)


def bound(name, relation, size, **witness):
    return by("ByDefinition", property=name, value=size, relation=relation, witness=witness)


def share_bound(relation, share, whole, part, **members):
    rule = bound("truth_index", relation, share, languages=chosen(**members))
    return rule | {"shares": [{"whole": whole, "part": part}]}


def radius(slope, offset):
    return {"slope": slope, "offset": offset}


def sample(*case, of="T", **given):
    return {"of": of, "case": case, **given}


def chosen(**members):
    """A member for each quantifier over languages."""
    return [{"of": name, "members": [member]} for name, member in members.items()]


def among(name, *families):
    return {"of": name, "families": families}


def numbers(**values):
    return [{"of": name, "values": [value]} for name, value in values.items()]


def progression(start, step):
    return {"start": start, "step": step}


def decoys(target, decoy, name="angluin"):
    return fails(name, languages=chosen(L=target, M=decoy))


def growing(*point, owner=None):
    """Ever larger dead samples, which lie in the `owner`."""
    witness = {"languages": chosen(V=owner)} if owner else {}
    return by("LargeSamples", property="closure_dimension", point=point, witness=witness)


def run(start, length, step=1):
    return [{"start": start, "step": step, "length": length}]


def dead(*blocks, name="closure_dimension"):
    return by("LargeSamples", property=name, blocks=blocks)


def far(*point):
    return {"far": point}


def outside(*runs):
    """Each run is a start and a length."""
    return {"cover": [[(str(start), 1, str(length))] for start, length in runs]}


def moves(size, *played, **envelopes):
    return by("Moves", size=size, moves=played, envelopes=envelopes)


def theorem(name, fact, *premises, **source):
    return by("ByTheorem", theorem=name, fact=fact, premises=premises, source=source)


def fact(name, value, relation="=", **view):
    return {"property": name, "value": value, "relation": relation, "view": view}


def ranked(*parts, name="generatable"):
    return by("RankedWitnesses", property=name, parts=parts, radius=radius(1, 1))


def part(family, core, **given):
    return {"family": family, "core": core, **given}


def landmark(points, rival=None, **given):
    return {"points": points, "rival": rival, **given}

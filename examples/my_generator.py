"""Generators and a notion to copy. From the project's folder:

telltale replay rays_and_z --generator examples/my_generator.py:generate --notion exact_breadth
telltale play co_singletons --generator examples/my_generator.py:FirstGap --target "L(3)"
telltale criteria co_singletons --notion examples/my_generator.py:nearly_exact
"""

from telltale import Output, language


def generate(seen):
    """The simplest form: a function of the points seen so far, in order."""
    return language(f"{{ x : x >= {min(seen)} }}", domain="Z")


class FirstGap:
    """For the co-singletons: guess that the least number not yet seen is the missing one."""

    def __init__(self, context):
        self.context = context
        self.gap = 0

    def step(self, point):
        while self.gap in self.context.sample:
            self.gap += 1
        guess = f"L({self.gap})"
        return Output(self.context.oracles.language(guess) - self.context.sample, guess=guess)


def nearly_exact(moment, target):
    """A notion: no hallucination, and at most one unseen point missed."""
    missed = target - moment.support - moment.sample
    return moment.support <= target and missed.size() in (0, 1)

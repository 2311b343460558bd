"""Examples from the literature in the notation in which they are printed, with a known verdict."""

import pytest
from helpers import values

from collections_lib.lim.reader import read_text
from verifier.validation import validate

EXAMPLES = {
    "Breadth, Example 1": r"""domain $\mathbb{N}$
        language $L_{\infty} = \mathbb{N}$
        language $L_i = \mathbb{N} \setminus \{i\}$ for $i \in \mathbb{N}$
        expect weak_angluin == true expect angluin == false""",
    "Breadth, Example 2": r"""domain $\mathbb{Z}$
        language $L_{\infty} \coloneqq \mathbb{Z}$
        language $L_a \coloneqq \{a + i, i \in \mathbb{N}\}$ for $a \in \mathbb{Z}$
        expect weak_angluin == false""",
    "Metric, Example 4.5": r"""domain $\mathbb{N}$
        let P = { p in 2N + 1 | prime(p) }
        let $A(p) = \{p^n : n \in \mathbb{N}\} \cup \{p^n - 1 : n \in \mathbb{N}\}$
        language $h = A(p) \cup B$ for $p \in P \text{ and } B \subseteq 2\mathbb{N}$
        expect infinite_languages == true""",
    "Metric, Example 4.8's index sets": r"""domain $\mathbb{N}_+$
        language $O = \{2k \mid k \in I\}$ for $I \subseteq \mathbb{N}_+, |I| = \infty$
        expect generatable == false""",
    "Metric, Example 4.9's index sets": r"""domain $\mathbb{N} \times \mathbb{N}$
        language $D = I \times \{1\} \cup J \times \{2\}$
            for $I, J \subseteq \mathbb{N}, |I| = \infty, |J| < \infty$
        expect infinite_languages == true expect countable == false""",
    "Parity": "domain N language E = 2N language O = 2N + 1 expect closure_dimension = 0",
    "Cofinite": "domain N language L = A for cofinite A ⊆ N expect list_size = inf",
    "Holes": "domain N language L(a) = N ∖ {a} for a ≥ 0 expect angluin = true",
    "Tails": "domain N language L(a) = [a, ∞) for a ∈ N expect closure_dimension = 0",
    "Rays": "domain Z language L(a) = (−∞, a] for a ∈ Z expect characteristic_sets = true",
    "Z with Rays": "domain Z language A = Z language L = (−∞, a] for a ∈ Z expect angluin = false",
    "Spikes": "domain Z language L = Z≤0 ∪ {a} for a > 0 expect common_core = true",
    "Supersets of A or of B": """domain Z let A = Z+ let B = Z-
        language L = S for A ⊆ S ⊆ Z language M = S for S ⊆ Z where B ⊆ S
        expect generatable = true""",
    "All infinite sets": "domain N language L = A for A ⊆ N infinite expect generatable = false",
    "Parity with noise": """domain N const n = 2
        language L = (2N + r) ∪ F for r ∈ {0, 1}, F ⊆ N, |F| ≤ n
        expect closure_dimension = 4""",
    "Parity with omissions": """domain N
        language L = (2N + r) ∖ F for r ∈ [0, 2), F ⊆ N where |F| ≤ 1
        expect non_uniformly_generatable = true""",
    "One column removed": """domain N × N language L(i) = N² ∖ ({i} × N) for i ∈ N
        expect closure_dimension = 0""",
    "Unions of columns": """domain N² language L = S × N for S ⊆ N, S ≠ ∅
        expect closure_dimension = 0 expect countable = false""",
    "Marked sets": """domain Z const n = 1 let M = {0, …, n}
        language A = M ∪ [j, ∞) ∪ S for j ∈ Z, S ⊆ Z
        language B = {…, −2, −1} ∪ S for S ⊆ Z ∖ M
        expect common_core = false""",
    "Tails and supersets of the negatives": """domain Z
        language T = [j, ∞) for j ≥ 0 language U = A for A ⊆ Z where −N+ ⊆ A
        expect generatable = true""",
    "Missing residues": """domain N const k = 3
        language L = {x : x < k or x ≢ i mod k} for 0 ≤ i < k
        expect closure_dimension = 3""",
    "Two points of a block or the last": """domain N
        language L = {3j : j ∈ S} ∪ {3j + 1 : j ∈ S} ∪ {3j + 2 : j ∈ N, j ∉ S} for S ⊆ N
        expect countable = false""",
    "Z without one or two points": """domain Z language L = Z ∖ F for F ⊆ Z, 1 ≤ |F| ≤ 2
        expect list_size = 2""",
    "Initial segments with the evens": """domain N language A = N
        language L(n) = [0, n] ∪ 2N for n ≥ 0 expect weak_angluin = false""",
    "Initial segments with multiples": r"""domain N language A = N
        language $L(n) = [0, n] \cup n\mathbb{N}$ for $n \geq 1$ expect angluin = false""",
    "Multiples": "domain N+ language L(i) = {x : i | x} for i ≥ 1 expect angluin = true",
    "Replay": """domain Z language P = Z+ language L(d) = {1, …, d} ∪ Z⁻ for d ≥ 1
        expect closure_dimension = inf""",
    "Z≤0 with any finite set": """domain Z language L = Z≤0 ∪ F for F ⊆ Z finite
        expect common_core = true""",
    "A with a cofinite part of B": """domain N let A = 2N let B = 2N + 1
        language L = A ∪ C for cofinite C ⊆ B expect uniformly_generatable = true""",
    "Growing blocks": r"""domain Z
        let $B(d) = \left\{\frac{d(d-1)}{2} + 1, \dots, \frac{d(d+1)}{2}\right\}$
        language $E(d) = B(d) \cup -2\mathbb{N}_+$ for $d \ge 1$
        language $O(d) = B(d) \cup (-2\mathbb{N} - 1)$ for $d \ge 1$
        expect infinite_languages = true""",
    "Beyond a finite set": """domain N language L = F ∪ (max(F), ∞) for F ⊆ N, 1 ≤ |F| < ∞
        expect angluin = false expect infinite_languages = true""",
    "Outside a ball": """domain Z language L(r) = { x : |x| ≥ r } for r ≥ 0
        expect closure_dimension = 0""",
}


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_as_it_is_printed(name):
    read = read_text(EXAMPLES[name])
    assert validate(read) == []
    expected = {each.property: each.value for each in read.expectations}
    assert values(read, expected) == expected

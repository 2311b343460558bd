"""What a collection is: the `.lim` format, formulas, domains and the catalogue. No solver."""

import sys

from collections_lib.limits import MAX_DIGITS

# Integers reach the solvers and the certificates as text, and witnesses multiply constants.
if 0 < sys.get_int_max_str_digits() < 20 * MAX_DIGITS:
    sys.set_int_max_str_digits(20 * MAX_DIGITS)

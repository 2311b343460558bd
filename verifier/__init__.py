"""What is true of a collection: solvers, oracles, decision procedures and deduction."""

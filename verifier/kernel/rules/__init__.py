"""The proof rules, one module for each family. The kernel accepts no rule from elsewhere."""

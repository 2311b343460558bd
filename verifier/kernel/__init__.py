"""The certificate checker: all that a `proved` trusts, besides `collections_lib` and Z3."""

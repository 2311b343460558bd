"""The `witness` statements of a file: read, proved or refuted, and put to use."""

"""The cross-checks, one module for each part of the library."""

"""Compilers of the tables that ship in the package. `make data` runs each module here."""

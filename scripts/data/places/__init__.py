"""Compiles the gazetteer from GeoNames, China's list of divisions, CLDR and the lists in `lists/`."""

from scripts.data.places import china, curated, world
from scripts.data.places.keys import compile_keys
from scripts.data.places.sources import load_towns
from scripts.data.places.writer import write


def main() -> None:
    atlas = world.build(load_towns())
    china.add_divisions(atlas)
    curated.apply(atlas)
    spots = world.finish(atlas)
    write(atlas, spots, compile_keys(spots))

from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def reference():
    """The reference material that CI lays beside the checkout."""
    folder = Path(__file__).parents[2] / "shared"
    if not (folder / "data").is_dir():
        pytest.skip("no reference data beside the checkout")
    return folder

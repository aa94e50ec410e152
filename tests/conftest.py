import os
from pathlib import Path

import pytest

from tests.support.world import World

DUMMY_AWS = {
    "AWS_ACCESS_KEY_ID": "test",
    "AWS_SECRET_ACCESS_KEY": "test",
    "AWS_DEFAULT_REGION": "us-east-1",
    "AWS_EC2_METADATA_DISABLED": "true",
}


def pytest_configure():
    """No test, and no process that one starts, sees the developer's own account or settings."""
    for name in [name for name in os.environ if name.startswith(("AWS_", "TOOL_RECEIPTS_"))]:
        del os.environ[name]
    os.environ.update(DUMMY_AWS)


@pytest.fixture(scope="session")
def reference():
    """The reference material that CI lays beside the checkout."""
    folder = Path(__file__).parents[2] / "shared"
    if not (folder / "data").is_dir():
        pytest.skip("no reference data beside the checkout")
    return folder


@pytest.fixture
def world(tmp_path):
    world = World(tmp_path / "home")
    yield world
    world.gateway.close()

import pytest


@pytest.fixture(autouse=True)
def offline(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TOOL_RECEIPTS_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("TOOL_RECEIPTS_OFFLINE", "1")

"""The local store and keys."""

import shutil
import stat

import pytest

QUESTION = "铜的现货价是多少"


def open_to_others(home):
    return [file.name for file in home.rglob("*") if file.is_file() and stat.S_IMODE(file.stat().st_mode) & 0o077]


def test_no_other_user_can_read_the_home_even_one_that_was_open(world):
    world.restart(keep_answers=True)
    world.ask(QUESTION)
    assert open_to_others(world.home) == []
    for file in world.home.glob("store.*"):
        file.chmod(0o644)
    world.restart()
    world.ask(QUESTION)
    assert open_to_others(world.home) == []


def test_a_lost_key_is_named_and_its_answers_still_verify(world, caplog):
    answer = world.ask(QUESTION)
    assert not caplog.text
    shutil.rmtree(world.home / "keys")
    world.restart()
    assert world.app.verify(answer).valid
    assert len(world.app.keys()["keys"]) == 4
    assert all(f"the {use} key was missing" in caplog.text for use in ("receipt", "seal"))


@pytest.mark.parametrize("use", ["receipt", "seal"])
def test_a_key_lost_before_public_keys_were_recorded_is_named_too(world, caplog, use):
    world.ask(QUESTION)
    shutil.rmtree(world.home / "public-keys")
    (world.home / f"keys/{use}.pem").unlink()
    world.restart()
    world.app.ask(QUESTION)
    assert (f"the {use} key was missing" in caplog.text, caplog.text.count("was missing")) == (True, 1)


def test_a_cached_receipt_of_a_distrusted_key_is_signed_again(world):
    earlier = world.ask(QUESTION)
    for file in world.home.glob("*keys/receipt*"):
        file.unlink()
    world.restart()
    later = world.ask(QUESTION)
    assert (world.app.verify(earlier).valid, world.app.verify(later).valid) == (False, True)
    assert world.app.receipt(earlier["tool_receipts"][0]["id"]) == later["tool_receipts"][0]


def test_a_key_retired_before_then_is_recorded_too(world):
    answer, retired = world.ask(QUESTION), world.home / "keys/receipt-2026.pem"
    shutil.rmtree(world.home / "public-keys")
    (world.home / "keys/receipt.pem").rename(retired)
    world.restart()
    world.app.keys()
    retired.unlink()
    assert world.app.verify(answer).valid

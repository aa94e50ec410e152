"""What each release stored, under tests/compatibility."""

import json
import shutil
from base64 import b64decode
from pathlib import Path

import pytest

from tests.support.world import World

RECORDINGS = sorted(file.parent for file in Path(__file__).parents[1].glob("compatibility/*/answers.jsonl"))


def each_recording_with(name):
    folders = [folder for folder in RECORDINGS if (folder / name).exists()]
    return pytest.mark.parametrize("recording", folders, ids=lambda folder: folder.name)


each_recording = each_recording_with("answers.jsonl")


def answers_in(recording, name="answers.jsonl"):
    return [json.loads(line) for line in (recording / name).read_text("utf-8").splitlines()]


def world_from(recording, home):
    shutil.unpack_archive(recording / "home.zip", home)
    # A recording has no private key, so it is a home whose keys were lost.
    (home / "public-keys").mkdir(exist_ok=True)
    for key in json.loads((recording / "keys.json").read_bytes())["keys"]:
        (home / f"public-keys/{key['use']}-{key['id']}.der").write_bytes(b64decode(key["public_key"]))
    return World(home)

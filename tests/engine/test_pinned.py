import json
from pathlib import Path

import pytest

from tests.engine.pinned import PINNED, history

RELEASED = json.loads(Path(__file__).with_name("pinned.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", PINNED)
def test_a_released_world_has_the_history_that_it_was_released_with(name):
    assert history(name) == RELEASED[name]

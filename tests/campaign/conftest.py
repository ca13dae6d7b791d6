import pytest

from tests.campaign.brief import shorten


@pytest.fixture
def brief(monkeypatch):
    shorten(monkeypatch, night_seconds=10)

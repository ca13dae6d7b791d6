"""A campaign that is over in moments."""

from sim.campaign import rules, season


def shorten(monkeypatch, night_seconds=2, season_ticks=320, appetite=1):
    for name in ("NIGHT_SECONDS", "LAST_NIGHT_SECONDS", "REMATCH_SECONDS", "CHALLENGE_SECONDS"):
        monkeypatch.setattr(rules, name, night_seconds)
    monkeypatch.setattr(rules, "SEASON_TICKS", season_ticks)
    monkeypatch.setattr(season, "CONTROLS", 4)
    monkeypatch.setattr(season, "CATCH_ROUNDS", 1)
    for name, difficulty in rules.DIFFICULTIES.items():
        monkeypatch.setitem(rules.DIFFICULTIES, name, rules.Difficulty(appetite, 0, difficulty.score_factor))


def standing(campaign):
    """All that a save must keep."""
    return campaign.world.state_hash(), campaign.progress.model_dump(exclude={"shadow"}), campaign.shadow()

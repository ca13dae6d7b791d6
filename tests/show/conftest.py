from tests.game.conftest import game, launch

__all__ = ["game", "launch"]

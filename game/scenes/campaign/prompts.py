"""The first night's lessons. Each stays up until the player has done what it says."""

from game.ui.controls import Controls
from game.ui.preferences import Control
from game.view.wolf_art import Gait

PRACTICE_SECONDS = 1.0
READING_SECONDS = 7


class Prompts:
    def __init__(self) -> None:
        self.moved = self.ran = self.since_kill = 0.0
        self.kills = 0

    def update(self, seconds: float, gait: Gait, kills: int) -> None:
        self.moved += seconds * (gait in (Gait.STALK, Gait.RUN))
        self.ran += seconds * (gait is Gait.RUN)
        self.kills = kills
        self.since_kill += seconds * (kills > 0 and self.ran >= PRACTICE_SECONDS)

    def text(self, controls: Controls) -> str:
        if not self.kills and self.moved < PRACTICE_SECONDS:
            return f"You are the wolf. Stalk with {controls.steering_name()}."
        if not self.kills:
            return f"Creep close. When a sheep is ringed, press {controls.name(Control.BITE)} to bite."
        if self.ran < PRACTICE_SECONDS:
            return f"Hold {controls.name(Control.RUN)} to run. It is fast, but loud, and it costs breath."
        if self.since_kill < READING_SECONDS:
            return "Your belly empties all night. Keep eating, and last until dawn."
        if self.since_kill < 2 * READING_SECONDS:
            return "The sheep you spare have the lambs. Eat the easy ones, and tomorrow’s flock is harder."
        return ""

"""Lessons in the field. Each is shown when it would be of use, until the player has done what it says."""

from collections import Counter

import sim
from game.ui.controls import Controls
from game.ui.preferences import Control
from game.view import hud
from game.view.field import Field
from game.view.wolf_art import Gait
from sim.campaign.nights import Campaign
from sim.model.tables.wolf_moves import WOLF_MOVE_TABLE

PRACTICE_SECONDS = 1.0
READING_SECONDS = 6
TELLINGS = 2  # Of a move, to a player who does not want it.
NEAR = 6  # Tiles.
MOVE_LESSONS = {
    "pounce": "Press {} to pounce on a sheep just ahead. It is silent until you land.",
    "howl": "Press {} to howl. Sheep that stand or hide lose their nerve. It costs much breath.",
    "sniff": "Some are hiding close by. Press {} to sniff them out.",
}
HORNS = "Horns guard only the side with the red arc. Get behind it, or pick another."
SNAPPING = "A bite at nothing makes you hungrier. Wait for the gold ring."


class FirstNight:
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
            return (
                f"Hold {controls.name(Control.RUN)} to run. It costs breath, and all within the dashed circle hear it."
            )
        if self.since_kill < READING_SECONDS:
            return "Your belly empties all night. Keep eating, and last until dawn."
        if self.since_kill < 2 * READING_SECONDS:
            return "Your pack is watching. It will hunt as you do, and the flock will learn to answer."
        return ""


class Lessons:
    """The moves that the wolf has yet to make, and the mistakes that it has just made."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self._told: Counter[str] = Counter()
        self._text, self._move, self._left = "", "", 0.0
        self._snaps = 0

    def update(self, seconds: float, field: Field, controls: Controls) -> None:
        made = self.campaign.progress.moves_made
        self._left = 0 if self._move in made else self._left - seconds
        if self._left > 0:
            return
        untried = (move for move in field.world.config.player.moves if move not in made and self._told[move] < TELLINGS)
        if field.player.wolf.stunned and HORNS not in self._told:
            self._tell(HORNS)
        elif self._snaps >= 3 and SNAPPING not in self._told:
            self._tell(SNAPPING)
        elif move := next((move for move in untried if is_useful(move, field)), None):
            lesson = MOVE_LESSONS.get(move, f"Press {{}}. {WOLF_MOVE_TABLE[move].meaning}")
            self._tell(lesson.format(controls.name(Control(move))), move)

    def note_snap(self) -> None:
        self._snaps += 1

    def _tell(self, text: str, move: str = "") -> None:
        self._text, self._move, self._left = text, move, READING_SECONDS
        self._told[move or text] += 1

    @property
    def text(self) -> str:
        return self._text if self._left > 0 else ""


def is_useful(move: str, field: Field) -> bool:
    near = field.flock.sheep[field.gaps_from_wolf() < NEAR]
    if hud.readiness(field.world.config, field.player.wolf, move) != (1, 1, True):
        return False
    if move == "howl":
        return bool((near["crouched"] | (near["action"] == sim.Action.STAND)).any())
    return bool((~near["seen"] if move == "sniff" else near["seen"]).any())

"""Recording a world to a file as it is played, and playing the file back."""

from sim.replay.playback import Playback, commands, verify
from sim.replay.recorder import Recorder
from sim.replay.recording import Recording

__all__ = ["Playback", "Recorder", "Recording", "commands", "verify"]

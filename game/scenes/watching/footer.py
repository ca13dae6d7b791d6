"""The speed and the keys, along the foot of a world that plays by itself."""

from game.scenes.world import WorldScene
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.controls import on_this_keyboard
from game.ui.preferences import Control

FOOT = 36


def draw_footer(canvas: Canvas, scene: WorldScene, keys: str) -> None:
    stage, name = scene.room(canvas), scene.app.controls.name
    y = stage.bottom - FOOT / 2
    used = canvas.text(scene.pace.label, (16, y), 19, theme.GOLD, family="display")
    if not scene.steering:
        keys += f" · speed: {name(Control.SLOWER)}, {name(Control.FASTER)}"
    room = stage.width - used.width - 48
    canvas.text(on_this_keyboard(keys), (stage.right - 16, y), 18, theme.MUTED, "midright", fit=room)


def clock_time(seconds: float) -> str:
    return f"{int(seconds // 60)}:{int(seconds % 60):02}"

"""The question above a comparison, and the caption beneath it."""

from pygame import FRect

from game.scenes.watching.footer import FOOT
from game.ui import theme
from game.ui.canvas import Canvas
from sim.study.captions import Caption

HEAD, CAPTION = 82, 112


def draw_question(canvas: Canvas, stage: FRect, question: str, corner: str, note: str, answer: str = "") -> None:
    used = canvas.text(corner, (stage.right - 16, 27), 19, theme.MUTED, "midright").width if corner else 0
    canvas.heading(question, (16, 27), 34, theme.GOLD, "midleft", stage.width - used - 48)
    if answer:
        canvas.text(answer, (16, 63), 24, theme.GREEN, fit=stage.width - 32)
    else:
        canvas.text(note, (16, 63), 20, theme.MUTED, fit=stage.width - 32)


def draw_caption(canvas: Canvas, stage: FRect, caption: Caption) -> None:
    box = FRect(12, stage.bottom - FOOT - CAPTION + 6, stage.width - 24, CAPTION - 6)
    canvas.panel(box, theme.PANEL, 14)
    two_lines = "\n" in caption.text or stage.width < canvas.area.width
    above = box.move_to(height=72 if two_lines else 52)
    below = FRect(above.bottomleft, (box.width, box.height - above.height))
    text = caption.text.splitlines()[0] if stage.width < canvas.area.width else caption.text
    canvas.paragraph(text, above.inflate(-24, 0), 29, centred=True)
    canvas.paragraph(caption.basis, below.inflate(-24, 0), 20, theme.MUTED, centred=True)


def body_of(stage: FRect) -> FRect:
    """The room between the two."""
    return FRect(12, HEAD, stage.width - 24, stage.height - HEAD - CAPTION - FOOT)

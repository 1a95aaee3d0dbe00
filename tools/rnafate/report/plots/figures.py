"""What all plots share: one look, and text that is drawn as it was written."""

import io
import warnings
from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, Any, ParamSpec, TypeAlias

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Arguments = ParamSpec("Arguments")
Drawing: TypeAlias = "Figure"  # quoted, since matplotlib is slow to import

# Okabe and Ito's colours, which colour-blind readers can tell apart.
BLUE, ORANGE, GREEN, RED, GREY = "#0072B2", "#E69F00", "#009E73", "#D55E00", "#9AA5B1"
INK = "#1F2933"
# The colour of each direction of a feature or a motif, and its words in a legend.
DIRECTIONS = {
    "toward": (RED, "more of it: toward"),
    "away": (BLUE, "more of it: away"),
    "mixed": (GREY, "no clear direction"),
}
STYLE: dict[Any, Any] = {
    "text.parse_math": False,  # an id may hold dollar signs
    "font.size": 9.5,
    "text.color": INK,
    "axes.edgecolor": GREY,
    "axes.labelcolor": INK,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": 10.5,
    "axes.titleweight": "bold",
    "axes.titlelocation": "left",
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "xtick.color": GREY,
    "ytick.color": GREY,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "legend.frameon": False,
    "figure.titlesize": 10.5,
    "figure.titleweight": "bold",
    "savefig.dpi": 150,
}


def new_figure(width: float, height: float) -> "Figure":
    """In inches. Call it within a function marked `as_png`."""
    from matplotlib.figure import Figure

    return Figure(figsize=(width, height), layout="constrained")


def as_png(draw: Callable[Arguments, "Figure"]) -> Callable[Arguments, bytes]:
    """Make a function that returns a figure return its PNG, in STYLE whatever the user's matplotlibrc."""

    @wraps(draw)
    def drawn(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> bytes:
        import matplotlib.style

        with matplotlib.style.context(["default", STYLE]), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
            stream = io.BytesIO()
            draw(*arguments, **keywords).savefig(stream, format="png", metadata={"Software": None})
        return stream.getvalue()

    return drawn


def shortened(text: object, width: int = 40) -> str:
    """On one line, and short enough to leave room for the plot."""
    words = " ".join(str(text).split())
    return words if len(words) <= width else words[: width - 1] + "…"

"""What all plots share: one look, and text that is drawn as it was written."""

import io
import warnings
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property, partial, wraps
from pathlib import Path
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
    "text.hinting": "none",  # it is slow, and does not show at this resolution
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
    "svg.fonttype": "none",  # this and the next: text stays text, for a drawing program
    "pdf.fonttype": 42,
    "svg.hashsalt": "rnafate",  # this and NO_STAMPS: the same figure gives the same bytes
}
# Each process takes 150 MB, and as long to start as eight plots take to draw.
MAX_PROCESSES, PLOTS_PER_PROCESS = 4, 12
NO_STAMPS = {"png": {"Software": None}, "svg": {"Date": None}, "pdf": {"CreationDate": None}}


def new_figure(width: float, height: float) -> "Figure":
    """In inches. Call it within a function marked `as_picture`."""
    from matplotlib.figure import Figure

    return Figure(figsize=(width, height), layout="constrained")


class Picture:
    """A figure that is drawn when it is first wanted, in STYLE whatever the user's matplotlibrc."""

    def __init__(self, draw: Callable[[], "Figure"]) -> None:
        self._draw = draw

    def _rendered(self, kind: str) -> bytes:
        import matplotlib.style

        with matplotlib.style.context(["default", STYLE]), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
            self._draw().savefig(stream := io.BytesIO(), format=kind, metadata=NO_STAMPS[kind])
        return stream.getvalue()

    @cached_property
    def png(self) -> bytes:
        return self._rendered("png")

    def save(self, folder: Path, name: str, kind: str) -> None:
        """As NAME.png, and also as `kind` if that is svg or pdf."""
        (folder / f"{name}.png").write_bytes(self.png)
        if kind != "png":
            (folder / f"{name}.{kind}").write_bytes(self._rendered(kind))


@dataclass(frozen=True)
class StoredPicture:
    """One that another command drew."""

    png: bytes

    def save(self, folder: Path, name: str, kind: str) -> None:
        (folder / f"{name}.png").write_bytes(self.png)


def as_picture(draw: Callable[Arguments, "Figure"]) -> Callable[Arguments, Picture]:
    @wraps(draw)
    def drawn(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Picture:
        return Picture(partial(draw, *arguments, **keywords))

    return drawn


def _save(draw: Callable[[], Picture], folder: Path, name: str, kind: str) -> None:
    folder.mkdir(exist_ok=True)
    draw().save(folder, name, kind)


def save_all(drawings: Mapping[str, Callable[[], Picture]], folder: Path, kind: str, threads: int) -> None:
    """Each under its name. matplotlib holds Python's lock, so only processes can share the work."""
    from joblib import Parallel, delayed

    processes = max(min(threads, MAX_PROCESSES, len(drawings) // PLOTS_PER_PROCESS), 1)
    jobs = (delayed(_save)(draw, folder, name, kind) for name, draw in drawings.items())
    Parallel(processes, max_nbytes=None, batch_size=1)(jobs)


def shortened(text: object, width: int = 40) -> str:
    """On one line, and short enough to leave room for the plot."""
    words = " ".join(str(text).split())
    return words if len(words) <= width else words[: width - 1] + "…"

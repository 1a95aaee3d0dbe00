"""The model file: a ZIP archive of one JSON description and arrays of numbers. It holds no code."""

import io
import json
import re
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rnafate import __version__
from rnafate.errors import InputError
from rnafate.formats.output import open_output
from rnafate.formats.streams import FilePath, open_source
from rnafate.learn.predictor import Linear, Predictor
from rnafate.learn.trees.nodes import Trees

FORMAT = "rnafate-model"
FORMAT_VERSION = 1
DESCRIPTION = "model.json"
MAX_BYTES = 1 << 29  # unpacked
MAX_DESCRIPTION_BYTES = 1 << 24  # as Python objects, JSON can take thirty times its size
MAX_LABELS = 1000
MAX_MAGNITUDE = 1e9  # of a log-odds; far above any that is fitted, and far below overflow

_PER_LABEL = ("intercept", "slope", "shift", "thresholds")
_TREE_TYPES = {"roots": "<i4", "left": "<i4", "right": "<i4", "feature": "<i4", "missing_left": "|b1"}


@dataclass(frozen=True, eq=False)
class Model:
    kind: str  # what it predicts: "localization" or "intron"
    recipe: str  # which features it takes
    parts: Mapping[str, Predictor]  # the kind gives the names their meaning
    metrics: Mapping[str, Any] = field(default_factory=dict)  # cross-validated: part, then label, then metric
    training: Mapping[str, Any] = field(default_factory=dict)  # how it was trained
    settings: Mapping[str, Any] = field(default_factory=dict)  # whatever else the kind needs to predict
    tables: Mapping[str, NDArray[Any]] = field(default_factory=dict)  # the same, as arrays of numbers


def save_model(model: Model, path: FilePath) -> None:
    """Write a model as one file, for `load_model` or `--model`."""
    with open_output(path) as stream:
        stream.write(model_bytes(model))


def model_bytes(model: Model) -> bytes:
    """The file's content. The same model always gives the same bytes."""
    members: dict[str, bytes] = {}

    def stored(array: NDArray[Any]) -> dict[str, Any]:
        little_endian = array.astype(array.dtype.newbyteorder("<"))
        members[name := f"arrays/{len(members)}"] = little_endian.tobytes()
        return {"member": name, "type": little_endian.dtype.str, "shape": array.shape}

    def stored_fields(record: Trees | Linear) -> dict[str, Any]:
        return {entry.name: stored(getattr(record, entry.name)) for entry in fields(record)}

    description = {
        "format": FORMAT,
        "format_version": FORMAT_VERSION,
        "written_by": f"rnafate {__version__}",
        "kind": model.kind,
        "recipe": model.recipe,
        "metrics": model.metrics,
        "training": model.training,
        "settings": model.settings,
        "tables": {name: stored(table) for name, table in model.tables.items()},
        "parts": {
            name: {
                "labels": part.labels,
                "raw_scale": part.raw_scale,
                **{key: getattr(part, key).tolist() for key in _PER_LABEL},
                "features": part.features,
                "linear": stored_fields(part.linear) if part.linear else None,
                "trees": [stored_fields(trees) for trees in part.trees],
            }
            for name, part in model.parts.items()
        },
    }
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in {DESCRIPTION: json.dumps(description, indent=1).encode(), **members}.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def load_model(path: FilePath, kind: str | None = None) -> Model:
    """Read a model, which must be of `kind` if that is given."""
    with open_source(path) as source:
        if not source.head.startswith(b"PK\3\4"):
            raise InputError(
                "is not an rnafate model; give a file made by train or intron-train", source.name
            )
        packed = source.stream.read(MAX_BYTES + 1)
    try:
        model = _unpack(packed, source.name)
    except InputError:
        raise
    except (
        zipfile.BadZipFile, zlib.error, ArithmeticError, AttributeError, EOFError, LookupError, OSError,
        RuntimeError, TypeError, ValueError,
    ) as error:  # fmt: skip
        raise InputError(f"the model is damaged ({error}); copy or train it again", source.name) from error
    if kind and model.kind != kind:
        raise InputError(f"is a model of kind {model.kind!r}, but kind {kind!r} is needed here", source.name)
    return model


def _check(part: Predictor) -> None:
    """Beyond that the parts fit together, that they can be used."""
    part.check()
    if len(part.labels) > MAX_LABELS:
        raise ValueError(f"it has over {MAX_LABELS} labels")
    if not all(name and b"\0" not in name.encode() for name in (*part.labels, *part.features)):
        raise ValueError("a name is empty or is not text")
    numbers: list[NDArray[Any]] = [part.intercept, part.slope, part.shift]
    numbers += [trees.value for trees in part.trees]
    if any(np.abs(array).max(initial=0) > MAX_MAGNITUDE for array in numbers):
        raise ValueError("a number is out of range")
    if ((part.thresholds < 0) | (part.thresholds > 1)).any():
        raise ValueError("a threshold is no probability")


def _unpack(packed: bytes, name: str) -> Model:
    too_large = InputError(f"is over the limit of {MAX_BYTES >> 20} MB for a model", name)
    if len(packed) > MAX_BYTES:
        raise too_large
    archive = zipfile.ZipFile(io.BytesIO(packed))
    unread = {member.filename: member for member in archive.infolist()}
    if sum(member.file_size for member in unread.values()) > MAX_BYTES:
        raise too_large

    def content(member: str) -> bytes:
        entry = unread.pop(member)  # each is read once and only to its stated size, so the limit holds
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError("unknown compression")
        with archive.open(entry) as stream:
            return stream.read(entry.file_size)

    def array(entry: Mapping[str, Any], expected: str | None = None) -> NDArray[Any]:
        if not re.fullmatch(expected or r"[<|][biuf][1248]", entry["type"]):
            raise ValueError(f"an array is of type {entry['type'][:20]!r}")
        return np.frombuffer(content(entry["member"]), entry["type"]).reshape(entry["shape"])

    def arrays(entries: Mapping[str, Any]) -> dict[str, NDArray[Any]]:
        return {key: array(entry, re.escape(_TREE_TYPES.get(key, "<f4"))) for key, entry in entries.items()}

    if DESCRIPTION in unread and unread[DESCRIPTION].file_size > MAX_DESCRIPTION_BYTES:
        raise ValueError(f"its description is over {MAX_DESCRIPTION_BYTES >> 20} MB")
    description = json.loads(content(DESCRIPTION)) if DESCRIPTION in unread else {}
    if description.get("format") != FORMAT:
        raise InputError("is a ZIP archive, but not an rnafate model", name)
    if not description["format_version"] >= 1:
        raise ValueError("no valid format version")
    if description["format_version"] > FORMAT_VERSION:
        raise InputError(
            f"is in model format {description['format_version']}, and rnafate {__version__} reads up to "
            f"{FORMAT_VERSION}; upgrade rnafate",
            name,
        )
    parts = {
        key: Predictor(
            features=tuple(part["features"]),
            labels=tuple(part["labels"]),
            trees=tuple(Trees(**arrays(trees)) for trees in part["trees"]),
            linear=Linear(**arrays(part["linear"])) if part["linear"] else None,
            raw_scale=part["raw_scale"],
            **{key: np.array(part[key], np.float64) for key in _PER_LABEL},
        )
        for key, part in description["parts"].items()
    }
    for part in parts.values():
        _check(part)
    return Model(
        kind=str(description["kind"]),
        recipe=str(description["recipe"]),
        parts=parts,
        metrics=dict(description["metrics"]),
        training=dict(description["training"]),
        settings=dict(description["settings"]),
        tables={key: array(entry) for key, entry in description["tables"].items()},
    )

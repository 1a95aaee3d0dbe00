"""The model file: a ZIP archive of one JSON description and arrays of numbers. It holds no code."""

import io
import json
import re
import zipfile
import zlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rnafate import __version__
from rnafate.errors import InputError
from rnafate.formats.output import open_output
from rnafate.formats.streams import FilePath, open_source
from rnafate.learn.linear import Linear
from rnafate.learn.network.perceptron import Perceptron
from rnafate.learn.predictor import MAX_MAGNITUDE, Part, Predictor
from rnafate.learn.trees.ensemble import MixedTrees, TreeEnsemble

FORMAT = "rnafate-model"
FORMAT_VERSION = 2
DESCRIPTION = "model.json"
MAX_BYTES = 1 << 29  # unpacked
MAX_DESCRIPTION_BYTES = 1 << 24  # as Python objects, JSON can take thirty times its size
MAX_LABELS = 1000

PART_KINDS: dict[str, type[Part]] = {
    kind.KIND: kind for kind in (TreeEnsemble, MixedTrees, Linear, Perceptron)
}
_PER_LABEL = ("intercept", "slope", "shift", "thresholds")


@dataclass(frozen=True, eq=False)
class Model:
    kind: str  # what it predicts: "localization" or "intron"
    recipe: str  # which features it takes
    predictors: Mapping[str, Predictor]  # the kind gives the names their meaning
    metrics: Mapping[str, Any] = field(
        default_factory=dict
    )  # cross-validated: by predictor, label and metric
    training: Mapping[str, Any] = field(default_factory=dict)  # how it was trained
    settings: Mapping[str, Any] = field(default_factory=dict)  # whatever else the kind needs to predict
    tables: Mapping[str, NDArray[Any]] = field(default_factory=dict)  # the same, as arrays of numbers


def save_model(model: Model, path: FilePath) -> None:
    """Write a model as one file, for `load_model` or `--model`.

    model, path: what `train_intron_model` or `load_model` returned, and the file to write.
    """
    with open_output(path) as stream:
        stream.write(model_bytes(model))


def model_bytes(model: Model) -> bytes:
    """The file's content. The same model always gives the same bytes."""
    members: dict[str, bytes] = {}

    def stored(array: NDArray[Any]) -> dict[str, Any]:
        little_endian = array.astype(array.dtype.newbyteorder("<"))
        members[name := f"arrays/{len(members)}"] = little_endian.tobytes()
        return {"member": name, "type": little_endian.dtype.str, "shape": array.shape}

    def described(predictor: Predictor) -> dict[str, Any]:
        return {
            **{key: getattr(predictor, key) for key in ("labels", "measured", "raw_scale", "features")},
            **{key: getattr(predictor, key).tolist() for key in _PER_LABEL},
            "parts": [
                {"kind": part.KIND, "arrays": {name: stored(array) for name, array in part.arrays().items()}}
                for part in predictor.parts
            ],
        }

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
        "predictors": {name: described(predictor) for name, predictor in model.predictors.items()},
    }
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in {DESCRIPTION: json.dumps(description, indent=1).encode(), **members}.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def load_model(path: FilePath, kind: str | None = None) -> Model:
    """Read a model, with its `metrics` and `training`.

    path, kind: the file, and "localization" or "intron" to refuse a model of the other kind.
    """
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
    return as_model(model, kind)[0] if kind else model


def as_model(model: FilePath | Model, *kinds: str) -> tuple[Model, FilePath]:
    """A model of one of those kinds, from its path or as it is, and what to call it in a message."""
    name, loaded = ("the model", model) if isinstance(model, Model) else (model, load_model(model))
    if loaded.kind not in kinds:
        raise InputError(
            f"is a model of kind {loaded.kind!r}, but kind {' or '.join(map(repr, kinds))} is needed here; "
            "give a model made for this command",
            name,
        )
    return loaded, name


def _from_format_1(predictors: Mapping[str, Any]) -> dict[str, Any]:
    """There a predictor was always trees, with or without a linear term, and its labels were classes."""
    for entry in predictors.values():
        trees = {
            f"{at}.{name}": array for at, one in enumerate(entry["trees"]) for name, array in one.items()
        }
        parts = {TreeEnsemble.KIND: trees, Linear.KIND: entry["linear"]}
        entry.update(measured=[], parts=[{"kind": kind, "arrays": of} for kind, of in parts.items() if of])
    return dict(predictors)


def _predictor(entry: Mapping[str, Any], array: Callable[[Any], NDArray[Any]]) -> Predictor:
    """Raises ValueError unless it can be used."""
    features, labels, measured = (tuple(entry[key]) for key in ("features", "labels", "measured"))
    for names in (features, labels):
        if not 0 < len(names) == len(set(names)) or not all(
            name and b"\0" not in name.encode() for name in names
        ):
            raise ValueError("a name is missing, repeated or not text")
    if len(labels) > MAX_LABELS:
        raise ValueError(f"it has over {MAX_LABELS} labels")
    numbers = {key: np.array(entry[key], np.float64).reshape(len(labels)) for key in _PER_LABEL}
    if not all((np.abs(values) <= MAX_MAGNITUDE).all() for values in numbers.values()):
        raise ValueError("a number is out of range")
    if ((numbers["thresholds"] < 0) | (numbers["thresholds"] > 1)).any():
        raise ValueError("a threshold is not a probability")
    if (
        entry["raw_scale"] not in ("log-odds", "probability")
        or not entry["parts"]
        or set(measured) - set(labels)
    ):
        raise ValueError("its numbers do not fit its labels and features")
    parts = tuple(
        PART_KINDS[part["kind"]].from_arrays(
            {name: array(stored) for name, stored in part["arrays"].items()}, len(features), len(labels)
        )
        for part in entry["parts"]
    )
    return Predictor(features, labels, parts, raw_scale=entry["raw_scale"], measured=measured, **numbers)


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

    def array(entry: Mapping[str, Any]) -> NDArray[Any]:
        if not re.fullmatch(r"[<|][biuf][1248]", entry["type"]):
            raise ValueError(f"an array is of type {entry['type'][:20]!r}")
        return np.frombuffer(content(entry["member"]), entry["type"]).reshape(entry["shape"])

    if DESCRIPTION in unread and unread[DESCRIPTION].file_size > MAX_DESCRIPTION_BYTES:
        raise ValueError(f"its description is over {MAX_DESCRIPTION_BYTES >> 20} MB")
    description = json.loads(content(DESCRIPTION)) if DESCRIPTION in unread else {}
    if description.get("format") != FORMAT:
        raise InputError("is a ZIP archive, but not an rnafate model", name)
    if not description["format_version"] >= 1:
        raise ValueError("it has no valid format version")
    if description["format_version"] > FORMAT_VERSION:
        raise InputError(
            f"is in model format {description['format_version']}, and rnafate {__version__} reads up to "
            f"{FORMAT_VERSION}; upgrade rnafate",
            name,
        )
    stored = (
        _from_format_1(description["parts"])
        if description["format_version"] == 1
        else description["predictors"]
    )
    return Model(
        kind=str(description["kind"]),
        recipe=str(description["recipe"]),
        predictors={key: _predictor(entry, array) for key, entry in stored.items()},
        metrics=dict(description["metrics"]),
        training=dict(description["training"]),
        settings=dict(description["settings"]),
        tables={key: array(entry) for key, entry in description["tables"].items()},
    )

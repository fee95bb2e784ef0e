"""Saves an enrolled authenticator as plain arrays and numbers, so that loading it runs no code from the file."""

import zipfile
from pathlib import Path
from typing import BinaryIO

import skops.io
from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_is_fitted

from authbook import store
from authbook.errors import InputError
from authbook.models.authenticators.migrations import usual_range_of_format_1
from authbook.models.authenticators.prototypes import Prototypes
from authbook.models.gait import GaitModel
from authbook.models.typing_model import TypingModel

FORMAT_VERSION = 2
# Unpacked. The largest model of 5,000 users and 2,000 features takes about 600 MB, nearly all of it in arrays.
MOST_BYTES, MOST_SCHEMA_BYTES = 10**9, 5 * 10**7
_KINDS = {"typing": TypingModel, "gait": GaitModel, "prototypes": Prototypes}


def save(model: TypingModel | GaitModel, path: str | Path) -> None:
    """Write the model to `path`. Of existing files, only an earlier authenticator is replaced."""
    if type(model) not in (TypingModel, GaitModel):
        raise InputError(f"Only a TypingModel or a GaitModel can be saved, not a {type(model).__name__}.")
    check_is_fitted(model)
    path = Path(path)
    if path.exists() and path.stat().st_size:
        try:
            load(path)
        except InputError as error:
            raise InputError(f"{error} It was not replaced: move it, or choose another name.") from None
    with store.replacing(path) as scratch:
        skops.io.dump({"format": FORMAT_VERSION, "model": _plain(model)}, scratch, compression=zipfile.ZIP_DEFLATED)


def load(path: str | Path) -> TypingModel | GaitModel:
    with Path(path).open("rb") as file:
        try:
            return _read(file, path)
        except InputError:
            raise
        except Exception as error:  # a flipped byte can surface as nearly anything, from zlib, zipfile, json or numpy
            raise InputError(f"{path} is damaged, or is not an authenticator that authbook saved ({error}).") from error


def _read(file: BinaryIO, path: str | Path) -> TypingModel | GaitModel:
    too_large = InputError(f"{path} is too large for an authenticator, which unpacks to at most {MOST_BYTES:,} bytes.")
    if Path(path).stat().st_size > MOST_BYTES:
        raise too_large
    with zipfile.ZipFile(file) as archive:
        unpacked = sum(member.file_size for member in archive.infolist())
        if unpacked > MOST_BYTES or archive.getinfo("schema.json").file_size > MOST_SCHEMA_BYTES:
            raise too_large
        # zipfile unpacks a member that understates its size in one go, but a checking read goes piece by piece.
        if member := archive.testzip():
            raise zipfile.BadZipFile(f"{member} fails its checksum")
    # Trusting no types makes skops refuse any class or function that it does not know to be harmless.
    saved = skops.io.load(file, trusted=[])
    if saved["format"] > FORMAT_VERSION:
        raise InputError(
            f"{path} has format {saved['format']}, and this authbook reads up to {FORMAT_VERSION}. Upgrade authbook."
        )
    model = _restored(saved["model"])
    if isinstance(model, GaitModel) and saved["format"] == 1:
        model.usual_ = usual_range_of_format_1(model)
    check_is_fitted(model, "usual_" if isinstance(model, GaitModel) else "coefficients_")
    return model


def _plain(model: BaseEstimator) -> dict:
    state = dict(vars(model))
    if isinstance(model, GaitModel):
        state["prototypes_"] = {view: _plain(prototypes) for view, prototypes in model.prototypes_.items()}
        state["channels"] = [str(channel) for channel in model.channels]
    return {"kind": next(name for name, kind in _KINDS.items() if kind is type(model)), "state": state}


def _restored(plain: dict) -> BaseEstimator:
    model: BaseEstimator = object.__new__(_KINDS[plain["kind"]])
    vars(model).update(plain["state"])
    if isinstance(model, GaitModel):
        model.prototypes_ = {view: _restored(saved) for view, saved in model.prototypes_.items()}
    return model

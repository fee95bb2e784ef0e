"""Saves an enrolled authenticator as plain arrays and numbers, so that loading it runs no code from the file."""

import zipfile
from pathlib import Path

import skops.io
from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_is_fitted

from authbook import store
from authbook.errors import InputError
from authbook.models.gait import GaitModel
from authbook.models.prototypes import Prototypes
from authbook.models.typing_model import TypingModel

FORMAT_VERSION = 1
_KINDS = {"typing": TypingModel, "gait": GaitModel, "prototypes": Prototypes}


def save(model: TypingModel | GaitModel, path: str | Path) -> None:
    if type(model) not in (TypingModel, GaitModel):
        raise InputError(f"Only a TypingModel or a GaitModel can be saved, not a {type(model).__name__}.")
    check_is_fitted(model)
    with store.replacing(Path(path)) as scratch:
        skops.io.dump({"format": FORMAT_VERSION, "model": _plain(model)}, scratch, compression=zipfile.ZIP_DEFLATED)


def load(path: str | Path) -> TypingModel | GaitModel:
    try:
        # Trusting no types makes skops refuse any class or function that it does not know to be harmless.
        saved = skops.io.load(path, trusted=[])
        if saved["format"] == FORMAT_VERSION:
            return _restored(saved["model"])
    except (zipfile.BadZipFile, KeyError, TypeError, ValueError) as error:
        raise InputError(f"{path} is damaged, or is not an authenticator that authbook saved ({error}).") from error
    raise InputError(
        f"{path} has format {saved['format']}, and this authbook reads {FORMAT_VERSION}. Upgrade authbook."
    )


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

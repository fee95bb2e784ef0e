"""Saves an enrolled authenticator as plain arrays and numbers, so that loading it runs no code from the file."""

import zipfile
from pathlib import Path
from typing import Any, BinaryIO, get_args

import skops.io
from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_is_fitted

from authbook import store
from authbook.errors import InputError
from authbook.models.authenticators.gait_authenticator import GaitAuthenticator
from authbook.models.authenticators.lock import Lock
from authbook.models.authenticators.migrations import from_format_2, usual_range_of_format_1
from authbook.models.authenticators.prototypes import Prototypes
from authbook.models.authenticators.typing_authenticator import TypingAuthenticator
from authbook.models.gait import GaitModel
from authbook.models.typing_model import TypingModel

FORMAT_VERSION = 3
# Unpacked. The largest model of 5,000 users and 2,000 features takes about 600 MB, nearly all of it in arrays.
MOST_BYTES, MOST_SCHEMA_BYTES = 10**9, 5 * 10**7
Saved = TypingAuthenticator | GaitAuthenticator | Lock | TypingModel | GaitModel
_KINDS: dict[str, type] = {
    "typing": TypingModel,
    "gait": GaitModel,
    "prototypes": Prototypes,
    "typing authenticator": TypingAuthenticator,
    "gait authenticator": GaitAuthenticator,
    "lock": Lock,
}


def save(model: Saved, path: str | Path) -> None:
    """Write an authenticator, a lock or a fitted model to `path`. Of existing files, only such a one is replaced."""
    if type(model) not in get_args(Saved):
        kinds = ", ".join(kind.__name__ for kind in get_args(Saved))
        raise InputError(f"Only one of {kinds} can be saved, not a {type(model).__name__}.")
    if isinstance(model, BaseEstimator):
        check_is_fitted(model)
    path = Path(path)
    if path.exists() and path.stat().st_size:
        try:
            load(path)
        except InputError as error:
            raise InputError(f"{error} It was not replaced: move it, or choose another name.") from None
    with store.replacing(path) as scratch:
        skops.io.dump({"format": FORMAT_VERSION, "model": _plain(model)}, scratch, compression=zipfile.ZIP_DEFLATED)


def load(path: str | Path) -> Any:
    """What `save` wrote, in this release or an earlier one."""
    with Path(path).open("rb") as file:
        try:
            return _read(file, path)
        except InputError:
            raise
        except Exception as error:  # a flipped byte can surface as nearly anything, from zlib, zipfile, json or numpy
            raise InputError(f"{path} is damaged, or is not an authenticator that authbook saved ({error}).") from error


def _read(file: BinaryIO, path: str | Path) -> Saved:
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
    if saved["format"] < 3:
        from_format_2(model)
    if not isinstance(model, Saved):
        raise TypeError(f"it holds a {type(model).__name__}")
    if isinstance(model, BaseEstimator):
        check_is_fitted(model, "usual_" if isinstance(model, GaitModel) else "coefficients_")
    return model


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    kind = next((name for name, kind in _KINDS.items() if kind is type(value)), None)
    if kind is None:
        return value
    state = _plain(vars(value))
    if isinstance(value, GaitModel):
        state["channels"] = [str(channel) for channel in value.channels]
    return {"kind": kind, "state": state}


def _restored(plain: Any) -> Any:
    if not isinstance(plain, dict):
        return plain
    if set(plain) != {"kind", "state"}:
        return {key: _restored(item) for key, item in plain.items()}
    value: Any = object.__new__(_KINDS[plain["kind"]])
    vars(value).update(_restored(plain["state"]))
    return value

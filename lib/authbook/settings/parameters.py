"""Checks a notebook's parameters and fills in those left open. A name means the same in every notebook."""

from collections.abc import Mapping
from typing import Any

from authbook import vocabulary as names
from authbook.errors import InputError
from authbook.optimisers import short_name
from authbook.settings.catalog import Notebook, choose_from
from authbook.settings.kinds import Kind, existing_path, factory, number, one_of, several, text, texts, whole
from authbook.settings.profiles import PROFILES, sizes

_TRIALS = names.LONG_TRIALS + names.SHORT_TRIALS
_MODELS = names.CLASSICAL_MODELS + names.NETWORKS
_activity = one_of(names.ACTIVITIES, {folder: activity for activity, folder in names.FOLDER_OF.items()})
_FEWEST = {"audit": {"subjects": 3, "users": 2}, "beyond": {"subjects": 3}}

KINDS: dict[str, Kind] = {
    "profile": one_of(PROFILES),
    "seed": whole(0, 2**32 - 1),
    "test_share": number(0.01, 0.9),
    "scaling": one_of(names.SCALINGS),
    # Motion
    "reading": one_of(list(names.READINGS)),
    "subjects": several(one_of(names.SUBJECTS), {"all": names.SUBJECTS}, at_least=2, sort=True),
    "trials": several(
        one_of(_TRIALS), {"long": names.LONG_TRIALS, "short": names.SHORT_TRIALS, "all": _TRIALS}, sort=True
    ),
    "activities": several(_activity, {"all": names.ACTIVITIES, "moving": names.MOVING, "still": names.STILL}),
    "channels": several(one_of(names.CHANNELS), {"all": names.CHANNELS, **names.SENSORS}),
    "timestamp": one_of(["none", "recording", "file"], {"false": "none"}),
    "split": one_of(["random", "blocks", "trial"]),
    "row_share": number(0.001, 1),
    "tested_rows": whole(10, 10**9),
    "subject": one_of(names.SUBJECTS),
    "doing": _activity,
    "window": whole(1, 1000),
    "step": whole(1, 10_000),
    "models": several(
        one_of([*_MODELS, "rf_windows"]),
        {"classical": names.CLASSICAL_MODELS, "networks": names.NETWORKS, "all": _MODELS},
    ),
    "neighbours": whole(1, 1000),
    "trees": whole(1, 10_000),
    "epochs": whole(1, 10_000),
    "batch_size": whole(1, 10_000),
    "train_every": whole(1, 100),
    "updates": whole(1, 10**6),
    "half_life": number(0.05, 600),
    "lock_outs": number(0, 1000),
    # Keystrokes
    "owners": whole(1, 5000),
    "enrol": whole(5, 14),  # RHU's smallest user has 15 samples
    "cheap_users": several(whole(1, len(names.RHU_USERS)), {"all": names.RHU_USERS}, sort=True),
    "mixtures": whole(1, 20),
    "cmu_users": whole(1, 51),
    "detectors": several(one_of(names.DETECTORS), {"all": names.DETECTORS}),
    "users": several(whole(1, len(names.RHU_USERS)), {"all": names.RHU_USERS}, sort=True),
    "multiplier": whole(0, 1000),
    "gan_epochs": whole(1, 100_000),
    "gan_lengths": several(whole(1, 100_000), sort=True),
    "typist": whole(1, len(names.RHU_USERS)),
    "sample": whole(1, 1000),
    "gan_batch": whole(10, 10_000, multiple_of=10),  # CTGAN's critic sees rows in packs of ten
    "optimiser": lambda name: short_name(str(name)),
    "optimisers": several(short_name),
    "classifier": one_of(names.CLASSIFIERS),
    "classifiers": several(one_of(names.CLASSIFIERS), {"all": names.CLASSIFIERS}),
    "population": whole(5, 10_000),
    "generations": whole(1, 100_000),
    "weight": number(0, 1),
    "binarisation": one_of(names.BINARISATIONS),
    "runs": whole(1, 1000),
    # A reader's own data
    "data": existing_path,
    **dict.fromkeys(
        ["user", "session", "order", "entry", "key", "press", "release", "time", "activity", "sheet"], text
    ),
    **dict.fromkeys(["features", "include", "exclude"], texts),
    "decimal": one_of(["point", "comma"], {".": "point", ",": "comma"}),
    "rate": number(1, 10_000),
    "model": factory,
    "real_rows": whole(5, 1000),
}


def check(notebook: Notebook, given: Mapping[str, Any]) -> dict[str, Any]:
    """The given parameters as Python values."""
    checked: dict[str, Any] = {}
    for name, value in given.items():
        if name not in notebook.parameters:
            raise InputError(f"{notebook.name} has no parameter {name!r}. {choose_from(name, notebook.parameters)}")
        if notebook.parameters[name].default is None and str(value).lower() == "none":
            checked[name] = None
            continue
        try:
            checked[name] = KINDS[name](value) if name in KINDS else value
        except InputError as error:
            raise InputError(f"{name}={value} is not valid. {error}") from None
    return checked


def resolve(notebook: Notebook, given: Mapping[str, Any]) -> dict[str, Any]:
    """Every parameter's value: given, or else the default, or else the profile's or the reading's."""
    values = check(notebook, {name: default for name, (default, _) in notebook.parameters.items()} | dict(given))
    implied = names.READINGS[values.get("reading", "text")] | sizes(notebook.name, values["profile"])
    implied["step"] = values.get("window") or implied.get("window")
    if values.get("split") == "trial":
        implied["trials"] = _TRIALS
    values = {name: implied.get(name) if value is None else value for name, value in values.items()}
    _check_together(notebook, values)
    return values


def _check_together(notebook: Notebook, values: Mapping[str, Any]) -> None:
    """Refuse what would otherwise fail only after some fits."""
    if values.get("split") == "trial" and "trials" not in values:
        raise InputError(f"{notebook.name} chooses the trials itself. Choose split from: random, blocks.")
    for name, fewest in _FEWEST.get(notebook.part, {}).items():
        if name in values and len(values[name]) < fewest:
            raise InputError(f"{notebook.name} needs at least {fewest} {name}.")
    done = {trial for activity in values.get("activities", names.ACTIVITIES) for trial in names.TRIALS_OF[activity]}
    if done.isdisjoint(values.get("trials", _TRIALS)):
        raise InputError(f"None of these trials is of these activities. Theirs are: {as_typed(sorted(done))}.")


def as_typed(value: Any) -> str:
    return ",".join(map(str, value)) if isinstance(value, list) else str(value)

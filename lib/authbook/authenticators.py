"""Authenticators that enrol an owner from a raw log, and judge new input."""

from authbook.models.authenticators.base import TooFewPeopleWarning
from authbook.models.authenticators.calibration import Calibration
from authbook.models.authenticators.decision import Decision
from authbook.models.authenticators.gait_authenticator import GaitAuthenticator
from authbook.models.authenticators.lock import Lock
from authbook.models.authenticators.typing_authenticator import TypingAuthenticator
from authbook.models.saving import load, save

__all__ = [
    "Calibration",
    "Decision",
    "GaitAuthenticator",
    "Lock",
    "TooFewPeopleWarning",
    "TypingAuthenticator",
    "load",
    "save",
]

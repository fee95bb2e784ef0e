"""The usual names of a log's columns, by what they are for."""

import re
from collections.abc import Iterable

TOUCH = ("pressure", "area", "x", "y")  # what a touch screen adds to each key
_UNIT = r"(in)?(s|sec|secs|seconds|ms|millis|milliseconds|us|µs|micros|ns|nanos)?"
_NUMBER = r"(id|no|nr|num|number|index|idx)?"
# Without spaces or punctuation.
_USUAL_NAMES = {
    "user": rf"(user|subject|participant|person)({_NUMBER}|name)",
    "session": rf"(session|sitting|visit|day|block){_NUMBER}",
    "entry": rf"(sample|rep|repetition|attempt|entry|trial|try){_NUMBER}",
    "password": rf"(password|passphrase|phrase|pin|word|text|sentence)({_NUMBER}|type|name)",
    "key": r"key(code|name|label|char|value)?|char(acter)?|letter",
    "press": rf"(t|time|timestamp)?(key|touch)?(press(ed)?|down)(t|time|at|timestamp)?{_UNIT}",
    "release": rf"(t|time|timestamp)?(key|touch)?(released?|up)(t|time|at|timestamp)?{_UNIT}",
    "direction": r"(key|event)?(direction|event|action|type|state)|updown|downup|is(down|press(ed)?)|pressed",
    "time": rf"(event|sensor|unix|epoch)?(t|ts|time|timestamp|datetime|seconds|(seconds|time)?elapsed(time)?){_UNIT}",
    "activity": r"(activity|act)(id|name|label)?",
    "sensor": r"sensor(type|name|id)?",
    "device": r"(device|phone|placement|position|location|source)(id|name)?",
    "pressure": r"(touch|finger|key)?(pressure|force)",
    "area": r"(touch|finger|contact)?(area|size)",
    "x": r"(raw|touch|pos|position)?x(pos|position|coord|coordinate)?",
    "y": r"(raw|touch|pos|position)?y(pos|position|coord|coordinate)?",
}


def usually(role: str, columns: Iterable[str]) -> list[str]:
    """Those of the columns whose name is a usual one for the role."""
    pattern = _USUAL_NAMES.get(role)
    return [one for one in columns if pattern and re.fullmatch(pattern, re.sub(r"[\W_]", "", str(one).lower()))]

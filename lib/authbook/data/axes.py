"""Which channels are one sensor's x, y and z."""

import re
from collections.abc import Sequence

_AXIS = re.compile(
    r"(?<![a-z])[xyz](?![a-z])|(?<=[a-z])[xyz]$|(?-i:(?<=[a-z])[XYZ](?=[A-Z_ ]))|^[xyz](?=acc|gyr|mag|axis|rot|grav)",
    re.IGNORECASE,
)
_UNIT = re.compile(r"\s*[(\[][^xyz()\[\]]*[)\]]", re.IGNORECASE)


def vectors_among(channels: Sequence[str]) -> list[list[int]]:
    """The positions of each sensor's axes, going by names such as acc_x, AccX (g), x-axis or gravity.x."""
    sensors: dict[str, dict[str, int]] = {}
    for position, name in enumerate(_UNIT.sub("", name) for name in channels):
        if found := list(_AXIS.finditer(name)):
            axis = found[-1]
            sensors.setdefault((name[: axis.start()] + name[axis.end() :]).lower(), {})[axis[0].lower()] = position
    return [[axes[axis] for axis in "xyz"] for axes in sensors.values() if len(axes) == 3]

"""Seeds that follow from what is computed, never from the order of computing it."""

import hashlib


def derive_seed(*identity: object) -> int:
    digest = hashlib.sha256("/".join(map(str, identity)).encode()).digest()
    return int.from_bytes(digest[:4], "big") >> 1

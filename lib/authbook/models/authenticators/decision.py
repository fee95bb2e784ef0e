"""What an authenticator answers."""

from dataclasses import dataclass

ACCEPT, REJECT, CANNOT_TELL = "accept", "reject", "cannot tell"


@dataclass(frozen=True)
class Decision:
    """`outcome` is "accept", "reject" or "cannot tell". Only the first is true, so `if decision:` is safe."""

    outcome: str
    reason: str
    score: float = float("nan")  # above zero is accepted

    @classmethod
    def of(cls, score: float, doubt: str = "") -> Decision:
        if doubt:
            return cls(CANNOT_TELL, doubt)
        return cls(ACCEPT, "like the owner", score) if score > 0 else cls(REJECT, "unlike the owner", score)

    def __bool__(self) -> bool:
        return self.outcome == ACCEPT

    def __str__(self) -> str:
        return f"{self.outcome} ({self.reason})"

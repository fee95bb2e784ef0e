"""mealpy's optimisers by name, and the ways to turn a position into a mask. Quick to import."""

from authbook.errors import InputError

BINARISATIONS = ["threshold", "sigmoid", "v_shaped"]
# What stands in for mealpy's class of that name. Its HHO has kept its rule since 3.0.3.
MOVES: dict[str, dict[str, str]] = {
    "mealpy": {"WOA": "GreedyWOA"},
    "published": {"WOA": "PublishedWOA", "HHO": "PublishedHHO"},
    "latest": {},
}


def optimiser_class(name: str) -> type:
    """The class that "WOA", "ga", "HI_WOA" or "PublishedWOA" means."""
    from mealpy import get_all_optimizers

    from authbook.models.one3a.greedy import GreedyWOA
    from authbook.models.one3a.published import PublishedHHO, PublishedWOA

    classes = {
        kind.__name__.lower(): kind
        for kind in (*get_all_optimizers(verbose=False).values(), GreedyWOA, PublishedWOA, PublishedHHO)
    }
    for prefix in ("", "original", "base"):
        if found := classes.get(prefix + name.lower()):
            return found
    choices = ", ".join(sorted({kind.__name__.removeprefix("Original") for kind in classes.values()}))
    raise InputError(f"mealpy has no optimiser {name!r}. Choose from: {choices}")


def short_name(name: object) -> str:
    typed = str(name).upper()
    # Importing mealpy takes a second, which the paper's own two need not wait for.
    return typed if typed in ("WOA", "HHO") else optimiser_class(str(name)).__name__.removeprefix("Original")

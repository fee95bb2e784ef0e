"""Errors that a user can put right, and so should see without a traceback."""


class InputError(ValueError):
    """A parameter or a file is wrong. The message says which, and what to do."""

    def _render_traceback_(self) -> list[str]:
        # IPython shows this in place of the stack.
        return [f"{type(self).__name__}: {self}"]


class DataUnavailableError(InputError):
    """A data set is neither in the data folder nor downloadable."""


class RunError(RuntimeError):
    """A notebook or the book's renderer failed. The message says where."""

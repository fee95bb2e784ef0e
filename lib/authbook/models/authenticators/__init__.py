"""The parts of `TypingModel` and `GaitModel`."""

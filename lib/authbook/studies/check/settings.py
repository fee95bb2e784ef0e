"""The check has no settings of its own: each sample has its page's."""

from authbook.settings.study import Study

STUDY = Study(kinds={}, sizes={}, seconds={"record": (0, 180)}, recorded=False)

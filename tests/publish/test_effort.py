import time
from contextlib import suppress

import pytest

from authbook import store
from authbook.publish.effort import Effort


def test_a_resumed_recording_counts_all_its_attempts_and_knows_others_fits(empty_cache):
    store.write(store.entry("fits", "before"), 0)

    def interrupted():
        with Effort("motion"):
            store.write(store.entry("fits", "own"), 0)
            time.sleep(0.2)
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        interrupted()
    store.write(store.entry("fits", "between"), 0)
    with Effort("motion") as resumed:
        pass
    assert (resumed.attempts, resumed.inherited) == (2, {"before", "between"})
    assert resumed.seconds >= 0.2
    assert resumed.gigabytes > 0
    assert (Effort("motion").attempts, Effort("motion").inherited) == (1, {"before", "between", "own"})


def test_a_recording_that_moves_names_each_of_its_machines_once(empty_cache, monkeypatch):
    for machine in ["laptop", "server", "laptop"]:
        monkeypatch.setattr("authbook.publish.effort._hardware", lambda machine=machine: machine)
        with suppress(KeyboardInterrupt), Effort("motion") as effort:
            raise KeyboardInterrupt
    assert effort.machines == ["laptop", "server"]

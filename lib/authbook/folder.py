"""An output folder, in which authbook replaces only what it wrote."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path

import xxhash

from authbook import store
from authbook.errors import InputError

MANIFEST = ".authbook"


class Folder:
    """A hidden manifest holds the checksum of each file written. A file that has been edited since is the user's."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def written(self) -> dict[str, list[str]]:
        manifest = self.path / MANIFEST
        try:
            listed = json.loads(manifest.read_bytes()) if manifest.exists() else {}
            return {name: list(sums) for name, sums in listed.items() if ".." not in name and not Path(name).anchor}
        except ValueError, AttributeError, TypeError:
            raise self._refusal([MANIFEST]) from None

    def foreign(self, names: Iterable[str]) -> list[str]:
        """Those of these names under which there is something other than what authbook wrote."""
        written = self.written()
        present = {name: path for name in names if (path := self.path / name).exists() or path.is_symlink()}
        return [
            name
            for name, path in present.items()
            if path.is_symlink() or not path.is_file() or _checksum(path.read_bytes()) not in written.get(name, [])
        ]

    def claim(self, names: Iterable[str]) -> None:
        """Refuse unless all these files may be replaced. Call it before any work."""
        if self.path.exists() and not self.path.is_dir():
            raise InputError(f"{self.path} is a file, and the results need a folder. Choose another.")
        if foreign := self.foreign(names):
            raise self._refusal(foreign)

    def claim_all(self) -> None:
        """The same, for files whose names are not known yet."""
        self.claim(self.written() or [entry.name for entry in self.path.glob("[!.]*")])

    def replace(self, files: Mapping[str, bytes]) -> None:
        """Write these files, and remove the others that an earlier run wrote, which would pass for this run's."""
        self.claim(files)
        old, new = self.written(), {name: [_checksum(content)] for name, content in files.items()}
        outdated = set(old) - set(new) - set(self.foreign(set(old) - set(new)))
        # Both versions are listed for a moment, so that a run that is killed now can be repeated.
        self._list({name: old.get(name, []) + new.get(name, []) for name in old | new})
        for name, content in files.items():
            if old.get(name) != new[name] or not (self.path / name).exists():
                self._write(name, content)
        for name in outdated:
            (self.path / name).unlink(missing_ok=True)
        self._list(new)

    def _list(self, checksums: Mapping[str, list[str]]) -> None:
        lines = ",\n".join(f"{json.dumps(name)}: {json.dumps(checksums[name])}" for name in sorted(checksums))
        self._write(MANIFEST, f"{{\n{lines}\n}}\n".encode())

    def _write(self, name: str, content: bytes) -> None:
        (self.path / name).parent.mkdir(parents=True, exist_ok=True)
        with store.replacing(self.path / name) as scratch:
            scratch.write_bytes(content)

    def _refusal(self, names: list[str]) -> InputError:
        more = f" and {len(names) - 3} more" if len(names) > 3 else ""
        return InputError(
            f"{self.path} holds files that authbook did not write, or that have been edited: "
            f"{', '.join(sorted(names)[:3])}{more}. Nothing was replaced. Move them, or choose another folder."
        )


def _checksum(content: bytes) -> str:
    return xxhash.xxh64_hexdigest(content)

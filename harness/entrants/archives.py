"""Unpacking a zip, within limits, and never outside its own folder."""

import io
import os
import shutil
import stat
import tempfile
import zlib
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from bj_bench.engine import InputError
from bj_bench.engine.errors import quoted

from .submission import LEFT_OUT, MAX_DEPTH, MAX_FILES, entry_mb


class ZipLimits(NamedTuple):
    files: int
    megabytes: int  # once unpacked
    depth: int


FOR_A_CLASS = ZipLimits(200_000, 4096, 3 * MAX_DEPTH)

_INDEX_BYTES_FOR_EACH_FILE = 1000
_ENCRYPTED = 0x1


def unpacked(archive: Path, scratch: Path, limits: ZipLimits | None = None) -> Path:
    """Unpack a zip into a new folder under `scratch`, named like the zip, and return it."""
    limits = limits or ZipLimits(MAX_FILES, entry_mb.get(), MAX_DEPTH)
    folder = Path(tempfile.mkdtemp(dir=scratch), archive.name)
    folder.mkdir()
    try:
        with _Capped(archive, limits) as file, ZipFile(file) as zip_file:
            members = _members(archive, zip_file, limits)
            for name, member in members:
                _extract(zip_file, member, folder / name)
    except (BadZipFile, EOFError, zlib.error, NotImplementedError, UnicodeError) as error:
        raise InputError(f"{archive} is not a whole zip file ({error}); zip it again") from None
    except (FileExistsError, NotADirectoryError) as error:
        name = quoted(os.path.relpath(error.filename, folder), 100)
        raise InputError(f"{archive} holds {name} twice; zip it again") from None
    # Links are made last, so nothing is written through them. An entry with a link is refused.
    for name, member in members:
        if _is_link(member) and not os.path.lexists(folder / name):
            (folder / name).symlink_to("/nowhere/at/all")
    return folder


class _Capped(io.FileIO):
    """A file that refuses huge reads, as `ZipFile` takes a minute over an index of millions."""

    def __init__(self, archive: Path, limits: ZipLimits) -> None:
        super().__init__(archive)
        self._archive, self._limits = archive, limits

    def read(self, size: int | None = -1, /) -> bytes:
        if (size or 0) > self._limits.files * _INDEX_BYTES_FOR_EACH_FILE:
            raise _too_large(self._archive, self._limits)
        return super().read(size)


def _members(archive: Path, zip_file: ZipFile, limits: ZipLimits) -> list[tuple[str, ZipInfo]]:
    """List the members to unpack, each with its path, or refuse an unsafe or oversized zip."""
    members = []
    for member in zip_file.infolist():
        name = PurePosixPath(member.filename.replace("\\", "/"))  # as PowerShell writes it
        if name.parts in ((), ("/",)):
            continue
        if PureWindowsPath(name).anchor or ".." in name.parts:
            shown = quoted(member.filename, 100)
            raise InputError(f"{archive} has {shown}, which leads outside it; zip a plain folder")
        if any(part.startswith(LEFT_OUT) for part in name.parts):
            continue
        if len(name.parts) > limits.depth:
            raise InputError(f"{archive} has folders nested over {limits.depth} deep; flatten them")
        # The other methods are unpacked in one piece, however large that turns out to be.
        if member.flag_bits & _ENCRYPTED or member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise InputError(
                f"{archive} has a password or an unusual compression; zip it with the defaults"
            )
        members.append((str(name), member))
    folders = {folder for name, _ in members for folder in PurePosixPath(name).parents}
    size = sum(member.file_size for _, member in members)
    if max(len(members), len(folders)) > limits.files or size > limits.megabytes * 2**20:
        raise _too_large(archive, limits)
    return members


def _extract(zip_file: ZipFile, member: ZipInfo, target: Path) -> None:
    is_folder = member.filename.endswith(("/", "\\"))
    (target if is_folder else target.parent).mkdir(parents=True, exist_ok=True)
    if not (is_folder or _is_link(member)):
        with zip_file.open(member) as source, target.open("xb") as copy:
            shutil.copyfileobj(source, copy)


def _is_link(member: ZipInfo) -> bool:
    return stat.S_ISLNK(member.external_attr >> 16)


def _too_large(archive: Path, limits: ZipLimits) -> InputError:
    limit = f"{limits.files:,} files or {limits.megabytes:,} MB"
    return InputError(f"{archive} unpacks to over {limit}; leave out what it does not need")

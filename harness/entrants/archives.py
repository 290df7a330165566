"""Unpacking a zip, within limits, and never outside its own folder."""

import errno
import io
import os
import shutil
import stat
import tempfile
import unicodedata
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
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


class Member(NamedTuple):
    path: PurePosixPath
    info: ZipInfo

    @property
    def is_folder(self) -> bool:
        return self.info.filename.endswith(("/", "\\"))


_INDEX_BYTES_FOR_EACH_FILE = 1000
_ENCRYPTED, _UTF_8 = 0x1, 0x800  # flags of a member


def limits_of_an_entry() -> ZipLimits:
    return ZipLimits(MAX_FILES, entry_mb.get(), MAX_DEPTH)


def unpacked(archive: Path, scratch: Path) -> Path:
    """Unpack an entry's zip into a new folder under `scratch`, named like the zip."""
    limits = limits_of_an_entry()
    folder = Path(tempfile.mkdtemp(dir=scratch), archive.name)
    folder.mkdir()
    with opened(archive, limits) as zip_file:
        members = without_clutter(members_of(zip_file))
        check_members(archive, members, limits)
        unpack(archive, zip_file, members, folder)
    return folder


@contextmanager
def opened(archive: Path, limits: ZipLimits) -> Iterator[ZipFile]:
    with _reporting_damage(archive), _Capped(archive, limits) as file, ZipFile(file) as zip_file:
        yield zip_file


def members_of(zip_file: ZipFile) -> list[Member]:
    members = (Member(_path_of(info), info) for info in zip_file.infolist())
    return [member for member in members if member.path.parts not in ((), ("/",))]


def without_clutter(members: Iterable[Member]) -> list[Member]:
    """Leave out hidden files and caches, but keep a path with `..`, which must be refused."""
    return [
        member
        for member in members
        if ".." in member.path.parts or not any(e.startswith(LEFT_OUT) for e in member.path.parts)
    ]


def check_members(subject: Path, members: list[Member], limits: ZipLimits) -> None:
    """Refuse members that are unsafe to unpack, or too many or too large."""
    for path, info in members:
        if PureWindowsPath(path).anchor or ".." in path.parts:
            shown = quoted(info.filename, 100)
            raise InputError(f"{subject} has {shown}, which leads outside it; zip a plain folder")
        if len(path.parts) > limits.depth:
            raise InputError(f"{subject} has folders nested over {limits.depth} deep; flatten them")
        # The other methods are unpacked in one piece, however large that turns out to be.
        if info.flag_bits & _ENCRYPTED or info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise InputError(
                f"{subject} has a password or an unusual compression; zip it with the defaults"
            )
    if not are_within(members, limits):
        raise _too_large(subject, limits)


def are_within(members: list[Member], limits: ZipLimits) -> bool:
    folders = {folder for member in members for folder in member.path.parents}
    size = sum(member.info.file_size for member in members)
    return max(len(members), len(folders)) <= limits.files and size <= limits.megabytes * 2**20


def unpack(subject: Path, zip_file: ZipFile, members: list[Member], place: Path) -> None:
    """Write members that have been checked. Errors call them `subject`."""
    for member in members:
        try:
            with _reporting_damage(subject):
                _extract(zip_file, member, place / member.path)
        except (FileExistsError, NotADirectoryError) as error:
            name = quoted(os.path.basename(error.filename), 100)
            raise InputError(f"{subject} holds {name} twice; zip it again") from None
        except OSError as error:
            if error.errno in (errno.ENOSPC, errno.EDQUOT):
                raise
            cause = f"{subject / member.path} cannot be unpacked ({error.strerror})"
            raise InputError(f"{cause}; use short, plain names") from None
    # Links are made last, so nothing is written through them. An entry with a link is refused.
    for path, info in members:
        if _is_link(info) and not os.path.lexists(place / path):
            (place / path).symlink_to("/nowhere/at/all")


@contextmanager
def _reporting_damage(subject: Path) -> Iterator[None]:
    try:
        yield
    except (BadZipFile, EOFError, zlib.error, NotImplementedError, UnicodeError) as error:
        raise InputError(f"{subject} is not a whole zip file ({error}); zip it again") from None


class _Capped(io.FileIO):
    """A file that refuses huge reads, as `ZipFile` takes a minute over an index of millions."""

    def __init__(self, archive: Path, limits: ZipLimits) -> None:
        super().__init__(archive)
        self._archive, self._limits = archive, limits

    def read(self, size: int | None = -1, /) -> bytes:
        if (size or 0) > self._limits.files * _INDEX_BYTES_FOR_EACH_FILE:
            raise _too_large(self._archive, self._limits)
        return super().read(size)


def _path_of(info: ZipInfo) -> PurePosixPath:
    name = info.filename
    if not info.flag_bits & _UTF_8:
        with suppress(UnicodeError):  # macOS writes UTF-8 without saying so, and accents apart
            name = unicodedata.normalize("NFC", name.encode("cp437").decode())
    return PurePosixPath(name.replace("\\", "/"))  # as PowerShell writes it


def _extract(zip_file: ZipFile, member: Member, target: Path) -> None:
    (target if member.is_folder else target.parent).mkdir(parents=True, exist_ok=True)
    if not (member.is_folder or _is_link(member.info)):
        with zip_file.open(member.info) as source, target.open("xb") as copy:
            shutil.copyfileobj(source, copy)


def _is_link(member: ZipInfo) -> bool:
    return stat.S_ISLNK(member.external_attr >> 16)


def _too_large(archive: Path, limits: ZipLimits) -> InputError:
    limit = f"{limits.files:,} files or {limits.megabytes:,} MB"
    return InputError(f"{archive} unpacks to over {limit}; leave out what it does not need")

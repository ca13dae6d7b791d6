"""Keeps compiled code on disk, in a file for each function. Any trouble with it costs a compilation, not the run."""

import sys
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path

import numba
from numba.core.caching import FunctionCache
from numba.core.registry import cpu_target

from sim.base.writing import drafted
from sim.engine.backend.fingerprints import digest_of

SHIPPED = Path(__file__).with_name("shipped")  # Only the stand-alone download has it.


def target() -> str:
    """Names the compiler, its options and the processor that it compiles for."""
    options = numba.config.BOUNDSCHECK, numba.config.OPT, cpu_target.target_context.codegen().magic_tuple()
    return digest_of(sys.implementation.cache_tag, numba.__version__, *options)


@cache
def folder() -> Path | None:
    """Where numba would cache: in NUMBA_CACHE_DIR, beside this file, or else for the user. None if it cannot."""
    if SHIPPED.is_dir():
        return SHIPPED
    try:
        return Path(FunctionCache(target).cache_path) / target()
    except RuntimeError:
        return None


def read(name: str, fingerprint: str) -> bytes | None:
    if home := folder():
        with suppress(OSError):
            label, _, code = (home / name).read_bytes().partition(b"\n")
            if label == _label(fingerprint, code):
                return code
    return None


def write(name: str, fingerprint: str, code: bytes) -> None:
    if home := folder():
        with suppress(OSError):
            home.mkdir(parents=True, exist_ok=True)
            with drafted(home / name) as (draft, file):
                file.write(_label(fingerprint, code) + b"\n" + code)
                file.close()
                draft.replace(home / name)


def _label(fingerprint: str, code: bytes) -> bytes:
    return f"{fingerprint} {zlib.crc32(code)}".encode()

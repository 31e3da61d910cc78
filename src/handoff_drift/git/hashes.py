"""Hashes that tell whether content has changed."""

from collections.abc import Iterable


def hash_of(pieces: Iterable[bytes], algorithm: str = "sha256") -> str:
    # A usual run hashes nothing, and need not load OpenSSL.
    import hashlib

    digest = hashlib.new(algorithm, usedforsecurity=False)
    for piece in pieces:
        digest.update(piece)
    return digest.hexdigest()

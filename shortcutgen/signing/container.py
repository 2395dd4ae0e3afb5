"""The outside of a signed shortcut: an Apple Encrypted Archive of profile 0, which is signed and not encrypted.

The signature covers only the head of the file. The head holds the MAC of the segment table, which covers the MAC of
each segment, so every link has to be followed before the payload means anything.
"""

import hashlib
import hmac
import struct
from dataclasses import dataclass

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from shortcutgen.signing import MAX_BYTES, MAX_MEGABYTES, Refused
from shortcutgen.signing.compression import decompress

SEGMENTS = 256  # In a cluster. One cluster holds far more than MAX_BYTES, so a second is never read.
MAX_AUTH_BYTES = 2**16
PREFIX = struct.Struct("<4s4sI")  # Magic, profile, size of the auth data that follows.
FIELDS = struct.Struct(f"128s32s32s32s48s32s{SEGMENTS * 40}s32s{SEGMENTS * 32}s")  # `signature` to `segment_macs`.
ROOT_HEADER = struct.Struct("<QQII2s22x")  # Payload size, file size, segment size, segments a cluster, algorithms.
ROW = struct.Struct("<II32s")  # Raw size, stored size, SHA-256 of the raw bytes.


@dataclass(frozen=True)
class Container:
    """The fields of a file, in their order."""

    prefix: bytes
    auth_data: bytes
    signature: bytes
    key_material: bytes
    salt: bytes
    root_mac: bytes
    root_header: bytes
    table_mac: bytes
    table: bytes
    next_cluster_mac: bytes
    segment_macs: bytes
    segments: bytes


def split(data: bytes) -> Container:
    """Cut a file into its fields. Nothing in them is proved yet."""
    if not data:
        raise Refused("it is empty")
    if data.startswith((b"bplist", b"<?xml")):
        raise Refused("it is not signed, and an iPhone imports only signed shortcuts")
    if not data.startswith(b"AEA1"):
        raise Refused("it is not a signed shortcut, which would begin with AEA1")
    if len(data) > MAX_BYTES:
        raise Refused(f"it is larger than the limit of {MAX_MEGABYTES} MB")
    try:
        _, profile, auth_size = PREFIX.unpack_from(data)
        if any(profile):
            raise Refused("it is an encrypted archive or a damaged one, not a signed shortcut")
        if auth_size > MAX_AUTH_BYTES:
            raise Refused("its header is damaged")
        start = PREFIX.size + auth_size
        fields = (*FIELDS.unpack_from(data, start), data[start + FIELDS.size :])
    except struct.error:
        raise Refused(f"it is cut short: it ends inside its headers, after {len(data):,} bytes") from None
    container = Container(data[: PREFIX.size], data[PREFIX.size : start], *fields)
    _, size, _, per_cluster, algorithms = ROOT_HEADER.unpack(container.root_header)
    if (per_cluster, algorithms) != (SEGMENTS, b"e\x02"):  # LZFSE and SHA-256.
        raise Refused("its header is damaged, or of a kind that Shortcuts does not write")
    if size != len(data):
        fault = "cut short" if len(data) < size else "padded"
        raise Refused(f"it is {fault}: it has {len(data):,} bytes and its header says {size:,}")
    return container


def payload(container: Container, signer: ec.EllipticCurvePublicKey) -> bytes:
    """What the container holds, provided that `signer` vouches for every byte of the file."""
    _check_signature(container, signer)
    point = signer.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    main_key = _derive(container.key_material, b"AEA_AMK" + container.prefix[4:8] + point, container.salt)
    extra = container.table_mac + container.auth_data
    _check_mac("header", container.root_mac, _derive(main_key, b"AEA_RHEK"), container.root_header, extra)
    cluster_key = _derive(main_key, b"AEA_CK" + bytes(4))
    extra = container.next_cluster_mac + container.segment_macs
    _check_mac("segment table", container.table_mac, _derive(cluster_key, b"AEA_CHEK"), container.table, extra)
    return _read_segments(container, cluster_key)


def _check_signature(container: Container, signer: ec.EllipticCurvePublicKey) -> None:
    length = container.signature[1] + 2  # DER, then zeros.
    if any(container.signature[length:]):
        raise Refused("its signature is damaged")
    head = container.prefix + container.auth_data + bytes(len(container.signature)) + container.key_material
    head += container.salt + container.root_mac + container.root_header + container.table_mac
    try:
        signer.verify(container.signature[:length], head, ec.ECDSA(SHA256()))
    except InvalidSignature:
        raise Refused("its signature does not match: it was changed after signing") from None


def _read_segments(container: Container, cluster_key: bytes) -> bytes:
    total = ROOT_HEADER.unpack(container.root_header)[0]
    if total > MAX_BYTES:
        raise Refused(f"it would unpack to more than the limit of {MAX_MEGABYTES} MB")
    rows = list(ROW.iter_unpack(container.table))
    if (sum(row[0] for row in rows), sum(row[1] for row in rows)) != (total, len(container.segments)):
        raise Refused("its segment table disagrees with its header")
    segments, offset = [], 0
    for index, (raw_size, stored_size, checksum) in enumerate(rows):
        if not raw_size and not stored_size:
            continue
        stored = container.segments[offset : offset + stored_size]
        offset += stored_size
        key = _derive(cluster_key, b"AEA_SK" + struct.pack("<I", index))
        _check_mac("contents", container.segment_macs[32 * index : 32 * (index + 1)], key, stored)
        segments.append(stored if raw_size == stored_size else decompress(stored, raw_size))
        if hashlib.sha256(segments[-1]).digest() != checksum:
            raise Refused("the checksum of its contents does not match")
    return b"".join(segments)


def _derive(key: bytes, info: bytes, salt: bytes | None = None) -> bytes:
    return HKDF(SHA256(), 32, salt, info).derive(key)


def _check_mac(what: str, mac: bytes, key: bytes, data: bytes, extra: bytes = b"") -> None:
    if not hmac.compare_digest(mac, hmac.digest(key, extra + data + struct.pack("<Q", len(extra)), "sha256")):
        raise Refused(f"the MAC of its {what} does not match: it was changed after signing")

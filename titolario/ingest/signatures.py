"""Taking a document out of its digital signatures (`.p7m`)."""

import binascii
import re

from titolario.errors import InputError
from titolario.ingest import limits

_BASE64_ENVELOPE = re.compile(rb"\s*+(?:-----BEGIN [A-Z0-9 ]+-----\s*+)?(M[H-I][\w+/]{20}[\w+/=\s]++)")
_ENVELOPE = re.compile(rb"\x30(?:[\x80-\x84]|.\x06)", re.DOTALL)  # an ASN.1 sequence, not a text's "0"


def unwrap(data: bytes) -> bytes:
    """The document inside any CAdES signatures. The signatures are not verified."""
    if len(data) > limits.FILE_BYTES:
        raise InputError(f"the file is larger than {limits.FILE_BYTES // limits.MB} MB")
    for _ in range(limits.SIGNATURES + 1):
        armoured = _BASE64_ENVELOPE.match(data)
        if not armoured and not _ENVELOPE.match(data):
            return data
        from asn1crypto.cms import ContentInfo

        try:
            envelope = ContentInfo.load(binascii.a2b_base64(armoured[1]) if armoured else data)
            data = envelope["content"]["encap_content_info"]["content"].native
        except (ValueError, TypeError, KeyError, RecursionError):
            raise InputError("the signed file is truncated, damaged or encrypted") from None
        if not isinstance(data, bytes):
            raise InputError("the file holds a signature without the signed document")
    raise InputError(f"the document lies inside more than {limits.SIGNATURES} signatures")

"""Archives and signed envelopes around given bytes."""

import io
import tarfile
import zipfile

from asn1crypto import cms


def zipped(members: dict[str, bytes], method: int = zipfile.ZIP_DEFLATED) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def tarred(members: dict[str, bytes], mode: str = "w:gz") -> bytes:
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode=mode) as archive:
        for name, content in members.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return data.getvalue()


def signed(content: bytes | None, times: int = 1) -> bytes:
    for _ in range(times):
        enclosed = {"content_type": "data", "content": content}
        data = {"version": "v3", "digest_algorithms": [], "encap_content_info": enclosed, "signer_infos": []}
        content = cms.ContentInfo({"content_type": "signed_data", "content": data}).dump()
    return content

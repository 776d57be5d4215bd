"""Files in a size that Discord will carry."""

import json
from io import BytesIO
from pathlib import PurePath
from zipfile import ZIP_DEFLATED, ZipFile

# Discord takes 10 MiB.
LARGEST_UNZIPPED = 9_000_000


def zipped_if_large(name: str, content: bytes) -> tuple[str, bytes]:
    """The name and content of the file to send."""
    if len(content) <= LARGEST_UNZIPPED:
        return name, content
    buffer = BytesIO()
    with ZipFile(buffer, "w", ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return f"{PurePath(name).stem}.zip", buffer.getvalue()


def json_file(stem: str, data: object) -> tuple[str, bytes]:
    return zipped_if_large(f"{stem}.json", json.dumps(data, indent=1).encode())

"""The published dataset, as its `datapackage.json` and `SHA256SUMS` describe it."""

import hashlib
import json
import re
from pathlib import Path
from typing import Any

from pipeline.errors import BadInputError
from pipeline.store.folder import Folder

NAME = "cardodds"
FORMAT_VERSION = 1
DESCRIPTOR = "datapackage.json"
CHECKSUMS = "SHA256SUMS"

Json = dict[str, Any]


def read(folder: Folder) -> Json:
    """Empty if the folder holds no dataset of ours."""
    try:
        package: Json = json.loads((folder.root / DESCRIPTOR).read_bytes())
    except (FileNotFoundError, NotADirectoryError, IsADirectoryError, ValueError):
        return {}
    if not isinstance(package, dict) or package.get("name") != NAME:
        return {}
    if package.get("format_version") != FORMAT_VERSION:
        raise BadInputError(
            f"{folder.root} holds format version {package.get('format_version')}, and this "
            f"cardodds reads version {FORMAT_VERSION}. Upgrade cardodds."
        )
    return package


def tables(package: Json) -> dict[str, Json]:
    """Each table's CSV resource, which describes its Parquet twin as well."""
    return {r["name"]: r for r in package.get("resources", []) if r["format"] == "csv"}


def files(package: Json) -> set[str]:
    """Every file of the dataset. Paths that lead out of the folder are not ours."""
    if not package:
        return set()
    listed = [resource["path"] for resource in package["resources"]] + package["documents"]
    inside = {name for name in listed if re.fullmatch(r"(\w+/)*\w[\w.-]*", name)}
    return inside | {DESCRIPTOR, CHECKSUMS}


def sha256(path: Path) -> str | None:
    return hashlib.sha256(path.read_bytes()).hexdigest() if path.is_file() else None


def damaged(folder: Folder) -> list[str]:
    """The files of the dataset that are missing or differ from their checksums."""
    checksums = folder.root / CHECKSUMS
    if not checksums.is_file():
        return [CHECKSUMS]
    lines = checksums.read_text("utf-8", errors="replace").splitlines()
    recorded = {line[66:]: line[:64] for line in lines}
    names = sorted(files(read(folder)) - {CHECKSUMS})
    if not names:
        return [DESCRIPTOR]
    return [name for name in names if sha256(folder.root / name) != recorded.get(name, "")]

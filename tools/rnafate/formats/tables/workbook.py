"""Take a table from an Excel workbook."""

import io
from collections.abc import Sequence
from contextlib import suppress

from rnafate.errors import InputError
from rnafate.formats.streams import Source
from rnafate.formats.tables.header import find_header


def is_workbook(head: bytes) -> bool:
    return head.startswith(b"PK\3\4") and (b"[Content_Types].xml" in head or b"xl/" in head)


def as_delimited(source: Source, needed: Sequence[str]) -> Source:
    """Of a workbook, the one sheet that has the `needed` columns, as TSV. Text is returned as it is."""
    if not is_workbook(source.head):
        source.head_text()
        return source
    import pandas as pd
    from python_calamine import CalamineError

    data = io.BytesIO(source.stream.read())
    try:
        sheets = pd.read_excel(data, None, header=None, dtype=str, na_filter=False, engine="calamine")
    except (CalamineError, ValueError) as error:
        raise InputError(
            "the workbook is damaged, or is not an .xlsx file; save it again", source.name
        ) from error
    texts = {
        title: sheet.loc[:, sheet.ne("").any()].to_csv(sep="\t", header=False, index=False).encode()
        for title, sheet in sheets.items()
        if sheet.size
    }
    found = dict.fromkeys(texts, 0)
    for title, text in texts.items():
        with suppress(InputError):
            found[title] = find_header(text, source.name, needed).found
    if len(fitting := [title for title in texts if found[title]] or list(texts)) > 1:
        cause = f"has several sheets that could be meant ({', '.join(map(str, fitting))})"
        raise InputError(f"{cause}; save the one you mean as a file of its own", source.name)
    return Source.of(source.name, texts[fitting[0]] if fitting else b"")

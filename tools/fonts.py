"""Prepare the site's typefaces, and read the notices that fonts carry inside them."""

from pathlib import Path

from fontTools.ttLib import TTFont

# The records of a font's name table.
COPYRIGHT, LICENCE = 0, 13
NAMES = {1, 3, 4, 6, 16, 17, 18, 21, 25}


def copy_renamed(source: Path, target: Path) -> None:
    """Copy a subset of a Source typeface, under a name of our own.

    Adobe reserves the name "Source", so the Open Font License denies it to a modified font.
    """
    font = TTFont(source, recalcTimestamp=False)
    for record in font["name"].names:
        if record.nameID in NAMES:
            record.string = str(record).replace("Source", "Lab")
    font.save(target)


def notices(fonts: list[Path]) -> str:
    """Return each different notice of copyright that these fonts hold."""
    tables = [TTFont(font)["name"] for font in sorted(fonts)]
    found = (table.getDebugName(LICENCE) or table.getDebugName(COPYRIGHT) for table in tables)
    return "\n\n".join(dict.fromkeys(notice.split("\n\n")[0] for notice in found))

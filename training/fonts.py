"""The open fonts that the examples are lettered in. None of them is shipped."""

from pathlib import Path

# Debian's packages, and the files that are used from each.
PACKAGES = {
    "fonts-adf-gillius": "GilliusADF-Regular GilliusADF-Bold GilliusADFNo2-Regular",
    "fonts-adf-universalis": "UniversalisADFStd-Regular UniversalisADFStd-Bold",
    "fonts-cabin": "Cabin-Regular Cabin-SemiBold",
    "fonts-cantarell": "Cantarell-Regular Cantarell-Bold",
    "fonts-clear-sans": "ClearSans-Medium",
    "fonts-crosextra-carlito": "Carlito-Regular Carlito-Bold",
    "fonts-dejavu-core": "DejaVuSans DejaVuSans-Bold DejaVuSerif-Bold",
    "fonts-freefont-ttf": "FreeSans FreeSansBold",
    "fonts-inter": "Inter-Regular Inter-SemiBold Inter-ExtraBold",
    "fonts-karla": "Karla-Medium Karla-Bold",
    "fonts-lato": "Lato-Regular Lato-Bold",
    "fonts-league-spartan": "LeagueSpartan-Regular LeagueSpartan-SemiBold",
    "fonts-liberation2": "LiberationSans-Regular LiberationSans-Bold LiberationSerif-Regular LiberationSerif-Bold",
    "fonts-manrope": "Manrope-Medium Manrope-Bold",
    "fonts-open-sans": "OpenSans-Regular OpenSans-Semibold OpenSans-CondBold",
    "fonts-paratype": "PTS55F PTS75F PTN57F PTF75F",
    "fonts-roadgeek": "RG2014D RG2014E RG2014EM",
    "fonts-roboto-slab": "RobotoSlab-Regular RobotoSlab-Bold",
    "fonts-roboto-unhinted": "Roboto-Regular Roboto-Medium RobotoCondensed-Regular",
    "fonts-texgyre": """
        texgyreadventor-regular texgyreadventor-bold texgyreheros-regular texgyreheros-bold texgyreheroscn-bold
        texgyrepagella-bold texgyreschola-regular texgyreschola-bold
    """,
}


def find_fonts(folder: Path) -> list[Path]:
    """Return the fonts' files, from anywhere under `folder`. With one missing, a seed would give other weights."""
    found = {file.stem: file for file in folder.rglob("*.[ot]tf")}
    if missing := [package for package, names in PACKAGES.items() if not set(names.split()) <= set(found)]:
        raise SystemExit(f"Some fonts are not under {folder}. On Debian: apt install {' '.join(missing)}")
    return [found[name] for names in PACKAGES.values() for name in names.split()]

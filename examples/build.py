"""Rebuild the example filings: python examples/build.py [--font FILE]"""

import argparse
from pathlib import Path

from source import as_html, as_pdf, as_word, deck, drafts, prospectus, release

FONT = Path("/usr/share/fonts/truetype/wqy/wqy-microhei.ttc")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--font", type=Path, default=FONT, help="a TrueType font with Chinese and Latin letters")
    font = parser.parse_args().font
    if not font.is_file():
        parser.error(f"no font at {font}; install fonts-wqy-microhei, or name another with --font")
    folder = Path(__file__).parent
    (folder / "bond-prospectus.pdf").write_bytes(as_pdf.write(prospectus.filing(), font))
    (folder / "bond-prospectus.docx").write_bytes(as_word.write(prospectus.filing()))
    (folder / "earnings-release.html").write_bytes(as_html.write(release.filing()))
    (folder / "results-deck.pptx").write_bytes(deck.write())
    (folder / "draft-1.docx").write_bytes(as_word.write(drafts.filing(drafts.FIRST)))
    (folder / "draft-2.docx").write_bytes(as_word.write(drafts.filing(drafts.AUDITED)))


if __name__ == "__main__":
    main()

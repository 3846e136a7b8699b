"""Write a filing as filing agents do: styled paragraphs for headings, and signs and brackets in cells of their own."""

from html import escape

from source.filing import Filing, Heading, Part, Row, Table, Title

_STYLE = """
body { font: 11pt/1.4 "Times New Roman", serif; max-width: 46em; margin: 2em auto; padding: 0 1em }
table { border-collapse: collapse; width: 100%; margin-bottom: 2em }
.title { font-size: 15pt; font-weight: bold; text-align: center }
.centre { text-align: center; margin: 0.2em }
.figure { text-align: right }
.ruled { border-top: 1px solid black }
.head { border-bottom: 1px solid black; font-weight: bold; text-align: center; width: 19% }
.item { padding-left: 12pt }
"""


def write(filing: Filing) -> bytes:
    pages = (
        "\n".join([*map(_part, page), f'<p class="centre">{number}</p>']) for number, page in enumerate(filing.pages, 1)
    )
    body = '\n<hr style="page-break-after: always">\n'.join(pages)
    head = f'<meta charset="utf-8">\n<title>{escape(filing.name)}</title>\n<style>{_STYLE}</style>'
    return f'<!DOCTYPE html>\n<html lang="en">\n<head>\n{head}\n</head>\n<body>\n{body}\n</body>\n</html>\n'.encode()


def _part(part: Part) -> str:
    if isinstance(part, Title):
        return f'<p class="title">{escape(part.text)}</p>'
    if isinstance(part, Heading):
        return f"<p><b>{escape(part.text)}</b></p>"
    return _table(part) if isinstance(part, Table) else f"<p>{escape(part)}</p>"


def _table(table: Table) -> str:
    heads = "".join(f'<td>&nbsp;</td><td class="head" colspan="3">{escape(head)}</td>' for head in table.heads[1:])
    lines = [
        f'<p class="centre"><b>{escape(table.caption)}</b></p>',
        f'<p class="centre">{escape(table.unit)}</p>',
        f"<table>\n<tr><td></td>{heads}</tr>",
    ]
    in_section = False
    for row in table.rows:
        lines.append(_row(row, indented=in_section and not row.total))
        in_section = not row.figures or (in_section and not row.total)
    return "\n".join([*lines, "</table>"])


def _row(row: Row, indented: bool) -> str:
    cells = [f'<td class="item">{escape(row.label)}</td>' if indented else f"<td>{escape(row.label)}</td>"]
    rule = " ruled" if row.total else ""
    for figure in row.figures:
        sign, digits = "$" * figure.startswith("$"), figure.lstrip("$").rstrip(")%")
        ending = figure[len(sign + digits) :]
        cells.append(
            f'<td></td><td class="sign{rule}">{sign}</td><td class="figure{rule}">{digits}</td><td>{ending}</td>'
        )
    return f"<tr>{''.join(cells)}</tr>"

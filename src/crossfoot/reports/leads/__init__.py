"""What screening found, in each form that `crossfoot events` writes."""

from crossfoot.events.leads import Screening
from crossfoot.reports.leads import data
from crossfoot.reports.leads.wording import Wording

ENDINGS = (".json", ".csv", ".xlsx", ".html")


def render(screening: Screening, ending: str, language: str) -> bytes:
    """Returns the file with this ending. `language` is that of a workbook's or a page's own words."""
    if ending in (".json", ".csv"):
        return data.as_json(screening) if ending == ".json" else data.as_csv_file(screening)
    from crossfoot.reports.leads import page, workbook  # here, since their libraries are slow to load

    return (workbook.render if ending == ".xlsx" else page.render)(screening, Wording(language))

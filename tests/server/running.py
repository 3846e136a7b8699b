"""A real server on loopback, and small filings to give it."""

import re
import subprocess
import sys
import time
from pathlib import Path

import httpx

EXAMPLES = Path(__file__).parents[2] / "examples"


def filing(assets="1,950.00", debts="1,480.00", opening=""):
    """Two totals that are wrong, unless they are given as 1,590.00 and 1,840.00, and a table that no rule reaches."""
    return f"""# Harbourlight Cables annual report

{opening}

## Assets

In thousands of dollars

| Item | 2023 | 2022 | 2021 |
|---|---|---|---|
| Cash | 410.00 | 380.00 | 355.00 |
| Receivables | 520.00 | 505.00 | 470.00 |
| Inventory | 660.00 | 615.00 | 590.00 |
| Total current assets | {assets} | 1,500.00 | 1,415.00 |

## Debts

In thousands of dollars

| Item | 2023 | 2022 | 2021 |
|---|---|---|---|
| Bank loans | 930.00 | 880.00 | 845.00 |
| Bonds | 640.00 | 625.00 | 610.00 |
| Leases | 270.00 | 255.00 | 230.00 |
| Total borrowings | {debts} | 1,760.00 | 1,685.00 |

## Plants

| Plant \\<img src=x onerror=alert(1)\\> | Tonnes made |
|---|---|
| Northgate | 4,417 |
| Southmere | 2,963 |
""".encode()


class Server:
    def __init__(self, folder, *options):
        self.folder, self.options, self.port = folder, options, 0
        self.start()

    def start(self):
        command = [sys.executable, "-m", "crossfoot", "serve", "--no-browser", "--data", self.folder, *self.options]
        self.process = subprocess.Popen([*command, "--port", str(self.port)], stdout=subprocess.PIPE, encoding="utf-8")
        printed = re.search(r"(http://127\.0\.0\.1:(\d+))/\?token=(\S+)", self.process.stdout.readline())
        self.entrance, self.address, self.port, token = printed.group(0, 1, 2, 3)
        headers = {"Authorization": f"Bearer {token}"}
        self.client = httpx.Client(base_url=self.address, headers=headers, timeout=120, trust_env=False)

    def kill(self):
        """With no chance to tidy up."""
        self.client.close()
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def get(self, path, **options):
        return self.client.get(path, **options).raise_for_status().json()

    def post(self, path, **options):
        return self.client.post(path, **options).raise_for_status().json()

    def upload(self, content, name="report.md", review=None, companions=()):
        files = [("filing", (name, content)), *(("companions", companion) for companion in companions)]
        made = self.post(f"{review}/drafts" if review else "/api/reviews", files=files)
        return f"/api/reviews/{made['id']}"

    def wait(self, review, states=("done", "failed")):
        for _ in range(6000):
            if (draft := self.get(review)["drafts"][-1])["state"] in states:
                return draft
            time.sleep(0.02)
        raise TimeoutError(draft)

    def checked(self, content, name="report.md", review=None, companions=()):
        """The paths of the review and of its new draft."""
        review = self.upload(content, name, review, companions)
        draft = self.wait(review)
        assert draft["state"] == "done", draft
        return review, f"{review}/drafts/{draft['number']}"

    def ids(self, draft):
        return {line["text"]: line["id"] for line in self.get(draft)["findings"]}

    def decide(self, draft, figure, outcome, who="Reviewer A", **more):
        choice = {"finding": self.ids(draft)[figure], "outcome": outcome, "who": who, **more}
        return self.post(f"{draft}/decisions", json=choice)

    def positions(self, draft):
        """By the figure as it is printed."""
        texts = {line["id"]: line["text"] for line in self.get(draft)["findings"]}
        return {texts[name]: position for name, position in self.get(f"{draft}/decisions").items()}

    def outcomes(self, draft):
        return {figure: position["outcome"] for figure, position in self.positions(draft).items()}

    def withdraw_all(self, review, draft):
        for position in self.get(f"{draft}/decisions").values():
            for decision in position["current"]:
                self.client.delete(f"{review}/decisions/{decision['number']}")

"""Run by `casefiles.py` with release 55b9921 on the path, and so written against that release's names.

Each line in gives a difficulty and a range of cases. Each line out is the rate at which Tune measured them.
"""

import sys
import time

from workbench.design.loading import shipped
from workbench.games.casefiles.game import GAME  # type: ignore[attr-defined]

settings = shipped("casefiles")
for line in sys.stdin:
    level, first, end = line.split()
    deals = [GAME.deal(settings, "bench", number, difficulty=level) for number in range(int(first), int(end))]
    started = time.process_time()
    for deal in deals:
        GAME.measure(settings, deal)
    print(len(deals) / (time.process_time() - started), flush=True)

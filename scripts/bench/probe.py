"""Calls a handler on passes of events in a fresh process, and saves what each call cost.

    python probe.py MODULE PASSES.json RESULT.json

It imports only the standard library, so that the start that it measures is the handler's own.
"""

import json
import sys
import time
from importlib import import_module


def main() -> None:
    module, passes_file, result_file = sys.argv[1:]
    with open(passes_file, "rb") as file:  # noqa: PTH123
        passes = json.load(file)
    handler = import_module(module).handler
    first = handler(passes[0][0], None)
    cold = time.process_time()
    costs = []
    for events in passes[1:]:
        ends = [time.process_time()]
        for event in events:
            handler(event, None)
            ends.append(time.process_time())
        costs.append([(ends[n + 1] - ends[n]) * 1000 for n in range(len(events))])
    # Unlike ru_maxrss, this does not begin at the parent's size.
    with open("/proc/self/status") as status:  # noqa: PTH123
        peak_mb = next(int(line.split()[1]) for line in status if line.startswith("VmHWM")) / 1024
    with open(result_file, "w") as result:  # noqa: PTH123
        json.dump({"first": first, "cold": cold * 1000, "passes": costs, "peak_mb": peak_mb}, result)


if __name__ == "__main__":
    main()

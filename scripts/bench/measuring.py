"""Other processes' CPU time and memory."""

import resource
import time
from pathlib import Path


def cpu_ms(pid: int) -> float:
    # The id that clock_getcpuclockid(3) gives, which Python does not wrap. /proc counts only whole ticks.
    return time.clock_gettime((~pid << 3) | 2) * 1000


def children_cpu_ms() -> float:
    """Of the children that have ended."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return (usage.ru_utime + usage.ru_stime) * 1000


def peak_mb(pid: int) -> float:
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith("VmHWM")) / 1024

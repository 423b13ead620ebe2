"""Timing and printing for the scripts that write Markdown tables."""

import time


def fastest(work, rounds, clock=time.process_time, budget=float("inf")):
    """The best of several runs, in seconds. It stops early once they have taken `budget`."""
    times = []
    while len(times) < rounds and sum(times) < budget:
        began = clock()
        work()
        times.append(clock() - began)
    return min(times)


def figure(number):
    """Three significant digits, without an exponent."""
    return f"{float(f'{number:.3g}'):,.10f}".rstrip("0").rstrip(".")


def print_table(headers, rows):
    """Numbers go through `figure`. A header that starts with ">" aligns right."""
    print(f"| {' | '.join(header.lstrip('>') for header in headers)} |")
    print(f"|{'|'.join('--:' if header[:1] == '>' else '---' for header in headers)}|")
    for row in rows:
        print(f"| {' | '.join(cell if isinstance(cell, str) else figure(cell) for cell in row)} |")
    print(flush=True)

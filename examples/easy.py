#!/usr/bin/env python3
"""EASY backfilling as a program: queuelore run simulate log.swf --set policy=./easy.py"""
import json
import sys

waiting, running = [], {}


def choose(now, free):
    start = []
    while waiting and waiting[0]["processors"] <= free:
        start.append(waiting.pop(0))
        free -= start[-1]["processors"]
    if len(waiting) < 2:
        return start

    # When will the first job fit, and how many processors does it leave over then?
    shadow, extra = now, free - waiting[0]["processors"]
    holding = [*running.values(), *start]
    for end, size in sorted((j.get("start", now) + j["estimate"], j["processors"]) for j in holding):
        if extra >= 0 and end > shadow:
            break
        shadow, extra = end, extra + size

    for job in waiting[1:]:
        size, outlasts = job["processors"], now + job["estimate"] > shadow
        if size <= free and (size <= extra or not outlasts):
            free -= size
            extra -= size if outlasts else 0
            waiting.remove(job)
            start.append(job)
    return start


machine = json.loads(sys.stdin.readline())
print("[]", flush=True)
for line in sys.stdin:
    event = json.loads(line)
    waiting += event["submitted"]
    for longer in event.get("extended", []):
        running[longer["id"]]["estimate"] = longer["estimate"]
    for ended in event["ended"]:
        del running[ended]
    chosen = choose(event["now"], event["free"])
    running.update({job["id"]: {**job, "start": event["now"]} for job in chosen})
    print(json.dumps([job["id"] for job in chosen]), flush=True)

"""Calls a lift and prints its height until it arrives, from docs/protocol.md alone.

    HOISTWAY_TOKEN=... python3 watch_and_call.py http://127.0.0.1:4600 A 3

Needs python-socketio 5, websocket-client and requests.
"""
import bisect
import math
import os
import sys
import threading
import time
import uuid

import socketio

CELLS = 4000


def ramp_speed(law, side, metres):
    """The speed allowed this far from a stop. `side` is "accel" or "brake"."""
    length, curve = law[side + "Distance"], law[side + "Curve"]
    x = min(1, metres / length) if length else 1
    share = x ** law[side + "Exponent"]
    if law["useCurves"] and curve and x < 1:
        points = [[0, 0], *curve, [1, 1]]
        (x0, y0), (x1, y1) = next(pair for pair in zip(points, points[1:]) if x < pair[1][0])
        share = y0 + (y1 - y0) * (x - x0) / (x1 - x0)
    return max(law["minSpeed"], law["cruiseSpeed"] * share)


def height_at(info, status, now):
    leg = status["leg"]
    if leg is None:
        return next(stop["height"] for stop in info["floors"] if stop["floor"] == status["floor"])
    law, length = leg["law"], abs(leg["to"] - leg["from"])
    # The cells are shortest at the two ends, where the cabin creeps.
    places = [length * (1 - math.cos(math.pi * i / CELLS)) / 2 for i in range(CELLS + 1)]
    times = [0]
    for start, end in zip(places, places[1:]):
        middle = (start + end) / 2
        speed = min(ramp_speed(law, "accel", middle), ramp_speed(law, "brake", length - middle))
        times.append(times[-1] + (end - start) / speed)
    instant = now if leg["pausedAt"] is None else leg["pausedAt"]
    reached = times[-1] * max(0, (instant - leg["startedAt"]) / leg["durationMs"])
    if reached >= times[-1]:
        return leg["to"]
    i = bisect.bisect_right(times, reached) - 1
    metres = places[i] + (places[i + 1] - places[i]) * (reached - times[i]) / (times[i + 1] - times[i])
    return leg["from"] + math.copysign(metres, leg["to"] - leg["from"])


def main(url, lift, floor):
    lifts, lock, synced = {}, threading.Lock(), threading.Event()
    client = socketio.Client(reconnection=False)

    @client.on("sync")
    def on_sync(sync):
        if not sync.get("full"):
            synced.wait()  # This library gives each message a thread, so they may overtake each other.
        with lock:
            for gone in list(lifts) if sync.get("full") else sync.get("goneLifts", []):
                lifts.pop(gone, None)
            for update in sync.get("lifts", []):
                known = lifts.get(update["id"])
                if not known or update["status"]["revision"] >= known["status"]["revision"]:
                    lifts[update["id"]] = {**(known or {}), **update}
        synced.set()

    @client.on("connect_error")
    def on_refusal(error):
        print(error["message"] if isinstance(error, dict) else error, file=sys.stderr)

    auth = {"protocol": 1, "token": os.environ.get("HOISTWAY_TOKEN", ""), "subscription": {"lifts": [lift]}}
    try:
        client.connect(url, auth=auth, transports=["websocket"], wait_timeout=5)
    except socketio.exceptions.ConnectionError:
        sys.exit(f"Could not join {url}.")
    try:
        synced.wait()
        command = {"do": "call", "lift": lift, "floor": floor}
        answer = client.call("request", {"id": uuid.uuid4().hex, "command": command})
        if not answer["ok"]:
            sys.exit(f"{answer['message']} ({answer['reason']})")
        while lift in lifts:
            now = client.call("clock")
            info, status = lifts[lift]["info"], lifts[lift]["status"]
            print(f"{now:.0f} ms  {status['state']}  {height_at(info, status, now):.4f} m", flush=True)
            if status["leg"] is None and status["floor"] == floor:
                return
            time.sleep(0.05)
        sys.exit(f"Lift {lift} is no longer there.")
    finally:
        client.disconnect()


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    main(sys.argv[1], sys.argv[2], int(sys.argv[3]))

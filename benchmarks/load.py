"""Twenty clients for thirty seconds against our own server on loopback, beside one client. Needs Linux."""

import random
import re
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
from corpus import COMMAND, QUESTION, real_records

CLIENTS, SECONDS = 20, 30


def keep_asking(address, records, seed, seconds):
    chance, deadline, statuses = random.Random(seed), time.monotonic() + seconds, []
    with httpx.Client(base_url=address, timeout=60) as client:
        while time.monotonic() < deadline:
            route = chance.choice(["/v1/ask", "/v1/summarise", "/page/briefs"])
            statuses.append(
                client.post(route, json={"question": QUESTION, "records": chance.sample(records, 10)}).status_code
            )
    return statuses


def main():
    records = [record.to_dict() for record in real_records()]
    with subprocess.Popen([*COMMAND, "serve", "--port", "0", "--offline"], stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://[\d.:]+", server.stdout.readline())[0]
            alone, sizes = len(keep_asking(address, records, -1, 5)) / 5, []
            with ThreadPoolExecutor(CLIENTS) as pool:
                clients = [pool.submit(keep_asking, address, records, seed, SECONDS) for seed in range(CLIENTS)]
                for _ in range(6):
                    time.sleep(SECONDS / 6)
                    status = Path(f"/proc/{server.pid}/status").read_text(encoding="ascii")
                    sizes.append(int(re.search(r"VmRSS:\s+(\d+)", status)[1]) // 1000)
            statuses = [status for client in clients for status in client.result()]
        finally:
            server.terminate()
    print(f"{len(statuses)} requests of 10 abstracts, {sum(status != 200 for status in statuses)} errors")
    print(f"{len(statuses) / SECONDS / alone:.2f} times one client's throughput; megabytes over time: {sizes}")


if __name__ == "__main__":
    main()

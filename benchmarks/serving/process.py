"""One `rushlight serve`, which may be started, killed and started again."""

import asyncio
import json
import os
import sys
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parents[2]


class Process:
    def __init__(self, folder: Path, name: str, discord: str, variables: dict[str, str]) -> None:
        self._folder, self._discord, self._variables = folder, discord, variables
        self._log = folder / f"{name}.log"
        self._log.touch()
        self._readies = 0

    async def start(self) -> None:
        self._readies = self._times_ready()
        config = self._folder / "config.toml"
        config.touch()
        # None of the settings of whoever runs the benchmark may reach it.
        theirs = ("RUSHLIGHT_", "ANTHROPIC_", "DISCORD_")
        variables = {k: v for k, v in os.environ.items() if not k.upper().startswith(theirs)}
        with self._log.open("ab") as log:
            self.child = await asyncio.create_subprocess_exec(
                *(sys.executable, "-m", "benchmarks.serving", self._discord, "serve"),
                *("--data", str(self._folder / "data"), "--config", str(config)),
                env=variables | self._variables | {"HF_HUB_OFFLINE": "1"},
                cwd=ROOT,
                stderr=log,
            )

    async def ready(self) -> None:
        while self._times_ready() == self._readies:
            if self.child.returncode is not None:
                raise SystemExit(f"The bot did not start:\n{self._log.read_text()[-2000:]}")
            await asyncio.sleep(0.1)

    async def kill(self) -> None:
        if self.child.returncode is None:
            self.child.kill()
        await self.child.wait()

    async def stop(self) -> None:
        self.child.terminate()
        if status := await self.child.wait():
            raise SystemExit(f"The bot stopped with status {status}.")

    @property
    def peak_megabytes(self) -> float:
        status = Path(f"/proc/{self.child.pid}/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6

    @property
    def processor_seconds(self) -> float:
        fields = Path(f"/proc/{self.child.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def errors(self) -> Counter[str]:
        """What it logged as an error, which no benchmark here should cause."""
        lines = self._log.read_text().splitlines()
        records = (json.loads(line) for line in lines if line[:1] == "{" and line[-1:] == "}")
        return Counter(r["message"] for r in records if r["level"].lower() in ("error", "critical"))

    def _times_ready(self) -> int:
        return self._log.read_bytes().count(b"Ready in ")

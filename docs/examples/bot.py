"""Plays a whole game through `railspec play --json`: python3 bot.py TITLE [RAILSPEC]."""

import json
import random
import subprocess
import sys
from typing import Any, TypedDict


class Choice(TypedDict):
    action: object
    label: str


class Engine:
    def __init__(self, railspec: str, title: str) -> None:
        command = [railspec, "play", title, "--json"]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")

    def ask(self, call: str, **details: object) -> Any:
        assert self.process.stdin and self.process.stdout
        print(json.dumps({"call": call, **details}), file=self.process.stdin, flush=True)
        reply = json.loads(self.process.stdout.readline())
        if "error" in reply:
            raise ValueError(reply["error"]["message"])
        return reply["ok"]


def main(title: str, railspec: str = "railspec") -> None:
    """The first player chooses at random, and the engine's bot plays the others."""
    engine, dice = Engine(railspec, title), random.Random(1)
    players = [f"Player {seat + 1}" for seat in range(max(engine.ask("about")["players"][:2]))]
    status = engine.ask("start", setup={"players": players, "seed": 1})
    while status["player"] is not None:
        if status["player"] == 0:
            choices: list[Choice] = engine.ask("choices", player=0)
            action = dice.choice(choices)["action"]
        else:
            action = engine.ask("suggest")
        for line in engine.ask("apply", action=action):
            if line["emphasis"] != "silent":
                print(line["text"])
        status = engine.ask("status")
    for name, score in zip(players, engine.ask("result"), strict=True):
        print(f"{name} scores {score}")
    engine.process.communicate()


if __name__ == "__main__":
    main(*sys.argv[1:])

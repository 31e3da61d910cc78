"""Drives `codex app-server`, which can compact on request and shows what hooks tell the user.

usage: codex_app_server.py CODEX trust | turn THREAD PROMPT MODE | compact THREAD

An empty THREAD starts one. MODE is `default` or `plan`. Every message from the server is printed.
"""

import itertools
import json
import os
import subprocess
import sys


class Server:
    def __init__(self, codex):
        self.process = subprocess.Popen([codex, "app-server"], text=True, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.ids = itertools.count()
        self.request("initialize", clientInfo={"name": "tests", "version": "0"}, capabilities={"experimentalApi": True})
        self.send(method="initialized")

    def send(self, **message):
        print(json.dumps(message), file=self.process.stdin, flush=True)

    def until(self, wanted):
        for line in self.process.stdout:
            print(line, end="")
            if wanted(message := json.loads(line)):
                return message
        sys.exit("the server closed")

    def request(self, method, **params):
        number = next(self.ids)
        self.send(id=number, method=method, params=params)
        answer = self.until(lambda message: message.get("id") == number and "method" not in message)
        return answer["result"] if "result" in answer else sys.exit(str(answer))


def trust(server):
    """As the review screen would, in the throwaway home."""
    with open(os.path.join(os.environ["CODEX_HOME"], "config.toml"), "a") as config:
        for hook in server.request("hooks/list", cwds=[os.getcwd()])["data"][0]["hooks"]:
            config.write(f'[hooks.state.{json.dumps(hook["key"])}]\ntrusted_hash = "{hook["currentHash"]}"\n')


def main(codex, action, thread="", prompt="", mode=""):
    server = Server(codex)
    if action == "trust":
        trust(server)
    else:
        opened = server.request("thread/resume", threadId=thread) if thread else server.request("thread/start")
        thread = opened["thread"]["id"]
        if action == "compact":
            server.request("thread/compact/start", threadId=thread)
        else:
            way = {"mode": mode, "settings": {"model": opened["model"]}}
            server.request(
                "turn/start", threadId=thread, input=[{"type": "text", "text": prompt}], collaborationMode=way
            )
        server.until(lambda sent: sent.get("method") == "turn/completed" and sent["params"]["threadId"] == thread)
    server.process.stdin.close()
    server.process.wait(30)


if __name__ == "__main__":
    main(*sys.argv[1:])

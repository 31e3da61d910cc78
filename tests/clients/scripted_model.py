"""Runs one command beside a scripted model, inside a network namespace that has only loopback.

usage: scripted_model.py JOB.json COMMAND...

The job holds a queue of replies for each lane: `main`, `sub` (a subagent) and `compact` (the summariser).
Each request is appended to the job's `log`.
"""

import json
import subprocess
import sys
import threading
import uuid
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

# Each run has a namespace of its own, so the port is always free.
PORT = 8123
SUBTASK = "[subtask]"


def _text(message):
    content = message.get("content") or ""
    return content if isinstance(content, str) else "\n".join(block.get("text", "") for block in content)


class Messages:
    """The Anthropic Messages API."""

    INPUT = "messages"

    def lane(self, headers, body):
        users = [_text(message) for message in body["messages"] if message["role"] == "user"]
        if "create a detailed summary" in users[-1] and "<summary>" in users[-1]:
            return "compact"
        if not body.get("tools"):
            return "side"
        return "sub" if any(SUBTASK in text for text in users) else "main"

    def say(self, text):
        return {"type": "text", "text": text}

    def events(self, items, tokens):
        usage = {"input_tokens": tokens, "output_tokens": 1}
        message = {"id": f"msg_{uuid.uuid4().hex}", "type": "message", "role": "assistant", "model": "scripted"}
        yield "message_start", {"message": {**message, "content": [], "usage": usage}}
        for index, item in enumerate(items):
            if item["type"] == "text":
                start, delta = self.say(""), {"type": "text_delta", "text": item["text"]}
            else:
                start = {**item, "id": f"toolu_{uuid.uuid4().hex}", "input": {}}
                delta = {"type": "input_json_delta", "partial_json": json.dumps(item["input"])}
            yield "content_block_start", {"index": index, "content_block": start}
            yield "content_block_delta", {"index": index, "delta": delta}
            yield "content_block_stop", {"index": index}
        reason = "end_turn" if items[-1]["type"] == "text" else "tool_use"
        yield "message_delta", {"delta": {"stop_reason": reason}, "usage": {"output_tokens": 40}}
        yield "message_stop", {}


class Responses:
    """The OpenAI Responses API."""

    INPUT = "input"

    def lane(self, headers, body):
        turn = headers.get("x-codex-turn-metadata") or body.get("client_metadata", {}).get("x-codex-turn-metadata")
        turn = json.loads(turn or "{}")
        if turn.get("request_kind") == "compaction" or body["input"][-1].get("type") == "compaction_trigger":
            return "compact"
        return "sub" if headers.get("x-openai-subagent") or turn.get("thread_source") == "subagent" else "main"

    def say(self, text):
        return {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": text}]}

    def events(self, items, tokens):
        response = {"id": f"resp_{uuid.uuid4().hex}"}
        yield "response.created", {"response": response}
        for index, item in enumerate(items):
            call = {"call_id": f"call_{uuid.uuid4().hex}"} if item["type"].endswith("_call") else {}
            yield "response.output_item.done", {"output_index": index, "item": item | call}
        usage = {"input_tokens": tokens, "output_tokens": 50, "total_tokens": tokens + 50}
        yield "response.completed", {"response": {**response, "usage": usage}}


class ChatCompletions:
    """The OpenAI Chat Completions API, as Copilot and OpenCode use it."""

    INPUT = "messages"

    def lane(self, headers, body):
        first, last = _text(body["messages"][0]), _text(body["messages"][-1])
        if not body.get("tools"):
            return "side" if "title generator" in first else "compact"
        # Copilot's request for a summary has tools, and ends with a template.
        if "<overview>" in last and "<next_steps>" in last:
            return "compact"
        users = [_text(message) for message in body["messages"] if message["role"] == "user"]
        return "sub" if any(SUBTASK in text for text in users) else "main"

    def say(self, text):
        return {"content": text}

    def events(self, items, tokens):
        (item,) = items
        delta, reason = {"role": "assistant", **item}, "stop"
        if "name" in item:
            call = {"index": 0, "id": f"call_{uuid.uuid4().hex}", "type": "function", "function": item}
            delta, reason = {"role": "assistant", "tool_calls": [call]}, "tool_calls"
        head = {"id": uuid.uuid4().hex, "created": 1, "model": "scripted", "object": "chat.completion.chunk"}
        usage = {"prompt_tokens": tokens, "completion_tokens": 5, "total_tokens": tokens + 5}
        yield None, {**head, "choices": [{"index": 0, "delta": delta, "finish_reason": None}]}
        yield None, {**head, "choices": [{"index": 0, "delta": {}, "finish_reason": reason}], "usage": usage}


class GenerateContent:
    """The Gemini API."""

    INPUT = "contents"

    def lane(self, headers, body):
        if "state_snapshot" in json.dumps(body.get("systemInstruction")):
            return "compact"
        return "main" if body.get("tools") else "side"

    def say(self, text):
        return {"text": text}

    def events(self, items, tokens):
        candidate = {"content": {"role": "model", "parts": items}, "finishReason": "STOP", "index": 0}
        usage = {"promptTokenCount": tokens, "candidatesTokenCount": 5, "totalTokenCount": tokens + 5}
        yield None, {"candidates": [candidate], "usageMetadata": usage}


# By how the request's path ends.
APIS = {
    "/v1/messages": Messages(),
    "/v1/responses": Responses(),
    "/v1/chat/completions": ChatCompletions(),
    ":streamGenerateContent": GenerateContent(),
    ":generateContent": GenerateContent(),
}


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        # 426 tells Codex that there is no WebSocket.
        self.send_error(426 if self.headers.get("upgrade") else 404)

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        path = self.path.partition("?")[0]
        api = next((api for ending, api in APIS.items() if path.endswith(ending)), None)
        if api is None:
            self.send_error(404)
            return
        lane, job = api.lane(self.headers, body), self.server.job
        with self.server.lock, open(job["log"], "a", encoding="utf-8") as log:
            log.write(json.dumps({"lane": lane, "input": body[api.INPUT]}) + "\n")
            reply = job[lane].pop(0) if job.get(lane) else {"items": [api.say("Finished.")], "tokens": 1200}
        self.send_response(200)
        streams = not path.endswith(":generateContent")
        self.send_header("content-type", "text/event-stream" if streams else "application/json")
        self.end_headers()
        for kind, fields in api.events(reply["items"], reply["tokens"]):
            self.wfile.write((_server_sent(kind, fields) if streams else json.dumps(fields)).encode())


def _server_sent(kind, fields):
    if kind is None:
        return f"data: {json.dumps(fields)}\n\n"
    return f"event: {kind}\ndata: {json.dumps({'type': kind, **fields})}\n\n"


def main(job, *command):
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    links = subprocess.run(["ip", "-o", "link", "show", "up"], capture_output=True, text=True, check=True).stdout
    if [line.split()[1] for line in links.splitlines()] != ["lo:"]:
        sys.exit("refusing to run: loopback must be the only interface that is up")
    server = ThreadingHTTPServer(("127.0.0.1", PORT), Handler)
    server.job, server.lock = json.loads(Path(job).read_text()), threading.Lock()
    threading.Thread(target=server.serve_forever, daemon=True).start()
    sys.exit(subprocess.run(command, stdin=subprocess.DEVNULL, timeout=120).returncode)


if __name__ == "__main__":
    main(*sys.argv[1:])

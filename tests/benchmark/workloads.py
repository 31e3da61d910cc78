"""Generated inputs for the benchmark. Another seed gives other words."""

import json
import random

from support import Repo, bullets, handoff, reply

SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]


class Generator:
    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.vocabulary = ["".join(self.rng.choices(SYLLABLES, k=self.rng.randint(2, 4))) for _ in range(1500)]

    def words(self, count):
        return " ".join(self.rng.choices(self.vocabulary, k=count))

    def lists(self, items):
        """About two thirds criteria, with numbers and code; the rest constraints and rejections."""
        few = max(1, items // 6)
        return {
            "criteria": [
                f"The `{self.words(1)}_{n}` {self.words(4)} must {self.words(2)} within {self.rng.randint(2, 900)} ms."
                for n in range(items - 2 * few)
            ],
            "constraints": ["Do not modify anything under `legacy/`."]
            + [f"Never {self.words(3)} the {self.words(3)}." for _ in range(few - 1)],
            "rejected": [
                f"Rejected: {self.words(2)} with `{self.words(1)}()`, because {self.words(5)}." for _ in range(few)
            ],
        }

    def reworded(self, lists):
        def change(text):
            parts = text.split()
            parts[self.rng.randrange(2, len(parts) - 1)] = self.words(2)
            return " ".join(parts)

        return {name: [change(text) for text in self.rng.sample(texts, len(texts))] for name, texts in lists.items()}

    def standing_rules(self, bans):
        forms = [
            "Never edit `{}/`.",
            "Do not modify `src/{}.py`.",
            "Don't run `make {}`.",
            "Never delete `*.{}` files.",
        ]
        lines = ["Don't push.", *(self.rng.choice(forms).format(self.words(1)) for _ in range(bans - 1))]
        return f"# Project\n\n{bullets(lines)}"

    def task(self, root, items, changed, tracked, bans):
        """A pinned task on its own branch, half of its work committed, with replies in .agent/."""
        repo = Repo(root)
        repo.git("init", "-q", "-b", "main")
        repo.git("config", "gc.auto", "0")
        repo.write(".gitignore", ".agent/\n")
        if bans:
            repo.write("CLAUDE.md", self.standing_rules(bans))
        paths = [f"src/part{n // 100}/file{n}.py" for n in range(max(tracked, changed))]
        for path in [*paths, "legacy/old.py"]:
            repo.write(path, "value = 1\n")
        repo.commit()
        repo.git("checkout", "-q", "-b", "task")
        lists = self.lists(items)
        repo.handoff(**lists, test="exit 0")
        repo.drift("install", "claude")
        repo.pin()
        for number, path in enumerate(paths[:changed]):
            repo.write(path, "".join(f"{self.words(1)}_{line} = {line}\n" for line in range(20)))
            if number == changed // 2:
                repo.commit()
        done = [f"`{path}`: {self.words(5)}." for path in paths[:changed]]
        repo.write(".agent/handoff.md", handoff(**lists, done=done, test="exit 0"))
        repo.write(".agent/reply.txt", reply(**lists))
        repo.write(".agent/reworded.txt", reply(**self.reworded(lists)))
        repo.git("status")
        return repo

    def transcript(self, path, megabytes, host, recitation):
        """Rounds of talk, a tool call and its result, with a compaction every 3 MB and a recitation near the end."""
        make = {"claude": self._claude, "codex": self._codex}[host]
        rounds = [self._lines(make("round", self.words(self.rng.randint(5, 120)))) for _ in range(400)]
        with path.open("w", encoding="utf-8") as file:
            size = compacted_at = 0
            while size < megabytes * 1e6:
                size += file.write(self.rng.choice(rounds))
                if size - compacted_at > 3e6:
                    compacted_at = size = size + file.write(self._lines(make("compaction", self.words(600))))
            file.write(self._lines(make("compaction", recitation) + make("round", recitation)))
            file.writelines(rounds[:100])
        return path

    def _lines(self, records):
        return "".join(json.dumps(record, separators=(",", ":")) + "\n" for record in records)

    def _output(self):
        """Mostly short, sometimes a whole file."""
        count = int(self.rng.lognormvariate(3, 1.3)) + 1
        return "\n".join(f'{n}\t    {self.words(2)} = "{self.words(3)}"' for n in range(min(count, 1500)))

    def _claude(self, kind, text):
        def record(kind, **fields):
            common = {"parentUuid": f"{self.rng.getrandbits(128):032x}", "isSidechain": False, "type": kind}
            place = {"cwd": "/home/dev/shop", "sessionId": "a93de65a", "version": "2.1.358", "gitBranch": "main"}
            return common | fields | place | {"uuid": common["parentUuid"], "timestamp": "2027-01-02T16:46:09.920Z"}

        if kind == "compaction":
            return [
                record("system", subtype="compact_boundary", compactMetadata={"trigger": "auto", "postTokens": 2831}),
                record("user", isCompactSummary=True, message={"role": "user", "content": f"Summary:\n{text}"}),
            ]
        usage = {"input_tokens": 10, "cache_creation_input_tokens": 190, "cache_read_input_tokens": 90_000}
        message = {"id": f"msg_{self.words(1)}", "role": "assistant", "model": "claude", "usage": usage}
        call = {"type": "tool_use", "id": "toolu_1", "name": "Read", "input": {"file_path": f"/src/{self.words(1)}.py"}}
        result = {"type": "tool_result", "tool_use_id": "toolu_1", "content": (output := self._output())}
        return [
            record("assistant", message=message | {"content": [{"type": "text", "text": text}]}),
            record("assistant", message=message | {"content": [call]}),
            record("user", message={"role": "user", "content": [result]}, toolUseResult={"file": {"content": output}}),
        ]

    def _codex(self, kind, text):
        def record(kind, /, **payload):
            return {"timestamp": "2027-01-02T16:46:36.428Z", "ordinal": 1, "type": kind, "payload": payload}

        if kind == "compaction":
            return [record("compacted", message=f"Summary follows:\n{text}", replacement_history=[self.words(3000)])]
        command, output = f"cat src/{self.words(1)}.py", self._output()
        item = {"type": "CommandExecution", "cwd": "file:///home/dev/shop", "command": ["bash", "-lc", command]}
        item |= {"parsed_cmd": [{"type": "read", "path": command[4:]}], "aggregated_output": output}
        usage = {"input_tokens": 90_000, "cached_input_tokens": 0, "output_tokens": 50, "total_tokens": 90_050}
        info = {"total_token_usage": usage, "last_token_usage": usage, "model_context_window": 258_400}
        return [
            record("response_item", type="message", role="assistant", content=[{"type": "output_text", "text": text}]),
            record("response_item", type="function_call", name="exec_command", arguments=json.dumps({"cmd": command})),
            record("event_msg", type="item_completed", item=item),
            record("response_item", type="function_call_output", call_id="call_1", output=output),
            record("event_msg", type="token_count", info=info),
        ]

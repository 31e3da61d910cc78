"""`drift doctor` reads Codex's trust as the real client wrote it."""

import json

from real_clients import Codex
from support import FIXTURES


def doctor(client):
    run = client.drift("doctor")
    return run.status, " ".join(run.out.split())


def test_doctor_knows_which_hooks_codex_trusts_and_an_upgrade_revokes_none(repo, tmp_path):
    client = Codex(repo, tmp_path / "client")
    repo.write(".codex/hooks.json", (FIXTURES / "stored/0.1.0/hooks/codex.json").read_bytes())
    repo.commit()
    client.trust_hooks()
    client.drift("install", "codex")
    status, text = doctor(client)
    assert status == 1 and "skips UserPromptSubmit, PostToolUse, SubagentStart," in text

    client.configure()
    client.trust_hooks()
    assert doctor(client)[0] == 0

    hooks = json.loads(repo.read(".codex/hooks.json"))
    hooks["hooks"]["Stop"][0]["hooks"][0]["timeout"] = 31
    repo.write(".codex/hooks.json", json.dumps(hooks))
    assert "skips Stop," in doctor(client)[1]

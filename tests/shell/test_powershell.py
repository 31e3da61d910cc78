"""What the hooks read from a PowerShell command. Where pwsh is installed, it says what really happens."""

import shutil
import subprocess

import pytest

from handoff_drift.shell.script import files_viewed, read_script

# Each runs in a folder that holds src/a.py and src/b.py.
CHANGES = [
    (r"Remove-Item src\a.py", ["src/a.py"]),
    (
        "Remove-Item -Rec -Force -LiteralPath src/a.py, 'src/b.py' -ErrorAction SilentlyContinue",
        ["src/a.py", "src/b.py"],
    ),
    ("Set-Content -Value 'x > y' -Path src/a.py", ["src/a.py"]),
    (r"set-content 'src\a.py' 'rm b.py' -Encoding utf8", ["src/a.py"]),
    ("@'\nRemove-Item src/b.py\n'@ | Out-File -NoNewline new.txt", ["new.txt"]),
    ("'it''s' >> src/a.py; Get-Date 2>$null", ["src/a.py"]),
    ("(Get-Content src/a.py) -replace '1','2' | Set-Content src/a.py", ["src/a.py"]),
    ("Set-Location src; Add-Content `\n  b.py 'x' # > c.py", ["src/b.py"]),
    ("Copy-Item -Destination c.py src/a.py", ["c.py"]),
    ("Move-Item src/a.py c.py", ["c.py", "src/a.py"]),
    ("Rename-Item src/a.py -NewName c.py", ["src/a.py", "src/c.py"]),
    ("New-Item -Path src -Name c.py -ItemType File", ["src/c.py"]),
    ("New-Item -ItemType Directory docs", []),
    ("if (Test-Path src/a.py) { del src/a.py } else { Write-Host 'no' }", ["src/a.py"]),
    ('$made = New-Item "c.py"', ["c.py"]),
    ("Remove-Item src/a.py -WhatIf", []),
    ('<# del src/a.py #> Write-Output "a `" > b" 2>&1', []),
]


@pytest.mark.parametrize(("command", "changed"), CHANGES)
def test_plain_writes(command, changed):
    assert sorted(read_script(command, powershell=True).changed) == changed


@pytest.mark.skipif(not shutil.which("pwsh"), reason="pwsh is not installed")
def test_pwsh_changes_the_same_files(tmp_path):
    for number, (command, _) in enumerate(CHANGES):
        (tmp_path / f"{number}/src").mkdir(parents=True)
        (tmp_path / f"{number}.ps1").write_text(command)
        for name in ("a.py", "b.py"):
            (tmp_path / f"{number}/src/{name}").write_text("1\n")
    steps = "; ".join(f"Set-Location '{tmp_path}/{n}'; & '{tmp_path}/{n}.ps1'" for n in range(len(CHANGES)))
    subprocess.run(["pwsh", "-NoProfile", "-Command", steps], check=True, capture_output=True)
    for number, (command, changed) in enumerate(CHANGES):
        folder = tmp_path / str(number)
        now = {(file.relative_to(folder).as_posix(), file.read_text()) for file in folder.rglob("*.*")}
        assert sorted({path for path, _ in now ^ {("src/a.py", "1\n"), ("src/b.py", "1\n")}}) == changed, command


@pytest.mark.parametrize(
    ("before", "after"),
    [("", "| drift recite"), ("cd 'C:\\my shop'; ", "|\n  & 'C:\\my tools\\drift.exe' recite 2>&1")],
)
def test_a_recitation(before, after):
    assert read_script(f"{before}@'\r\n- `a` isn't $b\r\n'@ {after}", powershell=True).recitation == "- `a` isn't $b"


def test_anything_more_is_no_recitation():
    assert read_script("@'\nrule\n'@ | drift recite; Remove-Item a.py", powershell=True).recitation is None


def test_reads_and_what_cannot_be_undone():
    assert read_script("Get-ChildItem -Recurse | Select-String x | Select-Object -First 3", powershell=True).only_reads
    assert not read_script("ls | % { npm test }", powershell=True).only_reads
    assert read_script("ls *.py | Remove-Item", powershell=True).writes_unnamed
    assert read_script("git add . && git push --force", powershell=True).irreversible
    assert files_viewed(r"Get-Content -TotalCount 5 src\a.py", powershell=True) == ("src/a.py",)
    assert read_script("pwsh -NoProfile -Command 'Remove-Item a.py'").changed == ["a.py"]

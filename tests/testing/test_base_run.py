""" "Fails at the base" is said only where it is true, and the user's files stay as they were."""

import os
import shutil
import subprocess
import sys
import sysconfig

import pytest
from support import Repo

from handoff_drift.errors import DriftError
from handoff_drift.task.project import Project
from handoff_drift.testing.checkout import inventory

NEEDS_THE_FIX = "grep -q fixed src/billing.py\n"
FAILS_AT_BASE, VACUOUS, UNTRIED = ["passing"], ["passing", "vacuous"], ["passing", "untried"]


@pytest.fixture
def project(repo):
    repo.write(".gitignore", ".agent/\n.env\n.venv/\nnode_modules/\ndist/\n*.db\n")
    repo.write("src/shop/__init__.py", "price = 1\n")
    repo.commit()
    return repo


def codes(repo, command="sh tests/run.sh", script=None, **options):
    repo.write("src/billing.py", "fixed\n")
    if script:
        repo.write("tests/run.sh", script)
    repo.handoff(test=command)
    return [found["code"] for found in repo.verify("--only", "tests", "--run-tests", **options).findings("tests")]


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(("script", "expected"), [("true\n", VACUOUS), (NEEDS_THE_FIX, FAILS_AT_BASE)])
def test_the_base_has_the_ignored_dependencies_and_settings(project, script, expected):
    project.write("web/node_modules/runner/cli", '#!/bin/sh\n. ./.env && sh "$SUITE"\n').chmod(0o755)
    project.write(".env", "SUITE=tests/run.sh\n")
    (project.root / "web/node_modules/.bin").mkdir()
    (project.root / "web/node_modules/.bin/runner").symlink_to("../runner/cli")
    assert codes(project, "web/node_modules/.bin/runner", script) == expected


@pytest.mark.parametrize("absolute", [False, True])
def test_a_workspace_link_leads_to_the_bases_source(project, absolute):
    (project.root / "node_modules").mkdir()
    (project.root / "node_modules/app").symlink_to(project.root / "src" if absolute else "../src")
    assert codes(project, script="grep -q fixed node_modules/app/billing.py\n") == FAILS_AT_BASE


def test_whatever_the_tests_write_stays_in_the_copy(project, tmp_path):
    shared = Repo(tmp_path / "shared")
    shared.write("node_modules/a", "mine\n")
    (project.root / "node_modules").symlink_to(shared.root / "node_modules")
    project.write("dev.db", "mine\n")
    project.write(".env", f"DATA={project.root}/dev.db\n")
    script = f'. ./.env; echo lost | tee "$DATA" node_modules/a litter; git push -qf origin :main\n{NEEDS_THE_FIX}'
    assert codes(project, script=script) == FAILS_AT_BASE
    assert project.read("dev.db") == shared.read("node_modules/a") == "mine\n"
    assert not (project.root / "litter").exists()


def test_what_the_first_run_leaves_cannot_fail_the_second(project):
    project.write("dev.db", "")
    assert codes(project, script='set -e; mkdir made "$TMPDIR/made"; test ! -s dev.db; echo row >dev.db\n') == VACUOUS


def test_the_copy_has_the_projects_branches_and_index(project):
    project.git("switch", "-qc", "work")
    project.write("src/staged.py", "TODO\n")
    project.git("add", "src/staged.py")
    assert codes(project, script='test -z "$(git diff main -- src)"\n') == ["failing"]
    assert codes(project, script="! git grep -q TODO src\n") == ["failing"]


def test_tests_that_work_only_in_the_working_tree_are_untried(project):
    (project.root.parent / "sibling").write_text("x")
    assert codes(project, script="test -f ../sibling\n") == UNTRIED


def test_a_build_that_the_command_does_not_make_is_untried(project):
    project.write("dist/billing.py", "fixed\n")
    assert codes(project, script="grep -q fixed dist/billing.py\n") == UNTRIED
    assert codes(project, script="cp src/billing.py dist; grep -q fixed dist/billing.py\n") == FAILS_AT_BASE
    assert codes(project, script="true\n") == VACUOUS


@pytest.mark.skipif(not shutil.which("make"), reason="make is not installed")
def test_a_runner_that_the_task_added_is_at_the_base_too(project):
    project.write("Makefile", "test:\n\tsh check.sh\n")
    project.write("check.sh", "true\n")
    assert codes(project, "make test") == VACUOUS


def test_a_dependency_that_the_task_added_is_not_taken_away(project):
    project.write("requirements-dev.txt", "pytest\n")
    assert codes(project, script="grep -q pytest requirements-dev.txt\n") == UNTRIED


def test_a_new_program_that_is_run_directly_proves_nothing_by_its_absence(project):
    project.write("tool.py", "")
    assert codes(project, "python3 tool.py") == UNTRIED


def test_tests_inside_source_files_are_not_called_vacuous(project):
    project.write("src/lib.rs", "#[test]\nfn doubles() {}\n")
    assert codes(project, script="true\n") == UNTRIED


def test_a_container_would_not_see_the_copy(project, tmp_path):
    Repo(tmp_path).write("bin/docker", f"#!/bin/sh\npwd >>{tmp_path}/places\n").chmod(0o755)
    path = {"PATH": f"{tmp_path}/bin:{os.environ['PATH']}"}
    assert codes(project, "docker compose exec app pytest", env=path) == UNTRIED
    assert (tmp_path / "places").read_text() == f"{project.root}\n"


def test_a_submodule_is_there_at_the_base(project, tmp_path):
    library = Repo(tmp_path / "library")
    library.git("init", "-q")
    library.commit("lib.txt")
    project.git("-c", "protocol.file.allow=always", "submodule", "-q", "add", library.root, "vendor")
    project.commit()
    assert codes(project, script="test -f vendor/lib.txt\n") == VACUOUS


def test_a_path_from_the_home_folder_leads_to_the_copy(project):
    home = {"HOME": str(project.root.parent)}
    assert codes(project, "cd ~/shop && sh tests/run.sh", NEEDS_THE_FIX, env=home) == FAILS_AT_BASE


def test_a_project_past_the_limit_is_not_copied(project, monkeypatch):
    monkeypatch.setattr(inventory, "MAX_BYTES", 1_000)
    project.write("big.db", "x" * 1_001)
    with pytest.raises(DriftError, match="over"):
        inventory.take_inventory(Project(str(project.root)).git)


FINDER = """
import sys
from importlib.util import spec_from_file_location
class Finder:
    def find_spec(name, path=None, target=None):
        return spec_from_file_location(name, "SOURCE/shop/__init__.py") if name == "shop" else None
sys.meta_path.append(Finder)
"""


def editable_install(folder, source, style):
    """As pip writes them: a path, or a finder of its own."""
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder], check=True)
    packages = Repo(sysconfig.get_path("purelib", "venv", {"base": str(folder)}))
    packages.write("shop.pth", f"{source}\n" if style == "path" else "import shop_finder\n")
    packages.write("shop_finder.py", FINDER.replace("SOURCE", str(source)))
    packages.write("pip.py", "import sys; open(sys.prefix + '/installed', 'a').write(__import__('os').getcwd())")
    return {"PATH": f"{folder}/bin:{os.environ['PATH']}", "VIRTUAL_ENV": str(folder)}


@pytest.mark.parametrize("style", ["path", "finder"])
@pytest.mark.parametrize("place", ["shop/.venv", "elsewhere"])
def test_an_editable_install_imports_the_bases_source(project, tmp_path, place, style):
    activated = editable_install(tmp_path / place, project.root / "src", style)
    before = contents(tmp_path / place)
    project.write("src/shop/__init__.py", "price = 2\n")
    for check, expected in (("== 2", FAILS_AT_BASE), ("> 0", VACUOUS)):
        assert codes(project, script=f"python -c 'import shop; assert shop.price {check}'\n", env=activated) == expected
    assert contents(tmp_path / place) == before


def test_pip_never_points_an_outside_environment_at_the_copy(project, tmp_path):
    activated = editable_install(tmp_path / "elsewhere", project.root / "src", "path")
    assert codes(project, script="python -m pip install -e .\n", env=activated) == UNTRIED
    assert (tmp_path / "elsewhere/installed").read_text() == str(project.root)


def test_an_installed_copy_of_the_project_is_not_called_vacuous(project):
    project.write(".venv/pyvenv.cfg", "")
    origin = f'{{"url": "{project.root.as_uri()}", "dir_info": {{}}}}'
    project.write(".venv/lib/python3/site-packages/shop-1.dist-info/direct_url.json", origin)
    assert codes(project, script="true\n") == UNTRIED


def test_uv_and_pnpm_may_install_only_for_the_first_run_in_the_copy(project, tmp_path):
    project.write("api/.venv/pyvenv.cfg", "")
    project.write("node_modules/a", "")
    note = f'echo "$UV_NO_SYNC/$pnpm_config_verify_deps_before_run" >>{tmp_path}/seen\n'
    assert codes(project, script=note + NEEDS_THE_FIX) == FAILS_AT_BASE
    assert codes(project, script=note + "false\n") == ["failing"]
    assert (tmp_path / "seen").read_text().split() == ["/", "1/false"] * 2


def test_a_new_helper_that_a_runners_settings_name_is_at_the_base_too(project):
    project.write("jest.config.js", 'export default { setupFiles: ["./tools/polyfill.js"] }\n')
    project.write("tools/polyfill.js", "")
    assert codes(project, script="test -f tools/polyfill.js\n") == [*UNTRIED, "edited"]


def test_a_script_under_test_is_taken_back(project):
    project.commit("health-check.sh")
    project.write("health-check.sh", "echo fixed\n")
    assert codes(project, script="sh health-check.sh | grep fixed\n") == FAILS_AT_BASE


def test_a_renamed_or_deleted_source_file_is_back_at_the_base(project):
    project.git("mv", "legacy/old.py", "src/new [1].py")
    (project.root / "src/auth.py").unlink()
    project.write("src/auth.py/__init__.py")
    script = "ls legacy src; test ! -f legacy/old.py -o ! -f src/auth.py -o -e src/new*\n"
    assert codes(project, script=script) == FAILS_AT_BASE
